"""`mountain upgrade`."""

from pathlib import Path

import click

from mountain.cli.shared import model_option


@click.command()
@model_option
def upgrade(model: Path) -> None:
    """Save a model of an earlier format in today's, so that it opens quickly."""
    from mountain.generator import Generator

    Generator.load(model).save(model)
    print(f"Saved the model in {model}.")
