"""The whole sentences and examples that fit one input."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from mountain.language.predicates import either
from mountain.phrases.agenda import WINDOW, Agenda
from mountain.phrases.options import Option, Options
from mountain.phrases.phrase import STOP, Passage
from mountain.phrases.scoring import Scorer
from mountain.phrases.table import Node

_MOST_LOOKUPS = 600


class Whole(NamedTuple):
    """A passage with a unit for each of its phrases. `score` lacks what depends on its place."""

    score: float
    passage: Passage
    options: tuple[Option, ...]
    risk: float
    ease: float


class Group(NamedTuple):
    """Units that some passages say together. `ease` is what they score at best in any input."""

    covers: int
    numbers: Sequence[int]
    node: Node
    ease: float


_BySize = dict[int, list[tuple[float, Group]]]


class Passages:
    def __init__(self, scorer: Scorer, agenda: Agenda, options: Options, max_risk: float) -> None:
        self._scorer, self._units, self._options = scorer, agenda.units, options
        self._max_risk = max_risk
        self._numbers: dict[tuple[str, str], list[int]] = {}
        for number, unit in enumerate(agenda.units):
            self._numbers.setdefault((unit.act, unit.key), []).append(number)
        self._near: dict[int, list[Group]] = {}
        self._groups: dict[tuple[int, bool], _BySize] = {}
        self._wholes: dict[tuple[Passage, int], Whole | None] = {}

    def groups(self, first: int, is_later: bool) -> _BySize:
        """Those among the units from about `first` on, the most hopeful first."""
        step = WINDOW // 2
        start = min(first // step * step, max(len(self._units) - WINDOW, 0))
        if (start, is_later) not in self._groups:
            by_size: _BySize = defaultdict(list)
            best = self._scorer.best_worth
            for group in self._found(start):
                worth = best(group.node, is_later) - group.ease
                by_size[len(group.numbers)].append((worth, group))
            for listed in by_size.values():
                listed.sort(key=itemgetter(0), reverse=True)
            self._groups[start, is_later] = by_size
        return self._groups[start, is_later]

    def count(self) -> int:
        """Of those among the first units."""
        return sum([len(group.node.passages) for group in self._found(0)])

    def _found(self, start: int) -> list[Group]:
        if start not in self._near:
            units, ease = self._units, self._options.usual_ease.__getitem__
            numbered = list(enumerate(units[start : start + WINDOW], start))
            is_all = self._scorer.is_one_sentence
            found = self._scorer.model.table.passages_within(numbered, _MOST_LOOKUPS, is_all)
            self._near[start] = [
                Group(covers, numbers, node, sum(map(ease, numbers)))
                for covers, numbers, node in (found if not is_all or len(units) <= WINDOW else ())
            ]
        return self._near[start]

    def whole(self, passage: Passage, group: Group) -> Whole | None:
        key = passage, group.covers
        if key not in self._wholes:
            self._wholes[key] = self._bound(*key)
        return self._wholes[key]

    def _bound(self, passage: Passage, free: int) -> Whole | None:
        """With one of the `free` units for each phrase. This is a hot loop, so it is flat."""
        units, numbers_of, option_of = self._units, self._numbers, self._options.option
        score, risk, ease, number = self._scorer.of_passage(passage), 0.0, 0.0, 0
        options = []
        for phrase, act in zip(passage.phrases, passage.acts, strict=True):
            shape = phrase.shape
            if shape.key != STOP:
                value = shape.value
                for number in numbers_of.get((act, shape.key), ()):
                    unit = units[number]
                    fits = unit.copies if value is None else value == unit.value
                    if fits and free >> number & 1:
                        break
                else:
                    return None
            option = option_of(phrase, number)
            if not option or option.covers & ~free:
                return None
            options.append(option)
            score, ease, free = score + option.score, ease + option.ease, free & ~option.covers
            if option.risk:
                risk = either(risk, option.risk)
        return Whole(score, passage, tuple(options), risk, ease) if risk <= self._max_risk else None
