"""A header of two rows, where `Home` above `team` names the column `home_team`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

Cells = tuple[str, ...]

_NUMBER = re.compile(r"\W*\d[\d\W]*")


@dataclass(frozen=True)
class Joined:
    """The names that two rows give. Unless `is_sure`, one row may be a title or an example."""

    names: Cells
    is_sure: bool


def with_row_above(upper: Cells, lower: Cells, is_known: Callable[[str], bool]) -> Joined | None:
    """For a header `lower`: a name that it repeats under different headings takes its heading.

    Other names need none, and CSV does not tell where the last heading ends.
    """
    upper, lower = _padded(upper, lower)
    headings = _spread(upper)
    places: dict[str, list[int]] = {}
    for place, name in enumerate(lower):
        places.setdefault(name.casefold(), []).append(place)
    shared = [at for name, at in places.items() if name and len({headings[i] for i in at}) > 1]
    if sum(map(bool, upper)) < 2 or all(is_known(lower[at[0]]) for at in shared):
        return None
    marked = {place for at in shared for place in at}
    names = tuple(
        _name(headings[i], name) if i in marked else name or upper[i]
        for i, name in enumerate(lower)
    )
    # A title of two cells may fall above the columns of one slot's several values.
    offsets = [i - headings.index(headings[i]) for i in shared[0]]
    is_pattern = len(shared) > 1 or offsets[0] == offsets[-1] < shared[0][-1] - shared[0][0] - 1
    is_indented = bool(lower[0]) and not upper[0]
    return Joined(names, all(headings[i] for i in marked) and (is_pattern or is_indented))


def with_row_below(
    upper: Cells, lower: Cells, body: Sequence[Cells], is_known: Callable[[str], bool]
) -> Joined | None:
    """For a header `upper`, whose blank or repeated names the row `lower` may tell apart."""
    upper, lower = _padded(upper, lower)
    headings = _spread(upper)
    groups = [list(at) for heading, at in groupby(range(len(upper)), headings.__getitem__)]
    groups = [[i for i in at if lower[i] or upper[i]] for at in groups if headings[at[0]]]
    wide = [at for at in groups if len(at) > 1 and all(lower[i] for i in at)]
    lone = [at[0] for at in groups if len(at) == 1]
    # A workbook's cell that is merged down is in both rows.
    is_merged = any(lower[i] for i in lone)
    if not wide or any(lower[i] not in ("", upper[i]) for i in lone):
        return None
    grouped = {i for at in wide for i in at}
    names = tuple(
        _name(headings[i], lower[i]) if i in grouped else name for i, name in enumerate(upper)
    )
    if _loses_a_name(upper, names, is_known):
        return None
    if is_merged and not all(upper[i] for i in grouped):
        return Joined(names, True)
    if len(wide) > 1 and len({tuple(lower[i] for i in at) for at in wide}) == 1:
        return Joined(names, True)
    is_above_numbers = any(_is_above_numbers(lower[i], i, body) for i in grouped)
    # Repeated names are a slot's several values, and a row to be filled in has no text yet.
    if all(upper[i] for i in grouped):
        return Joined(names, True) if is_above_numbers else None
    # A column of notes has gaps; one that has none needs its name.
    is_full = bool(lone and body) and all(any(row[i : i + 1]) for row in body for i in grouped)
    return Joined(names, is_above_numbers or is_full or len(wide) > 1 or len(lone) > 1)


def as_known(upper: Cells, lower: Cells, is_known: Callable[[str], bool]) -> Cells | None:
    """The names of two rows, if some are known only with their heading, as a model's slots are."""
    upper, lower = _padded(upper, lower)
    names = tuple(
        _name(heading, name)
        if heading and name and is_known(_name(heading, name)) and not is_known(heading)
        else name or own
        for heading, own, name in zip(_spread(upper), upper, lower, strict=True)
    )
    return names if set(names) - {*upper, *lower} else None


def are_roles(upper: Cells, lower: Cells, is_known: Callable[[str], bool]) -> bool:
    """Whether `upper` only tells what the columns are for: `Input,,Output` over `a,b,text`."""
    upper, lower = _padded(upper, lower)
    columns = list(zip(upper, lower, strict=True))
    return (
        any(name and not heading for heading, name in columns)
        and all(name for heading, name in columns if heading)
        and any(
            heading != name and is_known(heading) and is_known(name) for heading, name in columns
        )
    )


def _loses_a_name(upper: Cells, names: Cells, is_known: Callable[[str], bool]) -> bool:
    return any(is_known(old) and not is_known(new) for old, new in zip(upper, names, strict=True))


def _is_above_numbers(name: str, place: int, body: Sequence[Cells]) -> bool:
    cells = [row[place] for row in body if place < len(row) and row[place]]
    return bool(cells) and name[0].isalpha() and all(map(_NUMBER.fullmatch, cells))


def _padded(upper: Cells, lower: Cells) -> tuple[Cells, Cells]:
    return upper + ("",) * (len(lower) - len(upper)), lower + ("",) * (len(upper) - len(lower))


def _spread(upper: Cells) -> list[str]:
    """The heading of each column: a cell merged across is saved only in its first."""
    headings = [""]
    for cell in upper:
        headings.append(cell or headings[-1])
    return headings[1:]


def _name(heading: str, name: str) -> str:
    return "_".join(f"{heading} {name}".lower().split())
