"""Whether a reader could tell from a rare phrase's words which slot it says.

This is the inverse translation probability of phrase-based systems, by naive Bayes over the words
of all other phrases. "Arrives at" tells of a destination, though one writer had it of an origin.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from mountain.language.markers import ANSWERS, DONT_CARE
from mountain.phrases.phrase import STOP, Shape, words_of
from mountain.phrases.uses import Use
from mountain.text.english import is_negation
from mountain.text.lexicon import is_adjective
from mountain.text.names import label_of
from mountain.text.valence import valence
from mountain.values.style import TEXT

_RARE, _STEM, _CAREFUL = 2, 5, 0.3
# From this confusion on, a copied value may be given the wrong role, and a wording is unclear.
_CONFUSED, _MISREAD, _UNCLEAR = 0.6, 0.4, 0.16
# In uses: how much a slot's words lean on those of its rival, and how much its name counts.
_SMOOTHING, _NAME = 3.0, 2
# Two slots of text are rivals if they have this share of the smaller's values in common.
_SHARED = 0.2
_MOST_RIVALS = 30
# A word that this share of a slot's phrases have is missed where it is lacking.
_USUAL, _ENOUGH = 0.6, 3


def doubt(uses: Sequence[Use], haste: float) -> None:
    """A careful writer's rare words are right, however they look, so it all scales with `haste`."""
    if haste < _CAREFUL:
        return
    recognition, of_shape = _Recognition(uses), defaultdict(list)
    for use in uses:
        of_shape[use.shape].append(use)
    for use in _undenied([use for use in uses if not use.unit.facts and use.shape.key != STOP]):
        use.doubt = max(use.doubt, _MISREAD * haste)
    for shape, own in of_shape.items():
        if len(own) <= _RARE and _manner(own[0]):
            confusion = recognition.confusion(own)
            risk = _MISREAD * confusion if shape.value is None else _UNCLEAR
            risk = max(risk * (confusion > _CONFUSED), _UNCLEAR * recognition.lacks_usual_word(own))
            for use in own:
                use.doubt = max(use.doubt, risk * haste)


def _undenied(uses: Sequence[Use]) -> Iterator[Use]:
    """The rare phrases with no bad news, of a bare act whose others have some."""
    of_act: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        of_act[use.unit.act].append(use)
    for own in of_act.values():
        others = [use for use in own if not any(map(_is_bad_news, words_of(use.shape)))]
        if len(own) - len(others) >= max(_ENOUGH, _USUAL * len(own)):
            counts = Counter(use.shape for use in others)
            yield from (use for use in others if counts[use.shape] <= _RARE)


def _is_bad_news(word: str) -> bool:
    return is_negation(word) or valence(word) < 0 or word.startswith("un") and is_adjective(word)


class _Recognition:
    def __init__(self, uses: Iterable[Use]) -> None:
        # By manner and slot: the uses that have each stem, and under "" all of them.
        self._words: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._values: dict[str, set[str]] = defaultdict(set)
        shapes: Counter[tuple[str, str, Shape]] = Counter()
        for use in uses:
            if manner := _manner(use):
                shapes[manner, use.unit.slot, use.shape] += 1
                self._values[use.unit.slot].update([use.unit.value] * (manner == TEXT))
        for (manner, slot, shape), count in shapes.items():
            self._words[manner][slot].update(dict.fromkeys(("", *_stems(words_of(shape))), count))
        self._rivals, self._side = cache(self._rivals_of), cache(self._side_against)

    def confusion(self, uses: Sequence[Use]) -> float:
        """The chance that the words of these uses, all of one phrase, are taken for a rival's."""
        manner, own, words = _manner(uses[0]), uses[0].unit.slot, _stems(words_of(uses[0].shape))
        logs = []
        for rival in self._rivals(manner, own):
            if words.isdisjoint(_name(own) - _name(rival)):
                sides = self._side(manner, own, rival), self._side(manner, rival, own)
                logs.append(_odds(words, *sides, len(uses), _name(own) & _name(rival)))
        return 1 / (1 + math.exp(min(min(logs), 30))) if logs else 0.0

    def lacks_usual_word(self, uses: Sequence[Use]) -> bool:
        """ "A lot of options", where the other answers have "vegetarian"."""
        use = uses[0]
        seen = self._words[_manner(use)][use.unit.slot]
        least = max(_ENOUGH, _USUAL * (seen[""] - len(uses)))
        lacking = _name(use.unit.slot) - _stems(words_of(use.shape))
        return use.shape.value is not None and any(seen[word] >= least for word in lacking)

    def _rivals_of(self, manner: str, own: str) -> list[str]:
        first = self._values[own]
        rivals = [
            slot
            for slot in self._words[manner].keys() - {own}
            if manner != TEXT
            or len(first & self._values[slot]) >= _SHARED * min(len(first), len(self._values[slot]))
        ]
        return rivals if len(rivals) <= _MOST_RIVALS else []

    def _side_against(self, manner: str, own: str, rival: str) -> Counter[str]:
        """Against `outbound_arrival`, all the inbound times show how `inbound_arrival` is told."""
        apart, side = _name(own) - _name(rival), Counter[str]()
        for slot in (own, *self._rivals(manner, own)):
            if slot == own or _name(slot) & apart and not _name(slot) & _name(rival) - _name(own):
                side.update(self._words[manner][slot])
        side.update(dict.fromkeys(("", *_name(own)), _NAME))
        return side


def _odds(
    words: set[str], own: Counter[str], rival: Counter[str], uses: int, idle: set[str]
) -> float:
    """The log of the odds for their own side, without the `uses` that are being judged."""
    log, sizes = 0.0, (own[""] - uses, rival[""])
    usual = {word for word, count in own.most_common(5) if word and count >= _USUAL * own[""]}
    for word in sorted((words | usual) - idle):
        counts = own[word] - uses * (word in words), rival[word]
        rate = sum(count / size for count, size in zip(counts, sizes, strict=True)) / 2
        a, b = (
            (n + _SMOOTHING * rate) / (s + _SMOOTHING) for n, s in zip(counts, sizes, strict=True)
        )
        if 0 < rate < 1:
            log += (
                math.log(a / b) if word in words else math.log(max(1 - a, 0.05) / max(1 - b, 0.05))
            )
    return log


def _manner(use: Use) -> str:
    """Phrases of one manner could be taken for each other: all questions, or all times."""
    unit, value = use.unit, use.shape.value
    if use.shape.key == STOP or not unit.facts or unit.optional or use.also:
        return ""
    if value is None:
        return unit.situation.settings.slot(unit.slot).type
    return value if value in ("?", DONT_CARE) else "answer" if value in ANSWERS.values() else ""


@lru_cache(maxsize=4096)
def _name(slot: str) -> set[str]:
    return _stems(label_of(slot).casefold().split())


def _stems(words: Iterable[str]) -> set[str]:
    return {word[:_STEM] for word in words}
