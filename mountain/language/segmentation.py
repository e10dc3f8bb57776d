"""A text cut into sentences, and each of those into the segments that say one unit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from mountain.language.alignment import Alignment
from mountain.language.cutting import Cutter, Gap
from mountain.language.delexicalise import Draft
from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.matching import Site
from mountain.language.source import Unit
from mountain.language.wordings import Wordings
from mountain.meaning import Fact
from mountain.text.english import FUNCTION_WORDS
from mountain.text.juncture import Awaits, Juncture
from mountain.text.lexicon import NOMINAL, Tag
from mountain.text.names import label_of
from mountain.text.words import is_glued, plain

_CAUSAL, _FOCUSING = ("because", "due", "owing"), ("only", "just", "mainly", "partly", "largely")
_COMPLEMENTS = {Tag.ADJECTIVE, Tag.ADVERB}
_HEADS = NOMINAL | {Tag.NUMBER}
_GOVERNS = {(verb, Tag.PREPOSITION) for verb in (Tag.PARTICIPLE, Tag.GERUND, Tag.VERB)}


@dataclass(eq=False, slots=True)
class Segment:
    """`draft.words[start:end]` say `facts` of `unit`, by the site or the wording at `core`."""

    unit: Unit
    facts: tuple[Fact, ...]
    core: range
    copies: bool
    start: int = 0
    end: int = 0
    words: tuple[Word, ...] = ()
    # Of English prose: a tag for each word, and the junctures around them.
    tags: tuple[Tag, ...] = ()
    junctures: tuple[Juncture, ...] = ()
    # How many words before the core have been left out of `words`.
    trimmed: int = 0
    # Whether it names something that its unit cannot supply.
    is_astray: bool = False
    # Units that it says in passing, by no words of their own, and the chance that it does not.
    also: tuple[Unit, ...] = ()
    doubt: float = 0.0
    # Units that it may be saying instead. If that is unsure, it is bound to its own sentence.
    hints: tuple[Unit, ...] = ()
    is_bound: bool = False

    @property
    def name(self) -> str:
        return self.unit.key

    @property
    def plain_words(self) -> list[str]:
        return [plain(word) for word in self.words if isinstance(word, str)]


@dataclass(eq=False, slots=True)
class Sentence:
    """`draft.words[start:stop]` are its words, and from there to `end` its closing marks."""

    start: int
    stop: int
    end: int
    segments: list[Segment] = field(default_factory=list)


def with_cores(draft: Draft, wordings: dict[Unit, range]) -> list[Sentence]:
    """The segments have their cores, and are not yet cut apart."""
    segments = [Segment(unit, unit.facts, core, False) for unit, core in wordings.items()]
    for position, site in draft.sites.items():
        if site.unit:
            facts = site.says or site.facts
            segments.append(
                Segment(site.unit, facts, draft.extent(position), draft.is_hole(position))
            )
    segments.sort(key=lambda segment: segment.core.start)
    return [
        Sentence(start, stop, end, [s for s in segments if start <= s.core.start < stop])
        for start, stop, end in draft.sentences
    ]


def gaps(draft: Draft, sentence: Sentence) -> Iterator[Gap]:
    before, position = "", sentence.start
    for segment in sentence.segments:
        after = (
            segment.name
            if segment.copies
            else f"{segment.name} {plain(draft.words[segment.core.start])}"
        )
        yield Gap(before, tuple(draft.words[position : segment.core.start]), after)
        position = min(segment.core.stop, sentence.stop)
        before = (
            segment.name if segment.copies else f"{segment.name} {plain(draft.words[position - 1])}"
        )
    if before:
        yield Gap(before, tuple(draft.words[position : sentence.stop]), "")


def cut(
    draft: Draft, sentence: Sentence, cutter: Cutter, alignment: Alignment, wordings: Wordings
) -> None:
    start, segments = sentence.start, sentence.segments
    following = zip_longest(segments, segments[1:], list(gaps(draft, sentence))[1:])
    for segment, after, gap in following:
        segment.start = start
        is_subject = segment.copies and start == sentence.start == segment.core.start
        start = min(segment.core.stop, sentence.stop) + cutter.cut(gap, is_subject)
        if draft.junctures and after and not (is_subject and draft.tags[start - 1] is Tag.NAME):
            start = _at_a_juncture(draft, segment, after, start, wordings)
        if draft.junctures and after:
            start = _at_a_joint(draft, segment, after, start)
        segment.end = start
    _add_optional(draft, sentence, alignment)
    for segment in sentence.segments:
        segment.words = tuple(_word(draft, at, segment) for at in range(segment.start, segment.end))
        segment.tags = tuple(draft.tags[segment.start : segment.end])
        segment.junctures = tuple(draft.junctures[segment.start : segment.end + 1])


def _at_a_juncture(
    draft: Draft, segment: Segment, after: Segment, likeliest: int, wordings: Wordings
) -> int:
    """A phrase keeps the rest of its noun phrase, but for a word that is the next unit's."""
    places = range(segment.core.stop, after.core.start + 1)
    whole = [at for at in places if _ends_a_phrase(draft, at)]
    is_address = draft.tags[segment.core.start] is Tag.OTHER and draft.tags[0] is Tag.OTHER
    if (
        not whole
        and likeliest < after.core.start
        and draft.words[likeliest] in _own_name(segment, after)
    ):
        return likeliest + 1  # "Second seed | Jo".
    if not whole or is_address or draft.tags[places.start] is Tag.POSSESSIVE:
        return likeliest
    for at in range(places.start, whole[0]):
        is_word = draft.junctures[at].awaits != Awaits.ENDING
        if is_word and wordings.is_rather_of(plain(draft.words[at]), after.unit, segment.unit):
            return at
    cuts = [at for at in whole if at <= max(likeliest, whole[0])]
    # A verb goes with its preposition: "directed by".
    while len(cuts) > 1 and tuple(draft.tags[cuts[-1] - 1 : cuts[-1] + 1]) in _GOVERNS:
        if wordings.is_rather_of(plain(draft.words[cuts[-1] - 1]), segment.unit, after.unit):
            break
        cuts.pop()
    return cuts[-1]


