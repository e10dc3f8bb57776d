"""A column that does the work of an act, as an order's status does: it decides what is told."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from mountain.language.predicates import Kind, Variable
from mountain.language.settings import PARAPHRASED, Settings
from mountain.language.situation import Situation

_NEARLY_ALL = 0.9
# In standard deviations of the G statistic; and the least information, in nats, that it must give.
_BEYOND_CHANCE, _LEAST_INFORMATION = 3.0, 0.2


def governing_slots(situations: Collection[Situation], settings: Settings) -> Iterator[str]:
    """Worded slots that nearly every input has, whose value decides which other slots it has."""
    rows = [each for each in situations if not (each.act or each.group or each.subject)]
    given = Counter(slot for each in rows for slot in each.own)
    optional = sorted(slot for slot, count in given.items() if count < _NEARLY_ALL * len(rows))
    for slot in sorted(given.keys() - optional):
        if settings.slot(slot).kind != PARAPHRASED:
            continue
        by_value: dict[object, list[Situation]] = defaultdict(list)
        for each in rows:
            by_value[each[Variable(Kind.VALUE, slot)]].append(each)
        statistic = 0.0
        for own in by_value.values():
            counts = Counter(other for each in own for other in each.own)
            for other in optional:
                rate = given[other] / len(rows)
                cells = (counts[other], rate), (len(own) - counts[other], 1 - rate)
                statistic += sum(2 * n * math.log(n / len(own) / p) for n, p in cells if n)
        freedom = (len(by_value) - 1) * len(optional)
        least = max(_BEYOND_CHANCE * math.sqrt(2 * freedom), 2 * _LEAST_INFORMATION * len(rows))
        if statistic - freedom > least:
            yield slot
