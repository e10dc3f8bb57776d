"""Words that a phrase could do without: "rallied to beat", "a major river".

They say something beyond their fact. Unless the counts show what that is, the shorter phrase is
the safer one.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mountain.language.holes import Word
from mountain.language.predicates import NUMERIC, Kind, Requirement
from mountain.phrases.phrase import Shape, tokens_of
from mountain.phrases.uses import Use
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import Tag
from mountain.text.names import label_of
from mountain.text.words import bare

# That an addition is false of a new input. It is enough for the search to seek a safer text.
_UNEXPLAINED = 0.16
# From this risk on, a requirement shows what a word means.
_EXPLAINS = 0.6
_LONGEST = 7
# With more uses than this, a word has shown what it depends on.
_FEW_USES = 60
# A word in more than this share of its unit's phrases is part of their wording.
_HABITUAL = 0.4
_OF_MEANING = NUMERIC | {Kind.ORDER, Kind.SIGN, Kind.TREND, Kind.VALUE, Kind.TALLY, Kind.REPEAT}
# Other spare words than adjectives may be the clause's own subject or verb, unless these follow.
_LEADING_ON = ("of", "to")


def mark(uses: Sequence[Use]) -> None:
    """A word that is spare in one of a unit's phrases is taken to be so in all."""
    parsed = [use for use in uses if use.tags and use.is_sound and use.shape.value is None]
    sizes = Counter(use.shape.key for use in parsed)
    everywhere = Counter(word for use in uses for word in set(use.shape.words))
    counts = Counter((use.shape.key, word) for use in parsed for word in set(use.shape.words))
    known = Counter(_outline(use, use.shape.words) for use in parsed)
    spare: dict[tuple[str, str], set[Word]] = defaultdict(set)
    for use in {(use.shape, use.unit.act): use for use in parsed}.values():
        shape, name = use.shape, label_of(use.unit.slot).casefold().split()
        for start, end in _stretches(shape):
            is_name = not set(name).isdisjoint(tokens_of(shape)[start:end])
            if not is_name and known[_outline(use, shape.words[:start] + shape.words[end:])] > 1:
                spare[shape.key, use.unit.act].update(
                    word
                    for word, tag in zip(shape.words[start:end], use.tags[start:end], strict=True)
                    if (tag is Tag.ADJECTIVE or shape.words[end - 1] in _LEADING_ON)
                    and (said := bare(str(word))).isalpha()
                    and said not in (*FUNCTION_WORDS, "more", "most", "less", "only")
                    and everywhere[word] <= _FEW_USES
                    and counts[shape.key, word] < _HABITUAL * sizes[shape.key]
                )
    for use in parsed:
        own = spare[use.shape.key, use.unit.act].intersection(use.shape.words[: use.shape.core[0]])
        use.additions = frozenset(bare(str(word)) for word in own)


def risk(uses: Sequence[Use], requirements: Iterable[Requirement]) -> float:
    added = frozenset.intersection(*(use.additions for use in uses))
    explained = (
        each.words
        for each in requirements
        if each.risk >= _EXPLAINS and each.variable.kind in _OF_MEANING
    )
    return _UNEXPLAINED * (bool(added) and added.isdisjoint(explained))


def _outline(use: Use, words: tuple[Word, ...]) -> tuple[object, ...]:
    """Phrases with the same outline can stand in for each other."""
    shape, ends = use.shape, (use.junctures[0], use.junctures[-1])
    return shape.key, shape.also, use.unit.act, words, ends, use.frame.subject, use.frame.verb


def _stretches(shape: Shape) -> Iterator[tuple[int, int]]:
    """The runs of plain words before its value."""
    for start in range(shape.core[0]):
        for end in range(start + 1, min(start + _LONGEST, shape.core[0]) + 1):
            if not isinstance(shape.words[end - 1], str):
                break
            yield start, end
