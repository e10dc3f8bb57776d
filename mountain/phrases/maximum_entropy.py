"""Fitting a choice model by penalised maximum likelihood."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mountain.phrases.choice import Choice, ChoiceModel, Outcome

_PASSES = 7
# Newton's step overshoots, since the alternatives of one choice compete.
_DAMPING = 0.7
_SMALLEST_WEIGHT = 0.03


@dataclass
class _Template:
    """The weights of one template. Row `rows[i]` of the table uses weight `features[i]`."""

    names: list[tuple[str, str]]
    rows: NDArray[np.intp]
    features: NDArray[np.intp]
    observed: NDArray[np.float64]
    weights: NDArray[np.float64]


def fit(choices: Mapping[Choice, int], penalty: float, least: int = 1) -> ChoiceModel:
    """Block coordinate ascent, a template at a time; `penalty` is that of a Gaussian prior.

    A context and an outcome get a weight if they were seen together `least` times.
    """
    events = [choice for choice in choices if len(choice.offered) > 1]
    if not events:
        return ChoiceModel({})
    table = _Table(events, [choices[choice] for choice in events])
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for index, choice in enumerate(events):
        for context in choice.contexts:
            columns[context.partition("|")[0]][index] = context
    templates = [table.template(name, column, least) for name, column in columns.items()]
    scores = np.zeros(len(table.event_of_row))
    for _ in range(_PASSES):
        for template in templates:
            odds = np.exp(scores)
            totals = np.add.reduceat(odds, table.starts)
            events_here = table.event_of_row[template.rows]
            chance = odds[template.rows] / totals[events_here]
            mass = chance * table.counts[events_here]
            size = len(template.weights)
            expected = np.bincount(template.features, mass, size)
            slope = template.observed - expected - penalty * template.weights
            curvature = np.bincount(template.features, mass * (1 - chance), size) + penalty
            step = np.clip(_DAMPING * slope / curvature, -1.5, 1.5)
            template.weights += step
            scores[template.rows] += step[template.features]
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for template in templates:
        for (context, outcome), weight in zip(template.names, template.weights, strict=True):
            if abs(weight) >= _SMALLEST_WEIGHT:
                weights[context][outcome] = round(float(weight), 2)
    return ChoiceModel(dict(weights))


class _Table:
    """One row for each alternative of each choice."""

    def __init__(self, events: list[Choice], counts: list[int]) -> None:
        self._outcomes: dict[str, int] = {}
        coded: dict[tuple[Outcome, ...], NDArray[np.intp]] = {}
        blocks = []
        for choice in events:
            block = coded.get(choice.offered)
            if block is None:
                codes = [[self._code(side) for side in outcome] for outcome in choice.offered]
                block = coded[choice.offered] = np.array(codes, dtype=np.intp)
            blocks.append(block)
        sizes = np.array([len(block) for block in blocks])
        self._sides = np.concatenate(blocks)
        self.counts = np.array(counts, dtype=np.float64)
        self.starts = np.cumsum(sizes) - sizes
        self.event_of_row = np.repeat(np.arange(len(events)), sizes)
        self._taken = self.starts + np.array([choice.taken for choice in events])

    def _code(self, outcome: str) -> int:
        return self._outcomes.setdefault(outcome, len(self._outcomes))

    def template(self, name: str, column: dict[int, str], least: int) -> _Template:
        contexts: dict[str, int] = {}
        context_of_event = np.full(len(self.starts), -1, dtype=np.int64)
        context_of_event[list(column)] = [
            contexts.setdefault(context, len(contexts)) for context in column.values()
        ]
        width = len(self._outcomes)
        keys = context_of_event[self.event_of_row] * width + self._sides[:, int(name[0] == "~")]
        seen, inverse = np.unique(keys[self._taken], return_inverse=True)
        observed = np.bincount(inverse, self.counts).astype(np.float64)
        kept = (seen >= 0) & (observed >= least)
        seen, observed = seen[kept], observed[kept]
        places = np.searchsorted(seen, keys)
        rows = np.flatnonzero(np.append(seen, -width - 1)[places] == keys)
        context_names, outcome_names = list(contexts), list(self._outcomes)
        names = [(context_names[key // width], outcome_names[key % width]) for key in seen.tolist()]
        return _Template(names, rows, places[rows], observed, np.zeros(len(seen)))
