"""The stack decoder, with cube pruning (Chiang 2007): a move is scored only when it looks best.

There are two stacks for each number of units said: of hypotheses between sentences, and within one.
A stack is filled from leads. Each lead offers the moves of one kind from one hypothesis, in turn.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from heapq import heappop, heappush
from itertools import count
from operator import attrgetter, itemgetter

from mountain.language.source import Source, Unit
from mountain.phrases.agenda import Agenda, Turn
from mountain.phrases.english_syntax import ANYTHING, Awaited
from mountain.phrases.focus import Focus
from mountain.phrases.hypotheses import Hypothesis, Moves
from mountain.phrases.options import Options
from mountain.phrases.passages import Group, Passages
from mountain.phrases.phrase import PLACES, STOP, Place
from mountain.phrases.scoring import Scorer

# Outweighs any score, so that a plain wording is used only where nothing is within the bound.
_PLAIN = -1e6
# What it costs to put a plain wording before each unit that is left: learned sentences come first.
_PLAIN_FIRST = 1.5
# For each hypothesis of a stack's width: how far below the best one may rank, and how many moves
# are tried in vain. The scale of a rank is that of the built-in weights, which tuning keeps.
_MARGIN, _TRIES = 2.0, 8
# The last stacks are this much wider, since the consensus chooses among their texts.
_LAST = 4
# What a phrase may gain from the one before it, above its worth alone.
_HOPE = 0.5
# What it is taken to cost to leave an urgent unit for later.
_URGE = 20.0
_RANK = attrgetter("rank")

# A lead yields the rank that it expects of its next move, or the hypothesis of that move.
_Lead = Iterator[float | Hypothesis | None]
_Queue = list[tuple[float, int, _Lead]]


class Search:
    """The search for one input. A run's `width` is the number of hypotheses in a stack."""

    def __init__(self, scorer: Scorer, source: Source, max_risk: float) -> None:
        self.max_risk, self._urgent, self._may_splice = max_risk, 0, True
        self._scorer, self._weights, self._ordered = (
            scorer,
            scorer.weights,
            scorer.model.settings.ordered,
        )
        self.agenda = Agenda(source, scorer.precedence, scorer.model.discourse, self._ordered)
        self.options = Options(scorer, self.agenda, max_risk)
        self.moves = Moves(scorer, self.agenda, max_risk)
        self._passages = Passages(scorer, self.agenda, self.options, max_risk)
        self._units, self._tickets = self.agenda.units, count()
        # Steps have no consensus after the search, so only their best text counts.
        self._margin = _MARGIN / 2 if self._ordered else _MARGIN
        self._within: list[_Queue] = []
        self._between: list[_Queue] = []

    def has_words_for(self, unit: Unit) -> bool:
        return self.options.has_any(self._units.index(unit), self.max_risk)

    def within(self, max_risk: float) -> Search:
        """The same search under a tighter bound. It keeps the options that it has worked out."""
        search = copy(self)
        search.max_risk, search.moves = max_risk, Moves(self._scorer, self.agenda, max_risk)
        return search

    def urging(self, units: Iterable[Unit]) -> Search:
        """The same search, but hypotheses rank higher for each of these that they have said."""
        search = copy(self)
        search._urgent = sum(1 << self._units.index(unit) for unit in units)
        return search

    def unspliced(self, max_risk: float) -> Search:
        """The same search among whole sentences and examples alone, which vary less in rank."""
        search = self.within(min(max_risk, self.max_risk))
        search._may_splice, search._margin = False, _MARGIN / 4
        return search

    def count_passages(self) -> int:
        return self._passages.count()

    def _urge(self, covers: int) -> float:
        return _URGE * (covers & self._urgent).bit_count()

    def run(self, width: int, may_be_plain: bool) -> list[Hypothesis]:
        """The complete hypotheses that have the fewest plain wordings, best first."""
        size = len(self._units)
        self._within = [[] for _ in range(size + 1)]
        self._between = [[] for _ in range(size + 1)]
        closed = [Hypothesis(0.0, 0, None, None, Focus())]
        for said in range(size):
            for hypothesis in closed:
                self._begin(hypothesis, said)
            for hypothesis in closed if may_be_plain else ():
                if self._add_plain(hypothesis):
                    break
            room = self._room(said + 1, width)
            opened = self._stack(self._within, said + 1, room) if self._may_splice else ()
            for hypothesis in opened:
                self._go_on(hypothesis, said + 1)
            if may_be_plain and self._ordered and opened and said + 1 < size:
                self._add_plain(opened[0])
            closed = self._stack(self._between, said + 1, room) if self._between[said + 1] else []
        return [each for each in closed if each.plain == closed[0].plain]

    def _room(self, said: int, width: int) -> int:
        """The number of hypotheses in the stack for so many units."""
        size = len(self._units)
        if self._may_splice:
            return width * (_LAST if said == size and not self._ordered else 1)
        # Few good texts open with a short sentence, and each costs as much to go on from.
        if 3 * said <= size:
            return max(width // 4, 1)
        return 2 * width if said == size else 3 * width // 2

    def _stack(self, queues: list[_Queue], said: int, width: int) -> list[Hypothesis]:
        queue, found, margin = queues[said], list[Hypothesis](), self._margin * width
        floor, tries, alike = _PLAIN * (said + 2), _TRIES * width, dict[object, int]()
        most = width + width // 2
        while queue:
            hope, ticket, lead = heappop(queue)
            if -hope < floor:
                break
            for new in lead:
                if isinstance(new, float):
                    # It keeps its turn while nothing else looks better.
                    if new < floor or (queue and -new > queue[0][0]):
                        heappush(queue, (-new, ticket, lead))
                        break
                    continue
                if new is None:
                    tries -= 1
                elif new.covered.bit_count() > said:
                    self._offer(queues, self._ranked(new))
                else:
                    # Few may be alike, so that a dead end cannot fill the stack.
                    kind = new.covered, new.last and new.last.phrase, new.told
                    alike[kind] = seen = alike.get(kind, 0) + 1
                    if seen <= 1 + width // 2 or not new.last:
                        found.append(self._ranked(new))
                        if new.rank - margin > floor:
                            floor = new.rank - margin
                if len(found) >= most or (tries < 0 and found):
                    queue = []
                    break
        queues[said] = []
        if len(found) < 2:
            return found
        found.sort(key=_RANK, reverse=True)
        return [each for each in found[:width] if each.rank >= floor]

    def _ranked(self, new: Hypothesis) -> Hypothesis:
        """Its score, less what its units score at best: saying easy ones first gains nothing."""
        old, move = new.parent, new.move
        assert old
        new.plain = old.plain
        if isinstance(move, int):
            left = len(self._units) - old.covered.bit_count()
            is_needed = not self._units[move].optional
            new.plain += is_needed
            new.ease = old.ease - _PLAIN * (is_needed or 1e-3) + _PLAIN_FIRST * left
        else:
            new.ease = old.ease + (move.ease if move else 0.0)
            if self._urgent:
                new.ease -= self._urge(new.covered & ~old.covered)
        new.rank = new.score - new.ease
        return new

    def _offer(self, queues: list[_Queue], new: Hypothesis) -> None:
        heappush(queues[new.covered.bit_count()], (-new.rank, next(self._tickets), iter((new,))))

    def _begin(self, old: Hypothesis, said: int) -> None:
        """Each way to start a sentence: a whole passage, or an opening phrase."""
        weights, turns = self._weights, self.agenda.turns(old.covered)
        is_later = bool(said) and all(
            t.place is not Place.ACT and not t.shifts for t in turns.values()
        )
        for size, groups in self._passages.groups(min(turns), is_later).items():
            if said + size <= len(self._units):
                if self._urgent:
                    urged = ((worth + self._urge(each.covers), each) for worth, each in groups)
                    groups = sorted(urged, key=itemgetter(0), reverse=True)
                lead = self._groups(old, groups, is_later, said + size)
                heappush(
                    self._between[said + size],
                    (-old.rank - groups[0][0], next(self._tickets), lead),
                )
        for turn in turns.values() if self._may_splice else ():
            for shifts in (False, True)[: 1 + turn.shifts] if turn.place is not None else ():
                unit = self._units[turn.number]
                place = old.focus.place(
                    Place.ACT if shifts != turn.shifts else turn.place or Place.TEXT, unit.subject
                )
                hope = (
                    old.rank
                    + weights["order"] * turn.order
                    + weights["sentences"]
                    + weights["splice"]
                    + _URGE * (self._urgent >> turn.number & 1)
                )
                hope += weights["plan"] * self._scorer.rate(PLACES[place], unit.key)
                lead = self._phrases(old, turn, hope, True, shifts, PLACES[place], ANYTHING)
                heappush(self._within[said + 1], (-hope - _HOPE, next(self._tickets), lead))

    def _go_on(self, old: Hypothesis, said: int) -> None:
        """Each way to say one more unit in the sentence, or to end it."""
        scorer, weights, last = self._scorer, self._weights, old.last
        key, context = (last.phrase.shape.key, scorer.context(last.phrase)) if last else ("", "")
        turns, awaits = (
            self.agenda.turns(old.covered),
            scorer.awaited(old.clause.awaits if last else None),
        )
        for turn in turns.values():
            unit = self._units[turn.number]
            if last and unit.act != self._units[last.number].act and turn.place is not Place.ACT:
                continue  # Only an example can weave two acts together.
            hope = (
                old.rank
                + weights["order"] * turn.order
                + weights["plan"] * scorer.rate(key, unit.key)
                + _URGE * (self._urgent >> turn.number & 1)
            )
            lead = self._phrases(old, turn, hope, False, turn.shifts, context, awaits)
            heappush(self._within[said + 1], (-hope - _HOPE, next(self._tickets), lead))
        # A sequence of steps is one sentence, if its examples are.
        if not turns or not scorer.is_one_sentence:
            hope = old.rank + (weights["plan"] * scorer.rate(key, STOP) if turns else 0)
            heappush(
                self._between[said], (-hope - _HOPE, next(self._tickets), self._stops(old, hope))
            )

    def _phrases(
        self,
        old: Hypothesis,
        turn: Turn,
        hope: float,
        opens: bool,
        shifts: bool,
        context: str,
        awaits: Awaited,
    ) -> _Lead:
        move = self.moves.opened if opens else self.moves.continued
        for worth, option in self.options.ranked(turn.number, opens, shifts, context, awaits):
            if option.risk <= self.max_risk:
                yield hope + worth + _HOPE
                yield move(old, option, turn)

    def _stops(self, old: Hypothesis, hope: float) -> _Lead:
        if not old.last or not old.opener:
            yield self.moves.left_open(old)
            return
        for number, stop in enumerate(
            self.options.stops(old.last.number, old.opener.shape.mark or "")
        ):
            if number:
                yield hope + stop.score + _HOPE
            yield self.moves.closed(old, stop)

    def _groups(
        self, old: Hypothesis, groups: list[tuple[float, Group]], is_later: bool, said: int
    ) -> _Lead:
        """It starts a lead for each set of units, once their order is known to be likely."""
        for worth, group in groups:
            if not group.covers & old.covered:
                yield old.rank + worth
                hope = old.rank + self._weights["order"] * self.agenda.order_of(
                    group.numbers, old.covered
                )
                lead = self._wholes(old, group, is_later, hope)
                heappush(self._between[said], (-hope - worth, next(self._tickets), lead))

    def _wholes(self, old: Hypothesis, group: Group, is_later: bool, hope: float) -> _Lead:
        urge = self._urge(group.covers)
        for worth, passage in self._scorer.ranked(group.node, is_later):
            yield hope + worth + urge - group.ease
            whole = self._passages.whole(passage, group)
            yield whole and self.moves.with_whole(old, whole)

    def _add_plain(self, old: Hypothesis) -> bool:
        """False if the act that it would end has only been told in another's verbs."""
        is_led_on = True
        for turn in self.agenda.turns(old.covered).values():
            if self._ordered:
                self._offer(self._within, self._ranked(self.moves.plain_step(old, turn)))
            elif turn.place is not None:
                if new := self.moves.plain(old, turn):
                    self._offer(self._between, self._ranked(new))
                is_led_on &= new is not None
        return is_led_on
