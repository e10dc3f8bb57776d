"""Compares a system's turn about restaurants or hotels with its dialogue act."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from .fault import Fault

KINDS = (MISSING, ADDED, POLARITY) = ("missing value", "added value", "wrong yes or no")

YES_OR_NO = {
    "kidsallowed": r"\b(?:kid|child|famil|adult)\w*",
    "dogsallowed": r"\b(?:dog|pet|animal)s?\b",
    "hasinternet": r"\b(?:internet|wi-?fi)\b",
    "acceptscreditcards": r"\b(?:credit cards?|credit|cards?|cash)\b",
}
# What a question about a slot, or indifference to it, must name.
_PLACE = r"\b(?:area|where|locat|near|parts? of|neighbou?rhood|close|anywhere|district|place)"
TOPICS = {
    **YES_OR_NO,
    "area": _PLACE,
    "near": _PLACE,
    "food": r"\b(?:food|cuisine|eat|(?:type|kind)s? of)",
    "goodformeal": r"\b(?:meal|breakfast|brunch|lunch|dinner|time of day)",
    "pricerange": r"\b(?:pric|cost|spend|budget|expensive|cheap)",
}
INDIFFERENCE = (
    r"\b(?:any\w*|all|every|(?:not|no) (?:\w+ ){0,2}(?:care|matter|mind|need|preference|issue"
    r"|concern|important|relevant|particular|specific|worr|factor|object)\w*|regardless|irrelevant"
    r"|or not|various|variety|polic\w+|different|unimportant|without regard|either"
    r"|with or without)\b"
)
# Values of closed sets; the names, places and cuisines come from the corpus, as `known`.
CLOSED_VALUES = (
    *("cheap", "moderate", "expensive", "inexpensive", "pricey", "ultra high end"),
    *("breakfast", "brunch", "lunch", "dinner", "restaurant", "hotel"),
)
NEGATION = r"\b(?:not|no|non|without|never|neither|nor|cannot|prohibit\w*|disallow\w*|lacks?)\b"
# "No hotel allows dogs" denies the hotel, not the dogs.
NO_MATCH = (
    r"\b(?:(?:no|not any|not an?|0) (?:(?!dog|kid|child|internet|credit)\S+ ){0,4}?"
    r"(?:restaurant|hotel|place|match|result|venue|option|other)\w*"
    r"|(?:not|cannot) (?:\w+ ){0,3}(?:find|found|locate|see|know)|(?:we|i) do not have)"
)
CLAUSE_END = r"[,.;?!]|\b(?:and|but|that|which|where|while|with|however|although|though)\b"
ABBREVIATIONS = {"st": "street", "ave": "avenue", "blvd": "boulevard"}
UNSAID = ("", "yes", "no", "none", "dont_care")


def check(source: str, text: str, known: Collection[str] = ()) -> list[Fault]:
    """The faults of `text`. `known` holds the corpus's values, from `values_of`."""
    act, facts = _read(source)
    rest = _normal(text)
    faults = []
    for value in sorted(values_of([source]), key=lambda value: (-len(value), value)):
        rest, said = re.subn(_spelling(value), "_", rest)
        # "Thai time restaurant" says the type as well as the name.
        if not said and not (value in ("restaurant", "hotel") and value in text.lower()):
            faults.append(Fault(MISSING, value))
    for slot, value in facts:
        if value in ("", "dont_care") and not _names(slot, value, rest):
            faults.append(Fault(MISSING, f"{slot}={value}" if value else slot))
    faults += _yes_or_no_faults(act, facts, rest)
    offers_choices = any(not value for _, value in facts)
    for value in sorted({*known, *CLOSED_VALUES}, key=lambda value: (-len(value), value)):
        if value not in rest or (offers_choices and value in CLOSED_VALUES):
            continue
        rest, said = re.subn(_spelling(value), "_", rest)
        if said and not _is_free(value, known):
            faults.append(Fault(ADDED, value))
    # The corpus writes "one" and "none" as 1 and 0.
    return faults + [Fault(ADDED, number) for number in re.findall(r"\b(?![01]\b)\d+", rest)]


def values_of(sources: Iterable[str]) -> set[str]:
    """The values that a text must spell out. "Lunch or dinner" is two."""
    return {
        choice
        for source in sources
        for slot, value in _read(source)[1]
        if value not in UNSAID
        for choice in (re.split(" or | and ", value) if slot in TOPICS else [value])
    }


def _read(source: str) -> tuple[str, list[tuple[str, str]]]:
    act, _, inside = source.strip().removesuffix(")").partition("(")
    pairs = (item.partition("=") for item in inside.split(";") if item.strip())
    return act, [(slot.strip(), _normal(value.strip(" '\""))) for slot, _, value in pairs]


def _normal(text: str) -> str:
    joined = re.sub(r" -(s|ly)\b", r"\1", text.lower().replace("’", "'"))
    full = re.sub(r"n't\b|(?<=\bdo)nt\b|(?<=\bdoes)nt\b", " not", joined)
    return " ".join(re.sub(r"\w+", lambda word: ABBREVIATIONS.get(word[0], word[0]), full).split())


def _spelling(value: str) -> str:
    return rf"(?<!\w){re.escape(value)}(?:s|ly)?(?!\w)"


def _is_free(value: str, known: Collection[str]) -> bool:
    """Every turn may name its domain; 0, 1 and the restaurant Range are also plain words."""
    return value in ("0", "1", "range") or (
        value in ("restaurant", "hotel") and (not known or value in known)
    )


def _names(slot: str, value: str, text: str) -> bool:
    named = re.search(TOPICS.get(slot, re.escape(slot)), text)
    return bool(named and (not value or re.search(INDIFFERENCE, text)))


def _yes_or_no_faults(act: str, facts: list[tuple[str, str]], text: str) -> Iterator[Fault]:
    for slot, topic in YES_OR_NO.items():
        wanted = {value for name, value in facts if name == slot}
        said = set(_answers(topic, re.sub(NO_MATCH, "_", text) if "match" in act else text))
        if said and not wanted:
            yield Fault(ADDED, slot)
        elif wanted & {"yes", "no"} and not said:
            yield Fault(MISSING, slot)
        elif wanted in ({"yes"}, {"no"}) and said != wanted:
            yield Fault(POLARITY, slot)


def _answers(topic: str, text: str) -> Iterator[str]:
    """Yes or no, for each clause that names the topic."""
    negated = False
    for clause in re.split(CLAUSE_END, text):
        # "Does not allow dogs and credit cards": a bare noun shares the verb before it.
        if not re.fullmatch(topic, clause.strip()):
            negated = bool(re.search(NEGATION, clause))
        if mention := re.search(topic, clause):
            opposite = mention[0].startswith(("adult", "cash"))
            yield "no" if negated != opposite else "yes"
