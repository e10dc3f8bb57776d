"""Where a model's weights may go, and how tuning finds the texts that they lead to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mountain.evaluation.metrics.metric import Floats
from mountain.generator import Generator
from mountain.phrases.features import GUARDS, WEIGHTS
from mountain.realiser import Bounded

NBEST = 50
# A probe moves each weight by this share of its built-in size, or of 1 if that is more.
PROBE_STEP = 0.4


@dataclass(frozen=True, eq=False)
class Space:
    """For each weight: whether it is tuned, the sign that it keeps (or 0), and a probe's step.

    `count` is the length of an n-best list.
    """

    free: NDArray[np.bool_]
    signs: Floats
    steps: Floats
    count: int

    @classmethod
    def unbounded(cls, size: int) -> Space:
        return cls(np.ones(size, bool), np.zeros(size), np.zeros(size), NBEST)

    @classmethod
    def of(cls, generator: Generator) -> Space:
        if not isinstance(generator.realiser, Bounded):
            return cls.unbounded(len(generator.weights))
        free = np.array([name not in GUARDS for name in generator.weights])
        built_in = np.array([WEIGHTS.get(name, 0.0) for name in generator.weights])
        steps = free * PROBE_STEP * np.maximum(np.abs(built_in), 1)
        # A penalty that became a reward could raise the metric, but at the cost of grammar.
        signs = free * np.sign(built_in)
        # This model widens its search for a list, which then holds texts that no user gets.
        # Its candidates are the best texts of probes instead.
        return cls(free, signs, steps, count=1)

    def probes(self, centre: Floats, pairs: int, rng: np.random.Generator) -> list[Floats]:
        """Weights around `centre`, in opposite pairs, so that curvature cancels out of a slope."""
        if not self.steps.any():
            return []
        moves = self.steps * rng.choice([-1, 1], size=(pairs, len(centre)))
        return [signed(centre + way * move, self.signs) for move in moves for way in (1, -1)]


def signed(weights: Floats, signs: Floats) -> Floats:
    """With zero for each weight of the wrong sign."""
    return np.where(weights * signs < 0, 0.0, weights)
