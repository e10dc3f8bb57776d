"""Moses' configuration file, as far as it describes a plain phrase-based model."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mountain.corpora.lines import read_lines
from mountain.errors import MountainError, quoted
from mountain.smt import features

_TABLE, _REORDERING, _LANGUAGE_MODEL = "PhraseDictionaryMemory", "LexicalReordering", "KENLM"
_UNKNOWN_WORD = "UnknownWordPenalty"
# Each of Moses' feature functions, and our names for its values.
_VALUES: Mapping[str, tuple[str, ...]] = {
    _UNKNOWN_WORD: (features.UNKNOWN_WORD,),
    "WordPenalty": (features.WORD_PENALTY,),
    "PhrasePenalty": (features.PHRASE_PENALTY,),
    _TABLE: features.TRANSLATION,
    _REORDERING: features.TOWARDS_PREVIOUS + features.TOWARDS_NEXT,
    "Distortion": (features.DISTORTION,),
    _LANGUAGE_MODEL: (features.LANGUAGE_MODEL,),
}
_SYNONYMS = {"SRILM": _LANGUAGE_MODEL}
_REORDERING_TYPE = "wbe-msd-bidirectional-fe-allff"
_REORDERING_TYPES = re.compile("(wbe-)?msd-bidirectional-fe(-allff)?")
_ORIGIN = re.compile(r"# Exported by Mountain: notation=(\S+) language=(\S+) words=(\S+)")


@dataclass(frozen=True)
class Origin:
    """What an export says of itself in a comment, so that it can be imported as it was."""

    notation: str
    language: str
    marked: bool


@dataclass(frozen=True)
class Configuration:
    phrase_table: Path
    reordering_table: Path | None
    language_model: Path
    weights: Mapping[str, float]
    table_limit: int
    distortion_limit: int
    origin: Origin | None


def as_ini(configuration: Configuration, lm_order: int, longest_phrase: int) -> str:
    factors = "input-factor=0 output-factor=0"
    arguments = {
        _TABLE: f" num-features=4 path={configuration.phrase_table} {factors}"
        f" table-limit={configuration.table_limit}",
        _REORDERING: f" num-features=6 path={configuration.reordering_table} {factors}"
        f" type={_REORDERING_TYPE}",
        _LANGUAGE_MODEL: f" path={configuration.language_model} factor=0 order={lm_order}",
    }
    sections = {
        "input-factors": ["0"],
        "mapping": ["0 T 0"],
        "distortion-limit": [str(configuration.distortion_limit)],
        "max-phrase-length": [str(longest_phrase)],
        "feature": [f"{kind} name={kind}0{arguments.get(kind, '')}" for kind in _VALUES],
        "weight": [
            " ".join([f"{kind}0=", *(repr(configuration.weights[name]) for name in names)])
            for kind, names in _VALUES.items()
        ],
    }
    blocks = ["\n".join([f"[{name}]", *lines]) for name, lines in sections.items()]
    if origin := configuration.origin:
        blocks.insert(
            0,
            f"# Exported by Mountain: notation={origin.notation} language={origin.language} "
            f"words={'marked' if origin.marked else 'plain'}\n"
            "# Paths are relative: run Moses in this folder.",
        )
    return "\n\n".join(blocks) + "\n"


@dataclass(frozen=True)
class _Line:
    place: str
    text: str

    def error(self, why: str) -> MountainError:
        return MountainError(f"{self.place}: {why}")

    def integer(self, text: str, least: int) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", text) or int(text) < least:
            raise self.error(f"expected a whole number of {least} or more, not {quoted(text)}")
        return int(text)


@dataclass(frozen=True)
class _Feature:
    line: _Line
    arguments: Mapping[str, str]


def read_ini(path: Path) -> Configuration:
    lines = [line.strip() for line in read_lines(path)]
    sections = _sections(path, lines)
    if "ttable-file" in sections:
        raise MountainError(
            f"{path} is in Moses' old format; convert it with convert-moses-ini-to-v2.perl"
        )
    used = _features(sections["feature"])
    for kind in (_TABLE, _LANGUAGE_MODEL):
        if kind not in used:
            raise MountainError(f"{path} has no {kind} under [feature]; is it a moses.ini?")
    table, reordering = used[_TABLE], used.get(_REORDERING)
    if reordering and not _REORDERING_TYPES.fullmatch(reordering.arguments.get("type", "")):
        raise reordering.line.error("only reordering of type msd-bidirectional-fe is supported")
    limits = [line.integer(line.text, -1) for line in sections["distortion-limit"]]
    return Configuration(
        phrase_table=_file(table, path.parent),
        reordering_table=_file(reordering, path.parent) if reordering else None,
        language_model=_file(used[_LANGUAGE_MODEL], path.parent),
        weights=_weights(used, sections["weight"]),
        table_limit=table.line.integer(table.arguments.get("table-limit", "20"), 0),
        distortion_limit=limits[0] if limits else -1,
        origin=origin_of(lines),
    )


def origin_of(lines: Iterable[str]) -> Origin | None:
    for line in lines:
        if match := _ORIGIN.match(line):
            return Origin(match[1], match[2], match[3] == "marked")
    return None


def _sections(path: Path, lines: Sequence[str]) -> defaultdict[str, list[_Line]]:
    sections = defaultdict(list)
    name = ""
    for number, line in enumerate(lines, 1):
        text = line.partition("#")[0].strip()
        if text.startswith("["):
            name = text.strip("[] ").lower()
        elif text:
            sections[name].append(_Line(f"{path}, line {number}", text))
    return sections


def _features(lines: Iterable[_Line]) -> dict[str, _Feature]:
    used = {}
    for line in lines:
        written, *settings = line.text.split()
        kind = _SYNONYMS.get(written, written)
        if kind not in _VALUES:
            raise line.error(f"{quoted(written)} is not supported; only {', '.join(_VALUES)} are")
        if kind in used:
            raise line.error(f"only one {kind} is supported")
        arguments = {"name": f"{written}0"}
        for setting in settings:
            key, _, value = setting.partition("=")
            if key.endswith("factor") and value != "0":
                raise line.error("factored models are not supported")
            arguments[key] = value
        used[kind] = _Feature(line, arguments)
    return used


def _weights(used: Mapping[str, _Feature], lines: Iterable[_Line]) -> dict[str, float]:
    """A feature that the model does not use has no weight, but unknown words always cost."""
    weights = dict.fromkeys(features.DEFAULT_WEIGHTS, 0.0) | {features.UNKNOWN_WORD: 1.0}
    by_name = {line.text.partition("=")[0].strip(): line for line in lines}
    for kind, feature in used.items():
        name = feature.arguments["name"]
        if name in by_name:
            weights.update(_named_values(by_name[name], _VALUES[kind]))
        elif kind != _UNKNOWN_WORD:
            raise feature.line.error(f"{name} has no line under [weight]")
    return weights


def _named_values(line: _Line, names: Sequence[str]) -> dict[str, float]:
    try:
        values = dict(zip(names, map(float, line.text.partition("=")[2].split()), strict=True))
    except ValueError:
        raise line.error(f"expected {len(names)} number{'s' * (len(names) > 1)}") from None
    if not all(map(math.isfinite, values.values())):
        raise line.error("a weight is not a finite number")
    return values


def _file(feature: _Feature, folder: Path) -> Path:
    """Moses writes absolute paths, so the files of a moved model are sought beside its ini."""
    written = feature.arguments.get("path", "")
    for place in (folder / written, folder / Path(written).name):
        for candidate in (place, Path(f"{place}.gz")):
            if written and candidate.is_file():
                return candidate
    raise feature.line.error(f"cannot find the file {written!r}")
