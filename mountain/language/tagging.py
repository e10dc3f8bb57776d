"""Parsing the sentences of an English draft, with each value as one word."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from operator import itemgetter

from mountain.language.delexicalise import Draft
from mountain.language.source import key_of
from mountain.text.english import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    is_relative_day,
)
from mountain.text.juncture import NO_SUBJECT, Awaits, Juncture
from mountain.text.lexicon import (
    FINITE,
    NOMINAL,
    SELDOM,
    Readings,
    Tag,
    is_adjective,
    is_counted,
    is_name,
    is_past,
    is_present,
    readings,
)
from mountain.text.names import label_of
from mountain.text.parsing import parse
from mountain.text.properties import is_mostly_passive, is_participle, is_state
from mountain.text.words import COMMA, GLUE, LINE_BREAK, bare, is_glued, plain
from mountain.values.style import (
    ADJECTIVE,
    HOURS,
    NUMBER,
    ORDINAL,
    PLURAL,
    PRACTITIONER,
    TEXT,
    TIMES,
)

_APART = frozenset((*',;:()[]"“”', "'s", "’s", LINE_BREAK))
_NAME, _NUMBER, _OTHER = (((tag,), 0) for tag in (Tag.NAME, Tag.NUMBER, Tag.OTHER))
_GOVERNING = (Tag.PREPOSITION, Tag.TO, Tag.PARTICIPLE, Tag.GERUND, Tag.INFINITIVE)
_OF_NOUNS = NOMINAL | {Tag.A, Tag.DETERMINER, Tag.NUMBER, Tag.PRONOUN, Tag.SUBJECT, Tag.ADJECTIVE}
_BE = ("is", "are", "was", "were", "been")
_OBJECTS = (Tag.A, Tag.DETERMINER, Tag.NUMBER, Tag.NAME, Tag.PRONOUN, Tag.PLURAL)
_JUDGING = ("find", "finds", "found", "consider", "considered", "believe", "believed")
_BEFORE_A_VERB = (Tag.CONJUNCTION, Tag.ADVERB, Tag.ADJECTIVE)
_AFTER_A_VERB = (PREPOSITIONS | DETERMINERS) - {"of"}
# Before a plural, these await what no determiner does: they would not suit a singular.
_QUANTIFIERS = ("no", "any", "some", "all", "both", "these", "those")
_BEFORE_AN_OBJECT = DETERMINERS - {"that", "this"}
_PARTICLES = ("on", "in")
_ALSO_SUBORDINATE = ("as", "since", "after", "before", "until")
_SUBJECTS = frozenset(("I", "i", "we", "you", "he", "she", "they", "you're", "you've", "it's"))
_NUMBERING = frozenset(("id", "no", "number", "ref", "code"))
_CODE = re.compile(r"#\S+|[A-Z-]*\d{3}[\dA-Z-]*")
_OPENERS = frozenset(("It", "Its", "It's", "They", "Their", "There", "This", "He", "She"))
_MOSTLY_NOUNS = 0.6
_MARKS = (Tag.BREAK, Tag.OTHER)
_DESCRIBING = frozenset((Tag.ADJECTIVE, Tag.ADVERB))
_GREETINGS = ("hi", "hello", "hey", "dear", "thanks", "sorry")
_COMPOUND: Readings = (((Tag.ADJECTIVE,), 0), ((Tag.NOUN,), 5))
_OF_ASPECT: dict[str, Readings] = {
    PLURAL: (((Tag.PLURAL,), 0),),
    HOURS: (((Tag.PLURAL,), 0),),
    PRACTITIONER: (((Tag.NOUN,), 0),),
    TIMES: (((Tag.ADVERB,), 0),),
    ORDINAL: _COMPOUND,
    ADJECTIVE: _COMPOUND,
}


def usual_tags(drafts: Iterable[Draft]) -> dict[str, Tag]:
    """Of words that may be verbs or plurals: "reports" follows a name, "spaces" ends a clause.

    And of those that texts have in the passive, and of slots' names that they have as nouns.
    A slot whose value calls the reader, more often than it has a verb, is `OTHER` under its key,
    and one whose values are mostly common nouns is `NOUN`.
    """
    calls: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    joined: Counter[str] = Counter()
    last: Counter[str] = Counter()
    counted: Counter[str] = Counter()
    nouns, passives, names = set[str](), set[str](), set[str]()
    values: dict[str, set[str]] = defaultdict(set)
    for draft in drafts:
        words = draft.words
        nouns.update(word for before, word in pairwise(words) if _determines(plain(before), word))
        # "In good | condition".
        nouns.update(
            word
            for at, site in draft.sites.items()
            for word in words[at + 1 : at + 2]
            if site.facts and word == label_of(site.facts[0].slot).casefold() and not is_past(word)
        )
        names.update(label_of(unit.slot).casefold() for unit in draft.source.units)
        passives.update(word for before, word in pairwise(words) if before in _BE)
        last.update(word for word, mark in pairwise(words) if mark in (COMMA, GLUE + "."))
        for before, word, following in zip(words, words[1:], words[2:], strict=False):
            if before in ("that", "which", "who", "and") and following in _AFTER_A_VERB:
                (joined if before == "and" else seen)[word] += 1
        for at in draft.sites:
            before, after = plain(words[at - 1]) if at else "", words[at + 1 : at + 2]
            is_greeted = before in _GREETINGS and not "".join(after).isalpha()
            has_verb = not AUXILIARIES.isdisjoint(after)
            calls[_key_at(draft, at)] += is_greeted - has_verb
            site = draft.sites[at]
            values[_key_at(draft, at)].update(draft.text[site.start : site.end].split()[-1:])
        numbers = {at for at in draft.sites if _is_number(draft, at)}
        counted.update(word for at in numbers for word in words[at + 1 : at + 2])
        for start, stop, _ in draft.sentences:
            is_value = start in draft.sites and start not in numbers
            if stop - start > 2 and (is_value or plain(words[start]) in ("it", "he", "she")):
                seen[words[start + 1]] += FUNCTION_WORDS.issuperset(words[start + 2 : start + 3])
                nouns.update(words[start + 1 : start + 2] * (words[start + 2] in AUXILIARIES))
    either = (w for w, n in last.items() if n > 1 and is_present(w))
    tags = {w: Tag.PLURAL for w in either if counted[w] > 2 or _is_likelier_plural(w)}
    tags |= {word: Tag.NOUN for word in nouns & names if not is_adjective(word)}
    tags |= dict.fromkeys(filter(is_past, passives), Tag.PARTICIPLE)
    tags |= {key: Tag.NOUN for key, own in values.items() if _are_nouns(own)}
    tags |= {key: Tag.OTHER for key, count in calls.items() if key and count > 1}
    verbs = (word for word, count in seen.items() if count and count + joined[word] > 1)
    return tags | {word: Tag.VERB for word in verbs if is_present(word) and word not in nouns}


def _are_nouns(values: Collection[str]) -> bool:
    nouns = (w for w in values if w.islower() and is_counted(w) and not is_adjective(w))
    return len(values) > 2 and sum(1 for _ in nouns) >= _MOSTLY_NOUNS * len(values)


def _key_at(draft: Draft, at: int) -> str:
    facts = draft.sites[at].facts if at in draft.sites else ()
    return key_of(facts[0].slot) if facts else ""


def _may_be_adverb(word: Readings) -> bool:
    return any(tags == (Tag.ADVERB,) and cost < 5 for tags, cost in word)


def _determines(before: str, word: str) -> bool:
    """Not so in "a river that flows"."""
    return before in DETERMINERS and not (before == "that" and is_present(word))


def _is_number(draft: Draft, at: int) -> bool:
    """In digits or in words."""
    site = draft.sites[at]
    is_typed = site.unit and site.unit.situation.settings.slot(site.unit.slot).type == NUMBER
    return bool(is_typed) or draft.text[site.start].isdigit()


def _is_likelier_plural(word: str) -> bool:
    return min(readings(word), key=itemgetter(1))[0] == (Tag.PLURAL,)


def tag(draft: Draft, usual: Mapping[str, Tag]) -> None:
    """What stands in brackets is passed over."""
    size = len(draft.words)
    draft.tags, draft.junctures = [Tag.OTHER] * size, [Juncture(Awaits.NOTHING, 0)] * (size + 1)
    for start, stop, end in draft.sentences:
        groups, words, depth = list(_groups(draft, start, stop)), [], 0
        for group in groups:
            first = bare(draft.words[group.start])
            depth += first == "("
            words.append((_OTHER,) if depth else _readings(draft, group, usual))
            depth -= depth and first == ")"
        is_readers = usual.get(_key_at(draft, start)) is Tag.OTHER
        said = [draft.words[group.start] for group in groups]
        called = _address(said, words, is_readers)
        words[:called] = [(_OTHER,)] * called
        _doubt_past_verbs(words)
        _doubt_second_verbs(words, said)
        _doubt_fronted_verbs(words)
        _doubt_counted_verbs(words)
        _take_for_complements(words, said)
        _doubt_verbs_with_agents(words, said)
        _doubt_plain_verbs(words, said)
        for at, group in enumerate(groups):
            word, following = draft.words[group.start], draft.words[group.stop : group.stop + 1]
            if _names_the_next(draft, groups[at : at + 2]):
                words[at] = (((Tag.NOUN,), 0),)
            elif is_state(word) and at and draft.is_hole(groups[at - 1][-1]):
                # "Teen rated games" is no clause.
                words[at] = tuple((t, cost + 15 * (t == (Tag.VERB,))) for t, cost in words[at])
            elif usual.get(word) is Tag.PARTICIPLE:
                # "A vase made in Rome" is a caption, which has no verb.
                has_object = any(each[0][0][0] in _OBJECTS for each in words[at + 1 : at + 2])
                if at and _is_indefinite(draft, start) and not has_object:
                    words[at] = (((Tag.PARTICIPLE,), 0),)
            elif usual.get(word) is Tag.NOUN:
                # "The nightly build failed".
                words[at] = tuple(
                    (t, 0 if t == (Tag.NOUN,) else c + 15 * (t == (Tag.VERB,)))
                    for t, c in words[at]
                )
            elif word in usual and len(words[at]) > 1:
                more = 10 if usual[word] is Tag.VERB else 20
                words[at] = tuple((t, 0 if t == (usual[word],) else c + more) for t, c in words[at])
            elif word in _ALSO_SUBORDINATE and not _SUBJECTS.isdisjoint(following):
                words[at] = (((Tag.SUBORDINATOR,), 0),)
            elif (plain(word), *following) in (("because", "of"), ("due", "to")):
                words[at] = (((Tag.ADVERB,), 0),)  # As in "instead of".
            elif word in _PARTICLES and not PREPOSITIONS.isdisjoint(following):
                words[at] = (((Tag.ADVERB,), 0),)  # "Is switched on for".
            elif at and words[at - 1] == (_NUMBER,) and words[at][0][0] == (Tag.INFINITIVE,):
                words[at] = tuple((t, 0 if t == (Tag.NOUN,) else c + 5) for t, c in words[at])
        asks = "?" in map(bare, draft.words[stop:end])
        tags, junctures, misfits = parse(words, asks)
        # The grammar lacks many forms of question. A fault may lie in the word before.
        for at in () if asks else misfits:
            draft.misfits.update(range(groups[max(at - 1, 0)].start, groups[at].stop))
        for before, group, own in zip(groups, groups[1:], tags, strict=False):
            if draft.words[group.start] in _OPENERS and own not in _MARKS:
                draft.misfits.update(range(before.start, group.stop))  # A stop was forgotten.
        junctures = list(_refined(tags, junctures, [plain(draft.words[g.start]) for g in groups]))
        for group, own, juncture in zip(groups, tags, junctures, strict=False):
            for position in group:
                draft.tags[position] = own
                draft.junctures[position] = juncture
                juncture = Juncture(Awaits.ENDING, juncture.verbs)
        draft.junctures[stop] = junctures[-1]


def _names_the_next(draft: Draft, groups: Sequence[range]) -> bool:
    """ "Build #12" and "order 7" are no commands, where that is the slot's name."""
    site = next((draft.sites[at] for at in groups[-1] if at in draft.sites), None)
    if len(groups) < 2 or not (site and site.facts):
        return False
    name, *rest = label_of(site.facts[0].slot).casefold().split() or [""]
    is_named = name == plain(draft.words[groups[0].start]) and _NUMBERING.issuperset(rest)
    # An amount is the object of "pay"; only a code or a whole number is one thing's name.
    is_code = _CODE.fullmatch(draft.text[draft.spans[groups[1].start][0] : site.end])
    return is_named and name not in FUNCTION_WORDS and bool(is_code)


