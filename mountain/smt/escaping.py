"""Moses' escapes, which keep a word apart from the syntax of its tables and of ARPA."""

from __future__ import annotations

import re

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
    # These two are ours: @ marks where there is no space, and KenLM ends a word at NUL.
    "@": "&#64;",
    "\0": "&#0;",
}
_TRANSLATION = str.maketrans(_ESCAPES)
_CHARACTERS = {escaped: character for character, escaped in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_CHARACTERS))


def escape(word: str) -> str:
    return word.translate(_TRANSLATION)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: _CHARACTERS[match[0]], text)
