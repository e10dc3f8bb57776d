"""The few complete texts among which the default model's n-gram weights choose."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mountain.limits import MAX_RISK
from mountain.meaning import Meaning
from mountain.phrases.features import ngrams
from mountain.phrases.realiser import PhraseRealiser


class Entry(NamedTuple):
    text: str
    score: float
    ngrams: Mapping[str, int]


class Shortlister(PhraseRealiser):
    """An n-best list will not do: its search is wider, and finds texts that no user gets."""

    def shortlist(self, meaning: Meaning) -> Sequence[Entry]:
        """Best first. It has the same entries under any n-gram weights, if there are some."""
        source, _ = self._source(meaning, None)
        entries: dict[str, Entry] = {}
        if not self._results.approved(source, ()):
            for each in self._recalled(source, MAX_RISK, 1):
                if result := self._results.of(source, each, MAX_RISK, ()):
                    found = ngrams(step.phrase for step in each.steps)
                    entries.setdefault(result.text, Entry(result.text, each.score, found))
        return list(entries.values()) or [Entry(self.realise(meaning, 1)[0].text, 0.0, {})]
