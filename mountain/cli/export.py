"""`mountain export`."""

from pathlib import Path

import click

from mountain.cli.shared import PATH, model_option


@click.command()
@click.argument(
    "folder", type=PATH, metavar="DIR", help="A folder that is new, empty, or an export."
)
@model_option
def export(folder: Path, model: Path) -> None:
    """Write a --preset paper model in Moses' files.

    They are moses.ini, a phrase table, a reordering table and an ARPA language model.
    """
    from mountain.exchange.exporting import export_moses
    from mountain.generator import Generator

    print(f"Wrote {export_moses(Generator.load(model), folder)} and its tables.")
