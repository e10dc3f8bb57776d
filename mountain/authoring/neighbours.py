"""The inputs one change away from an input, each change borrowed from another of the corpus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import NamedTuple

from mountain.authoring.edges import Change, edges
from mountain.authoring.traits import Describer, Kind, kind_of
from mountain.corpora.parts import Part
from mountain.meaning import Fact

Parts = tuple[Part, ...]

_PARTS_BORROWED, _DONORS_COMPARED = 4, 5


class _Donor(NamedTuple):
    """One slot's `facts` in a part of the corpus, and the `marks` of that whole part."""

    facts: Sequence[Fact]
    marks: frozenset[str]


@dataclass(slots=True)
class _Option:
    """A change to the part at `place`, or the donors from which one is still to be drawn."""

    place: int
    change: Change | list[_Donor]


class Neighbours:
    def __init__(self, inputs: Sequence[Parts], describer: Describer, random: Random) -> None:
        self._describer, self._random = describer, random
        self._parts: dict[Kind, list[Part]] = defaultdict(list)
        # For each slot, the parts that have it, by its traits there.
        self._donors: dict[str, dict[Hashable, list[_Donor]]] = defaultdict(dict)
        self._slots: dict[Kind, dict[str, None]] = defaultdict(dict)
        self._acts_met: set[frozenset[str]] = set()
        self._turns: dict[str, list[Parts]] = defaultdict(list)
        self._properties: dict[str, set[str]] = defaultdict(set)
        self._most_parts = max(map(len, inputs))
        for parts in inputs:
            acts = list(dict.fromkeys(part.act for part in parts))
            self._acts_met.update(map(frozenset, combinations(acts, 2)))
            for act in acts if len(acts) > 1 else ():
                self._turns[act].append(parts)
            for part in parts:
                self._learn(part)
        self._subjects: dict[str, set[str]] = defaultdict(set)
        for subject, slots in self._properties.items():
            for slot in slots:
                self._subjects[slot].add(subject)

    def _learn(self, part: Part) -> None:
        self._parts[kind_of(part)].append(part)
        marks = _marks(part)
        for slot, facts in part.by_slot().items():
            self._slots[kind_of(part)][slot] = None
            traits = tuple(self._describer.of_slot(slot, self._describer.items(facts)))
            self._donors[slot].setdefault(traits, []).append(_Donor(facts, marks))
            if part.subject:
                self._properties[part.subject].add(slot)

    def of(self, parts: Parts) -> Iterator[Parts]:
        """In a random order, and made only when asked for, since few are."""
        options: list[_Option | Parts] = [
            _Option(place, change)
            for place, part in enumerate(parts)
            for change in self._changes(part)
        ]
        options += self._with_other_parts(parts)
        self._random.shuffle(options)
        for option in options:
            if not isinstance(option, _Option):
                yield option
                continue
            place, own = option.place, option.change
            if change := self._borrowed(own, parts[place]) if isinstance(own, list) else own:
                changed = (*parts[:place], _changed(parts[place], change), *parts[place + 1 :])
                if _holds_together(changed, parts):
                    yield changed

    def _changes(self, part: Part) -> Iterator[Change | list[_Donor]]:
        slots = part.by_slot()
        yield from edges(part, self._describer)
        yield from ({slot: ()} for slot in slots)
        for slot in self._slots[kind_of(part)]:
            if slot in slots or not part.is_interleaved and self._may_join(slot, part):
                yield from self._donors[slot].values()

    def _borrowed(self, donors: Sequence[_Donor], part: Part) -> Change:
        """A value fits best where it comes from a row like this one, and is not its own."""
        sample = self._random.choices(donors, k=min(2 * len(donors) - 1, _DONORS_COMPARED))
        marks = _marks(part)
        facts = max(sample, key=lambda d: (d.marks != marks, len(d.marks & marks))).facts
        slot = facts[0].slot
        fits = not part.is_interleaved or len(facts) == len(part.by_slot()[slot])
        return {slot: facts} if fits else {}

    def _may_join(self, slot: str, part: Part) -> bool:
        """In a graph, some one entity must have had this property along with each of the others."""
        return not part.subject or all(
            self._subjects[slot] & self._subjects[fact.slot] for fact in part.facts
        )

    def _with_other_parts(self, parts: Parts) -> Iterator[Parts]:
        last, acts = parts[-1], {part.act for part in parts}
        if last.is_step:
            donors = self._parts[kind_of(last)]
            for step in [last, *self._random.choices(donors, k=_PARTS_BORROWED)]:
                if len(parts) < self._most_parts:
                    yield (*parts, step)
                if len(parts) > 1:
                    yield (*parts[:-1], step)
        if len(parts) > 1 and (last.subject or kind_of(parts[-2]) == kind_of(last)):
            yield parts[:-1]
        # The last act of a turn comes and goes, as a closing question does.
        if len(acts) > 1:
            yield tuple(part for part in parts if part.act != last.act)
        if turns := self._turns.get(last.act):
            for turn in self._random.choices(turns, k=_PARTS_BORROWED):
                closing = turn[-1]
                if all(frozenset((act, closing.act)) in self._acts_met for act in acts):
                    yield (*parts, closing)


def _marks(part: Part) -> frozenset[str]:
    return frozenset([part.act, *map(str, part.facts)])


def _changed(part: Part, change: Change) -> Part:
    """New facts take the places of the old ones, and any that are left follow them."""
    facts = list(part.facts)
    for slot, new in change.items():
        places = [place for place, fact in enumerate(facts) if fact.slot == slot]
        if len(places) == len(new):
            for place, fact in zip(places, new, strict=True):
                facts[place] = fact
        else:
            start = places[0] if places else len(facts)
            facts[start:] = [*new, *(fact for fact in facts[start:] if fact.slot != slot)]
    return replace(part, facts=tuple(facts))


def _holds_together(changed: Parts, parts: Parts) -> bool:
    """No part has lost all its facts, and no subject the triple that led to it."""
    if any(old.facts and not new.facts for old, new in zip(parts, changed, strict=True)):
        return False
    return _linked(changed) == _linked(parts)


def _linked(parts: Parts) -> set[str]:
    return {part.subject for part in parts} & {f.value or "?" for p in parts for f in p.facts}
