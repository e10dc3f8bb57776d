"""A meaning as the things that it describes: each act of a turn, each step, each subject."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby

from mountain.meaning import Fact, Meaning


@dataclass(frozen=True)
class Part:
    """Its `facts` name no owner, so that they can be moved to another part."""

    facts: tuple[Fact, ...] = ()
    act: str = ""
    subject: str = ""
    is_step: bool = False

    def by_slot(self) -> dict[str, list[Fact]]:
        slots: dict[str, list[Fact]] = {}
        for fact in self.facts:
            slots.setdefault(fact.slot, []).append(fact)
        return slots

    @cached_property
    def is_interleaved(self) -> bool:
        """Whether the order tells whose each fact is, as in `name=a, price=1, name=b, price=2`."""
        runs = [slot for slot, _ in groupby(fact.slot for fact in self.facts)]
        return len(runs) > len(set(runs))


def parts_of(meaning: Meaning) -> tuple[Part, ...]:
    act = meaning.act or ""
    # A joined act that does not say whose each fact is can only be taken as one.
    acts = act.split("&") if all(fact.act for fact in meaning.facts) else [act]
    owned: dict[str, dict[tuple[int, str], list[Fact]]] = {each: {} for each in acts}
    for fact in meaning.facts:
        owners = owned.setdefault(fact.act or act, {})
        bare = Fact(fact.slot, fact.value, fact.qualifiers, item=fact.item)
        owners.setdefault((fact.group, fact.subject or ""), []).append(bare)
    return tuple(
        Part(tuple(facts), each, subject, bool(group))
        for each, owners in owned.items()
        for (group, subject), facts in (owners or {(0, ""): []}).items()
    )


def meaning_of(parts: Sequence[Part]) -> Meaning:
    acts = list(dict.fromkeys(part.act for part in parts if part.act))
    facts, steps = [], count(1)
    for part in parts:
        group = next(steps) if part.is_step and part.facts else 0
        act, subject = part.act if len(acts) > 1 else "", part.subject
        for fact in part.facts:
            facts.append(replace(fact, group=group, act=act or None, subject=subject or None))
    return Meaning(tuple(facts), "&".join(acts) or None)
