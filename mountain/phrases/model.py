"""What the default realiser learns, and its files."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from mountain.language.settings import Settings
from mountain.lm import LanguageModel
from mountain.phrases.choice import ChoiceModel
from mountain.phrases.listing import Listing
from mountain.phrases.skeletons import Skeletons
from mountain.phrases.table import Phrase, PhraseTable

_SETTINGS, _PHRASES, _PLANNER, _WORDS = (
    "internal-language.toml",
    "phrases.json",
    "planner.json",
    "language-model.arpa",
)


@dataclass(frozen=True)
class Model:
    """`labels` spells out slots' names. `usual_act` is assumed of an input that has none."""

    settings: Settings
    table: PhraseTable
    phrase_choice: ChoiceModel
    plan_choice: ChoiceModel
    language_model: LanguageModel
    listing: Listing
    labels: Mapping[str, str]
    skeletons: Skeletons
    acts: frozenset[str]
    usual_act: str | None

    def save(self, folder: Path) -> None:
        import tomli_w

        (folder / _SETTINGS).write_text(tomli_w.dumps(self.settings.as_table()), "utf-8")
        phrases = {
            "acts": self.acts,
            "skeletons": asdict(self.skeletons),
            "usual_act": self.usual_act,
            "listing": asdict(self.listing),
            "labels": self.labels,
            "examples": self.table.examples,
            "phrases": [
                {f.name: getattr(p, f.name) for f in fields(p)} for p in self.table.phrases
            ],
            "links": self.table.links,
            "choice": self.phrase_choice.weights,
        }
        write_json(folder / _PHRASES, phrases)
        write_json(folder / _PLANNER, self.plan_choice.weights)
        self.language_model.save(folder / _WORDS)

    @classmethod
    def load(cls, folder: Path) -> Model:
        stored = read_json(folder / _PHRASES)
        phrases = [
            Phrase(
                tuple(entry["words"]),
                entry["voiced"],
                tuple(map(frozenset, entry["requires"])),
                frozenset(entry["forbids"]),
                frozenset(entry["suits"]),
                frozenset(entry["muddles"]),
                entry["ending"],
                frozenset(entry["follows"]),
                frozenset(entry["seen_after"]),
                entry["clings"],
                frozenset(entry["depths"]),
                tuple(entry["outcome"]),
            )
            for entry in stored["phrases"]
        ]
        settings = Settings.from_table(tomllib.loads((folder / _SETTINGS).read_text("utf-8")))
        return cls(
            settings,
            PhraseTable(phrases, stored["links"], stored["examples"], settings),
            ChoiceModel(stored["choice"]),
            ChoiceModel(read_json(folder / _PLANNER)),
            LanguageModel.load(folder / _WORDS),
            Listing(**stored["listing"]),
            stored["labels"],
            Skeletons(**{key: frozenset(items) for key, items in stored["skeletons"].items()}),
            frozenset(stored["acts"]),
            stored["usual_act"],
        )


def write_json(path: Path, data: Any) -> None:
    """Sets are written sorted, so that the same model gives the same bytes."""
    text = json.dumps(data, ensure_ascii=False, sort_keys=True, default=sorted)
    path.write_text(text + "\n", "utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
