"""Which phrases and passages are common enough to keep."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from mountain.phrases.phrase import (
    STOP,
    Place,
    Shape,
)
from mountain.phrases.uses import Example, Use

# Of the phrases for one unit in one role, and of the passages for one set of units. A small corpus
# keeps all that it has.
_MOST_PHRASES, _MOST_PASSAGES, _PASSAGES_IN_ALL = 80, 10, 40_000
# A phrase that is seen once is kept only while its role has fewer than this.
_FEW_PHRASES = 25
# One that has less than this share of its unit's uses is a curiosity, unless it is among the first
# few of its role. It slows a large model, and hardly ever wins.
_RAREST, _FIRST_PHRASES = 1 / 3000, 8
# A phrase that is less sure than this is of no use at any setting.
_HOPELESS = 0.75

Spoken = tuple[tuple[Shape, str], ...]


def wanted_shapes(examples: Sequence[Example]) -> tuple[set[Shape], set[Spoken]]:
    """The phrases and passages that are common enough to keep."""
    counts = Counter(use.shape for each in examples for use in each.uses() if is_usable(use))
    totals: Counter[tuple[str, str | None]] = Counter()
    roles: dict[object, list[Shape]] = defaultdict(list)
    for shape, count in counts.most_common():
        totals[shape.key, shape.value] += count
        roles[_role(shape)].append(shape)
    shapes = {
        shape
        for listed in roles.values()
        for rank, shape in enumerate(listed[:_MOST_PHRASES])
        if rank < _FEW_PHRASES or counts[shape] > 1 or len(listed) <= _MOST_PHRASES
    }
    # An act has phrases of its own, however rare it is beside the others.
    by_act: dict[object, Counter[Shape]] = defaultdict(Counter)
    for use in (use for each in examples for use in each.uses() if use.unit.act and is_usable(use)):
        by_act[use.unit.act, use.shape.key, use.shape.value, use.shape.mark][use.shape] += 1
    shapes.update(s for own in by_act.values() for s, _ in own.most_common(_FEW_PHRASES))
    rare = curiosities(examples, counts)
    shapes -= rare
    spoken = Counter(
        passage
        for example in examples
        for passage, uses, _ in passages_of(example)
        if not rare or rare.isdisjoint(use.shape for use in uses)
    )
    groups: dict[object, list[tuple[float, int, Spoken]]] = defaultdict(list)
    for number, (passage, count) in enumerate(spoken.items()):
        usual = sum(math.log(counts[s] / totals[s.key, s.value]) for s, _ in passage)
        names = sorted((act, s.key, s.value or "", s.also) for s, act in passage)
        groups[tuple(names), passage[0][0].anchor].append(
            (-usual - 2 * math.log(count), number, passage)
        )
    most = max(_MOST_PASSAGES, _PASSAGES_IN_ALL // len(examples))
    passages = set()
    for listed in groups.values():
        for _, _, passage in sorted(listed)[:most]:
            is_whole = sum(shape.key == STOP for shape, _ in passage) > 1
            if not is_whole or spoken[passage] > 1 or most > _MOST_PASSAGES:
                passages.add(passage)
    return shapes.union(shape for passage in passages for shape, _ in passage), passages


def curiosities(examples: Sequence[Example], counts: Mapping[Shape, float]) -> set[Shape]:
    """Those of the counted shapes that are too rare for each act that has their unit."""
    uses = Counter((use.shape.key, use.unit.act) for each in examples for use in each.uses())
    least: dict[str, float] = {}
    for (key, _), count in uses.items():
        least[key] = min(least.get(key, math.inf), _RAREST * count)
    ranks: Counter[object] = Counter()
    rare = set()
    for shape in sorted(counts, key=counts.__getitem__, reverse=True):
        ranks[_role(shape)] += 1
        if ranks[_role(shape)] > _FIRST_PHRASES and max(counts[shape], 1) < least.get(shape.key, 0):
            rare.add(shape)
    return rare


def _role(shape: Shape) -> object:
    return shape.key, shape.value, shape.mark, shape.shifts, shape.anchor


def is_usable(use: Use) -> bool:
    return use.is_sound and use.doubt < _HOPELESS


def passages_of(example: Example) -> Iterator[tuple[Spoken, Sequence[Use], Place]]:
    runs = list(zip(example.sentences, example.places, strict=True))
    if len(runs) > 1:
        runs.append((list(example.uses()), Place.TEXT))
    for uses, place in runs:
        if all(is_usable(use) and not use.is_loose for use in uses):
            yield tuple([(use.shape, use.unit.act) for use in uses]), uses, place
