"""The numbers of a table, written with a decimal point or a decimal comma."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from mountain.corpora.tables import Table
from mountain.errors import MountainError, quoted

_NO_VALUE = frozenset(["", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"])
_NUMBER = r"[-+]?(?:(?:\d+|[1-9]\d?\d?(?:{group}\d\d\d)+)(?:{mark}\d*)?|{mark}\d+)(?:e[-+]?\d+)?"
_WITH_POINT = re.compile(_NUMBER.format(mark=r"\.", group="[, ']"))
_WITH_COMMA = re.compile(_NUMBER.format(mark=",", group="[. ']"))


def read_numbers(table: Table, names: Sequence[str]) -> dict[str, list[float | None]]:
    """Each named column as numbers, with None for a cell that is empty or says `NA`."""
    comma = _has_decimal_comma(table)
    return {name: _column(table, name, comma) for name in names}


def _tidied(cell: str) -> str:
    return " ".join(cell.lower().replace("−", "-").removesuffix("%").split())


def _has_decimal_comma(table: Table) -> bool | None:
    """What the cells that can be read in only one way say; None if they say both or nothing."""
    cells = (_tidied(cell) for row in table.rows for cell in row.cells)
    readings = {(bool(_WITH_POINT.fullmatch(c)), bool(_WITH_COMMA.fullmatch(c))) for c in cells}
    point, comma = (True, False) in readings, (False, True) in readings
    return None if point == comma else comma


def _column(table: Table, name: str, comma: bool | None) -> list[float | None]:
    index = table.index(name)
    numbers = []
    for row in table.rows:
        try:
            numbers.append(_number(_tidied(row.cells[index]), comma))
        except ValueError as error:
            raise MountainError(
                f"{table.path}, line {row.line}: column {name!r} {error}: "
                f"{quoted(row.cells[index])}"
            ) from error
    return numbers


def _number(cell: str, comma: bool | None) -> float | None:
    if cell in _NO_VALUE:
        return None
    with_point, with_comma = _WITH_POINT.fullmatch(cell), _WITH_COMMA.fullmatch(cell)
    if with_point and with_comma and comma is None and "," in cell:
        raise ValueError(
            "has a comma that may mark decimals or thousands; write a point or nothing"
        )
    if with_comma and (comma or not with_point):
        number = float(re.sub("[. ']", "", cell).replace(",", "."))
    elif with_point:
        number = float(re.sub("[, ']", "", cell))
    else:
        raise ValueError("is not numeric")
    if not math.isfinite(number):
        raise ValueError("has a number that is too large")
    return number
