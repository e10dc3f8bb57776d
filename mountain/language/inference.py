"""Working out the internal language from a corpus: which slots are copied, joined or listed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import combinations, groupby, permutations
from typing import Any

from mountain.corpora.corpus import Corpus
from mountain.errors import MountainError
from mountain.language.comparisons import numbers_in
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, SILENT, Settings, overlay
from mountain.language.source import MARKERS, is_part, normal
from mountain.language.values import exact_occurrences, fold, loose_occurrences
from mountain.meaning import Fact, Pair
from mountain.options import Options

# Shares and counts settle long before this many pairs.
_SAMPLE = 6000
# A slot with no more values than this can have a wording for each.
_FEW_VALUES = 12
# Words such as "steep" may go with the values above or below the edge of any of these bands.
_BANDS = 8
_QUANTITY = re.compile(r"\W{0,2}\d")
_DIGITS = re.compile(r"[\d.,-]")
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|uuid|index)$)|[a-z]I[dD]$")


@dataclass
class _Tally:
    """How often each value of a slot is given, found in the text, and found as written."""

    given: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    exact: Counter[str] = field(default_factory=Counter)
    lists: int = 0
    lists_whole: int = 0
    lists_in_parts: int = 0

    def add(self, value: str, text: str) -> None:
        key = normal(value)
        self.given[key] += 1
        if key in MARKERS:
            return
        exact = bool(exact_occurrences(value, text))
        self.exact[key] += exact
        self.found[key] += exact or bool(loose_occurrences(value, text))
        if "," in value:
            self.lists += 1
            self.lists_whole += exact
            self.lists_in_parts += all(exact_occurrences(part, text) for part in value.split(","))


def infer_settings(corpus: Corpus, options: Options) -> dict[str, Any]:
    """The whole internal language as TOML data: inferred, then declared, then the user's."""
    pairs = spread(corpus.train, _SAMPLE)
    user = dict(options.internal_language)
    for key in ("lm_order", "phrase_length"):
        if getattr(options, key) is not None:
            user[key] = getattr(options, key)
    table = overlay(_inferred(pairs), corpus.notation.declarations, user)
    for name, slot in table["slots"].items():
        # Whatever is not one of the points is reworded anyway.
        if "points" in slot and name not in user.get("slots", {}):
            slot.pop("never_copied", None)
    settings = Settings.from_table(table)
    # A whole language, as search writes it, may name rare slots that a fold lacks.
    if "order" not in user:
        _check_slots(user, corpus.train)
    return settings.as_table()


def literal_settings(corpus: Corpus) -> dict[str, Any]:
    """The paper's tokenisation: every value a token of its own, nothing copied or compared."""
    table = infer_settings(corpus, Options())
    for slot in table["slots"].values():
        if slot["kind"] == COPIED:
            slot["kind"] = PARAPHRASED
    return {**table, "joined": [], "comparisons": False, "habits": False}


