"""A long stream of inputs through `mountain translate`, with one job and with two."""

from __future__ import annotations

import hashlib
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import TextIO

import psutil
from markdown_table import print_table

from benchmark.comparison import unseen_inputs
from benchmark.processes import Command, started
from benchmark.rounding import figure
from benchmark.systems import Lineup
from mountain import Corpus


@dataclass(frozen=True)
class _Run:
    seconds: float
    early_megabytes: float
    final_megabytes: float
    digest: str


def report_streaming(lineup: Lineup, corpus: Corpus, count: int) -> None:
    command = lineup.default.decoder(lineup.default.train(corpus).folder)
    runs = {jobs: _stream([*command, "--jobs", str(jobs)], corpus, count) for jobs in (1, 2)}
    header = ("jobs", "seconds", "lines a second", "speed-up", "MB after a tenth", "MB at the end")
    rows = (
        (
            *(str(jobs), figure(run.seconds), figure(count / run.seconds)),
            figure(runs[1].seconds / run.seconds),
            *(f"{run.early_megabytes:.0f}", f"{run.final_megabytes:.0f}"),
        )
        for jobs, run in runs.items()
    )
    print_table(f"{count:,} lines", header, rows)
    if runs[1].digest != runs[2].digest:
        sys.exit("one job and two jobs wrote different texts")


def _distinct_lines(corpus: Corpus) -> Iterator[str]:
    """The test inputs over and over, each time with a new first value, so that none repeats."""
    for number, pair in enumerate(cycle(unseen_inputs(corpus))):
        value = pair.meaning.facts[0].value
        yield pair.source.replace(value, f"{value} {number}", 1) + "\n"


def _stream(command: Command, corpus: Corpus, count: int) -> _Run:
    digest, sizes = hashlib.sha256(), []
    lines = list(islice(_distinct_lines(corpus), count))
    start = time.perf_counter()
    with started(command) as process:
        # The input stays open until the last measurement, so that the process is still there.
        writer = threading.Thread(target=_write, args=(lines, process.stdin), daemon=True)
        writer.start()
        for length in (count // 10, count - count // 10):
            digest.update("".join(islice(process.stdout, length)).encode())
            sizes.append(_megabytes(process.pid))
        seconds = time.perf_counter() - start
        writer.join()
    return _Run(seconds, *sizes, digest.hexdigest())


def _write(lines: Sequence[str], stream: TextIO) -> None:
    stream.writelines(lines)
    stream.flush()


def _megabytes(pid: int) -> float:
    parent = psutil.Process(pid)
    family = [parent, *parent.children(recursive=True)]
    return sum(process.memory_info().rss for process in family) / 2**20
