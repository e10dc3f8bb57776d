"""Putting the tokens of an input in order, and dividing them into sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter

from mountain.language.settings import PARAPHRASED
from mountain.language.source import END, END_TOKEN, START, Source, Token
from mountain.phrases.choice import Choice, ChoiceModel, Context, Outcome, log_normalised
from mountain.phrases.table import Offer, opening

# In natural logarithms. Leaving a token to the fallback is worse than any number of splices.
SPLICE_COST = 4.0
_FALLBACK_COST = 100.0

OfferAt = Callable[[Token | None, Token, str, bool], Offer]


@dataclass(frozen=True, slots=True)
class Plan:
    """`order` indexes the input's tokens; -1 ends a sentence. `score` is a log probability."""

    order: tuple[int, ...]
    score: float

    def tokens(self, source: Source) -> list[Token]:
        return [source.tokens[index] if index >= 0 else END_TOKEN for index in self.order]


@dataclass(frozen=True, slots=True)
class _Partial:
    order: tuple[int, ...]
    remaining: tuple[int, ...]
    score: float = 0.0
    cost: float = 0.0
    # The depths of brackets at which the phrases so far can end.
    depths: frozenset[int] = frozenset((0,))

    @property
    def merit(self) -> float:
        return self.score - self.cost


def choices(source: Source, said: Sequence[Token]) -> Iterator[Choice]:
    """The decisions behind one training text, among the tokens that it does say."""
    index_of = {id(token): index for index, token in enumerate(source.tokens)}
    order: list[int] = []
    for index in (index_of.get(id(token), -1) for token in said):
        if index not in order if index >= 0 else order and order[-1] >= 0:
            order.append(index)
    remaining = tuple(sorted(index for index in order if index >= 0))
    for length, index in enumerate(order):
        partial = _Partial(tuple(order[:length]), remaining)
        moves = _moves(source, partial)
        if index not in moves:
            return
        yield Choice(_contexts(source, partial), _outcomes(source, moves), moves.index(index))
        remaining = tuple(other for other in remaining if other != index)


def plans(source: Source, model: ChoiceModel, offer: OfferAt, count: int) -> list[Plan]:
    """The likeliest plans for which there are phrases. One may omit a token that has none."""
    beam = [_Partial((), tuple(range(len(source.tokens))))]
    finished: list[_Partial] = []
    while beam:
        grown: list[_Partial] = []
        for partial in beam:
            steps = list(_steps(source, model, offer, partial))
            grown += [step for step in steps if step.remaining or step.order[-1] >= 0]
            finished += [step for step in steps if not step.remaining and step.order[-1] < 0]
            if not any(step.order[-1] >= 0 for step in steps) and partial.remaining:
                finished += _given_up(source, offer, partial)
        beam = nlargest(2 * count, grown, key=attrgetter("merit"))
    best = nlargest(count, finished, key=attrgetter("merit")) or [_Partial((), ())]
    return [Plan(p.order, p.score) for p in best if len(p.remaining) == len(best[0].remaining)]


def _given_up(source: Source, offer: OfferAt, partial: _Partial) -> list[_Partial]:
    order = partial.order
    if order and order[-1] >= 0:
        previous = source.tokens[order[-1]]
        if not _depths_after(offer(previous, END_TOKEN, previous.name, True), partial, True):
            return []
        order = (*order, -1)
    cost = partial.cost + _FALLBACK_COST * len(partial.remaining)
    return [_Partial(order, partial.remaining, partial.score, cost)]


def _steps(
    source: Source, model: ChoiceModel, offer: OfferAt, partial: _Partial
) -> Iterator[_Partial]:
    order = partial.order
    previous = source.tokens[order[-1]] if order and order[-1] >= 0 else None
    link = previous.name if previous else opening(source, not order)
    moves = _moves(source, partial)
    scores = model.add([0.0] * len(moves), _contexts(source, partial), _outcomes(source, moves))
    for move, score in zip(moves, log_normalised(scores), strict=True):
        token = source.tokens[move] if move >= 0 else END_TOKEN
        found = offer(previous, token, link, move < 0 and not partial.remaining)
        if depths := _depths_after(found, partial, move < 0):
            remaining = tuple(index for index in partial.remaining if index != move)
            cost = partial.cost + SPLICE_COST * found.spliced
            yield _Partial((*order, move), remaining, partial.score + score, cost, depths)


def _depths_after(offer: Offer, partial: _Partial, ends_sentence: bool) -> frozenset[int]:
    reached = frozenset([end for start, end in offer.passages if start in partial.depths])
    return reached & {0} if ends_sentence else reached


def _moves(source: Source, partial: _Partial) -> list[int]:
    """Groups are said one after another, each opened by its own token, so that none is mixed up."""
    tokens, remaining = source.tokens, partial.remaining
    group = min((tokens[index].group for index in remaining if tokens[index].group), default=0)
    members = [index for index in remaining if tokens[index].group == group]
    openers = [index for index in members if tokens[index].name.endswith(" again")]
    moves = [i for i in remaining if group and not tokens[i].group] + (openers or members)
    can_end = partial.order[-1] >= 0 if partial.order else not remaining
    return [*moves, -1] if can_end else moves


def _outcomes(source: Source, moves: Sequence[int]) -> tuple[Outcome, ...]:
    tokens = [source.tokens[move] if move >= 0 else END_TOKEN for move in moves]
    return tuple((t.key if t.kind == PARAPHRASED else t.name, t.name) for t in tokens)


def _contexts(source: Source, partial: _Partial) -> tuple[Context, ...]:
    names = [source.tokens[index].name if index >= 0 else END for index in partial.order]
    start = len(names) - names[::-1].index(END) if END in names else 0
    sentence, last = names[start:], (START, START, START, *names)[-3:]
    left = len(partial.remaining)
    remaining = [source.tokens[index].name for index in partial.remaining] if left < 4 else []
    return (
        "~always|",
        f"~last|{last[2]}",
        f"last|{last[2]}",
        f"~last 2|{' '.join(last[1:])}",
        f"~last 3|{' '.join(last)}",
        f"~act|{source.act} {last[2]}",
        f"~opener|{bool(start)} {sentence[:1]} {last[2]}",
        f"~sentence|{bool(start)} {sorted(sentence) if len(sentence) < 5 else ''}",
        f"~length|{min(names.count(END), 2)} {min(len(sentence), 7)} {min(left, 5)}",
        f"~remaining|{last[2]} {' '.join(remaining)}",
    )
