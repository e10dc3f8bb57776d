"""What a word depends on across the phrases of all slots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, groupby

from mountain.language.bitsets import bitset
from mountain.language.dependence import Hypothesis, Observations, weigh
from mountain.language.predicates import (
    BETWEEN_SLOTS,
    STYLISTIC,
    Kind,
    Variable,
)
from mountain.language.situation import Situation
from mountain.language.slot_kinds import FEW_VALUES
from mountain.phrases import priors
from mountain.phrases.phrase import Shape
from mountain.phrases.priors import Cue, Role
from mountain.phrases.uses import Use
from mountain.text.words import is_unit, plain

# With fewer uses in one slot's phrases, a word is also judged by its uses in all the others.
ENOUGH_USES = 6
MOST_LEVELS = 600
OPENS = "^"
# How many of the commonest words may show classes of values, and the odds that others follow them.
_MOST_AGREEING, _HAS_CLASSES = 100, 0.5
_LIKELY = 0.5
# These matter only to the words of the slots that they are about.
_OF_ONE_SLOT = frozenset((*STYLISTIC, *BETWEEN_SLOTS, Kind.GIVEN, Kind.FIRST, Kind.LAST))


class Everywhere:
    """Words across all slots: a pronoun follows a gender whatever verb comes after it."""

    def __init__(
        self,
        uses: Sequence[Use],
        variables: Callable[[Situation], Iterable[Variable]],
        shares: dict[Variable, float],
    ) -> None:
        self._shares = shares
        self._rows: dict[str, list[int]] = defaultdict(list)
        pools: dict[str, list[int]] = defaultdict(list)
        uses = uses[:: len(uses) // 30_000 + 1]
        for row, use in enumerate(uses):
            pools[use.pool].append(row)
            for word in placed_words(use.shape):
                self._rows[word].append(row)
        self._pools = {name: bitset(rows) for name, rows in pools.items()}
        situations = [use.unit.situation for use in uses]
        self._observations = Observations(
            situations, lambda each: [v for v in variables(each) if v.kind not in _OF_ONE_SLOT]
        )
        self._variables = [
            variable
            for variable in self._observations.distinct(self._observations.levels)
            if len(self._observations.levels[variable]) <= MOST_LEVELS
        ]
        self._causes: dict[str, list[Hypothesis]] = {}

    def classes(self) -> dict[Variable, list[frozenset[str]]]:
        """The values of a copied slot, divided as the surest of these words divide them."""
        sets: dict[Variable, list[frozenset[str]]] = defaultdict(list)
        levels = self._observations.levels
        if any(
            v.kind is Kind.VALUE and 3 < len(levels[v]) <= 2 * FEW_VALUES for v in self._variables
        ):
            for word in sorted(self._rows, key=lambda word: -len(self._rows[word]))[
                :_MOST_AGREEING
            ]:
                for requirement in (each.requirement for each in self.causes(word)):
                    variable = requirement.variable
                    if variable.kind is Kind.VALUE and requirement.risk >= _LIKELY:
                        sets[variable].append(requirement.levels or frozenset())
        found = {}
        for variable, own in sets.items():
            classes = defaultdict(set)
            for level in sorted(map(str, levels[variable].keys() - {""})):
                memberships = tuple(level in each for each in own)
                classes[memberships if any(memberships) else level].add(level)
            # Rival words must share the values out, as "he" and "she" do.
            apart = any(a.isdisjoint(b) for a, b in combinations(own, 2))
            if apart and len(classes) < 0.7 * len(levels[variable]):
                found[variable] = list(map(frozenset, classes.values()))
                self._shares[variable] = _HAS_CLASSES
        self._observations.classes, self._causes = found, {}
        return found

    def _elsewhere(self, uses: int, among: int) -> Iterator[Hypothesis]:
        """ "You will have to change" shows nothing of "you" in the phrases of other slots."""

        def own_rows(variable: Variable) -> int:
            return among & self._pools.get(variable.slot, 0) if variable.kind is Kind.VALUE else 0

        for own, variables in groupby(self._variables, own_rows):
            if uses & ~own:
                yield from self._observations.hypotheses(uses & ~own, variables, among & ~own)

    def causes(self, word: str) -> list[Hypothesis]:
        if word not in self._causes:
            uses = bitset(self._rows.get(word, ()))
            pools = [rows for rows in self._pools.values() if rows & uses]
            found = []
            if len(pools) > 1 and uses.bit_count() >= priors.COMMON_USES:
                # A word that is mostly one slot's would seem to depend on all that goes with it.
                largest = max(pools, key=lambda rows: (rows & uses).bit_count())
                if 2 * (largest & uses).bit_count() > uses.bit_count() > 2 * ENOUGH_USES:
                    pools, uses = [rows for rows in pools if rows != largest], uses & ~largest
                among = sum(pools)
                found = list(self._elsewhere(uses, among))
                odds = [
                    priors.general_odds(each.requirement.variable, self._shares) for each in found
                ]
                found = weigh(found, odds, uses, among)
            cue = Cue(Role.WORD, word.lstrip(OPENS))
            self._causes[word] = [
                each._replace(requirement=priors.as_risk(each.requirement, cue, "", 0))
                for each in found
                if each.requirement.risk > 0.5
            ]
        return self._causes[word]


def placed_words(shape: Shape) -> list[str]:
    """A sentence's first word is a word of its own: "Sie" is "she" there, and "you" elsewhere."""
    words = [
        OPENS * (not index and shape.mark is not None) + plain(word)
        for index, word in enumerate(shape.words)
        if isinstance(word, str) and (word[-1].isalnum() or is_unit(word))
    ]
    return list(dict.fromkeys(words))
