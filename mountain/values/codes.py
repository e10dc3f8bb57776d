"""Standard codes, and their names in CLDR: `CH`, `fr`, `EUR`, `tue`, `mar`."""

from __future__ import annotations

import re
from functools import lru_cache

from mountain.values import cldr

FORMS = COUNTRY, LANGUAGE, WEEKDAY, MONTH = "country", "language", "weekday", "month"
_REGION, _TONGUE = re.compile("[A-Z]{2}"), re.compile("[a-z]{2}")
_CURRENCY = re.compile("[A-Z]{3}")


@lru_cache(maxsize=50_000)
def names(value: str, language: str) -> dict[str, str]:
    """By form. The shape of a value is tested first, so that few models load Babel."""
    found: dict[str, str | None] = {}
    if _REGION.fullmatch(value):
        found[COUNTRY] = cldr.locale(language).territories.get(value)
    elif _TONGUE.fullmatch(value):
        found[LANGUAGE] = cldr.locale(language).languages.get(value)
    if (day := _place(value, cldr.WEEKDAYS, 2)) is not None:
        found[WEEKDAY] = cldr.locale(language).days["format"]["wide"][day]
    elif (month := _place(value, cldr.MONTHS, 3)) is not None:
        found[MONTH] = cldr.month(month + 1, language)
    return {form: name for form, name in found.items() if name and name != value}


def _place(value: str, full: tuple[str, ...], shortest: int) -> int | None:
    start = value.lower() if len(value) >= shortest else "?"
    return next((at for at, name in enumerate(full) if name.lower().startswith(start)), None)


@lru_cache(maxsize=1000)
def symbol(value: str, language: str) -> str | None:
    """A currency that has no sign of its own is written by its code."""
    if not _CURRENCY.fullmatch(value):
        return None
    return str(cldr.locale(language).currency_symbols.get(value, value))


def signs_of(value: str, text: str, language: str) -> list[tuple[int, int]]:
    """Where a currency's sign stands beside a number."""
    sign = symbol(value, language)
    if not sign or sign == value:
        return []
    sign = re.escape(sign)
    pattern = rf"(?<!\w){sign}(?= ?\d)|(?<=\d){sign}|(?<=\d\s){sign}"
    return [found.span() for found in re.finditer(pattern, text)]
