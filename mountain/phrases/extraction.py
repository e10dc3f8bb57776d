"""From the uses of phrases to the phrase table."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from mountain.language.predicates import BETWEEN_SLOTS, merged
from mountain.phrases import additions
from mountain.phrases.analogy import Clauses
from mountain.phrases.banning import banned_in
from mountain.phrases.corroboration import Corroboration
from mountain.phrases.counting import counts_one_ahead
from mountain.phrases.english_syntax import fits_of, with_or_without_noun
from mountain.phrases.frames import usual_frame
from mountain.phrases.needs import agrees_with, antecedents_of, needs_of, subject_before
from mountain.phrases.opposites import Opposites
from mountain.phrases.phrase import (
    STOP,
    TAG,
    Passage,
    Phrase,
    Place,
    Shape,
)
from mountain.phrases.pruning import Spoken, curiosities, is_usable, passages_of
from mountain.phrases.reduction import Reducer
from mountain.phrases.requirements import Requirements
from mountain.phrases.table import PhraseTable
from mountain.phrases.uses import Example, Use
from mountain.phrases.variants import ANALOGY_SHARE, Variants
from mountain.text.juncture import Awaits
from mountain.text.lexicon import Tag
from mountain.text.words import GLUE

# So many uses of a number show that it can end in one way.
_OFTEN = 3
_MOST_LINES = 20
# Below this, a dependence on two compared slots does not tie a phrase to its neighbour.
_ROLE_MATTERS = 0.15


class Extraction:
    """`phrase_of` has a phrase for every shape that has a sound use, kept or not."""

    def __init__(
        self,
        examples: Sequence[Example],
        wanted: tuple[set[Shape], set[Spoken]],
        requirements: Requirements,
        clauses: Clauses,
        reducer: Reducer | None,
        corroboration: Corroboration,
    ) -> None:
        self._requirements, self._clauses = requirements, clauses
        self._corroboration = corroboration
        shapes, self._spoken = wanted
        self.uses: dict[Shape, list[Use]] = defaultdict(list)
        self._totals: Counter[tuple[str, str | None]] = Counter()
        last: Counter[Shape] = Counter()
        for example in examples:
            for use in example.uses():
                self._totals[use.shape.key, None] += 1
                self._totals[use.shape.key, use.unit.value] += 1
                if is_usable(use):
                    self.uses[use.shape].append(use)
            last.update(
                s[-1].shape
                for s, p in zip(example.sentences, [*example.places[1:], Place.ACT], strict=False)
                if p is Place.ACT
            )
        self._measured = _measured(use for own in self.uses.values() for use in own)
        self._opposites = Opposites(self.uses)
        self.phrase_of: dict[Shape, Phrase] = {}
        self._kept: dict[Shape, Phrase] = {}
        members: dict[Shape, list[Shape]] = defaultdict(list)
        for shape in self.uses:
            members[shape if self._has_role(shape) else shape._replace(after="")].append(shape)
        for shape, parts in members.items():
            phrase = self._phrase(shape, parts, not shapes.isdisjoint(parts))
            phrase.ends_act = (
                shape.key == STOP
                and len(shape.words) > 2
                and shape.words[0] != GLUE + TAG
                and sum(map(last.__getitem__, parts)) >= phrase.count
            )
            self.phrase_of |= dict.fromkeys(parts, phrase)
        self._examples = examples
        self._variants = Variants(
            examples, self._kept, self.phrase_of, requirements, clauses, reducer
        )
        self.derived = self._variants.derived

    def _has_role(self, shape: Shape) -> bool:
        required = self._requirements.of(shape) if shape.after else ()
        return any(r.variable.kind in BETWEEN_SLOTS and r.risk > _ROLE_MATTERS for r in required)

    def _phrase(self, shape: Shape, parts: Sequence[Shape], is_kept: bool) -> Phrase:
        uses = [use for part in parts for use in self.uses[part]]
        phrase = Phrase(shape, len(uses), joint=max(self._clauses.joint_of(shape), 0))
        if is_kept:
            phrase.lines = tuple(sorted({use.line for use in uses} - {0})[:_MOST_LINES])
            phrase.acts = frozenset(use.unit.act for use in uses)
            learned = (each for part in parts for each in self._requirements.of(part))
            if len(parts) > 1:
                learned = (
                    r for r in learned if all(r.admits(u.unit.situation[r.variable]) for u in uses)
                )
            known = merged([*learned, *needs_of(shape, uses)])
            phrase.requirements = (*self._opposites.requirements(uses, known), *known)
            phrase.antecedents = antecedents_of(uses) | subject_before(shape, uses)
            # A phrase for any number cannot lead on as it did for one.
            typical = [use for use in uses if not counts_one_ahead(use)] or uses
            typical = [use for use in typical if not use.is_by_a_slip] or typical
            phrase.fits = fits_of((use.tags, use.junctures) for use in typical)
            if shape.key in self._measured and _ends_in_its_number(uses[0]):
                phrase.fits = with_or_without_noun(phrase.fits)
            phrase.frame = usual_frame(use.frame for use in uses)
            added = additions.risk(uses, phrase.requirements)
            phrase.risk = round(max(min(use.doubt for use in uses), added), 3)
            phrase.agrees = agrees_with(shape, uses)
            phrase.is_bound = all(use.is_bound for use in uses)
            phrase.starts_act = any(use.starts_act for use in uses)
            phrase.signals = any(use.signals for use in uses)
            phrase.is_marked = uses[0].is_marked
            phrase.share = len(uses) / self._totals[shape.key, shape.value]
            phrase.uncorroborated = self._corroboration.lack(uses)
            self._kept[shape] = phrase
        return phrase

    def table(self, banned: tuple[str, ...]) -> PhraseTable:
        found: dict[tuple[tuple[Phrase, ...], tuple[str, ...]], Passage] = {}

        def count(
            phrases: tuple[Phrase, ...], acts: tuple[str, ...], n: float, lines: Iterable[int]
        ) -> None:
            passage = found.setdefault((phrases, acts), Passage(phrases, acts))
            passage.count += n
            passage.lines = tuple(sorted({*passage.lines, *lines} - {0})[:_MOST_LINES])

        for example in self._examples:
            for spoken, uses, _ in passages_of(example):
                if spoken in self._spoken:
                    phrases = tuple(self.phrase_of[use.shape] for use in uses)
                    count(phrases, tuple(act for _, act in spoken), 1, [example.line])
        for passage in [replace(each) for each in found.values()]:
            for phrases in self._variants.with_other_subjects(passage.phrases):
                added = len(phrases) - len(passage.phrases)
                acts = (passage.acts[0],) * max(added, 0) + passage.acts[max(-added, 0) :]
                count(phrases, acts, ANALOGY_SHARE * passage.count, passage.lines)
        for phrases in self._variants.alone:
            count(phrases, (min(phrases[0].acts),) * 2, ANALOGY_SHARE, phrases[0].lines)
        for passage, tail in list(self._variants.with_tails(found.values())):
            opener, stop = passage.phrases
            acts = passage.acts[:1] * 3
            count((opener, tail, stop), acts, ANALOGY_SHARE, (*passage.lines, *tail.lines))
        rare = curiosities(self._examples, {s: p.count for s, p in self._kept.items()})
        passages = [
            passage
            for passage in sorted(found.values(), key=_usualness, reverse=True)
            if not any(p.is_analogy and p.shape in rare for p in passage.phrases)
            and not banned_in((word for p in passage.phrases for word in p.shape.words), banned)
        ]
        ranked = sorted(self._kept.values(), key=lambda phrase: -phrase.share)
        allowed = [
            phrase
            for phrase in ranked
            if not (phrase.is_analogy and phrase.shape in rare)
            and not banned_in(phrase.shape.words, banned)
        ]
        uses_of_keys = {key: float(n) for (key, value), n in self._totals.items() if value is None}
        return PhraseTable(allowed, passages, uses_of_keys)


def _ends_in_its_number(use: Use) -> bool:
    is_last = use.shape.value is None and use.shape.core[1] == len(use.tags) > 1
    return is_last and use.tags[-1] is Tag.NUMBER and use.tags[-2] in (Tag.PREPOSITION, Tag.TO)


def _measured(uses: Iterable[Use]) -> frozenset[str]:
    """The keys of the numbers whose unit is another fact, which comes and goes."""
    ends = Counter((u.shape.key, u.junctures[-1].awaits) for u in uses if _ends_in_its_number(u))
    return frozenset(
        key for key, _ in ends if min(ends[key, Awaits.NOTHING], ends[key, Awaits.NOUN]) >= _OFTEN
    )


def _usualness(passage: Passage) -> float:
    return sum(math.log(phrase.share) for phrase in passage.phrases) + 2 * math.log(passage.count)
