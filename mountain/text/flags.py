"""The name of a yes-or-no slot as an English verb phrase, and a verb phrase's negation."""

from __future__ import annotations

from collections.abc import Sequence

from mountain.text.english import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS, singular
from mountain.text.lexicon import (
    NOMINAL,
    Tag,
    is_adjective,
    is_counted,
    is_mostly_present,
    is_present,
    one_of,
    present_of,
    readings,
)
from mountain.text.properties import is_mostly_passive, is_participle

# A flag that ends so says what its subject is, and not what it has: `member`, `vegan`.
OF_PEOPLE = ("er", "or", "an", "ist", "ent", "ant")


def flag_as_predicate(words: Sequence[str]) -> Sequence[str]:
    """`kids allowed` gives "allows kids". Nothing where the name does not show its verb."""
    if not words or not all(word.isalpha() for word in words):
        return ()
    first, *rest = words
    if words[-1] in FUNCTION_WORDS:
        return ()
    if rest and first == "has":
        return first, *with_article(rest)
    if rest and (first in AUXILIARIES or is_mostly_present(first)):
        return words
    *noun, last = words
    if is_participle(last) and is_mostly_passive(last):
        verb = present_of(last.removesuffix("ed") + "ing") if last.endswith("ed") else ""
        return ("is", last) if not noun else (verb, *noun) if verb else ()
    if is_adjective(last) and not noun or is_adjective(first) and rest[0] in PREPOSITIONS:
        return "is", *words
    if last in ("friendly", "free", "accessible", "compatible"):
        return "is", *words
    if len(words) > 2 and words[1] in PREPOSITIONS and may_be_noun(first):
        return "has", *with_article([first]), *rest  # `vet on site`.
    # A plural may as well be what is allowed: `dogs`.
    is_thing = may_be_noun(last) and singular(last) == last and FUNCTION_WORDS.isdisjoint(words)
    return ("has", *with_article(words)) if is_thing and not last.endswith(OF_PEOPLE) else ()


def with_article(words: Sequence[str]) -> Sequence[str]:
    last = words[-1]
    is_one = singular(last) == last and is_counted(last) and words[0] not in FUNCTION_WORDS
    return ("a", *words) if is_one and not last.endswith("ing") else words


def negated(predicate: Sequence[str]) -> Sequence[str]:
    """Nothing unless it starts with a verb in the present, or with an auxiliary."""
    verb, *rest = predicate
    if verb == "has":
        noun = rest[rest[:1] == ["a"] :]
        is_bare = FUNCTION_WORDS.isdisjoint(noun)
        return (verb, "no", *noun) if is_bare else ("does", "not", "have", *rest)
    if verb in AUXILIARIES:
        return ("cannot", *rest) if verb == "can" else (verb, "not", *rest)
    return ("does", "not", one_of(verb), *rest) if is_present(verb) else ()


def may_be_noun(word: str) -> bool:
    """ "Rating" and "cost" may; "pending" and "due" may not."""
    tag = min(readings(word), key=lambda reading: reading[1])[0][-1]
    return tag in NOMINAL or tag is not Tag.ADJECTIVE and is_counted(word)
