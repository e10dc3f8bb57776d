"""The template realiser (section 6). It learns nothing, so a model holds no files of its own."""

from __future__ import annotations

import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mountain.baselines import microplanner, people
from mountain.baselines.delexicalisation import entries
from mountain.baselines.relexicalisation import finished, unsaid
from mountain.baselines.template_library import Major
from mountain.corpora.corpus import Corpus, Notation
from mountain.errors import MountainError
from mountain.extras import require
from mountain.meaning import Meaning
from mountain.options import Options
from mountain.result import Result

_DRAWS_FOR_EACH_TEXT = 4
_MOST_DRAWS = 200
_UNCOVERED = Result("", warnings=("no major template covers this record",), fallback=True)


@dataclass(frozen=True)
class TemplateRealiser:
    seed: int
    report: tuple[str, ...] = ()

    @property
    def weights(self) -> Mapping[str, float]:
        return {}

    def with_weights(self, weights: Mapping[str, float]) -> TemplateRealiser:
        return self

    def realise(self, meaning: Meaning, count: int) -> list[Result]:
        major = microplanner.major_for(meaning)
        if major is None:
            return [_UNCOVERED]
        chance = random.Random(f"{self.seed} {sorted(map(str, meaning.facts))}")
        results: dict[str, Result] = {}
        for _ in range(min(count * _DRAWS_FOR_EACH_TEXT, _MOST_DRAWS)):
            result = _draw(meaning, major, chance)
            results.setdefault(result.text, result)
            if len(results) == count:
                break
        return list(results.values())

    def save(self, folder: Path) -> None:
        """The templates are part of the package."""


def _draw(meaning: Meaning, major: Major, chance: random.Random) -> Result:
    from mountain.baselines.template_surface import Surface

    values = microplanner.values_to_say(meaning)
    sentences = microplanner.plan(major, values, chance)
    text, mentions = finished(Surface(meaning, values).write(sentences), "en")
    wanted = Meaning(tuple(fact for facts in values.values() for fact in facts))
    warnings = unsaid(entries(wanted), mentions)
    return Result(text, mentions=mentions, warnings=warnings, fallback=bool(warnings))


def train(corpus: Corpus, options: Options) -> TemplateRealiser:
    _check(corpus.notation, options)
    covered = sum(microplanner.major_for(pair.meaning) is not None for pair in corpus.train)
    report = f"A major template covers {covered:,} of {len(corpus.train):,} training records."
    return TemplateRealiser(options.seed, (report,))


def load(folder: Path, notation: Notation, options: Options) -> TemplateRealiser:
    _check(notation, options)
    return TemplateRealiser(options.seed)


def _check(notation: Notation, options: Options) -> None:
    require("pyrealb", extra="template")
    if notation.name != people.NOTATION or options.language != "en":
        raise MountainError(
            "the template realiser has templates only for Wikipedia Person records in English"
        )
