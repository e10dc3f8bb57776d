"""How much a text teaches: one that rewords a value gives phrases that fit no other value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from mountain.language.settings import COPIED, Settings
from mountain.meaning import Meaning, Pair
from mountain.values.style import TEXT

# A text counts for 1 / (1 + x) of a row. Each value that it rewords adds the first to x, and each
# further item of a list, which writers may scatter, the second.
_REWORDED, _FURTHER_ITEM = 1.5, 0.2


class Copying:
    """How often the writers of `pairs` copy each value as it stands."""

    def __init__(self, pairs: Sequence[Pair], settings: Settings) -> None:
        self._settings = settings
        self._given: Counter[str | tuple[str, str]] = Counter()
        self._reworded: Counter[str | tuple[str, str]] = Counter()
        for pair in pairs:
            for slot, value in self._values(pair.meaning):
                self._given.update([slot, (slot, value)])
            for slot, value in self._missing(pair):
                self._reworded.update([slot, (slot, value)])

    def found(self, pair: Pair) -> float:
        """The part of a row that this one counts for."""
        return self._worth(pair.meaning, len(self._missing(pair)))

    def expected(self, meaning: Meaning) -> float:
        """The same for a text that is yet to be written."""
        return self._worth(meaning, sum(self._chance(*each) for each in self._values(meaning)))

    def _worth(self, meaning: Meaning, reworded: float) -> float:
        slots = [slot for slot, _ in self._values(meaning)]
        return 1 / (1 + _REWORDED * reworded + _FURTHER_ITEM * (len(slots) - len(set(slots))))

    def _chance(self, slot: str, value: str) -> float:
        """That the value is reworded, smoothed by its slot's. A new slot's is taken to be."""
        usual = (self._reworded[slot] + 1) / (self._given[slot] + 1)
        return (self._reworded[slot, value] + usual) / (self._given[slot, value] + 1)

    def _missing(self, pair: Pair) -> list[tuple[str, str]]:
        text = _plain(pair.text)
        return [(slot, value) for slot, value in self._values(pair.meaning) if value not in text]

    def _values(self, meaning: Meaning) -> Iterator[tuple[str, str]]:
        """Of the slots that copy text. Numbers and dates are found in any form."""
        for fact in meaning.facts:
            slot = self._settings.slot(fact.slot)
            if fact.value and (slot.kind, slot.type) == (COPIED, TEXT):
                items = fact.value.split(slot.separator) if slot.separator else [fact.value]
                yield from ((fact.slot, _plain(item)) for item in items)


def _plain(text: str) -> str:
    return text.replace("_", " ").strip().casefold()
