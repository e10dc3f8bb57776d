"""Thot's phrase-based system at sil-machine's defaults, which include tuning its weights.

python thot_peer.py train|translate FOLDER

It needs only sil-machine[thot], so it can run in an environment of its own.
"""

import sys
from pathlib import Path

from machine.corpora import TextFileTextCorpus
from machine.translation.thot import ThotSmtModel, ThotSmtModelTrainer

_ALIGNER = "fast_align"


def train(folder: Path) -> None:
    configuration = folder / "smt.cfg"
    configuration.write_text("-tm tm/src_trg\n-lm lm/trg.lm\n")
    sources, targets = (TextFileTextCorpus(folder / f"corpus.{side}") for side in "fe")
    with ThotSmtModelTrainer(_ALIGNER, sources.align_rows(targets), configuration) as trainer:
        trainer.train()
        trainer.save()


def translate(folder: Path) -> None:
    with ThotSmtModel(_ALIGNER, folder / "smt.cfg") as model:
        for line in sys.stdin:
            print(model.translate(line.strip()).translation, flush=True)


if __name__ == "__main__":
    {"train": train, "translate": translate}[sys.argv[1]](Path(sys.argv[2]))
