"""What the choice of a phrase may depend on. Training and search both ask here."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from mountain.language.comparisons import SIZE, numbers_in
from mountain.language.settings import COPIED, OPTIONAL, Settings
from mountain.language.source import CHANGE, END, Source, Token, is_presence
from mountain.phrases.choice import Context
from mountain.phrases.table import ANY, Offer, PhraseTable, opening

_NO_BRACKETS = frozenset([(0, 0)])
_DIGIT = re.compile("[1-9]")


class Place(NamedTuple):
    """One token of a plan. `opens` is true at the start of a sentence or a group."""

    offer: Offer
    contexts: tuple[Context, ...]
    opens: bool
    # The depths of brackets from which the rest of the plan can be said.
    exits: frozenset[int] = frozenset((0,))


class Places:
    """`known` holds the contexts that have weights; without it, all are kept."""

    def __init__(
        self, table: PhraseTable, settings: Settings, known: Container[Context] | None = None
    ) -> None:
        self._table = table
        self._settings = settings
        self._known = known

    def along(self, source: Source, plan: Sequence[Token]) -> tuple[Place, ...]:
        ordered, known = self._settings.ordered, self._known
        setting = _setting(source, self._settings)
        in_group = _group_contexts(source, self._settings) if ordered else {}
        names = [opening(source, True), *[token.name for token in plan], ""]
        places = []
        previous: Token | None = None
        for index, token in enumerate(plan):
            link = previous.name if previous else opening(source, not index)
            last = index == len(plan) - 1
            offer = self._table.offer(source, previous, token, ANY if ordered else link, last)
            contexts = []
            if len(offer.outcomes) > 1:
                following = names[index + 2]
                contexts = ["always|", "~always|", f"after|{link}", f"before|{following}", *setting]
                contexts += _value_contexts(token, previous)
                if ordered:
                    contexts += in_group.get(token.group, ())
                else:
                    ahead = " ".join(names[index + 2 : index + 5]).partition(END)
                    contexts += (
                        f"~between|{names[index - 1] if index else ''} {link}",
                        f"~before|{link} {following}",
                        f"link|{link} {source.act} {following}",
                        f"sentence|{ahead[0]}{ahead[1]}",
                    )
                if known is not None:
                    contexts = [context for context in contexts if context in known]
            opens = not previous or (ordered and previous.group != token.group)
            places.append(Place(offer, tuple(contexts), opens))
            previous = None if token.name == END else token
        return _with_exits(places)


def _with_exits(places: list[Place]) -> tuple[Place, ...]:
    if any(not place.offer.passages <= _NO_BRACKETS for place in places):
        for index in range(len(places) - 2, -1, -1):
            ahead = places[index + 1]
            exits = frozenset(start for start, end in ahead.offer.passages if end in ahead.exits)
            places[index] = places[index]._replace(exits=exits)
    return tuple(places)


def history_contexts(recent: tuple[str, ...], opener: str) -> list[Context]:
    """`recent` names the last phrases, newest first; `opener` began the sentence or group."""
    contexts = [f"last {n}|{' '.join(recent[:n])}" for n in range(1, len(recent) + 1)]
    if recent:
        contexts += [f"~last|{recent[0]}", f"opener|{opener}", f"~opener|{opener}"]
    return contexts


def _value_contexts(token: Token, previous: Token | None) -> Iterator[Context]:
    if token.key != token.name:
        yield f"value|{token.key}"
    if previous and previous.key != previous.name and token.name != CHANGE:
        yield f"~after value|{previous.key}"
    if token.kind == COPIED and len(words := token.values[0].casefold().split()) > 1:
        yield f"value starts|{words[0]}"
        yield f"value ends|{words[-1]}"


def _setting(source: Source, settings: Settings) -> list[Context]:
    """What holds for the whole text: its act, the slots that are never said, and habits."""
    contexts = [f"act|{source.act}", f"~act|{source.act}"] if source.act != "()" else []
    for condition in sorted(source.conditions):
        if condition[0] != "(" and not is_presence(condition) and SIZE not in condition:
            contexts.append(f"{condition.partition('}')[0].partition(':')[0]}|{condition}")
    agreed = {f"has {{{c}}}" for rule in settings.agreement for c, _ in rule.forms}
    if agreed:
        contexts.append(f"~agreement|{' '.join(sorted(agreed & source.conditions))}")
    if settings.habits:
        contexts += _habits(source)
    return contexts


def _habits(source: Source) -> list[Context]:
    """How the values are written often shows who wrote the text, and so which words they like."""
    values = [value for token in source.tokens if token.kind == COPIED for value in token.values]
    ranges = [numbers for value in values if len(numbers := numbers_in(value)) == 2]
    widths = sorted(abs(high) - low for low, high in ranges)
    numbers = [number for numbers in ranges for number in numbers]
    habits = {
        "width": sorted(set(widths))[:2],
        "round": (widths[len(widths) // 2 :][:1], all(number % 5 == 0 for number in numbers)),
        "zeros": sorted({_DIGIT.sub("9", v[:2]) for v in values if v[0].isdigit()} - {"99", "90"}),
        "words": [len(v.split("-")) for v in values if not v[0].isdigit()][:2],
        "first": next((token.key for token in source.tokens if token.kind == OPTIONAL), ""),
    }
    return [f"{name}|{habit}" for name, habit in habits.items()]


def _group_contexts(source: Source, settings: Settings) -> dict[int, list[Context]]:
    optional = dict.fromkeys(source.changes, "")
    for token in source.tokens:
        if token.kind == OPTIONAL and token.facts:
            optional[token.group] += token.key
    found = {}
    before, ways_before = "", ""
    for index, (group, changes) in enumerate(source.changes.items()):
        ways = " ".join(change.condition for change in changes)
        contexts = [f"optional|{optional[group]}", f"~span|{before} {optional[group]}"]
        for change in changes:
            contexts += [
                f"way {change.measure}|{change.way}",
                f"size {change.measure}|{change.way} {change.size}",
                f"~again {change.measure}|{change.way} {change.condition in ways_before}",
            ]
        if settings.positions:
            position = f"{min(index, 3)} {index == len(source.changes) - 1}"
            contexts += [f"position|{position}", f"~position|{position}"]
            contexts.append(f"optional position|{optional[group]} {index == len(optional) - 1}")
        found[group] = contexts
        before, ways_before = optional[group], ways
    return found
