"""Training the default realiser: annotate the corpus, extract phrases, fit the choices."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from mountain.corpora.corpus import Corpus
from mountain.language.annotation import Annotation, Annotator
from mountain.language.inference import infer_settings
from mountain.language.licences import Licences
from mountain.language.settings import Settings
from mountain.lm import LanguageModel, estimate
from mountain.meaning import Pair
from mountain.options import Options
from mountain.phrases import planner
from mountain.phrases.choice import Choice, ChoiceModel
from mountain.phrases.contexts import Places, history_contexts
from mountain.phrases.extraction import Extractor, PhraseKey
from mountain.phrases.labels import learn_labels
from mountain.phrases.listing import Listing
from mountain.phrases.maximum_entropy import fit
from mountain.phrases.model import Model, Vocabulary
from mountain.phrases.report import report
from mountain.phrases.selection import Selection
from mountain.phrases.table import Phrase
from mountain.progress import track

# The choice models and the language model gain little from more texts than this.
_MOST_TEXTS = 15_000
P = {"pp": 1.0, "pl": 1.0}


def learn(corpus: Corpus, options: Options) -> tuple[Model, tuple[str, ...]]:
    """The model, and a report on it for the user."""
    settings = Settings.from_table(infer_settings(corpus, options))
    annotator = Annotator(corpus.train, settings, options.language)
    licences = Licences(annotator)
    extractor = Extractor(licences, settings, options.language)
    annotations = annotator.sample
    if len(annotations) < len(corpus.train):
        everything = (annotator.annotate(pair.meaning, pair.text) for pair in corpus.train)
    else:
        everything = (annotation for annotation in annotations)
    used = sum(map(extractor.add, track(everything, "Extracting phrases", len(corpus.train))))
    extractor.admit_inflected()
    selection = Selection(extractor, licences, settings)
    table, phrases = selection.table, selection.phrases
    sample = annotations[:: len(annotations) // _MOST_TEXTS + 1]
    least = 1 if len(sample) < 2000 else 2
    sentences = [_kept_words(annotation, phrases) for annotation in sample]
    model = Model(
        settings,
        table,
        fit(_phrase_choices(sample, Places(table, settings), phrases, settings), P["pp"], least),
        ChoiceModel({}) if settings.ordered else fit(_plan_choices(sample), P["pl"], least),
        LanguageModel.from_arpa(estimate(sentences, settings.lm_order)),
        Listing.learn(annotations, settings, options.language),
        learn_labels(settings.slots, annotator.wordings),
        _vocabulary(corpus.train),
        _usual_act(corpus.train),
    )
    return model, report(model, annotations, used, len(corpus.train))


def _kept_words(annotation: Annotation, phrases: Mapping[PhraseKey, Phrase]) -> list[str]:
    """Words that no phrase holds become one, which keeps the language model small."""
    said = []
    for segment in annotation.segments:
        words = annotation.words(segment)
        said.append(
            words
            if (segment.token.name, words) in phrases
            else (*words[:1], "<other>", *words[-1:])
            if len(words) > 2
            else words
        )
    return list(chain.from_iterable(said))


def _plan_choices(annotations: Sequence[Annotation]) -> Counter[Choice]:
    return Counter(
        choice
        for annotation in annotations
        for choice in planner.choices(
            annotation.draft.source, [s.token for s in annotation.segments]
        )
    )


def _phrase_choices(
    annotations: Sequence[Annotation],
    places: Places,
    phrases: Mapping[PhraseKey, Phrase],
    settings: Settings,
) -> Counter[Choice]:
    choices: Counter[Choice] = Counter()
    for annotation in annotations:
        plan = [segment.token for segment in annotation.segments]
        recent: tuple[str, ...] = ()
        opener = ""
        along = places.along(annotation.draft.source, plan)
        for segment, place in zip(annotation.segments, along, strict=True):
            phrase = phrases.get((segment.token.name, annotation.words(segment)))
            offered = place.offer.outcomes
            if phrase and phrase.outcome in offered:
                contexts = (*place.contexts, *history_contexts(recent, opener))
                choices[Choice(contexts, offered, offered.index(phrase.outcome))] += 1
            name = phrase.outcome[0] if phrase else "?"
            recent = (name, *recent)[: settings.phrase_length - 1]
            opener = name if place.opens else opener
    return choices


def _vocabulary(pairs: Sequence[Pair]) -> Vocabulary:
    given: dict[str | None, set[str]] = defaultdict(set)
    asked: dict[str | None, set[str]] = defaultdict(set)
    for pair in pairs:
        act, facts = pair.meaning.act, pair.meaning.facts
        given[act].update(fact.slot for fact in facts if fact.value)
        asked[act].update(fact.slot for fact in facts if not fact.value)
    return Vocabulary(
        {act: frozenset(slots) for act, slots in given.items()},
        {act: frozenset(slots) for act, slots in asked.items()},
    )


def _usual_act(pairs: Sequence[Pair]) -> str | None:
    """The act that states the most facts; none, if some inputs have no act."""
    facts: Counter[str | None] = Counter()
    for pair in pairs:
        facts[pair.meaning.act] += len(pair.meaning.facts)
    return None if None in facts else facts.most_common(1)[0][0]
