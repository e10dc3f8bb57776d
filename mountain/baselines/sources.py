"""What the encoder reads. A record is planned into sentences; any other input is read whole."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mountain.baselines import delexicalisation
from mountain.baselines.delexicalisation import Entry
from mountain.baselines.planner import Plan, Planner
from mountain.baselines.token_sentences import entries_to_plan, token_sentences
from mountain.meaning import Meaning, Pair
from mountain.options import Options

# A position is a token and, where the wording may depend on it, a value; else an empty string.
Source = tuple[tuple[str, str], ...]

# A copied slot with so few values, each seen so often, is a closed class with wordings of its own.
_MOST_CLOSED_VALUES, _FEWEST_EXAMPLES = 12, 5


@dataclass(frozen=True, slots=True)
class Segment:
    """A source, and the delexicalised text that the network learns to write for it."""

    source: Source
    target: tuple[str, ...]


@dataclass(frozen=True)
class PlannedSources:
    """The paper's design: the encoder reads one token sentence at a time, and no values."""

    uncopied: frozenset[str]
    planner: Planner
    cutoff: int
    stochastic: bool
    seed: int

    @classmethod
    def under(cls, options: Options, uncopied: frozenset[str], planner: Planner) -> PlannedSources:
        stochastic = options.planner == "stochastic"
        return cls(uncopied, planner, options.cutoff or 1, stochastic, options.seed)

    def copied(self, meaning: Meaning) -> list[Entry]:
        return entries_to_plan(meaning, self.uncopied)

    def plan(self, meaning: Meaning) -> Plan:
        tokens = [entry.placeholder for entry in self.copied(meaning)]
        return self.planner.plan(tokens, stochastic=self.stochastic, seed=self.seed)

    def sources(self, meaning: Meaning) -> list[Source]:
        return [_without_values(tokens) for tokens in self.plan(meaning)]

    def segments(self, pair: Pair) -> list[Segment]:
        sentences = token_sentences(pair, self.uncopied, self.cutoff)
        return [Segment(_without_values(each.tokens), each.words) for each in sentences]


@dataclass(frozen=True)
class WholeSources:
    """One source an input. Of the copied values, the encoder reads only those in `shown`."""

    uncopied: frozenset[str]
    shown: frozenset[str]

    def copied(self, meaning: Meaning) -> list[Entry]:
        return delexicalisation.copied(delexicalisation.numbered_entries(meaning), self.uncopied)

    def sources(self, meaning: Meaning) -> list[Source]:
        ordered = sorted(
            delexicalisation.numbered_entries(meaning),
            key=lambda entry: (entry.fact.group, entry.placeholder),
        )
        facts = [(entry.placeholder, self._value(entry)) for entry in ordered]
        return [((f"act {meaning.act or ''}", ""), *facts, *_without_values(meaning.tokens))]

    def segments(self, pair: Pair) -> list[Segment]:
        (source,) = self.sources(pair.meaning)
        (sentence,) = delexicalisation.delexicalise([pair.text], self.copied(pair.meaning))
        return [Segment(source, sentence.words)]

    def _value(self, entry: Entry) -> str:
        token = value_token(entry)
        return token if entry.slot in self.uncopied or token in self.shown else ""


def _without_values(tokens: Iterable[str]) -> Source:
    return tuple((token, "") for token in tokens)


def value_token(entry: Entry) -> str:
    return f"{entry.slot} = {(entry.fact.value or '').casefold()}"


def shown_values(pairs: Sequence[Pair]) -> frozenset[str]:
    """The values that bear on the wording even where they are copied.

    Those of an ordered input (which the text compares), of a closed class, and those that texts
    paraphrase. A name is hidden, or the network would learn the facts that went with it.
    """
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    spelled: Counter[str] = Counter()
    shown = set()
    for pair in pairs:
        for entry, said in delexicalisation.spelled_out(pair):
            token = value_token(entry)
            seen[entry.slot][token] += 1
            spelled[token] += said
            if entry.fact.group or not entry.fact.value:
                shown.add(token)
    for counts in seen.values():
        closed = len(counts) <= _MOST_CLOSED_VALUES
        shown.update(
            token
            for token, count in counts.items()
            if count >= _FEWEST_EXAMPLES
            and (closed or delexicalisation.is_seldom(spelled[token], count))
        )
    return frozenset(shown)
