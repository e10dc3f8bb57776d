"""Beam search for the phrases of one plan. The plan fixes the order, so it is monotone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any

from mountain.lm import LanguageModel
from mountain.phrases.choice import ChoiceModel, Context, log_normalised
from mountain.phrases.contexts import Place, history_contexts
from mountain.phrases.table import Offer, Phrase

# In natural logarithms: how far below the best a phrase or a hypothesis is still followed.
_MARGIN = 5.0

# Score, language model state, recent phrases, opener, parent, phrase, and the three running
# feature values. A plain tuple, since the inner loop builds little else.
_Hypothesis = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Path:
    phrases: tuple[Phrase, ...]
    phrase_score: float
    language_score: float
    splices: int


class Search:
    def __init__(
        self,
        model: ChoiceModel,
        language_model: LanguageModel,
        weights: Mapping[str, float],
        history: int,
    ) -> None:
        self._model = model
        self._language_model = language_model
        self._weights = weights
        self._history = history
        self._score_words = lru_cache(maxsize=50_000)(language_model.score)
        self._static = lru_cache(maxsize=10_000)(self._shortlist)
        self._options = lru_cache(maxsize=20_000)(self._rank)

    def paths(self, places: Sequence[Place], width: int) -> list[Path]:
        """Up to `width` ways to say the places in turn, best first."""
        language_weight, history = self._weights["language_model"], self._history
        score_words, options = self._score_words, self._options
        margin = _MARGIN * max(1.0, width / 16)
        beam: list[_Hypothesis] = [(0.0, self._language_model.begin(), (), "", None, None, 0, 0, 0)]
        for place in places:
            shortlist = self._static(place.offer, place.contexts, margin)
            grown: list[_Hypothesis] = []
            floor = -1e30
            for old in beam:
                score, state, recent, opener, _, last, phrase_sum, language_sum, splices = old
                for gain, phrase, chance, spliced in options(
                    shortlist, recent, opener, last.ending if last else ""
                ):
                    # The language model can only lower a score, and options are sorted.
                    if score + gain < floor:
                        break
                    fluency, following = score_words(state, phrase.words)
                    total = score + gain + language_weight * fluency
                    if total - margin > floor:
                        floor = total - margin
                    name = phrase.outcome[0]
                    grown.append(
                        (
                            total,
                            following,
                            (name, *recent)[:history],
                            name if place.opens else opener,
                            old,
                            phrase,
                            phrase_sum + chance,
                            language_sum + fluency,
                            splices + spliced,
                        )
                    )
            grown.sort(key=_SCORE, reverse=True)
            beam = [hypothesis for hypothesis in grown[:width] if hypothesis[0] >= floor]
        return [self._path(hypothesis) for hypothesis in beam]

    def _shortlist(self, offer: Offer, contexts: tuple[Context, ...], margin: float) -> _Shortlist:
        scores = self._model.add([0.0] * len(offer.phrases), contexts, offer.outcomes)
        return _Shortlist(offer, scores, margin)

    def _rank(
        self, shortlist: _Shortlist, recent: tuple[str, ...], opener: str, ending: str
    ) -> list[tuple[float, Phrase, float, int]]:
        """The phrases on offer after one history: what each adds, without the language model."""
        offer, weights = shortlist.offer, self._weights
        chances = [0.0]
        if len(offer.phrases) > 1:
            contexts = history_contexts(recent, opener)
            chances = log_normalised(self._model.add(shortlist.scores, contexts, offer.outcomes))
        ranked = []
        for phrase, chance in zip(offer.phrases, chances, strict=True):
            spliced = int(offer.spliced or bool(ending and ending not in phrase.follows))
            gain = weights["phrase"] * chance + weights["splice"] * spliced
            ranked.append((gain + weights["words"] * len(phrase.words), phrase, chance, spliced))
        ranked.sort(key=_SCORE, reverse=True)
        return [option for option in ranked if option[0] >= ranked[0][0] - shortlist.margin]

    def _path(self, hypothesis: _Hypothesis) -> Path:
        _, state, *_, phrase_score, language_score, splices = hypothesis
        phrases = []
        while hypothesis[4]:
            phrases.append(hypothesis[5])
            hypothesis = hypothesis[4]
        language_score += self._language_model.end(state)
        return Path(tuple(reversed(phrases)), phrase_score, language_score, splices)


_SCORE = itemgetter(0)


@dataclass(frozen=True, slots=True, eq=False)
class _Shortlist:
    offer: Offer
    scores: list[float]
    margin: float
