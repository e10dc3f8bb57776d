"""How a text tells which side someone is on, when it names that side only once."""

from __future__ import annotations

from collections.abc import Sequence

from mountain.language.segmentation import Segment, Sentence
from mountain.language.settings import COPIED
from mountain.language.source import Unit
from mountain.language.weak_cores import with_rarest_word
from mountain.language.wordings import Wordings
from mountain.text.names import label_of
from mountain.values.style import TEXT

# A word that more texts have than this, and that hints at no side, is one that any side can have.
_RARE = 3


def member_of(unit: Unit) -> str:
    """The slot whose side it gives: `scorer`, for `scorer_team`. A winner has none."""
    settings, words = unit.situation.settings, {*label_of(unit.slot).casefold().split()}
    sides = settings.slot(unit.slot).refers_to
    names = (
        name
        for name in (unit.situation.own if sides else ())
        if (settings.slot(name).kind, settings.slot(name).type) == (COPIED, TEXT)
        and name not in sides
    )
    return next((name for name in names if {*label_of(name).casefold().split()} < words), "")


def link(
    unit: Unit, sentences: Sequence[Sentence], hinted: Sequence[Segment], wordings: Wordings
) -> None:
    """The last of the segments that tell it says it, and the others rest on it."""
    if telling := _telling(unit, sentences, hinted, wordings):
        for segment in telling[:-1]:
            segment.hints += (unit,)
        telling[-1].also += (unit,)


def _telling(
    unit: Unit, sentences: Sequence[Sentence], hinted: Sequence[Segment], wordings: Wordings
) -> Sequence[Segment]:
    """Those that lead from a member to the sides, or back: "Jo | scored 9 | as Rye".

    In a sentence that names no side, only some words of its own can tell it: "in the loss".
    """
    member, sides = member_of(unit), unit.situation.settings.slot(unit.slot).refers_to
    for segments in (sentence.segments for sentence in sentences):
        slots = [each.unit.slot for each in segments]
        if member in slots:
            at, places = slots.index(member), [k for k, slot in enumerate(slots) if slot in sides]
            if places:
                near = min(places, key=lambda place: abs(place - at))
                return segments[min(at, near) + 1 : max(at, near) + 1]
            rare = (
                each
                for each in with_rarest_word(segments, wordings)
                if min(map(wordings.count, each.plain_words)) <= _RARE
            )
            return [*(each for each in hinted if each in segments), *rare][:1]
    return ()
