"""English flags that are worded alike: "can live with cats" shows "can live with dogs".

Two are siblings if their names differ in one noun, and examples have one phrase with either.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from mountain.language.holes import Word
from mountain.language.markers import ANSWERS
from mountain.phrases.phrase import Phrase, slot_in
from mountain.phrases.uses import Use
from mountain.text.english import singular
from mountain.text.flags import may_be_noun, with_article
from mountain.text.names import label_of

# A flag with more uses than this has shown its own phrases.
_FEW_USES = 150
# A wider family would make too many phrases.
_MOST_PAIRS = 30


class Siblings(NamedTuple):
    """What is said of the flag `slot` by its `noun` can be said of the `other` by its own."""

    slot: str
    noun: str
    other: str
    other_noun: str

    def swapped(self, phrase: Phrase) -> Phrase | None:
        """A copy for the other of the two, if its words allow one. Other phrases stay."""
        own = slot_in(phrase.shape.key)
        if own not in (self.slot, self.other):
            return phrase
        return _renamed(phrase, self if own == self.slot else Siblings(*self[2:], *self[:2]))


def find(uses: Iterable[Use]) -> list[Siblings]:
    phrases: dict[str, set[tuple[str | None, tuple[Word, ...]]]] = defaultdict(set)
    sizes: Counter[str] = Counter()
    for use in uses:
        if use.tags and use.shape.value in ANSWERS.values():
            phrases[use.unit.slot].add((use.shape.value, use.shape.words))
            sizes[use.unit.slot] += 1
    found = []
    for slot, other in combinations(sorted(s for s in sizes if sizes[s] <= _FEW_USES), 2):
        if nouns := _difference(label_of(slot).lower().split(), label_of(other).lower().split()):
            named = (each for each in phrases[slot] if nouns[0] in each[1])
            if any((value, _with(words, *nouns)) in phrases[other] for value, words in named):
                found.append(Siblings(slot, nouns[0], other, nouns[1]))
    return found[:_MOST_PAIRS]


def _difference(one: Sequence[str], other: Sequence[str]) -> tuple[str, str] | None:
    """Two nouns that take the same article and the same verbs."""
    pairs = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
    if len(pairs) != 1 or len(one) != len(other) or len(one) < 2:
        return None
    kinds = {(may_be_noun(w), singular(w) == w, len(with_article([w]))) for w in pairs[0]}
    return pairs[0] if len(kinds) == 1 and min(kinds)[0] else None


def _with(words: Sequence[Word], old: str, new: str) -> tuple[Word, ...]:
    return tuple(new if word == old else word for word in words)


def _renamed(phrase: Phrase, pair: Siblings) -> Phrase | None:
    shape, (slot, noun, other, other_noun) = phrase.shape, pair
    # "Other dogs" is said only of a dog.
    if shape.words.count(noun) != 1 or shape.also or {"other", other_noun} & {*shape.words}:
        return None
    if shape.words[0] == noun and not phrase.opens:
        return None
    frame, heads = phrase.frame, {singular(noun): singular(other_noun)}
    subject, last, head = (heads.get(w, w) for w in (frame.subject, frame.noun, frame.head))
    return replace(
        phrase,
        shape=shape._replace(
            key=shape.key.replace(slot, other, 1), words=_with(shape.words, noun, other_noun)
        ),
        frame=frame._replace(subject=subject, noun=last, head=head),
        requirements=tuple(r for r in phrase.requirements if r.variable.slot not in (slot, other)),
    )
