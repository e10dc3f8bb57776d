"""How often a much wider search finds a text that the model scores higher."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from markdown_table import print_table

from benchmark.comparison import unseen_inputs
from benchmark.systems import Store, mountain_system
from mountain import Corpus, Generator

_WIDE_STACK = 200
_ROUNDING = 1e-6


def report_search_error(store: Store, cases: Mapping[tuple[str, str], Sequence[Corpus]]) -> None:
    """`cases` holds the folds to use for each corpus's name and preset."""
    header = ("corpus", "system", "inputs", "higher score", "another text", "mean gain in score")
    print_table(f"Search error, against `--stack-size {_WIDE_STACK}`", header, _rows(store, cases))


def _rows(
    store: Store, cases: Mapping[tuple[str, str], Sequence[Corpus]]
) -> Iterator[Sequence[str]]:
    for (name, preset), folds in cases.items():
        usual = mountain_system(store, preset)
        wide = mountain_system(store, preset, "--stack-size", str(_WIDE_STACK))
        gains, changed = [], []
        for fold in folds:
            generators = [Generator.load(each.train(fold).folder) for each in (usual, wide)]
            for pair in unseen_inputs(fold):
                first, second = (each.generate(pair.meaning) for each in generators)
                gains.append(second.score - first.score)
                changed.append(first.text != second.text)
        higher = fmean(gain > _ROUNDING for gain in gains)
        yield (
            *(name, usual.name, str(len(gains))),
            *(f"{higher:.1%}", f"{fmean(changed):.1%}", f"{fmean(gains):.3f}"),
        )
