"""A workbook's sheet as tab-separated rows, so that it is read as any other table is."""

from __future__ import annotations

import logging
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from mountain.errors import MountainError, quoted
from mountain.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# The row and column of its first cell, and of its last.
Range = tuple[tuple[int, int], tuple[int, int]]

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# The first bytes of a zip archive, and of Excel's older container.
SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
# What an export holds where a formula failed.
ERRORS = (
    *("#N/A", "#NAME?", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NULL!"),
    *("#SPILL!", "#CALC!", "#ERROR!"),
)

_ROWS_SEARCHED = 30
# A spreadsheet shows no more, so that 0.1 + 0.2 is 0.3.
_DIGITS = 15
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NUMERIC_TRUTH = re.compile(rb'"float"[^<>]*><text:p>(?:TRUE|FALSE)<')
# Calamine leaves an .ods time of 24 hours or more as it is stored.
_DURATION = re.compile(r"PT(\d{2,6})H(\d\d)M(\d\d)S")
# A script that writes a formula does not calculate it. The result "" has the type `str`.
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def is_workbook(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def read_rows(
    path: str | Path, is_known: Callable[[str], bool], is_sure: Callable[[str], bool] | None = None
) -> list[str]:
    try:
        with Path(path).open("rb") as file:
            return rows_of(file.read(MAX_WORKBOOK_BYTES + 1), str(path), is_known, is_sure)
    except OSError as error:
        raise MountainError(f"cannot read {path}: {error.strerror}") from error


def rows_of(
    workbook: bytes,
    name: str,
    is_known: Callable[[str], bool],
    is_sure: Callable[[str], bool] | None = None,
) -> list[str]:
    """A string for each row of the likeliest visible sheet."""
    sheets = _sheets(workbook, name) if workbook else []
    if not sheets:
        return []
    sheet = max(sheets, key=lambda each: _likelihood(each, is_known, is_sure))
    if len(sheets) > 1:
        logging.getLogger("mountain").warning(
            "%s: of its %d sheets, only %s is read", name, len(sheets), quoted(sheet.name)
        )
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    merged = _ods_merges(workbook, name, sheet) if _is_ods(workbook) else sheet.merged_cell_ranges
    known = _known_names(sheet, is_known)
    header = (sheet.start or (0, 0))[0] + known.index(max(known))
    _clear_subtitles(rows, merged, header)
    _fill_merged(rows, merged, header, is_sure)
    if cell := _uncalculated_formula(workbook):
        logging.getLogger("mountain").warning(
            "%s: formulas with no stored result, as in %s, are empty; "
            "open the file in a spreadsheet and save it",
            *(name, cell),
        )
    return ["\t".join(map(_quoted, row)).rstrip("\t") for row in rows]


def _is_ods(workbook: bytes) -> bool:
    """Calamine reads the merged cells of every format but this."""
    is_zip = workbook.startswith(SIGNATURES[0])
    return is_zip and "content.xml" in ZipFile(BytesIO(workbook)).namelist()


def _ods_merges(workbook: bytes, name: str, sheet: CalamineSheet) -> list[Range]:
    """The sheet's merged ranges. Also warns of truth values that calamine takes for numbers."""
    content = ZipFile(BytesIO(workbook)).read("content.xml")
    if _NUMERIC_TRUTH.search(content):
        logging.getLogger("mountain").warning(
            "%s: some cells show TRUE or FALSE but hold 1 or 0; save the file as .xlsx", name
        )
    try:
        return list(_spans(content, sheet.name)) if b"-spanned" in content else []
    except (ParseError, ValueError) as error:
        raise MountainError(f"cannot read the merged cells of {name} ({error})") from error


def _spans(content: bytes, sheet: str) -> Iterator[Range]:
    def count(element: Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    top, is_chosen = 0, False
    for event, element in iterparse(BytesIO(content), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            is_chosen = element.get(f"{_TABLE}name") == sheet
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            left, repeats = 0, count(element, "rows-repeated") if is_chosen else 0
            for cell in element if is_chosen else ():
                height, width = count(cell, "rows-spanned"), count(cell, "columns-spanned")
                if height * width > 1:
                    yield (top, left), (top + max(height, repeats) - 1, left + width - 1)
                left += count(cell, "columns-repeated")
            top += repeats
            element.clear()


def _uncalculated_formula(workbook: bytes) -> str | None:
    # Damage to a part that calamine did not need is no reason to stop.
    with suppress(BadZipFile, zlib.error), ZipFile(BytesIO(workbook)) as archive:
        for part in archive.namelist():
            if part.startswith("xl/worksheets/"):
                with archive.open(part) as sheet:
                    if found := _UNCALCULATED.search(sheet.read(MAX_WORKBOOK_BYTES)):
                        return found[1].decode()
    return None


def _clear_subtitles(rows: list[list[str]], merged: list[Range], header: int) -> None:
    """Beside a name that is merged down, a cell below another name only gives its unit."""
    is_tall = any(top == header < bottom for (top, _), (bottom, _) in merged)
    for row in rows[header + 1 : header + 2] if is_tall else ():
        if all(name for name, cell in zip(rows[header], row, strict=True) if cell):
            row[:] = [""] * len(row)


def _fill_merged(
    rows: list[list[str]], merged: list[Range], header: int, is_sure: Callable[[str], bool] | None
) -> None:
    """A merged cell belongs to each row that has anything of its own, and to each named column."""
    for (top, left), (bottom, right) in merged:
        if bottom < header or top >= len(rows) or left >= len(rows[top]):
            continue
        names = rows[header][left : right + 1]
        # One cell cannot be both a value and the text.
        is_shared = top > header and not (is_sure and any(map(is_sure, names)))
        columns = [left, *(i for i, name in enumerate(names, left) if name and is_shared)]
        for row in rows[top : bottom + 1]:
            if any(row[:left] + row[right + 1 :]):
                for column in columns:
                    row[column] = row[column] or rows[top][left]


def _likelihood(
    sheet: CalamineSheet, is_known: Callable[[str], bool], is_sure: Callable[[str], bool] | None
) -> tuple[bool, bool, int]:
    """A blank template has known names too, and so has a sheet that describes the columns."""
    known = _known_names(sheet, is_known)
    first = next((place for place, count in enumerate(known) if count), sheet.height)
    has_rows = first + 1 < sheet.height
    return has_rows, bool(has_rows and is_sure and _known_names(sheet, is_sure)[first]), max(known)


def _sheets(workbook: bytes, name: str) -> list[CalamineSheet]:
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    if len(workbook) > MAX_WORKBOOK_BYTES:
        raise MountainError(f"{name} is over the limit of {MAX_WORKBOOK_BYTES:,} bytes; use CSV")
    if not workbook.startswith(SIGNATURES):
        raise MountainError(
            f"{name} is a workbook only in name (web exports are often HTML or tab-separated "
            "text); open it in a spreadsheet and save it as .xlsx"
        )
    sheets, cells = [], 0
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(workbook))
        has_merges = not _is_ods(workbook)
        for each in book.sheets_metadata:
            if (each.typ, each.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                continue
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=has_merges)
            if sheet.end:
                sheets.append(sheet)
                rows, columns = sheet.end[0] + 1, sheet.end[1] + 1
                if (cells := cells + rows * columns) > MAX_SHEET_CELLS:
                    raise MountainError(
                        f"{name} is over the limit of {MAX_SHEET_CELLS:,} cells: the sheet "
                        f"{quoted(sheet.name)} reaches row {rows:,} and column {columns:,}"
                    )
    except PasswordError as error:
        raise MountainError(f"{name} has a password; save a copy without it") from error
    except (CalamineError, OSError, BadZipFile) as error:
        raise MountainError(
            f'cannot read {name} as a workbook ({error}); save the sheet as "CSV UTF-8"'
        ) from error
    return sheets


def _known_names(sheet: CalamineSheet, is_known: Callable[[str], bool]) -> list[int]:
    """How many are in each of the first rows."""
    rows = sheet.to_python(nrows=_ROWS_SEARCHED)
    return [len(set(filter(is_known, map(_text, row)))) for row in rows] or [0]


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return format(Decimal(f"{cell + 0.0:.{_DIGITS}g}"), "f")
        case datetime():
            cell += timedelta(milliseconds=500)
            return f"{cell.date()} {_text(cell.time().replace(microsecond=0))}"
        case date():
            return cell.isoformat()
        case time():
            return _text(datetime.combine(date.min, cell) - datetime.min)
        case str() if found := _DURATION.fullmatch(cell):
            hours, minutes, seconds = map(int, found.groups())
            return _text(timedelta(hours=hours, minutes=minutes, seconds=seconds))
        case timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            clock = f"{'-' * (cell.days < 0)}{minutes // 60:02}:{minutes % 60:02}"
            return f"{clock}:{seconds:02}" if seconds else clock
    return "\n".join(str(cell).strip().splitlines())


def _quoted(text: str) -> str:
    """Only where it must be, so that a lone column of inputs reads as plain lines."""
    if text.startswith('"') or "\t" in text or "\n" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
