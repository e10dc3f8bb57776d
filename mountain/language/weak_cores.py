"""Wordings that too few texts vouch for: their words may go with the value only by chance."""

from __future__ import annotations

from collections.abc import Sequence

from mountain.language.clauses import clauses, is_coded
from mountain.language.delexicalise import Draft
from mountain.language.epithets import Epithets
from mountain.language.segmentation import Segment
from mountain.language.source import Unit
from mountain.language.wordings import Wordings
from mountain.text.english import FUNCTION_WORDS
from mountain.text.words import plain

# That such words do not say their value, where the text has others that may.
MISTAKEN = 0.2
# Another quality is a rival for a word if it suits the word's place this well.
_CLOSE = 0.5


def doubt_weak_cores(
    draft: Draft, segments: Sequence[Segment], wordings: Wordings, epithets: Epithets
) -> None:
    said = {segment.unit for segment in segments}
    worded = [each for each in segments if not each.copies and is_coded(each.unit)]
    weak = [each for each in worded if not wordings.is_sure(_words(each), each.unit)]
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


def with_rarest_word(segments: Sequence[Segment], wordings: Wordings) -> list[Segment]:
    counts = {
        (wordings.count(word), place)
        for place, segment in enumerate(segments)
        for word in _words(segment)
        if word.isalpha() and word not in FUNCTION_WORDS
    }
    return [segments[place] for count, place in sorted(counts) if count == min(counts)[0]]


def _may_say(segment: Segment, unit: Unit, wordings: Wordings) -> bool:
    return wordings.has_new_wording(_words(segment), unit)


def _words(segment: Segment) -> list[str]:
    return [plain(word) for word in segment.words if isinstance(word, str)]


def _is_alone(segment: Segment, segments: Sequence[Segment], draft: Draft) -> bool:
    """Its clause has nothing else to say."""
    clause = next((own for own in clauses(draft) if segment.core.start in own), range(0))
    return sum(each.core.start in clause for each in segments) == 1
