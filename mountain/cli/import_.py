"""`mountain import`."""

from pathlib import Path

import click

from mountain.cli.shared import PATH, WholeNumber, model_option


@click.command("import")
@click.argument(
    "path", type=PATH, metavar="MOSES.INI", help="The file, or the folder that holds it."
)
@model_option
@click.option(
    "--notation",
    metavar="NAME",
    help="How inputs are written: tokens, meteo, slot-value, dialogue-act or wikipedia."
    "  [default: tokens]",
)
@click.option("--language", metavar="CODE", help="The language of the texts.  [default: en]")
@click.option(
    "--stack-size", type=WholeNumber(), metavar="N", help="Hypotheses kept in each stack."
)
def import_(
    path: Path, model: Path, notation: str | None, language: str | None, stack_size: int | None
) -> None:
    """Make a model from one that Moses trained.

    It must be phrase-based, with text tables and an ARPA language model, gzipped or not.
    """
    from mountain.exchange.importing import import_moses
    from mountain.model_folder import check_target

    check_target(model)
    import_moses(path, notation=notation, language=language, stack_size=stack_size).save(model)
    print(f"Saved the model in {model}.")
