"""Plain wordings for an English act that seeks a thing, and so has none to state a fact of.

"There are no inns in Rye. Dogs: yes." is false. The fact is a condition on what is sought, so it
goes into the act's sentence: "There are no inns in Rye that take dogs, whatever the price."
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from mountain.language.holes import Hole, Word
from mountain.language.markers import DONT_CARE, normal
from mountain.language.source import Unit
from mountain.phrases import plain
from mountain.phrases.banning import banned_in
from mountain.phrases.descriptions import Descriptions, is_flag
from mountain.phrases.frames import RELATIVE
from mountain.phrases.hypotheses import Step
from mountain.phrases.model import Model
from mountain.phrases.phrase import SAME, STOP, Phrase, slot_in
from mountain.phrases.saying import Saying
from mountain.text.english import (
    FUNCTION_WORDS,
    MEASURES,
    PREPOSITIONS,
    head_of,
    is_negation,
    singular,
)
from mountain.text.flags import may_be_noun
from mountain.text.lexicon import is_counted
from mountain.text.words import COMMA, GLUE, bare, is_stop
from mountain.values.style import PLURAL, TEXT

# The field's names for these acts.
_NO_MATCH = re.compile(r"(?i)no.?(match|result|offer)|not.?found")
_CONFIRM, _SELECT = re.compile(r"(?i)confirm"), re.compile(r"(?i)select")
_ANY_THING = frozenset(("nothing", "anything", "something", "nowhere", "anywhere", "somewhere"))
# "We can't accept a return" denies something else.
_OF_EXISTENCE = _ANY_THING.union(("no", "none", "any", "there", "there's", "find", "have", "see"))
_RELATIVES = ("that", "which")
_WANTED = ("do", "you", "want", "one")
_OR = (" or ", ", ", " or ")
_FULL_STOP, _QUESTION_MARK = GLUE + ".", GLUE + "?"


class Condition(NamedTuple):
    """Its saying comes `after` that of the step with this number."""

    after: int
    saying: Saying


class _Host(NamedTuple):
    """The step that ends the noun phrase for what is sought. It may have a relative clause."""

    number: int
    many: bool
    has_clause: bool


class Conditions:
    def __init__(self, model: Model, descriptions: Descriptions) -> None:
        self._model, self._descriptions = model, descriptions

    def of(self, steps: Sequence[Step], max_risk: float) -> dict[int, Condition]:
        """By the numbers of the plain steps that can be said so, in the order of saying."""
        found: dict[int, Condition] = {}
        for situation in dict.fromkeys(s.unit.situation for s in steps if not s.phrase):
            own = {n: step for n, step in enumerate(steps) if step.unit.act == situation.act}
            units = {n: s.unit for n, s in own.items() if not s.phrase and not s.unit.optional}
            if units and not units.keys() & found and all(map(self._is_sought, units.values())):
                said = self._said(units, own, max_risk)
                words = (word for each in said.values() for word in each.saying.words)
                found |= {} if banned_in(words, self._model.settings.banned) else said
        return found

    def _is_sought(self, unit: Unit) -> bool:
        settings = self._model.settings
        names = unit.situation.facts_of(settings.subject) if unit.slot != settings.subject else ()
        is_named = any(name.value and normal(name.value) != DONT_CARE for name in names)
        is_open = not is_named or unit.value in (DONT_CARE, "?") or self._finds_none(unit.act)
        is_open &= bool(unit.act and unit.facts)
        return is_open and (not unit.group or bool(_SELECT.search(unit.act)))

    def _said(
        self, units: dict[int, Unit], steps: dict[int, Step], max_risk: float
    ) -> dict[int, Condition]:
        """`steps` are all those of the act, and `units` those of its plain ones."""
        first = min(units)
        act, counts = units[first].act, self._model.discourse.counts(units[first])
        learned = {n: step.phrase for n, step in steps.items() if step.phrase}
        stops = [n for n, phrase in learned.items() if phrase.shape.key == STOP]
        worded = {n for n, u in units.items() if plain.given_wording(u, self._model.settings)}
        asked = [n for n, step in steps.items() if step.unit.value == "?"]
        if asked and not units.keys() <= {*asked}:
            return self._with_context(units, steps, asked, max_risk) if not worded else {}
        if asked:
            return dict(self._requests(units, max_risk))
        if _SELECT.search(act):
            ends = [n - 1 for n in stops if learned[n].tokens == ("?",)]
            is_open = not worded and (ends or not learned)
            is_led = bool(ends) and units[first].slot in {steps[n].unit.slot for n in learned}
            said = self._choice(list(units.values()), max_risk, is_led) if is_open else []
            after = max(ends) + (not is_led) if ends else first
            number_of = {unit: n for n, unit in units.items()}
            return {number_of[each.unit]: Condition(after, each) for each in said}
        free = {n: unit for n, unit in units.items() if unit.value == DONT_CARE}
        bound = {n: unit for n, unit in units.items() if n not in free}
        host = self._host(steps) if counts or self._seeks(act) else None
        many, has_clause = host[1:] if host else (False, False)
        unworded = {n: unit for n, unit in bound.items() if n not in worded}
        clauses = self._clauses(unworded, max_risk, many, has_clause)
        if host or clauses:
            clauses |= {n: self._in_brackets(u) for n, u in bound.items() if n not in clauses}
        asides = {n: self._aside(unit, max_risk, many) for n, unit in free.items()}
        tails = {n: aside for n, aside in asides.items() if aside and n not in worded}
        if stops and (host or not bound):
            end = min(n for n in stops if not host or n > host.number) - 1
            found = {n: Condition(host.number, each) for n, each in clauses.items() if host}
            return found | {n: Condition(end, each) for n, each in tails.items()}
        if stops and (_NO_MATCH.search(act) or counts):
            # With no noun to hang from, they still belong within the sentence.
            parts = {n: self._in_brackets(unit) for n, unit in bound.items()} | tails
            return {n: Condition(max(stops) - 1, each) for n, each in parts.items()}
        if len(clauses) < len(bound) or not (clauses or tails):
            return {}
        sentence = self._sentence(act, [*clauses.values(), *tails.values()], bool(learned))
        numbers = chain(clauses, tails)
        return {n: Condition(first, each) for n, each in zip(numbers, sentence, strict=False)}

    def _seeks(self, act: str) -> bool:
        is_unnamed = act in self._model.discourse.subjectless
        return is_unnamed or self._finds_none(act) or bool(_CONFIRM.search(act))

    def _finds_none(self, act: str) -> bool:
        return bool(_NO_MATCH.search(act)) or act in self._denials

    @cached_property
    def _kinds(self) -> frozenset[str]:
        """The nouns for what is sought: several slots' phrases have them, and they name no slot."""
        slots: dict[str, set[str]] = defaultdict(set)
        for phrase in self._model.table.phrases:
            if not phrase.is_analogy and phrase.shape.key != STOP:
                slots[phrase.frame.noun].add(slot_in(phrase.shape.key))
        labels = map(self._model.spelling.label, self._model.settings.slots)
        named = {singular(word) for label in labels for word in label.casefold().split()}
        nouns = (noun for noun, own in slots.items() if len(own) > 1 and noun.isalpha())
        return frozenset(
            noun for noun in nouns if noun not in named and noun + "s" not in MEASURES
        ).union(_ANY_THING)

    @cached_property
    def _denials(self) -> frozenset[str]:
        """The acts that deny that there is such a thing."""
        return frozenset(
            act
            for phrase in self._model.table.phrases
            if phrase.opens and len(phrase.acts) == 1 and phrase.shape.value is None
            if any(map(is_negation, phrase.tokens)) and self._kind_in(phrase) is not None
            if not _OF_EXISTENCE.isdisjoint(phrase.tokens)
            for act in phrase.acts
            if self._model.discourse.denies(act)
        )

    def _kind_in(self, phrase: Phrase) -> int | None:
        """Where it has the noun for what is sought, if only a modifier of that follows."""
        words = phrase.shape.words
        for at, word in enumerate(words):
            is_kind = word.aspect == PLURAL if isinstance(word, Hole) else self._is_kind(word)
            following = "".join(phrase.tokens[at + 1 : at + 2])
            is_last = not following and all(fit.after.is_whole for fit in phrase.fits)
            is_placed = following in PREPOSITIONS and phrase.frame.verb not in phrase.tokens[at:]
            # What follows one of these at once describes it: "anything furnished".
            is_placed |= word in _ANY_THING and phrase.frame.verb not in phrase.tokens[at + 2 :]
            if is_kind and (is_last or is_placed or following in _RELATIVES):
                return at
        return None

    def _is_kind(self, word: str) -> bool:
        return singular(word) in self._kinds and (word in _ANY_THING or is_counted(singular(word)))

    def _host(self, steps: dict[int, Step]) -> _Host | None:
        learned = {n: step.phrase for n, step in steps.items() if step.phrase}
        for number, phrase in learned.items():
            if phrase.shape.key == STOP or (at := self._kind_in(phrase)) is None:
                continue
            noun = phrase.shape.words[at]
            many = isinstance(noun, Hole) or singular(noun) != noun
            # A count of one loses its plural when it is written.
            counts = (steps[n].unit for n in learned if n <= number)
            many &= not any(u.value == "1" and self._model.discourse.counts(u) for u in counts)
            has_clause = any(word in _RELATIVES for word in phrase.tokens[at + 1 : at + 2])
            end = number
            while (then := learned.get(end + 1)) and _modifies(then):
                end, has_clause = end + 1, has_clause or then.frame.hinge.startswith(RELATIVE)
            if all(fit.after.is_whole for fit in learned[end].fits):
                return _Host(end, many, has_clause)
        return None

    def _clauses(
        self, units: dict[int, Unit], max_risk: float, many: bool, has_clause: bool
    ) -> dict[int, Saying]:
        """ "On Monday that take dogs, have a pool and whose price is £9"."""
        described = {n: self._descriptions.of(unit, max_risk, many) for n, unit in units.items()}
        banned = self._model.settings.banned
        verbs = {n: s for n, s in described.items() if s and not banned_in(s.words, banned)}
        others = (n for n in units if n not in verbs and not has_clause)
        modifiers = {n: self._descriptions.as_modifier(units[n], max_risk) for n in others}
        found = {number: saying for number, saying in modifiers.items() if saying}
        for number in [n for n, saying in verbs.items() if _places(saying) and not has_clause]:
            found[number] = verbs.pop(number).with_lead((), 1)
        for at, (number, saying) in enumerate(verbs.items()):
            joint = COMMA if at + 1 < len(verbs) else "and"
            found[number] = saying.with_lead([joint if has_clause else "that"], 0)
            has_clause = True
        for number, unit in units.items():
            if number not in found and (named := plain.equated(unit, self._model)):
                found[number] = named.with_lead(["and"] * has_clause + ["whose"], 0)
                has_clause = True
        return found

    def _in_brackets(self, unit: Unit) -> Saying:
        """Rough, but within the sentence that would be false without it."""
        said = plain.plainly(unit, self._model, "en", False, False)
        said = said.without_stop() if is_stop(str(said.words[-1])) else said
        first, *rest = said.words
        glued = first._replace(glued=True) if isinstance(first, Hole) else GLUE + bare(first)
        return replace(said, words=["(", glued, *rest, GLUE + ")"], core=(1, len(rest) + 2))

    def _aside(self, unit: Unit, max_risk: float, many: bool) -> Saying | None:
        """That the slot does not matter."""
        *lead, last = label = self._model.spelling.label(unit.slot).split()
        subject = "they" if many else "it"
        words: Sequence[Word] = ()
        if is_flag(unit):
            if said := self._descriptions.of_answer(unit, "yes", max_risk, many):
                verb, *rest = said.words
                words = ("whether", "or", "not", subject, verb, *rest)
                words = ("with", "or", "without", *rest) if verb in ("has", "have") else words
            elif singular(last) != last and not lead:
                words = ("with", "or", "without", last)
        elif last in PREPOSITIONS:
            words = ("whatever", subject, "are" if many else "is", *label)
        elif may_be_noun(singular(last)):
            noun = label if FUNCTION_WORDS.isdisjoint(set(lead) - {"of"}) else [last]
            is_count = singular(last) != last and self._model.settings.slot(unit.slot).type != TEXT
            words = ("whatever", "the", *("number", "of") * is_count, *noun)
        return Saying(unit, (COMMA, *words), (1, len(words) + 1)) if words else None

    def _sentence(self, act: str, parts: list[Saying], is_conveyed: bool) -> list[Saying]:
        """The act's own, where its examples gave none that can take these."""
        if _CONFIRM.search(act):
            units = [each.unit for each in parts]
            if all(unit.value == DONT_CARE for unit in units):
                first, *rest = map(_as_a_clause, parts)
                rest = [each.with_lead((COMMA, "or"), 0) for each in rest]
                return _led(("so", "it", "does", "not", "matter"), [first, *rest], _QUESTION_MARK)
            if any(not unit.copies for unit in units):
                return _led(_WANTED, parts, _QUESTION_MARK)
            named = list(filter(None, (plain.equated(unit, self._model) for unit in units)))
            if len(named) == len(units) and not is_conveyed:
                return _led(("please", "confirm", "that"), _listed(named, "the"), _FULL_STOP)
        is_whole = self._finds_none(act) and not is_conveyed
        return _led(("there", "is", "nothing"), parts, _FULL_STOP) if is_whole else []

    def _with_context(
        self, units: dict[int, Unit], steps: dict[int, Step], asked: Sequence[int], max_risk: float
    ) -> dict[int, Condition]:
        """A request's other facts go into its question: "What day suits you for a sauna?"."""
        parts = {n: self._as_context(unit, max_risk) for n, unit in units.items() if n not in asked}
        if asked[-1] in units:
            first = plain.plainly(units[asked[-1]], self._model, "en", False, False).without_stop()
            said = _led((), [first, *parts.values()], _QUESTION_MARK)
            numbers = (asked[-1], *parts)
            return {n: Condition(asked[-1], each) for n, each in zip(numbers, said, strict=True)}
        ends = (n for n, s in steps.items() if s.phrase and s.phrase.tokens == ("?",))
        return {n: Condition(end - 1, each) for end in islice(ends, 1) for n, each in parts.items()}

    def _as_context(self, unit: Unit, max_risk: float) -> Saying:
        if unit.value == DONT_CARE:
            return self._aside(unit, max_risk, False) or self._in_brackets(unit)
        if is_flag(unit):
            return self._in_brackets(unit)
        if said := self._descriptions.as_modifier(unit, max_risk):
            return said
        value = unit.facts[0].value or ""
        slot = self._model.settings.slots.get(unit.slot)
        # A name does not show its role: "for Jo" may be said to Jo.
        if not (unit.copies and slot and slot.type == TEXT and value.islower()):
            return self._in_brackets(unit)
        lead = ("for", "the") if is_counted(head_of(value)) else ("for",)
        return Saying(unit, (*lead, Hole()), (len(lead), len(lead) + 1))

    def _requests(self, units: dict[int, Unit], max_risk: float) -> Iterator[tuple[int, Condition]]:
        """Only where there is no thing yet, of which it could be asked."""
        for number, unit in units.items():
            is_open = is_flag(unit) and not unit.situation.facts_of(self._model.settings.subject)
            if is_open and (said := self._wanted(unit, max_risk)):
                [asked] = _led((), [said], _QUESTION_MARK)
                yield number, Condition(number, asked)

    def _wanted(self, flag: Unit, max_risk: float) -> Saying | None:
        said = self._descriptions.of_answer(flag, "yes", max_risk, False)
        return said and said.with_lead((*_WANTED, "that"), 0)

    def _choice(self, units: Sequence[Unit], max_risk: float, is_led: bool) -> list[Saying]:
        """Among the values of one slot; nothing if one of them has no words.

        If it `is_led`, a learned question has offered another value, and these go on from it.
        """
        parts: list[Saying] = []
        for unit in sorted(units, key=lambda unit: (unit.value == DONT_CARE, unit.value == "no")):
            is_first = not (parts or is_led)
            if unit.value == DONT_CARE and not is_first:
                said = Saying(unit, (COMMA, "or", "does", "it", "not", "matter"), (2, 6))
            elif {normal(fact.value) for fact in unit.facts} == {"yes", "no"}:
                # A slot that no example has keeps both answers in one unit.
                if not is_first or not (asked := self._wanted(unit, max_risk)):
                    return []
                said = asked
            elif is_flag(unit) and (described := self._descriptions.of(unit, max_risk)):
                lead = ("or", "one") if parts else (COMMA, "or", *_WANTED) if is_led else _WANTED
                said = described.with_lead((*lead, "that"), 0)
            elif unit.copies and is_first and (values := plain.offered(unit, self._model)):
                said = replace(values, joiners=_OR)
            else:
                return []
            parts.append(said)
        if len({unit.slot for unit in units}) > 1:
            return []
        return parts if is_led else _led((), parts, _QUESTION_MARK)


