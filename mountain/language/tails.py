"""The words that belong after a copied value, such as a unit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from mountain.language.delexicalise import Draft
from mountain.language.settings import Settings
from mountain.language.source import Token
from mountain.text.words import is_stop


class Tails:
    def __init__(self, drafts: Iterable[Draft], settings: Settings) -> None:
        self._sparing = sparing = settings.sparing
        # The "to" of "from {a} to {b}" always follows a value, but belongs to the next.
        self._can_end: set[tuple[str, ...]] = set()
        seen = []
        for draft in drafts:
            for position, site in draft.sites.items():
                if (token := site.token) and token.slot != settings.subject:
                    following = draft.words[position + 1 : position + 4]
                    for length in range(len(following) + 1):
                        seen.append(((token.name, *following[:length]), token.key))
                        after = draft.words[position + 1 + length : position + 2 + length]
                        if not after or not after[0][-1].isalnum() and len(after[0]) < 3:
                            self._can_end.add(seen[-1][0])
        # Among many passing mentions, count values: a common one would drown the others.
        self._counts = Counter(words for words, _ in (set(seen) if sparing else seen))

    def end(self, draft: Draft, token: Token, position: int, limit: int) -> int:
        """Where the value at `position` ends, with its tail."""
        total = self._counts[token.name,]
        end = position + 1
        while end < limit and not is_stop(word := draft.words[end]) and word[-1] not in ",;:()":
            needed = max(6, 0.2 * total) if self._sparing and len(word) > 4 else 0.85 * total
            if self._counts[token.name, *draft.words[position + 1 : end + 1]] < max(3, needed):
                break
            end += 1
        while (
            end > position + 1
            and (token.name, *draft.words[position + 1 : end]) not in self._can_end
        ):
            end -= 1
        return end
