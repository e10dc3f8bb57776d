"""Reading a phrase-based model that Moses trained."""

from __future__ import annotations

from pathlib import Path

from mountain.corpora import notation_named
from mountain.errors import ModelError, MountainError
from mountain.exchange.moses_ini import Origin, read_ini
from mountain.exchange.moses_tables import read_tables, text_lines
from mountain.generator import Generator
from mountain.lm import LanguageModel
from mountain.options import Options
from mountain.smt.model import Model
from mountain.smt.phrase_table import PhraseTable
from mountain.smt.realiser import Translator

_FROM_MOSES = Origin(notation="tokens", language="en", marked=False)


def import_moses(
    path: str | Path,
    *,
    notation: str | None = None,
    language: str | None = None,
    stack_size: int | None = None,
) -> Generator:
    """A generator from a moses.ini, or from the folder that holds one.

    It reads plain tokens and writes English unless told otherwise, or unless Mountain exported it.
    """
    path = Path(path).expanduser()
    configuration = read_ini(path / "moses.ini" if path.is_dir() else path)
    origin = configuration.origin or _FROM_MOSES
    reader = notation_named(notation or origin.notation)
    options = Options.of(
        preset="paper",
        language=language or origin.language,
        stack_size=stack_size,
        distortion_limit=configuration.distortion_limit,
    )
    language_model = _read_language_model(configuration.language_model)
    pairs = read_tables(configuration.phrase_table, configuration.reordering_table)
    model = Model(
        PhraseTable.from_pairs(pairs),
        language_model,
        configuration.weights,
        configuration.table_limit,
        origin.marked,
    )
    return Generator(Translator(model, reader, options), reader, options)


def _read_language_model(path: Path) -> LanguageModel:
    try:
        return LanguageModel.from_arpa("".join(f"{line.rstrip()}\n" for line in text_lines(path)))
    except ModelError as error:
        raise MountainError(f"{path} is not an ARPA language model of order 2 to 6") from error
