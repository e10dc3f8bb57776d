"""Each example as the phrases that it uses, with what a reader has in focus at each."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from mountain.language.annotation import Annotation
from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.markers import normal
from mountain.language.segmentation import Segment, Sentence
from mountain.language.settings import COPIED, Settings
from mountain.language.source import Unit
from mountain.language.strays import Stray
from mountain.phrases.focus import Focus
from mountain.phrases.frames import frame_of
from mountain.phrases.phrase import NO_FRAME, STOP, Frame, Place, Shape, depth_after
from mountain.text.english import AUXILIARIES, MEASURES, are_people, asks, singular
from mountain.text.juncture import Juncture
from mountain.text.lexicon import Tag
from mountain.text.names import label_of
from mountain.text.words import COMMA, GLUE, LINE_BREAK, bare, plain
from mountain.values.style import NUMBER, TEXT

# A sentence takes the closing mark that this share of those that open as it does have.
_OUTVOTED = 0.8
_LONGEST_TAG = 7
_ASKING = AUXILIARIES | {"what", "which", "who", "how", "why", "when", "where"}
_PRONOUNS = frozenset(("it", "its", "it's", "they", "them", "their", "they're"))
_THEY = frozenset(("they", "they're", "they'll", "they've", "them", "these"))
# These may say that a fact has the value of one that has been said.
_AS_BEFORE = frozenset(("there", "same"))


@dataclass(eq=False, slots=True)
class Use:
    """One phrase in one example. Nothing is learned from it unless it `is_sound`."""

    shape: Shape
    unit: Unit
    line: int
    is_sound: bool = True
    doubt: float = 0.0
    signals: bool = False
    is_marked: bool = False
    joiners: tuple[str, ...] = ()
    # Its value, or the one that ends its list in the text.
    last_item: str = ""
    follows: str = ""
    # Whether that slot's value is the subject of its clause.
    follows_subject: bool = False
    # The slots of the numbers that its sentence has had.
    counted: frozenset[str] = frozenset()
    # The slots of its whole sentence.
    company: frozenset[str] = frozenset()
    # For a pronoun in it: the slots of the things that the text has named.
    antecedents: frozenset[str] = frozenset()
    # The slot that has counted what its "they" may stand for.
    they: str = ""
    # Whether its input has a subject that the text has not named yet.
    awaits_subject: bool = False
    also: tuple[Unit, ...] = ()
    hints: tuple[Unit, ...] = ()
    is_bound: bool = False
    # Whether its sentence has a slip, which may have misled the parser about this phrase too.
    is_by_a_slip: bool = False
    # Whether it hangs from a word that other writers do not hang it from.
    is_loose: bool = False
    # Whether some items of its list were found nowhere in the text.
    is_partial: bool = False
    starts_act: bool = False
    strays: tuple[tuple[str, Stray], ...] = ()
    # The words that it could do without.
    additions: frozenset[str] = frozenset()
    tags: tuple[Tag, ...] = ()
    junctures: tuple[Juncture, ...] = ()
    frame: Frame = NO_FRAME
    # Phrases of one slot are judged together, whatever their value.
    pool: str = field(init=False)

    def __post_init__(self) -> None:
        self.pool = _pool(self.shape.key, self.unit)


@dataclass(eq=False, slots=True)
class Example:
    """Each sentence ends with its stop. `unsaid` are the units that were not found in it."""

    line: int
    units: tuple[Unit, ...]
    unsaid: list[Unit]
    sentences: list[list[Use]] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)

    @property
    def is_of_graph(self) -> bool:
        return any(unit.subject for unit in self.units)

    def uses(self) -> Iterator[Use]:
        return chain.from_iterable(self.sentences)


class Reader:
    """`signals` are the words of each act. A sentence that says no unit is kept if `fillers`."""

    def __init__(
        self,
        annotations: Sequence[Annotation],
        settings: Settings,
        signals: set[tuple[str, str]],
        fillers: bool,
    ) -> None:
        self._settings, self._signals, self._fillers = settings, signals, fillers
        self._marks: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for annotation in annotations:
            words = annotation.draft.words
            for sentence in annotation.sentences:
                mark = bare(words[sentence.stop]) if sentence.stop < sentence.end else ""
                for opening in ((), _opening(words, sentence)):
                    self._marks[opening][mark] += 1
        self._shapes: dict[Shape, Shape] = {}

    def example(self, annotation: Annotation) -> Example:
        example = Example(annotation.line, annotation.draft.source.units, annotation.unsaid())
        focus, group, acts = Focus(), 0, set[str]()
        leading: list[Word] = []
        subject, is_named = self._settings.subject, False
        for sentence in annotation.sentences:
            closing = self._closing(annotation, sentence)
            if not sentence.segments:
                filler = self._filler(annotation, sentence, closing)
                if example.sentences and not leading and not _leads_on(annotation, sentence, acts):
                    stop = example.sentences[-1][-1]
                    self._reshape(stop, stop.shape._replace(words=(*stop.shape.words, *filler)))
                else:
                    leading += filler
                continue
            segments, closing = _with_tag_closing(annotation, sentence, closing)
            first = segments[0].unit
            is_first = not example.sentences
            example.places.append(
                Place.TEXT
                if is_first
                else focus.place(Place.LATER, first.subject)
                if first.act in acts
                else Place.ACT
            )
            uses, depth, named, counted = list[Use](), 0, set[str](), frozenset[str]()
            for segment in segments:
                opens = segment is segments[0]
                words, unit = (*leading, *segment.words), segment.unit
                start = segment.core.start - segment.start - segment.trimmed + len(leading)
                shape = Shape(
                    unit.key,
                    None if segment.copies else unit.value,
                    words,
                    (start, start + len(segment.core)),
                    (bare(closing[0]) if closing else "") if opens else None,
                    0 < group != unit.group > 0,
                    also=tuple(sorted((each.key, each.value) for each in segment.also)),
                    depth=depth,
                )
                use = self._use(annotation, segment, shape)
                if segment.tags:
                    use.tags = (Tag.OTHER,) * len(leading) + segment.tags
                    use.junctures = segment.junctures[:1] * len(leading) + segment.junctures
                    use.frame = frame_of(use.shape, use.tags, use.junctures)
                if unit.subject:
                    focus = self._anchored(use, segment, focus)
                # An initial in a misspelt name may have been taken for the end of the sentence.
                use.is_sound &= shape.core[1] <= len(words)
                use.is_sound &= unit.group in (0, group, group + 1) and depth in (0, 1)
                # A value that its sentence has said already is there for some other reason.
                use.is_sound &= named.isdisjoint(self._named_again(words, unit))
                use.counted = counted
                if unit.slot and not unit.subject:
                    named.add(unit.slot)
                    if self._settings.slot(unit.slot).type == NUMBER:
                        counted |= {unit.slot}
                if not unit.subject and not _PRONOUNS.isdisjoint(words[opens:]):
                    things = (e.unit for e in (*example.uses(), *uses) if e.unit.copies)
                    use.antecedents = frozenset(
                        u.slot for u in things if self._settings.slot(u.slot).type in (TEXT, NUMBER)
                    )
                if not _THEY.isdisjoint(words) and example.sentences:
                    use.they = _things_counted(example.sentences[-1])
                is_named |= unit.slot == subject
                use.awaits_subject = not is_named and bool(unit.situation.facts_of(subject))
                use.starts_act = bool(uses) and uses[-1].unit.act != unit.act
                use.follows = uses[-1].unit.slot if uses else ""
                use.follows_subject = bool(uses) and uses[-1].frame.subject == uses[-1].shape.key
                uses.append(use)
                leading, group, depth = [], unit.group or group, depth_after(depth, words)
                acts.add(unit.act)
            if self._settings.compared:
                company = frozenset(e.slot for use in uses for e in (use.unit, *use.also))
                for use in uses:
                    use.company = company
            stop = Use(Shape(STOP, None, closing, (0, 0), depth=depth), uses[-1].unit, example.line)
            # A name alone is a heading, or a sentence that was cut in the wrong place.
            is_heading = len(uses) == 1 < len(example.units) and len(uses[0].shape.words) == 1
            stop.is_sound = depth_after(depth, closing) == 0 and not (
                is_heading and uses[0].shape.value is None
            )
            self._reshape(stop, stop.shape)
            example.sentences.append([*uses, stop])
        rivals = {fact for site in annotation.draft.sites.values() for fact in site.rivals}
        if any(rivals.intersection(unit.facts) for unit in example.unsaid):
            for use in example.uses():
                use.is_sound &= _AS_BEFORE.isdisjoint(use.shape.words[1:])
        return example

    def _named_again(self, words: Sequence[Word], unit: Unit) -> Iterator[str]:
        """The slots that it echoes. A slot for the unit of measure follows each of its numbers."""
        is_number = self._settings.slot(unit.slot).type == NUMBER
        for before, word in pairwise(("", *words)):
            if isinstance(word, Hole) and not (is_number and before == Hole()):
                yield word.slot

    def _reshape(self, use: Use, shape: Shape) -> None:
        use.shape = self._shapes.setdefault(shape, shape)
        if self._signals:
            act = use.unit.act
            use.signals = any(
                (act, plain(w)) in self._signals for w in shape.words if isinstance(w, str)
            )

    def _closing(self, annotation: Annotation, sentence: Sentence) -> tuple[str, ...]:
        """The closing marks, mended where a writer forgot the stop or mistook a question."""
        words = annotation.draft.words
        closing = words[sentence.stop : sentence.end]
        if not self._settings.line_breaks:
            closing = [word for word in closing if word != LINE_BREAK]
        mark = bare(closing[0]) if closing else ""
        alike, anywhere = self._marks[_opening(words, sentence)], self._marks[()]
        # One or two sentences with no stop show no habit.
        alike = alike if alike[""] > 2 else alike - Counter({"": 2})
        usual = max(
            sorted(alike.keys() - {""} or anywhere.keys()),
            key=lambda each: (alike[each], anywhere[each]),
        )
        if mark == "." and annotation.draft.tags and asks(words[sentence.start : sentence.stop]):
            return (GLUE + "?", *closing[1:])
        if {usual, mark} == {".", "?"} and alike[usual] >= _OUTVOTED * alike.total():
            return (GLUE + usual, *closing[1:])
        is_list = LINE_BREAK in words[sentence.start : sentence.stop]
        if (
            not mark
            and usual
            and not is_list
            and anywhere[""] < (1 - _OUTVOTED) * 2 * anywhere.total()
        ):
            return (GLUE + usual,)
        return tuple(closing[1:] if len(closing) == 2 and closing[0] == closing[1] else closing)

    def _filler(
        self, annotation: Annotation, sentence: Sentence, closing: tuple[str, ...]
    ) -> list[Word]:
        span, draft = range(sentence.start, sentence.stop), annotation.draft
        has_strays = any(stray.start in span and stray.fact for stray in annotation.strays)
        has_strays |= any(plain(draft.words[position])[0].isdecimal() for position in span)
        if not self._fillers or has_strays or not draft.sites.keys().isdisjoint(span):
            return []
        return [*draft.words[sentence.start : sentence.stop], *closing]

    def _use(self, annotation: Annotation, segment: Segment, shape: Shape) -> Use:
        draft, unit = annotation.draft, segment.unit
        use = Use(shape, unit, annotation.line, not segment.is_astray, segment.doubt)
        use.also, use.hints, use.is_bound = segment.also, segment.hints, segment.is_bound
        use.is_sound &= not self._settings.slot(unit.slot).wording
        self._reshape(use, shape)
        if annotation.strays:
            use.strays = tuple(
                (plain(draft.words[stray.start]), stray)
                for stray in annotation.strays
                if segment.start <= stray.start < segment.end
            )
        if site := draft.sites.get(segment.core.start) if segment.core else None:
            use.joiners = site.joiners
            use.last_item = normal(site.facts[-1].value) if site.facts else ""
            # One mention may stand for two facts with one value: "born and died in Rome".
            said = (
                {fact for each in annotation.segments for fact in each.facts} if site.rivals else ()
            )
            use.is_sound &= all(fact in said for fact in site.rivals)
        if len(segment.facts) < len(unit.facts):
            # The items that were not found may be in its words: "first or third person".
            said = {fact for each in annotation.segments for fact in each.facts}
            missing = {
                w
                for f in unit.facts
                if f not in said
                for w in re.findall(r"\w+", (f.value or "").lower())
            }
            use.is_partial = bool(missing)
            use.is_sound &= missing.isdisjoint(plain(w) for w in shape.words if isinstance(w, str))
        # A wording is of one value, and of a date only where the input says what day it is.
        use.is_sound &= (
            segment.copies or not unit.facts or (len(unit.facts) == 1 and bool(unit.value))
        )
        return use

    def _anchored(self, use: Use, segment: Segment, focus: Focus) -> Focus:
        subject, value = segment.unit.subject, segment.facts[-1].value or ""
        holes = [word.slot for word in use.shape.words if isinstance(word, Hole)]
        use.is_sound &= len(holes) == len(set(holes))
        if len(holes) + (not segment.copies) < 2:
            anchor = focus.relation(value if holes == [SUBJECT] and segment.copies else subject)
            use.is_sound &= bool(anchor)
            self._reshape(use, use.shape._replace(anchor=anchor))
        return focus.after(use.shape, subject, value)


def _things_counted(sentence: Sequence[Use]) -> str:
    """The slot of the "2" in "2 tickets", but not in "2 miles", "for 2 nights" or "2 nurses".

    Nor after a name or a plural, which "they" may stand for as well.
    """
    slot = ""
    for use in sentence:
        tagged = zip(use.shape.words, use.tags, use.junctures[1:], strict=False)
        for at, (word, tag, after) in enumerate(tagged):
            is_count = at == use.shape.core[0] and tag is Tag.NUMBER and use.shape.value is None
            if is_count and Tag.PREPOSITION not in use.tags[:at][-1:]:
                slot = use.unit.slot
            if slot and tag is Tag.PLURAL and word not in MEASURES:
                return "" if are_people(singular(str(word)), ()) else slot
            if not slot and tag in (Tag.NAME, Tag.PLURAL):
                return ""
            slot *= after.in_noun_phrase
    return ""


def _with_tag_closing(
    annotation: Annotation, sentence: Sentence, closing: tuple[str, ...]
) -> tuple[Sequence[Segment], tuple[str, ...]]:
    """ ", is that right?" asks about the whole statement, whichever fact came last."""
    *others, last = sentence.segments
    words = annotation.draft.words
    tail = range(last.core.stop, last.end)
    comma = next((at for at in reversed(tail) if words[at] == COMMA), last.end)
    size = last.end - comma
    is_tag = 1 < size <= _LONGEST_TAG and annotation.draft.sites.keys().isdisjoint(tail)
    is_statement = words[sentence.start] not in _ASKING
    if not (is_tag and is_statement and last.unit.act and closing[:1] == (GLUE + "?",)):
        return sentence.segments, closing
    if last.also or last.unit.value == "?":
        return sentence.segments, closing
    parts = {name: getattr(last, name)[:-size] for name in ("words", "tags", "junctures")}
    return [*others, replace(last, end=comma, **parts)], (*words[comma : last.end], *closing)


def _leads_on(annotation: Annotation, filler: Sentence, acts: set[str]) -> bool:
    """Whether a sentence that says no fact has the words of the act that comes next."""
    later = (s for s in annotation.segments if s.start > filler.start)
    act = next((segment.unit.act for segment in later), "")
    if not act or act in acts:
        return False
    names = {word for word in label_of(act).casefold().split() if len(word) > 3}
    return any(
        annotation.of_act.get(at) == act or plain(annotation.draft.words[at]) in names
        for at in range(filler.start, filler.stop)
    )


def _opening(words: Sequence[str], sentence: Sentence) -> tuple[str, ...]:
    """Two words show a question, unless one is a value or a comma follows."""
    inside = words[sentence.start : sentence.stop]
    opening = tuple(map(plain, inside[:2]))
    return (
        opening if "{}" not in opening and COMMA not in inside else ("", *opening, str(len(inside)))
    )


def _pool(key: str, unit: Unit) -> str:
    if key == STOP or unit.joiner:
        return key
    if unit.copies:
        return unit.slot
    is_code = unit.situation.settings.slot(unit.slot).kind == COPIED
    return key if is_code or key.endswith("=?") else unit.slot or key
