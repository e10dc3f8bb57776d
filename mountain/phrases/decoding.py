"""The best ways to say an input, before its values go back in."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from mountain.language.source import END_TOKEN, Source
from mountain.phrases.consensus import consensus
from mountain.phrases.contexts import Place, Places
from mountain.phrases.model import Model
from mountain.phrases.planner import Plan, Planner
from mountain.phrases.search import Path, Search
from mountain.phrases.shapes import Shape, Shapes
from mountain.phrases.table import Phrase

# In natural logarithms, how far behind the best a hypothesis is followed in a narrow beam.
_MARGIN = 5.0
_REMEMBERED_SHAPES, _REMEMBERED_EFFORT, _REMEMBERED_CHARACTERS = 2000, 8, 2000


@dataclass(frozen=True, slots=True)
class Derivation:
    """`phrases[i]` says the token `order[i]` of the input; -1 ends a sentence."""

    order: tuple[int, ...]
    phrases: tuple[Phrase, ...]
    features: Mapping[str, float]
    score: float


class _Candidate(NamedTuple):
    score: float
    plan: Plan
    path: Path
    consensus: float


class Decoder:
    def __init__(self, model: Model, weights: Mapping[str, float]) -> None:
        self._ordered = model.settings.ordered
        self._weights = weights
        self._places = Places(model.table, model.settings, model.phrase_choice.weights)
        self._planner = Planner(model.plan_choice, model.table)
        self._search = Search(model, weights)
        self._shapes = Shapes(model)
        self._ranked = lru_cache(maxsize=_REMEMBERED_SHAPES)(self._rank)

    def derivations(self, source: Source, effort: int) -> Iterator[Derivation]:
        """Best first. They all leave out the same number of tokens, if any has no phrase."""
        # A wide search gives a long list, and a shape keeps its example's values alive.
        size = sum([len(fact.value or "") for token in source.tokens for fact in token.facts])
        is_small = effort <= _REMEMBERED_EFFORT and size < _REMEMBERED_CHARACTERS
        rank = self._ranked if is_small else self._rank
        return map(self._derivation, rank(self._shapes.of(source), effort))

    def _in_order(self, source: Source) -> tuple[Plan, tuple[Place, ...]]:
        places = self._places.along(source, [*source.tokens, END_TOKEN])
        order = zip((*range(len(source.tokens)), -1), places, strict=True)
        plan = Plan(tuple([index for index, place in order if place.offer.phrases]), 0.0)
        return plan, tuple([place for place in places if place.offer.phrases])

    def _rank(self, shape: Shape, effort: int) -> list[_Candidate]:
        source = shape.example
        if self._ordered:
            proposed, width = [self._in_order(source)], effort
        else:
            # For consensus, many plans matter more than many wordings of each.
            plans = self._planner.plans(source, min(9 * effort // 2, 28 + effort // 4))
            proposed = [(plan, self._places.along(source, plan.tokens(source))) for plan in plans]
            width = max(math.isqrt(effort), 2 * effort // len(plans))
        margin = _MARGIN * max(1.0, math.sqrt(effort / 4))
        found = [
            _Candidate(self._weights["plan"] * plan.score + path.score, plan, path, 0.0)
            for plan, places in proposed
            for path in self._search.paths(places, width, margin)
        ]
        # An ordered input has one plan, whose wordings gain nothing from a vote.
        if len(found) > 1 and not self._ordered:
            texts = [[option.words for option in each.path.options] for each in found]
            agreed = consensus(texts, [each.score for each in found])
            found = [
                _Candidate(score + self._weights["consensus"] * value, plan, path, value)
                for (score, plan, path, _), value in zip(found, agreed, strict=True)
            ]
        return sorted(found, key=itemgetter(0), reverse=True)[: 3 * effort]

    def _derivation(self, candidate: _Candidate) -> Derivation:
        _, plan, path, agreed = candidate
        features = {
            "plan": plan.score,
            "phrase": math.fsum([option.chance for option in path.options]),
            "language_model": path.language_score,
            "words": float(sum([len(option.words) for option in path.options])),
            "splice": math.fsum([option.splices for option in path.options]),
            "new_pair": float(sum([option.new_pair for option in path.options])),
            "new_skeleton": math.fsum([option.new_skeleton for option in path.options]),
            "consensus": agreed,
        }
        score = sum([self._weights[name] * value for name, value in features.items()])
        phrases = tuple([option.phrase for option in path.options])
        return Derivation(plan.order, phrases, features, score)
