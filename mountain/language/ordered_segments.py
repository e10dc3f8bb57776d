"""Cutting a text that follows the order of its input.

Copied values are fixed points. The words between two of them are shared out among the tokens
between, in order, by a word-translation model (IBM model 1) learned from all such gaps.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mountain.language.delexicalise import Draft
from mountain.language.segments import Segment
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED
from mountain.language.source import END_TOKEN, Token
from mountain.language.tails import Tails
from mountain.text.words import is_glued, is_stop, plain

_ITERATIONS = 6
# A copied value, or the end of the text, needs few words of its own.
_CLOSING_PRIOR = 0.1


@dataclass(frozen=True, slots=True)
class _Gap:
    """`words[start:stop]` belong to `tokens`, the last of which then runs on to `end`."""

    tokens: tuple[Token, ...]
    start: int
    stop: int
    end: int


class OrderedSegmenter:
    def __init__(self, drafts: Iterable[Draft], tails: Tails) -> None:
        self._tails = tails
        self._chance: dict[tuple[str, str], float] = {}
        gaps = Counter(
            (tuple(map(_label, gap.tokens)), tuple(map(plain, draft.words[gap.start : gap.stop])))
            for draft in drafts
            for gap in self._gaps(draft)
        )
        self._owner = _owners(gaps)
        for _ in range(_ITERATIONS):
            counts: dict[tuple[str, str], float] = defaultdict(float)
            totals: dict[str, float] = defaultdict(float)
            for (tokens, words), times in gaps.items():
                for word in words:
                    shares = self._shares(word, tokens)
                    scale = times / sum(shares)
                    for (name, _), share in zip(tokens, shares, strict=True):
                        counts[name, word] += share * scale
                        totals[name] += share * scale
            self._chance = {key: count / (totals[key[0]] + 1) for key, count in counts.items()}

    def segments(self, draft: Draft) -> list[Segment]:
        segments = []
        for gap in self._gaps(draft):
            cuts = self._cuts(draft, gap)
            for token, start, end in zip(gap.tokens[:-1], cuts, cuts[1:], strict=False):
                segments.append(Segment(token, start, start, end))
            segments.append(Segment(gap.tokens[-1], cuts[-1], gap.stop, gap.end))
        return segments

    def _gaps(self, draft: Draft) -> Iterator[_Gap]:
        places = {id(site.token): position for position, site in draft.sites.items()}
        waiting: list[Token] = []
        cursor, length = 0, len(draft.words)
        for token in draft.source.tokens:
            position = places.get(id(token))
            if position is not None:
                limit = next((p for p in range(position + 1, length) if p in draft.sites), length)
                end = self._tails.end(draft, token, position, limit)
                while end < limit and is_glued(draft.words[end]) and draft.words[end][-1].isalpha():
                    end += 1
                yield _Gap((*waiting, token), cursor, position, end)
                waiting, cursor = [], end
            elif token.kind != COPIED:
                waiting.append(token)
        stop = length - (length > cursor and is_stop(draft.words[-1]))
        yield _Gap((*waiting, END_TOKEN), cursor, stop, length)

    def _shares(self, word: str, tokens: tuple[tuple[str, str], ...]) -> list[float]:
        owner = self._owner.get(word)
        shares = [self._chance.get((name, word), 0) + 1e-6 + (name == owner) for name, _ in tokens]
        shares[-1] *= _CLOSING_PRIOR
        return shares

    def _cuts(self, draft: Draft, gap: _Gap) -> list[int]:
        """Where each token's words start, by the Viterbi algorithm."""
        labels = tuple(map(_label, gap.tokens))
        words = draft.words[gap.start : gap.stop]
        scores = [[math.log(s) for s in self._shares(plain(word), labels)] for word in words]
        # best[n] is the best way for the tokens so far to take the first n words.
        best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
        for index, token in enumerate(gap.tokens):
            needs_words = token.kind == PARAPHRASED and index < len(gap.tokens) - 1
            grown: dict[int, tuple[float, list[int]]] = {}
            for taken, (score, cuts) in best.items():
                for end in range(taken, len(words) + 1):
                    total = score - 30 * (needs_words and end == taken)
                    if end not in grown or total > grown[end][0]:
                        grown[end] = (total, [*cuts, gap.start + taken])
                    score += scores[end][index] if end < len(words) else 0
            best = grown
        return best[len(words)][1]


def _owners(gaps: Counter[tuple[tuple[tuple[str, str], ...], tuple[str, ...]]]) -> dict[str, str]:
    """A word that mostly goes with one value belongs to that value's token, even when misused."""
    with_word: Counter[str] = Counter()
    with_label: Counter[tuple[str, str]] = Counter()
    with_both: Counter[tuple[str, tuple[str, str]]] = Counter()
    for (labels, words), times in gaps.items():
        with_word.update(dict.fromkeys(words, times))
        with_label.update(dict.fromkeys(labels, times))
        with_both.update({(word, label): times for word in words for label in labels if label[1]})
    return {
        word: label[0]
        for (word, label), count in with_both.items()
        if count
        >= max(3, 0.6 * with_word[word], 3 * with_word[word] * with_label[label] / gaps.total())
    }


def _label(token: Token) -> tuple[str, str]:
    """The name, and the value if words may depend on it."""
    # The first group's optional values would attract whatever usually follows that group.
    telling = token.kind == PARAPHRASED or (token.kind == OPTIONAL and token.group > 1)
    return token.name, token.key if telling and token.facts else ""
