"""In a user's words: where each stretch of a text came from, and why it may be wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mountain.language.markers import normal
from mountain.language.predicates import Requirement
from mountain.language.settings import SILENT
from mountain.language.source import Source, Unit
from mountain.phrases import licences, rescoring
from mountain.phrases.hypotheses import Step
from mountain.phrases.licences import Doubt
from mountain.phrases.model import Model
from mountain.phrases.phrase import STOP, Phrase
from mountain.result import Reason, Stretch
from mountain.text.names import meant

# Lesser requirements and doubts are not worth a reader's time.
_SHOWN, _SHOWN_DOUBT = 0.2, 0.02


def stretch(
    step: Step,
    before: Step | None,
    found: Sequence[Doubt],
    span: tuple[int, int],
    borrowed: tuple[int, ...],
) -> Stretch:
    """`borrowed` are the lines that a plain wording has words from."""
    phrase = step.phrase
    if phrase is None:
        lost = (Reason(f"no words convey the act {step.unit.act}", round(d.risk, 2)) for d in found)
        return Stretch(*span, borrowed, reasons=(Reason(no_wording(step.unit), 0.0), *lost))
    lines = step.passage.lines if step.passage else phrase.lines
    requires = (
        [f"{step.unit.slot} is {phrase.shape.value}"]
        if phrase.shape.value and step.unit.slot
        else []
    )
    # Of a variable's graded requirements, the last is the narrowest.
    narrowest = {(r.variable, r.low is None): r for r in phrase.requirements if r.risk >= _SHOWN}
    requires += dict.fromkeys(map(str, narrowest.values()))
    reasons = (
        Reason(cause(doubt, step, before), round(doubt.risk, 2))
        for doubt in sorted(found, key=lambda doubt: -doubt.risk)
        if doubt.risk >= _SHOWN_DOUBT
    )
    return Stretch(*span, lines, tuple(requires), tuple(reasons))


def shown(phrase: Phrase) -> str:
    text = " ".join(token for token in phrase.tokens if token != "<br>").replace(" ,", ",")
    return f'"{text}"'


def cause(doubt: Doubt, step: Step, before: Step | None) -> str:
    assert step.phrase
    words, act = (
        shown(step.phrase),
        f"the act {step.unit.act}" if step.unit.act else "such an input",
    )
    earlier = shown(before.phrase) if before and before.phrase else "the words before"
    is_stop = step.phrase.shape.key == STOP
    match doubt.cause:
        case Requirement() as requirement:
            return f"{words} was seen only where {requirement}"
        case licences.OTHER_ACT:
            return f"{words} was never seen with {act}"
        case licences.NO_REFERENT:
            return f"{words} speaks of one thing, where the input counts several"
        case licences.OWN_WORDS:
            return f"{words} has too few examples to tell whether it says more than its fact"
        case licences.ONE_OFF:
            return f"{words} rests on one or two examples, and other examples have slips"
        case rescoring.JOIN | rescoring.SKELETON if is_stop:
            return f"no example has a sentence of this shape that ends with {earlier}"
        case rescoring.JOIN:
            return f"no example has {words} after {earlier}"
        case rescoring.SKELETON:
            return f"no example has {words} in a sentence of this shape"
        case rescoring.POSITION:
            return f"no example has {words} at this place in a text"
        case rescoring.DIVIDED:
            return f"few examples of {act}, or none, are divided into such sentences"
    return f"the examples of {act} have words that this text lacks"


def no_wording(unit: Unit) -> str:
    named = f"{unit.slot}[{unit.value}]" if unit.facts and not unit.copies else unit.slot
    return f"no wording fits {named or unit}" + (
        f" under {unit.act}" if unit.act and unit.facts else ""
    )


def of_plain(unit: Unit, model: Model, max_risk: float) -> str:
    """The warning for a unit that was said plainly."""
    table, slots = model.table, model.settings.slots
    if unit.act and unit.act not in table.acts:
        return f"no wording was learned for the act {unit.act}{_hint(unit.act, sorted(table.acts))}"
    if not table.of(unit.key, unit.value) and not (unit.copies and table.of(unit.key, None)):
        return f"no wording was learned for {unit}{_hint(unit.slot, list(slots))}"
    return f"no wording for {unit} fits here within a risk of {max_risk:g}"


def of_input(source: Source, model: Model) -> Iterator[tuple[str, bool]]:
    """Warnings that no choice of words can avoid, and whether each makes the text a fallback."""
    settings = model.settings
    for fact in source.blank:
        if fact.value not in settings.missing and (fact.value or "").isalpha():
            yield (
                f"{fact} was read as an empty cell; list it under not_missing if it is a value",
                False,
            )
    for situation in source.situations:
        for name, facts in situation.own.items():
            slot = settings.slot(name)
            if slot.kind == SILENT and slot.constant not in ("", normal(facts[0].value)):
                yield (
                    f"{facts[0]} is new: every example has {slot.constant}, "
                    "and any of their words may depend on that",
                    True,
                )


def _hint(name: str, known: Sequence[str]) -> str:
    near = "" if name in known else meant(name, known)
    return f"; did you mean {near}?" if near else ""
