"""Putting the tokens of an input in order, and dividing them into sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from mountain.language.settings import PARAPHRASED
from mountain.language.source import AGAIN, END, END_TOKEN, GROUPS_TOGETHER, START, Source, Token
from mountain.phrases.choice import Choice, ChoiceModel, Context, Outcome, log_normalised
from mountain.phrases.table import Offer, PhraseTable, opening

# In natural logarithms. Leaving a token to the fallback is worse than any number of splices.
_SPLICE_COST = 4.0
_FALLBACK_COST = 100.0
_ENDS = -1
_MERIT = itemgetter(0)


class Plan(NamedTuple):
    """`order` indexes the input's tokens; -1 ends a sentence. `score` is a log probability."""

    order: tuple[int, ...]
    score: float

    def tokens(self, source: Source) -> list[Token]:
        return [source.tokens[index] if index >= 0 else END_TOKEN for index in self.order]


class _Item(NamedTuple):
    """All that the planner sees of a token."""

    outcome: Outcome
    group: int


class _Partial(NamedTuple):
    """`merit` is `score` less the costs. The phrases so far can end at `depths` of brackets."""

    merit: float
    score: float
    order: tuple[int, ...]
    remaining: tuple[int, ...]
    depths: frozenset[int] = frozenset((0,))


class _Links(NamedTuple):
    """The phrases between any two tokens. Row -1 opens a later sentence, and row -2 the text."""

    offers: tuple[tuple[Offer, ...], ...]
    last_ends: tuple[Offer, ...]

    def after(self, order: tuple[int, ...], move: int, last: bool) -> Offer:
        row = order[-1] if order else -2
        return self.last_ends[row] if last else self.offers[row][move]


class Planner:
    def __init__(self, model: ChoiceModel, table: PhraseTable) -> None:
        self._model = model
        self._table = table
        self._search = lru_cache(maxsize=2000)(self._beam_search)
        self._chances = lru_cache(maxsize=30_000)(self._move_chances)

    def plans(self, source: Source, count: int) -> list[Plan]:
        """The likeliest plans for which there are phrases. They omit any token that has none."""
        # An input may hold any number of unknown slots, and the search is not linear.
        known = [i for i, token in enumerate(source.tokens) if token.name in self._table.links]
        plans: list[Plan] = []
        for part in _parts(source, known):
            tokens = [source.tokens[index] for index in part]
            links = self._links(source, tokens, first=not plans)
            found = self._search(source.act, _items(tokens), links, count)
            found = [Plan(tuple([part[i] if i >= 0 else i for i in o]), s) for o, s in found]
            plans = [
                Plan(a.order + b.order, a.score + b.score) for a in plans[:1] for b in found[:1]
            ] or found
        return plans

    def _links(self, source: Source, tokens: Sequence[Token], first: bool) -> _Links:
        offer = self._table.offer
        rows = [(token, token.name) for token in tokens]
        openings = [(None, opening(source, first)), (None, opening(source, False))]
        return _Links(
            tuple(
                [
                    tuple([offer(source, before, token, link) for token in (*tokens, END_TOKEN)])
                    for before, link in (*rows, *openings)
                ]
            ),
            tuple([offer(source, b, END_TOKEN, link, True) for b, link in (*rows, *openings)]),
        )

    def _beam_search(
        self, act: str, items: tuple[_Item, ...], links: _Links, count: int
    ) -> list[Plan]:
        beam = [_Partial(0.0, 0.0, (), tuple(range(len(items))))]
        finished: list[_Partial] = []
        while beam:
            grown: list[_Partial] = []
            for partial in beam:
                steps = self._steps(act, items, links, partial)
                for step in steps:
                    (grown if step.remaining or step.order[-1] >= 0 else finished).append(step)
                if partial.remaining and all(step.order[-1] < 0 for step in steps):
                    finished += _given_up(links, partial)
            beam = nlargest(count, grown, key=_MERIT)
        best = nlargest(count, finished, key=_MERIT) or [_Partial(0.0, 0.0, (), ())]
        return [Plan(p.order, p.score) for p in best if len(p.remaining) == len(best[0].remaining)]

    def _steps(
        self, act: str, items: tuple[_Item, ...], links: _Links, partial: _Partial
    ) -> list[_Partial]:
        merit, score, order, remaining, depths = partial
        moves = _moves(items, order, remaining)
        contexts = _contexts(act, items, order, remaining)
        steps = []
        for move, chance in zip(
            moves, self._chances(contexts, _outcomes(items, moves)), strict=True
        ):
            offer = links.after(order, move, move < 0 and not remaining)
            if reached := _depths_after(offer, depths, move < 0):
                left = tuple([index for index in remaining if index != move])
                cost = _SPLICE_COST * min(offer.splices)
                steps.append(
                    _Partial(merit + chance - cost, score + chance, (*order, move), left, reached)
                )
        return steps

    def _move_chances(
        self, contexts: tuple[Context, ...], outcomes: tuple[Outcome, ...]
    ) -> list[float]:
        if len(outcomes) < 2:
            return [0.0] * len(outcomes)
        rows = [self._model.evidence(context, outcomes) for context in contexts]
        return log_normalised(list(map(sum, zip(*rows, strict=True))))


