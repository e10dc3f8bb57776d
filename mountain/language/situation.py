"""The level of every variable for one owner of facts, worked out when it is first asked for."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache

from mountain.language import traits
from mountain.language.comparisons import DOWN, SAME, UP, Change, change, is_grade, level
from mountain.language.markers import ANSWERS, is_zero, normal
from mountain.language.predicates import Kind, Level, Variable
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, Settings
from mountain.meaning import Fact
from mountain.text.english import gender_named, is_gender
from mountain.values.style import DATE, TEXT, TIME

_ByName = Mapping[str, Sequence[Fact]]
_YES = "yes"
SAME_AS = "same as "
_HABITS = ("width", "round", "zeros", "words", "first")
_DIGIT = re.compile("[1-9]")
_OVERNIGHT = 18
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
        others = [*sides, *(first for first, second in compared if second == slot)]
        # Every item has the slot, so one that equals a shared value still needs its own words.
        others = [name for name in others if name in self.own or not self.group]
        twin = next((name for name in others if self[Variable(Kind.VALUE, name)] == value), "")
        if twin and len(sides) == 2 and len(compared) == 1:
            # Of two sides, what matters is whether it is the one that is ahead.
            way = self[Variable(Kind.ORDER, *compared[0])]
            if way in (UP, DOWN):
                ahead, behind = sides if (twin == sides[0]) == (way == UP) else sides[::-1]
                return f"{SAME_AS}{ahead} if {compared[0][0]} is the greater, or else {behind}"
        return (twin := twin or self._twin_before(slot, value)) and SAME_AS + twin

    def _twin_before(self, slot: str, value: str) -> str:
        """A leg starts where the one before it ended, which is not said again."""
        if self.before is None or self.settings.slot(slot).type != TEXT or value in ANSWERS:
            return ""
        twins = (n for n in self.before.own if self.before[Variable(Kind.VALUE, n)] == value)
        return next((f"the last {name}" for name in twins if name != slot), "")

    @property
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
            kinds += [Kind.BAND] if each.thresholds else []
            kinds += [Kind.SINCE] if each.kind == OPTIONAL and self.group else []
            is_named = self.group and name in self.own and each.type == TEXT
            is_named = is_named and not each.points and each.kind != OPTIONAL
            kinds += [Kind.TALLY, Kind.REPEAT] if is_named else []
            kinds += traits.KINDS if name == slot else []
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
        found = self[variable] = self._level(*variable)
        return found

    def _level(self, kind: Kind, name: str, other: str) -> Level:
        if kind in _OF_NO_SLOT:
            return _OF_NO_SLOT[kind](self, kind, name, other)
        facts = self.facts_of(name)
        if not facts and kind is Kind.VALUE:
            facts = self.leading.get(name, ())
        if not facts:
            # A column that never varied is often left out of new rows. That is no new value.
            return self.settings.slot(name).constant if kind is Kind.VALUE else ""
        if kind is Kind.GIVEN:
            return _YES
        if kind is Kind.VALUE:
            return normal(facts[-1].value)
        if kind is Kind.SINCE:
            last = self.before[Variable(Kind.VALUE, name)] if self.before is not None else "start"
            return f"{last} {normal(facts[-1].value)}"
        if kind in (Kind.TALLY, Kind.REPEAT):
            return self._so_far(kind, name) if self.group and name in self.own else ""
        slot = self.settings.slot(name)
        if kind in (Kind.NUMBER, Kind.SIGN, Kind.BAND):
            number = self._number(name)
            if number is None:
                return ""
            if kind is Kind.SIGN:
                return "negative" if number < 0 else "positive" if number else "zero"
            if kind is Kind.BAND:
                return str(bisect_left(sorted(slot.thresholds), number))
            return number if slot.minus else abs(number)
        return traits.trait(kind, facts, slot, self.settings, self.language)

    def _so_far(self, kind: Kind, name: str) -> Level:
        """Where two sides take turns, as with goals, a step may level, lead or only narrow."""
        values = [step[Variable(Kind.VALUE, name)] for step in self.steps if step.group]
        own = values[: self.group].count(self[Variable(Kind.VALUE, name)])
        if kind is Kind.REPEAT:
            return _YES if own > 1 else "no"
        lead = 2 * own - self.group
        return _STANDINGS[max(-1, min(lead, 3)) + 1] if len(set(values)) <= 2 else ""

    def _number(self, name: str) -> float | None:
        facts = self.facts_of(name)
        value = facts[0].value if len(facts) == 1 else None
        return level(value, self.settings.slot(name), self.language) if value else None

    def _difference(self, first: str, second: str) -> float | None:
        a, b = self._number(first), self._number(second)
        if a is None or b is None:
            return None
        # 00:35 is soon after 23:50.
        is_overnight = self.settings.slot(first).type == TIME and abs(a - b) > _OVERNIGHT
        return a - b - math.copysign(24, a - b) * is_overnight

    def _of_turn(self, kind: Kind, name: str, other: str) -> Level:
        if kind is Kind.ALSO:
            return _YES if name in self.acts and name != self.act else ""
        if kind is Kind.NAMED:
            words = re.split(r"[\W_]", str(self[Variable(Kind.SUBJECT)]).casefold())
            return _YES if name in words else "no"
        if kind is Kind.PAST:
            return _YES if self.is_past else "no"
        if kind is Kind.GENDER:
            named = (slot for slot in {**self.shared, **self.own} if is_gender(slot))
            genders = {gender_named(f.value or "") for slot in named for f in self.facts_of(slot)}
            return genders.pop() if len(genders) == 1 else ""
        if kind is Kind.SUBJECT and not self.subject:
            return "|".join(fact.value or "" for fact in self.facts_of(self.settings.subject))
        return self.act if kind is Kind.ACT else self.subject

    def _between_slots(self, kind: Kind, name: str, other: str) -> Level:
        difference = self._difference(name, other)
        if difference is None:
            a, b = (self[Variable(Kind.VALUE, slot)] for slot in (name, other))
            if not (a and b and self.settings.slot(name).type == TEXT) or kind is Kind.RATIO:
                return ""
            if kind is Kind.GAP:
                return float(a != b)
            values = (fact.value or "" for slot in (name, other) for fact in self.facts_of(slot))
            are_grades = self.settings.slot(name).kind != COPIED or all(map(is_grade, values))
            is_ordered = are_grades or self.settings.slot(name).names
            return SAME if a == b else f"{a} against {b}" if is_ordered else "different"
        if kind is Kind.RATIO:
            base = self._number(other)
            return round(abs(100 * difference / base), 3) if base else ""
        way, size = change(difference)
        return way if kind is Kind.ORDER else size

    def _of_step(self, kind: Kind, name: str, other: str) -> Level:
        is_last = bool(self.group) and self is self.steps[-1]
        if kind in (Kind.FIRST, Kind.LAST):
            holds = is_last if kind is Kind.LAST else self.group == 1
            return (_YES if holds else "no") if self.group else ""
        if kind is Kind.POSITION:
            return ("", "first", "second", "later")[min(self.group, 3)] + " and last" * is_last
        if kind is Kind.HABIT:
            first = self.steps[0] if self.steps else self
            return self._habit(name) if first is self else first[Variable(kind, name)]
        if name not in self.changes:
            return ""
        way, size = self.changes[name]
        if kind is Kind.AGAIN and self.before is not None:
            return f"{self.before[Variable(Kind.TREND, name)]} {way}"
        return size if kind is Kind.STEP else way

    def _habit(self, name: str) -> str:
        """How values are written often shows who wrote the text, and so which words they like."""
        ranges = [
            (low, high)
            for step in (self.steps if name in ("width", "round") else ())
            for first, _, second in self.settings.joined
            if (low := step._number(first)) is not None
            and (high := step._number(second)) is not None
        ]
        widths = sorted(high - low for low, high in ranges)
        if name == "width":
            return str(sorted(set(widths))[:2])
        if name == "round":
            return f"{widths[len(widths) // 2 :][:1]} {all(a % 5 == b % 5 == 0 for a, b in ranges)}"
        optional = name == "first"
        values = [
            fact.value
            for step in self.steps
            for slot, facts in step.own.items()
            if (self.settings.slot(slot).kind == OPTIONAL) == optional
            for fact in facts
            if fact.value
        ]
        if name == "zeros":
            starts = {_DIGIT.sub("9", value[:2]) for value in values if value[0].isdigit()}
            return str(sorted(starts - {"99", "90"}))
        if name == "words":
            return str([value.count("-") for value in values if not value[0].isdigit()][:2])
        return "".join(values[:1])


_OF_NO_SLOT = {
    **dict.fromkeys(
        (Kind.ACT, Kind.ALSO, Kind.SUBJECT, Kind.GENDER, Kind.PAST, Kind.NAMED), Situation._of_turn
    ),
    # Only a model can tell the sort, and it sets that beforehand.
    Kind.SORT: lambda *_: "",
    **dict.fromkeys((Kind.ORDER, Kind.GAP, Kind.RATIO), Situation._between_slots),
    **dict.fromkeys(
        (Kind.FIRST, Kind.LAST, Kind.POSITION, Kind.HABIT, Kind.TREND, Kind.STEP, Kind.AGAIN),
        Situation._of_step,
    ),
}
