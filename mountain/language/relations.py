"""How the slots of a corpus stand to each other: joined, compared, parts, items and the subject."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import permutations, product
from statistics import median
from typing import Any

from mountain.language.comparisons import converted, differ_in_unit, is_grade, level, unit_of
from mountain.language.derivation import derive
from mountain.language.grouping import repeated_in_turn
from mountain.language.markers import ANSWERS, normal
from mountain.language.sampling import spread
from mountain.language.settings import COPIED, DERIVATIONS, SILENT, Settings, Slot
from mountain.language.slot_kinds import FEW_VALUES
from mountain.language.source import is_part
from mountain.meaning import Fact, Pair
from mountain.text.english import FUNCTION_WORDS
from mountain.text.names import label_of
from mountain.values import forms, measures, numbers
from mountain.values.learning import Example, learn_style
from mountain.values.searching import fold, occurrences
from mountain.values.style import DATE, NUMBER, TEXT, TIME, Style

# Enough pairs to judge two slots by, and the facts of each that are looked at.
_SAMPLE, _MOST_FACTS = 600, 40
_NEARLY_ALWAYS, _FEW = 0.9, FEW_VALUES // 2
# Two slots of text are compared if they are equal in this share of the inputs.
_TWINNED = 0.12
# A part is a fact of its own if this share of the articles give it one noun.
_NAMED_APART = 0.04
_MOST_COMPARED, _MOST_OPERANDS = 4, 8
_SHARE = re.compile(
    r"\b(\d[\d,.]{0,15}) (?:[a-z]+ ){0,2}of (?:[a-z]+ ){0,2}\D?(\d(?:[\d,.]{0,15}\d)?)"
)
_YEAR = re.compile(r"(19|20)\d\d")
_DESCRIBED = re.compile(r"(,| is| was) (an?|the) ")
_UNIT = re.compile(r"[ -]?([%°]|[^\W\d]+)")


def _neighbours(pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Fact, Fact]]:
    """Every two facts of one owner."""
    for pair in spread(pairs, _SAMPLE):
        owners: dict[object, dict[str, Fact]] = defaultdict(dict)
        for fact in pair.meaning.facts[:_MOST_FACTS]:
            if fact.value and not fact.subject:
                owners[fact.group].setdefault(fact.slot, fact)
        for facts in owners.values():
            yield from ((pair, *two) for two in permutations(facts.values(), 2))


def _shared_and_leading(pairs: Sequence[Pair]) -> Iterator[tuple[Fact, Fact]]:
    """Each fact that the items share, with each of the first item's."""
    for pair in spread(pairs, _SAMPLE):
        facts = [fact for fact in pair.meaning.facts[:_MOST_FACTS] if fact.value]
        lead = min((fact.group for fact in facts if fact.group), default=None)
        yield from product((f for f in facts if not f.group), (f for f in facts if f.group == lead))


