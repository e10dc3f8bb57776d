"""A JSON object as a meaning: `{"act": "inform", "name": "Aromi", "food": ["Thai", "Lao"]}`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from mountain.errors import InputError, quoted
from mountain.limits import MAX_NESTING, check_fact_count
from mountain.meaning import Fact, Meaning

_ACT = re.compile(r"\??[^\W\d][\w.&?-]*")
_ACT_KEY = re.compile(r"(dialog(ue)?[ _]?)?act", re.IGNORECASE)
_LINE_BREAKS = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]+")
_NOT_TEXT = re.compile("[\0-\x1f\ud800-\udfff]")
TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_NESTING} levels"


def _keep_repeated_keys(items: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(items)
    if len(members) == len(items):
        return members
    values: dict[str, list[Any]] = {}
    for key, value in items:
        values.setdefault(key, []).append(value)
    return {key: found[0] if len(found) == 1 else found for key, found in values.items()}


# Numbers stay as they are written, so that 4.50 is not said as 4.5. Data frames write NaN for null.
DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=lambda name: None if name == "NaN" else name,
    object_pairs_hook=_keep_repeated_keys,
    strict=False,
)


def cause_of(error: json.JSONDecodeError) -> str:
    """The decoder says what it expected; the usual slips of typing are better named."""
    found = error.doc[error.pos : error.pos + 1]
    if found in ("}", "]") and error.doc[: error.pos].rstrip().endswith(","):
        return f"remove the comma before {found}"
    if found in ("“", "”", "„", "‘", "'"):
        return f'write straight double quotes (") in place of {found}'
    return error.msg


def decode_object(line: str) -> dict[str, Any]:
    try:
        value = DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not valid JSON: {cause_of(error)} (character {error.pos + 1})"
        ) from error
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    if not isinstance(value, dict):
        raise InputError(f"expected a JSON object, found {quoted(line)}")
    return value


def encode(value: object) -> str:
    """`value` as one line of JSON. Dates, decimals and the like are written as they print."""
    try:
        return json.dumps(value, ensure_ascii=False, default=_plain)
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    except (TypeError, ValueError) as error:
        raise InputError(f"the input cannot be written as JSON: {error}") from error


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    to_list = getattr(value, "tolist", None)  # numpy's scalars and arrays
    return to_list() if to_list else str(value)


def one_line(text: str) -> str:
    """`text` with a space for each line break or tab; other control characters are refused."""
    if text.isprintable():
        return text.strip()
    text = _LINE_BREAKS.sub(" ", text)
    if found := _NOT_TEXT.search(text):
        if found[0] >= "\ud800":
            raise InputError("the input is not UTF-8 text")
        raise InputError(f"the input holds the control character U+{ord(found[0]):04X}")
    return text.strip()


def scalar(value: str | bool | None) -> str:
    """The value of a fact; empty if there is no fact."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return one_line(value or "")


def parse(line: str) -> Meaning:
    members = decode_object(line)
    act = _take_act(members)
    facts = []
    for fact in _facts(members, "", 0, count(1), 1):
        facts.append(Fact(fact.slot, group=fact.group) if act and fact.value == "?" else fact)
        check_fact_count(len(facts))
    return Meaning(tuple(facts), act)


def _take_act(members: dict[str, Any]) -> str | None:
    """Remove the act from `members`, and lift the slots out of `{"act": ..., "slots": {...}}`."""
    key = next((key for key in members if _ACT_KEY.fullmatch(key)), "")
    act = members.get(key)
    if not (key and isinstance(act, str) and _ACT.fullmatch(act.strip())):
        return None
    del members[key]
    if list(members) == ["slots"] and isinstance(members["slots"], dict):
        members.update(members.pop("slots"))
    return act.strip()


def _facts(value: Any, slot: str, group: int, groups: Iterator[int], depth: int) -> Iterator[Fact]:
    if isinstance(value, dict | list) and depth > MAX_NESTING:
        raise InputError(TOO_DEEP)
    if isinstance(value, dict):
        for key, member in value.items():
            if not (name := one_line(key)):
                raise InputError("a key of the JSON object is empty")
            yield from _facts(member, f"{slot}.{name}" if slot else name, group, groups, depth + 1)
    elif isinstance(value, list):
        has_gaps = any(item is None or item == "" for item in value)
        for place, item in enumerate(value, 1):
            # Each object of a list is one step, so that its members stay together.
            step = next(groups) if isinstance(item, dict) and not group else group
            for fact in _facts(item, slot, step, groups, depth + 1):
                yield replace(fact, item=place) if has_gaps and fact.slot == slot else fact
    elif text := scalar(value):
        yield Fact(slot, text, group=group)
