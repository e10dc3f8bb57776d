"""Compares a biography with its Wikipedia Person record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .fault import Fault

KINDS = (MISSING, NUMBER, PRONOUN, NAME, QUALIFIER, TENSE) = (
    "missing value",
    "invented number",
    "wrong pronoun",
    "name not in the record",
    "qualifier beside the wrong value",
    "present tense for the dead",
)

WORDLESS_SLOTS = ("instance of", "sex or gender", "TEXT")
NAME_PARTS = ("given name", "family name")
GENDERED = {
    "male": r"\b(?:he|him|his|himself|(?:son|husband|father|brother) of)\b",
    "female": r"\b(?:she|her|hers|herself|(?:daughter|wife|mother|sister) of)\b",
}
NUMBERS = (
    r"\d+|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|hundred|thousand|twice|second|third|fourth|fifth)\b"
)
PRESENT = (
    r"\b(?:is an?|plays|lives|works (?:as|at|for|in)|competes|serves|represents|holds|currently)\b"
)
# Words that owe their capital to the start of a sentence.
OPENER = re.compile(
    r"""a|after|also|among|an|as|at|before|between|born|by|during|for|from|he|her|his|in|it|its
    |later|on|she|since|the|their|then|they|this|to|until|when|while|with|\w+(?:ed|ing|ly)""",
    re.VERBOSE | re.IGNORECASE,
)
UNITS = {
    "number of matches played": r"match|game|appearance|cap",
    "national team caps": r"match|game|appearance|cap",
    "number of points/goals/set scored": r"goal|point",
}
SEPARATOR = r"[,;]|\b(?:and|then|before)\b"
BLANK = "_"


@dataclass(frozen=True)
class Value:
    """A value of the record. A qualifier has the value that it qualifies as its `parent`."""

    slot: str
    text: str
    parent: Value | None = None


Spans = dict[str, list[tuple[int, int]]]


def check(source: str, text: str) -> list[Fault]:
    """The faults of `text`. `source` is the record as one line of JSON."""
    record = json.loads(source)
    values = values_of(source)
    spans, rest = _locate(values, text)
    faults = []
    for value in values:
        if not spans[value.text.lower()]:
            if not (value.slot in NAME_PARTS and re.search(_spelling(value.text), text, re.I)):
                faults.append(Fault(MISSING, f"{value.slot}: {value.text}"))
        elif value.parent and not _is_beside(value, value.parent, values, spans, rest):
            faults.append(Fault(QUALIFIER, f"{value.text} of {value.parent.text}"))
    faults += [Fault(NUMBER, number) for number in re.findall(NUMBERS, rest.lower())]
    genders = {entry["mainsnak"].lower().split()[-1] for entry in record.get("sex or gender", [])}
    for gender, words in GENDERED.items():
        if gender not in genders:
            faults += [Fault(PRONOUN, word) for word in re.findall(words, rest.lower())]
    if "date of death" in record:
        faults += [Fault(TENSE, verb) for verb in re.findall(PRESENT, rest)]
    return faults + [Fault(NAME, word) for word in _foreign_names(values, rest)]


def values_of(source: str) -> list[Value]:
    """The values that a text must say, qualifiers included."""
    values = []
    for slot, entries in json.loads(source).items():
        if isinstance(entries, str):
            values.append(Value(slot, entries))
        elif slot not in WORDLESS_SLOTS:
            for entry in entries:
                values.append(parent := Value(slot, entry["mainsnak"]))
                for name, texts in entry.get("qualifiers", {}).items():
                    values += [Value(name, text, parent) for text in texts]
    return list(dict.fromkeys(values))


def _spelling(value: str) -> str:
    """The value, with or without commas and a title's closing "(footballer)"."""
    title, remark = re.findall(r"^(.+?)( \([^()]*\))?$", " ".join(value.split()))[0]
    words = ",? ".join(re.escape(word.removesuffix(",")) for word in title.split())
    return rf"(?<!\w){words}(?:{re.escape(remark)})?(?!\w)"


def _locate(values: list[Value], text: str) -> tuple[Spans, str]:
    """Where each value stands, and the text with the values blanked out.

    The longest goes first, so that "Russia" is not found in "Russia national football team".
    """
    spans: Spans = {}
    by_spelling: Spans = {}
    for value in sorted({value.text.lower() for value in values}, key=lambda v: (-len(v), v)):
        pattern = re.compile(_spelling(value), re.IGNORECASE)
        found = [match.span() for match in pattern.finditer(text)]
        spans[value] = by_spelling.setdefault(pattern.pattern, found)
        text = pattern.sub(lambda match: BLANK * len(match[0]), text)
    return spans, text


def _is_beside(value: Value, parent: Value, values: list[Value], spans: Spans, rest: str) -> bool:
    """Whether some mention of the qualifier reads as its parent's, and with its own unit."""
    rivals = sorted(
        (*span, other.text)
        for other in values
        if other.slot == parent.slot and not other.parent
        for span in spans[other.text.lower()]
    )
    return any(
        parent.text in _owners(start, end, rivals, rest) and _unit_fits(value.slot, rest[end:])
        for start, end in spans[value.text.lower()]
    )


def _owners(start: int, end: int, rivals: list[tuple[int, int, str]], rest: str) -> set[str]:
    """The values that a reader could take the qualifier at `start` to belong to."""
    before = [(rest[stop:start], name) for _, stop, name in rivals if stop <= start][-1:]
    after = [(rest[end:begin], name) for begin, _, name in rivals if begin >= end][:1]
    after = [(gap, name) for gap, name in after if "." not in gap]
    if not before or not after:
        return {name for _, name in before + after}
    (left, previous), (right, following) = before[0], after[0]
    if "." in left:
        return {following}
    if left.count("(") > left.count(")") or not re.search(SEPARATOR, left):
        return {previous}
    if not re.search(SEPARATOR, right):
        return {following}
    # "A, 20 matches and 3 goals for B" leaves the 20 open; "A, with 20 matches, and B" does not.
    return {previous, following} if BLANK in re.split(SEPARATOR, right)[-1] else {previous}


def _unit_fits(slot: str, following: str) -> bool:
    def is_next(unit: str) -> bool:
        return bool(re.match(rf" (?:league |international )?(?:{unit})", following))

    return is_next(UNITS.get(slot, "$^")) or not any(map(is_next, UNITS.values()))


def _foreign_names(values: list[Value], rest: str) -> Iterator[str]:
    """Capitalised words that are in no slot or value of the record."""
    own = {word for v in values for word in re.findall(r"\w+", f"{v.slot} {v.text}".lower())}
    for word in re.finditer(r"[^\W\d_]+", rest):
        if word[0][0].isupper() and word[0].lower() not in own:
            # A value that ends in a full stop, as "Arsenal F.C.", may have ended the sentence.
            opens = rest[: word.start()].rstrip()[-1:] in ("", ".", "!", "?", BLANK)
            if not (opens and OPENER.fullmatch(word[0])):
                yield word[0]
