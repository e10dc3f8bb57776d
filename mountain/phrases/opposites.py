"""Opposite English words in one place, where nothing in the input tells which is right.

Sales "rose to" 90 in one example and "fell to" 95 in another. Their writers knew last year's
figure, so either word would be a guess.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise, product

from mountain.language.predicates import Kind, Requirement, Variable
from mountain.phrases.phrase import Shape, tokens_of
from mountain.phrases.priors import COMPANION
from mountain.phrases.uses import Use
from mountain.text.english import PHRASAL, is_negation

_SCALES = (
    (
        "rose risen rise rises rising increase increased increases increasing grew grown growth "
        "climbed climbing gained jumped surged soared improved up higher above exceeded raised",
        "fell fallen fall falls falling decrease decreased decreases decreasing shrank declined "
        "decline dropped slipped slid dipped plunged slumped worsened down lower below cut "
        "reduced lowered",
    ),
    (
        "beat beats defeated won win wins winning victory profit surplus",
        "lost loses losing loss beaten deficit",
    ),
    ("passed passes", "failed fails"),
    ("faster quicker", "slower"),
    ("ahead leads led", "behind trails trailed"),
    ("earlier early", "later late delayed overdue"),
    ("cheaper", "dearer"),
    ("warmer hotter", "colder cooler"),
    ("longer", "shorter"),
    ("better good strong excellent", "worse bad weak poor"),
    ("over exceeding", "under"),
    ("within inside", "outside"),
    ("high", "low"),
    ("long", "short"),
    ("majority", "minority"),
    ("home", "away"),
    ("upgraded", "downgraded"),
    ("approved accepted granted", "rejected refused denied"),
    ("promoted", "relegated demoted"),
)
# For each word, its scale and which end of that it is at.
_POLES = {
    word: (scale, end)
    for scale, ends in enumerate(_SCALES)
    for end, words in enumerate(ends)
    for word in words.split()
}
# A requirement from this risk on keeps a phrase from an input.
_KEEPS = 0.25
# Fewer uses of the opposite, or a smaller share of both, may be slips.
_LEAST, _LEAST_SHARE = 3, 0.15


# A word, its scale, and which end of that it is at.
_Pole = tuple[str, object, int]


class Opposites:
    def __init__(self, uses: Mapping[Shape, Sequence[Use]]) -> None:
        tokens = {shape: tokens_of(shape) for shape, own in uses.items() if own[0].tags}
        denied = {_affirmed(words) for words in tokens.values() if any(map(is_negation, words))}
        self._poles = {shape: list(_poles(words, denied)) for shape, words in tokens.items()}
        self._uses: dict[object, list[tuple[str, Use]]] = defaultdict(list)
        for shape, poles in self._poles.items():
            for (word, scale, end), use in product(poles, uses[shape] if poles else ()):
                self._uses[_place(use), scale, end].append((word, use))

    def requirements(
        self, uses: Sequence[Use], known: Sequence[Requirement]
    ) -> Iterator[Requirement]:
        """One that no input meets, if those `known` let it say most of its opposite's inputs."""
        for word, scale, end in self._poles.get(uses[0].shape, ()):
            firm = [each for each in known if each.risk >= _KEEPS]
            places = dict.fromkeys(map(_place, uses))
            own, others = (
                [each for place in places for each in self._uses.get((place, scale, side), ())]
                for side in (end, 1 - end)
            )
            met = [
                opposite
                for opposite, use in others
                if all(each.admits(use.unit.situation[each.variable]) for each in firm)
            ]
            if len(met) >= max(_LEAST, len(others) / 2, _LEAST_SHARE * len(own + others)):
                variable = Variable(Kind.UNSHOWN, word, max(sorted(met), key=met.count))
                yield Requirement(variable, COMPANION, frozenset(["yes"]), words=word)


def _place(use: Use) -> object:
    """ "Rye | beat Ely" and "Ely | lost to Rye" follow different slots, and may both be true."""
    return use.pool, use.shape.value, use.unit.act, use.follows


def _poles(tokens: Sequence[str], denied: Container[tuple[str, ...]]) -> Iterator[_Pole]:
    """A phrase is also the opposite of itself with a negation: `denied` has those less theirs."""
    if any(map(is_negation, tokens)):
        yield " ".join(tokens), _affirmed(tokens), 1
        return
    if tokens in denied:
        yield " ".join(tokens), tokens, 0
    for before, word in pairwise(("", *tokens)):
        # "Gave up 3%" is no rise.
        if word in _POLES and before not in PHRASAL:
            yield word, *_POLES[word]


def _affirmed(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple(word.removesuffix("n't") for word in tokens if word != "not")
