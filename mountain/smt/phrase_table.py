"""The phrase table: the translations of each source phrase.

It is a line of text for each source phrase, in memory as on disk, and a line is parsed only when
its phrase is looked up. So a model loads at once, and a trained one equals a loaded one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from mountain.errors import ModelError

# Words hold no whitespace and no bar, so neither separator can occur in a field.
_BETWEEN_PAIRS = "\t"
_BETWEEN_FIELDS = "|"
_LAST_LINE = "|end|"

# As in Moses, a pair that has no reordering scores costs nothing in any orientation.
NO_REORDERING: tuple[float, ...] = (1.0,) * 6


@dataclass(frozen=True, slots=True)
class PhrasePair:
    """Two phrases of escaped words, with spaces between the words.

    `translation` is p(f|e), lex(f|e), p(e|f), lex(e|f). `reordering` is the probability of
    monotone, swap and discontinuous towards the previous phrase, then towards the next.
    `alignment` and `counts`, c(e) c(f) c(f,e), are as Moses writes them; decoding reads neither.
    """

    source: str
    target: str
    translation: tuple[float, ...]
    reordering: tuple[float, ...]
    alignment: str = ""
    counts: str = ""


class PhraseTable:
    def __init__(self, rows: Mapping[str, str]) -> None:
        self._rows = rows
        self.longest_source = max((source.count(" ") + 1 for source in rows), default=1)

    @classmethod
    def from_pairs(cls, pairs: Iterable[PhrasePair]) -> PhraseTable:
        entries = defaultdict(list)
        for pair in pairs:
            entries[pair.source].append(_entry(pair))
        return cls({source: _BETWEEN_PAIRS.join(row) for source, row in entries.items()})

    @classmethod
    def load(cls, path: Path) -> PhraseTable:
        try:
            with path.open(encoding="utf-8", newline="\n") as lines:
                rows = dict(line[:-1].split(_BETWEEN_PAIRS, 1) for line in lines)
            del rows[_LAST_LINE]
        except FileNotFoundError:
            raise ModelError(f"{path} is missing") from None
        except (OSError, ValueError, KeyError) as error:
            raise ModelError(f"{path} is damaged: it is not a whole phrase table") from error
        return cls(rows)

    def save(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            for source, row in (*self._rows.items(), (_LAST_LINE, "")):
                file.write(f"{source}{_BETWEEN_PAIRS}{row}\n")

    def __contains__(self, source: str) -> bool:
        return source in self._rows

    def __len__(self) -> int:
        return sum(row.count(_BETWEEN_PAIRS) + 1 for row in self._rows.values())

    def __iter__(self) -> Iterator[PhrasePair]:
        for source in self._rows:
            yield from self.translations(source)

    def translations(self, source: str) -> list[PhrasePair]:
        try:
            return [_pair(source, entry) for entry in self._rows[source].split(_BETWEEN_PAIRS)]
        except ValueError as error:
            raise ModelError(f"the phrase table is damaged at the phrase {source!r}") from error


def format_scores(scores: Iterable[float]) -> str:
    """Six significant digits, as in Moses' tables."""
    return " ".join([f"{score:g}" for score in scores])


def _entry(pair: PhrasePair) -> str:
    scores = format_scores(pair.translation + pair.reordering)
    return _BETWEEN_FIELDS.join((pair.target, scores, pair.alignment, pair.counts))


def _pair(source: str, entry: str) -> PhrasePair:
    target, numbers, alignment, counts = entry.split(_BETWEEN_FIELDS)
    scores = tuple(map(float, numbers.split()))
    if len(scores) != 10:
        raise ValueError(f"{len(scores)} scores")
    return PhrasePair(source, target, scores[:4], scores[4:], alignment, counts)
