"""What a model knows of its corpus without opening the copy of its pairs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from mountain.corpora.corpus import Corpus
from mountain.corpora.tables import REPEAT, column_key
from mountain.meaning import Fact, Meaning

_EXAMPLES = 5
_PAIRS_SAMPLED = 2_000


@dataclass(frozen=True)
class Summary:
    origin: str = ""
    fold: int | None = None
    acts: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()

    @classmethod
    def of(cls, corpus: Corpus) -> Summary:
        meanings = [pair.meaning for pair in corpus.train]
        acts = {act for meaning in meanings if meaning.act for act in meaning.act.split("&")}
        slots = {fact.slot for meaning in meanings for fact in meaning.facts}
        names = tuple(sorted(acts)), tuple(sorted(slots))
        return cls(corpus.origin, corpus.fold, *names, _examples(corpus), corpus.columns)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Summary:
        lists = [stored["acts"], stored["slots"], stored["examples"], stored.get("columns", ())]
        return cls(stored["origin"], stored["fold"], *(tuple(map(str, each)) for each in lists))

    def has_slot(self, name: str) -> bool:
        return column_key(name) in self._slots

    def respell(self, meaning: Meaning) -> Meaning:
        """Spell the act and slots as the corpus does: `Price Range` is `priceRange`."""
        if meaning.act and meaning.act not in self.acts:
            act = "&".join(map(self._respelled_act, meaning.act.split("&")))
            facts = (replace(f, act=f.act and self._respelled_act(f.act)) for f in meaning.facts)
            meaning = replace(meaning, act=act, facts=tuple(facts))
        if all(fact.slot in self._spellings for fact in meaning.facts):
            return meaning
        facts = (replace(fact, slot=self._respelled(fact)) for fact in meaning.facts)
        return replace(meaning, facts=tuple(facts))

    def _respelled(self, fact: Fact) -> str:
        """The items of a list of objects may have the slots that the corpus gives one thing."""
        if fact.slot in self._spellings:
            return fact.slot
        inner = fact.slot.rpartition(".")[2] if fact.group else fact.slot
        repeated = found[1] if (found := REPEAT.fullmatch(fact.slot)) else fact.slot
        keys = map(column_key, (fact.slot, inner, repeated))
        return next((self._slots[key] for key in keys if key in self._slots), fact.slot)

    def _respelled_act(self, act: str) -> str:
        return act if act in self.acts else self._acts.get(_act_key(act), act)

    @cached_property
    def _spellings(self) -> frozenset[str]:
        return frozenset(self.slots)

    @cached_property
    def _slots(self) -> Mapping[str, str]:
        return {column_key(slot): slot for slot in self.slots}

    @cached_property
    def _acts(self) -> Mapping[str, str]:
        return {_act_key(act): act for act in self.acts}


def _act_key(act: str) -> str:
    return column_key(act.lstrip("?"))


def _examples(corpus: Corpus) -> tuple[str, ...]:
    """A few training inputs of middling size, with as many different acts as there are."""
    sample = corpus.train[:: 1 + len(corpus.train) // _PAIRS_SAMPLED]
    by_act: dict[str | None, list[str]] = {}
    for pair in sample:
        if pair.source:
            by_act.setdefault(pair.meaning.act, []).append(pair.source)
    commonest = sorted(by_act.values(), key=len, reverse=True)[:_EXAMPLES]
    examples = []
    for position in range(_EXAMPLES if commonest else 0):
        turn, act = divmod(position, len(commonest))
        by_length = sorted(dict.fromkeys(commonest[act]), key=len)
        examples.append(by_length[len(by_length) * (_EXAMPLES + 1 - turn) // (2 * _EXAMPLES)])
    return tuple(dict.fromkeys(examples))
