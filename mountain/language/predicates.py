"""What words may depend on: the variables of an input, and requirements on them."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """Each value is how a variable of that kind is named to the user."""

    # An enum's own hash is worked out in Python, and a variable is hashed at every lookup.
    __hash__ = str.__hash__

    ACT = "the act"
    ALSO = "whether the turn has the act {0}"
    SUBJECT = "the subject"
    SORT = "the sort of the subject"
    GENDER = "the stated gender"
    PAST = "whether the subject is no more"
    NAMED = "whether the subject's name has the word {0}"
    GIVEN = "whether {0} is given"
    VALUE = "{0}"
    SIDE = "the side that {0} names"
    NUMBER = "the size of {0}"
    BAND = "the thresholds passed by {0}"
    SEASON = "the months that {0} falls in"
    WEEKEND = "the part of the week that {0} falls in"
    SIGN = "the sign of {0}"
    LENGTH = "the number of values of {0}"
    PLURAL = "the plural category of {0}"
    ORDINAL = "the ordinal category of {0}"
    INITIAL = "how {0} starts"
    FINAL = "how {0} ends"
    ENDING = "the ending of {0}"
    SHORT_ENDING = "the short ending of {0}"
    FIRST_ENDING = "the last letter of the first word of {0}"
    SHAPE = "the shape of {0}"
    TYPE = "the kind of name of {0}"
    ORDER = "{0} against {1}"
    GAP = "the gap between {0} and {1}"
    RATIO = "the gap in per cent between {0} and {1}"
    TREND = "the change in {0}"
    STEP = "the size of the change in {0}"
    TALLY = "how the steps so far stand for this {0}"
    REPEAT = "whether an earlier step has this {0}"
    FIRST = "whether the step is the first"
    LAST = "whether the step is the last"
    UNSHOWN = 'whether "{0}" or "{1}" is right'
    # These show a writer's habits. They weigh on the choice of words, and never forbid one.
    POSITION = "the step's position"
    BREVITY = "how short {0} is"
    HABIT = "the habit of {0}"
    SINCE = "{0} in this step and the last"
    AGAIN = "the last two changes in {0}"


NUMERIC = frozenset((Kind.NUMBER, Kind.LENGTH, Kind.GAP, Kind.RATIO, Kind.STEP))
STYLISTIC = frozenset((Kind.POSITION, Kind.BREVITY, Kind.HABIT, Kind.SINCE, Kind.AGAIN))
BETWEEN_SLOTS = frozenset((Kind.ORDER, Kind.GAP, Kind.RATIO))
# English words that tell when a date is.
OF_CALENDAR = dict.fromkeys(("spring", "summer", "autumn", "winter"), Kind.SEASON)
OF_CALENDAR |= dict.fromkeys(("weekend", "weekday", "midweek"), Kind.WEEKEND)
# A name for a categorical variable and a number for a numeric one; "" if it does not apply.
Level = str | float


class Variable(NamedTuple):
    kind: Kind
    slot: str = ""
    other: str = ""

    def __str__(self) -> str:
        if self.kind in BETWEEN_SLOTS and self.slot == self.other:
            return self.kind.format(f"the first number of {self.slot}", "the second")
        return self.kind.format(self.slot, self.other)


class Requirement(NamedTuple):
    """The examples of `words` all had `variable` among `levels`, or from `low` to `high`.

    `risk` is the chance that the words are wrong of an input that does not. If it `excludes`,
    its `levels` are those that the words never had. With a bound, they say whether the slot may
    be absent.
    """

    variable: Variable
    risk: float
    levels: frozenset[str] | None = None
    low: float | None = None
    high: float | None = None
    words: str = ""
    excludes: bool = False

    @property
    def is_bound(self) -> bool:
        return self.low is not None or self.high is not None

    def at(self, risk: float) -> Requirement:
        """With another risk, rounded as it is stored."""
        return Requirement(self.variable, round(risk, 2), *self[2:])

    def admits(self, level: Level) -> bool:
        if isinstance(level, str):
            return (level in (self.levels or ())) != self.excludes
        return (self.low is None or level >= self.low) and (self.high is None or level <= self.high)

    def __str__(self) -> str:
        if self.is_bound or self.levels is None:
            low = "" if self.low is None else f"at least {_number(self.low)}"
            high = "" if self.high is None else f"at most {_number(self.high)}"
            return f"{self.variable} is {' and '.join(filter(None, (low, high)))}"
        if self.variable.kind is Kind.GIVEN:
            return f"{self.variable.slot} is {'given' if '' not in self.levels else 'not given'}"
        if self.variable.kind is Kind.NAMED:
            return f'the subject has "{self.variable.slot}" in its name'
        if self.variable.kind is Kind.UNSHOWN:
            return f"the writer knew {self.variable}, which no slot shows"
        if self.variable.kind is Kind.PAST:
            return "the subject is no more"
        if self.variable.kind is Kind.ALSO:
            return (
                f"the turn {'lacks' if '' in self.levels else 'has'} the act {self.variable.slot}"
            )
        names = sorted(level or "absent" for level in self.levels)
        more = f" or {len(names) - 6} others" if len(names) > 6 else ""
        return f"{self.variable} is {'not ' * self.excludes}{' or '.join(names[:6])}{more}"


def _number(number: float) -> str:
    return f"{number:,.10g}"


def either(first: float, second: float) -> float:
    """The chance of one or other of two independent faults."""
    return first + second - first * second


def merged(requirements: Iterable[Requirement]) -> tuple[Requirement, ...]:
    """Less each that a stricter and surer one makes idle. The surest come first."""
    kept: list[Requirement] = []
    of_variable: dict[Variable, list[Requirement]] = {}
    for each in sorted(dict.fromkeys(each for each in requirements if each.risk), key=_surest):
        others = of_variable.setdefault(each.variable, [])
        if not (others and any(_implies(other, each) for other in others)):
            others.append(each)
            kept.append(each)
    return tuple(kept)


def _surest(requirement: Requirement) -> tuple[float, Variable, int, float, float, str]:
    """And then the narrowest."""
    variable, risk, levels, low, high, words, _ = requirement
    return -risk, variable, len(levels or ()), -(low or 0), high or 0, words


def _implies(strict: Requirement, loose: Requirement) -> bool:
    if strict.excludes != loose.excludes:
        return False
    narrow, wide = strict.levels or frozenset(), loose.levels or frozenset()
    if not (narrow >= wide if strict.excludes else narrow <= wide):
        return False
    above = loose.low is None or (strict.low is not None and strict.low >= loose.low)
    return above and (loose.high is None or (strict.high is not None and strict.high <= loose.high))
