"""`mountain search`."""

from pathlib import Path

import click

from mountain.cli.shared import (
    corpus_option,
    fold_option,
    jobs_option,
    model_option,
    with_training_options,
)
from mountain.cli.tune import objective_option, scheduler_option
from mountain.errors import writing
from mountain.options import Options


@click.command()
@corpus_option
@fold_option
@model_option
@click.option(
    "--start", default="inferred", metavar="inferred|paper", help="The language to start from."
)
@objective_option
@click.option(
    "--budget",
    type=float,
    metavar="MINUTES",
    help="Then try no more; the same command goes on later.",
)
@click.option("--tune/--no-tune", default=True, help="Tune the winner's weights too.")
@jobs_option
@scheduler_option
@with_training_options
def search(
    options: Options,
    corpus: str,
    fold: int | None,
    model: Path,
    start: str,
    metric: str,
    budget: float | None,
    tune: bool,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Find the best internal language, and train with it.

    The language is written beside the model's folder, as DIR.language.toml.
    """
    from mountain.corpora import load_corpus
    from mountain.model_folder import check_target
    from mountain.training import with_edits_beside
    from mountain.tuning import language_search

    check_target(model)
    pairs = load_corpus(corpus, fold)
    found = language_search.search(
        pairs,
        start=start,
        metric=metric,
        budget=budget,
        journal=_beside(model, "search.jsonl"),
        tune=tune,
        jobs=jobs,
        scheduler=scheduler,
        **vars(with_edits_beside(pairs, options)),
    )
    language = _beside(model, "language.toml")
    found.generator.save(model)
    with writing(language):
        language.write_text(found.toml, encoding="utf-8")
    print(found, f"Saved the model in {model}, and its language in {language}.", sep="\n")


def _beside(model: Path, suffix: str) -> Path:
    folder = model.expanduser() if model.name not in ("", "..") else model.resolve()
    return folder.with_name(f"{folder.name}.{suffix}")