def _places(predicate: Saying) -> bool:
    """ "Is in Rye" needs no "that is" after a noun."""
    verb, following, *_ = *predicate.words, ""
    return verb in ("is", "are") and following in PREPOSITIONS


def _modifies(phrase: Phrase) -> bool:
    """Whether it goes on with the noun phrase before it."""
    hinge = phrase.frame.hinge
    is_relative = hinge.startswith(RELATIVE) and phrase.tokens[0] in _RELATIVES
    is_level = all(fit.before.verbs == fit.after.verbs for fit in phrase.fits)
    is_placing = hinge in PREPOSITIONS and phrase.frame.verb == SAME
    return phrase.shape.key != STOP and is_level and (is_relative or is_placing)


def _as_a_clause(aside: Saying) -> Saying:
    """ ", whatever the price" gives "what the price is"."""
    _, first, *rest = aside.words
    if first == "whatever":
        words = ["what", *rest, *["is"] * (rest[0] == "the")]
    else:
        words = ["whether", *(rest[2:] if first == "whether" else ("it", "has", *rest[2:]))]
    return Saying(aside.unit, words, (0, len(words)))


def _listed(parts: Sequence[Saying], lead: str) -> list[Saying]:
    joints = ([COMMA if at + 1 < len(parts) else "and"] * bool(at) for at in range(len(parts)))
    return [part.with_lead([*joint, lead], 0) for part, joint in zip(parts, joints, strict=True)]


def _led(lead: Sequence[str], parts: Sequence[Saying], stop: str) -> list[Saying]:
    """A sentence of these parts."""
    *others, last = parts[0].with_lead(lead, 0), *parts[1:]
    return [*others, replace(last, words=[*last.words, stop])]
