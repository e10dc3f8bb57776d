"""METEOR (Lavie and Agarwal 2007) by nltk: exact words and stems, but no synonyms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from nltk.stem.porter import PorterStemmer
from nltk.translate.meteor_score import meteor_score

from mountain.evaluation.metrics.metric import Metric, library
from mountain.evaluation.metrics.tokens import base_language, tokeniser_name, tokens

_porter_stem = lru_cache(maxsize=1 << 16)(PorterStemmer().stem)


class Meteor(Metric):
    """The mean over the texts of the score against the best reference."""

    label = "METEOR"

    def __init__(self, language: str) -> None:
        self._tokeniser = tokeniser_name(language)
        self._lexicon = _Lexicon(english=base_language(language) == "en")

    @property
    def signature(self) -> str:
        stem = "porter" if self._lexicon.english else "no"
        return f"case:lc|tok:{self._tokeniser}|stem:{stem}|synonyms:no|{library('nltk')}"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        score = meteor_score(
            [tokens(reference, self._tokeniser) for reference in references],
            tokens(hypothesis, self._tokeniser),
            stemmer=self._lexicon,
            wordnet=self._lexicon,
        )
        return (score, 1)


class _Lexicon:
    """nltk's stemmer and its WordNet. The real WordNet is a download, so this has no synonyms."""

    def __init__(self, english: bool) -> None:
        self.english = english

    def stem(self, word: str) -> str:
        return _porter_stem(word) if self.english else word

    def synsets(self, word: str) -> tuple[()]:
        return ()
