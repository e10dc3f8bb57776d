"""From a derivation to its result: the text, its risk, its warnings and its sources."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from mountain.language.markers import normal
from mountain.language.source import Source
from mountain.meaning import Fact
from mountain.phrases import (
    approval,
    explanation,
)
from mountain.phrases.arrangement import Arranger
from mountain.phrases.features import WEIGHTS
from mountain.phrases.hypotheses import Step
from mountain.phrases.phrase import STOP
from mountain.phrases.rescoring import rescore
from mountain.phrases.scoring import Scorer
from mountain.phrases.writing import Writer
from mountain.result import Deferred, Mention, Result, Stretch

# From this risk on, a text has a warning.
WARNED = 0.25

# A warning, and whether it makes the text a fallback.
_Warning = tuple[str, bool]
# Where a step's words stand, and the training lines that a plain wording has them from.
_Placed = tuple[tuple[int, int], tuple[int, ...]]


class Derivation(NamedTuple):
    """`score` includes the weighted `consensus`."""

    score: float
    risk: float
    consensus: float
    steps: Sequence[Step]


class Results:
    def __init__(self, scorer: Scorer, language: str) -> None:
        self._scorer, self._model = scorer, scorer.model
        self._writer = Writer(scorer.model, language)
        self._arranger = Arranger(scorer, language)
        slots = scorer.model.settings.slots
        self._constants = {name: slot.constant for name, slot in slots.items() if slot.constant}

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
        sayings, places = self._arranger.sayings(steps, max_risk)
        text = self._writer.write(source, sayings)
        if text.is_banned and any(step.phrase for step in steps):
            return None
        placed = [(text.spans[place], sayings[place].lines) for place in places]
        explain = partial(self._explained, source, derivation, placed)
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
        self, source: Source, derivation: Derivation, placed: Sequence[_Placed]
    ) -> tuple[dict[str, float], tuple[Stretch, ...]]:
        steps = derivation.steps
        scores = rescore(steps, source, self._scorer)
        sources = [
            explanation.stretch(step, before, found, span, lines)
            for step, before, found, (span, lines) in zip(
                steps, [None, *steps], scores.doubts, placed, strict=False
            )
            if span[1] > span[0] or found
        ]
        if any(a.start > b.start < b.end for a, b in pairwise(sources)):
            sources.sort(key=attrgetter("start"))
        return {**scores.features, "consensus": derivation.consensus}, tuple(sources)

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
