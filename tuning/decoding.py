"""The work that `tune` gives to workers: training on an inner fold, and decoding with the model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mountain.corpora import Corpus
from mountain.errors import writing
from mountain.evaluation.metrics.metric import Floats, Metric
from mountain.generator import Generator
from mountain.options import Options
from mountain.phrases.realiser import PhraseRealiser
from mountain.realiser import NGRAM
from mountain.training import train_corpus
from mountain.tuning.minimum_risk import Shortlist
from mountain.tuning.pool import NbestList
from mountain.tuning.splits import Case

INNER_FOLDS = 5


@dataclass(frozen=True)
class PackedModel:
    """A model as the bytes of its files, which can reach a worker that shares no disk with us."""

    files: tuple[tuple[str, bytes], ...]


def pack(generator: Generator) -> PackedModel:
    without_pairs = Generator(generator.realiser, generator.notation, generator.options)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "model")
        without_pairs.save(folder)
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        return PackedModel(tuple((p.relative_to(folder).as_posix(), p.read_bytes()) for p in paths))


@lru_cache(maxsize=INNER_FOLDS)
def unpack(model: PackedModel) -> Generator:
    with TemporaryDirectory() as folder:
        for name, content in model.files:
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            with writing(f"the temporary file {path}"):
                path.write_bytes(content)
        return Generator.load(folder)


@lru_cache(maxsize=1)
def weighted(model: PackedModel, weights: tuple[tuple[str, float], ...]) -> Generator:
    """Batches in a row share it, and so its caches."""
    return unpack(model).with_weights(dict(weights))


@lru_cache(maxsize=1)
def shortlister(model: PackedModel, weights: tuple[tuple[str, float], ...]) -> PhraseRealiser:
    generator = unpack(model)
    assert isinstance(generator.realiser, PhraseRealiser)
    # A weight for no n-gram at all makes it search as it will when it has real ones.
    return generator.realiser.with_weights({**dict(weights), NGRAM: 0.0})


def train_packed(corpus: Corpus, options: Options) -> PackedModel:
    return pack(train_corpus(corpus, options))


@dataclass(frozen=True)
class Batch:
    """Some inputs, a model that has not seen them, and the metric to count their texts by."""

    model: PackedModel
    cases: Sequence[Case]
    metric: Metric

    def decoded(self, weights: Mapping[str, float], count: int) -> list[tuple[Floats, NbestList]]:
        """For each input, the statistics of the text that a user would get, and an n-best list.

        The features' columns are in the order of `weights`.
        """
        generator = weighted(self.model, tuple(weights.items()))
        found = []
        for case in self.cases:
            results = generator.nbest(case.meaning, count)
            features = np.array([[r.features.get(n, 0.0) for n in weights] for r in results], float)
            statistics = self.metric.table(
                [r.text for r in results], [case.references] * len(results)
            )
            warnings = np.array([len(result.warnings) for result in results])
            # Weights must not learn to earn a score by falling back, or by copying unknown words.
            safest = warnings == warnings.min()
            nbest = NbestList(features[safest], statistics[safest], int(warnings.min()))
            found.append((statistics[0], nbest))
        return found

    def scored(self, weights: Mapping[str, float]) -> Floats:
        """For each input, the statistics of the text that a user would get."""
        generator = weighted(self.model, tuple(weights.items()))
        texts = [generator.generate(case.meaning).text for case in self.cases]
        return self.metric.table(texts, [case.references for case in self.cases])

    def shortlists(self, weights: Mapping[str, float]) -> list[Shortlist]:
        """Of the default model only."""
        lister, found = shortlister(self.model, tuple(weights.items())), []
        for case in self.cases:
            texts, scores, ngrams = zip(*lister.shortlist(case.meaning), strict=True)
            statistics = self.metric.table(texts, [case.references] * len(texts))
            found.append(Shortlist(np.array(scores), ngrams, statistics))
        return found
