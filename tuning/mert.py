"""Minimum error rate training (Och 2003), regularised and averaged over restarts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from mountain.evaluation.metrics.metric import Floats
from mountain.tuning.pool import Indices, Objective, unit
from mountain.tuning.space import signed

RESTARTS = 8
MOST_SWEEPS = 4
# Turning the weights by 60 degrees from the prior must pay as much as this many whole texts.
PRIOR_STRENGTH = 16.0
# How far past the last crossing a step into an unbounded stretch goes.
MARGIN = 0.1


@dataclass(frozen=True)
class Stretches:
    """The corpus score along a line: `scores[i]` holds between `edges[i - 1]` and `edges[i]`."""

    edges: Floats
    scores: Floats

    @property
    def middles(self) -> Floats:
        if not len(self.edges):
            return np.zeros(1)
        between = (self.edges[:-1] + self.edges[1:]) / 2
        return np.concatenate([self.edges[:1] - MARGIN, between, self.edges[-1:] + MARGIN])


def optimise(objective: Objective, prior: Floats, rng: np.random.Generator) -> Floats:
    """The mean of the optima reached from `prior` and from random points around it.

    The best of the restarts would fit the pool's noise; their mean does not (Cettolo et al. 2011).
    """
    strength = PRIOR_STRENGTH * objective.score(prior) / len(objective.starts)
    pull = objective.pull(prior, strength)
    nudges = [unit(rng.standard_normal(len(prior))) / 2 for _ in range(RESTARTS - 1)]
    origins = [prior, *(prior + nudge for nudge in nudges)]
    optima = [_climb(objective, unit(signed(each, objective.signs)), pull, rng) for each in origins]
    return unit(np.mean(optima, axis=0))


def line_search(objective: Objective, weights: Floats, direction: Floats) -> Stretches:
    """The exact corpus score of `weights + step * direction`, for every step."""
    intercepts = objective.model_scores(weights)
    slopes = objective.features @ direction
    owners = objective.owners
    # Far to the left, each list is led by its flattest line, the highest one if several are.
    flattest = slopes == np.minimum.reduceat(slopes, objective.starts)[owners]
    leaders = objective.best(np.where(flattest, intercepts, -np.inf))
    leftmost = objective.statistics[leaders].sum(axis=0)

    # Walk along all upper envelopes at once: only a steeper line can overtake a leader.
    reached = np.full(len(leaders), -np.inf)
    steps, changes = [np.empty(0)], [objective.statistics[:0]]
    rivals = np.flatnonzero(~flattest)
    while len(rivals):
        led_by = leaders[owners[rivals]]
        crossings = (intercepts[led_by] - intercepts[rivals]) / (slopes[rivals] - slopes[led_by])
        first = _first_minima(crossings, owners[rivals])
        successors, lists = rivals[first], owners[rivals[first]]
        # Rounding must not put a crossing before the previous one of its list.
        reached[lists] = np.maximum(reached[lists], crossings[first])
        steps.append(reached[lists])
        changes.append(objective.statistics[successors] - objective.statistics[leaders[lists]])
        leaders[lists] = successors
        rivals = rivals[slopes[rivals] > slopes[leaders[owners[rivals]]]]

    order = np.argsort(np.concatenate(steps), kind="stable")
    edges = np.concatenate(steps)[order]
    totals = leftmost + np.cumsum(np.concatenate(changes)[order], axis=0)
    # Crossings at one step, up to rounding, are one edge: no weights fall between them.
    last = np.diff(edges, append=np.inf) > 1e-9
    return Stretches(edges[last], objective.metric.scores(np.vstack([leftmost, totals[last]])))


def _first_minima(values: Floats, groups: Indices) -> Indices:
    """The position of the first least value in each run of equal `groups`."""
    opens = np.diff(groups, prepend=-1) != 0
    starts = np.flatnonzero(opens)
    least = np.flatnonzero(values == np.minimum.reduceat(values, starts)[np.cumsum(opens) - 1])
    return least[np.searchsorted(least, starts)]


def _climb(objective: Objective, weights: Floats, pull: Floats, rng: np.random.Generator) -> Floats:
    """Coordinate ascent on the score plus `pull @ weights`.

    The score ignores the weights' length, so they are kept at length one (Galley et al. 2013).
    """
    value = objective.score(weights) + float(pull @ weights)
    for _ in range(MOST_SWEEPS):
        before = value
        for direction in rng.permutation(np.eye(len(weights))):
            stretches = line_search(objective, weights, direction)
            points = unit(weights + stretches.middles[:, None] * direction)
            is_allowed = (points * objective.signs >= 0).all(axis=1)
            best = points[np.where(is_allowed, stretches.scores + points @ pull, -np.inf).argmax()]
            # The new length changes what the offsets count for, so the point is scored again.
            reached = objective.score(best) + float(pull @ best)
            if is_allowed.any() and reached > value:
                weights, value = best, reached
        if value - before < 1e-3 * abs(value):
            break
    return weights
