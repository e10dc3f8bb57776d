"""Replacing the values in a text with their slots (Dunn, section 3.1)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mountain.baselines import words
from mountain.meaning import Fact, Meaning, Pair
from mountain.text.words import GLUE, bare, is_glued

# Texts that spell out a slot's value less often than this do so by chance.
_LEAST_SHARE_SPELLED_OUT = 0.2


@dataclass(frozen=True, slots=True)
class Entry:
    """A fact or a qualifier, and its placeholder. A qualifier's `slot` is `parent|qualifier`."""

    slot: str
    placeholder: str
    fact: Fact


@dataclass(frozen=True, slots=True)
class Sentence:
    """A delexicalised sentence, and its token sentence: the placeholders alone."""

    words: tuple[str, ...]

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple(bare(word) for word in self.words if words.is_placeholder(word))


def entries(meaning: Meaning) -> list[Entry]:
    """The values of one slot share a placeholder, as in the paper."""
    return [Entry(slot, words.placeholder(slot), fact) for slot, fact in _flattened(meaning)]


def numbered_entries(meaning: Meaning) -> list[Entry]:
    """Each value has its own placeholder, so that a text can leave out or reorder any of them."""
    seen: Counter[str] = Counter()
    numbered = []
    for slot, fact in _flattened(meaning):
        name = f"{slot}@{fact.group}" if fact.group else slot
        seen[name] += 1
        numbered.append(Entry(slot, words.placeholder(f"{name}#{seen[name]}"), fact))
    return numbered


def _flattened(meaning: Meaning) -> Iterator[tuple[str, Fact]]:
    for fact in meaning.facts:
        yield fact.slot, fact
        for qualifier in fact.qualifiers:
            yield f"{fact.slot}|{qualifier.slot}", qualifier


class _Finder:
    """Finds the values of one meaning in its text, the longest first, ignoring letter case."""

    def __init__(self, wanted: Sequence[Entry]) -> None:
        self.found: set[int] = set()
        self._wanted = wanted
        self._last = -1
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for index, entry in enumerate(wanted):
            if spelling := _spelling(words.split(entry.fact.value or "")):
                self._holders[spelling].append(index)
                self._lengths[spelling[0]].add(len(spelling))

    def replace(self, text: str) -> Sentence:
        tokens = words.split(text)
        spelling = _spelling(tokens)
        replaced = []
        start = 0
        while start < len(tokens):
            for length in sorted(self._lengths.get(spelling[start], ()), reverse=True):
                if holders := self._holders.get(spelling[start : start + length]):
                    glue = GLUE if is_glued(tokens[start]) else ""
                    replaced.append(glue + self._choose(holders).placeholder)
                    start += length
                    break
            else:
                replaced.append(tokens[start])
                start += 1
        return Sentence(tuple(replaced))

    def _choose(self, holders: list[int]) -> Entry:
        """Of the entries with one value, the next that the text has not yet said."""
        self._last = min(holders, key=lambda index: (index in self.found, index <= self._last))
        self.found.add(self._last)
        return self._wanted[self._last]


def _spelling(tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(bare(token).casefold() for token in tokens)


def delexicalise(texts: Iterable[str], wanted: Sequence[Entry]) -> list[Sentence]:
    finder = _Finder(wanted)
    return [finder.replace(text) for text in texts]


def spelled_out(pair: Pair) -> list[tuple[Entry, bool]]:
    """Each entry of a pair, and whether the text holds its value."""
    wanted = entries(pair.meaning)
    finder = _Finder(wanted)
    finder.replace(pair.text)
    return [(entry, index in finder.found) for index, entry in enumerate(wanted)]


def is_seldom(spelled: int, total: int) -> bool:
    return spelled < _LEAST_SHARE_SPELLED_OUT * total


def uncopied_slots(pairs: Iterable[Pair]) -> frozenset[str]:
    """The slots whose values the texts paraphrase or leave unsaid."""
    total: Counter[str] = Counter()
    spelled: Counter[str] = Counter()
    for pair in pairs:
        found = spelled_out(pair)
        total.update({entry.slot for entry, _ in found})
        spelled.update({entry.slot for entry, said in found if said})
    return frozenset(slot for slot in total if is_seldom(spelled[slot], total[slot]))


def copied(wanted: Iterable[Entry], uncopied: frozenset[str]) -> list[Entry]:
    return [entry for entry in wanted if entry.fact.value and entry.slot not in uncopied]
