"""Spelling out the name of a slot or an act as words."""

from __future__ import annotations

import re
from collections.abc import Iterable

from mountain.language.wordings import Wordings

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[_.\s{}]+")
_SHORTEST_WORD = 3


def spelled_out(identifier: str) -> list[str]:
    """The words of `petsAllowed` or `inform_no_match`."""
    words = [word for word in _WORD_BREAK.split(identifier.strip("?")) if word]
    return [word.lower() if word[1:].islower() else word for word in words]


def learn_labels(slots: Iterable[str], wordings: Wordings) -> dict[str, str]:
    """Names written as one word, such as `petsallowed`, split into words of the corpus."""
    found = {slot: _split(slot, wordings) for slot in slots if slot.isalpha() and len(slot) < 60}
    return {slot: " ".join(words) for slot, words in found.items() if len(words) > 1}


def _split(name: str, wordings: Wordings) -> list[str]:
    """The fewest known words that make up `name`; none if there is no such split."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(name) + 1):
        splits = [
            [*words, name[start:end]]
            for start, words in best.items()
            if end - start >= _SHORTEST_WORD and wordings.count(name[start:end]) > 1
        ]
        if splits:
            best[end] = min(splits, key=len)
    return best.get(len(name), [])
