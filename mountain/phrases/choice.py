"""Which of a unit's phrases suits an input: a log-linear model over their words.

It adds to the log of a phrase's share. It weighs on style alone; `requirements` guards the truth.
"""

from __future__ import annotations

import sys
from array import array
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import getitem, itemgetter
from typing import NamedTuple

from mountain.language.predicates import Level, Variable
from mountain.language.situation import Situation
from mountain.phrases.phrase import Phrase

# Weights are whole numbers of these parts.
PARTS = 50
# Rows are added as the 16-bit lanes of one big integer, which is far quicker than a loop.
_ZERO = 1 << 15
_REMEMBERED_LEVELS = 200

Preference = Callable[[Phrase], float]
_Getter = tuple[Callable[[Sequence[int]], tuple[int, ...]], int]


class Factor(NamedTuple):
    """For each level of a variable, a weight for each feature. `edges` cut a number into bands."""

    variable: Variable
    edges: tuple[float, ...]
    rows: Mapping[str, Sequence[int]]


def band(level: Level, edges: Sequence[float]) -> str:
    return level if isinstance(level, str) else str(bisect_left(edges, level))


def features_of(phrase: Phrase) -> tuple[str, ...]:
    """Its words, and itself as a whole."""
    return (*dict.fromkeys(phrase.tokens), " " + " ".join(phrase.tokens))


def _pack(row: Sequence[int]) -> int:
    # One lane more stays at zero, for the words that have no weights.
    return int.from_bytes(array("H", [_ZERO + weight for weight in (*row, 0)]), sys.byteorder)


class _Packed(dict[Level, int]):
    """What each level of a factor adds to the lanes."""

    def __init__(self, factor: Factor, zeros: int) -> None:
        self._factor, self._zeros = factor, zeros
        self._by_name: dict[str, int] = {}

    def prepare(self) -> None:
        rows = self._factor.rows
        self._by_name = {name: _pack(row) - self._zeros for name, row in rows.items()}

    def __missing__(self, level: Level) -> int:
        _, edges, rows = self._factor
        name = band(level, edges) if edges else str(level)
        if name in rows and name not in self._by_name:
            self._by_name[name] = _pack(rows[name]) - self._zeros
        found = self._by_name.get(name, 0)
        if len(self) < _REMEMBERED_LEVELS:
            self[level] = found
        return found


class _Getters(dict[Phrase, _Getter]):
    """For each phrase, what picks its lanes, and their sum where all weights are zero."""

    def __init__(self, features: Sequence[str]) -> None:
        self._lanes = {feature: lane for lane, feature in enumerate(features)}

    def __missing__(self, phrase: Phrase) -> _Getter:
        lanes = [self._lanes[each] for each in features_of(phrase) if each in self._lanes]
        lanes += [len(self._lanes)] * max(2 - len(lanes), 0)
        self[phrase] = found = itemgetter(*lanes), _ZERO * len(lanes)
        return found


class _Preferences(dict[Phrase, float]):
    """Those of one situation. The search asks for most of them several times."""

    __slots__ = ("getters", "weights")
    getters: _Getters
    weights: Sequence[int]

    def __missing__(self, phrase: Phrase) -> float:
        getter, zeros = self.getters[phrase]
        self[phrase] = found = (sum(getter(self.weights)) - zeros) / PARTS
        return found


@dataclass
class Choice:
    """The model for the phrases of one key."""

    features: Sequence[str] = ()
    factors: Sequence[Factor] = ()

    def __post_init__(self) -> None:
        self._getters, self._zeros = _Getters(self.features), _pack([0] * len(self.features))
        self._variables = [factor.variable for factor in self.factors]
        self._packed = [_Packed(factor, self._zeros) for factor in self.factors]

    def prepare(self) -> None:
        for packed in self._packed:
            packed.prepare()

    def preference(self, situation: Situation) -> Preference:
        if not self.factors:
            return _indifferent
        levels = map(situation.__getitem__, self._variables)
        total: int = sum(map(getitem, self._packed, levels), self._zeros)
        found = _Preferences()
        found.getters = self._getters
        found.weights = array("H", total.to_bytes(2 * len(self.features) + 2, sys.byteorder))
        return found.__getitem__


def _indifferent(phrase: Phrase) -> float:
    return 0.0
