"""The words that the metrics count: sacreBLEU's tokens, in lower case."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache

from sacrebleu.metrics.bleu import BLEU

# Languages written without spaces. sacreBLEU's Japanese tokeniser needs MeCab; characters do not.
_UNSPACED = {"zh": "zh", "ja": "char", "th": "char", "lo": "char", "km": "char", "my": "char"}


def base_language(language: str) -> str:
    """`pt` for `pt-BR`."""
    return language.lower().replace("_", "-").partition("-")[0]


def tokeniser_name(language: str) -> str:
    return _UNSPACED.get(base_language(language), "13a")


@lru_cache(maxsize=1 << 14)
def tokens(text: str, tokeniser: str) -> tuple[str, ...]:
    return tuple(_tokeniser(tokeniser)(text.lower().rstrip()).split())


@lru_cache(maxsize=1 << 14)
def words(text: str, tokeniser: str) -> tuple[str, ...]:
    """The tokens less punctuation."""
    return tuple(token for token in tokens(text, tokeniser) if any(map(str.isalnum, token)))


@cache
def _tokeniser(name: str) -> Callable[[str], str]:
    tokeniser: Callable[[str], str] = BLEU(tokenize=name).tokenizer
    return tokeniser
