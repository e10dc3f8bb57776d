"""Telling the wordings of a value from those of its slot's other values."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from mountain.language.delexicalise import is_placeholder
from mountain.language.settings import COPIED, OPTIONAL
from mountain.language.source import DONT_CARE, TokenType
from mountain.language.wordings import Wordings
from mountain.text.words import plain

# A wording this much likelier of another value is a slip in the corpus.
_OUTVOTED = 0.2


class Rivals:
    def __init__(
        self, said: Mapping[tuple[TokenType, tuple[str, ...]], int], wordings: Wordings
    ) -> None:
        """`said` counts the words with which each token that is not copied was voiced."""
        self._cues = wordings.cues
        self._votes: dict[tuple[str, Hashable], Counter[str]] = defaultdict(Counter)
        self._mentions: Counter[str] = Counter()
        # Pooled over slots, since "no" is said in much the same way of each.
        self._answers: Counter[str] = Counter()
        words_of: dict[str, Counter[str]] = defaultdict(Counter)
        for (token, words), times in said.items():
            self._mentions[token.key] += times
            if answer := _answer(token):
                self._answers[answer] += times
                words_of[answer].update(dict.fromkeys(map(plain, words), times))
        # A word seen once is mostly chance, but a value's first examples have no others.
        self._of_scarce = {
            plain(word) for token, words in said if self._mentions[token.key] < 4 for word in words
        }
        self._markers = {answer: self._marking(answer, words_of) for answer in ("no", DONT_CARE)}
        self._marked: Counter[str] = Counter()
        for (token, words), times in said.items():
            self._marked[_answer(token)] += times * self._is_marked(token, words)
            for ballot in self._ballots(token, words):
                self._votes[token.slot, ballot][token.key] += times

    def outvoting(self, token: TokenType, words: Sequence[str]) -> str:
        """The key of another value of the slot, if these words are much likelier of that one."""
        if token.kind == COPIED or not token.slot or any(map(is_placeholder, words)):
            return ""
        for ballot in self._ballots(token, words):
            votes = self._votes.get((token.slot, ballot), Counter())
            own = votes[token.key] / max(self._mentions[token.key], 1)
            for key, count in votes.items():
                if count >= 3 and own < _OUTVOTED * count / (self._mentions[key] + 2):
                    return key
                # A "no" in words that also say "yes" has lost its negation.
                if _answer(token) == "no" and key.endswith("=yes") and count >= votes[token.key]:
                    return key
        return ""

    def lacks_its_marker(self, token: TokenType, words: Sequence[str]) -> bool:
        """Whether words for "no" or "don't care" have lost what sets them apart from "yes"."""
        answer = _answer(token)
        usual = self._marked[answer] >= max(4, 0.75 * self._answers[answer])
        return usual and not self._is_marked(token, words)

    def _is_marked(self, token: TokenType, words: Sequence[str]) -> bool:
        markers = self._markers.get(_answer(token))
        return markers is not None and not markers.isdisjoint(map(plain, words))

    def _marking(self, answer: str, words_of: Mapping[str, Counter[str]]) -> frozenset[str]:
        positive, total = words_of.get("yes", Counter()), self._answers["yes"]
        return frozenset(
            word
            for word, count in words_of.get(answer, Counter()).items()
            if word[-1].isalnum()
            and (count > 1 or word in self._of_scarce or word in self._cues)
            and positive[word] / (total + 1) <= 0.1 * count / self._answers[answer]
            and (word not in self._cues or any(c[-1] != "}" for c in self._cues[word].causes))
        )

    def _ballots(self, token: TokenType, words: Sequence[str]) -> list[Hashable]:
        """Taken together, since a wording for "yes" is often part of one for "no"."""
        said = [plain(word) for word in words]
        if token.kind == OPTIONAL:
            return [tuple(said), *dict.fromkeys(said)] if said else []
        markers = self._markers.get(_answer(token), ())
        telling = frozenset(word for word in said if word in self._cues or word in markers)
        return [telling] if telling else []


def _answer(token: TokenType) -> str:
    return "" if token.copies or token.kind == OPTIONAL else token.key.rpartition("=")[2]
