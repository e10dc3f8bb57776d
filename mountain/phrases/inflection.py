"""Words whose endings say a slot, as "âgé" and "âgée" say a sex, require that slot's value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.silence import stems_of
from mountain.phrases.phrase import Shape, words_of
from mountain.phrases.uses import Use


def requirements(uses: Sequence[Use], slot: str) -> Iterator[tuple[Shape, Requirement]]:
    """A word needs no count of its own, if its twin is only ever said of another value."""
    variable = Variable(Kind.VALUE, slot)
    levels: dict[str, set[str]] = defaultdict(set)
    for use in uses:
        for word in words_of(use.shape):
            levels[word].add(str(use.unit.situation[variable]))
    confined = {word: min(seen) for word, seen in levels.items() if len(seen) == 1}
    of_stems: dict[str, set[str]] = defaultdict(set)
    for word, level in confined.items():
        for stem in stems_of(word):
            of_stems[stem].add(level)
    for shape in dict.fromkeys(use.shape for use in uses):
        for word in sorted(confined.keys() & words_of(shape)):
            if any(len(of_stems[stem]) > 1 for stem in stems_of(word)):
                # With no `words`, it stays when an analogy changes the phrase's pronoun.
                yield shape, Requirement(variable, 1, frozenset([confined[word]]))
