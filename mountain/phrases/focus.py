"""Which entities a reader has in mind, so that a phrase hangs its triple from the right one."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.source import Unit
from mountain.phrases.phrase import Anchor, Place, Shape, tokens_of
from mountain.text.english import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS
from mountain.text.lexicon import is_past, is_present
from mountain.text.nationalities import nationality
from mountain.text.words import COMMA, GLUE

_OF_THINGS = ("it", "its", "they", "their")
_PLACING = frozenset((COMMA, "in", "of", "the"))
_SEVERAL = re.compile(r"[ _](or|and)[ _]")
_REMEMBERED = 20_000
_JOINTS = (COMMA, "and")
# What the clause about the shared entity has had: a relative word, and a subject of its own.
_RELATIVE, _OWN_SUBJECT = 1, 2
_RELATIVES = {
    **dict.fromkeys(("which", "who", "that"), _RELATIVE),
    **dict.fromkeys(("where", "whose"), _RELATIVE | _OWN_SUBJECT),
}


class Focus(NamedTuple):
    topic: str = ""
    last: str = ""
    shared: str = ""
    clause: int = 0

    def relation(self, entity: str) -> int:
        if entity == self.last:
            return Anchor.LAST
        return (entity == self.topic) * Anchor.TOPIC + (entity == self.shared) * Anchor.SHARED

    def place(self, place: Place, subject: str) -> Place:
        return Place.AGAIN if subject and subject == self.topic else place

    def allows(self, shape: Shape, subject: str, value: str) -> bool:
        is_known = subject in (self.last, self.topic, self.shared)
        is_again = is_known and shape.mark is None and _names_subject(shape)
        if is_again and shape.words[0] in PREPOSITIONS:
            return False  # "By Jo Ng | by the architect Jo Ng".
        if not shape.anchor:
            return True
        is_pronoun = shape.mark is not None and shape.words[0] in _OF_THINGS
        meant = value if _names_subject(shape) else subject
        # And so may "the book" be, after a sentence about two books.
        is_pronoun |= (
            shape.mark is not None and shape.anchor == Anchor.LAST and shape.words[0] == "the"
        )
        if is_pronoun and self.topic not in ("", meant):
            return False  # "It" is read as the subject of the sentence before.
        if shape.anchor == Anchor.LAST and self.topic not in ("", meant) and _adds_a_verb(shape):
            return False  # "Jo leads the club | and has 500 members".
        if shape.anchor == Anchor.SHARED and _awaited(shape) & ~self.clause:
            return False  # "In Lima, Peru | and the mayor is", with no "where".
        if shape.anchor != Anchor.LAST and _only_places(shape) and _is_in_no_place(self.last):
            return False  # "From Peru | in Chile", "from Paris or Hong Kong | , Peru".
        if shape.anchor == Anchor.TOPIC and _only_places(shape):
            return False  # "Followed by Emma, which is published by Apex | in Ireland".
        is_said = value == self.last != subject or _ends_in(self.last, value)
        if is_said and not _names_subject(shape):
            return False  # "In Peru in Peru", "in Lima, Peru, Peru".
        return self.relation(meant) == shape.anchor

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
        if _introduces(shape):
            topic = named
        if shape.anchor and shape.mark is not None and shape.words[0] == Hole():
            topic = value  # "Rice is an ingredient. | It".
        clause = _RELATIVES.get(_lead(shape), 0)
        if starts_clause:
            clause = _OWN_SUBJECT * _is_owner(shape)
        elif hung_from == self.shared:
            clause |= self.clause
        return Focus(topic, named, hung_from, clause)


@lru_cache(maxsize=_REMEMBERED)
def _only_places(shape: Shape) -> bool:
    """Whether it is read as saying where the entity before it lies."""
    lead = shape.words[: shape.core[0]]
    return shape.mark is None and bool(lead) and _PLACING.issuperset(lead)


def _is_in_no_place(title: str) -> bool:
    """Whether it is a country, or several places."""
    return bool(nationality(title.strip('"').replace("_", " ")) or _SEVERAL.search(title))


@lru_cache(maxsize=_REMEMBERED)
def _lead(shape: Shape) -> str:
    word = next((word for word in shape.words if word not in _JOINTS), "")
    return word if isinstance(word, str) else ""


@lru_cache(maxsize=_REMEMBERED)
def _introduces(shape: Shape) -> bool:
    """Whether it only leads up to its sentence's subject, which is the name that it ends in.

    "Born in Ely, Jo", "the poet Jo", "its author, Jo".
    """
    *lead, before, last = ("", *shape.words)
    if shape.mark is None or not isinstance(last, Hole) or len(lead) < 2:
        return False
    if last.slot != SUBJECT:
        is_owned = lead[1] in ("its", "their", "his", "her", "the") or GLUE + "'s" in lead
        return before == COMMA and is_owned and not any(map(_is_verb, shape.words))
    if isinstance(lead[1], Hole):
        return False
    return before == COMMA or lead[1] == "the" and FUNCTION_WORDS.isdisjoint(shape.words[1:])


def _is_verb(word: Word) -> bool:
    return isinstance(word, str) and (word in AUXILIARIES or is_present(word) or is_past(word))


def _adds_a_verb(shape: Shape) -> bool:
    is_joined = "and" in shape.words[:2] or shape.words[0] == COMMA
    return is_joined and (_lead(shape) in AUXILIARIES or is_present(_lead(shape)))


@lru_cache(maxsize=_REMEMBERED)
def _awaited(shape: Shape) -> int:
    """What the clause must have had, for a phrase to be joined to it by "and"."""
    if shape.mark is not None or "and" not in shape.words[:2]:
        return 0
    if _lead(shape) in _RELATIVES:
        return _RELATIVE
    has_verb = not AUXILIARIES.isdisjoint(shape.words)
    return _OWN_SUBJECT * (has_verb and _lead(shape) not in AUXILIARIES)


def _ends_in(title: str, value: str) -> bool:
    _, comma, last = title.rpartition(",")
    return bool(comma) and last.strip('_ "').replace("_", " ") == value.replace("_", " ")


@lru_cache(maxsize=_REMEMBERED)
def _is_owner(shape: Shape) -> bool:
    """After "X's ground is" or "the ground (of X) is", a second verb would be the ground's."""
    words = tokens_of(shape)[: shape.core[0]]
    at = next((at for at, word in enumerate(words) if word.startswith("{")), -1)
    if at < 0:
        return words[:1] in (("the",), ("its",), ("their",)) and words[-1] in ("is", "are", "was")
    return at >= 0 and (words[at - 1 : at] == ("of",) or words[at + 1 : at + 2] == ("'s",))


@lru_cache(maxsize=_REMEMBERED)
def _names_subject(shape: Shape) -> bool:
    return any(isinstance(word, Hole) and word.slot == SUBJECT for word in shape.words)
