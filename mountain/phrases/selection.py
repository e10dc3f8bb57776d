"""Choosing the phrases that go into the table, and filling the links that no text showed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from mountain.language.delexicalise import is_placeholder
from mountain.language.licences import LOOSE, NEVER, Licences
from mountain.language.segments import SCARCE
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, Settings
from mountain.language.source import CHANGE, END, name_of, value_in
from mountain.phrases.analogy import Analogy, Links, analogies
from mountain.phrases.extraction import Evidence, Extractor, PhraseKey, Words, ending
from mountain.phrases.sparing import Sparing
from mountain.phrases.table import ANY, LAST, NEW_VALUE, Phrase, PhraseTable, beside, by_analogy
from mountain.text.words import is_stop, plain

_MOST_PER_LINK = 20
# Of the commonest phrase of a link. What is much rarer is mostly a slip, or an aside.
_LEAST_SHARE = 0.03
# After a phrase used this often, a continuation seen only once is no evidence of grammar.
_WELL_KNOWN = 60
_FEW_VALUES = 6


class Selection:
    def __init__(self, extractor: Extractor, licences: Licences, settings: Settings) -> None:
        self._evidence = dict(extractor.evidence)
        self._licences = licences
        self._settings = settings
        self._values: dict[PhraseKey, set[str]] = defaultdict(set)
        self._examples: Counter[str] = Counter()
        self._few_valued = self._count_values()
        self._named = {
            name
            for (name, words), evidence in self._evidence.items()
            if evidence.token.kind == PARAPHRASED
            and any(map(is_placeholder, words))
            and licences.naming.names_its_slot(evidence.token.type, words)
        }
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
        self.table = PhraseTable(
            list(self.phrases.values()), dict(listed), dict(self._examples), settings
        )

    def _count_values(self) -> dict[str, int]:
        """Note the values that words may depend on, and return the copied slots that have few."""
        values: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, _), evidence in self._evidence.items():
            if evidence.token.kind == COPIED:
                values[name].update(evidence.values)
            elif evidence.token.facts:
                self._examples.update(evidence.values)
        few = {
            name: counts
            for name, counts in values.items()
            if len(counts) <= _FEW_VALUES and counts.total() >= 3 * len(counts)
        }
        for counts in few.values():
            self._examples.update(counts)
        return {name: len(counts) for name, counts in few.items()}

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
            # With no skeletons to judge it, a full stop must not follow the subject alone.
            stops = links.pop((END, ANY), {})
            for name in sorted(tokens - {END, name_of(self._settings.subject)}):
                links[END, name] = links.get((END, name)) or dict(stops)
            return
        # The second round swaps one lead for another: "and opens at", "opens at", "it opens at".
        for _ in range(2):
            for analogy in list(analogies(seen)):
                if self._admit(analogy):
                    seen.setdefault((analogy.name, analogy.link), {})[analogy.words] = 1
                    links[analogy.name, by_analogy(analogy.link)][analogy.words] = 1

    def _admit(self, analogy: Analogy) -> bool:
        name, link, words, model, sure = analogy
        evidence = self._evidence[name, model]
        voiced = evidence.voiced + len(words) - len(model)
        act = link[link.index("(") :] if link.startswith("<") else min(evidence.acts)
        requires = self._licences.requirements(evidence.token.type, act, words)
        if sure:
            # A lead that serves several slots belongs to none.
            requires = {need for need in requires if LOOSE not in need or need in evidence.requires}
        if voiced < 0 or NEVER in requires:
            return False
        if (name, words) not in self._evidence:
            self._evidence[name, words] = replace(
                evidence, voiced=voiced, requires=requires, after=Counter(), depths=Counter([0])
            )
        self._values[name, words] |= self._values[name, model]
        return True

    def _travels(self, name: str, words: Words) -> bool:
        """Whether a phrase can be trusted after a token that it was never seen after."""
        evidence = self._evidence[name, words]
        if name == END:
            return len(words) < 2 or len(evidence.links) > 2
        if self._settings.sparing:
            return False
        after_a_value = "" in evidence.endings
        return len(evidence.links) > 1 or (
            after_a_value and self._licences.naming.names_its_slot(evidence.token.type, words)
        )

    def _phrase(self, key: PhraseKey) -> Phrase:
        name, words = key
        evidence = self._evidence[key]
        forbids = {f"<after> {plain(word)}" for word in words[:1] if word[-1].isalpha()}
        for position, word in enumerate(words):
            if is_placeholder(word):
                forbids |= {f"<starts> {plain(w)}" for w in words[max(position - 1, 0) : position]}
                forbids |= {f"<ends> {plain(w)}" for w in words[position + 1 : position + 2]}
        # "Has {status}" suits "shipped" and not "cancelled".
        is_particular = len(evidence.values) < min(3, self._few_valued.get(name, 0))
        cue = self._licences.wordings.cues.get(plain(words[0])) if words else None
        seen_after = frozenset(
            str(self._index[before])
            for before, count in evidence.after.items()
            if before in self._index and (count > 1 or self._evidence[before].uses < _WELL_KNOWN)
        )
        return Phrase(
            words,
            evidence.voiced,
            tuple(sorted({*evidence.requires, *self._restrictions(key, evidence)}, key=sorted)),
            frozenset(forbids),
            frozenset(evidence.values if is_particular else ()),
            frozenset(self._muddles(words, evidence)),
            ending(evidence.token, words, evidence.voiced),
            frozenset(evidence.endings - {""}),
            seen_after,
            bool(
                cue
                and not cue.is_general
                and name not in cue.causes
                and cue.causes & evidence.links
            ),
            evidence.usual_depths,
            (str(self._index[key]), f"{name} {plain(words[0]) if words else ''}"),
        )

    def _muddles(self, words: Words, evidence: Evidence) -> Iterator[str]:
        """In "a rating and a high price", "high" comes before its noun and after another."""
        lead = tuple(takewhile(lambda word: not is_placeholder(word), words))
        token = evidence.token.type
        if (
            token.kind != PARAPHRASED
            or lead == words
            or self._licences.naming.names_its_slot(token, lead)
        ):
            return
        for key in evidence.values:
            for name in self._licences.naming.also_said_of(value_in(key)) - {token.name}:
                yield beside(key, name)

    def _restrictions(self, key: PhraseKey, evidence: Evidence) -> Iterator[frozenset[str]]:
        """A wording serves only the values, and an ending only the acts, that it was seen with."""
        name, words = key
        token = evidence.token
        if token.kind != COPIED and token.facts and words:
            # "Is a {price}" suits "cheap"; only "a {price} price" suits any value.
            general = (
                token.kind == PARAPHRASED
                and any(map(is_placeholder, words))
                and self._licences.naming.names_its_slot(token.type, words) == (name in self._named)
            )
            yield frozenset(self._values[key] | ({NEW_VALUE} if general else set()))
        if name == END:
            yield frozenset(evidence.acts)
            one_sentence = words and [word for word in words if is_stop(word)] == [words[-1]]
            if not one_sentence:
                yield frozenset((LAST,))
