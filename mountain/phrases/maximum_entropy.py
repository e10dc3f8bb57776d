"""Fitting the model of `choice` by penalised maximum likelihood."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from mountain.language.dependence import Observations
from mountain.language.predicates import NUMERIC, Variable
from mountain.language.sampling import spread
from mountain.language.situation import Situation
from mountain.phrases.choice import PARTS, Choice, Factor, band, features_of
from mountain.phrases.phrase import Phrase

_MOST_CHOICES, _MOST_PHRASES, _MOST_CONTEXTS = 6000, 400, 300
# A level or a word needs this many examples to get weights.
_LEAST_CONTEXT, _LEAST_FEATURE = 5, 3
_BANDS = 4
# The precision of the Gaussian prior, and the steps of Adam.
_PENALTY = 3.0
_STEPS, _STEP_SIZE = 30, 0.15
_SMALLEST_WEIGHT = 0.05
# Scores within this bound do not overflow in single precision.
_FARTHEST = 40

_Matrix = NDArray[np.float32]


def fit(choices: Sequence[tuple[Situation, Phrase]], observations: Observations) -> Choice:
    """Each choice is a phrase that a writer took, out of all that are taken here."""
    variables = [
        variable
        for variable, levels in observations.levels.items()
        if observations.size - levels.get("", 0).bit_count() >= _LEAST_CONTEXT
    ]
    counts = Counter(phrase for _, phrase in choices)
    phrases = {phrase: i for i, (phrase, _) in enumerate(counts.most_common(_MOST_PHRASES))}
    choices = spread([choice for choice in choices if choice[1] in phrases], _MOST_CHOICES)
    if len(phrases) < 2 or len(choices) < 2 * _LEAST_CONTEXT:
        return Choice()
    rows: dict[tuple[Situation, str], int] = {}
    taken = [(rows.setdefault((s, _offer(p)), len(rows)), phrases[p]) for s, p in choices]
    observed = np.zeros((len(rows), len(phrases)), np.float32)
    np.add.at(observed, tuple(np.array(taken).T), 1)
    situations = [situation for situation, _ in rows]
    contexts, present = _contexts(situations, observed.sum(axis=1), variables)
    features, has = _features(list(phrases), observed.sum(axis=0))
    if not contexts or not features:
        return Choice()
    offers = np.array([_offer(phrase) for phrase in phrases])
    of_rows = np.array([offer for _, offer in rows])
    blocks = [
        _Block(present[of_rows == offer], has[:, own], observed[of_rows == offer][:, own])
        for offer in sorted({offer for _, offer in rows})
        # A phrase with no rival teaches nothing.
        if (own := offers == offer).sum() > 1
    ]
    weights = _descend(blocks, (len(contexts), len(features)))
    whole = np.where(abs(weights) >= _SMALLEST_WEIGHT, np.rint(weights * PARTS), 0).astype(int)
    used = np.flatnonzero(whole.any(axis=0))
    tables: dict[tuple[Variable, tuple[float, ...]], dict[str, list[int]]] = defaultdict(dict)
    for (variable, edges, level), row in zip(contexts, whole[:, used], strict=True):
        if row.any():
            tables[variable, edges][level] = row.tolist()
    factors = [Factor(variable, edges, rows) for (variable, edges), rows in tables.items()]
    return Choice([features[index] for index in used], factors)


def _offer(phrase: Phrase) -> str:
    """A wording is on offer only for its own value, and a step's first phrase only there."""
    return f"{phrase.shape.shifts} {phrase.shape.value}"


def _contexts(
    situations: Sequence[Situation], sizes: _Matrix, variables: Iterable[Variable]
) -> tuple[list[tuple[Variable, tuple[float, ...], str]], _Matrix]:
    columns: dict[tuple[Variable, tuple[float, ...], str], NDArray[np.intp]] = {}
    for variable in variables:
        levels = list(map(itemgetter(variable), situations))
        edges: tuple[float, ...] = ()
        if variable.kind in NUMERIC and (
            numbers := sorted(n for n in levels if not isinstance(n, str))
        ):
            edges = tuple(sorted({numbers[len(numbers) * i // _BANDS] for i in range(1, _BANDS)}))
        bands = {level: band(level, edges) for level in dict.fromkeys(levels)}
        if len(bands) == 1:
            continue
        numbered = {name: number for number, name in enumerate(dict.fromkeys(bands.values()))}
        coded = {level: numbered[name] for level, name in bands.items()}
        codes = np.fromiter(map(coded.__getitem__, levels), np.intp, len(levels))
        counts = np.bincount(codes, sizes)
        for name, number in numbered.items():
            if counts[number] >= _LEAST_CONTEXT:
                columns[variable, edges, name] = np.flatnonzero(codes == number)
    total, kept, seen = sizes.sum(), [], set()
    for context, rows in sorted(columns.items(), key=lambda item: -len(item[1])):
        size = sizes[rows].sum()
        # The absence of each of many rare slots would be nearly one context, counted many times.
        is_default = context[2] == "" and 2 * size > total
        if _LEAST_CONTEXT <= size <= total - _LEAST_CONTEXT and not is_default:
            # Two variables that always agree would count twice.
            kept += [] if rows.tobytes() in seen else [context]
            seen.add(rows.tobytes())
    kept = kept[:_MOST_CONTEXTS]
    present = np.zeros((len(situations), len(kept)), np.float32)
    for column, context in enumerate(kept):
        present[columns[context], column] = 1
    return kept, present


def _features(phrases: Sequence[Phrase], counts: _Matrix) -> tuple[list[str], _Matrix]:
    holders: dict[str, list[int]] = defaultdict(list)
    for index, phrase in enumerate(phrases):
        for feature in features_of(phrase):
            holders[feature].append(index)
    kept = [
        f
        for f, held in holders.items()
        if counts[held].sum() >= _LEAST_FEATURE and len(held) < len(phrases)
    ]
    has = np.zeros((len(kept), len(phrases)), np.float32)
    for row, feature in enumerate(kept):
        has[row, holders[feature]] = 1
    return kept, has


class _Block:
    """The choices among the phrases of one offer."""

    def __init__(self, present: _Matrix, has: _Matrix, observed: _Matrix) -> None:
        self._present, self._has, self._wanted = present, has, present.T @ observed
        self._start = np.log(observed.sum(axis=0) + 0.1)
        self._sizes = observed.sum(axis=1, keepdims=True)
        self._ones = np.ones((has.shape[1], 1), np.float32)

    def slope(self, weights: _Matrix) -> _Matrix:
        chances = self._present @ (weights @ self._has)
        chances += self._start
        np.exp(np.minimum(chances, _FARTHEST, out=chances), out=chances)
        chances *= self._sizes / (chances @ self._ones)
        found: _Matrix = (self._wanted - self._present.T @ chances) @ self._has.T
        return found


def _descend(blocks: Sequence[_Block], shape: tuple[int, int]) -> _Matrix:
    weights = np.zeros(shape, np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, _STEPS + 1):
        slope = sum((block.slope(weights) for block in blocks), -_PENALTY * weights)
        mean += 0.4 * (slope - mean)
        square += 0.1 * (slope * slope - square)
        size = _STEP_SIZE * (1 - step / (_STEPS + 1))
        weights += size * mean / (np.sqrt(square / (1 - 0.9**step)) + 0.5)
    return weights
