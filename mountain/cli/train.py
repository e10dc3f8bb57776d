"""`mountain train`."""

from contextlib import nullcontext
from pathlib import Path

import click

from mountain.cli.shared import (
    corpus_option,
    fold_option,
    model_option,
    with_training_options,
)
from mountain.options import Options


@click.command()
@corpus_option
@fold_option
@model_option
@with_training_options
def train(options: Options, corpus: str, fold: int | None, model: Path) -> None:
    """Learn a model from pairs of inputs and texts."""
    from mountain.corpora import load_corpus
    from mountain.model_folder import check_target
    from mountain.pauses import for_good
    from mountain.training import train_corpus, with_edits_beside

    check_target(model)
    with for_good() if options.realiser == "phrase" else nullcontext():
        pairs = load_corpus(corpus, fold)
        generator = train_corpus(pairs, with_edits_beside(pairs, options))
        generator.save(model)
    print(*generator.report, f"Saved the model in {model}.", sep="\n")
