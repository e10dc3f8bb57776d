"""The NIST score (Doddington 2002), as mteval-v13a computes it.

nltk's is wrong for several references, and divides by zero on a text of under five words.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from mountain.errors import MountainError
from mountain.evaluation.metrics.metric import Floats, Metric, ratio
from mountain.evaluation.metrics.tokens import tokeniser_name, tokens

ORDER = 5
# The penalty is one half for a text of two thirds the mean length of the references.
BETA = math.log(0.5) / math.log(1.5) ** 2

Ngram = tuple[str, ...]


class Nist(Metric):
    """Statistics: information matched and n-grams by order; reference words, references, 1."""

    label = "NIST"

    def __init__(self, references: Iterable[Sequence[str]], language: str) -> None:
        self._tokeniser = tokeniser_name(language)
        self._counts: Counter[Ngram] = Counter()
        for texts in references:
            for text in texts:
                reference = tokens(text, self._tokeniser)
                self._counts.update(_ngrams(reference))
                self._counts[()] += len(reference)
        if not self._counts:
            raise MountainError("NIST needs the references of the whole test set")

    @property
    def signature(self) -> str:
        return f"case:lc|tok:{self._tokeniser}|order:{ORDER}|as:mteval-v13a"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        said = tokens(hypothesis, self._tokeniser)
        wanted = [tokens(reference, self._tokeniser) for reference in references]
        allowed = [Counter(_ngrams(reference)) for reference in wanted]
        information = [0.0] * ORDER
        for ngram, count in Counter(_ngrams(said)).items():
            if matches := min(count, max(counts.get(ngram, 0) for counts in allowed)):
                information[len(ngram) - 1] += matches * self._information(ngram)
        ngrams = [max(0, len(said) - shorter) for shorter in range(ORDER)]
        return (*information, *ngrams, sum(map(len, wanted)), len(wanted), 1)

    def scores(self, summed: Floats) -> Floats:
        information, ngrams = summed[..., :ORDER], summed[..., ORDER : 2 * ORDER]
        reference_words, references, inputs = np.moveaxis(summed[..., 2 * ORDER :], -1, 0)
        length = ratio(ngrams[..., 0], ratio(reference_words, references) * inputs)
        penalty = np.exp(BETA * np.log(np.clip(length, 1e-9, 1)) ** 2)
        return np.asarray(penalty * ratio(information, ngrams).sum(axis=-1))

    def _information(self, ngram: Ngram) -> float:
        # mteval tests the context for truth in Perl, where the word "0" is false.
        context = () if ngram[:-1] == ("0",) else ngram[:-1]
        return math.log2(self._counts[context] / self._counts[ngram])


def _ngrams(words: tuple[str, ...]) -> Iterator[Ngram]:
    for order in range(1, ORDER + 1):
        yield from zip(*(words[start:] for start in range(order)), strict=False)
