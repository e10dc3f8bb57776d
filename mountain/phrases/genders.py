"""English pronouns follow a gender that the input states, or that texts give to that very name."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.settings import Settings
from mountain.language.source import Source
from mountain.phrases.phrase import Phrase
from mountain.text.english import GENDERED, are_people, is_gender, is_personal, names_a_thing
from mountain.text.names import label_of

if TYPE_CHECKING:
    from mountain.phrases.uses import Example

GENDER, _SUBJECT = Variable(Kind.GENDER), Variable(Kind.SUBJECT)
NEUTER = "neuter"
# As a subject, and as an owner.
PRONOUNS = {"male": ("he", "his"), "female": ("she", "her"), NEUTER: ("it", "its")}
# Marks a slot's name among the subjects: whatever has that slot is a thing.
_HAS = "has "
_NEARLY_ALL, _HABIT = 0.9, 3
# That "it" is wrong of a subject which is not known to be a thing.
_IT = 0.6
_IMPERSONAL = ("it", "its", "they", "their")
_KIN = dict.fromkeys(("son", "father", "brother", "husband", "uncle", "nephew"), "male")
_KIN |= dict.fromkeys(("daughter", "mother", "sister", "wife", "aunt", "niece"), "female")


def learn(
    examples: Sequence[Example],
    phrases: Sequence[Phrase],
    settings: Settings,
    language: str,
    pronouns: Sequence[str],
) -> dict[str, str]:
    """The gender of each subject. Each phrase with a pronoun comes to require its own.

    `pronouns` are those that may stand for the subject.
    """
    if "he" not in pronouns:
        for phrase in (each for each in phrases if not GENDERED.keys().isdisjoint(each.tokens)):
            _require_gender(phrase, settings)
        return {_HAS: NEUTER}
    named: dict[str, Counter[str]] = defaultdict(Counter)
    slots: dict[str, set[str]] = defaultdict(set)
    people = False
    for use in (use for example in examples for use in example.uses() if language == "en"):
        situation, words = use.unit.situation, use.shape.words
        gender = _gender_of(
            [word for word in words if isinstance(word, str)], use.shape.mark is not None
        )
        people |= (
            gender in GENDERED.values()
            and use.is_sound
            and (words[0] in GENDERED or bool(situation[GENDER] or use.unit.subject))
            and bool(situation[GENDER] or situation[_SUBJECT])
        )
        if gender and not situation[GENDER] and (subject := str(situation[_SUBJECT])):
            named[subject][gender] += 1
            slots[subject].update(situation.own if situation.subject else ())
    if not people:
        # Whatever these texts are about, they call it "it" or "they", but a person is neither.
        in_graph = any(example.is_of_graph for example in examples[:1])
        for phrase in (p for p in phrases if in_graph and p.opens and p.tokens[0] in _IMPERSONAL):
            required = Requirement(GENDER, _IT, frozenset([NEUTER]), words=phrase.tokens[0])
            phrase.requirements = (required, *phrase.requirements)
        for phrase in phrases if language == "en" and not _is_habit(examples) else ():
            is_who = phrase.is_analogy and phrase.tokens[:2] == (",", "who")
            # "His or her" guesses nothing.
            if is_who or len({GENDERED[word] for word in phrase.tokens if word in GENDERED}) == 1:
                _require_gender(phrase, settings)
        return {_HAS: NEUTER} if named or in_graph else {}
    if any(map(is_gender, settings.slots)) and not settings.titles:
        named.clear()  # Where rows state a gender, a name that lacks one is some other person's.
    genders = {
        subject: usual
        for subject, seen in named.items()
        for usual, count in seen.most_common(1)
        if count > 2 * (seen.total() - count)
    }
    of_slots: dict[str, Counter[str]] = defaultdict(Counter)
    for subject, gender in genders.items():
        for slot in slots[subject]:
            of_slots[_HAS + slot][gender] += 1
    # A property that no "he" or "she" has is one of things.
    known = {_HAS + u.slot for example in examples for u in example.units if u.subject}
    personal = {s for s, seen in of_slots.items() if seen[NEUTER] < _NEARLY_ALL * seen.total()}
    ruled = {word for rule in settings.agreement for word in rule.words}
    for phrase in phrases:
        if ruled.isdisjoint(phrase.tokens):
            _require_gender(phrase, settings)
    return {
        "": "",
        **genders,
        **{slot: "" if slot in personal else NEUTER for slot in sorted(known)},
    }


def _is_habit(examples: Sequence[Example]) -> bool:
    """Whether several texts have one gender's pronouns and none the other's, as of ships."""
    texts = Counter(
        gender
        for example in examples
        for gender in {GENDERED.get(str(w)) for use in example.uses() for w in use.shape.words}
        if gender
    )
    return len(texts) == 1 and texts.total() >= _HABIT


def _require_gender(phrase: Phrase, settings: Settings) -> None:
    tokens, requirements = phrase.tokens, phrase.requirements
    if phrase.shape.anchor and phrase.is_analogy and tokens[:2] in ((",", "who"), (",", "which")):
        levels = frozenset([NEUTER] if tokens[1] == "which" else GENDERED.values())
        requirements = (Requirement(GENDER, 1, levels, words=tokens[1]), *requirements)
    kin = (_KIN.get(noun) for article, noun in pairwise(tokens) if article in ("the", "a"))
    if gender := next(filter(None, kin), "") * phrase.is_predicate:
        requirements = (Requirement(GENDER, 1, frozenset([gender])), *requirements)
    if gender := _gender_of(tokens, phrase.opens):
        word = next((word for word in tokens if word in GENDERED), tokens[0])
        learned = [
            each
            for each in requirements
            if word in each.words.split() and each.variable.kind in (Kind.SUBJECT, Kind.VALUE)
        ]
        is_stated = any(_states_gender(each, settings) for each in learned)
        is_stated |= bool(phrase.shape.value) and tokens[slice(*phrase.shape.core)] == (word,)
        if gender == NEUTER or settings.titles or not is_stated:
            levels = frozenset(GENDERED.values() if gender == "male" else [gender])
            required = Requirement(GENDER, 1 if gender != NEUTER else _IT, levels, words=word)
            requirements = (required, *(each for each in requirements if each not in learned))
    phrase.requirements = requirements


def _states_gender(required: Requirement, settings: Settings) -> bool:
    """A slot of another name may state it too: a title, with "Mr" for every "he"."""
    kind, slot, _ = required.variable
    is_other = kind is Kind.VALUE and slot != settings.subject and not is_gender(slot)
    is_stated = not required.excludes and "" not in (required.levels or ("",))
    return is_other and is_stated and required.risk >= _NEARLY_ALL


def _gender_of(words: Sequence[str], opens: bool) -> str:
    gendered = next((GENDERED[word] for word in words if word in GENDERED), "")
    return gendered or NEUTER * (opens and words[:1] in (["it"], ["its"], ("it",), ("its",)))


def assign(source: Source, genders: Mapping[str, str]) -> None:
    triples = (fact for unit in source.units if unit.subject for fact in unit.facts)
    people = {fact.value for fact in triples if are_people(label_of(fact.slot), ())}
    for situation in source.situations if genders else ():
        if not situation[GENDER]:
            kinds = {genders[_HAS + slot] for slot in situation.own if _HAS + slot in genders}
            is_person = situation.subject and any(is_personal(label_of(s)) for s in situation.own)
            is_person = is_person or situation.subject in people
            is_named = not kinds and names_a_thing(situation.subject.replace("_", " "))
            is_thing = (_HAS in genders or kinds == {NEUTER} or is_named) and not is_person
            situation[GENDER] = genders.get(str(situation[_SUBJECT]), NEUTER * is_thing)
