"""What an English phrase hangs from: a verb from its subject, a preposition from a verb or noun.

"Fell to £2 million" is said of a profit, not of a firm, and "from £3 million" needs such a verb.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, filterfalse, pairwise
from typing import TYPE_CHECKING

from mountain.phrases.frames import (
    AND,
    AND_GERUND,
    AND_PARTICIPLE,
    AND_STATE,
    APPOSED,
    COMPLEMENT,
    COPULAS,
    HAD,
    INDEFINITE,
    LIGHT_VERBS,
    MANY,
    OBJECT,
    ONE,
    PARTICIPLE,
    PENDING,
    RELATIVE,
    WAYS,
    WHERE,
    frames_before,
    number_of,
    stem,
)
from mountain.phrases.phrase import SAME, Anchor, Denial, Frame, Phrase, Shape, tokens_of
from mountain.text.english import (
    PREPOSITIONS,
    PRONOUNS,
    is_directed,
)
from mountain.text.lexicon import is_simple_past
from mountain.text.properties import is_mostly_passive, is_state
from mountain.text.words import COMMA
from mountain.values.style import DATE, NUMBER, TIME

if TYPE_CHECKING:
    from mountain.phrases.uses import Use

# The chance of a fault where a verb has a new subject, or a phrase is newly under the negation of
# another fact.
_OTHER_SUBJECT, _DENIED = 0.55, 0.55
# Where a preposition hangs from new words: ones that have had it for another unit, or never.
_BORROWED, _UNGOVERNED = 0.06, 0.3
_TWICE, _OTHER_ROLE, _OTHER_EVENT = 0.2, 0.55, 0.2
# Where one fact hangs from another: "is near Soho with a garden", "is not cheap near Soho".
_DANGLING = 0.16
_PLACING = ("in", "near")
# A subject, or the word that governs a further object, needs this share of the commonest's uses.
_SLIP = 0.12
_SHORTEST_STEM = 4
# In place of a hinge: the subjects that a key's fact is mostly said of, however it hangs.
_OF, _MOSTLY = "<said of>", 0.5
# And, before a hinge: all the subjects of the clauses in which a number has hung by it.
_UNDER = "<under>"
# Beside its governors: whether the clause that "from" hangs in has told of a change.
_STATIC, _CHANGED = "<static> ", "<changed>"
# After more such verbs than this, "from" tells no change: "scored 40 from 30 balls".
_FEW_STATIC = 2
# These are mostly chosen by a verb or a noun.
_GOVERNED: tuple[str, ...] = ("to", "from", "by", "of", "as", "into", "than", "since", "because")
_GOVERNED += ("within", PARTICIPLE, RELATIVE, APPOSED)
_ANY_MOMENT = ("{date}", "{day}", "{time}")
_OF_TIME = ("seconds", "minutes", "hours", "days", "weeks", "months", "years")
_NOT_ONE_THING = ("i", "we", "you", "they", "there", "what", "who", PENDING)
# A word stands for the text's subject only if this share of all verbs is said of it.
_OFTEN_MEANT = 0.012


@dataclass(frozen=True)
class Valency:
    """`things` are the subjects that stand for what a text is about.

    `governors` has the words that each hinge has hung from, for one key and for any.
    """

    things: frozenset[str] = frozenset()
    governors: dict[str, frozenset[str]] = field(default_factory=dict)
    # The keys of dates, durations and bare numbers: each is that of whatever it hangs from.
    dates: frozenset[str] = frozenset()
    # The keys of dates and times, and those two nouns, of which no relative clause is said.
    moments: frozenset[str] = frozenset()
    # The keys of numbers.
    measures: frozenset[str] = frozenset()
    # The keys of the values that come beside the text's subject, and so are something else.
    others: frozenset[str] = frozenset()
    # All the subjects of each predicate that has been said of one of those, or is a bare date.
    subjects: dict[str, frozenset[str]] = field(default_factory=dict)
    # And those of each modifier that goes on to the sentence's verb: "for June has been approved".
    late_subjects: dict[str, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def learn(
        cls, sentences: Iterable[Sequence[Use]], subject: str, pronouns: Sequence[str]
    ) -> Valency:
        hung: Counter[tuple[str, str, Frame]] = Counter()
        said_of: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        of_type: dict[str, set[str]] = defaultdict(set)
        dates, kinds, beside, shown = set(), set(), set(), Counter[str]()
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        subjects: dict[str, set[str]] = defaultdict(set)
        late: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            frames, points = frames_before(sentence), sentence[0].shape.words[:1] == ("this",)
            for use, frame, then in zip(sentence, frames, frames[1:], strict=False):
                counts[f"{_OF} {use.shape.key}"][then.subject] += 1
                is_of_had = use.frame.hinge in _PLACING and frame.governor == HAD
                counts[f"{_OF} {HAD} {use.shape.key}"][HAD * is_of_had] += 1
                if use.frame.verb != SAME:
                    said_of[then.subject][then.verb, use.shape.key] += 1
                    shown[then.subject] += points and not frame.verb
                if use.frame.hinge.startswith("verb "):
                    subjects[_said(tokens_of(use.shape))].add(frame.subject)
                elif _ends_in_the_verb(use):
                    late[_said(tokens_of(use.shape))].add(frame.subject)
                if use.unit.situation.facts_of(subject):
                    beside.add(use.shape.key)
                is_determined = bool(use.tags) and use.junctures[use.shape.core[0]].in_noun_phrase
                if use.unit.subject or is_determined and then.subject == use.shape.key:
                    kinds.add(use.shape.key)
                kind = use.unit.situation.settings.slot(use.unit.slot).type
                if kind == DATE or kind == NUMBER and _is_bare(use.shape):
                    dates.add(use.shape.key)
                of_type[kind].add(use.shape.key)
                if use.frame.hinge:
                    hung[use.frame.hinge, use.shape.key, frame] += 1
        # After a verb that takes the preposition, a noun in between shows nothing.
        sure = {(hinge, stem(each.verb)) for hinge, _, each in hung if each.verb and not each.noun}
        for (hinge, key, frame), count in hung.items():
            is_sure = (hinge, stem(frame.verb)) in sure
            found = _governors(frame._replace(noun="") if is_sure else frame, hinge)
            counts[f"{hinge} {key}"].update(dict.fromkeys(found, count))
            if key in of_type[NUMBER]:
                counts[f"{_UNDER} {hinge} {key}"][frame.subject] += count
            counts[hinge].update(dict.fromkeys(found if " " not in hinge else (), count))
        governors = {name: _usual(name, seen) for name, seen in counts.items()}
        named = {*pronouns, f"{{{subject}}}", f"{{{subject}}}-"}
        usual = {each for name in named for each in said_of.get(name, ())}
        least = _OFTEN_MEANT * sum(said.total() for said in said_of.values())
        things = named.union(
            name
            for name, said in said_of.items()
            if said.total() >= least * (1 + 2 * name.startswith("{"))
            and not (name.startswith("a ") or name in (*_NOT_ONE_THING, *PRONOUNS))
            # "This {kind}" may stand for it, but a bare value is something else.
            and (name in kinds or not name.startswith("{"))
            and _is_like(said, usual)
        )
        # "This {make} {model}" is what its text is about, whatever is said of it.
        things.update(name for name, count in shown.items() if count > 2 and name[:1] == "{")
        others, moments = frozenset(beside - things), of_type[DATE] | of_type[TIME]
        return cls(
            frozenset(things - {""}),
            {k: frozenset(own) for k, own in governors.items()},
            frozenset(dates),
            frozenset((DATE, TIME, *moments)),
            frozenset(of_type[NUMBER]),
            others,
            {
                words: frozenset(own)
                for words, own in subjects.items()
                if own & others or _equated(words) in moments or _are_other_nouns(own, things)
            },
            {words: frozenset(own) for words, own in late.items()},
        )

    def is_had(self, phrase: Phrase) -> bool:
        """Whether it adds one more to the things that something has."""
        return phrase.frame.hinge == AND and self._of(phrase) <= {HAD}

    def _of(self, phrase: Phrase) -> frozenset[str]:
        return self.governors.get(f"{phrase.frame.hinge} {phrase.shape.key}", frozenset())

    def _is_among(self, subject: str, seen: frozenset[str]) -> bool:
        return subject in seen or subject in self.things and not self.things.isdisjoint(seen)

    def _has_new_owner(self, frame: Frame, phrase: Phrase) -> bool:
        """ "Rye beat Ely | with 41": the runs were only ever a batter's."""
        seen = self.governors.get(f"{_UNDER} {phrase.frame.hinge} {phrase.shape.key}", frozenset())
        return frame.subject in self.others and bool(seen) and seen <= self.things

    def _is_of_others(self, frame: Frame, key: str) -> bool:
        """ "Jo scored 28 | in overtime": that has been said of the teams, and their match."""
        usual = self.governors.get(f"{_OF} {key}", frozenset())
        return frame.subject in self.things and bool(usual) and usual <= self.others

    def _is_of_another(self, subject: str, key: str) -> bool:
        """ "The return flight leaves at 9 | for $80": writers say the price of "the flight"."""
        modifier, _, head = subject.rpartition(" ")
        # "Mining group {company}" is the company.
        if not modifier or subject.startswith("a ") or subject in self.things or head[0] == "{":
            return False
        return head in self.things and subject not in self.governors.get(f"{_OF} {key}", (subject,))

    def _is_predicated(self, verb: str, key: str) -> bool:
        return not self.things.isdisjoint(self.governors.get(f"verb {verb} {key}", ()))

    def _is_an_attribute(self, frame: Frame, key: str) -> bool:
        """ "The price is low | and has a garden": the subject is only the name of another slot."""
        noun = frame.subject.rpartition(" ")[2]
        if frame.verb not in ("is", "was") or len(noun) < _SHORTEST_STEM or not noun.isalpha():
            return False
        usual = self.governors.get(f"{_OF} {key}", frozenset())
        slots = (name.casefold() for name in self.governors if name.startswith(_OF))
        is_other = frame.subject not in usual | self.things and noun not in key.casefold()
        return is_other and not self.things.isdisjoint(usual) and any(noun in s for s in slots)

    def _is_of_anothers_verb(self, frame: Frame, hinge: str, key: str) -> bool:
        """ "Released | by" a developer, "developed | in" a year of release: each has its own."""
        verb = stem(frame.verb)
        if frame.noun or len(verb) < _SHORTEST_STEM or verb in key:
            return False
        own = map(stem, self.governors.get(f"{hinge} {key}", ()))
        has_own = any(len(each) >= _SHORTEST_STEM and each in key for each in own)
        return has_own and any(verb in name.partition("{")[2] for name in self.governors)

    def _has_no_deed(self, frame: Frame, key: str) -> bool:
        """ "Came out | by" a maker, of whom writers mostly say "made by"."""
        is_active = not frame.noun and is_simple_past(frame.verb) and frame.verb not in LIGHT_VERBS
        deeds = filter(is_mostly_passive, self.governors.get(f"by {key}", ()))
        return is_active and not is_mostly_passive(frame.verb) and any(deeds)

    def _is_told_by_its_verb(self, shape: Shape, hinge: str) -> bool:
        """ "At 9" is an arrival or a departure only after its own verb. A plain `time` is any."""
        if shape.key not in self.moments or not _is_bare(shape) or shape.key in _ANY_MOMENT:
            return False
        return any(f"{hinge} {key}" in self.governors for key in self.moments if key != shape.key)

    def is_astray(self, frame: Frame, hinge: str, shape: Shape) -> bool:
        """Whether it hangs from the wrong noun, or from none, however many writers have it so."""
        if hinge and self._is_of_another(frame.subject, shape.key):
            return True
        is_when = shape.key in self.dates or shape.key in self.moments
        is_of_event = hinge == "by" or is_when and hinge in PREPOSITIONS
        if is_of_event and self._is_of_anothers_verb(frame, hinge, shape.key):
            return True
        if (
            hinge == "by"
            and not is_when
            and shape.key not in self.measures
            and self._has_no_deed(frame, shape.key)
        ):
            return True
        if hinge == AND_STATE:  # "Is cheap | and good for lunch", but not "allows dogs".
            return frame.verb not in COPULAS and not is_state(frame.verb)
        if hinge == AND:
            usual = self.governors.get(f"{AND} {shape.key}", frozenset())
            return HAD in usual and frame.governor not in usual
        if hinge.startswith("verb ") and frame.subject == "there":
            return "and" in shape.words[:2]  # "There is a bus at 9 and costs".
        if hinge.startswith("verb ") and "and" in shape.words[:2]:
            return self._is_an_attribute(frame, shape.key)
        is_placed = hinge in _PLACING and frame.verb in ("has", "have")
        # Unless that is what it mostly places: "has 3 branches in Hull".
        is_placed = is_placed and HAD not in self.governors.get(f"{_OF} {HAD} {shape.key}", ())
        if (hinge == PARTICIPLE or is_placed) and frame.governor == HAD:
            # "With a low rating located in", "has a low rating in the centre".
            return self._is_predicated("is", shape.key)
        if hinge == PARTICIPLE and frame.governor == frame.verb and frame.verb in ("is", "was"):
            return _lacks_a_noun(frame)  # "Is cheap located in".
        if not hinge.startswith(RELATIVE):
            return False
        if (
            frame.head in self.moments
            and frame.governor in ("at", "on")
            and shape.words[0] != COMMA
        ):
            return True  # "Leaves at 4 pm which costs".
        # "Is near Soho that allows children"; and "a restaurant that allow children".
        is_loose = _lacks_a_noun(frame) and not _is_cleft(frame)
        numbers = {frame.number, hinge.removeprefix(RELATIVE)}
        # "That" passes over a name: "flights with Delta that leaves".
        is_that = shape.words[0] == "that"
        is_of_noun = frame.head == frame.noun or is_that or hinge.endswith(MANY)
        is_of_noun &= not _is_cleft(frame)
        return is_loose and is_that or is_of_noun and numbers == {ONE, MANY}

    def doubt(self, frame: Frame, phrase: Phrase, is_record: bool) -> float:
        """In a record, only its verb gives a date or a place its role."""
        hinge, own = phrase.frame.hinge, self._of(phrase)
        if is_miscounted(frame, phrase.frame):
            return _OTHER_SUBJECT
        if not phrase.opens and changes_number(frame, phrase.shape, hinge):
            return _OTHER_SUBJECT
        if not hinge or phrase.opens:
            return 0.0
        if is_misattached(frame, hinge, phrase.shape):
            return _OTHER_SUBJECT
        if hinge.startswith("verb ") and self.is_astray(frame, hinge, phrase.shape):
            return _OTHER_SUBJECT
        if hinge == WHERE:
            return 0.0
        if self.late_subjects and phrase.frame.verb != SAME and not frame.verb:
            seen = self.late_subjects.get(_said(phrase.tokens), frozenset())
            if seen and not self._is_among(frame.subject, seen):
                return _OTHER_SUBJECT
        if hinge == AND_PARTICIPLE:  # "Was built | and sold", but not "went dark".
            if phrase.shape.anchor and is_state(frame.verb) and not is_state(phrase.frame.verb):
                return _OTHER_SUBJECT  # "Is owned by Apex | and built in 1920".
            return _OTHER_SUBJECT * (not is_mostly_passive(frame.verb) and frame.verb not in own)
        if hinge == AND_GERUND:  # "Is working | and improving", but not "has a B".
            return _OTHER_SUBJECT * (
                not frame.verb.endswith(("ing", "ed")) and frame.verb not in own
            )
        if phrase.shape.anchor and hinge.startswith("verb "):
            # After "and their ground is in Athens", a second verb would be the ground's.
            is_named = frame.subject[:1] in ("{", "") or frame.subject in ("they", *self.things)
            # And "the runway is 9 metres long | and is named" shows nothing of the airport.
            is_named &= not own or any(
                each[:1] in ("{", "") or each in ("they", *PRONOUNS, *self.things) for each in own
            )
            return _OTHER_SUBJECT * (not is_named and frame.subject not in own)
        if phrase.shape.anchor:
            # Unless it is said of the name just before it, only its governor gives it a role.
            is_bare = hinge == PARTICIPLE or phrase.shape.core[0] == 1 and hinge.isalpha()
            is_bare |= phrase.tokens[0] == "and" and hinge in PREPOSITIONS
            is_loose = (is_bare or hinge == AND) and phrase.shape.anchor != Anchor.LAST
            found = _governors(frame, hinge) - ({"is", "was"} if frame.noun else set())
            found = set(filterfalse(_is_mark, found))
            if hinge == AND and frame.governor in COPULAS and frame.subject[-1:].isalpha():
                return _OTHER_SUBJECT  # "The main crops are rye | and oats" makes oats a main one.
            return _UNGOVERNED * (is_loose and own.isdisjoint(found))
        if hinge.startswith("verb "):
            is_of_thing = phrase.is_predicate or not self.things.isdisjoint(own)
            # "The food" has most of a restaurant's predicates, but is no restaurant.
            is_noun = frame.subject.rpartition(" ")[2].isalpha() and frame.subject not in PRONOUNS
            is_of_thing &= not (is_noun and ("is", "a") in pairwise(phrase.tokens[:3]))
            is_anothers = is_record and frame.subject.startswith("{")
            # "Acme is good at games" shows neither "Acme is a game" nor "Zork is good at games".
            seen = self.subjects.get(_said(phrase.tokens), frozenset())
            is_value = frame.subject in self.others or frame.subject in self.measures
            is_anothers |= is_value and phrase.is_predicate and frame.subject not in seen
            if _equated(_said(phrase.tokens)) in self.moments and seen:
                # "The due date is 3 May" does not show that a book is.
                return _OTHER_SUBJECT * (is_anothers or not self._is_among(frame.subject, seen))
            if "{" in frame.subject and _are_other_nouns(seen, self.things):
                return _OTHER_SUBJECT  # "Traffic | is delayed" does not show that a cause is.
            if frame.subject in self.things and seen and seen <= self.others:
                return _OTHER_SUBJECT * (not phrase.is_predicate)
            fits = frame.subject in own and not is_anothers
            return 0.0 if fits or is_of_thing and frame.subject in self.things else _OTHER_SUBJECT
        if self.is_astray(frame, phrase.frame.hinge, phrase.shape):
            return _OTHER_SUBJECT
        found = _governors(frame, hinge)
        # Two "with"s are clumsy, while two "to"s give one role to two values.
        twice = _TWICE if hinge == "with" else _OTHER_ROLE
        doubts = [_DENIED * ("<not>" in found - own), twice * ("<again>" in found - own)]
        if hinge == "with" and _lacks_a_noun(frame):
            doubts.append(_DANGLING * self._is_predicated("has", phrase.shape.key))
        if hinge.startswith(RELATIVE) and frame.governor == HAD and frame.noun not in self.things:
            # "Has a low rating that serves tea".
            is_predicate = self._is_predicated(phrase.frame.verb, phrase.shape.key)
            doubts.append(_DANGLING * (is_predicate or phrase.is_analogy))
        if hinge in _PLACING and frame.denies & Denial.OF_FACT:
            doubts.append(_DANGLING * self._is_predicated("is", phrase.shape.key))
        if phrase.shape.key in self.measures and self._has_new_owner(frame, phrase):
            doubts.append(_UNGOVERNED)
        is_change = _CHANGED in own and sum(each.startswith(_STATIC) for each in own) <= _FEW_STATIC
        is_unchanged = is_change and any(each.startswith(_STATIC) for each in found - own)
        if is_unchanged and phrase.shape.key in self.measures:
            doubts.append(_OTHER_ROLE)  # "Is 110 | from 136".
        found = set(filterfalse(_is_mark, found))
        if hinge == AND:
            doubts.append(_OTHER_SUBJECT * found.isdisjoint((HAD,) if phrase.is_analogy else own))
        elif hinge == COMPLEMENT:  # "Find it | dull" needs such a verb.
            doubts.append(_OTHER_SUBJECT * own.isdisjoint(found))
        elif own.isdisjoint(found):
            is_known = hinge != APPOSED and not found.isdisjoint(self.governors.get(hinge, ()))
            # "Is due by Monday" does not show "is 2 days by Jo": an agent needs its deed.
            is_named = (
                phrase.shape.key not in self.moments and phrase.shape.key not in self.measures
            )
            is_agent = hinge == "by" and is_named
            is_known &= not (is_agent and frame.verb in COPULAS)
            is_loose = hinge in PREPOSITIONS and self._is_of_others(frame, phrase.shape.key)
            doubts.append(_UNGOVERNED * is_loose)
            is_dated = phrase.shape.key in self.dates and _is_bare(phrase.shape)
            # "Paused | on" is when it was paused, and no other date.
            rivals = (self.governors.get(f"{hinge} {key}", ()) for key in self.dates)
            doubts.append(_OTHER_ROLE * (is_dated and any(frame.verb in each for each in rivals)))
            doubts.append(_OTHER_ROLE * self._is_told_by_its_verb(phrase.shape, hinge))
            # "A chance | of 11 mph": only the noun says what the number measures.
            is_measure = hinge == "of" and phrase.shape.key in self.measures
            doubts.append(_OTHER_ROLE if is_record or is_measure else _OTHER_EVENT * is_dated)
            doubts.append((_BORROWED if is_known else _UNGOVERNED) * hinge.startswith(_GOVERNED))
        return max(doubts)


