"""Plain wording for what the corpus never showed how to say."""

from __future__ import annotations

import re

from mountain.language.delexicalise import placeholder
from mountain.language.settings import Settings
from mountain.language.source import Token
from mountain.text.words import GLUE

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[_.\s]+")
VALUE = placeholder("{value}")


def spelled_out(identifier: str) -> list[str]:
    """The words of `petsAllowed` or `inform_no_match`."""
    words = [word for word in _WORD_BREAK.split(identifier.strip("?")) if word]
    return [word.lower() if word[1:].islower() else word for word in words]


def sentence(token: Token, settings: Settings) -> list[str]:
    """A sentence for one token, with VALUE where its values go."""
    if not any(fact.value for fact in token.facts):
        return [*spelled_out(token.slot), "?"]
    frame = settings.slot(token.slot).fallback or next(
        (frame for pattern, frame in settings.fallbacks if re.search(pattern, token.slot)),
        "{slot}: {value}.",
    )
    words = []
    for match in re.finditer(r"\{slot\}|\{value\}|\w+|\S", frame):
        found = spelled_out(token.slot) if match.group() == "{slot}" else [match.group()]
        glued = match.start() and not frame[match.start() - 1].isspace()
        words += [GLUE + word if glued and not i else word for i, word in enumerate(found)]
    return words
