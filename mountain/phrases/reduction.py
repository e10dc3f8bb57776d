"""English phrases for the inputs that lack a part of some example.

"Is a 1962 | British | drama" shows "is a British", and "your visit is on Monday | at 9" shows
"your visit is at 9". "Is a ferry | built by Yarrow" shows "was built by Yarrow".
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from mountain.language.holes import Hole, Word
from mountain.language.wordings import Wordings
from mountain.phrases.analogy import Clauses, is_bare_subject
from mountain.phrases.frames import HAD, frame_of, frames_before, starts_object, usual_subjects
from mountain.phrases.phrase import tokens_of
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, PHRASAL, is_negation, singular
from mountain.text.juncture import NO_SUBJECT, Awaits, Juncture
from mountain.text.lexicon import FINITE, Tag, present_of
from mountain.text.names import label_of
from mountain.text.properties import is_state
from mountain.text.words import COMMA
from mountain.values import cldr
from mountain.values.style import ADJECTIVE, DATE, NUMBER, TIME

# A unit with more uses than this under its act has phrases enough of its own.
_FEW_USES = 150
# And so many predicates are enough.
_FEW_PREDICATES, _DOUBTFUL = 3, 0.25
# A word is a slot's own if it is this much rarer in the texts that lack the slot.
_OWN = 0.85
_DETERMINERS = (Tag.A, Tag.DETERMINER, Tag.POSSESSIVE)
_PREPOSITIONS = (Tag.PREPOSITION, Tag.TO)
_VERBS = FINITE | {Tag.INFINITIVE}
_JOINTS = (Tag.COMMA, Tag.CONJUNCTION)
_BEFORE_HAS = (*_JOINTS, Tag.PRONOUN, Tag.SUBJECT)
_AND = (COMMA, "and")
_SUBJECTS = (Tag.DETERMINER, Tag.PRONOUN, Tag.SUBJECT)
_PLACING = ("in", "near", "from")
_WHOLE = Juncture(Awaits.NOTHING, 0)


class _Part(NamedTuple):
    """Some words, each with its tag and the juncture after it."""

    words: tuple[Word, ...]
    tags: tuple[Tag, ...]
    junctures: tuple[Juncture, ...]

    def then(self, other: _Part) -> _Part:
        return _Part(
            self.words + other.words, self.tags + other.tags, self.junctures + other.junctures
        )


def _part(use: Use, start: int, end: int) -> _Part:
    return _Part(
        use.shape.words[start:end], use.tags[start:end], use.junctures[start + 1 : end + 1]
    )


def _verb(*words: str) -> _Part:
    return _Part(words, (Tag.BE,) * len(words), (Juncture(Awaits.MORE, 0),) * len(words))


def _with_lead(use: Use, lead: _Part, start: int, before: Juncture, mark: str | None) -> Use:
    """With `lead` in place of its first `start` words."""
    part, moved = lead.then(_part(use, start, len(use.tags))), len(lead.words) - start
    core = max(use.shape.core[0] + moved, 0), use.shape.core[1] + moved
    shape = use.shape._replace(words=part.words, core=core, mark=mark)
    junctures = (before, *part.junctures)
    frame = frame_of(shape, part.tags, junctures)
    return replace(use, shape=shape, tags=part.tags, junctures=junctures, frame=frame)


class Reduced(NamedTuple):
    """`sentence[at]` is new. It has words of `models`, the last of which says its unit."""

    sentence: Sequence[Use]
    at: int
    models: tuple[Use, ...]


class Reducer:
    def __init__(self, examples: Sequence[Example], clauses: Clauses, wordings: Wordings) -> None:
        self._clauses, self._wordings = clauses, wordings
        self._uses: Counter[tuple[str, str]] = Counter()
        self._predicates: Counter[tuple[str, str | None]] = Counter()
        self._auxiliaries: dict[Word, Counter[Word]] = defaultdict(Counter)
        self._slots: dict[str, set[frozenset[str]]] = defaultdict(set)
        self._subjects = usual_subjects(use for example in examples for use in example.uses())
        for example in examples:
            for act in {unit.act for unit in example.units}:
                self._slots[act].add(frozenset(u.slot for u in example.units if u.act == act))
            for sentence in example.sentences:
                sound = (use for use in sentence if use.is_sound and use.doubt < _DOUBTFUL)
                self._uses.update((use.unit.act, use.shape.key) for use in sound)
                said = (use for use in clauses.predicates(sentence) if _is_whole(use))
                self._predicates.update(use.shape[:2] for use in said)
        self._slots_of: dict[str, Counter[str]] = defaultdict(Counter)
        ends = Counter(
            (u.shape.words[-1:], u.unit.slot) for e in examples for u in e.uses() if u.is_sound
        )
        for (last, slot), count in ends.items():
            self._slots_of[singular("".join(map(str, last)))][slot] += count
        for words in {use.shape.words for example in examples for use in example.uses()}:
            for verb, word in pairwise(words):
                self._auxiliaries[word].update([verb] * (verb in ("is", "was")))

    def shortened(self, sentence: Sequence[Use]) -> Iterator[Reduced]:
        """The words that lead to one unit lead to a later one, with all between left out."""
        for index, use in enumerate(sentence[:-1]):
            if not _is_simple(use):
                continue
            if (bare := self._without_its_lead(use)) and self._is_scarce(use):
                yield Reduced([bare, *sentence[index + 1 :]], 0, (use,))
            if (added := _as_addition(use)) and self._is_scarce(use):
                yield Reduced([added, *sentence[index + 1 :]], 0, (use,))
            if (picked := _as_relative(use, sentence[index + 1])) and self._is_scarce(picked):
                models = use, sentence[index + 1]
                yield Reduced([*sentence[:index], picked, *sentence[index + 2 :]], index, models)
            lead = self._lead_of(use)
            for at, later in enumerate(sentence[index + 1 : -1] if lead else (), index + 1):
                assert lead
                if not (_is_simple(later) and later.unit.situation is use.unit.situation):
                    break
                is_subject = later.shape.key in self._subjects
                if self._is_scarce(later) and not is_subject and (new := _led_by(lead, use, later)):
                    yield Reduced(
                        [*sentence[:index], new, *sentence[at + 1 :]], index, (use, later)
                    )
                if not _is_adjunct(later) and not later.junctures[0].in_noun_phrase:
                    break

    def clauses(self, sentence: Sequence[Use]) -> Iterator[Reduced]:
        """A later clause with a subject of its own can be a sentence: ", and the fee is $5"."""
        tags = [tag for use in sentence for tag in use.tags]
        is_conditional = Tag.SUBORDINATOR in tags or sentence[0].shape.mark != "."
        for index, use in enumerate(sentence[1:-1] if not is_conditional else (), 1):
            if not (_is_simple(use) and self._is_scarce(use) and use.junctures[0].is_whole):
                continue
            at = next((at for at, word in enumerate(use.shape.words) if word not in _AND), 0)
            is_clause = use.tags[at] in _SUBJECTS and use.junctures[at + 1].verbs == 1
            has_verb = not FINITE.isdisjoint(use.tags[at:]) and not use.junctures[-1].verbs
            if (
                0 < at <= use.shape.core[0]
                and has_verb
                and (is_clause or "'" in str(use.shape.words[at]).removesuffix("n't"))
            ):
                new = _with_lead(use, _verb(), at, Juncture(Awaits.MORE, NO_SUBJECT), ".")
                rest = list(_adjuncts_after(sentence, index))
                if index + len(rest) + 2 == len(sentence) or use.junctures[-1].is_whole:
                    yield Reduced([new, *rest, sentence[-1]], 0, (use,))

    def _is_scarce(self, use: Use) -> bool:
        return self._uses[use.unit.act, use.shape.key] < _FEW_USES

    def _lead_of(self, use: Use) -> _Part | None:
        """What is left without its value's modifier, or without its prepositional phrase."""
        start, (_, end), size = _noun_phrase_at(use), use.shape.core, len(use.tags)
        # "We have | found the" has its value in its verb.
        is_verbal = use.tags[start] in (Tag.PARTICIPLE, Tag.GERUND)
        is_verbal &= not use.junctures[start].in_noun_phrase
        is_verbal |= not _VERBS.isdisjoint(use.tags[start:end])
        if is_verbal or Tag.POSSESSIVE in use.tags[end:]:
            return None
        # The "no" of "there are no furnished rooms" is the act's, and stays.
        start += use.shape.words[start] == "no" and use.shape.value not in ("no", "0", "none")
        if use.junctures[-1].awaits > Awaits.ENDING:
            lead = _part(use, 0, start)
        elif self._has_general_noun(use):
            lead = _part(use, 0, start).then(_part(use, size - 1, size))
        else:
            start -= start > 0 and use.tags[start - 1] in _DETERMINERS
            is_governed = start > 0 and use.tags[start - 1] in _PREPOSITIONS
            if not is_governed or not all(j.in_noun_phrase for j in use.junctures[end:-1]):
                return None
            lead = _part(use, 0, start - 1)
        if len(lead.words) == size:
            return None
        is_own = any(self._is_own(word, use) for word in lead.words)
        # A verb that has lost its phrase may have lost its sense: "fell to 5 | from 9".
        is_governed = use.shape.words[len(lead.words)] in ("to", "from", "as", "of")
        is_governed |= lead.words[-1:] in (("how",), ("what",))
        is_governed |= any(word in PHRASAL for word in lead.words[-1:])
        return lead if lead.words and not is_own and not is_governed else None

    def _has_general_noun(self, use: Use) -> bool:
        """Its value stands before the noun for what all the texts are about: "a 55 inch set"."""
        inside = use.junctures[use.shape.core[1] : -1]
        is_one_phrase = bool(inside) and all(each.awaits > Awaits.ENDING for each in inside)
        is_noun = use.tags[-1] in (Tag.NOUN, Tag.PLURAL)
        slots = self._slots_of[singular(str(use.shape.words[-1]))]
        is_general = slots[use.unit.slot] < _OWN * slots.total()
        # A number with no article before it counts its noun, which cannot stand without it.
        start = use.shape.core[0]
        is_general &= use.tags[start] is not Tag.NUMBER or use.junctures[start].awaits > Awaits.NOUN
        return (
            is_one_phrase and is_noun and is_general and not self._is_own(use.shape.words[-1], use)
        )

    def _is_own(self, word: Word, use: Use) -> bool:
        if not isinstance(word, str):
            return True
        if word in FUNCTION_WORDS or not word[-1].isalpha():
            return False
        slot, act = use.unit.slot, use.unit.act
        # An act that always has the slot cannot show which words are the act's.
        is_unshown = bool(act) and all(slot in slots for slots in self._slots[act])
        is_free = self._wordings.count(word) > 1 and self._wordings.telling(word, (slot,)) < _OWN
        is_free |= is_unshown
        return word in label_of(slot).casefold().split() or not is_free

    def _without_its_lead(self, use: Use) -> Use | None:
        """So that another modifier may come before its own."""
        start = _noun_phrase_at(use)
        is_inside = start and use.junctures[start].awaits > Awaits.ENDING
        if is_inside and self._has_general_noun(use):
            return _with_lead(use, _verb(), start, use.junctures[start], None)
        return None

    def predicates(self, sentence: Sequence[Use]) -> Iterator[Reduced]:
        """What modifies the noun after "it is a" can be said of "it" in a clause of its own."""
        opener, clauses = sentence[0], self._clauses
        if not opener.tags or opener.unit.subject or not clauses.subject:
            return
        is_named = is_bare_subject(opener.shape, clauses.subject)
        is_of_subject = is_named or clauses.joint_of(opener.shape) > 0
        # Whether the last noun is the subject's, and whether the last phrase was said of it.
        follows_noun, follows_predicate, frames = False, False, frames_before(sentence)
        for index, use in enumerate(sentence[:-1]):
            joint = next((at for at, tag in enumerate(use.tags) if tag not in _JOINTS), 0)
            is_joined = Tag.CONJUNCTION in use.tags[:joint]
            is_attached = is_of_subject and (follows_predicate if is_joined else follows_noun)
            is_had = is_joined and frames[index].governor == HAD and not frames[index].denies
            is_attached |= is_had and frames[index].subject in clauses.things
            is_attached |= not index and _leads_to_subject(sentence, clauses)
            for at, tag in enumerate(use.tags if not use.shape.depth else ()):
                if tag in FINITE or tag in (*_PREPOSITIONS, Tag.PARTICIPLE, Tag.GERUND):
                    follows_noun = tag is Tag.BE and use.junctures[at].verbs == 1
                is_of_subject &= tag is not Tag.RELATIVE or follows_noun
            if _is_simple(use) and self._predicates[use.shape[:2]] < _FEW_PREDICATES:
                new = self._as_predicate(use, joint, is_had) if is_attached else None
                if new := new or (is_of_subject and follows_noun and _as_adjective(use)) or None:
                    rest = list(_adjuncts_after(sentence, index)) * (len(new.tags) > 2)
                    yield Reduced([new, *rest, sentence[-1]], 0, (use,))
            if not _is_adjunct(use):
                follows_predicate = is_attached or not FINITE.isdisjoint(use.tags)

    def _as_predicate(self, use: Use, joint: int, is_had: bool) -> Use | None:
        word, tag = use.shape.words[joint], use.tags[joint]
        if not use.junctures[-1].is_whole or not FINITE.isdisjoint(use.tags):
            return None
        if use.junctures[0].verbs < use.junctures[-1].verbs != NO_SUBJECT:
            return None  # "And the river | has risen" opens a clause of its own.
        if use.shape.value == "no" and not any(map(is_negation, tokens_of(use.shape))):
            return None
        if tag is Tag.PARTICIPLE and isinstance(word, str):
            usual = self._auxiliaries[word].most_common(1)
            # "Topped with" tells what it has, and no event.
            is_lasting = is_state(word) or use.shape.words[joint + 1 : joint + 2] == ("with",)
            lead, start = _verb(str(usual[0][0]) if usual else "is" if is_lasting else "was"), 0
        elif tag is Tag.GERUND and (present := present_of(str(word))):
            lead, start = _verb(present), 1
        elif word == "with" and _is_had(use):
            lead, start = _verb("has"), 1
        elif is_had and starts_object(tag):
            lead, start = _verb("has"), 0
        elif word in _PLACING and not _is_a_time(use):
            lead, start = _verb("is"), 0
        else:
            return None
        return _finished(_with_lead(use, lead, joint + start, _WHOLE, None))


