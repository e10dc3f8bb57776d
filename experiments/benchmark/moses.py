"""Training with Moses' own pipeline."""

from __future__ import annotations

import argparse
import gzip
import sys
from collections.abc import Iterable
from pathlib import Path

from benchmark.parallel_text import source_line, write_parallel
from benchmark.processes import Cost, cost_of
from mountain import Corpus

_PHRASE_LENGTH = 7
_TABLES = ("phrase-table.gz", "reordering-table.wbe-msd-bidirectional-fe.gz")


def add_moses_option(parser: argparse.ArgumentParser, required: bool) -> None:
    parser.add_argument(
        "--moses",
        type=lambda path: Path(path).resolve(),
        required=required,
        metavar="PATH",
        help="a built checkout of Moses, with bin/ and scripts/",
    )


def train_moses(moses: Path, corpus: Corpus, folder: Path) -> Cost:
    """Write folder/model/moses.ini. Tokenising is not counted in the cost."""
    write_parallel(corpus, folder)
    (folder / "model").mkdir()
    source, target, arpa = (folder / name for name in ("corpus.f", "corpus.e", "lm.arpa"))
    alignment = folder / "model/aligned.grow-diag-final-and"
    steps = [
        [sys.executable, Path(__file__).with_name("fast_align.py"), source, target, alignment],
        [
            *(moses / "bin/lmplz", "--order", "3", "--discount_fallback", "--memory", "100M"),
            *("--temp_prefix", folder / "lmplz", "--text", target, "--arpa", arpa),
        ],
        [
            *(moses / "scripts/training/train-model.perl", "--first-step", "4", "--cores", "1"),
            *("--root-dir", folder, "--corpus", folder / "corpus", "--f", "f", "--e", "e"),
            *("--alignment", "grow-diag-final-and", "--reordering", "msd-bidirectional-fe"),
            *("--lm", f"0:3:{arpa}:8"),
        ],
    ]
    return Cost.of_steps([cost_of(step) for step in steps])


def filter_tables(corpus: Corpus, folder: Path) -> None:
    """Drop the phrases that no test input holds, as Moses' users do to save time and memory."""
    wanted = set(_phrases(source_line(corpus, pair) for pair in corpus.test))
    for name in _TABLES:
        path = folder / "model" / name
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            kept = [line for line in lines if line.partition(" |||")[0] in wanted]
        path.write_bytes(gzip.compress("".join(kept).encode(), compresslevel=1))


def _phrases(lines: Iterable[str]) -> Iterable[str]:
    for words in map(str.split, lines):
        for start in range(len(words)):
            for length in range(1, _PHRASE_LENGTH + 1):
                yield " ".join(words[start : start + length])
