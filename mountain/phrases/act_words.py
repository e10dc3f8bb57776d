"""Words in a value's phrase that do the work of its act, and so cannot leave that act.

"When would you like the payments to {payee}" asks for a date, and "is confirmed for {date}" tells
of a booking. One example is too few for counts to show that.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.phrases.frames import stem
from mountain.phrases.phrase import Shape, words_of
from mountain.phrases.priors import COMPANION, FOREIGN
from mountain.phrases.questions import QUESTION_WORDS
from mountain.phrases.uses import Example, Use
from mountain.text.names import label_of
from mountain.text.properties import is_participle, is_state

_ASKED = frozenset("?")
_OUTCOMES = frozenset(("success", "failure"))

_Found = Iterator[tuple[Shape, Requirement]]


def requirements(examples: Sequence[Example]) -> _Found:
    sentences = [s[:-1] for example in examples for s in example.sentences if s[0].unit.act]
    yield from _of_question_words(sentences)
    yield from _of_events([use for sentence in sentences for use in sentence if use.tags])


def _of_question_words(sentences: Sequence[Sequence[Use]]) -> _Found:
    """Each needs the slot that all its sentences asked for."""
    asked: dict[Shape, set[str]] = {}
    for sentence in sentences:
        slots = {use.unit.slot for use in sentence if use.shape.value == "?"}
        for use in sentence:
            if use.unit.copies and not QUESTION_WORDS.isdisjoint(words_of(use.shape)):
                asked[use.shape] = asked.get(use.shape, slots) & slots
    for shape, slots in asked.items():
        word = min(QUESTION_WORDS & words_of(shape))
        for slot in sorted(slots)[:1]:
            yield shape, Requirement(Variable(Kind.VALUE, slot), FOREIGN, _ASKED, words=word)


def _of_events(uses: Sequence[Use]) -> _Found:
    """A verb that only acts such as `order_placed` have stays with those, and those it names."""
    names = {act: label_of(act).casefold().split() for act in {use.unit.act for use in uses}}
    events = {act for act, name in names.items() if any(map(_is_event, name))}
    if not events:
        return
    acts: dict[str, set[str]] = defaultdict(set)
    for use in uses:
        for word in words_of(use.shape):
            acts[stem(word)].add(use.unit.act)
    for shape, verb in {use.shape: use.frame.verb for use in uses}.items():
        if _is_event(verb) and set() < acts[stem(verb)] <= events:
            named = {act for act, name in names.items() if stem(verb) in map(stem, name)}
            own = frozenset(acts[stem(verb)] | named)
            yield shape, Requirement(Variable(Kind.ACT), COMPANION, own, words=verb)


def _is_event(word: str) -> bool:
    return word in _OUTCOMES or is_participle(word) and not is_state(word)
