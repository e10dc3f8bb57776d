"""Tables 2 to 5 and Figures 3 to 5 of Dunn's paper, on the validation records.

python experiments/biography_paper.py --models DIR [--images DIR]
"""

from __future__ import annotations

import argparse
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from pathlib import Path

import neural_models
from biography_scores import Biographies, written
from markdown_table import print_table
from matplotlib.figure import Figure

import mountain
from mountain import Corpus, Generator, Pair
from mountain.baselines import neural
from mountain.baselines.delexicalisation import entries, uncopied_slots
from mountain.baselines.planner import Planner, score_plan
from mountain.baselines.token_sentences import entries_to_plan, estimate_planner, reference_plan
from mountain.evaluation.metrics import metric_named
from mountain.evaluation.plots import colour, plain_style

Scores = Mapping[str, float]

METRICS = ("sentence-bleu", "rouge-l", "rouge-w", "wer")
PAPERS_CUTOFF = 2

PUBLISHED_CORPUS = {
    "training": (257_248, 2_203_014, 1_029, 5_471_715),
    "validation": (128_625, 1_107_768, 821, 2_750_577),
    "test": (42_875, 116_149, 558, 914_818),
    "all": (428_748, 3_426_931, 1_265, 9_137_110),
}
PUBLISHED_PLANS = {"greedy": (99.9, 99.8, 84.1, 99.8), "stochastic": (93.8, 99.6, 88.6, 96.4)}
PUBLISHED_TEXTS = {
    "sentence-bleu": (0.287, 0.059),
    "wer": (6.18, 0.84),
    "rouge-w": (0.141, 0.119),
    "rouge-l": (0.415, 0.358),
    "rouge-4": (0.134, 0.104),
    "rouge-3": (0.185, 0.150),
    "rouge-2": (0.265, 0.219),
    "rouge-1": (0.410, 0.334),
}


def corpus_table(corpus: Corpus) -> None:
    subsets = {"training": corpus.train, "validation": corpus.dev, "test": corpus.test}
    subsets["all"] = [*corpus.train, *corpus.dev, *corpus.test]
    rows = []
    for name, pairs in subsets.items():
        slots = [entry.slot for pair in pairs for entry in entries(pair.meaning)]
        sentences = sum(len(reference_plan(pair, frozenset())) for pair in pairs)
        counts = (len(pairs), sentences, len(set(slots)), len(slots), *PUBLISHED_CORPUS[name])
        rows.append([name, *(f"{count:,}" for count in counts)])
    columns = ["entries", "sentences", "token types", "token values"]
    print_table("Table 2", ["", *columns, *(f"published {name}" for name in columns)], rows)


def planner_table(corpus: Corpus) -> None:
    uncopied = uncopied_slots(corpus.train)
    planner = estimate_planner(corpus.train, uncopied)
    rows = []
    for kind, published in PUBLISHED_PLANS.items():
        for subset, pairs in (("validation", corpus.dev), ("test", corpus.test)):
            for given in ("record", "reference"):
                means = _plan_scores(planner, uncopied, pairs, kind, given)
                rows.append([kind, subset, given, *(f"{100 * mean:.2f}" for mean in means)])
        rows.append([f"{kind}, published", "validation", "", *published])
    header = ["planner", "records", "tokens from", "recall", "precision", "accuracy", "F1"]
    print_table("Table 3", header, rows)


def _plan_scores(
    planner: Planner, uncopied: frozenset[str], pairs: Sequence[Pair], kind: str, given: str
) -> list[float]:
    scores = []
    for pair in pairs:
        reference = reference_plan(pair, uncopied)
        if given == "record":
            tokens = [entry.placeholder for entry in entries_to_plan(pair.meaning, uncopied)]
        else:
            tokens = [token for sentence in reference for token in sentence]
        plan = planner.plan(tokens, stochastic=kind == "stochastic")
        scores.append(astuple(score_plan(plan, reference)))
    return [statistics.mean(column) for column in zip(*scores, strict=True)]


