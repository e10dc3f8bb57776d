"""The features of the log-linear model, with Moses' signs and default weights."""

from __future__ import annotations

import math
from collections.abc import Mapping
from types import MappingProxyType

TRANSLATION = ("inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical")
TOWARDS_PREVIOUS = ("previous_monotone", "previous_swap", "previous_discontinuous")
TOWARDS_NEXT = ("next_monotone", "next_swap", "next_discontinuous")
LANGUAGE_MODEL = "language_model"
# Minus the source words jumped over.
DISTORTION = "distortion"
# Minus the number of target words, so a negative weight favours long texts.
WORD_PENALTY = "word_penalty"
# The number of phrases.
PHRASE_PENALTY = "phrase_penalty"
# `LOG_ZERO` for each source word that is copied for want of a translation.
UNKNOWN_WORD = "unknown_word"

DEFAULT_WEIGHTS: Mapping[str, float] = MappingProxyType(
    {
        **dict.fromkeys(TRANSLATION, 0.2),
        **dict.fromkeys(TOWARDS_PREVIOUS + TOWARDS_NEXT, 0.3),
        LANGUAGE_MODEL: 0.5,
        DISTORTION: 0.3,
        WORD_PENALTY: -1.0,
        PHRASE_PENALTY: 0.2,
        UNKNOWN_WORD: 1.0,
    }
)

LOG_ZERO = -100.0
_SMALLEST = math.exp(LOG_ZERO)


def floored_log(probability: float) -> float:
    return math.log(probability) if probability > _SMALLEST else LOG_ZERO
