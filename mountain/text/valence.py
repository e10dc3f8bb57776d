"""How far an English word praises or blames, by VADER's lexicon (Hutto and Gilbert 2014)."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

from mountain.text.english import is_negation

# On its scale of -4 to 4, lesser ratings are of words such as "number" and "pay".
_CLEAR = 1.0


@cache
def _ratings() -> dict[str, float]:
    text = files("vaderSentiment").joinpath("vader_lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in text.splitlines())
    return {row[0]: float(row[1]) for row in rows if row[0].isalpha()}


def valence(word: str) -> int:
    """1 for praise, -1 for blame, and 0 for any other word, "yes" and "no" too."""
    rating = 0.0 if word == "yes" or is_negation(word) else _ratings().get(word, 0.0)
    return (rating >= _CLEAR) - (rating <= -_CLEAR)