def network_tables(corpus: Corpus, models: Path, images: Path | None) -> None:
    """The cutoff, the checkpoints and the planner. Each run of training serves all three."""

    def scores(generator: Generator) -> Scores:
        return Biographies.by(generator, corpus.dev).scores(METRICS)

    checkpoints = {
        (cutoff, checkpoint): scores(neural_models.trained(run, models, checkpoint).generator)
        for cutoff, run in neural_models.WIKIPEDIA.items()
        for checkpoint in ("single", "averaged")
    }
    cutoffs = {str(cutoff): checkpoints[cutoff, "single"] for cutoff in neural_models.WIKIPEDIA}
    averaging = {f"{cutoff}, {kind}": found for (cutoff, kind), found in checkpoints.items()}
    planners = {
        "greedy": checkpoints[PAPERS_CUTOFF, "averaged"],
        "stochastic": scores(_stochastic(models)),
    }
    _print_scores("Table 4 and Figures 3 and 4", "cutoff, checkpoint", averaging)
    _print_scores(f"Figure 5: cutoff {PAPERS_CUTOFF}, averaged", "planner", planners)
    if images:
        images.mkdir(parents=True, exist_ok=True)
        _plot(cutoffs, "cutoff", images / "biographies-cutoff.png")
        _plot(averaging, "cutoff, checkpoint", images / "biographies-averaging.png")
        _plot(planners, "planner", images / "biographies-planner.png")


def _stochastic(models: Path) -> Generator:
    """The same network behind the other planner."""
    run = neural_models.WIKIPEDIA[PAPERS_CUTOFF]
    greedy = neural_models.trained(run, models, "averaged").generator
    options = replace(greedy.options, planner="stochastic")
    realiser = neural.load(models / run.name / "averaged", greedy.notation, options)
    return replace(greedy, realiser=realiser, options=options)


def _print_scores(title: str, setting: str, systems: Mapping[str, Scores]) -> None:
    rows = [
        [name, *(written(measure, value) for measure, value in scores.items())]
        for name, scores in systems.items()
    ]
    print_table(title, [setting, *next(iter(systems.values()))], rows)


def _plot(systems: Mapping[str, Scores], setting: str, path: Path) -> None:
    measures = list(next(iter(systems.values())))
    with plain_style():
        figure = Figure(figsize=(10, 1 + 0.3 * len(systems)))
        panels = figure.subplots(1, len(measures), sharey=True)
        for number, (panel, measure) in enumerate(zip(panels, measures, strict=True)):
            values = [scores[measure] for scores in systems.values()]
            bars = panel.barh(list(systems), values, color=colour(number))
            panel.bar_label(bars, [written(measure, value) for value in values], padding=2)
            panel.set(title=measure, xticks=[], xmargin=0.4)
        panels[0].set_ylabel(setting)
        panels[0].invert_yaxis()
        figure.savefig(path, dpi=110, metadata={"Software": None})


def realiser_table(corpus: Corpus, models: Path) -> None:
    run = neural_models.WIKIPEDIA[PAPERS_CUTOFF]
    generators = (
        neural_models.trained(run, models, "averaged").generator,
        mountain.train(corpus, realiser="template"),
    )
    systems = [Biographies.by(generator, corpus.dev) for generator in generators]
    rows = [
        [
            metric_named(metric).label,
            *(f"{each.overlap(metric):.3f}" for each in systems),
            *published,
        ]
        for metric, published in PUBLISHED_TEXTS.items()
    ]
    rows.append(["coverage %", *(f"{system.coverage:.1f}" for system in systems), "", 76.6])
    header = ["", "neural", "template", "published neural", "published template"]
    print_table("Table 5", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    neural_models.add_models_option(parser)
    parser.add_argument("--images", type=Path, metavar="DIR", help="where to write the plots")
    arguments = parser.parse_args()
    corpus = mountain.load_corpus("wikipedia-person")
    corpus_table(corpus)
    planner_table(corpus)
    network_tables(corpus, arguments.models, arguments.images)
    realiser_table(corpus, arguments.models)


if __name__ == "__main__":
    main()
