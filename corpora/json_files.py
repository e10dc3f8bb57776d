"""Corpora in JSON: a record on each line, or one list of records."""

from __future__ import annotations

import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from mountain.corpora import columns, rnnlg, wikipedia
from mountain.corpora.corpus import Entry
from mountain.corpora.json_objects import DECODER, TOO_DEEP, cause_of
from mountain.corpora.lines import read_lines
from mountain.corpora.tables import listed
from mountain.errors import InputError, MountainError

_LIST_OF_RECORDS = re.compile(r'\s*+(\{\s*+"[^"]*+"\s*+:\s*+)?\[\s*+(?=[\[{\]])')
_NOT_DATA = ("#", "//", "```")
_BETWEEN_RECORDS = re.compile(r"[\s,]*+")


def entries(path: Path) -> Iterator[Entry]:
    rest = records(path)
    first = list(islice(rest, columns.CELLS_SAMPLED))
    if len(first) == 1 and _may_be_columns(first[0][1]):
        logging.getLogger("mountain").warning(
            '%s is read as one input; if its lists are columns, save it with orient="records"', path
        )
    typical = _typical_strings(record for _, record in first)
    for line, record in chain(first, rest):
        try:
            for source, text in _sources_and_texts(record, typical):
                yield Entry(line, source, text)
        except InputError as error:
            is_frame = len(first) == 1 and _may_be_frame(record)
            hint = '; if it is a data frame, save it with orient="records"' * is_frame
            raise MountainError(f"{path}, line {line}: {error}{hint}") from error


def _may_be_frame(record: Any) -> bool:
    return isinstance(record, dict) and all(isinstance(v, dict | list) for v in record.values())


def _may_be_columns(record: Any) -> bool:
    values = record.values() if isinstance(record, dict) else ()
    lengths = {len(value) if isinstance(value, list) else 0 for value in values}
    return len(lengths) == 1 and min(lengths) > 1


def _typical_strings(sample: Iterable[Any]) -> dict[str, str]:
    """One for each key, so that a key has the same role in every record."""
    strings: dict[str, list[str]] = {}
    for record in sample:
        for key, value in record.items() if isinstance(record, dict) else ():
            if value and isinstance(value, str):
                strings.setdefault(key, []).append(value)
    return {key: columns.typical_cell(key, values) for key, values in strings.items()}


def records(path: Path, lines: Iterable[str] | None = None) -> Iterator[tuple[int, Any]]:
    """JSON Lines are read as a stream; any other layout is read whole."""
    given = read_lines(path) if lines is None else lines
    lines = ("" if line.lstrip().startswith(_NOT_DATA) else line for line in given)
    numbered = enumerate(lines, 1)
    number, first = next(((n, line) for n, line in numbered if line.strip()), (0, ""))
    if _is_one_record(first):
        for start, line in chain([(number, first)], numbered):
            yield from _values(path, line, start)
    else:
        yield from _document(path, number, chain([first], lines))


def _is_one_record(line: str) -> bool:
    try:
        value, _ = DECODER.raw_decode(line.lstrip())
    except (ValueError, RecursionError):
        return False
    if isinstance(value, dict):
        return len(value) > 1 or not _LIST_OF_RECORDS.match(line)
    return not _LIST_OF_RECORDS.match(line)


def _document(path: Path, line: int, lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """A list of records, bare or as the one member of an object; or records one after another."""
    text = "\n".join(lines).rstrip()
    if opening := _LIST_OF_RECORDS.match(text):
        inside = text.removesuffix("}").rstrip() if opening[1] else text
        if inside.endswith("]"):
            return _values(path, inside[opening.end() : -1], line + opening[0].count("\n"))
    return _values(path, text, line)


def _values(path: Path, text: str, first_line: int) -> Iterator[tuple[int, Any]]:
    """Each JSON value of `text`, with the line on which it starts."""
    line, counted, position = first_line, 0, 0
    while True:
        gap = _BETWEEN_RECORDS.match(text, position)
        if gap is None or gap.end() == len(text):
            return
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            value, position = DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            line = first_line + error.lineno - 1
            raise MountainError(
                f"{path}, line {line}: not valid JSON: {cause_of(error)}"
            ) from error
        except RecursionError as error:
            raise MountainError(f"{path}, line {line}: {TOO_DEEP}") from error
        yield line, value


def _sources_and_texts(record: Any, typical: Mapping[str, str]) -> list[tuple[str, str]]:
    if isinstance(record, dict):
        if wikipedia.is_record(record):
            return [wikipedia.source_and_text(record)]
        return _from_object(record, typical)
    if not isinstance(record, list) or len(record) not in (2, 3) or not isinstance(record[1], str):
        raise InputError('expected a record such as {"mr": ..., "ref": ...} or [input, text]')
    source = columns.as_source(record[0])
    # RNNLG's rows have a third item, the text of a handcrafted baseline.
    return [(source, rnnlg.running_text(record[1], source) if len(record) == 3 else record[1])]


def _from_object(record: dict[str, Any], typical: Mapping[str, str]) -> list[tuple[str, str]]:
    names, values = list(record), list(record.values())
    text_keys = columns.text_columns(names)
    if not text_keys:
        raise InputError(f'the record has no "ref" or "text"; its keys are {listed(names)}')
    columns.check_alike([names[key] for key in text_keys])
    sample = [typical.get(key, v) if isinstance(v, str) else v for key, v in record.items()]
    source = columns.record_source(
        record, columns.input_column(names, text_keys, sample), text_keys
    )
    texts: list[Any] = []
    for key in text_keys:
        texts += values[key] if isinstance(values[key], list) else [values[key]]
    if not all(text is None or isinstance(text, str) for text in texts):
        raise InputError(f"{names[text_keys[0]]!r} must be a text or a list of texts")
    return [(source, text) for text in texts if text] or [(source, "")]
