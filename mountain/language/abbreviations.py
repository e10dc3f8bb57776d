"""Words that a value only looks like: initials, acronyms and cognates."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from operator import eq

from mountain.language.delexicalise import Draft
from mountain.text.words import GLUE, plain
from mountain.values.searching import fold

INITIALS = re.compile("[A-Z]{1,3}")
_FIRST_LETTER = re.compile(r"\b[a-z]")
# Cognates differ in one at most of so many first letters.
_COGNATE = 6


def acronym(value: str) -> str:
    """ "RTS" for "real-time strategy"; "" for fewer words, whose initials come by chance."""
    letters = "".join(_FIRST_LETTER.findall(value))
    return letters.upper() if len(letters) > 2 else ""


def wholes(draft: Draft) -> Iterator[tuple[range, str]]:
    """Each word with those that hyphens join to it, under a name that no single word has."""
    words, start = draft.words, 0
    for end in range(1, len(words) + 1):
        if GLUE + "-" not in words[end - 1 : end + 1]:
            parts = map(plain, words[start:end:2])
            yield range(start, end), " " + " ".join(parts)
            start = end


def is_cognate(word: str, names: Iterable[str]) -> bool:
    """Codes are often English where the texts are not: "elektrisch" for `electric`."""
    alike = (sum(map(eq, fold(word)[:_COGNATE], name)) for name in names if len(name) >= _COGNATE)
    return len(word) >= _COGNATE and max(alike, default=0) >= _COGNATE - 1
