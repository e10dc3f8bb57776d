"""Trains the neural models that the experiments compare, and keeps them, since that takes long.

python experiments/neural_models.py --models DIR [meteo e2e wikipedia]
"""

from __future__ import annotations

import argparse
import time
from dataclasses import dataclass, replace
from pathlib import Path

from mountain import Generator, load_corpus
from mountain.baselines.neural_training import train_checkpoints
from mountain.corpora.summary import Summary
from mountain.options import Options

_SECONDS_FILE, _REPORT_FILE = "cpu-seconds.txt", "report.txt"


@dataclass(frozen=True)
class Run:
    name: str
    corpus: str
    fold: int | None = None
    options: Options = Options(realiser="neural")


@dataclass(frozen=True)
class Trained:
    generator: Generator
    seconds: float


METEO = [Run(f"neural-meteo-fold{fold}", "meteo", fold) for fold in range(1, 6)]
E2E = Run("neural-e2e", "e2e", options=Options(realiser="neural", epochs=5))
WIKIPEDIA = {
    cutoff: Run(
        f"neural-wikipedia-cutoff{cutoff}",
        "wikipedia-person",
        options=Options(realiser="neural", cutoff=cutoff, epochs=8),
    )
    for cutoff in (1, 2, 3)
}


def trained(run: Run, models: Path, checkpoint: str = "") -> Trained:
    """The model that `mountain train` gives, or that run's "single" or "averaged" checkpoint."""
    folder = models / run.name
    if not (folder / _SECONDS_FILE).exists():
        _train(run, folder)
    seconds = float((folder / _SECONDS_FILE).read_text())
    return Trained(Generator.load(folder / checkpoint), seconds)


def _train(run: Run, folder: Path) -> None:
    corpus = load_corpus(run.corpus, run.fold)
    start = time.process_time()
    checkpoints = train_checkpoints(corpus, run.options)
    seconds = time.process_time() - start
    generator = Generator(
        checkpoints.chosen, corpus.notation, run.options, Summary.of(corpus), corpus
    )
    generator.save(folder)
    replace(generator, realiser=checkpoints.single).save(folder / "single")
    replace(generator, realiser=checkpoints.averaged).save(folder / "averaged")
    (folder / _REPORT_FILE).write_text("\n".join(generator.report) + "\n")
    (folder / _SECONDS_FILE).write_text(f"{seconds:.1f}\n")


def add_models_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models",
        type=Path,
        required=True,
        metavar="DIR",
        help="where the neural models are kept; any that is not there is trained",
    )


def main() -> None:
    runs = {"meteo": METEO, "e2e": [E2E], "wikipedia": list(WIKIPEDIA.values())}
    parser = argparse.ArgumentParser(description=__doc__)
    add_models_option(parser)
    parser.add_argument("corpora", nargs="*", metavar="CORPUS", help=f"of {', '.join(runs)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.corpora) - runs.keys():
        parser.error(f"unknown corpus {min(unknown)}")
    for corpus in arguments.corpora or runs:
        for run in runs[corpus]:
            print(f"{run.name}: {trained(run, arguments.models).seconds:.0f} CPU seconds")
            print((arguments.models / run.name / _REPORT_FILE).read_text(), flush=True)


if __name__ == "__main__":
    main()
