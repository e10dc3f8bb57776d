"""The few doubtful inputs whose texts, once written, would remove the most doubt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from mountain.authoring.copying import Copying
from mountain.authoring.trials import Trial
from mountain.language.sampling import spread
from mountain.language.settings import COPIED, Settings
from mountain.meaning import Fact, Meaning, Pair

# The log odds that an input's text is free of doubt, rounded from fits to models of 20 to 100 of
# ViGGO's training pairs. They rise with a row of its very shape, and with the log of the number of
# like rows. Each of `_NEEDS` lowers them.
_BASE, _SAME_SHAPE, _LIKE_ROWS = -0.5, 2.2, 3.3
# An act's first rows free little, but let later ones do so. Below this, none would be asked for.
_LEAST_ODDS = -4.0
# What a row counts for beyond its likeness, if the input has all its topics or shares its causes.
_CONTAINED, _SAME_CAUSES = 0.12, 0.1
# Each row that shows a thing divides the lack of it by e to the power of one of these rates.
_AT_ONCE, _BY_DEGREES = 3.0, 0.4
# The inputs tried stand for many that were not, so what counts is a row's help to the others. With
# its own doubt at full weight, the oddest inputs would be asked for, whose texts teach the least.
_OWN_DOUBT = 0.1
_LEAST_RISK = 0.1
_MOST_CANDIDATES, _MOST_PAIRS, _WIDE = 500, 2_000, 20

Array = NDArray[np.float64]


class _Topic(NamedTuple):
    """What needs words of its own: an act, a slot under it, or a value that is not copied."""

    act: str
    slot: str = ""
    value: str | None = ""


_Shape = frozenset[_Topic]


class _Row(NamedTuple):
    """`worth` is the part of a row that its text counts for; `causes` are those of its doubt."""

    shape: _Shape
    worth: float
    causes: frozenset[str] = frozenset()


class _Need(NamedTuple):
    """Each of a shape's `parts` that the corpus lacks has this `cost` in log odds, or a share."""

    parts: Callable[[_Shape], Collection[Hashable]]
    cost: float
    rate: float
    is_shared: bool = False


def _joins(shape: _Shape) -> Collection[Hashable]:
    """Its pairs of topics; in a very wide input, only those of near neighbours."""
    topics = sorted(shape, key=lambda topic: (topic.act, topic.slot, str(topic.value)))
    return [
        pair for gap in range(1, _WIDE) for pair in zip(topics, topics[gap:], strict=False)
    ] or shape


_NEEDS = (
    # Words for each fact, under any act.
    _Need(lambda shape: {topic[1:] for topic in shape if topic.slot}, 3.0, _AT_ONCE),
    # Several under this act, or they cannot be told from the words around them.
    _Need(lambda shape: shape, 0.7, _BY_DEGREES),
    # Each two topics in one text, or their join is unseen.
    _Need(_joins, 2.4, _AT_ONCE, is_shared=True),
)


def most_useful(
    trials: Sequence[Trial], pairs: Sequence[Pair], settings: Settings, rows: int
) -> list[Trial]:
    """Greedily: each row is the one that frees the most inputs, given `pairs` and those before."""
    pairs = spread(pairs, _MOST_PAIRS)
    copying = Copying(pairs, settings)
    alike: dict[tuple[_Shape, frozenset[str]], list[Trial]] = defaultdict(list)
    for trial in trials:
        if trial.is_doubtful:
            alike[_shape(trial.meaning, settings), _causes(trial)].append(trial)
    if not alike:
        return []
    keys = sorted(alike, key=lambda key: -len(alike[key]))[: max(_MOST_CANDIDATES, rows)]
    best = [max(alike[key], key=lambda each: copying.expected(each.meaning)) for key in keys]
    candidates = [
        _Row(shape, copying.expected(trial.meaning), causes)
        for (shape, causes), trial in zip(keys[:_MOST_CANDIDATES], best, strict=False)
    ]
    written = [_Row(_shape(pair.meaning, settings), copying.found(pair)) for pair in pairs]
    counts = np.array([len(alike[key]) for key in keys[:_MOST_CANDIDATES]])
    order = _in_order_of_use(_Forecast(candidates, written), counts, min(rows, len(counts)))
    return [*(best[place] for place in order), *best[_MOST_CANDIDATES:rows]]


def _in_order_of_use(forecast: _Forecast, counts: Array, rows: int) -> list[int]:
    # These inputs are known to be doubtful, so a gain is a share of the doubt that was forecast.
    weights = (counts[:, None] - (1 - _OWN_DOUBT) * np.eye(len(counts))) / expit(-forecast.now())
    order: list[int] = []
    for _ in range(rows):
        gains = (weights * (expit(-forecast.now()) - expit(-forecast.with_each()))).sum(0)
        gains[order] = -1
        order.append(int(gains.round(9).argmax()))
        forecast.add(order[-1])
    return order


