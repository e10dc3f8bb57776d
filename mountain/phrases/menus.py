"""What may be said of a unit in any input, best first. The scores are estimates, for pruning."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from mountain.language.source import Unit
from mountain.phrases.english_syntax import BROKEN, Awaited, misfit
from mountain.phrases.features import cost
from mountain.phrases.licences import BORROWED
from mountain.phrases.phrase import STOP, Passage, Phrase, Place
from mountain.phrases.table import Node
from mountain.text.words import bare

if TYPE_CHECKING:
    from mountain.phrases.scoring import Scorer

Menu = Sequence[tuple[float, Phrase]]

_LONGEST, _BEST, _REMEMBERED = 84, 3, 20_000
# With more units than this, a run of inputs meets too few of them to rank them all ahead.
_FEW_UNITS = 200
# And with more phrases than this, too few of them to work out all their edges.
_FEW_PHRASES = 600
# The usual doubt of a join that no example has.
_NEW_JOIN = 0.1


class Menus:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._weights, self._table = scorer, scorer.weights, scorer.model.table
        remembered = lru_cache(maxsize=_REMEMBERED)
        self.stops, self.ranked = remembered(self._stops), remembered(self._ranked)
        self.best_worth = remembered(lambda node, is_later: self.ranked(node, is_later)[0][0])
        self._anywhere = remembered(self._less_openings)
        self._all, self._in_role = remembered(self._of_unit), remembered(self._of_role)
        self._menu, self._fitting = remembered(self._in_context), remembered(self._that_fit)

    def prepare(self) -> None:
        """Rank the whole table under the weights, so that no input has to wait for that."""
        for node in self._table.nodes:
            self.best_worth(node, False)
            self.best_worth(node, True)
        for choice in self._scorer.model.choices.values():
            choice.prepare()
        for phrase in self._table.phrases if len(self._table.phrases) < _FEW_PHRASES else ():
            self._scorer.context(phrase)
        units = {(p.shape.key, p.shape.value, a) for p in self._table.phrases for a in p.acts}
        for key, value, act in units if len(units) < _FEW_UNITS else ():
            self._all(key, value, bool(self._table.of(key, None)), act)

    def _worded(self, key: str, value: str) -> str | None:
        """All values that have no wording share their menus."""
        return value if self._table.of(key, value) else None

    def best(self, key: str, value: str, copies: bool, act: str) -> Menu:
        return self._all(key, self._worded(key, value), copies, act)[:_BEST]

    def menu(self, unit: Unit, opens: bool, shifts: bool, context: str, awaits: Awaited) -> Menu:
        value = self._worded(unit.key, unit.value)
        return self._fitting(awaits, unit.key, value, unit.copies, unit.act, opens, shifts, context)

    def _that_fit(self, awaits: Awaited, *which: Any) -> Menu:
        """Most phrases of a small corpus would break the sentence, whatever the input."""
        menu = self._menu(*which)
        return [each for each in menu if misfit(awaits, each[1]) < BROKEN] if awaits else menu

    def _of_unit(self, key: str, value: str | None, copies: bool, act: str) -> Menu:
        weights, table = self._weights, self._table
        phrases = [
            *(table.of(key, value) if value is not None else ()),
            *(table.of(key, None) if copies else ()),
        ]
        of_words, of_matches = weights["language_model"], weights["overlap"]
        borrowed = weights["risk"] * cost(BORROWED)
        menu = [
            (
                self._scorer.of_phrase(p)
                + of_words * p.fluency[0]
                + of_matches * p.fluency[1]
                + borrowed * (act not in p.acts),
                p,
            )
            for p in phrases
            if not p.is_bound
        ]
        return sorted(menu, key=itemgetter(0), reverse=True)

    def _of_role(
        self, key: str, value: str | None, copies: bool, act: str, opens: bool, shifts: bool
    ) -> tuple[Menu, dict[str, list[tuple[float, Phrase]]]]:
        """The menu, and its phrases by their names."""
        menu = [
            each
            for each in self._all(key, value, copies, act)
            if each[1].opens == opens and each[1].shape.shifts == shifts
        ]
        named: dict[str, list[tuple[float, Phrase]]] = {}
        for each in menu:
            named.setdefault(each[1].name, []).append(each)
        # An act's own phrases come in, however rare they are beside those of other acts.
        own = sorted(menu, key=lambda each: act not in each[1].acts)[:_LONGEST]
        return own, named

    def _in_context(
        self,
        key: str,
        value: str | None,
        copies: bool,
        act: str,
        opens: bool,
        shifts: bool,
        context: str,
    ) -> Menu:
        usual, named = self._in_role(key, value, copies, act, opens, shifts)
        seen = self._scorer.model.junctions.counts.get(f"q {context}\t{key}", {"": 0})
        weights, total, menu = self._weights, seen[""] + 1, {}
        unseen = (
            weights["link"] * math.log(min((len(seen) + 1) / (total + 1), 1))
            + weights["new_pair"]
            + weights["risk"] * cost(_NEW_JOIN)
        )
        for name in filter(named.__contains__, seen):
            for worth, phrase in named[name]:
                menu[phrase] = worth + weights["link"] * math.log(
                    seen[name] / total / self._table.prior(phrase)
                )
        ranked = [(worth, phrase) for phrase, worth in menu.items()]
        ranked += [(worth + unseen, phrase) for worth, phrase in usual if phrase not in menu]
        ranked.sort(key=itemgetter(0), reverse=True)
        return (
            ranked
            if len(ranked) <= _LONGEST
            else sorted(ranked, key=lambda each: act not in each[1].acts)[:_LONGEST]
        )

    def _stops(self, mark: str, act: str) -> Sequence[Phrase]:
        stops = self._table.of(STOP, None)
        return [p for p in stops if (bare(str(p.shape.words[0])) if p.shape.words else "") == mark]

    def _ranked(self, node: Node, is_later: bool) -> list[tuple[float, Passage]]:
        of_opening, place = self._scorer.of_opening, Place.LATER if is_later else Place.TEXT
        ranked = [
            (of_opening(each.phrases[0], place)[0] + own + of_phrases, each)
            for own, of_phrases, each in self._anywhere(node)
        ]
        return sorted(ranked, key=itemgetter(0), reverse=True)

    def _less_openings(self, node: Node) -> list[tuple[float, float, Passage]]:
        scorer = self._scorer
        return [
            (scorer.of_passage(each), sum(map(scorer.of_phrase, each.phrases)), each)
            for each in node.passages
        ]
