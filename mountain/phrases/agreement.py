"""English forms of number that no example has. Those that examples have are learned."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.predicates import Kind, Requirement, Variable, merged
from mountain.language.source import Unit
from mountain.language.traits import has_common_value
from mountain.phrases.countable import is_plural
from mountain.phrases.frames import MANY, after, frames_before, number_of
from mountain.phrases.phrase import SAME, Frame, Phrase, Shape, slot_in
from mountain.phrases.saying import Saying
from mountain.phrases.scales import in_its_scale
from mountain.text.english import (
    FUNCTION_WORDS,
    MEASURES,
    PLURALS,
    PREPOSITIONS,
    SCALES,
    SINGULARS,
    is_noun_like,
    is_personal,
    may_be_plural,
    plural,
    singular,
)
from mountain.text.lexicon import (
    FINITE,
    is_counted,
    is_present,
    is_simple_past,
    is_singular_noun,
    one_of,
)
from mountain.text.names import label_of
from mountain.text.words import APOSTROPHES, COMMA, GLUE, is_stop
from mountain.values import forms
from mountain.values.style import EXACT, NUMBER, PLURAL, SCALED, SINGULAR

if TYPE_CHECKING:
    from mountain.phrases.uses import Example

# A noun may stand this many words after its number: "3 more working days".
_REACH = 4
_PERSONS = frozenset(("i", "you", "we", "they"))
# A noun after one of these is a subject. "After" and "until" may be prepositions.
_SUBORDINATORS = frozenset(("once", "when", "if", "because", "while", "unless", "although"))
_AS_IT: dict[Word, Word] = {"they": "it", "them": "it", "their": "its", "they'll": "it'll"}
_AS_IT |= {"they're": "it's"}
# Names are singular if they are so this many times as often. The chance of a fault otherwise.
_MOSTLY, _DISAGREES = 3, 0.4
_OF_NUMBER = (Kind.PLURAL, Kind.GIVEN, Kind.NUMBER, Kind.LENGTH)


def learn(examples: Sequence[Example], phrases: Iterable[Phrase]) -> None:
    """Where a unit's verb has always had the number of a slot before it, all its verbs will."""
    votes: dict[tuple[str, str], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for sentence in (sentence for example in examples for sentence in example.sentences):
        for index, use in enumerate(sentence):
            verb = use.shape.words[0] if index and use.shape.words else ""
            for earlier in sentence[:index] if verb in PLURALS or verb in SINGULARS else ():
                number = use.unit.situation[Variable(Kind.PLURAL, earlier.unit.slot)]
                votes[use.unit.slot, earlier.unit.slot][number == "other", verb in SINGULARS] += 1
    controllers = {
        f"{{{slot}}}": controller
        for (slot, controller), seen in sorted(votes.items(), key=lambda item: item[1][True, True])
        if seen[True, True] > 1 + 10 * (seen[True, False] + seen[False, True])
        and seen[False, False]
    }
    controllers = dict(_parsed_controllers(examples)) | controllers
    for phrase in phrases if controllers else ():
        controller = controllers.get(phrase.shape.key.partition("=")[0])
        if (
            controller
            and not phrase.opens
            and _PERSONS.isdisjoint(phrase.tokens[1:2])
            and not {*PLURALS, *SINGULARS}.isdisjoint(phrase.tokens[:1])
        ):
            phrase.agrees = controller
            phrase.requirements = tuple(
                each
                for each in phrase.requirements
                if each.variable.slot != controller or each.variable.kind not in _OF_NUMBER
            )


def require_plurals(examples: Sequence[Example], phrase_of: Mapping[Shape, Phrase]) -> None:
    """ "The Baths are" does not show "the Hall are", where most of a slot's names are singular."""
    numbers: dict[str, Counter[bool]] = defaultdict(Counter)
    subjects: dict[Shape, set[tuple[str, bool]]] = defaultdict(set)
    for sentence in (each for example in examples for each in example.sentences):
        for use, then in zip(sentence, frames_before(sentence)[1:], strict=False):
            tagged = zip(use.shape.words, use.tags, strict=False)
            verb = next((word for word, tag in tagged if tag in FINITE), "")
            named = use.unit.situation.facts_of(slot_in(then.subject))
            if len(named) < 2 and (verb in SINGULARS or verb in PLURALS):
                numbers[then.subject][verb in SINGULARS] += 1
            if verb in SINGULARS:
                subjects[use.shape].add((then.subject, len(named) > 1))
    for shape, ((subject, is_list), *others) in subjects.items():
        phrase, seen = phrase_of.get(shape), numbers[subject]
        is_name = subject.startswith("{") and subject.endswith("}") and not others
        if phrase and is_name and not phrase.agrees and seen[False] > _MOSTLY * (seen[True] + 1):
            kind, level = (Kind.PLURAL, "other") if is_list else (Kind.FINAL, "s")
            many = Requirement(Variable(kind, slot_in(subject)), _DISAGREES, frozenset([level]))
            phrase.requirements = merged([*phrase.requirements, many])


def _parsed_controllers(examples: Sequence[Example]) -> Iterator[tuple[str, str]]:
    """A verb whose subject is a common noun that was copied takes that noun's number."""
    agreed: dict[tuple[str, str], bool] = {}
    for sentence in (each for example in examples for each in example.sentences if each[0].tags):
        for use, frame in zip(sentence, frames_before(sentence), strict=True):
            verb = use.frame.hinge.removeprefix("verb ").partition(" ")[0]
            named = use.unit.situation.facts_of(slot_in(frame.subject))
            settings = use.unit.situation.settings
            is_noun = frame.subject[:1] == "{" and named and has_common_value(named[0], settings)
            if is_noun and (verb in PLURALS or verb in SINGULARS):
                pair = f"{{{use.unit.slot}}}", named[0].slot
                many = use.unit.situation[Variable(Kind.PLURAL, pair[1])] == "other"
                agreed[pair] = agreed.get(pair, True) and many == (verb in SINGULARS)
    return (pair for pair in sorted(agreed) if agreed[pair])


def inflected(
    sayings: Sequence[Saying], verbs: frozenset[str], counts: frozenset[str]
) -> Sequence[Saying]:
    """The slots in `counts` count things."""
    result, start = [in_its_scale(_of_a_person(each)) for each in sayings], 0
    for index, saying in enumerate(sayings):
        unit = saying.unit
        if saying.agrees and not {*PLURALS, *SINGULARS} & {*saying.words[:1]}:
            result[index] = _as_it(saying) if _is_of_one(saying) else saying
        elif saying.agrees or _follows_items(result[start:index], saying):
            many = _is_plural(result[start:index], saying.agrees)
            agreeing = PLURALS if many else SINGULARS
            words = result[index].words
            end = next((at for at, word in enumerate(words) if word == COMMA), len(words))
            own = [
                word
                if _needs_infinitive(str(before)) or before in _PERSONS
                else agreeing.get(str(word), word)
                for before, word in pairwise(("", *words[:end]))
            ]
            result[index] = replace(saying, words=[*own, *words[end:]])
            if many:
                _with_further_plurals(result, index)
        elif unit.subject and _has_plural_verb(saying):
            _with_further_plurals(result, index)
        if _is_one(saying):
            _after_one(result, index, verbs)
            _after_one_of(result, index)
        elif unit.value == "0" and unit.slot in counts:
            _as_none(result, index)
        elif unit.slot in counts and unit.copies and unit.value.isdigit() and unit.value != "1":
            _after_many(result, index)
        elif unit.joiner or not unit.copies:
            pass
        elif len({fact.value for fact in unit.facts}) > 1:
            result[index] = _equated(result[index])
            _after_a_list(result, index)
        elif unit.subject and _is_one_thing(unit.facts[0].value or ""):
            result[index] = _singled(result[index])
        elif _has_plural_subject(result[start : index + 1]):
            first = result[start]
            if _is_shown(result[start : index + 1]):
                result[start] = replace(first, words=["these", *first.words[1:]])
            _after_a_plural(result, index)
            _with_further_plurals(result, index)
        start = index + 1 if _ends_sentence(saying) else start
    return result


def _is_of_one(saying: Saying) -> bool:
    return saying.unit.situation[Variable(Kind.PLURAL, saying.agrees)] == "one"


def _as_it(saying: Saying) -> Saying:
    """ "I've booked 1 ticket. | They are on their way"."""
    words = [
        SINGULARS.get(word) or (plural(word) if number_of(word) == MANY else word)
        if isinstance(word, str) and (before == "they" or before == "and" and word in SINGULARS)
        else _AS_IT.get(word, word)
        for before, word in pairwise(("", *saying.words))
    ]
    return replace(saying, words=words)


def _follows_items(before: Sequence[Saying], saying: Saying) -> bool:
    """Whether it has the verb of several things: "your desk and your chair | is"."""
    if not (saying.frame.hinge.startswith("verb ") and saying.words[0] in PLURALS):
        return False
    has_count = any(Hole(aspect=PLURAL) in each.words for each in before)
    has_count &= all(each.frame.verb == SAME for each in before)
    are_several = len({each.unit.group for each in before} - {0}) > 1
    return (has_count or are_several) and _is_plural(before, "")


def _has_plural_verb(saying: Saying) -> bool:
    """Of the entity that its sentence is about: "The Baths are"."""
    return any(word in SINGULARS for word in saying.words[1:2]) and saying.words[0] in (
        Hole(SUBJECT),
        COMMA,
    )


def _needs_infinitive(word: str) -> bool:
    return word.endswith("n't") or word in (
        "not",
        "to",
        "will",
        "can",
        "would",
        "may",
        "does",
        "do",
    )


def _with_further_plurals(sayings: list[Saying], index: int) -> None:
    """ "Are easy | and takes an hour" becomes "and take an hour"."""
    for at in range(index + 1, len(sayings)):
        saying = sayings[at]
        if _ends_sentence(saying) or saying.frame.subject != SAME:
            break
        kind, verb, *_ = (*saying.frame.hinge.split(), "", "")
        if kind == "verb" and (many := for_many(verb)):
            sayings[at] = replace(saying, words=[many if w == verb else w for w in saying.words])


def for_many(verb: str) -> str:
    """The form that a singular verb has after a plural; nothing for any other word."""
    return PLURALS.get(verb) or (one_of(verb) if is_present(verb) else "")


def _is_plural(sentence: Sequence[Saying], usual: str) -> bool:
    """Of the subject of the verb that comes next. The `usual` slot stands in for an unknown one."""
    subject = reduce(after, (each.frame for each in sentence), Frame()).subject.removeprefix("a ")
    words = [word for each in sentence for word in each.words if isinstance(word, str)]
    if named := [word for word in words if singular(word) == subject]:
        return named[0] != subject or subject in _PERSONS
    slot = slot_in(subject) if subject.startswith("{") else usual
    of_items = [each for each in sentence if each.unit.slot == slot and each.unit.copies]
    if len(of_items) > 1 and all(each.frame.verb == SAME for each in sentence):
        return True  # "Your desk and 2 chairs".
    for saying in sentence:
        for word in saying.words:
            if isinstance(word, Hole) and (word.slot or saying.unit.slot) == slot:
                number = saying.unit.situation[Variable(Kind.PLURAL, slot)]
                # Another slot's value may be a name that only looks plural.
                is_counted = slot == usual or len(saying.unit.facts) > 1
                return word.aspect == PLURAL or (is_counted and number == "other")
    return False


def _equated(saying: Saying) -> Saying:
    """ "The leader is" and "is the leader" take the number of the list beside them."""
    words, start = list(saying.words), saying.core[0]
    is_after = words[start : start + 1] == [Hole()]
    if is_after and saying.unit.subject and _is_named_kind(words[:start], saying.unit.slot):
        words[start - 2] = plural(str(words[start - 2]))  # "The cities of Ely and Rye".
        return replace(saying, words=words)
    if is_after and start > 2 and words[start - 3] in ("the", "its", "his", GLUE + "'s"):
        noun, verb = start - 2, start - 1
    elif is_after and start > 4 and (words[start - 5], words[start - 3]) == ("the", "of"):
        noun, verb = start - 4, start - 1
    elif len(words) > 3 and words[0] == Hole() and words[2] == "the":
        noun, verb = 3, 1
    else:
        return saying
    is_last = not any(is_noun_like(str(word)) for word in words[noun + 1 : noun + 2])
    if words[verb] in ("is", "was") and is_last and isinstance(word := words[noun], str):
        words[noun], words[verb] = plural(word), PLURALS[str(words[verb])]
    return replace(saying, words=words)


def _is_named_kind(lead: Sequence[Word], slot: str) -> bool:
    is_owned = len(lead) > 2 and (lead[-3], lead[-1]) == ("the", "of")
    return is_owned and lead[-2] in label_of(slot).split()


def _is_one_thing(value: str) -> bool:
    words = value.strip('"').replace("_", " ").lower().split()
    is_noun = 0 < len(words) < 3 and words[-1] != "people"
    is_noun = is_noun and (is_counted(words[-1]) or is_singular_noun(words[-1]))
    return is_noun and all(word.isalpha() for word in words)


def _singled(saying: Saying) -> Saying:
    """ "The crops (of X) are" before one crop."""
    words = list(saying.words)
    if words[-2:] != ["are", Hole()] or len(words) < 4:
        return saying
    at = -5 if words[-4:-2] == ["of", Hole(SUBJECT)] and len(words) > 4 else -3
    if isinstance(noun := words[at], str) and one_of(noun) != noun:
        words[at], words[-2] = one_of(noun), "is"
    return replace(saying, words=words)


def _is_one(saying: Saying) -> bool:
    """As it is written: 0.01 may be "1 cent"."""
    unit, core = saying.unit, saying.words[slice(*saying.core)]
    if len(unit.facts) == 1 and any(isinstance(w, Hole) and w.aspect == SCALED for w in core):
        slot = unit.situation.settings.slot(unit.slot)
        return forms.write(unit.facts[0].value or "", slot, SCALED, "en") == "1"
    return bool(unit.facts) and unit.facts[0].value in ("1", "-1", "1.0") and _counts(saying)


def _counts(saying: Saying) -> bool:
    core = saying.words[saying.core[0]] if saying.core[1] else ""
    slot = saying.unit.situation.settings.slot(saying.unit.slot)
    is_bare = isinstance(core, Hole) and not core.aspect and len(saying.unit.facts) == 1
    form = slot.form_for(1, True)
    is_whole = "0" not in (saying.unit.value if form == EXACT else form)
    return is_bare and slot.type == NUMBER and is_whole


def _after_one(sayings: list[Saying], index: int, verbs: frozenset[str]) -> None:
    """ "There are 1 good flights" becomes "There is 1 good flight"."""
    near = range(index, min(index + _REACH, len(sayings)))
    places = [(i, at) for i in near for at in range(len(sayings[i].words))]
    core = sayings[index].core[0]
    before = sayings[index].words[:core]
    changes: dict[tuple[int, int], Word] = {
        (index, at): SINGULARS[str(word)]
        for at, word in enumerate(before)
        if word in ("are", "were", "have") and _is_existential(before, at)
    }
    # "55-inch" is one word.
    apart = [(i, at) for i, at in places[core + 1 :] if not _is_hyphenated(sayings[i].words, at)]
    for i, at in apart[:_REACH]:
        word = sayings[i].words[at]
        if isinstance(word, Hole):
            if word.aspect == PLURAL:
                changes[i, at] = word._replace(aspect="")
                break
            if (i, at) == places[core + 1] and _is_a_plural_unit(word, sayings[i].unit):
                changes[i, at] = word._replace(aspect=SINGULAR)
                break
        elif word in SINGULARS and (i, at) == places[core + 1] and not _follows_a_noun(before):
            changes[i, at] = SINGULARS[word]  # "And 1 were built".
            break
        elif not word.isalpha() or word in FUNCTION_WORDS or word in SCALES:
            break
        elif word == sayings[i].frame.verb and (i, at) != places[core + 1]:
            break  # "1 lift opens".
        elif may_be_plural(word):
            # In "platform 1 leaves at", the number is a name and the word a verb.
            is_noun = word not in verbs or singular(word) == sayings[i].frame.noun
            if i == index or not before or before[-1] in FUNCTION_WORDS or is_noun:
                changes[i, at] = one_of(word)
                mark, owned, *_ = (*map(str, sayings[i].words[at + 1 : at + 3]), "", "")
                if mark in APOSTROPHES and owned.isalpha():
                    changes[i, at + 1] = mark + "s"  # "1 year's experience".
            break
    rest = places[places.index(max(changes)) + 1 :] if changes else []
    is_subject = rest and (not before or changes[max(changes)] == sayings[index].frame.subject)
    if [sayings[i].words[at] for i, at in rest[:1]] in (["a"], ["per"]):
        rest = rest[2:]  # "1 mite | a day | is".
        is_subject = rest and not before
    following = str(sayings[rest[0][0]].words[rest[0][1]]) if rest else ""
    if is_subject and following in SINGULARS and max(changes) > (index, core):
        changes[rest[0]] = SINGULARS[following]
    elif is_subject and max(changes) > (index, core) and _is_plain_verb(sayings, rest[0]):
        changes[rest[0]] = plural(following)
    elif is_subject and following in PREPOSITIONS:
        changes |= _of_next_verb(sayings, rest[0][0])
    elif len(rest) > 1 and max(changes) > (index, core):
        relative, verb = (sayings[i].words[at] for i, at in rest[:2])
        if relative in ("that", "which") and isinstance(verb, str):
            changes[rest[1]] = (
                SINGULARS.get(verb) or plural(verb) * is_present(plural(verb)) or verb
            )
    for (i, at), word in changes.items():
        sayings[i] = replace(
            sayings[i], words=[*sayings[i].words[:at], word, *sayings[i].words[at + 1 :]]
        )


def _of_next_verb(sayings: Sequence[Saying], start: int) -> dict[tuple[int, int], Word]:
    """ "One copy | of Emma | are held"."""
    for index, saying in enumerate(sayings[start:], start):
        if _ends_sentence(saying) or saying.frame.verb != SAME:
            verb = str(saying.words[0])
            one = SINGULARS.get(verb) or plural(verb) * _is_plain_verb(sayings, (index, 0))
            return {(index, 0): one} if one else {}
    return {}


def _after_many(sayings: list[Saying], index: int) -> None:
    """ "I found 4 | crime novel", where the noun's examples counted one or none."""
    words = sayings[index].words
    if Hole() not in words[-1:] or "a" in words[-2:] or sayings[index].frame.noun:
        return
    for at, saying in enumerate(sayings[index + 1 : index + _REACH], index + 1):
        *lead, noun = saying.words or [""]
        if saying.frame.verb != SAME or not FUNCTION_WORDS.isdisjoint(saying.words):
            return
        if isinstance(noun, str):
            following = [word for each in sayings[at + 1 : at + 2] for word in each.words[:1]]
            is_last = all(w in PREPOSITIONS or is_stop(str(w)) for w in following)
            if is_last and noun == saying.frame.noun == singular(noun) and is_counted(noun):
                sayings[at] = replace(saying, words=[*lead, plural(noun)])
            return


def _after_one_of(sayings: list[Saying], index: int) -> None:
    """ "One | of 16 lifts are open"."""
    whole = sayings[index + 1] if index + 1 < len(sayings) else None
    is_subject = not sayings[index].core[0] and (not index or _ends_sentence(sayings[index - 1]))
    if whole and is_subject and len(sayings[index].words) == 1 and whole.words[:1] == ("of",):
        verb = next((word for word in whole.words if word in SINGULARS), "")
        words = [SINGULARS[str(verb)] if word == verb else word for word in whole.words]
        sayings[index + 1] = replace(whole, words=words)


def _is_a_plural_unit(hole: Hole, unit: Unit) -> bool:
    facts = unit.situation.facts_of(hole.slot) if hole.slot else unit.facts
    first = "".join((fact.value or "").partition(" ")[0] for fact in facts[:1])
    return not hole.aspect and len(facts) == 1 and first.islower() and may_be_plural(first)


def _is_existential(words: Sequence[Word], at: int) -> bool:
    """Whether what follows these words is the subject of their verb: "there have been only"."""
    has_there = "there" in words[max(at - 1, 0) : at + 2]
    has_there &= _PERSONS.isdisjoint(words[at - 1 : at])
    return has_there and PREPOSITIONS.isdisjoint(words[at:])


def _is_hyphenated(words: Sequence[Word], at: int) -> bool:
    """Whether it is the hyphen after another value, or the word after that."""
    return any(list(words[max(k, 0) : k + 2]) == [Hole(), GLUE + "-"] for k in (at - 1, at - 2))


def _is_plain_verb(sayings: Sequence[Saying], place: tuple[int, int]) -> bool:
    """The present tense of a plural subject: "3 lifts open"."""
    saying = sayings[place[0]]
    word = saying.words[place[1]]
    is_verb = word == saying.frame.verb and word not in FUNCTION_WORDS
    is_verb = is_verb and not is_simple_past(str(word))
    return is_verb and plural(str(word)) != word and is_present(plural(str(word)))


def _as_none(sayings: list[Saying], index: int) -> None:
    """ "I found 0 | red cars" becomes "I found no red cars"."""
    saying, core = sayings[index], sayings[index].core[0]
    later = (word for each in sayings[index + 1 : index + _REACH] for word in each.words)
    following = [*saying.words[core + 1 :], *later][:_REACH]
    is_bare = list(saying.words[core : core + 1]) == [Hole()]
    if is_bare and following[:2] in (["of", "the"], ["of", "them"], ["of", "your"], ["of", "its"]):
        words = [*saying.words[:core], "none", *saying.words[core + 1 :]]
        sayings[index] = saying if _follows_a_noun(words[:core]) else replace(saying, words=words)
        return
    nouns = list(takewhile(lambda w: w not in FUNCTION_WORDS and not is_stop(str(w)), following))
    is_many = any(w.aspect == PLURAL if isinstance(w, Hole) else singular(w) != w for w in nouns)
    if is_bare and is_many and MEASURES.isdisjoint(nouns):
        sayings[index] = replace(
            saying, words=[*saying.words[:core], "no", *saying.words[core + 1 :]]
        )


def _follows_a_noun(before: Sequence[Word]) -> bool:
    return bool(before) and before[-1] not in ("and", "but", "only", "which", "of", COMMA)


def _after_a_list(sayings: list[Saying], index: int) -> None:
    """ "Bea and Karl is free" becomes "Bea and Karl are free"."""
    saying = sayings[index]
    # The core of a triple's phrase is the end that it names last.
    start, end = (0, 1) if saying.unit.subject and saying.words[0] == Hole() else saying.core
    i, at = (index, end) if end < len(saying.words) else (index + 1, 0)
    is_subject = start == 0 and (not index or _ends_sentence(sayings[index - 1]))
    is_subject |= saying.frame.subject == saying.frame.head == f"{{{saying.unit.slot}}}"
    if is_subject and " or " not in "".join(saying.joiners) and i < len(sayings):
        words = sayings[i].words
        if isinstance(verb := words[at] if words else "", str) and verb in PLURALS.keys() - {"its"}:
            rest = _as_several(words[at + 1 :]) if verb in ("is", "was") else words[at + 1 :]
            is_cut = len(rest) < len(words) - at - 1
            start, end = (edge - (is_cut and edge > at + 1) for edge in sayings[i].core)
            words = [*words[:at], PLURALS[verb], *rest]
            sayings[i] = replace(sayings[i], words=words, core=(start, end))


def _as_several(complement: Sequence[Word]) -> Sequence[Word]:
    """ "A dry wine from" becomes "dry wines from"."""
    named = takewhile(lambda word: isinstance(word, str) and is_noun_like(word), complement[1:])
    words = list(takewhile(lambda word: not word.endswith(("ing", "ed")), map(str, named)))
    rest = complement[len(words) + 1 :]
    is_whole = words and is_counted(words[-1]) and not any(isinstance(w, Hole) for w in rest[:1])
    if not is_whole or complement[0] != "a":
        return complement
    return [*words[:-1], plural(words[-1]), *rest]


def _of_a_person(saying: Saying) -> Saying:
    """A graph's entity that was born or has a spouse is no "it", and no "which"."""
    words = list(saying.words) if saying.unit.subject else []
    if words[:1] != ["it"] and words[:2] != [COMMA, "which"]:
        return saying
    is_person = any(is_personal(label_of(slot)) for slot in saying.unit.situation.own)
    if Hole(SUBJECT) in words or not is_person:
        return saying
    words[words[0] != "it"] = Hole(SUBJECT) if words[0] == "it" else "who"
    return replace(saying, words=words)


def _has_plural_subject(sentence: Sequence[Saying]) -> bool:
    """ "The | nachos" ends these words, where all the examples' values may have been singular."""
    unit, start = sentence[-1].unit, sentence[-1].core[0]
    if len(unit.facts) != 1 or not is_plural(unit.facts[0].value or ""):
        return False
    if list(sentence[-1].words[start : start + 1]) != [Hole()]:
        return False
    subject = reduce(after, (each.frame for each in sentence), Frame()).subject
    is_common = start > 0 and sentence[-1].words[start - 1] in ("the", "your", "our")
    is_common = is_common and unit.slot != unit.situation.settings.subject
    # A lexicon must vouch for a plural that no article shows to be a common noun.
    last = (unit.facts[0].value or "").rpartition(" ")[2]
    is_bare = len(sentence) == 1 and not start and unit.slot != unit.situation.settings.subject
    is_common |= (is_bare or _is_shown(sentence)) and last.islower() and is_counted(one_of(last))
    is_common |= _is_shown(sentence) and sentence[0].words[0] == "these"
    before = [word for each in sentence[:-1] for word in each.words] + [*sentence[-1].words[:start]]
    opens_a_clause = not _SUBORDINATORS.isdisjoint(before[-2:-1])
    return is_common and (subject == f"{{{unit.slot}}}" or opens_a_clause)


def _is_shown(sentence: Sequence[Saying]) -> bool:
    """Whether the noun that ends these words has their "this". Not so in "this week's"."""
    first, *others = [word for each in sentence for word in each.words] or [""]
    return first in ("this", "these") and not any(str(word).endswith("'s") for word in others)


def _after_a_plural(sayings: list[Saying], index: int) -> None:
    end = sayings[index].core[1]
    i, at = (index, end) if end < len(sayings[index].words) else (index + 1, 0)
    words = sayings[i].words if i < len(sayings) else ()
    if words and isinstance(verb := words[at], str) and (many := for_many(verb)):
        sayings[i] = replace(sayings[i], words=[*words[:at], many, *words[at + 1 :]])


def _ends_sentence(saying: Saying) -> bool:
    first, last = (saying.words[0], saying.words[-1]) if saying.words else (None, None)
    return isinstance(first, str) and is_stop(first) or isinstance(last, str) and is_stop(last)
