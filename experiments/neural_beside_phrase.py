"""The neural realiser beside the phrase realiser, on the test pairs of METEO and E2E.

python experiments/neural_beside_phrase.py --models DIR [--slot-error slot_error.py]
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import neural_models
from markdown_table import print_table
from neural_models import Run, Trained
from truth import e2e, meteo
from truth.fault import Fault

import mountain
from mountain.corpora import references
from mountain.evaluation.metrics import metric_named

Judge = Callable[[str, str], list[Fault]]


def _trained(realiser: str, run: Run, models: Path, corpus: mountain.Corpus) -> Trained:
    if realiser == "neural":
        return neural_models.trained(run, models)
    start = time.process_time()
    generator = mountain.train(corpus)
    return Trained(generator, time.process_time() - start)


def _row(realiser: str, runs: Sequence[Run], models: Path, judge: Judge | None) -> list[str]:
    """BLEU and training time are means over the runs; faults are totals."""
    bleu, seconds, faults = [], [], []
    for run in runs:
        corpus = mountain.load_corpus(run.corpus, run.fold)
        trained = _trained(realiser, run, models, corpus)
        # METEO is scored pair by pair, even where two forecasts share their tuples.
        cases = (
            [(pair, [pair.text]) for pair in corpus.test] if run.fold else references(corpus.test)
        )
        texts = [trained.generator.generate(pair.source).text for pair, _ in cases]
        bleu.append(metric_named("bleu").corpus_score(texts, [wanted for _, wanted in cases]))
        seconds.append(trained.seconds)
        if judge:
            faults += [
                judge(pair.source, text) for (pair, _), text in zip(cases, texts, strict=True)
            ]
    return [
        runs[0].corpus,
        realiser,
        f"{statistics.mean(bleu):.2f}",
        f"{sum(map(bool, faults))} of {len(faults)}" if judge else "not judged",
        f"{statistics.mean(seconds):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    neural_models.add_models_option(parser)
    parser.add_argument("--slot-error", type=Path, metavar="FILE", help="E2E's slot_error.py")
    arguments = parser.parse_args()
    slot_errors = e2e.judge(arguments.slot_error) if arguments.slot_error else None
    rows = [
        _row(realiser, runs, arguments.models, judge)
        for runs, judge in ((neural_models.METEO, meteo.check), ([neural_models.E2E], slot_errors))
        for realiser in ("phrase", "neural")
    ]
    header = ["corpus", "realiser", "BLEU", "texts with a fault", "training, CPU s"]
    print_table("Test pairs; METEO over five folds", header, rows)


if __name__ == "__main__":
    main()
