"""The clauses of a text. A careful writer has none that says nothing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from mountain.language.delexicalise import Draft
from mountain.language.markers import ANSWERS
from mountain.language.source import Unit
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import Tag
from mountain.text.names import label_of
from mountain.text.words import plain

_PAUSES = frozenset(",;:，；：")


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


def is_coded(unit: Unit) -> bool:
    """Whether it is one value of several, and no answer or question."""
    return len(unit.facts) == 1 and unit.value not in ("", "?", *ANSWERS.values())


def home(draft: Draft, unit: Unit) -> tuple[range, int] | None:
    """The one English clause that has the name of a unit's slot, and where that stands."""
    if not (draft.tags and is_coded(unit)):
        return None
    others = (f"{u.slot} {u.value} {u.act}" for u in draft.source.units if u is not unit)
    names = {*label_of(unit.slot).casefold().split()[-1:]} - FUNCTION_WORDS
    names -= {*label_of(" ".join(others)).casefold().split()}
    found = [(own, at) for own in clauses(draft) for at in own if plain(draft.words[at]) in names]
    return found[0] if len(found) == 1 else None
