"""English words of scale, for numbers larger than a phrase's examples had."""

from __future__ import annotations

from dataclasses import replace

from mountain.language.holes import Hole
from mountain.phrases.saying import Saying
from mountain.values import forms, numbers
from mountain.values.style import NUMBER, THOUSANDS

_LARGER = {"thousand": "million", "million": "billion", "billion": "trillion"}


def in_its_scale(saying: Saying) -> Saying:
    """ "2240 million" is "2.24 billion"."""
    at, unit = saying.core[0], saying.unit
    hole, scale, *_ = (*saying.words[at : at + 2], "", "")
    if scale not in _LARGER or not isinstance(hole, Hole) or hole.aspect or len(unit.facts) != 1:
        return saying
    slot, value = unit.situation.settings.slot(unit.slot), unit.facts[0].value or ""
    given, said = (
        numbers.parse(each or "") for each in (value, forms.write(value, slot, "", "en"))
    )
    if not (
        slot.type == NUMBER and given and said and abs(said.number) == abs(given.number) >= 1000
    ):
        return saying
    larger = hole._replace(aspect=THOUSANDS), _LARGER[str(scale)]
    return replace(saying, words=[*saying.words[:at], *larger, *saying.words[at + 2 :]])
