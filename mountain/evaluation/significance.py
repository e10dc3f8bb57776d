"""How far a score would move on another test set, and whether two systems really differ.

All take a metric's statistics with one row for each input, as `Metric.table` gives them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mountain.evaluation.metrics.metric import Floats

CONFIDENCE = 0.95
RESAMPLES = 1000
TRIALS = 10_000
SEED = 0
_CELLS_AT_ONCE = 1 << 20

Scorer = Callable[[Floats], Floats]


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float


def bootstrap_interval(
    scores: Scorer, statistics: Floats, confidence: float = CONFIDENCE
) -> Interval:
    """The percentile bootstrap over the inputs (Koehn 2004). `scores` is a `Metric.scores`."""
    random = np.random.default_rng(SEED)
    inputs = len(statistics)
    resampled = [
        scores(random.multinomial(inputs, np.full(inputs, 1 / inputs), size) @ statistics)
        for size in _batches(RESAMPLES, inputs)
    ]
    tail = (1 - confidence) / 2
    low, high = np.quantile(np.concatenate(resampled), [tail, 1 - tail])
    return Interval(float(low), float(high))


def gain_interval(
    scores: Scorer, first: Floats, second: Floats, confidence: float = CONFIDENCE
) -> Interval:
    """The paired bootstrap of the second system's score less the first's."""
    width = first.shape[1]

    def gain(summed: Floats) -> Floats:
        return scores(summed[..., width:]) - scores(summed[..., :width])

    return bootstrap_interval(gain, np.hstack([first, second]), confidence)


def paired_p_value(scores: Scorer, first: Floats, second: Floats) -> float:
    """The two-sided p-value of approximate randomisation (Riezler and Maxwell 2005).

    Each trial swaps the two systems' texts for a random half of the inputs. A trial that ties
    with the observed difference counts against it, so that identical systems get p = 1.
    """
    changes = (second - first)[np.any(first != second, axis=1)]
    if not len(changes):
        return 1.0
    first_sum, second_sum = first.sum(axis=0), second.sum(axis=0)
    observed = abs(scores(first_sum) - scores(second_sum))
    random = np.random.default_rng(SEED)
    as_large = 0
    for size in _batches(TRIALS, len(changes)):
        swapped = random.integers(2, size=(size, len(changes)), dtype=np.uint8) @ changes
        differences = abs(scores(first_sum + swapped) - scores(second_sum - swapped))
        as_large += int(np.count_nonzero(differences >= observed - 1e-9))
    return (as_large + 1) / (TRIALS + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values of several tests, corrected for there being several (Holm 1979)."""
    corrected, highest = list(p_values), 0.0
    for rank, test in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, p_values[test] * (len(p_values) - rank)))
        corrected[test] = highest
    return corrected


def _batches(draws: int, inputs: int) -> Iterator[int]:
    """Sizes that add up to `draws`, each small enough for a matrix of draws by inputs."""
    size = max(1, _CELLS_AT_ONCE // inputs)
    for done in range(0, draws, size):
        yield min(size, draws - done)
