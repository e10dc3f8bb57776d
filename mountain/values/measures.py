"""The amounts in values that are more than one number: "1:02:30", "2 GB", "3-1", "Q3 2026"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_MOST_LETTERS, _LAST_HOUR = 40, 23
_ELAPSED = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)")
_VERSION = re.compile(r"v?\d+(?:\.\d+){2,3}")
_PERIOD = re.compile(r"(?i)(?:([QHW])(\d\d?)[ /-]?(\d{4})|(\d{4})[ /-]?([QHW])(\d\d?))")
_IN_A_YEAR = {"Q": 4, "H": 2, "W": 53}
_RANGE = re.compile(r"(\d+(?:\.\d+)?) ?(?:[-–]|to) ?(\d+(?:\.\d+)?)(\D*)")
_FRACTION = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?/ ?\d{1,9}")
# A remark may follow each: "7-6(4) 6-3", "2-1 (aet)".
_SCORE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?[-–:/] ?(\d{1,9})(?: ?\([^()]*\))?[,;]? ?")
_PART = re.compile(r"(\d+(?:\.\d+)?) ?([^\W\d]+|['\"]|),?(?: and)? ?")
_GROUPING = re.compile(r"(?<=\d),(?=\d{3}(?!\d))|^[$£€¥]")
CURRENCY = re.compile("[$£€¥]")
_PREFIXES = {"m": 1e-3, "": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}
_TIME = {
    "ms": 1 / 60_000,
    "s sec second": 1 / 60,
    "m min minute": 1,
    "h hr hour": 60,
    "d day": 1440,
    "wk week": 10_080,
}
_LENGTH = {"mm": 0.001, "cm": 0.01, "m metre meter": 1, "km kilometre kilometer": 1000}
_LENGTH |= {'in inch inches "': 0.0254, "ft foot feet '": 0.3048, "mi mile": 1609.344}
_MASS = {"mg": 0.001, "g gram": 1, "kg kilogram": 1000, "t tonne": 1e6}
_MASS |= {"oz ounce": 28.35, "lb": 453.6, "st stone": 6350.4}
_COUNT = {"": 1, "k thousand": 1e3, "m million": 1e6, "b bn billion": 1e9}
# For each dimension, the size of each unit. Where a unit has several, the other amount decides.
_DIMENSIONS: list[dict[str, float]] = [
    {name: each for names, each in sizes.items() for name in names.split(" ")}
    for sizes in (_TIME, _LENGTH, _MASS, _COUNT, {"month": 1, "yr year": 12})
] + [
    {prefix + base: each for prefix, each in _PREFIXES.items() if prefix != "m" or is_divided}
    for bases, is_divided in ((("B", "bps", "Hz"), False), (("W", "Wh", "V", "l"), True))
    for base in bases
]

_Parts = tuple[tuple[float, str], ...]


@lru_cache(maxsize=20_000)
def on_one_scale(first: str, second: str) -> tuple[float, float] | None:
    """Times such as "59:30" are in minutes, and other amounts in the smallest of their units."""
    if max(len(first), len(second)) > _MOST_LETTERS:
        return None
    if _VERSION.fullmatch(first) and _VERSION.fullmatch(second):
        return _release(first), _release(second)
    if (start := _period(first)) and (end := _period(second)) and start[0] == end[0]:
        return start[1], end[1]
    signs = set(CURRENCY.findall(first + second))
    one, other = _parts(first, second), _parts(second, first)
    # Beside a bare number, "m" is a million only of money.
    is_unclear = len(signs) > 1 or not signs and {unit for _, unit in one + other} == {"m", ""}
    for sizes in _DIMENSIONS if one and other and not is_unclear else ():
        found = {unit: _size(unit, sizes) for _, unit in one + other}
        if smallest := min(found.values()):
            smallest = 1 if ":" in first + second else smallest
            a, b = (sum(n * found[unit] for n, unit in each) / smallest for each in (one, other))
            return a, b
    return None


def in_unit(value: str, unit: str) -> float | None:
    amounts = on_one_scale(value, f"1 {unit}")
    return amounts[0] / amounts[1] if amounts else None


def usual_unit(values: Iterable[str]) -> str:
    """Only where the values have several, which can be converted to it."""
    parts = (_parts(value) for value in sorted(set(values)) if not value[-1:].isdigit())
    usual, *others = [u for u, _ in Counter(u for p in parts for _, u in p).most_common()] or [""]
    return usual * any(in_unit(f"1 {usual}", other) not in (None, 1) for other in others)


def against_range(amount: str, span: str) -> tuple[float, float] | None:
    """An amount, and the point of a range that is nearest to it, so that within is equal."""
    ends = _RANGE.fullmatch(span) if len(span) <= _MOST_LETTERS else None
    if not ends or len(parts := _parts(amount)) != 1 or float(ends[1]) >= float(ends[2]):
        return None
    count, unit = parts[0]
    if unit and ends[3].strip() not in ("", unit):
        if (converted := in_unit(amount, ends[3].removeprefix(" "))) is None:
            return None
        count = converted
    return count, min(max(count, float(ends[1])), float(ends[2]))


@lru_cache(maxsize=20_000)
def size(value: str) -> float | None:
    """A length of time in minutes, an amount in several units, or the first number of "7/12"."""
    if fraction := _FRACTION.fullmatch(value):
        return float(fraction[1])
    parts = _parts(value.lstrip("+-−"))
    for sizes in _DIMENSIONS if len(parts) > 1 else ():
        if all(found := [_size(unit, sizes) for _, unit in parts]):
            total = sum(count * each for (count, _), each in zip(parts, found, strict=True))
            return -total if value[0] in "-−" else total
    return None


@lru_cache(maxsize=20_000)
def sides(value: str) -> tuple[float, float] | None:
    """The two numbers of "3-1". Of several such sets, how many each side has won."""
    if not value or len(value) > 2 * _MOST_LETTERS or _SCORE.sub("", value):
        return None
    sets = [(float(first), float(second)) for first, second in _SCORE.findall(value)]
    return sets[0] if len(sets) == 1 else (sum(a > b for a, b in sets), sum(a < b for a, b in sets))


def _period(value: str) -> tuple[str, int] | None:
    """Its kind, and how many of that kind have gone before."""
    if not (found := _PERIOD.fullmatch(value)):
        return None
    kind, count, year = found.group(1, 2, 3) if found[1] else found.group(5, 6, 4)
    return kind.upper(), int(year) * _IN_A_YEAR[kind.upper()] + int(count)


def _parts(value: str, beside: str = ":") -> _Parts:
    """ "1:45" has minutes and seconds, unless it is `beside` an amount in hours."""
    if len(value) > _MOST_LETTERS:
        return ()
    if elapsed := _ELAPSED.fullmatch(value):
        counts = (float(count.replace(",", ".")) for count in elapsed.groups("0"))
        others = () if ":" in beside else _parts(beside)
        sizes = {_size(unit, _DIMENSIONS[0]) for _, unit in others}
        if elapsed[1] or int(elapsed[2]) > _LAST_HOUR or min(sizes, default=0) < 1:
            return tuple(zip(counts, ("hour", "minute", "second"), strict=True))
        return tuple(zip(list(counts)[1:], ("hour", "minute"), strict=True)) * (max(sizes) > 1)
    value = _GROUPING.sub("", value)
    if _PART.sub("", value):
        return ()
    parts = tuple((float(count), unit) for count, unit in _PART.findall(value))
    return parts if len(parts) == 1 or all(unit for _, unit in parts) else ()


def _size(unit: str, sizes: dict[str, float]) -> float:
    """0 if it is of another dimension."""
    spellings = unit.casefold(), unit.casefold().removesuffix("s") or unit
    alike = (each for name, each in sizes.items() if name.casefold() in spellings)
    recased = (unit, unit[:1] + unit[1:].lower(), unit[:1] + unit[1:].title())
    return next(filter(None, map(sizes.get, recased)), 0) or max(alike, default=0)


def _release(version: str) -> float:
    """So that a new major version is a larger step than any minor one."""
    return sum(int(n) * 1000.0 ** (2 - at) for at, n in enumerate(re.findall(r"\d+", version)))
