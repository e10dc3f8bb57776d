"""A record's tokens, and the token sentences of its text (section 3.1)."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from mountain.baselines import people
from mountain.baselines.delexicalisation import Entry, Sentence, copied, delexicalise, entries
from mountain.baselines.planner import Plan, Planner
from mountain.meaning import Meaning, Pair


def entries_to_plan(meaning: Meaning, uncopied: frozenset[str]) -> list[Entry]:
    """The copied values, less the parts of the name, which the name itself says."""
    parts = people.parts_of_name(meaning)
    return [entry for entry in copied(entries(meaning), uncopied) if entry.fact not in parts]


def token_sentences(pair: Pair, uncopied: frozenset[str], cutoff: int = 1) -> list[Sentence]:
    """The sentences of a text, one a line, that hold at least `cutoff` values."""
    parts = people.parts_of_name(pair.meaning)
    wanted = [
        replace(entry, placeholder=people.NAME_TOKEN) if entry.fact in parts else entry
        for entry in copied(entries(pair.meaning), uncopied)
    ]
    sentences = delexicalise(pair.text.split("\n"), wanted)
    return [sentence for sentence in sentences if len(sentence.tokens) >= cutoff]


def reference_plan(pair: Pair, uncopied: frozenset[str], cutoff: int = 1) -> Plan:
    return [sentence.tokens for sentence in token_sentences(pair, uncopied, cutoff)]


def estimate_planner(pairs: Iterable[Pair], uncopied: frozenset[str], cutoff: int = 1) -> Planner:
    plans = (reference_plan(pair, uncopied, cutoff) for pair in pairs)
    return Planner.estimate(plans, people.NAME_TOKEN)
