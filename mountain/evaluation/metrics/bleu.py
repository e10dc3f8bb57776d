"""Corpus BLEU (Papineni et al. 2002), equal to sacreBLEU's in lower case."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sacrebleu.metrics.bleu import BLEU

from mountain.evaluation.metrics.metric import Floats, Metric, library, ratio
from mountain.evaluation.metrics.tokens import tokeniser_name

ORDER = 4


class Bleu(Metric):
    """Statistics: the text's length, the closest reference's, matches and n-grams by order."""

    label = "BLEU"
    decimals = 2

    def __init__(self, language: str) -> None:
        self._tokeniser = tokeniser_name(language)

    @property
    def signature(self) -> str:
        return f"case:lc|eff:no|tok:{self._tokeniser}|smooth:exp|{library('sacrebleu')}"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        found = _scorer(tuple(references), self._tokeniser).corpus_score([hypothesis], None)
        return (found.sys_len, found.ref_len, *found.counts, *found.totals)

    def scores(self, summed: Floats) -> Floats:
        # sacreBLEU's formula over arrays: MERT and the bootstrap score thousands of rows at once.
        length, reference_length = summed[..., 0], summed[..., 1]
        matches, ngrams = summed[..., 2 : 2 + ORDER], summed[..., 2 + ORDER :]
        unmatched = matches == 0
        smoothed = np.where(unmatched, 0.5 ** np.cumsum(unmatched, axis=-1), matches)
        precision = np.prod(ratio(smoothed, ngrams), axis=-1) ** (1 / ORDER)
        brevity = np.exp(np.minimum(0, 1 - ratio(reference_length, length)))
        return np.where(unmatched[..., 0], 0.0, 100 * brevity * precision)


@lru_cache(maxsize=256)
def _scorer(references: tuple[str, ...], tokeniser: str) -> BLEU:
    """An n-best list shares its references, so their n-grams are counted once."""
    streams = [[reference] for reference in references]
    return BLEU(lowercase=True, force=True, tokenize=tokeniser, references=streams)
