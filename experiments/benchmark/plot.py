"""The plot of quality against speed."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from benchmark.comparison import Measured


def save_plot(by_corpus: Mapping[str, Mapping[str, Measured]], path: Path) -> None:
    figure = Figure(figsize=(5 * len(by_corpus), 4.4), layout="constrained")
    names = list(dict.fromkeys(name for results in by_corpus.values() for name in results))
    panels = figure.subplots(1, len(by_corpus), squeeze=False)[0]
    points = {}
    for axes, (corpus, results) in zip(panels, by_corpus.items(), strict=True):
        for name, measured in results.items():
            index = names.index(name)
            points[name.replace("`", "")] = axes.scatter(
                measured.cold.rate, measured.bleu, s=70, c=f"C{index}", marker="osD^vP"[index]
            )
        axes.set(title=corpus, xscale="log", xlabel="new inputs per CPU second", ylabel="BLEU")
        axes.margins(0.12)
        axes.grid(alpha=0.3)
    figure.legend(points.values(), points, loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)
