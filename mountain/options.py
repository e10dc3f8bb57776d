"""The settings of one training run. A model stores them, so that it can be trained again."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from mountain.errors import MountainError, SettingError

_CHOICES = {
    "preset": ("default", "paper"),
    "realiser": ("phrase", "neural", "template"),
    "planner": ("greedy", "stochastic"),
}
_RANGES = {
    "lm_order": (2, 6),
    "phrase_length": (1, 100),
    "stack_size": (1, 100_000),
    "distortion_limit": (-1, 1_000),
    "cutoff": (1, 1_000),
    "epochs": (1, 100_000),
    "hidden_size": (2, 8_192),
    "vocabulary_size": (1, 10_000_000),
    "seed": (0, 2**32 - 1),
}
# Training keeps these for itself.
_OWN = ("edits", "names_language")
_READ_ONLY_BY = {
    "phrase": ("lm_order", "phrase_length", "stack_size", "word_penalty", "distortion_limit"),
    "neural": ("cutoff", "planner", "epochs", "hidden_size", "vocabulary_size"),
}


@dataclass(frozen=True)
class Options:
    """A setting left as None takes the default of the realiser or preset."""

    preset: str = "default"
    realiser: str = "phrase"
    language: str = "en"
    # The contents of an internal-language TOML file; they override what is inferred.
    internal_language: Mapping[str, Any] = field(default_factory=dict)
    lm_order: int | None = None
    phrase_length: int | None = None
    stack_size: int | None = None
    word_penalty: float | None = None
    distortion_limit: int | None = None
    cutoff: int | None = None
    planner: str | None = None
    epochs: int | None = None
    hidden_size: int | None = None
    vocabulary_size: int | None = None
    seed: int = 0
    # A file of approved pairs, or the pairs. Training replaces either with (input, text) strings.
    approved: Any = ()
    # How many of the last "approved" pairs and "banned" phrases came from beside the corpus.
    edits: Mapping[str, int] = field(default_factory=dict)
    # Otherwise "en" is only the default, and texts that are plainly not English overrule it.
    names_language: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            is_checked = each.name not in ("approved", "names_language")
            if is_checked and (value is not None or each.default is not None):
                _check(each.name, value)
        for realiser, names in _READ_ONLY_BY.items():
            for name in names:
                if self.realiser != realiser and getattr(self, name) is not None:
                    raise MountainError(f"{_flag(name)} is an option of --realiser {realiser} only")
        if self.preset == "paper" and self.realiser != "phrase":
            raise MountainError("--preset paper is a phrase-based system; leave out --realiser")

    @classmethod
    def of(cls, **settings: Any) -> Options:
        """Options from a user's keywords, where `internal_language` may be a TOML file's path."""
        names = [each.name for each in fields(cls)]
        for name in sorted(settings.keys() - names):
            choices = get_close_matches(name, names, n=1) or [n for n in names if n not in _OWN]
            raise MountainError(f"unknown option {name!r}; try {', '.join(choices)}")
        given = {name: value for name, value in settings.items() if value is not None}
        if isinstance(given.get("internal_language"), str | Path):
            given["internal_language"] = _read_toml(Path(given["internal_language"]))
        if isinstance(given.get("language"), str):
            # The rules are those of a language, whatever its region: en-GB is en.
            given["language"] = re.split("[-_]", given["language"].lower())[0]
            given.setdefault("names_language", True)
        return cls(**given)


@contextmanager
def naming_its_file(language: object) -> Iterator[None]:
    """Where the internal language is a file, a mistake in it is told by its line."""
    try:
        yield
    except SettingError as error:
        if not isinstance(language, str | Path) or not Path(language).is_file():
            raise
        lines, at = Path(language).read_text(encoding="utf-8-sig").splitlines(), 0
        for key in error.keys:
            pattern = re.compile(rf"(?!\s*#).*(?<!\w){re.escape(key)}(?!\w)")
            at = next((n for n in range(at, len(lines)) if pattern.match(lines[n])), at)
        raise MountainError(f"{language}, line {at + 1}: {error}") from error


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _check(name: str, value: Any) -> None:
    if name in _CHOICES:
        valid, wanted = value in _CHOICES[name], "one of " + ", ".join(_CHOICES[name])
    elif name in _RANGES:
        low, high = _RANGES[name]
        valid = type(value) is int and low <= value <= high
        wanted = f"a whole number from {low} to {high:,}"
    elif name == "word_penalty":
        valid, wanted = isinstance(value, int | float) and math.isfinite(value), "a finite number"
    elif name == "language":
        valid = isinstance(value, str) and re.fullmatch("[a-z]{2,3}", value) is not None
        wanted = "a language code such as en or de"
    else:
        valid, wanted = _is_plain_table(value), "a table of strings, numbers, lists and tables"
    if not valid:
        raise MountainError(f"{_flag(name)} must be {wanted}, not {value!r:.60}")


def _is_plain_table(value: Any) -> bool:
    try:
        return isinstance(value, Mapping) and bool(json.dumps(dict(value)))
    except (TypeError, ValueError):
        return False


def _read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise MountainError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise MountainError(
            f"{path}, line {line}: this is not UTF-8 text; save it as UTF-8"
        ) from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MountainError(f"{path} is not valid TOML: {error}") from error
