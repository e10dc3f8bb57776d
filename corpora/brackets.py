"""The notation `name[Aromi], food[Thai]`. A value may hold commas and brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mountain.errors import InputError, quoted
from mountain.meaning import Fact

_BRACKET = re.compile(r"[\[\]]")
_SEPARATOR = re.compile("[,;]")
_END_OF_VALUE = re.compile(r"\](?=\s*+[,;][^\[\],;]++\[|[\s,;]*+$)")
# In a value with a stray bracket, these betray a bracket that was left out.
_RUN_TOGETHER = re.compile(r"\]\s*+[,;]|[,;][^\[\],;]++\[")


def read_facts(text: str, *, bare_slots: bool) -> Iterator[Fact]:
    """The facts of `text`. With `bare_slots`, as inside an act, a slot needs no brackets."""
    position = 0
    for opening, closing in _nested_spans(text) if _is_balanced(text) else _flat_spans(text):
        *bare, slot = _SEPARATOR.split(text[position:opening])
        yield from _named_only(bare, bare_slots)
        if not slot.strip() or "]" in slot:
            raise InputError(f"expected a slot's name before {quoted(text[opening:])}")
        yield Fact(slot.strip(), text[opening + 1 : closing].strip() or None)
        position = closing + 1
    first, *rest = _SEPARATOR.split(text[position:])
    yield from _named_only([first], allowed=False)
    yield from _named_only(rest, bare_slots)


def _named_only(names: list[str], allowed: bool) -> Iterator[Fact]:
    for name in filter(None, map(str.strip, names)):
        if not allowed or "]" in name:
            raise InputError(f"expected slot[value], found {quoted(name)}")
        yield Fact(name)


def _is_balanced(text: str) -> bool:
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket == "[" else -1
        if depth < 0:
            return False
    return depth == 0


def _nested_spans(text: str) -> Iterator[tuple[int, int]]:
    depth = opening = 0
    for bracket in _BRACKET.finditer(text):
        if depth == 0:
            opening = bracket.start()
        depth += 1 if bracket[0] == "[" else -1
        if depth == 0:
            yield opening, bracket.start()


def _flat_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where brackets do not pair up, a value ends at the `]` before the next slot."""
    position = 0
    while (opening := text.find("[", position)) >= 0:
        end = _END_OF_VALUE.search(text, opening)
        if end is None or _RUN_TOGETHER.search(text, opening + 1, end.start()):
            raise InputError(f"a bracket is missing in {quoted(text[position:].lstrip(',; '))}")
        yield opening, end.start()
        position = end.end()
