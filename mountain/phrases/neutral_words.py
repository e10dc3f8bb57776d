"""Neutral words in place of values that texts use whether or not the input has them.

If "shop" is a value of `kind`, and writers call anything a shop, barring the word would leave
"is a small" without its noun. So it becomes whatever else they write there: "place".
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from mountain.language.annotation import Annotation
from mountain.language.licences import Licences

_LEAST_SHARE_OF_TEXTS = 0.03
_LEAST_SHARED_CONTEXTS = 5


def neutral_words(annotations: Sequence[Annotation], licences: Licences) -> dict[str, str]:
    wordings = licences.wordings
    contexts: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for annotation in annotations:
        words = annotation.draft.words
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            contexts[word].add((before, after))
    free = [word for word in contexts if word.isalpha() and word not in wordings.cues]
    claims = {word: next(licences.claims.within([word]), None) for word in free}
    neutral = [word for word in free if not claims[word] and not wordings.is_grammar(word)]
    found = {}
    for word, claim in claims.items():
        if claim and claim.fact and wordings.count(word) >= _LEAST_SHARE_OF_TEXTS * wordings.size:
            shared = {other: len(contexts[word] & contexts[other]) for other in neutral}
            if max(shared.values(), default=0) >= _LEAST_SHARED_CONTEXTS:
                found[word] = max(shared, key=shared.__getitem__)
    return found
