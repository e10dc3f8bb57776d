"""`mountain crossval`."""

from typing import Annotated

import typer

from mountain.cli.shared import CorpusOption, JobsOption, with_training_options
from mountain.cli.tune import SchedulerOption
from mountain.options import Options


@with_training_options
def crossval(
    options: Options,
    corpus: CorpusOption,
    metrics: Annotated[
        str, typer.Option(metavar="NAME,...", help="Any of the metrics of `evaluate`.")
    ] = "bleu,nist,meteor",
    tune: Annotated[
        bool, typer.Option("--tune", help="Tune each fold's model, without its test pairs.")
    ] = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
) -> None:
    """Train and score on each of five folds."""
    from mountain.tuning import cross_validation

    print(
        cross_validation.crossval(
            corpus, metrics=[metrics], tune=tune, jobs=jobs, scheduler=scheduler, **vars(options)
        )
    )
