"""Fluency and truth of a model on the public corpora, as a Markdown table.

    python experiments/quality.py [CORPUS ...] [--split dev|test] [--slot-error slot_error.py]

METEO has no development split: its "dev" is five folds of the training pairs of fold 1.
"""

from __future__ import annotations

import argparse
import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

from truth import e2e, meteo, rnnlg, wikipedia
from truth.fault import Fault

import mountain
from mountain.corpora import Corpus, folds, load_corpus, releases
from mountain.corpora.download import fetch
from mountain.corpora.loading import FOLDS, fold_of
from mountain.corpora.rnnlg import running_text
from mountain.evaluation.metrics import metric_named

CORPORA = ("meteo", "e2e", "e2e-cleaned", "rnnlg-restaurant", "rnnlg-hotel", "wikipedia-person")
RNNLG_RELEASES = {
    "rnnlg-restaurant": releases.RNNLG_RESTAURANT,
    "rnnlg-hotel": releases.RNNLG_HOTEL,
}

Judge = Callable[[str, str], list[Fault]]


@dataclass(frozen=True)
class Output:
    source: str
    text: str
    references: Sequence[str]
    faults: Sequence[Fault]


@dataclass(frozen=True)
class Row:
    outputs: Sequence[Output]
    fluency: str
    truth: str


def generate(corpus: Corpus, judge: Judge, preset: str = "default") -> list[Output]:
    """Train on the corpus, and judge the text for each distinct test input."""
    model = mountain.train(corpus, preset=preset)
    by_source: dict[str, list[str]] = {}
    for pair in corpus.test:
        by_source.setdefault(pair.source, []).append(pair.text)
    inputs = list(by_source.items())
    if corpus.origin == "meteo":  # Its protocol scores every pair, though two may share an input.
        inputs = [(pair.source, [pair.text]) for pair in corpus.test]
    outputs = []
    for source, wanted in inputs:
        text = model.generate(source).text
        outputs.append(Output(source, text, wanted, judge(source, text)))
    return outputs


def score(outputs: Sequence[Output], metric: str = "bleu") -> float:
    wanted = [output.references for output in outputs]
    return metric_named(metric, wanted).corpus_score([output.text for output in outputs], wanted)


def faulty_texts(outputs: Sequence[Output], kinds: Sequence[str]) -> str:
    counts = Counter(kind for output in outputs for kind in {f.kind for f in output.faults})
    return "texts with " + ", ".join(f"{kind}: {counts[kind]}" for kind in kinds)


def slot_error(outputs: Sequence[Output]) -> float:
    """In percent of the facts."""
    faults = sum(len(output.faults) for output in outputs)
    return 100 * faults / sum(e2e.fact_count(output.source) for output in outputs)


def with_test_split(name: str, split: str) -> Corpus:
    corpus = load_corpus(name)
    return corpus if split == "test" else replace(corpus, test=corpus.dev)


def meteo_row(arguments: argparse.Namespace) -> Row:
    corpora = folds("meteo")
    if arguments.split == "dev":
        corpora = [fold_of(corpora[0], fold) for fold in range(1, FOLDS + 1)]
    by_fold = [generate(corpus, meteo.check, arguments.preset) for corpus in corpora]
    scores = [score(outputs) for outputs in by_fold]
    outputs = [output for fold in by_fold for output in fold]
    fluency = f"BLEU {mean(scores):.2f} (folds: {', '.join(f'{bleu:.1f}' for bleu in scores)})"
    return Row(outputs, fluency, faulty_texts(outputs, meteo.KINDS))


def e2e_row(name: str, arguments: argparse.Namespace) -> Row:
    """Both training sets are scored on the challenge's own references."""
    corpus = with_test_split("e2e", arguments.split)
    if name != "e2e":
        corpus = replace(load_corpus(name), test=corpus.test)
    outputs = generate(corpus, e2e.judge(arguments.slot_error), arguments.preset)
    counts = Counter(fault.kind for output in outputs for fault in output.faults)
    kinds = ", ".join(f"{counts[kind]} {kind}" for kind in e2e.KINDS)
    fluency = f"BLEU {score(outputs):.2f}, NIST {score(outputs, 'nist'):.2f}"
    return Row(outputs, fluency, f"slot error {slot_error(outputs):.2f}% ({kinds})")