def _is_indefinite(draft: Draft, start: int) -> bool:
    facts = draft.sites[start].facts if start in draft.sites else ()
    return draft.words[start] == "a" or bool(facts) and (facts[0].value or "").islower()


def _address(words: Sequence[str], own: Sequence[Readings], is_readers: bool) -> int:
    """How many words only call the reader by name: "Hi Jo,". That name is no subject."""
    at = int(words[0] in _GREETINGS)
    at += at and words[1:2] == [COMMA]
    is_named = own[at:][:1] == [(_NAME,)] and words[at + 1 :][:1] == [COMMA]
    is_called = at or is_readers or "".join(words[at + 2 :][:1]).startswith(("you", "we"))
    return (at + 2) * bool(is_named and is_called and len(words) > at + 2)


def _doubt_past_verbs(words: list[Readings]) -> None:
    """After a comma, "offered at" and "also called" are participles, and leave the verb owed."""
    firsts = [word[0][0][0] for word in words]
    doubted = [
        at
        for at, word in enumerate(words)
        if any(tags == (Tag.PARTICIPLE,) and cost < SELDOM for tags, cost in word)
        and [firsts[k] for k in range(at) if not _may_be_adverb(words[k])][-1:] == [Tag.COMMA]
    ]
    main = takewhile(lambda at: firsts[at] is not Tag.SUBORDINATOR, range(len(words)))
    if len(doubted) > 1 and not any(firsts[at] in FINITE and at not in doubted for at in main):
        doubted.pop()  # The clause's own verb: "The job, started at 2, failed after an hour".
    for at in doubted:
        more = 30 if firsts[at + 1 : at + 2] in ([Tag.PREPOSITION], [Tag.TO]) else 8
        words[at] = tuple((tags, cost + more * (tags == (Tag.VERB,))) for tags, cost in words[at])


