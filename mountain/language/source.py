"""From a meaning to the tokens of the internal language.

A *condition* is a string that is true of an input: `{slot}`, `{slot}=value`, `(act)`,
`measure:up`. Words are licensed by conditions.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from mountain.language.comparisons import Change, Comparer, between_slots, is_bearing, sizes
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, SILENT, Settings
from mountain.meaning import Fact, Meaning

START, END, CHANGE = "<start>", "<end>", "<change>"
# Ends the name of the token that opens a second or later group.
AGAIN = " again"
# A longer run of groups is said as several such runs, which keeps planning linear.
GROUPS_TOGETHER = 8
# After a name: the conditions that it has one value, and that it has several.
SINGLE, LIST = " 1", " list"
DONT_CARE = "dont_care"
# The notations' own constants. They stand for an answer, and are no words to copy.
MARKERS = {
    **dict.fromkeys(("yes", "true"), "yes"),
    **dict.fromkeys(("no", "false"), "no"),
    **dict.fromkeys(("dont_care", "dontcare", "don't care", "dont care"), DONT_CARE),
    "none": "none",
}


class TokenType(NamedTuple):
    name: str
    kind: str
    key: str
    slot: str
    copies: bool

    @property
    def value(self) -> str:
        return value_in(self.key)


@dataclass(frozen=True, eq=False)
class Token:
    """One thing to say. `values` fill its placeholder, and are empty if it must be reworded.

    Tokens of one `name` share their phrases; `key` adds the value.
    """

    name: str
    kind: str
    key: str = ""
    facts: tuple[Fact, ...] = ()
    values: tuple[str, ...] = ()
    group: int = 0
    conditions: frozenset[str] = frozenset()

    @property
    def slot(self) -> str:
        return self.facts[0].slot if self.facts else ""

    @cached_property
    def type(self) -> TokenType:
        """What is left of the token without its place in one input, or a value that is copied."""
        key = self.name if self.kind == COPIED else self.key
        return TokenType(self.name, self.kind, key, self.slot, bool(self.values))


END_TOKEN = Token(END, OPTIONAL, END, group=-1, conditions=frozenset((END,)))


@dataclass(frozen=True, slots=True)
class Source:
    """An input in the internal language.

    `conditions` hold throughout. `changes[g]` compares group g with the one before, and in an
    ordered input `throughout[g]` holds anywhere in that group.
    `included` pairs a fact with the one whose value already holds its own.
    """

    tokens: tuple[Token, ...]
    act: str
    conditions: frozenset[str]
    changes: dict[int, tuple[Change, ...]]
    throughout: dict[int, frozenset[str]]
    included: tuple[tuple[Fact, Fact], ...] = ()


def normal(value: str | None) -> str:
    if value is None:
        return "?"
    folded = " ".join(value.casefold().split())
    return MARKERS.get(folded, folded)


def name_of(slot: str) -> str:
    return f"{{{slot}}}"


def value_in(key: str) -> str:
    return key.partition("}=")[2]


def act_of(meaning: Meaning) -> str:
    return f"({(meaning.act or '').casefold()})"


def presence(name: str) -> str:
    """The condition that a token is somewhere in the input, as opposed to being said here."""
    return f"has {name}"


def is_presence(condition: str) -> bool:
    return condition.startswith("has {")


def to_source(meaning: Meaning, settings: Settings) -> Source:
    facts = list(dict.fromkeys(_split_lists(meaning.facts, settings)))
    included = _included(facts, settings)
    conditions = {act_of(meaning)}
    if settings.comparisons and settings.compared:
        conditions.update(between_slots(facts, settings))
    spoken = []
    for fact in facts:
        conditions.add(presence(name_of(fact.slot)))
        slot = settings.slot(fact.slot)
        conditions.update(sizes(fact, slot))
        if slot.kind == SILENT:
            conditions.add(f"{name_of(fact.slot)}={normal(fact.value)}")
        elif fact not in included:
            spoken.append(fact)
    if not any(fact.group for fact in meaning.facts):
        spoken = _grouped_by_repetition(meaning.facts, spoken)
    tokens: list[Token] = []
    changes: dict[int, tuple[Change, ...]] = {}
    throughout: dict[int, frozenset[str]] = {}
    comparer = Comparer(settings)
    rank = settings.rank if settings.ordered else {}
    spoken.sort(key=lambda fact: (fact.group, rank.get(fact.slot, len(rank))))
    for index, (group, members) in enumerate(groupby(spoken, key=lambda fact: fact.group)):
        in_group = list(members)
        made = list(_tokens(in_group, settings))
        changes[group] = comparer.step(in_group) if settings.comparisons and group else ()
        trends = frozenset(change.condition for change in changes[group])
        if settings.ordered:
            throughout[group] = trends.union(*(t.conditions for t in made if t.kind == OPTIONAL))
            if index:
                tokens.append(Token(CHANGE, OPTIONAL, " ".join(sorted(trends)), group=group))
        else:
            conditions |= trends
            if group and (group - 1) % GROUPS_TOGETHER:
                # What follows belongs to this token's value, so it has phrases of its own.
                made[0] = replace(made[0], name=made[0].name + AGAIN)
            made.sort(key=lambda token: token.name)
        tokens += made
    act, parts = act_of(meaning), tuple(included.items())
    return Source(tuple(tokens), act, frozenset(conditions), changes, throughout, parts)


def conditions_at(source: Source, previous: Token | None, token: Token) -> frozenset[str]:
    """What the words that lead from `previous` to `token` may rely on."""
    found = source.conditions | token.conditions
    if token.group in source.throughout:
        return found | source.throughout[token.group]
    # The words after a copied value still belong to it; a wording is kept in one piece.
    return found | previous.conditions if previous and previous.kind == COPIED else found


def _split_lists(facts: Iterable[Fact], settings: Settings) -> Iterator[Fact]:
    for fact in facts:
        slot, parts = settings.slot(fact.slot), []
        if slot.separator and fact.value:
            parts = [part.strip() for part in fact.value.split(slot.separator)]
        elif slot.points and fact.value and not is_bearing(fact.value, slot.points):
            # A code before a point is worded on its own.
            code, _, rest = fact.value.partition("-")
            parts = [code, rest] if is_bearing(rest, slot.points) else []
        if len(parts) > 1 and all(parts):
            yield from (replace(fact, value=part) for part in parts)
        else:
            yield fact


def _included(facts: Sequence[Fact], settings: Settings) -> dict[Fact, Fact]:
    first_of_slot = {fact.slot: fact for fact in reversed(facts)}
    found = {}
    for fact in facts:
        whole = first_of_slot.get(settings.slot(fact.slot).part_of)
        if not whole or whole.slot == fact.slot or _is_reworded(whole, settings):
            continue
        if settings.slot(whole.slot).kind == COPIED and is_part(fact, whole):
            found[fact] = whole
    return found


def is_part(part: Fact, whole: Fact) -> bool:
    return bool(part.value) and not part.qualifiers and f" {part.value} " in f" {whole.value} "


def _grouped_by_repetition(written: Sequence[Fact], spoken: list[Fact]) -> list[Fact]:
    """`name=a, price=1, name=b, price=2` describes two things, each with its own price."""
    runs = [slot for slot, _ in groupby(fact.slot for fact in written)]
    repeated = [slot for slot, count in Counter(runs).items() if count > 1]
    if len(repeated) < 2:
        return spoken
    said = {fact.slot for fact in spoken}
    group, grouped = 0, []
    for fact in written:
        group += fact.slot == repeated[0]
        if fact.slot in said:
            grouped.append(replace(fact, group=max(group, 1)))
    return grouped


def _tokens(facts: Sequence[Fact], settings: Settings) -> Iterator[Token]:
    by_slot: dict[str, list[Fact]] = {}
    for fact in facts:
        by_slot.setdefault(fact.slot, []).append(fact)
    group = facts[0].group
    joins = {first: (between, second) for first, between, second in settings.joined}
    done = set()
    for slot, members in by_slot.items():
        if slot in done:
            continue
        done.add(slot)
        reworded = [fact for fact in members if _is_reworded(fact, settings)]
        literal = [fact for fact in members if not _is_reworded(fact, settings)]
        name, kind = name_of(slot), settings.slot(slot).kind
        if reworded:
            value = "|".join(sorted({normal(fact.value) for fact in reworded}))
            key = f"{name}={value}"
            conditions = frozenset((key, name, f"*={value}"))
            said = OPTIONAL if kind == OPTIONAL else PARAPHRASED
            yield Token(key, said, key, tuple(reworded), (), group, conditions)
        between, second = joins.get(slot, ("", ""))
        others = by_slot.get(second, []) if second not in done else []
        if len(literal) == len(others) == 1 and not _is_reworded(others[0], settings):
            done.add(second)
            name += between + name_of(second)
            value = f"{literal[0].value}{between}{others[0].value}"
            both = (literal[0], others[0])
            yield Token(name, COPIED, name, both, (value,), group, frozenset((name,)))
        elif literal:
            qualified = {fact.value for fact in literal if fact.qualifiers}
            literal = [fact for fact in literal if fact.qualifiers or fact.value not in qualified]
            values = tuple(fact.value or "" for fact in literal)
            key = f"{name}={normal(values[0])}" if len(values) == 1 else name + LIST
            kind = kind if len(values) == 1 else COPIED
            copies = values if kind != OPTIONAL else ()
            # So that a verb can agree with one value, whatever that value is.
            conditions = frozenset((name, key, name + SINGLE if len(values) == 1 else key))
            yield Token(name, kind, key, tuple(literal), copies, group, conditions)


def _is_reworded(fact: Fact, settings: Settings) -> bool:
    if not fact.value or fact.value.isspace():
        return True
    value, slot = normal(fact.value), settings.slot(fact.slot)
    if slot.points and not is_bearing(value, slot.points):
        return True
    return value == DONT_CARE or value in slot.never_copied
