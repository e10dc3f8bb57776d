"""Keeping a sentence whole over more words than the language model sees.

Nothing here knows grammar. A phrase is optional if sentences occur both with and without one that
starts like it. What is left of a sentence without those is its skeleton: "the train ... leaves",
"there is a train". A skeleton that no text had probably has two verbs, or none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mountain.language.source import END
from mountain.text.words import plain

# The share of a head's uses that must have a twin sentence without it.
_OPTIONAL_SHARE = 0.2
_ROUNDS = 4
# Closes a whole skeleton.
_WHOLE = "."


@dataclass(frozen=True)
class Skeletons:
    """`known` holds each head that followed each beginning of a skeleton. Empty, it allows all."""

    optional: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[tuple[str, ...]]]) -> Skeletons:
        """Each sentence is given as the words of its phrases, without the one that ends it."""
        seen = Counter((phrases[0], tuple(map(_head, phrases[1:]))) for phrases in sentences)
        optional: set[str] = set()
        for _ in range(_ROUNDS):
            optional |= set(_optional_heads(_reduced(seen, optional)))
        steps: Counter[str] = Counter()
        for (opener, heads), count in seen.items():
            skeleton = _opening(opener, optional)
            for head in (*heads, _WHOLE):
                steps[f"{skeleton} + {head}"] += count
                skeleton += "" if head in optional else f" {head}"
        # In a large corpus, some writer has taken any step.
        known = {step for step, count in steps.items() if count > seen.total() // 4000}
        return cls(frozenset(optional), frozenset(known))

    def step(self, skeleton: str, name: str, words: tuple[str, ...]) -> tuple[str, bool]:
        """The skeleton after one more phrase, and whether this phrase took it off the known ones."""
        if not self.known or (name == END and not skeleton):
            return "", False
        if not skeleton:
            return _opening(words, self.optional), False
        head = _WHOLE if name == END else _head(words)
        is_new = f"{skeleton} + {head}" not in self.known
        if name == END:
            return "", is_new
        return skeleton if is_new or head in self.optional else f"{skeleton} {head}", is_new


def _head(words: tuple[str, ...]) -> str:
    """The first word, which for a bare value is the same whatever its slot."""
    first = next((word for word in map(plain, words) if word != ","), ",")
    return "{}" if first[0] == "{" else first


def _opening(words: tuple[str, ...], optional: Iterable[str]) -> str:
    """The words before the first value, less a preposition that leads up to it."""
    said = []
    for word in map(plain, words):
        if word[0] == "{":
            break
        said.append(word)
    if len(said) > 1 and said[-1] in optional:
        said.pop()
    return " ".join(said) or "{}"


def _reduced(
    seen: Counter[tuple[tuple[str, ...], tuple[str, ...]]], optional: set[str]
) -> Counter[tuple[str, ...]]:
    skeletons: Counter[tuple[str, ...]] = Counter()
    for (opener, heads), count in seen.items():
        kept = (head for head in heads if head not in optional)
        skeletons[*_opening(opener, optional).split(), *kept] += count
    return skeletons


def _optional_heads(skeletons: Counter[tuple[str, ...]]) -> Iterator[str]:
    uses: Counter[str] = Counter()
    twinned: Counter[str] = Counter()
    for skeleton, count in skeletons.items():
        for index, head in enumerate(skeleton[1:], 1):
            uses[head] += count
            twinned[head] += min(count, 3 * skeletons[skeleton[:index] + skeleton[index + 1 :]])
    return (head for head, count in uses.items() if twinned[head] >= _OPTIONAL_SHARE * count)