def _as_addition(use: Use) -> Use | None:
    """ "With a garden" and "has a garden" may be "and a garden" after other things that it has."""
    at = next((at for at, word in enumerate(use.shape.words[:3]) if word in ("with", "has")), -1)
    is_simple = 0 <= at < use.shape.core[0] and all(tag in _BEFORE_HAS for tag in use.tags[:at])
    if not is_simple or not _is_had(use) or not starts_object(use.tags[at + 1]):
        return None
    had = use.junctures[-1]
    lead = _Part(("and",), (Tag.CONJUNCTION,), (had._replace(awaits=Awaits.MORE),))
    return _with_lead(use, lead, at + 1, had, None)


def _as_relative(use: Use, later: Use) -> Use | None:
    """ "That have a garden | and take dogs" shows "that take dogs"."""
    is_second = later.shape.words[:1] == ("and",) and later.frame.hinge.startswith("verb ")
    if not (use.tags[0] is Tag.RELATIVE and is_second and _is_simple(later)) or use.frame.denies:
        return None
    return _with_lead(later, _part(use, 0, 1), 1, use.junctures[0], None)


def _is_a_time(use: Use) -> bool:
    """ "Was a hit in May" does not show that it "was in May"."""
    kind = use.unit.situation.settings.slot(use.unit.slot).type
    is_year = kind == NUMBER and len(use.unit.value) == 4 and use.unit.value.isdigit()
    return kind in (DATE, TIME) or is_year or use.unit.value.title() in cldr.MONTHS


