"""The mean of sentence BLEU, as Dunn reports it: nltk's, with its smoothing method 2."""

from __future__ import annotations

from collections.abc import Sequence

from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from mountain.evaluation.metrics.metric import Metric, library
from mountain.evaluation.metrics.tokens import tokeniser_name, tokens


class SentenceBleu(Metric):
    label = "sentence-BLEU"

    def __init__(self, language: str) -> None:
        self._tokeniser = tokeniser_name(language)

    @property
    def signature(self) -> str:
        return f"case:lc|tok:{self._tokeniser}|smooth:method2|{library('nltk')}"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        score = sentence_bleu(
            [tokens(reference, self._tokeniser) for reference in references],
            tokens(hypothesis, self._tokeniser),
            smoothing_function=SmoothingFunction().method2,
        )
        return (score, 1)
