"""Words that state something of their own: a value of the corpus, a number or a name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mountain.language.annotation import Annotator
from mountain.language.delexicalise import is_placeholder
from mountain.language.settings import COPIED
from mountain.language.source import MARKERS, TokenType, name_of, normal
from mountain.language.values import fold
from mountain.meaning import Fact
from mountain.text.words import bare, is_glued, plain

_LONGEST_VALUE = 6


@dataclass(frozen=True, slots=True)
class Claim:
    """`fact` is what `words[start:end]` say, if they are a known value."""

    start: int
    end: int
    fact: Fact | None


class Claims:
    """`slots_with` gives, for each value, the names of the slots that have had it."""

    def __init__(self, annotator: Annotator) -> None:
        self._settings = annotator.settings
        self._wordings = annotator.wordings
        self._names_have_capitals = not annotator.speller.capitalises_nouns
        values: dict[str, dict[str, Fact]] = defaultdict(dict)
        for annotation in annotator.sample:
            for token in annotation.draft.source.tokens:
                for fact, value in zip(token.facts, token.values, strict=False):
                    values[fact.slot].setdefault(value, fact)
        self.slots_with: dict[str, set[str]] = defaultdict(set)
        for slot, found in values.items():
            for value in found:
                self.slots_with[normal(value)].add(name_of(slot))
        self._values = self._telling(values)
        # Most words start no value, and need no look ahead.
        self._starts = {
            value[:length]
            for value in self._values
            for length in (1, 2, 3)
            if length == 3 or not value[: length + 1].isalnum() or not value.isascii()
        }

    def within(self, words: Sequence[str]) -> Iterator[Claim]:
        position = 0
        while position < len(words):
            claim, text = None, ""
            reach = _LONGEST_VALUE if fold(plain(words[position]))[:3] in self._starts else 1
            for end, word in enumerate(words[position : position + reach], position + 1):
                text += bare(word) if is_glued(word) or not text else f" {word}"
                if fact := self._values.get(fold(text)):
                    claim = Claim(position, end, fact)
            word = bare(words[position])
            if not claim and not is_placeholder(word) and self._is_number_or_name(word):
                claim = Claim(position, position + 1, None)
            if claim:
                yield claim
            position = claim.end if claim else position + 1

    def habitual(
        self, claim: Claim, words: Sequence[str], token: TokenType, act: str
    ) -> frozenset[str]:
        """The conditions of which the claim is a fixed part, like "5" in "out of 5"."""
        wordings, said = self._wordings, words[claim.start : claim.end]
        found = set()
        for condition in (token.key, act):
            # One text that repeats its own value must not make that value a habit.
            least = 3 if claim.fact and (token.kind == COPIED or condition == act) else 1
            least = max(least, (wordings.examples(condition) + 1) // 2)
            if all(wordings.together(plain(word), condition) >= least for word in said):
                found.add(condition)
        return frozenset(found)

    def _is_number_or_name(self, word: str) -> bool:
        if any(character.isdigit() for character in word):
            return True
        if not (self._names_have_capitals and word[0].isupper() and len(word) > 1):
            return False
        return self._settings.sparing or self._wordings.count(word.casefold()) < 2

    def _telling(self, values: dict[str, dict[str, Fact]]) -> dict[str, Fact]:
        """A value's own words always count as saying it, however often texts use them anyway."""
        return {
            fold(value): fact
            for facts in values.values()
            for value, fact in facts.items()
            if normal(value) not in MARKERS
            and (len(value) > 2 or self._settings.ordered or value.isdigit())
            # A slot with one value distinguishes nothing, if texts use that word without it.
            and (len(facts) > 1 or self._wordings.count(fold(value)) < 3)
        }
