"""Word error rate: the edits that turn a text into a reference, over the reference's words."""

from __future__ import annotations

from collections.abc import Sequence

import jiwer

from mountain.evaluation.metrics.metric import Metric, library
from mountain.evaluation.metrics.tokens import tokeniser_name, words


class WordErrorRate(Metric):
    """Statistics: edits and words, for the reference that gives the lowest rate."""

    label = "WER"
    higher_is_better = False

    def __init__(self, language: str) -> None:
        self._tokeniser = tokeniser_name(language)

    @property
    def signature(self) -> str:
        return f"case:lc|tok:{self._tokeniser}|punct:no|{library('jiwer')}"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        said = words(hypothesis, self._tokeniser)
        counts = [_edits(said, words(reference, self._tokeniser)) for reference in references]
        return min(counts, key=lambda count: (count[0] / max(count[1], 1), count[1]))


def _edits(said: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[int, int]:
    found = jiwer.process_words(" ".join(wanted), " ".join(said))
    return found.substitutions + found.deletions + found.insertions, len(wanted)
