"""Lexicalised reordering (Koehn 2010, section 5.4), as Moses' wbe-msd-bidirectional-fe."""

from __future__ import annotations

from collections.abc import Sequence, Set

from mountain.smt.alignment import AlignedPair
from mountain.smt.phrase_extraction import Block

# A text's last phrase has no orientation towards a next; it is FINAL, which scores nothing.
MONOTONE, SWAP, DISCONTINUOUS, FINAL = range(4)
_SMOOTHING = 0.5


def landmarks(pair: AlignedPair) -> Set[tuple[int, int]]:
    """The links, and the two corners of the sentence pair, which count as linked."""
    return {*pair.links, (-1, -1), (len(pair.source), len(pair.target))}


def observed_orientations(block: Block, linked: Set[tuple[int, int]]) -> tuple[int, int]:
    """How a block lies towards the phrase before it in the target, and towards the one after."""
    left, right = block.source_start - 1, block.source_end
    before, after = block.target_start - 1, block.target_end
    return (
        _orientation((left, before) in linked, (right, before) in linked),
        _orientation((right, after) in linked, (left, after) in linked),
    )


def _orientation(in_order: bool, crossed: bool) -> int:
    if in_order == crossed:
        return DISCONTINUOUS
    return MONOTONE if in_order else SWAP


def orientation_probabilities(counts: Sequence[int]) -> list[float]:
    total = sum(counts) + len(counts) * _SMOOTHING
    return [(count + _SMOOTHING) / total for count in counts]


def orientation(previous_start: int, previous_end: int, start: int, end: int) -> int:
    """How a source span lies towards the one that was translated just before it."""
    if start == previous_end:
        return MONOTONE
    return SWAP if end == previous_start else DISCONTINUOUS
