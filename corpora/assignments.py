"""The inside of `inform(name='Aromi';food=Thai)`: slots, and values that may be quoted."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mountain.errors import InputError, quoted
from mountain.meaning import Fact

_SLOT = re.compile(r"[\s;,]*+([^=;,()\[\]'\"]*+)(=\s*+|[;,]|$)")
# Word processors turn straight quotation marks into curly ones.
_CLOSING = {"'": "'", '"': '"', "‘": "’", "’": "’", "“": "”", "”": "”"}
_CLOSING_QUOTE = {
    opening: re.compile(rf"{closing}\s*+(?:[;,]|$)") for opening, closing in _CLOSING.items()
}
_NEXT_ASSIGNMENT = r"\s*+[^\W\d][\w .!-]*+="
_NEXT_BARE_SLOT = r"\s*+(?:[a-z_]\w*+\s*+(?:,|$)|$)"
# A comma that no slot follows belongs to the value, as in `price=1,200`.
_END_AMONG_SEMICOLONS = re.compile(rf";|,(?={_NEXT_ASSIGNMENT})|$")
_END_AMONG_COMMAS = re.compile(rf",(?={_NEXT_ASSIGNMENT}|{_NEXT_BARE_SLOT})|$")
_RUNS_INTO_NEXT_SLOT = re.compile(rf"[;,]{_NEXT_ASSIGNMENT}\s*+['\"]")


def resembles(text: str) -> bool:
    """Whether `text` is assignments between separators, and not tokens such as `a=1 b=2`."""
    return text.count("=") == len(re.findall(rf"(?:^|[;,]){_NEXT_ASSIGNMENT}", text)) > 0


def read_facts(text: str) -> Iterator[Fact]:
    end_of_value = _END_AMONG_SEMICOLONS if ";" in text else _END_AMONG_COMMAS
    position = 0
    while position < len(text):
        found = _SLOT.match(text, position)
        if found is None or (found[2].startswith("=") and not found[1]):
            raise InputError(f"expected slot=value, found {quoted(text[position:].strip())}")
        slot, position = found[1].strip(), found.end()
        if not found[2].startswith("="):
            if slot:
                yield Fact(slot)
        elif text[position : position + 1] in _CLOSING:
            value, position = _quoted_value(text, position, slot)
            yield Fact(slot, value or None)
        else:
            end = end_of_value.search(text, position)
            assert end is not None
            value, position = text[position : end.start()].strip(), end.end()
            yield Fact(slot, None if value in ("", "?") else value)


def _quoted_value(text: str, start: int, slot: str) -> tuple[str, int]:
    """The value ends at the quotation mark before a separator, so `'O'Neil'` needs no escape."""
    closing = _CLOSING[text[start]]
    end = _CLOSING_QUOTE[text[start]].search(text, start + 1)
    if end is None or _RUNS_INTO_NEXT_SLOT.search(text, start + 1, end.start() + 1):
        raise InputError(f"the value of {quoted(slot)} has no closing quotation mark")
    return text[start + 1 : end.start()].replace("\\" + closing, closing).strip(), end.end()
