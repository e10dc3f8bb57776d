"""The shape of a whole text: which unit comes before which, and what sentences an act needs."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, filterfalse
from typing import TYPE_CHECKING

from mountain.language.markers import DONT_CARE
from mountain.language.source import Unit
from mountain.phrases.phrase import SAME, STOP, TAG, Frame, Phrase, Shape, tokens_of
from mountain.text.english import is_negation
from mountain.text.valence import valence

if TYPE_CHECKING:
    from mountain.phrases.uses import Example, Use

_QUESTION_MARKS = frozenset("?？؟")
_NEGATIVE = (DONT_CARE, "none", "0")
_REGRETS = frozenset(("sorry", "afraid", "unfortunately", "sadly", "regrettably"))
_GRAPH, _ACTS = "<graph>", "<acts>"
# A question that ends an input ends its turn, since the other speaker answers it.
_ASKS_LAST = 100.0
_FALSE_START = 2.5
# An order is judged among no more than the first units of a text.
_MOST_ORDERED = 24
# The field's name for the slot that tells how many things were found.
COUNT = "count"
# The odds that an act cannot be told in two sentences: a denial or a question, or any other.
_UNDIVIDED = (1.5, 0.12)
# That an act's own words, said twice, make two claims of one: a denial, or any other.
_TWICE = (0.7, 0.2)
# The odds that an act needs a kind of sentence that all its examples have.
_NEEDED = 0.15
# An act does without what this share of its examples lack.
_SELDOM = 0.07
# An act needs no words of its own if this share of its examples have none.
_MOSTLY_UNMARKED = 0.25
# That an act is lost in other acts' verbs, if more than this share of its examples signal it.
_OTHERS_WORDS, _MOSTLY_SIGNALLED = 0.7, 0.6
# So many examples show what an act always does, or never.
_ENOUGH = 4


class Told:
    """What the sentences of one act have had so far."""

    STATEMENT = 1
    QUESTION = 2
    SIGNAL = 4
    DENIAL = 8
    DESCRIPTION = 16
    MARK = 32
    VERB = 64
    # A verb that the act's own examples have.
    OWN_VERB = 128
    PRELUDE = 256


def told_by(words: Sequence[str], signals: bool, is_stop: bool) -> int:
    asks = is_stop and not _QUESTION_MARKS.isdisjoint(words)
    states = is_stop and not _QUESTION_MARKS.issuperset(
        w for w in words if w in ".!。！" or w in _QUESTION_MARKS
    )
    return (
        Told.SIGNAL * signals
        | Told.QUESTION * asks
        | Told.STATEMENT * (states or is_stop and not asks)
    )


@dataclass
class Discourse:
    """`before[a][b]` counts a said before b, and `positions` has how far into a text each is said.

    For each act, `told` counts what its sentences had, and `divided` its texts of several units
    by whether they had several sentences, and those with its own words in two. `longest` is the
    most phrases in all but a few sentences.
    """

    before: dict[str, dict[str, int]] = field(default_factory=dict)
    positions: dict[str, float] = field(default_factory=dict)
    told: dict[str, dict[str, int]] = field(default_factory=dict)
    divided: dict[str, list[int]] = field(default_factory=dict)
    longest: int = 8
    # The acts whose sentences add a second verb to a subject, and how often.
    coordinating: dict[str, int] = field(default_factory=dict)
    # The acts that never have the subject that others have, so that "it" would be nothing.
    subjectless: list[str] = field(default_factory=list)
    # For each act, the predicates that it has only after a negation: "none of them | has a room".
    negated: dict[str, list[str]] = field(default_factory=dict)
    # The acts that only ask, and give no value that a later sentence could refer to.
    inquiries: list[str] = field(default_factory=list)
    # The subjectless acts that always tell how many things there are.
    counting: list[str] = field(default_factory=list)
    # For each act that denies, its own words that only ever led to the denial: "I looked for".
    preludes: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def learn(cls, examples: Sequence[Example], english: bool) -> Discourse:
        orders: Counter[tuple[tuple[str, str], ...]] = Counter()
        told: dict[str, Counter[str]] = defaultdict(Counter)
        divided: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
        before: dict[str, Counter[str]] = defaultdict(Counter)
        for example in examples:
            units = dict.fromkeys(use.unit for use in example.uses())
            if any(unit.subject for unit in units):
                pairs = combinations(list(units)[:_MOST_ORDERED], 2)
                before[_GRAPH].update(_relation(a, b) for a, b in pairs if a.subject != b.subject)
            acts = example.units[0].situation.acts if example.units else ()
            for one, other in combinations(dict.fromkeys(unit.act for unit in units), 2):
                before[_ACTS][str(acts.index(one) < acts.index(other))] += 1
                before[f"({one})&"][other] += 1
            first = min((unit.group for unit in units if unit.group), default=0)
            orders[
                tuple(dict.fromkeys(_names(u) for u in units if u.group <= first))[:_MOST_ORDERED]
            ] += 1
            for act in dict.fromkeys(unit.act for unit in units):
                own = [each for each in example.sentences if any(u.unit.act == act for u in each)]
                if all(use.unit.act == act for each in own for use in each) and not example.unsaid:
                    flags = 0
                    for use in (use for each in own for use in each):
                        marks = [word[-1] for word in use.shape.words if isinstance(word, str)]
                        denies = english and _denies(use.shape)
                        flags |= told_by(marks, use.signals or denies, use.shape.key == STOP)
                        flags |= Told.DENIAL * denies
                    is_marked = any(u.is_marked or u.signals for each in own[:1] for u in each)
                    told[act][str(int(flags | Told.MARK * is_marked))] += 1
                # Slots that are only asked for lose nothing by being asked for in turn.
                if all(unit.value == "?" for unit in units if unit.act == act):
                    divided[act][1:] = [count + 1 for count in divided[act][1:]]
                if sum(unit.act == act for unit in units) > 1:
                    divided[act][len(own) > 1] += 1
                    divided[act][2] += (
                        sum(any(u.signals for u in each[:-1] if u.unit.act == act) for each in own)
                        > 1
                    )
        places: dict[str, list[float]] = defaultdict(lambda: [0.5, 1])
        for order, count in orders.items():
            for earlier, later in combinations(order, 2):
                for a, b in dict.fromkeys(zip(earlier, later, strict=True)):
                    before[a][b] += count
            for index, names in enumerate(order if len(order) > 1 else ()):
                for name in set(names):
                    places[name][0] += count * index / (len(order) - 1)
                    places[name][1] += count
        lengths = sorted(len(each) - 1 for example in examples for each in example.sentences)
        return cls(
            {name: dict(counts) for name, counts in before.items()},
            {name: round(total / count, 3) for name, (total, count) in places.items()},
            {act: dict(counts) for act, counts in told.items()},
            dict(divided),
            lengths[len(lengths) * 97 // 100] if lengths else 1,
            dict(Counter(u.unit.act for e in examples for u in e.uses() if adds_verb(u.frame))),
            subjectless := _subjectless([unit for each in examples for unit in each.units]),
            _negated_verbs(examples),
            _inquiries(examples),
            _counting(examples, subjectless),
            _preludes(examples) if english else {},
        )

    def counts(self, unit: Unit) -> bool:
        """Whether its act tells how many things there are, and names none."""
        situation = unit.situation
        if unit.act and COUNT in situation.own:
            return unit.act in self.counting or not situation.facts_of(situation.settings.subject)
        return unit.act in self.counting

    def position(self, unit: Unit) -> float:
        """A unit that no text had comes last."""
        narrow, broad = _names(unit)
        if unit.key not in self.positions and narrow not in self.positions:
            return 0.5 if unit.act in self.told and not unit.facts else 1.5
        return self.positions.get(narrow, self.positions.get(broad, 0.5))

    def precedence(self, first: Unit, second: Unit) -> float:
        """The log of the chance that `first` is said before `second`."""
        if first.subject != second.subject:
            relation, reverse = _relation(first, second), _relation(second, first)
            ahead, behind = (
                self.before.get(_GRAPH, {}).get(each, 0) for each in (relation, reverse)
            )
            # What is told of an entity before the text has led to it reads as a false start.
            is_early = any(fact.value == first.subject for fact in second.facts)
            return math.log((ahead + 1) / (ahead + behind + 2)) - _FALSE_START * is_early
        if first.act != second.act:
            return math.log(self.of_acts(first.act, second.act, first.situation.acts))
        chance = 1 / (1 + math.exp(4 * (self.position(first) - self.position(second))))
        for a, b in reversed(list(dict.fromkeys(zip(_names(first), _names(second), strict=True)))):
            ahead, behind = self.before.get(a, {}).get(b, 0), self.before.get(b, {}).get(a, 0)
            chance = (ahead + 2 * chance) / (ahead + behind + 2)
        return math.log(max(chance, 0.01))

    def of_acts(self, first: str, second: str, acts: Sequence[str]) -> float:
        """The chance that `first` comes first: as in the input, unless texts show otherwise."""
        orders = self.before.get(_ACTS, {})
        kept = (orders.get("True", 0) + 5) / (sum(orders.values()) + 5.1)
        odds = (kept / (1 - kept)) ** (1 if acts.index(first) < acts.index(second) else -1)
        odds *= self._earliness(first) / self._earliness(second)
        earlier, later = sorted((first, second), key=acts.index)
        if later in self.inquiries and earlier not in self.inquiries:
            odds *= _ASKS_LAST ** (1 if first == earlier else -1)
        chance = odds / (1 + odds)
        ahead, behind = (
            self.before.get(f"({a})&", {}).get(b, 0) for a, b in ((first, second), (second, first))
        )
        return max((ahead + 2 * chance) / (ahead + behind + 2), 0.002)

    def _earliness(self, act: str) -> float:
        """The odds that it comes before another act, whichever that is: a goodbye never does."""
        behind = sum(self.before.get(f"({other})&", {}).get(act, 0) for other in self.told)
        return (sum(self.before.get(f"({act})&", {}).values()) + 3) / (behind + 3)

    def act_order(self, acts: Sequence[str]) -> list[str]:
        return sorted(acts, key=lambda a: -sum(self.of_acts(a, b, acts) for b in acts if b != a))

    def doubt_of_dividing(self, act: str, told: int, next_told: int) -> float:
        """ "No train from Hull to York" is not "no train from Hull" and "no train to York"."""
        whole, divided, twice = self.divided.get(act, (0, 0, 0))
        if told & next_told & Told.SIGNAL and twice <= _SELDOM * (whole + divided):
            narrows = told & next_told & Told.DENIAL or act in self.counting
            return _TWICE[0] if narrows else _TWICE[1] / (1 + twice)
        # Nor is "9 inns that take dogs" "9 inns" and "some take dogs": each fact narrows the rest.
        is_statement = not told & (Told.QUESTION | Told.DENIAL) and act not in self.counting
        if divided > _SELDOM * whole or is_statement and next_told & Told.DESCRIPTION:
            return 0.0
        others = [sum(counts[index] for counts in self.divided.values()) for index in (0, 1)]
        odds = _UNDIVIDED[is_statement] / (1 + divided)
        if not (is_statement and self._is_plain(act, Told.STATEMENT)):
            odds *= 1 + min(whole * others[1] / (sum(others) + 1), 3)
        return odds / (1 + odds)

    def goes_without_saying(self, unit: Unit) -> bool:
        """Whether a plain statement, or a plain question for a slot, is all that its act needs."""
        told = Told.QUESTION | Told.SIGNAL | Told.MARK if unit.value == "?" else Told.STATEMENT
        return self._is_plain(unit.act, told)

    def _is_plain(self, act: str, told: int) -> bool:
        counts = self.told.get(act, {})
        enough = sum(count for flags, count in counts.items() if not int(flags) & ~told)
        return not act or enough > _MOSTLY_UNMARKED * sum(counts.values()) > 0

    def asks(self, act: str) -> bool:
        counts = self.told.get(act, {})
        asked = sum(count for flags, count in counts.items() if int(flags) & Told.QUESTION)
        return 2 * asked >= sum(counts.values())

    def denies(self, act: str) -> bool:
        counts = self.told.get(act, {})
        denied = sum(count for flags, count in counts.items() if int(flags) & Told.DENIAL)
        return 2 * denied > sum(counts.values())

    def affirms(self, act: str) -> bool:
        """Whether most of its examples neither ask nor deny."""
        counts = self.told.get(act, {})
        others = (n for flags, n in counts.items() if int(flags) & (Told.QUESTION | Told.DENIAL))
        return 2 * sum(others) < sum(counts.values())

    def told_of(self, phrase: Phrase, act: str, english: bool) -> int:
        denies = english and _denies(phrase.shape)
        words = " ".join(phrase.tokens)
        is_prelude = words in self.preludes.get(act, ())
        signals = phrase.signals and not is_prelude or phrase.shape.mark == TAG
        is_own = act in phrase.acts and words not in self.negated.get(act, ())
        has_verb = (
            phrase.frame.verb != SAME
            if phrase.fits
            else any(word.isalpha() and len(word) > 3 for word in phrase.tokens)
        )
        return int(
            told_by(phrase.tokens, signals or denies, phrase.shape.key == STOP)
            | Told.DENIAL * denies
            | Told.PRELUDE * is_prelude
            | Told.VERB * has_verb
            | Told.OWN_VERB * (has_verb and is_own)
            | Told.MARK * ((phrase.is_marked or phrase.signals) and act in phrase.acts)
            | Told.DESCRIPTION * (phrase.is_predicate and phrase.opens)
        )

    def doubt_of_verbs(self, act: str, told: int) -> float:
        """One refusal may do without "sorry", but not in the verbs of an offer."""
        counts = self.told.get(act, {})
        if told & Told.QUESTION and sum(counts.values()) >= _ENOUGH:
            return _OTHERS_WORDS * (not any(int(flags) & Told.QUESTION for flags in counts))
        if told & Told.PRELUDE and not told & Told.SIGNAL:
            return _OTHERS_WORDS
        if not told & Told.VERB or told & (Told.OWN_VERB | Told.SIGNAL | Told.QUESTION):
            return 0.0
        signalled = sum(count for flags, count in counts.items() if int(flags) & Told.SIGNAL)
        return _OTHERS_WORDS * (signalled > _MOSTLY_SIGNALLED * sum(counts.values()))

    def doubt_of_closing(self, act: str, told: int) -> float:
        """That the act is not conveyed, for lack of what nearly all its examples have."""
        counts = {int(flags): count for flags, count in self.told.get(act, {}).items()}
        total = sum(counts.values())
        if doubt := self.doubt_of_verbs(act, told):
            return doubt
        # Either a question or the act's own words may carry it.
        as_little = sum(
            count for flags, count in counts.items() if not flags & ~(told | Told.DENIAL)
        )
        if not total or as_little > _SELDOM * total:
            return 0.0
        odds = _NEEDED * min(total, 10) / math.sqrt(1 + as_little)
        return odds / (1 + odds)


def _negated_verbs(examples: Sequence[Example]) -> dict[str, list[str]]:
    verbs: dict[bool, dict[str, set[str]]] = {True: defaultdict(set), False: defaultdict(set)}
    for sentence in (sentence for example in examples for sentence in example.sentences):
        is_negated = False
        for use in sentence:
            if use.frame.verb != SAME and use.unit.act:
                verbs[is_negated][use.unit.act].add(" ".join(tokens_of(use.shape)))
            is_negated |= bool(use.frame.denies)
    only = {act: own - verbs[False][act] for act, own in verbs[True].items()}
    return {act: sorted(own) for act, own in only.items() if own}


def _preludes(examples: Sequence[Example]) -> dict[str, list[str]]:
    denied: dict[str, Counter[bool]] = defaultdict(Counter)
    openers: dict[bool, dict[str, set[str]]] = {True: defaultdict(set), False: defaultdict(set)}
    for example in examples:
        for act in {unit.act for unit in example.units} - {""}:
            own = [use for use in example.uses() if use.unit.act == act]
            has_denial = any(_denies(use.shape) for use in own)
            denied[act][has_denial] += 1
            told = (tokens_of(use.shape) for use in own if _leads_in(use))
            openers[has_denial][act].update(map(" ".join, told))
    found = {
        act: sorted(filterfalse(_tells_of_failure, openers[True][act] - openers[False][act]))
        for act, seen in denied.items()
        if seen[True] >= max(_ENOUGH, _MOSTLY_SIGNALLED * seen.total())
    }
    return {act: own for act, own in found.items() if own}


def _leads_in(use: Use) -> bool:
    is_own = use.signals or use.is_marked and use.shape.mark is not None
    return is_own and not _denies(use.shape)


def _tells_of_failure(words: str) -> bool:
    """ "The booking failed" does, and "I'm sorry" does not say what for."""
    return any(valence(word) < 0 for word in words.split() if word not in _REGRETS)


def _inquiries(examples: Sequence[Example]) -> list[str]:
    only_asks: dict[str, Counter[bool]] = defaultdict(Counter)
    for *uses, stop in (sentence for example in examples for sentence in example.sentences):
        asks = not _QUESTION_MARKS.isdisjoint(tokens_of(stop.shape)[:1])
        for unit in (use.unit for use in uses):
            only_asks[unit.act][asks and (not unit.facts or unit.value == "?")] += 1
    return sorted(act for act, seen in only_asks.items() if seen[True] > seen[False])


def _subjectless(units: Sequence[Unit]) -> list[str]:
    named = {unit.act for unit in units if unit.slot == unit.situation.settings.subject != ""}
    return sorted({unit.act for unit in units} - named) if named else []


def _counting(examples: Sequence[Example], subjectless: Sequence[str]) -> list[str]:
    """Where no act has a subject, only the field's name for it shows one."""
    acts = sorted({unit.act for example in examples for unit in example.units})
    unnamed = (act for act in acts if act in subjectless or act.endswith("_count"))
    return [act for act in unnamed if _always_counts(act, examples)]


