"""What a notation knows of its own slots, in the form of an internal-language file."""

from typing import Any

_COMPASS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW"

METEO: dict[str, Any] = {
    "slots": {
        "direction": {"scale": "circular", "points": _COMPASS.split()},
        "min_speed": {"scale": "numeric", "measure": "speed"},
        "max_speed": {"scale": "numeric", "measure": "speed"},
    }
}

_MALE, _FEMALE = "sex or gender=male", "sex or gender=female"
_DEAD = ("date of death", "place of death", "cause of death", "manner of death", "place of burial")


def _pronoun(male: str, female: str, suffix: str = "") -> dict[str, Any]:
    """With no gender stated, the family name or the name stands in."""
    names = [[slot, f"{{{slot}}}{suffix}"] for slot in ("family name", "Name_ID")]
    return {"words": [male, female], "forms": [[_MALE, male], [_FEMALE, female], *names]}


WIKIPEDIA: dict[str, Any] = {
    "subject": "Name_ID",
    "sparing": True,
    "slots": {
        "instance of": {"kind": "silent"},
        "sex or gender": {"kind": "silent"},
        # The release puts a link's target in place of its words, so that "a Spanish painter"
        # reads "a Spain painter", and the texts show almost no sound way to say this slot.
        "country of citizenship": {"wording": "he is a citizen of {value}."},
        "start time": {"wording": "from {value}"},
        "end time": {"wording": "until {value}"},
        "point in time": {"wording": "{value}"},
    },
    "agreement": [
        _pronoun("he", "she"),
        _pronoun("his", "her", "'s"),
        {"words": ["is"], "forms": [[slot, "was"] for slot in _DEAD]},
        {"words": ["are"], "forms": [[slot, "were"] for slot in _DEAD]},
        # A record does not say which of its teams is the present one.
        {"words": ["played", "plays"]},
    ],
    "fallbacks": [
        [" of$", "he was a {slot} {value}."],
        [r"^\w+ed (at|by|for|in|to)$", "he was {slot} {value}."],
        ["", "his {slot} is {value}."],
    ],
}