def _are_other_nouns(subjects: Collection[str], things: Collection[str]) -> bool:
    """Whether all these subjects are the writers' own nouns, for something else than the thing."""
    are_nouns = all(each[-1:].isalpha() and each not in PRONOUNS for each in subjects)
    return bool(subjects) and are_nouns and not any(each in things for each in subjects)


def _said(tokens: Sequence[str]) -> str:
    """A predicate's words, whatever joins it to its sentence."""
    return " ".join(dropwhile((",", "and", "but").__contains__, tokens))


def _ends_in_the_verb(use: Use) -> bool:
    if use.frame.hinge not in PREPOSITIONS or use.frame.subject != SAME or use.unit.subject:
        return False
    return use.junctures[0].verbs == 1 and not use.junctures[-1].verbs


def _equated(predicate: str) -> str:
    """What follows its copula, if it starts with one."""
    verb, _, rest = predicate.partition(" ")
    return rest * (verb in COPULAS)


def changes_number(frame: Frame, shape: Shape, hinge: str) -> bool:
    is_verb = hinge.startswith("verb ")
    return is_verb and _disagrees(frame, shape, hinge) or _turns_plural(frame, shape)


def _disagrees(frame: Frame, shape: Shape, hinge: str) -> bool:
    """ "They have 500 members | and has a ground"."""
    own = number_of(hinge.split()[1])
    if frame.subject in ("i", "we", "they") and not frame.verb:
        return own == ONE and (frame.subject, hinge) != ("i", "verb was")
    before = MANY if frame.subject == "they" else number_of(frame.verb)
    is_same_subject = shape.anchor & Anchor.SHARED and shape.words[0] in ("and", COMMA)
    return bool(is_same_subject) and {own, before} == {ONE, MANY}