def spread(pairs: Sequence[Pair], most: int) -> Sequence[Pair]:
    """At most `most` pairs, evenly spaced."""
    if len(pairs) <= most:
        return pairs
    return [pairs[index * len(pairs) // most] for index in range(most)]


def _inferred(pairs: Sequence[Pair]) -> dict[str, Any]:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for pair in pairs:
        text = fold(pair.text)
        for fact in pair.meaning.facts:
            tally = tallies[fact.slot]
            if fact.value:
                tally.add(fact.value, text)
    ordered = bool(tallies) and all(f.group for pair in pairs for f in pair.meaning.facts)
    ordered = ordered and _follows_input(pairs)
    slots = {name: _slot(name, tallies[name], ordered, len(pairs)) for name in _usual_order(pairs)}
    for part, whole in _parts(pairs).items():
        slots[part]["part_of"] = whole
    return {
        "order": "input" if ordered else "learned",
        "habits": ordered,
        "sparing": _says_much_more(pairs),
        "joined": _joined(pairs),
        "compared": _compared(pairs, [name for name in slots if "scale" in slots[name]]),
        "slots": slots,
    }


def _slot(name: str, tally: _Tally, ordered: bool, pairs: int) -> dict[str, Any]:
    words = [value for value in tally.given if value not in MARKERS]
    total = sum(tally.given[value] for value in words)
    markers = [value for value in tally.given if value in MARKERS]
    if not total:
        return {"kind": PARAPHRASED if markers else COPIED, "never_copied": sorted(markers)}
    if tally.lists >= 2 and tally.lists_in_parts > 2 * tally.lists_whole:
        return {"kind": COPIED, "separator": ",", "never_copied": sorted(markers)}
    found, exact = tally.found.total() / total, tally.exact.total() / total
    if found < 0.1 and ordered:
        return {"kind": OPTIONAL}
    constant = len(tally.given) == 1 and total == pairs >= 5
    if found < 0.1 and (constant or _IDENTIFIER.search(name)):
        return {"kind": SILENT}
    closed = len(words) <= _FEW_VALUES and total >= 2 * len(words)
    inflected = len(words) <= _FEW_VALUES and exact < found / 2 and " " not in "".join(words)
    translated = total >= 8 * len(words) and exact < 0.5
    kind = PARAPHRASED if inflected or translated or (closed and exact < 0.8) else COPIED
    # A code such as VAR, in a slot whose other values are copied. One miss may be a slip.
    reworded = [
        value
        for value in words
        if tally.found[value] < 0.15 * tally.given[value]
        and (kind == PARAPHRASED or (exact > 0.8 and (ordered or tally.given[value] > 1)))
        and (kind == PARAPHRASED or not numbers_in(value))
    ]
    slot: dict[str, Any] = {"kind": kind, "never_copied": sorted(markers + reworded)}
    if not ordered and all(_QUANTITY.match(v) and len(numbers_in(v)) == 1 for v in words):
        slot["scale"] = "numeric"
        levels = sorted({numbers_in(value)[0] for value in words})
        if len(levels) >= _BANDS:
            slot["thresholds"] = [levels[len(levels) * n // _BANDS - 1] for n in range(1, _BANDS)]
    return slot


def _neighbours(pairs: Sequence[Pair]) -> list[tuple[Pair, Fact, Fact]]:
    """Every two facts of one group, from enough pairs to judge by."""
    found = []
    for pair in spread(pairs, 600):
        groups: dict[int, dict[str, Fact]] = defaultdict(dict)
        for fact in pair.meaning.facts[:40]:
            if fact.value:
                groups[fact.group].setdefault(fact.slot, fact)
        for facts in groups.values():
            found += [(pair, *two) for two in permutations(facts.values(), 2)]
    return found


def _usual_order(pairs: Sequence[Pair]) -> list[str]:
    """All slots, each after those that inputs mostly put before it."""
    orders = Counter(
        tuple(dict.fromkeys(fact.slot for fact in facts))
        for pair in pairs
        for _, facts in groupby(pair.meaning.facts, key=lambda fact: fact.group)
    )
    before: Counter[tuple[str, str]] = Counter()
    for order, count in orders.most_common(200):
        before.update(dict.fromkeys(combinations(order[:40], 2), count))
    earlier = Counter(second for (first, second), n in before.items() if n > before[second, first])
    slots = dict.fromkeys(slot for order in orders for slot in order)
    return sorted(slots, key=earlier.__getitem__)


def _follows_input(pairs: Sequence[Pair]) -> bool:
    """Whether texts mention their values in the order of the input."""
    found = in_order = 0
    for pair in spread(pairs, 300):
        text, position = fold(pair.text), 0
        for fact in pair.meaning.facts:
            starts = [place.start for place in exact_occurrences(fact.value or "", text)]
            later = [start for start in starts if start >= position]
            found, in_order = found + bool(starts), in_order + bool(later)
            position = later[0] if later else position
    return in_order >= 0.9 * found


def _joined(pairs: Sequence[Pair]) -> list[list[str]]:
    """Two slots whose values nearly always make one word, as in 10-15."""
    together: Counter[tuple[str, str]] = Counter()
    joins: Counter[tuple[str, str, str]] = Counter()
    for pair, first, second in _neighbours(pairs):
        together[first.slot, second.slot] += 1
        for between in "-–/:":
            if f"{first.value}{between}{second.value}" in pair.text:
                joins[first.slot, between, second.slot] += 1
    return [
        [first, between, second]
        for (first, between, second), count in sorted(joins.items())
        if count >= max(2, 0.8 * together[first, second])
    ]


def _compared(pairs: Sequence[Pair], numeric: Sequence[str]) -> list[list[str]]:
    """Numeric slots of one unit and size, either of which may be the greater: two scores, say."""
    ways: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    for _, first, second in _neighbours(pairs):
        a, b = first.value or "", second.value or ""
        alike = _DIGITS.sub("", a) == _DIGITS.sub("", b)
        if first.slot < second.slot and {first.slot, second.slot} <= set(numeric) and alike:
            ways[first.slot, second.slot][numbers_in(a) > numbers_in(b)] += 1
    return [
        list(two)
        for two, seen in ways.items()
        if min(seen[True], seen[False]) >= max(2, seen.total() / 8)
    ][:4]


def _parts(pairs: Sequence[Pair]) -> dict[str, str]:
    """Slots whose value is usually some of the words of another, as a surname is of a name."""
    together: Counter[tuple[str, str]] = Counter()
    inside: dict[tuple[str, str], list[str | None]] = defaultdict(list)
    for _, part, whole in _neighbours(pairs):
        together[part.slot, whole.slot] += 1
        if part.value != whole.value and is_part(part, whole):
            inside[part.slot, whole.slot].append(whole.value)
    return {
        part: whole
        for (part, whole), values in sorted(inside.items(), key=lambda item: len(item[1]))
        if len(values) >= 0.7 * together[part, whole] and len(set(values)) >= 8
    }


def _says_much_more(pairs: Sequence[Pair]) -> bool:
    """Whether most texts state several numbers that their inputs do not hold."""
    sample = spread(pairs, 500)
    inventing = 0
    for pair in sample:
        facts = [f for fact in pair.meaning.facts for f in (fact, *fact.qualifiers)]
        given = {abs(number) for fact in facts for number in numbers_in(fact.value or "")}
        inventing += len({abs(number) for number in numbers_in(pair.text)} - given) >= 2
    return len(sample) >= 100 and inventing > 0.4 * len(sample)


def _check_slots(user: Mapping[str, Any], pairs: Sequence[Pair]) -> None:
    """A misspelt slot would be ignored. One that is like no other may be meant for new inputs."""
    slots = user.get("slots", {})
    named = [name for name, slot in slots.items() if "wording" not in slot]
    named += [user.get("subject"), *(slot.get("part_of") for slot in slots.values())]
    named += [name for row in user.get("joined", ()) for name in row[::2]]
    named += [name for row in user.get("compared", ()) for name in row]
    known = {fact.slot for pair in pairs for fact in pair.meaning.facts} if any(named) else set()
    for name in filter(None, named):
        near = [] if name in known else get_close_matches(name.lower(), sorted(known), 1, 0.8)
        if near:
            raise MountainError(
                f"internal language: the corpus has no slot {name!r}; did you mean {near[0]!r}?"
            )
