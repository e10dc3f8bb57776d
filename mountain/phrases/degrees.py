"""English words that tell how far apart two numbers are. One example cannot show that they do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.phrases.phrase import Shape, tokens_of
from mountain.phrases.priors import COMPANION, SETTING
from mountain.phrases.uses import Use
from mountain.values.style import NUMBER

_SIDE = "(short|over|under|below|above|past|ahead|behind|clear|up|down|outside|inside|beyond)"
_SMALL = re.compile(
    r"\b(barely|hardly|slight(ly)?|narrow(ly)?|marginal(ly)?|fractionally|slim|whisker"
    rf"|(edg|inch|nudg|scrap|squeak|pipp|dipp)(ed|ing)|crept|(just|a little|a touch) {_SIDE})\b"
)
_LARGE = re.compile(
    r"\b(comfortabl[ey]|sharp(ly)?|steep(ly)?|heav(y|ily)|huge(ly)?|easily|dramatic(ally)?"
    r"|(storm|soar|surg|leap|plung|slump|collaps|plummet|thrash|crush|hammer|rout|smash)(ed|ing)"
    rf"|(well|far|way) {_SIDE})\b"
)
_MULTIPLE = re.compile(r"\b(doubl|tripl|trebl|halv)(ed|ing)\b")
_SPELLED = {
    **{"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9},
    **{"ten": 10, "eleven": 11, "twelve": 12, "dozen": 12, "fifteen": 15, "twenty": 20},
}
# A word for a small gap holds up to this many times the widest that it was seen with. One for a
# large gap holds down to this share of the narrowest. A multiple is nearly exact.
_WIDER, _NARROWER, _ABOUT = 2.0, 0.7, (0.95, 1.3)
# Between smaller numbers, such as goals, a gap counts by its size and not in per cent.
_IN_PER_CENT = 10


def requirements(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    tokens = tokens_of(shape)
    said = " ".join(tokens)
    small, large, multiple = (each.search(said) for each in (_SMALL, _LARGE, _MULTIPLE))
    spelled = [word for word in tokens if word in _SPELLED]
    if (found := small or large) and _is_change(shape, uses):
        own = Variable(Kind.NUMBER, uses[0].unit.slot)
        if (seen := _levels(uses, own)) and min(seen) >= 0:
            bounds = (None, _WIDER * max(seen)) if small else (_NARROWER * min(seen), None)
            yield Requirement(own, COMPANION, low=bounds[0], high=bounds[1], words=found[0])
    yield from _of_few(shape, uses)
    for pair in _pairs(uses) if small or large or multiple or spelled else ():
        gap, ratio = Variable(Kind.GAP, *pair), Variable(Kind.RATIO, *pair)
        for word in spelled:  # "Two short of its target".
            if _levels(uses, gap) == {size := _SPELLED[word]}:
                yield Requirement(gap, 1, low=size, high=size, words=word)
        sizes = set[float]().union(*(_levels(uses, Variable(Kind.NUMBER, slot)) for slot in pair))
        variable = ratio if multiple or min(sizes, default=0) >= _IN_PER_CENT else gap
        if not (seen := _levels(uses, variable)):
            continue
        least, most = min(seen), max(seen)
        if multiple and "more than" not in said:
            low, high = _ABOUT[0] * least, _ABOUT[1] * most
            yield Requirement(variable, COMPANION, low=low, high=high, words=multiple[0])
        elif found := multiple or large:
            low = least * (_ABOUT[0] if multiple else _NARROWER)
            yield Requirement(variable, COMPANION, low=low, words=found[0])
        elif small:
            yield Requirement(variable, COMPANION, high=_WIDER * most, words=small[0])


def _of_few(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "In only 20 moves" does not show "in only 100"."""
    lead, own = tokens_of(shape)[: shape.core[0]], Variable(Kind.NUMBER, uses[0].unit.slot)
    word = next((each for each in lead[-2:] if each in ("only", "just", "mere")), "")
    is_next = word and shape.value is None and (lead[-1] == word or not lead[-1].isalpha())
    is_number = uses[0].unit.situation.settings.slot(own.slot).type == NUMBER
    if is_next and is_number and (seen := _levels(uses, own)) and min(seen) > 0:
        yield Requirement(own, SETTING, high=_WIDER * max(seen), words=word)


def _is_change(shape: Shape, uses: Sequence[Use]) -> bool:
    """Whether its own number is the gap: "inched up 2%", "won narrowly, by 2"."""
    (start, end), tokens = shape.core, tokens_of(shape)
    is_number = uses[0].unit.situation.settings.slot(uses[0].unit.slot).type == NUMBER
    before = tokens[:start][-1:]
    is_gap = before == ("by",) or tokens[end:][:1] == ("%",) and before not in (("to",), ("at",))
    return is_number and shape.value is None and is_gap


def _pairs(uses: Sequence[Use]) -> list[Sequence[str]]:
    """The numbers that its examples compare: its own, or else those of its sentence."""
    settings = uses[0].unit.situation.settings
    pairs = [
        pair
        for pair in (settings.compared if settings.comparisons else ())
        if (settings.slot(pair[0]).type == NUMBER or pair[0] == pair[1])
        and all(use.unit.situation[Variable(Kind.GAP, *pair)] != "" for use in uses)
    ]
    own = [pair for pair in pairs if uses[0].unit.slot in pair]
    near = [pair for pair in pairs if all(use.company.intersection(pair) for use in uses)]
    return [*own] or [*near[: len(near) == 1]]


def _levels(uses: Sequence[Use], variable: Variable) -> set[float]:
    return {level for use in uses if not isinstance(level := use.unit.situation[variable], str)}
