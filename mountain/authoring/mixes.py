"""The inputs that a back end could send, going by those of the corpus."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from math import inf
from random import Random
from typing import TYPE_CHECKING

from mountain.authoring.neighbours import Neighbours, Parts
from mountain.authoring.regularities import Regularities
from mountain.authoring.traits import Aspect, Describer, Kind, Traits, Variable, kind_of
from mountain.corpora.parts import meaning_of, parts_of
from mountain.corpora.spelling import Speller
from mountain.errors import InputError
from mountain.meaning import Meaning

if TYPE_CHECKING:
    from mountain.language.settings import Settings

_MOST_ROWS = 2_000
# For each input that will be tried, the search may find this many, and look at this many.
_FOUND, _LOOKED_AT = 5, 20
_LEAST_SEARCHED = 300
# An edge that no row has is a guess, so it is tried in only this many mixes.
_MIXES_PER_EDGE = 3
# If this many rows of a kind have the most slots, a mix with more is such a guess.
_ROWS_AT_CEILING = 3
# These keep a mix plausible, but do not make it another mix.
_INCIDENTAL = (Aspect.SIZE, Aspect.BEFORE)
_ACT, _WIDTH = Variable(Aspect.PLACE, "act"), Variable(Aspect.LENGTH)

Feature = tuple[Kind, Variable, str]


@dataclass(frozen=True)
class Mixes:
    """`sources` were chosen from the `found`; a longer search would find more unless `is_whole`."""

    sources: tuple[str, ...]
    found: int
    is_whole: bool


@dataclass(frozen=True)
class _Mix:
    parts: Parts
    traits: Sequence[Traits]
    features: frozenset[Feature]


def mixes(meanings: Sequence[Meaning], settings: Settings, speller: Speller, limit: int) -> Mixes:
    """Up to `limit` inputs, no two alike. The same rows always give the same inputs."""
    random = Random(0)
    rows = list(dict.fromkeys(meanings))
    rows = random.sample(rows, min(len(rows), _MOST_ROWS))
    search = _Search([parts_of(meaning) for meaning in rows], settings, random)
    found, is_whole = search.run(max(limit, _LEAST_SEARCHED))
    random.shuffle(found)
    sources: list[str] = []
    for mix in _varied_first(found):
        if len(sources) == limit:
            break
        with suppress(InputError):
            sources.append(speller.spell(meaning_of(mix.parts)))
    return Mixes(tuple(sources), len(found), is_whole)


class _Search:
    """Outwards from every row at once, one change at a time, within the corpus's regularities."""

    def __init__(self, inputs: Sequence[Parts], settings: Settings, random: Random) -> None:
        self._describer = Describer(inputs, settings)
        self._neighbours = Neighbours(inputs, self._describer, random)
        self._rows = [self._mix(parts) for parts in inputs]
        of_kind, values = defaultdict(list), []
        for row in self._rows:
            for part, traits in zip(row.parts, row.traits, strict=True):
                of_kind[kind_of(part)].append(traits)
                values.append({_ACT: part.act, **_only(Aspect.VALUE, traits)})
        self._rules = {kind: Regularities(rows) for kind, rows in of_kind.items()}
        self._ceilings = {kind: _ceiling(rows) for kind, rows in of_kind.items()}
        self._values_by_act = Regularities(values)
        self._edges: Counter[Feature] = Counter()

    def run(self, limit: int) -> tuple[list[_Mix], bool]:
        found = {self._key(row): row for row in self._rows}
        most = len(found) + _FOUND * limit
        waiting = deque((row, self._neighbours.of(row.parts)) for row in found.values())
        for _ in range(_LOOKED_AT * limit):
            if not waiting or len(found) >= most:
                break
            origin, others = waiting.popleft()
            if (parts := next(others, None)) is None:
                continue
            waiting.append((origin, others))
            mix = self._mix(parts)
            if self._key(mix) in found or not self._is_plausible(mix, origin):
                continue
            edges = list(self._edges_of(mix))
            if not edges:
                waiting.append((mix, self._neighbours.of(parts)))
            if not edges or min(self._edges[each] for each in edges) < _MIXES_PER_EDGE:
                self._edges.update(edges)
                found[self._key(mix)] = mix
        return list(found.values()), not waiting

    def _mix(self, parts: Parts) -> _Mix:
        traits = self._describer.describe(parts)
        features = frozenset(
            (kind, variable, level)
            for kind, own in zip(map(kind_of, parts), traits, strict=True)
            for variable, level in own.items()
            if variable.aspect not in _INCIDENTAL
        )
        return _Mix(parts, traits, features)

    def _edges_of(self, mix: _Mix) -> Iterator[Feature]:
        yield from (each for each in mix.features if self._rules[each[0]].is_new(each[1:]))
        for kind, traits in zip(map(kind_of, mix.parts), mix.traits, strict=True):
            if _width(traits) > self._ceilings[kind]:
                yield kind, _WIDTH, "more"

    @staticmethod
    def _key(mix: _Mix) -> Hashable:
        return len(mix.parts), mix.features

    def _is_plausible(self, mix: _Mix, origin: _Mix) -> bool:
        earlier = [*origin.traits, {}]
        for part, traits, before in zip(mix.parts, mix.traits, earlier, strict=False):
            rules = self._rules.get(kind_of(part))
            if not (rules and rules.allow(traits, before)):
                return False
            for variable, level in traits.items():
                if rules.is_new((variable, level)) and part.act:
                    if variable.aspect is Aspect.LENGTH and len(rules.levels(variable)) == 1:
                        return False  # An act that always has two values may be a choice.
                    if self._values_by_act.clashes((variable, level), {_ACT: part.act}):
                        return False
        return True


def _only(aspect: Aspect, traits: Traits) -> Traits:
    return {variable: level for variable, level in traits.items() if variable.aspect is aspect}


def _width(traits: Traits) -> int:
    return len(_only(Aspect.HAS, traits))


def _ceiling(rows: Sequence[Traits]) -> float:
    """The most slots that inputs of one kind take together, if their `rows` show a limit."""
    most, count = max(Counter(map(_width, rows)).items())
    return most if count >= _ROWS_AT_CEILING else inf


def _varied_first(found: Sequence[_Mix]) -> Iterator[_Mix]:
    """First those that bring in a trait, then a pair of traits, then the rest."""
    measures: list[Callable[[frozenset[Feature]], Iterable[Hashable]]] = [
        iter,
        lambda features: map(frozenset, combinations(features, 2)),
    ]
    chosen: list[_Mix] = []
    for measure in measures:
        covered = {each for mix in chosen for each in measure(mix.features)}
        passed = []
        for mix in found:
            if covered.issuperset(measure(mix.features)):
                passed.append(mix)
            else:
                covered.update(measure(mix.features))
                chosen.append(mix)
                yield mix
        found = passed
    yield from found
