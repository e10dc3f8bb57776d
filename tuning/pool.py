"""N-best lists merged over iterations, and the objective that they give an optimiser."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mountain.evaluation.metrics.metric import Floats, Metric

Indices = NDArray[np.intp]

# Sums of logarithms taken in another order differ by less than this many decimals.
_DECIMALS = 8


@dataclass(frozen=True, eq=False)
class NbestList:
    """The candidate texts of one input: a row of features and a row of statistics for each."""

    features: Floats
    statistics: Floats

    def __len__(self) -> int:
        return len(self.features)

    def merged(self, other: NbestList) -> NbestList:
        """This list, then the candidates of `other` that it lacks."""
        features = np.vstack([self.features, other.features])
        statistics = np.vstack([self.statistics, other.statistics])
        rows = np.hstack([features.round(_DECIMALS), statistics])
        distinct = np.sort(np.unique(rows, axis=0, return_index=True)[1])
        return NbestList(features[distinct], statistics[distinct])


@dataclass(frozen=True, eq=False)
class Objective:
    """All lists end to end, and the metric of their best candidates. Lists begin at `starts`."""

    features: Floats
    statistics: Floats
    starts: Indices
    metric: Metric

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

    def score(self, weights: Floats) -> float:
        return self.metric.score(self.statistics[self.best(self.features @ weights)].sum(axis=0))


# From an objective, the weights to start at and the weights to stay near, all of unit length.
Optimiser = Callable[[Objective, Floats, Floats, np.random.Generator], Floats]


@dataclass(frozen=True, eq=False)
class Pool:
    """An n-best list for each input.

    Optimisers see each feature in units of its spread within the lists. A distance between weights
    then means the same along every feature, and one strength of regularisation suits any model.
    """

    lists: Sequence[NbestList]

    def __len__(self) -> int:
        return sum(map(len, self.lists))

    def merged(self, other: Pool) -> Pool:
        return Pool([old.merged(new) for old, new in zip(self.lists, other.lists, strict=True)])

    def optimised(
        self,
        optimiser: Optimiser,
        metric: Metric,
        start: Floats,
        prior: Floats,
        rng: np.random.Generator,
    ) -> Floats:
        """Better weights than `start`, near `prior` and at its scale."""
        free = self._spread > 0
        if not free.any():
            return start
        spread = self._spread[free]
        objective = Objective(
            self._centred[:, free] / spread,
            np.vstack([nbest.statistics for nbest in self.lists]),
            np.cumsum([0, *map(len, self.lists[:-1])]),
            metric,
        )
        found = optimiser(objective, unit(start[free] * spread), unit(prior[free] * spread), rng)
        weights = prior.copy()
        weights[free] = found / spread
        return self.rescaled(weights, prior)

    def rescaled(self, weights: Floats, prior: Floats) -> Floats:
        """`weights` at the norm of `prior`; a feature that never varies keeps its prior weight.

        The ranking of a list ignores the scale, but the thresholds of a beam search do not.
        """
        norm = float(np.linalg.norm(prior * self._spread)) or 1.0
        scale = norm / (float(np.linalg.norm(weights * self._spread)) or norm)
        return np.where(self._spread > 0, weights * scale, prior)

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