def are_steps_in_order(pairs: Sequence[Pair]) -> bool:
    """Whether every fact is in a step, and texts mention the values in the order of the input."""
    facts = [fact for pair in pairs for fact in pair.meaning.facts]
    if not facts or not all(fact.group for fact in facts):
        return False
    found = in_order = 0
    for pair in spread(pairs, _SAMPLE // 2):
        text, position = fold(pair.text), 0
        for fact in pair.meaning.facts:
            starts = [start for start, _ in occurrences(fold(fact.value or ""), text)]
            later = [start for start in starts if start >= position]
            found, in_order = found + bool(starts), in_order + bool(later)
            position = later[0] if later else position
    return in_order >= _NEARLY_ALWAYS * found


@lru_cache(maxsize=1)
def _joints_in(text: str) -> list[str]:
    return [mark for mark in "-–/:" if mark in text]


def joined(pairs: Sequence[Pair]) -> list[list[str]]:
    """Two slots whose values nearly always make one word, as in 10-15, and never the other way."""
    together: Counter[tuple[str, str]] = Counter()
    joins: Counter[tuple[str, str, str]] = Counter()
    for pair, first, second in _neighbours(pairs):
        if first.value != second.value:
            together[first.slot, second.slot] += 1
            for between in _joints_in(pair.text):
                if f"{first.value}{between}{second.value}" in pair.text:
                    joins[first.slot, between, second.slot] += 1
    return [
        [first, between, second]
        for (first, between, second), count in sorted(joins.items())
        if count >= max(2, _NEARLY_ALWAYS * together[first, second])
        and joins[second, between, first] <= count // 100
    ]


def compared(
    pairs: Sequence[Pair], settings: Settings, today: str, language: str
) -> list[list[str]]:
    """Slots of one type and unit, either of which may be the greater: two scores, or two times."""
    ways: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    apart: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0])
    # Of numbers too large to be equal by chance: a sum that was claimed, and that was paid.
    ties: Counter[tuple[str, str]] = Counter()
    # Of smaller ones that are said as one, as the ends of a range are when they meet.
    said_once: Counter[tuple[str, str]] = Counter()
    # Of a part and its whole, though one is always the less: "57 of 185".
    shares: Counter[tuple[str, str]] = Counter()
    twins, given = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    values, units = _values(pairs), _units(pairs, settings, language)
    for pair, first, second in _neighbours(pairs):
        one, other = settings.slot(first.slot), settings.slot(second.slot)
        a, b, two = first.value or "", second.value or "", (first.slot, second.slot)
        if settings.rank[first.slot] > settings.rank[second.slot]:
            continue
        if COPIED == one.kind == other.kind and (amounts := converted(a, b, one, other, language)):
            if amounts[0] != amounts[1]:
                ways[two][amounts[0] > amounts[1]] += 1
                apart[two].append(_orders_apart(*amounts))
            continue
        if one.type != other.type:
            continue
        if one.type == NUMBER and one.kind != other.kind:
            continue  # A grade that is put in words is no quantity beside a count.
        given[two] += 1
        if one.type == NUMBER and not differ_in_unit(a, b):
            x, y = level(a, one, language), level(b, other, language)
            if x is None or y is None or not _are_alike(*map(units.__getitem__, two)):
                continue
            shares[two] += _is_share(a, b, pair.text)
            if x != y:
                ways[two][x > y] += 1
                apart[two].append(_orders_apart(x, y))
            elif abs(x) > FEW_VALUES:
                ties[two] += 1
            elif a != "0":
                said_once[two] += len(numbers.find(a, fold(pair.text), language)) == 1
        elif one.type in (DATE, TIME) and today not in two:
            x, y = level(a, one, language), level(b, other, language)
            if x is not None and y is not None and x != y:
                ways[two][x > y] += 1
        elif one.type == TEXT and a != b:
            is_named = bool(one.names) and one.names == other.names
            ways[two][a > b] += is_named or _are_grades(*map(values.__getitem__, two))
        elif one.type == TEXT and normal(a) not in ANSWERS:
            twins[two] += 1
    for first, second in _shared_and_leading(pairs):
        if settings.slot(first.slot).type == TEXT and normal(first.value) not in ANSWERS:
            given[first.slot, second.slot] += 1
            twins[first.slot, second.slot] += first.value == second.value
    # A seat is held where the party that wins it is the one that had it.
    equal = [two for two, n in twins.items() if _TWINNED * given[two] <= n < given[two] and n > 2]
    mixed = [
        two
        for two, seen in ways.items()
        if min(seen[True], seen[False]) >= max(2, seen.total() / 8)
        and median(apart[two]) < 1
        or ties[two] >= max(3, seen.total() / 4)
        or len(seen) == 1
        and said_once[two] >= max(3, seen.total() / 10)
    ]
    mixed += [two for two, count in shares.items() if count >= max(3, given[two] / 4)]
    dated = [(name, today) for name, slot in settings.slots.items() if today and slot.type == DATE]
    chosen = [two for two in dict.fromkeys([*mixed, *equal]) if two[0] != two[1]]
    if not settings.titles:
        chosen += [(name, name) for name in values if _has_sides(values[name], settings.slot(name))]
    namesakes = _namesakes(chosen)[: 2 * _MOST_COMPARED]
    others = [two for two in chosen if two not in namesakes]
    kept = {*namesakes, *others[: max(_MOST_COMPARED - len(namesakes), 0)]}
    return [
        list(two) for two in [*filter(kept.__contains__, chosen), *dated] if two != (today, today)
    ]


