"""How far a phrase rests on one writer's word. Most faults that are copied are in such phrases.

The figures are hazards: those of a noisy-or model, fitted to 1,673 model-labelled texts for
development inputs, from 34 small samples of the public corpora.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from mountain.phrases.phrase import STOP, tokens_of
from mountain.phrases.uses import Example, Use
from mountain.text.lexicon import is_unknown

# For each pair of its words that no other text has, up to a few; and for a word that none has.
_NEW_PAIR, _MOST_PAIRS, _NEW_WORD = 0.07, 4, 0.08
# For being used only once or twice.
_ONCE, _TWICE = 0.09, 0.03
# Set by reading: for a new word that English lacks, and for one of two questions in a sentence.
_MISSPELT, _MISCUT = 0.25, 0.15
# Among so many uses of a unit, any right wording for it should have come again.
_PLENTY = 50
# The hazards hold in full from so many slips for each text; a small corpus counts as a bit larger.
_HASTY, _FEW_TEXTS = 0.03, 30
# The parser, or its lexicon, finds a slip in this share of a careful writer's one-off phrases.
_FALSE_ALARMS = 0.01


class Corroboration:
    """The slips that were caught show how many were not. Careful writers are taken on trust."""

    def __init__(self, examples: Sequence[Example], caught: int) -> None:
        self._texts: Counter[object] = Counter()
        self._uses = Counter(use.shape.key for each in examples for use in each.uses())
        self._cut: set[Use] = set()
        for example in examples:
            found: set[object] = set()
            for sentence in example.sentences:
                words = [word for use in sentence for word in tokens_of(use.shape)]
                found.update(words, pairwise(words))
                asked = [use for use in sentence if use.shape.value == "?"]
                self._cut.update(asked if len(asked) > 1 else ())
            self._texts.update(found)
        parsed = (use for each in examples for use in each.uses() if use.tags)
        new = {word for use in parsed for word in tokens_of(use.shape) if self._texts[word] < 2}
        self._unknown = frozenset(filter(is_unknown, new))
        # The lexicon lacks "vegan" too, so only a word that is nearly a common one shows haste.
        common = (word for word, n in self._texts.items() if n > 1 and isinstance(word, str))
        near = (
            {less for word in common for less in _less_a_letter(word)} if self._unknown else set()
        )
        caught += sum(not near.isdisjoint(_less_a_letter(word)) for word in self._unknown)
        shapes = Counter(use.shape for each in examples for use in each.uses())
        false_alarms = 1 + _FALSE_ALARMS * sum(count == 1 for count in shapes.values())
        rate = max(caught - false_alarms, 0) / (len(examples) + _FEW_TEXTS)
        self.haste = min(rate / _HASTY, 1) ** 2

    def lack(self, uses: Sequence[Use]) -> float:
        """The chance of a slip in the phrase that these are the uses of."""
        first, shape = uses[0], uses[0].shape
        words = tokens_of(shape)
        if len(uses) > 2 or shape.key == STOP and len(words) < 2:
            return 0.0
        new_pairs = sum(self._texts[pair] < 2 for pair in pairwise(words))
        new_words = [word for word in words if word.isalpha() and self._texts[word] < 2]
        rarity = (_ONCE if len(uses) == 1 else _TWICE) * min(self._uses[shape.key] / _PLENTY, 1)
        lack = rarity + _NEW_PAIR * min(new_pairs, _MOST_PAIRS) + _NEW_WORD * bool(new_words)
        lack += _MISSPELT * (not self._unknown.isdisjoint(new_words))
        lack += _MISCUT * (len(uses) == 1 and first in self._cut)
        return round(1 - math.exp(-lack * self.haste), 2)


def _less_a_letter(word: str) -> list[str]:
    """And the word itself. Two words that are one slip apart have one of these in common."""
    return [word[:at] + word[at + 1 :] for at in range(len(word) + 1)] if len(word) > 3 else []
