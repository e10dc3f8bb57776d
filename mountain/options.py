"""The settings of one training run. A model stores them, so that it can be trained again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Options:
    """A setting left as None takes the default of the realiser or preset."""

    preset: str = "default"
    realiser: str = "phrase"
    language: str = "en"
    # The contents of an internal-language TOML file; they override what is inferred.
    internal_language: Mapping[str, Any] = field(default_factory=dict)
    lm_order: int | None = None
    phrase_length: int | None = None
    stack_size: int | None = None
    word_penalty: float | None = None
    distortion_limit: int | None = None
    seed: int = 0
