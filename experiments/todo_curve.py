"""Doubt-free development inputs as rows are added: those that `check --todo` asks for, or any.

    python experiments/todo_curve.py [CORPUS...] [--seeds N] [--jobs N] [--plot FILE.svg]

Both start from the same 20 pairs. In each round `check` is given a fresh sample of the pool's
inputs, without their texts, and the rows that it asks for join the corpus. The development inputs
only measure. A round counts as ten rows even if fewer were asked for.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import mean

from joblib import Parallel, delayed
from markdown_table import print_table
from matplotlib.figure import Figure
from protocols import GROUPS, Trial, trials

import mountain
from mountain import Generator, Pair
from mountain.authoring.trials import is_doubtful
from mountain.evaluation.plots import colour, plain_style

CORPORA = (*GROUPS["sgd"], "viggo")
START, ROUND, INPUTS_CHECKED = 20, 10, 200
# The numbers of added rows at which each curve is measured, and at which the two are compared.
ASKED, RANDOM, COMPARED = (0, 10, 20, 30, 40, 60, 80), (0, 20, 40, 60, 80, 120, 160), (40, 80, 160)

# The percentage of doubt-free inputs, by the number of rows added.
Curve = Mapping[int, float]


@dataclass(frozen=True)
class Curves:
    asked: Curve
    at_random: Curve

    @classmethod
    def mean_of(cls, runs: Sequence[Curves]) -> Curves:
        return cls(
            {rows: mean(run.asked[rows] for run in runs) for rows in runs[0].asked},
            {rows: mean(run.at_random[rows] for run in runs) for rows in runs[0].at_random},
        )


def run(trial: Trial, seed: int) -> Curves:
    chance = random.Random(seed)
    pairs = chance.sample(list(trial.corpus.train), len(trial.corpus.train))
    at_random = {rows: doubt_free(trained(trial, pairs[: START + rows]), trial) for rows in RANDOM}
    written, pool, asked = pairs[:START], pairs[START:], {}
    for rows in range(0, ASKED[-1] + 1, ROUND):
        generator = trained(trial, written)
        if rows in ASKED:
            asked[rows] = doubt_free(generator, trial)
        if rows < ASKED[-1]:
            chance.shuffle(pool)
            found = mountain.check(generator, [pair.source for pair in pool[:INPUTS_CHECKED]])
            places = sorted((each.line - 1 for each in found.todo(ROUND)), reverse=True)
            written += [pool.pop(place) for place in places]
    return Curves(asked, at_random)


def trained(trial: Trial, pairs: Sequence[Pair]) -> Generator:
    return mountain.train(replace(trial.corpus, train=list(pairs)))


def doubt_free(generator: Generator, trial: Trial) -> float:
    return 100 * mean(not is_doubtful(generator.generate(each.source)) for each in trial.scored)


def rows_to_reach(curve: Curve, share: float) -> float | None:
    """Where the curve first comes to `share`, by linear interpolation."""
    if curve[0] >= share:
        return 0
    for (start, low), (end, high) in pairwise(curve.items()):
        if high >= share:
            return start + (end - start) * (share - low) / (high - low)
    return None


def cells(curves: Curves) -> list[str]:
    found = [f"{curves.asked[0]:.0f}%"]
    for rows in COMPARED:
        needed = rows_to_reach(curves.asked, share := curves.at_random[rows])
        found += [f"{share:.0f}%", f"over {ASKED[-1]}" if needed is None else f"{needed:.0f}"]
    return found


def plot(panels: Mapping[str, Curves], path: Path) -> None:
    with plain_style():
        figure = Figure(figsize=(3.75 * len(panels), 2.8))
        for number, (title, curves) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(1, len(panels), number)
            lines = {"as --todo asks": curves.asked, "at random": curves.at_random}
            for place, (label, curve) in enumerate(lines.items()):
                axes.plot(list(curve), list(curve.values()), "o-", color=colour(place), label=label)
            axes.set(xlabel=f"rows added to {START}", ylabel="doubt-free inputs, %", ylim=(0, 103))
            axes.set_title(title, loc="left")
            axes.legend(frameon=False, loc="lower right")
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", nargs="*", default=CORPORA, metavar="CORPUS")
    parser.add_argument("--seeds", type=int, default=6, metavar="N")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    found = {}
    for name in arguments.corpora:
        [trial] = trials(name, "dev")
        runs = (delayed(run)(trial, seed) for seed in range(arguments.seeds))
        found[name] = Curves.mean_of(Parallel(arguments.jobs)(runs))
    panels = {name: curves for name, curves in found.items() if name not in GROUPS["sgd"]}
    if services := [found[name] for name in GROUPS["sgd"] if name in found]:
        panels = {f"sgd, mean of {len(services)} services": Curves.mean_of(services), **panels}
    header = ["corpus", f"{START} pairs"]
    for rows in COMPARED:
        header += [f"+{rows} at random", "`--todo` rows for that"]
    title = f"Doubt-free development inputs, mean of {arguments.seeds} seeds"
    print_table(title, header, [[name, *cells(each)] for name, each in (found | panels).items()])
    if arguments.plot:
        plot(panels, arguments.plot)


if __name__ == "__main__":
    main()
