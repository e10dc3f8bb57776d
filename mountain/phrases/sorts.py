"""The sorts of a graph's entities, from their roles. A book "is written in" its `language`, and a
country is not, so words may depend on the sort of their subject.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from mountain.language.predicates import Kind, Variable
from mountain.language.source import Source
from mountain.phrases.titles import roles_in

SORT = Variable(Kind.SORT)
# The least cosine between an entity's roles and a sort's; and the least share of the votes for one.
_ALIKE, _SURE = 0.2, 0.6
# Marks an entity's name among the roles.
_NAMED = "named "

# For each role and each known entity, the share of each sort.
Sorts = Mapping[str, Mapping[str, float]]


def learn(sources: Iterable[Source]) -> Sorts:
    roles: dict[str, set[str]] = defaultdict(set)
    subjects: set[str] = set()
    for source in sources:
        subjects.update(unit.subject for unit in source.units if unit.subject)
        for entity, own in roles_in(source.units).items():
            roles[entity] |= own
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for members in _clusters({name: roles[name] for name in subjects}):
        counts = Counter(role for name in members for role in sorted(roles[name]))
        # A sort goes by its entity with the most roles.
        for role, count in counts.items():
            votes[role][f"like {members[0]}"] += count
        votes.update({_NAMED + name: Counter([f"like {members[0]}"]) for name in members})
    return {
        role: {sort: round(count / seen.total(), 2) for sort, count in seen.items()}
        for role, seen in votes.items()
    }


def _clusters(roles: Mapping[str, Set[str]]) -> list[list[str]]:
    """Each entity joins the likest cluster so far. Those with most roles go first."""
    counts = Counter(role for own in roles.values() for role in own)
    weights = {role: math.log(len(roles) / count) + 0.1 for role, count in counts.items()}
    clusters: list[list[str]] = []
    sums: dict[str, Counter[int]] = defaultdict(Counter)
    squares: dict[int, float] = defaultdict(float)
    for name in sorted(roles, key=lambda name: (-len(roles[name]), name)):
        own, dots = sorted(roles[name]), defaultdict[int, float](float)
        for role in own:
            for number, count in sums[role].items():
                dots[number] += count * weights[role] ** 2
        square = sum(weights[role] ** 2 for role in own)
        cosines = {n: dot / math.sqrt(square * squares[n]) for n, dot in dots.items()}
        best = max(cosines, key=cosines.__getitem__, default=-1)
        if cosines.get(best, 0) < _ALIKE:
            best = len(clusters)
            clusters.append([])
        clusters[best].append(name)
        squares[best] += 2 * dots[best] + square
        for role in own:
            sums[role][best] += 1
    return clusters


def assign(source: Source, sorts: Sorts) -> None:
    """A new entity is of the sort that its roles in this input agree on, if they do."""
    roles = roles_in(source.units) if sorts else {}
    for situation in (each for each in source.situations if each.subject in roles):
        name = _NAMED + situation.subject
        situation[SORT] = _likeliest([name] if name in sorts else roles[situation.subject], sorts)


def _likeliest(roles: Sequence[str] | Set[str], sorts: Sorts) -> str:
    known = [sorts[role] for role in sorted(roles) if role in sorts]
    candidates = sorted({sort for shares in known for sort in shares})
    chances = {s: math.prod(shares.get(s, 0) + 0.02 for shares in known) for s in candidates}
    best = max(chances, key=chances.__getitem__, default="")
    return best if best and chances[best] >= _SURE * sum(chances.values()) else ""
