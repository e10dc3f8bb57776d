"""`mountain tune`."""

from pathlib import Path
from typing import Annotated

import typer

from mountain.cli.shared import DEFAULT_MODEL, JobsOption, ModelOption

ObjectiveOption = Annotated[
    str, typer.Option("--metric", metavar="bleu|chrf", help="The score to raise.")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(
        "--scheduler", metavar="ADDRESS", help="Work on a Dask cluster, such as tcp://host:8786."
    ),
]


def tune(
    model: ModelOption = DEFAULT_MODEL,
    dev: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="Pairs that the model has not seen.  [default: the corpus's development pairs, "
            "else inner folds of its training pairs]",
        ),
    ] = None,
    metric: ObjectiveOption = "bleu",
    optimiser: Annotated[
        str, typer.Option(metavar="mert|pro", help="How weights are fitted to n-best lists.")
    ] = "mert",
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of folds and restarts.")] = 0,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
) -> None:
    """Look for better weights, and keep them only if they win."""
    from mountain.generator import Generator
    from mountain.model_folder import check_target
    from mountain.tuning import tuner

    generator = Generator.load(model)
    check_target(model)
    tuning = tuner.tune(
        generator,
        dev,
        metric=metric,
        optimiser=optimiser,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
    )
    if tuning.kept:
        tuning.generator.save(model)
    print(tuning)
