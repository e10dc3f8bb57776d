"""An input without the values that the model cannot tell apart: the key of the decoder's cache.

Shapes repeat far more often than inputs do.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from mountain.language.source import Source, Token
from mountain.phrases.model import Model
from mountain.phrases.table import edges


@dataclass(frozen=True, slots=True)
class Shape:
    """`example` is one input of this shape, which can stand for all."""

    key: Hashable
    example: Source = field(compare=False)


class Shapes:
    def __init__(self, model: Model) -> None:
        self._values_matter = model.settings.ordered or model.settings.habits
        conditions = {
            condition
            for phrase in model.table.phrases
            for needed in (*phrase.requires, phrase.forbids)
            for condition in needed
        }
        # Every value, and every word at a value's edge, that some phrase or weight refers to.
        self._noticed = {
            *model.table.examples,
            *conditions,
            *(condition.rpartition("> ")[2] for condition in conditions),
            *(context.partition("|")[2] for context in model.phrase_choice.weights),
        }

    def of(self, source: Source) -> Shape:
        return Shape((source.conditions, tuple(map(self._of_token, source.tokens))), source)

    def _of_token(self, token: Token) -> Hashable:
        if self._values_matter or not token.values:
            return token.name, token.key, token.group, token.facts if self._values_matter else ()
        words = token.values[0].casefold().split()
        marks = (token.key, words[-1], *edges(token.values[0], token.values[-1]))
        noticed = [mark if mark in self._noticed else "" for mark in marks]
        return token.name, token.kind, token.group, len(token.values) > 1, len(words) > 1, *noticed
