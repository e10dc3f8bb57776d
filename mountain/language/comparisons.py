"""How a number differs from another slot's, and a group from the one before it."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from mountain.language.settings import Settings, Slot
from mountain.meaning import Fact

VERSUS, SIZE = " vs ", " size:"
_GROUPING = re.compile(r"(?<=\d)[, \xa0\u202f](?=\d{3}(?!\d))")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_NUMBER = re.compile(r"(?<![\d.])-?\d{1,15}(?:\.\d{1,15})?")


@dataclass(frozen=True, slots=True)
class Change:
    """`size` is the logarithm of the step, rounded: small steps often go unmentioned."""

    measure: str
    way: str
    size: int

    @property
    def condition(self) -> str:
        return f"{self.measure}:{self.way}"


class Comparer:
    """Remembers the last stated level of each measure, since a group may leave one out."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._levels: dict[str, float | None] = {}

    def step(self, facts: Iterable[Fact]) -> tuple[Change, ...]:
        stated: dict[str, tuple[Slot, list[str]]] = {}
        for fact in facts:
            slot = self._settings.slot(fact.slot)
            if slot.scale and fact.value:
                stated.setdefault(slot.measure or fact.slot, (slot, []))[1].append(fact.value)
        changes = []
        for measure, (slot, values) in stated.items():
            circular = slot.scale == "circular"
            level = _bearing(values, slot.points) if circular else _mean(values)
            before, self._levels[measure] = self._levels.get(measure), level
            if level is None or before is None:
                continue
            step, ways = level - before, ("up", "down")
            if circular:
                half = len(slot.points) / 2
                step, ways = (step + half) % (2 * half) - half, ("clockwise", "anticlockwise")
                if abs(step) > half - 0.01:
                    continue
            way = "same" if abs(step) < 1e-9 else ways[step < 0]
            changes.append(Change(measure, way, int(math.log2(1.001 + abs(step)))))
        return tuple(changes)


def between_slots(facts: Iterable[Fact], settings: Settings) -> Iterator[str]:
    """Conditions such as `scored vs conceded:up`, for the slots that the settings compare."""
    values = {fact.slot: fact.value or "" for fact in facts}
    for first, second in settings.compared:
        a, b = _mean([values.get(first, "")]), _mean([values.get(second, "")])
        if a is not None and b is not None:
            yield f"{first}{VERSUS}{second}:{'same' if a == b else 'up' if a > b else 'down'}"


def sizes(fact: Fact, slot: Slot) -> list[str]:
    """Conditions such as `climb size:over 300`, one for each of the slot's thresholds."""
    level = _mean([fact.value or ""]) if slot.thresholds else None
    if level is None:
        return []
    return [f"{fact.slot}{SIZE}{'over' if level > t else 'up to'} {t}" for t in slot.thresholds]


def numbers_in(text: str) -> list[float]:
    """A comma is a decimal mark unless it sets off three digits."""
    text = _DECIMAL_COMMA.sub(".", _GROUPING.sub("", text.replace("−", "-")))
    return [float(number) for number in _NUMBER.findall(text)]


def _mean(values: list[str]) -> float | None:
    numbers = [number for value in values for number in numbers_in(value)]
    return sum(numbers) / len(numbers) if numbers else None


def is_bearing(value: str, points: tuple[str, ...]) -> bool:
    return _directions(value, points) is not None


@lru_cache(maxsize=64)
def _directions(value: str, points: tuple[str, ...]) -> complex | None:
    """The sum of the unit vectors of a point, or of a range of points such as S-SW."""
    names, value = [point.casefold() for point in points], value.casefold()
    parts = [value] if value in names else value.split("-")
    if not all(part in names for part in parts):
        return None
    return sum((cmath.rect(1, math.tau * names.index(part) / len(names)) for part in parts), 0j)


def _bearing(values: list[str], points: tuple[str, ...]) -> float | None:
    """The middle of the values, counted in points from the first."""
    total = sum((_directions(value, points) or 0j for value in values), 0j)
    return cmath.phase(total) * len(points) / math.tau if abs(total) > 1e-6 else None
