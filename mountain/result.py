"""What generation returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mountain.meaning import Fact


@dataclass(frozen=True, slots=True)
class Mention:
    """The characters `text[start:end]` voice `fact`."""

    fact: Fact
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Result:
    """A text and how it came about. `score` is the weighted sum of `features`.

    `fallback` is true when some fact had no learned wording; `warnings` then says which.
    """

    text: str
    score: float = 0.0
    features: Mapping[str, float] = field(default_factory=dict)
    mentions: tuple[Mention, ...] = ()
    warnings: tuple[str, ...] = ()
    fallback: bool = False

    def __str__(self) -> str:
        return self.text


def as_json(result: Result) -> dict[str, Any]:
    """The result as `translate --json` and the server give it."""
    return {
        "text": result.text,
        "score": result.score,
        "features": dict(result.features),
        "mentions": [_mention_as_json(mention, result.text) for mention in result.mentions],
        "warnings": list(result.warnings),
        "fallback": result.fallback,
    }


def _mention_as_json(mention: Mention, text: str) -> dict[str, Any]:
    fact = mention.fact
    return {
        "slot": fact.slot,
        "value": fact.value,
        "group": fact.group,
        "start": mention.start,
        "end": mention.end,
        "words": text[mention.start : mention.end],
    }
