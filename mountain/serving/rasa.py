"""From a request of Rasa's NLG protocol to the input that its response should say.

Rasa sends a response's name and the whole tracker, with every slot of the conversation so far.
The name gives the act, and the training data tells which of the slots belong to that act.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from mountain.errors import InputError, quoted
from mountain.meaning import Meaning
from mountain.serving.schemas import RasaRequest

# What rasa_sdk's utter_message sends among the arguments, beside the action's own.
_MESSAGE_FIELDS = {"text", "buttons", "elements", "custom", "template", "image", "attachment"}
# Rasa's own actions try these, and lose their effect, such as a restart, if the reply is an error.
_OPTIONAL_RESPONSES = {"utter_ask_rephrase", "utter_back", "utter_default", "utter_restart"}
# The response of a model whose inputs have no act.
_PLAIN_ACT = "inform"
_NO_VALUE = "?"


@dataclass(frozen=True)
class _Act:
    """`slots` is by `_key`. An act `asks` if it names each of them without a value."""

    name: str | None
    slots: Mapping[str, str]
    asks: bool


class Responses:
    """The Rasa responses that a model trained on `meanings` can give."""

    def __init__(self, meanings: Iterable[Meaning]) -> None:
        seen: dict[str | None, set[str]] = {}
        bare: dict[str | None, set[str]] = {}
        for meaning in meanings:
            # A nested object is one slot to Rasa, and `outer.inner` to us.
            slots = [(fact.slot.partition(".")[0], fact.value) for fact in meaning.facts]
            seen.setdefault(meaning.act, set()).update(slot for slot, _ in slots)
            bare.setdefault(meaning.act, set()).update(s for s, value in slots if value is None)
        self._acts = {
            _key(name or _PLAIN_ACT): _Act(
                name,
                {_key(slot): slot for slot in sorted(slots)},
                bool(slots) and slots == bare[name],
            )
            for name, slots in sorted(seen.items(), key=lambda item: item[0] or "")
        }

    def input_for(self, request: RasaRequest) -> dict[str, Any] | None:
        """The input, as the JSON object that a generator reads; None if nothing is to be said."""
        reading = self._read_name(request)
        if reading is None:
            if request.response in _OPTIONAL_RESPONSES:
                return None
            names = sorted((act.name or _PLAIN_ACT).lstrip("?") for act in self._acts.values())
            raise InputError(
                f"the model has no response {quoted(request.response)}; it knows "
                f"{', '.join(f'utter_{act}' for act in names)}, each with or without _SLOT after it"
            )
        act, named = reading
        passed = {
            act.slots.get(_key(name), name): value
            for name, value in request.arguments.items()
            if name not in _MESSAGE_FIELDS
        }
        if act.asks:
            asked = named or list(passed) or _requested(act, request)
            slots = dict.fromkeys(asked, _NO_VALUE)
        elif named:
            known = _filled(act, request.tracker.slots) | _filled(act, passed)
            if unset := [slot for slot in named if slot not in known]:
                raise InputError(f"{request.response} needs the slot {unset[0]}, which is not set")
            slots = passed | {slot: known[slot] for slot in named}
        else:
            slots = passed or _filled(act, request.tracker.slots)
        return slots if act.name is None else {"act": act.name, "slots": slots}

    def _read_name(self, request: RasaRequest) -> tuple[_Act, list[str]] | None:
        """The act of `utter_ACT`, `utter_ACT_SLOT...` or `utter_ask_SLOT`, and the slots named."""
        name = _key(request.response).removeprefix("utter")
        readings = [(key, self._acts[key]) for key in sorted(self._acts, key=len, reverse=True)]
        form = _key(str((request.tracker.active_loop or {}).get("name") or ""))
        for prefix in ("ask" + form, "ask"):
            readings += [(prefix, act) for act in self._acts.values() if act.asks]
        for prefix, act in readings:
            if name.startswith(prefix):
                named = _split(name.removeprefix(prefix), act)
                if named is not None:
                    return act, named
        return None


def _key(name: str) -> str:
    """A name's letters and digits: `price_range` is `priceRange`, `?confirm` is `confirm`."""
    return "".join(filter(str.isalnum, name.casefold()))


def _split(key: str, act: _Act) -> list[str] | None:
    """The slots of `act` whose names, with or without "and" between them, make up `key`."""
    parts = re.findall("|".join(sorted([*act.slots, "and"], key=len, reverse=True)), key)
    if "".join(parts) != key:
        return None
    return [act.slots[part] for part in parts if part in act.slots]


def _filled(act: _Act, slots: Mapping[str, Any]) -> dict[str, Any]:
    """Those of Rasa's slots that have a value and belong to `act`, under the model's names."""
    return {
        act.slots[_key(name)]: value
        for name, value in slots.items()
        if _key(name) in act.slots and value not in (None, "", [], {})
    }


def _requested(act: _Act, request: RasaRequest) -> list[str]:
    """The slot that a Rasa form is waiting for."""
    key = _key(str(request.tracker.slots.get("requested_slot") or ""))
    if key not in act.slots:
        raise InputError(
            f"{request.response} does not say what to ask for; "
            f"add one of these to its name: {', '.join(act.slots.values())}"
        )
    return [act.slots[key]]
