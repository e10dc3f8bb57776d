"""Outside English, the article before a copied noun may go by its gender: "vom", "von der".

Values that have had one article are of a class, and a new value is taken to be of the class of
those that end as it does.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.settings import PARAPHRASED
from mountain.language.traits import stem_and_ending
from mountain.phrases import priors
from mountain.phrases.phrase import Shape, tokens_of
from mountain.phrases.uses import Use

_LONGEST_ARTICLE = 5
# So many values must keep to their class, to show that unlike words are articles of two classes.
_RECURRING = 4
# Where one of these tells two articles apart, they are learned as any other words are.
_OTHER_CAUSES = (Kind.PLURAL, Kind.SHAPE, Kind.INITIAL)
_Article = tuple[str, ...]


def requirements(slot: str, uses: Sequence[Use]) -> Iterator[tuple[Shape, Requirement]]:
    """`uses` are those of one copied slot of text."""
    led: dict[_Article, list[Use]] = defaultdict(list)
    for use in uses:
        if len(use.unit.facts) == 1 and (article := _article(use.shape)):
            led[article].append(use)
    values = {article: {use.unit.value for use in own} for article, own in led.items()}
    for preposition in list(_prepositions(slot, led, values)):
        del led[preposition], values[preposition]
    classes = _classes(values)
    counts = Counter(use.unit.value for own in led.values() for use in own)
    rivals: dict[frozenset[str], set[str]] = defaultdict(set)
    is_closed = uses[0].unit.situation.settings.slot(slot).kind == PARAPHRASED
    for one, other in combinations(sorted(led), 2):
        first, second = classes[one], classes[other]
        recurring = sum(counts[value] > 1 for value in values[one] | values[other])
        is_alike = one[0][0] == other[0][0]
        is_apart = first != second and (is_alike or is_closed or recurring >= _RECURRING)
        if is_apart and _are_rivals(slot, led[one], led[other]):
            rivals[first] |= second
            rivals[second] |= first
    value, ending = Variable(Kind.VALUE, slot), _ending(slot, uses, rivals)
    for shape in dict.fromkeys(use.shape for use in uses) if rivals else ():
        article = _article(shape)
        if article in classes and (own := classes[article]) in rivals:
            words = " ".join(article)
            endings = {str(u.unit.situation[ending]) for u in uses if u.unit.value in own}
            others = frozenset(rivals[own])
            yield shape, Requirement(value, priors.FOREIGN, others, words=words, excludes=True)
            yield shape, Requirement(ending, priors.SETTING, frozenset(endings), words=words)
        if article:
            # The joiners of a list hold the articles of other nouns.
            yield shape, Requirement(Variable(Kind.LENGTH, slot), priors.SETTING, high=1)


def _ending(slot: str, uses: Sequence[Use], rivals: Mapping[frozenset[str], set[str]]) -> Variable:
    """The fewest letters that tell the classes apart. A name's noun may come first: "Sala Sur"."""
    values = {use.unit.value: use.unit.situation for use in uses}
    is_phrase = 2 * sum(" " in value for value in values) > len(values)
    variable = Variable(Kind.FIRST_ENDING if is_phrase else Kind.SHORT_ENDING, slot)
    letters = {value: situation[variable] for value, situation in values.items()}
    is_telling = all(
        {letters[value] for value in own}.isdisjoint(map(letters.__getitem__, others))
        for own, others in rivals.items()
    )
    return variable if is_telling else Variable(Kind.ENDING, slot)


def of_adjectives(uses: Sequence[Use]) -> Iterator[tuple[Shape, Requirement]]:
    """A wording that follows a noun, and that comes in two endings, agrees with it: "rojos".

    `uses` are those of one slot that has wordings.
    """
    own = [u for u in uses if u.follows and u.shape.value and len(u.shape.words) == 1]
    words = {use.shape: stem_and_ending(str(use.shape.words[0])) for use in own}
    stems = Counter(stem for stem, _ in set(words.values()))
    inflected = {ending for stem, ending in words.values() if stems[stem] > 1}
    # The endings of the nouns that each ending of an adjective has followed.
    nouns: dict[tuple[str, Variable], set[str]] = defaultdict(lambda: {""})
    for use in own:
        variable = Variable(Kind.SHORT_ENDING, use.follows)
        nouns[words[use.shape][1], variable].add(str(use.unit.situation[variable]))
    for shape, (stem, ending) in words.items():
        for (other, variable), seen in nouns.items():
            if other == ending in inflected:
                levels = frozenset(seen)
                yield shape, Requirement(variable, priors.SETTING, levels, words=stem + ending)


def _article(shape: Shape) -> _Article:
    """The last short word before the value, and a preposition before that."""
    lead = tokens_of(shape)[: shape.core[0]] if shape.value is None else ()
    if not lead or not lead[-1].isalpha() or len(lead[-1]) > _LONGEST_ARTICLE:
        return ()
    return lead[-2:] if len(lead) > 1 and lead[-2].isalpha() and len(lead[-2]) < 4 else lead[-1:]


def _prepositions(
    slot: str, led: Mapping[_Article, Sequence[Use]], values: Mapping[_Article, set[str]]
) -> Iterator[_Article]:
    """The short words that stand before the nouns of two classes alike."""
    apart = [
        (values[one], values[other])
        for one, other in combinations(led, 2)
        if one[-1][0] == other[-1][0] and _end_apart(slot, led[one], led[other])
    ]
    return (word for word, own in values.items() if any(own & a and own & b for a, b in apart))


def _classes(values: dict[_Article, set[str]]) -> dict[_Article, frozenset[str]]:
    groups: list[frozenset[str]] = []
    for own in values.values():
        joined = frozenset(own).union(*(group for group in groups if not group.isdisjoint(own)))
        groups = [*(group for group in groups if group.isdisjoint(own)), joined]
    return {a: next(group for group in groups if own <= group) for a, own in values.items()}


def _are_rivals(slot: str, some: Sequence[Use], others: Sequence[Use]) -> bool:
    """Whether they stand in one place or end apart, and no other trait tells them apart."""
    places = [{_place(use.shape) for use in each} for each in (some, others)]
    levels = (
        [{use.unit.situation[Variable(kind, slot)] for use in each} for each in (some, others)]
        for kind in _OTHER_CAUSES
    )
    is_explained = any(first.isdisjoint(second) for first, second in levels)
    is_compared = not places[0].isdisjoint(places[1]) or _end_apart(slot, some, others)
    return is_compared and not is_explained


def _end_apart(slot: str, some: Sequence[Use], others: Sequence[Use]) -> bool:
    """Whether several values of each share an ending that none of the other's has."""
    ending = Variable(Kind.SHORT_ENDING, slot)
    first, second = (
        Counter({use.unit.value: use.unit.situation[ending] for use in own}.values())
        for own in (some, others)
    )
    return first.keys().isdisjoint(second) and min(max(first.values()), max(second.values())) > 1


def _place(shape: Shape) -> tuple[object, ...]:
    tokens, start = tokens_of(shape), shape.core[0]
    return shape.mark, tokens[: start - len(_article(shape))], tokens[start:]
