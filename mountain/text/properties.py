"""An English sentence from nothing but a property's name: "was founded by"."""

from __future__ import annotations

import re

from mountain.text.english import AUXILIARIES, PREPOSITIONS, plural, singular
from mountain.text.lexicon import Tag, is_mostly_present, one_of, readings
from mountain.text.names import label_of

_PARTICIPLES = {
    **{
        word: word
        for word in (
            "built",
            "held",
            "led",
            "made",
            "set",
            "sold",
            "won",
            "found",
            "kept",
            "paid",
            "sent",
        )
    },
    **{"born": "bore", "known": "knew", "written": "wrote", "spoken": "spoke", "given": "gave"},
    **{"taken": "took", "drawn": "drew", "shown": "showed", "grown": "grew", "driven": "drove"},
}
# These participles tell a lasting state, and the others an event.
_STATES = frozenset(
    [
        "located",
        "based",
        "situated",
        "known",
        "affiliated",
        "owned",
        "used",
        "spoken",
        "found",
        "related",
        "priced",
        "rated",
        "registered",
        "operated",
    ]
)
_GOES_ON = {
    **{w: w[:-1] + "s" for w in ("served", "used", "produced", "provided", "operated", "required")},
    **{"spoken": "speaks", "owned": "owns"},
}
# These have no passive that means the same: nobody "was died".
_INTRANSITIVE = frozenset(
    ("died", "retired", "graduated", "arrived", "departed", "expired", "appeared", "competed")
    + ("lived", "worked", "studied", "participated", "occurred", "resigned", "debuted", "joined")
)
_NOT_PARTICIPLES = frozenset(["speed", "breed", "seed", "feed", "need", "bed", "hundred"])
# What the agent that a property names has done. The ending alone would mislead: a `processor`.
_DONE_BY = {
    **{n: f"is {n[:-2]}ed" for n in ("employer", "owner", "publisher", "manager", "operator")},
    **{n: f"was {n[:-2]}ed" for n in ("founder", "creator", "designer", "developer", "composer")},
    **{n: f"was {n[:-2]}ed" for n in ("producer", "illustrator", "translator", "manufacturer")},
    **{"builder": "was built", "author": "was written", "leader": "is led"},
}
_UNCOUNTED = frozenset(("part", "home", "head", "capital"))
_EDGES = {"start": "began", "end": "ended"}
# The nouns for events that names of dates and places are made from, and the verb of each.
EVENTS = {
    **{"birth": "was born", "death": "died", "retirement": "retired", "opening": "opened"},
    **dict.fromkeys(("founding", "foundation", "formation"), "was founded"),
    **{"release": "was released", "publication": "was published", "discovery": "was discovered"},
    **{"completion": "was completed", "construction": "was built", "launch": "was launched"},
    **{"burial": "was buried", "creation": "was created", "closing": "closed"},
}
# What someone does with a thing that is named so: now, and once.
_DOINGS = {
    **dict.fromkeys(("residence", "place of residence"), ("lives in", "lived in")),
    **dict.fromkeys(("workplace", "work location", "place of work"), ("works in", "worked in")),
    **{"sport": ("competes in", "competed in"), "instrument": ("plays", "played")},
}
_EVENT = re.compile(r"(?:date|year|place) of (?P<last>\w+)|(?P<first>\w+) (?:date|year|place)")
_OF_AN_EVENT = re.compile(r"\w+ of (\w+)|(\w+) (?:date|year|place)")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_DATE = re.compile(r"\b(date|year|birth|death|former|original|first)\b")


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word.endswith("ed") and word not in _NOT_PARTICIPLES)


def is_mostly_passive(verb: str) -> bool:
    """Of a past form that has no object."""
    return verb not in _INTRANSITIVE and readings(verb)[0][0] == (Tag.PARTICIPLE,)


def is_state(participle: str) -> bool:
    return participle in _STATES


def on_or_in(date: str) -> str:
    return "on" if len(re.findall(r"\d+", date)) > 1 else "in"


def event_in(slot: str) -> str:
    """That of a `date of death`, a `death place` or a `cause of death`."""
    found = _OF_AN_EVENT.fullmatch(label_of(slot).casefold())
    return found[1] or found[2] if found else ""


def event_of(label: str, value: str) -> str | None:
    """ "{subject} was born on {value}" for a date of birth."""
    event = _EVENT.fullmatch(label)
    if not event or not (verb := EVENTS.get(event["first"] or event["last"])):
        return None
    if "place" in label:
        return f"{{subject}} {verb} in {{value}}"
    return f"{{subject}} {verb} {on_or_in(value)} {{value}}" if _YEAR.search(value) else None


