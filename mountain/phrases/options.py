"""The translation options of one input: the phrases that it licenses."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product, tee
from operator import attrgetter, itemgetter

from mountain.language.source import Unit
from mountain.phrases.agenda import Agenda
from mountain.phrases.choice import Preference
from mountain.phrases.english_syntax import ANYTHING, BROKEN, Awaited
from mountain.phrases.features import cost
from mountain.phrases.licences import risk_of
from mountain.phrases.phrase import STOP, Phrase
from mountain.phrases.scoring import Scorer

# The input may reorder a unit's phrases this many at a time.
_BATCH = 14
_MOST_STOPS = 3
# A phrase with more risk than this waits for its place among the others.
_SLIGHT = 0.06
_WORTH = itemgetter(0)


@dataclass(slots=True, eq=False)
class Option:
    """A phrase for the unit `number`. It covers the units `covers`, and refers to those of `needs`.

    `also` are those that it says in passing, and `ease` is what all of them score at best.
    """

    score: float
    phrase: Phrase
    number: int
    risk: float
    covers: int
    needs: int
    also: tuple[Unit, ...]
    ease: float


class Options:
    def __init__(self, scorer: Scorer, agenda: Agenda, max_risk: float) -> None:
        self._scorer, self._agenda, self._units = scorer, agenda, agenda.units
        self._max_risk = min(max_risk, 0.999)
        self._options: list[dict[Phrase, Option | None]] = [{} for _ in agenda.units]
        self._stop_preferences: dict[int, Preference] = {}
        self._ranked: dict[object, Iterator[tuple[float, Option]]] = {}
        self._stops: dict[tuple[int, str], list[Option]] = {}
        self._preferences = [scorer.preference(unit.key, unit.situation) for unit in self._units]
        # Each unit's best score: apart from this input, and in it.
        self.usual_ease, self._ease, of_choice = [], [], scorer.weights["choice"]
        for unit, preference in zip(self._units, self._preferences, strict=True):
            best = scorer.best(unit.key, unit.value, unit.copies, unit.act)
            self.usual_ease.append(best[0][0] if best else 0.0)
            eases = [worth + of_choice * preference(p) for worth, p in best]
            self._ease.append(max(eases) if eases else 0.0)

    def are_for_all(self) -> bool:
        """Whether each unit has some phrase, or is said in passing by one."""
        table = self._scorer.model.table
        return all(table.says(unit.key, unit.value, unit.copies) for unit in self._units)

    def close(self) -> None:
        """Its unfinished rankings refer back to it, and a stream never collects old cycles."""
        self._ranked.clear()

    def has_any(self, number: int, max_risk: float) -> bool:
        """Whether some phrase can say the unit within the bound, wherever it stands."""
        unit, roles = self._units[number], product((False, True), repeat=2)
        options = (each for a, b in roles for _, each in self.ranked(number, a, b, ""))
        in_passing = self._scorer.model.table.says_in_passing(unit.key, unit.value)
        return in_passing or any(option.risk <= max_risk for option in options)

    def choice(self, phrase: Phrase, number: int) -> float:
        if phrase.shape.key != STOP:
            return self._preferences[number](phrase)
        if number not in self._stop_preferences:
            self._stop_preferences[number] = self._scorer.preference(
                STOP, self._units[number].situation
            )
        return self._stop_preferences[number](phrase)

    def option(self, phrase: Phrase, number: int) -> Option | None:
        known = self._options[number]
        found = known.get(phrase)
        if found is None and phrase not in known:
            found = known[phrase] = self._option(phrase, number)
        return found

    def _option(self, phrase: Phrase, number: int) -> Option | None:
        scorer, unit, shape = self._scorer, self._units[number], phrase.shape
        risk = risk_of(phrase, unit, scorer.model.discourse)
        if risk > self._max_risk:
            return None
        covers, ease = (0, 0.0) if shape.key == STOP else (1 << number, self._ease[number])
        also: tuple[Unit, ...] = ()
        for said in shape.also:
            other = self._agenda.number_of.get((unit.situation, *said))
            if other is None:
                return None
            covers, ease, also = (
                covers | 1 << other,
                ease + self._ease[other],
                (*also, self._units[other]),
            )
        needs, of_slot = 0, self._agenda.of_slot
        for slot in phrase.refers_to if phrase.echoes else phrase.antecedents:
            needs |= of_slot.get((unit.group, slot)) or of_slot.get((0, slot), 0)
        choice = self._preferences[number](phrase) if covers else self.choice(phrase, number)
        score = scorer.of_phrase(phrase) + scorer.weights["choice"] * choice
        if risk:
            score += scorer.weights["risk"] * cost(risk)
        return Option(score, phrase, number, risk, covers, needs, also, ease)

    def ranked(
        self, number: int, opens: bool, shifts: bool, context: str, awaits: Awaited = ANYTHING
    ) -> Iterator[tuple[float, Option]]:
        """The likeliest first, each with what it should score after `context`, less its ease."""
        key = number, opens, shifts, context, awaits if self._max_risk < BROKEN else ANYTHING
        # A copy replays what earlier ones have worked out, and then goes on.
        self._ranked[key], copy = tee(self._ranked.get(key) or self._in_order(*key))
        return copy

    def _in_order(
        self, number: int, opens: bool, shifts: bool, context: str, awaits: Awaited
    ) -> Iterator[tuple[float, Option]]:
        unit, scorer, preference = self._units[number], self._scorer, self._preferences[number]
        menu = scorer.menu(unit, opens, shifts, context, awaits)
        of_choice, of_risk = scorer.weights["choice"], scorer.weights["risk"]
        known = self._options[number]
        for start in range(0, len(menu), _BATCH):
            batch = [
                (worth + of_choice * preference(p), p) for worth, p in menu[start : start + _BATCH]
            ]
            doubtful: list[tuple[float, Option]] = []
            batch.sort(key=_WORTH, reverse=True)
            for worth, phrase in batch:
                if option := known[phrase] if phrase in known else self.option(phrase, number):
                    worth -= option.ease
                    each = worth + of_risk * cost(option.risk) if option.risk else worth, option
                    while doubtful and doubtful[-1][0] > worth:
                        yield doubtful.pop()
                    if option.risk < _SLIGHT:
                        yield each
                    else:
                        insort(doubtful, each, key=_WORTH)
            yield from reversed(doubtful)

    def stops(self, number: int, mark: str) -> list[Option]:
        if (number, mark) not in self._stops:
            found = (
                self.option(p, number) for p in self._scorer.stops(mark, self._units[number].act)
            )
            usable = islice(filter(None, found), _MOST_STOPS * 3)
            self._stops[number, mark] = sorted(usable, key=attrgetter("score"), reverse=True)[
                :_MOST_STOPS
            ]
        return self._stops[number, mark]
