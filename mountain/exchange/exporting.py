"""Writing a model in the files that Moses loads."""

from __future__ import annotations

from pathlib import Path

from mountain.corpora.lines import read_lines
from mountain.errors import MountainError
from mountain.exchange.moses_ini import Configuration, Origin, as_ini, origin_of
from mountain.exchange.moses_tables import write_tables
from mountain.generator import Generator
from mountain.smt.realiser import Translator

_INI = "moses.ini"
_PHRASE_TABLE = Path("phrase-table")
_REORDERING_TABLE = Path("reordering-table")
_LANGUAGE_MODEL = Path("language-model.arpa")


def export_moses(generator: Generator, folder: str | Path) -> Path:
    """Write a `paper` or plain-token model for Moses, and return the path of its moses.ini.

    The folder must be new, empty, or an earlier export.
    """
    translator = generator.realiser
    if not isinstance(translator, Translator):
        raise MountainError(
            "Moses cannot run this kind of model; train one with --preset paper to export it"
        )
    folder = Path(folder).expanduser()
    model = translator.model
    configuration = Configuration(
        _PHRASE_TABLE,
        _REORDERING_TABLE,
        _LANGUAGE_MODEL,
        model.weights,
        model.table_limit,
        translator.limits.distortion,
        Origin(generator.notation.name, generator.options.language, model.marked),
    )
    ini = as_ini(configuration, model.language_model.order, model.table.longest_source)
    try:
        _check_target(folder)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _INI).write_text(ini, encoding="utf-8")
        write_tables(model.table, folder / _PHRASE_TABLE, folder / _REORDERING_TABLE)
        model.language_model.save(folder / _LANGUAGE_MODEL)
    except OSError as error:
        raise MountainError(f"cannot export to {folder}: {error.strerror}") from error
    return folder / _INI


def _check_target(folder: Path) -> None:
    if not folder.exists() or not any(folder.iterdir()):
        return
    if not ((folder / _INI).is_file() and origin_of(read_lines(folder / _INI))):
        raise MountainError(
            f"{folder} is neither an export nor empty, so it is left alone; give another folder"
        )
