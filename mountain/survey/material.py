"""Choosing a survey's inputs and texts from what the systems said."""

from __future__ import annotations

import logging
import math
import random
import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from mountain.errors import MountainError
from mountain.evaluation.layout import counted
from mountain.evaluation.metrics import metric_named
from mountain.evaluation.systems import Outputs
from mountain.meaning import Fact, Meaning
from mountain.survey.designs import Design
from mountain.survey.study import Item, Study, Text, conditions

HUMAN = "human"
# Langner's raters each saw 12 texts, and Dunn's 10 pairs.
_USUAL_LENGTH = 12
_METRICS = ("sentence-bleu", "nist", "meteor", "chrf", "rouge-l", "wer")

logger = logging.getLogger("mountain")


def prepare_study(
    outputs: Outputs,
    design: Design,
    *,
    title: str,
    introduction: str = "",
    human: bool = False,
    inputs: int | None = None,
    questions: int | None = None,
    seed: int = 0,
) -> Study:
    """Draw `inputs` of the inputs at random. With `human`, a reference of each is one more system.

    A rater gets at most `questions`: by default 12, or the next number that balances the systems.
    """
    systems = (*outputs.texts, HUMAN) if human else tuple(outputs.texts)
    if human and HUMAN in outputs.texts:
        raise MountainError(f"--human needs the name {HUMAN!r}; give the system as NAME=PATH")
    kinds = len(conditions(design, len(systems)))
    if not kinds:
        raise MountainError(f"the design {design.name} compares two systems; add one, or --human")
    length = questions or math.ceil(_USUAL_LENGTH / kinds) * kinds
    usable = _answered_by_all(outputs)
    if inputs and inputs > len(usable):
        raise MountainError(
            f"--inputs is {inputs}, but all the systems have texts for only {len(usable)}"
        )
    chance = random.Random(seed)
    chosen = sorted(chance.sample(usable, inputs or min(length, len(usable))))
    references = [case.references for case in outputs.cases]
    metrics = [metric_named(name, references, outputs.language) for name in _METRICS]
    items = []
    for index in chosen:
        case = outputs.cases[index]
        texts = [
            Text(text, {m.name: m.score(m.statistics(text, case.references)) for m in metrics})
            for text in (each[index] for each in outputs.texts.values())
        ]
        if human:
            texts.append(Text(chance.choice(case.references), {}))
        items.append(Item(case.source, tuple(_rows(case.meaning)), tuple(texts)))
    return Study(title, introduction, design, systems, tuple(items), length, seed)


def _answered_by_all(outputs: Outputs) -> list[int]:
    """As in Dunn's survey, an input takes part only if every system has a text for it."""
    rows = zip(*outputs.texts.values(), strict=True)
    usable = [index for index, texts in enumerate(rows) if all(map(str.strip, texts))]
    if not usable:
        raise MountainError("there is no input for which every system has a text")
    if left_out := len(outputs.cases) - len(usable):
        logger.warning("left out %s for which some system has no text", counted(left_out, "input"))
    return usable


def _rows(meaning: Meaning) -> Iterator[tuple[str, str]]:
    """The input as a table that a rater can read without knowing its notation."""
    if meaning.tokens:
        yield "input", " ".join(meaning.tokens)
    if meaning.act:
        yield "purpose", _spaced(meaning.act.lstrip("?"))
    for group, facts in groupby(meaning.facts, attrgetter("group")):
        if group:
            yield f"step {group}", "\n".join(map(_labelled, facts))
        else:
            yield from ((_spaced(fact.slot), _value(fact)) for fact in facts)


def _value(fact: Fact) -> str:
    qualifiers = f" ({'; '.join(map(_labelled, fact.qualifiers))})" if fact.qualifiers else ""
    return (fact.value or "?") + qualifiers


def _labelled(fact: Fact) -> str:
    return f"{_spaced(fact.slot)}: {_value(fact)}"


def _spaced(name: str) -> str:
    """`price_range` and `priceRange` as `price range`."""
    humps = re.sub("(?<=[a-z])[A-Z](?=[a-z])", lambda capital: " " + capital[0].lower(), name)
    return humps.replace("_", " ")
