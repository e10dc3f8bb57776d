"""The English noun for someone who works in a field: "chemist" for chemistry."""

from __future__ import annotations

import re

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
_ANY = tuple(_ENDINGS)
_NOT_ONE_FIELD = re.compile(r"[;,/&|]|\b(and|of|in)\b")


def practitioner(field: str) -> str | None:
    """None where its ending does not show one, or it is more than one field."""
    said = field.replace("_", " ").lower()
    if not said.endswith(_ANY) or _NOT_ONE_FIELD.search(said):
        return None
    ending = next(filter(said.endswith, _ANY))
    return said.removesuffix(ending) + _ENDINGS[ending]
