"""What every metric shares: statistics of one text that add up over a corpus."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib.metadata import version

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mountain.errors import MountainError

Floats = NDArray[np.float64]


class Metric(ABC):
    """Corpus scores, the bootstrap and MERT all go through `statistics` and `scores`."""

    label: str
    decimals = 4
    higher_is_better = True

    @property
    def name(self) -> str:
        return self.label.lower()

    @property
    @abstractmethod
    def signature(self) -> str:
        """The settings that another scorer needs to repeat the score."""

    @abstractmethod
    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        """The counts of one text against its one or more references."""

    def scores(self, summed: Floats) -> Floats:
        """A score for each row of summed statistics: by default, the first over the second."""
        return ratio(summed[..., 0], summed[..., 1])

    def score(self, summed: ArrayLike) -> float:
        return float(self.scores(np.asarray(summed, dtype=np.float64)))

    def table(self, hypotheses: Sequence[str], references: Sequence[Sequence[str]]) -> Floats:
        """The statistics of a corpus, one row for each text."""
        if len(hypotheses) != len(references):
            raise MountainError(
                f"{len(hypotheses)} hypotheses, but references for {len(references)} inputs"
            )
        if not hypotheses:
            raise MountainError("there are no texts to score")
        rows = [self.statistics(*texts) for texts in zip(hypotheses, references, strict=True)]
        return np.array(rows, dtype=np.float64)

    def corpus_score(self, hypotheses: Sequence[str], references: Sequence[Sequence[str]]) -> float:
        """`references[i]` holds the references of `hypotheses[i]`, however many it has."""
        return self.score(self.table(hypotheses, references).sum(axis=0))


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """The quotient, or 0 where the denominator is 0."""
    quotient = np.zeros(np.shape(numerator))
    np.divide(numerator, denominator, out=quotient, where=denominator != 0)
    return quotient


def library(distribution: str) -> str:
    """The field of a signature that names the library behind a score."""
    return f"{distribution}:{version(distribution)}"
