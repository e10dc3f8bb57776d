"""The ways to translate each span of an input, scored as far as they can be out of context."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter, mul
from typing import TypeAlias

from mountain.lm import LanguageModel
from mountain.smt import features
from mountain.smt.features import floored_log
from mountain.smt.phrase_table import NO_REORDERING, PhrasePair, PhraseTable
from mountain.smt.reordering import MONOTONE

_CACHED_PHRASES = 2048


@dataclass(frozen=True, slots=True)
class Option:
    """A phrase pair under the model's weights. One that is `copied` is not from the table.

    `scores` is all that is known of it, given its orientation towards the previous phrase, and
    `estimates` adds a guess at the language model's score and at `towards_next`.
    """

    pair: PhrasePair
    words: tuple[str, ...]
    scores: tuple[float, ...]
    estimates: tuple[float, ...]
    towards_next: tuple[float, ...]
    copied: bool


# For each start position, each end position with its options, the best estimate first.
Spans: TypeAlias = Sequence[Sequence[tuple[int, Sequence[Option]]]]


class OptionFinder:
    def __init__(
        self,
        table: PhraseTable,
        language_model: LanguageModel,
        weights: Mapping[str, float],
        table_limit: int,
    ) -> None:
        self._table = table
        self._language_model = language_model
        self._weights = weights
        self._table_limit = table_limit
        self._translation_weights = [weights[name] for name in features.TRANSLATION]
        self._reordering_weights = [
            weights[name] for name in features.TOWARDS_PREVIOUS + features.TOWARDS_NEXT
        ]
        self._no_context = language_model.no_context()
        self._options = lru_cache(_CACHED_PHRASES)(self._best_options)

    def spans(self, source: Sequence[str]) -> Spans:
        """A word with no translation of its own is copied, so every input can be covered."""
        spans = []
        for start, word in enumerate(source):
            found = [] if word in self._table else [(start + 1, self._copy(word))]
            for end in range(start + 1, min(start + self._table.longest_source, len(source)) + 1):
                phrase = " ".join(source[start:end])
                if phrase in self._table:
                    found.append((end, self._options(phrase)))
            spans.append(found)
        return spans

    def _best_options(self, source: str) -> list[Option]:
        # As in Moses, reordering has no say in which pairs come within the table limit.
        scored = [self._in_isolation(pair) for pair in self._table.translations(source)]
        scored.sort(key=itemgetter(0), reverse=True)
        options = [self._option(*entry) for entry in scored[: self._table_limit or None]]
        return sorted(options, key=lambda option: option.estimates[MONOTONE], reverse=True)

    def _copy(self, word: str) -> list[Option]:
        pair = PhrasePair(word, word, (1.0,) * len(features.TRANSLATION), NO_REORDERING)
        estimate, score, _ = self._in_isolation(pair)
        penalty = self._weights[features.UNKNOWN_WORD] * features.LOG_ZERO
        return [self._option(estimate + penalty, score + penalty, pair, copied=True)]

    def _in_isolation(self, pair: PhrasePair) -> tuple[float, float, PhrasePair]:
        """The pair's score with the language model's guess, and without it."""
        words = tuple(pair.target.split())
        score: float = (
            sum(map(mul, self._translation_weights, map(floored_log, pair.translation)))
            - self._weights[features.WORD_PENALTY] * len(words)
            + self._weights[features.PHRASE_PENALTY]
        )
        fluency, _ = self._language_model.score(self._no_context, words)
        return score + self._weights[features.LANGUAGE_MODEL] * fluency, score, pair

    def _option(
        self, estimate: float, score: float, pair: PhrasePair, copied: bool = False
    ) -> Option:
        reordering = tuple(map(mul, self._reordering_weights, map(floored_log, pair.reordering)))
        previous, following = reordering[:3], (*reordering[3:], 0.0)
        scores = tuple([score + turn for turn in previous])
        estimates = tuple([estimate + turn + following[MONOTONE] for turn in previous])
        return Option(pair, tuple(pair.target.split()), scores, estimates, following, copied)
