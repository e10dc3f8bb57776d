"""Which facts a text says, misses, adds or gets wrong, judged by the wordings of a corpus."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from mountain.corpora.corpus import Corpus, Notation
from mountain.language.annotation import Annotation
from mountain.language.inference import infer_settings
from mountain.language.markers import ANSWERS, normal
from mountain.language.predicates import Kind, Requirement
from mountain.language.sampling import in_fixed_order, spread
from mountain.language.segmentation import Segment
from mountain.language.settings import COPIED, OPTIONAL, Settings
from mountain.language.source import Unit
from mountain.meaning import Fact, Meaning, Pair
from mountain.options import Options
from mountain.phrases.phrase import STOP
from mountain.phrases.priors import BEYOND_CHANCE
from mountain.phrases.study import Study
from mountain.phrases.uses import Use
from mountain.result import Mention
from mountain.text.words import plain
from mountain.values.searching import fold, occurrences

# Enough to learn the wordings of a corpus in a few seconds.
_MOST_PAIRS = 12_000
# A word is called false only from this risk on, since a false alarm costs a reader's trust.
_SURE, _THROUGHOUT, _MOST_USES = 0.85, 0.93, 300
# The slot under which an act that a text does not convey is listed.
ACT = "act"


@dataclass(frozen=True)
class FactCheck:
    """`added` and `wrong` hold what the text says; `wrong` is of a slot that the input has."""

    mentions: tuple[Mention, ...] = ()
    missing: tuple[Fact, ...] = ()
    added: tuple[Mention, ...] = ()
    wrong: tuple[Mention, ...] = ()


class FactChecker:
    def __init__(self, study: Study) -> None:
        self._study, self._settings = study, study.settings
        self._uses: dict[str, list[Use]] = defaultdict(list)
        for use in study.uses:
            for word in study.soundness.words[use.shape]:
                self._uses[word].append(use)
        self._wording = cache(self._wording_of)
        self._is_general = cache(self._holds_throughout)

    @classmethod
    def from_pairs(
        cls,
        pairs: Sequence[Pair],
        notation: Notation,
        language: str = "en",
        internal_language: Mapping[str, Any] | None = None,
    ) -> FactChecker:
        pairs = spread(in_fixed_order(pairs), _MOST_PAIRS)
        options = Options(language=language, internal_language=internal_language or {})
        settings = Settings.from_table(infer_settings(Corpus(notation, pairs), options))
        return cls(Study(pairs, settings, language))

    def check(self, meaning: Meaning, text: str) -> FactCheck:
        if meaning.tokens:
            return FactCheck()
        annotation = self._study.annotator.annotate(meaning, text)
        uses = [use for use in self._study.example(annotation).uses() if use.shape.key != STOP]
        mentions: list[Mention] = []
        false: dict[tuple[str, int], Mention] = {}
        for segment, use in zip(annotation.segments, uses, strict=True):
            if rival := self._rival(use):
                fact = replace(segment.facts[0], value=rival)
                false[fact.slot, fact.group] = _mention(fact, annotation, segment.core)
            elif segment.core:
                said = (*segment.facts, *(fact for unit in segment.also for fact in unit.facts))
                mentions += [_mention(fact, annotation, segment.core) for fact in said]
            for mention in self._unlicensed(annotation, segment, use):
                false.setdefault((mention.fact.slot, mention.fact.group), mention)
        for mention in self._claims(meaning, annotation):
            false.setdefault((mention.fact.slot, 0), mention)
        for mention in self._strays(meaning, annotation, uses):
            false.setdefault((mention.fact.slot or str(mention.start), 0), mention)
        slots = {fact.slot for fact in meaning.facts}
        wrong = tuple(m for m in false.values() if m.fact.slot in slots or _is_relation(m.fact))
        added = tuple(mention for mention in false.values() if mention not in wrong)
        missing = self._missing(annotation, mentions, {mention.fact.slot for mention in wrong})
        return FactCheck(tuple(mentions), tuple(missing), added, wrong)

    def _missing(
        self, annotation: Annotation, mentions: Sequence[Mention], misstated: set[str]
    ) -> Iterator[Fact]:
        # By identity, since a list may hold one value twice.
        said = {id(mention.fact) for mention in mentions}
        sites = annotation.draft.sites.values()
        said |= {
            id(fact) for site in sites for fact in site.rivals if not site.unit or fact.subject
        }
        source = annotation.draft.source
        for unit in source.units:
            if not unit.optional and unit.slot not in misstated:
                yield from (fact for fact in unit.facts if id(fact) not in said)
        for unit in annotation.unsaid() if len(source.acts) > 1 else ():
            if not unit.facts:
                yield Fact(ACT, unit.act)

    def _rival(self, use: Use) -> str | None:
        unit = use.unit
        if use.shape.value is None or not unit.facts or unit.optional:
            return None
        if unit.copies and self._settings.slot(unit.slot).kind == COPIED:
            return None
        return self._study.soundness.rivals.of(use, is_counted=False)

    def _unlicensed(self, annotation: Annotation, segment: Segment, use: Use) -> Iterator[Mention]:
        requirements, situation = self._study.requirements, use.unit.situation
        for position in range(segment.start, segment.end):
            word = plain(annotation.draft.words[position])
            if position in annotation.draft.sites or not word[-1].isalnum():
                continue
            for required in requirements.of_word(word, use.pool, use.shape.after):
                level = situation[required.variable]
                is_broken = required.risk >= _SURE and not required.admits(level)
                fact = is_broken and self._stated(word, required, use.unit)
                if fact and self._is_general(word, required, use.shape.after):
                    yield _mention(fact, annotation, range(position, position + 1))
                    break

    def _claims(self, meaning: Meaning, annotation: Annotation) -> Iterator[Mention]:
        """Words of a wording that stand apart from it, in a sentence that denies nothing."""
        cores = {position for each in annotation.segments for position in each.core}
        for sentence in annotation.sentences:
            words = {
                at: plain(annotation.draft.words[at]) for at in range(sentence.start, sentence.stop)
            }
            if any(map(self._study.soundness.is_negation, words.values())):
                continue
            for position in sorted(words.keys() - cores - annotation.draft.sites.keys()):
                slot, values = self._wording(words[position])
                given = {normal(fact.value) for fact in meaning.facts if fact.slot == slot}
                if slot and (given.isdisjoint(values) if values else not given):
                    fact = Fact(slot, "|".join(sorted(values)) or None)
                    yield _mention(fact, annotation, range(position, position + 1))

    def _wording_of(self, word: str) -> tuple[str, frozenset[str]]:
        """The slot in whose wordings alone a word stands, and its values if it has only some."""
        uses, soundness = self._uses.get(word, []), self._study.soundness
        slots = {use.unit.slot if use.shape.value and not use.unit.group else "" for use in uses}
        if len(slots) != 1 or not (slot := slots.pop()) or soundness.is_function_word(word):
            return "", frozenset()
        values = frozenset(use.unit.value for use in uses)
        own = [use.unit.value in values for use in self._study.uses if use.pool == slot]
        if any(own) and len(uses) * math.log(len(own) / sum(own)) > BEYOND_CHANCE:
            return slot, values
        return slot * (slot in soundness.homes(word)), frozenset()

    def _holds_throughout(self, word: str, required: Requirement, after: str) -> bool:
        """What a word needs in one slot's phrases may be a habit. Its sense holds in them all."""
        uses = self._uses.get(word, [])
        if required.variable.kind is Kind.ORDER:
            uses = [use for use in uses if use.shape.after == after]
        levels = [use.unit.situation[required.variable] for use in spread(uses, _MOST_USES)]
        is_optional = self._settings.slot(required.variable.slot).kind == OPTIONAL
        levels = [level for level in levels if level != "" or not is_optional]
        return sum(map(required.admits, levels)) > _THROUGHOUT * len(levels) and len(levels) > 1

    def _stated(self, word: str, required: Requirement, unit: Unit) -> Fact | None:
        """What a word asserts. Most requirements are of grammar, and assert nothing."""
        kind, name, other = required.variable
        levels = sorted((required.levels or frozenset()) - {""})
        if not levels or required.excludes:
            return None
        soundness, slot = self._study.soundness, self._settings.slot(name)
        is_denial = soundness.is_negation(word) and name != unit.slot
        if soundness.is_function_word(word) or is_denial or "?" in levels:
            return None
        is_given = unit.situation[required.variable] != ""
        if kind is Kind.ORDER and is_given:
            return Fact(f"{name} vs {other}", levels[0])
        if kind in (Kind.TREND, Kind.SIGN) and is_given:
            return Fact(name, levels[0], group=unit.group)
        is_own = name in soundness.homes(word)
        if kind is not Kind.VALUE or slot.kind == COPIED or not (is_given or is_own):
            return None
        # An optional slot that the input lacks may be said all the same: the writer knew it.
        if slot.kind == OPTIONAL and not (is_given and is_own):
            return None
        return Fact(name, "|".join(levels), group=unit.group)

    def _strays(
        self, meaning: Meaning, annotation: Annotation, uses: Sequence[Use]
    ) -> Iterator[Mention]:
        facts = [each for fact in meaning.facts for each in (fact, *fact.qualifiers)]
        given = fold(
            " ".join(f"{f.subject or ''} {f.value or ''}" for f in facts).replace("_", " ")
        )
        worded = {
            at
            for each in annotation.segments
            if not (each.copies or each.unit.optional)
            for at in each.core
        }
        owners = {stray: use for use in uses for _, stray in use.strays}
        for stray in annotation.strays:
            words = list(map(plain, annotation.draft.words[stray.start : stray.end]))
            use = owners.get(stray)
            if (
                stray.start in worded
                and not stray.fact
                or any(f.value is None and stray.fact and f.slot == stray.fact.slot for f in facts)
            ):
                continue
            if use and self._study.soundness.risk_of_stray(use, words[0], stray) < _SURE:
                continue
            # A number that is given may still be said once too often: "26-32-36".
            is_given = all(occurrences(fold(word), given) for word in words)
            is_joined = annotation.draft.text[: annotation.draft.spans[stray.start][0]][-1:] == "-"
            if not is_given or (is_joined and words[0].isdigit()):
                fact = stray.fact or Fact("", annotation.draft.words[stray.start])
                yield _mention(fact, annotation, range(stray.start, stray.end))


def _is_relation(fact: Fact) -> bool:
    return " vs " in fact.slot or bool(fact.group and fact.value not in ANSWERS)


def _mention(fact: Fact, annotation: Annotation, words: range) -> Mention:
    spans = annotation.draft.spans
    return Mention(fact, spans[words[0]][0], spans[words[-1]][1])
