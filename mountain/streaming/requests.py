"""From lines to requests. A line is one input, unless the stream starts as a corpus file does."""

from __future__ import annotations

import csv
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from mountain.corpora import columns
from mountain.corpora.json_objects import decode_object
from mountain.corpora.summary import Summary
from mountain.corpora.tables import (
    SEPARATOR_HINT,
    Header,
    describe,
    find_header,
    split_rows,
    widened,
)
from mountain.errors import InputError, MountainError
from mountain.generator import Generator
from mountain.limits import check_length
from mountain.streaming.arrivals import Arrivals

_LINES_SEARCHED = 10
_BLANK_OR_COMMENT = re.compile(r"\s*+(?:$|#|//|```)")
_QUOTED_CELL = re.compile(r'"(?:[^"]++|"")++"')
_HTML = re.compile(r"\s*+<(?:!doctype html|html|table)\b", re.IGNORECASE)
_JSON_LIST = re.compile(r"\s*+\[\s*+(?:$|\{)")


@dataclass(frozen=True, slots=True)
class Request:
    """An input, blank for a blank line; or the `problem` that kept its row from being read."""

    line: int
    source: str = ""
    problem: str = ""
    seed: int | None = None


def read_requests(
    lines: Arrivals, generator: Generator, name: str = "standard input"
) -> Iterator[Request]:
    # Only what has arrived is searched, since the sender may be waiting for an answer.
    if lines.wait() and SEPARATOR_HINT.fullmatch(lines.waiting[0]):
        hint = next(lines)
        lines.wait()
        lines.put_back([hint])
    first_lines = list(islice(lines.waiting, _LINES_SEARCHED))
    if header := _header(first_lines, generator):
        if header.doubt:
            logging.getLogger("mountain").warning("%s, %s", name, header.doubt)
        for _ in range(header.end):
            next(lines)
        return _rows(lines, widened(header, lines.sheet), generator.summary, name)
    first = next((line for line in first_lines if not _BLANK_OR_COMMENT.match(line)), "")
    if generator.notation.name != "tokens" and _JSON_LIST.match(first):
        raise MountainError(
            f"{name} is a JSON list; give one object on each line, as `jq -c '.[]'` does"
        )
    if generator.notation.name != "tokens" and _HTML.match(first):
        raise MountainError(f"{name} is HTML; open it in a spreadsheet and save it as .xlsx")
    if generator.notation.name != "wikipedia" and record_source(first, generator.summary) != first:
        return (Request(lines.count, record_source(line, generator.summary)) for line in lines)
    if generator.notation.name != "tokens" and any(map(_QUOTED_CELL.fullmatch, first_lines)):
        # A spreadsheet has saved one column of inputs, with no name above it.
        return _rows(lines, Header("\t", ("mr",), 0), generator.summary, name)
    return (Request(lines.count, line) for line in lines)


def is_known_name(summary: Summary, name: str) -> bool:
    return summary.has_slot(name) or columns.is_known_name(name)


def _header(lines: list[str], generator: Generator) -> Header | None:
    """A row that names the column of inputs, or mostly names the model's slots."""
    is_known = partial(is_known_name, generator.summary)
    if generator.notation.name == "tokens":  # Any line is an input, so only `mr,ref` will do.
        hinted = bool(lines and SEPARATOR_HINT.fullmatch(lines[0]))
        header = find_header(lines[: 1 + hinted], is_known)
        return header if header and sum(map(is_known, header.columns)) > 1 else None
    unreadable = list(_above_any_input(lines, generator))
    if (header := find_header(unreadable, is_known)) is None:
        return None
    names = [name for name in header.columns if name]
    if _names_inputs(names, generator.summary):
        return header
    known = sum(map(is_known, names))
    names_slots = known > 1 or 2 * known >= len(names)
    # A lone word, or words above readable inputs, are a mistyped input.
    no_inputs_below = unreadable[header.end :] == lines[header.end :]
    return header if names_slots and no_inputs_below and len(lines + names) > 2 else None


def _above_any_input(lines: list[str], generator: Generator) -> Iterator[str]:
    """The lines that may be a header, with a blank for any that can only be a title.

    `sep=,` and `Walks (2024)` can be read as inputs, but they name nothing of the model's.
    """
    summary = generator.summary
    for line in lines:
        try:
            meaning = generator.parse(line)
        except InputError:
            yield line
            continue
        if meaning.act in summary.acts or any(summary.has_slot(f.slot) for f in meaning.facts):
            return
        yield line if SEPARATOR_HINT.fullmatch(line) else ""


def _names_inputs(names: Sequence[str], summary: Summary) -> bool:
    return any(columns.is_input_name(name) and not summary.has_slot(name) for name in names)


def _roles(
    names: Sequence[str], values: Sequence[Any], summary: Summary
) -> tuple[int | None, list[int]]:
    """The position of the whole input, if there is one, and the positions of texts to ignore."""
    texts = [i for i in columns.text_columns(names) if not summary.has_slot(names[i])]
    may_be_whole = _names_inputs(names, summary) or (
        texts and not any(map(summary.has_slot, names))
    )
    source = columns.input_column(names, texts, values) if may_be_whole else None
    # A `summary` may be a new slot, and a slot is never dropped in silence.
    return source, [i for i in texts if columns.is_surely_text(names[i])]


def _rows(lines: Arrivals, header: Header, summary: Summary, name: str) -> Iterator[Request]:
    names = header.columns
    unnamed = columns.UnnamedColumns(names, name)
    while lines.wait():
        line = lines.count + 1
        try:
            cells = header.fit(_next_row(lines, header))
        except (csv.Error, MountainError) as error:
            yield Request(line, problem=describe(error))
            continue
        source, texts = _roles(names, cells, summary)
        if source is not None:
            yield Request(line, cells[source])
        else:
            unnamed.check(line, cells)
            yield Request(line, columns.row_as_json(names, cells, texts) if any(cells) else "")


def _next_row(lines: Arrivals, header: Header) -> list[str]:
    row = [next(lines)]
    if len(header.columns) == 1 and not row[0].startswith('"'):
        return row

    def row_lines() -> Iterator[str]:
        yield row[0]
        for line in lines:
            row.append(line)
            yield line

    try:
        return next(split_rows(row_lines(), header.delimiter))
    except csv.Error:
        # A stray quotation mark must not swallow the rows below it.
        lines.put_back(row[1:])
        if header.delimiter == "\t":
            return row[0].split("\t")
        raise


def record_source(line: str, summary: Summary) -> str:
    """The input of a record such as `{"mr": ..., "ref": ...}`. Any other line stands as it is."""
    with suppress(InputError):
        check_length(line)
        record = decode_object(line)
        source, texts = _roles(list(record), list(record.values()), summary)
        if source is not None or texts:
            return columns.record_source(record, source, texts)
    return line
