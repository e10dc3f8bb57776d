"""Choosing the phrases that go into the table, and filling the links that no text showed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from mountain.language.delexicalise import is_placeholder
from mountain.language.licences import Licences
from mountain.language.segments import SCARCE
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, Settings
from mountain.language.source import CHANGE, END
from mountain.phrases.analogy import Links, analogies
from mountain.phrases.extraction import Evidence, Extractor, PhraseKey, Words, ending
from mountain.phrases.sparing import Sparing
from mountain.phrases.table import ANY, LAST, NEW_VALUE, Phrase, PhraseTable, by_analogy
from mountain.text.words import is_stop, plain

_MOST_PER_LINK = 20
# Of the commonest phrase of a link. What is much rarer is mostly a slip, or an aside.
_LEAST_SHARE = 0.03
# After a phrase used this often, a continuation seen only once is no evidence of grammar.
_WELL_KNOWN = 60


class Selection:
    def __init__(self, extractor: Extractor, licences: Licences, settings: Settings) -> None:
        self._evidence = dict(extractor.evidence)
        self._licences = licences
        self._settings = settings
        self._values: dict[PhraseKey, set[str]] = defaultdict(set)
        self._examples: Counter[str] = Counter()
        for evidence in self._evidence.values():
            if evidence.token.kind != COPIED and evidence.token.facts:
                self._examples.update(evidence.values)
        counted = extractor.counts
        if settings.sparing:
            counted = Sparing(self._evidence, licences.wordings, settings).kept(counted)
        links: Links = defaultdict(dict)
        for (name, link, value), counts in counted.items():
            for words, count in self._commonest(name, counts):
                links[name, link][words] = links[name, link].get(words, 0) + count
                self._values[name, words].add(value)
        if not settings.ordered:
            self._complete(links)
        keys = sorted({(name, words) for (name, _), phrases in links.items() for words in phrases})
        self._index = {key: index for index, key in enumerate(keys)}
        self.phrases = {key: self._phrase(key) for key in keys}
        listed: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for (name, link), phrases in sorted(links.items()):
            listed[name][link] = sorted(self._index[name, words] for words in phrases)
        self.table = PhraseTable(list(self.phrases.values()), dict(listed), dict(self._examples))

    def _commonest(self, name: str, counts: Counter[Words]) -> Iterator[tuple[Words, int]]:
        # What is nearly always left unsaid has no wording: the exceptions say something else.
        if counts[()] >= max(SCARCE, 0.85 * counts.total()) and name != CHANGE:
            counts = Counter({(): counts[()]})
        ranked = counts.most_common(_MOST_PER_LINK)
        for words, count in ranked:
            evidence, best = self._evidence[name, words], ranked[0][1]
            # Nothing vouches for words that may be left out but their being seen here again.
            support = count if evidence.token.kind == OPTIONAL else evidence.uses
            if count >= _LEAST_SHARE * best and (support > 1 or best < 4):
                yield words, count

    def _complete(self, links: Links) -> None:
        tokens = {name for name, _ in self._evidence}
        # Not the links of one act, which only repeat these.
        seen = {key: found for key, found in links.items() if key[1] in tokens or key[1][0] == "<"}
        for (name, link), phrases in seen.items():
            for words, count in phrases.items():
                if not link.startswith("<") and self._travels(name, words):
                    links[name, ANY][words] = count
        if self._settings.sparing:
            return
        for name, link, lead, words in analogies(seen):
            evidence = self._evidence[name, words]
            key = (name, lead + words)
            if key not in self._evidence:
                act = link[link.index("(") :] if link.startswith("<") else min(evidence.acts)
                self._evidence[key] = replace(
                    evidence,
                    voiced=evidence.voiced + len(lead),
                    requires=self._licences.requirements(evidence.token.type, act, key[1]),
                    after=Counter(),
                    bracketed={False},
                )
                self._values[key] = self._values[name, words]
            links[name, by_analogy(link)][key[1]] = 1

    def _travels(self, name: str, words: Words) -> bool:
        """Whether a phrase can be trusted after a token that it was never seen after."""
        evidence = self._evidence[name, words]
        if name == END:
            return len(words) < 2 or len(evidence.links) > 2
        if self._settings.sparing:
            return False
        after_a_value = "" in evidence.endings
        return len(evidence.links) > 1 or (
            after_a_value and self._licences.names_its_slot(evidence.token.type, words)
        )

    def _phrase(self, key: PhraseKey) -> Phrase:
        name, words = key
        evidence = self._evidence[key]
        forbids = {f"<after> {plain(word)}" for word in words[:1] if word[-1].isalpha()}
        for position, word in enumerate(words):
            if is_placeholder(word):
                forbids |= {f"<starts> {plain(w)}" for w in words[max(position - 1, 0) : position]}
                forbids |= {f"<ends> {plain(w)}" for w in words[position + 1 : position + 2]}
        seen_after = [
            before
            for before, count in evidence.after.items()
            if before in self._index and (count > 1 or self._evidence[before].uses < _WELL_KNOWN)
        ]
        return Phrase(
            words,
            evidence.voiced,
            tuple(sorted({*evidence.requires, *self._restrictions(key, evidence)}, key=sorted)),
            frozenset(forbids),
            ending(evidence.token, words, evidence.voiced),
            frozenset(evidence.endings - {""}),
            frozenset(str(self._index[before]) for before in seen_after),
            frozenset(map(int, evidence.bracketed)),
            (str(self._index[key]), f"{name} {plain(words[0]) if words else ''}"),
        )

    def _restrictions(self, key: PhraseKey, evidence: Evidence) -> Iterator[frozenset[str]]:
        """A wording serves only the values, and an ending only the acts, that it was seen with."""
        name, words = key
        token = evidence.token
        if token.kind != COPIED and token.facts and words:
            general = token.kind == PARAPHRASED and any(map(is_placeholder, words))
            yield frozenset(self._values[key] | ({NEW_VALUE} if general else set()))
        if name == END:
            yield frozenset(evidence.acts)
            one_sentence = words and [word for word in words if is_stop(word)] == [words[-1]]
            if not one_sentence:
                yield frozenset((LAST,))
