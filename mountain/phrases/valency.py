"""What an English phrase hangs from: a verb from its subject, a preposition from a verb or noun.

"Fell to £2 million" is said of a profit, not of a firm, and "from £3 million" needs such a verb.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from mountain.language.holes import token
from mountain.phrases.phrase import SAME, Anchor, Denial, Frame, Phrase, Shape
from mountain.text.english import (
    FUNCTION_WORDS,
    PLURALS,
    PREPOSITIONS,
    PRONOUNS,
    SINGULARS,
    is_negation,
    singular,
)
from mountain.text.juncture import NO_SUBJECT, Awaits, Juncture
from mountain.text.lexicon import FINITE, NOMINAL, Tag, is_past, is_present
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
# A subject, or the word that governs a further object, needs this share of the commonest's uses.
_SLIP = 0.12
_SHORTEST_STEM = 4
HAD, _AND, _PARTICIPLE, _RELATIVE = "has", "and", "<participle>", "<relative>"
_APPOSED, _COMPLEMENT, _AND_GERUND = "<apposed>", "<complement>", "<and gerund>"
_WHERE, AND_PARTICIPLE = "<where>", "<and participle>"
# In place of a hinge: the subjects that a key's fact is mostly said of, however it hangs.
_OF, _MOSTLY = "<said of>", 0.5
# Among the prepositions that a verb has used: it has had an object; and a noun with "a".
_OBJECT, _A = "<object>", "<a>"
ONE, MANY = "one", "many"
# In place of a subject: it has begun, and its head is to come; it is the noun before "which"; and,
# as a prefix, this head is the subject if one has begun.
_PENDING, _ANTECEDENT, _BEGUN, _NEW = "…", "<", "+", "new"
# These are mostly chosen by a verb or a noun; and a clause seldom has two of one of the next.
_GOVERNED: tuple[str, ...] = ("to", "from", "by", "of", "as", "into", "than", "since", "because")
_GOVERNED += (_PARTICIPLE, _RELATIVE, _APPOSED)
_ONCE = ("to", "from", "by", "with", "about")
_OF_TIME = ("seconds", "minutes", "hours", "days", "weeks", "months", "years")
_HAVING = ("has", "have", "had", "having", "offers", "features", "includes")
_MODALS = ("will", "can", "should", "would", "may")
_NOT_ONE_THING = ("i", "we", "you", "they", "there", _PENDING)
# A word stands for the text's subject only if this share of all verbs is said of it.
_OFTEN_MEANT = 0.012
_HEADS = NOMINAL | {Tag.PRONOUN, Tag.SUBJECT, Tag.NUMBER}
_VERBS = FINITE | {Tag.PARTICIPLE, Tag.GERUND, Tag.INFINITIVE}
_MODIFIERS = frozenset((Tag.ADVERB, Tag.ADJECTIVE))
_JOINTS = (Tag.COMMA, Tag.CONJUNCTION, Tag.ADVERB)


def frame_of(shape: Shape, tags: Sequence[Tag], junctures: Sequence[Juncture]) -> Frame:
    words = [token(word, shape.key) for word in shape.words]
    subject = verb = noun = head = governor = number = SAME
    used, denies, is_object, modifier, has_value = "", Denial.NONE, False, "", False
    # Set while the next head would be a subject, or would be one if its phrase has begun as one.
    awaited = "" if not tags else _BEGUN if junctures[0].in_noun_phrase else ""
    awaited = _NEW if tags and junctures[0].verbs == NO_SUBJECT and not awaited else awaited
    following = (*tags[1:], None)
    for word, tag, then, before, after in zip(
        words, tags, following, junctures, junctures[1:], strict=False
    ):
        starts_clause = before.verbs < after.verbs != NO_SUBJECT and tag is not Tag.RELATIVE
        awaited = _NEW if starts_clause else _BEGUN if tag is Tag.POSSESSIVE else awaited
        denies |= is_negation(word) * (Denial.OF_FACT if shape.value else Denial.OF_ACT)
        if after.in_noun_phrase or tag is Tag.OTHER:
            subject = _PENDING if awaited == _NEW and not is_object and subject == SAME else subject
            modifier = f"{word} " * (tag in (Tag.NOUN, Tag.GERUND) and word.isalpha())
            has_value |= word.startswith("{")
            continue
        if tag in _HEADS:
            head = singular(word)
            if tag in (Tag.NOUN, Tag.PLURAL):
                # "Restaurants | in the cheap range | that" goes on about the restaurants.
                is_settled = is_object and has_value and before.awaits == Awaits.NOUN_AFTER_THE
                noun, number = head, number if is_settled else ONE if tag is Tag.NOUN else MANY
            is_direct = governor == verb and not is_object
            is_direct &= tag in (Tag.NOUN, Tag.PLURAL) or before.in_noun_phrase
            used += f" {_OBJECT}" * is_direct + f" {_A}" * (before.awaits == Awaits.NOUN_AFTER_A)
            governor += " someone" * (governor == "with" and tag is Tag.NAME)
            if awaited and after.verbs and not is_object:
                # "A game" is not the one that the text is about, nor is "the return flight".
                name = "a " * (before.awaits == Awaits.NOUN_AFTER_A) + modifier + head
                subject = name if awaited == _NEW or subject != SAME else _BEGUN + name
            awaited = awaited if is_object else ""
        elif tag in _VERBS:
            host = word.rpartition("'")[0]
            subject = host if host and not is_negation(word) else subject
            verb, noun, used, number = word, "", "", ""
        elif tag is Tag.RELATIVE:
            subject = head if head != SAME else _ANTECEDENT
        if tag in _VERBS or tag in (Tag.PREPOSITION, Tag.TO) and word != "of":
            # What "I have" to offer is no feature of anything.
            is_had = word in _HAVING and subject not in ("i", "we")
            is_had &= tag is not Tag.PREPOSITION and (tag, subject) != (Tag.INFINITIVE, "you")
            governor = HAD if is_had else word
        is_preposition = tag is not Tag.ADVERB and then is not Tag.INFINITIVE
        used += f" {word}" * (word in _ONCE and is_preposition)
        is_object = tag in (Tag.PREPOSITION, Tag.TO, Tag.PARTICIPLE, Tag.GERUND)
        modifier, has_value = "", False
    governor = HAD if governor == "with" else governor
    hinge = _hinge(words, tags, junctures)
    return Frame(subject, verb, noun, head, governor, number, used, denies, hinge)


def _hinge(words: Sequence[str], tags: Sequence[Tag], junctures: Sequence[Juncture]) -> str:
    """How it starts: with a verb that has no subject, a preposition, or a further object."""
    if not tags or junctures[0].verbs == NO_SUBJECT or not junctures[0].is_whole:
        return ""
    at = next((at for at, tag in enumerate(tags) if tag not in _JOINTS), 0)
    if tags[at] in FINITE and "'" not in words[at].removesuffix("n't"):
        # "Will call" and "will be" have different subjects.
        main = Tag.INFINITIVE if words[at] in _MODALS else Tag.PARTICIPLE * (tags[at] is Tag.HAVE)
        has_main_verb = tags[at + 1 : at + 2] == (main,)
        return " ".join(("verb", *words[at : at + 1 + has_main_verb]))
    if "and" in words[:at] and starts_object(tags[at]) and FINITE.isdisjoint(tags):
        return _AND
    if words[:at] == ["and"] and tags[at] is Tag.GERUND and FINITE.isdisjoint(tags):
        return _AND_GERUND
    if words[:1] == ["and"] and tags[at] is Tag.PARTICIPLE and FINITE.isdisjoint(tags):
        return AND_PARTICIPLE
    if words[at] == "where":
        return _WHERE
    if words[at] == "because":
        return words[at]
    if tags[at] is Tag.RELATIVE:
        has_verb = not FINITE.isdisjoint(tags[at + 1 : at + 2])
        return _RELATIVE + (_number_of(words[at + 1]) if has_verb else "")
    if starts_object(tags[0]) and tags[0] is not Tag.ADJECTIVE:
        return _APPOSED
    if tags[0] is Tag.PARTICIPLE:
        return _PARTICIPLE
    is_graded = _MODIFIERS.issuperset(tags[words[0] == "so" :])
    if tags[-1] is Tag.ADJECTIVE and is_graded and junctures[-1].is_whole:
        return _COMPLEMENT
    return words[0] if tags[0] in (Tag.PREPOSITION, Tag.TO) else ""


def _number_of(verb: str) -> str:
    if verb in SINGULARS or verb in PLURALS:
        return MANY if verb in SINGULARS else ONE
    is_bare = verb not in FUNCTION_WORDS and verb.isalpha() and is_present(verb + "s")
    return ONE if is_present(verb) else MANY if is_bare and not is_past(verb) else ""


def starts_object(tag: Tag) -> bool:
    return tag in NOMINAL or tag in (Tag.A, Tag.DETERMINER, Tag.NUMBER, Tag.ADJECTIVE)


def after(frame: Frame, own: Frame) -> Frame:
    """The sentence's frame once it has a phrase with the frame `own`."""
    subject, verb, noun, head, governor, number = (
        b if b != SAME else a for a, b in zip(frame[:6], own[:6], strict=True)
    )
    if subject == _ANTECEDENT:
        # "It is a pub that" is still about it.
        is_equated = frame.verb in ("is", "was") and frame.noun and frame.subject != "there"
        subject = frame.subject if is_equated else frame.head
    elif subject.startswith(_BEGUN):
        is_subject = frame.subject == _PENDING or not (frame.verb or frame.governor)
        subject = subject.removeprefix(_BEGUN) if is_subject else frame.subject
    if own.verb != SAME:
        return Frame(subject, verb, noun, head, governor, number, own.used, own.denies)
    # A phrase may only finish the object of a preposition that an earlier one had.
    more = own.used if frame.governor == frame.verb else own.used.replace(f" {_OBJECT}", "")
    used, denies = frame.used + more, frame.denies | own.denies
    return Frame(subject, verb, noun, head, governor, number, used, denies)


