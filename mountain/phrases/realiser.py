"""The default realiser: decode, let the best derivations vote, and write the winner out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from pathlib import Path

from mountain.corpora.corpus import Corpus, Notation
from mountain.language.source import Source, Unit, to_source
from mountain.limits import MAX_RISK
from mountain.meaning import Fact, Meaning
from mountain.options import Options
from mountain.pauses import without_collecting
from mountain.phrases import genders, selection, storage, tense
from mountain.phrases.consensus import consensus, usual_length
from mountain.phrases.decoder import Search
from mountain.phrases.features import WEIGHTS
from mountain.phrases.hypotheses import Hypothesis, Step
from mountain.phrases.model import Model
from mountain.phrases.outline import Outliner
from mountain.phrases.results import WARNED, Derivation, Results
from mountain.phrases.scoring import Scorer
from mountain.result import Result

_STACK_SIZE, _WIDER, _WIDEST = 4, 4, 200
# From this risk on a safer text is sought, unless the input has more units than these.
_DOUBTFUL, _LONG_INPUT = 0.15, 40
# And from this one on, a better text is sought in a wider search.
_HARD = 0.08
_REMEMBERED_INPUTS, _REMEMBERED_FACTS, _REMEMBERED_TEXTS = 2000, 50, 10
# An alternative may have this much more risk than the best text.
_MORE_RISK = 0.1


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
        self._outliner = Outliner(model)
        self._searched: dict[object, tuple[Sequence[Unit], list[Derivation]]] = {}
        self._scorer = Scorer(model, self.weights, options.language)
        self._results = Results(self._scorer, options.language)

    def with_weights(self, weights: Mapping[str, float]) -> PhraseRealiser:
        return PhraseRealiser(self.model, weights, self._options, self.report)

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
            if derivation.risk <= least + _MORE_RISK and (
                result := self._results.of(source, derivation, max_risk, left_out)
            ):
                least = least if results else derivation.risk
                results.setdefault(result.text, result)
                if len(results) == count:
                    break
        # Only a banned word can leave nothing, and the plainest wording has none.
        return list(results.values()) or self._say(meaning, 1, -1, max_facts)

    def _source(self, meaning: Meaning, max_facts: int | None) -> tuple[Source, tuple[Fact, ...]]:
        model, language = self.model, self._options.language
        if meaning.act is None and model.usual_act:
            meaning = replace(meaning, act=model.usual_act)
        whole = to_source(meaning, model.settings, language)
        genders.assign(whole, model.genders)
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
        return source, left_out

    def _recalled(self, source: Source, max_risk: float, count: int) -> Iterator[Derivation]:
        """A dialog system sends the same few shapes again and again, with new values."""
        is_small = len(source.units) <= _LONG_INPUT and count <= _REMEMBERED_TEXTS
        if not is_small or (outline := self._outliner.outline(source)) is None:
            yield from self._derivations(source, max_risk, count)
            return
        key = outline, max_risk, count
        if (known := self._searched.get(key)) is None:
            if len(self._searched) >= _REMEMBERED_INPUTS:
                self._searched = {}
            known = source.units, list(self._derivations(source, max_risk, count))
            self._searched[key] = known
        now = dict(zip(known[0], source.units, strict=True))
        for derivation in known[1]:
            steps = [
                Step(phrase, now[unit], also and tuple(map(now.__getitem__, also)), passage)
                for phrase, unit, also, passage in derivation.steps
            ]
            yield derivation._replace(steps=steps)

    def _derivations(self, source: Source, max_risk: float, count: int) -> Iterator[Derivation]:
        """Best first. The first is the same however many are wanted."""
        search = Search(self._scorer, source, max_risk)
        width = self._options.stack_size or _STACK_SIZE
        is_short = len(source.units) <= _LONG_INPUT
        # A banned word may yet rule out the best.
        is_all = count > 1 or bool(self.model.settings.banned)
        # Most inputs are easy, so only the others pay for a wide search.
        wide = width * (_WIDER if is_short else 1)
        complete = search.run(width, False) if search.options.are_for_all() else []
        complete = complete or search.run(wide, True)
        if not complete:
            # Every start led to a dead end, so nothing learned is used.
            search = Search(self._scorer, source, -1)
            complete = search.run(width, True)
        found = self._voted(source, search, complete, is_all)
        plain = _plain_wordings(found[0])
        is_avoidable = plain and plain > search.options.wordless()
        is_hard = found[0].risk >= _HARD and not self.model.settings.ordered
        if is_short and (is_avoidable or is_hard):
            complete = search.run(wide * _WIDER if is_avoidable else wide + width, bool(plain))
            again = self._voted(source, search, complete, is_all) if complete else found
            found = max(found, again, key=lambda own: (-_plain_wordings(own[0]), own[0].score))
            plain = _plain_wordings(found[0])
        while is_short and found[0].risk >= _DOUBTFUL:
            # No score makes up for much more risk than another text has, or for a warning.
            bound = found[0].risk - _MORE_RISK
            bound = max(bound, WARNED - 1e-6) if found[0].risk >= WARNED else bound
            stricter = Search(self._scorer, source, bound)
            complete = stricter.run(
                wide if plain or found[0].risk >= WARNED else 2 * width, bool(plain)
            )
            if not complete or complete[0].plain > plain:
                break
            search, found = stricter, self._voted(source, stricter, complete, is_all)
        yield found[0]
        if count > 1 and is_short and (wider := min(_WIDER * count, _WIDEST)) > width:
            complete = [each for each in search.run(wider, bool(plain)) if each.plain <= plain]
            found += self._voted(source, search, complete, is_all)
        others = (each for each in found[1:] if each.score <= found[0].score)
        yield from sorted(others, key=itemgetter(0), reverse=True)

    def _voted(
        self, source: Source, search: Search, complete: Sequence[Hypothesis], is_all: bool
    ) -> list[Derivation]:
        if self.model.settings.ordered:
            # The words of a step depend on the step before, which the rates do not see.
            wanted = complete[: None if is_all else 1]
            return [Derivation(h.score, h.worst, 0.0, search.moves.steps(h)) for h in wanted]
        length, found = usual_length(source.units, self.model.rates), []
        for hypothesis in complete:
            steps = search.moves.steps(hypothesis)
            vote = self._consensus(steps, length)
            score = hypothesis.score + self.weights["consensus"] * vote
            found.append(Derivation(score, hypothesis.worst, vote, steps))
        return sorted(found, key=itemgetter(0), reverse=True)

    def _consensus(self, steps: Sequence[Step], length: float) -> float:
        parts: dict[tuple[str, int], list[str]] = {}
        for step in steps:
            if step.phrase:
                parts.setdefault((step.unit.act, step.unit.group), []).extend(step.phrase.terms)
        return consensus(
            [(words, self.model.rates.get(act, {})) for (act, _), words in parts.items()], length
        )


def _plain_wordings(derivation: Derivation) -> int:
    return sum(not step.phrase and not step.unit.optional for step in derivation.steps)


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
        return PhraseRealiser(*storage.load(folder), options)
    from mountain.phrases import format_1

    return PhraseRealiser(*format_1.load(folder, notation, options), options)
