"""The neural realiser's tokens: finer than Moses', so that "10-14" holds two values.

A placeholder is a name in braces, which no word of a text can be.
"""

from __future__ import annotations

import re

from mountain.text.words import GLUE, UNSPACED, bare

_TOKEN = re.compile(rf"\d+(?:[.,:]\d+)+|[^\W{UNSPACED}]+|(?<=\w)['\u2019]\w+|\S")


def split(text: str) -> list[str]:
    return [
        GLUE + token if position else token
        for chunk in text.split()
        for position, token in enumerate(_TOKEN.findall(chunk))
    ]


def placeholder(name: str) -> str:
    return f"{{{name}}}"


def readable(token: str) -> str:
    """A placeholder's slot, without its braces or number; any other token as it is."""
    return re.sub(r"#\d+$", "", token[1:-1]) if is_placeholder(token) else token


def is_placeholder(token: str) -> bool:
    return bare(token).startswith("{") and token.endswith("}")
