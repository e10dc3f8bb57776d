"""Wordings that too few texts vouch for: their words may go with the value only by chance."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from mountain.language.alignment import unsited
from mountain.language.clauses import clause_at, home, is_coded
from mountain.language.delexicalise import Draft
from mountain.language.epithets import Epithets
from mountain.language.segmentation import Segment
from mountain.language.source import Unit
from mountain.language.wordings import Wordings
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import Tag
from mountain.text.words import plain

# That such words do not say their value, where the text has others that may.
MISTAKEN, _UNPROVEN = 0.2, 0.16
# The same, where writers often leave a fact out.
_LEFT_OUT = 0.45
# Another quality is a rival for a word if it suits the word's place this well.
_CLOSE = 0.5


def prefer_epithets(
    draft: Draft, cores: dict[Unit, range], wordings: Wordings, epithets: Epithets
) -> None:
    """A quality with a weak core, or none, takes a spare adjective if the text has one."""
    units = [unit for unit in unsited(draft) if unit.slot in wordings.qualities]
    weak = {u: cores.pop(u) for u in units if u in cores and _is_weak(draft, u, cores[u], wordings)}
    epithets.add(draft, cores, units, wordings.uses_with)
    for unit, core in weak.items():
        if not any(at in other for other in cores.values() for at in core):
            cores.setdefault(unit, core)


def _is_weak(draft: Draft, unit: Unit, core: range, wordings: Wordings) -> bool:
    """ "Hike" may go with the hard walks, but "tough" is what says so."""
    is_noun = len(core) == 1 and draft.tags[core.start] is Tag.NOUN
    is_sure = wordings.is_sure((plain(draft.words[at]) for at in core), unit)
    return not is_sure or is_noun and not home(draft, unit)


def doubt_weak_cores(
    draft: Draft, segments: Sequence[Segment], wordings: Wordings, epithets: Epithets
) -> None:
    said = {segment.unit for segment in segments}
    worded = [each for each in segments if not each.copies and is_coded(each.unit)]
    weak = [each for each in worded if not wordings.is_sure(each.plain_words, each.unit)]
    unsure = [unit for unit in draft.source.units if unit not in said] + [s.unit for s in weak]
    for segment in weak:
        unit, core = segment.unit, segment.core
        if unit.slot in wordings.qualities:
            # Nothing shows which of "brisk but uneven" is the pace, and which the verdict.
            rivals = (u for u in unsure if u is not unit and u.slot in wordings.qualities)
            fits = (epithets.fit(u, draft, core) for u in rivals if _may_say(segment, u, wordings))
            if max(fits, default=0) > _CLOSE * epithets.fit(unit, draft, core):
                segment.doubt = max(segment.doubt, MISTAKEN)
        elif not _is_alone(segment, segments, draft):
            for other in (s for s in segments if s.copies and _may_say(s, unit, wordings)):
                other.hints += (unit,)
                segment.doubt = max(segment.doubt, MISTAKEN)


def doubt_unproven(segments: Iterable[Segment], wordings: Wordings) -> None:
    """Where counts vouch for one wording of a value, it is safer than one that may be chance.

    A word that writers copy needs no other. The more of its texts have only words that may be
    chance, the likelier it is that they leave it implied, as a grape implies a wine's colour.
    """
    worded: dict[tuple[str, str, str], dict[Segment, bool]] = defaultdict(dict)
    copied: Counter[tuple[str, str]] = Counter()
    for each in segments:
        is_word = each.copies and each.unit.value.isalpha()
        copied[each.unit.key, each.unit.value] += is_word
        if not each.copies and each.unit.facts and each.unit.value != "?":
            is_sure = wordings.is_sure(each.plain_words, each.unit)
            worded[each.unit.act, each.unit.key, each.unit.value][each] = is_sure
    for (_, key, value), own in worded.items():
        unsure = [each for each, is_sure in own.items() if not is_sure]
        doubt = _UNPROVEN * (2 * len(unsure) < len(own))
        if copied[key, value] > 1:
            doubt = len(unsure) / (len(unsure) + 2)
        if not wordings.is_careful and (copied[key, value] or len(unsure) < len(own)):
            doubt = max(doubt, _LEFT_OUT)
        for each in unsure:
            each.doubt = max(each.doubt, doubt)


def with_rarest_word(segments: Sequence[Segment], wordings: Wordings) -> list[Segment]:
    rarest = {
        segment: min(map(wordings.count, words))
        for segment in segments
        if (words := [w for w in segment.plain_words if w.isalpha() and w not in FUNCTION_WORDS])
    }
    least = min(rarest.values(), default=0)
    return [segment for segment, count in rarest.items() if count == least]


def _may_say(segment: Segment, unit: Unit, wordings: Wordings) -> bool:
    return wordings.has_new_wording(segment.plain_words, unit)


def _is_alone(segment: Segment, segments: Sequence[Segment], draft: Draft) -> bool:
    """Its clause has nothing else to say."""
    clause = clause_at(draft, segment.core.start)
    return sum(each.core.start in clause for each in segments) == 1
