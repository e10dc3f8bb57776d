"""Means, t-tests and agreement for ratings that are crossed by rater and by input.

Ratings by one rater, or of one input, are not independent, and a test over single ratings would
find differences that are not there. So each figure is taken twice, over the raters' means and
over the inputs' means, and the more cautious of the two stands.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean, stdev, variance
from typing import TypeVar

from scipy.special import stdtr, stdtrit

from mountain.survey.database import Rating

Key = TypeVar("Key", bound=Hashable)

BY_RATER: Callable[[Rating], int] = attrgetter("rater")
BY_INPUT: Callable[[Rating], int] = attrgetter("item")


@dataclass(frozen=True)
class Mean:
    """`margin` is half the 95% interval; None with fewer than two raters or two inputs."""

    value: float
    margin: float | None
    count: int


@dataclass(frozen=True)
class TTest:
    """`t` is None where all the differences are equal; `p` is then that of the sign test."""

    t: float | None
    degrees: int
    p: float


def grouped(ratings: Iterable[Rating], key: Callable[[Rating], Key]) -> dict[Key, list[Rating]]:
    groups = defaultdict(list)
    for rating in ratings:
        groups[key(rating)].append(rating)
    return dict(groups)


def mean_score(ratings: Iterable[Rating]) -> float:
    return fmean(rating.score for rating in ratings)


def mean_with_interval(ratings: Sequence[Rating]) -> Mean:
    margins = []
    for unit in (BY_RATER, BY_INPUT):
        means = [mean_score(group) for group in grouped(ratings, unit).values()]
        if len(means) < 2:
            return Mean(mean_score(ratings), None, len(ratings))
        margins.append(float(stdtrit(len(means) - 1, 0.975)) * _standard_error(means))
    return Mean(mean_score(ratings), max(margins), len(ratings))


def paired_t_test(
    first: Iterable[Rating], second: Iterable[Rating], unit: Callable[[Rating], int]
) -> TTest | None:
    """Two-sided, over the units that have ratings on both sides; None with fewer than two."""
    others = grouped(second, unit)
    differences = [
        mean_score(group) - mean_score(others[key])
        for key, group in grouped(first, unit).items()
        if key in others
    ]
    if len(differences) < 2:
        return None
    degrees = len(differences) - 1
    if math.isclose(min(differences), max(differences), abs_tol=1e-9):
        tied = math.isclose(differences[0], 0, abs_tol=1e-9)
        return TTest(None, degrees, 1.0 if tied else 0.5**degrees)
    t = fmean(differences) / _standard_error(differences)
    return TTest(t, degrees, 2 * float(stdtr(degrees, -abs(t))))


def krippendorff_alpha(units: Iterable[Sequence[float]]) -> float | None:
    """Interval alpha, which for two possible values is also nominal alpha.

    A unit holds the scores given to one thing. None if no unit has two, or no score differs.
    """
    shared = [unit for unit in units if len(unit) > 1]
    scores = [score for unit in shared for score in unit]
    if len(set(scores)) < 2:
        return None
    within = sum(len(unit) * variance(unit) for unit in shared) / len(scores)
    return 1 - within / variance(scores)


def _standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values))
