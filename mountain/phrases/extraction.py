"""From annotated texts to a phrase table that holds only what is safe to say."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from mountain.language.annotation import Annotation
from mountain.language.delexicalise import is_placeholder
from mountain.language.licences import Licences, Requirement
from mountain.language.segments import SCARCE, Segment
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, Settings
from mountain.language.source import CHANGE, END, Token, conditions_at
from mountain.phrases.sparing import surplus
from mountain.phrases.table import ANY, LAST, NEW_VALUE, Phrase, PhraseTable, opening
from mountain.text.words import is_stop, plain

_MOST_PER_LINK = 24
# Of the commonest phrase of a link. What is much rarer is mostly a slip, or an aside.
_LEAST_SHARE = 0.03

PhraseKey = tuple[str, tuple[str, ...]]


@dataclass
class _Evidence:
    token: Token
    voiced: int
    requires: set[Requirement]
    values: Counter[str] = field(default_factory=Counter)
    acts: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    follows: set[str] = field(default_factory=set)
    always_last: bool = True


class Extractor:
    def __init__(self, licences: Licences, settings: Settings) -> None:
        self._licences = licences
        self._settings = settings
        self._evidence: dict[PhraseKey, _Evidence] = {}
        self._requirements: dict[tuple[str, str, tuple[str, ...]], set[Requirement]] = {}
        # For each token name, previous token and value: how often each phrase was used.
        self._counts: dict[tuple[str, str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._inflected: list[tuple[Annotation, Token | None, Segment, str]] = []
        self._examples: Counter[str] = Counter()

    def add(self, annotation: Annotation) -> bool:
        """Take the sound phrases of one text, and say whether there were any."""
        source, sites = annotation.draft.source, annotation.draft.sites
        unsaid = annotation.unsaid()
        ending, used, previous_inflected = "", False, False
        for previous, segment in annotation.steps():
            token, words = segment.token, annotation.words(segment)
            link = previous.name if previous else opening(source, segment is annotation.segments[0])
            own = [sites[p] for p in range(segment.start, segment.end) if p in sites]
            inflected = any(site.inflected for site in own)
            requires = self._requires(token, source.act, words)
            conditions = conditions_at(source, previous, token)
            if (
                all(site.token is token for site in own)
                and len(own) < 2
                and (words or token.kind == OPTIONAL)
                and not any(needed.isdisjoint(conditions) for needed in requires)
                # A fact that was not found may be hiding in any unusual word.
                and not (unsaid and any(map(self._licences.is_rare, words)) and not self._big())
            ):
                used = True
                if inflected or previous_inflected:
                    self._inflected.append((annotation, previous, segment, link))
                else:
                    self._note(annotation, segment, link, ending, requires)
            ending, previous_inflected = (
                _ending(token, words, segment.voiced - segment.start),
                inflected,
            )
        return used

    def _big(self) -> bool:
        return self._settings.sparing

    def table(self) -> tuple[PhraseTable, dict[PhraseKey, Phrase]]:
        self._admit_inflected()
        kept: dict[tuple[str, str], dict[tuple[str, ...], int]] = defaultdict(dict)
        dropped = surplus(self._totals(), self._licences) if self._settings.sparing else set()
        for (name, link, _), counts in self._counts.items():
            usable = Counter({w: n for w, n in counts.items() if (name, w) not in dropped})
            kept[name, link].update(self._commonest(name, usable))
        for (name, link), phrases in list(kept.items()):
            if link != ANY and not link.startswith("<"):
                kept[name, ANY].update({w: n for w, n in phrases.items() if self._travels(name, w)})
        keys = sorted({(name, words) for (name, _), phrases in kept.items() for words in phrases})
        by_key = {key: self._phrase(key, index) for index, key in enumerate(keys)}
        index_of = {key: index for index, key in enumerate(keys)}
        links: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for (name, link), phrases in sorted(kept.items()):
            if phrases:
                links[name][link] = sorted(index_of[name, words] for words in phrases)
        known = frozenset(key for key, count in self._examples.items() if count >= SCARCE)
        return PhraseTable(list(by_key.values()), dict(links), known), by_key

    def _requires(self, token: Token, act: str, words: tuple[str, ...]) -> set[Requirement]:
        key = (token.name if token.kind == COPIED else token.name + token.key, act, words)
        if key not in self._requirements:
            self._requirements[key] = self._licences.requirements(token, act, words)
        return self._requirements[key]

    def _note(
        self,
        annotation: Annotation,
        segment: Segment,
        link: str,
        after: str,
        requires: set[Requirement],
    ) -> None:
        token, words = segment.token, annotation.words(segment)
        evidence = self._evidence.get((token.name, words))
        if evidence is None:
            evidence = _Evidence(token, segment.voiced - segment.start, requires)
            self._evidence[token.name, words] = evidence
        value = token.key if token.kind != COPIED else ""
        evidence.values[token.key if self._settings.sparing or value else ""] += 1
        evidence.acts.add(annotation.draft.source.act)
        evidence.links.add(link)
        evidence.follows.add(after)
        evidence.always_last &= segment is annotation.segments[-1]
        self._examples[value] += bool(value)
        self._counts[token.name, ANY if self._settings.ordered else link, value][words] += 1

    def _admit_inflected(self) -> None:
        """Values are never inflected here, so such a phrase serves only for want of another."""
        has_plain = {name for name, _ in self._evidence}
        links = {(name, link) for name, link, _ in self._counts}
        for annotation, previous, segment, link in self._inflected:
            token = segment.token
            lacking = token.name not in has_plain or (previous and previous.name not in has_plain)
            if lacking and (token.name, link) not in links:
                source, words = annotation.draft.source, annotation.words(segment)
                self._note(annotation, segment, link, "", self._requires(token, source.act, words))

    def _totals(self) -> Iterable[tuple[Token, tuple[str, ...], Counter[str]]]:
        return [(e.token, words, e.values) for (_, words), e in self._evidence.items()]

    def _commonest(self, name: str, counts: Counter[tuple[str, ...]]) -> dict[tuple[str, ...], int]:
        ranked = counts.most_common(_MOST_PER_LINK)
        if not ranked:
            return {}
        best = ranked[0][1]
        # What is nearly always left unsaid has no wording: the exceptions say something else.
        if counts[()] >= max(SCARCE, 0.85 * counts.total()) and name != CHANGE:
            return {(): best}
        common = {
            words: count
            for words, count in ranked
            if count >= _LEAST_SHARE * best
            and (best < 4 or self._evidence[name, words].values.total() > 1)
        }
        return common

    def _travels(self, name: str, words: tuple[str, ...]) -> bool:
        """Whether a phrase can be trusted after a token that it was never seen after."""
        evidence = self._evidence[name, words]
        if name == END:
            return len(words) < 2 or len(evidence.links) > 2
        if self._settings.sparing:
            return False
        return len(evidence.links) > 1 or self._licences.names_its_slot(evidence.token, words)

    def _phrase(self, key: PhraseKey, index: int) -> Phrase:
        name, words = key
        evidence = self._evidence[key]
        token, requires, forbids = evidence.token, set(evidence.requires), set()
        for position, word in enumerate(words):
            if is_placeholder(word):
                avoided = self._settings.slot(token.slot).avoid
                if any(plain(other) in avoided for other in words):
                    requires.add(frozenset())
                forbids |= {f"<starts> {plain(w)}" for w in words[max(position - 1, 0) : position]}
                forbids |= {f"<ends> {plain(w)}" for w in words[position + 1 : position + 2]}
        if token.kind != COPIED and token.facts:
            general = token.kind == PARAPHRASED and any(map(is_placeholder, words))
            values = {*evidence.values, *([NEW_VALUE] if general else [])}
            requires.add(frozenset(values)) if words else None
        if name == END:
            requires.add(frozenset(evidence.acts))
            if evidence.always_last and [w for w in words if is_stop(w)] != list(words[-1:]):
                requires.add(frozenset((LAST,)))
            if not words:
                requires.add(frozenset((LAST,)))
        first_word = plain(words[0]) if words else ""
        return Phrase(
            words,
            evidence.voiced,
            tuple(sorted(requires, key=sorted)),
            frozenset(forbids),
            _ending(token, words, evidence.voiced),
            frozenset(evidence.follows - {""}),
            (str(index), f"{name} {first_word}"),
        )


def _ending(token: Token, words: tuple[str, ...], voiced: int) -> str:
    """What the next phrase must have been seen after. Any phrase can follow a bare value."""
    if token.kind != PARAPHRASED or not words:
        return ""
    return plain(words[-1]) if token.values else " ".join(map(plain, words[voiced:]))
