"""The phrases that no example has, made by analogy with those that some have."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations, product

from mountain.language.holes import Word, token
from mountain.language.predicates import Kind, Requirement, Variable, merged
from mountain.phrases import naming, replies, siblings
from mountain.phrases.analogy import Clauses, is_bare_subject
from mountain.phrases.english_syntax import fits_of, with_joint
from mountain.phrases.frames import MANY
from mountain.phrases.phrase import (
    SAME,
    STOP,
    Frame,
    Passage,
    Phrase,
    Shape,
    ending_of,
    slot_in,
    tokens_of,
)
from mountain.phrases.priors import FOREIGN
from mountain.phrases.pruning import is_usable
from mountain.phrases.questions import is_elliptical
from mountain.phrases.reduction import Reduced, Reducer
from mountain.phrases.requirements import Requirements
from mountain.phrases.restating import restated
from mountain.phrases.slips import counts_one
from mountain.phrases.uses import Example, Use
from mountain.text.english import plural
from mountain.text.words import COMMA
from mountain.values.style import NUMBER

# A phrase made by analogy counts as this share of its model, at this risk.
ANALOGY_SHARE, _ANALOGY_RISK = 0.15, 0.03
# And one that is cut from other words than its own has this much more.
_REDUCED_RISK = 0.05
# So many phrases must be seen both with and without an ending, for it to be free.
_TWINS = 3
# A name that is said twice reads stiffly.
_RESTATED_RISK = 0.16
_UNGREETED = 0.25
# Less than this share of an act's sentences are slips.
_SELDOM = 0.05


class Variants:
    """Adds its phrases to `kept`. `alone` are the whole sentences that they make."""

    def __init__(
        self,
        examples: Sequence[Example],
        kept: dict[Shape, Phrase],
        phrase_of: Mapping[Shape, Phrase],
        requirements: Requirements,
        clauses: Clauses,
        reducer: Reducer | None,
    ) -> None:
        self._kept, self._phrase_of = kept, phrase_of
        self._requirements, self._clauses = requirements, clauses
        self._variants: dict[tuple[Phrase, str], list[Phrase]] = {}
        self._unreferring = _acts_with_no_referent(examples, clauses)
        for example in examples:
            for sentence in example.sentences:
                for use in clauses.predicates(sentence):
                    # A pruned phrase has no requirements, though a variant may have its shape.
                    if (model := self._kept_for(use)) and model is self._phrase_of[use.shape]:
                        self._add_variants(model, sentence[0].shape.mark or "")
        # Sentences that no example has, but that its new phrases were made for.
        self.derived: Counter[tuple[Phrase, ...]] = Counter()
        self.alone: dict[tuple[Phrase, ...], None] = {}
        for sentence in (s for each in examples for s in each.sentences if reducer):
            assert reducer
            for reduced in reducer.shortened(sentence):
                self._add_reduced(reduced)
            for reduced in reducer.clauses(sentence):
                self._add_clause(reduced)
            for reduced in reducer.predicates(sentence):
                self._add_predicate(reduced)
        self._add_greetings(examples)
        self._add_without_replies(examples)
        self._add_restatements(examples)
        self._add_plurals(examples)
        self._add_named_values(examples)
        self._add_siblings(examples)
        self._add_endings()
        if examples and examples[0].units and examples[0].units[0].situation.settings.ordered:
            self._add_bare_phrases({u.key for each in examples for u in each.units if u.optional})

    def _reduced(self, reduced: Reduced) -> tuple[Phrase, ...] | None:
        """The phrases of a sentence that has a new one."""
        use, models = reduced.sentence[reduced.at], list(map(self._kept_for, reduced.models))
        phrases = list(map(self._kept_for, reduced.sentence))
        others = (*phrases[: reduced.at], *phrases[reduced.at + 1 :], *models)
        if not all(others) or any(each and each.shape.after for each in models):
            return None
        first, model = models[0], models[-1]
        assert first and model
        shape = use.shape._replace(after="")
        if shape not in self._kept:
            words = set(tokens_of(shape))
            needs = (*model.requirements, *(r for r in first.requirements if r.words in words))
            left_out = reduced.models[0].unit.slot if first is not model else ""
            kept = [r for r in needs if r.variable.slot != left_out or not left_out]
            if use.unit.situation.settings.slot(left_out).type == NUMBER:
                # "I found red cars" is false of none.
                zero = frozenset(["zero"])
                kept.append(
                    Requirement(Variable(Kind.SIGN, left_out), FOREIGN, zero, excludes=True)
                )
            self._kept[shape] = replace(
                model,
                shape=shape,
                count=0,
                share=0,
                requirements=merged(kept),
                risk=max(first.risk, model.risk) + _REDUCED_RISK,
                uncorroborated=max(first.uncorroborated, model.uncorroborated),
                signals=first.signals or model.signals,
                is_marked=first.is_marked or model.is_marked,
                joint=max(self._clauses.joint_of(shape), 0),
                is_analogy=True,
                is_predicate=False,
                fits=fits_of([(use.tags, use.junctures)]),
                frame=use.frame,
                acts=frozenset(),
            )
        phrases[reduced.at] = new = self._kept[shape]
        if new.is_analogy:
            new.count += ANALOGY_SHARE
            new.share += ANALOGY_SHARE * model.share / model.count
            new.acts |= {use.unit.act}
        return tuple(filter(None, phrases))

    def _kept_for(self, use: Use) -> Phrase | None:
        phrase = self._phrase_of.get(use.shape) if is_usable(use) else None
        return phrase and self._kept.get(phrase.shape)

    def _add_reduced(self, reduced: Reduced) -> None:
        if phrases := self._reduced(reduced):
            self.derived[phrases] += 1
            if (first := self._kept_for(reduced.models[0])) and first.is_predicate and reduced.at:
                self._add_variants(phrases[reduced.at], phrases[0].shape.mark or "")

    def _add_clause(self, reduced: Reduced) -> None:
        if phrases := self._reduced(reduced):
            self.derived[phrases] += 1

    def _add_predicate(self, reduced: Reduced) -> None:
        phrases = self._reduced(reduced)
        if not phrases or self._clauses.joint_of(phrases[0].shape):
            return
        predicate, *rest, stop = phrases
        predicate.fits = with_joint(predicate.fits, ())
        if stop.tokens == (".",):
            self._add_variants(predicate, ".")
            for opener in (each for each in self._variants[predicate, "."] if each.opens):
                self.alone[opener, stop] = None
                self.derived.update({(opener, stop), (opener, *rest, stop)})

    def _add_greetings(self, examples: Sequence[Example]) -> None:
        """ "Bonjour Jo," may lead to any opening, if what follows it opens other texts as it is."""
        firsts = (each.sentences[0] for each in examples if each.sentences)
        found = (tuple(map(self._kept_for, sentence)) for sentence in firsts)
        sentences = dict.fromkeys(tuple(filter(None, each)) for each in found if all(each))
        openings = {first.shape.words for first, *_ in sentences}
        led: dict[Phrase, set[tuple[Word, ...]]] = defaultdict(set)
        for first, second, *_ in sentences:
            if first.shape.core[1] == len(first.shape.words) and first.shape.value is None:
                led[first].add(second.shape.words)
        greetings = [
            first
            for first, following in led.items()
            if all(words[:1] == (COMMA,) for words in following)
            and sum(words[1:] in openings for words in following) >= max(2, len(following) / 2)
        ]
        together = {frozenset(unit.key for unit in each.units) for each in examples if greetings}
        for greeting, (model, *rest) in product(greetings, sentences):
            shape, (start, end) = model.shape, model.shape.core
            if all(each.shape.key != greeting.shape.key for each in (model, *rest)):
                words, core = (COMMA, *shape.words), (start + 1, end + 1)
                shape = shape._replace(words=words, core=core, mark=None)
                share = ANALOGY_SHARE * model.share
                # "Congratulations" may not suit what has never come with its slot.
                is_met = any({greeting.shape.key, shape.key} <= keys for keys in together)
                risk = model.risk + _UNGREETED * (not is_met)
                variant = replace(model, shape=shape, share=share, risk=risk, is_analogy=True)
                if greeting.shape.mark == model.shape.mark and not model.joint:
                    self.derived[greeting, self._kept.setdefault(shape, variant), *rest] += 1

    def _add_without_replies(self, examples: Sequence[Example]) -> None:
        """ "Yes, they take cards" shows "they take cards", which may stand anywhere."""
        for first, *rest in (each for example in examples for each in example.sentences):
            if not (first.tags and replies.can_do_without(first.shape)) or is_elliptical(first):
                continue
            phrases = tuple(filter(None, map(self._kept_for, (first, *rest))))
            if len(phrases) <= len(rest):
                continue
            model, (start, end) = phrases[0], first.shape.core
            size = replies.tie_of(first.shape)
            core = max(start - size, 0), end - size
            shape = model.shape._replace(words=model.shape.words[size:], core=core)
            kept = (r for r in model.requirements if model.tokens[0] not in r.words.split())
            variant = replace(
                model,
                shape=shape,
                count=model.count / 2,
                share=model.share / 2,
                requirements=tuple(kept),
                signals=model.signals and shape.value not in ("yes", "no"),
                risk=model.risk + _ANALOGY_RISK,
                is_analogy=True,
            )
            phrases = self._kept.setdefault(shape, variant), *phrases[1:]
            self.derived[phrases] += 1
            if len(phrases) == 2:
                self.alone[phrases] = None

    def _add_restatements(self, examples: Sequence[Example]) -> None:
        """A fact that is only ever said of a name can be said later, by naming it again."""
        sentences = [each for example in examples for each in example.sentences]
        is_alone = {each[0].shape[:2] for each in sentences if len(each) == 2}
        is_alone.update(phrase.shape[:2] for phrase in self._kept.values() if phrase.is_predicate)
        for sentence in sentences:
            models = tuple(filter(None, map(self._kept_for, sentence)))
            for at, use in enumerate(sentence[:2]) if len(sentence) == len(models) == 3 else ():
                new = use.shape[:2] not in is_alone and restated(sentence[0], sentence[1], at)
                if not new:
                    continue
                own, other, stop = models[at], models[1 - at], models[2]
                phrase = self._kept.setdefault(
                    new.shape,
                    replace(
                        own,
                        shape=new.shape,
                        count=ANALOGY_SHARE,
                        share=ANALOGY_SHARE * own.share / own.count,
                        requirements=merged([*own.requirements, *other.requirements]),
                        risk=max(own.risk, other.risk) + _RESTATED_RISK,
                        signals=own.signals or other.signals,
                        is_marked=own.is_marked or other.is_marked,
                        acts=frozenset([use.unit.act]),
                        joint=0,
                        is_analogy=True,
                        fits=fits_of([(new.tags, new.junctures)]),
                        frame=new.frame,
                    ),
                )
                self.alone[phrase, stop] = None
                self.derived[phrase, stop] += 1

    def _add_plurals(self, examples: Sequence[Example]) -> None:
        """ "Makes 1 stop" shows "makes 4 stops", where no verb has the number's own."""
        for sentence in (each for example in examples for each in example.sentences):
            for at, use in enumerate(sentence):
                is_one = use.unit.value == "1" and counts_one(use) and not use.junctures[-1].verbs
                is_object = {"there", "there's", "a", "is"}.isdisjoint(use.shape.words)
                phrases = list(filter(None, map(self._kept_for, sentence))) if is_one else []
                if not is_object or len(phrases) < len(sentence):
                    continue
                model, (_, end) = phrases[at], use.shape.core
                if end + 1 < len(use.tags) or at + 2 < len(sentence):
                    continue
                shape = model.shape._replace(
                    words=(*model.shape.words[:end], plural(model.tokens[end]))
                )
                kept = (r for r in model.requirements if r.variable.slot != use.unit.slot)
                variant = replace(
                    model,
                    shape=shape,
                    count=ANALOGY_SHARE,
                    share=ANALOGY_SHARE * model.share,
                    requirements=tuple(kept),
                    frame=model.frame._replace(number=MANY),
                    risk=model.risk + _ANALOGY_RISK,
                    is_analogy=True,
                )
                phrases[at] = self._kept.setdefault(shape, variant)
                phrases[at].acts |= model.acts
                self.derived[tuple(phrases)] += 1

    def _add_named_values(self, examples: Sequence[Example]) -> None:
        """A value's name can stand wherever its slot's other values are copied or named."""
        sentences = [each for example in examples for each in example.sentences]
        uses = [use for each in sentences for use in each if self._kept_for(use)]
        names, paradigms = naming.names(uses), naming.paradigms(uses)
        for sentence in sentences if names or paradigms else ():
            models = list(filter(None, map(self._kept_for, sentence)))
            for at, use in enumerate(sentence) if len(models) == len(sentence) else ():
                for shape in (
                    *naming.shapes(use, names.get(use.unit.slot, ())),
                    *naming.renamed(use, paradigms),
                ):
                    model = models[at]
                    variant = replace(
                        model,
                        shape=shape,
                        count=ANALOGY_SHARE,
                        share=ANALOGY_SHARE * model.share,
                        requirements=naming.inherited(model, use.unit.slot),
                        risk=model.risk + _ANALOGY_RISK,
                        is_analogy=True,
                    )
                    phrase = self._kept.setdefault(shape, variant)
                    self.derived[(*models[:at], phrase, *models[at + 1 :])] += 1

    def _add_siblings(self, examples: Sequence[Example]) -> None:
        pairs = siblings.find(u for each in examples for u in each.uses() if self._kept_for(u))
        if not pairs:
            return
        said = (tuple(map(self._kept_for, s)) for each in examples for s in each.sentences)
        sentences = [*(tuple(filter(None, each)) for each in said if all(each)), *self.derived]
        models, alone = list(self._kept.values()), list(self.alone)
        for pair in pairs:
            twins = {model: self._as_twin(model, pair.swapped(model)) for model in models}
            for sentence in sentences:
                phrases = tuple(filter(None, map(twins.get, sentence)))
                if len(phrases) == len(sentence) and phrases != sentence:
                    self.derived[phrases] += 1
                    self.alone |= {phrases: None} if sentence in alone else {}

    def _as_twin(self, model: Phrase, twin: Phrase | None) -> Phrase | None:
        if twin and twin is not model:
            twin.count, twin.share = ANALOGY_SHARE * model.count, ANALOGY_SHARE * model.share
            twin.risk, twin.is_analogy = model.risk + _ANALOGY_RISK, True
            return self._kept.setdefault(twin.shape, twin)
        return twin

    def _add_endings(self) -> None:
        """An ending that comes and goes in several of a unit's phrases may come in the others."""
        twinned: dict[tuple[str, tuple[Word, ...]], list[tuple[Phrase, Phrase]]] = defaultdict(list)
        for shape, phrase in self._kept.items():
            ending, end = ending_of(shape), shape.core[1]
            without = shape._replace(words=shape.words[:end] + shape.words[end + len(ending) :])
            if ending and without in self._kept:
                twinned[shape.key, ending].append((phrase, self._kept[without]))
        for (key, ending), twins in twinned.items():
            rate = sum(a.count for a, _ in twins) / sum(b.count for _, b in twins)
            usual = max((phrase for phrase, _ in twins), key=lambda phrase: phrase.count)
            own = [r for r in usual.requirements if r.words in ("", *map(token, ending))]
            for shape, model in list(self._kept.items()) if len(twins) >= _TWINS else ():
                if shape.key == key and shape.value is None and shape.core[1] == len(shape.words):
                    longer = shape._replace(words=shape.words + ending)
                    variant = replace(
                        model,
                        shape=longer,
                        fits=(),
                        count=rate * model.count,
                        share=rate * model.share,
                        requirements=merged([*model.requirements, *own]),
                        is_analogy=True,
                    )
                    self._kept.setdefault(longer, variant)

    def _add_bare_phrases(self, optional: set[str]) -> None:
        """In a sequence, any unit may open the text or a step without the words that lead to it."""
        models = sorted(self._kept.values(), key=lambda phrase: -phrase.count)
        mark = next((phrase.shape.mark for phrase in models if phrase.opens), "")
        common: dict[tuple[str, str], set[Word]] = {}
        for shape in (phrase.shape for phrase in models):
            if shape.value is not None:
                core = set(shape.words[slice(*shape.core)])
                common[shape.key, shape.value] = common.get((shape.key, shape.value), core) & core
        for model in models:
            shape, (start, end) = model.shape, model.shape.core
            if end == start or shape.key in optional or (start and shape.value is None):
                continue
            # A wording starts at the first word that all those of its value have.
            needed = common.get((shape.key, shape.value or ""), ())
            start = next((at for at in range(start, end) if shape.words[at] in needed), start)
            own = [r for r in model.requirements if r.variable.slot == slot_in(shape.key)]
            for opens, shifts in ((mark, False), (None, False), (None, True)):
                words, core_at = shape.words[start:], (0, end - start)
                bare = shape._replace(words=words, core=core_at, mark=opens, shifts=shifts)
                variant = replace(
                    model,
                    shape=bare,
                    count=ANALOGY_SHARE,
                    share=ANALOGY_SHARE * model.share / model.count,
                    requirements=tuple(r for r in own if r.variable.kind is not Kind.TREND),
                    is_analogy=True,
                )
                self._kept.setdefault(bare, variant)

    def _add_variants(self, model: Phrase, mark: str) -> None:
        model.is_predicate = True
        if (model, mark) in self._variants or model.shape.after:
            return
        made = self._variants[model, mark] = []
        joint = set(model.tokens[: model.joint])
        for shape, size in self._clauses.variants(model.shape, mark):
            if shape not in self._kept:
                lost = joint.difference(shape.words[:size])
                own = [r for r in model.requirements if lost.isdisjoint(r.words.split())]
                words = (word for word in shape.words[:size] if isinstance(word, str))
                of_joint = [
                    each
                    for word in words
                    for each in self._requirements.of_opening(word)
                    if shape.mark is not None
                ]
                # A pronoun must follow the name that it stands for.
                refers = shape.mark is not None and shape.words[0] in self._clauses.pronouns
                named = {self._clauses.subject} if refers and self._clauses.subject else set()
                self._kept[shape] = replace(
                    model,
                    shape=shape,
                    antecedents=model.antecedents | named,
                    count=0,
                    share=0,
                    joint=size,
                    fits=with_joint(model.fits, shape.words[:size]),
                    frame=_as_predicate(model, shape, size),
                    requirements=merged([*own, *of_joint]),
                    risk=model.risk + _ANALOGY_RISK,
                    is_analogy=True,
                )
            variant = self._kept[shape]
            variant.uncorroborated = min(variant.uncorroborated, model.uncorroborated)
            if variant.is_analogy:
                variant.count += ANALOGY_SHARE * model.count
                variant.share += ANALOGY_SHARE * model.share
                variant.acts |= model.acts
                if variant.opens:
                    variant.acts = variant.acts - self._unreferring or variant.acts
            variant.is_predicate = True
            made.append(variant)

    def with_tails(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, Phrase]]:
        """Sentences that differ only from a preposition on make one: "none in Rye on Monday"."""
        alike: dict[object, list[Passage]] = defaultdict(list)
        for passage in passages:
            shape = passage.phrases[0].shape
            *stem, last, _ = ("", "", *shape.words)
            is_whole = len(passage.phrases) == 2 and shape.core[0] == len(shape.words) - 1 > 2
            is_own = passage.acts[0] and not passage.phrases[0].is_analogy
            if is_whole and is_own and shape.value is None and last in self._clauses.prepositions:
                alike[passage.acts[0], shape.mark, *stem].append(passage)
        for passage, other in (two for each in alike.values() for two in permutations(each, 2)):
            opener, model = passage.phrases[0], other.phrases[0]
            shape = model.shape._replace(words=model.shape.words[-2:], core=(1, 2), mark=None)
            if opener.shape.key != shape.key and opener.shape.words[-2] != shape.words[0]:
                share = ANALOGY_SHARE * model.share
                risk = model.risk + _ANALOGY_RISK
                tail = replace(model, shape=shape, share=share, risk=risk, is_analogy=True)
                tail.joint, tail.signals, tail.is_bound = 0, False, True
                if self._kept.setdefault(shape, tail).is_bound:
                    yield passage, self._kept[shape]

    def with_other_subjects(self, phrases: tuple[Phrase, ...]) -> Iterator[tuple[Phrase, ...]]:
        """A sentence about the subject may open with its name or with a pronoun."""
        if sum(phrase.shape.key == STOP for phrase in phrases) > 1:
            return
        mark, subject, name = phrases[0].shape.mark or "", self._clauses.subject, self._clauses.name
        start = int(is_bare_subject(phrases[0].shape, subject))
        named = self._kept.get(
            Shape(f"{{{subject}}}", None, name, (len(name) - 1, len(name)), mark)
        )
        keys = {phrase.shape.key for phrase in phrases}
        for variant in self._variants.get((phrases[start], mark), ()):
            if variant.opens:
                yield variant, *phrases[start + 1 :]
            elif named and not (variant.joint or start or named.shape.key in keys):
                yield named, variant, *phrases[1:]


def _acts_with_no_referent(examples: Sequence[Example], clauses: Clauses) -> frozenset[str]:
    """ "There are 4 inns that take dogs" leaves nothing for an "it" to stand for."""
    refers: dict[str, Counter[bool]] = defaultdict(Counter)
    for first, *_ in (each for example in examples for each in example.sentences):
        if first.tags and first.unit.act and clauses.subject:
            is_named = bool(first.unit.situation.facts_of(clauses.subject))
            refers[first.unit.act][
                is_named or first.frame.subject in (*clauses.things, "they")
            ] += 1
    return frozenset(act for act, seen in refers.items() if seen[True] < _SELDOM * seen.total())


def _as_predicate(model: Phrase, shape: Shape, joint: int) -> Frame:
    if not model.fits:
        return model.frame
    subject = "it" if shape.mark is not None else SAME
    is_own = model.frame.subject == SAME or model.joint > 0
    hinge = "" if shape.mark is not None else "verb " + token(shape.words[joint])
    return model.frame._replace(subject=subject if is_own else model.frame.subject, hinge=hinge)
