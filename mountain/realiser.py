"""The one interface between a generator and the ways of turning a meaning into words.

A realiser's module also has two functions:

    train(corpus: Corpus, options: Options) -> Realiser
    load(folder: Path, notation: Notation, options: Options) -> Realiser
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from mountain.meaning import Meaning
from mountain.result import Result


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
