"""English slots that are said by adjectives, of which a good writer seldom uses one twice."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from mountain.language.clauses import home
from mountain.language.delexicalise import Draft
from mountain.language.markers import normal
from mountain.language.sampling import spread
from mountain.language.settings import PARAPHRASED
from mountain.language.source import Unit
from mountain.meaning import Fact, Pair
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import Tag, is_adjective
from mountain.text.names import label_of
from mountain.text.words import GLUE, is_glued, plain

# Enough texts to judge a slot by; and the share of its texts or values that is most of them.
_SAMPLE, _MOST = 300, 0.6
# The log likelihood ratio from which the adjectives that do recur keep to their values.
_KEPT = 2.5
# The count given to a place that a slot never had; and an adverb's share of an adjective's odds.
_UNSEEN, _ADVERB = 0.3, 0.3
_MODIFIERS = frozenset((Tag.ADJECTIVE, Tag.ADVERB))
_VERBS = (Tag.VERB, Tag.PARTICIPLE, Tag.GERUND)
_Uses = Callable[[str, Unit], int]
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")


def _are_qualities(values: Collection[str]) -> bool:
    """As `poor` and `very_good` are."""
    last = [label_of(value).lower().rpartition(" ")[2] for value in values]
    return len(last) > 1 and sum(map(is_adjective, last)) > _MOST * len(last)


def voice(name: str, pairs: Sequence[Pair]) -> bool:
    return _voice(name, [(pair.meaning.facts, pair.text) for pair in spread(pairs, _SAMPLE)])


def _voice(name: str, examples: Sequence[tuple[Sequence[Fact], str]]) -> bool:
    """Whether most texts have an adjective that no text has with another of the slot's values."""
    values: list[str] = []
    rows: dict[str, list[int]] = defaultdict(list)
    copied = {w for facts, _ in examples for f in facts for w in _words(label_of(f.value or ""))}
    for facts, text in examples:
        if own := [normal(fact.value) for fact in facts if fact.slot == name]:
            for word in filter(is_adjective, _words(text) - copied):
                rows[word].append(len(values))
            values.append(own[0])
    distinct = set(map(tuple, rows.values()))
    kept = [own for own in distinct if len({values[row] for row in own}) == 1]
    if len({row for own in kept for row in own}) < _MOST * len(values):
        return False
    shares = [count / len(values) for count in Counter(values).values()]
    by_chance = math.fsum(s ** len(own) for own in distinct if len(own) > 1 for s in shares)
    seen = sum(len(own) > 1 for own in kept)
    is_beyond = seen > by_chance and seen * math.log(seen / by_chance) - seen + by_chance > _KEPT
    return is_beyond or _are_qualities(set(values))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def qualities(drafts: Sequence[Draft]) -> frozenset[str]:
    """The worded slots whose values are adjectives, or marks that adjectives stand for."""
    values: dict[str, set[str]] = defaultdict(set)
    for unit in (unit for draft in drafts for unit in draft.source.units):
        if unit.facts and unit.situation.settings.slot(unit.slot).kind == PARAPHRASED:
            values[unit.slot].add(unit.value)
    sample = spread(drafts, _SAMPLE)
    examples = [([f for unit in d.source.units for f in unit.facts], d.text) for d in sample]
    return frozenset(
        slot
        for slot, own in values.items()
        if _are_qualities(own) or "".join(own).isdecimal() and _voice(slot, examples)
    )


class Epithets:
    """An adjective that says nothing else says a quality whose known words stand in such places."""

    def __init__(self, cored: Iterable[tuple[Draft, Mapping[Unit, range]]]) -> None:
        self._places: dict[str, Counter[str]] = defaultdict(Counter)
        for draft, cores in cored:
            sited = {site.unit: draft.extent(at) for at, site in draft.sites.items() if site.unit}
            for unit, core in (*sited.items(), *cores.items()) if draft.tags else ():
                if not _MODIFIERS.isdisjoint(draft.tags[core.start : core.stop]):
                    self._places[unit.slot].update(["", *_neighbours(draft, core)])

    def add(
        self, draft: Draft, cores: dict[Unit, range], units: Iterable[Unit], uses: _Uses
    ) -> None:
        """The likeliest pairs of a unit and an adjective go first."""
        taken = draft.taken(cores.values())
        worded = {core.start for core in cores.values()}
        spare = [
            run
            for run in _adjectives(draft)
            if taken.isdisjoint(run) and (run.stop not in worded or _is_adjective(draft, run.stop))
        ]
        homes = {unit: home(draft, unit) for unit in units}
        offers = [
            (self.fit(unit, draft, run) * count, unit, run)
            for unit, named in homes.items()
            for run in spare
            if (count := 1 if len(run) > 1 else uses(plain(draft.words[run.start]), unit))
            if not named or run.start in named[0]
        ]
        for _, unit, run in sorted(offers, key=lambda offer: -offer[0]):
            if unit not in cores and run not in cores.values():
                cores[unit] = run

    def fit(self, unit: Unit, draft: Draft, run: range) -> float:
        seen, share = self._places[unit.slot], _ADVERB if _is_manner(draft, run.start) else 1
        places = _neighbours(draft, run)
        return share * math.prod((seen[each] + _UNSEEN) / (seen[""] + 1) for each in places)


def _is_adjective(draft: Draft, at: int) -> bool:
    return draft.tags[at] is Tag.ADJECTIVE


def _is_manner(draft: Draft, at: int) -> bool:
    """ "Worked tirelessly in", but not "fairly cheap"."""
    is_adverb = draft.tags[at] is Tag.ADVERB and draft.words[at].endswith("ly")
    return is_adverb and draft.junctures[at + 1].is_whole and draft.tags[at - 1] in _VERBS


def _adjectives(draft: Draft) -> Iterator[range]:
    """A compound is one: "run-of-the-mill"."""
    words, start = draft.words, 0
    for stop in range(1, len(words) + 1):
        if stop == len(words) or not (
            is_glued(words[stop]) and GLUE + "-" in words[stop - 1 : stop + 1]
        ):
            said = "".join(map(plain, words[start:stop]))
            is_tagged = _is_adjective(draft, start) or _is_manner(draft, start)
            if is_adjective(said) or is_tagged and said not in FUNCTION_WORDS:
                yield range(start, stop)
            start = stop


def _neighbours(draft: Draft, core: range) -> tuple[str, str]:
    def name(at: int) -> str:
        if at in draft.sites:
            return "".join(fact.slot for fact in draft.sites[at].facts[:1])
        return plain(draft.words[at]) if 0 <= at < len(draft.words) else "."

    return f"{name(core.start - 1)} _", f"_ {name(core.stop)}"
