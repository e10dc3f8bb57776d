"""The distinct translations in a search graph, best first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from mountain.smt.hypothesis import Hypothesis
from mountain.smt.reordering import FINAL
from mountain.smt.translation_options import Option


@dataclass(frozen=True, slots=True)
class Step:
    """An option, applied at a source position."""

    option: Option
    start: int


@dataclass(frozen=True, slots=True)
class Derivation:
    score: float
    words: tuple[str, ...]
    steps: tuple[Step, ...]


# The end of a path as a linked list: an option, where it starts, and the rest.
_Tail: TypeAlias = "tuple[Option, int, _Tail] | None"


def distinct_derivations(finals: Iterable[tuple[float, Hypothesis]]) -> Iterator[Derivation]:
    """The best derivation of each string of words.

    This is A* from the end of the text, and a hypothesis's score is the exact heuristic. Of the
    paths that reach a hypothesis with the same words only the first goes on, so the many
    segmentations of one text are never listed.
    """
    queue: list[tuple[float, int, Hypothesis, int, tuple[str, ...], _Tail]] = []
    # Among equals the newest goes first, so that ties are followed to the end one at a time.
    order = count(0, -1)
    for score, final in finals:
        heappush(queue, (-score, next(order), final, FINAL, (), None))
    visited = set()
    while queue:
        cost, _, hypothesis, leaving, later_words, tail = heappop(queue)
        words = later_words if tail is None else tail[0].words + later_words
        # Nothing comes before the empty hypothesis, so how it is left makes no difference.
        path = hypothesis, leaving if hypothesis.arcs else FINAL, words
        if path in visited:
            continue
        visited.add(path)
        if not hypothesis.arcs:
            yield Derivation(-cost, words, tuple(_steps(tail)))
        for score, previous, option, turn, start in hypothesis.arcs:
            detour = hypothesis.scores[leaving] - (score + option.towards_next[leaving])
            longer = option, start, tail
            heappush(queue, (cost + detour, next(order), previous, turn, words, longer))


def _steps(tail: _Tail) -> Iterator[Step]:
    while tail is not None:
        option, start, tail = tail
        yield Step(option, start)
