"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998), as lmplz computes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mountain.lm.counts import Integers, Level
from mountain.lm.vocabulary import BEGIN_ID

Floats = NDArray[np.float64]

# For counts of 0, 1, 2 and 3 or more, where a small or repetitive corpus gives no estimate.
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


@dataclass(frozen=True)
class Estimates:
    """For each row of a level: p(word | context), and its weight as the context of longer rows."""

    probability: Floats
    backoff: Floats


def interpolate(levels: Sequence[Level]) -> list[Estimates]:
    """Mix each order's discounted counts with the order below, and unigrams with the uniform."""
    # <s> is never predicted, so it has no share of the uniform distribution.
    lower = np.array([1 / (len(levels[0].word) - 1)])
    probabilities, backoffs = [], []
    adjusted = _adjusted_counts(levels)
    for level, count, sample in zip(
        levels, adjusted, _discount_samples(levels, adjusted), strict=True
    ):
        discount = _discounts(sample)[np.minimum(count, 3)]
        total = np.bincount(level.context, count, len(lower))
        freed = np.bincount(level.context, discount, len(lower))
        backoff = np.divide(freed, total, out=np.ones(len(lower)), where=total > 0)
        own = (count - discount) / total[level.context]
        lower = own + backoff[level.context] * lower[level.suffix]
        probabilities.append(lower)
        backoffs.append(backoff)
    probabilities[0][BEGIN_ID] = 1.0
    backoffs = [*backoffs[1:], np.ones(len(lower))]
    return [Estimates(*columns) for columns in zip(probabilities, backoffs, strict=True)]


def _adjusted_counts(levels: Sequence[Level]) -> list[Integers]:
    """Below the top order, an n-gram counts the distinct words before it, if any can come there."""
    adjusted = []
    for level, above in zip(levels, levels[1:], strict=False):
        continuations = np.bincount(above.suffix, minlength=len(level.count))
        adjusted.append(np.where(continuations > 0, continuations, level.count))
    return [*adjusted, levels[-1].count]


def _discount_samples(levels: Sequence[Level], adjusted: Sequence[Integers]) -> list[Integers]:
    """The counts from which discounts are estimated.

    For the last n-gram of each lower order, sorted by suffix, lmplz takes the raw count and not
    the adjusted one. That shows on small corpora, and we follow it to give the same models.
    """
    samples = [count.copy() for count in adjusted]
    last = len(levels[0].word) - 1
    for level, above, sample in zip(levels, levels[1:], samples, strict=False):
        sample[last] = level.count[last]
        extensions = np.flatnonzero(above.suffix == last)
        if not len(extensions):
            break
        last = int(extensions[-1])
    return samples


def _discounts(counts: Integers) -> Floats:
    """Chen and Goodman's equation 26."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)
    if seen[1:4].all():
        y = seen[1] / (seen[1] + 2 * seen[2])
        amounts = [k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3)]
        # A discount of zero would leave some context nothing for unseen words.
        if min(amounts) > 0:
            return np.array([0.0, *amounts])
    return np.array(FALLBACK_DISCOUNTS)
