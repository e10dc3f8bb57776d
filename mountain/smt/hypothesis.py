"""The search graph: partial translations, and the phrases that lead from one to another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from mountain.lm import State
from mountain.smt.translation_options import Option


@dataclass(slots=True, eq=False)
class Hypothesis:
    """All the partial translations that no later phrase can tell apart, under the best's score.

    `coverage` is a bitmask of source words. `start`, `end` and `towards_next` describe the last
    phrase; `start` is -1 where no phrase can end there, so that more hypotheses recombine.
    """

    score: float
    coverage: int
    start: int
    end: int
    towards_next: tuple[float, ...]
    state: State
    arcs: list[Arc]


# One way to reach a hypothesis: the score by this way, the hypothesis before, the option taken
# and the source position at which it starts.
Arc: TypeAlias = tuple[float, Hypothesis, Option, int]
