"""Scores a realiser's biographies: overlap with Wikipedia's text, and truth to the record."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from truth import wikipedia

from mountain import Generator, Pair
from mountain.evaluation.metrics import metric_named

MISSED, ADDED = "facts missed %", "facts added"
_ADDITIONS = (wikipedia.NUMBER, wikipedia.NAME)


@dataclass(frozen=True)
class Biographies:
    """One text for each pair; empty where the realiser does not cover the record."""

    pairs: Sequence[Pair]
    texts: Sequence[str]
    seconds: float

    @classmethod
    def by(cls, generator: Generator, pairs: Sequence[Pair]) -> Biographies:
        start = time.process_time()
        texts = [generator.generate(pair.source).text for pair in pairs]
        return cls(pairs, texts, time.process_time() - start)

    @property
    def coverage(self) -> float:
        return 100 * sum(map(bool, self.texts)) / len(self.texts)

    def overlap(self, metric: str) -> float:
        return metric_named(metric).corpus_score(self.texts, [[pair.text] for pair in self.pairs])

    def faults(self) -> list[Counter[str]]:
        """For each text, the number of faults of each kind."""
        return [
            Counter(fault.kind for fault in wikipedia.check(pair.source, text))
            for pair, text in zip(self.pairs, self.texts, strict=True)
        ]

    def scores(self, metrics: Sequence[str]) -> dict[str, float]:
        """The metrics, the share of the values missed, and the numbers and names added."""
        faults = sum(self.faults(), Counter())
        values = sum(len(wikipedia.values_of(pair.source)) for pair in self.pairs)
        return {metric_named(metric).label: self.overlap(metric) for metric in metrics} | {
            MISSED: 100 * faults[wikipedia.MISSING] / values,
            ADDED: sum(faults[kind] for kind in _ADDITIONS),
        }


def written(measure: str, value: float) -> str:
    decimals = {"BLEU": 2, MISSED: 1, ADDED: 0}.get(measure, 3)
    return f"{value:,.{decimals}f}"
