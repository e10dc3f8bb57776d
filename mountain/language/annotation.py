"""A corpus with each text cut into the segments that voice its facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from mountain.language.delexicalise import Delexicaliser, Draft
from mountain.language.inference import spread
from mountain.language.ordered_segments import OrderedSegmenter
from mountain.language.segments import FreeOrderSegmenter, Segment
from mountain.language.settings import COPIED, OPTIONAL, Settings
from mountain.language.source import (
    AGAIN,
    END,
    LIST,
    SINGLE,
    Token,
    conditions_at,
    is_presence,
    to_source,
)
from mountain.language.spelling import Speller
from mountain.language.tails import Tails
from mountain.language.wordings import Wordings
from mountain.meaning import Meaning, Pair
from mountain.text.words import plain

# Word statistics come from at most this much text, which bounds their time and memory.
_MOST_CHARACTERS = 10_000_000


@dataclass(frozen=True, slots=True)
class Annotation:
    draft: Draft
    segments: list[Segment]

    def words(self, segment: Segment) -> tuple[str, ...]:
        return tuple(self.draft.words[segment.start : segment.end])

    def steps(self) -> Iterator[tuple[Token | None, Segment]]:
        """Each segment, with the token before it in its sentence."""
        previous = None
        for segment in self.segments:
            yield previous, segment
            previous = None if segment.token.name == END else segment.token

    def sentences(self) -> Iterator[list[Segment]]:
        """The segments of each sentence, without the one that ends it."""
        runs = groupby(self.segments, key=lambda segment: segment.token.name == END)
        return (list(run) for ends, run in runs if not ends)

    def unsaid(self) -> list[Token]:
        said = {id(segment.token) for segment in self.segments if segment.end > segment.start}
        tokens = self.draft.source.tokens
        return [token for token in tokens if token.kind != OPTIONAL and id(token) not in said]


class Annotator:
    """Learns from a corpus where facts are voiced. `sample` is the part that it learned from."""

    def __init__(self, pairs: Sequence[Pair], settings: Settings, language: str) -> None:
        self.settings = settings
        self._source = lru_cache(maxsize=5000)(lambda meaning: to_source(meaning, settings))
        characters = sum(len(pair.text) for pair in pairs)
        sample = spread(pairs, max(1, len(pairs) * _MOST_CHARACTERS // max(characters, 1)))
        examples = [(self._source(pair.meaning), pair.text) for pair in sample]
        self._delexicaliser = Delexicaliser(settings, language)
        if not settings.ordered and not settings.sparing:
            self._delexicaliser.learn(examples[:: len(examples) // 5000 + 1])
        drafts = [self._delexicaliser.draft(source, text) for source, text in examples]
        self.speller = Speller(drafts, settings, language)
        for draft in drafts:
            self.speller.respell(draft)
        self._segmenter: OrderedSegmenter | FreeOrderSegmenter
        if settings.ordered:
            self._segmenter = OrderedSegmenter(drafts, Tails(drafts, settings))
        else:
            self.wordings = _learn_wordings(drafts)
            self._segmenter = FreeOrderSegmenter(self.wordings, Tails(drafts, settings), settings)
        self.sample = [Annotation(draft, self._segmenter.segments(draft)) for draft in drafts]
        if settings.ordered:
            self.wordings = Wordings([step for each in self.sample for step in _groups(each)])

    def annotate(self, meaning: Meaning, text: str) -> Annotation:
        draft = self._delexicaliser.draft(self._source(meaning), text)
        self.speller.respell(draft)
        return Annotation(draft, self._segmenter.segments(draft))


def all_conditions(draft: Draft) -> frozenset[str]:
    source = draft.source
    return frozenset(c for c in source.conditions if not is_presence(c)).union(
        *(token.conditions for token in source.tokens), *source.throughout.values()
    )


def _learn_wordings(drafts: Sequence[Draft]) -> Wordings:
    copied = Counter(t.key for d in drafts for t in d.source.tokens if t.kind == COPIED)
    # Words that go with one rare name are chance, and looking for them is slow.
    rare = {key for key, count in copied.items() if count < 0.02 * len(drafts) and "=" in key}
    # Having one value tells nothing of a slot that never has more.
    names = {token.name.removesuffix(AGAIN) for draft in drafts for token in draft.source.tokens}
    rare |= {name + SINGLE for name in names if name + LIST not in copied}
    return Wordings([(_words(d, range(len(d.words))), all_conditions(d) - rare) for d in drafts])


def _groups(annotation: Annotation) -> Iterator[tuple[set[str], set[str]]]:
    """In a sequence, each step counts as a text: its words speak of it and not of the others."""
    draft = annotation.draft
    for _, segments in groupby(annotation.segments, key=lambda segment: segment.token.group):
        words: set[str] = set()
        conditions: set[str] = set()
        for segment in segments:
            words |= _words(draft, range(segment.start, segment.end))
            conditions |= conditions_at(draft.source, None, segment.token)
        if words or END not in conditions:
            yield words, {c for c in conditions if not is_presence(c) and not c.endswith(SINGLE)}


def _words(draft: Draft, positions: range) -> set[str]:
    return {plain(draft.words[position]) for position in positions if position not in draft.sites}
