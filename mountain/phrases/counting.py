"""What a phrase requires of how many there are, though none of its words shows it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mountain.language.comparisons import SAME
from mountain.language.holes import Hole
from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.settings import Settings
from mountain.language.situation import SAME_AS
from mountain.phrases.companions import Pool
from mountain.phrases.phrase import STOP, Shape, tokens_of
from mountain.phrases.uses import Use
from mountain.text.juncture import Awaits
from mountain.text.lexicon import Tag
from mountain.text.words import COMMA
from mountain.values.style import NUMBER

# The chance that a series lacks its "and", or a noun its plural.
_BROKEN = 0.6
_ENOUGH = 3
_ALONE = ("both", "lone", "sole")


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
            if count.slot != pool.slot and {u.situation[count] for u in units} - {""} == {"one"}:
                yield shape, Requirement(count, _BROKEN, frozenset(("one", "")), words="…")


def of_ranges(uses: Sequence[Use], settings: Settings) -> Iterator[tuple[Shape, Requirement]]:
    """Writers who always say equal numbers once never write "9 to 9"."""
    for first, second in settings.compared:
        if settings.slot(second).type != NUMBER:
            continue
        tie = second, SAME_AS + first
        own = [use for use in uses if use.unit.slot == second and use.shape.value is None]
        once = {use for use in uses if any((u.slot, u.value) == tie for u in use.also)}
        is_copied = any((use.unit.slot, use.unit.value) == tie for use in own)
        if len(once) >= _ENOUGH and not is_copied:
            order, same = Variable(Kind.ORDER, first, second), frozenset((SAME,))
            if all(use.unit.slot == first for use in once):
                own += [use for use in uses if use.unit.slot == first and use not in once]
            for shape in dict.fromkeys(use.shape for use in own if use.shape.key != STOP):
                yield shape, Requirement(order, _BROKEN, same, words="…", excludes=True)


def of_totals(uses: Sequence[Use], settings: Settings) -> Iterator[tuple[Shape, Requirement]]:
    """ "Scored all three goals" says that a count equals another number, as its examples' did."""
    numbers = [name for name, slot in settings.slots.items() if slot.type == NUMBER]
    ties: dict[Shape, list[set[Variable]]] = defaultdict(list)
    for use in uses:
        tagged = zip(tokens_of(use.shape), use.tags[1:], strict=False)
        if any(word in _ALONE or word == "all" and tag is Tag.NUMBER for word, tag in tagged):
            counts = [unit.slot for unit in (use.unit, *use.also) if unit.slot in numbers]
            orders = (Variable(Kind.ORDER, a, b) for a in counts for b in numbers if a != b)
            ties[use.shape].append({each for each in orders if use.unit.situation[each] == SAME})
    for shape, found in ties.items():
        for order in sorted(set.intersection(*found))[:1]:
            yield shape, Requirement(order, _BROKEN, frozenset((SAME, "")), words="…")


def counts_one_ahead(use: Use) -> bool:
    """ "I found 1 | Delta flight": the noun that agrees with its number is the next phrase's."""
    is_last = use.shape.words[-1:] == (Hole(),) and use.tags[-1:] == (Tag.NUMBER,)
    is_bare = is_last and use.junctures[-1].awaits == Awaits.NOUN
    return is_bare and use.unit.situation[Variable(Kind.PLURAL, use.unit.slot)] == "one"
