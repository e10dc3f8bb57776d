"""What the default realiser learns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mountain.language.predicates import Requirement
from mountain.language.settings import Settings
from mountain.lm import LanguageModel
from mountain.phrases.approval import Approval
from mountain.phrases.choice import Choice
from mountain.phrases.consensus import Rates
from mountain.phrases.discourse import Discourse
from mountain.phrases.junctions import Join, Junctions
from mountain.phrases.phrase import Phrase, Place
from mountain.phrases.sorts import Sorts
from mountain.phrases.spelling import Spelling
from mountain.phrases.syntax import Syntax
from mountain.phrases.table import PhraseTable
from mountain.phrases.titles import Titles

# Every passage is ranked for these places, so training works its openings out.
USUAL_PLACES = (Place.TEXT, Place.LATER)


@dataclass(frozen=True)
class Model:
    """`choices` has the model of each key. `values` holds those of each paraphrased slot.

    `usual_act` is assumed of an input that has none.
    """

    settings: Settings
    table: PhraseTable
    junctions: Junctions
    syntax: Syntax
    discourse: Discourse
    choices: Mapping[str, Choice]
    language_model: LanguageModel
    rates: Rates
    spelling: Spelling
    titles: Titles
    frames: Mapping[str, Sequence[str]]
    past: Sequence[Requirement]
    genders: Mapping[str, str]
    values: Mapping[str, Sequence[str]]
    sides: frozenset[str]
    salience: Mapping[str, float]
    usual_act: str | None
    approvals: Sequence[Approval] = ()
    sorts: Sorts = field(default_factory=dict)

    def join(self, before: Phrase, after: Phrase) -> Join:
        return self.junctions.join(before, after, self.table.prior(after))

    def opening(self, opener: Phrase, place: Place) -> Join:
        if opener.openings and place in USUAL_PLACES:
            return Join(*opener.openings[USUAL_PLACES.index(place)])
        return self.junctions.opening(opener, place, self.table.prior(opener))
