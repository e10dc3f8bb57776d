"""Thot's phrase-based system at sil-machine's defaults, but with its weights untuned.

python thot_peer.py train|translate FOLDER

It needs only sil-machine[thot], so it can run in an environment of its own.
"""

import sys
from pathlib import Path

from machine.corpora import TextFileTextCorpus
from machine.translation.thot import ThotSmtModel, ThotSmtModelTrainer

_ALIGNER = "fast_align"


class UntunedTrainer(ThotSmtModelTrainer):
    """No other system here is tuned, and Thot's tuning takes many times as long as its training."""

    def _tune_translation_model(self, *_: object) -> None:
        # The weights from which the tuning would start.
        self.parameters.model_weights = [1.0] * 7 + [0.0]


def train(folder: Path) -> None:
    configuration = folder / "smt.cfg"
    configuration.write_text("-tm tm/src_trg\n-lm lm/trg.lm\n")
    sources, targets = (TextFileTextCorpus(folder / f"corpus.{side}") for side in "fe")
    with UntunedTrainer(_ALIGNER, sources.align_rows(targets), configuration) as trainer:
        trainer.train()
        trainer.save()


def translate(folder: Path) -> None:
    with ThotSmtModel(_ALIGNER, folder / "smt.cfg") as model:
        for line in sys.stdin:
            print(model.translate(line.strip()).translation, flush=True)


if __name__ == "__main__":
    {"train": train, "translate": translate}[sys.argv[1]](Path(sys.argv[2]))
