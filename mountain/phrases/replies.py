"""English words that tie a sentence to what came before it: "yes,", "sure!", "and"."""

from __future__ import annotations

from mountain.phrases.phrase import Phrase, Place, Shape, tokens_of
from mountain.text.english import REPLIES, is_negation

# That such a word reads badly in the wrong place.
_MISPLACED = 0.16
# With more uses than this, a "yes" before a value is how the corpus tells it.
_RARE = 2
_YES, _NO = ("yes", "yeah", "yep"), ("no", "nope")


def tie_of(shape: Shape) -> int:
    """How many of a phrase's first words are such a tie."""
    first, second, third, *_ = (*tokens_of(shape), "", "", "")
    if shape.mark is None or not third:
        return 0
    return 2 if first in REPLIES and second in (",", ".", "!") else int(first == "and")


def can_do_without(shape: Shape) -> bool:
    """A "no" may be all that denies its fact."""
    words, size = tokens_of(shape), tie_of(shape)
    is_needed = words[0] in _NO and shape.value is not None
    return 0 < size < shape.core[1] and (not is_needed or any(map(is_negation, words[size:])))


def doubt(opener: Phrase, place: Place) -> float:
    """A reply opens only a turn, and "and" never does. "No, it is cheap" denies what none said."""
    if not (opener.fits and tie_of(opener.shape)):
        return 0.0
    first, *rest = opener.tokens
    is_stray = first in _YES or first in _NO and not any(map(is_negation, rest))
    is_stray &= opener.shape.value is None and opener.count <= _RARE and opener.share < 0.5
    return _MISPLACED * (is_stray or (first == "and") == (place is Place.TEXT))
