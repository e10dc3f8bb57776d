"""CSV, TSV and workbooks as people save them: any usual separator, a title, blank rows."""

from __future__ import annotations

import csv
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from mountain.corpora import headings, workbooks
from mountain.corpora.lines import read_lines
from mountain.errors import MountainError, quoted

if TYPE_CHECKING:
    from _csv import Reader

_TAB = "\t"
_DELIMITERS = "\t,;|"
_ROWS_SEARCHED = 30
_NOTE_LABELS = ("description", "summary")
# What Markdown and database consoles put below a header, and around a pasted file.
_RULE_OR_FENCE = re.compile(r"\+?-{3}[-+]*|:-+:?|-+:|```")
# Exports write ="007" so that a spreadsheet keeps the zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
# What pandas calls a column that had no name.
_NO_NAME = re.compile(r"Unnamed: \d+(?:_level_\d+|\.\d+)?")
# And the second column named `food`: `food.1`. But `q1.1` is a question's number.
REPEAT = re.compile(r"(.*\D)\.(\d+)")
# Excel's first line, which a spreadsheet may have quoted or padded when it saved the file again.
SEPARATOR_HINT = re.compile(r'"?sep=([^\w"])"?[\s,;|]*', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    """One cell for each column, and the line of the file on which the row starts."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    path: str
    header_line: int
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def index(self, name: str) -> int:
        """The position of the column `name`, whatever its letter case."""
        for key in (str, column_key):
            found = [i for i, column in enumerate(self.columns) if key(column) == key(name)]
            if len(found) > 1:
                raise MountainError(f"{self.path} has more than one column {name!r}")
            if found:
                return found[0]
        raise MountainError(
            f"{self.path} has no column {name!r}; its columns are {listed(self.columns)}"
        )


@dataclass(frozen=True)
class _TopRow:
    """A row that may be the header: `lines[start:end]`, with `width` cells before trimming."""

    start: int
    end: int
    cells: tuple[str, ...]
    width: int
    parts: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Header:
    """The names of the columns; `end` counts the lines up to and including them.

    `rows` are those that gave the names, as written. `doubt` tells of a row that was not.
    """

    delimiter: str
    columns: tuple[str, ...]
    end: int
    rows: tuple[tuple[str, ...], ...] = ()
    doubt: str = ""

    def fit(self, cells: Sequence[str]) -> tuple[str, ...]:
        """A row's cells, one for each column; all empty if the row is only layout."""
        width, cells = len(self.columns), [_as_typed(cell) for cell in cells]
        if any(cells[width:]):
            quote = f"put double quotes around a cell that holds {self.delimiter!r}, or "
            raise MountainError(
                f"the row has {len(cells)} cells but the header has {width}; "
                f"{'' if self.delimiter == _TAB else quote}give each filled column a name"
            )
        row = (*cells[:width], *[""] * (width - len(cells)))
        return ("",) * width if self._is_layout(row) else row

    def _is_layout(self, row: Sequence[str]) -> bool:
        # Files joined end to end repeat their header, perhaps with a mark before its first quote.
        for names in (self.columns, *self.rows):
            cells = zip_longest(row, names, fillvalue="")
            if all(_as_name(cell.strip('"')).casefold() == name.casefold() for cell, name in cells):
                return True
        return all(_RULE_OR_FENCE.fullmatch(cell) for cell in row if cell)


def _as_typed(cell: str) -> str:
    """Less the byte-order mark of a file that was appended, and what an export adds."""
    cell = cell.removeprefix("\ufeff").strip()
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1]
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _as_name(cell: str) -> str:
    return "" if _NO_NAME.fullmatch(cell) else cell.strip().replace("\n", " ")


def is_sentence(cell: str) -> bool:
    return cell.endswith(("。", "！")) or (cell.endswith((".", "!")) and " " in cell)


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A name less the differences that people do not mean: letter case, spaces, underscores."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def listed(columns: Sequence[str]) -> str:
    return ", ".join(map(quoted, columns[:20])) + (", ..." if len(columns) > 20 else "")


