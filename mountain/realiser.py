"""The one interface between a generator and the ways of turning a meaning into words."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast, runtime_checkable

from mountain.corpora import Corpus, Notation
from mountain.meaning import Meaning
from mountain.options import Options
from mountain.result import Result

# The default model takes a weight for any run of words, under a name such as "ngram:is a".
NGRAM = "ngram:"


class Realiser(Protocol):
    @property
    def weights(self) -> Mapping[str, float]:
        """The weight of each feature; empty if there is nothing to tune."""

    @property
    def report(self) -> tuple[str, ...]:
        """What training found, as lines for the user; empty in a loaded model."""

    def with_weights(self, weights: Mapping[str, float]) -> Realiser:
        """The same model under other weights; this one is unchanged."""

    def realise(self, meaning: Meaning, count: int) -> list[Result]:
        """From one to `count` distinct texts, best first."""

    def save(self, folder: Path) -> None:
        """Write plain files, weights included, into an existing folder."""


@runtime_checkable
class Bounded(Protocol):
    """A realiser that knows its risk, and can leave facts out."""

    def realise_within(
        self, meaning: Meaning, count: int, max_risk: float, max_facts: int | None
    ) -> list[Result]: ...


class RealiserModule(Protocol):
    def train(self, corpus: Corpus, options: Options) -> Realiser: ...

    def load(self, folder: Path, notation: Notation, options: Options) -> Realiser:
        """Read everything that is needed, since the folder may be replaced afterwards."""


def is_plain_smt(notation: Notation, options: Options) -> bool:
    """Whether the notation's tokens go to the decoder as they are, with no internal language."""
    return options.realiser == "phrase" and (options.preset == "paper" or notation.name == "tokens")


def module_for(notation: Notation, options: Options) -> RealiserModule:
    """The module that trains and loads this kind of model. No other is imported."""
    if options.realiser != "phrase":
        name = f"mountain.baselines.{options.realiser}"
    elif is_plain_smt(notation, options):
        name = "mountain.smt.realiser"
    else:
        name = "mountain.phrases.realiser"
    return cast(RealiserModule, import_module(name))
