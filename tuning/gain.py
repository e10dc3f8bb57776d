"""Whether one set of texts scores better than another by more than noise."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from mountain.errors import MountainError
from mountain.evaluation.metrics import metric_named
from mountain.evaluation.metrics.metric import Floats, Metric
from mountain.evaluation.significance import Scorer, gain_interval

OBJECTIVES = ("bleu", "chrf")
# A win needs the whole interval above zero, which makes it a one-sided test at 5%.
CONFIDENCE = 0.9
# The bootstrap is sure of a change that helps four inputs of four, but a coin does that too often.
FEWEST_CHANGED = 5


@dataclass(frozen=True)
class Gain:
    """Two scores of the same inputs, and the paired bootstrap interval of their difference."""

    before: float
    after: float
    low: float
    high: float
    changed_inputs: int

    @classmethod
    def between(cls, scores: Scorer, before: Floats, after: Floats) -> Gain:
        """From two tables of statistics, with one row for each input."""
        interval = gain_interval(scores, before, after, CONFIDENCE)
        return cls(
            float(scores(before.sum(axis=0))),
            float(scores(after.sum(axis=0))),
            interval.low,
            interval.high,
            int(np.any(before != after, axis=1).sum()),
        )

    @property
    def size(self) -> float:
        return self.after - self.before

    @property
    def is_clear(self) -> bool:
        return self.low > 0 and self.changed_inputs >= FEWEST_CHANGED

    @property
    def is_likely(self) -> bool:
        """Whether the gain is greater than the worst loss in its interval."""
        return self.size > max(0, -self.low) and self.changed_inputs >= FEWEST_CHANGED

    def __str__(self) -> str:
        return f"{self.size:+.2f} ({CONFIDENCE:.0%} interval {self.low:+.2f} to {self.high:+.2f})"


def objective_named(name: str, language: str) -> Metric:
    if name.lower() not in OBJECTIVES:
        raise MountainError(f"--metric must be {' or '.join(OBJECTIVES)}, not {name!r}")
    return metric_named(name, language=language)
