"""From a corpus to a neural realiser (section 5.1)."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from mountain.baselines import people
from mountain.baselines.delexicalisation import uncopied_slots
from mountain.baselines.fitting import Checkpoint, Example, fit
from mountain.baselines.network import Network
from mountain.baselines.neural_realiser import NeuralRealiser
from mountain.baselines.sources import PlannedSources, Segment, WholeSources, shown_values
from mountain.baselines.token_sentences import estimate_planner
from mountain.baselines.vocabulary import Vocabularies, Vocabulary
from mountain.corpora.corpus import Corpus
from mountain.errors import MountainError
from mountain.meaning import Pair
from mountain.options import Options

_HIDDEN_SIZE = 192
_VOCABULARY_SIZE = 3000
_LONGEST_TARGET = 250
_MOST_DEVELOPMENT_SEGMENTS = 1000
# With fewer inputs than this none can be spared, and the training pairs stand in.
_FEWEST_TO_HOLD_OUT = 50


@dataclass(frozen=True)
class Checkpoints:
    """The realisers of one run. `chosen` is whichever has the lower development loss."""

    single: NeuralRealiser
    averaged: NeuralRealiser
    chosen: NeuralRealiser


def train_checkpoints(corpus: Corpus, options: Options) -> Checkpoints:
    chance = random.Random(options.seed)
    sources = _sources(corpus, options)
    training, development = _split(corpus, chance)
    found = [segment for pair in training for segment in sources.segments(pair)]
    segments = _short_enough(found)
    if not found:
        raise MountainError(
            f"no training sentence spells out {options.cutoff or 1} or more values of its record"
        )
    if not segments:
        raise MountainError(f"every training text is longer than {_LONGEST_TARGET} words")
    held_out = _short_enough([each for pair in development for each in sources.segments(pair)])
    checked = held_out or segments
    checked = chance.sample(checked, min(len(checked), _MOST_DEVELOPMENT_SEGMENTS))
    vocabularies = _vocabularies(segments, options.vocabulary_size or _VOCABULARY_SIZE)
    with torch.random.fork_rng():
        torch.manual_seed(options.seed)
        network = Network(
            len(vocabularies.source), len(vocabularies.target), options.hidden_size or _HIDDEN_SIZE
        )
        fitted = fit(
            network,
            _examples(segments, vocabularies),
            _examples(checked, vocabularies),
            options.epochs,
            options.seed,
        )
    longest = max(len(segment.target) for segment in segments)
    size = sum(parameter.numel() for parameter in network.parameters())
    report = (
        f"Network: {size:,} parameters, {len(vocabularies.target.tokens):,} words;"
        f" {fitted.epochs:.1f} epochs over {len(segments):,} examples"
        f" ({len(found) - len(segments):,} more skipped as longer than {_LONGEST_TARGET} words).",
        f"Loss on {len(checked):,} {'held-out' if held_out else 'training'} examples, the lower"
        f" kept: best checkpoint {fitted.best.loss:.3f}, average {fitted.averaged.loss:.3f}.",
    )

    def realiser(checkpoint: Checkpoint) -> NeuralRealiser:
        return NeuralRealiser(
            checkpoint.network, vocabularies, sources, longest, options.language, report
        )

    single, averaged = realiser(fitted.best), realiser(fitted.averaged)
    return Checkpoints(
        single, averaged, averaged if fitted.averaged.loss <= fitted.best.loss else single
    )


def _sources(corpus: Corpus, options: Options) -> PlannedSources | WholeSources:
    uncopied = uncopied_slots(corpus.train)
    if corpus.notation.name == people.NOTATION:
        planner = estimate_planner(corpus.train, uncopied, options.cutoff or 1)
        return PlannedSources.under(options, uncopied, planner)
    if options.cutoff or options.planner:
        raise MountainError(
            "cutoff and planner apply only to Wikipedia records, whose texts come in sentences"
        )
    return WholeSources(uncopied, shown_values(corpus.train))


def _split(corpus: Corpus, chance: random.Random) -> tuple[Sequence[Pair], Sequence[Pair]]:
    """Training and development pairs. All the texts of one input fall on the same side."""
    if corpus.dev:
        return corpus.train, corpus.dev
    inputs = list(dict.fromkeys(pair.meaning for pair in corpus.train))
    if len(inputs) < _FEWEST_TO_HOLD_OUT:
        return corpus.train, ()
    held_out = set(chance.sample(inputs, min(len(inputs) // 10, _MOST_DEVELOPMENT_SEGMENTS)))
    return (
        [pair for pair in corpus.train if pair.meaning not in held_out],
        [pair for pair in corpus.train if pair.meaning in held_out],
    )


def _short_enough(segments: Sequence[Segment]) -> list[Segment]:
    return [segment for segment in segments if len(segment.target) <= _LONGEST_TARGET]


def _vocabularies(segments: Sequence[Segment], size: int) -> Vocabularies:
    read = (token for each in segments for position in each.source for token in position if token)
    written = (word for segment in segments for word in segment.target)
    return Vocabularies(Vocabulary.most_frequent(read), Vocabulary.most_frequent(written, size))


def _examples(segments: Sequence[Segment], vocabularies: Vocabularies) -> list[Example]:
    return [
        Example(vocabularies.encode_source(each.source), vocabularies.target.encode(each.target))
        for each in segments
    ]
