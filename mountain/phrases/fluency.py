"""The features of words in a row: the language model, and the matches that they can expect."""

from __future__ import annotations

from functools import lru_cache

from mountain.lm import State
from mountain.phrases.consensus import ORDERS, overlap
from mountain.phrases.model import USUAL_PLACES, Model
from mountain.phrases.phrase import STOP, Fixed, Phrase, Place

# The last few words of a sentence.
History = tuple[str, ...]
BEGIN: History = ("<begin>",)
_UNKNOWN: History = ("<any>",)
_REMEMBERED = 100_000


class Fluency:
    def __init__(self, model: Model) -> None:
        self._model, self._language_model = model, model.language_model
        self._memory = max(model.language_model.order, ORDERS) - 1
        self._state = lru_cache(maxsize=_REMEMBERED)(self._state_after)

    def of(self, history: History, phrase: Phrase, act: str) -> tuple[float, float, History]:
        """The features `language_model` and `overlap`. Each sentence is scored on its own."""
        model, terms = self._language_model, phrase.terms
        if phrase.is_silent:
            return 0.0, 0.0, history
        matches = overlap(history, terms, self._model.rates.get(act, {}))
        if phrase.shape.key != STOP:
            score = model.score(self._state(history), terms)[0]
            return score, matches, (history + terms)[-self._memory :]
        score, state = model.score(self._state(history), terms[:1])
        return score + model.end(state), matches, BEGIN

    def _state_after(self, history: History) -> State:
        model = self._language_model
        if history[:1] == BEGIN:
            return model.score(model.begin(), history[1:])[1]
        return model.score(model.no_context(), history)[1]


def work_out(model: Model) -> None:
    """Give each phrase and passage the features that no input changes, so that no search has to."""
    remembered = lru_cache(maxsize=_REMEMBERED)
    words, join = remembered(Fluency(model).of), remembered(model.join)
    for phrase in model.table.phrases:
        alone = words(BEGIN if phrase.opens else _UNKNOWN, phrase, min(phrase.acts, default=""))
        phrase.fluency = round(alone[0], 2), round(alone[1], 2)
    for opener in {passage.phrases[0] for passage in model.table.passages}:
        opener.openings = [model.opening(opener, place) for place in USUAL_PLACES]
    for passage in model.table.passages:
        likelihood = matches = link = plan = last_plan = 0.0
        history = BEGIN
        for phrase, act in zip(passage.phrases, passage.acts, strict=True):
            score, found, history = words(history, phrase, act)
            likelihood, matches = likelihood + score, matches + found
        before = passage.phrases[0]
        for phrase in passage.phrases[1:]:
            each = model.opening(phrase, Place.LATER) if phrase.opens else join(before, phrase)
            link, plan, last_plan = link + each.link, plan + last_plan, each.plan
            before = before if phrase.is_silent else phrase
        sentences = sum(phrase.opens for phrase in passage.phrases) - 1
        passage.fixed = Fixed(likelihood, matches, link, plan, sentences, last_plan)
