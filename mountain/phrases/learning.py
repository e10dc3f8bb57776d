"""Training the default realiser, step by step. docs/architecture.md explains each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mountain import lm
from mountain.corpora.corpus import Corpus
from mountain.corpora.summary import Summary
from mountain.errors import MountainError
from mountain.language.annotation import Annotation
from mountain.language.inference import infer_settings
from mountain.language.markers import normal
from mountain.language.sampling import in_fixed_order
from mountain.language.settings import PARAPHRASED, Settings
from mountain.meaning import Pair
from mountain.options import Options
from mountain.phrases import (
    agreement,
    approval,
    consensus,
    fluency,
    genders,
    maximum_entropy,
    qualifiers,
    selection,
    tense,
)
from mountain.phrases.approval import Approval
from mountain.phrases.banning import banned_in
from mountain.phrases.discourse import Discourse
from mountain.phrases.extraction import Extraction
from mountain.phrases.joining import learn_junctions
from mountain.phrases.model import Model
from mountain.phrases.phrase import Phrase, terms
from mountain.phrases.reduction import Reducer
from mountain.phrases.spelling import Spelling, give_joiners
from mountain.phrases.study import Study
from mountain.phrases.uses import Use


@dataclass(frozen=True)
class Learned:
    model: Model
    study: Study


def learn(corpus: Corpus, options: Options) -> Learned:
    summary, language = Summary.of(corpus) if options.approved else Summary(), options.language
    pinned = [
        Pair(summary.respell(corpus.notation.parse(source)), text, source)
        for source, text in options.approved
    ]
    corpus = replace(corpus, train=[*corpus.train, *pinned])
    settings = Settings.from_table(infer_settings(corpus, options))
    study, english = Study(corpus.train, settings, language), language == "en"
    examples, annotations = study.examples, study.annotator.sample
    annotator = study.annotator
    reducer = Reducer(examples, study.clauses, annotator.wordings) if annotator.is_parsed else None
    extraction = Extraction(
        examples, study.wanted, study.requirements, study.clauses, reducer, study.corroboration
    )
    table = extraction.table(settings.banned)
    uses_of: dict[Phrase, list[Use]] = defaultdict(list)
    for shape, own in extraction.uses.items():
        uses_of[extraction.phrase_of[shape]] += own
    if not settings.titles:
        give_joiners(uses_of, table.phrases)
    if english:
        agreement.learn(examples, table.phrases)
    if annotator.is_parsed:
        agreement.require_plurals(examples, extraction.phrase_of)
    past = tense.learn(examples) if english else []
    tense.require(examples, table.phrases, past)
    choices = defaultdict(list)
    for use in study.uses:
        if use.is_sound and use.shape in extraction.phrase_of:
            choices[use.shape.key, use.pool].append(
                (use.unit.situation, extraction.phrase_of[use.shape])
            )
    sentences = [_terms(sentence) for example in examples for sentence in example.sentences]
    acts = {pair.meaning.act for pair in corpus.train}
    model = Model(
        settings,
        table,
        learn_junctions(
            examples,
            extraction.phrase_of,
            extraction.derived,
            table.phrases,
            study.clauses,
            not settings.ordered,
        ),
        study.syntax,
        Discourse.learn(examples, english),
        {
            key: maximum_entropy.fit(own, study.requirements.observations[pool])
            for (key, pool), own in choices.items()
        },
        lm.LanguageModel.from_arpa(lm.estimate(sentences or [[]], settings.lm_order)),
        consensus.learn(examples),
        Spelling.learn(annotations, settings, language),
        study.titles,
        qualifiers.learn(in_fixed_order(corpus.train)) if english else {},
        past,
        genders.learn(examples, table.phrases, settings, language, study.pronouns),
        _values(annotations, settings),
        study.sides,
        selection.learn(annotations),
        next(iter(acts)) if len(acts) == 1 else None,
        sorts=study.sorts,
    )
    fluency.work_out(model)
    return Learned(replace(model, approvals=list(_approvals(pinned, study, model))), study)


def _approvals(pairs: Sequence[Pair], study: Study, model: Model) -> Iterator[Approval]:
    situations = (s for each in study.annotator.sample for s in each.draft.source.situations)
    facts = (fact for each in situations for own in each.own.values() for fact in own)
    varied = Counter(slot for slot, _ in {(f.slot, f.value) for f in (facts if pairs else ())})
    for pair in pairs:
        annotation = study.annotator.annotate(pair.meaning, pair.text)
        genders.assign(annotation.draft.source, model.genders)
        if word := banned_in(annotation.draft.words, study.settings.banned):
            raise MountainError(f"the approved text {pair.text!r} holds {word!r}, which is banned")
        yield approval.learn(annotation, study, varied)


def _terms(sentence: Sequence[Use]) -> list[str]:
    return [
        *(term for use in sentence[:-1] for term in terms(use.shape)),
        *terms(sentence[-1].shape)[:1],
    ]


def _values(annotations: Sequence[Annotation], settings: Settings) -> dict[str, list[str]]:
    """Those of each paraphrased slot, since another value's wording is a guess."""
    values: dict[str, set[str]] = defaultdict(set)
    for annotation in annotations:
        for unit in annotation.draft.source.units:
            if settings.slot(unit.slot).kind == PARAPHRASED:
                values[unit.slot].update(normal(fact.value) for fact in unit.facts)
    return {slot: sorted(seen) for slot, seen in values.items()}
