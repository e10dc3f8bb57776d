"""Finding the internal language that suits a corpus, and training with it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

import tomli_w

from mountain.corpora import Corpus
from mountain.errors import MountainError
from mountain.evaluation.layout import aligned
from mountain.generator import Generator
from mountain.language.inference import infer_settings, literal_settings
from mountain.language.settings import Settings, overlay
from mountain.meaning import Pair
from mountain.options import Options
from mountain.phrases.checking import FactChecker
from mountain.training import Pairs, as_corpus, train_corpus, with_its_language
from mountain.tuning import tuner
from mountain.tuning.ascent import AHEAD, Ascent, Candidate, Outcome, judge
from mountain.tuning.changes import Change, Shape, changes
from mountain.tuning.gain import Gain, objective_named
from mountain.tuning.journal import Journal
from mountain.tuning.splits import Split, development_cases, inner_folds, sample, unseen_pairs
from mountain.tuning.trials import Trial, Trials, with_settings
from mountain.tuning.workers import start_workers

INNER_FOLDS = 3
# Every candidate is trained, so a large corpus is explored on a sample.
MOST_PAIRS = 2500
_STARTS = {"inferred": "the inferred language", "paper": "the paper's tokenisation"}


@dataclass(frozen=True)
class Confirmation:
    """The best candidate against the start, both trained at full size."""

    gain: Gain
    outcome: Outcome
    held_out: str

    @property
    def holds(self) -> bool:
        return self.outcome in AHEAD


@dataclass(frozen=True)
class Search:
    """`generator` was trained with the language of `ranking[0]`.

    `finished` is false if the budget ran out first.
    """

    generator: Generator
    ranking: tuple[Candidate, ...]
    metric: str
    finished: bool
    confirmation: Confirmation | None
    tuning: tuner.Tuning | None

    @property
    def toml(self) -> str:
        """The winning language, as the file that `train --internal-language` takes."""
        return tomli_w.dumps(self.ranking[0].settings.as_table())

    def __str__(self) -> str:
        folds = self.ranking[0].folds
        rows = [["language", self.metric, "gain", "fact errors", "fallbacks", "folds", "outcome"]]
        rows += [_row(candidate, folds) for candidate in self.ranking]
        lines = [aligned(rows), ""]
        if found := self.confirmation:
            lines.append(
                f"The best candidate against the start, on {found.held_out}: "
                f"{found.gain}, {found.outcome}."
            )
        if not self.finished:
            lines.append("The budget ran out; the same command goes on from here.")
        lines.append(f"The winner is {self.ranking[0].description}.")
        return "\n".join([*lines, "", str(self.tuning)] if self.tuning else lines)


def search(
    corpus: Corpus | str | Path | Pairs,
    *,
    fold: int | None = None,
    start: str = "inferred",
    metric: str = "bleu",
    budget: float | None = None,
    journal: str | Path | None = None,
    tune: bool = True,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Any,
) -> Search:
    """Change one setting at a time while that pays on inner folds; then train, and tune.

    `budget` is in minutes. A search that stops early resumes from its `journal` file, which a
    finished search deletes. The `options` are those of `train`: `internal_language` changes the
    start, while `lm_order` stays as given.
    """
    deadline = _deadline(budget)
    given, whole = Options.of(**options), as_corpus(corpus, fold)
    _check(whole, given, start)
    given = with_its_language(whole, given)
    objective = objective_named(metric, given.language)
    dev = unseen_pairs(whole.dev, whole) if whole.dev else ()
    explored = sample(whole, MOST_PAIRS, given.seed)
    splits = inner_folds(explored, INNER_FOLDS, given.seed)
    first, inferred = _start(whole, given, start), _start(whole, given, "inferred")
    neighbours = partial(_neighbours, Shape.of(explored.train, inferred), given)
    checker = FactChecker.from_pairs(explored.train, whole.notation, given.language)
    with start_workers(jobs, scheduler) as workers:
        record = Journal(Path(journal).expanduser() if journal else None)
        if len(record):
            logging.getLogger("mountain").info("resuming from %s", journal)
        trials = partial(
            Trials,
            options=given,
            metric=objective,
            checker=checker,
            journal=record,
            workers=workers,
        )
        name = _STARTS[start] + (", with your settings" if given.internal_language else "")
        ascent = Ascent(trials(splits), first, name)
        finished = ascent.climb(neighbours, deadline)
        if finished and first != inferred:
            # Single steps may not lead there, and plain training must not do better than a search.
            leap = Change("language", f"all of {_STARTS['inferred']}", inferred)
            finished = ascent.climb(lambda now: [leap, *neighbours(now)], deadline)
        winner, confirmation = ascent.best, None
        if winner.settings != first and (dev or len(explored.train) < len(whole.train)):
            split, held_out = _full_size_split(whole, dev, given.seed)
            confirmation = _confirm(trials([split]), first, winner.settings, held_out)
            winner = winner if confirmation.holds else ascent.candidates[0]
    generator, tuning = train_corpus(whole, with_settings(given, winner.settings)), None
    if tune and finished and (deadline is None or monotonic() < deadline):
        tuning = _tuning(generator, metric, jobs, scheduler)
        generator = tuning.generator if tuning else generator
    if finished:
        record.discard()
    ranking = sorted(ascent.candidates, key=partial(_rank, winner))
    return Search(generator, tuple(ranking), objective.label, finished, confirmation, tuning)


def _deadline(budget: float | None) -> float | None:
    if budget is None:
        return None
    if not budget > 0:
        raise MountainError(f"--budget must be more than 0 minutes, not {budget:g}")
    return monotonic() + 60 * budget


def _check(corpus: Corpus, options: Options, start: str) -> None:
    if start not in _STARTS:
        raise MountainError(f"--start must be {' or '.join(_STARTS)}, not {start!r}")
    if options.preset == "paper":
        raise MountainError(
            "--preset paper has a fixed internal language; to search from it, give --start paper"
        )
    if options.realiser != "phrase":
        raise MountainError("search works with the phrase realiser only; leave out --realiser")
    if corpus.notation.name == "tokens":
        raise MountainError(
            "plain tokens go to the decoder as they are, so there is no internal language to "
            "search; use `mountain train` and `mountain tune`"
        )


def _start(corpus: Corpus, options: Options, start: str) -> Settings:
    if start == "paper":
        literal = overlay(literal_settings(corpus), options.internal_language)
        options = replace(options, internal_language=literal)
    return Settings.from_table(infer_settings(corpus, options))


def _neighbours(shape: Shape, options: Options, current: Settings) -> list[Change]:
    """A size that the user gave as an option is not searched."""
    fixed = "lm_order" if options.lm_order is not None else None
    return [change for change in changes(current, shape) if change.aspect != fixed]


def _full_size_split(corpus: Corpus, dev: Sequence[Pair], seed: int) -> tuple[Split, str]:
    if not dev:
        split = inner_folds(corpus, INNER_FOLDS, seed + 1)[0]
        return split, f"{len(split.cases):,} inputs of an inner fold of the whole corpus"
    cases = development_cases(dev, seed)
    return Split(Corpus(corpus.notation, corpus.train), cases), f"{len(cases):,} development inputs"


def _confirm(trials: Trials, start: Settings, best: Settings, held_out: str) -> Confirmation:
    old = trials.scores(Trial(start, 0), [Trial(best, 0)])
    new = trials.scores(Trial(best, 0))
    gain = Gain.between(trials.metric.scores, old.statistics, new.statistics)
    return Confirmation(gain, judge(old, new, gain), held_out)


def _tuning(
    generator: Generator, metric: str, jobs: int, scheduler: str | None
) -> tuner.Tuning | None:
    """Data that cannot serve for tuning must not cost the user the search's result."""
    seed = generator.options.seed
    try:
        return tuner.tune(generator, metric=metric, seed=seed, jobs=jobs, scheduler=scheduler)
    except MountainError as error:
        logging.getLogger("mountain").warning("the winner is not tuned: %s", error)
        return None


def _rank(winner: Candidate, candidate: Candidate) -> tuple[bool, int, float]:
    """Scores on fewer folds cannot be compared with the others, but their gains can be."""
    figure = candidate.score if candidate.folds == winner.folds else candidate.gain.size
    return candidate is not winner, -candidate.folds, -figure


def _row(candidate: Candidate, folds: int) -> list[str]:
    return [
        candidate.description,
        f"{candidate.score:.2f}" if candidate.folds == folds else "",
        "" if candidate.parent is None else f"{candidate.gain.size:+.2f}",
        *(
            str(count.after) if count.after == count.before else f"{count.before} to {count.after}"
            for count in (candidate.errors, candidate.fallbacks)
        ),
        f"{candidate.folds}/{folds}",
        candidate.outcome,
    ]