def _is_had(use: Use) -> bool:
    return use.junctures[-1].is_whole and use.frame.governor == HAD


def _as_adjective(use: Use) -> Use | None:
    start, end = use.shape.core
    word = use.shape.words[start] if end == len(use.tags) == start + 1 else None
    is_adjective = (
        word == Hole(aspect=ADJECTIVE) or word == Hole() and use.tags[-1] is Tag.ADJECTIVE
    )
    if not is_adjective or not use.junctures[-1].in_noun_phrase:
        return None
    new = _with_lead(use, _verb("is"), start, _WHOLE, None)
    return replace(new, junctures=(*new.junctures[:-1], _WHOLE))


def _finished(use: Use) -> Use:
    return replace(use, junctures=tuple(each._replace(verbs=0) for each in use.junctures))


def _leads_to_subject(sentence: Sequence[Use], clauses: Clauses) -> bool:
    """ "Launched in 1908, she"."""
    later = next((use for use in sentence[1:] if not _is_adjunct(use)), sentence[-1])
    second = later.shape.words[1] if len(later.shape.words) > 1 else ""
    is_name = later.unit.slot == clauses.subject and second == Hole()
    is_subject = is_name or second in clauses.pronouns or second == Hole(clauses.subject)
    return sentence[0].tags[0] is Tag.PARTICIPLE and Tag.COMMA in later.tags[:1] and is_subject