def _turns_plural(frame: Frame, shape: Shape) -> bool:
    """ "The club has 500 members | and their ground is"."""
    is_joined = bool(shape.anchor) and shape.words[0] in (COMMA, "and")
    is_plural = is_joined and not {"they", "their"}.isdisjoint(shape.words[:3])
    return is_plural and frame.subject.startswith("{") and number_of(frame.verb) == ONE


def _lacks_a_noun(frame: Frame) -> bool:
    """Whether the clause has said where or how its subject is, and not what it is."""
    is_stative = frame.verb in ("is", "was") or is_state(frame.verb)
    return is_stative and {OBJECT, INDEFINITE}.isdisjoint(frame.used.split())


def _is_cleft(frame: Frame) -> bool:
    """ "What is it about films | that makes": the clause goes on about "it"."""
    return frame.verb in ("is", "was") and "about" in frame.used.split()


def is_miscounted(frame: Frame, own: Frame) -> bool:
    """ "There are no cheap | Thai food": the verb agrees with the first noun after it."""
    is_first = frame.subject == "there" and frame.governor == frame.verb and not frame.noun
    is_head = own.governor == SAME and own.noun == own.head != SAME
    return is_first and is_head and {number_of(frame.verb), own.number} == {ONE, MANY}


def _is_bare(shape: Shape) -> bool:
    """Whether it has only a preposition, its value, and perhaps a unit of time."""
    rest = shape.words[shape.core[1] :]
    return shape.core[0] == 1 and (not rest or len(rest) <= 2 and rest[-1] in _OF_TIME)


