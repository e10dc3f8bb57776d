"""Finding a value in a text, as written, spelled otherwise, or inflected."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from mountain.text.words import UNSPACED

_LETTER = re.compile(f"[^\\W_{UNSPACED}]")
_RUN = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"(?<![\w.,])\d{1,15}(?:,\d{3})*(?:\.\d+)?(?![.,:]?\d)")


@dataclass(frozen=True, slots=True)
class Occurrence:
    start: int
    end: int
    inflected: bool = False


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFD", chr(code).lower())[0]
        # Only accents go: a Hangul syllable or a voiced kana is another letter altogether.
        self[code] = folded if code < 0x2000 else chr(code)
        return self[code]


_FOLDING = _Folding({ord("’"): "'", ord("–"): "-", ord("\xa0"): " ", ord("\u202f"): " "})


def fold(text: str) -> str:
    """Without case or accents, and of the same length."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def exact_occurrences(value: str, folded_text: str) -> list[Occurrence]:
    needle = fold(value).strip()
    found = []
    start = folded_text.find(needle) if needle else -1
    while start >= 0:
        if _stands_alone(folded_text, start, start + len(needle)):
            found.append(Occurrence(start, start + len(needle)))
        start = folded_text.find(needle, start + 1)
    return found


def loose_occurrences(value: str, folded_text: str) -> list[Occurrence]:
    """Where the value has other spacing, punctuation or digits' grouping, or another ending."""
    needle = fold(value).strip()
    if _NUMBER.fullmatch(needle):
        return [
            Occurrence(*match.span())
            for match in _NUMBER.finditer(folded_text)
            if float(match.group().replace(",", "")) == float(needle.replace(",", ""))
            and _stands_alone(folded_text, *match.span())
        ]
    runs = _RUN.findall(needle)
    if not runs or len(runs) > 12 or not all(_stem(run) in folded_text for run in runs):
        return []
    for inflected in (False, True):
        found = [
            Occurrence(*match.span(), inflected)
            for match in _pattern(needle, inflected).finditer(folded_text)
            if _stands_alone(folded_text, *match.span())
        ]
        if found:
            return found
    return []


@lru_cache(maxsize=50_000)
def inflects(word: str, value: str) -> bool:
    """Whether `word` is the one-word `value` with another ending."""
    word, value = fold(word), fold(value)
    return len(value) > 3 and word != value and bool(_pattern(value, True).fullmatch(word))


def _stem(run: str) -> str:
    return run[: max(4, len(run) - 2)] if run.isalpha() else run


@lru_cache(maxsize=4096)
def _pattern(needle: str, inflected: bool) -> re.Pattern[str]:
    runs = _RUN.findall(needle)
    if inflected:
        runs = [f"{_stem(r)}[^\\W\\d_]{{0,4}}" if r.isalpha() and len(r) > 3 else r for r in runs]
    # A sign or a unit at the edge is part of the value: -3 is not 3.
    edges = _RUN.split(needle)
    return re.compile(re.escape(edges[0]) + r"[\W_]{0,4}".join(runs) + re.escape(edges[-1]))


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not _continues(text[start], text[max(start - 2, 0) : start][::-1]) and not _continues(
        text[end - 1], text[end : end + 2]
    )


def _continues(edge: str, beyond: str) -> bool:
    """Whether the characters beyond a match, nearest first, belong to its word or number."""
    if not beyond:
        return False
    if edge.isdigit():
        return beyond[0].isdigit() or (beyond[0] in ".,:" and beyond[1:].isdigit())
    return bool(_LETTER.match(edge) and _LETTER.match(beyond[0]))
