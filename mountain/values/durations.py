"""Lengths of time. Seconds have forms: "4 min 28 s", "4:28". Minutes may be told in English
hours, "an hour and a half", by some of a slot's phrases.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from mountain.values import cldr
from mountain.values.searching import fold, occurrences
from mountain.values.style import HOURS, Match

_UNITS = ("hour", "minute", "second")
_SIGNS = {"h min s": (" h", " min", " s"), "hr min sec": (" hr", " min", " sec"), "hms": "hms"}
_SPELLED, _CLOCK = ("long and", "long"), "h:mm:ss"
FORMS = tuple(f"seconds as {style}" for style in (*_SPELLED, *_SIGNS, _CLOCK))
_COUNT = r"(\d+|[a-z]+(?:-[a-z]+)?)"
_DURATION = re.compile(
    rf"\bhalf an hour|\b{_COUNT}( and a half)? (?:hour|hr)s?\b( and a half)?"
    rf"(?:,?(?: and)? {_COUNT} min(?:ute)?s?\b)?"
)


def find(minutes: int, folded: str) -> list[Match]:
    found = []
    for said in _DURATION.finditer(folded) if "hour" in folded or "hr" in folded else ():
        hours, rest = divmod(minutes - 30 * bool(said[2] or said[3] or not said[1]), 60)
        if _is_count(said[1], hours) and _is_count(said[4], rest):
            found.append(Match(*said.span(), aspect=HOURS))
    return found


def _is_count(said: str | None, count: int) -> bool:
    if said is None or said in ("a", "an"):
        return count == bool(said)
    return said == str(count) or 0 < count < 100 and said == cldr.spelled(count, "en")


def write(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [(hours, "hour")] * bool(hours) + [(rest, "minute")] * bool(rest or not hours)
    return " and ".join(cldr.duration(count, unit, "en") for count, unit in parts)


@lru_cache(maxsize=20_000)
def write_seconds(seconds: int, form: str, language: str) -> str:
    style = form.removeprefix("seconds as ")
    counts = (seconds // 3600, seconds // 60 % 60, seconds % 60)
    if style == _CLOCK:
        return ("{0}:{1:02}:{2:02}" if counts[0] else "{1}:{2:02}").format(*counts)
    places = [at for at, count in enumerate(counts) if count] or [2]
    if style in _SIGNS:
        return " ".join(f"{counts[at]}{_SIGNS[style][at]}" for at in places)
    *others, last = (cldr.duration(counts[at], _UNITS[at], language) for at in places)
    two, middle, _ = cldr.list_joiners(language) if style == _SPELLED[0] else "   "
    return middle.join(others) + two * bool(others) + last


def find_seconds(seconds: int, folded: str, language: str) -> Iterator[Match]:
    """Under a minute, a match may be only a number and its noun."""
    first = str(seconds // 3600 or seconds // 60 or seconds)
    for said, forms in _spellings(seconds, language) if first in folded else ():
        for start, end in occurrences(said, folded):
            yield Match(start, end, forms, lossy=seconds < 60)


@lru_cache(maxsize=4096)
def _spellings(seconds: int, language: str) -> list[tuple[str, tuple[str, ...]]]:
    """Each with the forms that give it."""
    forms: dict[str, list[str]] = {}
    for form in FORMS:
        forms.setdefault(fold(write_seconds(seconds, form, language)), []).append(form)
    return [(said, tuple(own)) for said, own in forms.items()]
