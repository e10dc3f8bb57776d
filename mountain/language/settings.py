"""The internal language's settings, and their TOML form."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from mountain.errors import SettingError
from mountain.values.forms import is_form
from mountain.values.numbers import changes_unit
from mountain.values.style import DAY_FIRST, MONTH_FIRST, NUMBER, TYPES, Style

COPIED = "copied"
PARAPHRASED = "paraphrased"
OPTIONAL = "optional"
SILENT = "silent"
KINDS = (COPIED, PARAPHRASED, OPTIONAL, SILENT)
# How the title of a page or of a node in a graph stands in running text.
TITLE_FORM = "spaces, no quotes, no brackets"
DERIVATIONS = ("difference", "sum", "change", "share", "length")
# Settings of the first release that are still accepted, and why each no longer does anything.
RETIRED = {
    "sparing": "how much the texts say beyond their inputs is now measured",
    "phrase_length": "a phrase may now be as long as a whole example",
}


@dataclass(frozen=True)
class Slot(Style):
    """How one slot is said. docs/internal-language.md explains each field."""

    kind: str = COPIED
    never_copied: tuple[str, ...] = ()
    scale: str = ""
    points: tuple[str, ...] = ()
    measure: str = ""
    thresholds: tuple[float, ...] = ()
    separator: str = ""
    part_of: str = ""
    wording: str = ""
    constant: str = ""
    not_missing: tuple[str, ...] = ()
    unsaid: tuple[str, ...] = ()
    refers_to: tuple[str, ...] = ()
    name_words: tuple[str, ...] = ()
    unit: str = ""


@dataclass(frozen=True)
class Agreement:
    """`words` are learned as one word, which is written in the first of `forms` that applies."""

    words: tuple[str, ...]
    forms: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Settings:
    order: str = "learned"
    comparisons: bool = True
    positions: bool = True
    habits: bool = True
    line_breaks: bool = True
    titles: bool = False
    lm_order: int = 4
    subject: str = ""
    today: str = ""
    currency: str = ""
    inflects: str = ""
    items: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    derived: tuple[tuple[str, str, str, str], ...] = ()
    joined: tuple[tuple[str, str, str], ...] = ()
    compared: tuple[tuple[str, str], ...] = ()
    fallbacks: tuple[tuple[str, str], ...] = ()
    agreement: tuple[Agreement, ...] = ()
    acts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    slots: Mapping[str, Slot] = field(default_factory=dict)

    @property
    def ordered(self) -> bool:
        return self.order == "input"

    @cached_property
    def rank(self) -> dict[str, int]:
        """In an ordered language, the slots of a group are said in the order of `slots`."""
        return {name: index for index, name in enumerate(self.slots)}

    @cached_property
    def slot(self) -> Callable[[str], Slot]:
        """A slot by its name. It is asked for so often that it is a bare lookup."""
        return (_TitledSlots if self.titles else _Slots)(self.slots).__getitem__

    def as_table(self) -> dict[str, Any]:
        """The settings as TOML data, which `from_table` reads back."""
        table: dict[str, Any] = _as_lists(asdict(self))
        for name, slot in table["slots"].items():
            table["slots"][name] = {
                key: slot[key] for key in _SLOT if key == "kind" or slot[key] != _DEFAULTS[key]
            }
        return table

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Settings:
        values = {k: v for k, v in _checked(table, _SETTINGS, "").items() if k not in RETIRED}
        slots = {
            name: Slot(**_checked(entry, _SLOT, f"slots.{name}."))
            for name, entry in table.get("slots", {}).items()
        }
        for name, slot in slots.items():
            if slot.scale == "circular" and len(slot.points) < 3:
                raise SettingError(
                    f"circular slot {name} needs `points`, in clockwise order", (name, "scale")
                )
            for form in slot.forms:
                if not is_form(form, slot.type):
                    raise SettingError(
                        f"{form!r} in slots.{name} is no form of a {slot.type}", (name, form)
                    )
        agreement = tuple(
            Agreement(**_checked({"words": [], **entry}, _AGREEMENT, "agreement."))
            for entry in table.get("agreement", ())
        )
        return cls(**{**values, "slots": slots, "agreement": agreement})


def overlay(*tables: Mapping[str, Any]) -> dict[str, Any]:
    """Later tables win, key by key and slot by slot."""
    merged: dict[str, Any] = {"slots": {}}
    for table in tables:
        _checked(table, _SETTINGS, "")
        merged.update({key: value for key, value in table.items() if key != "slots"})
        for name, entry in table.get("slots", {}).items():
            earlier = merged["slots"].get(name, {})
            for key, outdated in _OUTDATES.items():
                if key in entry and (key != "type" or entry[key] != earlier.get(key)):
                    earlier = {k: v for k, v in earlier.items() if k not in outdated}
            merged["slots"][name] = {**earlier, **entry}
    return merged


_UNKNOWN_SLOT = Slot()
_UNKNOWN_TITLE = Slot(form=TITLE_FORM)


class _Slots(dict[str, Slot]):
    def __missing__(self, name: str) -> Slot:
        return _UNKNOWN_SLOT


class _TitledSlots(dict[str, Slot]):
    def __missing__(self, name: str) -> Slot:
        return _UNKNOWN_TITLE


_DEFAULTS: dict[str, Any] = _UNKNOWN_SLOT.__dict__ | {
    key: [] for key, value in vars(_UNKNOWN_SLOT).items() if value == ()
}
# Giving one of these keys sets aside what was inferred to go with it.
_OUTDATES = {
    "kind": ("constant", "unsaid", "names"),
    "type": ("form", "form_whole", "form_from", "form_scaled"),
    "form": ("form_whole", "form_from", "form_scaled"),
}
_Rule = tuple[str, Callable[[Any], bool]]


def _is_strings(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)


def _is_rows(value: Any, width: int) -> bool:
    return isinstance(value, list | tuple) and all(
        _is_strings(row) and len(row) == width for row in value
    )


def _is_steps(value: Any) -> bool:
    return (
        isinstance(value, list | tuple)
        and all(isinstance(row, list | tuple) and len(row) == 2 for row in value)
        and all(type(least) in (int, float) and isinstance(form, str) for least, form in value)
        and list(value) == sorted(value)
    )


def _is_frame(value: Any) -> bool:
    return isinstance(value, str) and value.count("{value}") == 1


def _is_pattern(value: str) -> bool:
    try:
        re.compile(value)
    except re.error:
        return False
    return True


def _one_of(*choices: str) -> _Rule:
    return " or ".join(f'"{choice}"' for choice in choices), lambda value: value in choices


def _number(low: int, high: int) -> _Rule:
    return (
        f"a whole number from {low} to {high}",
        lambda value: type(value) is int and low <= value <= high,
    )


_FLAG: _Rule = ("true or false", lambda value: isinstance(value, bool))
_STRING: _Rule = ("a string", lambda value: isinstance(value, str))
_STRINGS: _Rule = ("a list of strings", _is_strings)
_SLOT: dict[str, _Rule] = {
    "kind": _one_of(*KINDS),
    "type": _one_of(*TYPES),
    "form": _STRING,
    "form_whole": _STRING,
    "form_from": ("a list of [number, form] pairs, smallest first", _is_steps),
    "form_scaled": (
        'a number\'s form in another unit, such as "####.# /100"',
        lambda value: (
            value == "" or isinstance(value, str) and changes_unit(value) and is_form(value, NUMBER)
        ),
    ),
    "names": ("a list of [code in lower case, name] pairs", lambda value: _is_rows(value, 2)),
    "minus": _STRING,
    "dates": _one_of(DAY_FIRST, MONTH_FIRST, ""),
    "constant": _STRING,
    "not_missing": _STRINGS,
    "never_copied": _STRINGS,
    "unsaid": _STRINGS,
    "refers_to": _STRINGS,
    "name_words": _STRINGS,
    "scale": _one_of("numeric", "circular", ""),
    "points": _STRINGS,
    "measure": _STRING,
    "unit": _STRING,
    "thresholds": (
        "a list of numbers",
        lambda value: (
            isinstance(value, list | tuple) and all(type(v) in (int, float) for v in value)
        ),
    ),
    "separator": _STRING,
    "part_of": _STRING,
    "wording": ("a text that holds {value} once", _is_frame),
}
_AGREEMENT: dict[str, _Rule] = {
    "words": ("a list of one or more words", lambda value: _is_strings(value) and bool(value)),
    "forms": (
        "a list of [condition, form] pairs, none empty",
        lambda value: _is_rows(value, 2) and all(map(all, value)),
    ),
}
_SETTINGS: dict[str, _Rule] = {
    "order": _one_of("learned", "input"),
    "comparisons": _FLAG,
    "positions": _FLAG,
    "habits": _FLAG,
    "sparing": _FLAG,
    "phrase_length": _number(1, 20),
    "lm_order": _number(2, 6),
    "line_breaks": _FLAG,
    "titles": _FLAG,
    "subject": _STRING,
    "today": _STRING,
    "currency": _STRING,
    "inflects": _STRING,
    "acts": (
        "a table with a list of slots for each act",
        lambda value: isinstance(value, dict) and all(map(_is_strings, value.values())),
    ),
    "items": _STRINGS,
    "missing": _STRINGS,
    "articles": _STRINGS,
    "banned": (
        "a list of words or phrases",
        lambda value: _is_strings(value) and all(item.strip() for item in value),
    ),
    "derived": (
        f"a list of [name, one of {', '.join(DERIVATIONS)}, slot, slot] rows",
        lambda value: _is_rows(value, 4) and all(row[1] in DERIVATIONS for row in value),
    ),
    "joined": ("a list of [slot, separator, slot] triples", lambda value: _is_rows(value, 3)),
    "compared": ("a list of [slot, slot] pairs", lambda value: _is_rows(value, 2)),
    "fallbacks": (
        "a list of [regular expression, sentence that holds {value} once] pairs",
        lambda value: _is_rows(value, 2) and all(_is_pattern(p) and _is_frame(f) for p, f in value),
    ),
    "agreement": (
        "a list of [[agreement]] tables",
        lambda value: isinstance(value, list | tuple) and all(isinstance(v, dict) for v in value),
    ),
    "slots": (
        "a table with one [slots.NAME] table for each slot",
        lambda value: isinstance(value, dict) and all(isinstance(v, dict) for v in value.values()),
    ),
}


def _checked(table: Mapping[str, Any], rules: Mapping[str, _Rule], path: str) -> dict[str, Any]:
    for key, value in table.items():
        keys = (*filter(None, path.split(".")), key)
        if key not in rules:
            known = difflib.get_close_matches(key, rules, n=1) or list(rules)
            raise SettingError(f"unknown setting {path}{key}; try {', '.join(known)}", keys)
        wanted, holds = rules[key]
        if not holds(value):
            raise SettingError(f"{path}{key} must be {wanted}, not {value!r}", keys)
    return {key: _as_tuples(value) for key, value in table.items()}


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def _as_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    return [_as_lists(item) for item in value] if isinstance(value, list | tuple) else value
