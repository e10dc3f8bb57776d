"""From phrases to finished text: values go back in, and words agree with the input."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mountain.language.delexicalise import is_placeholder
from mountain.language.settings import Settings
from mountain.language.source import Source, Token, normal
from mountain.meaning import Fact, Meaning
from mountain.phrases.listing import Listing
from mountain.result import Mention
from mountain.text.finishing import Value, lay_out
from mountain.text.words import is_glued


@dataclass(frozen=True, slots=True)
class Saying:
    """Words that voice `token` from `voiced` on; a placeholder among them takes its values."""

    token: Token
    words: Sequence[str]
    voiced: int


class Relexicaliser:
    def __init__(self, settings: Settings, listing: Listing, language: str) -> None:
        self._settings = settings
        self._listing = listing
        self._language = language

    def text(
        self, meaning: Meaning, source: Source, sayings: Iterable[Saying]
    ) -> tuple[str, tuple[Mention, ...]]:
        forms = self._agreeing_forms(meaning) if self._settings.agreement else {}
        words: list[str | Value] = []
        voices: list[tuple[Fact, int, int]] = []
        for saying in sayings:
            start, token, copied = len(words), saying.token, False
            for word in saying.words:
                if token.facts and is_placeholder(word):
                    copied = True
                    self._add_values(words, voices, token, source.act, is_glued(word))
                else:
                    words.append(forms.get(word, word))
            if not copied and len(saying.words) > saying.voiced:
                voices += [(fact, start + saying.voiced, len(words) - 1) for fact in token.facts]
        text, spans = lay_out(words, self._language)
        mentions = [Mention(fact, spans[first][0], spans[last][1]) for fact, first, last in voices]
        for part, whole in source.included:
            for mention in [m for m in mentions if m.fact == whole and part.value]:
                start = mention.start + f" {whole.value} ".index(f" {part.value} ")
                mentions.append(Mention(part, start, start + len(part.value or "")))
        return text, tuple(mentions)

    def _add_values(
        self,
        words: list[str | Value],
        voices: list[tuple[Fact, int, int]],
        token: Token,
        act: str,
        glued: bool,
    ) -> None:
        if len(token.values) == 1 and not any(fact.qualifiers for fact in token.facts):
            voices += [(fact, len(words), len(words)) for fact in token.facts]
            words.append(Value(token.values[0], glued))
            return
        for text, fact in self._listing.parts(token.facts, act):
            if fact:
                voices.append((fact, len(words), len(words)))
            words.append(Value(text, glued))
            glued = True

    def _agreeing_forms(self, meaning: Meaning) -> dict[str, str | Value]:
        values = {fact.slot: fact.value or "" for fact in reversed(meaning.facts)}
        holding = {*values, *(f"{fact.slot}={normal(fact.value)}" for fact in meaning.facts)}
        forms: dict[str, str | Value] = {}
        for rule in self._settings.agreement:
            form = next((form for when, form in rule.forms if when in holding), rule.words[0])
            filled = re.sub(r"\{(.+?)\}", lambda slot: values.get(slot[1], slot[0]), form)
            forms[rule.words[0]] = form if filled == form else Value(filled)
        return forms
