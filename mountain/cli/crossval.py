"""`mountain crossval`."""

import click

from mountain.cli.shared import corpus_option, jobs_option, with_training_options
from mountain.cli.tune import scheduler_option
from mountain.options import Options


@click.command()
@corpus_option
@click.option(
    "--metrics",
    default="bleu,nist,meteor",
    metavar="NAME,...",
    help="Any of the metrics of `evaluate`.",
)
@click.option("--tune", is_flag=True, help="Tune each fold's model, without its test pairs.")
@jobs_option
@scheduler_option
@with_training_options
def crossval(
    options: Options, corpus: str, metrics: str, tune: bool, jobs: int, scheduler: str | None
) -> None:
    """Train and score on each of five folds."""
    from mountain.tuning import cross_validation

    print(
        cross_validation.crossval(
            corpus, metrics=[metrics], tune=tune, jobs=jobs, scheduler=scheduler, **vars(options)
        )
    )
