"""Training the default realiser: annotate the corpus, extract phrases, fit the choices."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from mountain.corpora.corpus import Corpus
from mountain.language.annotation import Annotation, Annotator
from mountain.language.inference import infer_settings
from mountain.language.licences import Licences
from mountain.language.settings import Settings
from mountain.language.source import act_of
from mountain.lm import LanguageModel, estimate
from mountain.meaning import Pair
from mountain.options import Options
from mountain.phrases import planner
from mountain.phrases.choice import Choice, ChoiceModel
from mountain.phrases.contexts import Places, history_contexts
from mountain.phrases.extraction import Extractor, PhraseKey, Words
from mountain.phrases.labels import learn_labels
from mountain.phrases.listing import Listing
from mountain.phrases.maximum_entropy import fit
from mountain.phrases.model import Model
from mountain.phrases.neutral_words import neutral_words
from mountain.phrases.report import report
from mountain.phrases.selection import Selection
from mountain.phrases.skeletons import Skeletons
from mountain.phrases.table import Phrase
from mountain.progress import track

# The choice models and the language model gain little from more texts than this.
_MOST_TEXTS = 45_000
# The inverse variance of the Gaussian prior on their weights.
_PENALTY = 1.0


@contextmanager
def _uncollected() -> Iterator[None]:
    """The garbage collector would rescan millions of lasting objects, and free none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_uncollected()
def learn(corpus: Corpus, options: Options) -> tuple[Model, tuple[str, ...]]:
    """The model, and a report on it for the user."""
    settings = Settings.from_table(infer_settings(corpus, options))
    annotator = Annotator(corpus.train, settings, options.language)
    licences = Licences(annotator)
    extractor = Extractor(licences, settings, options.language)
    annotations = annotator.sample
    sample = annotations[:: len(annotations) // _MOST_TEXTS + 1]
    is_plain = not settings.ordered and not settings.sparing
    neutral = neutral_words(sample, licences) if is_plain else {}
    everything: Iterable[Annotation] = annotations
    if len(annotations) < len(corpus.train):
        everything = (annotator.annotate(pair.meaning, pair.text) for pair in corpus.train)
    used = 0
    for annotation in track(everything, "Extracting phrases", len(corpus.train)):
        _replace_words(annotation, neutral)
        used += extractor.add(annotation)
    for annotation in sample:
        _replace_words(annotation, neutral)
    extractor.admit_inflected()
    selection = Selection(extractor, licences, settings)
    table, phrases = selection.table, selection.phrases
    least = 1 if len(sample) < 2000 else 2
    sentences = [_kept_words(annotation, phrases) for annotation in sample]
    model = Model(
        settings,
        table,
        fit(_phrase_choices(sample, Places(table, settings), phrases, settings), _PENALTY, least),
        ChoiceModel({}) if settings.ordered else fit(_plan_choices(sample), _PENALTY, least),
        LanguageModel.from_arpa(estimate(sentences, settings.lm_order)),
        Listing.learn(annotations, settings, options.language),
        learn_labels(settings.slots, annotator.wordings),
        Skeletons.learn(_sentences(sample)) if is_plain else Skeletons(),
        frozenset(act_of(pair.meaning) for pair in corpus.train),
        _usual_act(corpus.train),
    )
    return model, report(model, annotations, corpus.train, used)


def _replace_words(annotation: Annotation, replacements: Mapping[str, str]) -> None:
    words = annotation.draft.words
    words[:] = [replacements.get(word, word) for word in words]


def _kept_words(annotation: Annotation, phrases: Mapping[PhraseKey, Phrase]) -> list[str]:
    """Of what no phrase says, only the edges are kept, which keeps the language model small."""
    said: list[str] = []
    for segment in annotation.segments:
        words = annotation.words(segment)
        is_kept = len(words) < 3 or (segment.token.name, words) in phrases
        said += words if is_kept else (words[0], "<other>", words[-1])
    return said


def _sentences(annotations: Sequence[Annotation]) -> Iterator[list[Words]]:
    for annotation in annotations:
        for sentence in annotation.sentences():
            yield [annotation.words(segment) for segment in sentence]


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
            on_offer = place.offer.phrases
            taken = on_offer.index(phrase) if phrase in on_offer else len(on_offer)
            if taken < len(offered):
                contexts = (*place.contexts, *history_contexts(recent, opener))
                choices[Choice(contexts, offered, taken)] += 1
            name = phrase.outcome[0] if phrase else "?"
            recent = (name, *recent)[: settings.phrase_length - 1]
            opener = name if place.opens else opener
    return choices


def _usual_act(pairs: Sequence[Pair]) -> str | None:
    """The act that states the most facts; none, if some inputs have no act."""
    facts: Counter[str | None] = Counter()
    for pair in pairs:
        facts[pair.meaning.act] += len(pair.meaning.facts)
    return None if None in facts else facts.most_common(1)[0][0]
