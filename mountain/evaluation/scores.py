"""The result of an evaluation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mountain.errors import MountainError
from mountain.evaluation import tables

if TYPE_CHECKING:
    from mountain.evaluation.cases import Case
    from mountain.language import FactCheck

SIGNIFICANCE_LEVEL = 0.05


@dataclass(frozen=True, slots=True)
class Measure:
    """A row of the table: a metric, which has a signature, or a count of errors."""

    name: str
    label: str
    decimals: int
    higher_is_better: bool
    signature: str = ""

    def written(self, value: float) -> str:
        return f"{value:.{self.decimals}f}"


@dataclass(frozen=True, slots=True)
class Score:
    """A value, its 95% interval, and the p-value of its difference from the first system's."""

    value: float
    low: float
    high: float
    p_value: float | None = None

    @property
    def is_significant(self) -> bool:
        return self.p_value is not None and self.p_value < SIGNIFICANCE_LEVEL


@dataclass(frozen=True)
class SystemScores:
    """`texts`, `checks` and `text_scores` (by the first metric) are parallel to the cases.

    `checks` is empty where the inputs are plain tokens, which have no facts.
    """

    name: str
    scores: Mapping[str, Score]
    texts: tuple[str, ...]
    text_scores: tuple[float, ...]
    checks: tuple[FactCheck, ...]


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Several systems' scores on one test set. The first system is the baseline."""

    measures: tuple[Measure, ...]
    systems: tuple[SystemScores, ...]
    cases: tuple[Case, ...]

    def score(self, measure: str, system: str | None = None) -> float:
        """The value of `measure`, such as "bleu" or "missing"; by default the first system's."""
        found = next((each for each in self.systems if system in (None, each.name)), None)
        if found is None:
            names = ", ".join(each.name for each in self.systems)
            raise MountainError(f"no system {system!r} was evaluated; there are {names}")
        if measure.lower() not in found.scores:
            raise MountainError(
                f"{measure!r} was not measured; there are {', '.join(found.scores)}"
            )
        return found.scores[measure.lower()].value

    def table(self, format: str = "text") -> str:
        """The scores as "text", "json", "csv" or "latex"."""
        if format not in tables.WRITERS:
            raise MountainError(
                f"unknown format {format!r}; choose from {', '.join(tables.WRITERS)}"
            )
        return tables.WRITERS[format](self)

    def write_report(self, path: str | Path) -> None:
        """Write one self-contained HTML page: the table, plots, and the texts side by side."""
        from mountain.evaluation.report import write_report

        write_report(self, Path(path))

    def __repr__(self) -> str:
        return self.table()
