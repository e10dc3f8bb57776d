"""`mountain import`."""

from pathlib import Path
from typing import Annotated

import typer

from mountain.cli.shared import DEFAULT_MODEL, ModelOption


def import_(
    path: Annotated[
        Path, typer.Argument(metavar="MOSES.INI", help="The file, or the folder that holds it.")
    ],
    model: ModelOption = DEFAULT_MODEL,
    notation: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="How inputs are written: tokens, meteo, slot-value, dialogue-act or wikipedia."
            "  [default: tokens]",
        ),
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of the texts.  [default: en]")
    ] = None,
    stack_size: Annotated[
        int | None, typer.Option(metavar="N", help="Hypotheses kept in each stack.")
    ] = None,
) -> None:
    """Make a model from one that Moses trained.

    It must be phrase-based, with text tables and an ARPA language model, gzipped or not.
    """
    from mountain.exchange.importing import import_moses
    from mountain.model_folder import check_target

    check_target(model)
    import_moses(path, notation=notation, language=language, stack_size=stack_size).save(model)
    print(f"Saved the model in {model}.")
