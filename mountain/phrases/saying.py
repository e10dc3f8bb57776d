"""The words for one unit, on their way from the decoder to the page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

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
