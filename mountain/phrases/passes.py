"""The searches for one input. Most inputs are easy, so only the others pay for more than one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from math import inf
from operator import itemgetter
from typing import NamedTuple

from mountain.language.source import Source, Unit
from mountain.phrases.agenda import WINDOW
from mountain.phrases.consensus import consensus, usual_length
from mountain.phrases.decoder import Search
from mountain.phrases.features import has_ngrams, ngrams
from mountain.phrases.hypotheses import Hypothesis, Step
from mountain.phrases.phrase import Phrase
from mountain.phrases.results import WARNED, Derivation
from mountain.phrases.scoring import Scorer

# An input of more units than this is searched only once.
LONG_INPUT = 40
# An alternative may have this much more risk than the best text.
MORE_RISK = 0.1
# From these risks on: a better text is sought in a wider search; a safer one under a tighter bound.
_HARD, _DOUBTFUL = 0.08, 0.15
# A later search is `_AGAIN` times as wide as the first, and a wide one `_WIDER` times.
_AGAIN, _WIDER, _WIDEST, _RETRIES = 2, 4, 200, 2
# A safer text is not believed if it scores lower by more than these: for each unit of the input and
# one more, and for all of the risk that it saves.
_FAR_FOR_A_UNIT, _FAR_FOR_RISK = 4.0, 100.0
# So many passages for each unit of an input are plenty.
_PLENTY = 80
# The consensus of two texts hardly ever differs by more than this.
_VOTE = 1 / 3
# Weights for n-grams only choose among complete texts, so a model with some searches wider.
_FOR_NGRAMS = 2


class _Pass(NamedTuple):
    """`found` are the derivations of `search`, best first."""

    search: Search
    found: list[Derivation]

    @property
    def plain(self) -> list[Unit]:
        steps = self.found[0].steps
        return [step.unit for step in steps if not step.phrase and not step.unit.optional]

    @property
    def risk(self) -> float:
        return self.found[0].risk


class Passes:
    """`count` texts are wanted. The first is the same however many those are."""

    def __init__(self, scorer: Scorer, source: Source, width: int, count: int) -> None:
        self._scorer, self._source, self._count = scorer, source, count
        self._has_ngrams = has_ngrams(scorer.weights)
        self._width = width * _FOR_NGRAMS if self._has_ngrams else width
        self._settings, self._is_short = scorer.model.settings, len(source.units) <= LONG_INPUT
        # How far below the best a complete text is still of use.
        self._behind = 0 if self._settings.ordered else _VOTE * abs(scorer.weights["consensus"])
        if self._has_ngrams or self._settings.banned or count > 1 and not self._is_short:
            self._behind = inf

    def derivations(self, max_risk: float) -> Iterator[Derivation]:
        """Best first."""
        search = Search(self._scorer, self._source, max_risk)
        with closing(search.options):
            yield from self._derivations(search)

    def _derivations(self, search: Search) -> Iterator[Derivation]:
        best = None
        if search.options.are_for_all():
            best = self._of_whole_sentences(search) or self._run(search, self._width, False)
        best = best or self._with_fewest_plain(
            search, self._width * (_AGAIN if self._is_short else 1), True
        )
        # Where every start led to a dead end, nothing learned is used.
        best = best or self._run(search.within(-1), self._width, True)
        assert best
        if self._is_short:
            best = self._widened(self._safest(best))
        search = best.search
        first, *others = self._with_ngrams(self._as_safe(best) if self._has_ngrams else best.found)
        yield first
        if self._count > 1 and self._is_short:
            plain, width = len(best.plain), min(_WIDER * self._count, _WIDEST)
            complete = search.run(width, bool(plain)) if width > self._width else ()
            more = self._voted(search, [each for each in complete if each.plain <= plain])
            others += self._with_ngrams(more)
        others = [each for each in others if each.score <= first.score]
        yield from sorted(others, key=itemgetter(0), reverse=True)

    def _as_safe(self, best: _Pass) -> list[Derivation]:
        """Weights for n-grams serve a metric, which would as soon have "the inn | is 9 Elm St"."""
        known = self._new_pairs(best.found[0])
        return [
            each
            for each in best.found
            if (each.risk < _DOUBTFUL or each.risk <= best.risk) and self._new_pairs(each) <= known
        ]

    def _new_pairs(self, derivation: Derivation) -> set[tuple[Phrase, Phrase]]:
        """Its joins that no example has."""
        said = [s for s in derivation.steps if not (s.phrase and s.phrase.is_silent)]
        return {
            (before, after)
            for (before, *_), (after, _, _, passage) in pairwise(said)
            if before and after and not (passage or after.opens)
            if self._scorer.of_join(before, after)[2]
        }

    def _with_ngrams(self, found: list[Derivation]) -> list[Derivation]:
        """This comes after all searches, so that tuning knows which texts it chooses among."""
        if not self._has_ngrams:
            return found
        weight, scored = self._scorer.weights.get, []
        for each in found:
            counts = ngrams(step.phrase for step in each.steps)
            bonus = sum(weight(name, 0.0) * count for name, count in counts.items())
            scored.append(each._replace(score=each.score + bonus))
        return sorted(scored, key=itemgetter(0), reverse=True)

    def _of_whole_sentences(self, search: Search) -> _Pass | None:
        """Where an input has these in plenty, splices add time and risk, and no quality.

        Not so in a record or a graph, whose examples' sentences each hold only a few facts.
        """
        units = self._source.units
        if self._settings.ordered or self._settings.titles or len(units) > WINDOW:
            return None
        if search.count_passages() < _PLENTY * len(units):
            return None
        return self._pass(search, search.unspliced(_HARD - 1e-6).run(self._width, False))

    def _run(self, search: Search, width: int, may_be_plain: bool) -> _Pass | None:
        return self._pass(search, search.run(width, may_be_plain))

    def _pass(self, search: Search, complete: Sequence[Hypothesis]) -> _Pass | None:
        """Only those that may yet win are put to the vote."""
        close = [each for each in complete if each.score >= complete[0].score - self._behind]
        return _Pass(search, self._voted(search, close)) if close else None

    def _with_fewest_plain(
        self, search: Search, width: int, may_widen: bool = False
    ) -> _Pass | None:
        """A unit that was left stranded is urged on the next search, so that it is said in time."""
        best = last = self._run(search, width, True)
        if not best and self._is_short and search.max_risk >= WARNED:
            # The likeliest starts may all be dead ends, as those in another act's words are.
            best = last = self._run(search, _WIDER * width, True)
        urgent: set[Unit] = set()
        for _ in range(_RETRIES if self._is_short else 0):
            stranded = set(filter(search.has_words_for, last.plain)) - urgent if last else set()
            if not (best and stranded):
                break
            urgent |= stranded
            last = self._run(search.urging(urgent), width, True)
            best = _better(best, last)
        if best and urgent and any(map(search.has_words_for, best.plain)) and may_widen:
            best = _better(best, self._run(search, _WIDER * width, True))
        return best

    def _safest(self, best: _Pass) -> _Pass:
        """Hardly any score makes up for much more risk than another text has, or for a warning."""
        first = best
        while best.risk >= _DOUBTFUL:
            bound = best.risk - MORE_RISK
            bound = max(bound, WARNED - 1e-6) if best.risk >= WARNED else bound
            search, plain = best.search.within(bound), len(best.plain)
            needed = (unit for unit in self._source.units if not unit.optional)
            if sum(not search.has_words_for(unit) for unit in needed) > plain:
                break
            safer = (
                self._with_fewest_plain(search, _AGAIN * self._width)
                if plain or best.risk >= WARNED
                else self._run(search, _AGAIN * self._width, False)
            )
            if not safer or len(safer.plain) > plain or self._is_far_fetched(safer, first):
                break
            best = safer
        return best

    def _is_far_fetched(self, safer: _Pass, best: _Pass) -> bool:
        """Among hasty writers' phrases, a hard search finds faults that only the scores see."""
        loss, saved = best.found[0].score - safer.found[0].score, best.risk - safer.risk
        allowed = max(_FAR_FOR_A_UNIT * (len(self._source.units) + 1), _FAR_FOR_RISK * saved)
        is_far = loss > allowed and len(safer.plain) == len(best.plain)
        return is_far and any(each.uncorroborated for each in self._scorer.model.table.phrases)

    def _widened(self, best: _Pass) -> _Pass:
        if not _HARD <= best.risk < WARNED or self._settings.ordered or best.plain:
            return best
        bound = min(best.search.max_risk, max(best.risk, _DOUBTFUL - 1e-6))
        return _better(best, self._run(best.search.within(bound), _WIDER * self._width, False))

    def _voted(self, search: Search, complete: Sequence[Hypothesis]) -> list[Derivation]:
        if self._settings.ordered:
            # The words of a step depend on the step before, which the rates do not see.
            return [Derivation(h.score, h.worst, 0.0, search.moves.steps(h)) for h in complete]
        length, found = usual_length(self._source.units, self._scorer.model.rates), []
        for hypothesis in complete:
            steps = search.moves.steps(hypothesis)
            vote = self._consensus(steps, length)
            score = hypothesis.score + self._scorer.weights["consensus"] * vote
            found.append(Derivation(score, hypothesis.worst, vote, steps))
        return sorted(found, key=itemgetter(0), reverse=True)

    def _consensus(self, steps: Sequence[Step], length: float) -> float:
        parts: dict[tuple[str, int], list[str]] = {}
        for step in steps:
            if step.phrase:
                parts.setdefault((step.unit.act, step.unit.group), []).extend(step.phrase.terms)
        rates = self._scorer.model.rates
        return consensus([(words, rates.get(act, {})) for (act, _), words in parts.items()], length)


def _better(best: _Pass, other: _Pass | None) -> _Pass:
    return max(best, other or best, key=lambda each: (-len(each.plain), each.found[0].score))
