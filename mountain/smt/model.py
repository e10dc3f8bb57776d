"""A translation model's parts, and its files."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mountain.errors import ModelError
from mountain.lm import LanguageModel
from mountain.smt.features import DEFAULT_WEIGHTS
from mountain.smt.phrase_table import PhraseTable

_PHRASE_TABLE = "phrase-table.txt"
_LANGUAGE_MODEL = "language-model.arpa"
_SETTINGS = "decoder.json"


@dataclass(frozen=True)
class Model:
    """`table_limit` is how many translations of a source phrase the decoder tries; 0 is all.

    `marked` is false for a model from Moses, whose words do not say where the spaces were.
    """

    table: PhraseTable
    language_model: LanguageModel
    weights: Mapping[str, float]
    table_limit: int = 20
    marked: bool = True

    @classmethod
    def load(cls, folder: Path) -> Model:
        path = folder / _SETTINGS
        try:
            settings = json.loads(path.read_bytes())
            weights = {name: float(settings["weights"][name]) for name in DEFAULT_WEIGHTS}
            table_limit, marked = int(settings["table_limit"]), bool(settings["marked"])
            if table_limit < 0 or not all(map(math.isfinite, weights.values())):
                raise ValueError("a setting is out of range")
        except FileNotFoundError:
            raise ModelError(f"{path} is missing") from None
        except (OSError, ValueError, KeyError, TypeError, OverflowError) as error:
            raise ModelError(f"{path} is damaged: it lacks the decoder's settings") from error
        table = PhraseTable.load(folder / _PHRASE_TABLE)
        language_model = LanguageModel.load(folder / _LANGUAGE_MODEL)
        return cls(table, language_model, weights, table_limit, marked)

    def save(self, folder: Path) -> None:
        self.table.save(folder / _PHRASE_TABLE)
        self.language_model.save(folder / _LANGUAGE_MODEL)
        settings = {
            "weights": dict(self.weights),
            "table_limit": self.table_limit,
            "marked": self.marked,
        }
        (folder / _SETTINGS).write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
