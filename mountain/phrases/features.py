"""The decoder's features and their built-in weights."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from mountain.phrases.phrase import Phrase
from mountain.realiser import NGRAM

# One set for all corpora, chosen on development data. docs/architecture.md says what each is.
WEIGHTS = {
    "phrase": 0.85,
    "choice": 1.35,
    "link": 0.45,
    "plan": 0.6,
    "order": 1.3,
    "language_model": 0.45,
    "overlap": 0.5,
    "words": 0.0,
    "unsaid": -8.0,
    "sentences": -4.0,
    "repeats": -2.0,
    "example": 0.35,
    "splice": -0.7,
    "new_pair": -0.5,
    "new_skeleton": -5.0,
    "risk": -10.0,
    "consensus": 18.0,
}
# These guard truth and grammar, which no metric sees, so tuning leaves them alone.
GUARDS = ("risk", "new_skeleton", "repeats")
_LONGEST_NGRAM = 3


def has_ngrams(weights: Mapping[str, float]) -> bool:
    return len(weights) > len(WEIGHTS)


def ngrams(phrases: Iterable[Phrase | None]) -> Counter[str]:
    """The sparse features of a complete text. They have no weights until tuning gives them some."""
    words = ["<s>", *(term for phrase in phrases if phrase for term in phrase.terms)]
    return Counter(
        NGRAM + " ".join(words[start : start + size])
        for size in range(1, _LONGEST_NGRAM + 1)
        for start in range(len(words) - size + 1)
    )


def repeats(before: Phrase | None, opener: Phrase, is_same_subject: bool) -> int:
    """For opening as the sentence before did, and for naming its subject again in full."""
    if before is None:
        return 0
    is_named = any(not hole.aspect for hole in opener.echoes)
    first = opener.tokens[0] if opener.tokens else ""
    length = 1 if len(first) > 4 and first.isalpha() else 2
    return (before.tokens[:length] == opener.tokens[:length]) + 2 * (is_named and is_same_subject)


def cost(risk: float) -> float:
    """Independent risks add up in this form."""
    return -math.log1p(-risk if risk < 0.999 else -0.999)
