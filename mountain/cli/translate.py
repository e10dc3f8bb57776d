"""`mountain translate`."""

import sys
from pathlib import Path

import click

from mountain.cli.shared import WholeNumber, jobs_option, model_option
from mountain.errors import MountainError
from mountain.limits import MAX_NBEST, MAX_RISK


@click.command()
@model_option
@jobs_option
@click.option(
    "--nbest",
    type=WholeNumber(1, MAX_NBEST),
    metavar="N",
    help="Give up to N texts, best first, between tabs.",
)
@click.option("--json", is_flag=True, help="Add which words voice which fact, scores and warnings.")
@click.option(
    "--explain", is_flag=True, help="Show the training lines behind each phrase, and its risk."
)
@click.option("--strict", is_flag=True, help="Refuse an input that needs a fallback wording.")
@click.option(
    "--seed",
    type=WholeNumber(),
    metavar="N",
    help="Vary the texts, so that a repeated input is put anew.",
)
@click.option(
    "--max-risk",
    type=click.FloatRange(0, 1),
    metavar="P",
    help=f"Say a fact plainly if every wording is riskier than this (default {MAX_RISK}).",
)
@click.option(
    "--max-facts",
    type=WholeNumber(1),
    metavar="N",
    help="Say only the N facts that texts most often say.",
)
def translate(
    model: Path,
    jobs: int,
    nbest: int | None,
    json: bool,
    explain: bool,
    strict: bool,
    seed: int | None,
    max_risk: float | None,
    max_facts: int | None,
) -> None:
    """Write a text for each input on standard input.

    An input is a line in the model's notation, a JSON object, or a row of CSV or a workbook. One
    that cannot be read gives an empty line and a message, and the exit status is then 1.
    """
    from mountain.streaming.answers import Style
    from mountain.streaming.translation import translate_stream

    if sys.stdin is None:
        raise MountainError("standard input is closed; give the inputs there, as in `< rows.csv`")
    style = Style(nbest, json, strict, seed, max_risk, max_facts, explain)
    if not translate_stream(model, sys.stdin.buffer, sys.stdout, sys.stderr, style, jobs):
        raise click.exceptions.Exit(1)
