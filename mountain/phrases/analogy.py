"""Phrases for links that no text showed, by analogy with those that some did.

If sentences start "it opens at {time}" and "it costs {price}", and a name is followed by "opens at
{time}" and "costs {price}", then "it" stands in for the name, and can take its other phrases too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mountain.language.delexicalise import is_placeholder
from mountain.language.source import END
from mountain.phrases.extraction import Words

# For a token's name and the link before it, how often each phrase was used.
Links = dict[tuple[str, str], dict[Words, int]]

_MOST_LEADS = 2
_MOST_PHRASES = 3


class Analogy(NamedTuple):
    """On `link`, say the token `name` with `words`, which are made from the phrase `model`.

    It is `sure` if more than one token shows the likeness.
    """

    name: str
    link: str
    words: Words
    model: Words
    sure: bool


def analogies(links: Links) -> Iterator[Analogy]:
    names_after: dict[str, list[str]] = defaultdict(list)
    for name, link in links:
        if name != END:
            names_after[link].append(name)
    made: Counter[tuple[str, str]] = Counter()
    equivalences = _equivalences(links)
    # Such as "and": a phrase that already has its lead takes no other.
    joiners = {lead[0] for link, lead, _, _ in equivalences if lead and not link.startswith("<")}
    for link, lead, other, sure in equivalences:
        # The lead is put on for one link, and taken off for the other.
        ways = ((link, other, lead, ()), (other, link, (), lead))
        for target, source, put, taken in (
            ways if sure or (link.startswith(END) and len(lead) == 1) else ways[:1]
        ):
            for name in names_after[source]:
                if (name, target) in links or name == target or made[name, target] >= _MOST_LEADS:
                    continue
                phrases = links[name, source]
                fitting = [
                    words
                    for words in phrases
                    if words[: len(taken)] == taken and not (put and words[0] in joiners)
                ]
                made[name, target] += bool(fitting)
                for words in sorted(fitting, key=lambda w: -phrases[w])[:_MOST_PHRASES]:
                    if words[len(taken) :]:
                        yield Analogy(name, target, put + words[len(taken) :], words, sure)


def _equivalences(links: Links) -> list[tuple[str, Words, str, bool]]:
    """A link with leading words, and another that takes the same phrases; the surest first."""
    found = [
        (-len(names), len(lead), link, lead, other)
        for link, stand_ins in _stand_ins(links).items()
        for (lead, other), names in stand_ins.items()
        # One shared phrase may be chance, but a sentence needs some way to open.
        if len(names) >= (1 if link.startswith("<") else 2)
    ]
    return [(link, lead, other, support < -1) for support, _, link, lead, other in sorted(found)]


def _stand_ins(links: Links) -> Mapping[str, Mapping[tuple[Words, str], set[str]]]:
    """For each link: leading words, the link they stand in for, and the tokens that show it."""
    links_of: dict[tuple[str, Words], list[str]] = defaultdict(list)
    for (name, link), phrases in links.items():
        for words in phrases:
            if name != END and not link.startswith("<"):
                links_of[name, words].append(link)
    found: dict[str, dict[tuple[Words, str], set[str]]] = defaultdict(lambda: defaultdict(set))
    for (name, link), phrases in links.items():
        for words in phrases:
            for cut in range(int(link.startswith("<")), len(words)):
                if any(map(is_placeholder, words[:cut])):
                    break
                for other in links_of.get((name, words[cut:]), ()):
                    if other != link:
                        found[link][words[:cut], other].add(name)
    return found
