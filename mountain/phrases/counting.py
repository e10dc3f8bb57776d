"""What a phrase requires of how many there are, though none of its words shows it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mountain.language.holes import Hole
from mountain.language.predicates import Kind, Requirement, Variable
from mountain.phrases.companions import Pool
from mountain.phrases.phrase import Shape
from mountain.phrases.uses import Use
from mountain.text.juncture import Awaits
from mountain.text.lexicon import Tag
from mountain.text.words import COMMA

# The chance that a series lacks its "and", or a noun its plural.
_BROKEN = 0.6


def requirements(
    pool: Pool, of_plural: Iterable[Requirement]
) -> Iterator[tuple[Shape, Requirement]]:
    """`of_plural` is what the plural of this slot's values requires."""
    counts = {each.variable for each in of_plural if each.variable.kind is Kind.PLURAL}
    for shape, rows in pool.rows.items():
        units = [pool.uses[row].unit for row in rows]
        # In "a car, | a phone and a desk", only the list's own "and" ends the series.
        if shape.words == (COMMA, Hole()) and all(len(unit.facts) > 1 for unit in units):
            yield shape, Requirement(Variable(Kind.LENGTH, pool.slot), _BROKEN, low=2, words=",")
        elif shape.words == (COMMA, Hole()) and units[0].subject:
            # "Ely, Kent and Essex" would be read as one series.
            yield shape, Requirement(Variable(Kind.LENGTH, pool.slot), _BROKEN, high=1, words=",")
        if all(counts_one_ahead(pool.uses[row]) for row in rows):
            own = Variable(Kind.PLURAL, pool.slot)
            yield shape, Requirement(own, _BROKEN, frozenset(("one",)), words="…")
        for count in sorted(counts) if Hole() in shape.words else ():
            if count.slot != pool.slot and all(unit.situation[count] == "one" for unit in units):
                yield shape, Requirement(count, _BROKEN, frozenset(("one", "")), words="…")


def counts_one_ahead(use: Use) -> bool:
    """ "I found 1 | Delta flight": the noun that agrees with its number is the next phrase's."""
    is_last = use.shape.words[-1:] == (Hole(),) and use.tags[-1:] == (Tag.NUMBER,)
    is_bare = is_last and use.junctures[-1].awaits == Awaits.NOUN
    return is_bare and use.unit.situation[Variable(Kind.PLURAL, use.unit.slot)] == "one"
