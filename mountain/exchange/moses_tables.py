"""Moses' phrase table and reordering table, as text."""

from __future__ import annotations

import gzip
import math
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from mountain.errors import MountainError
from mountain.progress import track
from mountain.smt.escaping import escape, unescape
from mountain.smt.phrase_table import NO_REORDERING, PhrasePair, format_scores

_SEPARATOR = "|||"


def write_tables(pairs: Iterable[PhrasePair], phrase_path: Path, reordering_path: Path) -> None:
    with (
        phrase_path.open("w", encoding="utf-8", newline="\n") as phrases,
        reordering_path.open("w", encoding="utf-8", newline="\n") as reorderings,
    ):
        for pair in pairs:
            translation = format_scores(pair.translation)
            phrases.write(_line(pair, translation, pair.alignment, pair.counts))
            reorderings.write(_line(pair, format_scores(pair.reordering)))


def _line(pair: PhrasePair, *fields: str) -> str:
    return f" {_SEPARATOR} ".join((pair.source, pair.target, *fields)) + "\n"


def read_tables(phrase_path: Path, reordering_path: Path | None) -> Iterator[PhrasePair]:
    reorderings = {}
    if reordering_path:
        rows = _rows(reordering_path, len(NO_REORDERING))
        reorderings = {(source, target): scores for source, target, scores, _ in rows}
    for source, target, scores, rest in _rows(phrase_path, 4):
        reordering = reorderings.get((source, target), NO_REORDERING)
        # Inputs are escaped our way, whether or not the model's corpus was.
        yield PhrasePair(escape(unescape(source)), target, scores, reordering, *rest[:2])


def _rows(path: Path, width: int) -> Iterator[tuple[str, str, tuple[float, ...], list[str]]]:
    """The source, the target, the `width` scores and the further fields of each line."""
    empty = True
    for number, line in enumerate(track(text_lines(path), f"Reading {path.name}"), 1):
        if not line.strip():
            continue
        fields = [" ".join(field.split()) for field in line.split(_SEPARATOR)]
        try:
            source, target, numbers, *rest = fields
            scores = tuple(map(float, numbers.split()))
            if not source or len(scores) != width or not all(0 <= s < math.inf for s in scores):
                raise ValueError
        except ValueError:
            raise MountainError(
                f"{path}, line {number}: expected source ||| target ||| {width} probabilities"
            ) from None
        if any("|" in field for field in fields[:5]):
            raise MountainError(f"{path}, line {number}: factored words (a|b) are not supported")
        empty = False
        yield source, target, scores, rest
    if empty:
        raise MountainError(f"{path} is empty")


def text_lines(path: Path) -> Iterator[str]:
    """The lines of a file, which is gzipped if its name ends in .gz."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError as error:
        raise MountainError(f"{path} is not UTF-8 text; binarised files cannot be read") from error
    except (OSError, EOFError, zlib.error) as error:
        raise MountainError(f"cannot read {path}: {error}") from error
