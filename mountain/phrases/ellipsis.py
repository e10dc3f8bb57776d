"""Two English sentences of a graph become one where the second would repeat a name or a verb."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.phrases.frames import COPULAS
from mountain.phrases.genders import GENDER, NEUTER
from mountain.phrases.saying import Saying
from mountain.text.english import PREPOSITIONS
from mountain.text.lexicon import is_common_word, is_past, is_present
from mountain.text.words import COMMA, GLUE

# The places of its sayings.
_Sentence = list[int]

_STOP = GLUE + "."
_PRONOUNS = ("it", "he", "she", "they")
# After one of these, a further verb might be taken for another entity's.
_OPEN_A_CLAUSE = frozenset(
    (COMMA, GLUE + ";", "(", "which", "who", "whose", "where", "that", "but")
)
_RELATIVES = {NEUTER: "which", "male": "who", "female": "who"}
_MOST_FACTS = 4


def joined(sayings: Sequence[Saying]) -> list[Saying]:
    """Each saying keeps its place."""
    result, one = list(sayings), list[int]()
    for other in _sentences(sayings):
        if one and any(join(result, one, other) for join in (_share_verb, _share_subject, _chain)):
            result[one[-1]] = result[one[-1]].without_stop()
            one += other
        else:
            one = other
    return result


def _sentences(sayings: Sequence[Saying]) -> Iterator[_Sentence]:
    sentence = []
    for place, saying in enumerate(sayings):
        sentence.append(place)
        if saying.words and saying.words[-1] == _STOP:
            yield sentence
            sentence = []


def _said(sayings: Sequence[Saying], sentence: _Sentence) -> list[Saying]:
    return [sayings[place] for place in sentence if list(sayings[place].words) not in ([], [_STOP])]


def _share_verb(sayings: list[Saying], one: _Sentence, other: _Sentence) -> bool:
    """ "Published in 1990. It is published by Apex" becomes "published in 1990 by Apex"."""
    before, after = _said(sayings, one), _said(sayings, other)
    if not (before and after) or after[0] is not sayings[other[0]]:
        return False
    last, first = before[-1], after[0]
    lead, earlier = first.words[: first.core[0]], last.words[: last.core[0]]
    if len(lead) < 3 or len(earlier) < 2 or last.unit.subject != first.unit.subject:
        return False
    subject, *auxiliaries, verb, preposition = lead
    is_bare = subject in (Hole(SUBJECT), *_PRONOUNS) and all(
        each in COPULAS for each in auxiliaries
    )
    is_again = verb == earlier[-2] and is_past(str(verb)) and _ends_in_its_value(last)
    # What was "first published" in one place may not have been by the other's publisher.
    is_again &= all(isinstance(w, Hole) or w in (*COPULAS, COMMA, "and") for w in earlier[-3:-2])
    # "In Brno in 1950" may have one preposition twice.
    years = sum((each.unit.facts[0].value or "").isdecimal() for each in (last, first))
    is_new = preposition != earlier[-1] or years == 1
    is_new &= {preposition, earlier[-1]} <= PREPOSITIONS - {"of"} and _ends_in_its_value(first)
    # A later verb would need the subject that is cut.
    goes_on = all(list(each.words[:2]) in ([COMMA, "which"], [COMMA, "who"]) for each in after[1:2])
    if not (is_bare and is_again and is_new and goes_on and len(last.unit.facts) == 1):
        return False
    sayings[other[0]] = first.with_lead((), len(lead) - 1)
    return True


def _ends_in_its_value(saying: Saying) -> bool:
    return list(saying.words[saying.core[0] :]) in ([Hole()], [Hole(), _STOP])


def _share_subject(sayings: list[Saying], one: _Sentence, other: _Sentence) -> bool:
    """ "Jo Ng lives in Ely. Jo Ng won a prize" becomes "Jo Ng lives in Ely and won a prize"."""
    first, second, said = sayings[one[0]], sayings[other[0]], _said(sayings, one + other)
    if not _subject(first) or _subject(first) != _subject(second) or len(said) > _MOST_FACTS:
        return False
    before = _said(sayings, one)
    if any(len(each.unit.facts) > 1 for each in said) or any(map(_opens_a_clause, before)):
        return False
    ands = [place for place in one + other if "and" in sayings[place].words]
    if len(ands) > 1 or not all(_adds_a_verb(sayings[place]) for place in ands):
        return False
    if ands and ands[0] in one:
        sayings[ands[0]] = sayings[ands[0]].with_lead([COMMA], 1)
    cut = 1 + (not ands and len(before) == 1 and _are_alike(first.words[1:3], second.words[1:3]))
    sayings[other[0]] = second.with_lead([COMMA if ands and ands[0] in other else "and"], cut)
    return True


def _chain(sayings: list[Saying], one: _Sentence, other: _Sentence) -> bool:
    """ "Jo wrote Emma. Emma is a novel" becomes "Jo wrote Emma, which is a novel"."""
    before, after, second = _said(sayings, one), _said(sayings, other), sayings[other[0]]
    if not before or len(before + after) > _MOST_FACTS or any(map(_opens_a_clause, before + after)):
        return False
    last, relative = before[-1], _RELATIVES.get(str(second.unit.situation[GENDER]))
    # Only its properties make it a thing, and a person may have just such: "owns a hotel".
    relative = None if relative == "which" and _may_be_a_person(second.unit.subject) else relative
    is_named = len(last.unit.facts) == 1 and last.unit.facts[0].value == second.unit.subject
    is_last = _ends_in_its_value(last) and second.words[0] == Hole(SUBJECT) and _subject(second)
    if not (relative and is_named and is_last) or any("and" in each.words for each in after):
        return False
    sayings[other[0]] = second.with_lead([COMMA, relative], 1)
    return True


def _may_be_a_person(name: str) -> bool:
    words = name.replace("_", " ").split()
    is_shaped = len(words) in (2, 3) and all(word.istitle() and word.isalpha() for word in words)
    return is_shaped and not is_common_word(words[-1].lower())


def _subject(saying: Saying) -> str:
    """The entity, if its full name opens these words and a verb follows."""
    name, verb, *_ = (*saying.words, "", "")
    if not (_is_verb(verb) and saying.unit.facts):
        return ""
    if name == Hole() and len(saying.unit.facts) == 1:
        return saying.unit.facts[0].value or ""
    return saying.unit.subject if name == Hole(SUBJECT) else ""


def _is_verb(word: Word) -> bool:
    return isinstance(word, str) and (
        word in (*COPULAS, "has") or is_present(word) or is_past(word)
    )


def _opens_a_clause(saying: Saying) -> bool:
    return not _OPEN_A_CLAUSE.isdisjoint(saying.words)


def _adds_a_verb(saying: Saying) -> bool:
    return saying.words[0] == "and" and saying.frame.hinge.startswith("verb ")


def _are_alike(one: Sequence[Word], other: Sequence[Word]) -> bool:
    """Whether one copula serves both: "was written by Jo and published by Apex"."""
    is_same = len(one) == len(other) == 2 and one[0] == other[0] and one[0] in COPULAS
    return is_same and (is_past(str(other[1])) if is_past(str(one[1])) else other[1] == "a")
