"""From a derivation's steps to its sayings, in the order in which they are written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from mountain.language.source import Unit
from mountain.phrases import aggregation, anaphora, coordination, ellipsis, plain
from mountain.phrases.conditions import Condition, Conditions
from mountain.phrases.descriptions import Descriptions, is_flag
from mountain.phrases.discourse import Told
from mountain.phrases.focus import Focus
from mountain.phrases.hypotheses import Step
from mountain.phrases.phrase import NO_FRAME, STOP
from mountain.phrases.saying import Saying
from mountain.phrases.scoring import Scorer

# The field's name for a plain statement.
_INFORM = "inform"

# The sayings, and which of them is each step's.
_Said = tuple[list[Saying], list[int]]


class Arranger:
    def __init__(self, scorer: Scorer, language: str) -> None:
        self._scorer, self._model, self._language = scorer, scorer.model, language
        settings = scorer.model.settings
        self._is_encyclopedic = settings.titles and language == "en"
        self._describes = language == "en" and not (settings.titles or settings.ordered)
        self._descriptions = Descriptions(scorer.model)
        self._conditions = Conditions(scorer.model, self._descriptions)

    @cached_property
    def _openings(self) -> frozenset[str]:
        return frozenset(
            each.tokens[0] for each in self._model.table.phrases if each.opens and each.tokens
        )

    def sayings(self, steps: Sequence[Step], max_risk: float) -> _Said:
        conditions = self._conditions.of(steps, max_risk) if self._describes else {}
        sayings, places = self._said(steps, conditions, max_risk)
        self._mend(steps, sayings, places)
        if conditions:
            sayings, places = _reordered(sayings, places, _with_conditions(places, conditions))
        sayings = plain.with_name_as_subject(sayings)
        if self._is_encyclopedic and sayings and not steps[0].unit.subject:
            account = aggregation.Account(sayings, self._model.past)
            order = account.arrange()
            return _reordered(account.sayings, places, order)
        return ellipsis.joined(sayings) if self._is_encyclopedic else sayings, places

    def _said(
        self, steps: Sequence[Step], conditions: dict[int, Condition], max_risk: float
    ) -> _Said:
        """An act that no phrase conveys gets a label."""
        sayings: list[Saying] = []
        places, focus, model = [], Focus(), self._model
        is_alone = Counter(step.unit.act for step in steps)
        conveyed, affirmed = self._conveyed(steps)
        conveyed.update(steps[number].unit.act for number in conditions)
        statements = self._statements(steps, max_risk) if self._describes else {}
        for number, (phrase, unit, also, _) in enumerate(steps):
            is_asked = not (phrase or unit.optional) and is_alone[unit.act] == 1
            if phrase:
                shape = phrase.shape
                said = Saying(
                    unit, shape.words, shape.core, phrase.joiners, also, phrase.agrees, phrase.frame
                )
                if unit.subject and shape.key != STOP:
                    if phrase.opens and focus.topic == unit.subject and self._is_encyclopedic:
                        said = anaphora.with_pronoun(said, self._openings)
                    focus = focus.after(shape, unit.subject, unit.facts[-1].value or "")
            elif unit.optional:
                said = Saying(unit, ())
            elif is_asked and (asked := plain.asked(unit, model, self._language)):
                said = asked
            elif number in conditions:
                said = conditions[number].saying
            else:
                if unit.act not in conveyed and self._needs_label(unit):
                    conveyed.add(unit.act)
                    sayings.append(plain.act_label(unit, model, self._language))
                in_focus = bool(sayings) and focus.topic == unit.subject
                is_affirmed = unit.act in affirmed or unit.act == _INFORM
                said = statements.get(number) or plain.plainly(
                    unit, model, self._language, in_focus, is_affirmed
                )
                focus = focus.after_plain(unit)
            places.append(len(sayings))
            sayings.append(said)
        return sayings, places

    def _conveyed(self, steps: Sequence[Step]) -> tuple[set[str], set[str]]:
        """The acts that learned words convey, and those of them that are stated, not denied."""
        said = [(unit.act, phrase) for phrase, unit, *_ in steps if phrase]
        conveyed = {act for act, phrase in said if phrase.opens and act in phrase.acts}
        denied = {act for act, phrase in said if self._scorer.told(phrase, "") & Told.DENIAL}
        stated = {act for act, phrase in said if phrase.shape.mark in (".", "!")}
        return conveyed, (conveyed & stated) - denied

    def _needs_label(self, unit: Unit) -> bool:
        is_marked = bool(unit.facts) and unit.act not in ("", _INFORM, self._model.usual_act)
        return is_marked and not self._model.discourse.goes_without_saying(unit)

    def _statements(self, steps: Sequence[Step], max_risk: float) -> dict[int, Saying]:
        """What is true of a thing that the input names can be stated, whatever the act asks."""
        subject, found = self._model.settings.subject, dict[int, Saying]()
        units = (step.unit for step in steps)
        names = {u.situation: n for n, u in enumerate(units) if u.slot == subject and u.copies}
        in_focus = None
        for number, (phrase, unit, *_) in enumerate(steps):
            name = names.get(unit.situation)
            if name is None or phrase or unit.optional or name == number:
                is_kept = unit.situation is in_focus or name == number and phrase
                in_focus = unit.situation if is_kept else None
            elif said := self._statement(unit, unit.situation is in_focus, max_risk):
                found[number], in_focus = said, unit.situation
                if not steps[name].phrase and name not in found:
                    # That has said the name, which needs no sentence of its own.
                    said.also, found[name] = [steps[name].unit], Saying(steps[name].unit, ())
        return found

    def _statement(self, unit: Unit, in_focus: bool, max_risk: float) -> Saying | None:
        settings = self._model.settings
        if len(unit.situation.facts_of(settings.subject)) > 1 or not unit.facts:
            return None
        if not unit.act and not is_flag(unit):
            return None  # The search has tried all the predicates of such a fact.
        if self._model.discourse.denies(unit.act) or plain.given_wording(unit, settings):
            return None
        predicate = self._descriptions.of(unit, max_risk)
        # Only an example shows that a `red card` is the subject's, and not just there.
        is_guess = predicate and predicate.frame is NO_FRAME
        if (
            not predicate
            or is_guess
            and plain.has_own_subject(self._model.spelling.label(unit.slot))
        ):
            return None
        return plain.stated(predicate, in_focus)

    def _mend(self, steps: Sequence[Step], sayings: list[Saying], places: Sequence[int]) -> None:
        """The joints that only the whole sentence shows to be wrong."""
        for number in set(coordination.unclosed(steps)):
            sayings[places[number]] = coordination.after_comma(sayings[places[number]])
        for number in coordination.stray_commas(steps):
            sayings[places[number]] = coordination.without_comma(sayings[places[number]])
        for number in coordination.needless_ands(steps):
            sayings[places[number]] = coordination.with_comma(sayings[places[number]])
        for number in coordination.lists_that_go_on(steps):
            sayings[places[number]] = coordination.with_commas_only(sayings[places[number]])
        for number in {*coordination.missing_ands(steps), *coordination.last_things_had(steps)}:
            sayings[places[number]] = coordination.with_and(sayings[places[number]])
        for number in coordination.loose_relatives(steps):
            sayings[places[number]] = coordination.with_which(sayings[places[number]])
        for number in coordination.repeated_copulas(steps):
            sayings[places[number]] = coordination.without_verb(sayings[places[number]])
        if not self._is_encyclopedic and anaphora.is_it(self._model.syntax, self._openings):
            for number in anaphora.named_again(steps):
                sayings[places[number]] = anaphora.with_it(sayings[places[number]])


def _with_conditions(places: Sequence[int], conditions: dict[int, Condition]) -> list[int]:
    """The order of the sayings, once each condition follows its step."""
    ranks = {
        places[number]: (places[condition.after], rank)
        for rank, (number, condition) in enumerate(conditions.items(), 1)
    }
    return sorted(range(places[-1] + 1), key=lambda place: ranks.get(place, (place, 0)))


def _reordered(sayings: Sequence[Saying], places: Sequence[int], order: Sequence[int]) -> _Said:
    moved = {place: now for now, place in enumerate(order)}
    return [sayings[place] for place in order], [moved[place] for place in places]
