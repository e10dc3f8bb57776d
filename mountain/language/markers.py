"""Values that are no words to copy: answers, and the marks of an empty cell."""

from __future__ import annotations

import re
from functools import lru_cache

from mountain.corpora.workbooks import ERRORS

DONT_CARE = "dont_care"
# The notations' own constants. They stand for an answer.
ANSWERS = {
    **dict.fromkeys(("yes", "true"), "yes"),
    **dict.fromkeys(("no", "false"), "no"),
    **dict.fromkeys(("dont_care", "dontcare", "don't care", "dont care"), DONT_CARE),
    "none": "none",
}
# What spreadsheets and data frames write for a cell that has no value.
SURELY_MISSING = frozenset((*ERRORS, "NaN", "<NA>", "NaT"))
PERHAPS_MISSING = frozenset(
    ("NA", "N/A", "n/a", "n.a.", "nan", "null", "NULL", "nil", "undefined", "-", "--", "–", "\\N")
)
_ZERO = re.compile(r"\W?0([.,]0+)?")


@lru_cache(maxsize=50_000)
def normal(value: str | None) -> str:
    """The name under which a value is counted."""
    if value is None:
        return "?"
    folded = " ".join(value.casefold().split())
    return ANSWERS.get(folded, folded)


def is_zero(value: str | None) -> bool:
    return bool(value and _ZERO.fullmatch(value))
