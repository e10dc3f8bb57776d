"""Reading any system's output, and finding the text that it gave for each test input."""

from __future__ import annotations

import logging
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from mountain.corpora import Corpus, Notation, columns, json_files, workbooks
from mountain.corpora.corpus import input_key
from mountain.corpora.lines import read_lines
from mountain.corpora.notations import TOKENS, notation_resembled
from mountain.corpora.tables import Row, column_key, listed, read_table
from mountain.errors import InputError, MountainError, quoted
from mountain.evaluation.cases import Case, composed
from mountain.meaning import Meaning

# These come before a corpus's names for its texts: a file of outputs may keep a `ref` column.
_OUTPUT_NAMES = (
    *("output", "outputs", "hypothesis", "hypotheses", "hyp", "prediction", "predictions", "pred"),
    *("generated", "generatedtext", "generation", "systemoutput", "sysref"),
)

logger = logging.getLogger("mountain")


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """A system's text, and the input that the file gives for it, if any."""

    line: int
    text: str
    source: str | None = None


def read_hypotheses(path: Path) -> list[Hypothesis]:
    """From plain lines, a table, a JSON list or JSON Lines."""
    if path.suffix.lower() in (".csv", ".tsv", *workbooks.SUFFIXES) or _starts_as_table(path):
        return _from_table(path)
    lines = list(read_lines(path))
    if path.suffix.lower() in (".json", ".jsonl", ".ndjson") or _are_objects(lines):
        records = enumerate(_json_records(path, lines), 1)
        return [_from_json(path, number, line, record) for number, (line, record) in records]
    return [Hypothesis(line, text) for line, text in enumerate(lines, 1)]


def texts_in_order(
    hypotheses: Sequence[Hypothesis], cases: Sequence[Case], corpus: Corpus, name: str
) -> tuple[str, ...]:
    """One text for each case: matched by input where the file gives inputs, else by position."""
    if not any(hypothesis.source for hypothesis in hypotheses):
        hypotheses = _with_inputs(hypotheses, cases, corpus, name)
    found: dict[Hashable, Hypothesis] = {}
    notation = corpus.notation
    wanted = [_keys(case.source, case.meaning, notation) for case in cases]
    tested = {key for keys in wanted for key in keys}
    untested, rivals = [], []
    for hypothesis in hypotheses:
        if not hypothesis.source and not hypothesis.text.strip():
            continue
        try:
            source = (hypothesis.source or "").replace("\xa0", " ")
            keys = _keys(source, notation.parse(source), notation)
        except InputError as error:
            raise MountainError(f"{name}, line {hypothesis.line}: {error}") from error
        if tested.isdisjoint(keys):
            untested.append(hypothesis)
        firsts = [found.setdefault(key, hypothesis) for key in keys]
        if firsts[0].text.strip() != hypothesis.text.strip():
            rivals.append(hypothesis)
    texts = [next((found[key].text for key in keys if key in found), None) for keys in wanted]
    if lacking := [case for case, text in zip(cases, texts, strict=True) if text is None]:
        raise MountainError(
            f"{name} has texts for {len(cases) - len(lacking)} of the {len(cases)} test inputs; "
            f"the first that it lacks is {quoted(lacking[0].source, 80)}"
        )
    _warn_of(untested, name, "whose input is not in the test data")
    _warn_of(rivals, name, "for an input that already has another")
    return tuple(composed(text.strip()) for text in texts if text is not None)


def _keys(source: str, meaning: Meaning, notation: Notation) -> tuple[Hashable, ...]:
    """From the strictest way of being the same input to the loosest: the facts in any order."""
    plain = composed(source)
    return plain.strip(), meaning, input_key(meaning if plain == source else notation.parse(plain))


