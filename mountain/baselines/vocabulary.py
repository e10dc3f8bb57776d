"""Numbers for the tokens that the network knows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mountain.baselines import words

PADDING, UNKNOWN, BOUNDARY = range(3)
_RESERVED = 3


class Vocabulary:
    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = tuple(tokens)
        self.placeholders = tuple(filter(words.is_placeholder, tokens))
        self._numbers = {token: number for number, token in enumerate(tokens, _RESERVED)}

    @classmethod
    def most_frequent(cls, tokens: Iterable[str], size: int | None = None) -> Vocabulary:
        """Every placeholder, and the `size` most frequent other tokens."""
        ranked = [token for token, _ in Counter(tokens).most_common()]
        others = [token for token in ranked if not words.is_placeholder(token)]
        return cls([*filter(words.is_placeholder, ranked), *others[:size]])

    def __len__(self) -> int:
        return _RESERVED + len(self.tokens)

    def __contains__(self, token: str) -> bool:
        return token in self._numbers

    def encode(self, tokens: Iterable[str]) -> tuple[int, ...]:
        return tuple(self._numbers.get(token, UNKNOWN) for token in tokens)

    def decode(self, numbers: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.tokens[number - _RESERVED] for number in numbers)


@dataclass(frozen=True)
class Vocabularies:
    source: Vocabulary
    target: Vocabulary

    def encode_source(self, positions: Iterable[tuple[str, str]]) -> tuple[tuple[int, ...], ...]:
        """A hidden or unseen value is padding, whose embedding adds nothing to its token's."""
        return tuple(
            self.source.encode((token, value))
            if value in self.source
            else (*self.source.encode((token,)), PADDING)
            for token, value in positions
        )
