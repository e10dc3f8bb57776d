"""From a command's start to its first line of output."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from markdown_table import print_table

from benchmark.processes import MOUNTAIN, Command, conversation, cost_of, run
from benchmark.systems import Lineup
from mountain import Corpus

_REPEATS = 3


def report_startup(lineup: Lineup, corpora: Mapping[str, Corpus]) -> None:
    print_table("Start-up", ("command", "seconds", "CPU seconds"), _rows(lineup, corpora))


def _rows(lineup: Lineup, corpora: Mapping[str, Corpus]) -> Iterator[Sequence[str]]:
    yield "`mountain --help`", *_medians([_help() for _ in range(_REPEATS)])
    for name, corpus in corpora.items():
        for system in (lineup.default, lineup.paper, lineup.moses):
            label = f"first text, {name}: {system.name}"
            if system.absent:
                yield label, "absent", ""
                continue
            command = system.decoder(system.train(corpus).folder)
            line = system.line_for(corpus, corpus.test[0])
            yield label, *_medians([_first_text(command, line) for _ in range(_REPEATS)])


def _medians(times: Sequence[tuple[float, float]]) -> list[str]:
    return [f"{median(column):.2f}" for column in zip(*times, strict=True)]


def _help() -> tuple[float, float]:
    command = [*MOUNTAIN, "--help"]
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start, cost_of(command).seconds


def _first_text(command: Command, line: str) -> tuple[float, float]:
    start = time.perf_counter()
    with conversation(command) as decoder:
        decoder.ask(line)
        return time.perf_counter() - start, decoder.cpu_seconds()
