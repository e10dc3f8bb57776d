"""The search graph: partial translations, and the phrases that lead from one to another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from mountain.lm import State
from mountain.smt.translation_options import Option


@dataclass(slots=True, eq=False)
class Hypothesis:
    """All the partial translations that no later phrase can tell apart.

    `coverage` is a bitmask of source words. `start` and `end` bound the last phrase; `start` is -1
    where no phrase can be swapped with it. The last phrase's reordering score waits on the
    orientation of the next, so `scores` holds the best score for each orientation. Hypotheses
    that differ only in that phrase can then recombine, which in Moses they cannot.
    """

    coverage: int
    start: int
    end: int
    state: State
    scores: list[float]
    arcs: list[Arc]


# One way to reach a hypothesis: the score by this way, the hypothesis before, and the option
# taken, with its orientation and the source position at which it starts.
Arc: TypeAlias = tuple[float, Hypothesis, Option, int, int]
