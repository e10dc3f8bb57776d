"""The article and the noun that an English value needs: "in the city centre", "a strategy game".

A phrase without them is right of other values, which is how it came to be common.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mountain.language.predicates import Kind, Requirement, Variable, either
from mountain.phrases.phrase import Shape
from mountain.phrases.uses import Use
from mountain.text.juncture import Awaits
from mountain.text.lexicon import NOMINAL, Tag

# The chance of a fault in a dress that no writer gives the value. It falls as the square of the
# others' share, since two dresses that are both common are mostly both right.
_UNDRESSED = 0.3
# Before a common noun, writers drop an article so many times as often as they add one.
_DROPPED = 2
# Doubts come in steps of this size, so that values share their requirements.
_STEP = 0.05
# A careful writer may vary a value's dress freely, so only a doubt from this on counts.
_SURE = 0.15
_A = "a"
# A name takes one of these. It is the exception if another has so many times its values.
_PLACING, _OUTNUMBERED = ("in", "on", "at"), 2


class _Dress(NamedTuple):
    """`lead` is the word before the value's noun phrase, or the "a" that opens it."""

    lead: str
    has_article: bool
    has_noun: bool


def requirements(
    slot: str, uses: Sequence[Use], is_careful: bool
) -> Iterator[tuple[Shape, Requirement]]:
    """`uses` are those of one copied slot of text."""
    dressed = {use: _dress(use) for use in uses if use.tags and use.shape.value is None}
    seen: dict[_Dress, Counter[str]] = defaultdict(Counter)
    for use, dress in dressed.items():
        seen[dress][use.last_item] += 1
    values, variable = frozenset(use.last_item for use in dressed), Variable(Kind.VALUE, slot)
    is_common = any(map(_is_common_noun, dressed))
    found: dict[_Dress, list[Requirement]] = defaultdict(list)
    for dress in [each for each in seen if each.lead and not each.has_noun]:
        doubts = _doubts(dress, seen, values, _DROPPED if is_common else 1)
        for risk in {risk for risk in doubts.values() if risk and risk >= _SURE * is_careful}:
            own = frozenset(value for value in values if doubts[value] == risk)
            found[dress] += [Requirement(variable, risk, own, excludes=True)] * bool(own)
            if doubts[None] == risk:
                found[dress].append(Requirement(variable, risk, values))
    for shape, dress in {use.shape: dress for use, dress in dressed.items()}.items():
        yield from ((shape, required) for required in found[dress])


def of_complements(slot: str, uses: Sequence[Use]) -> Iterator[tuple[Shape, Requirement]]:
    """ "It is | sunny" and "it is | snowing" do not show "it is | fog"."""
    tags: dict[str, set[Tag]] = defaultdict(set)
    following: dict[Shape, set[str]] = defaultdict(set)
    for use in (use for use in uses if use.tags and use.shape.value is None):
        start, end = use.shape.core
        if use.junctures[end].awaits != Awaits.ENDING:
            tags[use.last_item].add(use.tags[start])
        if use.tags[start - 1 : start] == (Tag.BE,) and use.junctures[end].is_whole:
            following[use.shape].add(use.last_item)
    nouns = frozenset(value for value, seen in tags.items() if seen <= NOMINAL)
    for shape, values in following.items():
        if len(values - nouns) > 2 * max(len(values & nouns), 1) and (others := nouns - values):
            yield shape, Requirement(Variable(Kind.VALUE, slot), _UNDRESSED, others, excludes=True)


def of_places(slot: str, uses: Sequence[Use]) -> Iterator[tuple[Shape, Requirement]]:
    """ "Spoken on" is for the values that had it, where most others are "spoken in"."""
    values: dict[str, set[str]] = defaultdict(set)
    placed = [(use, lead) for use in uses if (lead := _placing(use))]
    for use, lead in placed:
        values[lead].add(use.last_item)
    for shape, lead in {use.shape: lead for use, lead in placed}.items():
        own = values[lead]
        if any(
            len(each) > _OUTNUMBERED * len(own) and each.isdisjoint(own) for each in values.values()
        ):
            yield shape, Requirement(Variable(Kind.VALUE, slot), _SURE, frozenset(own), words=lead)


def _placing(use: Use) -> str:
    start = use.shape.core[0]
    lead = use.shape.words[start - 1] if start and use.tags and use.shape.value is None else ""
    return str(lead) if lead in _PLACING and use.junctures[use.shape.core[1]].is_whole else ""


def start_of_noun_phrase(use: Use) -> int:
    start = use.shape.core[0]
    while start and use.junctures[start].in_noun_phrase:
        start -= 1
    return start


def _is_common_noun(use: Use) -> bool:
    """Lower case shows one only beside values that have capitals."""
    is_cased = any(value != value.lower() for value in use.unit.situation.given())
    return is_cased and (use.unit.facts[0].value or "").islower()


def _dress(use: Use) -> _Dress:
    start, end = use.shape.core
    has_article = use.junctures[start].awaits > Awaits.NOUN
    has_noun = use.junctures[end].in_noun_phrase
    if use.junctures[start].awaits == Awaits.NOUN_AFTER_A:
        return _Dress(_A, has_article, has_noun)
    start = start_of_noun_phrase(use)
    # "Is cheap" has no noun phrase to dress.
    is_led = start and use.tags[start - 1] is not Tag.BE
    return _Dress(str(use.shape.words[start - 1]) if is_led else "", has_article, has_noun)


def _doubts(
    dress: _Dress, seen: Mapping[_Dress, Counter[str]], values: frozenset[str], dropped: int
) -> dict[str | None, float]:
    """Of a dress with no noun: for each value, and under None for a new one."""
    full, bare, own, other = (Counter[str]() for _ in range(4))
    for each, counts in seen.items():
        if each.lead == dress.lead:
            (full if each.has_noun else bare).update(counts)
        # Which article a value takes does not depend on the word before.
        if not each.has_noun and _A not in (each.lead, dress.lead) and each.lead:
            (own if each.has_article == dress.has_article else other).update(counts)
    of_noun = _shares(full, bare, values, 1 if dress.has_article else dropped)
    of_article = _shares(other, own, values, 1 / dropped if dress.has_article else dropped)
    doubts = {
        v: either(_UNDRESSED * of_noun[v] ** 2, _UNDRESSED * of_article[v] ** 2) for v in of_noun
    }
    return {value: round(doubt // _STEP * _STEP, 2) for value, doubt in doubts.items()}


def _shares(
    rival: Counter[str], own: Counter[str], values: frozenset[str], weight: float
) -> dict[str | None, float]:
    """The rival's share of each value's uses. The slot's mean counts as one use more."""
    totals = {value: weight * rival[value] + own[value] for value in values}
    shares = [weight * rival[value] / total for value, total in sorted(totals.items()) if total]
    # What only one value has had shows nothing of the others.
    mean = sum(shares) / len(shares) if len(rival) > 1 else 0.0
    return {None: mean} | {v: (weight * rival[v] + mean) / (n + 1) for v, n in totals.items()}
