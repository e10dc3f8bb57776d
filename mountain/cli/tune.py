"""`mountain tune`."""

from pathlib import Path

import click

from mountain.cli.shared import PATH, WholeNumber, jobs_option, model_option

objective_option = click.option(
    "--metric", default="bleu", metavar="bleu|chrf", help="The score to raise."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on a Dask cluster, such as tcp://host:8786."
)


@click.command()
@model_option
@click.option(
    "--dev",
    type=PATH,
    metavar="PATH",
    help="Pairs that the model has not seen.  [default: the corpus's development pairs, "
    "else inner folds of its training pairs]",
)
@objective_option
@click.option(
    "--optimiser",
    default="mert",
    metavar="mert|pro",
    help="How weights are fitted to n-best lists.",
)
@click.option(
    "--seed", type=WholeNumber(), default=0, metavar="N", help="The seed of folds and restarts."
)
@jobs_option
@scheduler_option
def tune(
    model: Path,
    dev: Path | None,
    metric: str,
    optimiser: str,
    seed: int,
    jobs: int,
    scheduler: str | None,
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