def frames_before(sentence: Sequence[Use]) -> list[Frame]:
    frames = [Frame()]
    for use in sentence[:-1]:
        frames.append(after(frames[-1], use.frame))
    return frames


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

    @classmethod
    def learn(
        cls, sentences: Iterable[Sequence[Use]], subject: str, pronouns: Sequence[str]
    ) -> Valency:
        hung: Counter[tuple[str, str, Frame]] = Counter()
        said_of: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        of_type: dict[str, set[str]] = defaultdict(set)
        dates, kinds, shown = set(), set(), Counter[str]()
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            frames, points = frames_before(sentence), sentence[0].shape.words[:1] == ("this",)
            for use, frame, then in zip(sentence, frames, frames[1:], strict=False):
                counts[f"{_OF} {use.shape.key}"][then.subject] += 1
                if use.frame.verb != SAME:
                    said_of[then.subject][then.verb, use.shape.key] += 1
                    shown[then.subject] += points and not frame.verb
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
        sure = {(hinge, _stem(each.verb)) for hinge, _, each in hung if each.verb and not each.noun}
        for (hinge, key, frame), count in hung.items():
            is_sure = (hinge, _stem(frame.verb)) in sure
            found = _governors(frame._replace(noun="") if is_sure else frame, hinge)
            counts[f"{hinge} {key}"].update(dict.fromkeys(found, count))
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
        return cls(
            frozenset(things - {""}),
            {k: frozenset(own) for k, own in governors.items()},
            frozenset(dates),
            frozenset(each for kind in (DATE, TIME) for each in (kind, *of_type[kind])),
            frozenset(of_type[NUMBER]),
        )

    def is_had(self, phrase: Phrase) -> bool:
        """Whether it adds one more to the things that something has."""
        return phrase.frame.hinge == _AND and self._of(phrase) <= {HAD}

    def _of(self, phrase: Phrase) -> frozenset[str]:
        return self.governors.get(f"{phrase.frame.hinge} {phrase.shape.key}", frozenset())

    def _is_of_another(self, subject: str, key: str) -> bool:
        """ "The return flight leaves at 9 | for $80": writers say the price of "the flight"."""
        modifier, _, head = subject.rpartition(" ")
        if not modifier or subject.startswith("a ") or subject in self.things:
            return False
        return head in self.things and subject not in self.governors.get(f"{_OF} {key}", (subject,))

    def _is_of_anothers_verb(self, frame: Frame, hinge: str, key: str) -> bool:
        """ "Released | by" a developer, "developed | in" a year of release: each has its own."""
        verb = _stem(frame.verb)
        if frame.noun or len(verb) < _SHORTEST_STEM or verb in key:
            return False
        own = map(_stem, self.governors.get(f"{hinge} {key}", ()))
        has_own = any(len(each) >= _SHORTEST_STEM and each in key for each in own)
        return has_own and any(verb in name.partition("{")[2] for name in self.governors)

    def is_astray(self, frame: Frame, hinge: str, shape: Shape) -> bool:
        """Whether it hangs from the wrong noun, or from none, however many writers have it so."""
        if hinge and self._is_of_another(frame.subject, shape.key):
            return True
        is_of_event = hinge == "by" or shape.key in self.dates and hinge in PREPOSITIONS
        if is_of_event and self._is_of_anothers_verb(frame, hinge, shape.key):
            return True
        if hinge == _AND:
            usual = self.governors.get(f"{_AND} {shape.key}", frozenset())
            return HAD in usual and frame.governor not in usual
        if hinge.startswith("verb ") and frame.subject == "there":
            return "and" in shape.words[:2]  # "There is a bus at 9 and costs".
        if hinge == _PARTICIPLE and frame.governor == HAD:
            # "With a low rating located in".
            return not self.things.isdisjoint(self.governors.get(f"verb is {shape.key}", ()))
        if not hinge.startswith(_RELATIVE):
            return False
        if (
            frame.head in self.moments
            and frame.governor in ("at", "on")
            and shape.words[0] != COMMA
        ):
            return True  # "Leaves at 4 pm which costs".
        # "Is near Soho that allows children"; and "a restaurant that allow children".
        is_stative = frame.verb in ("is", "was") or is_state(frame.verb)
        is_loose = is_stative and {_OBJECT, _A}.isdisjoint(frame.used.split())
        is_loose &= not _is_cleft(frame)
        numbers = {frame.number, hinge.removeprefix(_RELATIVE)}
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
        if not hinge or phrase.opens:
            return 0.0
        if is_misattached(frame, hinge, phrase.shape):
            return _OTHER_SUBJECT
        if hinge.startswith("verb ") and (
            _disagrees(frame, phrase) or self.is_astray(frame, hinge, phrase.shape)
        ):
            return _OTHER_SUBJECT
        if hinge == _WHERE:
            return 0.0
        if hinge == AND_PARTICIPLE:  # "Was built | and sold", but not "went dark".
            return _OTHER_SUBJECT * (not is_mostly_passive(frame.verb) and frame.verb not in own)
        if hinge == _AND_GERUND:  # "Is working | and improving", but not "has a B".
            return _OTHER_SUBJECT * (
                not frame.verb.endswith(("ing", "ed")) and frame.verb not in own
            )
        if phrase.shape.anchor and hinge.startswith("verb "):
            # After "and their ground is in Athens", a second verb would be the ground's.
            is_named = frame.subject[:1] in ("{", "") or frame.subject in ("they", *self.things)
            return _OTHER_SUBJECT * (not is_named and frame.subject not in own)
        if phrase.shape.anchor:
            # Unless it is said of the name just before it, only its governor gives it a role.
            is_bare = hinge == _PARTICIPLE or phrase.shape.core[0] == 1 and hinge.isalpha()
            is_loose = (is_bare or hinge == _AND) and phrase.shape.anchor != Anchor.LAST
            found = _governors(frame, hinge) - ({"is", "was"} if frame.noun else set())
            return _UNGOVERNED * (is_loose and own.isdisjoint(found))
        if hinge.startswith("verb "):
            is_of_thing = phrase.is_predicate or not self.things.isdisjoint(own)
            # "The food" has most of a restaurant's predicates, but is no restaurant.
            is_noun = frame.subject.rpartition(" ")[2].isalpha() and frame.subject not in PRONOUNS
            is_of_thing &= not (is_noun and ("is", "a") in pairwise(phrase.tokens[:3]))
            is_anothers = is_record and frame.subject.startswith("{")
            # "2013 was the year" does not show "2013 was made by".
            is_anothers |= phrase.is_predicate and frame.subject in self.measures
            fits = frame.subject in own and not is_anothers
            return 0.0 if fits or is_of_thing and frame.subject in self.things else _OTHER_SUBJECT
        if self.is_astray(frame, phrase.frame.hinge, phrase.shape):
            return _OTHER_SUBJECT
        found = _governors(frame, hinge)
        # Two "with"s are clumsy, while two "to"s give one role to two values.
        twice = _TWICE if hinge == "with" else _OTHER_ROLE
        doubts = [_DENIED * ("<not>" in found - own), twice * ("<again>" in found - own)]
        if hinge == _AND:
            doubts.append(_OTHER_SUBJECT * found.isdisjoint((HAD,) if phrase.is_analogy else own))
        elif hinge == _COMPLEMENT:  # "Find it | dull" needs such a verb.
            doubts.append(_OTHER_SUBJECT * own.isdisjoint(found))
        elif own.isdisjoint(found):
            is_known = hinge != _APPOSED and not found.isdisjoint(self.governors.get(hinge, ()))
            is_dated = phrase.shape.key in self.dates and _is_bare(phrase.shape)
            # "A chance | of 11 mph": only the noun says what the number measures.
            is_measure = hinge == "of" and phrase.shape.key in self.measures
            doubts.append(_OTHER_ROLE if is_record or is_measure else _OTHER_EVENT * is_dated)
            doubts.append((_BORROWED if is_known else _UNGOVERNED) * hinge.startswith(_GOVERNED))
        return max(doubts)


