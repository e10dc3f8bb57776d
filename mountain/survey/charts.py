"""The papers' bar charts, as SVG for the report's page."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mountain.evaluation import plots
from mountain.survey.database import Rating
from mountain.survey.designs import NATURALNESS, Design
from mountain.survey.findings import Findings
from mountain.survey.statistics import grouped, mean_score

_WIDTH = 8.0
_INPUTS_IN_A_ROW = 15


@plots.plain_style()
def by_system(findings: Findings, measure: str) -> str:
    """Each system's mean and interval, as in Langner's Figure 2."""
    figure = Figure(figsize=(_WIDTH / 2, 0.8 + 0.32 * len(findings.ranking)))
    axes = figure.add_subplot()
    low, high = _scale(findings.study.design, measure)
    for place, system in enumerate(findings.ranking):
        mean = findings.means[system, measure]
        colour = plots.colour(system)
        axes.barh(place, mean.value - low, 0.7, low, xerr=mean.margin, capsize=3, color=colour)
    names = [plots.label(findings.study.systems[system]) for system in findings.ranking]
    axes.set_yticks(range(len(names)), names)
    axes.tick_params("y", length=0)
    axes.set(xlim=(low, high), ylim=(len(names) - 0.4, -0.6), axisbelow=True)
    axes.set_title(measure, loc="left")
    axes.grid(axis="x", color="#e6e9ec")
    return plots.inline_svg(figure)


@plots.plain_style()
def by_input(findings: Findings, measure: str) -> str:
    """Each text's mean, or its share of votes, as in Dunn's Figures 6 and 8."""
    ratings = [rating for rating in findings.ratings if rating.measure == measure]
    rows = grouped(ratings, lambda rating: rating.item // _INPUTS_IN_A_ROW)
    figure = Figure(figsize=(_WIDTH, 0.5 + 1.6 * len(rows)))
    for panel, row in enumerate(sorted(rows), 1):
        axes = figure.add_subplot(len(rows), 1, panel)
        _draw_inputs(axes, findings, rows[row], row * _INPUTS_IN_A_ROW)
    figure.axes[0].set_title(measure, loc="left")
    figure.axes[-1].set_xlabel("input")
    names = [plots.label(findings.study.systems[system]) for system in findings.ranking]
    swatches = [Patch(color=plots.colour(system)) for system in findings.ranking]
    figure.legend(swatches, names, loc="outside right upper", frameon=False)
    return plots.inline_svg(figure)


def _draw_inputs(axes: Axes, findings: Findings, ratings: Sequence[Rating], first: int) -> None:
    study = findings.study
    low, high = _scale(study.design, ratings[0].measure)
    width = 0.8 / len(findings.ranking)
    items = range(first, min(first + _INPUTS_IN_A_ROW, len(study.items)))
    texts = grouped(ratings, attrgetter("item", "system"))
    for place, system in enumerate(findings.ranking):
        heights = [
            mean_score(texts[item, system]) - low if (item, system) in texts else float("nan")
            for item in items
        ]
        places = [item + 0.6 + (place + 0.5) * width for item in items]
        # The edge shows a text with the lowest score, which an unrated one must not look like.
        colour = plots.colour(system)
        axes.bar(places, heights, width, low, color=colour, edgecolor=colour, clip_on=False)
    axes.set_xticks([item + 1 for item in items])
    right = first + min(_INPUTS_IN_A_ROW, len(study.items)) + 0.5
    axes.set(xlim=(first + 0.5, right), ylim=(low, high), axisbelow=True)
    axes.grid(axis="y", color="#e6e9ec")


def _scale(design: Design, measure: str) -> tuple[int, int]:
    return (0, 1) if measure == NATURALNESS else (1, design.points)
