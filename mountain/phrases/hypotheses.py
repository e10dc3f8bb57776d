"""A partial text, and the moves that lengthen it: a phrase, a passage, or a plain wording."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from mountain.language.predicates import either
from mountain.language.source import Unit
from mountain.phrases.agenda import Agenda, Turn
from mountain.phrases.features import cost, repeats
from mountain.phrases.fluency import BEGIN, History
from mountain.phrases.focus import Focus
from mountain.phrases.options import Option
from mountain.phrases.passages import Whole
from mountain.phrases.phrase import Passage, Phrase, Place
from mountain.phrases.scoring import Clause, Scorer, of_new_act

# That a sentence is a run-on, for each phrase beyond the longest that writers use.
RUN_ON = 0.08
# That a later item, told afresh as if it were the first, is misread.
AFRESH = 0.05
_NO_CLAUSE = Clause()


class Step(NamedTuple):
    """With no `phrase`, the unit is said plainly."""

    phrase: Phrase | None
    unit: Unit
    also: tuple[Unit, ...] = ()
    passage: Passage | None = None


@dataclass(slots=True, eq=False)
class Hypothesis:
    """`risk` is that of the sentence or step in hand, and `worst` of those before it.

    `told` is what the act in hand has had. `last` is None between sentences and after a plain step.
    """

    score: float
    covered: int
    parent: Hypothesis | None
    move: Option | Whole | int | None
    focus: Focus
    told: int = 0
    worst: float = 0.0
    risk: float = 0.0
    opener: Phrase | None = None
    history: History = BEGIN
    clause: Clause = _NO_CLAUSE
    last: Option | None = None
    length: int = 0
    # The search's own: what the units so far score at best, and what else ranks it.
    ease: float = 0.0
    rank: float = 0.0
    plain: int = 0


class Moves:
    """Each gives None if it is not allowed, or is too risky. `rescoring` checks them."""

    def __init__(self, scorer: Scorer, agenda: Agenda, max_risk: float) -> None:
        self._scorer, self._agenda, self._max_risk = scorer, agenda, max_risk
        self._units, self._weights = agenda.units, scorer.weights
        self._discourse = scorer.model.discourse

    def opened(self, old: Hypothesis, option: Option, turn: Turn) -> Hypothesis | None:
        if option.covers & old.covered or option.needs & ~old.covered:
            return None
        scorer, weights, phrase = self._scorer, self._weights, option.phrase
        score, doubt, told = self._opening(old, phrase, turn)
        unit, risk = self._units[turn.number], either(option.risk, doubt)
        focus = self._refocused(old.focus, option) if unit.subject else old.focus
        if risk > self._max_risk or focus is None:
            return None
        act = unit.act
        fluency, history = scorer.words(BEGIN, phrase, act)
        score += (
            old.score + option.score + fluency + weights["splice"] + weights["order"] * turn.order
        )
        covered, told, clause = (
            old.covered | option.covers,
            told | scorer.told(phrase, act),
            scorer.started(phrase),
        )
        return Hypothesis(
            score,
            covered,
            old,
            option,
            focus,
            told,
            old.worst,
            risk,
            phrase,
            history,
            clause,
            option,
            1,
        )

    def _opening(self, old: Hypothesis, opener: Phrase, turn: Turn) -> tuple[float, float, int]:
        """The score and doubt of opening a sentence here, and what its act has then had."""
        assert turn.place is not None
        unit, scorer = self._units[turn.number], self._scorer
        afresh = turn.shifts and not opener.shape.shifts
        place = Place.ACT if afresh else turn.place
        score, doubt = scorer.of_opening(opener, old.focus.place(place, unit.subject))
        more = AFRESH * afresh
        if place is Place.LATER and not turn.shifts:
            more = scorer.of_dividing(unit.act, old.told, scorer.told(opener, unit.act))
        if old.opener:
            score += self._weights["repeats"] * repeats(
                old.opener, opener, unit.subject in old.focus
            )
        if more:
            score, doubt = score + self._weights["risk"] * cost(more), either(doubt, more)
        return score, doubt, old.told if turn.place is Place.LATER else 0

    def _refocused(self, focus: Focus, option: Option) -> Focus | None:
        unit, shape = self._units[option.number], option.phrase.shape
        if not unit.subject:
            return focus
        value = unit.facts[-1].value or ""
        allows = focus.allows(shape, unit.subject, value)
        return focus.after(shape, unit.subject, value) if allows else None

    def with_whole(self, old: Hypothesis, whole: Whole) -> Hypothesis | None:
        turns, first, stop = self._agenda.turns, whole.options[0], whole.options[-1]
        turn = turns(old.covered).get(first.number)
        if not turn or turn.place is None or (first.phrase.shape.shifts and not turn.shifts):
            return None
        score, doubt, told = self._opening(old, first.phrase, turn)
        risk, covered, order, focus = either(whole.risk, doubt), old.covered, 0.0, old.focus
        if risk > self._max_risk:
            return None
        is_of_graph = bool(self._units[first.number].subject)
        for option in whole.options:
            if option.covers:
                now = turns(covered).get(option.number)
                moved = self._refocused(focus, option) if is_of_graph else focus
                if not now or moved is None or option.needs & ~covered:
                    return None
                if now.shifts != option.phrase.shape.shifts and option is not first:
                    return None
                covered, order, focus = covered | option.covers, order + now.order, moved
        score += old.score + whole.score + self._weights["order"] * order
        if covered != self._agenda.everything:
            score += self._weights["plan"] * whole.passage.fixed.last_plan
        told |= self._scorer.told_by(whole.passage)
        new = Hypothesis(
            score, covered, old, whole, focus, told, old.worst, risk, whole.passage.last_opener
        )
        return self._ended(new, stop, self._units[first.number].act)

    def continued(self, old: Hypothesis, option: Option, turn: Turn) -> Hypothesis | None:
        """This is the hot loop's body, so it is flat."""
        scorer, phrase, last, unit = self._scorer, option.phrase, old.last, self._units[turn.number]
        depth = last.phrase.depth_after if last else 0
        if (
            option.covers & old.covered
            or option.needs & ~old.covered
            or phrase.shape.depth != depth
        ):
            return None
        length = 1 if turn.shifts else old.length + 1
        score, doubt, more, clause = 0.0, 0.0, 0.0, old.clause
        so_far, worst = (0.0, max(old.worst, old.risk)) if turn.shifts else (old.risk, old.worst)
        safe, least = (1 - so_far) * (1 - option.risk), 1 - self._max_risk - 1e-9
        if last:
            # Most moves that fail can be told from their cheapest doubts.
            score, doubt, is_new = scorer.of_join(last.phrase, phrase)
            if safe * (1 - doubt) < least:
                return None
            if not phrase.is_silent:
                shaped, unease, clause = scorer.of_skeleton(
                    old.opener or clause.heads[0], clause, phrase
                )
                # The join and the skeleton mostly see one and the same fault.
                score, doubt = score + shaped, max(doubt, unease)
            more = RUN_ON * (length > self._discourse.longest)
            if unit.act != self._units[last.number].act:
                more = either(more, of_new_act(phrase, is_new))
        else:
            clause = scorer.clause((phrase,))
        risk = 1 - safe * (1 - doubt) * (1 - more)
        focus = self._refocused(old.focus, option) if unit.subject else old.focus
        if risk > self._max_risk or focus is None:
            return None
        fluency, history = scorer.words(old.history, phrase, unit.act)
        score += old.score + option.score + fluency + self._weights["order"] * turn.order
        if more:
            score += self._weights["risk"] * cost(more)
        covered, told = old.covered | option.covers, old.told | scorer.told(phrase, unit.act)
        last = last if phrase.is_silent else option
        return Hypothesis(
            score,
            covered,
            old,
            option,
            focus,
            told,
            worst,
            risk,
            old.opener,
            history,
            clause,
            last,
            length,
        )

    def closed(self, old: Hypothesis, stop: Option) -> Hypothesis | None:
        scorer, last, phrase = self._scorer, old.last, stop.phrase
        assert last and old.opener
        if phrase.shape.depth != last.phrase.depth_after:
            return None
        joined, doubt, _ = scorer.of_join(
            last.phrase, phrase, old.covered == self._agenda.everything
        )
        safe = (1 - old.risk) * (1 - stop.risk)
        if 1 - safe * (1 - doubt) > self._max_risk:
            return None
        shaped, unease, _ = scorer.of_skeleton(old.opener, old.clause, phrase)
        risk = 1 - safe * (1 - max(doubt, unease))
        if risk > self._max_risk:
            return None
        act = self._units[last.number].act
        score = old.score + stop.score + joined + shaped + scorer.words(old.history, phrase, act)[0]
        told = old.told | scorer.told(phrase, act)
        return self._ended(
            Hypothesis(score, old.covered, old, stop, old.focus, told, old.worst, risk, old.opener),
            stop,
            act,
        )

    def _ended(self, new: Hypothesis, stop: Option, act: str) -> Hypothesis | None:
        """At the end of a sentence: if that ends its act, the act must have been conveyed."""
        last_act = self._units[stop.number].act
        if self._agenda.of_act[last_act] & ~new.covered:
            if stop.phrase.ends_act:
                return None
        elif act == last_act and (doubt := self._scorer.of_closing(act, new.told)):
            new.risk = either(new.risk, doubt)
            new.score += self._weights["risk"] * cost(doubt)
        new.worst = max(new.worst, new.risk)
        return new if new.risk <= self._max_risk else None

    def left_open(self, old: Hypothesis) -> Hypothesis:
        """Steps that began or ended with a plain wording have no stop to take."""
        return Hypothesis(
            old.score, old.covered, old, None, old.focus, old.told, max(old.worst, old.risk)
        )

    def plain(self, old: Hypothesis, turn: Turn) -> Hypothesis | None:
        """If it ends an act that has had learned words, those must not be another act's."""
        new, act = self._plain(old, turn), self._units[turn.number].act
        if not self._agenda.of_act[act] & ~new.covered:
            doubt = self._discourse.doubt_of_verbs(act, new.told)
            new.worst = max(new.worst, doubt)
            new.score += self._weights["risk"] * cost(doubt)
        return new if new.worst <= max(self._max_risk, 0) else None

    def _plain(self, old: Hypothesis, turn: Turn) -> Hypothesis:
        score = old.score + self._weights["order"] * turn.order
        focus = old.focus.after_plain(self._units[turn.number])
        told = old.told if turn.place is Place.LATER else 0
        return Hypothesis(
            score, old.covered | 1 << turn.number, old, turn.number, focus, told, old.worst
        )

    def plain_step(self, old: Hypothesis, turn: Turn) -> Hypothesis:
        """In a sequence it is said in passing, and what follows it is joined on trust."""
        new = self._plain(old, turn)
        new.worst, new.opener, new.history, new.length = (
            max(old.worst, old.risk),
            old.opener,
            old.history,
            old.length,
        )
        return new

    def steps(self, hypothesis: Hypothesis) -> list[Step]:
        steps, units = [], self._units
        while hypothesis.parent:
            move, hypothesis = hypothesis.move, hypothesis.parent
            if isinstance(move, int):
                steps.append(Step(None, units[move]))
            elif move:
                passage, options = (
                    (move.passage, move.options) if isinstance(move, Whole) else (None, (move,))
                )
                steps += [
                    Step(o.phrase, units[o.number], o.also, passage) for o in reversed(options)
                ]
        return steps[::-1]
