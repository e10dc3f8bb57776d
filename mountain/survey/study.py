"""The material of one survey, and its balanced division among raters."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from mountain.evaluation.layout import counted
from mountain.survey.designs import Design


@dataclass(frozen=True)
class Text:
    """What one system said, and its automatic scores; a human reference has none."""

    words: str
    metrics: Mapping[str, float]


@dataclass(frozen=True)
class Item:
    """One input and each system's text for it. `facts` are the (label, value) rows of the input."""

    source: str
    facts: tuple[tuple[str, str], ...]
    texts: tuple[Text, ...]


@dataclass(frozen=True)
class Question:
    """An item, and the one or two systems whose texts are shown; all are indices."""

    item: int
    systems: tuple[int, ...]


@dataclass(frozen=True)
class Study:
    """A rater answers at most `length` questions."""

    title: str
    introduction: str
    design: Design
    systems: tuple[str, ...]
    items: tuple[Item, ...]
    length: int
    seed: int

    def sheets(self) -> list[tuple[Question, ...]]:
        """The rows of a Latin square: each is one rater's questions.

        No sheet repeats an input, each spreads evenly over the conditions, and together they
        hold every input under every condition exactly once.
        """
        shown = conditions(self.design, len(self.systems))
        parts = math.ceil(len(self.items) / self.length)
        return [
            tuple(
                Question(item, shown[(place + shift) % len(shown)])
                for place, item in enumerate(range(part, len(self.items), parts))
            )
            for part in range(parts)
            for shift in range(len(shown))
        ]

    def plan(self) -> str:
        """What the survey asks of how many people, in words."""
        sheets = self.sheets()
        return (
            f"{counted(len(self.items), 'input')}, {counted(len(self.systems), 'system')}. "
            f"A rater answers up to {counted(len(sheets[0]), 'question')}, and a round of "
            f"{counted(len(sheets), 'rater')} answers every question once."
        )


def conditions(design: Design, system_count: int) -> list[tuple[int, ...]]:
    """What one question can show: each system, or each pair of systems."""
    return list(combinations(range(system_count), 2 if design.paired else 1))
