"""How well each candidate agrees with the others: minimum Bayes risk, by expected n-gram counts.

The method is that of DeNero, Chiang and Knight (2009), which is linear in the candidates.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from mountain.text.words import plain

_ORDERS = 4
# The best few candidates are much alike, so the vote is spread wider than the model would.
_FLATTENING = 0.25
# BLEU's full penalty would favour padding, since the candidates say the same facts.
_BREVITY = 0.5

_Words = tuple[str, ...]


def consensus(texts: Sequence[Sequence[_Words]], scores: Sequence[float]) -> list[float]:
    """The logarithm of each text's BLEU against all, weighted by score. A text is its phrases."""
    top = max(scores)
    odds = [math.exp(_FLATTENING * (score - top)) for score in scores]
    total = sum(odds)
    grams = [_ngrams(text) for text in texts]
    lengths = [sum(map(len, text)) for text in texts]
    expected: dict[str, float] = {}
    so_far = expected.get
    for orders, share in zip(grams, odds, strict=True):
        share /= total
        for found in orders:
            for gram in found:
                expected[gram] = so_far(gram, 0.0) + share
    usual_length = sum(n * share for n, share in zip(lengths, odds, strict=True)) / total
    return [
        sum(
            # An exact sum does not depend on the order of a set.
            math.log(
                (math.fsum(map(expected.__getitem__, found)) + 0.1) / (max(length - n, 0) + 0.1)
            )
            for n, found in enumerate(orders)
        )
        / _ORDERS
        + _BREVITY * min(0.0, 1 - usual_length / max(length, 1))
        for length, orders in zip(lengths, grams, strict=True)
    ]


def _ngrams(text: Sequence[_Words]) -> list[set[str]]:
    steps = []
    context: _Words = ()
    for phrase in text:
        grams, context = _ending_in(context, phrase)
        steps.append(grams)
    return [set().union(*order) for order in zip(*steps, strict=True)]


@lru_cache(maxsize=20_000)
def _ending_in(context: _Words, phrase: _Words) -> tuple[tuple[list[str], ...], _Words]:
    """The n-grams of each order that end within the phrase, and the context that it leaves."""
    words = context + tuple(map(plain, phrase))
    ends = range(len(context) + 1, len(words) + 1)
    grams = tuple(
        [" ".join(words[end - order : end]) for end in ends if end >= order]
        for order in range(1, _ORDERS + 1)
    )
    return grams, words[1 - _ORDERS :]
