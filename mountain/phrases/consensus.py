"""How well each candidate agrees with the others: minimum Bayes risk, by expected n-gram counts.

The method is that of DeNero, Chiang and Knight (2009), which is linear in the candidates.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

_ORDERS = 4


def agreement(texts: Sequence[Sequence[str]], scores: Sequence[float]) -> list[float]:
    """The logarithm of each text's BLEU against what the distribution of `scores` expects."""
    if len(texts) < 2:
        return [0.0] * len(texts)
    top = max(scores)
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds)
    grams = [_ngrams(text) for text in texts]
    expected: dict[object, float] = {}
    for orders, share in zip(grams, odds, strict=True):
        share /= total
        for found in orders:
            for gram in found:
                expected[gram] = expected.get(gram, 0.0) + share
    length = sum(len(text) * share for text, share in zip(texts, odds, strict=True)) / total
    chance = expected.__getitem__
    return [
        sum(math.log((sum(map(chance, found)) + 0.1) / (len(found) + 0.1)) for found in orders)
        / _ORDERS
        + min(0.0, 1 - length / max(len(text), 1))
        for text, orders in zip(texts, grams, strict=True)
    ]


def _ngrams(text: Sequence[str]) -> list[dict[object, None]]:
    """Dictionaries keep their order, so sums over them are the same on every run."""
    return [
        dict.fromkeys(zip(*(text[start:] for start in range(order)), strict=False))
        for order in range(1, _ORDERS + 1)
    ]
