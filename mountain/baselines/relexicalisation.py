"""Putting the values back, and the post-generation rules (sections 5.2 and 5.3)."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from mountain.baselines import words
from mountain.baselines.delexicalisation import Entry
from mountain.meaning import Fact
from mountain.result import Mention
from mountain.text.finishing import Value, lay_out
from mountain.text.words import bare, is_glued, is_stop


def relexicalise(
    sentences: Iterable[Sequence[str]], entries: Sequence[Entry], language: str
) -> tuple[str, tuple[Mention, ...]]:
    """A placeholder takes its slot's values in the input's order, and then starts again.

    One that the input has no value for is removed.
    """
    waiting: dict[str, deque[Fact]] = defaultdict(deque)
    for entry in entries:
        waiting[entry.placeholder].append(entry.fact)
    pieces: list[str | Fact] = []
    glued: set[int] = set()
    for sentence in sentences:
        start = len(pieces)
        for word in sentence:
            if not words.is_placeholder(word):
                pieces.append(word)
            elif facts := waiting[bare(word)]:
                if is_glued(word):
                    glued.add(len(pieces))
                pieces.append(facts[0])
                facts.rotate(-1)
        if len(pieces) > start and not (isinstance(pieces[-1], str) and is_stop(pieces[-1])):
            pieces.append(".")
    return finished(pieces, language, glued)


def finished(
    pieces: Sequence[str | Fact], language: str, glued: Iterable[int] = ()
) -> tuple[str, tuple[Mention, ...]]:
    """The text of words and values. The values at the positions `glued` have no space before."""
    attached = set(glued)
    text, spans = lay_out(
        [
            piece if isinstance(piece, str) else Value(piece.value or "", position in attached)
            for position, piece in enumerate(pieces)
        ],
        language,
    )
    placed = zip(pieces, spans, strict=True)
    return text, tuple(Mention(piece, *span) for piece, span in placed if isinstance(piece, Fact))


def unsaid(entries: Iterable[Entry], mentions: Iterable[Mention]) -> tuple[str, ...]:
    """A warning that names the values which a text leaves out, if there are any."""
    said = {mention.fact for mention in mentions}
    missing = dict.fromkeys(str(entry.fact) for entry in entries if entry.fact not in said)
    return (f"the text does not spell out {', '.join(missing)}",) if missing else ()
