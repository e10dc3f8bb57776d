"""A sentence of two units as a phrase for one of them, which names the other again."""

from __future__ import annotations

from dataclasses import replace

from mountain.language.holes import Hole
from mountain.phrases.frames import frame_of
from mountain.phrases.uses import Use
from mountain.values.style import TEXT


def restated(first: Use, second: Use, at: int) -> Use | None:
    """For the unit at index `at`. None unless the other is a name that the sentence copies."""
    own, name = ((first, second), (second, first))[at]
    situation, slot = name.unit.situation, name.unit.slot
    is_name = name.shape.value is None and situation.settings.slot(slot).type == TEXT
    is_plain = all(
        not (use.shape.also or use.shape.after or use.shape.shifts or use.unit.subject)
        and use.unit.situation is situation
        for use in (first, second)
    )
    if not (is_name and is_plain and len(name.unit.facts) == 1) or situation.settings.ordered:
        return None
    words = tuple(
        word._replace(slot=slot)
        if use is name and isinstance(word, Hole) and not word.slot
        else word
        for use in (first, second)
        for word in use.shape.words
    )
    start, end = (edge + at * len(first.shape.words) for edge in own.shape.core)
    shape = own.shape._replace(words=words, core=(start, end), mark=first.shape.mark, depth=0)
    tags, junctures = first.tags + second.tags, first.junctures[:-1] + second.junctures
    frame = frame_of(shape, tags, junctures) if tags else own.frame
    return replace(own, shape=shape, tags=tags, junctures=junctures, frame=frame)
