"""Beam search for the phrases of one plan. The plan fixes the order, so it is monotone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from mountain.language.delexicalise import is_placeholder
from mountain.phrases.choice import Context, log_normalised
from mountain.phrases.contexts import Place, history_contexts
from mountain.phrases.model import Model
from mountain.phrases.table import Offer, Phrase, brackets

# In splices: a bracket that is never closed, and a value that reads as another slot's.
_UNBALANCED, _MUDDLED = 3.0, 2.0
_SCORE = itemgetter(0)


class History(NamedTuple):
    """What the next phrase may depend on: the last few, newest first, and the sentence so far."""

    last: Phrase | None = None
    recent: tuple[str, ...] = ()
    opener: str = ""
    depth: int = 0
    skeleton: str = ""


class Option(NamedTuple):
    """A phrase after one history. `gain` is its weighted score without the language model."""

    gain: float
    words: tuple[str, ...]
    history: History
    phrase: Phrase
    chance: float
    splices: float
    new_pair: bool
    new_skeleton: float


class Path(NamedTuple):
    """`score` is the weighted sum of all features, and `language_score` is one of them."""

    score: float
    language_score: float
    options: tuple[Option, ...]


class Search:
    def __init__(self, model: Model, weights: Mapping[str, float]) -> None:
        self._model = model
        self._weights = weights
        self._score_words = lru_cache(maxsize=50_000)(model.language_model.score)
        self._evidence = lru_cache(maxsize=30_000)(self._evidence_of)
        self._in_context = lru_cache(maxsize=5_000)(self._score_in_context)
        self._best_options = lru_cache(maxsize=10_000)(self.options)

    def paths(self, places: Sequence[Place], width: int, margin: float) -> list[Path]:
        """Up to `width` ways to say the places in turn, none ever `margin` behind the best."""
        language_model, weight = self._model.language_model, self._weights["language_model"]
        score_words, best_options = self._score_words, self._best_options
        # Score, language model state and score, history, option, parent: plain tuples, since this
        # loop builds little else. The tests compare it with exhaustive search.
        beam: list[Any] = [(0.0, language_model.begin(), 0.0, History(), None, None)]
        for place in places:
            grown = []
            floor = -1e30
            for old in beam:
                score, state, language_score, history, _, _ = old
                for option in best_options(place, history, width + 1, margin):
                    fluency, following = score_words(state, option[1])
                    total = score + option[0] + weight * fluency
                    if total >= floor:
                        floor = max(floor, total - margin)
                        grown.append(
                            (total, following, language_score + fluency, option[2], option, old)
                        )
            if len(grown) > 1:
                grown.sort(key=_SCORE, reverse=True)
                grown = [hypothesis for hypothesis in grown[:width] if hypothesis[0] >= floor]
            beam = grown
        paths = []
        for hypothesis in beam:
            end = language_model.end(hypothesis[1])
            score, language_score, options = hypothesis[0] + weight * end, hypothesis[2] + end, []
            while hypothesis[5]:
                options.append(hypothesis[4])
                hypothesis = hypothesis[5]
            paths.append(Path(score, language_score, tuple(reversed(options))))
        return paths

    def options(self, place: Place, history: History, most: int, margin: float) -> list[Option]:
        """The best few phrases on offer after one history."""
        offer, weights = place.offer, self._weights
        chances = [0.0]
        if len(offer.outcomes) > 1:
            contexts = history_contexts(history.recent, history.opener)
            chances = log_normalised(self._summed(offer, contexts, self._in_context(place)))
        of_chance, of_word = weights["phrase"], weights["words"]
        hopes = [
            of_chance * chance + of_word * len(phrase.words)
            for phrase, chance in zip(offer.phrases, chances, strict=False)
        ]
        # What is left to add are penalties, so the least hopeful need not be worked out.
        options: list[Option] = []
        floor = -1e30
        for index in sorted(range(len(hopes)), key=hopes.__getitem__, reverse=True):
            if hopes[index] < floor:
                break
            options.append(self._option(place, history, index, chances[index], hopes[index]))
            floor = max(floor, options[-1].gain - margin)
            if len(options) >= most:
                options.sort(key=_SCORE, reverse=True)
                floor = max(floor, options[most - 1].gain)
        return [option for option in options if option.gain >= floor]

    def _option(
        self, place: Place, history: History, index: int, chance: float, hope: float
    ) -> Option:
        offer, weights = place.offer, self._weights
        phrase = offer.phrases[index]
        last, recent, opener, depth, skeleton = history
        number, words = phrase.outcome[0], phrase.words
        depth_after = depth + brackets(words)
        splices = offer.splices[index]
        if last and last.ending and last.ending not in phrase.follows:
            splices += 1
        if offer.muddled[index] and last and not is_placeholder(last.words[-1]):
            splices += _MUDDLED
        if depth not in phrase.depths or depth_after not in place.exits:
            splices += _UNBALANCED
        new_pair = last is not None and last.outcome[0] not in phrase.seen_after
        splices += new_pair and phrase.clings
        skeleton, new_skeleton = self._model.skeletons.step(skeleton, offer.name, words)
        gain = hope + weights["splice"] * splices + weights["new_pair"] * new_pair
        gain += weights["new_skeleton"] * new_skeleton
        recent = (number, *recent)[: self._model.settings.phrase_length - 1]
        after = History(phrase, recent, number if place.opens else opener, depth_after, skeleton)
        return Option(gain, words, after, phrase, chance, splices, new_pair, new_skeleton)

    def _score_in_context(self, place: Place) -> list[float]:
        return self._summed(place.offer, place.contexts, [0.0] * len(place.offer.outcomes))

    def _summed(self, offer: Offer, contexts: Iterable[Context], start: list[float]) -> list[float]:
        known, evidence = self._model.phrase_choice.weights, self._evidence
        rows = [evidence(offer, context) for context in contexts if context in known]
        return list(map(sum, zip(start, *rows, strict=True)))

    def _evidence_of(self, offer: Offer, context: Context) -> list[float]:
        return self._model.phrase_choice.evidence(context, offer.outcomes)
