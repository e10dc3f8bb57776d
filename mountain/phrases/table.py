"""The phrase table: phrases by their unit, and whole passages by the units that they say."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

from mountain.language.source import Unit
from mountain.phrases.phrase import STOP, Passage, Phrase

# An act, a key, and the value of a wording or "" for a hole.
Symbol = tuple[str, str, str]
_HOLE = ""
# By each next symbol. Under None are the symbols so far, if some passages have just those.
_Trie = dict[Symbol | None, Any]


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
        self._trie: _Trie = {}
        for each in self._by_symbols:
            node = self._trie
            for symbol in each:
                node = node.setdefault(symbol, {})
            node[None] = each
        self._in_passing = {each for phrase in phrases for each in phrase.shape.also}
        self.acts = frozenset(act for phrase in phrases for act in phrase.acts)

    def of(self, key: str, value: str | None) -> Sequence[Phrase]:
        return self._by_unit.get((key, value), ())

    def of_key(self, key: str) -> Sequence[Phrase]:
        return self._by_key.get(key, ())

    @property
    def passage_symbols(self) -> Iterable[tuple[Symbol, ...]]:
        return self._by_symbols.keys()

    def passages_of(self, symbols: tuple[Symbol, ...]) -> Sequence[Passage]:
        return self._by_symbols.get(symbols, ())

    def questions(self, act: str) -> Iterator[tuple[Phrase, ...]]:
        """The act's passages that ask about one copied value."""
        for each, passages in self._by_symbols.items():
            if len(each) == 1 and each[0][0] == act and each[0][2] == _HOLE:
                yield from (p.phrases for p in passages if p.phrases[-1].tokens == ("?",))

    def says(self, key: str, value: str, copies: bool) -> bool:
        names = (key, value), (key, None if copies else value)
        return (key, value) in self._in_passing or any(name in self._by_unit for name in names)

    def says_in_passing(self, key: str, value: str) -> bool:
        return (key, value) in self._in_passing

    def prior(self, phrase: Phrase) -> float:
        return phrase.count / self.uses[phrase.shape.key]

    def passages_within(
        self, units: Sequence[tuple[int, Unit]], most: int, is_all: bool
    ) -> Iterator[tuple[int, tuple[int, ...], tuple[Symbol, ...]]]:
        """Each choice among the numbered units that some passages say, up to `most` tries."""
        offers = [((unit.act, unit.key, "=" + unit.value), number) for number, unit in units]
        offers += [((unit.act, unit.key, _HOLE), number) for number, unit in units if unit.copies]
        offers.sort()
        waiting: list[tuple[_Trie, int, tuple[int, ...], int]] = [(self._trie, 0, (), 0)]
        while waiting and (most := most - 1):
            node, covers, numbers, start = waiting.pop()
            if None in node and (not is_all or len(numbers) == len(units)):
                yield covers, numbers, node[None]
            for index in range(start, len(offers)):
                symbol, number = offers[index]
                if symbol in node and not covers >> number & 1:
                    waiting.append(
                        (node[symbol], covers | 1 << number, (*numbers, number), index + 1)
                    )
                    if is_all:
                        break
