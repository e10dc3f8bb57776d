"""Times of day. A form is a pattern such as `{h}:{mm} {pm}`, read off the texts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from mountain.values import cldr
from mountain.values.searching import fold, occurrences
from mountain.values.style import EXACT, TIMESTAMP, Match, Style

_VALUE = re.compile(r"(\d\d?)(?::(\d\d)(?::00)?)?(?: ?([ap])\.?m\.?)?", re.IGNORECASE)
_FIELD = re.compile(r"\{([^{}]+)\}")
_PERIODS = {"pm": "am", "PM": "AM", "p.m.": "a.m.", "P.M.": "A.M.", "Pm": "Am"}
_NUMBERS = ("H", "HH", "h", "hh", "mm")
_CLOCK = re.compile(
    r"(?<![\d:$£€])(?<!\d[.,])(\d\d?)(?:([:.h点時时]| h )(\d\d)|( ?h\b|[点時时]))?(?![.,:]?\d)"
)


class Clock(NamedTuple):
    hour: int
    minute: int


_IN_ENGLISH = {Clock(12, 0): ("noon", "midday"), Clock(0, 0): ("midnight",)}


@lru_cache(maxsize=5_000)
def parse(value: str) -> Clock | None:
    found = _VALUE.fullmatch(stamp[2] if (stamp := TIMESTAMP.fullmatch(value)) else value)
    if not found or not (found[2] or found[3]):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if minute > 59 or hour > (12 if found[3] else 23):
        return None
    return Clock(hour % 12 + 12 * (found[3].lower() == "p") if found[3] else hour, minute)


def is_form(form: str) -> bool:
    fields = set(_FIELD.findall(form))
    return form == EXACT or bool(fields) and fields <= {*_NUMBERS, *_PERIODS, "period"}


def write(value: str, style: Style, aspect: str, language: str) -> str | None:
    clock = parse(value)
    if clock is None:
        return None
    form = style.form_for(0, not clock.minute)
    if form == EXACT:
        return value
    if clock.minute and "{mm}" not in form:  # The texts showed whole hours only.
        form = re.sub(r"(\{[hH]+\})( ?h\b|[点時时])?", _with_minutes, form)
    return _FIELD.sub(lambda field: _field(field[1], clock, language), form)


def _with_minutes(hours: re.Match[str]) -> str:
    return hours[1] + {None: ":", " h": " h "}.get(hours[2], hours[2]) + "{mm}"


def _field(name: str, clock: Clock, language: str) -> str:
    if name in _NUMBERS:
        number = {"H": clock.hour, "h": clock.hour % 12 or 12, "m": clock.minute}[name[0]]
        return f"{number:0{len(name)}}"
    return _periods(language)[name][clock.hour >= 12]


@cache
def _periods(language: str) -> dict[str, tuple[str, str]]:
    periods = {after: (before, after) for after, before in _PERIODS.items()}
    if language == "en":
        return {**periods, "period": periods["PM"]}
    own = cldr.locale(language).day_periods["format"]["abbreviated"]
    return {**periods, "period": (own.get("am", "AM"), own.get("pm", "PM"))}


def find(value: str, text: str, folded: str, language: str) -> list[Match]:
    """Twelve hours with no "am" or "pm" do not say the time, so they are no match."""
    clock = parse(value)
    if clock is None:
        return []
    exact = occurrences(fold(value), folded)
    found = {span: Match(*span, (EXACT,)) for span in exact}
    for word in _IN_ENGLISH.get(clock, ()) if language == "en" else ():
        found |= {span: Match(*span) for span in occurrences(word, folded)}
    for said in _CLOCK.finditer(text):
        if int(said[3] or 0) != clock.minute:
            continue
        minutes = f"{said[2]}{{mm}}" if said[3] else said[4] or ""
        hours = [name for name in _NUMBERS[:4] if _field(name, clock, language) == said[1]]
        for start, end, frame in _with_periods(said, clock, text, language):
            fitting = [name for name in hours if name.islower() == (frame != "%s")]
            forms = tuple(frame % f"{{{name}}}{minutes}" for name in fitting)
            if forms:
                same = (EXACT,) if (start, end) in exact else ()
                lossy = frame == "%s" and not minutes
                found[start, end] = Match(start, end, (*same, *forms), lossy=lossy)
    return list(found.values())


def _with_periods(
    said: re.Match[str], clock: Clock, text: str, language: str
) -> Iterator[tuple[int, int, str]]:
    start, end = said.span()
    yield start, end, "%s"
    for name, spellings in reversed(_periods(language).items()):
        word = spellings[clock.hour >= 12]
        for space in ("", " "):
            after = end + len(space + word)
            if text[end:after].replace("\u202f", " ") == space + word:
                if not text[after : after + 1].isalpha() or not word.isascii():
                    yield start, after, f"%s{space}{{{name}}}"
            elif name == "period" and not word.isascii() and text.endswith(word + space, 0, start):
                yield start - len(word + space), end, f"{{{name}}}{space}%s"
