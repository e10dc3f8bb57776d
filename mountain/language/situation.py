"""The level of every variable for one owner of facts, worked out when it is first asked for."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache

from mountain.language import traits
from mountain.language.comparisons import (
    DOWN,
    SAME,
    UP,
    Change,
    change,
    converted,
    differ_in_unit,
    is_grade,
    level,
)
from mountain.language.holes import SUBJECT
from mountain.language.markers import ANSWERS, is_zero, normal
from mountain.language.predicates import Kind, Level, Variable
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, Settings
from mountain.meaning import Fact
from mountain.text.english import gender_named, is_gender
from mountain.values import dates, measures
from mountain.values.style import DATE, NUMBER, TEXT, TIME

_ByName = Mapping[str, Sequence[Fact]]
_YES = "yes"
SAME_AS, DIFFERENT = "same as ", "different"
_HABITS = ("width", "round", "zeros", "words", "first")
_AS_NINES = str.maketrans("12345678", "9" * 8)
_OVERNIGHT = 18
_SEASONS = ("December to February", "March to May", "June to August", "September to November")
_STANDINGS = ("behind", "level", "one ahead", "two ahead", "far ahead")


@lru_cache(maxsize=4096)
def _variables_of(slot: str, *kinds: Kind) -> tuple[Variable, ...]:
    return tuple(Variable(kind, slot) for kind in kinds)


class Situation(dict[Variable, Level]):
    """`own` holds the owner's facts, and `shared` those that belong to no one in particular."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(
        self,
        own: _ByName,
        shared: _ByName,
        act: str,
        acts: tuple[str, ...],
        settings: Settings,
        language: str,
    ) -> None:
        self.own, self.shared, self.act, self.acts = own, shared, act, acts
        self.settings, self.language = settings, language
        self.derived: dict[str, Sequence[Fact]] = {}
        # `depth` counts the triples that lead to the subject.
        self.subject, self.group, self.depth = "", 0, 0
        # Whether the subject is no more, so that English speaks of it in the past.
        self.is_past = False
        # Of a step: all the steps, the one before, and how it differs from that.
        self.steps: Sequence[Situation] = ()
        self.before: Situation | None = None
        self.changes: Mapping[str, Change] = {}
        # Of the facts that items share: the first item's, since texts tell them in one sentence.
        self.leading: _ByName = {}
        self._numbers: dict[str, float | None] = {}
        # The first step holds these for all: each step's count of its value, and of all values.
        self._tallies: dict[str, tuple[list[int], int]] = {}
        self._habits: Mapping[str, str] = {}

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def facts_of(self, slot: str) -> Sequence[Fact]:
        return self.own.get(slot) or self.shared.get(slot) or self.derived.get(slot, ())

    def given(self) -> Iterator[str]:
        by_slot = (*self.own.values(), *self.shared.values())
        return (fact.value or "" for facts in by_slot for fact in facts)

    def wording_key(self, facts: Sequence[Fact]) -> str:
        """A date has a wording ("tomorrow") only by its distance from a given present day."""
        is_date = facts and self.settings.slot(facts[0].slot).type == DATE and facts[0].value
        if is_date and normal(facts[0].value) not in ANSWERS:
            days = self._difference(facts[0].slot, self.settings.today)
            return "" if days is None or len(facts) > 1 else f"{days:+.0f} days"
        key = "|".join([normal(fact.value) for fact in facts])
        if key[:2] in ("0.", "0,") and is_zero(key):
            return "0"
        return (self._twin(facts[0].slot, key) if len(facts) == 1 and key != "0" else "") or key

    def _twin(self, slot: str, value: str) -> str:
        """A value that only repeats another slot's is worded as such: "flat", "for the winners"."""
        compared, sides = self.settings.compared, self.settings.slot(slot).refers_to
        if not (compared or sides):
            return (twin := self._twin_before(slot, value)) and SAME_AS + twin
        others = [*sides, *(first for first, second in compared if first != second == slot)]
        # Every item has the slot, so one that equals a shared value still needs its own words.
        others = [name for name in others if name in self.own or not self.group]
        twin = next((name for name in others if self.value_of(name) == value), "")
        scores = [pair for pair in compared if slot not in pair]
        if twin and len(sides) == 2 and len(scores) == 1:
            # Of two sides, what matters is whether it is the one that is ahead.
            way = self[Variable(Kind.ORDER, *scores[0])]
            if way in (UP, DOWN):
                ahead, behind = sides if (twin == sides[0]) == (way == UP) else sides[::-1]
                return f"{SAME_AS}{ahead} if {scores[0][0]} is the greater, or else {behind}"
        return (twin := twin or self._twin_before(slot, value)) and SAME_AS + twin

    def _twin_before(self, slot: str, value: str) -> str:
        """A leg starts where the one before it ended, which is not said again."""
        if self.before is None or self.settings.slot(slot).type != TEXT or value in ANSWERS:
            return ""
        for name in self.before.own:
            if name != slot and self.before.value_of(name) == value:
                return f"the last {name}"
        return ""

    @cached_property
    def layout(self) -> Hashable:
        """All that `variables` depends on."""
        names = map(tuple, (self.shared, self.own, self.derived, self.changes, self.leading))
        return self.act, self.acts, bool(self.subject), bool(self.group), *names

    def variables(self, slot: str) -> Iterator[Variable]:
        """Those that apply here, for the words that say `slot`."""
        settings = self.settings
        yield Variable(Kind.ACT)
        yield from (Variable(Kind.ALSO, act) for act in self.acts if act != self.act)
        if self.subject:
            yield from (Variable(Kind.SUBJECT), Variable(Kind.SORT))
        for name in {**self.shared, **self.own, **self.derived}:
            each = settings.slot(name)
            kinds = [Kind.GIVEN, Kind.VALUE] + [Kind.PLURAL] * (not each.points)
            kinds += [Kind.NUMBER, Kind.SIGN] if each.scale == "numeric" else []
            kinds += [Kind.SIDE] if each.refers_to else []
            kinds += [Kind.BAND] if each.thresholds else []
            kinds += [Kind.SINCE] if each.kind == OPTIONAL and self.group else []
            is_named = self.group and name in self.own and each.type == TEXT
            is_named = is_named and not each.points and each.kind != OPTIONAL
            kinds += [Kind.TALLY, Kind.REPEAT] if is_named else []
            kinds += traits.kinds_of(each, self.language) if name == slot else []
            yield from _variables_of(name, *kinds)
        worded = (name for name in self.leading if settings.slot(name).kind == PARAPHRASED)
        yield from (Variable(Kind.VALUE, name) for name in worded)
        for pair in settings.compared if settings.comparisons else ():
            yield from (Variable(kind, *pair) for kind in (Kind.ORDER, Kind.GAP, Kind.RATIO))
        for measure in self.changes:
            yield from (Variable(kind, measure) for kind in (Kind.TREND, Kind.STEP, Kind.AGAIN))
        if self.group and settings.positions:
            yield from map(Variable, (Kind.FIRST, Kind.LAST, Kind.POSITION))
        if self.group and settings.habits:
            yield from (Variable(Kind.HABIT, habit) for habit in _HABITS)

    def __missing__(self, variable: Variable) -> Level:
        kind, name, other = variable
        if kind in _OF_NO_SLOT:
            found = _OF_NO_SLOT[kind](self, name, other)
        elif facts := self.own.get(name) or self.shared.get(name) or self.derived.get(name):
            found = _OF_A_SLOT.get(kind, Situation._trait)(self, kind, name, facts)
        elif name == SUBJECT and kind is Kind.FINAL:
            found = self._trait(kind, name, [Fact(SUBJECT, self.subject)])
        else:
            found = ""
        self[variable] = found
        return found

    def value_of(self, name: str, _: str = "") -> str:
        facts = self.own.get(name) or self.facts_of(name) or self.leading.get(name)
        # A column that never varied is often left out of new rows. That is no new value.
        return normal(facts[-1].value) if facts else self.settings.slot(name).constant

    def _trait(self, kind: Kind, name: str, facts: Sequence[Fact]) -> Level:
        return traits.trait(kind, facts, self.settings.slot(name), self.settings, self.language)

    def _since(self, _: Kind, name: str, facts: Sequence[Fact]) -> Level:
        last = self.before.value_of(name) if self.before is not None else "start"
        return f"{last} {normal(facts[-1].value)}"

    def _size(self, _: Kind, name: str, facts: Sequence[Fact]) -> Level:
        number = self._number(name)
        return "" if number is None else number if self.settings.slot(name).minus else abs(number)

    def _sign(self, _: Kind, name: str, facts: Sequence[Fact]) -> Level:
        if (number := self._number(name)) is None:
            return ""
        return "negative" if number < 0 else "positive" if number else "zero"

    def _band(self, _: Kind, name: str, facts: Sequence[Fact]) -> Level:
        number, thresholds = self._number(name), self.settings.slot(name).thresholds
        return "" if number is None else str(bisect_left(sorted(thresholds), number))

    def _in_calendar(self, kind: Kind, name: str, facts: Sequence[Fact]) -> Level:
        day = dates.parse(facts[0].value or "", self.settings.slot(name), self.language)
        if day and day.month and kind is Kind.SEASON:
            return _SEASONS[day.month % 12 // 3]
        if day and day.day and day.ordinal and kind is Kind.WEEKEND:
            return "the weekend" if date.fromordinal(day.ordinal).weekday() > 4 else "a weekday"
        return ""

    def _so_far(self, kind: Kind, name: str, facts: Sequence[Fact]) -> Level:
        """Where two sides take turns, as with goals, a step may level, lead or only narrow."""
        if not (self.group and name in self.own):
            return ""
        first = self.steps[0]
        if name not in first._tallies:
            seen: Counter[str] = Counter()
            counts = []
            for value in (step.value_of(name) for step in self.steps if step.group):
                seen[value] += 1
                counts.append(seen[value])
            first._tallies[name] = counts, len(seen)
        counts, sides = first._tallies[name]
        own = counts[self.group - 1]
        if kind is Kind.REPEAT:
            return _YES if own > 1 else "no"
        return _STANDINGS[max(-1, min(2 * own - self.group, 3)) + 1] if sides <= 2 else ""

    def _number(self, name: str) -> float | None:
        if name not in self._numbers:
            facts = self.facts_of(name)
            value = facts[0].value if len(facts) == 1 else None
            found = level(value, self.settings.slot(name), self.language) if value else None
            self._numbers[name] = found
        return self._numbers[name]

    def _amounts(self, first: str, second: str) -> tuple[float, float] | None:
        values = [f.value for name in (first, second) for f in self.facts_of(name) if f.value]
        one, other = self.settings.slot(first), self.settings.slot(second)
        if first == second:
            return measures.sides(" ".join(values[: len(values) // 2]))
        if len(values) == 2 and len(self.facts_of(first)) == 1 and second != self.settings.today:
            if found := converted(values[0], values[1], one, other, self.language):
                return found
            if one.type == NUMBER and differ_in_unit(*values):
                return None  # Nothing tells whether 9 dollars are more than 8 euros.
        a, b = self._number(first), self._number(second)
        if a is None or b is None:
            return None
        # 00:35 is soon after 23:50.
        is_overnight = one.type == TIME and abs(a - b) > _OVERNIGHT
        return a - math.copysign(24, a - b) * is_overnight, b

    def _difference(self, first: str, second: str) -> float | None:
        amounts = self._amounts(first, second)
        return amounts[0] - amounts[1] if amounts else None

    def _subject(self, *_: str) -> Level:
        named = () if self.subject else self.facts_of(self.settings.subject)
        return self.subject or "|".join(fact.value or "" for fact in named)

    def _is_named(self, word: str, _: str) -> Level:
        return _YES if word in re.split(r"[\W_]", str(self._subject()).casefold()) else "no"

    def _gender(self, *_: str) -> Level:
        named = filter(is_gender, {**self.shared, **self.own})
        genders = {gender_named(f.value or "") for slot in named for f in self.facts_of(slot)}
        return genders.pop() if len(genders) == 1 else ""

    def _order(self, name: str, other: str) -> Level:
        if (difference := self._difference(name, other)) is not None:
            return change(difference).way
        a, b = self.value_of(name), self.value_of(other)
        if not (a and b and name != other and self.settings.slot(name).type == TEXT):
            return ""
        values = (fact.value or "" for slot in (name, other) for fact in self.facts_of(slot))
        are_grades = self.settings.slot(name).kind != COPIED or all(map(is_grade, values))
        is_ordered = are_grades or self.settings.slot(name).names
        return SAME if a == b else f"{a} against {b}" if is_ordered else DIFFERENT

    def _gap(self, name: str, other: str) -> Level:
        if (difference := self._difference(name, other)) is not None:
            return change(difference).size
        order = self._order(name, other)
        return order and float(order != SAME)

    def _ratio(self, name: str, other: str) -> Level:
        amount, base = self._amounts(name, other) or (0, 0)
        return round(abs(100 * (amount - base) / base), 3) if base else ""

    def _position(self, *_: str) -> Level:
        is_last = bool(self.group) and self is self.steps[-1]
        return ("", "first", "second", "later")[min(self.group, 3)] + " and last" * is_last

    def _if_a_step(self, holds: bool) -> Level:
        return (_YES if holds else "no") if self.group else ""

    def _trend(self, name: str, _: str) -> Level:
        return self.changes[name].way if name in self.changes else ""

    def _again(self, name: str, _: str) -> Level:
        way = self._trend(name, "")
        return f"{self.before._trend(name, '')} {way}" if way and self.before is not None else way

    def _habit(self, name: str, _: str) -> Level:
        """How values are written often shows who wrote the text, and so which words they like."""
        first = self.steps[0] if self.steps else self
        if not first._habits:
            first._habits = first._all_habits()
        return first._habits[name]

    def _all_habits(self) -> dict[str, str]:
        ranges = [
            (low, high)
            for step in self.steps
            for first, _, second in self.settings.joined
            if (low := step._number(first)) is not None
            and (high := step._number(second)) is not None
        ]
        widths = sorted([high - low for low, high in ranges])
        is_round = all(a % 5 == b % 5 == 0 for a, b in ranges)
        values: list[str] = []
        optional: list[str] = []
        for step in self.steps:
            for slot, facts in step.own.items():
                own = optional if self.settings.slot(slot).kind == OPTIONAL else values
                own += [fact.value for fact in facts if fact.value]
        starts = {value[:2].translate(_AS_NINES) for value in values if value[0].isdigit()}
        return {
            "width": str(sorted(set(widths))[:2]),
            "round": f"{widths[len(widths) // 2 :][:1]} {is_round}",
            "zeros": str(sorted(starts - {"99", "90"})),
            "words": str([value.count("-") for value in values if not value[0].isdigit()][:2]),
            "first": "".join(optional[:1]),
        }


_OF_NO_SLOT: dict[Kind, Callable[[Situation, str, str], Level]] = {
    Kind.VALUE: Situation.value_of,
    Kind.ACT: lambda s, *_: s.act,
    Kind.ALSO: lambda s, act, _: _YES if act in s.acts and act != s.act else "",
    Kind.SUBJECT: Situation._subject,
    Kind.GENDER: Situation._gender,
    Kind.PAST: lambda s, *_: _YES if s.is_past else "no",
    Kind.NAMED: Situation._is_named,
    # Only a model can tell the sort, and it sets that beforehand.
    Kind.SORT: lambda *_: "",
    Kind.UNSHOWN: lambda *_: "",
    Kind.ORDER: Situation._order,
    Kind.GAP: Situation._gap,
    Kind.RATIO: Situation._ratio,
    Kind.FIRST: lambda s, *_: s._if_a_step(s.group == 1),
    Kind.LAST: lambda s, *_: s._if_a_step(bool(s.steps) and s is s.steps[-1]),
    Kind.POSITION: Situation._position,
    Kind.HABIT: Situation._habit,
    Kind.TREND: Situation._trend,
    Kind.STEP: lambda s, name, _: s.changes[name].size if name in s.changes else "",
    Kind.AGAIN: Situation._again,
}
# These do not apply where their slot is not given. Any other kind is a trait.
_OF_A_SLOT: dict[Kind, Callable[[Situation, Kind, str, Sequence[Fact]], Level]] = {
    Kind.GIVEN: lambda *_: _YES,
    Kind.SIDE: lambda s, _, name, facts: s._twin(name, normal(facts[-1].value)),
    Kind.SINCE: Situation._since,
    Kind.TALLY: Situation._so_far,
    Kind.REPEAT: Situation._so_far,
    Kind.NUMBER: Situation._size,
    Kind.SIGN: Situation._sign,
    Kind.BAND: Situation._band,
    Kind.SEASON: Situation._in_calendar,
    Kind.WEEKEND: Situation._in_calendar,
}
