"""Lexical weights (Koehn 2010, section 5.3.3): how well a phrase translates word by word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from mountain.smt.alignment import AlignedPair

# What an unaligned word is linked to. No word is empty.
_NULL = ""


class WordTranslations:
    """The share of a word's links that go to each word of the other side."""

    def __init__(self, pairs: Iterable[AlignedPair]) -> None:
        linked: Counter[tuple[str, str]] = Counter()
        for pair in pairs:
            sources = {source for source, _ in pair.links}
            targets = {target for _, target in pair.links}
            linked.update((pair.source[s], pair.target[t]) for s, t in pair.links)
            linked.update((w, _NULL) for s, w in enumerate(pair.source) if s not in sources)
            linked.update((_NULL, w) for t, w in enumerate(pair.target) if t not in targets)
        source_totals: Counter[str] = Counter()
        target_totals: Counter[str] = Counter()
        for (source, target), count in linked.items():
            source_totals[source] += count
            target_totals[target] += count
        self._given_source = {(s, t): n / source_totals[s] for (s, t), n in linked.items()}
        self._given_target = {(t, s): n / target_totals[t] for (s, t), n in linked.items()}

    def weights(self, pair: AlignedPair) -> tuple[float, float]:
        """lex(f|e) and lex(e|f) of a phrase pair."""
        inverse_links = [(target, source) for source, target in pair.links]
        return (
            _weight(self._given_target, pair.target, pair.source, inverse_links),
            _weight(self._given_source, pair.source, pair.target, pair.links),
        )


def _weight(
    probability: dict[tuple[str, str], float],
    given: Sequence[str],
    predicted: Sequence[str],
    links: Iterable[tuple[int, int]],
) -> float:
    totals = [0.0] * len(predicted)
    counts = [0] * len(predicted)
    for cause, effect in links:
        totals[effect] += probability[given[cause], predicted[effect]]
        counts[effect] += 1
    weight = 1.0
    for word, total, count in zip(predicted, totals, counts, strict=True):
        weight *= total / count if count else probability[_NULL, word]
    return weight
