"""Pairs that a model has not seen: inner folds of its training pairs, or development data."""

from __future__ import annotations

import logging
import random
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from mountain.corpora import Corpus
from mountain.corpora.corpus import input_key
from mountain.errors import MountainError
from mountain.meaning import Meaning, Pair

# More held-out inputs than this cost time, and hardly move a few weights or settings.
MOST_INPUTS = 1000


@dataclass(frozen=True, slots=True)
class Case:
    """An input and all its texts."""

    meaning: Meaning
    references: tuple[str, ...]


@dataclass(frozen=True)
class Split:
    """A model trained on `corpus` has seen none of `cases`."""

    corpus: Corpus
    cases: Sequence[Case]


def inner_folds(corpus: Corpus, count: int, seed: int, most: int | None = None) -> list[Split]:
    """Each training input is held out once, with all its texts, until there are enough inputs."""
    cases = _shuffled_cases(corpus.train, seed)
    if len(cases) < count:
        raise MountainError(
            f"{count} inner folds need {count} distinct training inputs; "
            f"the corpus has {len(cases)}"
        )
    splits, room = [], most or MOST_INPUTS
    for fold in range(count):
        held_out = cases[fold::count][:room]
        keys = {input_key(case.meaning) for case in held_out}
        train = [pair for pair in corpus.train if input_key(pair.meaning) not in keys]
        splits.append(Split(Corpus(corpus.notation, train), held_out))
        room -= len(held_out)
        if not room:
            break
    return splits


def sample(corpus: Corpus, most_pairs: int, seed: int) -> Corpus:
    """Training inputs drawn at random, each with all its texts, up to about `most_pairs`."""
    keys = set()
    for case in _shuffled_cases(corpus.train, seed):
        if most_pairs <= 0:
            break
        keys.add(input_key(case.meaning))
        most_pairs -= len(case.references)
    return Corpus(corpus.notation, [p for p in corpus.train if input_key(p.meaning) in keys])


def unseen_pairs(dev: Sequence[Pair], corpus: Corpus) -> Sequence[Pair]:
    """`dev` without the pairs that are also training or test pairs of `corpus`."""
    if not dev:
        raise MountainError("the development data is empty")
    unseen = dev
    for name, pairs in (("training", corpus.train), ("test", corpus.test)):
        seen = set(map(_pair_key, pairs))
        left = [pair for pair in unseen if _pair_key(pair) not in seen]
        if not left:
            raise MountainError(
                f"the development data overlaps the {name} pairs entirely; give other pairs, "
                "or none to use inner folds"
            )
        if len(left) < len(unseen):
            logging.getLogger("mountain").warning(
                "the development data overlaps the %s pairs: leaving out %d of its %d pairs",
                name,
                len(unseen) - len(left),
                len(dev),
            )
        unseen = left
    if len({input_key(pair.meaning) for pair in unseen}) == 1:
        raise MountainError(
            "the development data has only one input; weights need some inputs to choose them "
            "and others to judge them"
        )
    return unseen


def development_cases(dev: Sequence[Pair], seed: int) -> list[Case]:
    return _shuffled_cases(dev, seed)[:MOST_INPUTS]


def _pair_key(pair: Pair) -> Hashable:
    """Letter case and spacing do not make a text another."""
    return input_key(pair.meaning), "".join(pair.text.casefold().split())


def _shuffled_cases(pairs: Iterable[Pair], seed: int) -> list[Case]:
    inputs: dict[Hashable, list[Pair]] = {}
    for pair in pairs:
        inputs.setdefault(input_key(pair.meaning), []).append(pair)
    cases = [Case(same[0].meaning, tuple(pair.text for pair in same)) for same in inputs.values()]
    random.Random(seed).shuffle(cases)
    return cases
