"""How well the metrics agree with people: in Langner et al. (2010) and Novikova et al. (2017).

    python experiments/correlations.py [--ratings emnlp_data_medians.csv]

The ratings file is Novikova et al.'s release (MIT licence): 2,460 generated texts, each with its
metric scores and the medians of crowd workers' ratings.
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from markdown_table import print_table

from mountain.evaluation.correlation import Coefficient, Correlation, correlate

# Langner's Table 2 less its row for the corpus itself, and the Table 3 that the paper gives for it.
TABLE_2 = """\
system,clarity,readability,NIST,BLEU,METEOR
SUMTIME,4.763,4.868,5.317,.5548,.6840
PSCFG-sem,4.723,4.644,5.795,.5876,.7967
MOUNTAIN,4.473,4.631,5.672,.5860,.7784
SMT-unstr,3.763,4.144,4.872,.4619,.4834
SMT-struct,3.171,3.276,3.441,.3088,.1623
"""
TABLE_3 = {
    "clarity": {"NIST": 0.926, "BLEU": 0.957, "METEOR": 0.953},
    "readability": {"NIST": 0.944, "BLEU": 0.966, "METEOR": 0.951},
}
RATINGS = ("informativeness", "naturalness", "quality")
METRICS = ("Bleu_4", "NIST", "METEOR", "ROUGE_L")


def langner() -> list[Correlation]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table-2.csv"
        table.write_text(TABLE_2, encoding="utf-8")
        return correlate(table, list(TABLE_3), list(TABLE_3["clarity"]))


def written(coefficient: Coefficient) -> str:
    return f"{coefficient.value:.3f} [{coefficient.low:.2f}, {coefficient.high:.2f}]"


def print_langner() -> None:
    rows = [
        [c.human, c.metric, f"{TABLE_3[c.human][c.metric]:.3f}", written(c.pearson)]
        for c in langner()
    ]
    print_table("Langner's five systems", ["rating", "metric", "published r", "our r"], rows)


def print_ratings(title: str, correlations: Sequence[Correlation]) -> None:
    rows = [[c.human, c.metric, written(c.pearson), written(c.spearman)] for c in correlations]
    header = ["rating", "metric", "Pearson", "Spearman"]
    print_table(f"{title} (n = {len(correlations[0].points):,})", header, rows)


def print_duels(systems: Sequence[Correlation]) -> None:
    """Scores on different data sets are not comparable, so this compares within each."""
    rows = []
    for correlation in systems:
        agreed = [
            (first.human - second.human) * (first.metric - second.metric) > 0
            for first, second in combinations(correlation.points, 2)
            if first.group.split(" / ")[0] == second.group.split(" / ")[0]
        ]
        rows.append([correlation.human, correlation.metric, f"{sum(agreed)} of {len(agreed)}"])
    print_table("Two systems on one data set", ["rating", "metric", "same winner"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--ratings", type=Path, metavar="FILE")
    ratings = parser.parse_args().ratings
    print_langner()
    if ratings:
        print_ratings("Single texts", correlate(ratings, RATINGS, METRICS))
        # There are three systems, too few to correlate, so each counts once for each data set.
        systems = correlate(ratings, RATINGS, METRICS, by=["dataset", "system"])
        print_ratings("Systems", systems)
        print_duels(systems)


if __name__ == "__main__":
    main()
