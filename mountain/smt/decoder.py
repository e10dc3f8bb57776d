"""The stack decoder (Koehn 2010, chapter 6), with lazy expansion (Huang and Chiang 2007).

A plain stack decoder extends every hypothesis by every option and then throws nearly all away.
This one queues the extensions by their estimates and builds only the most promising. With limits
wide enough it builds them all. The tests keep the plain decoder as its oracle.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from mountain.lm import LanguageModel, State
from mountain.smt import features
from mountain.smt.future_cost import FutureScores
from mountain.smt.hypothesis import Hypothesis
from mountain.smt.reordering import DISCONTINUOUS, FINAL, MONOTONE, SWAP
from mountain.smt.translation_options import Option, Spans

_CACHED_SCORES = 1 << 15
# Extensions built for each place in a stack; many recombine, or score below their estimate.
_TRIES_PER_PLACE = 6


@dataclass(frozen=True)
class Limits:
    """`threshold` is how far a hypothesis may score below the best of its stack.

    A negative `distortion` sets no limit on jumps.
    """

    stack_size: int = 15
    threshold: float = -math.log(1e-5)
    distortion: int = 6


# Rows of hypotheses alike in coverage and last span against columns of the options of one span,
# both best first. Then the orientation between them, the span's start and end, the new coverage,
# the score of the jump, and the estimated score of all that is left.
_Grid: TypeAlias = tuple[Sequence[Hypothesis], Sequence[Option], int, int, int, int, float, float]
# Minus the estimate of a grid's cell, the grid, and the cell's row and column. Grids go by number.
_Cell: TypeAlias = tuple[float, int, int, int]


class Decoder:
    def __init__(
        self, language_model: LanguageModel, weights: Mapping[str, float], limits: Limits
    ) -> None:
        self._language_model = language_model
        self._score_words = lru_cache(_CACHED_SCORES)(language_model.score)
        self._fluency_weight = weights[features.LANGUAGE_MODEL]
        self._jump_weight = weights[features.DISTORTION]
        self._limits = limits

    def search(self, spans: Spans) -> list[tuple[float, Hypothesis]]:
        """The hypotheses that cover the whole input, each with its final score."""
        future = FutureScores(spans)
        grids: defaultdict[int, list[_Grid]] = defaultdict(list)
        outlook = {Hypothesis(0, -1, 0, self._language_model.begin(), [0.0] * 4, []): 0.0}
        for covered in range(len(spans)):
            for length, grid in self._grids(self._prune(outlook), spans, future):
                grids[covered + length].append(grid)
            outlook = self._expand(grids.pop(covered + 1))
        ending = self._language_model.end
        return [(h.scores[FINAL] + self._fluency_weight * ending(h.state), h) for h in outlook]

    def _prune(self, outlook: Mapping[Hypothesis, float]) -> list[Hypothesis]:
        """Histogram and threshold pruning; the survivors come best first."""
        kept = sorted(outlook, key=outlook.__getitem__, reverse=True)[: self._limits.stack_size]
        floor = outlook[kept[0]] - self._limits.threshold
        return [hypothesis for hypothesis in kept if outlook[hypothesis] >= floor]

    def _grids(
        self, stack: Iterable[Hypothesis], spans: Spans, future: FutureScores
    ) -> Iterator[tuple[int, _Grid]]:
        """Pair the hypotheses with each span that they may translate next, and give its length."""
        groups = defaultdict(list)
        for hypothesis in stack:
            groups[hypothesis.coverage, hypothesis.start, hypothesis.end].append(hypothesis)
        limit = self._limits.distortion if self._limits.distortion >= 0 else len(spans)
        jump_weight = self._jump_weight
        for (coverage, last_start, last_end), group in groups.items():
            gap = (~coverage & (coverage + 1)).bit_length() - 1
            for start in range(max(gap, last_end - limit), min(last_end + limit + 1, len(spans))):
                jump = -jump_weight * abs(start - last_end)
                for end, options in spans[start]:
                    span = (1 << end) - (1 << start)
                    # Moses' rule: the jump back to the first gap must be within the limit too.
                    owed = end - gap if start != gap else 0
                    if coverage & span or owed > limit:
                        break
                    if start == last_end:
                        turn = MONOTONE
                    else:
                        turn = SWAP if end == last_start else DISCONTINUOUS
                    # Charging that jump now (Moore and Quirk 2007) keeps idle leaps off the stacks.
                    rest = future[coverage | span] - jump_weight * owed
                    yield (
                        end - start,
                        (group, options, turn, start, end, coverage | span, jump, rest),
                    )

    def _expand(self, grids: Sequence[_Grid]) -> dict[Hypothesis, float]:
        """Build and recombine the best cells of the grids, and estimate where each will end up.

        This is the hot loop, and so it is flat.
        """
        score_words, fluency_weight = self._score_words, self._fluency_weight
        queue: list[_Cell] = [
            (-group[0].scores[turn] - options[0].estimates[turn] - jump - rest, number, 0, 0)
            for number, (group, options, turn, _, _, _, jump, rest) in enumerate(grids)
        ]
        heapify(queue)
        built: dict[tuple[int, int, int, State], Hypothesis] = {}
        rests = []
        floor = -queue[0][0] - self._limits.threshold
        for _ in range(self._limits.stack_size * _TRIES_PER_PLACE):
            if not queue or -queue[0][0] < floor:
                break
            _, number, row, column = heappop(queue)
            group, options, turn, start, end, coverage, jump, rest = grids[number]
            previous, option = group[row], options[column]
            before = previous.scores[turn] + jump
            # Each cell is queued once: from its left, or in the first column from above.
            if column + 1 < len(options):
                estimate = before + options[column + 1].estimates[turn] + rest
                heappush(queue, (-estimate, number, row, column + 1))
            if column == 0 and row + 1 < len(group):
                estimate = group[row + 1].scores[turn] + jump + option.estimates[turn] + rest
                heappush(queue, (-estimate, number, row + 1, 0))

            fluency, state = score_words(previous.state, option.words)
            score = before + option.scores[turn] + fluency_weight * fluency
            arc = score, previous, option, turn, start
            monotone, swap, discontinuous, _ = option.towards_next
            swappable = start if start and not coverage >> (start - 1) & 1 else -1
            key = coverage, swappable, end, state
            hypothesis = built.get(key)
            if hypothesis is None:
                scores = [score + monotone, score + swap, score + discontinuous, score]
                built[key] = Hypothesis(coverage, swappable, end, state, scores, [arc])
                rests.append(rest)
                continue
            hypothesis.arcs.append(arc)
            scores = hypothesis.scores
            if score + monotone > scores[MONOTONE]:
                scores[MONOTONE] = score + monotone
            if score + swap > scores[SWAP]:
                scores[SWAP] = score + swap
            if score + discontinuous > scores[DISCONTINUOUS]:
                scores[DISCONTINUOUS] = score + discontinuous
            if score > scores[FINAL]:
                scores[FINAL] = score
        return {
            each: each.scores[DISCONTINUOUS if each.coverage >> each.end & 1 else MONOTONE] + rest
            for each, rest in zip(built.values(), rests, strict=True)
        }
