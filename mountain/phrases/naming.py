"""The English names of values that are not copied: "medication review" for `med_review`.

A name is what stands in one phrase where another has its hole.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from mountain.language.holes import Hole, Word
from mountain.language.markers import ANSWERS
from mountain.language.predicates import Kind, Requirement
from mountain.phrases.phrase import Phrase, Shape
from mountain.phrases.uses import Use
from mountain.text.english import FUNCTION_WORDS
from mountain.text.lexicon import Tag

_LONGEST = 3
# A slot with more uses than this has shown each value's phrases itself.
_FEW_USES = 150


class Name(NamedTuple):
    key: str
    value: str
    words: tuple[Word, ...]


def names(uses: Sequence[Use]) -> dict[str, list[Name]]:
    """For each slot, the usual name of each value that has one."""
    leads: dict[str, set[tuple[Word, ...]]] = defaultdict(set)
    sizes = Counter(use.unit.slot for use in uses if use.shape.core[1])
    for use in filter(_ends_in_its_noun, uses):
        leads[use.unit.slot].add(use.shape.words[:-1])
    seen: Counter[tuple[str, Name]] = Counter()
    for use in (use for use in uses if sizes[use.unit.slot] <= _FEW_USES and use.tags):
        key, value, words, (start, end), *_ = use.shape
        is_noun = value is not None and end == len(words) and use.tags[-1] is Tag.NOUN
        for at in range(max(end - _LONGEST, 0), start + 1) if is_noun else ():
            is_plain = all(isinstance(w, str) and w not in FUNCTION_WORDS for w in words[at:])
            if is_plain and words[:at] in leads[use.unit.slot]:
                seen[use.unit.slot, Name(key, value or "", words[at:])] += 1
    usual = {(slot, name.value): name for (slot, name), _ in reversed(seen.most_common())}
    found: dict[str, list[Name]] = defaultdict(list)
    for slot, value in sorted(usual):
        found[slot].append(usual[slot, value])
    return found


def shapes(use: Use, own: Iterable[Name]) -> Iterator[Shape]:
    lead = use.shape.words[:-1]
    for key, value, words in own if _ends_in_its_noun(use) else ():
        core = len(lead), len(lead) + len(words)
        yield use.shape._replace(key=key, value=value, words=lead + words, core=core)


def modifiers(uses: Sequence[Use]) -> dict[str, list[Name]]:
    """For each slot, the adjectives that its values have in one place: "a light southerly wind"."""
    sizes = Counter(use.unit.slot for use in uses if use.shape.core[1])
    frames: dict[tuple[object, ...], set[Name]] = defaultdict(set)
    for use in uses:
        if sizes[use.unit.slot] <= _FEW_USES and (name := _modifier(use)):
            start, end = use.shape.core
            frames[use.unit.slot, use.shape.words[:start], use.shape.words[end:]].add(name)
    shared = (
        (str(frame[0]), name)
        for frame, own in frames.items()
        for name in own
        if any(name.value != each.value and name.words != each.words for each in own)
    )
    found: dict[str, list[Name]] = defaultdict(list)
    for slot, name in sorted(set(shared)):
        found[slot].append(name)
    return found


def modified(use: Use, own: Collection[Name]) -> Iterator[Shape]:
    shape, (start, end) = use.shape, use.shape.core
    for key, value, words in own if _modifier(use) in own else ():
        said = (*shape.words[:start], *words, *shape.words[end:])
        if value != shape.value:
            yield shape._replace(key=key, value=value, words=said, core=(start, start + len(words)))


def _modifier(use: Use) -> Name | None:
    key, value, words, (start, end), *_ = use.shape
    is_wording = value not in (None, "?", *ANSWERS) and use.tags and not use.shape.also
    is_adjective = is_wording and set(use.tags[start:end]) == {Tag.ADJECTIVE}
    is_before_noun = is_adjective and use.tags[end:] in ((Tag.NOUN,), (Tag.PLURAL,))
    return Name(key, value or "", words[start:end]) if is_before_noun else None


def inherited(model: Phrase, slot: str) -> tuple[Requirement, ...]:
    """Less those that only say which values can be copied, or that come of the model's own name."""
    core = model.tokens[slice(*model.shape.core)]
    return tuple(
        each
        for each in model.requirements
        if each.variable.slot != slot
        or (
            each.variable.kind is Kind.VALUE
            and each.words.isalpha()
            and not each.excludes
            and each.words not in core
        )
    )


def _ends_in_its_noun(use: Use) -> bool:
    shape, is_graph = use.shape, use.unit.situation.settings.titles
    is_last = shape.value is None and shape.words[-1:] == (Hole(),) and len(shape.words) > 1
    return is_last and not is_graph and use.tags[-1:] == (Tag.NOUN,) and use.junctures[-1].is_whole
