"""The default realiser: decode, let the best derivations vote, and write the winner out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mountain.corpora.corpus import Corpus, Notation
from mountain.language.source import Source, Unit, to_source
from mountain.limits import MAX_RISK
from mountain.meaning import Fact, Meaning
from mountain.options import Options
from mountain.pauses import without_collecting
from mountain.phrases import genders, selection, sorts, storage, tense
from mountain.phrases.features import WEIGHTS, ngrams
from mountain.phrases.hypotheses import Step
from mountain.phrases.model import Model
from mountain.phrases.outline import Outliner
from mountain.phrases.passes import LONG_INPUT, MORE_RISK, Passes
from mountain.phrases.results import Derivation, Results
from mountain.phrases.scoring import Scorer
from mountain.result import Result

_STACK_SIZE = 4
_REMEMBERED_INPUTS, _REMEMBERED_FACTS, _REMEMBERED_TEXTS = 2000, 50, 10


class Entry(NamedTuple):
    text: str
    score: float
    ngrams: Mapping[str, int]


class PhraseRealiser:
    def __init__(
        self,
        model: Model,
        weights: Mapping[str, float],
        options: Options,
        report: tuple[str, ...] = (),
    ) -> None:
        self.weights = dict(weights)
        self.report = report
        self.model = model
        self._options = options
        self._remembered = lru_cache(maxsize=_REMEMBERED_INPUTS)(self._say)
        # A record's dates in brackets pay off only some phrases later, so they need more room.
        is_of_records = model.settings.titles and bool(model.settings.subject)
        self._width = options.stack_size or _STACK_SIZE * (1 + is_of_records)
        self._outliner = Outliner(model)
        self._searched: dict[object, tuple[Sequence[Unit], list[Derivation]]] = {}
        self._scorer = Scorer(model, self.weights, options.language)
        self._results = Results(self._scorer, options.language)

    def with_weights(self, weights: Mapping[str, float]) -> PhraseRealiser:
        return PhraseRealiser(self.model, weights, self._options, self.report)

    def prepare(self) -> PhraseRealiser:
        """Work out now what the first inputs would otherwise pay for."""
        self._scorer.prepare()
        self._outliner.prepare()
        return self

    def save(self, folder: Path) -> None:
        storage.save(self.model, self.weights, folder)

    def realise(self, meaning: Meaning, count: int) -> list[Result]:
        return self.realise_within(meaning, count, MAX_RISK, None)

    def realise_within(
        self, meaning: Meaning, count: int, max_risk: float, max_facts: int | None
    ) -> list[Result]:
        is_small = len(meaning.facts) < _REMEMBERED_FACTS and count <= _REMEMBERED_TEXTS
        return list(
            (self._remembered if is_small else self._say)(meaning, count, max_risk, max_facts)
        )

    def _say(
        self, meaning: Meaning, count: int, max_risk: float, max_facts: int | None
    ) -> list[Result]:
        source, left_out = self._source(meaning, max_facts)
        if pinned := self._results.approved(source, left_out):
            return [pinned]
        results: dict[str, Result] = {}
        least = 1.0
        for derivation in self._recalled(source, max_risk, count):
            if derivation.risk <= least + MORE_RISK and (
                result := self._results.of(source, derivation, max_risk, left_out)
            ):
                least = least if results else derivation.risk
                results.setdefault(result.text, result)
                if len(results) == count:
                    break
        # Only a banned word can leave nothing, and the plainest wording has none.
        return list(results.values()) or self._say(meaning, 1, -1, max_facts)

    def shortlist(self, meaning: Meaning) -> list[Entry]:
        """The complete texts among which weights for n-grams choose, whatever those weights are.

        An n-best list will not do: its search is wider, and finds texts that no user gets.
        """
        source, _ = self._source(meaning, None)
        entries: dict[str, Entry] = {}
        if not self._results.approved(source, ()):
            for each in self._recalled(source, MAX_RISK, 1):
                if result := self._results.of(source, each, MAX_RISK, ()):
                    found = ngrams(step.phrase for step in each.steps)
                    entries.setdefault(result.text, Entry(result.text, each.score, found))
        return list(entries.values()) or [Entry(self.realise(meaning, 1)[0].text, 0.0, {})]

    def _source(self, meaning: Meaning, max_facts: int | None) -> tuple[Source, tuple[Fact, ...]]:
        model, language = self.model, self._options.language
        if meaning.act is None and model.usual_act:
            meaning = replace(meaning, act=model.usual_act)
        whole = to_source(meaning, model.settings, language)
        genders.assign(whole, model.genders)
        sorts.assign(whole, model.sorts)
        tense.assign(whole, model.past)
        if max_facts is None:
            return whole, ()
        meaning, left_out = selection.select(meaning, whole, model.salience, max_facts)
        source = to_source(meaning, model.settings, language)
        # A death that goes unsaid still decides the tense.
        owners = {(each.act, each.subject): each for each in whole.situations}
        for situation in source.situations:
            if known := owners.get((situation.act, situation.subject)):
                situation.is_past, situation[genders.GENDER] = known.is_past, known[genders.GENDER]
                situation[sorts.SORT] = known[sorts.SORT]
        return source, left_out

    def _recalled(self, source: Source, max_risk: float, count: int) -> Iterator[Derivation]:
        """A dialog system sends the same few shapes again and again, with new values."""
        is_small = len(source.units) <= LONG_INPUT and count <= _REMEMBERED_TEXTS
        if not is_small or (outline := self._outliner.outline(source)) is None:
            yield from Passes(self._scorer, source, self._width, count).derivations(max_risk)
            return
        key = outline, max_risk, count
        if (known := self._searched.get(key)) is None:
            if len(self._searched) >= _REMEMBERED_INPUTS:
                self._searched = {}
            passes = Passes(self._scorer, source, self._width, count)
            known = source.units, list(passes.derivations(max_risk))
            self._searched[key] = known
        now = dict(zip(known[0], source.units, strict=True))
        for derivation in known[1]:
            steps = [
                Step(phrase, now[unit], also and tuple(map(now.__getitem__, also)), passage)
                for phrase, unit, also, passage in derivation.steps
            ]
            yield derivation._replace(steps=steps)


def train(corpus: Corpus, options: Options) -> PhraseRealiser:
    # Imported here so that a process which only generates never loads numpy.
    from threadpoolctl import threadpool_limits

    from mountain.language.inference import warn_of_retired_settings
    from mountain.phrases.learning import learn
    from mountain.phrases.report import report

    warn_of_retired_settings(options)
    # The matrices are small, so on a busy machine more threads only wait for each other.
    with without_collecting(), threadpool_limits(1):
        learned = learn(corpus, options)
    weights = dict(WEIGHTS)
    if options.word_penalty is not None:
        weights["words"] = -options.word_penalty
    return PhraseRealiser(learned.model, weights, options, report(learned, len(corpus.train)))


def load(folder: Path, notation: Notation, options: Options) -> PhraseRealiser:
    if (folder / storage.TABLE).exists():
        with without_collecting():
            return PhraseRealiser(*storage.load(folder), options).prepare()
    from mountain.phrases import format_1

    return PhraseRealiser(*format_1.load(folder, notation, options), options)
