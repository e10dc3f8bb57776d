"""Cutting text into words that remember their spacing, so that joining them loses nothing."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Any

# Starts a word that follows the one before it without a space.
GLUE = "\uffed"
STOPS = frozenset(".!?。！？؟।")
# Scripts that put no spaces between words: each character counts as a word.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"

_ABBREVIATION = re.compile(r"\w\.")
_ASCII_WORD = re.compile(r"[\w-]*\w(?:(?<=\d),\d+)*|(?<!\W)'(?:\w{1,2}\b)|.", re.DOTALL)
_OWN_WORD = re.compile(f"([{UNSPACED}{GLUE}{{}}<>])")


def bare(word: str) -> str:
    return word[1:] if is_glued(word) else word


@lru_cache(maxsize=200_000)
def plain(word: str) -> str:
    """The form under which a word is counted."""
    return bare(word).casefold()


def is_glued(word: str) -> bool:
    return word[0] == GLUE and len(word) > 1


def is_stop(word: str) -> bool:
    return bare(word) in STOPS


@lru_cache(maxsize=200_000)
def split_chunk(chunk: str, language: str) -> tuple[str, ...]:
    """The words of a string without spaces. They always add up to that string."""
    # Moses' rules take a second to load, and only stops and elision depend on the language.
    if (
        chunk.isascii()
        and not _ABBREVIATION.search(chunk)
        and ("'" not in chunk or language == "en")
    ):
        return tuple(_ASCII_WORD.findall(chunk))
    words: list[str] = []
    for part in filter(None, _OWN_WORD.split(chunk)):
        pieces = _tokeniser(language).tokenize(part, escape=False) if len(part) > 1 else [part]
        # Moses' rules drop control characters and rewrite a few others.
        words += pieces if "".join(pieces) == part else [part]
    return tuple(words)


@cache
def _tokeniser(language: str) -> Any:
    from sacremoses import MosesTokenizer

    return MosesTokenizer(lang=language)
