"""Trimming a noisy English text to what its input says, so that its clean parts can be learned.

"Is a retired Dutch {occupation} from a village near Gouda." teaches "is a {occupation}."
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import TYPE_CHECKING

from mountain.language.holes import Hole, Word
from mountain.text.english import FUNCTION_WORDS, is_noun_like
from mountain.text.juncture import NO_SUBJECT
from mountain.text.lexicon import FINITE, Tag
from mountain.text.names import label_of
from mountain.text.words import is_glued, plain
from mountain.values.style import NUMBER

if TYPE_CHECKING:
    from mountain.language.annotation import Annotation
    from mountain.language.segmentation import Segment
    from mountain.phrases.titles import Titles


_NOT_IN_A_PHRASE = FINITE | {Tag.INFINITIVE, Tag.GERUND, Tag.COPULA, Tag.RELATIVE}
# That a past tense reads badly without its date.
_UNDATED = 0.2
# These make a number a bound: "aged 8 and up".
_OPEN_ENDED = frozenset(
    product(
        ("and", "or"), ("up", "over", "above", "older", "more", "later", "under", "below", "less")
    )
)
_LINKS = frozenset((Tag.PREPOSITION, Tag.TO))


def trim(annotation: Annotation, titles: Titles) -> None:
    for sentence in annotation.sentences:
        dropped: set[int] = set()
        for segment in sentence.segments:
            modifiers = _modifiers(segment, titles)
            tail = (
                _after_the_value(segment, titles) if segment is sentence.segments[-1] else range(0)
            )
            before_core = {*modifiers, *_in_the_lead(segment)}
            if before_core or tail:
                dropped.update(before_core, tail)
                if _loses_its_date(annotation, segment, (*before_core, *tail)):
                    segment.doubt = max(segment.doubt, _UNDATED)
                _keep(segment, [at not in dropped for at in range(segment.start, segment.end)])
                segment.trimmed = len(before_core)
        annotation.strays = [stray for stray in annotation.strays if stray.start not in dropped]


def _loses_its_date(annotation: Annotation, segment: Segment, dropped: Sequence[int]) -> bool:
    """ "At the 2006 census, it had a population of 86" is in the past only for that."""
    is_number = segment.unit.situation.settings.slot(segment.unit.slot).type == NUMBER
    is_dated = any(annotation.draft.words[at].isdecimal() for at in dropped)
    return is_number and is_dated and not {"had", "was", "were"}.isdisjoint(segment.words)


def _keep(segment: Segment, kept: Sequence[bool]) -> None:
    segment.words, segment.tags = (
        tuple(compress(segment.words, kept)),
        tuple(compress(segment.tags, kept)),
    )
    segment.junctures = (*segment.junctures[:1], *compress(segment.junctures[1:], kept))


def _in_the_lead(segment: Segment) -> Iterator[int]:
    """Each prepositional phrase that says nothing of the input: "of frog | in the family"."""
    size, tags = segment.core.start - segment.start, segment.tags
    label = set(label_of(segment.unit.slot).casefold().split())
    for start in range(size if tags else 0):
        if tags[start] not in (Tag.PREPOSITION, Tag.TO):
            continue
        end = next((at for at in range(start + 2, size) if segment.junctures[at].is_whole), size)
        words = segment.words[start:end]
        is_aside = all(isinstance(word, str) and word not in label for word in words)
        if end < size and is_aside and _NOT_IN_A_PHRASE.isdisjoint(tags[start + 1 : end]):
            is_fronted = segment.junctures[end].verbs == NO_SUBJECT and not start
            if is_fronted or _goes_on(tags[end:]) and segment.words[end] not in ("of", "by"):
                end += is_fronted and tags[end] is Tag.COMMA
                yield from range(segment.start + start, segment.start + end)


def _goes_on(tags: Sequence[Tag]) -> bool:
    """After "and" must come a verb: a noun would be part of what is left out."""
    has_verb = not (FINITE | {Tag.PARTICIPLE}).isdisjoint(tags[1:2])
    is_reduced = tags[0] in (Tag.PARTICIPLE, Tag.ADJECTIVE) and not _LINKS.isdisjoint(tags[1:3])
    return (
        is_reduced
        or tags[0] in (Tag.PREPOSITION, Tag.RELATIVE)
        or tags[0] is Tag.CONJUNCTION
        and has_verb
    )


def _modifiers(segment: Segment, titles: Titles) -> range:
    """The words between "a" and a common noun, or a word that stands before one."""
    if segment.copies and segment.unit.slot not in titles.common:
        return range(0)
    start = segment.core.start
    while start > segment.start and _is_modifier(segment.words[start - segment.start - 1]):
        start -= 1
    after_a = start > segment.start and segment.words[start - segment.start - 1] == "a"
    return (
        range(start, segment.core.start)
        if after_a or (start == segment.start and segment.junctures[0].in_noun_phrase)
        else range(0)
    )


def _is_modifier(word: Word) -> bool:
    return (
        isinstance(word, str)
        and (plain(word).isalpha() or plain(word) == "-")
        and plain(word) not in FUNCTION_WORDS
    )


def _after_the_value(segment: Segment, titles: Titles) -> range:
    """All but the brackets that close it and the noun that it needs."""
    words = segment.words[segment.core.stop - segment.start :]
    kept = 0
    while (
        kept < len(words)
        and isinstance(word := words[kept], str)
        and is_glued(word)
        and plain(word) != ","
    ):
        kept += 1
    if not segment.copies or any(isinstance(word, Hole) for word in words):
        return range(0)
    needs_noun = segment.unit.slot in titles.common - titles.counted
    kept += needs_noun and kept < len(words) and is_noun_like(str(words[kept]))
    kept += 2 * (words[kept : kept + 2] in _OPEN_ENDED)
    rest = plain(str(words[kept])) if kept < len(words) else ""
    is_cut = (rest in FUNCTION_WORDS or rest == ",") and ")" not in map(
        plain, map(str, words[: kept or 0])
    )
    return range(segment.core.stop + kept, segment.end) if is_cut else range(0)
