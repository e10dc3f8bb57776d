"""The places in a phrase that values fill."""

from __future__ import annotations

from typing import NamedTuple

from mountain.text.words import plain
from mountain.values.style import PLURAL, SHORT_NAMES

# In place of a slot's name: the subject of a triple.
SUBJECT = "<subject>"


class Hole(NamedTuple):
    """With no `slot` it takes the value of the phrase's own unit; with one, it echoes that slot."""

    slot: str = ""
    aspect: str = ""
    glued: bool = False


Word = str | Hole


def token(word: Word, key: str = "{}") -> str:
    """The form under which a word is counted. `key` stands for the phrase's own value."""
    if isinstance(word, str):
        return plain(word)
    return (
        f"{{{word.slot}}}" + "-" * (word.aspect in SHORT_NAMES)
        if word.slot
        else key + "s" * (word.aspect == PLURAL)
    )
