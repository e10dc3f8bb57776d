"""Moses' training pipeline: tokenise, align, extract and score phrases, model the language."""

from __future__ import annotations

import logging
from collections.abc import Sequence

from mountain import lm
from mountain.corpora.corpus import Corpus
from mountain.errors import MountainError
from mountain.options import Options
from mountain.smt import features
from mountain.smt.alignment import LONGEST_SENTENCE, Words, align
from mountain.smt.model import Model
from mountain.smt.phrase_scoring import score_phrases
from mountain.smt.phrase_table import PhraseTable
from mountain.smt.tokeniser import Tokeniser, source_words

_LM_ORDER = 3
_PHRASE_LENGTH = 7
_LINES_NAMED = 10


def train_model(corpus: Corpus, options: Options) -> tuple[Model, tuple[str, ...]]:
    """The model, and lines that tell the user what it was made from."""
    sentences, unusable = _tokenise(corpus, options.language)
    if not sentences:
        raise MountainError(
            f"no training pair has from 1 to {LONGEST_SENTENCE} words in both input and text"
        )
    if unusable:
        logging.getLogger("mountain").warning(_skipped(unusable))
    arpa = lm.estimate((target for _, target in sentences), options.lm_order or _LM_ORDER)
    pairs = score_phrases(align(sentences), options.phrase_length or _PHRASE_LENGTH)
    weights = dict(features.DEFAULT_WEIGHTS)
    if options.word_penalty is not None:
        weights[features.WORD_PENALTY] = options.word_penalty
    model = Model(PhraseTable.from_pairs(pairs), lm.LanguageModel.from_arpa(arpa), weights)
    report = (
        f"Learned {len(model.table):,} phrase pairs "
        f"and a {model.language_model.order}-gram language model."
    )
    return model, (report,)


def _tokenise(corpus: Corpus, language: str) -> tuple[list[tuple[Words, Words]], list[int]]:
    """The sentence pairs that can be aligned, and the line numbers of the others."""
    tokeniser = Tokeniser(language)
    sentences, unusable = [], []
    for pair in corpus.train:
        tokens = corpus.notation.tokens(pair.meaning)
        source, target = source_words(tokens), tokeniser.tokenise(pair.text, tokens)
        if 0 < len(source) <= LONGEST_SENTENCE and 0 < len(target) <= LONGEST_SENTENCE:
            sentences.append((source, target))
        else:
            unusable.append(pair.line)
    return sentences, unusable


def _skipped(lines: Sequence[int]) -> str:
    named = ", ".join(map(str, lines[:_LINES_NAMED])) + (", ..." if lines[_LINES_NAMED:] else "")
    return (
        f"skipped {len(lines)} of the pairs for a side that is empty or over "
        f"{LONGEST_SENTENCE} words long (line {named})"
    )
