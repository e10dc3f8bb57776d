"""The feature values of a derivation. The search keeps only their weighted sum."""

from __future__ import annotations

from mountain.lm import LanguageModel
from mountain.smt import features
from mountain.smt.features import floored_log
from mountain.smt.nbest import Derivation
from mountain.smt.phrase_table import NO_REORDERING
from mountain.smt.reordering import orientation


def feature_values(derivation: Derivation, language_model: LanguageModel) -> dict[str, float]:
    values = dict.fromkeys(features.DEFAULT_WEIGHTS, 0.0)
    fluency, state = language_model.score(language_model.begin(), derivation.words)
    values[features.LANGUAGE_MODEL] = fluency + language_model.end(state)
    values[features.WORD_PENALTY] -= len(derivation.words)
    values[features.PHRASE_PENALTY] += len(derivation.steps)

    last_start, last_end, last_towards_next = -1, 0, NO_REORDERING[3:]
    for step in derivation.steps:
        pair = step.option.pair
        end = step.start + pair.source.count(" ") + 1
        for name, probability in zip(features.TRANSLATION, pair.translation, strict=True):
            values[name] += floored_log(probability)
        turn = orientation(last_start, last_end, step.start, end)
        values[features.TOWARDS_PREVIOUS[turn]] += floored_log(pair.reordering[turn])
        values[features.TOWARDS_NEXT[turn]] += floored_log(last_towards_next[turn])
        values[features.DISTORTION] -= abs(step.start - last_end)
        if step.option.copied:
            values[features.UNKNOWN_WORD] += features.LOG_ZERO
        last_start, last_end, last_towards_next = step.start, end, pair.reordering[3:]
    return values
