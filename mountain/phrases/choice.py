"""A log-linear model of a choice among whichever alternatives are on offer.

The planner uses it to choose the next token, and the phrase table to choose a phrase.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

# An alternative, and a class of alternatives whose members share evidence.
Outcome = tuple[str, str]
# "template|value". The weights of a template that starts with ~ belong to classes.
Context = str


@dataclass(frozen=True, slots=True)
class Choice:
    """In `contexts`, `offered[taken]` was chosen."""

    contexts: tuple[Context, ...]
    offered: tuple[Outcome, ...]
    taken: int


@dataclass(frozen=True)
class ChoiceModel:
    weights: Mapping[Context, Mapping[str, float]]

    def add(
        self, scores: list[float], contexts: Iterable[Context], offered: Sequence[Outcome]
    ) -> list[float]:
        """`scores` plus the evidence of `contexts` for each alternative."""
        for context in contexts:
            if row := self.weights.get(context):
                side, weight = context[0] == "~", row.get
                scores = [s + weight(o[side], 0.0) for s, o in zip(scores, offered, strict=True)]
        return scores


def log_normalised(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    total = top + math.log(sum([math.exp(score - top) for score in scores]))
    return [score - total for score in scores]