def _doubt_second_verbs(words: list[Readings], said: Sequence[str]) -> None:
    """In "was built in 1900 and sold in 1979", the second verb shares the first one's "was"."""
    firsts, is_passive, has_be = [word[0][0][0] for word in words], False, False
    for at, word in enumerate(said[:-1]):
        is_joined = "and" in said[max(at - 2, 0) : at] and firsts[at - 1] in _BEFORE_A_VERB
        is_either = {(Tag.VERB,), (Tag.PARTICIPLE,)} <= {tags for tags, _ in words[at]}
        has_no_object = Tag.PREPOSITION in firsts[at + 1 : at + 2 + (firsts[at + 1] is Tag.ADVERB)]
        if is_either and is_passive and is_joined and has_no_object:
            words[at] = (((Tag.PARTICIPLE,), 0),) if is_mostly_passive(word) else words[at]
        elif is_either or firsts[at] in FINITE:
            is_passive, has_be = is_either and has_be, firsts[at] is Tag.BE


def _doubt_verbs_with_agents(words: list[Readings], said: Sequence[str]) -> None:
    """ "Directed by Jo" is passive, though "rose by 5" is not."""
    for at, word in enumerate(said[:-2]):
        if said[at + 1] == "by" and words[at + 2] == (_NAME,) and is_past(word):
            words[at] = tuple((t, cost + 30 * (t == (Tag.VERB,))) for t, cost in words[at])


