"""Writing a model in the ARPA format."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from mountain.lm.counts import Level
from mountain.lm.kneser_ney import Estimates


def as_arpa(
    vocabulary: Sequence[str], levels: Sequence[Level], estimates: Sequence[Estimates]
) -> str:
    sizes = "".join(f"ngram {n}={len(level.word)}\n" for n, level in enumerate(levels, 1))
    sections = [f"\\data\\\n{sizes}"]
    ngrams = vocabulary
    for n, (level, estimate) in enumerate(zip(levels, estimates, strict=True), 1):
        if n > 1:
            rows = zip(level.context.tolist(), level.word.tolist(), strict=True)
            ngrams = [f"{ngrams[context]} {vocabulary[word]}" for context, word in rows]
        sections.append(f"\\{n}-grams:\n{_entries(ngrams, estimate)}")
    return "\n".join([*sections, "\\end\\\n"])


def _entries(ngrams: Sequence[str], estimate: Estimates) -> str:
    """A line for each n-gram. A backoff weight of one is left out, as the format allows."""
    probabilities = np.log10(np.minimum(estimate.probability, 1.0)).tolist()
    backoffs = np.log10(estimate.backoff).tolist()
    return "".join(
        f"{probability:.7g}\t{ngram}\t{backoff:.7g}\n"
        if backoff
        else f"{probability:.7g}\t{ngram}\n"
        for probability, ngram, backoff in zip(probabilities, ngrams, backoffs, strict=True)
    )
