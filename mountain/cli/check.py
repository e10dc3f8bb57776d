"""`mountain check`."""

from pathlib import Path

import click

from mountain.cli.shared import PATH, WholeNumber, inputs_option, model_option
from mountain.limits import MIXES_TRIED, TODO_ROWS


@click.command()
@model_option
@inputs_option
@click.option(
    "--limit",
    type=WholeNumber(1),
    default=MIXES_TRIED,
    metavar="N",
    help="Without --inputs: the most mixes to try.",
)
@click.option(
    "--todo", type=PATH, metavar="FILE", help="Write the rows most worth a text, as the corpus is."
)
@click.option(
    "--rows",
    type=WholeNumber(1),
    default=TODO_ROWS,
    metavar="N",
    help="The most rows for --todo.",
)
@click.option(
    "--against",
    type=PATH,
    metavar="OLD_MODEL",
    help="Show the texts that differ from this model's.",
)
@click.option("--report", type=PATH, metavar="FILE.html", help="Write a page to read and sign off.")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="List every doubtful text, not one for each main cause.",
)
def check(
    model: Path,
    inputs: Path | None,
    limit: int,
    todo: Path | None,
    rows: int,
    against: Path | None,
    report: Path | None,
    everything: bool,
) -> None:
    """Find the inputs whose texts are doubtful, and the training rows that look wrong.

    It tries the mixes of acts, slots and values that the corpus suggests. The exit status is 1 if
    any text is doubtful.
    """
    from mountain.authoring.checking import check
    from mountain.evaluation.layout import counted
    from mountain.pauses import collect_only_young_objects

    collect_only_young_objects()
    found = check(model, inputs, against=against, limit=limit)
    print(found.summary(everything), flush=True)
    if todo:
        print(f"Wrote {counted(found.write_todo(todo, rows), 'row')} to fill in to {todo}.")
    if report:
        found.write_report(report)
        print(f"Wrote the report to {report}.")
    if not found.passed:
        raise click.exceptions.Exit(1)