def _take_for_complements(words: list[Readings], said: Sequence[str]) -> None:
    """ "Is listed as endangered" opens no clause."""
    for at in range(2, len(words)):
        ends = "".join(said[at + 1 : at + 2]) in ("", COMMA, "by", "and")
        is_either = any(tags == (Tag.PARTICIPLE,) for tags, _ in words[at])
        if ends and is_either and said[at - 1] == "as" and is_past(said[at - 2]):
            words[at - 1 : at + 1] = (((Tag.ADVERB,), 0),), (((Tag.ADJECTIVE,), 0),)


def _doubt_counted_verbs(words: list[Readings]) -> None:
    """ "12 lifts open" counts lifts, while "gate 12 closes" names a gate."""
    for at in range(1, len(words)):
        is_count = words[at - 1] == (_NUMBER,) and (at < 2 or words[at - 2][0][0][0] not in NOMINAL)
        if is_count and any(tags == (Tag.PLURAL,) for tags, _ in words[at]):
            words[at] = tuple((t, 0 if t == (Tag.PLURAL,) else c + 20) for t, c in words[at])


def _doubt_plain_verbs(words: list[Readings], said: Sequence[str]) -> None:
    """A verb with no ending cannot follow a singular: "guide price", "a 5-minute walk"."""
    for at in range(1, len(words)):
        # A name in lower case is no team's, which may take a plural verb.
        before = [each for each in words[at - 1] if each != _NAME] or words[at - 1]
        is_singular = min(before, key=itemgetter(1))[0][0] in (Tag.NOUN, Tag.ADJECTIVE)
        is_stem = {(Tag.NOUN,), (Tag.INFINITIVE,)} <= {tags for tags, _ in words[at]}
        if is_singular and is_stem and not is_past(said[at]):
            words[at] = tuple((t, cost + 20 * (t == (Tag.VERB,))) for t, cost in words[at])


