"""Phrases for links that no text showed, by analogy with those that some did.

If sentences start "it opens at {time}" and "it costs {price}", and a name is followed by "opens at
{time}" and "costs {price}", then "it" stands in for the name, and can take its other phrases too.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from mountain.language.delexicalise import is_placeholder
from mountain.language.source import END
from mountain.phrases.extraction import Words

# For a token's name and the link before it, how often each phrase was used.
Links = dict[tuple[str, str], dict[Words, int]]

_MOST_LEADS = 2
_MOST_PHRASES = 3


def analogies(links: Links) -> Iterator[tuple[str, str, Words, Words]]:
    """A token's name, a link that it lacks, leading words, and the phrase to follow them."""
    names_after: dict[str, list[str]] = defaultdict(list)
    for name, link in links:
        if name != END:
            names_after[link].append(name)
    for link, stand_ins in _stand_ins(links).items():
        ranked = sorted(stand_ins, key=lambda key: (-len(stand_ins[key]), len(key[0]), key))
        made: dict[str, int] = defaultdict(int)
        for lead, other in ranked:
            # One shared phrase may be chance, but a sentence needs some way to open.
            if len(stand_ins[lead, other]) < (1 if link.startswith("<") and lead else 2):
                continue
            for name in names_after[other]:
                if (name, link) not in links and name != link and made[name] < _MOST_LEADS:
                    made[name] += 1
                    phrases = links[name, other]
                    for words in sorted(phrases, key=lambda w: -phrases[w])[:_MOST_PHRASES]:
                        yield name, link, lead, words


def _stand_ins(links: Links) -> Mapping[str, Mapping[tuple[Words, str], set[str]]]:
    """For each link: leading words, the link that they stand in for, and the tokens that show it."""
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
