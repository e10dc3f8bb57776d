"""`mountain evaluate`."""

from pathlib import Path

import click

from mountain.cli.shared import DEFAULT_MODEL, PATH, WholeNumber
from mountain.evaluation.metrics import COUNT_NAMES, METRIC_NAMES


def _report_path(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """Checked before the work, which may be long; the suffix keeps a slip from overwriting data."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{path} must end in .html.")
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}.")
    return path


@click.command()
@click.option(
    "--model",
    multiple=True,
    metavar="[NAME=]DIR",
    help=f"A model's folder; may be repeated.  [default: {DEFAULT_MODEL}]",
)
@click.option(
    "--hypotheses",
    multiple=True,
    metavar="[NAME=]FILE",
    help="Any system's output, as lines, a table or JSON; may be repeated.",
)
@click.option(
    "--test",
    metavar="NAME|PATH",
    help="Inputs and references, or a named corpus.  [default: the model's test pairs]",
)
@click.option("--fold", type=WholeNumber(), metavar="K", help="Test on fold K (1 to 5) of --test.")
@click.option(
    "--metric",
    multiple=True,
    metavar="NAME",
    help=f"Only these of {', '.join(METRIC_NAMES)}; may be repeated. The counts are "
    f"always given, and may be named alone: {', '.join(COUNT_NAMES)}.",
)
@click.option(
    "--language", metavar="CODE", help="The texts' language.  [default: the model's, or en]"
)
@click.option(
    "--format",
    type=click.Choice(["text", "json", "csv", "latex"], case_sensitive=False),
    default="text",
    help="The form of the table.",
)
@click.option(
    "--report",
    type=PATH,
    metavar="FILE.html",
    callback=_report_path,
    help="Also write a page with plots and the texts side by side.",
)
def evaluate(
    model: tuple[str, ...],
    hypotheses: tuple[str, ...],
    test: str | None,
    fold: int | None,
    metric: tuple[str, ...],
    language: str | None,
    format: str,
    report: Path | None,
) -> None:
    """Score models, or any system's output, side by side.

    Gives the metrics and the fact errors with 95% intervals, and tests each system against the
    first. Models come before files of hypotheses.
    """
    from mountain.evaluation import comparison, systems

    folders = model or ([] if hypotheses else [str(DEFAULT_MODEL)])
    evaluation = comparison.evaluate(
        systems.models_and_files(folders, hypotheses),
        test,
        metrics=metric or METRIC_NAMES,
        fold=fold,
        language=language,
    )
    print(evaluation.table(format))
    if report:
        evaluation.write_report(report)
