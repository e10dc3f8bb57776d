"""The clauses of a text. A careful writer has none that says nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from mountain.language.delexicalise import Draft
from mountain.language.markers import ANSWERS
from mountain.language.source import Unit
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import FINITE, NOMINAL, Tag
from mountain.text.names import label_of
from mountain.text.words import plain

_PAUSES = frozenset(",;:，；：")
_NUMBERED = re.compile(r"\D+?(\d|(?<=[_ ])[abAB])")
_STEM = 5


def clauses(draft: Draft, later: bool = False) -> Iterator[range]:
    """Each `later` one of a sentence starts after a pause, or at an English conjunction."""
    for start, stop, _ in draft.sentences:
        pauses = [at for at in range(start, stop) if plain(draft.words[at]) in _PAUSES]
        joints = [
            at
            for at in range(start + 1, stop if draft.tags else 0)
            if draft.tags[at] in (Tag.SUBORDINATOR, Tag.CONJUNCTION)
            and draft.junctures[at].is_whole
        ]
        for first, end in pairwise([*sorted({*pauses, *joints, *[start] * (not later)}), stop]):
            yield range(first + (first in pauses), end)


def clause_at(draft: Draft, position: int) -> range:
    """Empty for a pause, which is in none."""
    return next((own for own in clauses(draft) if position in own), range(0))


def is_coded(unit: Unit) -> bool:
    """Whether it is one value of several, and no answer or question."""
    return len(unit.facts) == 1 and unit.value not in ("", "?", *ANSWERS.values())


def home(draft: Draft, unit: Unit) -> tuple[range, int] | None:
    """The one English clause that has the name of a unit's slot, and where that stands."""
    if not (draft.tags and is_coded(unit)):
        return None
    others = (f"{u.slot} {u.value} {u.act}" for u in draft.source.units if u is not unit)
    names = tuple(stems(unit.slot) - stems(" ".join(others)))
    found = [
        (own, at)
        for own in clauses(draft)
        for at in own
        if plain(draft.words[at]).startswith(names)
    ]
    return found[0] if len({own for own, _ in found}) == 1 else None


def of_other_items(draft: Draft, unit: Unit) -> Iterator[int]:
    """Where `colour_1` cannot be said: after a value of `name_2`, until one of its own item."""
    own, is_other = _NUMBERED.fullmatch(unit.slot), False
    slots = (other.slot for other in (draft.source.units if own else ()))
    has_twin = any(slot != unit.slot and slot[:-1] == unit.slot[:-1] for slot in slots)
    for position in range(len(draft.words) if has_twin else 0):
        site = draft.sites.get(position)
        if own and site and site.unit and (found := _NUMBERED.fullmatch(site.unit.slot)):
            is_other = found[1] != own[1]
        if is_other:
            yield position


def stems(name: str) -> set[str]:
    """So that "noisy" names `noise`, and "clean" `cleanliness`."""
    words = {*label_of(name).casefold().split()} - FUNCTION_WORDS
    long = (word for word in words if len(word) >= _STEM - 1 and word.isalpha())
    return {word[:_STEM].removesuffix("e") if len(word) >= _STEM else word for word in long}


def with_predicate(draft: Draft, core: range, taken: set[int]) -> range:
    """A slot's name needs what is said of it: "cleanliness disappoints", "the price is right"."""
    clause = clause_at(draft, core.start)
    is_noun = draft.tags[core.stop - 1] in NOMINAL and core.stop < clause.stop
    if not is_noun or draft.tags[core.stop] not in (*FINITE, Tag.ADJECTIVE):
        return core
    rest = range(core.stop, clause.stop)
    ends = (at for at in rest if at in taken or draft.tags[at] is Tag.PREPOSITION)
    end = next(ends, clause.stop)
    return range(core.start, end) if end == clause.stop or draft.junctures[end].is_whole else core
