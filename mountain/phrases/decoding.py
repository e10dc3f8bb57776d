"""The best ways to say an input, before its values go back in."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from mountain.language.source import END_TOKEN, Source
from mountain.phrases.contexts import Place, Places
from mountain.phrases.model import Model
from mountain.phrases.planner import Plan, Planner
from mountain.phrases.search import Option, Path, Search
from mountain.phrases.table import Phrase

# In natural logarithms, how far behind the best a hypothesis is followed in a narrow beam.
_MARGIN = 5.0
P = {"plans": 2}


@dataclass(frozen=True, slots=True)
class Derivation:
    """`phrases[i]` says the token `order[i]` of the input; -1 ends a sentence."""

    order: tuple[int, ...]
    phrases: tuple[Phrase, ...]
    features: Mapping[str, float]
    score: float


class Decoder:
    def __init__(self, model: Model, weights: Mapping[str, float]) -> None:
        self._ordered = model.settings.ordered
        self._weights = weights
        self._places = Places(model.table, model.settings, model.phrase_choice.weights)
        self._planner = Planner(model.plan_choice, model.table)
        self._search = Search(model, weights)
        # Keyed on the input without its values, which repeats far more often than the input.
        self._ranked = lru_cache(maxsize=1000)(self._rank)

    def derivations(self, source: Source, width: int) -> Iterator[Derivation]:
        """Best first. They all leave out the same number of tokens, if any has no phrase."""
        if self._ordered:
            proposed = [self._in_order(source)]
        else:
            plans = self._planner.plans(source, min(P["plans"] * width, 30 + width // 2))
            proposed = [(plan, self._places.along(source, plan.tokens(source))) for plan in plans]
        for _, plan, path in self._ranked(tuple(proposed), width):
            yield self._derivation(plan, path)

    def _in_order(self, source: Source) -> tuple[Plan, tuple[Place, ...]]:
        places = self._places.along(source, [*source.tokens, END_TOKEN])
        order = zip((*range(len(source.tokens)), -1), places, strict=True)
        plan = Plan(tuple([index for index, place in order if place.offer.phrases]), 0.0)
        return plan, tuple([place for place in places if place.offer.phrases])

    def _rank(
        self, proposed: tuple[tuple[Plan, tuple[Place, ...]], ...], width: int
    ) -> list[tuple[float, Plan, Path]]:
        margin = _MARGIN * max(1.0, math.sqrt(width / 4))
        found = [
            (self._weights["plan"] * plan.score + path.score, plan, path)
            for plan, places in proposed
            for path in self._search.paths(places, width, margin)
        ]
        # More than asked for, since two derivations may give one text.
        return sorted(found, key=itemgetter(0), reverse=True)[: 2 * width]

    def _derivation(self, plan: Plan, path: Path) -> Derivation:
        options = path.options()
        _, words, _, phrases, chances, splices, new_pairs, new_skeletons, agreed = (
            zip(*options, strict=True) if options else [()] * len(Option._fields)
        )
        features = {
            "plan": plan.score,
            "phrase": math.fsum(chances),
            "language_model": path.language_score,
            "words": float(sum(map(len, words))),
            "consensus": math.fsum(agreed),
            "splice": math.fsum(splices),
            "new_pair": float(sum(new_pairs)),
            "new_skeleton": float(sum(new_skeletons)),
        }
        score = sum([self._weights[name] * value for name, value in features.items()])
        return Derivation(plan.order, phrases, features, score)
