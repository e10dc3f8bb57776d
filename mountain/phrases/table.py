"""The phrase table: for each token, and each token before it, the words that lead there."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from mountain.language.source import END, START, Source, Token, conditions_at
from mountain.phrases.choice import Outcome

# Conditions that the table adds to those of the input.
LAST, NEW_VALUE = "<last>", "<new value>"
# In place of the previous token: the phrase stands on its own in the middle of a sentence.
ANY = "<any>"


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that voice one token from `voiced` on.

    One condition of each set in `requires` must hold, and none of `forbids`. The next phrase
    fits if `ending` is among its `follows`.
    """

    words: tuple[str, ...]
    voiced: int
    requires: tuple[frozenset[str], ...]
    forbids: frozenset[str]
    ending: str
    follows: frozenset[str]
    outcome: Outcome

    def is_licensed(self, conditions: frozenset[str]) -> bool:
        return self.forbids.isdisjoint(conditions) and not any(
            needed.isdisjoint(conditions) for needed in self.requires
        )


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """The phrases that are true at one place. `spliced`: none was seen after this token."""

    phrases: tuple[Phrase, ...]
    outcomes: tuple[Outcome, ...]
    spliced: bool


@dataclass
class PhraseTable:
    """`links[name][previous]` lists indices into `phrases`."""

    phrases: Sequence[Phrase]
    links: Mapping[str, Mapping[str, Sequence[int]]]
    known_values: frozenset[str]
    _relevant: dict[str, frozenset[str]] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        for name, links in self.links.items():
            phrases = [self.phrases[index] for index in set().union(*links.values())]
            self._relevant[name] = frozenset().union(
                *(needed for phrase in phrases for needed in (*phrase.requires, phrase.forbids))
            )
        self._licensed = lru_cache(maxsize=20_000)(self._find)

    def offer(
        self, source: Source, previous: Token | None, token: Token, link: str, last: bool = False
    ) -> Offer:
        """`link` is the previous token's name, or what `opening` gives at a sentence's start."""
        relevant = self._relevant.get(token.name)
        if relevant is None:
            return _NOTHING
        conditions = conditions_at(source, previous, token).union(
            edges(token.values),
            (LAST,) if last else (),
            () if token.key in self.known_values else (NEW_VALUE,),
        )
        return self._licensed(token.name, link, conditions & relevant)

    def _find(self, name: str, link: str, conditions: frozenset[str]) -> Offer:
        for spliced, key in enumerate((link, _stand_in(link))):
            listed = (self.phrases[index] for index in self.links[name].get(key, ()))
            if phrases := tuple(phrase for phrase in listed if phrase.is_licensed(conditions)):
                return Offer(phrases, tuple(phrase.outcome for phrase in phrases), bool(spliced))
        return _NOTHING


_NOTHING = Offer((), (), False)


def opening(source: Source, first: bool) -> str:
    """How a sentence opens shows its act, so those phrases are never shared between acts."""
    return f"{START if first else END}{source.act}"


def edges(values: Iterable[str]) -> list[str]:
    """The first and last words of a value, which its neighbours must not repeat."""
    words = " ".join(values).casefold().split()
    return [f"<starts> {words[0]}", f"<ends> {words[-1]}"] if words else []


def _stand_in(link: str) -> str:
    if link.startswith(START):
        return END + link.removeprefix(START)
    return START + link.removeprefix(END) if link.startswith(END) else ANY