def is_misattached(frame: Frame, hinge: str, shape: Shape) -> bool:
    """ "Which" or "where" is read of the name before it, unless that is what the subject is."""
    is_equated = frame.verb in ("is", "was") and frame.governor == frame.verb and not frame.noun
    is_relative = hinge.startswith((RELATIVE, WHERE)) and shape.anchor not in (
        Anchor.NONE,
        Anchor.LAST,
    )
    return is_relative and frame.head.startswith("{") and not is_equated


def _usual(name: str, seen: Counter[str]) -> set[str]:
    """ "In the low price range and a good rating" is a slip, where most have it after "has"."""
    share = _SLIP if name.startswith((AND + " ", "verb ")) else _SLIP / 6 * (" " in name)
    least = (_MOSTLY if name.startswith(_OF) else share) * max(seen.values(), default=0)
    return {governor for governor, count in seen.items() if count >= least}


def _governors(frame: Frame, hinge: str) -> set[str]:
    if hinge.startswith("verb "):
        return {frame.subject}
    marks = {"<not>"} if frame.denies & Denial.OF_FACT and hinge in ("with", AND) else set()
    if hinge == APPOSED:
        return {frame.head}
    if hinge == COMPLEMENT:
        return {frame.verb + " and a noun" * bool(frame.noun) + " about" * _is_cleft(frame)}
    if hinge.startswith(RELATIVE):
        return {frame.governor + " after a noun" * bool(frame.noun)}
    if hinge == AND and frame.governor == "by":
        # "With music by Jo | and lyrics by", but not "composed by Jo".
        return {frame.governor + " after a noun" * bool(frame.noun), *marks}
    if hinge in (AND, PARTICIPLE):
        return {frame.governor, *marks}
    if hinge == "of" and frame.noun:
        return {frame.noun}
    marks |= {"<again>"} if hinge in frame.used.split() else set()
    found = {frame.verb, frame.noun, *marks} - {""} or {"<none>"}
    if hinge == "from":
        is_static = not is_directed(frame.verb) and {"to", *WAYS}.isdisjoint(frame.used.split())
        verb = "be" if frame.verb in LIGHT_VERBS else frame.verb
        found.add(_STATIC + verb if is_static else _CHANGED)
    return found


def _is_mark(governor: str) -> bool:
    return governor.startswith((_STATIC, _CHANGED))


def _is_like(said: Counter[tuple[str, str]], usual: set[tuple[str, str]]) -> bool:
    """ "The pub" has the predicates that "it" has, of several slots. "The price" has one's."""
    keys: Counter[str] = Counter()
    for (verb, key), count in said.items():
        keys[key] += count * ((verb, key) in usual)
    return keys.total() >= 0.5 * said.total() and max(keys.values()) < 0.8 * keys.total()
