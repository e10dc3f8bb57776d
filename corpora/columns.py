"""Which columns of a table, or keys of a JSON record, hold the input and the text."""

from __future__ import annotations

import ast
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from mountain.corpora import triples
from mountain.corpora.json_objects import DECODER, encode
from mountain.corpora.notations import TOKENS, notation_resembled
from mountain.corpora.tables import column_key, listed
from mountain.errors import InputError, quoted

# Each in order of preference: beside a `text` column, a `description` is a slot.
_SURE_TEXT_NAMES = ("text", "ref", "humanreference", "tgt", "sentence", "utterance", "text()")
_TEXT_NAMES = (
    *_SURE_TEXT_NAMES,
    *("reference", "target", "output", "response", "description", "summary"),
)
_INPUT_NAMES = ("mr", "meaningrepresentation", "dialogueact", "dialogact", "da")
# These may as well be slots, so they are the input only if their contents or place say so.
_VAGUE_INPUT_NAMES = ("input", "source", "src", "meaning", "data", "act")
_NUMBERED = re.compile(r"s?\d*$")
# No other name may have such a remark: `Target (kg)` is a slot.
_TEXT_WITH_REMARK = re.compile(r"texts?\d*[(\[](.*?)\d*[)\]]")
CELLS_SAMPLED = 100
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_PRINTED_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}(?:\s*+,\s*+{_QUOTED})*+\s*+)?\]")
_BOOLEANS = {
    case(str(value)): value for value in (True, False) for case in (str, str.upper, str.lower)
}


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    """`Ref 2` and `refs` are both `ref`; `Text (English)` is `text()`."""
    key = column_key(name)[:80]
    return "text()" if _TEXT_WITH_REMARK.fullmatch(key) else _NUMBERED.sub("", key, count=1)


def is_surely_text(name: str) -> bool:
    return _stem(name) in _SURE_TEXT_NAMES


def is_input_name(name: str) -> bool:
    return column_key(name) in _INPUT_NAMES + _VAGUE_INPUT_NAMES or _names_triples(name)


def _names_triples(name: str) -> bool:
    return triples.NAME.fullmatch(column_key(name)) is not None


def is_known_name(name: str) -> bool:
    return _stem(name) in _TEXT_NAMES or is_input_name(name)


def text_columns(names: Sequence[str]) -> list[int]:
    """The column of texts; several if they are numbered, as `ref1` and `ref2`."""
    stems = [_stem(name) for name in names]
    preferred = ("ref", *_TEXT_NAMES) if "mr" in stems else _TEXT_NAMES
    chosen = next((name for name in preferred if name in stems), None)
    return [i for i, stem in enumerate(stems) if stem == chosen]


def check_alike(texts: Sequence[str]) -> None:
    """Refuse `Text (English)` beside `Text (German)`, as one model would mix the two."""
    remarks = (_TEXT_WITH_REMARK.fullmatch(column_key(name)[:80]) for name in texts)
    if len({found[1] for found in remarks if found}) > 1:
        raise InputError(
            f"any of {listed(texts)} may be the text; keep one, or rename them text1, text2, ... "
            "to learn from all"
        )


def input_column(names: Sequence[str], texts: Sequence[int], sample: Sequence[Any]) -> int | None:
    """The column that holds whole inputs, or None if each column is a slot."""
    others = {column_key(name): i for i, name in enumerate(names) if name and i not in texts}
    for name in _INPUT_NAMES + _VAGUE_INPUT_NAMES:
        if name in others:
            only_candidate = others.keys() - {"id"} == {name} and name != "act"
            if name in _INPUT_NAMES[:2] or only_candidate or _is_whole_input(sample[others[name]]):
                return others[name]
    for name, position in others.items():
        cell = sample[position]
        if _names_triples(name) and isinstance(cell, str) and triples.resembles(cell):
            return position
    if len(others) == 1 and isinstance(cell := sample[(only := min(others.values()))], str):
        return only if _is_whole_input(cell) else None
    return None


def typical_cell(name: str, cells: Iterable[str]) -> str:
    """A cell like most of its column, as a value may look like an input: `Ceres (planet)`."""
    filled = list(islice(filter(None, cells), CELLS_SAMPLED))
    inputs = [cell for cell in filled if _is_whole_input(cell)]
    if inputs and (2 * len(inputs) >= len(filled) or _names_triples(name)):
        return inputs[0]
    return next((cell for cell in filled if cell not in inputs), "")


def _is_whole_input(cell: Any) -> bool:
    if isinstance(cell, str):
        return notation_resembled(cell) is not TOKENS
    return isinstance(cell, dict) or _is_list_of_triples(cell)


def _is_list_of_triples(value: Any) -> bool:
    return isinstance(value, list) and triples.resembles(encode(value))


def row_as_json(names: Sequence[str], cells: Sequence[str], texts: Sequence[int]) -> str:
    """A row with a column for each slot. A column with no name, such as an index, is left out."""
    slots: dict[str, list[str | bool]] = {}
    for position, (name, cell) in enumerate(zip(names, cells, strict=True)):
        if name and cell and position not in texts:
            slots.setdefault(name, []).extend(_values(cell))
    return encode({name: cells[0] if len(cells) == 1 else cells for name, cells in slots.items()})


def _values(cell: str) -> list[str | bool]:
    """A data frame writes a list into one cell, as JSON or as Python prints it."""
    if _PRINTED_LIST.fullmatch(cell):
        for read in (DECODER.decode, ast.literal_eval):
            with suppress(ValueError, SyntaxError):
                return list(read(cell))
    return [_BOOLEANS.get(cell, cell)]


class UnnamedColumns:
    """Warns once of each filled column that `row_as_json` leaves out."""

    def __init__(self, names: Sequence[str], file: str) -> None:
        self._unreported = [position for position, name in enumerate(names) if not name]
        self._file = file

    def check(self, line: int, cells: Sequence[str]) -> None:
        for position in [position for position in self._unreported if cells[position]]:
            self._unreported.remove(position)
            if position == 0 and cells[0] in ("0", "1"):  # A data frame's row numbers.
                continue
            logging.getLogger("mountain").warning(
                "%s, line %d: column %d has no name, so its cells, such as %s, are left out",
                *(self._file, line, position + 1, quoted(cells[position])),
            )


def record_source(record: Mapping[str, Any], source: int | None, texts: Sequence[int]) -> str:
    """The input of a JSON record: its member at `source`, or else all but those at `texts`."""
    if source is not None:
        return as_source(list(record.values())[source])
    return encode({name: record[name] for i, name in enumerate(record) if i not in texts})


def as_source(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(token, str) for token in value):
        is_triples = any(" | " in token for token in value) and _is_list_of_triples(value)
        return encode(value) if is_triples else " ".join(value)
    return encode(value)
