"""What each kind of survey asks."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Criterion:
    """A quality of a text, as it is put to raters, with the two ends of its scale."""

    name: str
    definition: str
    worst: str
    best: str


@dataclass(frozen=True)
class Design:
    """Each criterion is rated from 1 to `points`, and higher is better.

    A `paired` design shows two texts of one input, and also asks which is the more natural.
    """

    name: str
    criteria: tuple[Criterion, ...]
    points: int
    paired: bool = False
    shows_input: bool = False

    @property
    def measures(self) -> tuple[str, ...]:
        """The name of everything that a text gets a score for."""
        names = tuple(criterion.name for criterion in self.criteria)
        return (*names, NATURALNESS) if self.paired else names


# A vote is kept as two scores: 1 for the chosen text and 0 for the other.
NATURALNESS = "naturalness"

_CLARITY = Criterion(
    "clarity", "How clear and understandable is the text?", "very unclear", "very clear"
)
_READABILITY = Criterion(
    "readability", "How fluent and easy to read is the text?", "very hard", "very easy"
)
_FLUENCY = Criterion("fluency", "How easy is the text to read?", "very hard", "very easy")
_ADEQUACY = Criterion(
    "adequacy",
    "How well does the text convey the data, with nothing missing, wrong or added?",
    "very badly",
    "very well",
)

DESIGNS = {
    design.name: design
    for design in (
        # Langner, Vogel and Black, section 4.
        Design("langner", (_CLARITY, _READABILITY), points=7),
        # Dunn, section 7.4, where 1 is the best score; here all the designs run one way.
        Design("dunn", (_CLARITY, _FLUENCY), points=5, paired=True),
        # Proposed by Langner, Vogel and Black at the end of section 4.1.
        Design("adequacy", (_ADEQUACY,), points=7, shows_input=True),
    )
}
