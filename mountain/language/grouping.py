"""Whose fact is whose, where an input repeats its slots and does not say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from mountain.meaning import Fact


def grouped(facts: Sequence[Fact], items: Collection[str]) -> Sequence[Fact]:
    """The facts of one act, in a group for each thing that they describe.

    `name=a, price=1, name=b, price=2` describes two things. So do two lists side by side, and a
    slot that comes twice, if they are among the `items` that the corpus repeats for that purpose.
    """
    counts = Counter(fact.slot for fact in facts)
    has_gaps = any(fact.item for fact in facts)
    if (len(counts) == len(facts) and not has_gaps) or any(f.group or f.subject for f in facts):
        return facts
    in_turn = repeated_in_turn(facts)
    lists = {f.slot for f in facts if f.slot in items and (counts[f.slot] > 1 or f.item)}
    if len(in_turn) < 2 and len(lists) > 1:
        return _side_by_side(facts, lists)
    owned = set(in_turn) | lists if len(in_turn) > 1 else lists
    # Values with nothing said of each are only a list.
    if not owned or len(counts) == 1 and all(fact.value for fact in facts):
        return facts
    leader = next(fact.slot for fact in facts if fact.slot in owned)
    group, seen, result = 0, set[str](), []
    for index, fact in enumerate(facts):
        is_next = index and facts[index - 1].slot == fact.slot and fact.slot not in items
        if not is_next and (fact.slot == leader or (fact.slot in seen and fact.slot in owned)):
            group, seen = group + 1, set()
        seen.add(fact.slot)
        result.append(replace(fact, group=group))
    return result


def repeated_in_turn(facts: Sequence[Fact]) -> list[str]:
    runs = Counter(slot for slot, _ in groupby(fact.slot for fact in facts))
    return [slot for slot, count in runs.items() if count > 1]


def _side_by_side(facts: Sequence[Fact], lists: Collection[str]) -> list[Fact]:
    places: Counter[str] = Counter()
    result = []
    for fact in facts:
        places[fact.slot] += 1
        in_list = fact.slot in lists
        result.append(replace(fact, group=fact.item or places[fact.slot]) if in_list else fact)
    return result
