"""The words for one unit, on their way from the decoder to the page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mountain.language.holes import Word
from mountain.language.source import Unit
from mountain.phrases.phrase import NO_FRAME, Frame


@dataclass(slots=True)
class Saying:
    """`words[core[0]:core[1]]` voice `unit`, and all the words voice the units `also`."""

    unit: Unit
    words: Sequence[Word]
    core: tuple[int, int] = (0, 0)
    joiners: Sequence[str] = ()
    also: Sequence[Unit] = ()
    agrees: str = ""
    frame: Frame = NO_FRAME
    # The training lines of the words that a plain wording has borrowed.
    lines: tuple[int, ...] = ()

    def with_lead(self, lead: Sequence[Word], cut: int) -> Saying:
        """With `lead` in place of its first `cut` words."""
        start, end = (edge + len(lead) - cut for edge in self.core)
        core = max(start, len(lead)), end
        return replace(self, words=[*lead, *self.words[cut:]], core=core)

    def without_stop(self) -> Saying:
        """Less its last word, so that its sentence can go on."""
        size = len(self.words) - 1
        return replace(self, words=self.words[:size], core=(self.core[0], min(self.core[1], size)))
