"""`mountain check`: try a model on many inputs, and gather what its author should look at."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mountain.authoring import summary, todo_file
from mountain.authoring.findings import Change, Findings, changed
from mountain.authoring.inputs import read_inputs
from mountain.authoring.layouts import corpus_files
from mountain.authoring.subject import Subject
from mountain.authoring.suspects import examine
from mountain.authoring.trials import Trial, trial
from mountain.edits import EditFiles
from mountain.errors import InputError, MountainError
from mountain.generator import Generator, Input
from mountain.limits import MIXES_TRIED, TODO_ROWS
from mountain.pauses import without_collecting
from mountain.progress import track
from mountain.provenance import require_default_model

Model = Generator | str | Path


@dataclass(frozen=True)
class Check(Findings):
    """The findings, and the ways to put them before an author."""

    def summary(self, everything: bool = False) -> str:
        return summary.summary(self, everything)

    def todo(self, rows: int = TODO_ROWS) -> list[Trial]:
        """Up to `rows` doubtful inputs, the one whose text would remove the most doubt first."""
        from mountain.authoring.todo import most_useful

        subject = self.subject
        return most_useful(self.trials, [*subject.pairs, *subject.approved], subject.settings, rows)

    def write_todo(self, path: str | Path, rows: int = TODO_ROWS) -> int:
        """Write those inputs in the corpus's layout, with empty texts. Returns how many."""
        path = self._target(path)
        todo_file.check_target(path, self.subject)
        meanings = [each.meaning for each in self.todo(rows)]
        todo_file.write(path, meanings, self.subject)
        return len(meanings)

    def write_report(self, path: str | Path) -> None:
        from mountain.authoring.report import write_report

        write_report(self, self._target(path))

    def _target(self, path: str | Path) -> Path:
        path = Path(path).expanduser()
        generator = self.subject.generator
        kept = dict.fromkeys(corpus_files(generator.summary), "the corpus")
        if edits := EditFiles.beside(generator.origin):
            kept |= dict.fromkeys(edits.present, "a file of your edits")
        if self.inputs:
            kept[self.inputs.expanduser()] = "the file of inputs"
        for own, what in kept.items():
            if path.exists() and own.exists() and path.samefile(own):
                raise MountainError(f"{path} is {what}, so it is left alone; give another name")
        return path


def check(
    model: Model,
    inputs: str | Path | Iterable[Input] | None = None,
    *,
    against: Model | None = None,
    limit: int = MIXES_TRIED,
) -> Check:
    """Try `model` on `inputs`, or else on up to `limit` mixes that its corpus suggests.

    `inputs` is a file that `translate` can read, or the inputs themselves. `against` is an earlier
    model, whose texts are compared.
    """
    if limit < 1:
        raise MountainError(f"limit must be 1 or more, not {limit}")
    generator, old = _loaded(model), None if against is None else _loaded(against)
    require_default_model(generator, "check")
    subject, mixes, file = Subject(generator), None, None
    if inputs is None:
        mixes = subject.mixes(limit)
        numbered = [(0, source) for source in mixes.sources]
    elif isinstance(inputs, str | os.PathLike):
        numbered = read_inputs(file := Path(inputs), generator)
    else:
        numbered = list(_numbered(inputs, subject))
    trials = tuple(
        trial(generator, source, line)
        for line, source in track(numbered, "Trying inputs", len(numbered))
    )
    changes = None if old is None else _changes(trials, old)
    pairs, language = [*subject.pairs, *subject.approved], generator.options.language
    with without_collecting():
        suspects, thin = examine(pairs, subject.settings, language) if subject.pairs else ((), {})
    folder = None if isinstance(model, Generator) else Path(model).expanduser()
    return Check(subject, trials, suspects, thin, changes, mixes, file, folder)


def _loaded(model: Model) -> Generator:
    return model if isinstance(model, Generator) else Generator.load(model)


def _numbered(inputs: Iterable[Input], subject: Subject) -> Iterator[tuple[int, str]]:
    number = 0
    for number, each in enumerate(inputs, 1):
        try:
            meaning = subject.generator.parse(each)
            yield number, each if isinstance(each, str) else subject.speller.spell(meaning)
        except InputError as error:
            raise InputError(f"input {number}: {error}") from error
    if not number:
        raise MountainError("there are no inputs to check")


def _changes(trials: Sequence[Trial], old: Generator) -> tuple[Change, ...]:
    try:
        changes = [
            Change(each, old.generate(each.source))
            for each in track(trials, "Trying the earlier model", len(trials))
        ]
    except InputError as error:
        raise MountainError(f"the earlier model cannot read these inputs: {error}") from error
    return changed(changes)
