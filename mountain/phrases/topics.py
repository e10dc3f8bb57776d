"""A slot that names what a request asks for: `request(detail=photo)`.

Its values are copied, but it is as an act that it decides the words: "please send a" suits a
photo, and no postcode.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.situation import Situation
from mountain.phrases.phrase import Shape, words_of
from mountain.phrases.priors import COMPANION
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, head_of
from mountain.text.flags import may_be_noun
from mountain.text.names import label_of

# The field's names for such an act.
_REQUEST = re.compile(r"(?i)(request|ask|elicit)(?!.*confirm)")
# These ask for anything.
_ASKING = FUNCTION_WORDS.union(
    ("tell", "give", "know", "need", "provide", "confirm", "take", "ask", "get", "enter", "let"),
    ("please", "just", "also", "first", "now", "sorry", "thanks", "what's", "i'll", "i'd"),
)


def requirements(examples: Sequence[Example]) -> Iterator[tuple[Shape, Requirement]]:
    of_act: dict[str, list[Use]] = defaultdict(list)
    elsewhere: set[Shape] = set()
    for use in (use for example in examples for use in example.uses() if use.tags):
        if _REQUEST.match(use.unit.act):
            of_act[use.unit.act].append(use)
        else:
            elsewhere.add(use.shape)
    for uses in of_act.values():
        for topic in _topics(uses):
            values: dict[str, set[str]] = defaultdict(set)
            for use in uses:
                for word in _own_words(use):
                    values[word].add(str(use.unit.situation[topic]))
            asking = (use for use in uses if topic.slot in use.unit.situation.own)
            for shape, use in {each.shape: each for each in asking}.items():
                own = sorted(word for word in _own_words(use) if len(values[word]) == 1)
                for word in own[:1] if shape not in elsewhere else ():
                    yield shape, Requirement(topic, COMPANION, frozenset(values[word]), words=word)


def _topics(uses: Sequence[Use]) -> Iterator[Variable]:
    """The slots with one of several common nouns, in all the inputs that ask for no slot."""
    situations = list(dict.fromkeys(use.unit.situation for use in uses))
    situations = [each for each in situations if not _asks_for_a_slot(each)] or situations
    for slot in sorted(set.intersection(*({*each.own} for each in situations))):
        values = {each.own[slot][0].value or "?" for each in situations}
        nouns = [value for value in values if value.islower() and may_be_noun(head_of(value))]
        if len(nouns) > max(2, len(values) * 2 / 3):
            yield Variable(Kind.VALUE, slot)


def _asks_for_a_slot(situation: Situation) -> bool:
    return any(not fact.value for facts in situation.own.values() for fact in facts)


def _own_words(use: Use) -> frozenset[str]:
    return words_of(use.shape) - _ASKING - {*label_of(use.unit.slot).lower().split()}
