"""Capitals, spacing and articles. Values pass through untouched."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mountain.text.english import article_for, is_english, is_noun_like, singular
from mountain.text.lexicon import is_counted
from mountain.text.words import APOSTROPHES, GLUE, LINE_BREAK, STOPS, bare, is_glued

_CLOSING = frozenset(",.)]")
# French sets these off with a space, so they keep the corpus's spacing there.
_HIGH_PUNCTUATION = frozenset("!?;:")
_ARTICLES = ("a", "an")
_SUBJECTS = ("i", "I", "we", "you", "it", "they", "there", "this", "that", "the")
MOST_MODIFIERS = 3
_OWNED = re.compile(r"([A-Z]\w+['’]s|my|your|our|his|her|their)( [a-z]|$)")
_NONE: Mapping[str, str] = {}
_OPENING = frozenset(("(", "[", "¿", "¡", LINE_BREAK))


class Value(NamedTuple):
    """Characters that must come out as they are, but for a `capital` at the start of a sentence.

    One that `is_bare` takes no "a", before itself or before so many `modifiers`.
    """

    text: str
    glued: bool = False
    capital: bool = False
    is_bare: bool = False
    modifiers: int = 0


def lay_out(
    words: Sequence[str | Value], language: str, articles: Mapping[str, str] = _NONE
) -> tuple[str, list[tuple[int, int]]]:
    """The finished text, and where each word stands in it. `articles` overrule "a" and "an"."""
    english = is_english(language)
    closing = _CLOSING if language.startswith("fr") else _CLOSING | _HIGH_PUNCTUATION
    parts: list[str] = []
    spans: list[tuple[int, int]] = []
    length, held, after_stop, attach = 0, 0, True, True
    for index, word in enumerate(words):
        before = words[index - 1] if index else ""
        after = words[index + 1] if index + 1 < len(words) else ""
        if isinstance(word, Value) and index < held:
            spans.append((length - len(word.text), length))
            continue
        if isinstance(word, Value):
            # Only a stop can have parted it from the word before: "$5" may open a sentence.
            is_parted = _text_of(before).isascii() and _text_of(before) in STOPS
            text, glued = word.text, word.glued and not is_parted
            if after_stop and word.capital and text.partition(" ")[0].islower():
                text = text[0].upper() + text[1:]
            after_stop, held = False, index + 1 + _repeated(text, words, index)
        else:
            text, glued = bare(word), is_glued(word)
            is_spare = text in _ARTICLES and _leads_to_a_bare_value(words, index)
            if index < held or is_spare or _is_held_by_a_value(text, before, after):
                spans.append((length, length))
                after_stop = after_stop or text in STOPS
                continue
            is_smile = text in ":;" and after == GLUE + ")"
            glued = glued or (text in closing and not is_smile) or text == LINE_BREAK
            glued = glued or english and text == "'s"
            glued = glued or (
                after_stop
                and not _text_of(before).isascii()
                and _text_of(before) in STOPS - {"؟", "।"}
            )
            text = _in_english(text, glued, after, articles) if english else text
            text += "," * (english and (after_stop or before == "and") and _answers(text, after))
            text = text[0] if english and _is_of_many(text, before, after) else text
            text += "s" * (english and glued and _lacks_its_s(words, index))
            if text[:1].isalnum():
                # A stop inside "example.com" or "3.5" ends no sentence.
                if after_stop and (not is_glued(word) or not index):
                    text = text[0].upper() + text[1:]
                after_stop = False
            else:
                after_stop = (after_stop or text in STOPS) and text != ","
        if not (glued or attach):
            parts.append(" ")
            length += 1
        parts.append(text)
        spans.append((length, length + len(text)))
        length += len(text)
        attach = isinstance(word, str) and text in _OPENING
    text = "".join(parts).rstrip(LINE_BREAK)
    if len(text) < length:
        spans = [(min(start, len(text)), min(end, len(text))) for start, end in spans]
    return text, spans


def _repeated(value: str, words: Sequence[str | Value], index: int) -> int:
    """How many of the next words the value ends with: "fast food" brings its own noun."""
    if " " not in value:
        return 0
    value, run, count = value.casefold(), "", 0
    for number, word in enumerate(words[index + 1 : index + 7], 1):
        is_common = isinstance(word, Value) and word.text.islower() and not word.glued
        if not (is_common or isinstance(word, str) and word.isalpha()):
            break
        run += " " + _text_of(word).casefold()
        count = number if value.endswith(run) else count
    return count


def _leads_to_a_bare_value(words: Sequence[str | Value], index: int) -> bool:
    following = enumerate(words[index + 1 : index + 2 + MOST_MODIFIERS])
    return any(isinstance(w, Value) and w.is_bare and w.modifiers == at for at, w in following)


def _is_held_by_a_value(text: str, before: str | Value, after: str | Value) -> bool:
    """ "Acme Inc." brings its own stop, "The Mill" its article, "Jo's room" its owner."""
    if isinstance(before, Value) and text == ".":
        return before.text.endswith((".", "!", "?"))
    if isinstance(after, Value) and text == "the" and _OWNED.match(after.text):
        return True
    if isinstance(after, Value) and text.isalpha():
        first, space, _ = after.text.casefold().partition(" ")
        return bool(space) and (first == text.casefold() or {first, text} <= {*_ARTICLES, "the"})
    return False


def _answers(text: str, after: str | Value) -> bool:
    """ "Yes they do" lacks its comma."""
    return text in ("yes", "no") and isinstance(after, str) and after.partition("'")[0] in _SUBJECTS


def _lacks_its_s(words: Sequence[str | Value], index: int) -> bool:
    """ "The Kings' win" shows "the Heat's win". Not in a quotation, or before an ending."""
    if words[index] not in APOSTROPHES or not isinstance(owner := words[index - 1], Value):
        return False
    is_other = any(word in ("'", "‘") for word in words[:index])
    is_other |= any(isinstance(word, str) and is_glued(word) for word in words[index + 1 :][:1])
    return owner.text[-1:].isalpha() and owner.text[-1] not in "sSzx" and not is_other


def _is_of_many(ending: str, owner: str | Value, owned: str | Value) -> bool:
    """ "The Saints'", but "James's"."""
    if ending not in ("'s", "’s") or not isinstance(owner, Value):
        return False
    if isinstance(owned, str) and (not is_noun_like(owned) or owned.endswith(("ing", "ed"))):
        return False  # "Miles's moving".
    last = owner.text.rpartition(" ")[2].lower()
    return last.endswith("s") and is_counted(singular(last)) and singular(last) != last


def _in_english(text: str, glued: bool, after: str | Value, articles: Mapping[str, str]) -> str:
    if text == "i":
        return "I"
    if (
        text in _ARTICLES
        and not glued
        and after
        and (isinstance(after, Value) or after[0].isalnum())
    ):
        return articles.get(_text_of(after)) or article_for(_text_of(after))
    return text


def _text_of(word: str | Value) -> str:
    return word.text if isinstance(word, Value) else bare(word) if word else ""