def _doubt_fronted_verbs(words: list[Readings]) -> None:
    """ "Speaking of highly rated films," has no finite verb before its comma."""
    firsts = [word[0][0][0] for word in words]
    end = firsts.index(Tag.COMMA) if Tag.COMMA in firsts else 0
    has_clause = not {Tag.RELATIVE, Tag.SUBORDINATOR, Tag.BE}.isdisjoint(firsts[:end])
    for at in range(end if firsts[0] in (Tag.GERUND, Tag.PREPOSITION) and not has_clause else 0):
        if any(tags == (Tag.PARTICIPLE,) for tags, _ in words[at]):
            words[at] = tuple((tags, cost + 30 * (tags == (Tag.VERB,))) for tags, cost in words[at])


def _refined(
    tags: Sequence[Tag], junctures: Sequence[Juncture], words: Sequence[str]
) -> Iterator[Juncture]:
    """Marks where the subject is still to come, and where only half of a pair has come."""
    has_subject, governor, opener = False, "", ""
    is_subordinate = tags[0] is Tag.SUBORDINATOR and Tag.COMMA in tags
    # "Was 2016" has had only its verb and its subject.
    lacks_predicate = tags[0] in (Tag.BE, Tag.MODAL) and words[1:2] != ["there"]
    yield junctures[0]._replace(verbs=NO_SUBJECT)
    for index, (own, juncture) in enumerate(zip(tags, junctures[1:], strict=True)):
        is_first = not junctures[index].in_noun_phrase
        is_governed = index > 0 and (tags[index - 1] in _GOVERNING or tags[index - 1] in FINITE)
        # The subject and verb of an opening "if" clause are not the sentence's.
        is_subordinate &= own is not Tag.COMMA
        if junctures[index].verbs < 2 and not is_subordinate:
            has_subject |= own in FINITE or own in _OF_NOUNS and is_first and not is_governed
        if is_first and (own in _GOVERNING or own in FINITE) and words[index] != "of":
            governor = words[index]
        if juncture.verbs == 1 and not has_subject:
            juncture = juncture._replace(verbs=NO_SUBJECT)
        if juncture.is_whole and _is_half(governor, tags[index : index + 2], words[index + 1 :]):
            juncture = juncture._replace(awaits=Awaits.MORE)
        is_picked = own is Tag.NUMBER and junctures[index].awaits == Awaits.NOUN_AFTER_THE
        if is_picked and juncture.is_whole and Tag.PARTICIPLE in tags[index + 1 : index + 2]:
            juncture = juncture._replace(awaits=Awaits.MORE)  # "Below the £50 | planned".
        opener = words[index] if is_first else opener
        is_measure = opener == "a" and list(tags[index - 1 : index + 1]) == [Tag.NUMBER, Tag.NOUN]
        if is_measure and juncture.is_whole and _DESCRIBING.intersection(tags[index + 1 :][:1]):
            juncture = juncture._replace(awaits=Awaits.NOUN_AFTER_A)  # "A 12 mph | westerly".
        if juncture.awaits == Awaits.NOUN_AFTER_THE and opener in _QUANTIFIERS:
            rest = zip(tags[index + 1 :], junctures[index + 2 :], strict=True)
            if next((tag for tag, then in rest if not then.in_noun_phrase), None) is Tag.PLURAL:
                juncture = juncture._replace(awaits=Awaits.NOUN)  # "Any other | games".
        if lacks_predicate and index and juncture.is_whole:
            is_subject = own in _OF_NOUNS - {Tag.ADJECTIVE} | {Tag.ADVERB} and index + 1 < len(tags)
            juncture = juncture._replace(awaits=Awaits.MORE) if is_subject else juncture
            lacks_predicate = is_subject and tags[index + 1] is Tag.ADVERB
        yield juncture


def _is_half(governor: str, tags: Sequence[Tag], rest: Sequence[str]) -> bool:
    """ "Between 9 | and 5", "from 9 | to 5", "with Jo | scoring", "found it | to be"."""
    pair = (governor, *rest[:1])
    is_absolute = (governor, *tags) == ("with", Tag.NAME, Tag.GERUND)
    is_absolute |= governor in _JUDGING and list(rest[:2]) == ["to", "be"]
    return (
        is_absolute or pair == ("between", "and") or (*pair, tags[0]) == ("from", "to", Tag.NUMBER)
    )


