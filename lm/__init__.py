"""N-gram language models: Kneser-Ney estimation, the ARPA format, and scoring through KenLM."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from mountain.errors import MountainError
from mountain.lm.scoring import LanguageModel, State

__all__ = ["LanguageModel", "State", "estimate"]

# What KenLM's wheels are compiled to read.
ORDERS = range(2, 7)


def estimate(sentences: Iterable[Sequence[str]], order: int) -> str:
    """The ARPA text of an interpolated modified Kneser-Ney model. Tokens hold no whitespace."""
    # Imported here so that a process which only scores never loads numpy.
    from mountain.lm import arpa, counts, kneser_ney

    if order not in ORDERS:
        raise MountainError(
            f"the language model's order must be from {ORDERS[0]} to {ORDERS[-1]}, not {order}"
        )
    vocabulary, levels = counts.count_ngrams(sentences, order)
    return arpa.as_arpa(vocabulary, levels, kneser_ney.interpolate(levels))
