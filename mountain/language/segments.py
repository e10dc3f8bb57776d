"""Cutting a text into one segment for each token, in the order in which it mentions them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mountain.language.delexicalise import Draft
from mountain.language.settings import COPIED, Settings
from mountain.language.source import END_TOKEN, Token, TokenType, name_of
from mountain.language.tails import Tails
from mountain.language.values import inflects
from mountain.language.wordings import Wordings, names
from mountain.text.words import is_stop, plain

# With fewer examples of a fact than this, statistics alone cannot be trusted to find its words.
SCARCE = 12
# The most words of no import that may stand between two words of one wording.
_LONGEST_SKIP = 3


@dataclass(frozen=True, slots=True)
class Segment:
    """`draft.words[start:end]` lead up to `token` and voice it, from `voiced` on."""

    token: Token
    start: int
    voiced: int
    end: int


class FreeOrderSegmenter:
    """For texts that may mention their facts in any order."""

    def __init__(self, wordings: Wordings, tails: Tails, settings: Settings) -> None:
        self._wordings = wordings
        self._tails = tails
        self._sparing = settings.sparing
        self._known: dict[TokenType, dict[str, float]] = defaultdict(dict)

    def segments(self, draft: Draft) -> list[Segment]:
        cores = {position: site.token for position, site in draft.sites.items() if site.token}
        tokens = draft.source.tokens
        said = {id(token) for token in cores.values()}
        for token in tokens:
            if token.kind != COPIED and id(token) not in said:
                position = self._core(draft, token, cores)
                if position is not None:
                    cores[position] = token
        if tokens and not cores:
            if len(tokens) > 1 or tokens[0].kind == COPIED or not draft.words:
                return []
            # The text has nothing else to say, so all of it says this.
            last = len(draft.words) - (len(draft.words) > 1 and is_stop(draft.words[-1]))
            return [Segment(tokens[0], 0, 0, last), _end(last, len(draft.words))]
        return self._cut(draft, cores)

    def _cut(self, draft: Draft, cores: dict[int, Token]) -> list[Segment]:
        segments: list[Segment] = []
        cursor = 0
        for start, stop in _sentences(draft):
            inside = [position for position in range(start, stop) if position in cores]
            if self._sparing:
                cursor = start
            for position, limit in zip(inside, [*inside[1:], stop], strict=False):
                token = cores[position]
                if token.kind == COPIED:
                    first, end = position, self._tails.end(draft, token, position, limit)
                else:
                    end = self._reach(draft, token, range(position, limit), cores.get(limit)) + 1
                    if not token.values and limit == stop:
                        # No other fact follows, and a "not" may come late.
                        end = max(end, stop - is_stop(draft.words[stop - 1]))
                    before = range(position, max(cursor, start) - 1, -1)
                    first = self._reach(draft, token, before, None)
                segments.append(Segment(token, cursor, first, end))
                cursor = end
            if inside:
                segments.append(_end(cursor, stop))
                cursor = stop
        if not (self._sparing and segments):
            start = segments.pop().start if segments else 0
            segments.append(_end(start, len(draft.words)))
        return segments

    def _core(self, draft: Draft, token: Token, taken: dict[int, Token]) -> int | None:
        """The word that most surely voices a paraphrased token."""
        others = [other for other in draft.source.tokens if other is not token]
        best, core = 0.0, None
        for position, word in enumerate(draft.words):
            evidence = self._evidence(word := plain(word), token)
            if evidence <= best or position in taken or position in draft.sites:
                continue
            cue = self._wordings.cues.get(word)
            if cue and cue.is_general and evidence < math.inf and not names(word, token.slot):
                continue
            if word[-1].isalnum() and all(self._evidence(word, o) < evidence for o in others):
                best, core = evidence, position
        return core

    def _reach(self, draft: Draft, token: Token, positions: range, rival: Token | None) -> int:
        """The furthest of `positions` that still belongs to the wording at the first."""
        reached = positions[0]
        for position in positions[1:]:
            word = plain(draft.words[position])
            if abs(position - reached) > _LONGEST_SKIP + 1 or is_stop(word):
                break
            if self._evidence(word, token) or self._leans(word, token):
                contested = rival is not None and self._evidence(word, rival)
                if contested and positions.stop - position <= position - reached:
                    break
                reached = position
        return reached

    def _evidence(self, word: str, token: Token) -> float:
        """How surely the word voices the token."""
        known = self._known[token.type]
        if word not in known:
            known[word] = self._weigh(word, token)
        return known[word]

    def _weigh(self, word: str, token: Token) -> float:
        wordings = self._wordings
        cue = wordings.cues.get(word)
        if token.kind != COPIED and any(inflects(word, value) for value in token.values):
            return math.inf
        named = names(word, token.slot) and wordings.together(word, name_of(token.slot))
        if cue and not cue.causes.isdisjoint(token.conditions):
            # A word for "no" as such says little about which slot is meant.
            shared = all(cause[0] == "*" for cause in cue.causes & token.conditions)
            return 0.5 if shared else cue.strength * (2 if named else 1)
        scarce = not cue and wordings.examples(token.key) < SCARCE
        if named and token.kind != COPIED and (scarce or not token.values):
            return 8.0
        if token.kind == COPIED or not scarce:
            return 0.0
        return wordings.count(word) if wordings.only_with(word, token.key) else 0.0

    def _leans(self, word: str, token: Token) -> bool:
        """Whether a word might be what tells this value from the slot's others."""
        wordings = self._wordings
        if token.values or wordings.examples(token.key) >= SCARCE or not word[-1].isalnum():
            return False
        any_value = name_of(token.slot)
        unshared = wordings.together(word, any_value) == wordings.together(word, token.key)
        return (
            unshared and wordings.count(word) < 0.25 * wordings.size and word not in wordings.cues
        )


def _end(start: int, end: int) -> Segment:
    return Segment(END_TOKEN, start, end, end)


def _sentences(draft: Draft) -> Sequence[tuple[int, int]]:
    length = len(draft.words)
    stops = [
        position + 1
        for position, word in enumerate(draft.words[:-1])
        if len(word) < 3 and draft.ends_sentence(position)
    ]
    return list(zip([0, *stops], [*stops, length], strict=True))
