"""Between running text and the decoder's words.

sacremoses says where to split. Its detokeniser guesses the spaces back, wrongly for `7:30` or
`don’t`, and takes a second to import. So a word carries `@` on a side that had no space, as in
Moses' own `@-@`, and joining is exact.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from mountain.smt.escaping import escape, unescape

_GLUE = "@"
_GLUED_SPACE = re.compile(r"@ @?| @")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_RANGE_DASH = re.compile(r"(?<=\d)(-)(?=\d)")


class Tokeniser:
    def __init__(self, language: str) -> None:
        self._language = language
        # A corpus has few distinct words, and sacremoses is slow.
        self._split = cache(self._split_once)

    def tokenise(self, text: str, values: Iterable[str] = ()) -> tuple[str, ...]:
        """Escaped words. Any of `values` that the text holds stays whole, whatever is in it."""
        fragile = [v for v in values if not v.isalnum() and v in text and _WORD.search(v)]
        fragile.sort(key=len, reverse=True)
        words: list[str] = []
        for chunk in text.split():
            words += self._split(chunk, tuple(value for value in fragile if value in chunk))
        return tuple(words)

    def _split_once(self, chunk: str, values: tuple[str, ...]) -> list[str]:
        pattern = rf"(?<!\w)({'|'.join(map(re.escape, values))})(?!\w)"
        pieces: list[str] = []
        for index, part in enumerate(re.split(pattern, chunk) if values else [chunk]):
            pieces += [part] if index % 2 else self._pieces(part)
        return _glue(pieces)

    def _pieces(self, text: str) -> list[str]:
        if not text:
            return []
        pieces = [text] if _WORD.fullmatch(text) else self._moses.tokenize(text, escape=False)
        # sacremoses drops control characters and rewrites some runs of dots.
        if "".join(pieces) != text:
            return [text]
        return [part for piece in pieces for part in _RANGE_DASH.split(piece)]

    @cached_property
    def _moses(self) -> Any:
        from sacremoses import MosesTokenizer

        return MosesTokenizer(self._language)


def _glue(pieces: Sequence[str]) -> list[str]:
    """Mark each seam on its punctuation, so that a word is spelled alike wherever it stands."""
    words = [escape(piece) for piece in pieces]
    for seam in range(1, len(pieces)):
        if pieces[seam][0].isalnum() and not pieces[seam - 1][-1].isalnum():
            words[seam - 1] += _GLUE
        else:
            words[seam] = _GLUE + words[seam]
    return words


def source_words(tokens: Iterable[str]) -> tuple[str, ...]:
    """An input's tokens as the phrase table spells them."""
    return tuple(escape(" ".join(tokens)).split())


def detokenise(words: Sequence[str]) -> str:
    """The text whose words these are."""
    return unescape(_GLUED_SPACE.sub("", " ".join(words)).strip(_GLUE))


def detokenise_unmarked(words: Sequence[str], language: str) -> str:
    """The likely text of words from Moses' own tokeniser, which marks only hyphens."""
    text: str = _moses_detokeniser(language).detokenize(list(map(unescape, words)), unescape=False)
    return text


@cache
def _moses_detokeniser(language: str) -> Any:
    from sacremoses import MosesDetokenizer

    return MosesDetokenizer(language)
