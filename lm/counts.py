"""Counting the n-grams of a corpus, one level of a trie for each order."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mountain.errors import MountainError
from mountain.lm.vocabulary import BEGIN_ID, END_ID, RESERVED, RESPELLED

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Level:
    """The distinct n-grams of one order, a row each.

    `context` (all but the last word) and `suffix` (all but the first) are rows of the level below.
    """

    context: Integers
    word: Integers
    suffix: Integers
    count: Integers


def count_ngrams(sentences: Iterable[Sequence[str]], order: int) -> tuple[list[str], list[Level]]:
    """The vocabulary, reserved words first and the rest as first seen, and the levels from 1 up."""
    vocabulary, text = _number_words(sentences)
    size = len(vocabulary)
    root = np.zeros(size, dtype=np.int64)
    unigram_counts = np.bincount(text[text != BEGIN_ID], minlength=size)
    levels = [Level(root, np.arange(size), root, unigram_counts)]
    # rows[p] is the row, in the level last built, of the n-gram that starts at position p.
    rows = text.copy()
    starts = np.arange(len(text))
    for length in range(2, order + 1):
        starts = starts[text[starts + length - 2] != END_ID]
        keys, row, count = np.unique(
            rows[starts] * size + text[starts + length - 1], return_inverse=True, return_counts=True
        )
        suffix = np.empty_like(keys)
        suffix[row] = rows[starts + 1]
        levels.append(Level(keys // size, keys % size, suffix, count))
        rows[starts] = row
    return vocabulary, levels


def _number_words(sentences: Iterable[Sequence[str]]) -> tuple[list[str], Integers]:
    ids = {word: number for number, word in enumerate(RESERVED)}
    text = array("q")
    for sentence in sentences:
        text.append(BEGIN_ID)
        text.extend([ids.setdefault(RESPELLED.get(word, word), len(ids)) for word in sentence])
        text.append(END_ID)
    if not text:
        raise MountainError("there are no texts to estimate a language model from")
    return list(ids), np.frombuffer(text, dtype=np.int64)
