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
from heapq import heapify, heappop, heappush, nlargest
from operator import attrgetter
from typing import TypeAlias

from mountain.lm import LanguageModel
from mountain.smt import features
from mountain.smt.future_cost import FutureScores
from mountain.smt.hypothesis import Hypothesis
from mountain.smt.reordering import DISCONTINUOUS, MONOTONE, SWAP
from mountain.smt.translation_options import Option, Spans

_CACHED_SCORES = 1 << 15
# Extensions built for each place in a stack; many recombine, or score below their estimate.
_TRIES_PER_PLACE = 3


@dataclass(frozen=True)
class Limits:
    """`threshold` is how far a hypothesis may score below the best of its stack.

    A negative `distortion` sets no limit on jumps.
    """

    stack_size: int = 20
    threshold: float = -math.log(1e-5)
    distortion: int = 6


# Hypotheses alike in coverage and end, best first, against the options of one span, best first:
# the span's start and end, the new coverage, the score of the jump, and the future score.
_Grid: TypeAlias = tuple[Sequence[Hypothesis], Sequence[Option], int, int, int, float, float]
# Minus the estimate of a grid's cell, the grid's number, and the cell's row and column.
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
        stack = [Hypothesis(0.0, 0, -1, 0, (0.0, 0.0, 0.0), self._language_model.begin(), [])]
        for covered in range(1, len(spans) + 1):
            for grid in self._grids(stack, spans, future):
                grids[covered - 1 + grid[3] - grid[2]].append(grid)
            stack = self._fill_stack(grids.pop(covered))
        ending = self._language_model.end
        return [(last.score + self._fluency_weight * ending(last.state), last) for last in stack]

    def _grids(
        self, stack: Iterable[Hypothesis], spans: Spans, future: FutureScores
    ) -> Iterator[_Grid]:
        """Pair the stack's hypotheses with each span that they may translate next."""
        groups = defaultdict(list)
        for hypothesis in stack:
            groups[hypothesis.coverage, hypothesis.end].append(hypothesis)
        limit = self._limits.distortion if self._limits.distortion >= 0 else len(spans)
        jump_weight = self._jump_weight
        for (coverage, position), group in groups.items():
            group.sort(key=attrgetter("score"), reverse=True)
            gap = (~coverage & (coverage + 1)).bit_length() - 1
            for start in range(max(gap, position - limit), min(position + limit + 1, len(spans))):
                jump = -jump_weight * abs(start - position)
                for end, options in spans[start]:
                    span = (1 << end) - (1 << start)
                    # Moses' rule: the jump back to the first gap must be within the limit too.
                    owed = end - gap if start != gap else 0
                    if coverage & span or owed > limit:
                        break
                    rest = future[coverage | span] - jump_weight * owed
                    yield group, options, start, end, coverage | span, jump, rest

    def _fill_stack(self, grids: Sequence[_Grid]) -> list[Hypothesis]:
        """Build the best cells of the grids, recombine them, and prune. The hot loop, so flat."""
        score_words, fluency_weight = self._score_words, self._fluency_weight
        threshold = self._limits.threshold
        queue: list[_Cell] = [
            (-(group[0].score + jump + rest + options[0].estimate), number, 0, 0)
            for number, (group, options, _, _, _, jump, rest) in enumerate(grids)
        ]
        heapify(queue)
        built: dict[tuple[object, ...], Hypothesis] = {}
        outlook: dict[Hypothesis, float] = {}
        best = -math.inf
        for _ in range(self._limits.stack_size * _TRIES_PER_PLACE):
            if not queue or -queue[0][0] < best - threshold:
                break
            _, number, row, column = heappop(queue)
            group, options, start, end, coverage, jump, rest = grids[number]
            previous, option = group[row], options[column]
            # Each cell is queued once: from its left, or in the first column from above.
            if column + 1 < len(options):
                estimate = previous.score + jump + rest + options[column + 1].estimate
                heappush(queue, (-estimate, number, row, column + 1))
            if column == 0 and row + 1 < len(group):
                estimate = group[row + 1].score + jump + rest + option.estimate
                heappush(queue, (-estimate, number, row + 1, 0))

            if start == previous.end:
                turn = MONOTONE
            else:
                turn = SWAP if end == previous.start else DISCONTINUOUS
            fluency, state = score_words(previous.state, option.words)
            score = (
                previous.score
                + option.score
                + jump
                + fluency_weight * fluency
                + previous.towards_next[turn]
                + option.towards_previous[turn]
            )
            arc = score, previous, option, start
            swappable = start if start and not coverage >> (start - 1) & 1 else -1
            key = coverage, swappable, end, option.towards_next, state
            hypothesis = built.get(key)
            if hypothesis is None:
                hypothesis = built[key] = Hypothesis(score, *key, [arc])
            else:
                hypothesis.arcs.append(arc)
                if score <= hypothesis.score:
                    continue
                hypothesis.score = score
            total = outlook[hypothesis] = score + rest
            if total > best:
                best = total
        kept = nlargest(self._limits.stack_size, outlook, key=outlook.__getitem__)
        return [hypothesis for hypothesis in kept if outlook[hypothesis] >= best - threshold]
