"""All that the search can tell of an input. Inputs with one outline have the same derivations."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from mountain.language.holes import Hole
from mountain.language.predicates import Variable
from mountain.language.situation import Situation
from mountain.language.source import Source, Unit
from mountain.phrases.licences import can_fill
from mountain.phrases.model import Model
from mountain.phrases.phrase import STOP

_REMEMBERED = 2000


class _Distinctions(NamedTuple):
    """The levels of a variable that the model names, and the numbers at which it changes."""

    variable: Variable
    levels: frozenset[str]
    points: list[float]


class Outliner:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._of_keys = lru_cache(maxsize=_REMEMBERED)(self._distinctions)
        self._of_key = lru_cache(maxsize=_REMEMBERED)(self._needs)

    def prepare(self) -> None:
        for key in self._model.table.uses:
            self._of_key(key)

    def outline(self, source: Source) -> Hashable | None:
        """None for a graph, whose search depends on which values are the same entity; and for
        steps, whose outlines hardly ever come twice.
        """
        if self._model.settings.ordered or any(unit.subject for unit in source.units):
            return None
        keys: dict[Situation, set[str]] = defaultdict(lambda: {STOP})
        for unit in source.units:
            keys[unit.situation].add(unit.key)
        places = {situation: place for place, situation in enumerate(keys)}
        ranks = sorted({(unit.key, unit.value) for unit in source.units})
        units = [
            (places[u.situation], bisect_left(ranks, (u.key, u.value)), *self._of_unit(u))
            for u in source.units
        ]
        levels = [each for s, own in keys.items() for each in self._levels(s, frozenset(own))]
        return source.acts, tuple(units), tuple(levels)

    def _of_unit(self, unit: Unit) -> tuple[Hashable, ...]:
        value = unit.value if self._model.table.says(unit.key, unit.value, False) else None
        holes = (*self._of_key(unit.key)[1], *self._of_key(STOP)[1])
        fills = tuple([can_fill(hole, unit) for hole in holes])
        slots = tuple([fact.slot for fact in unit.facts])
        asks = unit.value == "?", bool(unit.situation.facts_of(self._model.settings.subject))
        return unit.key, unit.act, unit.group, unit.copies, unit.optional, value, asks, slots, fills

    def _levels(self, situation: Situation, keys: frozenset[str]) -> Iterator[Hashable]:
        for variable, levels, points in self._of_keys(keys):
            level = situation[variable]
            if isinstance(level, str):
                yield level if level in levels else None
            else:
                yield (
                    bisect_left(points, level),
                    bisect_right(points, level),
                    str(level) in levels and level,
                )

    def _distinctions(self, keys: frozenset[str]) -> list[_Distinctions]:
        return _merged(each for key in keys for each in self._of_key(key)[0])

    def _needs(self, key: str) -> tuple[list[_Distinctions], list[Hole]]:
        phrases = self._model.table.of_key(key)
        choice = self._model.choices.get(key)
        found = [
            _Distinctions(variable, frozenset(rows), list(edges))
            for variable, edges, rows in (choice.factors if choice else ())
        ]
        for each in {required for phrase in phrases for required in phrase.requirements}:
            bounds = [bound for bound in (each.low, each.high) if bound is not None]
            found.append(_Distinctions(each.variable, each.levels or frozenset(), bounds))
        return _merged(found), sorted(
            {hole for phrase in phrases for hole in phrase.doubtful_holes}
        )


def _merged(distinctions: Iterable[_Distinctions]) -> list[_Distinctions]:
    levels: dict[Variable, set[str]] = defaultdict(set)
    points: dict[Variable, set[float]] = defaultdict(set)
    for each in distinctions:
        levels[each.variable].update(each.levels)
        points[each.variable].update(each.points)
    return [_Distinctions(v, frozenset(levels[v]), sorted(points[v])) for v in sorted(levels)]
