"""`mountain check`."""

from pathlib import Path
from typing import Annotated

import typer

from mountain.cli.shared import DEFAULT_MODEL, InputsOption, ModelOption
from mountain.limits import MIXES_TRIED, TODO_ROWS


def check(
    model: ModelOption = DEFAULT_MODEL,
    inputs: InputsOption = None,
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, help="Without --inputs: the most mixes to try.")
    ] = MIXES_TRIED,
    todo: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the rows most worth a text, as the corpus is."),
    ] = None,
    rows: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most rows for --todo.")
    ] = TODO_ROWS,
    against: Annotated[
        Path | None,
        typer.Option(metavar="OLD_MODEL", help="Show the texts that differ from this model's."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page to read and sign off.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every doubtful text, not one for each main cause.")
    ] = False,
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
        raise typer.Exit(1)
