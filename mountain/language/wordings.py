"""Which words go with which conditions: the evidence on which truth is enforced."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from mountain.language.comparisons import SIZE

_Item = TypeVar("_Item")

# Dunning's log-likelihood ratio above which an association is taken as real (p < 0.003).
_SIGNIFICANT = 9.0
_MOST_CAUSES = 5


@dataclass(frozen=True)
class Cue:
    """A word that hardly occurs unless one of `causes` holds."""

    causes: frozenset[str]
    strength: float

    @cached_property
    def is_general(self) -> bool:
        """Of an act or of many slots: a word of grammar, which points to no fact."""
        slots = {cause.partition("}")[0] for cause in self.causes}
        return len(slots) > 2 or any(cause[0] == "(" for cause in self.causes)


class Wordings:
    """Sets of texts are integers used as bit sets, which makes counting overlaps fast."""

    def __init__(self, texts: Sequence[tuple[Collection[str], Collection[str]]]) -> None:
        """Each text is given as its words and the conditions of its input."""
        self.size = len(texts)
        self._word_texts = bit_sets(words for words, _ in texts)
        self._condition_texts = bit_sets(conditions for _, conditions in texts)
        self._counts = {word: bits.bit_count() for word, bits in self._word_texts.items()}
        self._examples = {name: bits.bit_count() for name, bits in self._condition_texts.items()}
        least = max(2, self.size // 4000)
        # The shorter of two conditions that hold in the same texts is the more general.
        self._candidates = [
            (condition, bits)
            for condition, bits in sorted(self._condition_texts.items(), key=_general_first)
            if bits.bit_count() >= least
        ]
        self.cues: dict[str, Cue] = {}
        for word, bits in self._word_texts.items():
            if bits.bit_count() >= least and (cue := self._explain(bits)):
                self.cues[word] = cue
        slots = [name for name in self._examples if name[0] + name[-1] == "{}"]
        for word, count in self._counts.items():
            # A slot's own name needs no statistics.
            named = [slot for slot in slots if word.isalpha() and names(word, slot)]
            named = [slot for slot in named if self.together(word, slot) >= 0.8 * count]
            if named and word not in self.cues:
                self.cues[word] = Cue(frozenset(named), _SIGNIFICANT)

    def count(self, word: str) -> int:
        return self._counts.get(word, 0)

    def is_grammar(self, word: str) -> bool:
        """Short, and in very many texts."""
        return len(word) < 5 and self.count(word) >= 0.15 * self.size

    def examples(self, condition: str) -> int:
        return self._examples.get(condition, 0)

    def together(self, word: str, condition: str) -> int:
        return (self._word_texts.get(word, 0) & self._condition_texts.get(condition, 0)).bit_count()

    def only_with(self, word: str, condition: str) -> bool:
        return self.together(word, condition) == self.count(word) > 0

    def _explain(self, word: int) -> Cue | None:
        """Greedy set cover: each cause is judged on the texts that earlier ones leave over."""
        count = word.bit_count()
        least = max(2, count / 14)
        near = [(c, bits) for c, bits in self._candidates if (word & bits).bit_count() >= least]
        rest = (1 << self.size) - 1
        causes: list[str] = []
        strength = 0.0
        while len(causes) < _MOST_CAUSES:
            texts, hits = rest.bit_count(), (word & rest).bit_count()
            # A later cause must be plainer than the first, or any word finds some cover.
            best, chosen, lift = _SIGNIFICANT * (1.5 if causes else 1), None, 5 if causes else 2.5
            for condition, bits in near if hits >= least else ():
                inside, hits_inside = (bits & rest).bit_count(), (bits & rest & word).bit_count()
                outside, hits_outside = texts - inside, hits - hits_inside
                if hits_inside >= least and hits_inside * outside > lift * hits_outside * inside:
                    ratio = _log_likelihood_ratio(hits_inside, inside, hits_outside, outside)
                    # One of a slot's many thresholds easily fits by chance.
                    ratio *= 0.6 if SIZE in condition else 1
                    if ratio > best + 1e-9:
                        best, chosen = ratio, (condition, bits)
            if chosen is None:
                break
            causes.append(chosen[0])
            strength = strength or best
            rest &= ~chosen[1]
        texts, stray = rest.bit_count(), (word & rest).bit_count()
        if not causes or stray > 0.2 * count:
            return None
        slots = {cause.partition("}")[0] for cause in causes}
        # Causes that together hold nearly everywhere explain nothing.
        if len(slots) > 1 and texts < 0.3 * self.size:
            return None
        rate_inside = (count - stray) / (self.size - texts)
        return Cue(frozenset(causes), strength) if stray / texts <= 0.15 * rate_inside else None


def names(word: str, slot: str) -> bool:
    """Whether the word is part of the slot's own name: "pets" in petsAllowed."""
    slot = slot.casefold()
    return word[:5] in slot if len(word) > 3 else len(word) > 2 and word in re.split(r"[\W_]", slot)


def _general_first(item: tuple[str, int]) -> tuple[bool, int, str]:
    return item[0].startswith("*"), len(item[0]), item[0]


def bit_sets(texts: Iterable[Collection[_Item]]) -> dict[_Item, int]:
    """For each item, the texts that hold it."""
    rows: dict[_Item, list[int]] = defaultdict(list)
    for index, items in enumerate(texts):
        for item in items:
            rows[item].append(index)
    sets = {}
    for item, indices in rows.items():
        bits = bytearray(indices[-1] // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        sets[item] = int.from_bytes(bits, "little")
    return sets


def _log_likelihood_ratio(hits: int, trials: int, other_hits: int, other_trials: int) -> float:
    def likelihood(k: int, n: int) -> float:
        return k * math.log(k / n) + (n - k) * math.log(1 - k / n) if 0 < k < n else 0.0

    pooled = likelihood(hits + other_hits, trials + other_trials)
    return 2 * (likelihood(hits, trials) + likelihood(other_hits, other_trials) - pooled)
