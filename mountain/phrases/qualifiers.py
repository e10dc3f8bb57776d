"""A value's qualifiers in words: "from 1999 to 2002", "scoring 4 goals in 17 appearances"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from mountain.language.holes import Word
from mountain.language.settings import Settings
from mountain.meaning import Fact
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS, singular
from mountain.text.lexicon import Tag, is_common_word, is_counted, readings
from mountain.text.names import label_of
from mountain.text.nationalities import nationality
from mountain.text.properties import on_or_in
from mountain.text.words import COMMA, GLUE
from mountain.values.searching import fold, occurrences

if TYPE_CHECKING:
    from mountain.meaning import Pair

_NEW_YEARS_DAY = re.compile(r"(?:January 1,?|1 January) (\d{4})|(\d{4})-01-01")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_STARTS, _ENDS = re.compile(r"\b(start|begin|from|since)"), re.compile(r"\b(end|until|till|to)\b")
_PLACED = re.compile(r"\b(place|location|residence)\b")
_DATED = re.compile(r"\b(time|date|year)\b")
# A word goes with a qualifier if it is beside this share of its mentions, and seldom another's.
_LEAST_MENTIONS, _LEAST_SHARE, _DISTINCT = 5, 0.03, 3
_MOST_TEXTS = 3000

# Words, and the qualifiers whose values stand among them.
Piece = str | Fact


def learn(pairs: Sequence[Pair]) -> dict[str, list[str]]:
    """For each qualifier that counts something, the verb before it and the noun after it.

    A third entry ranks it: the smaller count is of something done within the larger.
    """
    sizes: dict[str, list[int]] = defaultdict(list)
    beside: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for pair in [pair for pair in pairs if any(f.qualifiers for f in pair.meaning.facts)][
        :_MOST_TEXTS
    ]:
        text = fold(pair.text)
        for slot, value in {
            (q.slot, q.value or "") for f in pair.meaning.facts for q in f.qualifiers
        }:
            for start, end in (
                occurrences(value, text)
                if value.isdecimal() and len(value) < 10 and not _YEAR.match(value)
                else ()
            ):
                before, after = (
                    text[max(start - 30, 0) : start].split()[-1:],
                    re.findall(r"^ ([a-z]+)", text[end : end + 30]),
                )
                sizes[slot].append(int(value))
                beside[slot].update(
                    [
                        (2, ""),
                        *((0, w) for w in before if w.endswith("ing")),
                        *((1, w) for w in after if singular(w) != w),
                    ]
                )
    frames = {}
    for slot, counts in sorted(beside.items()):
        frame = ["", ""]
        for (side, word), count in sorted(counts.items(), key=lambda item: (item[1], item[0])):
            share = count / counts[2, ""]
            rival = max(
                (c[side, word] / (c[2, ""] + 5) for other, c in beside.items() if other != slot),
                default=0,
            )
            if (
                side < 2
                and word not in FUNCTION_WORDS
                and count >= _LEAST_MENTIONS
                and share >= max(_LEAST_SHARE / (3 - 2 * side), _DISTINCT * rival)
            ):
                frame[side] = word
        if frame[1]:
            frames[slot] = [*frame, f"{median(sizes[slot]):020.1f}"]
    return frames


def in_order_of_time(facts: Sequence[Fact]) -> list[list[Fact]]:
    """The statements of each value. Those with a date are sorted among their own places."""
    by_value: dict[str | None, list[Fact]] = defaultdict(list)
    for fact in facts:
        by_value[fact.value].append(fact)
    items = [
        sorted(dict.fromkeys(own), key=lambda fact: _year([fact]) or 0) for own in by_value.values()
    ]
    dated = iter(sorted(filter(_when, items), key=_when))
    return [next(dated) if _when(item) else item for item in items]


def _when(statements: Sequence[Fact]) -> int:
    """A name may open with its year: "1996 Summer Olympics". 0 if there is none."""
    named = _YEAR.match(statements[0].value or "")
    return _year(statements) or int(named[0] if named else 0)


def has_dates(fact: Fact) -> bool:
    return bool(fact.qualifiers) and _year([fact]) is not None


def has_ended(fact: Fact) -> bool:
    labels = (label_of(qualifier.slot) for qualifier in fact.qualifiers)
    return any(_DATED.search(label) and _ENDS.search(label) for label in labels)


def _year(facts: Sequence[Fact]) -> int | None:
    years = (
        _YEAR.search(q.value or "")
        for fact in facts
        for q in fact.qualifiers
        if _DATED.search(label_of(q.slot))
    )
    return min((int(year[0]) for year in years if year), default=None)


class _Qualifiers(NamedTuple):
    """Of one statement. `times` and `counts` are in words, and `places` run from small to large."""

    places: list[Fact]
    times: list[Piece]
    counts: list[Piece]
    others: list[list[Piece]]


def in_words(
    statements: Sequence[Fact],
    frames: Mapping[str, Sequence[str]],
    settings: Settings,
    english: bool,
    is_listed: bool,
    lead: Sequence[Word],
) -> Iterator[Piece]:
    """In a list, even dates go in brackets, or the next item would seem to belong to them.

    The words that `lead` to the value show whether its state still lasts.
    """
    parts: list[list[Piece]] = []
    has_spells = len(statements) > 1 and len({fact.value for fact in statements}) == 1
    for number, fact in enumerate(fact for fact in statements if fact.qualifiers):
        places, times, counts, others = _sorted_out(fact, frames, settings, english, is_listed)
        within = [each for place in places for each in (COMMA, place)]
        if places and (is_listed or number):
            parts.append(["in", *within[1:]])
        else:
            yield from within
        is_open = len(statements) == 1 and times[:1] == ["from"] and len(times) == 2
        is_present = is_open and not {"is", "are"}.isdisjoint(lead)
        if is_present or is_open and not {"been", "belonged"}.isdisjoint(lead) and not is_listed:
            times[0] = "since"
        # "Graduated from Yale until 1980" would have the verb last that long.
        if times and (is_listed or is_present or times[0] == "until"):
            parts += [times, counts] if counts else [times]
        elif times:
            yield from (*_in_brackets(parts), *["and"] * bool(number), *times)
            parts = [counts] if counts else []
        elif counts:
            # With no dates, the count of one of several statements would be read as that of all.
            which = ["in", "another"] if number else ["in", "one", "spell"]
            parts.append([*counts, *which * has_spells])
        parts += others
    yield from _in_brackets(parts)


def _sorted_out(
    fact: Fact,
    frames: Mapping[str, Sequence[str]],
    settings: Settings,
    english: bool,
    is_listed: bool,
) -> _Qualifiers:
    given = list(dict.fromkeys(fact.qualifiers))
    free = [q for q in given if english and not settings.slot(q.slot).wording]
    places = sorted((q for q in free if _is_place(q, fact)), key=_is_country)
    times = list(_times(free))
    counts = list(_counts([q for q in free if q.slot in frames], frames, is_listed))
    others: list[list[Piece]] = []
    for qualifier in (q for q in given if q not in (*times, *counts, *places)):
        frame = settings.slot(qualifier.slot).wording or _labelled(qualifier, english)
        before, _, after = frame.partition("{value}")
        others.append([*before.split(), qualifier, *after.split()])
    return _Qualifiers(places, times, counts, others)


def _is_place(qualifier: Fact, of: Fact) -> bool:
    if not _is_country(qualifier):
        return label_of(qualifier.slot).startswith("located in")
    return bool(nationality(qualifier.value or "") or _PLACED.search(label_of(of.slot)))


def _is_country(qualifier: Fact) -> bool:
    label = label_of(qualifier.slot)
    is_named = label.startswith("located in") and bool(nationality(qualifier.value or ""))
    return label == "country" or is_named


def _in_brackets(parts: Sequence[Sequence[Piece]]) -> Iterator[Piece]:
    for index, part in enumerate(parts):
        yield from [GLUE + ";" if index else "(", *part]
    yield from [GLUE + ")"] * bool(parts)


def _labelled(qualifier: Fact, english: bool) -> str:
    label = label_of(qualifier.slot)
    if english and label.count(" ") == 1 and label.split()[0] in PREPOSITIONS:
        return label.split()[0] + " {value}"  # "For work: Babel" needs no noun.
    is_verb = english and min(readings(label), key=itemgetter(1))[0] == (Tag.VERB,)
    is_verb &= (qualifier.value or "")[:1].isupper()  # A number is more likely counted: `matches`.
    if is_verb and is_common_word(gerund := re.sub("e?s$", "ing", label)) and gerund != label:
        return gerund + " {value}"  # `replaces`.
    if english and is_common_word(noun := (qualifier.value or "").lower()) and is_counted(noun):
        return "{value}"  # "(loan)" needs no label.
    return label + (" {value}" if english and label.split()[-1] in FUNCTION_WORDS else ": {value}")


def _times(qualifiers: Sequence[Fact]) -> Iterator[Piece]:
    dated = [
        q for q in qualifiers if _YEAR.search(q.value or "") and _DATED.search(label_of(q.slot))
    ]
    start, end = (
        next((q for q in dated if edge.search(label_of(q.slot))), None) for edge in (_STARTS, _ENDS)
    )
    if start and end and start.value == end.value:
        yield from (_at(start), start)
        yield end
        return
    if start:
        yield from ("from", start)
    if end:
        yield from ("to" if start else "until", end)
    points = [
        q
        for q in dated
        if not _STARTS.search(label_of(q.slot)) and not _ENDS.search(label_of(q.slot))
    ]
    for number, point in enumerate(points):
        yield from ("and" if number else _at(point), point)


def year_alone(qualifier: Fact) -> str:
    """Records give 1 January where they know only the year, and the year is true in any case."""
    found = _NEW_YEARS_DAY.fullmatch(qualifier.value or "")
    return found[1] or found[2] if found and _DATED.search(label_of(qualifier.slot)) else ""


def _at(qualifier: Fact) -> str:
    return on_or_in(year_alone(qualifier) or qualifier.value or "")


def _counts(
    qualifiers: Sequence[Fact], frames: Mapping[str, Sequence[str]], is_listed: bool
) -> Iterator[Piece]:
    """ "Scoring 4 goals in 17 appearances". A list does without the verb, which each would have."""
    counted = [q for q in qualifiers if (q.value or "").isdigit()]
    counted.sort(key=lambda q: frames[q.slot][2])
    for number, qualifier in enumerate(counted):
        verb, noun, _ = frames[qualifier.slot]
        if number:
            is_within = number == 1 and frames[counted[0].slot][0] and qualifier.value != "0"
            yield "in" if is_within else "and"
        elif verb and not is_listed:
            yield "with" if qualifier.value == "0" else verb
        yield from (qualifier, singular(noun) if qualifier.value == "1" else noun)
