"""The default realiser: plan, choose phrases, put the values back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from mountain.corpora.corpus import Corpus, Notation
from mountain.language.source import Source, to_source
from mountain.meaning import Meaning
from mountain.options import Options
from mountain.phrases import fallback
from mountain.phrases.decoding import Decoder, Derivation
from mountain.phrases.model import Model, read_json, write_json
from mountain.phrases.relexicalise import Relexicaliser
from mountain.result import Result

_WEIGHTS_FILE = "weights.json"
_WEIGHTS = {
    "plan": 1.0,
    "phrase": 1.0,
    "language_model": 0.2,
    "words": 0.0,
    "splice": -4.0,
    "new_pair": -1.5,
    "new_skeleton": -5.0,
    "consensus": 50.0,
}
# Where words may be left out, or have been, the likeliest text is too short.
_ORDERED_WEIGHTS = {"language_model": 0.4, "words": 1.0}
_SPARING_WEIGHTS = {"words": 0.6}
_STACK_SIZE = 4
_REMEMBERED_INPUTS, _REMEMBERED_CHARACTERS, _REMEMBERED_TEXTS = 2000, 2000, 10
# Splices and new skeletons, added up, beyond which a text is likely to read badly.
_DOUBTFUL = 1.2
_NO_PHRASES = Derivation((), (), {}, 0.0)


class PhraseRealiser:
    def __init__(
        self,
        model: Model,
        weights: Mapping[str, float],
        options: Options,
        report: tuple[str, ...] = (),
    ) -> None:
        self.weights = dict(weights)
        self.report = report
        self._model = model
        self._options = options
        self._remembered = lru_cache(maxsize=_REMEMBERED_INPUTS)(self._say)
        self._decoder = Decoder(model, self.weights)
        self._relexicaliser = Relexicaliser(model.settings, model.listing, options.language)

    def with_weights(self, weights: Mapping[str, float]) -> PhraseRealiser:
        return PhraseRealiser(self._model, weights, self._options, self.report)

    def save(self, folder: Path) -> None:
        self._model.save(folder)
        write_json(folder / _WEIGHTS_FILE, self.weights)

    def realise(self, meaning: Meaning, count: int) -> list[Result]:
        size = sum([len(f.slot) + len(f.value or "") for f in meaning.facts])
        is_small = size < _REMEMBERED_CHARACTERS and count <= _REMEMBERED_TEXTS
        return list(self._remembered(meaning, count) if is_small else self._say(meaning, count))

    def _say(self, meaning: Meaning, count: int) -> list[Result]:
        if meaning.act is None and self._model.usual_act:
            meaning = replace(meaning, act=self._model.usual_act)
        source = to_source(meaning, self._model.settings)
        if source.act not in self._model.acts:
            # What the corpus says of a fact under one act may be false under another.
            return [self._result(meaning, source, _NO_PHRASES)]
        effort = self._options.stack_size or _STACK_SIZE
        results = self._distinct(meaning, source, effort, count)
        if len(results) < count:
            # A wider search only adds to the list, so the first text is the same for any count.
            known, best = {result.text for result in results}, results[0].score
            more = self._distinct(meaning, source, max(2 * effort, count), 2 * count)
            results += [r for r in more if r.text not in known and r.score <= best]
            results.sort(key=lambda result: -result.score)
        return results[:count]

    def _distinct(self, meaning: Meaning, source: Source, effort: int, count: int) -> list[Result]:
        results: dict[str, Result] = {}
        for derivation in self._decoder.derivations(source, effort):
            result = self._result(meaning, source, derivation)
            results.setdefault(result.text, result)
            if len(results) == count:
                break
        return list(results.values())

    def _result(self, meaning: Meaning, source: Source, derivation: Derivation) -> Result:
        sayings, warnings = fallback.completed(
            derivation, meaning, source, self._model, self._options.language
        )
        text, mentions = self._relexicaliser.text(meaning, source, sayings)
        features = derivation.features or dict.fromkeys(self.weights, 0.0)
        fell_back = bool(warnings)
        if features["splice"] and features["splice"] + features["new_skeleton"] > _DOUBTFUL:
            warnings += ("no example has a sentence of this shape; add one with these slots",)
        return Result(text, derivation.score, features, mentions, warnings, fell_back)


def train(corpus: Corpus, options: Options) -> PhraseRealiser:
    # Imported here so that a process which only generates never loads numpy.
    from mountain.phrases.learning import learn

    model, report = learn(corpus, options)
    weights = dict(_WEIGHTS)
    if model.settings.ordered:
        weights |= _ORDERED_WEIGHTS
    elif model.settings.sparing:
        weights |= _SPARING_WEIGHTS
    if options.word_penalty is not None:
        weights["words"] = -options.word_penalty
    return PhraseRealiser(model, weights, options, report)


def load(folder: Path, notation: Notation, options: Options) -> PhraseRealiser:
    return PhraseRealiser(Model.load(folder), read_json(folder / _WEIGHTS_FILE), options)
