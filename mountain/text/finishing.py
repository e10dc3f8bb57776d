"""Capitals, spacing and articles. Values pass through untouched."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from mountain.text.english import article_for, is_english
from mountain.text.words import STOPS, bare, is_glued

_CLOSING = frozenset(",.)]")
# French sets these off with a space, so they keep the corpus's spacing there.
_HIGH_PUNCTUATION = frozenset("!?;:")
_ARTICLES = ("a", "an")
_OPENING = frozenset("([¿¡")


@dataclass(frozen=True, slots=True)
class Value:
    """Characters that must come out as they are."""

    text: str
    glued: bool = False


def lay_out(words: Sequence[str | Value], language: str) -> tuple[str, list[tuple[int, int]]]:
    """The finished text, and where each word stands in it."""
    english = is_english(language)
    closing = _CLOSING if language.startswith("fr") else _CLOSING | _HIGH_PUNCTUATION
    parts: list[str] = []
    spans: list[tuple[int, int]] = []
    length, after_stop, attach = 0, True, True
    for index, word in enumerate(words):
        if isinstance(word, Value):
            text, glued = word.text, word.glued
            # A value such as "Acme Inc." brings its own full stop.
            after_stop = False
        else:
            text, glued = bare(word), is_glued(word)
            if text == "." and index and _text_of(words[index - 1]).endswith("."):
                text, glued = "", True
            glued = glued or text in closing
            if english and text == "i":
                text = "I"
            elif english and text in _ARTICLES and not glued:
                for following in words[index + 1 : index + 2]:
                    if isinstance(following, Value) or following[0].isalnum():
                        text = article_for(_text_of(following))
            if text[:1].isalnum():
                # A stop inside "example.com" or "3.5" ends no sentence.
                if after_stop and (not glued or not index):
                    text = text[0].upper() + text[1:]
                after_stop = False
            else:
                after_stop = after_stop or bare(word) in STOPS
        if not (glued or attach):
            parts.append(" ")
            length += 1
        parts.append(text)
        spans.append((length, length + len(text)))
        length += len(text)
        attach = isinstance(word, str) and text in _OPENING
    return "".join(parts), spans


def _text_of(word: str | Value) -> str:
    return word.text if isinstance(word, Value) else bare(word)
