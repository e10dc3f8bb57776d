"""Collecting from annotated texts the phrases that are safe to say."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from mountain.language.annotation import Annotation
from mountain.language.delexicalise import is_placeholder
from mountain.language.licences import LOOSE, Licences, Requirement
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, Settings
from mountain.language.source import Source, Token, conditions_at
from mountain.language.spelling import UNUSABLE
from mountain.phrases.table import ANY, brackets, in_act, opening
from mountain.text.english import is_english
from mountain.text.words import bare, plain

_LONGEST_SPARE_PHRASE = 9
# With more values than this, which ones a phrase was seen with no longer matters.
_MOST_VALUES = 500

Words = tuple[str, ...]
# A token's name, and words for it.
PhraseKey = tuple[str, Words]
# For a token's name, the link before it and its value, how often each phrase was used.
Counts = dict[tuple[str, str, str], Counter[Words]]


@dataclass
class Evidence:
    """Where a phrase was seen. `after` counts the phrases before it; `endings` are theirs."""

    token: Token
    voiced: int
    requires: set[Requirement]
    uses: int = 0
    values: Counter[str] = field(default_factory=Counter)
    acts: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    after: Counter[PhraseKey] = field(default_factory=Counter)
    endings: set[str] = field(default_factory=set)
    settings: set[frozenset[str]] = field(default_factory=set)
    depths: Counter[int] = field(default_factory=Counter)

    @property
    def usual_depths(self) -> frozenset[int]:
        return frozenset(
            d for d, count in self.depths.items() if count >= min(8, self.depths.total() / 5)
        )


@dataclass(frozen=True, slots=True)
class _Use:
    token: Token
    words: Words
    voiced: int
    act: str
    link: str
    bracketed: bool
    setting: frozenset[str]


class Extractor:
    def __init__(self, licences: Licences, settings: Settings, language: str) -> None:
        self.evidence: dict[PhraseKey, Evidence] = {}
        self.counts: Counts = defaultdict(Counter)
        self._licences = licences
        self._settings = settings
        self._drops_modifiers = settings.sparing and is_english(language)
        self._requires = lru_cache(maxsize=200_000)(licences.requirements)
        self._inflected: list[tuple[_Use, _Use | None, set[Requirement]]] = []

    def add(self, annotation: Annotation) -> bool:
        """Take the sound phrases of one text, and say whether there were any."""
        source, sites = annotation.draft.source, annotation.draft.sites
        setting = frozenset(c for c in source.conditions if c[0] == "{")
        complete = not annotation.unsaid()
        used = inflected_before = False
        before: _Use | None = None
        for previous, segment in annotation.steps():
            token, words = segment.token, annotation.words(segment)
            inside = [sites[p] for p in range(segment.start, segment.end) if p in sites]
            inflected = any(site.inflected for site in inside)
            if self._drops_modifiers and inside:
                words = self._without_modifiers(words)
            link = previous.name if previous else opening(source, before is None)
            bracketed = bool(previous and before and before.bracketed + brackets(before.words) > 0)
            use = _Use(
                token, words, segment.voiced - segment.start, source.act, link, bracketed, setting
            )
            if not inside or (len(inside) == 1 and inside[0].token is token):
                requires = self._licensed(use, source, previous, complete)
                used |= requires is not None
                if requires is not None and (inflected or inflected_before):
                    if not self._settings.sparing:
                        self._inflected.append((use, before, requires))
                elif requires is not None:
                    self._note(use, before, requires)
            before, inflected_before = use, inflected
        return used

    def _without_modifiers(self, words: Words) -> Words:
        """The words "is a well-known former {value}" show that "is a {value}" can be said."""
        at = next(index for index, word in enumerate(words) if is_placeholder(word))
        start = at
        while start and not self._licences.wordings.is_grammar(plain(words[start - 1])):
            start -= 1
        article = words[start - 1] if start else ""
        if at - start > 4 or article not in ("a", "an"):
            return words
        return (*words[: start - 1], "a", *words[at:])

    def _licensed(
        self, use: _Use, source: Source, previous: Token | None, complete: bool
    ) -> set[Requirement] | None:
        """What the phrase requires, or None if this very text does not meet that."""
        token, words = use.token, use.words
        if (not words and token.kind != OPTIONAL) or self._settings.slot(token.slot).wording:
            return None
        if self._settings.sparing and len(words) > _LONGEST_SPARE_PHRASE:
            return None
        if UNUSABLE in map(bare, words):
            return None
        # A fact that was not found may be hiding in any unusual word.
        if (self._settings.sparing or not complete) and any(map(self._licences.is_rare, words)):
            return None
        requires = self._requires(token.type, source.act, words)
        conditions = conditions_at(source, previous, token)
        unmet = {needed for needed in requires if needed.isdisjoint(conditions)}
        for needed in unmet:
            of_another = any(not needed.isdisjoint(other.conditions) for other in source.tokens)
            if LOOSE not in needed or of_another or not complete:
                return None
        return requires - unmet | {needed | {token.type.key} for needed in unmet}

    def admit_inflected(self) -> None:
        """Values come out uninflected, so such a phrase serves only for want of another."""
        plainly_said = {name for name, _ in self.evidence}
        for use, before, requires in self._inflected:
            if use.token.name not in plainly_said or (before and use.link not in plainly_said):
                self._note(use, before, requires)

    def _note(self, use: _Use, before: _Use | None, requires: set[Requirement]) -> None:
        token = use.token
        evidence = self.evidence.get((token.name, use.words))
        if evidence is None:
            evidence = self.evidence[token.name, use.words] = Evidence(token, use.voiced, requires)
        evidence.uses += 1
        if token.kind != COPIED or len(evidence.values) < _MOST_VALUES:
            evidence.values[token.key] += 1
        evidence.settings.add(use.setting)
        evidence.acts.add(use.act)
        evidence.links.add(use.link)
        evidence.depths[int(use.bracketed)] += 1
        if before:
            if (before.token.name, before.words) in self.evidence:
                evidence.after[before.token.name, before.words] += 1
            evidence.endings.add(ending(before.token, before.words, before.voiced))
        value = token.key if token.kind != COPIED else ""
        link = ANY if self._settings.ordered else use.link
        for key in dict.fromkeys((link, in_act(link, use.act))):
            self.counts[token.name, key, value][use.words] += 1


def ending(token: Token, words: Words, voiced: int) -> str:
    """What the next phrase must have been seen after. Any phrase can follow a bare value."""
    if token.kind != PARAPHRASED or not words:
        return ""
    return plain(words[-1]) if token.values else " ".join(map(plain, words[voiced:]))
