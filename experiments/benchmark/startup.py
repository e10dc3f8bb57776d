"""From a command's start to its first line of output."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from markdown_table import print_table

from benchmark.processes import MOUNTAIN, Command, conversation, run
from benchmark.systems import Lineup
from mountain import Corpus

_REPEATS = 5


def report_startup(lineup: Lineup, corpora: Mapping[str, Corpus]) -> None:
    print_table("Start-up", ("command", "seconds"), _rows(lineup, corpora))


def _rows(lineup: Lineup, corpora: Mapping[str, Corpus]) -> Iterator[Sequence[str]]:
    yield "`mountain --help`", f"{median(_help() for _ in range(_REPEATS)):.2f}"
    for name, corpus in corpora.items():
        for system in (lineup.default, lineup.paper, lineup.moses):
            label = f"first text, {name}: {system.name}"
            if system.absent:
                yield label, "absent"
                continue
            command = system.decoder(system.train(corpus).folder)
            line = system.line_for(corpus, corpus.test[0])
            yield label, f"{median(_first_text(command, line) for _ in range(_REPEATS)):.2f}"


def _help() -> float:
    start = time.perf_counter()
    run([*MOUNTAIN, "--help"])
    return time.perf_counter() - start


def _first_text(command: Command, line: str) -> float:
    start = time.perf_counter()
    with conversation(command) as decoder:
        decoder.ask(line)
        return time.perf_counter() - start