def _always_counts(act: str, examples: Sequence[Example]) -> bool:
    own = (units for each in examples if (units := [u for u in each.units if u.act == act]))
    numbers = [{unit.slot for unit in units if unit.value.isdigit()} for units in own]
    return len(numbers) >= _ENOUGH and bool(set.intersection(*numbers))


def _relation(first: Unit, second: Unit) -> str:
    """How two triples of different subjects stand in their graph."""
    leads, follows = (
        any(f.value == b.subject for f in a.facts) for a, b in ((first, second), (second, first))
    )
    depths = first.situation.depth, second.situation.depth
    return f"{leads} {follows} {(depths[0] > depths[1]) - (depths[0] < depths[1])}"


def _names(unit: Unit) -> tuple[str, str]:
    return f"{unit.act} {unit.key}" if unit.act else unit.key, unit.key


def adds_verb(frame: Frame) -> bool:
    return frame.hinge.startswith("verb ")


def _denies(shape: Shape) -> bool:
    """Whether it has a negation that its value does not account for."""
    words, own = tokens_of(shape), {None: 0, "yes": 0, "no": 1}.get(shape.value)
    if own is None:
        return shape.value not in _NEGATIVE and any(map(is_negation, words[: shape.core[0]]))
    return sum(map(is_negation, words)) > own
