"""Coordinate ascent over internal languages, with truth as a constraint."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter

from mountain.language.settings import Settings
from mountain.tuning.changes import Change
from mountain.tuning.gain import Gain
from mountain.tuning.trials import OutOfTimeError, Scores, Trial, Trials


class Outcome(StrEnum):
    START = "start"
    BETTER = "better"
    TRUER = "truer"
    WITHIN_NOISE = "within noise"
    NOT_BETTER = "not better"
    LESS_TRUE = "less true"
    MORE_FALLBACKS = "more fallbacks"


WINS = (Outcome.BETTER, Outcome.TRUER)
AHEAD = (*WINS, Outcome.WITHIN_NOISE)


@dataclass(frozen=True)
class Count:
    before: int
    after: int


@dataclass(frozen=True)
class Candidate:
    """A language that was tried: candidate number `parent` with one `change`.

    Its figures, and the parent's beside them, are of the first `folds` inner folds.
    """

    number: int
    parent: int | None
    change: str
    settings: Settings
    folds: int
    gain: Gain
    errors: Count
    fallbacks: Count
    outcome: Outcome

    @property
    def score(self) -> float:
        return self.gain.after

    @property
    def description(self) -> str:
        made = self.change if self.parent is None else f"#{self.parent} + {self.change}"
        return f"#{self.number}: {made}"


def judge(old: Scores, new: Scores, gain: Gain) -> Outcome:
    """No gain in the metric makes up for a false fact, nor a loss for clearly fewer of them."""
    if new.errors.sum() > old.errors.sum():
        return Outcome.LESS_TRUE
    if Gain.between(itemgetter((..., 0)), -old.errors, -new.errors).is_clear:
        return Outcome.TRUER
    if new.fallbacks.sum() > old.fallbacks.sum():
        return Outcome.MORE_FALLBACKS
    if gain.is_clear:
        return Outcome.BETTER
    ahead = gain.size > 0 or new.errors.sum() < old.errors.sum()
    return Outcome.WITHIN_NOISE if ahead else Outcome.NOT_BETTER


class Ascent:
    """Takes each change that wins, until none does. A change is dropped once it falls behind.

    Every win lowers the errors, or raises the score at no more errors, so the ascent ends.
    """

    def __init__(self, trials: Trials, start: Settings, name: str) -> None:
        self._trials = trials
        self._folds = range(len(trials.splits))
        self._scores = [
            trials.scores(Trial(start, fold), (Trial(start, later) for later in self._folds))
            for fold in self._folds
        ]
        self.candidates: list[Candidate] = []
        self.best = self._record(self._candidate(None, Change("", name, start), self._scores))

    def climb(self, changes: Callable[[Settings], list[Change]], deadline: float | None) -> bool:
        """False if the deadline came first."""
        last_tried: dict[str, int] = {}
        queue = changes(self.best.settings)
        while queue:
            change = queue.pop(0)
            last_tried[change.aspect] = len(self.candidates)
            try:
                won = self._try(change, queue, deadline)
            except OutOfTimeError:
                return False
            if won:
                queue = changes(self.best.settings)
                queue.sort(key=lambda change: last_tried.get(change.aspect, 0))
        return True

    def _try(self, change: Change, queue: Sequence[Change], deadline: float | None) -> bool:
        if self._is_settled(change.settings):
            return False
        scores = []
        for fold in self._folds:
            upcoming = self._upcoming(change, fold, queue)
            scores.append(self._trials.scores(Trial(change.settings, fold), upcoming, deadline))
            candidate = self._candidate(self.best.number, change, scores)
            if candidate.outcome not in AHEAD:
                break
        self._record(candidate)
        if candidate.outcome in WINS:
            self.best, self._scores = candidate, scores
        return candidate.outcome in WINS

    def _is_settled(self, settings: Settings) -> bool:
        """Whether the language has met the present leader already, or was once the leader."""
        return any(
            each.settings == settings
            for each in self.candidates
            if each.parent == self.best.number or each.outcome in (*WINS, Outcome.START)
        )

    def _upcoming(self, change: Change, fold: int, queue: Sequence[Change]) -> Iterator[Trial]:
        """The trials most likely to be needed next. Most changes end on their first fold."""
        if fold:
            yield from (Trial(change.settings, later) for later in self._folds[fold:])
        for later in self._folds:
            yield from (Trial(each.settings, later) for each in (change, *queue))

    def _candidate(self, parent: int | None, change: Change, scores: Sequence[Scores]) -> Candidate:
        old, new = _joined(self._scores[: len(scores)]), _joined(scores)
        gain = Gain.between(self._trials.metric.scores, old.statistics, new.statistics)
        return Candidate(
            number=len(self.candidates) + 1,
            parent=parent,
            change=change.description,
            settings=change.settings,
            folds=len(scores),
            gain=gain,
            errors=Count(int(old.errors.sum()), int(new.errors.sum())),
            fallbacks=Count(int(old.fallbacks.sum()), int(new.fallbacks.sum())),
            outcome=Outcome.START if parent is None else judge(old, new, gain),
        )

    def _record(self, candidate: Candidate) -> Candidate:
        self.candidates.append(candidate)
        logging.getLogger("mountain").info("%s (%s)", candidate.description, candidate.outcome)
        return candidate


def _joined(scores: Sequence[Scores]) -> Scores:
    return sum(scores[1:], scores[0])
