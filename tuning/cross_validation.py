"""Training and scoring on each fold of a corpus."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from mountain.corpora import Corpus
from mountain.corpora.loading import FOLDS, fold_of
from mountain.evaluation.comparison import evaluate, metric_names
from mountain.evaluation.layout import aligned
from mountain.evaluation.scores import Evaluation
from mountain.options import Options
from mountain.training import Pairs, as_corpus, train_corpus
from mountain.tuning import tuner
from mountain.tuning.workers import start_workers


@dataclass(frozen=True)
class CrossValidation:
    """The evaluation of each fold, in order."""

    folds: tuple[Evaluation, ...]

    def scores(self, measure: str) -> list[float]:
        """Each fold's value of a measure such as "bleu" or "missing"."""
        return [fold.score(measure) for fold in self.folds]

    def mean(self, measure: str) -> float:
        return fmean(self.scores(measure))

    def __str__(self) -> str:
        measures = self.folds[0].measures
        rows = [["", *(f"fold {k}" for k in range(1, len(self.folds) + 1)), "mean", "s.d."]]
        rows.append(["inputs", *(str(len(fold.cases)) for fold in self.folds)])
        for measure in measures:
            scores = self.scores(measure.name)
            # A mean of 0.2 errors must not read as none.
            summary = [f"{f(scores):.{max(measure.decimals, 1)}f}" for f in (fmean, stdev)]
            rows.append([measure.label, *map(measure.written, scores), *summary])
        signatures = [f"{m.label}: {m.signature}" for m in measures if m.signature]
        return "\n".join([aligned(rows), "", *signatures])


def crossval(
    corpus: Corpus | str | Path | Pairs,
    *,
    metrics: Iterable[str] = ("bleu", "nist", "meteor"),
    tune: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Any,
) -> CrossValidation:
    """Train on four fifths of the training pairs and score the fifth, in all five ways.

    The `options` are those of `train`. With `tune`, each fold is tuned without its test pairs.
    """
    settings, names, whole = Options.of(**options), metric_names(metrics), as_corpus(corpus)
    folds = [fold_of(whole, fold) for fold in range(1, FOLDS + 1)]
    with start_workers(jobs, scheduler) as workers:
        tasks = [partial(_score_fold, fold, settings, names, tune) for fold in folds]
        return CrossValidation(tuple(workers.run(tasks, "Cross-validating")))


def _score_fold(fold: Corpus, options: Options, metrics: Sequence[str], tune: bool) -> Evaluation:
    generator = train_corpus(fold, options)
    if tune:
        generator = tuner.tune(generator, seed=options.seed).generator
    return evaluate(generator, metrics=metrics)
