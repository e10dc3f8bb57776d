"""Choosing a record's major template, and a minor template for each of its topics (section 6)."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mountain.baselines import people, template_library
from mountain.baselines.template_library import Major, Minor, Section
from mountain.meaning import Fact, Meaning

SLOT = re.compile(r"\{(.+?)\}")

Values = Mapping[str, Sequence[Fact]]

_LONGEST_LIST = 5


@dataclass(frozen=True)
class Clause:
    """A minor template and its values. `also` marks one that goes on with a long list."""

    minor: Minor
    values: Values
    also: bool = False


def values_to_say(meaning: Meaning) -> dict[str, list[Fact]]:
    """The distinct facts by slot, but for those that the name and the pronouns convey."""
    parts = people.parts_of_name(meaning)
    values: dict[str, list[Fact]] = {}
    for fact in dict.fromkeys(meaning.facts):
        if fact.value and fact not in parts and fact.slot not in (people.GENDER, people.KIND):
            values.setdefault(fact.slot, []).append(fact)
    return values


def major_for(meaning: Meaning) -> Major | None:
    kinds = {(fact.value or "").casefold() for fact in meaning.facts if fact.slot == people.KIND}
    slots = {fact.slot for fact in meaning.facts if fact.value}
    if people.NAME not in slots or (kinds and "human" not in kinds):
        return None
    return next((major for major in template_library.MAJORS if major.signs & slots), None)


def can_fill(pattern: str, values: Values) -> bool:
    return all(slot in values for slot in SLOT.findall(pattern))


def plan(major: Major, values: Values, chance: random.Random) -> list[list[Clause]]:
    """Sentences of one clause or two. No slot is used twice."""
    unsaid = dict(values)
    return [
        sentence
        for section in major.sections
        for sentence in _aggregated(_clauses(section, unsaid, chance))
    ]


def _clauses(
    section: Section, unsaid: dict[str, Sequence[Fact]], chance: random.Random
) -> list[Clause]:
    """For each topic, a random one of the minor templates that say the most."""
    clauses = []
    for topic in section:
        if usable := [minor for minor in topic if can_fill(minor.pattern, unsaid)]:
            chance.shuffle(usable)
            minor = max(usable, key=lambda minor: len(SLOT.findall(minor.pattern)))
            values = {slot: unsaid.pop(slot) for slot in SLOT.findall(minor.pattern)}
            clauses += _shortened(Clause(minor, values))
    return clauses


def _shortened(clause: Clause) -> list[Clause]:
    if len(clause.values) > 1 or clause.minor.owned:
        return [clause]
    ((slot, facts),) = clause.values.items()
    parts = -(-len(facts) // _LONGEST_LIST)
    bounds = [len(facts) * part // parts for part in range(parts + 1)]
    return [
        Clause(clause.minor, {slot: facts[bounds[part] : bounds[part + 1]]}, also=part > 0)
        for part in range(parts)
    ]


def _aggregated(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """Join two neighbouring short clauses about the person with "and"."""
    sentences: list[list[Clause]] = []
    for clause in clauses:
        last = sentences[-1] if sentences else []
        if len(last) == 1 and _is_short(last[0]) and _is_short(clause):
            last.append(clause)
        else:
            sentences.append([clause])
    return sentences


def _is_short(clause: Clause) -> bool:
    return not clause.minor.owned and sum(map(len, clause.values.values())) == 1
