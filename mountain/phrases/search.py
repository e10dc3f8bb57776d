"""Beam search for the phrases of one plan. The plan fixes the order, so it is monotone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from mountain.lm import LanguageModel
from mountain.phrases.choice import ChoiceModel, log_normalised
from mountain.phrases.contexts import Place, history_contexts
from mountain.phrases.table import Phrase, brackets

# In natural logarithms: how far below the best a hypothesis is still followed, at the usual width.
_MARGIN = 5.0
_USUAL_WIDTH = 16
# A bracket that is never closed counts as this many splices.
_UNBALANCED = 3.0

_SCORE = itemgetter(0)


class History(NamedTuple):
    """What the next phrase may depend on: the last few, newest first, and the sentence's first."""

    last: Phrase | None = None
    recent: tuple[str, ...] = ()
    opener: str = ""
    depth: int = 0


class Option(NamedTuple):
    """A phrase after one history. `gain` is its weighted score without the language model."""

    gain: float
    words: tuple[str, ...]
    history: History
    phrase: Phrase
    chance: float
    splices: float
    new_pair: bool


@dataclass(frozen=True, slots=True)
class Path:
    options: tuple[Option, ...]
    language_score: float


class Search:
    def __init__(
        self,
        model: ChoiceModel,
        language_model: LanguageModel,
        weights: Mapping[str, float],
        memory: int,
    ) -> None:
        """`memory` is the number of phrases that a history holds."""
        self._model = model
        self._language_model = language_model
        self._weights = weights
        self._memory = memory
        self._score_words = lru_cache(maxsize=50_000)(language_model.score)
        self._in_context = lru_cache(maxsize=5_000)(self._score_in_context)
        self.options = lru_cache(maxsize=20_000)(self._options)

    def paths(self, places: Sequence[Place], width: int) -> list[Path]:
        """Up to `width` ways to say the places in turn."""
        weight, score_words = self._weights["language_model"], self._score_words
        margin = _MARGIN * max(1.0, width / _USUAL_WIDTH)
        # Score, language model state and score, history, option, parent. Plain tuples, since this
        # loop builds little else; tests/phrases compares it with exhaustive search.
        beam: list[Any] = [(0.0, self._language_model.begin(), 0.0, History(), None, None)]
        for place in places:
            grown = []
            floor = -1e30
            for old in beam:
                score, state, language_score, history, _, _ = old
                for option in self.options(place, history):
                    # The language model can only lower a score, and options are sorted.
                    if score + option[0] < floor:
                        break
                    fluency, following = score_words(state, option[1])
                    total = score + option[0] + weight * fluency
                    if total - margin > floor:
                        floor = total - margin
                    grown.append(
                        (total, following, language_score + fluency, option[2], option, old)
                    )
            if len(grown) > 1:
                grown.sort(key=_SCORE, reverse=True)
                grown = [hypothesis for hypothesis in grown[:width] if hypothesis[0] >= floor]
            beam = grown
        return [self._path(hypothesis) for hypothesis in beam]

    def _score_in_context(self, place: Place) -> list[float]:
        offer = place.offer
        return self._model.add([0.0] * len(offer.phrases), place.contexts, offer.outcomes)

    def _options(self, place: Place, history: History) -> list[Option]:
        """The phrases on offer after one history, best first."""
        offer, weights = place.offer, self._weights
        last, recent, opener, depth = history
        chances = [0.0]
        if len(offer.phrases) > 1:
            contexts = history_contexts(recent, opener)
            scores = self._model.add(self._in_context(place), contexts, offer.outcomes)
            chances = log_normalised(scores)
        options = []
        for phrase, chance in zip(offer.phrases, chances, strict=True):
            number, words = phrase.outcome[0], phrase.words
            depth_after = depth + brackets(words)
            splices = offer.spliced
            if last and last.ending and last.ending not in phrase.follows:
                splices += 1
            if depth not in phrase.depths or depth_after not in place.exits:
                splices += _UNBALANCED
            new_pair = last is not None and last.outcome[0] not in phrase.seen_after
            gain = weights["phrase"] * chance + weights["words"] * len(words)
            gain += weights["splice"] * splices + weights["new_pair"] * new_pair
            remembered = (number, *recent)[: self._memory]
            after = History(phrase, remembered, number if place.opens else opener, depth_after)
            options.append(Option(gain, words, after, phrase, chance, splices, new_pair))
        return sorted(options, key=_SCORE, reverse=True)

    def _path(self, hypothesis: Any) -> Path:
        language_score = hypothesis[2] + self._language_model.end(hypothesis[1])
        options = []
        while hypothesis[5]:
            options.append(hypothesis[4])
            hypothesis = hypothesis[5]
        return Path(tuple(reversed(options)), language_score)
