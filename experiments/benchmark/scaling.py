"""What ten times the corpus, and ten times the facts in one input, cost."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from markdown_table import print_table

from benchmark.comparison import unseen_inputs
from benchmark.rounding import figure
from benchmark.systems import Lineup, sample_of
from mountain import Corpus, Generator, Meaning

_INPUTS = 60


def report_scaling(lineup: Lineup, corpora: Mapping[str, Corpus]) -> None:
    header = ("work", "system", "once", "tenfold", "ratio")
    print_table("Ten times the work", header, _rows(lineup, corpora))


def _rows(lineup: Lineup, corpora: Mapping[str, Corpus]) -> Iterator[Sequence[str]]:
    ours = lineup.default, lineup.paper
    for system in ours:
        whole = corpora["E2E"]
        costs = [system.train(corpus).cost.seconds for corpus in (sample_of(whole, 10), whole)]
        yield "training on a tenth of E2E and on all, CPU s", system.name, *_cells(*costs)
    for name, corpus in corpora.items():
        unseen = [pair.meaning for pair in unseen_inputs(corpus)]
        short = unseen[:: len(unseen) // _INPUTS][:_INPUTS]
        long = [_joined(short[start : start + 10]) for start in range(0, _INPUTS, 10)]
        for system in ours:
            folder = system.train(corpus).folder
            costs = [_milliseconds(Generator.load(folder), inputs) for inputs in (short, long)]
            yield f"one {name} input and ten joined, CPU ms", system.name, *_cells(*costs)


def _cells(once: float, tenfold: float) -> Sequence[str]:
    return figure(once), figure(tenfold), figure(tenfold / once)


def _joined(meanings: Sequence[Meaning]) -> Meaning:
    """All the facts in one input. Where they come in steps, the steps go on counting."""
    facts = []
    for meaning in meanings:
        steps = max((fact.group for fact in facts), default=0)
        facts += [replace(f, group=f.group + steps) if f.group else f for f in meaning.facts]
    return Meaning(tuple(facts))


def _milliseconds(generator: Generator, meanings: Sequence[Meaning]) -> float:
    start = time.process_time()
    for meaning in meanings:
        generator.generate(meaning)
    return 1000 * (time.process_time() - start) / len(meanings)
