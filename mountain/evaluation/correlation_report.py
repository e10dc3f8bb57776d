"""Correlations as text, as JSON and as a scatter plot."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from statistics import linear_regression
from typing import TYPE_CHECKING

from mountain.errors import MountainError
from mountain.evaluation.correlation import Coefficient, Correlation
from mountain.evaluation.layout import aligned, written_p

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT_VERSION = 1
PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_MOST_POINTS_NAMED = 15


def as_text(correlations: Sequence[Correlation]) -> str:
    """A line for each pair of columns, below the two matrices if there are several pairs."""
    rows = [["", "n", "Pearson", "95% interval", "", "Spearman", "95% interval", ""]]
    rows += [
        [f"{c.human} ~ {c.metric}", str(len(c.points)), *_cells(c.pearson), *_cells(c.spearman)]
        for c in correlations
    ]
    kinds = ("pearson", "spearman") if len(correlations) > 1 else ()
    return "\n\n".join([*(_matrix(correlations, kind) for kind in kinds), aligned(rows)])


def as_json(correlations: Sequence[Correlation]) -> str:
    found = [
        {
            "human": correlation.human,
            "metric": correlation.metric,
            "n": len(correlation.points),
            "pearson": asdict(correlation.pearson),
            "spearman": asdict(correlation.spearman),
        }
        for correlation in correlations
    ]
    document = {"format_version": FORMAT_VERSION, "correlations": found}
    return json.dumps(document, indent=2, ensure_ascii=False)


def write_scatter_plot(correlations: Sequence[Correlation], path: Path) -> None:
    """A panel for each pair of columns, in the format that the path's suffix names."""
    from matplotlib.figure import Figure

    from mountain.evaluation.plots import plain_style

    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise MountainError(f"the plot {path} must end in {', '.join(PLOT_SUFFIXES)}")
    rows = _rows(correlations)
    with plain_style():
        figure = Figure(figsize=(3.8 * len(rows[0]), 3.1 * len(rows)), dpi=120)
        for panel, correlation in enumerate(correlations, 1):
            _scatter(figure.add_subplot(len(rows), len(rows[0]), panel), correlation)
        try:
            figure.savefig(path)
        except OSError as error:
            raise MountainError(f"cannot write {path}: {error.strerror}") from error


def _cells(coefficient: Coefficient) -> list[str]:
    interval = f"[{coefficient.low:z.3f}, {coefficient.high:z.3f}]"
    return [f"{coefficient.value:z.3f}", interval, written_p(coefficient.p_value)]


def _rows(correlations: Sequence[Correlation]) -> list[list[Correlation]]:
    return [list(row) for _, row in groupby(correlations, attrgetter("human"))]


def _matrix(correlations: Sequence[Correlation], kind: str) -> str:
    rows = _rows(correlations)
    header = [kind.capitalize(), *(correlation.metric for correlation in rows[0])]
    body = [[row[0].human, *(f"{getattr(c, kind).value:z.3f}" for c in row)] for row in rows]
    return aligned([header, *body])


def _scatter(axes: Axes, correlation: Correlation) -> None:
    from mountain.evaluation.plots import colour, label

    points = correlation.points
    # Ratings take few values, so equal points are drawn once, with an area for their number.
    places = Counter((point.metric, point.human) for point in points)
    many = len(points) > _MOST_POINTS_NAMED
    xs, ys = zip(*places, strict=True)
    areas = [min(400, (10 if many else 30) * count) for count in places.values()]
    axes.scatter(xs, ys, areas, colour(0), alpha=0.3 if many else 1, linewidths=0)
    slope, intercept = linear_regression([p.metric for p in points], [p.human for p in points])
    ends = [min(xs), max(xs)]
    axes.plot(ends, [intercept + slope * x for x in ends], color=colour(1), linewidth=1)
    for point in () if many else points:
        place = (point.metric, point.human)
        axes.annotate(label(point.group), place, (4, 4), textcoords="offset points", fontsize=7)
    axes.margins(0.1)
    axes.set_xlabel(label(correlation.metric))
    axes.set_ylabel(label(correlation.human))
    r, rho = correlation.pearson.value, correlation.spearman.value
    axes.set_title(f"r = {r:z.3f}, ρ = {rho:z.3f}, n = {len(points)}", loc="left")
