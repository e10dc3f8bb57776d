"""The realiser of the MOUNTAIN paper: an input's literal tokens are translated into its text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mountain.corpora.corpus import Corpus, Notation
from mountain.errors import InputError, quoted
from mountain.meaning import Meaning
from mountain.options import Options
from mountain.result import Result
from mountain.smt.decoder import Decoder, Limits
from mountain.smt.escaping import unescape
from mountain.smt.model import Model
from mountain.smt.nbest import Derivation, distinct_derivations
from mountain.smt.rescoring import feature_values
from mountain.smt.tokeniser import detokenise, detokenise_unmarked, source_words
from mountain.smt.training import train_model
from mountain.smt.translation_options import OptionFinder

_CACHED_INPUTS = 4096


def train(corpus: Corpus, options: Options) -> Translator:
    model, report = train_model(corpus, options)
    return Translator(model, corpus.notation, options, report)


def load(folder: Path, notation: Notation, options: Options) -> Translator:
    return Translator(Model.load(folder), notation, options)


class Translator:
    def __init__(
        self, model: Model, notation: Notation, options: Options, report: tuple[str, ...] = ()
    ) -> None:
        self.model = model
        self.report = report
        self.limits = _limits(options)
        self._notation = notation
        self._options = options
        self._finder = OptionFinder(
            model.table, model.language_model, model.weights, model.table_limit
        )
        self._decoder = Decoder(model.language_model, model.weights, self.limits)
        self._best = lru_cache(_CACHED_INPUTS)(self._translate)

    def __reduce__(self) -> tuple[type[Translator], tuple[Model, Notation, Options]]:
        """A worker process gets the model without the caches."""
        return Translator, (self.model, self._notation, self._options)

    @property
    def weights(self) -> Mapping[str, float]:
        return dict(self.model.weights)

    def with_weights(self, weights: Mapping[str, float]) -> Translator:
        model = replace(self.model, weights={**self.model.weights, **weights})
        return Translator(model, self._notation, self._options, self.report)

    def realise(self, meaning: Meaning, count: int) -> list[Result]:
        source = source_words(self._notation.tokens(meaning))
        if not source:
            raise InputError("the input holds nothing to say")
        # Only single texts are cached: long lists would make the cache's size unbounded.
        return list(self._best(source, 1)) if count == 1 else self._translate(source, count)

    def save(self, folder: Path) -> None:
        self.model.save(folder)

    def _translate(self, source: Sequence[str], count: int) -> list[Result]:
        results: dict[str, Result] = {}
        for derivation in distinct_derivations(self._decoder.search(self._finder.spans(source))):
            text = self._text(derivation.words)
            if text not in results:
                results[text] = self._result(text, derivation)
            if len(results) >= count:
                break
        return list(results.values())

    def _text(self, words: Sequence[str]) -> str:
        if self.model.marked:
            return detokenise(words)
        return detokenise_unmarked(words, self._options.language)

    def _result(self, text: str, derivation: Derivation) -> Result:
        copied = dict.fromkeys(
            unescape(step.option.pair.source) for step in derivation.steps if step.option.copied
        )
        return Result(
            text,
            derivation.score,
            feature_values(derivation, self.model.language_model),
            warnings=tuple(
                f"no translation of {quoted(word)} is known; it is copied" for word in copied
            ),
            fallback=bool(copied),
        )


def _limits(options: Options) -> Limits:
    limits = Limits(stack_size=options.stack_size or Limits.stack_size)
    if options.distortion_limit is None:
        return limits
    return replace(limits, distortion=options.distortion_limit)
