"""Which units may be said next. It keeps each owner's facts together, and the search linear."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mountain.language.source import Source, Unit
from mountain.phrases.discourse import Discourse
from mountain.phrases.phrase import Place

# The next unit is one of the first few that are left, as under a distortion limit.
WINDOW = 10
# An act that comes before another this often is always said first.
_NEARLY_ALWAYS = 0.9


class Turn(NamedTuple):
    """A unit that may come next. It `shifts` if it opens a later step or item.

    `place` is where a sentence that it opened would stand, or None if it may open none.
    `order` is the log of the chance that it comes before all the others that are left.
    """

    number: int
    shifts: bool
    place: Place | None
    order: float


class Agenda:
    """Bit i of a coverage stands for `units[i]`."""

    def __init__(
        self,
        source: Source,
        precedence: Callable[[Unit, Unit], float],
        discourse: Discourse,
        ordered: bool,
    ) -> None:
        self.units = source.units if ordered else _in_likely_order(source, discourse)
        self.everything = (1 << len(self.units)) - 1
        self._window = 1 if ordered else WINDOW
        self.number_of = {
            (u.situation, u.key, u.value): number for number, u in enumerate(self.units)
        }
        self.of_act: dict[str, int] = defaultdict(int)
        self._of_group: dict[tuple[str, int], int] = defaultdict(int)
        self.of_slot: dict[tuple[object, str], int] = defaultdict(int)
        for index, unit in enumerate(self.units):
            self.of_act[unit.act] |= 1 << index
            self._of_group[unit.act, unit.group] |= 1 << index
            for fact in unit.facts:
                self.of_slot[unit.group, fact.slot] |= 1 << index
        self._turns: dict[int, dict[int, Turn]] = {}
        self._rows = (
            [_Row(unit, self.units, precedence) for unit in self.units] if not ordered else []
        )
        acts = discourse.act_order(source.acts)
        self._acts_before = {
            act: sum(
                self.of_act[a]
                for a in acts[:number]
                if not ordered and discourse.of_acts(a, act, source.acts) > _NEARLY_ALWAYS
            )
            for number, act in enumerate(acts)
        }
        self._previous: dict[tuple[str, int], int] = {}
        self._last_step: dict[str, int] = {}
        for act, group in sorted(key for key in self._of_group if key[1]):
            self._previous[act, group] = self._last_step.get(act, 0)
            self._last_step[act] = self._of_group[act, group]
        # Steps of one act, said from the first, leave no choice.
        self._is_a_row = ordered and len(self.of_act) == 1 and all(u.group for u in self.units)
        # For each unit: those that it must wait for, and those of its step if that is a later one.
        previous = [self._previous.get((unit.act, unit.group), 0) for unit in self.units]
        self._waits = [
            p | self._acts_before[u.act] for p, u in zip(previous, self.units, strict=True)
        ]
        self._steps = [
            p and self._of_group[u.act, u.group] for p, u in zip(previous, self.units, strict=True)
        ]

    def turns(self, covered: int) -> dict[int, Turn]:
        found = self._turns.get(covered)
        if found is None:
            found = self._turns[covered] = self._find(covered)
        return found

    def _find(self, covered: int) -> dict[int, Turn]:
        left, ready, units = self.everything & ~covered, [], self.units
        if self._is_a_row and left:
            number = covered.bit_length()
            if covered + 1 == 1 << number:
                step = self._steps[number]
                where = Place.LATER if covered else Place.TEXT
                return {number: Turn(number, bool(step) and not step & covered, where, 0.0)}
        for _ in range(min(self._window, left.bit_count())):
            number = (left & -left).bit_length() - 1
            left &= left - 1
            if not self._waits[number] & ~covered:
                ready.append(number)
        unfinished = [act for act, own in self.of_act.items() if own & covered and own & ~covered]
        otherwise = None if unfinished else Place.ACT if covered else Place.TEXT
        turns = {}
        for number in ready:
            step = self._steps[number]
            place = Place.LATER if units[number].act in unfinished else otherwise
            if not units[number].group and self._is_amid_steps(units[number].act, covered):
                place = None  # A sentence on the fare does not part two legs of a journey.
            order = sum(map(self._rows[number].__getitem__, ready)) if len(ready) > 1 else 0.0
            turns[number] = Turn(number, bool(step) and not step & covered, place, order)
        return turns

    def _is_amid_steps(self, act: str, covered: int) -> bool:
        last = self._last_step.get(act, 0)
        earlier = self.of_act[act] & ~self._of_group.get((act, 0), 0) & ~last
        return bool(earlier & covered) and not last & covered

    def order_of(self, numbers: Sequence[int], covered: int) -> float:
        """The log of the chance that these units come before the others that may come next."""
        order = 0.0
        for other in self.turns(covered) if self._rows else ():
            if other not in numbers:
                for number in numbers:
                    order += self._rows[number][other]
        return order


class _Row(dict[int, float]):
    """The log of the chance that one unit comes before each other, worked out when it is asked."""

    __slots__ = ("_precedence", "_unit", "_units")

    def __init__(
        self, unit: Unit, units: Sequence[Unit], precedence: Callable[[Unit, Unit], float]
    ) -> None:
        self._unit, self._units, self._precedence = unit, units, precedence

    def __missing__(self, number: int) -> float:
        other = self._units[number]
        found = self[number] = 0.0 if other is self._unit else self._precedence(self._unit, other)
        return found


def _in_likely_order(source: Source, discourse: Discourse) -> Sequence[Unit]:
    """Whatever the order in which the input gave its slots. A graph is walked from its root."""
    units = sorted(source.units, key=lambda u: (discourse.position(u), u.key, u.subject, u.value))
    if not any(unit.subject for unit in units):
        acts = {act: number for number, act in enumerate(discourse.act_order(source.acts))}
        return sorted(units, key=lambda unit: (acts[unit.act], unit.group))
    by_subject: dict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        by_subject[unit.subject].append(unit)
    objects = {fact.value for unit in units for fact in unit.facts}
    roots = sorted(by_subject, key=lambda name: (name in objects, -len(by_subject[name])))
    waiting: list[Unit | str] = list(reversed(roots))
    walk = []
    while waiting:
        if isinstance(next_up := waiting.pop(), str):
            waiting += reversed(by_subject.pop(next_up, ()))
        else:
            walk.append(next_up)
            waiting += [fact.value or "" for fact in reversed(next_up.facts)]
    return walk
