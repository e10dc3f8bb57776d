"""The phrase table: for each token, and each token before it, the words that lead there."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from mountain.language.settings import Settings
from mountain.language.source import END, START, Source, Token, conditions_at
from mountain.phrases.choice import Outcome

# Conditions that the table adds to those of the input.
LAST, NEW_VALUE = "<last>", "<new value>"
# In place of the previous token: the phrase stands on its own in the middle of a sentence.
ANY = "<any>"
# With fewer examples, a value may also take the phrases of its slot's other values.
_ENOUGH = 8
# In splices: a phrase of this link and act, of another act, made by analogy, and of another link.
_DISTANCES = (0.0, 0.5, 1.0, 1.5)
_UNSUITED = 1.2


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """Words that voice one token from `voiced` on.

    One condition of each set in `requires` must hold, and none of `forbids`. The rest is about
    fit, not truth. If it has `suits`, it was seen only with those few values of its slot.
    `muddles` holds values, and tokens before them, where its value could be read as theirs.
    It fits after a phrase whose `ending` is among its `follows`. `seen_after` holds the numbers,
    `outcome[0]`, of the phrases that it followed; it `clings` to those if it starts by
    finishing their fact ("km long"). `depths` says within how many brackets it starts.
    """

    words: tuple[str, ...]
    voiced: int
    requires: tuple[frozenset[str], ...]
    forbids: frozenset[str]
    suits: frozenset[str]
    muddles: frozenset[str]
    ending: str
    follows: frozenset[str]
    seen_after: frozenset[str]
    clings: bool
    depths: frozenset[int]
    outcome: Outcome

    def is_licensed(self, conditions: frozenset[str]) -> bool:
        return self.forbids.isdisjoint(conditions) and not any(
            needed.isdisjoint(conditions) for needed in self.requires
        )


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """The phrases that are true at one place.

    `outcomes` may end with one more, for all that people say here and the table does not.
    `splices` grows with how far each is borrowed from. `passages` holds each way that they lead
    from one depth of brackets to another.
    """

    name: str = ""
    phrases: tuple[Phrase, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    splices: tuple[float, ...] = ()
    muddled: tuple[bool, ...] = ()
    passages: frozenset[tuple[int, int]] = frozenset()


_NOTHING = Offer()


class PhraseTable:
    """`links[name][previous]` indexes `phrases`. `examples` counts the values that recur."""

    def __init__(
        self,
        phrases: Sequence[Phrase],
        links: Mapping[str, Mapping[str, Sequence[int]]],
        examples: Mapping[str, int],
        settings: Settings,
    ) -> None:
        # After "is a small", people write a noun that may be barred. Unless the chance of that is
        # counted, whatever else can follow looks certain.
        self._counts_others = not settings.ordered and not settings.sparing
        self.phrases = phrases
        self.links = links
        self.examples = examples
        # Only these conditions can tell a token's phrases apart, so only they key the cache.
        self._relevant: dict[str, frozenset[str]] = {}
        for name, listed in links.items():
            own = [phrases[index] for index in set().union(*listed.values())]
            self._relevant[name] = frozenset().union(
                *(needed for p in own for needed in (*p.requires, p.forbids, p.suits, p.muddles))
            )
        self._licensed = lru_cache(maxsize=20_000)(self._find)

    def offer(
        self, source: Source, previous: Token | None, token: Token, link: str, last: bool = False
    ) -> Offer:
        """`link` is the previous token's name, or what `opening` gives at a sentence's start."""
        relevant = self._relevant.get(token.name)
        if relevant is None or previous is token:
            return _NOTHING
        more = [LAST] if last else []
        if token.values:
            first, final = edges(token.values[0], token.values[-1])
            more += (f"<starts> {first}", f"<ends> {final}")
        if previous and previous.values:
            more.append(f"<after> {edges(previous.values[0], previous.values[-1])[1]}")
            more.append(beside(token.key, link))
        if self.examples.get(token.key, 0) < _ENOUGH:
            more.append(NEW_VALUE)
        conditions = relevant & conditions_at(source, previous, token).union(more)
        known = token.key in self.examples
        return self._licensed(token.name, link, source.act, conditions, known)

    def _find(
        self, name: str, link: str, act: str, conditions: frozenset[str], known: bool
    ) -> Offer:
        nearest_first = (in_act(link, act), link, by_analogy(link), _stand_in(link))
        for distance, key in zip(_DISTANCES, nearest_first, strict=True):
            listed = (self.phrases[index] for index in self.links[name].get(key, ()))
            if phrases := tuple(phrase for phrase in listed if phrase.is_licensed(conditions)):
                unsuited = [
                    known and bool(p.suits) and p.suits.isdisjoint(conditions) for p in phrases
                ]
                # A full stop can go anywhere that leaves a whole sentence, which is judged later.
                distance /= 3 if name == END else 1
                others = [(f"{name} other", f"{name} <other>")] if self._counts_others else []
                return Offer(
                    name,
                    phrases,
                    (*(phrase.outcome for phrase in phrases), *others),
                    tuple(distance + _UNSUITED * flag for flag in unsuited),
                    tuple(not phrase.muddles.isdisjoint(conditions) for phrase in phrases),
                    frozenset((d, d + brackets(p.words)) for p in phrases for d in p.depths),
                )
        return _NOTHING


def opening(source: Source, first: bool) -> str:
    """How a sentence opens shows its act, so those phrases are never shared between acts."""
    return f"{START if first else END}{source.act}"


@lru_cache(maxsize=10_000)
def brackets(words: tuple[str, ...]) -> int:
    """How many more brackets the words open than they close."""
    return sum((word[-1] in "(（") - (word[-1] in ")）") for word in words)


def beside(key: str, previous: str) -> str:
    return f"{key} <after> {previous}"


def in_act(link: str, act: str) -> str:
    return link if link.startswith("<") or act == "()" else link + act


def by_analogy(link: str) -> str:
    return f"<like> {link}"


def edges(first_value: str, last_value: str) -> tuple[str, str]:
    """The first and last words of the values, which their neighbours must not repeat."""
    return first_value.split(None, 1)[0].casefold(), last_value.rsplit(None, 1)[-1].casefold()


def _stand_in(link: str) -> str:
    if link.startswith(START):
        return END + link.removeprefix(START)
    return START + link.removeprefix(END) if link.startswith(END) else ANY
