"""The default model's files. docs/model-folder.md describes them."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

from mountain.language.holes import Hole, Word
from mountain.language.predicates import Kind, Requirement, Variable
from mountain.language.settings import Settings
from mountain.lm import LanguageModel
from mountain.phrases.approval import Approval, Part
from mountain.phrases.attachment import Attachment
from mountain.phrases.choice import Choice, Factor
from mountain.phrases.discourse import Discourse
from mountain.phrases.english_syntax import EnglishSyntax
from mountain.phrases.junctions import Junctions
from mountain.phrases.model import Model
from mountain.phrases.phrase import Fit, Fixed, Frame, Passage, Phrase, Shape
from mountain.phrases.roles import Roles
from mountain.phrases.spelling import Spelling
from mountain.phrases.syntax import AnySyntax
from mountain.phrases.table import PhraseTable
from mountain.phrases.titles import Titles
from mountain.phrases.valency import Valency
from mountain.text.juncture import Juncture
from mountain.values.style import Style

SETTINGS, WORDS, WEIGHTS_FILE = "internal-language.toml", "language-model.arpa", "weights.json"
TABLE, CONTEXTS = "phrase-table.json", "contexts.json"
# The fields of a phrase that JSON holds as they are. An earlier folder may lack the last.
_PLAIN = (
    "count",
    "risk",
    "signals",
    "joint",
    "is_analogy",
    "is_marked",
    "is_predicate",
    "starts_act",
    "ends_act",
    "is_bound",
    "agrees",
    "share",
    "fluency",
    "openings",
    "uncorroborated",
)


def save(model: Model, weights: Mapping[str, float], folder: Path) -> None:
    import tomli_w

    (folder / SETTINGS).write_text(tomli_w.dumps(model.settings.as_table()), "utf-8")
    table, junctions = model.table, model.junctions
    numbers = {phrase: number for number, phrase in enumerate(table.phrases)}
    required = dict.fromkeys(each for phrase in table.phrases for each in phrase.requirements)
    known = {each: number for number, each in enumerate(required)}
    fits = {fit: n for n, fit in enumerate(sorted({f for p in table.phrases for f in p.fits}))}
    stored = {
        "fits": list(fits),
        "requirements": list(map(_from_requirement, required)),
        "phrases": [
            [
                p.shape,
                p.lines,
                p.acts,
                [known[each] for each in p.requirements],
                p.joiners,
                p.antecedents,
                [fits[fit] for fit in p.fits],
                p.frame,
            ]
            + [getattr(p, name) for name in _PLAIN]
            for p in table.phrases
        ],
        "passages": [
            [
                [numbers[p] for p in each.phrases],
                each.acts,
                each.count,
                each.lines,
                each.fixed,
            ]
            for each in table.passages
        ],
        "uses": table.uses,
        "approvals": [
            [
                a.shape,
                a.values,
                a.text,
                a.parts,
                [list(map(_from_requirement, c)) for c in a.conditions],
            ]
            for a in model.approvals
        ],
    }
    write_json(folder / TABLE, stored)
    contexts = {
        "junctions": [
            junctions.verbs,
            junctions.joints,
            junctions.adjuncts,
            junctions.conjunctions,
            junctions.light,
            junctions.twins,
            junctions.subject,
            junctions.predicates,
            junctions.counts,
        ],
        "syntax": asdict(model.syntax),
        "discourse": vars(model.discourse),
        "choices": {
            key: [each.features, [[_from_variable(name), *rest] for name, *rest in each.factors]]
            for key, each in model.choices.items()
        },
        "rates": model.rates,
        "spelling": asdict(model.spelling),
        "titles": vars(model.titles),
        "frames": model.frames,
        "past": list(map(_from_requirement, model.past)),
        "genders": model.genders,
        "sorts": model.sorts,
        "values": model.values,
        "sides": model.sides,
        "salience": model.salience,
        "usual_act": model.usual_act,
    }
    write_json(folder / CONTEXTS, contexts)
    write_json(folder / WEIGHTS_FILE, weights)
    model.language_model.save(folder / WORDS)


def load(folder: Path) -> tuple[Model, dict[str, float]]:
    stored, contexts = read_json(folder / TABLE), read_json(folder / CONTEXTS)
    required = [_requirement(*each) for each in stored["requirements"]]
    fits = [Fit(Juncture(*a), Juncture(*b), *rest) for a, b, *rest in stored["fits"]]
    phrases = _phrases(stored["phrases"], required, fits)
    phrase = phrases.__getitem__
    passages = [
        Passage(tuple(map(phrase, numbers)), tuple(acts), count, tuple(lines), Fixed._make(fixed))
        for numbers, acts, count, lines, fixed in stored["passages"]
    ]
    *word_classes, subject, predicates, counts = contexts["junctions"]
    verbs, joints, adjuncts, conjunctions, light, twins = map(frozenset, word_classes)
    spelling, syntax = contexts["spelling"], _with_sets(contexts["syntax"])
    model = Model(
        read_settings(folder),
        PhraseTable(phrases, passages, stored["uses"]),
        Junctions(
            verbs,
            joints,
            adjuncts,
            conjunctions,
            light,
            twins,
            subject,
            frozenset(predicates),
            counts,
        ),
        EnglishSyntax(
            syntax["names"],
            syntax["is_telegraphic"],
            Valency(**syntax["valency"]),
            Attachment(**syntax.get("attachment", {})),
            Roles(**syntax.get("roles", {})),
            syntax.get("nested", frozenset()),
        )
        if "names" in syntax
        else AnySyntax(**syntax),
        Discourse(**contexts["discourse"]),
        {
            key: Choice(
                features,
                [Factor(_variable(name), tuple(edges), rows) for name, edges, rows in factors],
            )
            for key, (features, factors) in contexts["choices"].items()
        },
        LanguageModel.load(folder / WORDS),
        contexts["rates"],
        Spelling(
            tuple(spelling["joiners"]),
            spelling["spellings"],
            frozenset(spelling["capitals"]),
            {
                name: Style(name, style["form"], style["form_whole"])
                for name, style in spelling["styles"].items()
            },
            spelling["labels"],
            spelling["units"],
            frozenset(spelling["negated"]),
            spelling["articles"],
            frozenset(spelling["spelled"]),
            frozenset(spelling["amounts"]),
            spelling["elisions"],
            spelling["countable"],
            frozenset(spelling["padded"]),
            frozenset(spelling["cents"]),
            frozenset(spelling.get("weekdays", ())),
            frozenset(spelling.get("partly_definite", ())),
            frozenset(spelling.get("spaced_by_analogy", ())),
            frozenset(spelling.get("mixed", ())),
            spelling.get("places", {}),
            spelling.get("bare_kinds", {}),
        ),
        Titles(**_with_sets(contexts["titles"])),
        contexts["frames"],
        [_requirement(*each) for each in contexts["past"]],
        contexts["genders"],
        contexts["values"],
        frozenset(contexts["sides"]),
        contexts["salience"],
        contexts["usual_act"],
        [_approval(*each) for each in stored["approvals"]],
        contexts.get("sorts", {}),
    )
    return model, read_json(folder / WEIGHTS_FILE)


def read_settings(folder: Path) -> Settings:
    return Settings.from_table(tomllib.loads((folder / SETTINGS).read_text("utf-8")))


def _phrases(rows: Any, required: Sequence[Requirement], fits: Sequence[Fit]) -> list[Phrase]:
    """A column at a time, which is much quicker for a large table."""
    if not rows:
        return []
    shapes, lines, acts, needs, joiners, antecedents, fitting, frames, *rest = zip(
        *rows, strict=True
    )
    shared: Callable[[tuple[str, ...]], frozenset[str]] = cache(frozenset)
    columns: dict[str, Iterable[Any]] = {
        "shape": map(_shape, shapes),
        "lines": map(tuple, lines),
        "acts": map(shared, map(tuple, acts)),
        "requirements": (tuple(map(required.__getitem__, own)) for own in needs),
        "joiners": map(tuple, joiners),
        "antecedents": map(shared, map(tuple, antecedents)),
        "fits": (tuple(map(fits.__getitem__, own)) for own in fitting),
        "frame": map(cache(Frame._make), map(tuple, frames)),
        **dict(zip(_PLAIN, rest, strict=False)),
    }
    given = (columns.get(f.name, repeat(f.default)) for f in fields(Phrase) if f.init)
    return list(map(Phrase, *given))


def _shape(stored: list[Any]) -> Shape:
    stored[2:4] = _words(stored[2]), tuple(stored[3])
    stored[7] = tuple(map(tuple, stored[7])) if stored[7] else ()
    return Shape._make(stored)


def _with_sets(stored: Any) -> Any:
    """For the parts of a model whose lists are all sets."""
    if isinstance(stored, dict):
        return {name: _with_sets(each) for name, each in stored.items()}
    return frozenset(stored) if isinstance(stored, list) else stored


def _words(stored: Sequence[Any]) -> tuple[Word, ...]:
    return tuple([word if isinstance(word, str) else Hole(*word) for word in stored])


def _approval(shape: str, values: str, text: str, parts: Any, conditions: Any) -> Approval:
    read = (Part(number, _words(words), *map(tuple, rest)) for number, words, *rest in parts)
    required = (tuple(_requirement(*each) for each in own) for own in conditions)
    return Approval(shape, values, text, tuple(read), tuple(required))


def _from_requirement(requirement: Requirement) -> list[Any]:
    return [_from_variable(requirement.variable), *requirement[1:]]


def _requirement(
    variable: Sequence[str], risk: float, levels: Sequence[str] | None, *rest: Any
) -> Requirement:
    return Requirement(
        _variable(variable), risk, None if levels is None else frozenset(levels), *rest
    )


def _from_variable(variable: Variable) -> list[str]:
    return [variable.kind.name.lower(), variable.slot, variable.other]


def _variable(stored: Sequence[str]) -> Variable:
    return Variable(Kind[stored[0].upper()], stored[1], stored[2])


def write_json(path: Path, data: Any) -> None:
    """Sets are written sorted, so that the same model gives the same bytes."""
    text = json.dumps(
        data,
        ensure_ascii=False,
        check_circular=False,
        sort_keys=True,
        default=sorted,
        separators=(",", ":"),
    )
    path.write_text(text + "\n", "utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
