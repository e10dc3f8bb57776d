"""Which stretch of a text is which value of its input."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from mountain.language.markers import ANSWERS
from mountain.language.settings import PARAPHRASED, Settings
from mountain.language.situation import SAME_AS
from mountain.language.source import Source, Unit
from mountain.meaning import Fact
from mountain.text.english import FUNCTION_WORDS, head_of, singular
from mountain.text.names import label_of
from mountain.values import forms, texts
from mountain.values.codes import signs_of
from mountain.values.searching import fold, occurrences
from mountain.values.style import (
    FIRST_WORD,
    INFLECTED,
    LAST_WORD,
    NO_ARTICLE,
    PLURAL,
    SHORT_NAMES,
    SYMBOL,
    TEXT,
    WEEKDAY,
    Match,
)

_BEFORE, _AFTER = re.compile(r"(\w+|\S)?\s*$"), re.compile(r"\s*(\w+|\S)?")
# The log of the odds that a number is of the slot whose noun follows it.
_NAMED = 3.0
_WORD, _OF_THE_SENTENCE = re.compile(r"\b[a-z]+\b"), 2
_POINTED_AT = re.compile(r"\b(?:the|this|these) ([a-z]+)\b(?!-)")
# What may join the items of a list: marks, and up to two short words ("and an").
_JOINER = re.compile(r"[\s,;/&、，-]*(?:[^\W\d]{1,5}\b\s*){0,2}")


@dataclass(eq=False, slots=True)
class Site:
    """`text[start:end]` is the value of `facts`, or the name of the triples' `subject`, or both.

    The first site of a unit says it; with no `unit`, the site only echoes.
    """

    start: int
    end: int
    aspect: str
    unit: Unit | None = None
    facts: tuple[Fact, ...] = ()
    subject: str = ""
    joiners: tuple[str, ...] = ()
    # What it says, where that is not `facts`: a triple whose object came first.
    says: tuple[Fact, ...] = ()
    # Of a title that is a noun phrase of its own: whether "the" stood before it.
    has_article: bool | None = None
    # The other facts that it may be.
    rivals: list[Fact] = field(default_factory=list)


@dataclass(slots=True)
class _Claim:
    match: Match
    unit: Unit | None
    facts: tuple[Fact, ...]
    subject: str = ""


class Matcher:
    """Where two slots have one value, the words around it decide, as `learn` has counted them."""

    def __init__(self, settings: Settings, language: str) -> None:
        self._settings = settings
        self._language = language
        self._unclaimed: Counter[tuple[str, str]] = Counter()
        self._around: dict[str, Counter[str]] = defaultdict(Counter)
        self._own_heads: frozenset[str] = frozenset()
        # What `learn` has found, until `sites` asks for it.
        self._found: dict[object, dict[tuple[int, int], list[_Claim]]] = {}

    def learn(self, examples: Sequence[tuple[Source, str]]) -> None:
        values = {f.value for source, _ in examples for unit in source.units for f in unit.facts}
        if self._language == "en" and not self._settings.titles:
            self._own_heads = _own_heads(examples)
        for source, text in examples:
            spans = self._found[source.units, text] = self._spans(source, text)
            self._unclaimed.update(
                (word[0], _neighbours(text, *word.span())[1])
                for word in _WORD.finditer(text)
                if word[0] in values
                and not any(start <= word.start() < end for start, end in spans)
            )
            uses = Counter(claim.facts for claims in spans.values() for claim in claims)
            for span, (claim, *others) in spans.items():
                others = [each for each in others if not (each.unit and _repeats(each.unit))]
                if claim.unit and not others and uses[claim.facts] == 1:
                    self._around[claim.unit.key].update(["", *_neighbours(text, *span)])

    def sites(self, source: Source, text: str) -> list[Site]:
        spans = self._found.pop((source.units, text), None) or self._spans(source, text)
        if any(unit.subject for unit in source.units):
            return _as_triples(_as_lists(_entities(spans), text), source, text)
        taken = self._assigned(source, spans, text)
        sites = []
        for span, claims in spans.items():
            claim = taken.get(span) or next((c for c in claims if self._echoes(c, text)), None)
            if claim:
                unit = claim.unit if span in taken else None
                others = (c for c in claims if c.unit and c is not claim and not _repeats(c.unit))
                rivals = [fact for each in others for fact in each.facts]
                sites.append(Site(*span, claim.match.aspect, unit, claim.facts, rivals=rivals))
        return _as_lists(sites, text)

    def _echoes(self, claim: _Claim, text: str) -> bool:
        """A number that comes twice is more often two numbers."""
        is_text = self._settings.slot(claim.facts[0].slot).type == TEXT
        # And a word that texts have in such a place without the value is the sentence's own.
        following = _neighbours(text, claim.match.start, claim.match.end)[1]
        is_text &= self._unclaimed[claim.facts[0].value or "", following] < _OF_THE_SENTENCE
        return claim.unit is None or (is_text and not claim.match.lossy and not claim.unit.joiner)

    def _spans(self, source: Source, text: str) -> dict[tuple[int, int], list[_Claim]]:
        """In the text's order. Of two that overlap, the surer and longer stays."""
        claims = sorted(
            self._claims(source, text, fold(text)),
            key=lambda c: (
                c.match.lossy and not c.match.forms,
                c.match.start - c.match.end,
                c.match.lossy,
            ),
        )
        spans: dict[tuple[int, int], list[_Claim]] = {}
        used = bytearray(len(text))
        for claim in claims:
            start, end = claim.match.start, claim.match.end
            if (start, end) in spans:
                spans[start, end].append(claim)
            elif used.find(1, start, end) < 0:
                used[start:end] = b"\1" * (end - start)
                spans[start, end] = [claim]
        return dict(sorted(spans.items()))

    def _claims(self, source: Source, text: str, folded: str) -> Iterator[_Claim]:
        for unit in source.units:
            if unit.joiner:
                value = unit.joiner.join(fact.value or "" for fact in unit.facts)
                for span in occurrences(fold(value), folded):
                    yield _Claim(Match(*span), unit, unit.facts)
            elif unit.copies:
                for fact in unit.facts:
                    found = list(self._find(fact, text, folded))
                    if not found and self._settings.titles and unit.slot == self._settings.subject:
                        found = texts.find_in_full(fact.value or "", text)
                    found = [each for each in found if not _names_a_flag(each, source, folded)]
                    yield from (_Claim(match, unit, (fact,)) for match in found)
        situations = source.situations
        for situation in situations:
            for fact in situation.own.get(self._settings.currency, ()):
                spans = signs_of(fact.value or "", text, self._language)
                yield from (_Claim(Match(*span, aspect=SYMBOL), None, (fact,)) for span in spans)
            for (fact,) in situation.derived.values():
                yield from (_Claim(m, None, (fact,)) for m in self._find(fact, text, folded))
            if name := situation.subject:
                for match in texts.find(name, text, folded, self._language):
                    if not match.aspect:
                        yield _Claim(match, None, (), name)
        for fact, head in _heads(source) if self._own_heads else ():
            for said in _POINTED_AT.finditer(folded) if head in self._own_heads else ():
                if singular(said[1]) == head:
                    match = Match(*said.span(1), aspect=PLURAL * (said[1] != head))
                    yield _Claim(match, None, (fact,))
        for fact, aspect in self._short_names(source):
            name = forms.write(fact.value or "", self._settings.slot(fact.slot), "", "") or ""
            short = texts.in_aspect(name, aspect) if " " in name.strip() else ""
            # "Le train" is no first name of Le Mans.
            is_word = aspect == FIRST_WORD and short.lower() in self._settings.articles
            for span in () if is_word else occurrences(fold(short), folded):
                # "A station" is no surname of Rye Station.
                is_common = text[span[0]].islower() and not text.islower()
                if text[span[0] : span[1]] == short if not self._settings.titles else not is_common:
                    yield _Claim(Match(*span, aspect=aspect), None, (fact,))

    def _short_names(self, source: Source) -> Iterator[tuple[Fact, str]]:
        """The facts that a text may name again by one word: its subject, or its people."""
        settings = self._settings
        for unit in source.units[:1] if settings.titles else ():
            yield from ((fact, LAST_WORD) for fact in unit.situation.facts_of(settings.subject)[:1])
        for unit in source.units if not (settings.ordered or settings.titles) else ():
            for aspect in SHORT_NAMES if unit.copies and len(unit.facts) == 1 else ():
                if texts.has_short_name(unit.facts[0].value or "", aspect, unit.situation.given()):
                    yield unit.facts[0], aspect

    def _find(self, fact: Fact, text: str, folded: str) -> Iterator[Match]:
        settings, value = self._settings, fact.value or ""
        slot = settings.slot(fact.slot)
        for match in forms.find(value, slot, text, folded, self._language):
            if match.aspect == NO_ARTICLE:
                if texts.article_of(value).strip().casefold() not in settings.articles:
                    continue
            elif match.aspect == PLURAL and slot.separator and _before_noun(folded, match.end):
                match = match._replace(aspect="")  # "A sports game" only spells the value.
            elif match.aspect == WEEKDAY and not settings.today:
                continue
            elif match.lossy and match.forms and set(match.forms).isdisjoint(slot.forms):
                # Any small number may be spelled out now and then, but "one" is a pronoun too.
                if match.forms != ("words",) or value == "1" or match.aspect:
                    continue
            elif slot.kind == PARAPHRASED and match.aspect == PLURAL and slot.never_copied:
                match = match._replace(aspect=INFLECTED)  # It may as well be a verb.
            elif slot.kind == PARAPHRASED and match.aspect in ("", INFLECTED):
                # An ending is a word of its own, which the slot's other values may take too.
                written = forms.write(value, slot, "", self._language) or ""
                is_code = written.isupper() and not text[match.start : match.end].isupper()
                said, written = folded[match.start : match.end], fold(written)
                if not is_code and (said == written or said.startswith(written) and said.isalpha()):
                    match = match._replace(end=match.start + len(written), aspect="")
                else:
                    match = match._replace(aspect=INFLECTED)
            yield match

    def _assigned(
        self, source: Source, spans: dict[tuple[int, int], list[_Claim]], text: str
    ) -> dict[tuple[int, int], _Claim]:
        """One span for each fact. Steps are told in order; otherwise the likeliest go first."""
        offers = [(span, claim) for span, claims in spans.items() for claim in claims if claim.unit]
        order = {id(f): i for i, f in enumerate(f for unit in source.units for f in unit.facts)}
        uses = Counter(id(claim.facts[0]) for _, claim in offers)
        in_steps = any(unit.group for unit in source.units)

        def rank(offer: tuple[tuple[int, int], _Claim]) -> tuple[float, ...]:
            span, claim = offer
            assert claim.unit
            place = order[id(claim.facts[0])]
            is_sure = len(spans[span]) == uses[id(claim.facts[0])] == 1
            fit = (
                0
                if is_sure or self._is_name(claim, spans[span])
                else self._fit(claim.unit, text, span)
            )
            # In "a snow warning", the next word says whose value it is.
            rivals = (c.unit for c in spans[span] if c.unit and c.unit.slot != claim.facts[0].slot)
            after = _neighbours(text, *span)[1][2:]
            fit -= _NAMED * any(label_of(each.slot).casefold() == after for each in rivals)
            step = claim.unit.group if in_steps else 0
            return step, _repeats(claim.unit), claim.match.lossy, -fit, place, span[0]

        taken: dict[tuple[int, int], _Claim] = {}
        done, told, group, floor = set(), 0, 0, 0
        for span, claim in sorted(offers, key=rank):
            assert claim.unit
            if claim.unit.group != group:
                group, floor = claim.unit.group, told if self._settings.ordered else 0
            if span not in taken and id(claim.facts[0]) not in done and span[0] >= floor:
                taken[span] = claim
                done.add(id(claim.facts[0]))
                told = (
                    max(told, span[1])
                    if claim.unit.joiner or uses[id(claim.facts[0])] == 1
                    else told
                )
        return taken

    def _is_name(self, claim: _Claim, claims: list[_Claim]) -> bool:
        """Of a name that comes twice, or of a step's value, the first mention says it."""
        assert claim.unit
        is_text = self._settings.slot(claim.unit.slot).type == TEXT
        # A code that is written as a common word may turn up by chance: "wind".
        is_text &= "all small" not in self._settings.slot(claim.unit.slot).form
        return all(c.unit and c.unit.key == claim.unit.key for c in claims) and (
            is_text or bool(claim.unit.group)
        )

    def _fit(self, unit: Unit, text: str, span: tuple[int, int]) -> float:
        counts = self._around[unit.key]
        before, after = _neighbours(text, *span)
        shares = ((counts[word] + 0.1) / (counts[""] + 1) for word in (before, after))
        # "One night" is of `nights`, though all the other texts have the plural.
        stems = {word[:4] for word in (*label_of(unit.slot).lower().split(), *_nouns(counts))}
        return sum(map(math.log, shares)) + _NAMED * (len(after) > 5 and after[2:6] in stems)


