"""The weighted scores that do not depend on the input, each worked out once."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from operator import or_
from typing import Any

from mountain.language.holes import Hole
from mountain.language.predicates import Kind, either
from mountain.language.situation import Situation
from mountain.language.source import Unit
from mountain.limits import MAX_RISK
from mountain.phrases.banning import banned_in
from mountain.phrases.choice import Choice, Preference
from mountain.phrases.features import cost
from mountain.phrases.fluency import Fluency, History
from mountain.phrases.frames import AND
from mountain.phrases.junctions import MISREAD, Heads, Join
from mountain.phrases.menus import Menus
from mountain.phrases.model import Model
from mountain.phrases.phrase import SAME, STOP, Passage, Phrase, Place, slot_in
from mountain.text.english import FUNCTION_WORDS
from mountain.text.properties import EVENTS, event_in
from mountain.values.style import NUMBER

_REMEMBERED = 100_000
# That a phrase is wrong after a name other than the one that gives its words their sense.
_OTHER_ROLE = 0.8
# That a phrase is read as part of the act before: if it never began one in mid-sentence, or did.
_NEW_ACT = (0.7, 0.35)
# That one word in two phrases side by side reads badly: "(born 1932) was born in".
_SAID_TWICE = 0.2
# A doubt that is past any bound.
NEVER = 2.0
# Where texts have no verbs, this share of the doubtful joins breaks anything.
_TELEGRAPHIC = 0.25
_NO_CHOICE = Choice()


@dataclass(frozen=True, eq=False, slots=True)
class Clause:
    """What the next phrase must fit, beyond the one just before it.

    `Scorer.clause` makes one of each, so that looking one up costs no more than an address.
    """

    heads: Heads = ()
    # The syntax's own state.
    awaits: Any = None
    # The key of the side that was named last.
    side: str = STOP


def _means_much(word: str) -> bool:
    return word.isalpha() and word not in FUNCTION_WORDS


def _changes_event(before: Phrase, after: Phrase) -> bool:
    """ "Born 1834 | in Rome" cannot tell a place of death, however often the two were one."""
    if after.shape.core[0] != 1 or after.tokens[0] not in ("in", "on", "at"):
        return False
    first, second = (event_in(slot_in(each.shape.key)) for each in (before, after))
    return first in EVENTS and second in EVENTS and EVENTS[first] != EVENTS[second]


def _leaves_its_companion(before: Phrase, after: Phrase) -> bool:
    """ "Up from 9 | on 3 May" dates the earlier figure only while it stands beside it."""
    if after.shape.core != (1, 2) or len(after.tokens) > 2 or after.shape.value is not None:
        return False
    needed = {
        each.variable.slot
        for each in after.requirements
        if each.variable.kind is Kind.GIVEN and each.risk > MAX_RISK and not each.admits("")
    }
    return bool(needed) and slot_in(before.shape.key) not in needed


def _shares_an_answer(before: Phrase, after: Phrase) -> bool:
    """Wrongly: in "good with cats | and dogs", both flags have the same."""
    if {before.shape.value, after.shape.value} != {"yes", "no"} or before.shape.also:
        return False
    is_subject = before.opens and before.frame.verb == SAME and not before.frame.denies
    is_item = after.frame.hinge == AND or after.tokens[0] in ("or", ",") and len(after.tokens) < 4
    is_item &= after.frame.verb == SAME and not after.frame.denies
    return is_item or is_subject and after.tokens[0] in ("and", ",")


def of_new_act(phrase: Phrase, is_new_pair: bool) -> float:
    return _NEW_ACT[phrase.starts_act] * (is_new_pair or not phrase.starts_act)


class Scorer:
    def __init__(self, model: Model, weights: Mapping[str, float], language: str) -> None:
        self.model, self.weights = model, weights
        remembered = lru_cache(maxsize=_REMEMBERED)
        self.fluency = Fluency(model).of
        self.told = remembered(partial(model.discourse.told_of, english=language == "en"))
        self.told_by = remembered(lambda p: reduce(or_, map(self.told, p.phrases, p.acts)))
        self.context = remembered(lambda phrase: model.junctions.edges(phrase).exits[1])
        self.of_phrase, self.of_passage = remembered(self._of_phrase), remembered(self._of_passage)
        self.of_join, self.of_opening = remembered(self._of_join), remembered(self._of_opening)
        self.clause = remembered(Clause)
        self.started, self.of_skeleton = remembered(self._started), remembered(self._of_skeleton)
        self._step, self.awaited = remembered(model.syntax.step), model.syntax.awaited
        self.of_dividing = remembered(model.discourse.doubt_of_dividing)
        self.of_closing = remembered(model.discourse.doubt_of_closing)
        self.words, self.rate = remembered(self._words), remembered(model.junctions.rate)
        self._precedence: dict[tuple[str, str, str], float] = {}
        self._brittleness = _TELEGRAPHIC if model.syntax.is_telegraphic else 1.0
        divided = (counts[1] for counts in model.discourse.divided.values())
        self.is_one_sentence = model.settings.ordered and not any(divided)
        menus = Menus(self)
        self.prepare, self.best_worth = menus.prepare, menus.best_worth
        self.menu, self.best, self.stops, self.ranked = (
            menus.menu,
            menus.best,
            menus.stops,
            menus.ranked,
        )

    def preference(self, key: str, situation: Situation) -> Preference:
        return self.model.choices.get(key, _NO_CHOICE).preference(situation)

    def precedence(self, first: Unit, second: Unit) -> float:
        name = first.act, first.key, second.key
        if (
            first.subject != second.subject
            or first.act != second.act
            or name not in self._precedence
        ):
            found = self.model.discourse.precedence(first, second)
            is_known = first.key in self.model.table.uses and second.key in self.model.table.uses
            if (
                first.subject == second.subject
                and first.act == second.act
                and is_known
                and first.act in self.model.table.acts
            ):
                self._precedence[name] = found
            return found
        return self._precedence[name]

    def _of_phrase(self, phrase: Phrase) -> float:
        """Less its `choice` and its risk, which depend on the input."""
        weights = self.weights
        score = weights["phrase"] * math.log(phrase.share) + weights["words"] * len(phrase.terms)
        return score + weights["unsaid"] * phrase.is_silent

    def join(self, before: Phrase, after: Phrase) -> Join:
        join, banned = self.model.join(before, after), self.model.settings.banned
        if banned and banned_in((*before.shape.words, *after.shape.words), banned):
            return join._replace(doubt=NEVER)
        doubt = self._capped(join.doubt, before, after)
        if (
            join.is_new
            and before.fits
            and any(map(_means_much, set(before.tokens) & set(after.tokens)))
        ):
            doubt = max(doubt, _SAID_TWICE)
        if join.is_new and before.fits:
            is_doubled = any(w in before.tokens[-1:] and _means_much(w) for w in after.tokens[:1])
            is_misread = _leaves_its_companion(before, after) or _shares_an_answer(before, after)
            if is_doubled or is_misread or self._meet(before, after):
                doubt = max(doubt, MISREAD)
        if before.fits and _changes_event(before, after) and not self._is_usual(before, after):
            doubt = max(doubt, MISREAD)
        return Join(join.link, join.plan, join.is_new, doubt * self._brittleness)

    def _is_usual(self, before: Phrase, after: Phrase) -> bool:
        following = self.model.junctions.counts.get(f"n {before.shape.key}", {})
        return 2 * following.get(after.shape.key, 0) > self.model.table.uses.get(after.shape.key, 0)

    def _meet(self, before: Phrase, after: Phrase) -> bool:
        """Whether a number would meet another, or count a name: "won 12 9", "found 7 French"."""
        is_bare = before.shape.words[-1:] == after.shape.words == (Hole(),)
        one, other = (self.model.settings.slot(slot_in(p.shape.key)) for p in (before, after))
        if not is_bare or one.type != NUMBER:
            return False
        junctions, key = self.model.junctions, after.shape.key
        counted = junctions.counts.get(f"q {junctions.edges(before).exits[1]}\t{key}", ())
        is_head = all(fit.after.is_whole for fit in after.fits)
        return other.type == NUMBER or is_head and bool(counted) and after.name not in counted

    def _capped(self, doubt: float, before: Phrase, after: Phrase) -> float:
        """Grammar can vouch for a join that no example has, but not for what it would mean."""
        if not before.fits:
            return doubt
        is_next = after.shape.key in self.model.junctions.counts.get(f"n {before.shape.key}", ())
        ceiling = self.model.syntax.ceiling(before, after, is_next)
        return doubt if doubt == MISREAD else min(doubt, ceiling)

    def _weighted(self, join: Join) -> float:
        weights = self.weights
        score = weights["link"] * join.link + weights["plan"] * join.plan
        return score + weights["new_pair"] * join.is_new + weights["risk"] * cost(join.doubt)

    def _of_join(
        self, before: Phrase, after: Phrase, is_last: bool = False
    ) -> tuple[float, float, bool]:
        """The score, the doubt, and whether no example has the pair. A last stop is no choice."""
        join = self.join(before, after)
        return self._weighted(join._replace(plan=0) if is_last else join), join.doubt, join.is_new

    def _of_opening(self, opener: Phrase, place: Place) -> tuple[float, float]:
        join = self.model.opening(opener, place)
        return self._weighted(join) + self.weights["sentences"], join.doubt

    def _started(self, opener: Phrase) -> Clause:
        return self.clause((opener,), self._step(None, opener)[0], self._side(STOP, opener))

    def _side(self, side: str, phrase: Phrase) -> str:
        return phrase.shape.key if phrase.shape.key in self.model.sides else side

    def _of_skeleton(
        self, opener: Phrase, clause: Clause, after: Phrase
    ) -> tuple[float, float, Clause]:
        """The score, the doubt, and the clause after this phrase."""
        if after.is_silent:
            return 0.0, 0.0, clause
        junctions = self.model.junctions
        awaits, doubt = self._step(clause.awaits, after)
        counted = either(
            junctions.head_doubt(clause.heads, after), junctions.subject_doubt(opener, after)
        )
        doubt = max(doubt, self._capped(counted, clause.heads[-1], after))
        doubt = either(
            doubt * self._brittleness, _OTHER_ROLE * (after.shape.after not in ("", clause.side))
        )
        score = self.weights["new_skeleton"] * doubt + self.weights["risk"] * cost(doubt)
        heads = junctions.heads_after(clause.heads, after)
        return score, doubt, self.clause(heads, awaits, self._side(clause.side, after))

    def _words(self, history: History, phrase: Phrase, act: str) -> tuple[float, History]:
        likelihood, matches, history = self.fluency(history, phrase, act)
        return self.weights["language_model"] * likelihood + self.weights[
            "overlap"
        ] * matches, history

    def _of_passage(self, passage: Passage) -> float:
        """Less its phrases' own scores, and its opening and last stop, which vary by place."""
        weights, fixed = self.weights, passage.fixed
        score = (
            weights["language_model"] * fixed.language_model + weights["overlap"] * fixed.overlap
        )
        score += weights["link"] * fixed.link + weights["plan"] * fixed.plan
        return (
            score
            + weights["sentences"] * fixed.sentences
            + weights["example"] * math.log1p(passage.count)
        )
