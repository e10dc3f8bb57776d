"""A log-linear model of a choice among whichever alternatives are on offer.

The planner uses it to choose the next token, and the phrase table to choose a phrase.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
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

    def evidence(self, context: Context, offered: Sequence[Outcome]) -> list[float]:
        """What one context adds to the score of each alternative."""
        weight, side = self.weights.get(context, {}).get, context[0] == "~"
        return [weight(outcome[side], 0.0) for outcome in offered]


def log_normalised(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    total = top + math.log(sum([math.exp(score - top) for score in scores]))
    return [score - total for score in scores]
