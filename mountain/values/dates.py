"""Dates. A form is a pattern such as `{month} {day_th}, {year}`, read off the texts."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from mountain.text.english import ordinal_ending
from mountain.values import cldr
from mountain.values.searching import fold, occurrences
from mountain.values.style import (
    AFTER_WEEKDAY,
    DAY_FIRST,
    EXACT,
    IN_MONTH,
    MONTH_FIRST,
    TIMESTAMP,
    WEEKDAY,
    YEAR,
    Match,
    Style,
)

_ISO = re.compile(r'"?(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(?:[T ]00:00(?::00)?Z?)?"?')
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_WRITTEN = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th|\.)?[ -])?([^\W\d]{3,12})\.?"
    r"(?: (\d\d?)(?:st|nd|rd|th)?\b)?(?:,?[ -](\d{4}))?"
)
_FIELD = re.compile(r"\{(\w+)\}")
_FIELDS = {
    "day": ("day", "day_th", "dd"),
    "month": ("month", "mon", "m", "mm"),
    "year": ("year", "yy"),
    "weekday": ("weekday", "wkd"),
}
# What may stand between the parts of a date: marks, and one short word such as "of" or "de".
_BETWEEN = re.compile(r"[-/.,年月日년월일]?\s?(?:(?:of|the|de|del|de[nmr]|le|di|il|el)\s)?")
_WEEKDAY = re.compile(r"\{(weekday|wkd)\},? ?")
_ZONE = re.compile(r"[+-]\d\d:?\d\d$")
_LEAP_YEAR = 2000

# Days further apart than this share of a year are taken to lie in different years.
_TURN_OF_YEAR = 0.75


class Day(NamedTuple):
    """A part that the value does not give is 0."""

    year: int
    month: int
    day: int

    @property
    def ordinal(self) -> int | None:
        """Days since the year 1."""
        return date(self.year, self.month or 1, self.day or 1).toordinal() if self.year else None


@lru_cache(maxsize=50_000)
def readings(value: str, language: str) -> dict[str, Day]:
    """The days that `value` may be, by the order of day and month that each assumes."""
    found: dict[str, Day] = {}
    if iso := _ISO.fullmatch(stamp[1] if (stamp := TIMESTAMP.fullmatch(value)) else value):
        found[""] = Day(int(iso[1]), int(iso[2]), int(iso[3] or 0))
    elif numeric := _NUMERIC.fullmatch(value):
        first, second, year = int(numeric[1]), int(numeric[3]), int(numeric[4])
        year += 0 if len(numeric[4]) == 4 else 2000 if year < 69 else 1900  # As POSIX has it.
        found = {DAY_FIRST: Day(year, second, first), MONTH_FIRST: Day(year, first, second)}
    elif (written := _WRITTEN.fullmatch(value)) and any(written.group(1, 3, 4)):
        month = _month_numbers(language).get(fold(written[2]), 0)
        found[""] = Day(int(written[4] or 0), month, int(written[1] or written[3] or 0))
    return {order: day for order, day in found.items() if _exists(day)}


def is_season(value: str) -> bool:
    """Whether it may be two years in a row, as `2007-08` is, and so no month."""
    first, _, second = value.partition("-")
    return first.isdecimal() and second == f"{(int(first[-4:]) + 1) % 100:02}"


def _exists(day: Day) -> bool:
    try:
        date(day.year or _LEAP_YEAR, day.month, day.day or 1)
    except ValueError:
        return False
    return True


def parse(value: str, style: Style, language: str) -> Day | None:
    """None if it is no date, or could be two."""
    if len(value) == 4 and value.isascii() and value.isdigit() and int(value):
        return Day(int(value), 0, 0)
    found = readings(value, language)
    if style.dates in found:
        return found[style.dates]
    return next(iter(found.values())) if len(set(found.values())) == 1 else None


@lru_cache(maxsize=20_000)
def within_a_period(first: str, second: str, language: str) -> tuple[float, float] | None:
    """Two moments of one day, two weekdays, two months, or two days that have no year."""
    stamps = [found for value in (first, second) if (found := TIMESTAMP.fullmatch(value))]
    if len(stamps) == 2 and len({(each[1], *_ZONE.findall(each[0])) for each in stamps}) == 1:
        start, end = (int(each[2][:-3]) / 24 + int(each[2][-2:]) / 1440 for each in stamps)
        return start, end
    if first.title() in cldr.WEEKDAYS and second.title() in cldr.WEEKDAYS:
        return cldr.WEEKDAYS.index(first.title()), cldr.WEEKDAYS.index(second.title())
    days = [readings(value, language).get("") for value in (first, second)]
    if days[0] and days[1] and not (days[0].year or days[1].year):
        a, b = (day._replace(year=_LEAP_YEAR).ordinal or 0 for day in filter(None, days))
        year = 366
    elif first.title() in cldr.MONTHS and second.title() in cldr.MONTHS:
        a, b, year = cldr.MONTHS.index(first.title()), cldr.MONTHS.index(second.title()), 12
    else:
        return None
    # 3 January is soon after 28 December.
    return a - math.copysign(year, a - b) * (abs(a - b) > _TURN_OF_YEAR * year), b


def is_form(form: str) -> bool:
    fields = set(_FIELD.findall(form))
    return (
        form == EXACT or bool(fields) and fields <= {f for each in _FIELDS.values() for f in each}
    )


def write(value: str, style: Style, aspect: str, language: str) -> str | None:
    day = parse(value, style, language)
    if day is None:
        return None
    fields = _fields(day, language)
    if aspect in (YEAR, WEEKDAY):
        return fields.get(aspect)
    if aspect.startswith(IN_MONTH):
        month = _fields(day._replace(day=0), language).get("month")
        return f"{month}{aspect.removeprefix(IN_MONTH)}{day.year}" if month and day.year else None
    form = style.form
    if aspect.startswith(AFTER_WEEKDAY):
        if not all(day):
            return None
        form = "{weekday}" + aspect.removeprefix(AFTER_WEEKDAY) + _WEEKDAY.sub("", form)
    if not day.day and day.month and form not in (EXACT, "{month}"):
        form = "{month} {year}"
    elif not day.year:
        form = re.sub(r"[\s,/.-]*\{(year|yy)\}", "", _WEEKDAY.sub("", form))
    if form == EXACT or not fields.keys() >= set(_FIELD.findall(form)):
        return value
    return _FIELD.sub(lambda field: fields[field[1]], form)


@lru_cache(maxsize=10_000)
def _fields(day: Day, language: str) -> dict[str, str]:
    locale, fields = cldr.locale(language), dict[str, str]()
    if day.year:
        fields |= {"year": str(day.year), "yy": f"{day.year % 100:02}"}
    if day.month:
        names = locale.months["format" if day.day else "stand-alone"]
        fields |= {"month": names["wide"][day.month], "mon": names["abbreviated"][day.month]}
        fields |= {"m": str(day.month), "mm": f"{day.month:02}"}
    if day.day:
        endings = {"en": ordinal_ending(day.day), "fr": "er" * (day.day == 1)}
        fields |= {"day": str(day.day), "dd": f"{day.day:02}"}
        fields["day_th"] = f"{day.day}{endings.get(language, '')}"
    if all(day):
        names, weekday = locale.days["format"], date(*day).weekday()
        fields |= {"weekday": names["wide"][weekday], "wkd": names["abbreviated"][weekday]}
    return fields


@cache
def _month_numbers(language: str) -> dict[str, int]:
    return {
        fold(name).rstrip("."): number
        for each in ("en", language)
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in cldr.locale(each).months[context][width].items()
    }


class _Part(NamedTuple):
    start: int
    end: int
    role: str
    fields: tuple[str, ...]


def find(value: str, day: Day, text: str, folded: str, language: str) -> list[Match]:
    """A day alone ("the 12th") is true only in one month, so it is no match."""
    exact = occurrences(fold(value), folded)
    parts = _parts(day, folded, language)
    found = [Match(start, end, (EXACT,)) for start, end in exact]
    for run in (run for part in parts for run in _runs([part], parts, folded)):
        start, end, roles = run[0].start, run[-1].end, {part.role for part in run}
        if roles >= ({"day", "month"} if day.day else {"month", "year"}) or (
            not day.day and len(run) == 1 and "month" in run[0].fields and text[start].isalpha()
        ):
            gaps = [text[a.end : b.start] for a, b in zip(run, run[1:], strict=False)]
            in_digits = all(folded[part.start].isdigit() for part in run)
            if not (in_digits and any(gap[:1] in " ," for gap in gaps)):
                same = (EXACT,) if (start, end) in exact else ()
                found.append(_match(run, gaps, same, language))
        elif [part.role for part in run] == ["month", "year"] and text[start].isalpha():
            if text[run[1].start : end] != str(day.year):
                continue  # "May 25" is a day, even in 2025.
            between = text[run[0].end : run[1].start]
            found.append(Match(start, end, (), IN_MONTH + between, lossy=True))
        elif len(run) == 1 and run[0].fields[0] in (YEAR, WEEKDAY) and day.month:
            found.append(Match(start, end, (), run[0].fields[0], lossy=True))
    return list({(match.start, match.end): match for match in found}.values())


def _match(run: list[_Part], gaps: list[str], same: tuple[str, ...], language: str) -> Match:
    """An article after the weekday takes its case from the phrase: "am Montag, dem 3. Mai"."""
    start, end = run[0].start, run[-1].end
    if language != "en" and WEEKDAY in run[0].fields and gaps and gaps[0].strip(", ").isalpha():
        return Match(start, end, tuple(_patterns(run[1:], gaps[1:])), AFTER_WEEKDAY + gaps[0])
    return Match(start, end, (*same, *_patterns(run, gaps)))


def _parts(day: Day, folded: str, language: str) -> list[_Part]:
    fields = _fields(day, language)
    places: dict[tuple[int, int, str], list[str]] = {}
    for role, names in _FIELDS.items():
        for name in filter(fields.__contains__, names):
            word = re.escape(fold(fields[name]))
            edge = r"\d" if word[0].isdigit() else "[a-z]"
            for found in re.finditer(f"(?<!{edge}){word}(?!{edge})", folded):
                places.setdefault((*found.span(), role), []).append(name)
    return [_Part(*place, tuple(names)) for place, names in sorted(places.items())]


def _runs(run: list[_Part], parts: list[_Part], folded: str) -> Iterator[list[_Part]]:
    yield run
    roles, end = {part.role for part in run}, run[-1].end
    for part in parts:
        near = part.role not in roles and 0 <= part.start - end <= 8
        if near and _BETWEEN.fullmatch(folded, end, part.start):
            yield from _runs([*run, part], parts, folded)


def _patterns(run: list[_Part], gaps: list[str]) -> Iterator[str]:
    for fields in product(*(part.fields for part in run)):
        yield "".join(f"{{{field}}}{gap}" for field, gap in zip(fields, [*gaps, ""], strict=True))
