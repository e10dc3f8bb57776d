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
# With fewer examples, a value may also take the phrases of its slot's other values.
_ENOUGH = 8


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """Words that voice one token from `voiced` on.

    One condition of each set in `requires` must hold, and none of `forbids`. The next phrase
    fits if `ending` is among its `follows`, and is likelier to if `outcome[0]`, this phrase's
    number, is among its `seen_after`. `depths` says within how many brackets it may start.
    """

    words: tuple[str, ...]
    voiced: int
    requires: tuple[frozenset[str], ...]
    forbids: frozenset[str]
    ending: str
    follows: frozenset[str]
    seen_after: frozenset[str]
    depths: frozenset[int]
    outcome: Outcome

    def is_licensed(self, conditions: frozenset[str]) -> bool:
        return self.forbids.isdisjoint(conditions) and not any(
            needed.isdisjoint(conditions) for needed in self.requires
        )


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """The phrases that are true at one place. `spliced` grows as they are borrowed from further."""

    phrases: tuple[Phrase, ...]
    outcomes: tuple[Outcome, ...]
    spliced: float
    # Each way that a phrase leads from one depth of brackets to another.
    passages: frozenset[tuple[int, int]]


@dataclass
class PhraseTable:
    """`links[name][previous]` lists indices into `phrases`. `examples` counts reworded values."""

    phrases: Sequence[Phrase]
    links: Mapping[str, Mapping[str, Sequence[int]]]
    examples: Mapping[str, int]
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
            [f"<after> {w}" for w in previous.values[-1].casefold().split()[-1:]]
            if previous and previous.values
            else (),
            (LAST,) if last else (),
            () if self.examples.get(token.key, 0) >= _ENOUGH else (NEW_VALUE,),
        )
        return self._licensed(token.name, link, source.act, conditions & relevant)

    def _find(self, name: str, link: str, act: str, conditions: frozenset[str]) -> Offer:
        nearest_first = (in_act(link, act), link, by_analogy(link), _stand_in(link))
        for spliced, key in zip((0.0, 0.5, 1.0, 1.5), nearest_first, strict=True):
            listed = (self.phrases[index] for index in self.links[name].get(key, ()))
            if phrases := tuple(phrase for phrase in listed if phrase.is_licensed(conditions)):
                passages = frozenset((d, d + brackets(p.words)) for p in phrases for d in p.depths)
                return Offer(phrases, tuple(p.outcome for p in phrases), spliced, passages)
        return _NOTHING


_NOTHING = Offer((), (), 0.0, frozenset())


def opening(source: Source, first: bool) -> str:
    """How a sentence opens shows its act, so those phrases are never shared between acts."""
    return f"{START if first else END}{source.act}"


@lru_cache(maxsize=10_000)
def brackets(words: tuple[str, ...]) -> int:
    """How many more brackets the words open than they close."""
    return sum((word[-1] in "(（") - (word[-1] in ")）") for word in words)


def in_act(link: str, act: str) -> str:
    return link if link.startswith("<") or act == "()" else link + act


def by_analogy(link: str) -> str:
    return f"<like> {link}"


def edges(values: Iterable[str]) -> list[str]:
    """The first and last words of a value, which its neighbours must not repeat."""
    words = " ".join(values).casefold().split()
    return [f"<starts> {words[0]}", f"<ends> {words[-1]}"] if words else []


def _stand_in(link: str) -> str:
    if link.startswith(START):
        return END + link.removeprefix(START)
    return START + link.removeprefix(END) if link.startswith(END) else ANY
