"""The best ways to say an input, before its values go back in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from mountain.language.source import END_TOKEN, Source
from mountain.phrases.consensus import agreement
from mountain.phrases.contexts import Place, Places
from mountain.phrases.model import Model
from mountain.phrases.planner import Plan, plans
from mountain.phrases.search import Search
from mountain.phrases.table import Phrase
from mountain.text.words import plain

P = {"plans": 6, "t": 1.0}


@dataclass(frozen=True, slots=True)
class Derivation:
    """`phrases[i]` says the token `order[i]` of the input."""

    order: tuple[int, ...]
    phrases: tuple[Phrase, ...]
    features: Mapping[str, float]
    score: float


class Decoder:
    def __init__(self, model: Model, weights: Mapping[str, float]) -> None:
        self._model = model
        self._weights = weights
        known = frozenset(model.phrase_choice.weights)
        self._places = Places(model.table, model.settings, known)
        history = model.settings.phrase_length - 1
        self._search = Search(model.phrase_choice, model.language_model, weights, history)
        # Keyed on the input without its values, which repeats far more often than the input.
        self._ranked = lru_cache(maxsize=2000)(self._rank)

    def derivations(self, source: Source, width: int) -> Sequence[Derivation]:
        """Best first. They leave out the same number of tokens, if any has no phrase."""
        if self._model.settings.ordered:
            proposed = [self._in_order(source)]
        else:
            offer = partial(self._model.table.offer, source)
            proposed = plans(source, self._model.plan_choice, offer, max(P["plans"], width // 3))
        laid_out = [(p, tuple(self._places.along(source, p.tokens(source)))) for p in proposed]
        return self._ranked(tuple(laid_out), width)

    def _in_order(self, source: Source) -> Plan:
        places = self._places.along(source, [*source.tokens, END_TOKEN])
        order = (*range(len(source.tokens)), -1)
        return Plan(tuple(i for i, p in zip(order, places, strict=True) if p.offer.phrases), 0.0)

    def _rank(
        self, proposed: tuple[tuple[Plan, tuple[Place, ...]], ...], width: int
    ) -> list[Derivation]:
        weights = self._weights
        found = [
            (plan, path) for plan, places in proposed for path in self._search.paths(places, width)
        ]
        texts = [[plain(w) for option in path.options for w in option.words] for _, path in found]
        features = [
            {
                "plan": plan.score,
                "phrase": sum([option.chance for option in path.options]),
                "language_model": path.language_score,
                "words": float(len(text)),
                "splice": sum([option.splices for option in path.options]),
                "new_pair": float(sum([option.new_pair for option in path.options])),
            }
            for (plan, path), text in zip(found, texts, strict=True)
        ]
        scores = [sum([weights[name] * value for name, value in f.items()]) for f in features]
        ranked = [
            Derivation(
                plan.order,
                tuple([option.phrase for option in path.options]),
                {**values, "consensus": agreed},
                score + weights["consensus"] * agreed,
            )
            for (plan, path), values, score, agreed in zip(
                found, features, scores, agreement(texts, [s * P["t"] for s in scores]), strict=True
            )
        ]
        return sorted(ranked, key=lambda derivation: -derivation.score)
