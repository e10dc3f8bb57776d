"""Compares a biography with its Wikipedia Person record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .clauses import is_negated
from .dates import date_of, take_dates
from .fault import Fault
from .nationalities import adjective
from .roles import Cue, misplaced
from .sheet import BLANK, Sheet, Span

KINDS = (MISSING, NUMBER, PRONOUN, NAME, QUALIFIER, TENSE, ROLE, UNASSERTED) = (
    "missing value",
    "invented number",
    "wrong pronoun",
    "name not in the record",
    "qualifier beside the wrong value",
    "present tense for the dead",
    "wrong role",
    "denied or asked",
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
    r"\b(?:is an?|is married|plays|lives|works (?:as|at|for|in)|competes|serves"
    r"|represents|holds|currently)\b"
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
DEATH_SLOTS = ("date of death", "place of death", "cause of death", "place of burial")
# Nobody born before this year is alive, whatever the record leaves out.
LIVING_MEMORY = 1905
TIME_QUALIFIERS = ("start time", "end time", "point in time")
SMALL_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
COUNTRY_SLOTS = ("country of citizenship", "country for sport")
# A person may be named after the value: a cricketer, a guitarist, a physicist.
PURSUITS = ("sport", "occupation", "instrument", "field of work")
PRACTITIONERS = {
    "association football": "football(?:er)?|soccer",
    "australian rules football": "australian rules footballer",
    "football player": "footballer",
    "actor": "actress",
    "road bicycle racing": "cyclist",
}

_THE = r" (?:the )?$"
CUES = {
    "birth": Cue(rf"\bborn(?: (?:on|in|at))?{_THE}|\b(?:birthplace|of birth) (?:is|was){_THE}"),
    "death": Cue(rf"\bdied(?: (?:on|in|at|of|from))?{_THE}|\bof death (?:is|was){_THE}"),
    "burial": Cue(rf"\b(?:buried|interred) (?:in|at){_THE}"),
    "school": Cue(rf"\b(?:educated at|studied at|attended|graduated from){_THE}"),
    "team": Cue(rf"\bplay(?:s|ed|ing) for{_THE}"),
    "citizenship": Cue(rf"\bcitizen of{_THE}", r" citizen\b"),
    "award": Cue(rf"\b(?:awarded|received|won){_THE}"),
    "spouse": Cue(r"\b(?:married(?: to)?|(?:spouse|wife|husband)(?: of| is| was|,)?) $"),
    "father": Cue(r"\b(?:father(?: is| was|,)?|(?:son|daughter|child) of) $"),
    "mother": Cue(r"\b(?:mother(?: is| was|,)?|(?:son|daughter|child) of) $"),
    "child": Cue(
        r"\b(?:(?:child(?:ren)?|sons?|daughters?)(?: is| was| are| were|,)?|(?:father|mother) of) $"
    ),
    "sibling": Cue(r"\b(?:sibling|brother|sister)s?(?: of| is| was| are| were|,)? $"),
}
TIME_CUES = {
    "start time": Cue(r"\b(?:from|since|between) $", " ?[–-]"),
    "end time": Cue(r"(?:\b(?:to|until) |^ ?[–-] ?)$"),
}
LIFESPAN_CUES = {
    "birth": Cue(CUES["birth"].before, " ?[–-] ?"),
    "death": Cue(CUES["death"].before + r"|^ ?[–-] ?$"),
}
ROLES = {
    **dict.fromkeys(["date of birth", "place of birth"], "birth"),
    **dict.fromkeys(
        ["date of death", "place of death", "cause of death", "manner of death"], "death"
    ),
    **dict.fromkeys(["member of sports team", "country for sport"], "team"),
    **dict.fromkeys(["award received", "winner", "victory", "academic degree"], "award"),
    "place of burial": "burial",
    "educated at": "school",
    "country of citizenship": "citizenship",
}


@dataclass(frozen=True)
class Value:
    """A value of the record. A qualifier has the value that it qualifies as its `parent`."""

    slot: str
    text: str
    parent: Value | None = None


Spans = dict[Value, list[Span]]


def check(source: str, text: str) -> list[Fault]:
    """The faults of `text`. `source` is the record as one line of JSON."""
    record = json.loads(source)
    values = values_of(source)
    text = _with_each_year_named(text, values)
    spans, rest = _locate(values, text)
    faults = []
    for value in values:
        if not spans[value]:
            # "Civil engineer" says "engineer" too.
            heads = (v.text.lower() for v in values if v.slot == value.slot and spans[v])
            is_part = any(each.endswith(" " + value.text.lower()) for each in heads)
            is_part |= value.slot in NAME_PARTS
            if not (is_part and re.search(_spelling(value.text), text, re.I)):
                faults.append(Fault(MISSING, f"{value.slot}: {value.text}"))
        elif value.parent and not _is_beside(value, value.parent, values, spans, rest):
            faults.append(Fault(QUALIFIER, f"{value.text} of {value.parent.text}"))
    faults += [Fault(NUMBER, number) for number in re.findall(NUMBERS, rest.lower())]
    genders = {entry["mainsnak"].lower().split()[-1] for entry in record.get("sex or gender", [])}
    for gender, words in GENDERED.items():
        if gender not in genders:
            faults += [Fault(PRONOUN, word) for word in re.findall(words, rest.lower())]
    faults += _role_faults(values, spans, rest)
    faults += [
        Fault(UNASSERTED, v.text) for v in values if any(is_negated(rest, s) for s in spans[v])
    ]
    if "?" in rest:
        faults.append(Fault(UNASSERTED, "?"))
    if _is_dead(values):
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


def _with_each_year_named(text: str, values: list[Value]) -> str:
    """ "The 1996 and 2000 Games" are the 1996 Games and the 2000 Games."""
    names = {value.text[5:] for value in values if re.match(r"\d{4} \D", value.text)}
    for name in sorted(names):
        years = rf"\b\d{{4}}(?=(?:(?:,| and) \d{{4}})+ {re.escape(name)})"
        text = re.sub(years, lambda year, name=name: f"{year[0]} {name}", text)
    return text


def _locate(values: list[Value], text: str) -> tuple[Spans, str]:
    """Where each value stands, and the text with the values blanked out.

    The longest goes first, so that "Russia" is not found in "Russia national football team".
    """
    sheet = Sheet(text)
    dates = take_dates(Sheet(text))
    spans: Spans = {value: [] for value in values}
    by_spelling: dict[str, list[Span]] = {}
    for value in sorted(values, key=lambda value: (not date_of(value.text), -len(value.text))):
        if day := date_of(value.text):
            spans[value] += [span for span, said in dates.items() if said == day]
        else:
            pattern = _spelling(value.text)
            found = [match.span() for match in re.finditer(pattern, sheet.rest, re.IGNORECASE)]
            spans[value] += by_spelling.setdefault(pattern.lower(), found)
        for span in spans[value]:
            sheet.strike(span)
    # One word may say two values, as "Russian" does a country and a language.
    unspelt = sheet.rest
    for value in values:
        if wording := _other_wording(value):
            for match in re.finditer(rf"(?<!\w)(?:{wording})(?!\w)", unspelt, re.IGNORECASE):
                spans[value].append(match.span())
                sheet.strike(match.span())
    # A year that is spelt out as one value may also shorten another's date.
    for value in values:
        if value.slot in TIME_QUALIFIERS and (day := date_of(value.text)):
            spans[value] += by_spelling.get(_spelling(str(day.year)), [])
    return spans, sheet.rest


def _other_wording(value: Value) -> str | None:
    title = re.sub(r" \([^()]*\)$", "", value.text.lower())
    if value.slot in TIME_QUALIFIERS and (day := date_of(title)):
        return str(day.year)
    if value.slot.endswith("scored") and title == "0":
        return r"no(?= goals)|without scoring"
    if value.slot in UNITS and title.isdigit() and int(title) < len(SMALL_NUMBERS):
        return rf"{SMALL_NUMBERS[int(title)]}(?= (?:{UNITS[value.slot]}))"
    if value.slot in COUNTRY_SLOTS:
        return adjective(title)
    if value.slot in PURSUITS:
        stem = re.escape(re.sub(r"(?:ing|ry|[aeosy])$", "", title))
        return PRACTITIONERS.get(title, rf"{stem}(?:er|ist|ian)?")
    return re.escape(title.removesuffix(" language")) if title.endswith(" language") else None


def _is_dead(values: list[Value]) -> bool:
    births = [value.text for value in values if value.slot == "date of birth"]
    years = [int(year) for birth in births for year in re.findall(r"\d{3,4}", birth)]
    return any(v.slot in DEATH_SLOTS for v in values) or any(y < LIVING_MEMORY for y in years)


def _role_faults(values: list[Value], spans: Spans, rest: str) -> Iterator[Fault]:
    for span in sorted({span for found in spans.values() for span in found}):
        meant = [value for value in values if span in spans[value]]
        roles = {ROLES.get(value.slot, value.slot) for value in meant}
        if any(value.slot in TIME_QUALIFIERS for value in meant):
            cues = TIME_CUES
        elif any(value.parent or value.slot in ("Name_ID", *NAME_PARTS) for value in meant):
            continue
        else:
            cues = LIFESPAN_CUES if meant[0].slot.startswith("date of") else CUES
        for role in misplaced(rest, [span], roles, cues):
            yield Fault(ROLE, f"{meant[0].text} as {role}")


def _is_beside(value: Value, parent: Value, values: list[Value], spans: Spans, rest: str) -> bool:
    """Whether some mention of the qualifier reads as its parent's, and with its own unit."""
    rivals = sorted(
        (*span, other.text)
        for other in values
        if other.slot == parent.slot and not other.parent
        for span in spans[other]
    )
    return any(
        parent.text in _owners(start, end, rivals, rest) and _unit_fits(value.slot, rest[end:])
        for start, end in spans[value]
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
