"""Keeping a sentence whole over more words than the language model sees.

Nothing here knows grammar. A phrase is optional if sentences occur both with and without one that
starts like it. What is left of a sentence without those is its skeleton: "the train ... leaves",
"there is a train". A skeleton that no text had probably has two verbs, or none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from mountain.language.source import END
from mountain.text.words import plain

# The share of a head's uses that must have a twin sentence without it.
_OPTIONAL_SHARE = 0.2
_ROUNDS = 4
# Closes a whole skeleton.
_WHOLE = "."
_UNKNOWN = "?"


@dataclass(frozen=True)
class Skeletons:
    """`known` holds each head that followed each beginning of a skeleton. Empty, it allows all."""

    optional: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[tuple[str, ...]]]) -> Skeletons:
        """Each sentence is given as the words of its phrases, without the one that ends it."""
        detailed = Counter((first, tuple(map(_start, rest))) for first, *rest in sentences)
        seen: Counter[tuple[tuple[str, ...], tuple[str, ...]]] = Counter()
        for (opener, starts), count in detailed.items():
            seen[opener, tuple(head for head, _ in starts)] += count
        optional: set[str] = set()
        for _ in range(_ROUNDS):
            optional |= set(_optional_heads(_reduced(seen, optional)))
        steps: Counter[str] = Counter()
        for (opener, starts), count in detailed.items():
            skeleton = _opening(opener, optional)
            steps[skeleton] += count
            for head, second in (*starts, (_WHOLE, "")):
                steps[f"{skeleton} + {head}"] += count
                steps[f"{skeleton} + {head} {second}"] += count
                skeleton += "" if head in optional else f" {head}"
        # In a large corpus, some writer has taken any step.
        known = {step for step, count in steps.items() if count > seen.total() // 4000}
        return cls(frozenset(optional), frozenset(known))

    def step(self, skeleton: str, name: str, words: tuple[str, ...]) -> tuple[str, float]:
        """The skeleton after one more phrase, and how new that step is, from 0 to 1."""
        if not self.known or (name == END and not skeleton):
            return "", 0.0
        if not skeleton:
            opening = _opening(words, self.optional)
            return opening if opening in self.known else _UNKNOWN, 0.0
        if skeleton == _UNKNOWN:
            # Nothing shows how such a sentence goes on, so the sooner it ends the better.
            return ("", 0.0) if name == END else (skeleton, 0.5)
        head, second = (_WHOLE, "") if name == END else _start(words)
        step = f"{skeleton} + {head}"
        novelty = 1.0 if step not in self.known else 0.5 * (f"{step} {second}" not in self.known)
        if name == END:
            return "", novelty
        return skeleton if novelty == 1 or head in self.optional else f"{skeleton} {head}", novelty


@lru_cache(maxsize=10_000)
def _start(words: tuple[str, ...]) -> tuple[str, str]:
    """The head, which is the first word, and the next. All values count as one word."""
    said = ["{}" if word[0] == "{" else word for word in map(plain, words) if word != ","]
    head, second, *_ = (*said, "", "")
    return head, second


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