class _Forecast:
    """The log odds that each candidate is free of doubt, as some of them join the corpus.

    In every matrix a row is an input that is helped, and a column a candidate that helps.
    """

    def __init__(self, candidates: Sequence[_Row], written: Sequence[_Row]) -> None:
        rows, count = [*candidates, *written], len(candidates)
        worths = np.array([row.worth for row in rows])
        self._lacks = [_Lack(need, rows, count) for need in _NEEDS]
        # Words are bound to their neighbours, so a text helps as far as the two inputs are alike:
        # what it lacks leaves a join unseen, and what it has besides gets into its phrases.
        recall, precision = _shares([row.shape for row in rows], count)
        likeness, causes = recall * precision, _shares([row.causes for row in rows], count)[0]
        is_same = likeness == 1
        kinship = (likeness**3 + _CONTAINED * (precision == 1)) * ~is_same
        helps = worths * (kinship + _SAME_CAUSES * causes * likeness)
        self._help, self._helped = helps[:, :count], helps[:, count:].sum(1, keepdims=True)
        # A row of its shape that the corpus has already did not free it, so only a new one counts.
        self._matches, self._matched = (worths * is_same)[:, :count], np.zeros((count, 1))
        self._base = np.full((count, 1), _BASE)
        self._base += np.maximum(_LEAST_ODDS - self.now(), 0)

    def now(self) -> Array:
        return self._odds(self._matched, self._helped) - sum(each.cost() for each in self._lacks)

    def with_each(self) -> Array:
        odds = self._odds(self._matched + self._matches, self._helped + self._help)
        return odds - sum(each.cost() - each.savings() for each in self._lacks)

    def add(self, place: int) -> None:
        self._matched += self._matches[:, [place]]
        self._helped += self._help[:, [place]]
        for lack in self._lacks:
            lack.add(place)

    def _odds(self, matched: Array, helped: Array) -> Array:
        has_match = -np.expm1(-_AT_ONCE * matched)
        odds: Array = self._base + _SAME_SHAPE * has_match + _LIKE_ROWS * np.log1p(helped)
        return odds


class _Lack:
    """How far one need is unmet, for the first `count` of `rows`. The rest are the corpus."""

    def __init__(self, need: _Need, rows: Sequence[_Row], count: int) -> None:
        parts = _incidence((need.parts(row.shape) for row in rows), count)
        lessons = need.rate * np.array([row.worth for row in rows])
        self._left = np.exp(-(lessons[count:] @ parts[count:]))
        own = parts[:count]
        self._costs = need.cost * own / (own.sum(1)[:, None] if need.is_shared else 1)
        self._shown = csr_array(own * -np.expm1(-lessons[:count, None]))

    def cost(self) -> Array:
        return np.reshape(self._costs @ self._left, (-1, 1))

    def savings(self) -> Array:
        return np.asarray(((self._costs * self._left) @ self._shown.T).toarray())

    def add(self, place: int) -> None:
        self._left *= 1 - self._shown[[place]].toarray()[0]


def _shape(meaning: Meaning, settings: Settings) -> _Shape:
    def topic(fact: Fact) -> _Topic:
        slot, value = settings.slot(fact.slot), fact.value and fact.value.casefold()
        is_copied = value and slot.kind == COPIED and value not in slot.never_copied
        return _Topic(fact.act or meaning.act or "", fact.slot, "" if is_copied else value)

    return frozenset([*map(_Topic, (meaning.act or "").split("&")), *map(topic, meaning.facts)])


def _causes(trial: Trial) -> frozenset[str]:
    reasons = (reason for source in trial.result.sources for reason in source.reasons)
    grave = (reason.cause for reason in reasons if not 0 < reason.risk < _LEAST_RISK)
    return frozenset([trial.cause, *grave])


def _shares(sets: Sequence[Collection[Hashable]], count: int) -> tuple[Array, Array]:
    """What each of the first `count` sets has in common with each set, as a share of either."""
    members, sizes = _incidence(sets, count), np.array([len(each) or 1 for each in sets])
    shared = (members[:count] @ members.T).toarray()
    return shared / sizes[:count, None], shared / sizes


def _incidence(sets: Iterable[Collection[Hashable]], count: int) -> csr_array:
    """A row for each set, and a column for each member of the first `count`."""
    columns: dict[Hashable, int] = {}
    held = [
        [columns.setdefault(each, len(columns)) for each in own if row < count or each in columns]
        for row, own in enumerate(sets)
    ]
    places = np.fromiter(chain.from_iterable(held), int)
    starts = np.cumsum([0, *map(len, held)])
    return csr_array((np.ones(len(places)), places, starts), shape=(len(held), len(columns)))
