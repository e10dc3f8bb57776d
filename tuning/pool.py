"""N-best lists merged over iterations, and the objective that they give an optimiser."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mountain.evaluation.metrics.metric import Floats, Metric
from mountain.tuning.space import Space, signed

Indices = NDArray[np.intp]

# Sums of logarithms taken in another order differ by less than this many decimals.
_DECIMALS = 8


@dataclass(frozen=True, eq=False)
class NbestList:
    """The candidate texts of one input: a row of features and a row of statistics for each.

    All of them have this many `warnings`.
    """

    features: Floats
    statistics: Floats
    warnings: int = 0

    def __len__(self) -> int:
        return len(self.features)

    def merged(self, other: NbestList) -> NbestList:
        """This list, then the candidates of `other` that it lacks. Fewer warnings win outright."""
        if self.warnings != other.warnings:
            return self if self.warnings < other.warnings else other
        features = np.vstack([self.features, other.features])
        statistics = np.vstack([self.statistics, other.statistics])
        rows = np.hstack([features.round(_DECIMALS), statistics])
        distinct = np.sort(np.unique(rows, axis=0, return_index=True)[1])
        return NbestList(features[distinct], statistics[distinct], self.warnings)


@dataclass(frozen=True, eq=False)
class Objective:
    """All lists end to end, and the metric of their best candidates. Lists begin at `starts`.

    `offsets` is the part of each candidate's score that is not tuned. Weights keep their `signs`,
    and the decoder is expected to fall short of the metric by `slope @ weights` and a constant.
    """

    features: Floats
    statistics: Floats
    starts: Indices
    metric: Metric
    offsets: Floats
    signs: Floats
    slope: Floats

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts, append=len(self.features))

    @cached_property
    def owners(self) -> Indices:
        """The list that each candidate belongs to."""
        return np.repeat(np.arange(len(self.starts)), self.sizes)

    def best(self, scores: Floats) -> Indices:
        """The first of the highest-scoring candidates in each list."""
        top = np.flatnonzero(scores == np.maximum.reduceat(scores, self.starts)[self.owners])
        return top[np.searchsorted(top, self.starts)]

    def model_scores(self, weights: Floats) -> Floats:
        return self.features @ weights + self.offsets

    def chosen(self, weights: Floats) -> Floats:
        """The statistics of each list's best candidate."""
        return self.statistics[self.best(self.model_scores(weights))]

    def score(self, weights: Floats) -> float:
        return self.metric.score(self.chosen(weights).sum(axis=0))

    def pull(self, prior: Floats, strength: float) -> Floats:
        """The penalty `strength * |w - prior|²` and the shortfall are `-pull @ w` on the sphere."""
        return 2 * strength * prior - self.slope


# From an objective and the weights to start at and stay near, which have unit length.
Optimiser = Callable[[Objective, Floats, np.random.Generator], Floats]


@dataclass(frozen=True, eq=False)
class Pool:
    """An n-best list for each input.

    Optimisers see each weight in units of a probe's step, or else each feature in units of its
    spread within the lists. A distance between weights then means the same along every feature,
    and one strength of regularisation suits any model.
    """

    lists: Sequence[NbestList]

    def __len__(self) -> int:
        return sum(map(len, self.lists))

    def merged(self, other: Pool) -> Pool:
        return Pool([old.merged(new) for old, new in zip(self.lists, other.lists, strict=True)])

    def statistics_under(self, weights: Floats) -> Floats:
        return np.array(
            [each.statistics[np.argmax(each.features @ weights)] for each in self.lists]
        )

    def optimised(
        self,
        optimiser: Optimiser,
        metric: Metric,
        prior: Floats,
        space: Space,
        slope: Floats,
        rng: np.random.Generator,
    ) -> Floats:
        """Better weights near `prior`. A feature that never varies keeps its weight.

        They have the norm of `prior`, since the thresholds of a beam search depend on the scale.
        """
        free = space.free & (self._spread > 0)
        if not free.any():
            return prior
        # A feature that seldom varies would be free to run far beyond what probes have explored.
        spread = 1 / space.steps[free] if space.steps.any() else self._spread[free]
        norm = float(np.linalg.norm(prior[free] * spread)) or 1.0
        objective = Objective(
            self._centred[:, free] / spread,
            np.vstack([nbest.statistics for nbest in self.lists]),
            np.cumsum([0, *map(len, self.lists[:-1])]),
            metric,
            self._centred[:, ~free] @ prior[~free] / norm,
            space.signs[free],
            slope[free] * norm / spread,
        )
        found = optimiser(objective, prior[free] * spread / norm, rng)
        weights = prior.copy()
        weights[free] = unit(signed(found, objective.signs)) * norm / spread
        return weights

    @cached_property
    def _centred(self) -> Floats:
        return np.vstack([nbest.features - nbest.features.mean(axis=0) for nbest in self.lists])

    @cached_property
    def _spread(self) -> Floats:
        return np.asarray(self._centred.std(axis=0).round(_DECIMALS))


def unit(vectors: Floats) -> Floats:
    """Each vector at length one; a zero vector stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))
