"""What sets one input apart from another: its slots, its kinds of value, how its numbers lie."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from mountain.corpora.parts import Part
from mountain.meaning import Fact

if TYPE_CHECKING:
    from mountain.language.settings import Settings

NUMBER = re.compile(r"([-−]?)([^\d\s-]{0,4} ?)([-−]?)(\d(?:[\d,.\xa0 ]{0,30}\d)?)(\D*)")
_GROUPING = re.compile(r"[, \xa0](?=\d{3}(?!\d))")
_ANSWERS = frozenset(("yes", "no", "dont_care", "dontcare", "none"))
_FEW_VALUES = 12
_LONG_LIST = 3
# More slots than this make too many pairs to compare.
_MOST_COMPARED = 12


class Aspect(StrEnum):
    HAS = auto()
    VALUE = auto()
    LENGTH = auto()
    NUMBER = auto()
    SIZE = auto()
    ORDER = auto()
    ECHO = auto()
    TREND = auto()
    BEFORE = auto()
    PLACE = auto()


class Variable(NamedTuple):
    aspect: Aspect
    slot: str = ""
    other: str = ""


class Kind(NamedTuple):
    """Parts of one kind take the same slots. `steps` names the list that a step belongs to."""

    act: str
    steps: str | None


Trait = tuple[Variable, str]
Traits = Mapping[Variable, str]


def kind_of(part: Part) -> Kind:
    outer, dot, _ = part.facts[0].slot.partition(".") if part.facts else ("", "", "")
    return Kind(part.act, (outer if dot else "") if part.is_step else None)


@lru_cache(maxsize=50_000)
def magnitude(value: str, type: str) -> float | None:
    """A number that orders values of one type. It need not be more than that."""
    if type == "number":
        if not (found := NUMBER.fullmatch(value)):
            return None
        whole, _, fraction = _GROUPING.sub("", found[4]).replace(",", ".").partition(".")
        size = float(whole.replace(" ", "").replace("\xa0", "") + "." + re.sub(r"\D", "", fraction))
        return -size if found[1] or found[3] else size
    is_sortable = type != "text" and re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?:\d\d", value)
    return float(re.sub(r"\D", "", value)) if is_sortable else None


class Describer:
    """Gives the traits of an input, by what `inputs` show of each slot."""

    def __init__(self, inputs: Sequence[Sequence[Part]], settings: Settings) -> None:
        self.settings = settings
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        for part in (part for parts in inputs for part in parts):
            for slot, facts in part.by_slot().items():
                self.values[slot].update(self.items(facts))
        self.sizes = {slot: sizes for slot in self.values if (sizes := self._sizes(slot))}
        self._bands = {s: (v[len(v) // 3], v[2 * len(v) // 3]) for s, v in self.sizes.items()}
        self._categories = set(filter(self._is_category, self.values))
        self._of_slots: dict[object, tuple[Trait, ...]] = {}
        self._compared = set(map(frozenset, settings.compared))

    def items(self, facts: Sequence[Fact]) -> list[str]:
        """The values of one slot, whether they are repeated or parted by its separator."""
        separator = self.settings.slot(facts[0].slot).separator
        values = [fact.value for fact in facts if fact.value]
        return [x.strip() for v in values for x in v.split(separator)] if separator else values

    def size(self, slot: str, value: str) -> float | None:
        return magnitude(value, self.settings.slot(slot).type)

    def are_comparable(self, first: str, second: str) -> bool:
        """Slots of one type whose ranges meet, so that their order is no accident of scale."""
        if first not in self.sizes or second not in self.sizes:
            return False
        one, other = self.sizes[first], self.sizes[second]
        is_alike = self.settings.slot(first).type == self.settings.slot(second).type
        overlap = one[0] <= other[-1] and other[0] <= one[-1]
        return is_alike and (overlap or self.is_compared(first, second))

    def is_compared(self, first: str, second: str) -> bool:
        return frozenset((first, second)) in self._compared

    def describe(self, parts: Sequence[Part]) -> list[dict[Variable, str]]:
        """The traits of each part."""
        acts = "&".join(dict.fromkeys(part.act for part in parts))
        roles = {fact.value: fact.slot for part in parts if part.subject for fact in part.facts}
        described = []
        for before, part in zip([None, *parts], parts, strict=False):
            slots = {slot: self.items(facts) for slot, facts in part.by_slot().items()}
            traits = dict(each for slot in slots for each in self.of_slot(slot, slots[slot]))
            traits.update(self._relations(slots))
            if before and part.is_step and kind_of(before) == kind_of(part):
                traits.update(self._changes(before, slots))
                traits[Variable(Aspect.PLACE)] = "later"
            else:
                traits[Variable(Aspect.PLACE)] = roles.get(part.subject, acts)
            described.append(traits)
        return described

    def of_slot(self, slot: str, items: Sequence[str]) -> Sequence[Trait]:
        key = slot, len(items), *items[:1]
        if key not in self._of_slots:
            self._of_slots[key] = tuple(self._of_slot(slot, items))
        return self._of_slots[key]

    def _of_slot(self, slot: str, items: Sequence[str]) -> Iterator[Trait]:
        yield Variable(Aspect.HAS, slot), "given" if items else "named"
        if not items:
            return
        yield Variable(Aspect.LENGTH, slot), str(min(len(items), _LONG_LIST))
        size = self.size(slot, items[0])
        if len(items) == 1 and (slot in self._categories or items[0].lower() in _ANSWERS):
            yield Variable(Aspect.VALUE, slot), items[0].casefold()
        if size is not None and slot in self.sizes:
            yield Variable(Aspect.SIZE, slot), str(bisect(self._bands[slot], size))
            if self.settings.slot(slot).type == "number":
                level = f"{size:g}" if size in (0, 1, -1) else "negative" if size < 0 else "more"
                yield Variable(Aspect.NUMBER, slot), level

    def _relations(self, slots: Mapping[str, Sequence[str]]) -> Iterator[Trait]:
        sizes = {
            slot: size
            for slot, items in sorted(slots.items())
            if items and (size := self.size(slot, items[0])) is not None
        }
        for first, second in combinations(list(sizes)[:_MOST_COMPARED], 2):
            if self.are_comparable(first, second):
                yield Variable(Aspect.ORDER, first, second), _order(sizes[first], sizes[second])
        holders = defaultdict(list)
        for slot, items in sorted(slots.items()):
            if (
                slot in sizes
                and len(items) == 2
                and (size := self.size(slot, items[1])) is not None
            ):
                yield Variable(Aspect.ORDER, slot, slot), _order(sizes[slot], size)
            if items and slot not in sizes and self.settings.slot(slot).kind == "copied":
                holders[items[0]].append(slot)
        for value, alike in holders.items():
            for slot in alike if value.lower() not in _ANSWERS else ():
                yield Variable(Aspect.ECHO, slot), " ".join(s for s in alike if s != slot)

    def _changes(self, before: Part, slots: Mapping[str, Sequence[str]]) -> Iterator[Trait]:
        for slot, facts in before.by_slot().items():
            if not (slots.get(slot) and (old := facts[0].value)):
                continue
            new = slots[slot][0]
            start, end = self.size(slot, old), self.size(slot, new)
            if start is None or end is None:
                yield Variable(Aspect.TREND, slot), "equal" if old == new else "changed"
            else:
                yield Variable(Aspect.TREND, slot), _order(end, start)
            if slot in self._categories:
                yield Variable(Aspect.BEFORE, slot), old

    def _sizes(self, slot: str) -> list[float]:
        sizes = (self.size(slot, value) for value in self.values[slot].elements())
        return sorted(size for size in sizes if size is not None)

    def _is_category(self, slot: str) -> bool:
        values, setting = self.values[slot], self.settings.slot(slot)
        if setting.kind in ("paraphrased", "optional"):
            return True
        recur = len(values) <= min(_FEW_VALUES, values.total() / 3)
        return recur and setting.type == "text"


def _order(first: float, second: float) -> str:
    return "equal" if first == second else "greater" if first > second else "less"