def _adjuncts_after(sentence: Sequence[Use], index: int) -> Iterator[Use]:
    for use in sentence[index + 1 : -1]:
        if not _is_adjunct(use):
            return
        yield use


def _is_whole(use: Use) -> bool:
    return use.is_sound and use.doubt < _DOUBTFUL and all(j.is_whole for j in use.junctures[-1:])


def _is_simple(use: Use) -> bool:
    shape = use.shape
    is_tied = shape.also or shape.depth or shape.anchor or shape.shifts or use.unit.subject
    return bool(use.tags and use.unit.facts and use.is_sound) and not is_tied and not use.is_bound


def _is_adjunct(use: Use) -> bool:
    is_phrase = use.tags[:1] == (Tag.PREPOSITION,) and FINITE.isdisjoint(use.tags)
    return is_phrase and use.junctures[0].is_whole and use.junctures[-1].is_whole


def _noun_phrase_at(use: Use) -> int:
    """Where the noun phrase of its core starts, after any determiner."""
    start = use.shape.core[0]
    while start and use.junctures[start].in_noun_phrase and use.tags[start - 1] not in _DETERMINERS:
        start -= 1
    return start


def _led_by(lead: _Part, use: Use, later: Use) -> Use | None:
    if use.junctures[-1].in_noun_phrase:
        fits = later.junctures[0].awaits > Awaits.ENDING and later.tags[0] not in _JOINTS
        # "Beat Jo | 6-4" only looks like one noun phrase.
        fits &= (lead.tags[-1], use.tags[-1]) != (Tag.VERB, Tag.NAME) or len(later.tags) > 1
    else:
        fits = _is_adjunct(later) and later.shape.words[0] != "of"
        fits &= not (lead.tags == (Tag.BE,) and _is_a_time(later) and not _is_a_time(use))
    return _with_lead(later, lead, 0, use.junctures[0], use.shape.mark) if fits else None
