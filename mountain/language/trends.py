"""Words that assert a comparison, on less evidence than a cue needs: a wrong verb is costly."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from mountain.language.annotation import Annotation
from mountain.language.comparisons import VERSUS
from mountain.language.source import Source, Token
from mountain.text.words import plain

_LEAST_USES = 6


class Trends:
    def __init__(self, annotations: Iterable[Annotation]) -> None:
        self._of_groups: dict[str, Counter[str]] = defaultdict(Counter)
        self._of_slots: dict[tuple[str, str], set[str]] = defaultdict(set)
        for annotation in annotations:
            source = annotation.draft.source
            for segment in annotation.segments if source.throughout else ():
                for word in annotation.words(segment):
                    self._of_groups[plain(word)].update(trends_at(source, segment.token))
            for condition in source.conditions:
                if VERSUS in condition:
                    self._note_sentences(annotation, condition)

    def between_groups(self, word: str) -> Iterator[frozenset[str]]:
        """The changes that the word goes with nearly whenever their measure is given."""
        counts = self._of_groups.get(word, Counter())
        for trend, count in counts.items():
            stated = sum(n for other, n in counts.items() if _measure(other) == _measure(trend))
            if count >= max(_LEAST_USES, 0.9 * stated):
                yield frozenset((trend,))

    def between_slots(self, name: str, word: str) -> Iterator[frozenset[str]]:
        """The comparisons that the word was seen with, on its way to the token `name`."""
        for measure, seen in groupby(sorted(self._of_slots.get((name, word), ())), key=_measure):
            ways = frozenset(seen)
            # Seen both above and below, a word says neither.
            if not {f"{measure}:up", f"{measure}:down"} <= ways:
                yield ways

    def _note_sentences(self, annotation: Annotation, condition: str) -> None:
        """A sentence with compared values may say which is greater, in any of its words."""
        slots = _measure(condition).split(VERSUS)
        for sentence in annotation.sentences():
            if any(fact.slot in slots for segment in sentence for fact in segment.token.facts):
                for segment in sentence:
                    for word in annotation.words(segment):
                        self._of_slots[segment.token.name, plain(word)].add(condition)


def trends_at(source: Source, token: Token) -> list[str]:
    """How the token's group differs from the one before, in an ordered input."""
    changes = source.changes.get(token.group, ()) if source.throughout else ()
    return [change.condition for change in changes]


def _measure(condition: str) -> str:
    return condition.rpartition(":")[0]
