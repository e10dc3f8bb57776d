"""From lines to requests: a line is one input, unless a header shows that the lines are a table."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from mountain.corpora import columns
from mountain.corpora.tables import Header, column_key, find_header, split_rows
from mountain.errors import InputError, MountainError
from mountain.generator import Generator
from mountain.streaming.arrivals import Arrivals

_LINES_SEARCHED = 10


@dataclass(frozen=True, slots=True)
class Request:
    """An input, blank for a blank line; or the `problem` that kept its row from being read."""

    line: int
    source: str = ""
    problem: str = ""
    seed: int | None = None


def read_requests(lines: Arrivals, generator: Generator) -> Iterator[Request]:
    lines.wait()
    header = _header(list(islice(lines.waiting, _LINES_SEARCHED)), generator)
    if header is None:
        return (Request(lines.count, line) for line in lines)
    for _ in range(header.end):
        next(lines)
    return _rows(lines, header, generator)


def _header(lines: list[str], generator: Generator) -> Header | None:
    """A row above the first readable input, most of whose cells name the model's slots."""

    def is_known(name: str) -> bool:
        return generator.summary.has_slot(name) or columns.is_known_name(name)

    if generator.notation.name == "tokens":
        has_header = lines and column_key(lines[0].replace(",", " ")).startswith("mrref")
        return find_header(lines[:1], is_known) if has_header else None
    for position, line in enumerate(lines):
        with suppress(InputError):
            generator.parse(line)
            lines = lines[:position]
            break
    header = find_header(lines, is_known)
    if header is None:
        return None
    names = [name for name in header.columns if name]
    known = [name for name in names if is_known(name)]
    # One word alone is a header only if it can be nothing else.
    if len(names) == 1:
        return header if known and header.end == 1 and len(lines) > 1 or names == ["mr"] else None
    return header if len(known) > 1 or 2 * len(known) >= len(names) else None


def _rows(lines: Arrivals, header: Header, generator: Generator) -> Iterator[Request]:
    names = header.columns
    ignored = [i for i in columns.text_columns(names) if not generator.summary.has_slot(names[i])]
    while lines.wait():
        line = lines.count + 1
        try:
            cells = header.fit([cell.strip() for cell in _next_row(lines, header)])
        except csv.Error as error:
            yield Request(line, problem=f"cannot read the row ({error}); check its double quotes")
        except MountainError as error:
            yield Request(line, problem=str(error))
        else:
            source = columns.input_column(names, ignored, cells)
            if source is None or generator.summary.has_slot(names[source]):
                yield Request(
                    line, columns.row_as_json(names, cells, ignored) if any(cells) else ""
                )
            else:
                yield Request(line, cells[source])


def _next_row(lines: Arrivals, header: Header) -> list[str]:
    first = next(lines)
    if len(header.columns) == 1 and not first.startswith('"'):
        return [first]
    if header.delimiter == "\t" and first.count("\t") == len(header.columns) - 1:
        # A whole row already, which need not follow CSV's rules for quotation marks.
        with suppress(csv.Error):
            return next(split_rows([first], "\t"))
        return first.split("\t")
    return next(split_rows(chain([first], lines), header.delimiter))
