"""`mountain correlate`."""

from pathlib import Path

import click

from mountain.cli.shared import PATH


@click.command()
@click.argument("file", type=PATH, metavar="FILE", help="A CSV or TSV file with a header.")
@click.option(
    "--human",
    multiple=True,
    required=True,
    metavar="COLUMN",
    help="Human ratings; may be repeated.",
)
@click.option(
    "--metric",
    multiple=True,
    required=True,
    metavar="COLUMN",
    help="A metric's scores; may be repeated.",
)
@click.option(
    "--by",
    multiple=True,
    metavar="COLUMN",
    help="Correlate the means of the rows that share this column; may be repeated.",
)
@click.option("--json", is_flag=True, help="Write JSON, with unrounded figures.")
@click.option(
    "--plot", type=PATH, metavar="FILE", help="Also draw a scatter plot, as .png, .svg or .pdf."
)
def correlate(
    file: Path,
    human: tuple[str, ...],
    metric: tuple[str, ...],
    by: tuple[str, ...],
    json: bool,
    plot: Path | None,
) -> None:
    """Correlate human ratings with automatic metrics.

    Gives Pearson's and Spearman's coefficients, each with a 95% interval and a p-value.
    """
    from mountain.evaluation import correlation, correlation_report

    found = correlation.correlate(file, human, metric, by)
    if plot:
        correlation_report.write_scatter_plot(found, plot)
    print(correlation_report.as_json(found) if json else correlation_report.as_text(found))