def _own_name(segment: Segment, after: Segment) -> set[str]:
    own, other = (set(label_of(each.unit.slot).casefold().split()) for each in (segment, after))
    return own - other - FUNCTION_WORDS


def _at_a_joint(draft: Draft, segment: Segment, after: Segment, likeliest: int) -> int:
    """An act keeps its whole clause, and a value its purpose: "5 minutes to prepare | and".

    A reason starts at its own word: "2 days late | because".
    """
    tags, is_one_act = draft.tags, segment.unit.act == after.unit.act
    for at in range(likeliest, after.core.start):
        if at > likeliest and draft.words[at] in _CAUSAL and {*tags[likeliest:at]} <= _COMPLEMENTS:
            return at if draft.words[likeliest] not in _FOCUSING else likeliest
        is_joint = tags[at] is Tag.CONJUNCTION or tags[at : at + 2] == [Tag.COMMA, Tag.CONJUNCTION]
        if is_joint and draft.junctures[at].is_whole:
            is_purpose = tags[likeliest:at] == [Tag.TO, Tag.INFINITIVE]
            return at if is_purpose or not (is_one_act or draft.junctures[at].verbs) else likeliest
    return likeliest


def _ends_a_phrase(draft: Draft, at: int) -> bool:
    juncture = draft.junctures[at]
    return juncture.is_whole or juncture.awaits == Awaits.MORE and draft.tags[at - 1] in _HEADS


def _add_optional(draft: Draft, sentence: Sentence, alignment: Alignment) -> None:
    """An optional unit has the end of its step's last tail, which may be no words at all."""
    for unit in draft.source.units:
        own = (
            [s for s in sentence.segments if s.unit.situation is unit.situation]
            if unit.optional
            else []
        )
        if own:
            last = own[-1]
            of_slot, of_value = alignment.of_slot[unit], alignment.of_value[unit]
            tail = range(last.core.stop, last.end)
            gains = [
                of_slot.get(at, 0)
                + of_value.get(at, 0)
                - 0.2
                - 9 * is_glued(draft.words[at]) * (at == tail.start)
                for at in tail
            ]
            start = tail.start + max(range(len(tail) + 1), key=lambda cut: sum(gains[cut:]))
            segment = Segment(unit, unit.facts, range(start, last.end), False, start, last.end)
            last.end = start
            sentence.segments.insert(sentence.segments.index(last) + 1, segment)


def _word(draft: Draft, position: int, segment: Segment) -> Word:
    word = draft.words[position]
    if position not in draft.sites:
        return word
    site = draft.sites[position]
    slot = _role(site, segment, position in segment.core)
    if not draft.is_hole(position):
        segment.is_astray |= slot != ""
        return word
    segment.is_astray |= slot is None
    return Hole(slot or "", site.aspect, is_glued(word))


def _role(site: Site, segment: Segment, is_core: bool) -> str | None:
    """The slot of the hole that a site leaves in this segment."""
    unit = segment.unit
    if unit.subject:
        if site.subject == unit.subject and not (is_core and site.facts == segment.facts):
            return SUBJECT
        return "" if site.facts == segment.facts or segment.facts[0] in site.rivals else None
    if is_core:
        return ""
    slot = site.facts[0].slot
    return (
        slot if tuple(unit.situation.facts_of(slot)) == site.facts and slot != unit.slot else None
    )
