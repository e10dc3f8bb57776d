"""The frame of an English phrase: its subject, verb and noun, and the hinge that it hangs by."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from mountain.language.holes import token
from mountain.phrases.phrase import SAME, Denial, Frame, Shape, slot_in
from mountain.text.english import (
    FUNCTION_WORDS,
    PLURALS,
    PREPOSITIONS,
    SINGULARS,
    is_negation,
    singular,
)
from mountain.text.juncture import NO_SUBJECT, Awaits, Juncture
from mountain.text.lexicon import FINITE, NOMINAL, Tag, is_adjective, is_past, is_present
from mountain.text.names import label_of

if TYPE_CHECKING:
    from mountain.phrases.uses import Use

# Hinges that are no preposition.
HAD, AND, PARTICIPLE, RELATIVE = "has", "and", "<participle>", "<relative>"
APPOSED, COMPLEMENT, AND_GERUND = "<apposed>", "<complement>", "<and gerund>"
WHERE, AND_PARTICIPLE, AND_STATE = "<where>", "<and participle>", "<and state>"
# Among the prepositions that a verb has used: it has had an object; and a noun with "a".
OBJECT, INDEFINITE = "<object>", "<a>"
ONE, MANY = "one", "many"
# In place of a subject: it has begun, and its head is to come; it is the noun before "which"; and,
# as a prefix, this head is the subject if one has begun.
PENDING, _ANTECEDENT, _BEGUN, _NEW = "…", "<", "+", "new"
# A clause seldom has two of one of these.
_ONCE = ("to", "from", "by", "with", "about")
WAYS = ("up", "down")
_HAVING = ("has", "have", "had", "having", "offers", "features", "includes")
COPULAS = ("is", "are", "was", "were")
LIGHT_VERBS = frozenset((*COPULAS, "be", "has", "have", "had"))
_MODALS = ("will", "can", "should", "would", "may")
_HEADS = NOMINAL | {Tag.PRONOUN, Tag.SUBJECT, Tag.NUMBER}
_VERBS = FINITE | {Tag.PARTICIPLE, Tag.GERUND, Tag.INFINITIVE}
_MODIFIERS = frozenset((Tag.ADVERB, Tag.ADJECTIVE))
# After these, "with" tells nothing that the subject has: "good with", "can live with".
_CHOOSING = frozenset((Tag.ADJECTIVE, Tag.ADVERB, Tag.VERB, Tag.INFINITIVE))
_FURNISHED = frozenset(("come", "comes", "came", "available", "complete", "ships", "also"))
_REMEMBERED = 20_000
_JOINTS = (Tag.COMMA, Tag.CONJUNCTION, Tag.ADVERB)


@lru_cache(maxsize=_REMEMBERED)
def frame_of(shape: Shape, tags: tuple[Tag, ...], junctures: tuple[Juncture, ...]) -> Frame:
    words = [token(word, shape.key) for word in shape.words]
    subject = verb = noun = head = governor = number = SAME
    used, denies, is_object, modifier, has_value = "", Denial.NONE, False, "", False
    # Set while the next head would be a subject, or would be one if its phrase has begun as one.
    awaited = "" if not tags else _BEGUN if junctures[0].in_noun_phrase else ""
    awaited = _NEW if tags and junctures[0].verbs == NO_SUBJECT and not awaited else awaited
    following = (*tags[1:], None)
    name = label_of(slot_in(shape.key))
    earlier, is_with = zip(("", *words), (None, *tags), strict=False), False
    for word, tag, (previous, last), then, before, after in zip(
        words, tags, earlier, following, junctures, junctures[1:], strict=False
    ):
        starts_clause = before.verbs < after.verbs != NO_SUBJECT and tag is not Tag.RELATIVE
        awaited = _NEW if starts_clause else _BEGUN if tag is Tag.POSSESSIVE else awaited
        denies |= is_negation(word) * (Denial.OF_FACT if shape.value else Denial.OF_ACT)
        if after.in_noun_phrase or tag is Tag.OTHER:
            subject = PENDING if awaited == _NEW and not is_object and subject == SAME else subject
            modifier = f"{word} " * (tag in (Tag.NOUN, Tag.GERUND) and word.isalpha())
            has_value |= word.startswith("{")
            continue
        is_bare = tag is Tag.NOUN and governor in COPULAS and before.awaits <= Awaits.NOUN
        if is_bare and is_adjective(words[-1]) and word in words[-2:]:
            continue  # "Is kid friendly" has no noun, though the parser may have needed one.
        if tag in _HEADS:
            head = singular(word)
            if tag in (Tag.NOUN, Tag.PLURAL):
                # "Restaurants | in the cheap range | that" goes on about the restaurants.
                is_settled = is_object and has_value and before.awaits == Awaits.NOUN_AFTER_THE
                noun, number = head, number if is_settled else ONE if tag is Tag.NOUN else MANY
            is_direct = governor == verb and not is_object
            is_direct &= tag in (Tag.NOUN, Tag.PLURAL) or before.in_noun_phrase
            used += f" {OBJECT}" * is_direct
            used += f" {INDEFINITE}" * (before.awaits == Awaits.NOUN_AFTER_A)
            governor = "with someone" if is_with and tag is Tag.NAME else governor
            if awaited and after.verbs and not is_object:
                # "A game" is not the one that the text is about, nor is "the return flight".
                said = "a " * (before.awaits == Awaits.NOUN_AFTER_A) + modifier + head
                subject = said if awaited == _NEW or subject != SAME else _BEGUN + said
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
            is_chosen = last in _CHOOSING and previous not in _FURNISHED or " with " in name
            is_had |= word == "with" and not is_chosen
            governor, is_with = HAD if is_had else word, word == "with"
        is_preposition = tag is not Tag.ADVERB and then is not Tag.INFINITIVE
        used += f" {word}" * (word in _ONCE and is_preposition or word in WAYS)
        is_object = tag in (Tag.PREPOSITION, Tag.TO, Tag.PARTICIPLE, Tag.GERUND)
        modifier, has_value = "", False
    if tags[-1:] == (Tag.SUBJECT,) and junctures[-1].verbs and words[-1] in ("i", "we", "they"):
        subject, verb = words[-1], ""  # Its verb is in the next phrase.
    hinge = _hinge(words, tags, junctures) or _late_hinge(words[: shape.core[0]], tags, junctures)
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
    is_state = tags[at : at + 2] == (Tag.ADJECTIVE, Tag.PREPOSITION)
    if "and" in words[:at] and is_state and FINITE.isdisjoint(tags):
        return AND_STATE
    if "and" in words[:at] and starts_object(tags[at]) and FINITE.isdisjoint(tags):
        return AND
    if words[:at] == ["and"] and tags[at] is Tag.GERUND and FINITE.isdisjoint(tags):
        return AND_GERUND
    if words[:1] == ["and"] and tags[at] is Tag.PARTICIPLE and FINITE.isdisjoint(tags):
        return AND_PARTICIPLE
    if words[at] == "where":
        return WHERE
    if words[at] == "because":
        return words[at]
    if tags[at] is Tag.RELATIVE:
        has_verb = not FINITE.isdisjoint(tags[at + 1 : at + 2])
        return RELATIVE + (number_of(words[at + 1]) if has_verb else "")
    is_rough = words[0] in ("about", "around") and list(tags[1:2]) == [Tag.NUMBER]
    if is_rough or starts_object(tags[0]) and tags[0] is not Tag.ADJECTIVE:
        return APPOSED
    # "Good for lunch" hangs as "rated for lunch" would.
    if tags[0] is Tag.PARTICIPLE or tags[:2] == (Tag.ADJECTIVE, Tag.PREPOSITION):
        return PARTICIPLE
    is_graded = _MODIFIERS.issuperset(tags[words[0] == "so" :])
    if tags[-1] is Tag.ADJECTIVE and is_graded and junctures[-1].is_whole:
        return COMPLEMENT
    return words[0] if tags[0] in (Tag.PREPOSITION, Tag.TO) else ""


def _late_hinge(lead: Sequence[str], tags: Sequence[Tag], junctures: Sequence[Juncture]) -> str:
    """ "A rise in its | sales to 9" only finishes a noun phrase before it hangs from "rise"."""
    if not tags or not junctures[0].in_noun_phrase or junctures[0].verbs:
        return ""
    at = next((at for at, tag in enumerate(tags) if tag not in NOMINAL), 0)
    return lead[at] if 0 < at < len(lead) and lead[at] in ("to", "from") else ""


def is_modifier(hinge: str) -> bool:
    return hinge in PREPOSITIONS or hinge.startswith((PARTICIPLE, RELATIVE))


@lru_cache(maxsize=_REMEMBERED)
def stem(verb: str) -> str:
    return re.sub("(?<=...)(e|es|ed|s|ing)$", "", verb)


def number_of(verb: str) -> str:
    if verb in SINGULARS or verb in PLURALS:
        return MANY if verb in SINGULARS else ONE
    is_bare = verb not in FUNCTION_WORDS and verb.isalpha() and is_present(verb + "s")
    return ONE if is_present(verb) else MANY if is_bare and not is_past(verb) else ""


def starts_object(tag: Tag) -> bool:
    return tag in NOMINAL or tag in (Tag.A, Tag.DETERMINER, Tag.NUMBER, Tag.ADJECTIVE)


@lru_cache(maxsize=_REMEMBERED)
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
        is_subject = frame.subject == PENDING or not (frame.verb or frame.governor)
        subject = subject.removeprefix(_BEGUN) if is_subject else frame.subject
    if own.verb != SAME:
        return Frame(subject, verb, noun, head, governor, number, own.used, own.denies)
    # A phrase may only finish the object of a preposition that an earlier one had.
    more = own.used if frame.governor == frame.verb else own.used.replace(f" {OBJECT}", "")
    used, denies = frame.used + more, frame.denies | own.denies
    return Frame(subject, verb, noun, head, governor, number, used, denies)


def usual_frame(frames: Iterable[Frame]) -> Frame:
    """Of the uses of one phrase."""
    counts = Counter(frames)
    # A frame loses its hinge where the words before it were misread.
    usual = max(counts, key=lambda each: (counts[each], bool(each.hinge)))
    # A value that mostly ends an object is still the subject where it ends one.
    begun = (each.subject for each in counts if each.subject.startswith(_BEGUN + "{"))
    return usual._replace(subject=next(begun, SAME)) if usual.subject == SAME else usual


def usual_subjects(uses: Iterable[Use]) -> frozenset[str]:
    """The keys whose values are mostly the subjects of their clauses."""
    votes: Counter[str] = Counter()
    for use in uses:
        votes[use.shape.key] += 1 if use.frame.subject == use.shape.key else -1
    return frozenset(+votes)


def frames_before(sentence: Sequence[Use]) -> list[Frame]:
    frames = [Frame()]
    for use in sentence[:-1]:
        frames.append(after(frames[-1], use.frame))
    return frames
