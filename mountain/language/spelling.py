"""Bringing the texts of a corpus to one spelling, so that like phrases are counted together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from mountain.language.delexicalise import Draft
from mountain.language.settings import Settings
from mountain.text.english import is_english
from mountain.text.words import is_glued, is_stop, plain

# Stands for what no phrase may hold: a value whose wording is given, or a forgotten stop.
UNUSABLE = "<unusable>"


class Speller:
    """Undoes capitals at the start of a sentence, and agreement, and adds a forgotten stop."""

    def __init__(self, drafts: Sequence[Draft], settings: Settings, language: str) -> None:
        self._worded = {name for name, slot in settings.slots.items() if slot.wording}
        self._english = is_english(language)
        self._subject = settings.subject
        self._canonical = {
            word: rule.words[0] for rule in settings.agreement for word in rule.words[1:]
        }
        self._pronoun = settings.agreement[0].words[0] if settings.agreement else ""
        self._inside = Counter(word for draft in drafts for word in draft.words)
        first = Counter(draft.words[i] for draft in drafts for i in _sentence_starts(draft))
        self._inside.subtract(first)
        # Such as "It": in the middle of a sentence, it shows that two were run together.
        openers = {
            word
            for word, count in first.items()
            if word[0].isupper()
            and count > 10 * self._inside[word] > 0
            and self._inside[word.lower()]
        }
        stops = Counter(d.words[-1] for d in drafts if d.words and is_stop(d.words[-1]))
        self._stop = stops.most_common(1)[0][0] if stops.total() > len(drafts) / 2 else ""
        self._canonical |= dict.fromkeys(openers, UNUSABLE)
        capitals = sum(count for word, count in self._inside.items() if word[0].isupper())
        # As in German, where a capital does not mark a name.
        self.capitalises_nouns = not settings.sparing and capitals > 0.06 * self._inside.total()

    def respell(self, draft: Draft) -> None:
        words = draft.words
        for position in _sentence_starts(draft):
            word = words[position]
            lower = word.lower()
            if position and self._pronoun and self._names_subject(draft, position):
                words[position] = self._pronoun
                draft.sites.pop(position, None)
            elif position not in draft.sites and word[1:] == lower[1:]:
                words[position] = word if self._inside[word] > self._inside[lower] else lower
        for position, site in list(draft.sites.items()):
            if site.token and site.token.slot in self._worded:
                del draft.sites[position]
                words[position] = UNUSABLE
            if position and words[position - 1] == "an" and self._english:
                words[position - 1] = "a"
        if self._canonical:
            words[:] = [self._canonical.get(word, word) for word in words]
        if self._stop and words and not any(is_stop(word) for word in words[-2:]):
            words.append(self._stop)
            draft.spans.append((draft.spans[-1][1], draft.spans[-1][1]))

    def _names_subject(self, draft: Draft, position: int) -> bool:
        if any(is_glued(word) for word in draft.words[position + 1 : position + 2]):
            return False
        subject = next((t for t in draft.source.tokens if t.slot == self._subject), None)
        if position in draft.sites:
            return subject is not None and draft.sites[position].token is subject
        names = " ".join(subject.values).casefold().split() if subject else ()
        return plain(draft.words[position]) in names


def _sentence_starts(draft: Draft) -> Iterator[int]:
    if draft.words:
        yield 0
    for position, word in enumerate(draft.words[:-1]):
        if len(word) < 3 and draft.ends_sentence(position):
            yield position + 1
