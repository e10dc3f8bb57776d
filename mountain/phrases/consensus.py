"""How much of a phrase other people's texts for the same facts would hold.

This is the linear form of expected BLEU (Tromble and others, 2008), with the corpus in place of
a list of hypotheses. It is worked out in training, so it costs the search nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from mountain.language.annotation import Annotation
from mountain.language.source import END
from mountain.language.wordings import bit_sets
from mountain.phrases.extraction import PhraseKey
from mountain.text.words import plain

_ORDERS = 4
# An n-gram counts as agreed if one of this many people would write it.
_READERS = 4
_MOST_TEXTS = 10_000

_Gram = tuple[str, ...]
# A phrase, after another or after none that is known.
Step = tuple[PhraseKey | None, PhraseKey]


def consensus(steps: Mapping[Step, int], annotations: Sequence[Annotation]) -> dict[Step, float]:
    """For each step, how far its n-grams beat those of the average step; `steps` counts uses."""
    grams_of = {step: list(_grams(*step)) for step in steps}
    wanted = {gram for grams in grams_of.values() for gram in grams}
    sample = annotations[:: len(annotations) // _MOST_TEXTS + 1]
    texts_with = bit_sets(wanted.intersection(_text_grams(annotation)) for annotation in sample)
    inputs_with = bit_sets({END, *(t.name for t in a.draft.source.tokens)} for a in sample)

    @cache
    def agreed(gram: _Gram, name: str, other: str) -> float:
        inputs = inputs_with.get(name, 0) & inputs_with.get(other, 0)
        share = (texts_with.get(gram, 0) & inputs).bit_count() / (inputs.bit_count() + 1)
        return 1 - (1 - share) ** _READERS

    sums: dict[Step, list[float]] = {}
    usual = [1e-9] * _ORDERS
    length = 0
    for step, grams in grams_of.items():
        before, (name, phrase) = step
        sums[step] = [0.0] * _ORDERS
        for gram in grams:
            sums[step][len(gram) - 1] += agreed(gram, name, before[0] if before else name)
        usual = [total + steps[step] * part for total, part in zip(usual, sums[step], strict=True)]
        length += steps[step] * len(phrase)
    return {
        step: round(
            sum(part * length / total for part, total in zip(parts, usual, strict=True)) / _ORDERS
            - len(step[1][1]),
            2,
        )
        for step, parts in sums.items()
    }


def _grams(before: PhraseKey | None, phrase: PhraseKey) -> Iterator[_Gram]:
    """The n-grams that end within the phrase."""
    context = before[1][1 - _ORDERS :] if before else ()
    words = tuple(map(plain, context + phrase[1]))
    for end in range(len(context) + 1, len(words) + 1):
        yield from (words[start:end] for start in range(max(end - _ORDERS, 0), end))


def _text_grams(annotation: Annotation) -> Iterator[_Gram]:
    words = list(map(plain, annotation.draft.words))
    for order in range(1, _ORDERS + 1):
        yield from zip(*(words[start:] for start in range(order)), strict=False)
