"""Notations, corpus formats and the named corpora."""

from mountain.corpora.corpus import Corpus, Notation, references
from mountain.corpora.loading import folds, load_corpus, read_pairs
from mountain.corpora.notations import notation_named

__all__ = [
    "Corpus",
    "Notation",
    "folds",
    "load_corpus",
    "notation_named",
    "read_pairs",
    "references",
]
