"""Tuning a model's weights, with every held-out input both choosing and judging.

The inputs are dealt into folds. Each fold is decoded under weights that the other folds chose. If
those win, the model gets their mean. The default model then gets weights for n-grams, if those win.
"""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from mountain.corpora import Corpus, read_pairs
from mountain.corpora.corpus import input_key
from mountain.errors import ModelError, MountainError
from mountain.evaluation.metrics.metric import Floats, Metric
from mountain.generator import Generator
from mountain.meaning import Pair
from mountain.phrases.features import has_ngrams
from mountain.realiser import Bounded
from mountain.tuning import mert, minimum_risk, pro
from mountain.tuning.decoding import (
    INNER_FOLDS,
    Batch,
    PackedModel,
    pack,
    shortlister,
    train_packed,
    unpack,
    weighted,
)
from mountain.tuning.folds import Fold, Run, search_error_slope
from mountain.tuning.gain import Gain, objective_named
from mountain.tuning.pool import Optimiser, Pool
from mountain.tuning.space import Space
from mountain.tuning.splits import Case, Split, development_cases, inner_folds, unseen_pairs
from mountain.tuning.workers import Workers, start_workers

OPTIMISERS: Mapping[str, Optimiser] = {"mert": mert.optimise, "pro": pro.optimise}
FOLDS = 4
MOST_ITERATIONS = 4
# Pairs of probes around the old weights, and around each later centre.
FIRST_PROBES, LATER_PROBES = 4, 1
# New weights that add less than this share to the pools have nothing more to teach.
SETTLED_GROWTH = 0.15
BATCH_SIZE = 50
# Beside development pairs, inner folds hold out so many inputs and go through so many pairs.
MOST_FURTHER_INPUTS, MOST_TRAINED = 3000, 45_000


@dataclass(frozen=True)
class Tuning:
    """`generator` has the new `weights` if they were `kept`, and is the old generator if not."""

    generator: Generator
    kept: bool
    weights: Mapping[str, float]
    gain: Gain
    metric: str
    held_out: str

    def __str__(self) -> str:
        if self.kept:
            verdict = "Kept the new weights."
        elif self.gain.is_likely:
            verdict = "Kept the old weights: the folds' weights won, but their mean did not."
        elif self.gain.size > 0:
            verdict = "Kept the old weights: the gain may be noise."
        else:
            verdict = "Kept the old weights: the new ones did not beat them."
        return "\n".join(
            [
                f"{self.metric} on {self.held_out}, each judged under weights that others chose:",
                f"  before  {self.gain.before:.2f}",
                f"  after   {self.gain.after:.2f}",
                f"  gain    {self.gain}",
                verdict,
            ]
        )