def doing_of(label: str, is_over: bool) -> str | None:
    return f"{{subject}} {_DOINGS[label][is_over]} {{value}}" if label in _DOINGS else None


def done_by(label: str) -> str | None:
    """ "{subject} is owned by {value}" for an owner."""
    return f"{{subject}} {_DONE_BY[label]} by {{value}}" if label in _DONE_BY else None


def frame_of(label: str, value: str, many: bool) -> str | None:
    """A text with {subject} or {possessive}, and {value}. None if the name is no English phrase."""
    # A name may list its synonyms, or add a remark.
    label = re.sub(r"\s*\((.*)\)$", r" \1", label)
    label = re.sub(r"\s*[/,].*", "", label) or label
    if not re.fullmatch(r"\S+ or \S+ \S+", label):  # "Home or work address" has one head.
        label = label.partition(" or ")[0] or label
    words = label.split()
    if not re.fullmatch(r"(?:[A-Za-z'-]+|\d+(?:st|nd|rd|th))(?: [A-Za-z'-]+)*", label):
        return None
    first, last = words[0], words[-1]
    if label == "instance of" and not many:
        return "{subject} is a {value}"
    if words[:2] == ["member", "of"]:
        return "{subject} is a member of {value}"
    when, is_time = on_or_in(value), bool(_YEAR.search(value))
    if is_time and len(words) > 1 and last in _EDGES and not many:
        return f"{{possessive}} {' '.join(words[:-1])} {_EDGES[last]} {when} {{value}}"
    if first in AUXILIARIES and len(words) > 1:
        if first == "has" and last not in PREPOSITIONS:
            return frame_of(" ".join(words[1:]), value, many)
        needs_word = last not in PREPOSITIONS and is_time
        return f"{{subject}} {label} {when + ' ' if needs_word else ''}{{value}}"
    if is_participle(first) and (
        last in PREPOSITIONS or is_time and (len(words) == 1 or words[1] in PREPOSITIONS)
    ):
        verb = "" if first in _INTRANSITIVE else "is " if is_state(first) else "was "
        return f"{{subject}} {verb}{label} {'' if last in PREPOSITIONS else when + ' '}{{value}}"
    if len(words) > 2 and is_participle(first) and words[1] in PREPOSITIONS:
        # `made from material`, `located in time zone`.
        noun = " ".join(word for word in words[2:] if word != "the")
        lead = f"{{subject}} {'' if first in _INTRANSITIVE else 'is '}{first} {words[1]} the"
        return f"{lead} {plural(noun) if many else noun} {{value}}"
    if len(words) == 1 and is_mostly_present(first):
        return f"{{subject}} {first} {{value}}"
    if len(words) > 2 and last in PREPOSITIONS and is_participle(words[-2]):
        return f"{{subject}} {_PARTICIPLES.get(words[-2], words[-2])} {last} {{value}}"
    if last in PREPOSITIONS:
        is_verb = singular(first) != first and len(words) == 2
        if is_verb and last in ("at", "in") and readings(first) == (((Tag.PLURAL,), 0),):
            return f"{{possessive}} {first} are {last} {{value}}"
        article = "" if is_verb else "is " if first in _UNCOUNTED or last != "of" else "is a "
        return f"{{subject}} {article}{label} {{value}}"
    if len(words) > 1 and is_participle(last):
        noun = " ".join(words[:-1])
        named = (
            ""
            if many or noun.endswith("s") or last in ("received", "won", "played")
            else f"the {noun} of "
        )
        verb = _PARTICIPLES.get(last, last)
        verb = _GOES_ON.get(last, verb)
        return f"{{subject}} {verb} {named}{{value}}"
    if len(words) == 1 and (is_participle(first) or first in ("starring", "featuring")):
        verb = _PARTICIPLES.get(first, first) if not first.endswith("ing") else "features"
        return f"{{subject}} {verb} {{value}}"
    if words[:2] == ["number", "of"] and len(words) > 2:
        counted = [*words[2:-1], one_of(last) if value == "1" else last]
        return f"{{subject}} has {{value}} {' '.join(counted)}"
    is_plural = many or (plural(label) == label and label.split(" of ")[0].endswith("s"))
    verb = ("were" if is_plural else "was") if _DATE.search(label) else "are" if is_plural else "is"
    if is_plural and not many:
        verb = "include"
    return f"{{possessive}} {plural(label) if many else label} {verb} {{value}}"
