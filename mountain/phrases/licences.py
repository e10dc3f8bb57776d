"""The doubts that a phrase raises for one unit of one input."""

from __future__ import annotations

from typing import NamedTuple

from mountain.language.holes import SUBJECT, Hole
from mountain.language.markers import ANSWERS, normal
from mountain.language.predicates import Requirement, either
from mountain.language.source import Unit
from mountain.phrases.discourse import COUNT, Discourse, adds_verb
from mountain.phrases.frames import AND
from mountain.phrases.phrase import SAME, STOP, Phrase
from mountain.text.juncture import Awaits
from mountain.values import forms, texts
from mountain.values.style import LAST_WORD, SHORT_NAMES

# That words seen only under other acts do not fit this one: in mid-sentence, opening a sentence,
# and if they are the other act's own.
BORROWED, BORROWED_OPENING, BORROWED_SIGNAL = 0.1, 0.25, 0.8
_PRONOUNS = ("i", "we", "you", "it", "they", "there")
# From so many second verbs on, the sentences of an act take those of any other.
_OFTEN_COORDINATED = 3


class Doubt(NamedTuple):
    """A chance of a fault. Its `cause` is a requirement that is broken, or one of a few names."""

    risk: float
    cause: Requirement | str


_IT = frozenset(("it", "it's", "its"))
OTHER_ACT, OWN_WORDS, ONE_OFF, CANNOT = "other act", "own words", "one-off", "cannot"
NO_REFERENT = "no referent"


def doubts(phrase: Phrase, unit: Unit, discourse: Discourse) -> list[Doubt]:
    found = [Doubt(phrase.risk, OWN_WORDS), Doubt(phrase.uncorroborated, ONE_OFF)]
    found.append(Doubt(borrowing(phrase, unit, discourse), OTHER_ACT))
    found += [Doubt(BORROWED_SIGNAL, NO_REFERENT)] * _is_it_of_many(phrase, unit, discourse)
    if required := _broken(phrase, unit):
        found.insert(0, Doubt(required.risk, required))
    return [*found, Doubt(float(not _is_filled(phrase, unit)), CANNOT)]


def risk_of(phrase: Phrase, unit: Unit, discourse: Discourse) -> float:
    """That of all its `doubts`."""
    risk = either(phrase.risk, phrase.uncorroborated) if phrase.uncorroborated else phrase.risk
    if required := _broken(phrase, unit):
        risk = either(risk, required.risk)
    if unit.act not in phrase.acts:
        risk = either(risk, borrowing(phrase, unit, discourse))
    if phrase.is_predicate and _is_it_of_many(phrase, unit, discourse):
        risk = either(risk, BORROWED_SIGNAL)
    return risk if not phrase.doubtful_holes or _is_filled(phrase, unit) else 1.0


def _is_it_of_many(phrase: Phrase, unit: Unit, discourse: Discourse) -> bool:
    """ "There are 9 inns. | It has a pool", in an act that mostly describes one inn."""
    is_it = phrase.opens and phrase.is_predicate and phrase.tokens[0] in _IT
    return is_it and discourse.counts(unit) and unit.situation.value_of(COUNT) not in ("", "1")


def _broken(phrase: Phrase, unit: Unit) -> Requirement | None:
    """Broken requirements mostly have one cause, so only the surest counts."""
    situation = unit.situation
    for required in phrase.requirements:
        if not required.admits(situation[required.variable]):
            return required
    return None


def borrowing(phrase: Phrase, unit: Unit, discourse: Discourse) -> float:
    is_stop = phrase.shape.key == STOP
    if unit.act in phrase.acts or (is_stop and len(phrase.tokens) <= 2):
        return 0.0
    if phrase.signals or is_stop:
        return BORROWED_SIGNAL
    situation, is_plain = unit.situation, discourse.goes_without_saying(unit)
    is_apart = phrase.opens or phrase.tokens[:2] == (",", "which")
    if phrase.is_predicate and is_apart and unit.act in discourse.subjectless:
        return BORROWED_SIGNAL
    if unit.act in discourse.counting and (phrase.opens or phrase.frame.hinge == AND):
        return BORROWED_SIGNAL  # "9 inns | and a pool" counts all the inns.
    if len(situation.own.get(unit.slot, ())) > len(unit.facts) and discourse.asks(unit.act):
        return BORROWED_SIGNAL  # Only its own examples show how it offers a choice.
    if phrase.is_predicate and situation.facts_of(situation.settings.subject):
        # Once the act's own words have named the subject, any act but a question may describe it.
        is_later = not phrase.opens or isinstance(phrase.shape.words[0], str)
        if is_later and not discourse.asks(unit.act):
            return BORROWED
    if phrase.opens:
        # What is said of a name that the act has given needs none of the act's words.
        is_plain |= bool(phrase.echoes) and not discourse.asks(unit.act)
        # Nor does a sentence with a subject of its own, which several acts have had.
        is_shared = len(phrase.acts) > 1 and phrase.frame.subject not in (SAME, *_PRONOUNS)
        is_plain |= is_shared and phrase.shape.mark == "." and discourse.affirms(unit.act)
        return BORROWED_OPENING if is_plain and not phrase.is_marked else BORROWED_SIGNAL
    is_second_verb = adds_verb(phrase.frame) and phrase.tokens[0] == "and"
    if is_second_verb and discourse.coordinating.get(unit.act, 0) >= _OFTEN_COORDINATED:
        return BORROWED  # "No room that has a bath | and faces south".
    is_clause = (
        SAME not in (phrase.frame.subject, phrase.frame.verb) and phrase.frame.subject != "<"
    )
    is_clause |= any(fit.before == (Awaits.NOTHING, 0) and not fit.verbs for fit in phrase.fits)
    return BORROWED_SIGNAL if is_clause and not is_plain else BORROWED


def _is_filled(phrase: Phrase, unit: Unit) -> bool:
    return all(can_fill(hole, unit) for hole in phrase.doubtful_holes)


def can_fill(hole: Hole, unit: Unit) -> bool:
    situation = unit.situation
    if hole.slot == SUBJECT:
        return bool(unit.subject)
    facts = situation.facts_of(hole.slot) if hole.slot else unit.facts
    slot = situation.settings.slot(facts[0].slot) if facts else None
    if not slot or any(not fact.value or normal(fact.value) in ANSWERS.values() for fact in facts):
        return False
    if hole.aspect in SHORT_NAMES and not situation.settings.titles:
        name = facts[0].value or ""
        return len(facts) == 1 and texts.has_short_name(name, hole.aspect, situation.given())
    if hole.aspect == LAST_WORD:
        # Only where the input gives that word as a part of the name, as it does a surname.
        last = forms.write(facts[0].value or "", slot, LAST_WORD, situation.language)
        parts = (
            name
            for name, each in situation.own.items()
            if situation.settings.slot(name).part_of == hole.slot
        )
        return any(fact.value == last for name in parts for fact in situation.own[name])
    return all(
        forms.write(fact.value or "", slot, hole.aspect, situation.language) for fact in facts
    )
