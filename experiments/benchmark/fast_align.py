"""Word alignment for Moses, which has no aligner of its own: fast_align, grow-diag-final-and.

python fast_align.py SOURCE TARGET ALIGNMENT
"""

import sys
from pathlib import Path

from thot.alignment import FastAlignModel, SymmetrizationHeuristic, SymmetrizedAligner


def trained(sources: list[list[str]], targets: list[list[str]]) -> FastAlignModel:
    model = FastAlignModel()
    for source, target in zip(sources, targets, strict=True):
        model.add_sentence_pair(source, target)
    model.start_training()
    for _ in range(5):
        model.train()
    model.end_training()
    return model


def main(source: Path, target: Path, alignment: Path) -> None:
    sources, targets = (
        [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
        for path in (source, target)
    )
    forward, backward = trained(sources, targets), trained(targets, sources)
    aligner = SymmetrizedAligner(forward, backward)
    aligner.heuristic = SymmetrizationHeuristic.GROW_DIAG_FINAL_AND
    with alignment.open("w") as file:
        for _, matrix in aligner.get_best_alignments(sources, targets):
            links = zip(*matrix.to_numpy().nonzero(), strict=True)
            print(*(f"{i}-{j}" for i, j in links), file=file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
