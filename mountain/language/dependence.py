"""What a word depends on: everything that its examples had in common, until evidence frees it.

For each variable, the hypothesis is that the word is confined to the levels that it was seen with.
Its Bayes factor grows as those levels get rarer and the word's uses more. A word seen once shows
nothing either way, so its chance stays at the prior.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from operator import add, attrgetter, itemgetter, or_
from typing import NamedTuple

from mountain.language.predicates import NUMERIC, Kind, Level, Requirement, Variable
from mountain.language.sampling import spread
from mountain.language.situation import Situation

# How often a writer uses a word where it is wrong, against where it is right.
_SLIP = 0.02
_OF_A_SLIP = math.log(_SLIP)
# A word is taken to be at home with a level if it has this share of its expected uses there.
_AT_HOME = 0.12
# And to do without a slot, whose absence writers often fill from their own knowledge.
_WITHOUT = 0.35
# Evidence beyond this grows only slowly, since a mere habit can be as regular as a meaning.
_HABIT = 5.0
# A level is barred to a word only if it should have had this many uses there.
_EXPECTED = 0.8
# A scale is tried at no more than this many points.
_MOST_THRESHOLDS = 48
_FEW_USES = 4
_MOST_CAUSES, _FURTHER = 3, 1.5
_NEGLIGIBLE = 0.04
# Log odds below these give less than that chance.
_HOPELESS = math.log(_NEGLIGIBLE)
_ACT = Variable(Kind.ACT)
_EVIDENCE = attrgetter("evidence")
_OF_PRESENCE = frozenset((Kind.GIVEN, Kind.ALSO))
_SENSE_OF = {Kind.GAP: Kind.ORDER, Kind.RATIO: Kind.ORDER, Kind.STEP: Kind.TREND}


class Hypothesis(NamedTuple):
    """`rows` are those that meet the requirement; `evidence` is the log Bayes factor."""

    requirement: Requirement
    rows: int
    evidence: float
    # The evidence that is left once the word's likeliest cause is granted.
    net: float = 0.0
    # A looser bound, for a word so rare that its true bound may lie well past its last use.
    wider: Requirement | None = None


class Observations:
    """The uses of some phrases, a row each, and the level of each variable in each row."""

    def __init__(
        self, situations: Sequence[Situation], variables: Callable[[Situation], Iterable[Variable]]
    ) -> None:
        # Levels that other words treat alike, as articles do the nouns of one gender.
        self.classes: Mapping[Variable, Sequence[frozenset[str]]] = {}
        # The value that these phrases copy: one that is new to them is no reason for doubt.
        self.open_variable: Variable | None = None
        self.roles: Sequence[int] = ()
        self._of_rare: dict[int, dict[object, list[Hypothesis]]] = {}
        self._met: dict[tuple[Variable, int], list[Level]] = {}
        self.size = len(situations)
        self.all = (1 << self.size) - 1
        self.levels: dict[Variable, dict[Level, int]] = defaultdict(lambda: defaultdict(int))
        alike: dict[Hashable, list[tuple[Situation, int]]] = defaultdict(list)
        row = 0
        for situation, run in groupby(situations):
            count = len(list(run))
            alike[situation.layout].append((situation, ((1 << count) - 1) << row))
            row += count
        for runs in alike.values():
            own, masks = zip(*runs, strict=True)
            together = _union(masks)
            for variable in variables(own[0]):
                levels, found = self.levels[variable], list(map(itemgetter(variable), own))
                if found.count(found[0]) == len(found):
                    levels[found[0]] |= together
                    continue
                for level, rows in zip(found, masks, strict=True):
                    levels[level] |= rows
        self._scales: dict[Variable, tuple[list[float], list[int]]] = {}
        for variable, levels in self.levels.items():
            if absent := self.all & ~_union(levels.values()):
                levels[""] |= absent
            if variable.kind in NUMERIC:
                points = sorted(level for level in levels if not isinstance(level, str))
                self._scales[variable] = points, list(accumulate((levels[p] for p in points), or_))

    def hypotheses(
        self, uses: int, variables: Iterable[Variable], among: int = 0
    ) -> list[Hypothesis]:
        """`uses` are the rows that have the word, out of the rows `among`."""
        among = among or self.all
        alike = among & self.of_same_acts(uses)
        # Most words have few uses, and those with as many at each level have the same hypotheses.
        is_rare = uses.bit_count() <= _FEW_USES and among == self.all
        known, found = self._of_rare.setdefault(alike, {}) if is_rare else None, []
        for variable in variables:
            levels = self.levels[variable]
            if uses & levels.get("", 0) == uses and variable.kind not in _OF_PRESENCE:
                continue  # No use has its slot, as is so of most variables.
            if known is None:
                found += self._about(variable, uses, among, alike)
                continue
            key = variable, *[(rows & uses).bit_count() for rows in levels.values()]
            if (own := known.get(key)) is None:
                own = known[key] = self._about(variable, uses, among, alike)
            found += own
        return found

    def _about(self, variable: Variable, uses: int, among: int, alike: int) -> list[Hypothesis]:
        if variable in self._scales:
            return list(self._bounds(variable, uses, alike))
        found = self._confinement(variable, uses, among if variable == _ACT else alike)
        return [found] if found else []

    def of_same_acts(self, uses: int) -> int:
        """Acts and roles differ in nearly everything, so a word is judged among its own."""
        alike = _union([rows for rows in self.levels[_ACT].values() if rows & uses])
        return alike & _union(rows for rows in self.roles if rows & uses) if self.roles else alike

    def distinct(self, variables: Iterable[Variable]) -> list[Variable]:
        """Less those that only show again whether their slot is given."""
        return [
            variable
            for variable in variables
            if variable.kind in _OF_PRESENCE or len(self.levels[variable].keys() - {""}) > 1
        ]

    def _confinement(self, variable: Variable, uses: int, among: int) -> Hypothesis | None:
        absent = self.levels[variable].get("", 0)
        share = (absent & among).bit_count() / among.bit_count()
        is_usual = (absent & uses).bit_count() > _WITHOUT * share * uses.bit_count()
        if not is_usual or variable.kind in _OF_PRESENCE:
            return self._among_levels(variable, uses, among)
        # The word does without the slot, so only its uses with the slot can show anything.
        if not (found := self._among_levels(variable, uses & ~absent, among & ~absent)):
            return None
        wider = found.requirement
        if not wider.excludes:
            wider = Requirement(variable, 0, frozenset(("", *(wider.levels or ()))))
        return Hypothesis(wider, found.rows | absent, found.evidence)

    def _among_levels(self, variable: Variable, uses: int, among: int) -> Hypothesis | None:
        every, is_presence = self.levels[variable], variable.kind in _OF_PRESENCE
        if (levels := self._met.get((variable, among))) is None:
            levels = self._met[variable, among] = [k for k, rows in every.items() if rows & among]
        seen = [level for level in levels if every[level] & uses]
        if len(seen) > 1:
            seen = self._at_home(variable, seen, uses, among)
            # A word that has every value shows at most that the slot is given.
            if len(seen) - ("" in seen) == len(levels) - ("" in levels):
                return None
        elif is_presence and len(levels) == 1 < len(every):
            return None
        names = frozenset(map(str, seen))
        size, choices = len(names), len(levels)
        classes = self.classes.get(variable, ())
        if classes and len(own := [each for each in classes if each & names]) < len(classes):
            names, size, choices = names.union(*own), max(len(own), 1), len(classes)
        rows = 0
        for name in names:
            rows |= every.get(name, 0)
        # Any set of levels could have been the one.
        cost = math.log(math.comb(choices, size) * size)
        if size > 1:
            # A meaning picks out a few levels. A word that has most has only missed the rare ones.
            cost -= math.log(1 + _SLIP - (rows & among).bit_count() / among.bit_count())
        requirement = Requirement(variable, 0, names)
        if variable == self.open_variable and not classes:
            rate = uses.bit_count() / (rows & among).bit_count()
            barred = [
                level
                for level in levels
                if level not in names and rate * (every[level] & among).bit_count() > _EXPECTED
            ]
            if not barred:
                return None
            requirement = Requirement(variable, 0, frozenset(map(str, barred)), excludes=True)
        return Hypothesis(requirement, rows, evidence(uses, rows, among, cost))

    def _at_home(self, variable: Variable, seen: list[Level], uses: int, among: int) -> list[Level]:
        """Less the levels where a word is so rare that its uses are slips."""
        every, rate, counts = self.levels[variable], 0.0, []
        for level in seen:
            count, size = (every[level] & uses).bit_count(), (every[level] & among).bit_count()
            rate += count * count / (size + 1)
            counts.append((level, count, size))
        rate /= uses.bit_count()
        of_absence = _AT_HOME if variable.kind in _OF_PRESENCE else _WITHOUT
        return [
            level
            for level, count, size in counts
            if count > (of_absence if level == "" else _AT_HOME) * rate * size
        ]

    def _bounds(self, variable: Variable, uses: int, among: int) -> Iterator[Hypothesis]:
        points, up_to = self._scales[variable]
        count = uses.bit_count()
        if (
            len(points) < 2
            or not among & up_to[-1]
            or (uses & up_to[-1]).bit_count() < count * (1 - _AT_HOME)
        ):
            return
        among, uses = among & up_to[-1], uses & up_to[-1]
        lowest = bisect_left(up_to, 1, key=uses.__and__)
        highest = bisect_left(up_to, uses, key=uses.__and__)
        # A word of many uses may have a few slips beyond its bound.
        slips = count * _AT_HOME / 2
        inner = range(lowest + 1, highest + 1) if slips >= 1 else range(0)
        tried = spread(inner, _MOST_THRESHOLDS)
        lows = [lowest, *(i for i in tried if (up_to[i - 1] & uses).bit_count() <= slips)]
        highs = [highest, *(i - 1 for i in tried if (uses & ~up_to[i - 1]).bit_count() <= slips)]
        sides: tuple[list[tuple[int, float | None, float | None]], ...] = (
            [(up_to[-1] & ~up_to[i - 1], points[i], None) for i in lows if i],
            [(up_to[i], None, points[i]) for i in highs if i + 1 < len(points)],
        )
        for side in filter(None, sides):
            weighed = [(evidence(uses, rows, among), rows, low, high) for rows, low, high in side]
            found, rows, low, high = max(weighed, key=itemgetter(0))
            requirement = Requirement(variable, 0, None, low, high)
            # The bound could have been anywhere, and fits only near the last use.
            cost = math.log(count * among.bit_count() / (rows & among).bit_count())
            wider = self._widened(requirement, uses, among & rows, among)
            yield Hypothesis(requirement, rows, found - cost, wider=wider)

    def _widened(self, bound: Requirement, uses: int, inside: int, among: int) -> Requirement:
        """Past the last use by as many rows as lie between two uses."""
        points, up_to = self._scales[bound.variable]
        spare = inside.bit_count() / uses.bit_count() - 1
        outside = among & ~inside
        if bound.high is not None:
            end = bisect_right(up_to, spare, key=lambda rows: (rows & outside).bit_count())
            return Requirement(bound.variable, 0, high=points[end - 1] if end else bound.high)
        start = bisect_left([0, *up_to], -spare, key=lambda rows: -(outside & ~rows).bit_count())
        return Requirement(
            bound.variable, 0, low=points[start] if start < len(points) else bound.low
        )


def _union(sets: Iterable[int]) -> int:
    rows = 0
    for each in sets:
        rows |= each
    return rows


def evidence(uses: int, rows: int, among: int, cost: float = 0.0) -> float:
    """How much likelier the uses are if the word is confined to `rows`, as a logarithm."""
    uses &= among
    share, count = (rows & among).bit_count() / (among.bit_count() or 1), uses.bit_count()
    slips = count - (uses & rows).bit_count()
    ratio = slips * _OF_A_SLIP - count * math.log(share + _SLIP * (1 - share)) - cost
    return ratio if ratio < _HABIT else _HABIT * (1 + math.log(ratio / _HABIT))


def with_net_evidence(hypotheses: Sequence[Hypothesis], uses: int, among: int) -> list[Hypothesis]:
    best = max(hypotheses, key=_EVIDENCE, default=None)
    found = []
    for requirement, rows, whole, _, wider in hypotheses:
        net = whole
        if best and net > 0 and rows != best.rows:
            net += evidence(uses, rows, among & best.rows) - evidence(uses, rows, among)
            net = max(net, 0)
        found.append(Hypothesis(requirement, rows, whole, net, wider))
    return found


def weigh(
    hypotheses: Sequence[Hypothesis], priors: Sequence[float], uses: int, among: int
) -> list[Hypothesis]:
    """Each with its chance as its risk. A cause that is found explains its look-alikes away.

    `priors` are odds.
    """
    logs = list(map(math.log, priors))
    odds = list(map(add, map(_EVIDENCE, hypotheses), logs))
    if max(odds, default=-math.inf) < _HOPELESS:
        return []
    chances = [0.0] * len(odds)
    left, causes = list(range(len(odds))), set()
    for _ in range(_MOST_CAUSES):
        best = max(left, key=odds.__getitem__, default=None)
        if best is None or odds[best] < 1:
            break
        total = sum(math.exp(odds[i] - odds[best]) for i in left) + math.exp(-odds[best])
        left.remove(best)
        causes.add(hypotheses[best].requirement.variable)
        for index in (best, *left):
            chances[index] = max(chances[index], math.exp(odds[index] - odds[best]) / total)
        before, among = among, among & hypotheses[best].rows
        for index in left:
            rows = hypotheses[index].rows
            was, now = evidence(uses, rows, before), evidence(uses, rows, among)
            odds[index] = min(odds[index], max(odds[index] - was + now, logs[index] + min(now, 0)))
    for index in left:
        if odds[index] < _HOPELESS:
            continue
        # A word that has one cause seldom has another, unless that is a degree of the first, or
        # its other bound.
        variable = hypotheses[index].requirement.variable
        is_akin = variable.kind in _SENSE_OF or variable in causes
        further = _FURTHER * (bool(causes) and not is_akin)
        chances[index] = max(chances[index], 1 / (1 + math.exp(further - odds[index])))
    # A word for a large margin, seen in one direction only, is as surely tied to that direction.
    degrees = [
        (variable._replace(kind=_SENSE_OF[variable.kind]), chance)
        for each, chance in zip(hypotheses, chances, strict=True)
        if chance and (variable := each.requirement.variable).kind in _SENSE_OF
    ]
    places = {each.requirement.variable: at for at, each in enumerate(hypotheses) if degrees}
    for sense, chance in degrees:
        if sense in places:
            chances[places[sense]] = max(chances[places[sense]], chance)
    return [
        Hypothesis(each.requirement.at(chance), *each[1:])
        for each, chance in zip(hypotheses, chances, strict=True)
        if chance > _NEGLIGIBLE
    ]
