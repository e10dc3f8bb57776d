"""A word that loses its vowel before another's does so in every phrase: "d'Angers"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mountain.language.traits import starts_with_vowel

if TYPE_CHECKING:
    from mountain.language.annotation import Annotation

_BEFORE_A_VALUE = re.compile(r"\b([^\W\d]{1,3}[ '’])$")
_LEAST = 2


def learn(annotations: Sequence[Annotation]) -> Iterator[tuple[str, str]]:
    """Each whole word, and its short form, if values that start with a vowel never have it."""
    seen: Counter[tuple[str, bool]] = Counter()
    for draft in (annotation.draft for annotation in annotations):
        for site in draft.sites.values():
            if found := _BEFORE_A_VALUE.search(draft.text, max(site.start - 5, 0), site.start):
                seen[found[1].lower(), starts_with_vowel(draft.text[site.start])] += 1
    for (short, is_vowel), count in sorted(seen.items()):
        if is_vowel and short[-1] != " " and count >= _LEAST:
            for word in (word for word, _ in sorted(seen) if word[:-2] == short[:-1] != ""):
                if word[-1] == " " and starts_with_vowel(word[-2]) and not seen[word, True]:
                    yield word[:-1], short
