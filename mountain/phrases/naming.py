"""The English names of values that are not copied: "medication review" for `med_review`.

A name is what stands in one phrase where another has its hole.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


def paradigms(uses: Sequence[Use]) -> dict[Name, list[Name]]:
    """For each name, those of other values that have stood in its place, or in such a one's.

    "A light southerly wind" and "a light westerly wind"; "your plumber" and "your gardener".
    """
    sizes = Counter(use.unit.slot for use in uses if use.shape.core[1])
    frames: dict[object, set[Name]] = defaultdict(set)
    for use in uses:
        if sizes[use.unit.slot] <= _FEW_USES and (name := _name_in(use)):
            (start, end), words = use.shape.core, use.shape.words
            frames[use.unit.slot, words[:start], words[end:]].add(name)
    found: dict[Name, set[Name]] = {}
    for own in frames.values():
        if len({name.value for name in own}) == len({name.words for name in own}) == len(own) > 1:
            joined = own.union(*(found.get(name, ()) for name in own))
            found |= dict.fromkeys(joined, joined)
    return {name: sorted(n for n in own if n.value != name.value) for name, own in found.items()}


def renamed(use: Use, others: Mapping[Name, Sequence[Name]]) -> Iterator[Shape]:
    shape, (start, end), name = use.shape, use.shape.core, _name_in(use)
    for key, value, words in others.get(name, ()) if name else ():
        said = (*shape.words[:start], *words, *shape.words[end:])
        yield shape._replace(key=key, value=value, words=said, core=(start, start + len(words)))


def _name_in(use: Use) -> Name | None:
    """A wording's core, if it is an adjective before a noun, or a noun after a determiner."""
    key, value, words, (start, end), *_ = use.shape
    if value is None or value in ("?", *ANSWERS) or not (use.tags and start) or use.shape.also:
        return None
    core, rest = set(use.tags[start:end]), use.tags[end:]
    is_adjective = core == {Tag.ADJECTIVE} and rest in ((Tag.NOUN,), (Tag.PLURAL,))
    is_noun = core == {Tag.NOUN} and not rest and use.tags[start - 1] in (Tag.A, Tag.DETERMINER)
    return Name(key, value, words[start:end]) if is_adjective or is_noun else None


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
