"""Gathering what several systems say for the same test inputs."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mountain.corpora import Corpus
from mountain.errors import InputError, ModelError, MountainError, quoted
from mountain.evaluation.cases import Case, TestData, cases_of, composed, read_test
from mountain.evaluation.hypotheses import Hypothesis, read_hypotheses, texts_in_order
from mountain.generator import Generator
from mountain.progress import track

# A model, a model folder, a file of any system's output, or the texts themselves.
System = Generator | str | Path | Sequence[str]

# Test and training sets of short dialogue turns share many pairs by chance.
_SHARE_OF_A_LEAK = 0.9

logger = logging.getLogger("mountain")


@dataclass(frozen=True)
class Outputs:
    """Each system's texts, parallel to `cases`, which are the distinct inputs of `corpus.test`."""

    corpus: Corpus
    language: str
    cases: tuple[Case, ...]
    texts: Mapping[str, tuple[str, ...]]
    # The first model's, since its user may have declared that a slot needs no words.
    internal_language: Mapping[str, Any]


def named(arguments: Iterable[str | Path]) -> dict[str, Path]:
    """Systems given as `PATH` or `NAME=PATH`. A path's name is its stem, if no other shares it."""
    given = [_name_and_path(str(argument)) for argument in arguments]
    stems = Counter(name or _stem(path) for name, path in given)
    systems: dict[str, Path] = {}
    for chosen, path in given:
        name = wanted = chosen or (_stem(path) if stems[_stem(path)] == 1 else str(path))
        copies = 1
        while name in systems:
            copies += 1
            name = f"{wanted} ({copies})"
        systems[name] = path
    return systems


def models_and_files(folders: Sequence[str], files: Sequence[str]) -> dict[str, System]:
    """The systems of `--model` and `--hypotheses`, by name, with the models loaded."""
    paths = named([*folders, *files])
    return {
        name: Generator.load(path) if number < len(folders) else path
        for number, (name, path) in enumerate(paths.items())
    }


def gather(
    systems: Mapping[str, System],
    test: TestData | None = None,
    fold: int | None = None,
    language: str | None = None,
) -> Outputs:
    """Run the models and read the files. With no `test`, the models' own test pairs are used."""
    if not systems:
        raise MountainError("there is no system to evaluate")
    loaded = {name: _loaded(system) for name, system in systems.items()}
    models = {name: system for name, system in loaded.items() if isinstance(system, Generator)}
    corpus = _test_corpus(models, test, fold)
    cases = cases_of(corpus.test)
    # Files are read first, so that a mistake in one is found before the models have run.
    texts = {
        name: _given_texts(name, system, cases, corpus)
        for name, system in loaded.items()
        if not isinstance(system, Generator)
    }
    texts |= {name: _generated_texts(name, model, cases) for name, model in models.items()}
    language = language or next((model.options.language for model in models.values()), "en")
    declared = next((model.options.internal_language for model in models.values()), {})
    return Outputs(corpus, language, cases, {name: texts[name] for name in systems}, declared)


def _name_and_path(argument: str) -> tuple[str, Path]:
    name, equals, path = argument.partition("=")
    if equals and name and path and not Path(argument).exists():
        return name, Path(path).expanduser()
    return "", Path(argument).expanduser()


def _stem(path: Path) -> str:
    return path.absolute().name if path.is_dir() else path.stem


def _loaded(system: System) -> Generator | Path | Sequence[str]:
    if isinstance(system, str | Path):
        return Generator.load(system) if Path(system).is_dir() else Path(system)
    return system


def _test_corpus(
    models: Mapping[str, Generator], test: TestData | None, fold: int | None
) -> Corpus:
    """The test pairs and, for the fact checker, any training pairs that go with them."""
    if test is None:
        if fold is not None:
            raise MountainError("--fold needs a corpus, given as --test")
        return _shared_test_corpus({name: model.corpus() for name, model in models.items()})
    corpus = read_test(test, fold, next((model.notation for model in models.values()), None))
    tested = {(pair.source, pair.text) for pair in corpus.test}
    for name, model in models.items():
        try:
            train = model.corpus().train
        except ModelError:  # A model may be shipped without its pairs.
            continue
        seen = len(tested.intersection((pair.source, pair.text) for pair in train))
        if seen >= _SHARE_OF_A_LEAK * len(tested):
            logger.warning("%s was trained on the test pairs, so its scores are too high", name)
        corpus = replace(corpus, train=corpus.train or train)
    return corpus


def _shared_test_corpus(own: Mapping[str, Corpus]) -> Corpus:
    if not own:
        raise MountainError("give the inputs and their references as --test")
    (name, corpus), *others = own.items()
    if not corpus.test:
        raise MountainError(
            f"the corpus of {name} has no test pairs; give some as --test, "
            "or hold some out with `mountain train --fold 1`"
        )
    for other, data in others:
        if cases_of(data.test) != cases_of(corpus.test):
            raise MountainError(f"{name} and {other} have different test pairs; give --test")
    return corpus


def _given_texts(
    name: str, system: Path | Sequence[str], cases: Sequence[Case], corpus: Corpus
) -> tuple[str, ...]:
    if isinstance(system, Path):
        return texts_in_order(read_hypotheses(system), cases, corpus, str(system))
    if not all(isinstance(text, str) for text in system):
        raise MountainError(f"{name} must be a list of texts; give several systems as a dict")
    hypotheses = [Hypothesis(number, text) for number, text in enumerate(system, 1)]
    return texts_in_order(hypotheses, cases, corpus, name)


def _generated_texts(name: str, model: Generator, cases: Sequence[Case]) -> tuple[str, ...]:
    """An input that the model refuses counts as an empty text."""
    texts, refusals = [], []
    for case in track(cases, f"Generating with {name}", len(cases)):
        try:
            texts.append(composed(model.generate(case.source).text))
        except InputError as error:
            texts.append("")
            refusals.append(f"{quoted(case.source)}: {error}")
    if len(refusals) == len(cases):
        raise MountainError(f"{name} can read none of the test inputs; {refusals[0]}")
    if refusals:
        logger.warning("%s refused %d of the inputs, first %s", name, len(refusals), refusals[0])
    return tuple(texts)
