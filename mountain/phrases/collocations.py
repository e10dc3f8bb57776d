"""English words that a value chooses for itself: "in your porch" but "with a neighbour", and
"the Greens" but "Labour".

A value has too few uses to show that alone. Together, a slot's values show whether each keeps to
its own way, or writers choose freely.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from mountain.language.holes import Hole
from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.settings import COPIED
from mountain.language.traits import has_common_value
from mountain.phrases.dress import start_of_noun_phrase
from mountain.phrases.phrase import Shape, tokens_of
from mountain.phrases.uses import Use
from mountain.text.english import singular
from mountain.text.lexicon import Tag
from mountain.text.names import label_of
from mountain.text.properties import is_participle
from mountain.values.style import PLURAL

# The odds that a slot's values choose, and how often a value then has another way than its own.
_CHOOSE, _SLIP = 0.15, 0.03
# The chance of a fault in another value's way, and where a new value is given one by guess.
_OTHERS, _GUESSED = 0.6, 0.4

_Found = Iterator[tuple[Shape, Requirement]]
# How a phrase has its value, or None if it has no such choice to make.
_Way = Callable[[Use], str | None]


def requirements(slot: str, uses: Sequence[Use]) -> _Found:
    """`uses` are those of one copied slot of text."""
    copied = [u for u in uses if u.tags and u.shape.value is None and len(u.unit.facts) == 1]
    variable = Variable(Kind.VALUE, slot)
    for way_of in (_preposition, _noun, _number):
        yield from _of_ways(variable, copied, way_of)
    for host in sorted({use.follows for use in copied} - {""}):
        following = [use for use in copied if use.follows == host]
        yield from _of_ways(Variable(Kind.VALUE, host), following, _hinge)


def of_verbs(uses: Sequence[Use]) -> _Found:
    """A value that is a verb chooses the nouns that complete it: "scheduled | for repair on"."""
    hosts: dict[Shape, set[tuple[str, str]]] = defaultdict(set)
    for use in filter(_has_a_noun_of_its_own, uses):
        situation = use.unit.situation
        is_copied = use.follows and situation.settings.slot(use.follows).kind == COPIED
        value = situation[Variable(Kind.VALUE, use.follows)] if is_copied else ""
        hosts[use.shape].add((use.follows, str(value)))
    for shape, ((host, verb), *others) in hosts.items():
        if not others and verb.isalpha() and is_participle(verb):
            yield shape, Requirement(Variable(Kind.VALUE, host), _OTHERS, frozenset([verb]))


def _has_a_noun_of_its_own(use: Use) -> bool:
    """Between a preposition and its value, and not the name of its slot."""
    if use.tags[:1] not in ((Tag.PREPOSITION,), (Tag.TO,)):
        return False
    label = label_of(use.unit.slot).casefold().split()
    lead = zip(tokens_of(use.shape)[: use.shape.core[0]], use.tags, strict=False)
    return any(tag is Tag.NOUN and word not in label for word, tag in lead)


def _hinge(use: Use) -> str | None:
    """That which the common noun before it chooses: "visitors | to Rome", "rainfall | in Rome"."""
    situation = use.unit.situation
    hosts = situation.facts_of(use.follows)
    is_noun = situation.settings.slot(use.follows).kind == COPIED and len(hosts) == 1
    is_bare = use.shape.words[1:] == (Hole(),) and use.tags[0] in (Tag.PREPOSITION, Tag.TO)
    is_hung = is_noun and is_bare and has_common_value(hosts[0], situation.settings)
    return str(use.shape.words[0]) if is_hung else None


def _preposition(use: Use) -> str | None:
    """Before a common noun. Names of one kind all take the same."""
    if not _is_common(use) or use.junctures[use.shape.core[1]].in_noun_phrase:
        return None
    start = start_of_noun_phrase(use)
    is_governed = start and use.tags[start - 1] is Tag.PREPOSITION
    return str(use.shape.words[start - 1]) if is_governed else None


def _noun(use: Use) -> str | None:
    """That which the value describes: "a technical fault", "a medical emergency"."""
    end = use.shape.core[1]
    if not _is_common(use):
        return None
    if not use.junctures[end].in_noun_phrase:
        return ""
    noun = use.shape.words[end:][:1]
    return singular(noun[0]) if noun and isinstance(noun[0], str) and noun[0].isalpha() else None


def _is_common(use: Use) -> bool:
    return has_common_value(use.unit.facts[0], use.unit.situation.settings)


def _number(use: Use) -> str | None:
    hole = use.shape.words[use.shape.core[0]]
    if not isinstance(hole, Hole) or not (use.unit.facts[0].value or "")[:1].isupper():
        return None
    return PLURAL if hole.aspect == PLURAL else ""


def _of_ways(variable: Variable, uses: Sequence[Use], way_of: _Way) -> _Found:
    by_value: dict[str, Counter[str]] = defaultdict(Counter)
    shapes: dict[Shape, str] = {}
    for use in uses:
        if (way := way_of(use)) is not None:
            by_value[str(use.unit.situation[variable])][way] += 1
            shapes[use.shape] = way
    if len(set(shapes.values())) < 2 or (chance := _chance_of_choosing(by_value)) < 0.5:
        return
    for shape, way in shapes.items():
        own = frozenset(value for value, seen in by_value.items() if seen[way])
        others = frozenset(by_value.keys() - own)
        yield shape, Requirement(variable, round(chance * _OTHERS, 2), others, excludes=True)
        # A name that is left as it is invents nothing, and any other way is a guess.
        if way:
            unusual = 1.0 if way == PLURAL else len(others) / len(by_value)
            yield shape, Requirement(variable, round(chance * unusual * _GUESSED, 2), own)


def _chance_of_choosing(by_value: Mapping[str, Counter[str]]) -> float:
    """Against one rate for each way, whatever the value."""
    uses = sum(by_value.values(), Counter())
    log = math.log(_CHOOSE)
    for seen in by_value.values():
        (usual, count), *_ = seen.most_common(1)
        others = seen.total() - count
        log += math.log(uses[usual] / uses.total()) + (count - 1) * math.log(1 - _SLIP)
        log += others * math.log(_SLIP)
        log -= sum(n * math.log(uses[way] / uses.total()) for way, n in seen.items())
    return 1 / (1 + math.exp(-max(log, -50)))
