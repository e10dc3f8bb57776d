"""The names that texts give to codes: "Labour" for LAB.

A code with a name is copied like any value, so it can stand in a list, and a name that several
slots may have is never given to the wrong one. Other codes have wordings.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from mountain.language.markers import ANSWERS, normal
from mountain.language.sampling import spread
from mountain.meaning import Pair
from mountain.text.english import FUNCTION_WORDS, plural
from mountain.text.lexicon import is_present
from mountain.text.practitioners import practitioner
from mountain.values.searching import fold

_WORD = re.compile(r"[^\W\d][\w'’-]*")
_SAMPLE, _LONGEST = 2000, 3
# A name is in this share of its code's texts, and in no more than this share of the others.
_NEARLY_ALL, _STRAY = 0.85, 0.03
_LISTED = 0.15
# An item's name is in this share of its texts, and they are this share of those that have it.
_MOSTLY = 0.55
# A word at the edge of a name is no more than this many times as common as the name.
_OWN_EDGE, _STEM = 4, 4


def learn(pairs: Sequence[Pair], slots: Collection[str]) -> dict[str, list[list[str]]]:
    """For those of these slots that share their codes or list them: each code and its name."""
    sample = spread(pairs, _SAMPLE)
    values: dict[str, set[str]] = defaultdict(set)
    lengths: dict[str, Counter[bool]] = defaultdict(Counter)
    for pair in sample:
        own = [fact for fact in pair.meaning.facts if fact.slot in slots and fact.value]
        for slot, count in Counter(fact.slot for fact in own).items():
            lengths[slot][count > 1] += 1
        for fact in own:
            values[fact.slot].add(normal(fact.value))
    coded = sorted(slot for slot, own in values.items() if own.isdisjoint(ANSWERS))
    kin = {slot: {slot} for slot in coded}
    for one, other in combinations(coded, 2):
        if 2 * len(values[one] & values[other]) > len(values[one] | values[other]):
            kin |= dict.fromkeys(kin[one] | kin[other], kin[one] | kin[other])
    found: dict[str, list[list[str]]] = {}
    for group in sorted({tuple(sorted(each)) for each in kin.values()}):
        if len(group) > 1 or lengths[group[0]][True] > _LISTED * lengths[group[0]].total():
            names = dict(_names(sample, group))
            codes = set().union(*(values[slot] for slot in group))
            if len(set(names.values())) == len(names) >= max(2, _NEARLY_ALL * len(codes)):
                found |= dict.fromkeys(group, [list(each) for each in sorted(names.items())])
    return found


def of_items(pairs: Sequence[Pair], slot: str, separator: str, language: str) -> list[list[str]]:
    """For a slot of lists, of which some items are codes: "wifi; ac" is "Wi-Fi and cooling"."""
    rows = [(_items(pair, slot, separator), pair.text) for pair in spread(pairs, _SAMPLE)]
    listed = [len(items) > 1 for items, _ in rows if items]
    has_names = any(" " in code for items, _ in rows for code in items)
    if has_names or sum(listed) <= _LISTED * len(listed):
        return []
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    runs = [{run.casefold() for run in _runs(text, spellings)} for _, text in rows]
    everywhere = Counter(run for own in runs for run in own)
    given = Counter(code for items, _ in rows for code in items)
    names: dict[str, str] = {}
    for code in sorted(given):
        counts = Counter(
            run for (items, _), own in zip(rows, runs, strict=True) if code in items for run in own
        )
        # The words of the items that come with it are theirs.
        others = {each for items, _ in rows if code in items for each in items} - {code}
        counts = Counter({run: n for run, n in counts.items() if others.isdisjoint(run.split())})
        if name := _name_of_item(code, counts, given[code], everywhere, language):
            names[code] = max(sorted(spellings[name]) or [name], key=spellings[name].__getitem__)
    reworded = sum(given[code] for code, name in names.items() if not _is_copy(name, code))
    is_known = sum(map(given.__getitem__, names)) >= _NEARLY_ALL * given.total()
    is_distinct = len(set(names.values())) == len(names)
    is_coded = is_known and is_distinct and reworded > _STRAY * given.total()
    return [list(each) for each in names.items()] * is_coded


def _items(pair: Pair, slot: str, separator: str) -> set[str]:
    values = [fact.value or "" for fact in pair.meaning.facts if fact.slot == slot]
    parts = [part for value in values for part in value.split(separator)] if separator else values
    return {normal(part) for part in parts} - {""}


def _is_copy(name: str, code: str) -> bool:
    words = code.replace("_", " ")
    forms = words, plural(words), practitioner(words)
    return re.sub("^(an?|the) ", "", name.casefold()) in forms


def _name_of_item(
    code: str, counts: Counter[str], given: int, everywhere: Counter[str], language: str
) -> str:
    """Its own words if most of its texts have them, or else a run that goes with it alone."""
    words = code.replace("_", " ")
    stems = tuple(fold(word)[:_STEM] for word in words.split())
    alike = {run for run in counts if any(fold(word).startswith(stems) for word in run.split())}
    own = [
        run
        for run, count in counts.items()
        if count >= (_MOSTLY if run in alike else _NEARLY_ALL) * max(given, everywhere[run])
        and (count > 1 or run in alike and run.count(" ") <= words.count(" "))
        and _is_whole(run, everywhere, language)
    ]
    if counts[words] >= _MOSTLY * given or not own:
        # Texts may never have it without another word: "swimming pool".
        longer = (
            run
            for run in own
            if run.partition(" ")[2] == words
            and any(counts[f"{lead} {run}"] for lead in ("a", "an", "and"))
            and not is_present(run.split()[0])
            and counts[run] >= max(3, counts[words], _NEARLY_ALL * everywhere[run.split()[0]])
        )
        name = max(longer, key=len, default=words * bool(counts[words]))
    else:
        ending = {run for run in own if fold(run.split()[-1]).startswith(stems[-1])}
        name = max(
            sorted(own),
            key=lambda run: (
                run in alike,
                counts[run] ** 2 / everywhere[run],
                run in ending,
                len(run),
            ),
        )
    article = max(("a ", "an "), key=lambda each: counts[each + name])
    is_counted = language == "en" and counts[article + name] > _MOSTLY * counts[name]
    return article * is_counted + name if name else ""


def _is_whole(run: str, everywhere: Mapping[str, int], language: str) -> bool:
    """Whether no word at its edge belongs to the sentence."""
    edges = run.split()[0], run.split()[-1]
    if language == "en":
        return FUNCTION_WORDS.isdisjoint(edges)
    return all(_OWN_EDGE * everywhere[run] >= everywhere[word] for word in edges)


def _names(pairs: Sequence[Pair], slots: Collection[str]) -> Iterator[tuple[str, str]]:
    everywhere: Counter[str] = Counter()
    of_codes: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        runs = {run.casefold() for run in _runs(pair.text, spellings)} | {""}
        everywhere.update(runs)
        for code in {normal(fact.value) for fact in pair.meaning.facts if fact.slot in slots}:
            of_codes[code].update(runs)
    for code, counts in of_codes.items():
        given, others = counts[""], len(pairs) - counts[""]
        names = [
            run
            for run, count in counts.items()
            if run
            and count >= max(2, _NEARLY_ALL * given)
            and everywhere[run] - count <= _STRAY * others
        ]
        if names and others:
            name = max(sorted(names), key=lambda run: (counts[run], len(run)))
            yield code, max(sorted(spellings[name]) or [name], key=spellings[name].__getitem__)


def _runs(text: str, spellings: dict[str, Counter[str]]) -> Iterator[str]:
    """It counts the spellings of those that do not open a sentence."""
    words = list(_WORD.finditer(text))
    for at, first in enumerate(words):
        for last in words[at : at + _LONGEST]:
            run = text[first.start() : last.end()]
            if all(map(_WORD.fullmatch, run.split(" "))):
                if text[: first.start()].rstrip()[-1:] not in ".!?":
                    spellings[run.casefold()][run] += 1
                yield run
