"""The phrase, neural and template realisers on the 200 test records of Wikipedia Person.

python experiments/biography_realisers.py --models DIR
"""

from __future__ import annotations

import argparse
import statistics
import time

import neural_models
from biography_scores import Biographies, written
from markdown_table import print_table
from neural_models import Trained
from truth import wikipedia

import mountain

METRICS = ("bleu", "sentence-bleu", "rouge-1", "rouge-2", "rouge-3", "rouge-4")
METRICS += ("rouge-l", "rouge-w", "wer")


def _trained(corpus: mountain.Corpus, realiser: str) -> Trained:
    start = time.process_time()
    generator = mountain.train(corpus, realiser=realiser)
    return Trained(generator, time.process_time() - start)


def _column(trained: Trained, corpus: mountain.Corpus) -> dict[str, str]:
    trained.generator.generate(corpus.dev[0].source)  # Imports are no part of the speed.
    texts = Biographies.by(trained.generator, corpus.test)
    faults = texts.faults()
    return {
        **{name: written(name, value) for name, value in texts.scores(METRICS).items()},
        **{
            f"texts with: {kind}": str(sum(kind in found for found in faults))
            for kind in wikipedia.KINDS
        },
        "coverage %": f"{texts.coverage:.1f}",
        "words a text": f"{statistics.mean(len(text.split()) for text in texts.texts):.0f}",
        "training, CPU s": f"{trained.seconds:.1f}",
        "texts a CPU second": f"{len(texts.texts) / texts.seconds:,.0f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    neural_models.add_models_option(parser)
    models = parser.parse_args().models
    corpus = mountain.load_corpus("wikipedia-person")
    columns = {
        "phrase": _column(_trained(corpus, "phrase"), corpus),
        "neural": _column(neural_models.trained(neural_models.WIKIPEDIA[1], models), corpus),
        "neural, cutoff 2": _column(
            neural_models.trained(neural_models.WIKIPEDIA[2], models, "averaged"), corpus
        ),
        "template": _column(_trained(corpus, "template"), corpus),
    }
    words = statistics.mean(len(pair.text.split()) for pair in corpus.test)
    print_table(
        f"{len(corpus.test)} test records; a reference has {words:.0f} words on average",
        ["", *columns],
        [[row, *(column[row] for column in columns.values())] for row in columns["phrase"]],
    )


if __name__ == "__main__":
    main()
