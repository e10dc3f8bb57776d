"""Pairwise ranking optimisation (Hopkins and May 2011), regularised towards a prior."""

from __future__ import annotations

import numpy as np

from mountain.evaluation.metrics.metric import Floats
from mountain.tuning.pool import Objective, unit

DRAWS_PER_LIST = 200
ROUNDS = 4
NEWTON_STEPS = 8
# The prior weighs as much as this many n-best lists.
PRIOR_STRENGTH = 4.0


def optimise(objective: Objective, prior: Floats, rng: np.random.Generator) -> Floats:
    """The mean of several rankers, each fitted to a new sample of pairs of candidates."""
    rankers = [prior]
    # The line to stay near leans away from weights under which the decoder errs.
    strength = PRIOR_STRENGTH * objective.score(prior) / len(objective.starts)
    line = unit(objective.pull(prior, strength))
    for _ in range(ROUNDS):
        gains = _gains(objective, unit(np.mean(rankers, axis=0)))
        sizes = objective.sizes
        draws = rng.integers(sizes, size=(2, DRAWS_PER_LIST, len(sizes)))
        one, other = (objective.starts + draws).reshape(2, -1)
        margins = gains[one] - gains[other]
        if not margins.any():
            return prior
        better_by = (objective.features[one] - objective.features[other]) * np.sign(margins)[
            :, None
        ]
        importance = np.abs(margins) * len(sizes) / np.abs(margins).sum()
        rankers.append(unit(_fit(better_by, importance, line)))
    return unit(np.mean(rankers[1:], axis=0))


def _gains(objective: Objective, weights: Floats) -> Floats:
    """The corpus score with each candidate in place of its list's best.

    Sentence BLEU, which the paper uses, would teach the ranker to write too little.
    """
    chosen = objective.chosen(weights)
    others = chosen.sum(axis=0) - chosen
    return objective.metric.scores(others[objective.owners] + objective.statistics)


def _fit(better_by: Floats, importance: Floats, prior: Floats) -> Floats:
    """Weighted logistic regression by Newton's method. Only straying from `prior`'s line costs."""
    identity = np.eye(len(prior))
    ridge = PRIOR_STRENGTH * (identity - np.outer(prior, prior)) + 1e-3 * identity
    weights = np.zeros(len(prior))
    for _ in range(NEWTON_STEPS):
        misranked = (1 - np.tanh(better_by @ weights / 2)) / 2
        gradient = ridge @ weights - (importance * misranked) @ better_by
        hessian = ridge + (better_by.T * (importance * misranked * (1 - misranked))) @ better_by
        weights = weights - np.linalg.solve(hessian, gradient)
    return weights
