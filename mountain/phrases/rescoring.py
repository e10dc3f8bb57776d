"""The features and doubts of a finished derivation, worked out apart from the search."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mountain.language.predicates import either
from mountain.language.source import Source
from mountain.phrases.agenda import Agenda
from mountain.phrases.features import WEIGHTS, cost, has_ngrams, ngrams, repeats
from mountain.phrases.fluency import BEGIN
from mountain.phrases.focus import Focus
from mountain.phrases.hypotheses import AFRESH, RUN_ON, Step
from mountain.phrases.junctions import Join
from mountain.phrases.licences import Doubt, doubts
from mountain.phrases.phrase import STOP, Phrase, Place
from mountain.phrases.scoring import Clause, Scorer, of_new_act

JOIN, SKELETON, POSITION, DIVIDED, UNCONVEYED = "join", "skeleton", "position", "divided", "act"


@dataclass
class Scores:
    """`doubts[i]` are those of step i. `risk` is that of the most doubtful sentence."""

    features: dict[str, float] = field(default_factory=lambda: dict.fromkeys(WEIGHTS, 0.0))
    doubts: list[list[Doubt]] = field(default_factory=list)
    risk: float = 0.0


def rescore(steps: Sequence[Step], source: Source, scorer: Scorer) -> Scores:
    scores = _Walk(source, scorer).over(steps)
    if has_ngrams(scorer.weights):
        found = ngrams(step.phrase for step in steps)
        scores.features |= {name: float(n) for name, n in found.items() if name in scorer.weights}
    return scores


class _Walk:
    def __init__(self, source: Source, scorer: Scorer) -> None:
        model, self._scorer = scorer.model, scorer
        self._agenda = Agenda(
            source, model.discourse.precedence, model.discourse, model.settings.ordered
        )
        self._discourse = scorer.model.discourse
        self._scores = Scores()
        self._features = self._scores.features
        self._covered = self._told = self._length = self._left_in_passage = 0
        self._act = self._first_act = ""
        self._focus = Focus()
        self._state = BEGIN
        self._opener: Phrase | None = None
        self._head = Clause()
        self._before: Phrase | None = None

    def over(self, steps: Sequence[Step]) -> Scores:
        number = {unit: index for index, unit in enumerate(self._agenda.units)}
        risk = 0.0
        for step in steps:
            phrase, index = step.phrase, number[step.unit]
            is_stop = phrase is not None and phrase.shape.key == STOP
            turn = None if is_stop else self._agenda.turns(self._covered)[index]
            self._features["order"] += turn.order if turn else 0
            self._covered |= sum(1 << number[unit] for unit in (step.unit, *step.also))
            if phrase:
                within = bool(self._left_in_passage)
                found = [
                    *doubts(phrase, step.unit, self._discourse),
                    *self._of_place(step, phrase, turn and turn.place, bool(turn and turn.shifts)),
                ]
                found = [doubt for doubt in found if doubt.risk]
                self._add_own(phrase, index, found)
                if not within and (phrase.opens or turn and turn.shifts):
                    risk = 0.0
                for doubt in found:
                    risk = either(risk, doubt.risk)
            else:
                self._told *= bool(turn and turn.place is Place.LATER)
                found = [doubt for doubt in self._of_plain(step.unit.act) if doubt.risk]
                self._before, risk = None, sum(doubt.risk for doubt in found)
                self._features["risk"] += cost(risk)
                self._opener = self._opener if self._scorer.model.settings.ordered else None
            self._scores.doubts.append(found)
            if step.unit.subject and not is_stop:
                subject, value = step.unit.subject, step.unit.facts[-1].value or ""
                self._focus = (
                    self._focus.after(phrase.shape, subject, value)
                    if phrase
                    else self._focus.after_plain(step.unit)
                )
            self._scores.risk = max(self._scores.risk, risk)
        return self._scores

    def _of_plain(self, act: str) -> Iterator[Doubt]:
        is_last = not self._agenda.of_act[act] & ~self._covered
        if is_last and not self._scorer.model.settings.ordered:
            yield Doubt(self._discourse.doubt_of_verbs(act, self._told), UNCONVEYED)

    def _add_own(self, phrase: Phrase, index: int, found: Sequence[Doubt]) -> None:
        features = self._features
        act, situation = self._agenda.units[index].act, self._agenda.units[index].situation
        likelihood, matches, self._state = self._scorer.fluency(self._state, phrase, act)
        features["language_model"] += likelihood
        features["overlap"] += matches
        features["phrase"] += math.log(phrase.share)
        features["choice"] += self._scorer.preference(phrase.shape.key, situation)(phrase)
        features["words"] += len(phrase.terms)
        features["unsaid"] += phrase.is_silent
        features["risk"] += sum(cost(doubt.risk) for doubt in found)

    def _of_place(
        self, step: Step, phrase: Phrase, place: Place | None, shifts: bool
    ) -> Iterator[Doubt]:
        scorer, features = self._scorer, self._features
        is_inside = bool(self._left_in_passage)
        if step.passage and not is_inside:
            self._left_in_passage = len(step.passage.phrases)
            features["example"] += math.log1p(step.passage.count)
        self._left_in_passage -= bool(step.passage)
        is_last = phrase.shape.key == STOP and self._covered == self._agenda.everything
        if phrase.opens and is_inside:
            self._add_join(scorer.model.opening(phrase, Place.LATER), False, True)
            features["sentences"] += 1
            self._opener = phrase
        elif phrase.opens:
            assert place is not None
            yield from self._of_opening(step, phrase, place, shifts)
        elif self._before:
            join = scorer.join(self._before, phrase)
            self._add_join(join, not step.passage, not is_last)
            if not step.passage:
                yield from self._of_splice(step, phrase, join, shifts)
        else:
            self._head = Clause((phrase,))
        self._told |= scorer.told(phrase, step.unit.act)
        self._before, self._act = self._before if phrase.is_silent else phrase, step.unit.act
        ends = phrase.shape.key == STOP and not self._left_in_passage
        is_own = not step.passage or self._first_act == self._act
        if ends and is_own and not self._agenda.of_act[self._act] & ~self._covered:
            yield Doubt(self._discourse.doubt_of_closing(self._act, self._told), UNCONVEYED)

    def _of_opening(
        self, step: Step, phrase: Phrase, place: Place, shifts: bool
    ) -> Iterator[Doubt]:
        afresh = shifts and not phrase.shape.shifts
        join = self._scorer.model.opening(
            phrase, self._focus.place(Place.ACT if afresh else place, step.unit.subject)
        )
        self._add_join(join, True, True)
        self._features["sentences"] += 1
        self._features["splice"] += not step.passage
        self._features["repeats"] += repeats(self._opener, phrase, step.unit.subject in self._focus)
        yield Doubt(join.doubt, POSITION)
        if place is Place.LATER and not shifts:
            yield Doubt(
                self._discourse.doubt_of_dividing(
                    step.unit.act, self._told, self._scorer.told(phrase, step.unit.act)
                ),
                DIVIDED,
            )
        else:
            yield Doubt(AFRESH * afresh, POSITION)
        self._told *= place is Place.LATER
        self._opener, self._head = phrase, self._scorer.started(phrase)
        self._length, self._first_act = 1, step.unit.act

    def _of_splice(self, step: Step, phrase: Phrase, join: Join, shifts: bool) -> Iterator[Doubt]:
        _, doubt, self._head = self._scorer.of_skeleton(
            self._opener or self._head.heads[0], self._head, phrase
        )
        self._features["new_skeleton"] += doubt
        self._features["risk"] += cost(min(doubt, join.doubt))
        yield Doubt(doubt, SKELETON) if doubt > join.doubt else Doubt(join.doubt, JOIN)
        if phrase.shape.key != STOP:
            self._length = 1 if shifts else self._length + 1
            yield Doubt(RUN_ON * (self._length > self._discourse.longest), SKELETON)
            yield Doubt(of_new_act(phrase, join.is_new) * (step.unit.act != self._act), JOIN)

    def _add_join(self, join: Join, may_be_new: bool, is_choice: bool) -> None:
        self._features["link"] += join.link
        self._features["plan"] += join.plan * is_choice
        self._features["new_pair"] += join.is_new and may_be_new
