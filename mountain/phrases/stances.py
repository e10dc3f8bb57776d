"""Ways to stand in an English phrase that suit only some of a slot's values.

"Shooter" can be the head of "a …" and "tactical" cannot. "Cheap" says its fact with no other word
and "high" does not. "The Mission" has an article and "Soho" has none.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from mountain.language.holes import Hole
from mountain.language.predicates import Kind, Requirement, Variable
from mountain.phrases.phrase import Shape
from mountain.phrases.uses import Use
from mountain.text.english import FUNCTION_WORDS
from mountain.text.juncture import Awaits

# The shares of a slot's values that a stance may suit, and how often one of those may take it.
_SHARES = (0.1, 0.25, 0.5, 0.75)
_RATES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
_SLIP = 0.02
# The risk of a stance, from each chance that it does not suit the value.
_RISKS = ((0.85, 0.35), (0.6, 0.18))


class _Stance(NamedTuple):
    """It is a choice for the uses that it `applies` to, made at one of its `rates`."""

    applies: Callable[[Use], bool]
    holds: Callable[[Use], bool]
    rates: Sequence[float] = _RATES
    # The prior chance that it suits every value.
    of_all: float = 0.7


def _is_head(use: Use) -> bool:
    return not use.junctures[use.shape.core[1]].in_noun_phrase


def _is_determined(use: Use) -> bool:
    return use.junctures[use.shape.core[0]].awaits > Awaits.NOUN


def _is_unlabelled(use: Use) -> bool:
    words = (word for word in use.shape.words if isinstance(word, str) and word[-1].isalpha())
    return not _is_head(use) and FUNCTION_WORDS.issuperset(words)


def _has_article(use: Use) -> bool:
    return use.shape.words[: use.shape.core[0]][-1:] == ("the",) and _is_head(use)


def _may_have_article(use: Use) -> bool:
    is_alone = _is_head(use) and not use.junctures[use.shape.core[0]].in_noun_phrase
    kinds = use.unit.situation.settings.slot(use.unit.slot).name_words
    # Where names show their kind, as "Glacier" does, the article goes by that.
    return (is_alone or _has_article(use)) and not kinds


_STANCES = (
    _Stance(_is_determined, lambda use: _is_determined(use) and _is_head(use)),
    _Stance(lambda use: True, _is_unlabelled),
    # A name that can have an article mostly does.
    _Stance(_may_have_article, _has_article, _RATES[-3:], 0.2),
)


def requirements(slot: str, uses: Sequence[Use]) -> Iterator[tuple[Shape, Requirement]]:
    """`uses` are those of one copied slot of text."""
    copied = [u for u in uses if u.tags and u.shape.words[slice(*u.shape.core)] == (Hole(),)]
    variable = Variable(Kind.VALUE, slot)
    for stance in _STANCES:
        counts: dict[str, Counter[bool]] = defaultdict(Counter)
        shapes: dict[Shape, Counter[bool]] = defaultdict(Counter)
        for use in copied:
            holds = stance.holds(use)
            shapes[use.shape][holds] += 1
            if stance.applies(use):
                counts[use.last_item][holds] += 1
        taking = [shape for shape, seen in shapes.items() if seen[True] > seen[False]]
        unsuited, if_new = _chances_unsuited(counts, stance) if taking else ({}, 0.0)
        for (least, risk), shape in product(_RISKS, taking):
            barred = frozenset(value for value, chance in unsuited.items() if chance >= least)
            if if_new >= least:
                yield shape, Requirement(variable, risk, frozenset(counts.keys() - barred))
            elif barred:
                yield shape, Requirement(variable, risk, barred, excludes=True)


def _chances_unsuited(
    counts: Mapping[str, Counter[bool]], stance: _Stance
) -> tuple[dict[str, float], float]:
    """For each value, and for a new one. Values are a mixture of those that it suits and others."""
    kinds = Counter((seen[True], seen[False]) for seen in counts.values())
    fits = []
    for share, rate in product((1.0, *_SHARES), stance.rates):
        log = math.log(stance.of_all if share == 1 else (1 - stance.of_all) / len(_SHARES))
        chances = {(0, 0): 1 - share}
        for (taken, passed), count in kinds.items():
            suited, unsuited = (
                taken * math.log(each) + passed * math.log(1 - each) + math.log(max(prior, 1e-9))
                for each, prior in ((rate, share), (_SLIP * rate, 1 - share))
            )
            both = max(suited, unsuited) + math.log1p(math.exp(-abs(suited - unsuited)))
            log, chances[taken, passed] = log + count * both, math.exp(unsuited - both)
        fits.append((log, chances))
    best = max(log for log, _ in fits)
    weighted = [(math.exp(log - best), chances) for log, chances in fits]
    total = sum(weight for weight, _ in weighted)
    mean = {kind: sum(w * own[kind] for w, own in weighted) / total for kind in (*kinds, (0, 0))}
    return {value: mean[seen[True], seen[False]] for value, seen in counts.items()}, mean[0, 0]
