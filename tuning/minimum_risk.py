"""Weights for thousands of n-grams, by minimum risk training (Smith and Eisner 2006).

MERT cannot fit so many. The metric of the expected statistics is smooth, so it has a gradient.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from mountain.evaluation.metrics.metric import Floats, Metric, ratio

# A text that scores this much less than another is taken to be 1/e times as likely.
TEMPERATURE = 3.0
# The penalty on half a weight's square, in units of one input's share of the metric.
PRIOR_STRENGTH = 0.1
MOST_STEPS = 30
# A smaller weight is not stored.
LEAST_WEIGHT = 0.05
# The metric's slope is taken over this share of each statistic.
_NUDGE = 0.003


@dataclass(frozen=True, eq=False)
class Shortlist:
    """For each text of one input: its score so far, its n-grams, and a row of statistics."""

    scores: Floats
    ngrams: Sequence[Mapping[str, int]]
    statistics: Floats

    def chosen(self, weights: Mapping[str, float]) -> Floats:
        """The statistics of the best text once `weights` are added."""
        bonuses = [sum(weights.get(g, 0.0) * n for g, n in own.items()) for own in self.ngrams]
        return np.asarray(self.statistics[np.argmax(self.scores + bonuses)])


def fit(lists: Sequence[Shortlist], metric: Metric) -> dict[str, float]:
    texts = [own for each in lists for own in each.ngrams]
    columns = {name: at for at, name in enumerate(sorted(set().union(*texts)))}
    if not columns:
        return {}
    counts = csr_array(
        (
            [float(count) for own in texts for count in own.values()],
            [columns[name] for own in texts for name in own],
            np.cumsum([0, *map(len, texts)]),
        )
    )
    sizes = [len(each.scores) for each in lists]
    starts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(lists)), sizes)
    scores = np.concatenate([each.scores for each in lists])
    statistics = np.vstack([each.statistics for each in lists])

    def worth(summed: Floats) -> Floats:
        return len(lists) * np.log(metric.scores(summed) + 1e-9)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = (scores + counts @ weights) / TEMPERATURE
        chances = np.exp(logits - np.maximum.reduceat(logits, starts)[owners])
        chances /= np.add.reduceat(chances, starts)[owners]
        expected = chances @ statistics
        nudges = np.diag(_NUDGE * expected)
        slope = ratio(worth(expected + nudges) - worth(expected - nudges), 2 * nudges.diagonal())
        gains = statistics @ slope
        gains -= np.add.reduceat(chances * gains, starts)[owners]
        return (
            float(PRIOR_STRENGTH * weights @ weights / 2 - worth(expected)),
            PRIOR_STRENGTH * weights - counts.T @ (chances * gains) / TEMPERATURE,
        )

    start = np.zeros(len(columns))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": MOST_STEPS})
    weights = zip(columns, found.x.round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= LEAST_WEIGHT}


def cross_validated(lists: Sequence[Shortlist], metric: Metric, folds: int) -> Floats:
    """For each list, the statistics of its best text under weights that other lists chose."""
    weights = [
        fit([each for at, each in enumerate(lists) if at % folds != fold], metric)
        for fold in range(folds)
    ]
    return np.array([each.chosen(weights[at % folds]) for at, each in enumerate(lists)])
