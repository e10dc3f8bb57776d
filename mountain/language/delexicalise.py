"""Replacing the values in a text by placeholders, and cutting the rest into words."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mountain.language.settings import COPIED, Settings
from mountain.language.source import Source, Token
from mountain.language.values import exact_occurrences, fold, loose_occurrences
from mountain.meaning import Fact
from mountain.text.words import GLUE, bare, is_glued, is_stop, split_chunk

_CHUNK = re.compile(r"\S+")
_LIST_GAP = re.compile(r"\s*[,;/&、]?\s*(?:[^\W\d_]{1,4}\s+){0,2}")


@dataclass(frozen=True, slots=True)
class Site:
    """Where a token's value stands. A qualifier's site has the qualifier instead of a token."""

    start: int
    end: int
    token: Token | None
    facts: tuple[Fact, ...]
    inflected: bool = False
    # The words between the values of a list.
    connectors: tuple[str, ...] = ()


@dataclass(slots=True)
class Draft:
    """A text as words; `sites` maps the position of each placeholder to its value."""

    source: Source
    words: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    sites: dict[int, Site] = field(default_factory=dict)

    def ends_sentence(self, position: int) -> bool:
        following = self.words[position + 1 : position + 2]
        return is_stop(self.words[position]) and not (
            following and is_glued(following[0]) and bare(self.words[position]).isascii()
        )


def placeholder(name: str) -> str:
    """No word of a text can look like this, since a brace is always a word of its own."""
    return "_".join(name.split())


def is_placeholder(word: str) -> bool:
    word = bare(word)
    return word[0] == "{" and len(word) > 1


class Delexicaliser:
    """Where a value stands twice, or two slots share one, the words beside it decide."""

    def __init__(self, settings: Settings, language: str) -> None:
        self._settings = settings
        self._language = language
        self._beside: Counter[tuple[str, int, str]] = Counter()

    def learn(self, examples: Iterable[tuple[Source, str]]) -> None:
        for source, text in examples:
            folded = fold(text)
            sites = self._candidates(source, folded)
            rivals = Counter(site.start for site in sites)
            repeats = Counter(site.facts for site in sites)
            for site in sites:
                if site.token and rivals[site.start] == repeats[site.facts] == 1:
                    self._beside.update(_beside(site, folded))

    def draft(self, source: Source, text: str) -> Draft:
        folded = fold(text)
        candidates = self._candidates(source, folded)
        if self._settings.ordered:
            sites = _in_order(source, candidates)
        else:
            sites = _as_lists(self._likeliest(candidates, folded), text)
        draft = Draft(source)
        position = 0
        for site in sites:
            self._add_words(draft, text, position, site.start)
            name = site.token.name if site.token else f"{{|{site.facts[0].slot}}}"
            draft.sites[len(draft.words)] = site
            _add(draft, placeholder(name), site.start, site.end)
            position = site.end
        self._add_words(draft, text, position, len(text))
        return draft

    def _add_words(self, draft: Draft, text: str, start: int, end: int) -> None:
        for chunk in _CHUNK.finditer(text, start, end):
            position = chunk.start()
            for word in split_chunk(chunk.group(), self._language):
                _add(draft, word, position, position + len(word))
                position += len(word)

    def _candidates(self, source: Source, folded: str) -> list[Site]:
        """Every place where a value stands, other than inside a longer one."""
        wanted = list(_wanted(source))
        sites = [
            Site(found.start, found.end, token, facts)
            for token, facts, value in wanted
            for found in exact_occurrences(value, folded)
        ]
        sites = _outermost(sites)
        placed = {site.facts for site in sites}
        loose = [
            Site(found.start, found.end, token, facts, found.inflected)
            for token, facts, value in wanted
            if token and facts not in placed
            for found in loose_occurrences(value, folded)
            # Of a value that has wordings, an inflected form is one more wording.
            if not found.inflected or token.kind == COPIED or " " in value
        ]
        return _outermost(sites + loose) if loose else sites

    def _likeliest(self, candidates: list[Site], folded: str) -> list[Site]:
        def fit(site: Site) -> float:
            return sum(self._beside[key] ** 0.5 for key in _beside(site, folded))

        distinct = len({s.start for s in candidates}), len({s.facts for s in candidates})
        if min(distinct) == len(candidates):
            return candidates
        # With so much else in the text, each mention is a chance to find a clean phrase.
        every_mention = self._settings.sparing
        ranked = candidates if every_mention else sorted(candidates, key=fit, reverse=True)
        chosen: dict[int, Site] = {}
        placed = set()
        for site in ranked:
            if site.start not in chosen and site.facts not in placed:
                chosen[site.start] = site
                placed.add(site.facts)
        for site in ranked if every_mention else ():
            chosen.setdefault(site.start, site)
        return [chosen[start] for start in sorted(chosen)]


def _wanted(source: Source) -> Iterator[tuple[Token | None, tuple[Fact, ...], str]]:
    for token in source.tokens:
        if len(token.values) == 1:
            yield token, token.facts, token.values[0]
        elif token.values:
            yield from ((token, (fact,), fact.value or "") for fact in token.facts)
        for fact in token.facts:
            yield from ((None, (q, fact), q.value) for q in fact.qualifiers if q.value)


def _outermost(sites: list[Site]) -> list[Site]:
    kept: list[Site] = []
    for site in sorted(sites, key=lambda site: (site.start, -site.end)):
        last = kept[-1] if kept else None
        if not last or site.start >= last.end or (site.start, site.end) == (last.start, last.end):
            kept.append(site)
    return kept


def _in_order(source: Source, candidates: list[Site]) -> list[Site]:
    sites_of: dict[tuple[Fact, ...], list[Site]] = {}
    for site in candidates:
        sites_of.setdefault(site.facts, []).append(site)
    chosen: list[Site] = []
    for token in source.tokens:
        position = chosen[-1].end if chosen else 0
        chosen += [site for site in sites_of.get(token.facts, ()) if site.start >= position][:1]
    return chosen


def _as_lists(sites: list[Site], text: str) -> list[Site]:
    """Neighbouring values of one token become one site."""
    merged: list[Site] = []
    for site in sites:
        last = merged[-1] if merged else None
        if (
            last
            and site.token
            and last.token is site.token
            and site.facts[0] not in last.facts
            and _LIST_GAP.fullmatch(text, last.end, site.start)
        ):
            connectors = (*last.connectors, text[last.end : site.start])
            facts = last.facts + site.facts
            merged[-1] = Site(last.start, site.end, site.token, facts, False, connectors)
        else:
            merged.append(site)
    return merged


def _beside(site: Site, folded: str) -> list[tuple[str, int, str]]:
    name = site.token.name if site.token else ""
    before = folded[max(site.start - 30, 0) : site.start].split()[:-3:-1]
    after = folded[site.end : site.end + 30].split()[:2]
    return [(name, -1 - i, word) for i, word in enumerate(before)] + [
        (name, 1 + i, word) for i, word in enumerate(after)
    ]


def _add(draft: Draft, word: str, start: int, end: int) -> None:
    glued = bool(draft.spans) and draft.spans[-1][1] == start
    draft.words.append(sys.intern(GLUE + word if glued else word))
    draft.spans.append((start, end))
