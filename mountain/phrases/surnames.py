"""Whom a graph's text may call by surname, once it has named them in full."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set

from mountain.text.english import is_personal
from mountain.text.names import label_of

# "Jo Ng", "Jo F. Ng", "Pieter van Loon". Of three names, the second may be part of the surname.
_NAME = re.compile(
    r"(\w+) (?:\w\. )?((?i:(?:van|von|de|da|di|del|der|le|la) )*(?:O['’])?\w[^\W\dA-Z][\w-]*)"
)
_RANKS = ("Pope", "Saint", "King", "Queen", "Prince", "Princess", "Sir", "Dame")
_ENOUGH = 3
# A role is a person's if this share of those who have it are known to be people.
_MOSTLY = 0.5


def surname(name: str) -> str:
    found = _NAME.fullmatch(name)
    is_name = (
        found and found[1].istitle() and found[1] not in _RANKS and found[2] not in ("Jr", "Sr")
    )
    return found[2] if found and is_name and name.split()[-1][0].isupper() else ""


def learn(texts: Iterable[tuple[str, Mapping[str, Set[str]]]]) -> frozenset[str]:
    """The roles of people, if writers would as soon use a surname as repeat a name.

    Each text comes with the roles of its entities, by name.
    """
    roles: dict[str, set[str]] = {}
    again: Counter[bool] = Counter()
    for text, entities in texts:
        for name, own in entities.items():
            roles.setdefault(name, set()).update(own)
            if (short := surname(name)) and _is_a_person(own):
                later = text.partition(name)[2]
                again[False] += name in later
                again[True] += bool(re.search(rf"\b{re.escape(short)}\b", later.replace(name, "")))
    if again[True] < max(_ENOUGH, again[False]):
        return frozenset()
    counts = Counter(role for own in roles.values() for role in own)
    people = Counter(role for own in roles.values() if _is_a_person(own) for role in own)
    return frozenset(role for role, count in people.items() if count >= _MOSTLY * counts[role])


def _is_a_person(roles: Set[str]) -> bool:
    return any(role.startswith("subject") and is_personal(label_of(role)) for role in roles)
