"""Loading a corpus by name or path, whole or as the folds of a cross-validation."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from mountain.corpora import files
from mountain.corpora.corpus import Corpus, Notation, input_key
from mountain.corpora.named import NAMED, read_splits
from mountain.corpora.pairs import read_entries
from mountain.errors import MountainError
from mountain.meaning import Pair

FOLDS = 5


def load_corpus(name_or_path: str | Path, fold: int | None = None) -> Corpus:
    """A named corpus, or the one at a path. With `fold`, a fifth of its training pairs test."""
    _check_fold(fold)
    corpus = _whole(name_or_path)
    return corpus if fold is None else fold_of(corpus, fold)


def folds(name_or_path: str | Path) -> list[Corpus]:
    corpus = _whole(name_or_path)
    return [fold_of(corpus, fold) for fold in range(1, FOLDS + 1)]


def read_pairs(path: str | Path, notation: Notation | None = None) -> list[Pair]:
    """The pairs of one file, or of two parallel files."""
    found = files.locate(path) or (Path(path),)
    return read_entries(files.entries(found), str(found[0]), notation).pairs


def fold_of(corpus: Corpus, fold: int) -> Corpus:
    """Input i of the training pairs, counted from 0, is a test input of fold (i mod 5) + 1."""
    _check_fold(fold)
    numbers = _input_numbers(corpus)
    if (count := len(set(numbers))) < FOLDS:
        raise MountainError(f"{FOLDS} folds need {FOLDS} distinct inputs; the corpus has {count}")
    numbered = list(zip(numbers, corpus.train, strict=True))
    return replace(
        corpus,
        train=[pair for number, pair in numbered if number % FOLDS != fold - 1],
        test=[pair for number, pair in numbered if number % FOLDS == fold - 1],
        fold=fold,
    )


def _input_numbers(corpus: Corpus) -> list[int]:
    """Pairs with the same facts share a number, so that no test input was seen in training."""
    if corpus.origin == "meteo":  # Its protocol counts pairs.
        return list(range(len(corpus.train)))
    numbers: dict[object, int] = {}
    return [numbers.setdefault(input_key(pair.meaning), len(numbers)) for pair in corpus.train]


def _check_fold(fold: int | None) -> None:
    if fold is not None and fold not in range(1, FOLDS + 1):
        raise MountainError(f"fold {fold} is out of range; the folds are 1 to {FOLDS}")


def _whole(name_or_path: str | Path) -> Corpus:
    if isinstance(name_or_path, str) and (name := name_or_path.lower()) in NAMED:
        return replace(NAMED[name](), origin=name)
    if found := files.locate(name_or_path):
        origin = ",".join(str(path.absolute()) for path in found)
        return replace(read_splits({"train": found}), origin=origin)
    folder = Path(name_or_path).expanduser()
    if name_or_path and folder.is_dir():
        return replace(read_splits(files.locate_splits(folder)), origin=str(folder.absolute()))
    raise MountainError(
        f"no corpus {str(name_or_path)!r}: it is not a file, nor one of {', '.join(NAMED)}"
    )
