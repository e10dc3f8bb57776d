"""English phrases that parse as whole, though they are the first half of something."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, pairwise
from typing import TYPE_CHECKING

from mountain.language.holes import Hole
from mountain.phrases.frames import APPOSED, stem, usual_subjects
from mountain.phrases.phrase import STOP, Shape, tokens_of
from mountain.text.english import PREPOSITIONS, PRONOUNS, is_giving
from mountain.text.lexicon import FINITE, Tag
from mountain.values.style import TEXT

if TYPE_CHECKING:
    from mountain.phrases.uses import Use

_JOINTS = frozenset((",", "and", "but", "which", "that", *PRONOUNS))
_PAIRED = (("both", "and"), ("neither", "nor"), ("either", "or"))
_PAIRS = frozenset(first for first, _ in _PAIRED)
_CAUSING = ("have", "get", "keep", "make")
_RANGING = ("to", "-", "–", "until", "till")
_PAIRING = frozenset(map(stem, ("pair", "combine", "couple")))
_TAKING = (Tag.VERB, Tag.PARTICIPLE, Tag.INFINITIVE)


@lru_cache(maxsize=20_000)
def name_of(shape: Shape) -> str:
    """Its key and its words, whatever joins it to its sentence or names its subject again."""
    is_named = any(isinstance(word, Hole) and word.slot for word in shape.words[:1])
    words = dropwhile(_JOINTS.__contains__, tokens_of(shape)[is_named:])
    return f"{shape.key}\t{' '.join(words)}"


def learn_halves(sentences: Sequence[Sequence[Use]]) -> dict[str, frozenset[str]]:
    """By `name_of` each such phrase, the keys of those that have completed it."""
    subjects = usual_subjects(use for sentence in sentences for use in sentence)
    following: dict[str, set[str]] = defaultdict(set)
    for use, then in (two for sentence in sentences for two in pairwise(sentence)):
        if (use.shape.value is None or _PAIRS.intersection(use.shape.words)) and use.tags:
            is_half = _completes(use, then, use.shape.key in subjects)
            following[name_of(use.shape)].add(then.shape.key if is_half else STOP)
    return {name: frozenset(keys) for name, keys in sorted(following.items()) if STOP not in keys}


def learn_transitives(sentences: Sequence[Sequence[Use]]) -> frozenset[str]:
    """By `name_of`, those that end in a verb, and always had its object next: "I've frozen"."""
    has_object: dict[str, bool] = {}
    for use, then in (two for sentence in sentences for two in pairwise(sentence)):
        if use.tags and use.tags[-1] in _TAKING:
            is_next = then.tags[:1] in ((Tag.A,), (Tag.DETERMINER,))
            has_object[name_of(use.shape)] = has_object.get(name_of(use.shape), True) and is_next
    return frozenset(filter(has_object.get, has_object))


def lacks_object(following: Shape) -> bool:
    first = "".join(tokens_of(following)[:1])
    return following.key == STOP or first in PREPOSITIONS or first in (",", "and", "but")


def learn_introductions(sentences: Sequence[Sequence[Use]]) -> dict[str, str]:
    """By `name_of` each "there is a hotel" that was always named in its sentence: the name's key.

    Without it, the text would tell of two hotels.
    """
    naming: dict[str, set[str]] = defaultdict(set)
    for first, *rest in sentences:
        if (
            first.tags
            and first.shape.words[0] in ("there", "there's")
            and "a" in first.shape.words[:3]
        ):
            subject = first.unit.situation.settings.subject
            keys = (use.shape.key for use in rest if use.unit.slot == subject != "")
            naming[name_of(first.shape)].add(next(keys, ""))
    return {name: min(keys) for name, keys in sorted(naming.items()) if "" not in keys}


def _completes(use: Use, then: Use, is_subject: bool) -> bool:
    """ "Hours are 9 | to 5", "we sent Jo | a refund", "with the Wye | at 3 m"."""
    words, settings = use.shape.words, use.unit.situation.settings
    if then.shape.key == STOP:
        return False
    lead, own = tokens_of(then.shape)[:1], set(map(stem, tokens_of(use.shape)))
    if lead == ("with",) and not _PAIRING.isdisjoint(own) or lead == ("and",) and _is_listed(use):
        return True
    has_state = then.tags[:1] == (Tag.ADJECTIVE,) and then.junctures[0].is_whole
    if has_state and use.frame.verb in _CAUSING:
        return True  # "We'll have your car | ready by noon".
    is_one = len(use.unit.facts) == 1 and "and" not in words
    if is_one and any((word, *lead) in _PAIRED for word in words[1:]):
        return True  # "Has both a vet | and a pool".
    if words[-1] not in (Hole(), Hole(glued=True)):
        return False
    kind, other = (settings.slot(each.unit.slot).type for each in (use, then))
    is_range = "".join(lead) in _RANGING or then.shape.words == ("for", Hole())
    between = tokens_of(then.shape)[1 : then.shape.core[0]]  # It may have a currency's sign.
    if kind == other != TEXT and is_range and not any(word.isalpha() for word in between):
        return "from" not in words
    before = [str(word) for word in words[-3:-1] if word != "the"]
    if before and is_giving(before[-1]):
        # Its first object alone would be taken for what is given.
        return then.frame.hinge == APPOSED
    return is_subject and "with" in words[:2] and then.frame.hinge[:4] != "verb"


def _is_listed(use: Use) -> bool:
    """Whether it ends one clause and goes on, after a bare comma, to the next of a series."""
    at = use.tags.index(Tag.COMMA) if Tag.COMMA in use.tags else 0
    is_bare = use.tags[at + 1 : at + 2] in ((Tag.DETERMINER,), (Tag.PRONOUN,))
    return is_bare and not any(map(FINITE.isdisjoint, (use.tags[:at], use.tags[at:])))
