"""A corpus as the uses of phrases, each judged, and what their words depend on."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from mountain.language.annotation import Annotation, Annotator
from mountain.language.settings import COPIED, Settings
from mountain.language.source import key_of
from mountain.meaning import Pair
from mountain.phrases import (
    act_words,
    additions,
    asides,
    grammar,
    graphs,
    needs,
    questions,
    recognition,
    records,
    referents,
    slips,
    sorts,
    statuses,
    topics,
)
from mountain.phrases.analogy import Clauses
from mountain.phrases.attachment import Attachment
from mountain.phrases.corroboration import Corroboration
from mountain.phrases.english_syntax import EnglishSyntax
from mountain.phrases.opinions import Opinions
from mountain.phrases.phrase import STOP, tokens_of
from mountain.phrases.pruning import wanted_shapes
from mountain.phrases.requirements import Requirements
from mountain.phrases.roles import Roles
from mountain.phrases.soundness import MOSTLY_ASIDES, Soundness
from mountain.phrases.syntax import AnySyntax, Syntax
from mountain.phrases.titles import Titles
from mountain.phrases.uses import Example, Reader, Use
from mountain.phrases.valency import Valency
from mountain.text.english import FUNCTION_WORDS
from mountain.text.names import label_of
from mountain.text.words import plain
from mountain.values.style import NUMBER, TEXT

# Above this share of texts with asides, a sentence that says no fact is taken for one.
_NOISY = 0.25
# How much rarer a word must be under the other acts, to signal one.
_SIGNALS = 0.8


class Study:
    """The first half of training, which the fact checker shares."""

    def __init__(self, pairs: Sequence[Pair], settings: Settings, language: str) -> None:
        self.settings = settings
        self.annotator = annotator = Annotator(pairs, settings, language)
        noise, english = _noise(annotator), language == "en"
        sources = [annotation.draft.source for annotation in annotator.sample]
        self.sorts = sorts.learn(sources)
        for source in sources:
            sorts.assign(source, self.sorts)
        self.titles = (
            Titles.learn(annotator.sample, noise > MOSTLY_ASIDES)
            if settings.titles and english
            else Titles()
        )
        is_of_records = bool(english and settings.titles and settings.subject)
        if is_of_records or annotator.is_parsed and noise > MOSTLY_ASIDES:
            for annotation in annotator.sample:
                asides.trim(annotation, self.titles)
        has_courtesies = noise < _NOISY and not settings.titles
        self._reader = Reader(annotator.sample, settings, _signals(annotator), has_courtesies)
        self.names = _names(settings, self.titles) if is_of_records else frozenset()
        self.sides = _sides(annotator)
        self.examples = examples = [self.example(annotation) for annotation in annotator.sample]
        opinions = Opinions(examples if annotator.is_parsed else ())
        opinions.trim()
        sentences = [uses for each in examples for uses in each.sentences if annotator.is_parsed]
        slips.restore_articles([use for sentence in sentences for use in sentence])
        self.pronouns = referents.pronouns_of(settings.subject if english else "", examples)
        valency = Valency.learn(sentences, settings.subject, self.pronouns)
        self.clauses = Clauses.learn(examples, settings, language, valency.things)
        shapes = ([use.shape for use in uses] for each in examples for uses in each.sentences)
        numbers = frozenset(
            key_of(name) for name, slot in settings.slots.items() if slot.type == NUMBER
        )
        self.syntax: Syntax
        caught = _unfinished(annotator.sample)
        if english:
            attachment = Attachment.learn(sentences)
            attachment.mark_loose(sentences)
            syntax = EnglishSyntax(self.names, not annotator.is_parsed, valency, attachment)
            self.syntax = syntax.with_nesting(examples)
            titles = self.titles if settings.titles else None
            is_careful = annotator.wordings.is_careful
            grammar.reject_broken(examples, self.syntax, titles, is_careful and noise < _NOISY)
            uses = [use for each in examples for use in each.uses()]
            caught += slips.reject(uses, is_careful)
            whole = [each for example in examples for each in example.sentences]
            slips.mark_neighbours(whole)
            slips.doubt_comma_splices(whole)
            slips.doubt_complements(uses)
        else:
            self.syntax = AnySyntax.learn(shapes, self.clauses.verbs, numbers)
        if is_of_records:
            records.judge(examples, settings, self.titles, valency.things, noise)
        elif settings.titles and english:
            graphs.judge(examples)
        self.soundness = Soundness(examples, annotator, noise)
        self.soundness.judge(examples)
        questions.judge(examples, settings)
        statuses.judge(examples if annotator.is_parsed else (), settings)
        opinions.doubt()
        is_graph = any(example.is_of_graph for example in examples[:1])
        if isinstance(self.syntax, EnglishSyntax) and annotator.is_parsed and not is_graph:
            self.syntax = replace(self.syntax, roles=Roles.learn(examples))
        self.uses = [use for example in examples for use in example.uses()]
        self.corroboration = Corroboration(examples, caught)
        recognition.doubt(self.uses, self.corroboration.haste)
        _mark(self.uses)
        if self.soundness.is_careful:
            additions.mark(self.uses, annotator.wordings)
        self.wanted = wanted_shapes(examples)
        self.requirements = Requirements(
            self.uses, self.wanted[0], self.soundness, settings, self.sides
        )
        self.requirements.add(opinions.requirements())
        self.requirements.add(topics.requirements(examples))
        self.requirements.add(act_words.requirements(examples))
        if is_of_records and noise > MOSTLY_ASIDES:
            self.requirements.add(needs.of_modifiers(self.uses))

    def example(self, annotation: Annotation) -> Example:
        example = self._reader.example(annotation)
        # Where two slots are compared, "beat" means one thing after each side's name.
        for sentence in example.sentences if self.sides else ():
            named = STOP
            for use in sentence[:-1] if self.settings.comparisons else ():
                use.shape = use.shape._replace(after=named)
                named = use.shape.key if use.shape.key in self.sides else named
        return example


def _unfinished(annotations: Sequence[Annotation]) -> int:
    """The texts that lack their last stop, where most have one, or that have no likely parse."""
    unstopped = sum(each.draft.text.rstrip()[-1:].isalnum() for each in annotations)
    misfits = sum(bool(each.draft.misfits) for each in annotations)
    return misfits + unstopped * (4 * unstopped < len(annotations))


def _names(settings: Settings, titles: Titles) -> frozenset[str]:
    slots = (name for name, slot in settings.slots.items() if slot.type == TEXT)
    return frozenset(key_of(s) for s in slots if s not in titles.common and s != settings.subject)


def _sides(annotator: Annotator) -> frozenset[str]:
    """The keys of the names that a comparison may be between, if there are two or more."""
    settings = annotator.settings
    units = (unit for each in annotator.sample for unit in each.draft.source.units)
    compared = {name for pair in settings.compared for name in pair}
    values: dict[str, set[str]] = defaultdict(set)
    for unit in units if compared and not settings.titles else ():
        slot, value = settings.slot(unit.slot), unit.facts[0].value if unit.facts else ""
        is_text = unit.copies and (slot.kind, slot.type) == (COPIED, TEXT)
        if (
            is_text
            and unit.slot not in compared
            and not slot.refers_to
            and not (value or "")[:1].islower()
        ):
            values[unit.key].add(unit.value)
    # Teams play both at home and away, and the scorer is neither.
    shared = {a for a, b in permutations(values, 2) if len(values[a] & values[b]) > 1}
    names = frozenset(shared or values)
    return names if len(names) > 1 else frozenset()


def _noise(annotator: Annotator) -> float:
    """The share of texts with a name or a number that neither their input nor a habit explains."""
    noisy = 0
    for annotation in annotator.sample:
        cores = {position for segment in annotation.segments for position in segment.core}
        # An article's sentence that says no fact is an aside; a turn's may be a courtesy.
        is_spare = annotator.settings.titles and not all(s.segments for s in annotation.sentences)
        noisy += is_spare or any(
            not stray.fact
            and stray.start not in cores
            and annotator.wordings.count(plain(annotation.draft.words[stray.start]))
            < 2 + len(annotator.sample) / 50
            for stray in annotation.strays
        )
    return noisy / (len(annotator.sample) + 20)


def _mark(uses: Sequence[Use]) -> None:
    """Finds the phrases with a word that only one act has, other than the name of their slot."""
    distinct = {(use.shape, use.unit.act, use.unit.slot) for use in uses}
    acts: dict[str, set[str]] = defaultdict(set)
    for shape, act, _ in distinct:
        for word in tokens_of(shape):
            acts[word].add(act)
    own = {w for w, seen in acts.items() if len(seen) == 1 and len(w) > 3 and w.isalpha()}
    own = own - FUNCTION_WORDS if len({act for _, act, _ in distinct}) > 1 else set()
    marked = {
        shape
        for shape, _, slot in distinct
        if own.intersection(tokens_of(shape)).difference(label_of(slot).casefold().split())
    }
    for use in uses:
        use.is_marked = use.shape in marked


def _signals(annotator: Annotator) -> set[tuple[str, str]]:
    """The words by which each act shows, as (act, word)."""
    counts = Counter(
        (act, plain(annotation.draft.words[position]))
        for annotation in annotator.sample
        for position, act in annotation.of_act.items()
    )
    telling = annotator.wordings.telling
    return {
        (act, word)
        for (act, word), count in counts.items()
        if count > max(1, annotator.wordings.count(word) / 4)
        and word not in annotator.settings.articles
        and telling(word, ("", "act", act)) > _SIGNALS
    }
