"""The options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from mountain.options import Options, naming_its_file

DEFAULT_MODEL = Path("mountain-model")
PATH = click.Path(path_type=Path)


class WholeNumber(click.IntRange):
    """It may be written "2.0", as a script that computed it will have it."""

    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        value = re.sub(r"(?<=\d)\.0+$", "", value) if isinstance(value, str) else value
        return super().convert(value, param, ctx)

    def _describe_range(self) -> str:
        return "" if self.min is None else super()._describe_range()


model_option = click.option(
    "--model", type=PATH, default=DEFAULT_MODEL, metavar="DIR", help="The model's folder."
)
corpus_option = click.option(
    "--corpus",
    required=True,
    metavar="NAME|PATH",
    help="A file, a folder, INPUTS,TEXTS for two parallel files, or one of demo, meteo, e2e, "
    "e2e-cleaned, rnnlg-restaurant, rnnlg-hotel, viggo, webnlg, wikipedia-person.",
)
fold_option = click.option(
    "--fold", type=WholeNumber(), metavar="K", help="Hold out fold K (1 to 5) as the test pairs."
)
inputs_option = click.option(
    "--inputs",
    type=PATH,
    metavar="FILE",
    help="Check these inputs, not the mixes that the corpus suggests.",
)
jobs_option = click.option(
    "--jobs", type=WholeNumber(1, 256), default=1, metavar="N", help="Processes to work in."
)

# The type, the placeholder and the help of each field of Options.
_TRAINING_OPTIONS: dict[str, tuple[type | click.Path | WholeNumber, str, str]] = {
    "preset": (str, "default|paper", "'paper' is the plain system of Langner et al."),
    "realiser": (str, "phrase|neural|template", "The last two are baselines.  [default: phrase]"),
    "language": (str, "CODE", "The language of the texts, such as de.  [default: inferred]"),
    "internal_language": (PATH, "FILE.toml", "Override what is inferred about the slots."),
    "approved": (PATH, "FILE", "Pairs whose wording wins for every input of their shape."),
    "lm_order": (WholeNumber(), "N", "Phrase: the order of the language model, 2 to 6."),
    "phrase_length": (WholeNumber(), "N", "Phrase: the length of the longest phrase."),
    "stack_size": (WholeNumber(), "N", "Phrase: hypotheses kept in each stack."),
    "word_penalty": (float, "X", "Phrase: the lower, the longer the texts."),
    "distortion_limit": (
        WholeNumber(),
        "N",
        "Paper preset: the longest jump; 0 is monotone, -1 is no limit.",
    ),
    "cutoff": (WholeNumber(), "N", "Neural: the fewest values that a training sentence must hold."),
    "planner": (str, "greedy|stochastic", "Neural: the sentence planner."),
    "epochs": (WholeNumber(), "N", "Neural: the most passes over the corpus."),
    "hidden_size": (WholeNumber(), "N", "Neural: the width of the network."),
    "vocabulary_size": (WholeNumber(), "N", "Neural: the most words that it knows."),
    "seed": (WholeNumber(), "N", "The seed of random choices in training.  [default: 0]"),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order of use, and not of the alphabet."""
        return list(self.commands)


def with_training_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give `command` the flags of training, which it receives as its parameter `options`."""

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        flags = {name: arguments.pop(name) for name in _TRAINING_OPTIONS}
        with naming_its_file(flags["internal_language"]):
            command(options=Options.of(**flags), **arguments)

    for name, (kind, metavar, text) in reversed(_TRAINING_OPTIONS.items()):
        click.option("--" + name.replace("_", "-"), type=kind, metavar=metavar, help=text)(
            with_flags
        )
    return with_flags
