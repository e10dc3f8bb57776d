"""Future cost estimation (Koehn 2010, section 6.3.2), which lets unlike hypotheses compete."""

from __future__ import annotations

from mountain.smt.reordering import MONOTONE
from mountain.smt.translation_options import Spans


class FutureScores(dict[int, float]):
    """For a bitmask of covered words, the best estimated score of translating all the others.

    It fills itself on demand, since a search meets few of the spans of a long input.
    """

    def __init__(self, spans: Spans) -> None:
        self._spans = spans
        # For each end of a gap, the scores of the gaps that are 0, 1, 2... words long.
        self._gaps_ending: dict[int, list[float]] = {}
        self[(1 << len(spans)) - 1] = 0.0

    def __missing__(self, coverage: int) -> float:
        first_gap = ~coverage & (coverage + 1)
        start = first_gap.bit_length() - 1
        beyond = coverage >> start
        end = start + (beyond & -beyond).bit_length() - 1 if beyond else len(self._spans)
        score = self[coverage] = self._gap(start, end) + self[coverage | ((1 << end) - 1)]
        return score

    def _gap(self, start: int, end: int) -> float:
        scores = self._gaps_ending.setdefault(end, [0.0])
        for position in range(end - len(scores), start - 1, -1):
            scores.append(
                max(
                    options[0].estimates[MONOTONE] + scores[end - stop]
                    for stop, options in self._spans[position]
                    if stop <= end
                )
            )
        return scores[end - start]
