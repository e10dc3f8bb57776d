"""Which facts a text says, misses, adds or gets wrong, judged by the wordings of a corpus."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mountain.corpora.corpus import Corpus, Notation
from mountain.language.annotation import Annotation, Annotator, all_conditions
from mountain.language.inference import infer_settings, spread
from mountain.language.licences import Licences
from mountain.language.segments import Segment
from mountain.language.settings import COPIED, PARAPHRASED, Settings
from mountain.language.source import conditions_at
from mountain.language.values import exact_occurrences, fold
from mountain.meaning import Fact, Meaning, Pair
from mountain.options import Options
from mountain.result import Mention
from mountain.text.words import bare, plain

# Enough to learn the wordings of a corpus in a few seconds.
_MOST_PAIRS = 12_000


@dataclass(frozen=True)
class FactCheck:
    """`added` and `wrong` hold what the text says; `wrong` is of a slot that the input has."""

    mentions: tuple[Mention, ...] = ()
    missing: tuple[Fact, ...] = ()
    added: tuple[Mention, ...] = ()
    wrong: tuple[Mention, ...] = ()


class FactChecker:
    def __init__(self, annotator: Annotator) -> None:
        self._annotator = annotator
        self._licences = Licences(annotator)

    @classmethod
    def from_pairs(
        cls,
        pairs: Sequence[Pair],
        notation: Notation,
        language: str = "en",
        internal_language: Mapping[str, Any] | None = None,
    ) -> FactChecker:
        pairs = spread(pairs, _MOST_PAIRS)
        options = Options(internal_language=internal_language or {})
        settings = Settings.from_table(infer_settings(Corpus(notation, pairs), options))
        # Other systems' texts say a slot in their own way, whatever wording is given for ours.
        slots = {name: replace(slot, wording="") for name, slot in settings.slots.items()}
        return cls(Annotator(pairs, replace(settings, slots=slots), language))

    def check(self, meaning: Meaning, text: str) -> FactCheck:
        if meaning.tokens:
            return FactCheck()
        annotation = self._annotator.annotate(meaning, text)
        mentions: list[Mention] = []
        false: dict[tuple[str, int], Mention] = {}
        for segment in annotation.segments:
            if segment.token.facts and segment.end > segment.voiced:
                span = _span(annotation, segment.voiced, segment.end)
                sites = annotation.draft.sites
                said = sites[segment.voiced].facts if segment.voiced in sites else ()
                if rival := self._licences.rivals.outvoting(
                    segment.token.type, annotation.words(segment)
                ):
                    false[segment.token.slot, segment.token.group] = Mention(_fact(rival), *span)
                else:
                    mentions += [Mention(fact, *span) for fact in said or segment.token.facts]
            group = segment.token.group if self._annotator.settings.ordered else 0
            for mention in self._unlicensed(meaning, annotation, segment):
                false.setdefault((mention.fact.slot or str(mention.start), group), mention)
        slots = {fact.slot for fact in meaning.facts}
        slots |= {c.measure for cs in annotation.draft.source.changes.values() for c in cs}
        wrong = tuple(mention for mention in false.values() if mention.fact.slot in slots)
        accounted = {mention.fact for mention in mentions}
        misstated = {mention.fact.slot for mention in wrong}
        missing = tuple(
            fact
            for token in annotation.draft.source.tokens
            if token.kind in (COPIED, PARAPHRASED)
            for fact in token.facts
            if fact not in accounted and fact.slot not in misstated
        )
        added = tuple(mention for mention in false.values() if mention.fact.slot not in slots)
        return FactCheck(tuple(mentions), missing, added, wrong)

    def _unlicensed(
        self, meaning: Meaning, annotation: Annotation, segment: Segment
    ) -> Iterator[Mention]:
        source, words = annotation.draft.source, annotation.words(segment)
        facts = [f for fact in meaning.facts for f in (fact, *fact.qualifiers)]
        given = fold(" ".join(fact.value or "" for fact in facts))
        # In free order a word may stray from its fact; in a sequence it speaks of its own step.
        holding = (
            conditions_at(source, None, segment.token)
            if self._annotator.settings.ordered
            else all_conditions(annotation.draft)
        )
        cues = self._annotator.wordings.cues
        for claim in self._licences.claims.within(words):
            said = words[claim.start : claim.end]
            cue = cues.get(plain(said[0]))
            if (
                all(exact_occurrences(plain(word), given) for word in said)
                or (cue and len(said) == 1 and not cue.causes.isdisjoint(holding))
                or self._licences.claims.habitual(claim, words, segment.token.type, source.act)
            ):
                continue
            span = _span(annotation, segment.start + claim.start, segment.start + claim.end)
            yield Mention(claim.fact or Fact("", bare(said[0])), *span)
        for position, word in enumerate(words, segment.start):
            cue = cues.get(plain(word))
            if cue and cue.causes.isdisjoint(holding) and all(map(self._states, cue.causes)):
                yield Mention(_fact(min(cue.causes)), *_span(annotation, position, position + 1))

    def _states(self, condition: str) -> bool:
        """Whether a word of this condition asserts something, unlike "located" or "please"."""
        if condition[0] in "(*":
            return False
        fact = _fact(condition)
        return condition[0] != "{" or self._annotator.settings.slot(fact.slot).kind != COPIED


def _fact(condition: str) -> Fact:
    if condition[0] != "{":
        measure, _, way = condition.rpartition(":")
        return Fact(measure, way)
    slot, _, rest = condition[1:].partition("}")
    return Fact(slot, rest[1:] if rest[:1] == "=" and rest[1:] != "?" else None)


def _span(annotation: Annotation, start: int, end: int) -> tuple[int, int]:
    return annotation.draft.spans[start][0], annotation.draft.spans[end - 1][1]
