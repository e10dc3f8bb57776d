"""Reading a Rasa domain from a YAML file, or from a folder of them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from mountain.corpora.lines import read_lines
from mountain.errors import MountainError
from mountain.serving.rasa_domain import Domain
from mountain.serving.watching import Watched


def watch_domain(path: Path) -> Watched[Domain]:
    return Watched(path, read_domain, _files)


def read_domain(path: Path) -> Domain:
    whole = Domain()
    for part in map(_read_file, _files(path)):
        whole.responses |= part.responses
        whole.forms |= part.forms
    if not (whole.responses or whole.forms):
        raise MountainError(f"{path} has no responses and no forms; give Rasa's domain.yml")
    return whole


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for pattern in ("[!.]*.yml", "[!.]*.yaml") for file in path.rglob(pattern))


class _Constructor(SafeConstructor):
    def construct_scalar(self, node: ScalarNode) -> Any:
        """Rasa fills in `${NAME}` from the environment, outside quotation marks."""
        text = super().construct_scalar(node)
        return os.path.expandvars(text) if not node.style and "${" in text else text


def _read_file(path: Path) -> Domain:
    text = "".join(f"{line}\n" for line in read_lines(path))
    # Like Rasa, this reads YAML 1.2, in which a button's `title: Yes` is a word.
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    try:
        document = yaml.load(text) or {}
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise MountainError(f"{place}: not valid YAML: {problem}") from error
    if not isinstance(document, dict):
        raise MountainError(f"{path} is not a Rasa domain: it has no keys such as `responses:`")
    try:
        return Domain.model_validate({name: part for name, part in document.items() if part})
    except ValidationError as error:
        first = error.errors()[0]
        line = _line(yaml.compose(text), first["loc"])
        field = ".".join([key for key in first["loc"] if isinstance(key, str)][:4])
        raise MountainError(f"{path}, line {line}: {field}: {first['msg']}") from error


def _line(node: Any, keys: Sequence[str | int]) -> int:
    for key in keys:
        if isinstance(node, MappingNode):
            node = next((value for name, value in node.value if name.value == key), node)
        elif isinstance(node, SequenceNode) and isinstance(key, int):
            node = node.value[key]
    return int(node.start_mark.line) + 1
