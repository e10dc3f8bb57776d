"""A survey's findings as one self-contained HTML page."""

from __future__ import annotations

from operator import attrgetter
from pathlib import Path

from mountain.serving.pages import render
from mountain.survey import charts, tables
from mountain.survey.findings import Findings
from mountain.survey.statistics import grouped, mean_score


def write_report(findings: Findings, path: Path) -> None:
    measures = findings.study.design.measures
    texts = grouped(findings.ratings, attrgetter("item", "system", "measure"))
    page = render(
        "survey/report.html",
        title=findings.study.title,
        study=findings.study,
        summary=tables.describe(findings),
        tables=tables.tables(findings),
        system_charts=[charts.by_system(findings, measure) for measure in measures],
        input_charts=[charts.by_input(findings, measure) for measure in measures],
        text_means={key: mean_score(ratings) for key, ratings in texts.items()},
    )
    path.write_text(page, encoding="utf-8")