def _nouns(around: Counter[str]) -> Iterator[str]:
    return (
        word[2:] for word, count in around.items() if word[:1] == "_" and 2 * count > around[""]
    )


def _heads(source: Source) -> Iterator[tuple[Fact, str]]:
    """The noun of each common name of several words: "fan" for a ceiling fan."""
    for unit in source.units:
        value = (unit.facts[0].value or "") if unit.copies and len(unit.facts) == 1 else ""
        if " " in value and value.islower() and not value[0].isdigit():
            yield unit.facts[0], head_of(value)


def _own_heads(examples: Sequence[tuple[Source, str]]) -> frozenset[str]:
    """Those that no other text has, so that "the fans" names the value again."""
    own, elsewhere = set[str](), set[str]()
    for source, text in examples:
        heads = {head for _, head in _heads(source)}
        own |= heads
        values = (fact.value or "" for unit in source.units for fact in unit.facts)
        given = {singular(word) for value in values for word in value.lower().split()}
        elsewhere |= set(map(singular, _WORD.findall(text.lower()))) - given
    return frozenset(own - elsewhere)


def _names_a_flag(match: Match, source: Source, folded: str) -> bool:
    """The "dogs" of "good with dogs" are those of `good_with_dogs`, and no plural of a species."""
    flags = (unit for unit in source.units if unit.value in ANSWERS.values())
    said = folded[match.start : match.end]
    return match.aspect == PLURAL and any(said in label_of(u.slot).lower().split() for u in flags)