def _stem(verb: str) -> str:
    return re.sub("(?<=...)(e|es|ed|s|ing)$", "", verb)


def _disagrees(frame: Frame, phrase: Phrase) -> bool:
    """ "They have 500 members | and has a ground"."""
    own = _number_of(phrase.frame.hinge.split()[1])
    before = MANY if frame.subject == "they" else _number_of(frame.verb)
    is_same_subject = phrase.shape.anchor & Anchor.SHARED and phrase.tokens[0] in ("and", ",")
    return bool(is_same_subject) and {own, before} == {ONE, MANY}


def _is_cleft(frame: Frame) -> bool:
    """ "What is it about films | that makes": the clause goes on about "it"."""
    return frame.verb in ("is", "was") and "about" in frame.used.split()


def is_miscounted(frame: Frame, own: Frame) -> bool:
    """ "There are no cheap | Thai food": the verb agrees with the first noun after it."""
    is_first = frame.subject == "there" and frame.governor == frame.verb and not frame.noun
    is_head = own.governor == SAME and own.noun == own.head != SAME
    return is_first and is_head and {_number_of(frame.verb), own.number} == {ONE, MANY}


def _is_bare(shape: Shape) -> bool:
    """Whether it has only a preposition, its value, and perhaps a unit of time."""
    rest = shape.words[shape.core[1] :]
    return shape.core[0] == 1 and (not rest or len(rest) <= 2 and rest[-1] in _OF_TIME)


