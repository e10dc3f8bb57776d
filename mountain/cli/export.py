"""`mountain export`."""

from pathlib import Path
from typing import Annotated

import typer

from mountain.cli.shared import DEFAULT_MODEL, ModelOption


def export(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder that is new, empty, or an export.")
    ],
    model: ModelOption = DEFAULT_MODEL,
) -> None:
    """Write a --preset paper model in Moses' files.

    They are moses.ini, a phrase table, a reordering table and an ARPA language model.
    """
    from mountain.exchange.exporting import export_moses
    from mountain.generator import Generator

    print(f"Wrote {export_moses(Generator.load(model), folder)} and its tables.")
