"""Words that say something beyond their phrase's fact: "rallied to beat", "a short river".

Unless the counts show what that is, a phrase without them is the safer one.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mountain.language.holes import Word
from mountain.language.predicates import NUMERIC, Kind, Requirement
from mountain.language.wordings import Wordings
from mountain.phrases.phrase import Shape, tokens_of, words_of
from mountain.phrases.uses import Use
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import Tag, is_gradable
from mountain.text.names import label_of

# That an addition is false of a new input. It is enough for the search to seek a safer text.
_UNEXPLAINED = 0.16
# From this risk on, a requirement shows what a word means.
_EXPLAINS = 0.6
_LONGEST = 7
# With more uses than the first, a word has shown what it depends on. The second are too few to.
_MANY_USES, _FEW_USES = 60, 3
# A word in more than this share of its unit's phrases is part of their wording.
_HABITUAL = 0.4
_OF_MEANING = NUMERIC | {Kind.ORDER, Kind.SIGN, Kind.TREND, Kind.VALUE, Kind.TALLY, Kind.REPEAT}
# Other spare words than adjectives may be the clause's own subject or verb, unless these follow.
_LEADING_ON = ("of", "to")
_GRAMMATICAL = FUNCTION_WORDS | {"more", "most", "less", "only"}


def mark(uses: Sequence[Use], wordings: Wordings) -> None:
    """A word that is spare in one of a unit's phrases is taken to be so in all."""
    parsed = [use for use in uses if use.tags and use.is_sound]
    copied = [use for use in parsed if use.shape.value is None]
    sizes = Counter(use.shape.key for use in parsed)
    counts = Counter((use.shape.key, word) for use in parsed for word in words_of(use.shape))
    known = Counter(_outline(use, 0, 0) for use in copied)
    spare: dict[tuple[str, str], set[str]] = defaultdict(set)
    for use in {(use.shape, use.unit.act): use for use in copied}.values():
        spare[use.shape.key, use.unit.act].update(_spare_words(use, known))
    for use in parsed:
        lead = tokens_of(use.shape)[: use.shape.core[0] * (use.shape.value is None)]
        found = {*spare[use.shape.key, use.unit.act].intersection(lead), *_degrees(use, wordings)}
        use.additions = frozenset(
            word
            for word in found - _GRAMMATICAL
            if counts[use.shape.key, word] < _HABITUAL * sizes[use.shape.key]
            and wordings.count(word) <= _MANY_USES
        )


def risk(uses: Sequence[Use], requirements: Iterable[Requirement]) -> float:
    added = frozenset.intersection(*(use.additions for use in uses))
    explained = (
        each.words
        for each in requirements
        if each.risk >= _EXPLAINS and each.variable.kind in _OF_MEANING
    )
    return _UNEXPLAINED * (bool(added) and added.isdisjoint(explained))


def _degrees(use: Use, wordings: Wordings) -> Iterator[str]:
    """A rare adjective of degree, where other words say the fact, grades some other one."""
    name = f"{label_of(use.unit.slot)} {use.unit.value}".casefold()
    for word, tag in zip(tokens_of(use.shape), use.tags, strict=True):
        if tag is Tag.ADJECTIVE and wordings.count(word) <= _FEW_USES and is_gradable(word):
            is_told = use.shape.value is None or wordings.is_sure(
                words_of(use.shape) - {word}, use.unit
            )
            yield from [word] * (
                is_told and word not in name and not wordings.is_sure([word], use.unit)
            )


def _spare_words(use: Use, known: Counter[tuple[object, ...]]) -> Iterator[str]:
    shape, name = use.shape, set(label_of(use.unit.slot).casefold().split())
    for start, end in _stretches(shape):
        if name.isdisjoint(tokens_of(shape)[start:end]) and known[_outline(use, start, end)] > 1:
            leads_on = shape.words[end - 1] in _LEADING_ON
            tagged = zip(tokens_of(shape)[start:end], use.tags[start:end], strict=True)
            yield from (
                w for w, tag in tagged if w.isalpha() and (leads_on or tag is Tag.ADJECTIVE)
            )


def _outline(use: Use, start: int, end: int) -> tuple[object, ...]:
    """Of its phrase less some words. Phrases with one outline can stand in for each other."""
    shape, frame = use.shape, use.frame
    lead: tuple[Word, ...] = shape.words[:start] + shape.words[end : shape.core[0]]
    # A verb leads to any unit alike, while smaller words do not show which is meant.
    is_verbal = frame.verb in lead and frame.verb not in FUNCTION_WORDS
    rest = () if is_verbal else (shape.key, shape.words[shape.core[0] :], use.junctures[-1])
    return lead, rest, shape.also, use.unit.act, use.junctures[0], frame.subject, frame.verb


def _stretches(shape: Shape) -> Iterator[tuple[int, int]]:
    """The runs of plain words before its value."""
    for start in range(shape.core[0]):
        for end in range(start + 1, min(start + _LONGEST, shape.core[0]) + 1):
            if not isinstance(shape.words[end - 1], str):
                break
            yield start, end
