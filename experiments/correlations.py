"""How well the metrics agree with people: in Langner et al. (2010) and Novikova et al. (2017).

    python experiments/correlations.py [--ratings emnlp_data_medians.csv] [--plot FILE]

The ratings file is Novikova et al.'s release (MIT licence): 2,460 generated texts, each with its
metric scores and the medians of crowd workers' ratings.
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mountain.evaluation.correlation import Coefficient, Correlation, correlate
from mountain.evaluation.correlation_report import write_scatter_plot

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


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    header, *body = rows
    print(f"{title}\n")
    for row in (header, ["---"] * len(header), *body):
        print(f"| {' | '.join(row)} |")
    print()


def print_langner() -> None:
    rows = [["rating", "metric", "published r", "recomputed r"]]
    for found in langner():
        published = f"{TABLE_3[found.human][found.metric]:.3f}"
        rows.append([found.human, found.metric, published, written(found.pearson)])
    print_table("Langner's five systems", rows)


def print_ratings(title: str, correlations: Sequence[Correlation]) -> None:
    rows = [["rating", "metric", "Pearson", "Spearman"]]
    rows += [[c.human, c.metric, written(c.pearson), written(c.spearman)] for c in correlations]
    print_table(f"{title} (n = {len(correlations[0].points):,})", rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--ratings", type=Path, metavar="FILE")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="plot the systems' means")
    arguments = parser.parse_args()
    if arguments.plot and not arguments.ratings:
        parser.error("--plot needs --ratings")
    print_langner()
    if arguments.ratings:
        print_ratings("Single texts", correlate(arguments.ratings, RATINGS, METRICS))
        # There are three systems, too few to correlate, so each counts once for each data set.
        systems = correlate(arguments.ratings, RATINGS, METRICS, by=["system", "dataset"])
        print_ratings("Systems", systems)
        if arguments.plot:
            write_scatter_plot(systems, arguments.plot)


if __name__ == "__main__":
    main()