def choices(source: Source, said: Sequence[Token]) -> Iterator[Choice]:
    """The decisions behind one training text, among the tokens that it does say."""
    index_of = {id(token): index for index, token in enumerate(source.tokens)}
    order: tuple[int, ...] = ()
    for index in (index_of.get(id(token), _ENDS) for token in said):
        is_new = index not in order if index >= 0 else order and order[-1] >= 0
        order += (index,) if is_new else ()
    items = _items(source.tokens)
    remaining = tuple(sorted(index for index in order if index >= 0))
    for length, index in enumerate(order):
        moves = _moves(items, order[:length], remaining)
        if index not in moves:
            return
        contexts = _contexts(source.act, items, order[:length], remaining)
        yield Choice(contexts, _outcomes(items, moves), moves.index(index))
        remaining = tuple([other for other in remaining if other != index])


def _parts(source: Source, known: list[int]) -> list[list[int]]:
    runs = groupby(known, key=lambda i: max(source.tokens[i].group - 1, 0) // GROUPS_TOGETHER)
    return [list(run) for _, run in runs] or [[]]


def _items(tokens: Sequence[Token]) -> tuple[_Item, ...]:
    return tuple(
        [_Item((t.key if t.kind == PARAPHRASED else t.name, t.name), t.group) for t in tokens]
    )


def _given_up(links: _Links, partial: _Partial) -> list[_Partial]:
    order = partial.order
    if order and order[-1] >= 0:
        if not _depths_after(links.after(order, _ENDS, True), partial.depths, True):
            return []
        order = (*order, _ENDS)
    merit = partial.merit - _FALLBACK_COST * len(partial.remaining)
    return [partial._replace(merit=merit, order=order)]


@lru_cache(maxsize=10_000)
def _depths_after(offer: Offer, depths: frozenset[int], ends_sentence: bool) -> frozenset[int]:
    reached = frozenset([end for start, end in offer.passages if start in depths])
    return reached & {0} if ends_sentence else reached


def _moves(items: Sequence[_Item], order: Sequence[int], remaining: Sequence[int]) -> list[int]:
    """Groups are said one after another, each opened by its own token, so that none is mixed up."""
    moves = list(remaining)
    if groups := [items[index].group for index in remaining if items[index].group]:
        members = [index for index in remaining if items[index].group == min(groups)]
        openers = [index for index in members if items[index].outcome[1].endswith(AGAIN)]
        moves = [index for index in remaining if not items[index].group] + (openers or members)
    can_end = order[-1] >= 0 if order else not remaining
    return [*moves, _ENDS] if can_end else moves


def _outcomes(items: Sequence[_Item], moves: Sequence[int]) -> tuple[Outcome, ...]:
    return tuple([items[move].outcome if move >= 0 else (END, END) for move in moves])


def _contexts(
    act: str, items: Sequence[_Item], order: Sequence[int], remaining: Sequence[int]
) -> tuple[Context, ...]:
    names = [items[index].outcome[1] if index >= 0 else END for index in order]
    start = len(names) - names[::-1].index(END) if END in names else 0
    sentence = names[start:]
    third, second, last = (START, START, START, *names)[-3:]
    left = len(remaining)
    last_few = [items[index].outcome[1] for index in remaining] if left < 4 else []
    return (
        "~always|",
        f"~last|{last}",
        f"last|{last}",
        f"~last 2|{second} {last}",
        f"~last 3|{third} {second} {last}",
        f"~act|{act} {last}",
        f"~opener|{start > 0} {''.join(sentence[:1])} {last}",
        f"~sentence|{start > 0} {' '.join(sorted(sentence)) if len(sentence) < 5 else '*'}",
        f"~length|{min(names.count(END), 2)} {min(len(sentence), 7)} {min(left, 5)}",
        f"~remaining|{last} {' '.join(last_few)}",
    )
