"""The words by which an English sentence tells what a value is, wherever in it they stand.

"At 07:45" is the time of a peak only beside "peak", and "five roads" are closures only beside
"closed". A phrase that had such words in its neighbours cannot leave them behind.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from mountain.phrases.frames import stem
from mountain.phrases.halves import (
    lacks_object,
    learn_halves,
    learn_introductions,
    learn_transitives,
    name_of,
)
from mountain.phrases.phrase import STOP, Shape, tokens_of
from mountain.text.english import FUNCTION_WORDS
from mountain.text.names import label_of

if TYPE_CHECKING:
    from mountain.phrases.uses import Example, Use

# The chance of a fault where a slot that writers always name goes unnamed, or a phrase is cut off.
_UNTOLD = 0.6
# A word names a slot if this share of its texts have the slot, with this log likelihood ratio.
_OWN, _BEYOND_CHANCE = 0.9, 3.5
# A slot needs naming if this share of its sentences, and so many, name it.
_MOSTLY, _ENOUGH = 0.7, 6
# A phrase that names its slot needs a further word if so many uses had one next.
_FEW = 3
# A phrase needs no such word if this share of its uses had none.
_FREE = 0.25
# Before a key: its value has been said, and its name is still to come.
_OWED = "?"
# And: a thing has been introduced, and the value that names it is still to come.
_UNNAMED = "!"
_REMEMBERED = 20_000


@dataclass(frozen=True)
class Roles:
    """`named` has the keys that each stem names, and `doubts` that of a key left unnamed.

    Phrases go by `name_of`. Those that are `free` need no such word, and those that are `early` may
    come before it. The `leading` ones had it in the next phrase, and `halves` had the rest of a
    range or a verb there, from one of some keys. Those that are `introducing` speak of "a hotel",
    and had the key of its name later in their sentence. The `transitive` await an object.
    """

    named: dict[str, frozenset[str]] = field(default_factory=dict)
    doubts: dict[str, float] = field(default_factory=dict)
    free: frozenset[str] = frozenset()
    early: frozenset[str] = frozenset()
    leading: dict[str, float] = field(default_factory=dict)
    halves: dict[str, frozenset[str]] = field(default_factory=dict)
    introducing: dict[str, str] = field(default_factory=dict)
    transitive: frozenset[str] = frozenset()

    @classmethod
    def learn(cls, examples: Sequence[Example]) -> Roles:
        sentences = [each for example in examples for each in example.sentences]
        draft = cls(_named(examples))
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        told: dict[str, Counter[bool]] = defaultdict(Counter)
        for shape, where, is_own in (found for each in sentences for found in draft._places(each)):
            told[shape.key][bool(where) or is_own] += 1
            seen[name_of(shape)][where + " too" * is_own] += 1
        doubts = {
            key: round(_UNTOLD * (own[True] / own.total()) ** 3, 2)
            for key, own in sorted(told.items())
            if own[True] >= max(_ENOUGH, _MOSTLY * own.total())
        }
        free, early, leading = set(), set(), {}
        for name, own in sorted(seen.items()):
            if doubt := doubts.get(name.partition("\t")[0]):
                if own[""] >= _FREE * own.total():
                    free.add(name)
                elif own["later"] or own["next"] and own["before"]:
                    early.add(name)
                elif own["next"]:
                    leading[name] = doubt
                elif own["next too"] == own.total() >= _FEW:
                    leading[name] = round(doubt * own.total() / (own.total() + 1), 2)
        kept = ((word, keys.intersection(doubts)) for word, keys in sorted(draft.named.items()))
        named = {word: keys for word, keys in kept if keys}
        halves, introducing = learn_halves(sentences), learn_introductions(sentences)
        found = named, doubts, frozenset(free), frozenset(early), leading
        return cls(*found, halves, introducing, learn_transitives(sentences))

    def _places(self, sentence: Sequence[Use]) -> Iterator[tuple[Shape, str, bool]]:
        """Where else each copied value's slot is named, and whether its own phrase names it."""
        told = [self.told_by(use.shape) for use in sentence]
        for at, shape in enumerate(use.shape for use in sentence[:-1]):
            if shape.value is None and sentence[at].is_sound:
                others = [k for k, keys in enumerate(told) if k != at and shape.key in keys]
                gap = min(others, default=at) - at
                where = "before" if gap < 0 else ("", "next", "later")[min(gap, 2)]
                yield shape, where, shape.key in told[at]

    def told_by(self, shape: Shape) -> set[str]:
        return {key for word in _stems(shape) for key in self.named.get(word, ())}

    def step(
        self, told: frozenset[str], owing: str, shape: Shape
    ) -> tuple[frozenset[str], str, float]:
        """The keys named so far, the phrase that awaits the next one, and the doubt of this."""
        own, name, doubt = self.told_by(shape), name_of(shape), 0.0
        if owing in self.halves:
            doubt = _UNTOLD * (shape.key not in self.halves[owing])
        elif owing in self.transitive:
            doubt = _UNTOLD * lacks_object(shape)
        elif owing and owing.partition("\t")[0] not in own:
            doubt = self.leading[owing]
        if shape.key == STOP:
            owed = (self.doubts[key[1:]] for key in told if key.startswith(_OWED))
            is_nameless = any(key.startswith(_UNNAMED) for key in told)
            return frozenset(), "", max(doubt, *owed, _UNTOLD * is_nameless)
        is_untold = shape.value is None and shape.key not in told
        awaits = name in self.halves or is_untold and name in self.leading
        told = (told | own) - {shape.key, _UNNAMED + shape.key, *(_OWED + key for key in own)}
        if shape.mark is not None and name in self.introducing:
            told |= {_UNNAMED + self.introducing[name]}
        if is_untold and not awaits and shape.key not in own and name not in self.free:
            if name in self.early:
                return told | {_OWED + shape.key}, "", doubt
            doubt = max(doubt, self.doubts.get(shape.key, 0.0))
        return told, name * (awaits or name in self.transitive), doubt


def _named(examples: Sequence[Example]) -> dict[str, frozenset[str]]:
    """Of the slots and acts that a word needs, it names the one that most has it and holds it."""
    held: Counter[tuple[str, str]] = Counter()
    having: Counter[str] = Counter()
    texts: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        keys = {*(unit.key for unit in example.units), *(unit.act for unit in example.units)}
        having.update(keys)
        words = {(word, use.shape.key) for use in example.uses() for word in _stems(use.shape)}
        held.update(words)
        for word in {word for word, _ in words}:
            texts[word] += 1
            together[word].update(keys)
    named: dict[str, frozenset[str]] = defaultdict(frozenset)
    # A slot that is sometimes missing is named by its own name too, whoever else has that.
    for key in (key for key, count in having.items() if key[:1] == "{" and count < len(examples)):
        for word in set(label_of(key).casefold().split()) - FUNCTION_WORDS:
            named[stem(word)] |= {key}
    for word, count in texts.items():
        owners = [
            ((n + held[word, key]) / having[key], key)
            for key, n in together[word].items()
            if n >= _OWN * count and n * math.log(len(examples) / having[key]) > _BEYOND_CHANCE
        ]
        if owners:
            named[word] |= {max(owners)[1]}
    return dict(named)


@lru_cache(maxsize=_REMEMBERED)
def _stems(shape: Shape) -> frozenset[str]:
    return frozenset(stem(w) for w in tokens_of(shape) if w.isalpha() and w not in FUNCTION_WORDS)