def tune(
    generator: Generator,
    dev: str | Path | Sequence[Pair] | None = None,
    *,
    metric: str = "bleu",
    optimiser: str = "mert",
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Tuning:
    """Look for better weights; `generator` itself is not changed.

    Without `dev`, the corpus's own development pairs serve, or else inner folds of its training
    pairs.
    """
    if not generator.weights:
        raise MountainError(f"the {generator.options.realiser} realiser has no weights to tune")
    if optimiser.lower() not in OPTIMISERS:
        raise MountainError(f"--optimiser must be {' or '.join(OPTIMISERS)}, not {optimiser!r}")
    if seed < 0:
        raise MountainError(f"--seed must be 0 or more, not {seed}")
    objective = objective_named(metric, generator.options.language)
    cases = development_cases(_development_pairs(generator, dev), seed)
    is_default = isinstance(generator.realiser, Bounded)
    with start_workers(jobs, scheduler) as workers:
        own = [(pack(generator), cases)] if cases else []
        splits = [] if cases else inner_folds(generator.corpus(), INNER_FOLDS, seed)
        inner = _inner_parts(generator, splits, workers)
        try:
            dense = None
            # Weights for n-grams were fitted beside the others, which must then stay.
            if not (is_default and has_ngrams(generator.weights)):
                fit = OPTIMISERS[optimiser.lower()]
                dense = _tune_dense(generator, _HeldOut(own, inner), fit, objective, seed, workers)
                if not is_default:
                    return dense
            if cases and dev is None:
                inner = _inner_parts(generator, _further_splits(generator, seed), workers)
            return _tune_ngrams(generator, dense, _HeldOut(own, inner), objective, workers)
        finally:
            for cached in (unpack, weighted, shortlister):
                cached.cache_clear()


_Part = tuple[PackedModel, Sequence[Case]]


@dataclass(frozen=True)
class _HeldOut:
    development: Sequence[_Part]
    inner: Sequence[_Part]

    def folds(self, metric: Metric) -> list[list[Batch]]:
        return _batches([*self.development, *self.inner], metric)

    def __str__(self) -> str:
        kinds = {
            "development inputs": self.development,
            "training inputs in inner folds": self.inner,
        }
        return " and ".join(
            f"{sum(len(cases) for _, cases in parts):,} {kind}"
            for kind, parts in kinds.items()
            if parts
        )


def _tune_dense(
    generator: Generator,
    held_out: _HeldOut,
    optimiser: Optimiser,
    metric: Metric,
    seed: int,
    workers: Workers,
) -> Tuning:
    decoder = _Decoder(held_out.folds(metric), tuple(generator.weights), workers)
    old, space = np.array(list(generator.weights.values())), Space.of(generator)
    mean, gain = _choose(decoder, old, space, optimiser, metric, seed)
    # The default model's weights start out good, so the best round's slight gain is mostly luck.
    wins = gain.is_clear if isinstance(generator.realiser, Bounded) else gain.is_likely
    kept = wins and _score(decoder, mean, metric) > gain.before
    weights = decoder.named(mean)
    tuned = generator.with_weights(weights) if kept else generator
    return Tuning(tuned, kept, weights, gain, metric.label, str(held_out))


def _tune_ngrams(
    old: Generator, dense: Tuning | None, held_out: _HeldOut, metric: Metric, workers: Workers
) -> Tuning:
    """On top of the `dense` weights if those were kept. The gain is that of both over `old`."""
    batches = [batch for fold in held_out.folds(metric) for batch in fold]

    def scored(generator: Generator) -> Floats:
        tasks = [partial(batch.scored, generator.weights) for batch in batches]
        return np.vstack(workers.run(tasks, "Scoring without new weights for n-grams"))

    start = dense.generator if dense else old
    tasks = [partial(batch.shortlists, start.weights) for batch in batches]
    lists = [each for own in workers.run(tasks, "Listing texts for n-grams") for each in own]
    after = minimum_risk.cross_validated(lists, metric, FOLDS)
    gain = Gain.between(metric.scores, scored(start), after)
    added = minimum_risk.fit(lists, metric)
    kept = gain.is_likely and bool(added)
    if dense and dense.kept:
        if not kept:
            return dense
        gain = Gain.between(metric.scores, scored(old), after)
    new = start.with_weights({n: start.weights.get(n, 0.0) + more for n, more in added.items()})
    return Tuning(new if kept else old, kept, new.weights, gain, metric.label, str(held_out))


@dataclass(frozen=True)
class _Decoder:
    """Decodes each fold of the held-out inputs under weights of its own."""

    folds: Sequence[Sequence[Batch]]
    features: tuple[str, ...]
    workers: Workers

    def named(self, weights: Floats) -> dict[str, float]:
        return dict(zip(self.features, weights.tolist(), strict=True))

    def runs(self, weights: Sequence[Floats], count: int, description: str) -> list[Run]:
        tasks = [
            partial(batch.decoded, self.named(own), count)
            for fold, own in zip(self.folds, weights, strict=True)
            for batch in fold
        ]
        results = iter(self.workers.run(tasks, description))
        runs = []
        for fold, own in zip(self.folds, weights, strict=True):
            statistics, lists = zip(*(each for _ in fold for each in next(results)), strict=True)
            runs.append(Run(own, np.array(statistics), Pool(lists)))
        return runs


def _choose(
    decoder: _Decoder, old: Floats, space: Space, optimiser: Optimiser, metric: Metric, seed: int
) -> tuple[Floats, Gain]:
    """The mean of the folds' weights in the best iteration, and their gain.

    Weights are judged by decoding afresh: a pool lacks the texts that they lead the search to.
    """
    rng = np.random.default_rng(seed)
    first = centres = decoder.runs(
        [old] * len(decoder.folds), space.count, "Scoring the old weights"
    )
    folds = [Fold.of(run) for run in first]
    tried = []
    for iteration in range(1, MOST_ITERATIONS + 1):
        description = f"Tuning, iteration {iteration}"
        pairs = FIRST_PROBES if iteration == 1 else LATER_PROBES
        for probes in zip(*(space.probes(run.weights, pairs, rng) for run in centres), strict=True):
            folds = list(map(Fold.after, folds, decoder.runs(probes, space.count, description)))
        chosen = [
            _fitted([f for f in folds if f is not fold], run.weights, space, optimiser, metric, rng)
            for fold, run in zip(folds, centres, strict=True)
        ]
        runs = decoder.runs(chosen, space.count, description)
        tried.append(runs)
        size = sum(len(fold.pool) for fold in folds)
        folds = list(map(Fold.after, folds, runs))
        if _gain(centres, runs, metric).is_likely:
            centres = runs
        elif sum(len(fold.pool) for fold in folds) < size * (1 + SETTLED_GROWTH):
            break
    best = max(tried, key=lambda runs: metric.score(_table(runs).sum(axis=0)))
    mean = np.mean([run.weights for run in best], axis=0)
    return np.where(space.free, mean, old), _gain(first, best, metric)


def _fitted(
    folds: Sequence[Fold],
    prior: Floats,
    space: Space,
    optimiser: Optimiser,
    metric: Metric,
    rng: np.random.Generator,
) -> Floats:
    pool = Pool([nbest for fold in folds for nbest in fold.pool.lists])
    slope = search_error_slope(folds, space.steps, metric)
    return pool.optimised(optimiser, metric, prior, space, slope, rng)


def _score(decoder: _Decoder, weights: Floats, metric: Metric) -> float:
    runs = decoder.runs([weights] * len(decoder.folds), 1, "Checking the new weights")
    return metric.score(_table(runs).sum(axis=0))


def _gain(before: Sequence[Run], after: Sequence[Run], metric: Metric) -> Gain:
    return Gain.between(metric.scores, _table(before), _table(after))


def _table(runs: Sequence[Run]) -> Floats:
    return np.vstack([run.statistics for run in runs])


def _batches(parts: Sequence[_Part], metric: Metric) -> list[list[Batch]]:
    """A fold is a stretch of the inputs, so it needs few models, whose caches stay warm.

    No batch depends on the number of workers.
    """
    total, dealt = sum(len(cases) for _, cases in parts), 0
    folds: list[list[Batch]] = [[] for _ in range(FOLDS)]
    for model, cases in parts:
        for number, fold in enumerate(folds):
            own = [case for at, case in enumerate(cases, dealt) if at * FOLDS // total == number]
            starts = range(0, len(own), BATCH_SIZE)
            fold += [Batch(model, own[start : start + BATCH_SIZE], metric) for start in starts]
        dealt += len(cases)
    return [fold for fold in folds if fold]


def _further_splits(generator: Generator, seed: int) -> list[Split]:
    """Thousands of weights need more inputs than a development set has."""
    corpus = generator.corpus()
    if len({input_key(pair.meaning) for pair in corpus.train}) < INNER_FOLDS:
        return []
    affordable = max(MOST_TRAINED // len(corpus.train), 1)
    return inner_folds(corpus, INNER_FOLDS, seed, MOST_FURTHER_INPUTS)[:affordable]


def _inner_parts(generator: Generator, splits: Sequence[Split], workers: Workers) -> list[_Part]:
    tasks = [partial(train_packed, split.corpus, generator.options) for split in splits]
    models = workers.run(tasks, "Training on inner folds")
    return [(model, split.cases) for model, split in zip(models, splits, strict=True)]


def _development_pairs(
    generator: Generator, dev: str | Path | Sequence[Pair] | None
) -> Sequence[Pair]:
    """Empty if neither the caller nor the corpus has development pairs."""
    if dev is None:
        corpus = generator.corpus()
        return unseen_pairs(corpus.dev, corpus) if corpus.dev else ()
    if isinstance(dev, str | Path):
        try:
            read = read_pairs(dev, generator.notation)
        except MountainError as error:
            raise MountainError(f"development data: {error}") from error
        dev = [replace(pair, meaning=generator.parse(pair.source)) for pair in read]
    try:
        corpus = generator.corpus()
    except ModelError:
        logging.getLogger("mountain").warning(
            "the model has no readable copy of its training pairs, so an overlap with the "
            "development data would go unnoticed"
        )
        corpus = Corpus(generator.notation, ())
    return unseen_pairs(dev, corpus)
