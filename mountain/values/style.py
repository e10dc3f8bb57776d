"""How the values of one slot are written, and where a text holds one."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

TEXT, NUMBER, DATE, TIME = "text", "number", "date", "time"
TYPES = (TEXT, NUMBER, DATE, TIME)
EXACT = "exact"
DAY_FIRST, MONTH_FIRST = "day first", "month first"
# Its time is taken as it stands, whatever its zone.
TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d:?\d\d)?"
)

# Aspects. A form is the slot's habit and may change freely; an aspect changes what the words
# around the value may be, so it stays with its phrase.
ORDINAL, BARE, YEAR, WEEKDAY = "ordinal", "bare", "year", "weekday"
PLURAL, NO_ARTICLE, NOUN_PHRASE = "plural", "no article", "noun phrase"
# Of a unit after 1: "hour" for hours.
SINGULAR = "singular"
# The "45" of `W45`.
NUMBER_ALONE = "number alone"
# A name that comes again is cut short.
SHORT_NAMES = FIRST_WORD, LAST_WORD = "first word", "last word"
# In English: a country's adjective, "Polish"; and minutes as hours, "2 hours and 5 minutes".
ADJECTIVE, HOURS = "adjective", "hours"
# In English: one who works in a field, "chemist".
PRACTITIONER = "practitioner"
# In English: how often, "twice" or "three times".
TIMES = "times"
# A currency's sign; and, followed by the words between them, a date after its weekday.
SYMBOL, AFTER_WEEKDAY = "symbol", "weekday:"
# Followed by the words between them: a date's month and year, without its day.
IN_MONTH = "month:"
# Followed by a time's form: a timestamp's date and time together.
WITH_TIME = "with time:"
# A number in a larger unit than the slot's usual one: 1.9 m, where most are in cm.
SCALED = "scaled"
# A thousandth of it, before the next word of scale: 2.24 billion, for 2240 million.
THOUSANDS = "thousands"
# The value with another ending or stem. It cannot be made for a new value.
INFLECTED = "inflected"


@dataclass(frozen=True)
class Style:
    """docs/values.md explains each field."""

    type: str = TEXT
    form: str = EXACT
    form_whole: str = ""
    form_from: tuple[tuple[float, str], ...] = ()
    minus: str = "-"
    dates: str = ""
    form_scaled: str = ""
    names: tuple[tuple[str, str], ...] = ()

    @property
    def forms(self) -> tuple[str, ...]:
        more = [self.form_whole] if self.form_whole else []
        return (self.form, *more, *(form for _, form in self.form_from))

    @property
    def is_exact(self) -> bool:
        has_more = self.form_whole or self.form_from or self.names
        return self.form == EXACT and not has_more and self.minus == "-"

    def form_for(self, size: float, whole: bool) -> str:
        for least, form in reversed(self.form_from):
            if size >= least:
                return form
        return self.form_whole if whole and self.form_whole else self.form


class Match(NamedTuple):
    """`text[start:end]` is a value in each of `forms`. A `lossy` match may be a coincidence."""

    start: int
    end: int
    forms: tuple[str, ...] = ()
    aspect: str = ""
    lossy: bool = False
    minus: str | None = None
