"""Cutting text into words that remember their spacing, so that joining them loses nothing."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

# Starts a word that follows the one before it without a space.
GLUE = "\uffed"
COMMA = GLUE + ","
APOSTROPHES = (GLUE + "'", GLUE + "’")
STOPS = frozenset(".!?。！？؟।")
# Scripts that put no spaces between words: each character counts as a word.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
LINE_BREAK = "\n"

# Anything but a space or a mark, since `\w` would cut a word at its combining vowels.
_LETTER = rf"[^\s\0-@\[-`{{-¿×÷\u2000-\u2bff\u3000-\u303f\uff00-\uffef،؟।{UNSPACED}]"
_WORD = re.compile(rf"\d+(?:[.,:]\d+)*|['’]s\b|{_LETTER}+(?:['’]{_LETTER}+|\d+)*|\n|\S")


def bare(word: str) -> str:
    return word[1:] or word if word[0] == GLUE else word


@lru_cache(maxsize=200_000)
def plain(word: str) -> str:
    """The form under which a word is counted."""
    return bare(word).casefold()


def is_glued(word: str) -> bool:
    return word[0] == GLUE and len(word) > 1


def is_stop(word: str) -> bool:
    return bare(word) in STOPS


def is_unit(word: str) -> bool:
    """Whether it is a sign that says as much as a word does."""
    return word[-1] in "%‰°" or unicodedata.category(word[-1]) == "Sc"


def split(text: str, start: int = 0, end: int | None = None) -> list[tuple[str, int, int]]:
    """The words of `text[start:end]`, each with where it stands."""
    return [
        (GLUE + found[0] if at and not text[at - 1].isspace() else found[0], at, found.end())
        for found in _WORD.finditer(text, start, len(text) if end is None else end)
        for at in (found.start(),)
    ]
