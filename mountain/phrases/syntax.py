"""Whether a sentence still awaits its verb, in a language of which nothing is known.

A verb is taken to be any word in lower case but a short one, or one that follows a number.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mountain.language.holes import Hole
from mountain.phrases.english_syntax import ANYTHING, BROKEN, Awaited, EnglishSyntax
from mountain.phrases.phrase import STOP, Phrase, Shape, tokens_of

_SHORT, _SERIES = 3, 3
# Sentences that open alike can do without a verb if this share of them has none.
_VERBLESS = 0.1


@dataclass(frozen=True)
class AnySyntax:
    """Sentences that open with one of `verbless` need no verb. `first_verbs` never follow one.

    `numbers` are the keys of numbers. After a comma, `listed` verbs are seldom the last.
    """

    verbs: frozenset[str] = frozenset()
    numbers: frozenset[str] = frozenset()
    verbless: frozenset[str] = frozenset()
    first_verbs: frozenset[str] = frozenset()
    listed: frozenset[str] = frozenset()

    @classmethod
    def learn(
        cls, sentences: Iterable[Sequence[Shape]], verbs: frozenset[str], numbers: frozenset[str]
    ) -> AnySyntax:
        draft = cls(verbs, numbers)
        lacking: dict[str, Counter[bool]] = defaultdict(Counter)
        first: dict[str, set[bool]] = defaultdict(set)
        goes_on: dict[str, list[bool]] = defaultdict(list)
        for opener, *rest, _ in sentences:
            awaits = draft._awaits(opener)
            for at, shape in enumerate(rest):
                if verb := draft._verb_in(shape):
                    first[verb].add(awaits)
                    if not awaits and tokens_of(shape)[:2] == (",", verb):
                        goes_on[verb].append(any(map(draft._ends_series, rest[at + 1 :])))
                    awaits = False
            for opening in ("", _opening(opener)):
                lacking[opening][awaits] += 1
        verbless = (o for o, seen in lacking.items() if seen[True] > _VERBLESS * seen.total())
        firsts = (word for word, seen in first.items() if seen == {True} and word.isalpha())
        listed = (
            verb for verb, seen in goes_on.items() if sum(seen) > max(1, 2 * seen.count(False))
        )
        return cls(verbs, numbers, frozenset(verbless), frozenset(firsts), frozenset(listed))

    @property
    def is_telegraphic(self) -> bool:
        return False

    def awaited(self, awaits: int | None) -> Awaited:
        return ANYTHING

    def ceiling(self, before: Phrase, phrase: Phrase, is_next: bool) -> float:
        return 1.0

    def _verb_in(self, shape: Shape) -> str:
        for before, word in zip(("", *shape.words), shape.words, strict=False):
            if isinstance(word, str) and word.isalpha() and word.islower():
                is_long = len(word) > _SHORT and not (
                    isinstance(before, Hole) and shape.key in self.numbers
                )
                if is_long or word in self.verbs:
                    return word
        return ""

    def _ends_series(self, shape: Shape) -> bool:
        """A short word, which is taken for an "and", and then a verb."""
        first, *rest = tokens_of(shape) or ("",)
        return first.isalpha() and len(first) <= _SHORT and self._verb_in(shape) in rest[:2]

    def _awaits(self, opener: Shape) -> bool:
        """A first word is more often an article than a verb, however long it is."""
        words = tokens_of(opener)
        return self.verbs.isdisjoint(words) and opener.value is None and opener.core[0] < 2

    def step(self, awaits: int | None, phrase: Phrase) -> tuple[int, float]:
        """Whether a verb is awaited after this phrase, and the chance that the phrase breaks it.

        The verb is awaited as 1 if the sentence needs it, and as 2 if it may do without.
        A series awaits its last verb as 3.
        """
        shape = phrase.shape
        if phrase.opens:
            may_lack = "" in self.verbless or _opening(shape) in self.verbless
            return self._awaits(shape) * (1 + may_lack), 0.0
        if shape.key == STOP:
            return 0, BROKEN * (awaits in (1, _SERIES))
        if phrase.joint:
            return 0, BROKEN * bool(awaits)
        if not (verb := self._verb_in(shape)):
            return awaits or 0, 0.0
        if awaits == _SERIES and not self._ends_series(shape):
            return _SERIES, BROKEN * (verb in self.first_verbs)
        is_open = not awaits and verb in self.listed and tokens_of(shape)[:2] == (",", verb)
        return _SERIES * is_open, BROKEN * (awaits not in (1, 2) and verb in self.first_verbs)


def _opening(opener: Shape) -> str:
    return " ".join(tokens_of(opener)[:1])


Syntax = EnglishSyntax | AnySyntax
