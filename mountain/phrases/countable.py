"""Which items of an English list take "a": "a garage, solar panels and double glazing"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING

from mountain.text.english import DETERMINERS, singular
from mountain.text.lexicon import Tag, is_common_word, is_counted, readings

if TYPE_CHECKING:
    from mountain.language.annotation import Annotation

_ARTICLE = re.compile(r"(?<= )an? $")
# The share of all items that must have the article, or lack it, as their value mostly does.
_CONSISTENT = 0.9


def learn(annotations: Sequence[Annotation]) -> dict[str, dict[str, bool]]:
    """For each slot whose items have an article by what they are, and not by where they stand."""
    seen: dict[str, dict[str, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
    later: Counter[str] = Counter()
    for slot, value, has_article, is_first in _items(annotations):
        seen[slot][value][has_article] += 1
        later[slot] += has_article and not is_first
    found = {}
    for slot, values in seen.items():
        agreeing = sum(max(counts.values()) for counts in values.values())
        if later[slot] > 1 and agreeing >= _CONSISTENT * sum(c.total() for c in values.values()):
            found[slot] = {value: c[True] > c[False] for value, c in sorted(values.items())}
    return found


def _items(annotations: Sequence[Annotation]) -> Iterator[tuple[str, str, bool, bool]]:
    for draft in (annotation.draft for annotation in annotations):
        for site in (site for site in draft.sites.values() if site.facts and not site.aspect):
            before = "".join(draft.text[max(site.start - 8, 0) : site.start].lower().split()[-1:])
            if before in DETERMINERS - {"a", "an"}:
                continue
            leads = (f" {before} ", *site.joiners)
            for place, (fact, lead) in enumerate(zip(site.facts, leads, strict=False)):
                yield fact.slot, fact.value or "", bool(_ARTICLE.search(lead)), not place


def takes_article(value: str, known: Mapping[str, bool]) -> bool:
    """A new value goes as those that end in its noun do, or else by that noun."""
    if value in known:
        return known[value]
    noun = _noun(value)
    if alike := [has_article for each, has_article in known.items() if _noun(each) == noun]:
        return 2 * sum(alike) > len(alike)
    has_masses = any(singular(_noun(each)) == _noun(each) for each in known if not known[each])
    may_be_mass = noun.endswith("ing") or has_masses and is_common_word(noun)
    return singular(noun) == noun and (is_counted(noun) or not may_be_mass)


def is_plural(said: str) -> bool:
    noun = _noun(said)
    is_small = said.islower() and singular(noun) != noun
    return is_small and min(readings(noun), key=itemgetter(1))[0] == (Tag.PLURAL,)


def without_article(joiner: str) -> str:
    return _ARTICLE.sub("", joiner)


def _noun(value: str) -> str:
    return re.split("[ _]", re.split("[ _](?:of|with|for)[ _]", value.lower())[0])[-1]
