"""Traits of a value that the words around it may agree with, in any language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from mountain.language.predicates import Kind, Level
from mountain.language.settings import Settings, Slot
from mountain.meaning import Fact
from mountain.text.english import PREPOSITIONS, head_of, singular
from mountain.text.lexicon import (
    is_adjective,
    is_common_word,
    is_counted,
    is_gradable,
    is_past,
    is_superlative,
    owner_in,
)
from mountain.values import cldr, dates, numbers, texts
from mountain.values.style import DATE, NUMBER, TEXT

KINDS = [Kind.LENGTH, Kind.ORDINAL, Kind.INITIAL, Kind.FINAL, Kind.SHAPE, Kind.TYPE, Kind.BREVITY]
AN_ADJECTIVE, A_PARTICIPLE, A_SUPERLATIVE = "an adjective", "a participle", "a superlative"
ADJECTIVES = frozenset([AN_ADJECTIVE, A_PARTICIPLE, A_SUPERLATIVE])
AN_OWNER = "an owner's name"
# A verb takes these as it does no other value: "turn it off".
_PARTICLES = ("on", "off", "up", "down", "in", "out")
_MANY = frozenset(("all", "both", "several", "some", "many", "multiple", "unlimited"))
_VOWELS = frozenset("aeiouæœøαεηιουωаеиоуыэюяіє") | {chr(code) for code in range(0x1161, 0x1176)}


def kinds_of(slot: Slot, language: str) -> list[Kind]:
    """Those in which the slot's values can differ."""
    idle = {Kind.ORDINAL: language == "en", Kind.FINAL: slot.type != TEXT}
    return [kind for kind in KINDS if not idle.get(kind, kind is Kind.TYPE and not slot.name_words)]


def trait(
    kind: Kind, facts: Sequence[Fact], slot: Slot, settings: Settings, language: str
) -> Level:
    first, last = facts[0].value or "", facts[-1].value or ""
    if not first or not last:
        return ""
    if kind is Kind.LENGTH:
        return len(facts)
    if kind is Kind.ENDING:
        return "-" + last[-3:].casefold()
    if kind is Kind.SHORT_ENDING:
        return "-" + stem_and_ending(last)[1].casefold()
    if kind is Kind.FIRST_ENDING:
        return "-" + first.replace("_", " ").strip().partition(" ")[0][-1:].casefold()
    if kind is Kind.BREVITY:
        return str(len(first).bit_length())
    is_number = slot.type == NUMBER and len(facts) == 1
    if kind is Kind.PLURAL:
        if is_number and (category := _plural_category(first, language)):
            return category
        if is_number and language == "en" and first.lower() in _MANY:
            return "other"
        is_plural = language == "en" and is_common(last, slot, settings)
        is_plural = is_plural and _is_plural_noun(last.lower())
        return "other" if len(facts) > 1 or is_plural else "one"
    quantity = numbers.parse(first) if is_number else None
    if kind is Kind.ORDINAL:
        # English endings are an aspect of the number itself.
        return (
            cldr.ordinal_category(quantity.number, language)
            if quantity and language != "en"
            else ""
        )
    if kind is Kind.INITIAL:
        article = texts.article_of(first.replace("_", " ")).strip().casefold()
        if article in settings.articles:
            return article
        if language == "en" and first.startswith(("a ", "an ")):
            return "a"
        if language == "en" and owner_in(first):
            return AN_OWNER
        # English "a" and "an" go by sound, which is settled when the text is finished.
        return "letter" if language == "en" else _sound(first[0], 0)
    if kind is Kind.TYPE:
        words = first.replace("_", " ").split() or [""]
        if words[0] in slot.name_words and "".join(words[1:2]).islower():
            return " ".join(words[:2])  # "The University of Kent", but "Keele University".
        known = (word for word in (words[0], words[-1]) if word in slot.name_words)
        is_kind = words[1:2] == ["of"] and slot.name_words and is_common_word(words[0].lower())
        return next(known, "… of …" if is_kind else "plain")
    if kind is Kind.FINAL:
        return ("s" if last[-1] == "s" else _sound(last[-1], -1)) if slot.type == TEXT else ""
    if quantity:
        return f"{quantity.prefix}#{quantity.suffix.rstrip('s')}"
    if slot.type == DATE and (day := dates.parse(first, slot, language)):
        return "a day" if day.day else "a month or year"
    if language == "en" and last.lower() in _PARTICLES:
        return "a particle"
    if language == "en" and first.replace("_", " ").partition(" ")[0] in PREPOSITIONS:
        return "a phrase with its own preposition"
    if language == "en" and last.endswith("ing") and settings.titles:
        return "an activity"
    if language == "en" and settings.titles and "lower case" in slot.form:
        head = last.lower().split()[-1]
        if is_counted(head):
            return "a count noun"
        is_described = head.endswith("ed") and is_past(head) or is_adjective(head)
        return AN_ADJECTIVE if is_described else "a mass noun"
    is_small = is_common(last, slot, settings)
    word = re.split("[ _]", last.lower())[-1]
    if language == "en" and is_small and word.endswith(("ed", "wn", "en")) and is_past(word):
        return A_PARTICIPLE
    if language == "en" and is_small and is_superlative(re.split("[ _]", first.lower())[0]):
        return A_SUPERLATIVE
    # "A classic" is a noun as well, but "a high" seldom is.
    is_described = language == "en" and is_small and is_adjective(word)
    if is_described and (is_gradable(word) or not is_counted(word)):
        return AN_ADJECTIVE
    is_small |= first[0].islower()
    return "digits" if first[0].isdigit() else "lower case" if is_small else "a name"


@lru_cache(maxsize=4096)
def _plural_category(value: str, language: str) -> str:
    if (quantity := numbers.parse(value)) is None:
        return ""
    number = Decimal(int(quantity.number)) if quantity.is_whole else quantity.number
    return cldr.plural_category(number, language)


def is_common(value: str, slot: Slot, settings: Settings) -> bool:
    """Whether texts write it in lower case, as they may a code: `SUNNY`."""
    is_lowered = "lower case" in slot.form or "all small" in slot.form and value.isupper()
    return value.islower() or is_lowered and not settings.titles


def has_common_value(fact: Fact, settings: Settings) -> bool:
    return is_common(fact.value or "", settings.slot(fact.slot), settings)


def stem_and_ending(word: str) -> tuple[str, str]:
    """The ending is its last letter, or the last two where that is "s"."""
    at = -1 - word.endswith("s")
    return word[:at], word[at:]


def _is_plural_noun(value: str) -> bool:
    head = head_of(value)
    return singular(head) != head


def starts_with_vowel(text: str) -> bool:
    return bool(text) and _sound(text[0], 0) == "vowel"


def _sound(letter: str, end: int) -> str:
    base = unicodedata.normalize("NFD", letter.casefold())
    base = "".join(part for part in base if not unicodedata.combining(part)) or base
    if not base[end].isalpha():
        return "digit" if base[end].isdigit() else "mark"
    return "vowel" if base[end] in _VOWELS else "consonant"