def read_table(
    path: str | Path,
    wanted: Sequence[str] = (),
    is_known: Callable[[str], bool] | None = None,
    is_sure: Callable[[str], bool] | None = None,
) -> Table:
    """Read a table that has the `wanted` columns.

    They tell the header from a title above it, as do the names that `is_known` accepts.
    A name that `is_sure` accepts settles which sheet of a workbook is read.
    """
    keys = {column_key(name) for name in wanted}
    is_known = is_known or (lambda name: column_key(name) in keys)
    if workbooks.is_workbook(path):
        lines, delimiters = workbooks.read_rows(path, is_known, is_sure), _TAB
    else:
        lines, delimiters = list(read_lines(path)), _DELIMITERS
    header = find_header(lines, is_known, delimiters)
    if header is None:
        raise MountainError(f"{path} is empty")
    if header.doubt:
        logging.getLogger("mountain").warning("%s, %s", path, header.doubt)
    if workbooks.is_workbook(path):
        header = widened(header, lines)
    try:
        rows = _rows(path, lines, header, quoting=True)
        if delimiters != _TAB == header.delimiter and _holds_rows(rows):
            rows = _rows(path, lines, header, quoting=False)
    except MountainError:
        if header.delimiter != _TAB:
            raise
        # Most programs write TSV with no quoting, so a cell may well start with a quotation mark.
        rows = _rows(path, lines, header, quoting=False)
    table = Table(str(path), header.end, header.columns, rows)
    for name in wanted:
        table.index(name)
    return table


def widened(header: Header, lines: Sequence[str]) -> Header:
    """In a workbook, a cell beyond the last name is a note: no stray separator can have made it."""
    width = 0
    with suppress(csv.Error):  # Reported with its line when the rows are read.
        width = max(map(len, split_rows(lines[header.end :], _TAB)), default=0)
    return replace(header, columns=header.columns + ("",) * (width - len(header.columns)))


def _holds_rows(rows: Iterable[Row]) -> bool:
    """Whether one text's opening quotation mark has run on to a later text's closing one."""
    return any(_TAB in cell and "\n" in cell for row in rows for cell in row.cells)


def find_header(
    lines: Sequence[str], is_known: Callable[[str], bool], delimiters: str = _DELIMITERS
) -> Header | None:
    """The likeliest header among the first rows, under each separator.

    It has the most known names; failing that, it is the first row of the commonest width.
    A row of headings above it, or of names below it, is joined to it.
    """
    best, best_rank = None, (0, 0, 0)
    if lines and (hint := SEPARATOR_HINT.fullmatch(lines[0])):
        lines, delimiters = ["", *lines[1:]], hint[1] + delimiters
    for delimiter in delimiters:
        rows = _first_rows(lines, delimiter)
        widths = Counter(row.width for row in rows)
        for row in [*_candidates(rows, is_known), *_known_pairs(rows, is_known)]:
            names = [cell for cell in row.cells if cell]
            known = len({name for name in names if is_known(name)})
            # A title fills one cell, even where a spreadsheet pads it to the table's width.
            rank = (known, widths[row.width] if len(names) > 1 else 0, min(len(names), 2))
            if rank > best_rank:
                best, best_rank = (delimiter, row, rows), rank
    return best and _with_neighbours(*best, is_known)


def _candidates(rows: Sequence[_TopRow], is_known: Callable[[str], bool]) -> list[_TopRow]:
    """The rows, less examples and notes, whose cells may be words like `Source` by chance."""
    kept: list[_TopRow] = []
    named: list[tuple[_TopRow, list[int]]] = []
    for row in rows:
        known = [i for i, cell in enumerate(row.cells) if cell and is_known(cell)]
        if known and any(_is_example(row, above, places) for above, places in named):
            continue
        is_after_gap = row.start not in {each.end for each in rows}
        for above, places in named if known else ():
            is_note = places[0] == 0 and len(above.cells) <= 2 and above.cells[0] not in row.cells
            if is_note and len(places) > 1:  # `Description,Texts` is a header if it has examples.
                between = (each for each in rows if above.end <= each.start < row.start)
                has_examples = any(_is_example(each, above, places) for each in between)
                is_note = column_key(above.cells[0]) in _NOTE_LABELS and not has_examples
            is_apart = is_after_gap or len(row.cells) > len(above.cells)
            are_roles = above.end == row.start and headings.are_roles(
                above.cells, row.cells, is_known
            )
            if are_roles or (is_note and is_apart):
                kept = [each for each in kept if each is not above]
        kept.append(row)
        if known:
            named.append((row, known))
    return kept


def _is_example(row: _TopRow, header: _TopRow, known: Sequence[int]) -> bool:
    has_text = any(is_sentence(row.cells[i]) for i in known if i < len(row.cells))
    return has_text and len(row.cells) <= len(header.cells)


