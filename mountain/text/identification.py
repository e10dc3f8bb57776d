"""The language of some texts that were taken for English."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mountain.text.lexicon import is_unknown

# No other language has these often. English has one in far more than this share of its texts.
_ENGLISH = re.compile(r"\b(the|and|with|you|your|from|then|this|its)\b", re.IGNORECASE)
_SELDOM = 0.2
# Terse English has none of those, but the lexicon lacks less than this share of its words.
_UNKNOWN = 0.4
_WORD = re.compile(r"[^\W\d_]{3,}")


def language_of(texts: Sequence[str]) -> str:
    """It is "en" unless they are plainly something else."""
    if sum(bool(_ENGLISH.search(text)) for text in texts) > _SELDOM * len(texts):
        return "en"
    words = {word for text in texts for word in _WORD.findall(text) if not word[0].isupper()}
    foreign = sum(is_unknown(word) or not word.isascii() for word in words)
    if foreign <= _UNKNOWN * len(words):
        return "en"
    import py3langid

    return str(py3langid.classify(" ".join(texts))[0])