def _repeats(unit: Unit) -> bool:
    return unit.value.startswith(SAME_AS)


def _before_noun(folded: str, end: int) -> bool:
    following = re.match(r" ([a-z]+)", folded[end : end + 20])
    return (
        following is not None
        and following[1] not in FUNCTION_WORDS
        and not following[1].endswith(("ed", "ing", "ly"))
    )


@lru_cache(maxsize=4096)
def _neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    before, after = _BEFORE.search(text[max(start - 20, 0) : start]), _AFTER.match(text, end)
    assert before and after
    return f"{before[1]} _".lower(), f"_ {after[1]}".lower()


def _as_lists(sites: list[Site], text: str) -> list[Site]:
    """Items of one list that stand side by side become one site."""
    merged: list[Site] = []
    for site in sites:
        last = merged[-1] if merged else None
        if (
            last
            and site.unit
            and site.unit is last.unit
            and INFLECTED not in (site.aspect, last.aspect)
            and not any(fact is site.facts[0] for fact in last.facts)
            and _JOINER.fullmatch(joiner := _joiner(text, last, site))
        ):
            last.joiners += (joiner,)
            last.facts, last.end, last.aspect, last.subject = (
                last.facts + site.facts,
                site.end,
                site.aspect,
                "",
            )
        else:
            merged.append(site)
    return merged


