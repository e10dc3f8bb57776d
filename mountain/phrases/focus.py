"""Which entities a reader has in mind, so that a phrase hangs its triple from the right one."""

from __future__ import annotations

from typing import NamedTuple

from mountain.language.holes import SUBJECT, Hole
from mountain.language.source import Unit
from mountain.phrases.phrase import Anchor, Place, Shape, tokens_of
from mountain.text.english import PREPOSITIONS

_OF_THINGS = ("it", "its", "they", "their")


class Focus(NamedTuple):
    topic: str = ""
    last: str = ""
    shared: str = ""

    def relation(self, entity: str) -> int:
        if entity == self.last:
            return Anchor.LAST
        return (entity == self.topic) * Anchor.TOPIC + (entity == self.shared) * Anchor.SHARED

    def place(self, place: Place, subject: str) -> Place:
        return Place.AGAIN if subject and subject == self.topic else place

    def allows(self, shape: Shape, subject: str, value: str) -> bool:
        is_known = subject in (self.last, self.topic)
        is_again = is_known and shape.mark is None and _names_subject(shape)
        if is_again and shape.words[0] in PREPOSITIONS:
            return False  # "By Jo Ng | by the architect Jo Ng".
        if not shape.anchor:
            return True
        is_pronoun = shape.mark is not None and shape.words[0] in _OF_THINGS
        if is_pronoun and shape.anchor == Anchor.LAST and self.topic not in ("", self.last):
            return False  # "It" is read as the subject of the sentence before.
        is_said = value == self.last != subject or _ends_in(self.last, value)
        if is_said and not _names_subject(shape):
            return False  # "In Peru in Peru", "in Lima, Peru, Peru".
        return self.relation(value if _names_subject(shape) else subject) == shape.anchor

    def after_plain(self, unit: Unit) -> Focus:
        return (
            Focus(unit.subject, unit.facts[-1].value or "", unit.subject) if unit.subject else self
        )

    def after(self, shape: Shape, subject: str, value: str) -> Focus:
        ends_on_subject = (
            isinstance(core := shape.words[shape.core[0]], Hole) and core.slot == SUBJECT
        )
        hung_from, named = (value, subject) if ends_on_subject else (subject, value)
        starts_clause = not shape.anchor or shape.mark is not None
        topic = self.topic if not starts_clause else "" if _is_owner(shape) else hung_from
        return Focus(topic, named, hung_from)


def _ends_in(title: str, value: str) -> bool:
    _, comma, last = title.rpartition(",")
    return bool(comma) and last.strip('_ "').replace("_", " ") == value.replace("_", " ")


def _is_owner(shape: Shape) -> bool:
    """After "X's ground is" or "the ground (of X) is", a second verb would be the ground's."""
    words = tokens_of(shape)[: shape.core[0]]
    at = next((at for at, word in enumerate(words) if word.startswith("{")), -1)
    if at < 0:
        return words[:1] in (("the",), ("its",), ("their",)) and words[-1] in ("is", "are", "was")
    return at >= 0 and (words[at - 1 : at] == ("of",) or words[at + 1 : at + 2] == ("'s",))


def _names_subject(shape: Shape) -> bool:
    return any(isinstance(word, Hole) and word.slot == SUBJECT for word in shape.words)
