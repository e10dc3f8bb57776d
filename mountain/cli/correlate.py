"""`mountain correlate`."""

from pathlib import Path
from typing import Annotated

import typer


def correlate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV or TSV file with a header.")],
    human: Annotated[
        list[str], typer.Option(metavar="COLUMN", help="Human ratings; may be repeated.")
    ],
    metric: Annotated[
        list[str], typer.Option(metavar="COLUMN", help="A metric's scores; may be repeated.")
    ],
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN",
            help="Correlate the means of the rows that share this column; may be repeated.",
        ),
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Write JSON, with unrounded figures.")
    ] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw a scatter plot, as .png, .svg or .pdf."),
    ] = None,
) -> None:
    """Correlate human ratings with automatic metrics.

    Gives Pearson's and Spearman's coefficients, each with a 95% interval and a p-value.
    """
    from mountain.evaluation import correlation, correlation_report

    found = correlation.correlate(file, human, metric, by or ())
    if plot:
        correlation_report.write_scatter_plot(found, plot)
    print(correlation_report.as_json(found) if json else correlation_report.as_text(found))
