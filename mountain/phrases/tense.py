"""English tense that follows the record: what the texts say "was" of, and not "is"."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.predicates import Kind, Requirement, Variable, merged
from mountain.language.situation import Situation
from mountain.language.source import Source
from mountain.phrases.phrase import SAME, Phrase
from mountain.phrases.saying import Saying
from mountain.text.english import PASTS, past
from mountain.text.lexicon import FINITE, is_past, is_present
from mountain.text.properties import event_in
from mountain.values.style import DATE

if TYPE_CHECKING:
    from mountain.phrases.uses import Example

# A sign of the past holds of this share of the records that have it, and by this much evidence.
_NEARLY_ALWAYS, _BEYOND_CHANCE = 0.85, 3.0
# That "was" is wrong of a subject which shows no such sign.
_LIVING = 0.4
_LIFETIME = 105 * 365
_OF_THE_LIVING = (("is", "a"), ("is", "married"))
_THE_SUBJECT = (f"{{{SUBJECT}}}", SAME, "he", "she")


def learn(examples: Sequence[Example]) -> list[Requirement]:
    """The signs, any one of which shows that a subject is no more: a death, or an early birth."""
    is_past: dict[Situation, bool] = {}
    for sentence in (example.sentences[0] for example in examples if example.sentences):
        for use in sentence:
            words = use.shape.words
            for verb, article in zip(words, words[1:], strict=False):
                if (
                    verb in ("is", "was")
                    and article == "a"
                    and use.unit.situation[Variable(Kind.SUBJECT)]
                ):
                    is_past.setdefault(use.unit.situation, verb == "was")
    share = sum(is_past.values()) / max(len(is_past), 1)
    by_slot: dict[str, list[Situation]] = defaultdict(list)
    for situation in is_past if 0 < share < _NEARLY_ALWAYS else ():
        for slot in situation.own:
            by_slot[slot].append(situation)

    def shows_past(situations: Sequence[Situation]) -> bool:
        count = sum(is_past[each] for each in situations)
        return (
            count >= _NEARLY_ALWAYS * len(situations) and -count * math.log(share) > _BEYOND_CHANCE
        )

    signs = [
        Requirement(Variable(Kind.GIVEN, slot), 1, frozenset(["yes"]))
        for slot, own in sorted(by_slot.items())
        if shows_past(own)
    ]
    # A slot that only goes with such a sign is none itself, if the living have it too.
    surest = max(signs, key=lambda sign: len(by_slot[sign.variable.slot]), default=None)
    others = {each for each in is_past if not (surest and surest.admits(each[surest.variable]))}
    signs = [
        s
        for s in signs
        if all(is_past[each] for each in by_slot[s.variable.slot] if each in others)
        and (
            s is surest
            or len(by_slot[s.variable.slot]) >= 10
            and sum(is_past[e] for e in by_slot[s.variable.slot])
            > 0.95 * len(by_slot[s.variable.slot])
        )
    ]
    for slot, own in sorted(by_slot.items()):
        variable = Variable(Kind.NUMBER, slot)
        if own[0].settings.slot(slot).type == DATE and all(s.variable.slot != slot for s in signs):
            present = [
                n for each in own if not is_past[each] and not isinstance(n := each[variable], str)
            ]
            first = sorted(present)[len(present) // 200] if present else 0
            early = [each for each in own if not isinstance(n := each[variable], str) and n < first]
            if shows_past(early):
                if others.isdisjoint(early):
                    # They all had another sign, so they show only that nobody lives for ever.
                    first = min(first, _latest(is_past) - _LIFETIME)
                signs.append(Requirement(variable, 1, high=first - 1))
    return signs if _is_all_past(examples, signs) else []


def _latest(situations: Iterable[Situation]) -> float:
    """Of all their dates."""
    dates = (
        each[Variable(Kind.NUMBER, slot)]
        for each in situations
        for slot in each.own
        if each.settings.slot(slot).type == DATE
    )
    return max(day for day in dates if not isinstance(day, str))


def _is_all_past(examples: Sequence[Example], signs: Sequence[Requirement]) -> bool:
    """A dead painter's picture still hangs somewhere, so only some of its verbs follow him."""
    tenses = Counter(
        word in PASTS or is_present(word)
        for example in examples
        for use in example.uses()
        if any(sign.admits(use.unit.situation[sign.variable]) for sign in signs) and use.is_sound
        for word, tag in zip(map(str, use.shape.words), use.tags, strict=False)
        if tag in FINITE
    )
    return tenses[True] <= (1 - _NEARLY_ALWAYS) * tenses.total()


def require(
    examples: Sequence[Example], phrases: Iterable[Phrase], signs: Sequence[Requirement]
) -> None:
    """Where the living "are" something, only the dead "were" it."""
    of_living: dict[str, Counter[str]] = defaultdict(Counter)
    for use in (use for example in examples for use in example.uses() if signs):
        if not any(sign.admits(use.unit.situation[sign.variable]) for sign in signs):
            of_living[use.shape.key].update(_copulas(use.shape.words))
    required = Requirement(Variable(Kind.PAST), _LIVING, frozenset(["yes"]), words="was")
    anywhere = sum(of_living.values(), Counter[str]())
    for phrase in phrases if signs else ():
        # A noun that mostly follows a modifier has had its verb in that one's phrase.
        seen = of_living[phrase.shape.key] or (anywhere if phrase.is_analogy else Counter())
        is_present = seen["is"] >= max(2, _NEARLY_ALWAYS * seen.total())
        if is_present and "was" in _copulas(phrase.shape.words):
            phrase.requirements = merged([required, *phrase.requirements])


def _copulas(words: Sequence[Word]) -> list[str]:
    return [str(a) for a, b in pairwise(words) if a in ("is", "was") and b in ("a", Hole())]


def assign(source: Source, signs: Sequence[Requirement]) -> None:
    for situation in source.situations if signs else ():
        situation.is_past = any(sign.admits(situation[sign.variable]) for sign in signs)


def has_died(situation: Situation) -> bool:
    return any(event_in(slot) == "death" for slot in situation.own)


def of_the_dead(saying: Saying) -> Saying:
    """A graph's texts are too few to show a tense, but whoever has died "was a" pilot."""
    if not has_died(saying.unit.situation):
        return saying
    verb = saying.frame.verb
    is_own = verb not in PASTS and is_present(verb) and is_past(past(verb))
    is_own &= saying.frame.subject in _THE_SUBJECT
    is_perfect = ("has", verb) in pairwise(saying.words) and saying.frame.subject in _THE_SUBJECT
    words = (
        past(str(word))
        if (word, then) in _OF_THE_LIVING or is_own and word == verb or is_perfect and word == "has"
        else word
        for word, then in pairwise((*saying.words, ""))
    )
    return saying if Hole() in saying.words[:1] else replace(saying, words=list(words))


def in_past(saying: Saying, verbs: frozenset[str]) -> Saying:
    def changed(word: Word, following: Word) -> Word:
        if word == "currently" or not isinstance(word, str):
            return "then" if word == "currently" else word
        is_subject = following in ("are", "were")  # "His notable works are".
        return past(word) if word in PASTS or word in verbs and not is_subject else word

    return replace(saying, words=[changed(*two) for two in pairwise((*saying.words, ""))])