def _known_pairs(rows: Sequence[_TopRow], is_known: Callable[[str], bool]) -> Iterator[_TopRow]:
    for upper, lower in pairwise(rows):
        if upper.end == lower.start and (
            names := headings.as_known(upper.cells, lower.cells, is_known)
        ):
            yield _joined(upper, lower, names)


def _with_neighbours(
    delimiter: str, row: _TopRow, rows: Sequence[_TopRow], is_known: Callable[[str], bool]
) -> Header:
    doubt = ""
    if lower := next((each for each in rows if each.start == row.end), None):
        body = [each.cells for each in rows if each.start >= lower.end]
        if joined := headings.with_row_below(row.cells, lower.cells, body, is_known):
            if joined.is_sure:
                row = _joined(row, lower, joined.names)
            else:
                doubt = _doubt(lower, "an example", joined.names)
    for upper in reversed(rows):
        if upper.end == row.start and (
            joined := headings.with_row_above(upper.cells, row.cells, is_known)
        ):
            if joined.is_sure:
                row = _joined(upper, row, joined.names)
            else:
                doubt = _doubt(upper, "a title", joined.names)
    names = _unnumbered(row.cells, is_known)
    return Header(delimiter, names, row.end, (*row.parts, row.cells), doubt)


def _unnumbered(cells: Sequence[str], is_known: Callable[[str], bool]) -> tuple[str, ...]:
    names: list[str] = []
    for cell in cells:
        found = None if is_known(cell) else REPEAT.fullmatch(cell)
        is_repeat = found and found[1] in names and found[2] == str(names.count(found[1]))
        names.append(found[1] if found and is_repeat else cell)
    return tuple(names)


def _joined(upper: _TopRow, lower: _TopRow, names: tuple[str, ...]) -> _TopRow:
    parts = (upper.parts or (upper.cells,)) + (lower.parts or (lower.cells,))
    return _TopRow(upper.start, lower.end, names, lower.width, parts)


def _doubt(row: _TopRow, role: str, names: Sequence[str]) -> str:
    return (
        f"line {row.start + 1}: this row is read as {role}; if it is part of the header, "
        f"name the columns in one row, such as {listed(names)}"
    )


def split_rows(lines: Iterable[str], delimiter: str, *, quoting: bool = True) -> Reader:
    """A csv reader, which reads no further than the row that it is asked for."""
    return csv.reader(
        (line + "\n" for line in (_unpadded(lines, delimiter) if quoting else lines)),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )


def _unpadded(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Less the spaces after each closing quote, which a strict reader refuses."""
    cell = re.compile(rf'(?<![^{re.escape(delimiter)}]) *+"(?:[^"]++|"")*+(" *+)?')
    reopened = ""  # A quote, while a cell goes on from the line above.
    for line in lines:
        whole, pieces, start, is_open = reopened + line, [], 0, False
        for found in cell.finditer(whole):
            if not (is_open := found[1] is None):
                pieces.append(whole[start : found.start(1) + 1])
                start = found.end()
        yield "".join([*pieces, whole[start:]]).removeprefix(reopened)
        reopened = '"' * is_open


def _first_rows(lines: Sequence[str], delimiter: str) -> list[_TopRow]:
    rows, start, seen = [], 0, 0
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in reader:
            # The bars of `s | p | o`, in a row that a tab divides, are not its separator.
            has_tab = delimiter == "|" and any(_TAB in cell.strip() for cell in cells)
            names = _trimmed([_as_name(cell) for cell in cells])
            if names and not (has_tab or cells[0].startswith("sep=")):
                rows.append(_TopRow(start, reader.line_num, names, len(cells)))
            start, seen = reader.line_num, seen + any(cells)
            if seen == _ROWS_SEARCHED:
                break
    return rows


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    return tuple(cells[: max((i for i, cell in enumerate(cells, 1) if cell), default=0)])


def describe(error: csv.Error | MountainError) -> str:
    if isinstance(error, csv.Error):
        return f"cannot read the row ({error}); check its double quotes"
    return str(error)


def _rows(path: str | Path, lines: list[str], header: Header, quoting: bool) -> tuple[Row, ...]:
    reader = split_rows(lines[header.end :], header.delimiter, quoting=quoting)
    rows, line = [], header.end + 1
    try:
        for cells in map(header.fit, reader):
            if any(cells):
                rows.append(Row(line, cells))
            line = header.end + reader.line_num + 1
    except (csv.Error, MountainError) as error:
        raise MountainError(f"{path}, line {line}: {describe(error)}") from error
    return tuple(rows)
