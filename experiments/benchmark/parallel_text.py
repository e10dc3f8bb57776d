"""A corpus as Moses and Thot read it: the paper's input tokens, and texts with ranges split."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from sacremoses import MosesDetokenizer, MosesTokenizer

from mountain import Corpus, Pair

_TOKENISER, _DETOKENISER = MosesTokenizer(), MosesDetokenizer()


def source_line(corpus: Corpus, pair: Pair) -> str:
    return _TOKENISER.escape_xml(" ".join(corpus.notation.tokens(pair.meaning)))


@cache
def _target_line(text: str) -> str:
    return re.sub(r"(?<=\d)-(?=\d)", " @-@ ", _TOKENISER.tokenize(text, return_str=True))


def running_text(line: str) -> str:
    return _DETOKENISER.detokenize(line.split())


def write_parallel(corpus: Corpus, folder: Path) -> None:
    """The training pairs, as corpus.f and corpus.e."""
    sides = {
        "f": [source_line(corpus, pair) for pair in corpus.train],
        "e": [_target_line(pair.text) for pair in corpus.train],
    }
    for side, lines in sides.items():
        (folder / f"corpus.{side}").write_text("\n".join(lines) + "\n", encoding="utf-8")
