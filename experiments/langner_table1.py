"""Table 1 of Langner, Vogel and Black with our rows, and the variations that the paper tried.

python experiments/langner_table1.py [--jobs N] [--without-mert]
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from markdown_table import print_table

import mountain
from mountain import Evaluation
from mountain.corpora import folds

METRICS = ("nist", "bleu", "meteor")
HEADER = ("system", "NIST", "BLEU", "METEOR")
PUBLISHED = (
    ("PSCFG-semantic", "7.072", "63.52", ".8159"),
    ("PSCFG-unstructured", "6.881", "62.59", ".8081"),
    ("PCFG-greedy", "6.632", "59.68", ".7969"),
    ("MOUNTAIN", "6.517", "57.73", ".7765"),
    ("SUMTIME-hybrid", "6.086", "52.52", ".6889"),
    ("PCFG-2gram", "5.468", "48.62", ".6867"),
    ("PCFG-viterbi", "5.462", "48.64", ".6863"),
    ("PCFG-roulette", "5.906", "46.17", ".6853"),
    ("PBSMT-unstructured", "5.684", "48.63", ".4877"),
    ("PBSMT-structured", "4.186", "31.43", ".4173"),
    ("PCFG-random", "3.368", "20.69", ".2102"),
)
VARIATIONS: Sequence[Mapping[str, Any]] = (
    *({"distortion_limit": limit} for limit in (0, 3, 12)),
    *({"word_penalty": weight} for weight in (-1.5, -0.5, 0)),
    {"lm_order": 5},
)


def measured_rows(jobs: int, mert: bool) -> Iterator[Sequence[str]]:
    def crossval(**options: Any) -> Sequence[Evaluation]:
        return mountain.crossval("meteo", metrics=METRICS, jobs=jobs, **options).folds

    yield _row("Mountain, default model", crossval())
    yield _row("`--preset paper`", crossval(preset="paper"))
    for options in VARIATIONS:
        flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
        yield _row(f"with `{flags}`", crossval(preset="paper", **options))
    if mert:
        yield from _tuned_rows(jobs)


def _tuned_rows(jobs: int) -> Iterator[Sequence[str]]:
    """`tune` keeps new weights only if they win on held-out pairs; the paper took them anyway."""
    forced, chosen, kept = [], [], 0
    for fold in folds("meteo"):
        untuned = mountain.train(fold, preset="paper")
        tuning = mountain.tune(untuned, jobs=jobs)
        forced.append(mountain.evaluate(untuned.with_weights(tuning.weights), metrics=METRICS))
        chosen.append(mountain.evaluate(tuning.generator, metrics=METRICS))
        kept += tuning.kept
    yield _row("with MERT's weights", forced)
    yield _row(f"after `mountain tune`, which kept them in {kept} of 5 folds", chosen)


def _row(name: str, evaluations: Sequence[Evaluation]) -> Sequence[str]:
    nist, bleu, meteor = (fmean(each.score(metric) for each in evaluations) for metric in METRICS)
    return name, f"{nist:.3f}", f"{bleu:.2f}", f"{meteor:.4f}".lstrip("0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--without-mert", action="store_true", help="tuning takes most of the time")
    arguments = parser.parse_args()
    print_table("Published, on the paper's 465 entries and its own folds", HEADER, PUBLISHED)
    rows = measured_rows(arguments.jobs, not arguments.without_mert)
    print_table("Measured, on 483 entries, the mean of five folds", HEADER, rows)


if __name__ == "__main__":
    main()