def is_misattached(frame: Frame, hinge: str, shape: Shape) -> bool:
    """ "Which" or "where" is read of the name before it, unless that is what the subject is."""
    is_equated = frame.verb in ("is", "was") and frame.governor == frame.verb and not frame.noun
    is_relative = hinge.startswith((_RELATIVE, _WHERE)) and shape.anchor not in (
        Anchor.NONE,
        Anchor.LAST,
    )
    return is_relative and frame.head.startswith("{") and not is_equated


def _usual(name: str, seen: Counter[str]) -> set[str]:
    """ "In the low price range and a good rating" is a slip, where most have it after "has"."""
    share = _SLIP if name.startswith((_AND + " ", "verb ")) else _SLIP / 6 * (" " in name)
    least = (_MOSTLY if name.startswith(_OF) else share) * max(seen.values(), default=0)
    return {governor for governor, count in seen.items() if count >= least}


def _governors(frame: Frame, hinge: str) -> set[str]:
    if hinge.startswith("verb "):
        return {frame.subject}
    marks = {"<not>"} if frame.denies & Denial.OF_FACT and hinge in ("with", _AND) else set()
    if hinge == _APPOSED:
        return {frame.head}
    if hinge == _COMPLEMENT:
        return {frame.verb + " and a noun" * bool(frame.noun) + " about" * _is_cleft(frame)}
    if hinge.startswith(_RELATIVE):
        return {frame.governor + " after a noun" * bool(frame.noun)}
    if hinge in (_AND, _PARTICIPLE):
        return {frame.governor, *marks}
    if hinge == "of" and frame.noun:
        return {frame.noun}
    marks |= {"<again>"} if hinge in frame.used.split() else set()
    return {frame.verb, frame.noun, *marks} - {""} or {"<none>"}


def _is_like(said: Counter[tuple[str, str]], usual: set[tuple[str, str]]) -> bool:
    """ "The pub" has the predicates that "it" has, of several slots. "The price" has one's."""
    keys: Counter[str] = Counter()
    for (verb, key), count in said.items():
        keys[key] += count * ((verb, key) in usual)
    return keys.total() >= 0.5 * said.total() and max(keys.values()) < 0.8 * keys.total()
