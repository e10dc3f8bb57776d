"""The English noun for someone who works in a field: "chemist" for chemistry."""

from __future__ import annotations

import re

from mountain.text.lexicon import is_name
from mountain.text.nationalities import is_nationality

# A field's ending, and what takes its place. The first that fits counts.
_ENDINGS = {
    "ology": "ologist",
    "urgy": "urgist",
    "graphy": "grapher",
    "sophy": "sopher",
    "astronomy": "astronomer",
    "onomy": "onomist",
    "onomics": "onomist",
    "anatomy": "anatomist",
    "botany": "botanist",
    "history": "historian",
    "chemistry": "chemist",
    "dentistry": "dentist",
    "iatry": "iatrist",
    "therapy": "therapist",
    "surgery": "surgeon",
    "pharmacy": "pharmacist",
    "science": "scientist",
    "engineering": "engineer",
    "architecture": "architect",
    "journalism": "journalist",
    "linguistics": "linguist",
    "physics": "physicist",
    "genetics": "geneticist",
    "robotics": "roboticist",
    "ethics": "ethicist",
    "mathematics": "mathematician",
    "statistics": "statistician",
    "iatrics": "iatrician",
}
_ANY, _ACRONYM = tuple(_ENDINGS), 4
_NOT_ONE_FIELD = re.compile(r"[;,/&|]|\b(and|of|in)\b")


def practitioner(field: str) -> str | None:
    """None where its ending does not show one, or it is more than one field."""
    *lead, last = field.replace("_", " ").split() or [""]
    if not last.lower().endswith(_ANY):
        return None
    # "A French historian", "a DNA chemist".
    kept = (word if _has_own_capital(word) else word.lower() for word in lead)
    said = " ".join([*kept, last.lower()])
    if _NOT_ONE_FIELD.search(said):
        return None
    ending = next(filter(said.endswith, _ANY))
    return said.removesuffix(ending) + _ENDINGS[ending]


def _has_own_capital(word: str) -> bool:
    return is_name(word) or is_nationality(word) or word.isupper() and len(word) <= _ACRONYM
