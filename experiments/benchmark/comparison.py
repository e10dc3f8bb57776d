"""Training and decoding, for every system on the same inputs."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
import sacrebleu
from markdown_table import print_table

from benchmark.processes import Conversation, conversation
from benchmark.rounding import figure
from benchmark.systems import Lineup, System, Trained
from mountain import Corpus, Pair
from mountain.corpora import references

_WARM_INPUTS = 10
_COLUMNS = (
    *("system", "BLEU", "inputs per CPU s", "× Moses", "warm", "median ms", "99th percentile ms"),
    *("decoding MB", "training CPU s", "training MB"),
)


@dataclass
class Timing:
    cpu_seconds: float = 0.0
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.cpu_seconds

    def ask(self, decoder: Conversation, lines: Sequence[str]) -> list[str]:
        answers = []
        before = decoder.cpu_seconds()
        for line in lines:
            start = time.perf_counter()
            answers.append(decoder.ask(line))
            self.latencies.append(time.perf_counter() - start)
        self.cpu_seconds += decoder.cpu_seconds() - before
        return answers


@dataclass
class Measured:
    """One system over the folds of a corpus."""

    trainings: list[Trained] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    cold: Timing = field(default_factory=Timing)
    warm: Timing = field(default_factory=Timing)
    megabytes: float = 0.0

    @property
    def bleu(self) -> float:
        return fmean(self.scores)


def compare(title: str, lineup: Lineup, folds: Sequence[Corpus]) -> Mapping[str, Measured]:
    """Systems take turns within each fold, so a change in the machine's load hits them alike."""
    systems = [lineup.default, lineup.paper, lineup.moses, lineup.fastest_moses]
    systems += [lineup.thot, lineup.neural]
    results = {system.name: Measured() for system in systems if not system.absent}
    for fold in folds:
        for system in systems:
            if not system.absent:
                _measure(system, fold, results[system.name])
    moses = results.get(lineup.moses.name)
    rows = ([system.name, *_cells(results.get(system.name), moses)] for system in systems)
    print_table(title, _COLUMNS, rows)
    return results


def unseen_inputs(corpus: Corpus) -> list[Pair]:
    """The distinct test inputs that are not also training inputs."""
    seen = {pair.meaning for pair in corpus.train}
    return [pair for pair, _ in references(corpus.test) if pair.meaning not in seen]


def _measure(system: System, corpus: Corpus, measured: Measured) -> None:
    trained = system.train(corpus)
    lines = {pair.meaning: system.line_for(corpus, pair) for pair in unseen_inputs(corpus)}
    cases = references(corpus.test)
    with conversation(system.decoder(trained.folder)) as decoder:
        # The first answer shows that the model is loaded.
        decoder.ask(system.line_for(corpus, corpus.train[0]))
        timed = list(lines.values())
        known = dict(zip(lines, measured.cold.ask(decoder, timed), strict=True))
        if not measured.scores:
            measured.warm.ask(decoder, timed[:_WARM_INPUTS])
        answers = [
            known[pair.meaning]
            if pair.meaning in known
            else decoder.ask(system.line_for(corpus, pair))
            for pair, _ in cases
        ]
        measured.megabytes = max(measured.megabytes, decoder.peak_megabytes())
    measured.trainings.append(trained)
    measured.scores.append(_bleu(list(map(system.text_of, answers)), [t for _, t in cases]))


def _bleu(texts: Sequence[str], wanted: Sequence[Sequence[str]]) -> float:
    most = max(map(len, wanted))
    streams = [[each[k] if k < len(each) else None for each in wanted] for k in range(most)]
    return sacrebleu.corpus_bleu(texts, streams, lowercase=True, force=True).score


def _cells(measured: Measured | None, moses: Measured | None) -> Iterator[str]:
    if measured is None:
        yield from ["absent", *[""] * (len(_COLUMNS) - 2)]
        return
    yield f"{measured.bleu:.2f}"
    yield figure(measured.cold.rate)
    yield figure(measured.cold.rate / moses.cold.rate) if moses else ""
    yield figure(measured.warm.rate)
    yield from map(figure, 1000 * np.percentile(measured.cold.latencies, [50, 99]))
    yield f"{measured.megabytes:,.0f}"
    costs = [training.cost for training in measured.trainings]
    mark = " †" if any(training.earlier for training in measured.trainings) else ""
    yield figure(fmean(cost.seconds for cost in costs)) + mark
    peak = max(cost.megabytes or 0 for cost in costs)
    yield f"{peak:,.0f}" if peak else "not measured"