def _with_inputs(
    hypotheses: Sequence[Hypothesis], cases: Sequence[Case], corpus: Corpus, name: str
) -> list[Hypothesis]:
    """A file has a line for each distinct input or for each test pair; a blank may be a text."""
    filled = [hypothesis for hypothesis in hypotheses if hypothesis.text.strip()]
    for sources in [case.source for case in cases], [pair.source for pair in corpus.test]:
        count = len(sources)
        if len(filled) == count:
            chosen: Sequence[Hypothesis] = filled
        elif len(hypotheses) >= count and not any(each.text.strip() for each in hypotheses[count:]):
            chosen = hypotheses[:count]
        else:
            continue
        pairs = zip(chosen, sources, strict=True)
        return [Hypothesis(found.line, found.text, source) for found, source in pairs]
    in_pairs = f" in {len(corpus.test)} pairs" if len(corpus.test) != len(cases) else ""
    raise MountainError(
        f"{name} has {len(hypotheses)} texts, but the test data has {len(cases)} inputs{in_pairs}"
    )


def _warn_of(ignored: Sequence[Hypothesis], name: str, reason: str) -> None:
    if ignored:
        count = "1 text" if len(ignored) == 1 else f"{len(ignored)} texts"
        logger.warning("%s: ignored %s %s (from line %d)", name, count, reason, ignored[0].line)


def _is_known(name: str) -> bool:
    return column_key(name) in _OUTPUT_NAMES or columns.is_known_name(name)


def _starts_as_table(path: Path) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    lines = list(islice(read_lines(path), 5))
    if lines and all(_is_input_and_text(line.split("\t")) for line in lines):
        return True
    rows = (re.split("[\t,;|]", line) for line in lines)
    return any(len(row) > 1 and all(_is_known(cell.strip('" ')) for cell in row) for row in rows)


def _is_input_and_text(cells: Sequence[str]) -> bool:
    return len(cells) == 2 and notation_resembled(cells[0]) is not TOKENS


def _text_and_input(names: Sequence[str], sample: Sequence[Any]) -> tuple[int | None, int | None]:
    """Which of the columns, or of a record's keys, hold the text and the input."""
    outputs = [i for i, name in enumerate(names) if column_key(name) in _OUTPUT_NAMES]
    others = columns.text_columns(names)
    texts = outputs or others
    return texts[0] if texts else None, columns.input_column(names, outputs + others, sample)


def _from_table(path: Path) -> list[Hypothesis]:
    table = read_table(path, is_known=_is_known)
    names, rows = table.columns, table.rows
    if _is_input_and_text(names):
        # There is no header: the first row is already an input and its text.
        names, rows = ("mr", "output"), (Row(table.header_line, names), *rows)
    text, source = _text_and_input(names, rows[0].cells if rows else names)
    if text is None:
        raise MountainError(
            f"{path} has no column named 'output' or 'text'; its first row is {listed(names)} "
            "(a file with one text on each line should end in .txt)"
        )
    return [
        Hypothesis(row.line, row.cells[text], None if source is None else row.cells[source])
        for row in rows
    ]


def _are_objects(lines: Sequence[str]) -> bool:
    """As from `translate --json`, whatever the file is called."""
    filled = [line.strip() for line in lines if line.strip()]
    return bool(filled) and all(line.startswith('{"') and line.endswith("}") for line in filled)


def _json_records(path: Path, lines: Sequence[str]) -> list[tuple[int, Any]]:
    """Each record with its line. In JSON Lines, a blank line is an empty text."""
    records = list(json_files.records(path, lines))
    if len(records) == 1 and isinstance(records[0][1], list):
        return list(enumerate(records[0][1], 1))
    by_line = dict(records)
    if len(records) == len(by_line) == sum(bool(line.strip()) for line in lines):
        return [(line, by_line.get(line, "")) for line in range(1, len(lines) + 1)]
    return records


def _from_json(path: Path, number: int, line: int, record: Any) -> Hypothesis:
    if isinstance(record, str):
        return Hypothesis(line, record)
    if isinstance(record, dict):
        values = list(record.values())
        text, source = _text_and_input(list(record), values)
        if text is not None and isinstance(values[text], str | None):
            given = None if source is None else values[source]
            return Hypothesis(line, values[text] or "", columns.as_source(given))
    raise MountainError(f'{path}, record {number}: expected a text, or an object with a "text"')
