"""How well automatic metrics agree with human ratings."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path
from statistics import mean

import numpy as np
from scipy import stats

from mountain.corpora.tables import Table, read_table
from mountain.errors import MountainError
from mountain.evaluation.layout import counted
from mountain.evaluation.numerals import read_numbers
from mountain.evaluation.significance import CONFIDENCE

FEWEST_POINTS = 3
# Up to here Spearman's p is exact; its usual approximation says p = 0 of five systems in order.
_MOST_POINTS_PERMUTED = 8
_TOTALS = frozenset(["total", "totals", "grand total", "sum", "mean", "average", "avg", "overall"])

logger = logging.getLogger("mountain")


@dataclass(frozen=True, slots=True)
class Coefficient:
    """A correlation coefficient, its 95% interval, and its two-sided p-value."""

    value: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True, slots=True)
class Point:
    """A row, or the means of the rows of one `group`."""

    human: float
    metric: float
    group: str = ""


@dataclass(frozen=True)
class Correlation:
    """Between the columns named `human` and `metric`."""

    human: str
    metric: str
    pearson: Coefficient
    spearman: Coefficient
    points: tuple[Point, ...]


def correlate(
    path: str | Path, human: Sequence[str], metrics: Sequence[str], by: Sequence[str] = ()
) -> list[Correlation]:
    """Each human column against each metric column: over rows, or over the means of `by`."""
    table = _without_totals(read_table(path, wanted=[*human, *metrics, *by]))
    numbers = read_numbers(table, [*human, *metrics])
    for name, column in numbers.items():
        if empty := column.count(None):
            logger.warning(
                "%s: left out %s with no value in column %r", path, counted(empty, "row"), name
            )
    groups = _groups(table, by)
    correlations = []
    for rating in dict.fromkeys(human):
        for metric in dict.fromkeys(metrics):
            points = [
                Point(x, y, group)
                for x, y, group in zip(numbers[rating], numbers[metric], groups, strict=True)
                if x is not None and y is not None
            ]
            correlations.append(_correlation(rating, metric, _means(points) if by else points, by))
    return correlations


def _without_totals(table: Table) -> Table:
    """A spreadsheet's last row may sum up the others; as a point it would be a far outlier."""
    labels = [row.cells[0].lower().rstrip(":") for row in table.rows]
    if not labels or labels[-1] not in _TOTALS or labels.count(labels[-1]) > 1:
        return table
    *rows, last = table.rows
    logger.warning("%s, line %d: left out the row %r", table.path, last.line, last.cells[0])
    return replace(table, rows=tuple(rows))


def _groups(table: Table, by: Sequence[str]) -> list[str]:
    indices = [table.index(name) for name in by]
    for row in table.rows:
        for name, index in zip(by, indices, strict=True):
            if not row.cells[index]:
                raise MountainError(f"{table.path}, line {row.line}: column {name!r} is empty")
    return [" / ".join(row.cells[index] for index in indices) for row in table.rows]


def _means(points: Sequence[Point]) -> list[Point]:
    groups: dict[str, list[Point]] = {}
    for point in points:
        groups.setdefault(point.group, []).append(point)
    # `mean` is exact, so that the means of a constant column are constant too.
    return [
        Point(mean(point.human for point in rows), mean(point.metric for point in rows), group)
        for group, rows in groups.items()
    ]


def _correlation(
    human: str, metric: str, points: Sequence[Point], by: Sequence[str]
) -> Correlation:
    grouping = " and ".join(map(repr, by))
    if (count := len(points)) < FEWEST_POINTS:
        raise MountainError(
            f"a correlation needs {FEWEST_POINTS} {f'groups of {grouping}' if by else 'rows'} "
            f"with values in columns {human!r} and {metric!r}; there are {count}"
        )
    ratings, scores = [point.human for point in points], [point.metric for point in points]
    for name, values in (human, ratings), (metric, scores):
        if min(values) == max(values):
            raise MountainError(
                f"column {name!r} is constant{f' over the means of {grouping}' if by else ''} "
                f"(always {values[0]:g}), so it has no correlation"
            )
    linear = stats.pearsonr(ratings, scores)
    pearson = _coefficient(linear.statistic, linear.pvalue, count, variance=1)
    return Correlation(human, metric, pearson, _spearman(ratings, scores), tuple(points))


def _spearman(ratings: Sequence[float], scores: Sequence[float]) -> Coefficient:
    rho, p_value = stats.spearmanr(ratings, scores)
    if len(ratings) <= _MOST_POINTS_PERMUTED:
        x, y = (stats.zscore(stats.rankdata(values)) for values in (ratings, scores))
        by_chance = np.array(list(permutations(x))) @ y / len(y)
        p_value = np.mean(abs(by_chance) >= abs(rho) - 1e-9)
    # Ranks vary more than values do (Bonett and Wright 2000).
    return _coefficient(rho, p_value, len(ratings), variance=1 + rho**2 / 2)


def _coefficient(value: float, p_value: float, count: int, variance: float) -> Coefficient:
    """The interval is by Fisher's z, whose variance is `variance` over n - 3."""
    low, high = -1.0, 1.0
    if count > FEWEST_POINTS:
        z = math.atanh(np.clip(value, -1 + 1e-15, 1 - 1e-15))
        margin = stats.norm.ppf((1 + CONFIDENCE) / 2) * math.sqrt(variance / (count - 3))
        low, high = math.tanh(z - margin), math.tanh(z + margin)
    return Coefficient(float(value), low, high, float(p_value))
