"""How a value differs from another slot's, and a group from the one before it."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from mountain.language.settings import Settings, Slot
from mountain.meaning import Fact
from mountain.values import dates, forms, measures, numbers, times
from mountain.values.style import DATE, NUMBER, TEXT, TIME

UP, DOWN, SAME = "up", "down", "same"
_TURNS = "clockwise", "anticlockwise"
# Two changes running that go opposite ways.
REVERSALS = frozenset(" ".join(two) for each in ((UP, DOWN), _TURNS) for two in permutations(each))
_GROUPING = re.compile(r"(?<=\d)[, \xa0\u202f](?=\d{3}(?!\d))")
_GRADE = re.compile("([A-Z])([-−+*]?)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_AMOUNT = re.compile(r"(?<=\d)(?:st|nd|rd|th)$|[\d\s.,+\-−]")
_STEM = 3
_NUMBER = re.compile(r"(?<![\d.])-?\d{1,15}(?:\.\d{1,15})?")


class Change(NamedTuple):
    way: str
    size: float


class Comparer:
    """Remembers the last stated level of each measure, since a group may leave one out."""

    def __init__(self, settings: Settings, language: str) -> None:
        self._settings = settings
        self._language = language
        self._levels: dict[str, float | None] = {}

    def step(self, facts: Iterable[Fact]) -> dict[str, Change]:
        stated: dict[str, tuple[Slot, list[str]]] = {}
        for fact in facts:
            slot = self._settings.slot(fact.slot)
            if slot.scale and fact.value:
                stated.setdefault(slot.measure or fact.slot, (slot, []))[1].append(fact.value)
        changes = {}
        for measure, (slot, values) in stated.items():
            circular = slot.scale == "circular"
            if circular:
                now = _bearing(tuple(values), slot.points)
            else:
                known = [n for v in values if (n := level(v, slot, self._language)) is not None]
                now = sum(known) / len(known) if known else None
            before, self._levels[measure] = self._levels.get(measure), now
            if now is None or before is None:
                continue
            step, ways = now - before, (UP, DOWN)
            if circular:
                half = len(slot.points) / 2
                step, ways = (step + half) % (2 * half) - half, _TURNS
                if abs(step) > half - 0.01:
                    continue
            changes[measure] = change(step, ways)
        return changes


def change(step: float, ways: tuple[str, str] = (UP, DOWN)) -> Change:
    size = round(abs(step), 6)
    return Change(ways[step < 0] if size else SAME, size)


def level(value: str, slot: Slot, language: str) -> float | None:
    """Where a value lies on its slot's scale. A range lies at its middle, and A is above B."""
    if slot.unit and (amount := measures.in_unit(value, slot.unit)) is not None:
        return amount
    found = forms.level(value, slot, language)
    if found is None and (grade := _GRADE.fullmatch(value)):
        return ord("Z") - ord(grade[1]) + {"+": 0.3, "*": 0.3, "": 0}.get(grade[2], -0.3)
    if found is None and slot.scale == "numeric" and (within := numbers_in(value)):
        size = measures.size(value)
        return sum(within) / len(within) if size is None else size
    return found


def converted(
    first: str, second: str, one: Slot, other: Slot, language: str
) -> tuple[float, float] | None:
    """Two amounts that their slots' own scales cannot compare: "59:30" and "1:02:10"."""
    if DATE in (one.type, other.type) or first.isalpha():
        return dates.within_a_period(first, second, language)
    if one.type == other.type == TIME and times.parse(first) and times.parse(second):
        return None
    if one.type == other.type == NUMBER and unit_of(first) == unit_of(second):
        return None
    if found := measures.against_range(first, second):
        return found
    if found := measures.against_range(second, first):
        return found[1], found[0]
    is_bare = TEXT in (one.type, other.type) and not (unit_of(first) or unit_of(second))
    return None if is_bare and numbers.parse(first) else measures.on_one_scale(first, second)


def unit_of(value: str) -> str:
    return _AMOUNT.sub("", value).casefold()


def differ_in_unit(first: str, second: str) -> bool:
    """Not if one has none, or only has its unit in the singular."""
    starts = {unit_of(value)[:_STEM] for value in (first, second) if numbers_in(value) != [1]}
    return len(starts - {""}) > 1


def numbers_in(text: str) -> list[float]:
    """A comma is a decimal mark unless it sets off three digits."""
    text = _DECIMAL_COMMA.sub(".", _GROUPING.sub("", text.replace("−", "-")))
    return [float(number) for number in _NUMBER.findall(text)]


def is_bearing(value: str, points: tuple[str, ...]) -> bool:
    return _directions(value, points) is not None


@lru_cache(maxsize=1024)
def _directions(value: str, points: tuple[str, ...]) -> complex | None:
    """The sum of the unit vectors of a point, or of a range of points such as S-SW."""
    names, value = [point.casefold() for point in points], value.casefold()
    parts = [value] if value in names else value.split("-")
    if not all(part in names for part in parts):
        return None
    return sum((cmath.rect(1, math.tau * names.index(part) / len(names)) for part in parts), 0j)


@lru_cache(maxsize=1024)
def _bearing(values: tuple[str, ...], points: tuple[str, ...]) -> float | None:
    """The middle of the values, counted in points from the first."""
    total = sum((_directions(value, points) or 0j for value in values), 0j)
    return cmath.phase(total) * len(points) / math.tau if abs(total) > 1e-6 else None


def is_grade(value: str) -> bool:
    """Whether it may be a point on a scale, as "B+" and "severe" may and a name may not."""
    return len(value) < 3 or value.islower()
