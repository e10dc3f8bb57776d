"""Checks the estimator and the decoder against Moses' own, on a fold of METEO.

python experiments/moses_agreement.py --moses PATH [--fold K]

The exit status is 1 if lmplz differs by over 1e-4, or best scores agree on under 99% of inputs.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmark.moses import add_moses_option, train_moses
from benchmark.parallel_text import source_line
from benchmark.processes import run
from markdown_table import print_table

import mountain
from mountain import Corpus, Generator
from mountain.lm import estimate

STACK_SIZES = (200, 2000)
# Moses adds in single precision, and prints six digits.
SCORE_TOLERANCE = 2e-3
LM_TOLERANCE = 1e-4


def agreements(
    moses: Path, ini: Path, corpus: Corpus, with_stack: Callable[..., Generator]
) -> list[int]:
    """For each stack size, on how many test inputs the two decoders reach the same best score.

    Moses takes seconds an input at the wider, so only those that still differ are decoded again.
    """
    differing, counts = list(corpus.test), []
    for size in STACK_SIZES:
        lines = "".join(source_line(corpus, pair) + "\n" for pair in differing)
        command = [moses / "bin/moses", "-f", ini, "-v", "0", "-s", str(size)]
        nbest = run([*command, "-n-best-list", "-", "1"], lines, ini.parent).splitlines()
        generator = with_stack(stack_size=size)
        differing = [
            pair
            for pair, line in zip(differing, nbest, strict=True)
            if abs(generator.generate(pair.meaning).score - float(line.split("|||")[3]))
            > SCORE_TOLERANCE
        ]
        counts.append(len(corpus.test) - len(differing))
    return counts


def lmplz_difference(moses: Path, texts: Sequence[str], order: int) -> float:
    """The largest difference in any log probability or backoff weight."""
    command = [moses / "bin/lmplz", "-o", str(order), "--discount_fallback", "-S", "100M"]
    theirs = _entries(run(command, "".join(text + "\n" for text in texts)))
    ours = _entries(estimate(map(str.split, texts), order))
    if ours.keys() != theirs.keys():
        return float("inf")
    return max(abs(a - b) for key in ours for a, b in zip(ours[key], theirs[key], strict=True))


def _entries(arpa: str) -> dict[str, tuple[float, float]]:
    rows = ([*line.split("\t"), "0"] for line in arpa.splitlines() if "\t" in line)
    return {row[1]: (float(row[0]), float(row[2])) for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_moses_option(parser, required=True)
    parser.add_argument("--fold", type=int, default=1, choices=range(1, 6))
    arguments = parser.parse_args()
    moses, corpus = arguments.moses, mountain.load_corpus("meteo", arguments.fold)

    texts = [pair.text for pair in corpus.train]
    difference = max(lmplz_difference(moses, texts, order) for order in range(2, 7))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = partial(mountain.train, corpus, preset="paper")
        exported = agreements(moses, mountain.export_moses(ours(), folder / "export"), corpus, ours)
        train_moses(moses, corpus, folder)
        ini = folder / "model/moses.ini"
        theirs = partial(mountain.import_moses, ini, notation="meteo")
        imported = agreements(moses, ini, corpus, theirs)

    total = len(corpus.test)
    print_table(
        f"Inputs with the same best score, of {total} in METEO's fold {arguments.fold}",
        ("model", *(f"stacks of {size:,}" for size in STACK_SIZES)),
        [("ours, exported", *exported), ("Moses', imported", *imported)],
    )
    print(f"Largest difference from lmplz at orders 2 to 6, in log10: {difference:.0e}")
    sys.exit(difference > LM_TOLERANCE or min(exported[-1], imported[-1]) < 0.99 * total)


if __name__ == "__main__":
    main()
