"""The neural realiser's entry points, which ask for the extra before they import PyTorch."""

from __future__ import annotations

from pathlib import Path

from mountain.corpora.corpus import Corpus, Notation
from mountain.extras import require
from mountain.options import Options
from mountain.realiser import Realiser


def train(corpus: Corpus, options: Options) -> Realiser:
    """The average of the last checkpoints, unless one alone does better on development data."""
    _require_extra()
    from mountain.baselines.neural_training import train_checkpoints

    return train_checkpoints(corpus, options).chosen


def load(folder: Path, notation: Notation, options: Options) -> Realiser:
    _require_extra()
    from mountain.baselines.neural_realiser import NeuralRealiser

    return NeuralRealiser.load(folder, options)


def _require_extra() -> None:
    require("torch", extra="neural")
    require("safetensors", extra="neural")
