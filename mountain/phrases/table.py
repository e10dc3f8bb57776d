"""The phrase table: phrases by their unit, and whole passages by the units that they say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from mountain.language.source import Unit
from mountain.phrases.phrase import STOP, Passage, Phrase

# An act, a key, and the value of a wording or "" for a hole.
Symbol = tuple[str, str, str]
_HOLE = ""


@dataclass(eq=False, slots=True)
class Node:
    """In a trie of sorted symbols: the passages that have just those so far, and the ways on."""

    passages: list[Passage] = field(default_factory=list)
    next: dict[Symbol, Node] = field(default_factory=dict)


def _symbols(phrase: Phrase, act: str) -> tuple[Symbol, ...]:
    shape = phrase.shape
    own = act, shape.key, _HOLE if shape.value is None else "=" + shape.value
    return () if shape.key == STOP else (own, *[(act, k, "=" + v) for k, v in shape.also])


class PhraseTable:
    """Phrases and passages come best first. `uses` counts each key in the corpus."""

    def __init__(
        self, phrases: Sequence[Phrase], passages: Sequence[Passage], uses: dict[str, float]
    ) -> None:
        self.phrases, self.passages, self.uses = phrases, passages, uses
        self._by_unit: dict[tuple[str, str | None], list[Phrase]] = defaultdict(list)
        self._by_key: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            self._by_key[phrase.shape.key].append(phrase)
            self._by_unit[phrase.shape.key, phrase.shape.value].append(phrase)
        self._by_symbols: dict[tuple[Symbol, ...], list[Passage]] = defaultdict(list)
        said = cache(_symbols)
        for passage in passages:
            symbols = sorted(chain.from_iterable(map(said, passage.phrases, passage.acts)))
            self._by_symbols[tuple(symbols)].append(passage)
        self._root, self.nodes = Node(), list[Node]()
        for each, own in self._by_symbols.items():
            node = self._root
            for symbol in each:
                node = node.next.get(symbol) or node.next.setdefault(symbol, Node())
            node.passages = own
            self.nodes.append(node)
        self._symbols = frozenset(chain.from_iterable(self._by_symbols))
        self._in_passing = {each for phrase in phrases for each in phrase.shape.also}
        self.acts = frozenset(act for phrase in phrases for act in phrase.acts)

    def of(self, key: str, value: str | None) -> Sequence[Phrase]:
        return self._by_unit.get((key, value), ())

    def of_key(self, key: str) -> Sequence[Phrase]:
        return self._by_key.get(key, ())

    def passages_of(self, symbols: tuple[Symbol, ...]) -> Sequence[Passage]:
        return self._by_symbols.get(symbols, ())

    def questions(self, act: str) -> Iterator[tuple[Phrase, ...]]:
        """The act's passages that ask about one copied value."""
        for each, passages in self._by_symbols.items():
            if len(each) == 1 and each[0][0] == act and each[0][2] == _HOLE:
                yield from (p.phrases for p in passages if p.phrases[-1].tokens == ("?",))

    def says(self, key: str, value: str, copies: bool) -> bool:
        is_worded = (key, value) in self._by_unit or (key, value) in self._in_passing
        return is_worded or copies and (key, None) in self._by_unit

    def says_in_passing(self, key: str, value: str) -> bool:
        return (key, value) in self._in_passing

    def prior(self, phrase: Phrase) -> float:
        return phrase.count / self.uses[phrase.shape.key]

    def passages_within(
        self, units: Sequence[tuple[int, Unit]], most: int, is_all: bool
    ) -> Iterator[tuple[int, tuple[int, ...], Node]]:
        """Each choice among the numbered units that some passages say, up to `most` tries."""
        offers = [((unit.act, unit.key, "=" + unit.value), number) for number, unit in units]
        offers += [((unit.act, unit.key, _HOLE), number) for number, unit in units if unit.copies]
        # Each with the place of the next. Most values have no wording, so they lead nowhere.
        known = sorted(each for each in offers if each[0] in self._symbols)
        steps = [(symbol, number, place) for place, (symbol, number) in enumerate(known, 1)]
        waiting: list[tuple[Node, int, tuple[int, ...], int]] = [(self._root, 0, (), 0)]
        while waiting and (most := most - 1):
            node, covers, numbers, start = waiting.pop()
            if node.passages and (not is_all or len(numbers) == len(units)):
                yield covers, numbers, node
            for symbol, number, place in steps[start:] if node.next else ():
                if (child := node.next.get(symbol)) and not covers >> number & 1:
                    waiting.append((child, covers | 1 << number, (*numbers, number), place))
                    if is_all:
                        break
