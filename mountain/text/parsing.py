"""A shallow parse of an English sentence: the cheapest path through a finite-state grammar.

It gives each word a tag, and each place between words a juncture: what the sentence awaits there.
It describes like places alike. Of bad sentences it notices only those that have no likely path.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from mountain.text.juncture import Awaits, Juncture
from mountain.text.lexicon import FINITE, NOMINAL, Readings, Tag


class _After(IntEnum):
    START = auto()
    A = auto()  # these three are within a noun phrase, by its determiner
    THE = auto()
    BARE = auto()
    NOUN = auto()
    ADJECTIVE = auto()
    BE = auto()
    HAVE = auto()
    MODAL = auto()
    VERB = auto()
    PARTICIPLE = auto()
    PREPOSITION = auto()
    TO = auto()
    CONJUNCTION = auto()
    COMMA = auto()
    RELATIVE = auto()


class _State(NamedTuple):
    """`verbs` counts the clauses that still lack their finite verb."""

    after: _After
    verbs: int


_ = _After
_WITHIN = {_.A: Awaits.NOUN_AFTER_A, _.THE: Awaits.NOUN_AFTER_THE, _.BARE: Awaits.NOUN}
_WHOLE = (_.NOUN, _.ADJECTIVE, _.VERB, _.PARTICIPLE)
_MOST_VERBS, _BEAM, _UNLIKELY = 2, 45, 45
# What each kind of word or phrase costs, by what it follows; `_UNLIKELY` where that is not listed.
_NOUN_PHRASE = dict.fromkeys((_.START, _.PREPOSITION, _.BE, _.HAVE, _.VERB), 0)
_NOUN_PHRASE |= {_.TO: 3, _.CONJUNCTION: 3, _.COMMA: 5, _.RELATIVE: 5, _.MODAL: 8}
_NOUN_PHRASE |= {_.PARTICIPLE: 8, _.ADJECTIVE: 20, _.NOUN: 22}
_NEW_CLAUSE = {_.CONJUNCTION: 0, _.COMMA: 3, _.VERB: 9, _.NOUN: 10, _.ADJECTIVE: 5, _.BE: 20}
_OWED_VERB = {_.NOUN: 0, _.RELATIVE: 0, _.COMMA: 3, _.PARTICIPLE: 8, _.ADJECTIVE: 10, _.VERB: 15}
_FURTHER_VERB = {_.CONJUNCTION: 2, _.COMMA: 8}
_FOLLOWS = {
    Tag.INFINITIVE: (_.VERB, {_.MODAL: 0, _.TO: 0, _.CONJUNCTION: 10, _.NOUN: 25, _.COMMA: 15}),
    Tag.COPULA: (_.BE, {_.MODAL: 0, _.TO: 0, _.HAVE: 0, _.BE: 0, _.NOUN: 8, _.PREPOSITION: 3}),
    Tag.PARTICIPLE: (
        _.PARTICIPLE,
        {_.BE: 0, _.NOUN: 8, _.COMMA: 6, _.CONJUNCTION: 6, _.START: 6, _.VERB: 12},
    ),
    Tag.GERUND: (
        _.VERB,
        {_.BE: 0, _.PREPOSITION: 3, _.COMMA: 3, _.NOUN: 8, _.CONJUNCTION: 6, _.VERB: 6}
        | {_.START: 10, _.PARTICIPLE: 10, _.ADJECTIVE: 10},
    ),
    Tag.ADJECTIVE: (
        _.ADJECTIVE,
        {_.BE: 0, _.VERB: 8, _.CONJUNCTION: 8, _.COMMA: 10, _.PARTICIPLE: 8, _.START: 12}
        | {_.NOUN: 12, _.PREPOSITION: 18},
    ),
}
_PREPOSITION = dict.fromkeys((*_WHOLE, _.BE, _.COMMA, _.START), 0)
_PREPOSITION |= {_.CONJUNCTION: 3, _.PREPOSITION: 10, _.TO: 12, _.HAVE: 12}
_AFTER_WHOLE = dict.fromkeys(_WHOLE, 0) | {_.COMMA: 0, _.START: 3, _.BE: 15, _.PREPOSITION: 20}
_AFTER_FINITE = {Tag.BE: _.BE, Tag.HAVE: _.HAVE, Tag.MODAL: _.MODAL, Tag.VERB: _.VERB}
_MODIFIER = {Tag.ADJECTIVE: 0, Tag.NUMBER: 2, Tag.NOUN: 4, Tag.NAME: 4, Tag.PLURAL: 16}
_MODIFIER |= {Tag.PARTICIPLE: 10, Tag.GERUND: 10}
# After "a", a name is likelier to await its noun: "a Linux or Mac release".
_ODD_HEADS = {(_.A, Tag.PLURAL): 20, (_.A, Tag.NAME): 15, (_.BARE, Tag.NOUN): 2}
_END = dict.fromkeys(_WHOLE, 0) | {_.START: 0, _.BE: 15, _.HAVE: 15, _.PREPOSITION: 15, _.TO: 15}
_NO_VERB = 25


def _steps(state: _State, tag: Tag, asks: bool) -> Iterator[tuple[_State, int]]:
    after, verbs = state
    if tag is Tag.OTHER or (tag is Tag.ADVERB and after in _WITHIN):
        yield state, 8 * (tag is Tag.ADVERB)
    elif after in _WITHIN:
        for new, cost in _in_noun_phrase(state, tag):
            yield new, cost + 12 * (tag is Tag.NUMBER and new.after is _.NOUN)
        yield from [(state, 14)] * (tag in (Tag.COMMA, Tag.CONJUNCTION))
    elif tag is Tag.ADVERB:
        yield state, 2
        yield from [(_State(_.ADJECTIVE, verbs), 5)] * (after is _.BE)
    elif tag in FINITE:
        yield from _finite(state, tag, asks)
    else:
        yield from _noun_phrases(state, tag)
        yield from _others(state, tag, asks)


def _in_noun_phrase(state: _State, tag: Tag) -> Iterator[tuple[_State, int]]:
    if tag in _MODIFIER:
        yield state, _MODIFIER[tag]
    if tag in NOMINAL or tag is Tag.NUMBER:
        yield _State(_.NOUN, state.verbs), _ODD_HEADS.get((state.after, tag), 0)


def _noun_phrases(state: _State, tag: Tag) -> Iterator[tuple[_State, int]]:
    """Those that start with this word: as an object, or as the subject of a new clause."""
    after, verbs = state
    is_marked = tag in (Tag.A, Tag.DETERMINER, Tag.PRONOUN, Tag.SUBJECT, Tag.NUMBER)
    cost = _NOUN_PHRASE[after] - 10 * (is_marked and after in (_.NOUN, _.ADJECTIVE))
    cost += 6 * (after is _.TO and tag is Tag.NOUN) - 5 * (
        after is _.PARTICIPLE and tag is Tag.NAME
    )
    is_inverted = after in (_.BE, _.HAVE, _.MODAL)
    ways = [(verbs, cost + 30 * (tag is Tag.SUBJECT and not verbs and not is_inverted))]
    if after in _NEW_CLAUSE and verbs < _MOST_VERBS:
        ways.append((verbs + 1, cost + _NEW_CLAUSE[after] + 10 * verbs))
    for owed, cost in ways:
        if tag in (Tag.A, Tag.DETERMINER):
            yield _State(_.A if tag is Tag.A else _.THE, owed), cost
        elif tag in (Tag.PRONOUN, Tag.SUBJECT):
            yield _State(_.NOUN, owed), cost
        else:
            yield from ((s, cost + more) for s, more in _in_noun_phrase(_State(_.BARE, owed), tag))


def _finite(state: _State, tag: Tag, asks: bool) -> Iterator[tuple[_State, int]]:
    after, verbs = state
    now = _AFTER_FINITE[tag]
    if verbs:
        inverted = (0 if asks else 15) + 20 * (tag is Tag.VERB)
        cost = inverted if after is _.START else _OWED_VERB.get(after, _UNLIKELY)
        yield _State(now, verbs - 1), cost
    yield _State(now, verbs), _FURTHER_VERB.get(after, _UNLIKELY) + 8 * verbs


def _others(state: _State, tag: Tag, asks: bool) -> Iterator[tuple[_State, int]]:
    after, verbs = state
    if tag in _FOLLOWS:
        now, costs = _FOLLOWS[tag]
        is_inverted = asks and after is _.NOUN and tag is not Tag.GERUND
        yield _State(now, verbs), 4 if is_inverted else costs.get(after, _UNLIKELY)
    if tag is Tag.PARTICIPLE and after is _.HAVE:
        yield _State(_.VERB, verbs), 0
    elif tag is Tag.INFINITIVE and verbs and after in (_.START, _.COMMA):
        yield _State(_.VERB, verbs - 1), 8  # An order.
    elif tag in (Tag.PREPOSITION, Tag.TO):
        now = _.TO if tag is Tag.TO else _.PREPOSITION
        yield _State(now, verbs), _PREPOSITION.get(after, _UNLIKELY)
    elif tag is Tag.POSSESSIVE:
        yield _State(_.THE, verbs), _UNLIKELY * (after is not _.NOUN)
    elif tag in (Tag.COMMA, Tag.CONJUNCTION):
        now = _.START if after is _.START else _.COMMA if tag is Tag.COMMA else _.CONJUNCTION
        yield _State(now, verbs), _AFTER_WHOLE.get(after, _UNLIKELY)
    elif tag in (Tag.RELATIVE, Tag.SUBORDINATOR) and verbs < _MOST_VERBS:
        is_relative = tag is Tag.RELATIVE
        cost = _AFTER_WHOLE.get(after, 8) + 20 * (is_relative and after is _.START)
        yield _State(_.RELATIVE if is_relative else _.START, verbs + 1), cost
    elif tag is Tag.BREAK:
        yield from ((_State(_.START, owed), 6 * verbs + 2 * (not owed)) for owed in (0, 1))


_Beam = tuple[tuple[_State, int], ...]
_Back = dict[_State, tuple[_State, Tag, bool]]


class Parse(NamedTuple):
    """A tag for each word; a juncture before each word, and after the last; and the places of the
    words that the grammar has no likely way to take.
    """

    tags: list[Tag]
    junctures: list[Juncture]
    misfits: list[int]


@cache
def _moves(state: _State, tags: tuple[Tag, ...], asks: bool) -> list[tuple[_State, int]]:
    found = list(_steps(state, tags[0], asks)) or [(state, _UNLIKELY)]
    if len(tags) == 1:
        return found
    return [(end, a + b) for middle, a in found for end, b in _moves(middle, tags[1:], asks)]


@lru_cache(maxsize=100_000)
def _advanced(beam: _Beam, word: Readings, asks: bool) -> tuple[_Beam, _Back]:
    """Costs are kept relative to the least, so that the same few beams come again and again."""
    costs: dict[_State, int] = {}
    back: _Back = {}
    for state, so_far in beam:
        for tags, own in word:
            for new, cost in _moves(state, tags, asks):
                if so_far + own + cost < costs.get(new, 10_000):
                    costs[new] = so_far + own + cost
                    back[new] = state, tags[-1], cost >= _UNLIKELY
    least = min(costs.values())
    return tuple((s, c - least) for s, c in sorted(costs.items()) if c < least + _BEAM), back


def parse(words: Sequence[Readings], asks: bool) -> Parse:
    beam: _Beam = ((_State(_.START, 1), 0),)
    pointers = []
    for word in words:
        beam, back = _advanced(beam, word, asks)
        pointers.append(back)
    state = min(beam, key=lambda each: each[1] + _ending(each[0], asks))[0]
    tags, misfits = list[Tag](), list[int]()
    junctures = [_juncture(state, None)]
    for at in reversed(range(len(words))):
        following = state.after
        state, tag, is_misfit = pointers[at][state]
        tags.append(tag)
        misfits += [at] * is_misfit
        junctures.append(_juncture(state, following if tag is not Tag.OTHER else _.START))
    return Parse(tags[::-1], junctures[::-1], misfits[::-1])


def _ending(state: _State, asks: bool) -> int:
    cost = _END.get(state.after, _UNLIKELY)
    if asks:
        return (cost // 4 if state.after in _END else cost) + _NO_VERB // 2 * state.verbs
    return cost + _NO_VERB * state.verbs


@cache
def _juncture(state: _State, following: _After | None) -> Juncture:
    after, verbs = state
    if after in _WITHIN:
        return Juncture(_WITHIN[after], verbs)
    has_object = after is not _.NOUN and following in (*_WITHIN, _.NOUN)
    has_object |= after is _.VERB and following in (_.VERB, _.RELATIVE)  # "Enjoy | playing".
    is_whole = after in _WHOLE and not has_object or following is None
    return Juncture(Awaits.NOTHING if is_whole else Awaits.MORE, verbs)
