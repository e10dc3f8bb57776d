"""A word of another slot ties its phrase to what that slot was, if the input had it at all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from mountain.language.predicates import (
    Kind,
    Requirement,
    Variable,
)
from mountain.language.settings import COPIED, Settings
from mountain.language.situation import Situation
from mountain.phrases import priors
from mountain.phrases.everywhere import ENOUGH_USES
from mountain.phrases.phrase import Shape, slot_in
from mountain.phrases.soundness import Soundness
from mountain.phrases.uses import Use

# A word of more slots than this names what they are all about: "train".
_MOST_HOMES = 3


def requirements(
    uses: Iterable[Use], soundness: Soundness, settings: Settings
) -> Iterator[tuple[Shape, Requirement]]:
    """A use whose input lacks that slot is marked unsound."""
    levels: dict[tuple[Shape, str, Variable], set[str]] = defaultdict(set)
    for use in uses:
        pool, situation = use.pool, use.unit.situation
        for word in soundness.words.get(use.shape, ()):
            slot, value = soundness.owner(word)
            if slot not in ("", pool) and situation[Variable(Kind.VALUE, slot)] == value:
                levels[use.shape, word, Variable(Kind.VALUE, slot)].add(value)
            homes = soundness.homes(word)
            if homes and pool not in homes and not _is_shared(word, use, soundness, settings):
                variable = _voiced(homes, situation)
                if not variable and soundness.is_careful and _is_only_wording(use, soundness):
                    continue
                use.is_sound &= bool(variable) and not use.unit.subject
                if variable:
                    levels[use.shape, word, variable].add(str(situation[variable]))
    for (shape, word, variable), seen in levels.items():
        yield shape, Requirement(variable, priors.FOREIGN, frozenset(seen), words=word)


def _is_shared(word: str, use: Use, soundness: Soundness, settings: Settings) -> bool:
    """ "Died" leads to a place and to a date, and says neither. "No" may be an act's word."""
    pool, homes = use.pool, soundness.homes(word)
    if soundness.goes_with_act(word, use.unit.act):
        return True
    if soundness.is_careful and soundness.rivals.leads_anywhere(word, use):
        return True
    only_leads = all(settings.slot(slot_in(home)).kind == COPIED for home in homes)
    is_rare = soundness.sizes[pool] < ENOUGH_USES and not settings.titles
    is_believed = soundness.is_careful or is_rare or soundness.is_usual(word, pool)
    return is_believed and (only_leads or len(homes) > _MOST_HOMES)


def _is_only_wording(use: Use, soundness: Soundness) -> bool:
    """A careful writer does not say what the input lacks: "off" is said of the heating here."""
    is_scarce = soundness.sizes[use.pool] < ENOUGH_USES
    return is_scarce and use.shape.value is not None and not use.unit.subject


def _voiced(homes: Collection[str], situation: Situation) -> Variable | None:
    """What a word of these slots or acts speaks of in this input."""
    for slot in filter(situation.facts_of, sorted(map(slot_in, homes))):
        is_copied = situation.settings.slot(slot).kind == COPIED
        return Variable(Kind.GIVEN if is_copied else Kind.VALUE, slot)
    return next((Variable(Kind.ALSO, a) for a in situation.acts if f"({a})" in homes), None)