def _namesakes(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Those whose names share a word that no other's has: `sales` and `last_sales`."""
    words = {slot: set(label_of(slot).casefold().split()) for two in pairs for slot in two}
    counts = Counter(word for own in words.values() for word in own)
    return [(a, b) for a, b in pairs if any(counts[word] == 2 for word in words[a] & words[b])]


def _is_share(first: str, second: str, text: str) -> bool:
    """Either of the other."""
    said = ({each.replace(",", "") for each in two} for two in _SHARE.findall(text))
    return {first, second} in said


def _has_sides(values: set[str], slot: Slot) -> bool:
    """A score that may go either way, or a part of a whole that varies: "3-1", "7/12"."""
    if (slot.kind, slot.type) != (COPIED, TEXT):
        return False
    found = [two for value in values if (two := measures.sides(value))]
    if len(found) < _NEARLY_ALWAYS * len(values):
        return False
    if all("/" in value for value in values):
        return len({whole for _, whole in found}) > 1
    ways = Counter(first > second for first, second in found if first != second)
    return not slot.scale and min(ways[True], ways[False]) >= max(2, len(found) / 8)


def _orders_apart(first: float, second: float) -> float:
    return abs(math.log10((abs(first) + 1) / (abs(second) + 1)))


def _values(pairs: Sequence[Pair]) -> dict[str, set[str]]:
    values = defaultdict(set)
    for pair in spread(pairs, _SAMPLE):
        for fact in pair.meaning.facts:
            values[fact.slot].add(fact.value or "")
    return values


def _are_grades(first: set[str], second: set[str]) -> bool:
    """A few values that two slots share. Names, such as those of stations, have no order."""
    both = first | second
    if len(both) > FEW_VALUES or 2 * len(first & second) < len(both):
        return False
    return all(normal(v) not in ANSWERS and is_grade(v) for v in both)


def _units(pairs: Sequence[Pair], settings: Settings, language: str) -> dict[str, Counter[str]]:
    """For each slot of numbers, what follows them in the texts, and their count under ""."""
    units: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in spread(pairs, _SAMPLE // 4):
        text = fold(pair.text)
        for fact in pair.meaning.facts[:_MOST_FACTS]:
            if fact.value and settings.slot(fact.slot).type == NUMBER:
                for match in numbers.find(fact.value, text, language)[:1]:
                    unit = _UNIT.match(text, match.end)
                    is_unit = unit and unit[1] not in FUNCTION_WORDS
                    units[fact.slot].update(["", unit[1][:3]] if unit and is_unit else [""])
                    own = unit_of(fact.value)[:3]
                    units[fact.slot].update([own] * bool(own))
                    units[fact.slot].update(measures.CURRENCY.findall(text[: match.start][-1:]))
                    units[fact.slot]["year"] += bool(_YEAR.fullmatch(text, match.start, match.end))
    return units


def _are_alike(first: Counter[str], second: Counter[str]) -> bool:
    """False if each has a unit that the other lacks, as minutes and per cent do."""
    return not all(
        any(unit and 4 * n > own[""] and 8 * other[unit] < other[""] for unit, n in own.items())
        for own, other in ((first, second), (second, first))
    )


def referents(pairs: Sequence[Pair], settings: Settings) -> dict[str, list[str]]:
    """Slots that always have the value of one of some others, as a winner has a side's."""
    given: Counter[str] = Counter()
    equal: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in spread(pairs, _SAMPLE):
        facts = [f for f in pair.meaning.facts[:_MOST_FACTS] if not (f.group or f.subject)]
        for fact in facts:
            slot = settings.slot(fact.slot)
            if (slot.kind, slot.type) == (COPIED, TEXT) and normal(fact.value) not in ANSWERS:
                given[fact.slot] += 1
                twins = [f.slot for f in facts if f.value == fact.value and f.slot != fact.slot]
                equal[fact.slot].update(twins[:1])
    return {
        name: sorted(twins, key=settings.rank.__getitem__)
        for name, twins in equal.items()
        if len(twins) > 1 and twins.total() >= max(5, _NEARLY_ALWAYS * given[name])
    }


def present_day(settings: Settings) -> str:
    """The one date that no text says, beside others, is taken to be the day of writing."""
    dated = [name for name, slot in settings.slots.items() if slot.type == DATE]
    unsaid = [name for name in dated if settings.slot(name).kind == SILENT]
    named = [name for name in unsaid if re.search("(?i)today|now|current|present", name)]
    return next(iter(named or unsaid)) if len(named or unsaid) == 1 and len(dated) > 1 else ""


def parts(pairs: Sequence[Pair], titles: bool) -> dict[str, str]:
    """Slots whose value is usually some of the words of another, as a surname is of a name.

    Less those that texts say apart from it. Articles repeat a name, so there it must be said apart
    by a noun of its own, as a noun, or as a place: "in the genus Conus", "Rye Station is a
    station", "Rye United is from Rye".
    """
    nouns: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    together: Counter[tuple[str, str]] = Counter()
    inside: dict[tuple[str, str], list[str | None]] = defaultdict(list)
    facts = (fact for pair in spread(pairs, _SAMPLE) for fact in pair.meaning.facts)
    has_words = any(not (fact.value or "").replace("-", "").isalnum() for fact in facts)
    for pair, part, whole in _neighbours(pairs) if has_words else ():
        together[part.slot, whole.slot] += 1
        if part.value != whole.value and is_part(part, whole):
            is_counted = titles or not _is_said_apart(part, whole, fold(pair.text))
            inside[part.slot, whole.slot] += [whole.value] * is_counted
            if titles:
                nouns[part.slot, whole.slot].update(_nouns_before(part, whole, pair.text))
    return {
        part: whole
        for (part, whole), values in sorted(inside.items(), key=lambda item: len(item[1]))
        if len(values) >= 0.7 * together[part, whole] and len(set(values)) >= 8
        if max(nouns[part, whole].values(), default=0) < max(3, _NAMED_APART * len(values))
    }


def _nouns_before(part: Fact, whole: Fact, text: str) -> list[str]:
    rest = text.replace(whole.value or "", " ")
    value = part.value or ""
    if value.lower() not in (whole.value or "") and occurrences(value.lower(), rest):
        return [value.lower()]
    leads = rf"\b(the [a-z]+|in|from) {re.escape(value)}\b(?! ?\w+\)|['’]s)"
    return re.findall(leads, rest)[:1]


def _is_said_apart(part: Fact, whole: Fact, folded: str) -> bool:
    rest = folded.replace(fold(whole.value or ""), " ")
    return rest != folded and bool(occurrences(fold(part.value or ""), rest))


def items(pairs: Sequence[Pair]) -> list[str]:
    """Slots that are repeated to describe several things: in turn, or as lists side by side."""
    of_things: Counter[str] = Counter()
    of_lists: Counter[str] = Counter()
    for pair in spread(pairs, 10 * _SAMPLE):
        for act in {fact.act for fact in pair.meaning.facts}:
            facts = [f for f in pair.meaning.facts if f.act == act and not (f.group or f.subject)]
            repeated = {slot for slot, n in Counter(fact.slot for fact in facts).items() if n > 1}
            if len(repeated) > 1 and (len(repeated_in_turn(facts)) > 1 or _alternate(facts, pair)):
                of_things.update(repeated)
            else:
                of_lists.update(repeated)
    return sorted(slot for slot, count in of_things.items() if count > of_lists[slot])


def _alternate(facts: Sequence[Fact], pair: Pair) -> bool:
    """Whether the text takes lists of one length an item at a time."""
    counts, text = Counter(fact.slot for fact in facts), fold(pair.text)
    if len({count for count in counts.values() if count > 1}) != 1:
        return False
    places = {
        span: fact
        for fact in facts
        if counts[fact.slot] > 1
        for span in occurrences(fold(fact.value or ""), text)
    }
    return len(repeated_in_turn([places[span] for span in sorted(places)])) > 1


def subject(pairs: Sequence[Pair], settings: Settings) -> str:
    """The slot, if any, whose value opens most of the texts that have it."""
    given: Counter[str] = Counter()
    opening: Counter[str] = Counter()
    # Of a painter and a painting that both open texts, it is the painting that "is" something.
    described: Counter[str] = Counter()
    # The reader, as in "Hi Jo,", is followed by a mark nearly wherever it stands.
    greeted, goes_on = Counter[str](), Counter[str]()
    sample, values = spread(pairs, _SAMPLE), _values(pairs)
    for pair in sample:
        text = fold(pair.text)
        for fact in pair.meaning.facts[:_MOST_FACTS]:
            slot = settings.slot(fact.slot)
            # A heading such as "Warning:" opens texts too, but they are not about it.
            if (
                fact.value
                and not (text.startswith(fold(fact.value) + ":") and len(values[fact.slot]) < _FEW)
                and not fact.subject
                and (slot.kind, slot.type) == (COPIED, TEXT)
                and not slot.refers_to
            ):
                given[fact.slot] += 1
                opening[fact.slot] += text.startswith((fold(fact.value), "the " + fold(fact.value)))
                before, found, after = text.partition(fold(fact.value))
                described[fact.slot] += before in ("", "the ") and bool(_DESCRIBED.match(after))
                if found and not after.startswith((",", "!", ".", "?")):
                    goes_on[fact.slot] += 1
                elif found and before.strip().isalpha() and before != "the ":
                    greeted[fact.slot] += 1
    best = max(
        sorted(slot for slot in opening if greeted[slot] <= 3 * goes_on[slot]),
        key=(opening + described).__getitem__,
        default="",
    )
    return best if best and opening[best] >= max(0.2 * given[best], 0.08 * len(sample)) else ""


def derived(
    pairs: Sequence[Pair], settings: Settings, language: str
) -> Iterator[tuple[list[str], dict[str, Any]]]:
    """Each working-out that explains numbers which no slot does, and the form of its result."""
    sample = [
        (pair, blanked)
        for pair in spread(pairs, _SAMPLE // 2)
        if not any(fact.group or fact.subject for fact in pair.meaning.facts)
        and re.search(r"\d", blanked := _without_values(pair, settings, language))
        or _has_list(pair)
        and (blanked := _without_values(pair, settings, language))
    ]
    if settings.titles or len(sample) < 3:
        return
    numeric = [name for name, slot in settings.slots.items() if slot.type == NUMBER]
    rows = [
        (op, *two) for two in permutations(numeric[:_MOST_OPERANDS], 2) for op in DERIVATIONS[:4]
    ]
    rows += [("length", name, "") for name in settings.slots]
    while rows:
        found = {row: _explained(row, sample, settings, language) for row in rows}
        row = max(rows, key=lambda each: len(found[each][0]))
        examples, chances = found[row]
        distinct = len({value for value, _ in examples})
        if len(examples) < max(3, chances / 2) or distinct < (2 if row[0] == "length" else 3):
            return
        style = learn_style(examples, language)
        operation, first, second = row
        name = f"{operation} of {first}" + (f" and {second}" if second else "")
        yield [name, *row], {**asdict(style), "kind": SILENT, "scale": "numeric"}
        told = {text: value for value, text in examples}
        sample = [
            (pair, _blanked(told[text], style, text, language) if text in told else text)
            for pair, text in sample
        ]
        sample = [
            (pair, text) for pair, text in sample if re.search(r"\d", text) or _has_list(pair)
        ]
        rows.remove(row)


def _has_list(pair: Pair) -> bool:
    slots = [fact.slot for fact in pair.meaning.facts if not (fact.group or fact.subject)]
    return len(set(slots)) < len(slots)


def _explained(
    row: tuple[str, str, str], sample: Sequence[tuple[Pair, str]], settings: Settings, language: str
) -> tuple[list[Example], int]:
    """The results that stand in their texts, and how many texts could have had one."""
    operation, *names = row
    examples, chances = [], 0
    for pair, text in sample:
        first, second = ([f for f in pair.meaning.facts if f.slot == name] for name in names)
        if (
            operation == "length"
            and len(first) < 2
            or not (operation == "length" or re.search(r"\d", text))
        ):
            continue
        if value := derive(operation, first, second):
            chances += 1
            # Some ratio or other rounds to any single digit.
            found = numbers.find(value, text, language)
            is_told = any(
                not m.lossy or m.end - m.start > 1 or operation == "length" for m in found
            )
            examples += [(value, text)] if is_told else []
    return examples, chances // (1 if operation == "length" else 2)


def _without_values(pair: Pair, settings: Settings, language: str) -> str:
    text = fold(pair.text)
    for fact in pair.meaning.facts[:_MOST_FACTS]:
        slot = settings.slot(fact.slot)
        if fact.value and slot.kind != SILENT and re.search(r"\d", fact.value):
            text = _blanked(fact.value, slot, text, language)
    return text


def _blanked(value: str, style: Style, text: str, language: str) -> str:
    found = forms.find(value, style, text, text, language)
    found = [m for m in found if not m.lossy or not set(m.forms).isdisjoint(style.forms)]
    match = max(found, key=lambda match: match.end - match.start, default=None)
    return f"{text[: match.start]} {text[match.end :]}" if match else text
