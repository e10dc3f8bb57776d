"""`check`'s doubtful texts for the model that is being served, kept up to date as it is edited."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mountain.authoring.findings import Change, changed
from mountain.authoring.inputs import read_inputs
from mountain.authoring.subject import Subject
from mountain.authoring.trials import Trial, by_cause, trial
from mountain.errors import ModelError
from mountain.limits import MIXES_TRIED
from mountain.pauses import collect_all
from mountain.serving.model import Model
from mountain.serving.views import Json
from mountain.serving.watching import Watched

# After an edit, the page asks for its own text first.
_SECONDS_FOR_THE_PAGE = 0.25
# So many models may await collection, while edits follow each other faster than their reviews.
_MOST_DROPPED = 8


class Review:
    """Whoever holds `turn` has the processor: an edit waits for one text, not for the review."""

    def __init__(self, model: Watched[Model], inputs: Path | None) -> None:
        self.turn = asyncio.Lock()
        self._model, self._reviewing = model, asyncio.Lock()
        self._inputs = read_inputs(inputs, model.current.generator) if inputs else None
        self._checksum, self._dropped = "", 0
        self._mixes: tuple[object, Sequence[str]] = (None, ())
        self._trials: Sequence[Trial] = ()
        self._changes: Sequence[Change] = ()

    async def current(self) -> Json:
        """`changes` are those since the model that was reviewed before."""
        async with self._reviewing:
            while (model := self._model.current).checksum != self._checksum:
                await asyncio.sleep(_SECONDS_FOR_THE_PAGE * bool(self._checksum))
                trials, self._dropped = await self._tried(model), self._dropped + 1
                if trials is not None or self._dropped >= _MOST_DROPPED:
                    await self._collect()
                if trials is not None:
                    old = {each.source: each.result for each in self._trials}
                    both = (Change(each, old[each.source]) for each in trials if each.source in old)
                    self._checksum, self._trials = model.checksum, trials
                    self._changes = changed(both)
        return {
            "model": self._checksum,
            "tried": len(self._trials),
            "doubtful": [
                {"cause": doubt.cause, "source": each.source, "text": each.result.text}
                for doubt in by_cause(self._trials)
                for each in doubt.trials
            ],
            "changes": [
                {
                    "verdict": each.verdict,
                    "source": each.trial.source,
                    "old": each.old.text,
                    "text": each.trial.result.text,
                }
                for each in self._changes
            ],
        }

    async def _collect(self) -> None:
        """The earlier models are full of cycles. No edit can start until they are collected."""
        async with self.turn:
            collect_all()
        self._dropped = 0

    async def _tried(self, model: Model) -> list[Trial] | None:
        """None if the model is replaced meanwhile."""
        generator, inputs, trials = model.generator, self._inputs, []
        if inputs is None:
            try:
                mixes = await asyncio.to_thread(self._mixes_of, Subject(generator))
            except ModelError:  # Its pairs may have gone with its folder.
                async with self.turn:
                    await asyncio.to_thread(self._model.refresh)
                if self._model.current is model:
                    raise
                return None
            inputs = [(0, source) for source in mixes]
        for line, source in inputs:
            async with self.turn:
                if self._model.current is not model:
                    return None
                trials.append(await asyncio.to_thread(trial, generator, source, line))
        return trials

    def _mixes_of(self, subject: Subject) -> Sequence[str]:
        """Few edits change what the mixes depend on, and finding them would slow the next edit."""
        basis = subject.pairs, replace(subject.settings, banned=())
        if basis != self._mixes[0]:
            self._mixes = basis, subject.mixes(MIXES_TRIED).sources
        return self._mixes[1]
