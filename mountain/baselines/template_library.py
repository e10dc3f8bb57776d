"""The major and minor templates for English biographies (section 6).

In a pattern, `{slot}` stands for all the values of a slot. A topic is the minor templates that
say one thing in different ways; a major template is a tree of sections, each a few topics.
"""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Minor:
    """A clause about the person or, given `owned`, about something of theirs ("her father").

    An event is in the past tense; a state is in the present while the person lives.
    """

    verb: str
    pattern: str
    state: bool = False
    owned: str | None = None


Topic = tuple[Minor, ...]
Section = tuple[Topic, ...]


@dataclass(frozen=True, slots=True)
class Major:
    """Fits a record that has any of the slots in `signs`."""

    signs: frozenset[str]
    sections: tuple[Section, ...]


def _event(*clauses: str) -> Topic:
    return tuple(Minor(*_verb_and_pattern(clause)) for clause in clauses)


def _state(*clauses: str) -> Topic:
    return tuple(Minor(*_verb_and_pattern(clause), state=True) for clause in clauses)


def _verb_and_pattern(clause: str) -> tuple[str, str]:
    verb, _, pattern = clause.partition(" ")
    return verb, pattern


def _owned(noun: str, slot: str) -> Topic:
    return (Minor("be", f"{{{slot}}}", state=True, owned=noun),)


# What follows the name where it first appears: the first of these that the record can fill.
LIFESPANS = (
    "( {date of birth} \u2013 {date of death} )",
    "( born {date of birth} )",
    "( died {date of death} )",
)
# Several values of these slots are rival accounts of one thing.
ALTERNATIVES = frozenset({"date of birth", "date of death", "place of birth", "place of death"})
TAKES_THE = re.compile(
    r"(?:United|Soviet|Netherlands|Philippines)\b(?!.* F\.?C)"
    r"|(?:Republic|Kingdom|University|City) of |.* (?:Empire|Republic|national .*team)$"
)
SIGNS_OF_DEATH = frozenset(
    {"date of death", "place of death", "cause of death", "manner of death", "place of burial"}
)

# Qualifiers go in brackets after their value, in this order: counted nouns, then the others.
COUNTED_QUALIFIERS = {
    "number of matches played": "appearance",
    "national team caps": "cap",
    "number of points/goals/set scored": "goal",
}
WORDED_QUALIFIERS = {
    "located in the administrative territorial entity": "in",
    "country": "in",
    "academic major": "in",
    "position played on team / speciality": "as a",
    "acquisition transaction": "by",
    "for work": "for",
    "point in time": "",
    "start time": "from",
    "end time": "until",
    "replaces": "succeeding",
    "replaced by": "succeeded by",
    "type of kinship": "",
}

_PROFESSION = _state(
    "be a {occupation} from {country of citizenship}",
    "be a {occupation}",
)
_SPORT = _state(
    "be a {sport} player from {country of citizenship}",
    "be a {sport} player",
)
_CITIZENSHIP = _state("be a citizen of {country of citizenship}")

_ORIGINS: Section = (
    _event("be born in {place of birth}"),
    _event("be educated at {educated at}", "study at {educated at}", "attend {educated at}"),
    _event("study under {student of}"),
    _event("write a doctoral thesis under {doctoral advisor}"),
    _owned("name", "given name"),
    _owned("surname", "family name"),
)
_SPORTING_CAREER: Section = (
    _event("compete in {sport}"),
    _event("play as a {position played on team / speciality}"),
    _event("be drafted by the {drafted by}"),
    _event("play for {member of sports team}", "appear for {member of sports team}"),
    _event("play in the {league}"),
    _event("specialise in {sports discipline competed in}"),
    _event("compete as a {competition class}"),
    _event("represent {country for sport}"),
    _event("compete at the {participant of}", "take part in the {participant of}"),
    _event("compete with {professional or sports partner}"),
    _event("be coached by {head coach}"),
    _state("hold the title of {title of chess player}"),
)
_PUBLIC_LIFE: Section = (
    _state(
        "be a member of the {member of political party}",
        "belong to the {member of political party}",
    ),
    _event("serve as {position held}", "hold the office of {position held}"),
    _event("serve in the {military branch}"),
    _event("hold the rank of {military rank}"),
    _event("command the {commander of}"),
    _event("take part in {conflict}", "serve during {conflict}"),
    _event("fly on {astronaut mission}"),
)
_WORK: Section = (
    _event("work in the field of {field of work}"),
    _event("work for {employer}", "be employed by {employer}"),
    _event("work in {work location}"),
    _event("begin working in {work period (start)}"),
    _state("play the {instrument}"),
    _state("sing as a {voice type}"),
    _state("be known for {genre}"),
    _state("be associated with {movement}"),
    _event("be influenced by {influenced by}"),
    _event("record for {record label}"),
    _owned("work", "notable work"),
)
_HONOURS: Section = (
    _state("be a member of the {member of}"),
    _event("receive the {award received}", "be awarded the {award received}"),
    _event("be nominated for the {nominated for}"),
)
_PRIVATE_LIFE: Section = (
    _state("be the child of {father} and {mother}") + _owned("father", "father"),
    _owned("mother", "mother"),
    _state("belong to the {family}"),
    _owned("sibling", "sibling"),
    _state("be related to {relative}"),
    _event("marry {spouse}"),
    _owned("partner", "partner"),
    _state("be the parent of {child}"),
    _state("be of the {ethnic group}"),
    _state("speak the {languages spoken, written or signed}"),
    _owned("religion", "religion"),
    _event("live in {residence}"),
    _event("be convicted of {convicted of}"),
)
_DEATH: Section = (
    _event(
        "die of {cause of death} in {place of death}",
        "die in {place of death}",
        "die of {cause of death}",
    ),
    _event("die by {manner of death}"),
    _event("be buried at {place of burial}"),
)
_CLOSING = (_HONOURS, _PRIVATE_LIFE, _DEATH)

# A record takes the first that fits.
MAJORS = (
    Major(
        frozenset({"member of sports team", "position played on team / speciality"}),
        (
            (_PROFESSION + _SPORT, _CITIZENSHIP),
            *(_ORIGINS, _SPORTING_CAREER, _PUBLIC_LIFE, _WORK, *_CLOSING),
        ),
    ),
    Major(
        frozenset({"sport", "participant of", "sports discipline competed in"}),
        ((_PROFESSION, _CITIZENSHIP), _SPORTING_CAREER, _ORIGINS, _PUBLIC_LIFE, _WORK, *_CLOSING),
    ),
    Major(
        frozenset({"member of political party", "position held", "military branch", "conflict"}),
        ((_PROFESSION, _CITIZENSHIP), _ORIGINS, _PUBLIC_LIFE, _WORK, *_CLOSING),
    ),
    Major(
        frozenset({"occupation", "employer", "field of work", "genre", "instrument"}),
        ((_PROFESSION, _CITIZENSHIP), _ORIGINS, _WORK, _PUBLIC_LIFE, *_CLOSING),
    ),
    Major(
        frozenset({"country of citizenship", "place of birth"}),
        ((_CITIZENSHIP,), _ORIGINS, _WORK, _PUBLIC_LIFE, *_CLOSING),
    ),
)
