"""What decoding has shown of each fold of the held-out inputs, and the weights that it suggests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mountain.evaluation.metrics.metric import Floats, Metric
from mountain.tuning.pool import Pool

# The slope of the search error is shrunk as if by this many probes that showed none.
SLOPE_RIDGE = 8.0


@dataclass(frozen=True, eq=False)
class Run:
    """One fold, decoded. `statistics` has a row for the text that a user gets for each input."""

    weights: Floats
    statistics: Floats
    pool: Pool


@dataclass(frozen=True, eq=False)
class Fold:
    runs: tuple[Run, ...]
    pool: Pool

    @classmethod
    def of(cls, run: Run) -> Fold:
        return cls((run,), run.pool)

    def after(self, run: Run) -> Fold:
        return Fold((*self.runs, run), self.pool.merged(run.pool))

    def shortfalls(self, metric: Metric) -> Floats:
        """For each run, how far the decoder scored below the pool under the same weights."""
        return np.array(
            [
                metric.score(self.pool.statistics_under(run.weights).sum(axis=0))
                - metric.score(run.statistics.sum(axis=0))
                for run in self.runs
            ]
        )


def search_error_slope(folds: Sequence[Fold], steps: Floats, metric: Metric) -> Floats:
    """How much more of the pool's score the decoder misses, for each unit of each weight.

    A pool is ranked exactly, but a beam is guided by the weights, and under some of them it loses
    the very texts that they rank first. A ridge regression on the probes finds which.
    """
    probed = steps > 0
    moves, misses = [], []
    for fold in folds:
        weights = np.array([run.weights[probed] for run in fold.runs]) / steps[probed]
        shortfalls = fold.shortfalls(metric)
        moves.append(weights - weights.mean(axis=0))
        misses.append(shortfalls - shortfalls.mean())
    design = np.vstack(moves)
    gram = design.T @ design + SLOPE_RIDGE * np.eye(probed.sum())
    slope = np.zeros(len(steps))
    slope[probed] = np.linalg.solve(gram, design.T @ np.concatenate(misses)) / steps[probed]
    return slope
