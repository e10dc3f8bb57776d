"""Whether the words for one value of a slot are far likelier of another."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from mountain.language.holes import Word, token
from mountain.phrases.phrase import Shape, slot_in, words_of
from mountain.phrases.uses import Use
from mountain.text.english import is_negation

# The odds for a rival value from which a wording is taken for a writer's slip.
_OUTVOTED = math.log(3)
_MOST_RIVALS, _MANY_SLOTS = 20, 3
# The same words mean another value if they do so this many times as often, and are this many times
# as likely for it.
_MOSTLY, _LIKELIER = 2, 4


class Rivals:
    """`worded[pool][value]` counts the words that tell it, and under "" its uses."""

    def __init__(self, uses: Sequence[Use], is_english: bool) -> None:
        self._is_english = is_english
        self._leads = {
            (act, shape.words[:end])
            for act, shape in {(use.unit.act, use.shape) for use in uses if use.unit.act}
            if shape.value is None
            for end in range(2, shape.core[0] + 1)
        }
        self._led: dict[tuple[str, tuple[Word, ...]], set[str]] = defaultdict(set)
        for act, shape in {(use.unit.act, use.shape) for use in uses if use.unit.act}:
            for end in range(2, len(shape.words)):
                self._led[act, shape.words[:end]].add(slot_in(shape.key))
        self._told = cache(self._after_the_lead)
        self.worded: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._meant: dict[tuple[str, frozenset[str]], Counter[str]] = defaultdict(Counter)
        for (pool, act, shape), count in Counter(
            (use.pool, use.unit.act, use.shape) for use in uses
        ).items():
            words = dict.fromkeys(("", *self._told(act, shape)), count)
            self._counts[pool].update(words)
            if shape.value is not None:
                self.worded[pool][shape.value].update(words)
                self._meant[pool, self._told(act, shape)][shape.value] += count
        self._usual = cache(lambda pool, value: self.worded[pool][value].most_common(12))
        self._denials = cache(
            lambda pool, value: sum(
                n for w, n in self.worded[pool][value].items() if is_negation(w)
            )
        )

    def told(self, use: Use) -> frozenset[str]:
        """Its words, less those with which its act leads to any value: "we have no room that"."""
        return self._told(use.unit.act, use.shape)

    def leads_anywhere(self, word: str, use: Use) -> bool:
        """Whether it is in words with which its act leads to many slots, and so says none."""
        words = use.shape.words
        end = next((at + 1 for at, each in enumerate(words) if token(each) == word), 0)
        return len(self._led.get((use.unit.act, words[: max(end, 2)]), ())) >= _MANY_SLOTS

    def _after_the_lead(self, act: str, shape: Shape) -> frozenset[str]:
        ends = range(2, len(shape.words)) if shape.value is not None else ()
        start = max((end for end in ends if (act, shape.words[:end]) in self._leads), default=0)
        return words_of(shape._replace(words=shape.words[start:]))

    def is_outvoted(self, use: Use) -> bool:
        """Whether its very words mostly mean another value, as which a reader would take them."""
        meant, own = self._meant[use.pool, self.told(use)], use.shape.value or ""
        if not (self.told(use) and meant[own]):
            return False
        [(usual, count)], uses = meant.most_common(1), self.worded[use.pool]
        is_likelier = count / uses[usual][""] > _LIKELIER * meant[own] / uses[own][""]
        return count > _MOSTLY * meant[own] and is_likelier

    def of(self, use: Use, is_counted: bool = True) -> str | None:
        """The value of which its words, and those that it lacks, are far likelier."""
        pool, own, words = use.pool, use.shape.value or "", self.told(use)
        by_value, everywhere = self.worded[pool], self._counts[pool]
        if own not in by_value or not 1 < len(by_value) <= _MOST_RIVALS:
            return None
        # What a wording lacks tells most where it is a negation, so those count as one word.
        negated = self._is_english and any(map(is_negation, words))
        fits = {}
        for value, counts in by_value.items():
            less = is_counted and value == own
            size = counts[""] - less
            fits[value] = sum(
                math.log((counts[word] - less + rate) / (size + 1))
                for word in words
                if (rate := (everywhere[word] - is_counted) / everywhere[""])
            )
            rates = ((w, n - less * (w in words)) for w, n in self._usual(pool, value) if w)
            fits[value] += sum(math.log(1 - n / (size + 2)) for w, n in rates if w not in words)
            if self._is_english:
                denials = min(size, self._denials(pool, value) - less * negated)
                fits[value] += math.log(((denials if negated else size - denials) + 1) / (size + 2))
        rival = max(sorted(fits.keys() - {own}), key=fits.__getitem__)
        is_far = fits[rival] - fits[own] > _OUTVOTED * (1 + len(words) / 4)
        # "Allows pets" is no slip for "does not allow pets", though only that has its words.
        is_far &= negated or own != "yes" or self._denials(pool, rival) < by_value[rival][""]
        return rival if is_far and by_value[own][""] > 3 else None