def rnnlg_row(name: str, arguments: argparse.Namespace) -> Row:
    """BLEU on the references as ordinary text and as released, beside the handcrafted column's."""
    corpus = with_test_split(name, arguments.split)
    known = rnnlg.values_of(pair.source for pair in [*corpus.train, *corpus.test])
    outputs = generate(corpus, lambda act, text: rnnlg.check(act, text, known), arguments.preset)
    released = released_rows(name, arguments.split)
    ours_raw, theirs, theirs_raw = [], [], []
    for output in outputs:
        raw = [human for human, _ in released[output.source]]
        handcrafted = released[output.source][0][1]
        ours_raw.append(replace(output, references=raw))
        theirs.append(replace(output, text=running_text(handcrafted, output.source)))
        theirs_raw.append(replace(output, text=handcrafted, references=raw))
    fluency = (
        f"BLEU {score(outputs):.2f} (handcrafted {score(theirs):.2f}); on the raw references "
        f"{score(ours_raw):.2f} (handcrafted {score(theirs_raw):.2f})"
    )
    return Row(outputs, fluency, faulty_texts(outputs, rnnlg.KINDS))


def released_rows(name: str, split: str) -> dict[str, list[tuple[str, str]]]:
    """The human and the handcrafted texts of each act, as the release writes them."""
    _, dev, test = fetch(RNNLG_RELEASES[name])
    lines = (test if split == "test" else dev).read_text(encoding="utf-8").splitlines()
    rows: dict[str, list[tuple[str, str]]] = {}
    for act, human, handcrafted in json.loads("".join(x for x in lines if not x.startswith("#"))):
        rows.setdefault(act, []).append((human, handcrafted))
    return rows


def wikipedia_row(arguments: argparse.Namespace) -> Row:
    corpus = with_test_split("wikipedia-person", arguments.split)
    outputs = generate(corpus, wikipedia.check, arguments.preset)
    values = sum(len(wikipedia.values_of(output.source)) for output in outputs)
    missing = sum(fault.kind == wikipedia.MISSING for output in outputs for fault in output.faults)
    fluency = f"BLEU {score(outputs):.2f}, sentence BLEU {score(outputs, 'sentence-bleu'):.3f}"
    said = f"{100 * (1 - missing / values):.2f}% of {values:,} values said"
    return Row(outputs, fluency, f"{said}; {faulty_texts(outputs, wikipedia.KINDS)}")


def rows(arguments: argparse.Namespace) -> Iterator[tuple[str, Row]]:
    for name in arguments.corpora:
        if name == "meteo":
            yield name, meteo_row(arguments)
        elif name.startswith("e2e"):
            yield name, e2e_row(name, arguments)
        elif name in RNNLG_RELEASES:
            yield name, rnnlg_row(name, arguments)
        else:
            yield name, wikipedia_row(arguments)


def dump(outputs: Sequence[Output], path: Path) -> None:
    """A table that `mountain evaluate --hypotheses` and `slot_error.py` both read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["MR", "output", "faults"])
        writer.writerows([o.source, o.text, "; ".join(map(str, o.faults))] for o in outputs)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", nargs="*", default=CORPORA, help=", ".join(CORPORA))
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--preset", choices=["default", "paper"], default="default")
    parser.add_argument("--slot-error", type=Path, help="the E2E organisers' slot_error.py")
    parser.add_argument("--dump", type=Path, metavar="DIR", help="write the texts and their faults")
    arguments = parser.parse_args()
    if unknown := set(arguments.corpora) - set(CORPORA):
        parser.error(f"unknown corpus {min(unknown)}; choose from {', '.join(CORPORA)}")
    if any(name.startswith("e2e") for name in arguments.corpora) and not arguments.slot_error:
        parser.error("E2E needs --slot-error; see experiments/truth/e2e.py")
    print(f"| corpus ({arguments.split}) | inputs | fluency | truth |\n| --- | --- | --- | --- |")
    for name, row in rows(arguments):
        print(f"| {name} | {len(row.outputs)} | {row.fluency} | {row.truth} |", flush=True)
        if arguments.dump:
            dump(row.outputs, arguments.dump / f"{name}.tsv")


if __name__ == "__main__":
    main()
