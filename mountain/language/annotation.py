"""A corpus with each text cut into the segments that voice its facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from mountain.language import segmentation, sides, tagging
from mountain.language.alignment import Aligner, Alignment
from mountain.language.clauses import is_coded
from mountain.language.cutting import Cutter
from mountain.language.delexicalise import Delexicaliser, Draft
from mountain.language.epithets import Epithets
from mountain.language.holes import Hole
from mountain.language.markers import ANSWERS
from mountain.language.sampling import in_fixed_order, spread, thinned
from mountain.language.segmentation import Segment, Sentence
from mountain.language.settings import COPIED, Settings
from mountain.language.situation import SAME_AS
from mountain.language.source import Unit, key_of, to_source
from mountain.language.strays import Stray, Strays
from mountain.language.weak_cores import (
    MISTAKEN,
    doubt_unproven,
    doubt_weak_cores,
    prefer_epithets,
    with_rarest_word,
)
from mountain.language.wordings import Wordings, repeats_a_number
from mountain.meaning import Meaning, Pair
from mountain.values.style import NUMBER, PLURAL, TIME

# The model learns from at most this much text, which bounds its time and memory.
MOST_CHARACTERS = 10_000_000
# The most chance that a fact was left out, and the least hint, for it to count as said in passing.
_UNLIKELY, _HINTED = 0.3, 0.5
# In an article, the least hint.
_SHOWN = 0.8
# Up to this share of a value's wordings may be missed.
_MISSED = 0.25
# That words with no likely parse are broken: a careless writer's, and a careful one's.
_MISFIT = (0.6, 0.16)


@dataclass(eq=False, slots=True)
class Annotation:
    """`of_act` holds the positions of the words that an act brings."""

    line: int
    draft: Draft
    sentences: list[Sentence]
    strays: list[Stray]
    of_act: dict[int, str]

    @property
    def segments(self) -> list[Segment]:
        return [segment for sentence in self.sentences for segment in sentence.segments]

    def has_together(self, segments: Sequence[Segment]) -> bool:
        """Whether one sentence has them all."""
        return any({*segments} <= {*sentence.segments} for sentence in self.sentences)

    def unsaid(self) -> list[Unit]:
        said = {unit for segment in self.segments for unit in (segment.unit, *segment.also)}
        return [unit for unit in self.draft.source.units if not unit.optional and unit not in said]


class Annotator:
    """Learns from a corpus where facts are voiced. `sample` is the part that it learned from."""

    def __init__(self, pairs: Sequence[Pair], settings: Settings, language: str) -> None:
        self.settings, self.language = settings, language
        # Steps in order are told in a telegram's grammar, or in one long sentence.
        self.is_parsed = language == "en" and not settings.ordered
        self._source = lru_cache(maxsize=64)(lambda meaning: to_source(meaning, settings, language))
        pairs = thinned(in_fixed_order(pairs))
        characters = max(sum(len(pair.text) for pair in pairs), 1)
        sample = spread(pairs, max(1, len(pairs) * MOST_CHARACTERS // characters))
        examples = [(self._source(pair.meaning), pair.text) for pair in sample]
        self._delexicaliser = Delexicaliser(examples, settings, language)
        drafts = [self._delexicaliser.draft(*example) for example in examples]
        self._delexicaliser.learn_case(drafts)
        self._usual = tagging.usual_tags(drafts if self.is_parsed else ())
        for draft in drafts:
            self._finish(draft)
        self._aligner = Aligner()
        alignments = self._aligner.fit(drafts)
        self.wordings = Wordings(drafts, language)
        self._strays = Strays(drafts, settings, language)
        was_careful, cores = self.wordings.is_careful, self._all_cores(drafts, alignments)
        self.wordings.count_omissions(drafts, cores)
        if was_careful and not self.wordings.is_careful:
            cores = self._all_cores(drafts, alignments)
        cored = [segmentation.with_cores(*each) for each in zip(drafts, cores, strict=True)]
        self._cutter = Cutter(
            (
                gap
                for draft, sentences in zip(drafts, cored, strict=True)
                for sentence in sentences
                for gap in segmentation.gaps(draft, sentence)
            ),
            {key_of(name) for name, slot in settings.slots.items() if slot.type in (NUMBER, TIME)},
            language,
        )
        self.sample = [
            self._cut(*each)
            for each in zip((pair.line for pair in sample), drafts, alignments, cored, strict=True)
        ]
        self._counted = dict(self._counted_slots())
        self._doubts = self._chances_of_omission()
        self._worded = self._shares_worded()
        for annotation in self.sample:
            self._add_said_in_passing(annotation)
        if not settings.ordered:
            doubt_unproven([s for each in self.sample for s in each.segments], self.wordings)

    def _all_cores(
        self, drafts: Sequence[Draft], alignments: Sequence[Alignment]
    ) -> list[dict[Unit, range]]:
        cores = [self.wordings.cores(*each) for each in zip(drafts, alignments, strict=True)]
        self._epithets = Epithets(
            zip(drafts, cores, strict=True) if self.wordings.qualities else ()
        )
        return [self._filled_in(*each) for each in zip(drafts, cores, strict=True)]

    def _chances_of_omission(self) -> dict[str, float]:
        """For each key: that a text with no wording for it has left it out."""
        given = Counter(unit.key for each in self.sample for unit in each.draft.source.units)
        unsaid = Counter(unit.key for each in self.sample for unit in each.unsaid())
        omissions = self.wordings.omissions + 0.2 / len(self.sample)
        return {key: min(1.0, omissions * given[key] / count) for key, count in unsaid.items()}

    def _shares_worded(self) -> dict[tuple[str, str], float]:
        """For each value: that a text with no wording for it has one that was missed.

        If many have none, that is how writers tell it.
        """
        units = (unit for each in self.sample for unit in each.draft.source.units)
        given = Counter((unit.key, unit.value) for unit in units)
        unsaid = Counter((unit.key, unit.value) for each in self.sample for unit in each.unsaid())
        return {
            name: (given[name] - count) / (given[name] + 1)
            for name, count in unsaid.items()
            if count <= _MISSED * given[name]
        }

    def _counted_slots(self) -> Iterator[tuple[str, str]]:
        """Each number's slot, and the slot whose value it counts: "three | lamps"."""
        for annotation in self.sample:
            for number, noun in pairwise(annotation.segments):
                site = annotation.draft.sites.get(noun.core.start)
                is_number = self.settings.slot(number.unit.slot).type == NUMBER
                if (
                    is_number
                    and site
                    and site.aspect == PLURAL
                    and number.core.stop == noun.core.start
                ):
                    yield number.unit.slot, noun.unit.slot

    def _add_said_in_passing(self, annotation: Annotation) -> None:
        """A change of 0 is said by "held steady", though no word is its alone."""
        if self.wordings.is_sparse:
            doubt_weak_cores(annotation.draft, annotation.segments, self.wordings, self._epithets)
        for unit in annotation.unsaid():
            near = [s for s in annotation.segments if s.unit.situation is unit.situation]
            nouns = [each for each in near if each.unit.slot == self._counted.get(unit.slot)]
            if nouns and unit.value == "1" and nouns[0].words[-1:] == (Hole(),):
                nouns[0].also += (unit,)  # The singular says it.
                continue
            is_unlikely = self._doubts.get(unit.key, 1.0) > _UNLIKELY
            if not near or is_unlikely or (self._is_copied(unit) and not unit.is_special):
                continue
            twins = [each for each in near if unit.value == SAME_AS + each.unit.slot]
            if twins and repeats_a_number(unit):
                near = [*twins, *(s for s in near if annotation.has_together([s, twins[0]]))]
            hints = {s: self.wordings.hint(s.plain_words, unit, s.unit) for s in near}
            if twins and repeats_a_number(unit) and hints[twins[0]] >= _HINTED:
                hints = {twins[0]: hints[twins[0]]}
            if unit.value.startswith(SAME_AS) and sides.member_of(unit):
                hinted = [each for each in near if hints[each] >= _HINTED]
                sides.link(unit, annotation.sentences, hinted, self.wordings)
            elif self.settings.titles and not unit.subject and not self._is_shown(unit, hints):
                # An article has many rare words, and leaves out what it likes.
                for twin in twins:
                    twin.also += (unit,)
            else:
                self._add_to_likeliest(annotation, unit, hints)

    def _is_shown(self, unit: Unit, hints: Mapping[Segment, float]) -> bool:
        best = max(hints, key=hints.__getitem__)
        repeats = unit.value.startswith(SAME_AS)
        is_aside = not repeats and self.wordings.is_an_aside(best.plain_words, unit)
        return hints[best] >= _SHOWN and not is_aside

    def _is_copied(self, unit: Unit) -> bool:
        return unit.copies and self.settings.slot(unit.slot).kind == COPIED

    def _add_to_likeliest(
        self, annotation: Annotation, unit: Unit, hints: Mapping[Segment, float]
    ) -> None:
        near, doubt, goes_with = list(hints), self._doubts[unit.key], self.wordings.goes_with
        is_copied, repeats = self._is_copied(unit), unit.value.startswith(SAME_AS)
        is_guess = self.wordings.is_sparse and is_coded(unit) and not (is_copied or repeats)
        if is_guess and max(hints.values()) < _HINTED:
            # No word is its own, so its words are some that few other texts have.
            near, doubt = with_rarest_word(near, self.wordings), max(doubt, MISTAKEN)
        if not near:
            return
        best = max(near, key=lambda s: (hints[s] >= _HINTED and hints[s], goes_with(s.unit, unit)))
        is_answer = unit.value in ANSWERS.values() or unit.value == "?"
        if unit.value == "?" and best.copies:
            return  # "Are you leaving on Monday?" does not ask from where.
        if hints[best] < _HINTED:
            # Where other texts have words for it, this one's were missed, and may be anywhere.
            doubt = max(doubt, self._worded.get((unit.key, unit.value), 0.0))
        if hints[best] >= _HINTED or repeats or not (is_copied or is_answer or not unit.facts):
            best.also += (unit,)
            best.doubt = max(best.doubt, doubt)
            others = [each for each in near if each is not best and hints[each] >= _HINTED]
            for each in others:
                each.hints += (unit,)
            best.is_bound |= bool(others)
            if self.wordings.is_sparse and not annotation.has_together([best, *others]):
                best.doubt = max(best.doubt, MISTAKEN)

    def annotate(self, meaning: Meaning, text: str, line: int = 0) -> Annotation:
        draft = self._delexicaliser.draft(self._source(meaning), text)
        self._finish(draft)
        alignment = self._aligner.align(draft)
        cores = self._filled_in(draft, self.wordings.cores(draft, alignment))
        annotation = self._cut(line, draft, alignment, segmentation.with_cores(draft, cores))
        self._add_said_in_passing(annotation)
        return annotation

    def _finish(self, draft: Draft) -> None:
        self._delexicaliser.respell(draft)
        if self.is_parsed and draft.source.units:
            tagging.tag(draft, self._usual)

    def _filled_in(self, draft: Draft, cores: dict[Unit, range]) -> dict[Unit, range]:
        """What counts could not find is looked for among the words that say nothing else."""
        if self.wordings.qualities:
            prefer_epithets(draft, cores, self.wordings, self._epithets)
        self.wordings.add_left_over(draft, cores)
        return cores

    def _cut(
        self, line: int, draft: Draft, alignment: Alignment, sentences: list[Sentence]
    ) -> Annotation:
        for sentence in sentences:
            if sentence.segments:
                segmentation.cut(draft, sentence, self._cutter, alignment, self.wordings)
            for each in sentence.segments if draft.misfits else ():
                if not draft.misfits.isdisjoint(range(each.start, each.end)):
                    each.doubt = max(each.doubt, _MISFIT[self.wordings.is_careful])
        return Annotation(
            line, draft, sentences, list(self._strays.within(draft)), alignment.of_act
        )
