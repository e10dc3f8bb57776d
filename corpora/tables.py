"""CSV, TSV and workbooks as people save them: any usual separator, a title, blank rows."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from mountain.corpora import workbooks
from mountain.corpora.lines import read_lines
from mountain.errors import MountainError, quoted

if TYPE_CHECKING:
    from _csv import Reader

_TAB = "\t"
_DELIMITERS = "\t,;|"
_ROWS_SEARCHED = 30
# What Markdown puts below a header, and around a pasted file.
_RULE_OR_FENCE = re.compile(r"-{3,}|:-+:?|-+:|```")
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
class Header:
    """The row that names the columns; `end` counts the lines up to and including it."""

    delimiter: str
    columns: tuple[str, ...]
    end: int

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
        names = zip(row, self.columns, strict=True)
        if all(cell.strip('"').casefold() == name.casefold() for cell, name in names):
            return True
        return all(_RULE_OR_FENCE.fullmatch(cell) for cell in row if cell)


def _as_typed(cell: str) -> str:
    """Less the byte-order mark of a file that was appended, and the guard before a formula."""
    cell = cell.removeprefix("\ufeff").strip()
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A name less the differences that people do not mean: letter case, spaces, underscores."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def listed(columns: Sequence[str]) -> str:
    return ", ".join(map(quoted, columns[:20])) + (", ..." if len(columns) > 20 else "")


def read_table(
    path: str | Path, wanted: Sequence[str] = (), is_known: Callable[[str], bool] | None = None
) -> Table:
    """Read a table that has the `wanted` columns.

    They tell the header from a title above it, as do the names that `is_known` accepts.
    """
    keys = {column_key(name) for name in wanted}
    is_known = is_known or (lambda name: column_key(name) in keys)
    if workbooks.is_workbook(path):
        lines, delimiters = workbooks.read_rows(path, is_known), _TAB
    else:
        lines, delimiters = list(read_lines(path)), _DELIMITERS
    header = find_header(lines, is_known, delimiters)
    if header is None:
        raise MountainError(f"{path} is empty")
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


def _holds_rows(rows: Iterable[Row]) -> bool:
    """Whether one text's opening quotation mark has run on to a later text's closing one."""
    return any(_TAB in cell and "\n" in cell for row in rows for cell in row.cells)


def find_header(
    lines: Sequence[str], is_known: Callable[[str], bool], delimiters: str = _DELIMITERS
) -> Header | None:
    """The likeliest header among the first rows, under each separator.

    It has the most known names; failing that, it is the first row of the commonest width.
    """
    best, best_rank = None, (0, 0, 0)
    if lines and (hint := SEPARATOR_HINT.fullmatch(lines[0])):
        lines, delimiters = ["", *lines[1:]], hint[1] + delimiters
    for delimiter in delimiters:
        rows = _first_rows(lines, delimiter)
        widths = Counter(len(cells) for _, cells in rows)
        for end, cells in rows:
            names = [cell for cell in cells if cell]
            known = len({name for name in names if is_known(name)})
            # A title fills one cell, even where a spreadsheet pads it to the table's width.
            rank = (known, widths[len(cells)] if len(names) > 1 else 0, min(len(names), 2))
            if rank > best_rank:
                best, best_rank = Header(delimiter, _trimmed(cells), end), rank
    return best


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


def _first_rows(lines: Sequence[str], delimiter: str) -> list[tuple[int, list[str]]]:
    rows = []
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in islice(filter(any, reader), _ROWS_SEARCHED):
            # The bars of `s | p | o`, in a row that a tab divides, are not its separator.
            has_tab = delimiter == "|" and any(_TAB in cell.strip() for cell in cells)
            if not (has_tab or cells[0].startswith("sep=")):
                rows.append((reader.line_num, [cell.strip() for cell in cells]))
    return rows


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    last = max(i for i, cell in enumerate(cells) if cell)
    return tuple(cells[: last + 1])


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