def _joiner(text: str, first: Site, site: Site) -> str:
    """Less the words that lead to an item again: "von A oder das von B"."""
    lead = "".join(text[max(first.start - 20, 0) : first.start].split()[-1:])
    between = text[first.end : site.start]
    words = between.split()
    is_repeated = len(words) == 3 and words[-1] == lead and all(map(str.isalpha, words))
    return f" {words[0]} " if is_repeated and len(words[0]) > 3 and lead != "the" else between


def _entities(spans: dict[tuple[int, int], list[_Claim]]) -> list[Site]:
    sites = []
    for span, claims in spans.items():
        objects = [claim for claim in claims if claim.unit]
        site = Site(*span, claims[0].match.aspect, subject=max(claim.subject for claim in claims))
        if objects:
            site.unit, site.facts = objects[0].unit, objects[0].facts
            site.rivals = [claim.facts[0] for claim in objects[1:]]
        sites.append(site)
    return sites


def _as_triples(sites: list[Site], source: Source, text: str) -> list[Site]:
    """A triple is said by the mention of its second end, or of its object after a pronoun."""
    unit_of = {fact: unit for unit in source.units for fact in unit.facts}
    unsaid = set(unit_of)
    sentences: list[list[Site]] = []
    for before, site in zip([None, *sites], sites, strict=False):
        if before is None or re.search(r"[.!?]\s", text[before.end - 1 : site.start]):
            sentences.append([])
        sentences[-1].append(site)
    named: set[str] = set()
    for sentence in sentences:
        for index, site in enumerate(sentence):
            as_object = [site.facts, *((fact,) for fact in site.rivals)] if site.facts else []
            as_object = [facts for facts in as_object if unsaid.issuperset(facts)]
            said: tuple[Fact, ...] = ()
            for earlier in reversed(sentence[:index]):
                ahead = (f for f in as_object if f[0].subject == earlier.subject)
                ends = (
                    [earlier.facts, *((fact,) for fact in earlier.rivals)] if earlier.facts else []
                )
                back = (f for f in ends if f[0].subject == site.subject and unsaid.issuperset(f))
                if said := next(ahead, ()) or next(back, ()):
                    break
            else:
                later = {each.subject for each in sentence[index + 1 :]}
                said = next((f for f in as_object if f[0].subject in named - later), ())
            site.unit = unit_of[said[0]] if said else None
            if said in as_object and said != site.facts:
                site.rivals, site.facts = [*site.facts, *site.rivals], said
            unsaid -= set(said)
            site.says = said
            named.add(site.subject)
    return sites