def _groups(draft: Draft, start: int, stop: int) -> Iterator[range]:
    """The runs that are written as one word: "£{}", "top-scored"."""
    words, first = draft.words, start
    for position in range(start + 1, stop):
        is_apart = bare(words[position]) in _APART or bare(words[position - 1]) in _APART
        if is_apart or not is_glued(words[position]):
            yield range(first, position)
            first = position
    yield range(first, stop)


def _readings(draft: Draft, group: range, usual: Mapping[str, Tag]) -> Readings:
    last = bare(draft.words[group[-1]])
    if last in "'’" and len(group) > 1 and draft.words[group[-2]].endswith("s"):
        return (((Tag.PLURAL, Tag.POSSESSIVE), 0),)  # "Five minutes' walk".
    hole = next(filter(draft.is_hole, reversed(group)), None)
    is_compound = len(group) > 2 and last.isalpha() and bare(draft.words[group[-2]]) == "-"
    if is_compound:
        whole = _COMPOUND[:1] if is_adjective(last) or is_participle(last) else _COMPOUND
        return (*whole, *((tags, cost + 3) for tags, cost in readings(last)))
    if hole is None:
        return readings("".join(bare(draft.words[at]) for at in group).rstrip(".") or last)
    site = draft.sites[hole]
    slot = draft.source.units[0].situation.settings.slot(site.facts[0].slot if site.facts else "")
    said = draft.text[site.start : draft.spans[group[-1]][1]].split()
    is_governed = not PREPOSITIONS.isdisjoint(draft.words[: group.start][-1:])
    if is_relative_day(" ".join(said)) and not is_governed:
        return (((Tag.ADVERB,), 0), ((Tag.NAME,), 3))  # "At the Ritz tomorrow" has no compound.
    if site.aspect in _OF_ASPECT or slot.type != TEXT:
        return _OF_ASPECT.get(site.aspect, (_NUMBER if slot.type == NUMBER else _NAME,))
    if len(site.facts) == 1 and _is_clause(said):
        return (((Tag.SUBJECT, Tag.VERB), 0),)
    has_object = not _BEFORE_AN_OBJECT.isdisjoint(draft.words[group.stop : group.stop + 1])
    if has_object and len(said) == 1 and said[0].islower() and is_past(said[0]):
        return readings(said[0])  # "And cut its forecast".
    if not (said and said[-1].islower()):
        return (_NAME,)
    if len(said) == 2 and said[0] in ("in", "by", "on", "at"):
        return ((Tag.ADVERB,), 0), ((Tag.ADJECTIVE,), 3)  # "In person", "by post".
    found = _of_value(said[-1], len(said) == 1)
    if usual.get(_key_at(draft, hole)) is Tag.NOUN:
        return (*found, ((Tag.NOUN,), 0))  # "A vegan | main", among starters and desserts.
    # "A reggae | single": every title is a noun, whatever else it may be.
    is_title = draft.source.units[0].situation.settings.titles and is_counted(said[-1])
    return (*found, ((Tag.NOUN,), 6)) if is_title and is_adjective(said[-1]) else found


def _is_clause(said: Sequence[str]) -> bool:
    """A value may be one: "your card has expired", but not "a card that has expired"."""
    if len(said) < 3 or not all(word.islower() for word in said[1:]):
        return False
    before = list(takewhile(lambda word: word not in AUXILIARIES, said))
    has_verb = 0 < len(before) < len(said) and {"that", "which", "who"}.isdisjoint(before)
    first = said[0].lower()
    return has_verb and first in (*DETERMINERS, "there", "it") or first in _SUBJECTS


@lru_cache(maxsize=10_000)
def _of_value(last: str, is_alone: bool) -> Readings:
    """A value of one word may be a verb, but is likelier a name that looks like one."""
    if last.endswith("ly") and _may_be_adverb(readings(last)):
        return readings(last)
    if is_name(last.capitalize()):
        return (_NAME, *((tags, cost + 6) for tags, cost in readings(last)))
    own = [each for each in readings(last) if len(each[0]) == 1]
    nominal = (Tag.NOUN, Tag.PLURAL, Tag.ADJECTIVE, Tag.NUMBER)
    kept = [(t, cost + 5 * (t[0] not in nominal) + 5 * (t[0] is Tag.VERB)) for t, cost in own]
    return (*(each for each in kept if is_alone or each[0][0] in nominal), ((Tag.NAME,), 6))
