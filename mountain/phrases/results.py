"""From a derivation to its result: the text, its risk, its warnings and its sources."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from mountain.language.markers import normal
from mountain.language.source import Source, Unit
from mountain.meaning import Fact
from mountain.phrases import (
    aggregation,
    anaphora,
    approval,
    coordination,
    ellipsis,
    explanation,
    plain,
)
from mountain.phrases.discourse import Told
from mountain.phrases.features import WEIGHTS
from mountain.phrases.focus import Focus
from mountain.phrases.hypotheses import Step
from mountain.phrases.phrase import STOP
from mountain.phrases.rescoring import rescore
from mountain.phrases.saying import Saying
from mountain.phrases.scoring import Scorer
from mountain.phrases.writing import Writer
from mountain.result import Deferred, Mention, Result, Stretch

# From this risk on, a text has a warning.
WARNED = 0.25

# The field's name for a plain statement.
_INFORM = "inform"

# A warning, and whether it makes the text a fallback.
_Warning = tuple[str, bool]


class Derivation(NamedTuple):
    """`score` includes the weighted `consensus`."""

    score: float
    risk: float
    consensus: float
    steps: Sequence[Step]


class Results:
    def __init__(self, scorer: Scorer, language: str) -> None:
        self._scorer, self._language = scorer, language
        self._model = scorer.model
        self._writer = Writer(scorer.model, language)
        self._is_encyclopedic = scorer.model.settings.titles and language == "en"
        slots = scorer.model.settings.slots
        self._constants = {name: slot.constant for name, slot in slots.items() if slot.constant}

    @cached_property
    def _openings(self) -> frozenset[str]:
        return frozenset(
            each.tokens[0] for each in self._model.table.phrases if each.opens and each.tokens
        )

    def approved(self, source: Source, left_out: tuple[Fact, ...]) -> Result | None:
        found = approval.approved(source, self._model.approvals) if self._model.approvals else None
        if not found:
            return None
        pinned, sayings = found
        written = self._writer.write(source, sayings)
        text, mentions = written.text, written.mentions
        if pinned.values == approval.values_of(approval.in_order(source)) and text != pinned.text:
            places = ((m, pinned.text.find(text[m.start : m.end])) for m in mentions)
            mentions = tuple(
                Mention(m.fact, at, at + m.end - m.start) for m, at in places if at >= 0
            )
            text = pinned.text
        requires = dict.fromkeys(
            str(r) for own in pinned.conditions for r in own if r.levels != frozenset([""])
        )
        sources = (Stretch(0, len(text), requires=tuple(requires)),)
        features = dict.fromkeys(WEIGHTS, 0.0)
        result = Result(text, 0.0, features, mentions, written.warnings, False, 0.0, sources)
        return replace(result, left_out=left_out, approved=True)

    def of(
        self, source: Source, derivation: Derivation, max_risk: float, left_out: tuple[Fact, ...]
    ) -> Result | None:
        """None if writing it out brings in a banned word."""
        steps, risk = derivation.steps, round(derivation.risk, 3)
        sayings, places = self._sayings(steps)
        text = self._writer.write(source, sayings)
        if text.is_banned and any(step.phrase for step in steps):
            return None
        explain = partial(
            self._explained, source, derivation, [text.spans[place] for place in places]
        )
        warnings = dict(each for step in steps for each in self._warnings(step, max_risk))
        warnings.update(explanation.of_input(source, self._model))
        warnings |= dict.fromkeys(text.warnings, False)
        if risk >= WARNED:
            worst = max((r for each in explain()[1] for r in each.reasons), key=lambda r: r.risk)
            warnings[f"risk {risk:.2f}: {worst.cause}"] = False
        if not text.text:
            warnings["the input holds nothing to say"] = True
        result = Deferred(
            text.text,
            derivation.score,
            {},
            text.mentions,
            tuple(warnings),
            any(warnings.values()),
            risk,
            (),
            left_out,
        )
        return result.explained_by(explain)

    def _explained(
        self, source: Source, derivation: Derivation, spans: Sequence[tuple[int, int]]
    ) -> tuple[dict[str, float], tuple[Stretch, ...]]:
        steps = derivation.steps
        scores = rescore(steps, source, self._scorer)
        sources = [
            explanation.stretch(step, before, found, span)
            for step, before, found, span in zip(
                steps, [None, *steps], scores.doubts, spans, strict=False
            )
            if span[1] > span[0] or found
        ]
        if self._is_encyclopedic:
            sources.sort(key=attrgetter("start"))
        return {**scores.features, "consensus": derivation.consensus}, tuple(sources)

    def _sayings(self, steps: Sequence[Step]) -> tuple[list[Saying], list[int]]:
        """And which of them is each step's: an act that no phrase conveys gets a label."""
        sayings: list[Saying] = []
        places, focus = [], Focus()
        is_alone = Counter(step.unit.act for step in steps)
        conveyed = {
            s.unit.act for s in steps if s.phrase and s.phrase.opens and s.unit.act in s.phrase.acts
        }
        denied = {
            s.unit.act for s in steps if s.phrase and self._scorer.told(s.phrase, "") & Told.DENIAL
        }
        stated = {s.unit.act for s in steps if s.phrase and s.phrase.shape.mark in (".", "!")}
        affirmed = (conveyed & stated) - denied
        for phrase, unit, also, _ in steps:
            if phrase:
                shape = phrase.shape
                sayings.append(
                    Saying(
                        unit,
                        shape.words,
                        shape.core,
                        phrase.joiners,
                        also,
                        phrase.agrees,
                        phrase.frame,
                    )
                )
                if unit.subject and shape.key != STOP:
                    if phrase.opens and focus.topic == unit.subject and self._is_encyclopedic:
                        sayings[-1] = anaphora.with_pronoun(sayings[-1], self._openings)
                    focus = focus.after(shape, unit.subject, unit.facts[-1].value or "")
            elif unit.optional:
                sayings.append(Saying(unit, ()))
            else:
                if is_alone[unit.act] == 1 and (
                    asked := plain.asked(unit, self._model, self._language)
                ):
                    sayings.append(asked)
                    places.append(len(sayings) - 1)
                    continue
                if unit.act not in conveyed and self._needs_label(unit):
                    conveyed.add(unit.act)
                    sayings.append(plain.act_label(unit, self._model, self._language))
                in_focus = bool(sayings) and focus.topic == unit.subject
                is_affirmed = unit.act in affirmed or unit.act == _INFORM
                sayings.append(
                    plain.plainly(unit, self._model, self._language, in_focus, is_affirmed)
                )
                focus = focus.after_plain(unit)
            places.append(len(sayings) - 1)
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
        sayings = plain.with_name_as_subject(sayings)
        if self._is_encyclopedic and sayings and not steps[0].unit.subject:
            account = aggregation.Account(sayings, self._model.past)
            order = account.arrange()
            moved = {place: now for now, place in enumerate(order)}
            return [account.sayings[place] for place in order], [moved[place] for place in places]
        return ellipsis.joined(sayings) if self._is_encyclopedic else sayings, places

    def _needs_label(self, unit: Unit) -> bool:
        is_marked = bool(unit.facts) and unit.act not in ("", _INFORM, self._model.usual_act)
        return is_marked and not self._model.discourse.goes_without_saying(unit)

    def _warnings(self, step: Step, max_risk: float) -> Iterator[_Warning]:
        model, unit = self._model, step.unit
        if not step.phrase:
            if not unit.optional and not model.settings.slot(unit.slot).wording:
                yield explanation.of_plain(unit, model, max_risk), True
        elif step.phrase.shape.value is None and step.phrase.shape.key != STOP:
            known = model.values.get(unit.slot)
            if known is not None and normal(unit.facts[0].value) not in known:
                yield f"{unit} was never seen; it is worded like other values", True
        for name, value in self._constants.items():
            is_assumed = not unit.situation.facts_of(name)
            if (
                is_assumed
                and step.phrase
                and any(r.variable.slot == name for r in step.phrase.requirements)
            ):
                yield f"{name} is not given, so it is taken to be {value}, as in training", False
