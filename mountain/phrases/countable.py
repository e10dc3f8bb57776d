"""Which English values take "a": "a garage, solar panels and double glazing"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from mountain.text.english import DETERMINERS, head_of, is_noun_like, singular
from mountain.text.lexicon import Tag, is_adjective, is_common_word, is_counted, is_past, readings

if TYPE_CHECKING:
    from mountain.language.annotation import Annotation

_ARTICLE = re.compile(r"(?<= )an? $")
_MASS = frozenset(
    ("weather", "traffic", "congestion", "maintenance", "furniture", "equipment", "luggage")
    + ("baggage", "information", "advice", "software", "hardware", "parking", "flooding")
    + ("damage", "vandalism", "insurance", "cash", "electricity", "fiction", "music", "access")
    + ("accommodation", "transport", "research", "news", "assistance", "knowledge", "evidence")
    + ("storage", "drainage", "coverage", "mileage", "postage", "signage")
)
# The endings of nouns that are not counted, unless the lexicon has their plural.
_ABSTRACT = ("ing", "therapy", "ware", "etry")
# The share of all items that must have the article, or lack it, as their value mostly does.
_CONSISTENT = 0.9
_LEAST_PART = 3


class _Item(NamedTuple):
    """`lead` is the word before it and its article; a list's later items have none."""

    value: str
    has_article: bool
    lead: str


def learn(annotations: Sequence[Annotation]) -> dict[str, dict[str, bool]]:
    """For each slot whose items have an article by what they are, and not by where they stand."""
    items: dict[str, list[_Item]] = defaultdict(list)
    for slot, item in _items(annotations):
        items[slot].append(item)
    found = {}
    for slot, own in items.items():
        seen: dict[str, Counter[bool]] = defaultdict(Counter)
        for item in own:
            seen[item.value][item.has_article] += 1
        agreeing = sum(max(counts.values()) for counts in seen.values())
        if agreeing >= _CONSISTENT * len(own) and _show_a_choice(own):
            found[slot] = {value: c[True] > c[False] for value, c in sorted(seen.items())}
    return found


def _show_a_choice(items: Sequence[_Item]) -> bool:
    """Either lists repeat the article, or one word leads to some nouns with it and some without."""
    leads = [
        {item.lead for item in items if item.has_article == has and item.value.islower()}
        for has in (True, False)
    ]
    is_repeated = sum(item.has_article for item in items if not item.lead) > 1
    return is_repeated or bool(leads[0] & leads[1])


def _items(annotations: Sequence[Annotation]) -> Iterator[tuple[str, _Item]]:
    for draft in (annotation.draft for annotation in annotations):
        for site in (site for site in draft.sites.values() if site.facts and not site.aspect):
            if (site.facts[0].value or "").isdigit():
                continue
            *_, earlier, last = ".", ".", *draft.text[max(site.start - 20, 0) : site.start].split()
            following = "".join(draft.text[site.end : site.end + 20].split()[:1]).rstrip(".,")
            if last.lower() in DETERMINERS - {"a", "an"} or is_noun_like(following):
                continue
            has_article = last.lower() in ("a", "an")
            articles = (has_article, *(bool(_ARTICLE.search(each)) for each in site.joiners))
            for place, (fact, has) in enumerate(zip(site.facts, articles, strict=False)):
                lead = "" if place else earlier if has else last
                yield fact.slot, _Item(fact.value or "", has, lead)


def takes_article(value: str, known: Mapping[str, bool]) -> bool:
    """A new value goes as those that end in its noun do, or else by that noun."""
    if value in known:
        return known[value]
    noun = _noun(value)
    if alike := [has_article for each, has_article in known.items() if _noun(each) == noun]:
        return 2 * sum(alike) > len(alike)
    seen = Counter(known[each] for each in known if singular(_noun(each)) == _noun(each))
    if seen[True] < (1 - _CONSISTENT) * seen.total():
        return False  # A recipe has "lemon", though lemons can be counted.
    may_be_mass = noun.endswith("ing") or seen[False] and is_common_word(noun)
    # A compound is counted as its last part is: "treehouse", "outbuilding".
    tails = (noun[at:] for at in range(len(noun) - _LEAST_PART) if not at or _is_word(noun[:at]))
    return singular(noun) == noun and (any(map(is_counted, tails)) or not may_be_mass)


def _is_word(part: str) -> bool:
    return len(part) >= _LEAST_PART and is_common_word(part)


def is_plural(said: str) -> bool:
    noun = _noun(said)
    is_small = said.islower() and singular(noun) != noun
    return is_small and min(readings(noun), key=itemgetter(1))[0] == (Tag.PLURAL,)


def is_quality(said: str) -> bool:
    """Whether its words end in an adjective or a participle. One alone may be a noun: "annual"."""
    _, space, last = said.casefold().rpartition(" ")
    is_described = is_adjective(last) or last.endswith("ed") and is_past(last)
    return bool(space) and is_described and not is_counted(last)


def is_mass(said: str) -> bool:
    noun = _noun(said)
    is_abstract = noun.endswith(_ABSTRACT) and len(noun) > 5 + noun.endswith("ing")
    return said.islower() and (noun in _MASS or is_abstract and not is_counted(noun))


def without_article(joiner: str) -> str:
    return _ARTICLE.sub("", joiner)


def _noun(value: str) -> str:
    return head_of(value.lower())
