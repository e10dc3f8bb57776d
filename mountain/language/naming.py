"""Whether a phrase shows which slot its value belongs to, and whether it has to."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from mountain.language.segments import SCARCE
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED
from mountain.language.source import TokenType, name_of
from mountain.language.wordings import Wordings
from mountain.text.words import plain

_ENOUGH_MENTIONS = 6


class Naming:
    def __init__(
        self,
        said: Mapping[tuple[TokenType, tuple[str, ...]], int],
        wordings: Wordings,
        slots_with: Mapping[str, set[str]],
    ) -> None:
        """`said` counts the words with which each token was voiced."""
        self._wordings = wordings
        self._slots_with = slots_with
        self._named: dict[str, Counter[bool]] = defaultdict(Counter)
        self._mentions: Counter[str] = Counter()
        self._words: dict[str, Counter[str]] = defaultdict(Counter)
        for (token, words), times in said.items():
            self._mentions[token.key] += times
            self._words[token.key].update(dict.fromkeys(map(plain, words), times))
            for key in {token.key, _pool(token)}:
                self._named[key][self.names_its_slot(token, words)] += times

    def share(self, word: str, key: str) -> float:
        """The share of a token's mentions that hold the word; one mention counts for nothing."""
        count = self._words[key][word]
        return count / self._mentions[key] if count > 1 else 0.0

    def names_its_slot(self, token: TokenType, words: Sequence[str]) -> bool:
        wordings, own = self._wordings, (token.name, token.key, name_of(token.slot))
        for word in map(plain, words):
            cue, count = wordings.cues.get(word), wordings.count(word)
            if cue and not cue.is_general and not cue.causes.isdisjoint(own):
                return True
            # Too rare for statistics, a word may still be mostly this value's.
            if token.kind != COPIED and count < min(SCARCE, 2 * wordings.together(word, token.key)):
                return True
        return False

    def is_too_bare(self, token: TokenType, words: Sequence[str]) -> bool:
        """A bare "high" says nothing, where texts nearly always add what is high."""
        named = self._named[token.key]
        named = named if named.total() >= _ENOUGH_MENTIONS else self._named[_pool(token)]
        usually_named = token.kind != OPTIONAL and named[True] >= max(5, 0.8 * named.total())
        ambiguous = token.kind == PARAPHRASED and len(self._slots_with.get(token.value, ())) > 1
        return (usually_named or ambiguous) and not self.names_its_slot(token, words)

    def also_said_of(self, value: str) -> set[str]:
        """The names of the tokens of which this word is a value or a wording."""
        keys = [key for key in self._mentions if "=" in key and self.share(value, key) >= 0.02]
        return self._slots_with.get(value, set()) | {key.partition("=")[0] for key in keys}


def _pool(token: TokenType) -> str:
    """A rare value's wordings are judged with those of all values that are not copied."""
    return token.key if token.copies or token.kind == OPTIONAL else "*"
