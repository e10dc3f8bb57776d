"""A trained model: give it a meaning, and it gives a text."""

from __future__ import annotations

import math
import random
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from mountain import model_folder
from mountain.corpora import Corpus, Notation, archive, notation_named, separators
from mountain.corpora.json_objects import encode
from mountain.corpora.notations import checked
from mountain.corpora.summary import Summary
from mountain.errors import InputError, ModelError, MountainError
from mountain.limits import MAX_NBEST, MAX_RISK, check_token_count
from mountain.meaning import Meaning
from mountain.model_folder import StoredFile
from mountain.options import Options
from mountain.realiser import NGRAM, Bounded, Realiser, is_plain_smt, module_for
from mountain.result import Result

Input = str | Mapping[str, Any] | Meaning

_TEXTS_SAMPLED = 5
# A text that scores this far below the best is worse than repeating oneself.
_SAMPLING_MARGIN = 25.0


@dataclass(frozen=True, eq=False)
class Generator:
    """Get one from `mountain.train` or `Generator.load`. Threads may share it."""

    realiser: Realiser = field(repr=False)
    notation: Notation = field(repr=False)
    options: Options
    summary: Summary = field(default=Summary(), repr=False)
    _pairs: Corpus | StoredFile | None = field(default=None, repr=False)

    def generate(
        self,
        input: Input,
        *,
        seed: int | None = None,
        strict: bool = False,
        max_risk: float | None = None,
        max_facts: int | None = None,
    ) -> Result:
        """The best text for `input`.

        With a `seed`, one of the few best: consecutive seeds give each in turn before any repeats.
        With `strict`, an input that needs a fallback wording raises InputError. That wording is
        used where every learned one has more than `max_risk`. Only `max_facts` facts are said.
        """
        count = 1 if seed is None else _TEXTS_SAMPLED
        results = self.nbest(input, count, strict=strict, max_risk=max_risk, max_facts=max_facts)
        best = results[0]
        if seed is None:
            return best
        choices = [
            result
            for result in results
            if result.fallback <= best.fallback and result.score >= best.score - _SAMPLING_MARGIN
        ]
        random.Random(best.text).shuffle(choices)
        return choices[seed % len(choices)]

    def nbest(
        self,
        input: Input,
        count: int,
        *,
        strict: bool = False,
        max_risk: float | None = None,
        max_facts: int | None = None,
    ) -> list[Result]:
        """From one to `count` distinct texts, best first."""
        if not 1 <= count <= MAX_NBEST:
            raise InputError(f"the number of texts must be from 1 to {MAX_NBEST:,}, not {count}")
        meaning = self.parse(input)
        if is_plain_smt(self.notation, self.options):
            check_token_count(len(self.notation.tokens(meaning)))
        if max_risk is None and max_facts is None:
            results = self.realiser.realise(meaning, count)
        else:
            bound = MAX_RISK if max_risk is None else max_risk
            results = self.bounded(bound, max_facts).realise_within(
                meaning, count, bound, max_facts
            )
        if slips := tuple(separators.missing(meaning, self.summary.has_slot)):
            results = [replace(result, warnings=slips + result.warnings) for result in results]
        if not strict:
            return results
        if results[0].fallback:
            why = "; ".join(results[0].warnings)
            raise InputError(f"a fallback wording would be needed: {why}")
        return [result for result in results if not result.fallback]

    def bounded(self, max_risk: float, max_facts: int | None) -> Bounded:
        """The realiser, if it can keep to these bounds."""
        if not 0 <= max_risk <= 1:
            raise InputError(f"max_risk must be from 0 to 1, not {max_risk}")
        if max_facts is not None and max_facts < 1:
            raise InputError(f"max_facts must be 1 or more, not {max_facts}")
        if not isinstance(self.realiser, Bounded):
            raise InputError("only the default model takes a bound on risk or on facts")
        return self.realiser

    def parse(self, input: Input) -> Meaning:
        """Read a line in the model's notation, or a mapping as if it were a JSON object."""
        if isinstance(input, Meaning):
            return checked(input)
        if isinstance(input, Mapping):
            if self.notation.name == "tokens":
                raise InputError("this model reads plain tokens, not slots and values")
            input = encode(input)
        elif not isinstance(input, str):
            raise InputError(f"an input is a string or a mapping, not {type(input).__name__}")
        return self.summary.respell(self.notation.parse(input))

    @property
    def origin(self) -> str:
        """The name or path of the corpus; empty if the pairs came from memory."""
        return self.summary.origin

    @property
    def fold(self) -> int | None:
        return self.summary.fold

    @property
    def examples(self) -> tuple[str, ...]:
        """A few of the training inputs."""
        return self.summary.examples

    @property
    def report(self) -> tuple[str, ...]:
        """What training found, as lines for the user; empty in a loaded model."""
        if not isinstance(self._pairs, Corpus):
            return ()
        corpus = self._pairs
        skipped = f"; {len(corpus.skipped):,} skipped for an empty side" if corpus.skipped else ""
        read = f"Read {len(corpus.train):,} training pairs ({corpus.notation.name}){skipped}."
        return (read, *self.realiser.report)

    @property
    def weights(self) -> Mapping[str, float]:
        return self.realiser.weights

    def with_weights(self, weights: Mapping[str, float]) -> Generator:
        """A generator with these weights in place of the same-named ones of this."""
        for name, weight in weights.items():
            is_ngram = name.startswith(NGRAM) and isinstance(self.realiser, Bounded)
            if name not in self.weights and not is_ngram:
                known = ", ".join(n for n in self.weights if not n.startswith(NGRAM)) or "none"
                raise MountainError(f"the model has no feature {name!r}; it has {known}")
            if not math.isfinite(weight):
                raise MountainError(f"the weight of {name!r} must be finite, not {weight}")
        merged = {name: float(weight) for name, weight in {**self.weights, **weights}.items()}
        return replace(self, realiser=self.realiser.with_weights(merged))

    def corpus(self) -> Corpus:
        """The model's own pairs, as they were at training, whatever became of their file."""
        if isinstance(self._pairs, Corpus):
            return self._pairs
        if self._pairs is None or not self._pairs.path.exists():
            raise ModelError(
                f"the model holds no copy of its pairs ({archive.FILE}); give --dev or --test"
            )
        self._pairs.verify()
        corpus = archive.read(self._pairs.path, self.notation)
        return replace(corpus, origin=self.origin, fold=self.fold)

    def save(self, folder: str | Path) -> None:
        """Write the model to a folder that is new, empty, or holds a model to replace."""
        description = {
            "notation": self.notation.name,
            "options": {
                **vars(self.options),
                "internal_language": dict(self.options.internal_language),
            },
            "corpus": asdict(self.summary),
        }
        model_folder.write(Path(folder).expanduser(), description, self._write_files)

    def _write_files(self, folder: Path) -> None:
        self.realiser.save(folder)
        if isinstance(self._pairs, Corpus):
            archive.write(self._pairs, folder / archive.FILE)
        elif self._pairs and self._pairs.path.exists():
            self._pairs.verify()
            shutil.copyfile(self._pairs.path, folder / archive.FILE)

    @classmethod
    def load(cls, folder: str | Path) -> Generator:
        """Read a saved model. Its files are only data: loading runs no code from them."""
        folder = Path(folder).expanduser()
        manifest = model_folder.read_manifest(folder)
        try:
            notation = notation_named(manifest.description["notation"])
            options = Options(**manifest.description["options"])
            summary = Summary.from_json(manifest.description["corpus"])
        except (KeyError, TypeError, MountainError) as error:
            raise model_folder.damaged(folder, f"{model_folder.MANIFEST} is not valid") from error
        for name, file in manifest.files.items():
            # The pairs may be large or left out, so their checksum waits until they are read.
            if name != archive.FILE or file.has_wrong_size():
                file.verify()
        try:
            realiser = module_for(notation, options).load(folder, notation, options)
        except (OSError, ValueError, LookupError, TypeError) as error:
            why = f"its files do not fit {model_folder.MANIFEST}"
            raise model_folder.damaged(folder, why) from error
        return cls(realiser, notation, options, summary, manifest.files.get(archive.FILE))
