"""The character n-gram F-score (Popović 2015), equal to sacreBLEU's in lower case."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sacrebleu.metrics.chrf import CHRF

from mountain.evaluation.metrics.metric import Floats, Metric, library, ratio

BETA = 2


class Chrf(Metric):
    """Statistics: for each order, the n-grams of the text, of its best reference, and of both."""

    label = "chrF"
    decimals = 2

    @property
    def signature(self) -> str:
        return f"case:lc|eff:yes|nc:6|nw:0|space:no|{library('sacrebleu')}"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        # A chrF score does not carry its counts; sacreBLEU's own bootstrap gets them this way.
        (counts,) = _scorer(tuple(references))._extract_corpus_statistics([hypothesis], None)
        return tuple(counts)

    def scores(self, summed: Floats) -> Floats:
        said, wanted, matches = summed[..., 0::3], summed[..., 1::3], summed[..., 2::3]
        orders = np.sum((said > 0) & (wanted > 0), axis=-1)
        precision = ratio(ratio(matches, said).sum(axis=-1), orders)
        recall = ratio(ratio(matches, wanted).sum(axis=-1), orders)
        return 100 * ratio((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)


@lru_cache(maxsize=16)
def _scorer(references: tuple[str, ...]) -> CHRF:
    return CHRF(beta=BETA, lowercase=True, references=[[reference] for reference in references])
