"""The few doubtful inputs whose texts, once written, would remove the most doubt."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mountain.authoring.trials import Trial
from mountain.language.settings import COPIED, Settings
from mountain.meaning import Fact

# The chance that a new text meets a need of another input of its very shape, and the part of that
# which remains if it has only some of the need's topics. Rounded from a fit to the doubts that
# retraining removed, on ViGGO's training data. A text of another act removed next to none.
_SAME_SHAPE, _SOME_TOPICS = 0.7, 0.4
# The inputs tried stand for many that were not, so what counts is a row's help to the others. With
# its own doubt at full weight, the oddest inputs would be asked for, whose texts teach the least.
_OWN_DOUBT = 0.1
_LEAST_RISK = 0.1
_MOST_CANDIDATES = 500


class _Topic(NamedTuple):
    """What needs words of its own: an act, a slot under it, or a value that is not copied."""

    act: str
    slot: str = ""
    value: str | None = ""


class _Need(NamedTuple):
    """The `cause` holds for the words of these `topics`, in an input of that `shape`."""

    cause: str
    topics: frozenset[_Topic]
    shape: frozenset[_Topic]


def most_useful(trials: Sequence[Trial], settings: Settings, rows: int) -> list[Trial]:
    """A greedy cover: each row is the one that meets the most of what those before it leave."""
    alike: dict[frozenset[_Need], Trial] = {}
    counts: Counter[frozenset[_Need]] = Counter()
    shares: dict[frozenset[_Need], dict[_Need, float]] = {}
    for trial in trials:
        if trial.is_doubtful:
            key = frozenset(own := _needs(trial, settings))
            alike.setdefault(key, trial)
            shares.setdefault(key, own)
            counts[key] += 1
    if not counts:
        return []
    candidates = [key for key, _ in counts.most_common(max(_MOST_CANDIDATES, rows))]
    doubt: dict[_Need, float] = {}
    for key in candidates:
        for need, share in shares[key].items():
            doubt[need] = doubt.get(need, 0) + share * counts[key]
    own_shares = np.array([[shares[key].get(need, 0) for need in doubt] for key in candidates])
    meets = _chances(candidates, list(doubt))
    worth = meets * (np.array(list(doubt.values())) - (1 - _OWN_DOUBT) * own_shares)
    left, is_chosen = np.ones(len(doubt)), np.zeros(len(candidates), bool)
    chosen: list[Trial] = []
    for _ in range(min(rows, len(candidates))):
        best = int(np.where(is_chosen, -1, worth @ left).round(9).argmax())
        chosen.append(alike[candidates[best]])
        left, is_chosen[best] = left * (1 - meets[best]), True
    return chosen


def _needs(trial: Trial, settings: Settings) -> dict[_Need, float]:
    """Each with its share of the text's doubt, less the more needs there are: all must be met."""
    meaning, result = trial.meaning, trial.result

    def topic(fact: Fact) -> _Topic:
        slot, value = settings.slot(fact.slot), fact.value and fact.value.casefold()
        is_copied = value and slot.kind == COPIED and value not in slot.never_copied
        return _Topic(fact.act or meaning.act or "", fact.slot, "" if is_copied else value)

    acts = frozenset(map(_Topic, (meaning.act or "").split("&")))
    shape, before = acts.union(map(topic, meaning.facts)), frozenset[_Topic]()
    weights = {}
    for source in result.sources:
        said = (m.fact for m in result.mentions if m.start < source.end and m.end > source.start)
        topics = frozenset(map(topic, said))
        for reason in source.reasons:
            # A plain wording lacks words for its own fact; a risk often lies in the join.
            if not reason.risk:
                weights[_Need(reason.cause, topics or acts, shape)] = 1.0
            elif reason.risk >= _LEAST_RISK:
                weights[_Need(reason.cause, topics | before or acts, shape)] = reason.risk
        before = topics or before
    weights = weights or {_Need(trial.cause, shape, shape): 1.0}
    total = sum(weights.values()) * len(weights)
    return {need: weight / total for need, weight in weights.items()}


def _chances(rows: Sequence[frozenset[_Need]], needs: Sequence[_Need]) -> NDArray[np.float64]:
    """That a text for each of `rows`, given as its own needs, meets each of `needs`.

    Words are bound to their neighbours, so a text helps as far as the two inputs are alike: what
    the row lacks leaves a join unseen, and what it has besides gets into its phrases.
    """
    shapes = [next(iter(own)).shape for own in rows]
    shared = _overlaps(shapes, [need.shape for need in needs])
    likeness = shared**2 / np.outer([len(s) for s in shapes], [len(n.shape) for n in needs])
    held = _overlaps(shapes, [need.topics for need in needs])
    has_all = held == [len(need.topics) for need in needs]
    chances: NDArray[np.float64] = likeness * np.where(has_all, 1, _SOME_TOPICS * (held > 0))
    return _SAME_SHAPE * chances


def _overlaps(
    rows: Sequence[frozenset[_Topic]], columns: Sequence[frozenset[_Topic]]
) -> NDArray[np.float64]:
    """How many topics each of `rows` shares with each of `columns`."""
    holders = defaultdict(list)
    for place, topics in enumerate(rows):
        for topic in topics:
            holders[topic].append(place)
    counts = np.zeros((len(rows), len(columns)))
    for place, topics in enumerate(columns):
        for topic in topics:
            counts[holders[topic], place] += 1
    return counts
