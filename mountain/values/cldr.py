"""What Unicode's CLDR knows of a language. Its libraries are imported only when they are asked."""

from __future__ import annotations

from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@cache
def locale(language: str) -> Any:
    """A language that CLDR lacks has the neutral data of its root."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language)
    except UnknownLocaleError:
        return Locale("root")


def plural_category(number: Decimal, language: str) -> str:
    if language == "en":  # Most models are English, and need Babel for nothing else.
        return "one" if str(abs(number)) == "1" else "other"
    return str(locale(language).plural_form(abs(number)))


def ordinal_category(number: Decimal, language: str) -> str:
    return str(locale(language).ordinal_form(abs(number)))


def decimal_mark(language: str) -> str:
    return "." if language == "en" else str(locale(language).number_symbols["latn"]["decimal"])


@cache
def list_joiners(language: str) -> tuple[str, str, str]:
    """What stands between two items, in the middle of more, and before their last."""
    if language == "en":
        return " and ", ", ", " and "
    patterns = locale(language).list_patterns["standard"]
    two, middle, end = (patterns[part].format("", "") for part in ("2", "middle", "end"))
    return two, middle, end


def month(number: int, language: str) -> str:
    if language == "en":
        return MONTHS[number - 1]
    return str(locale(language).months["stand-alone"]["wide"][number])


def duration(count: int, unit: str, language: str) -> str:
    if language == "en":
        return f"{count} {unit}{'s' * (count != 1)}"
    from babel.units import format_unit

    return format_unit(count, f"duration-{unit}", locale=locale(language))


@lru_cache(maxsize=4096)
def spelled(number: int, language: str, ordinal: bool = False) -> str | None:
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    purpose = FormatPurpose.ORDINAL if ordinal else FormatPurpose.CARDINAL
    try:
        return str(_speller(language).format_number(number, purpose).text).replace("\xad", "")
    except (ValueError, RbnfError):
        return None


@cache
def _speller(language: str) -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)
