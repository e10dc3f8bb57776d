"""From a corpus to a generator."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mountain.corpora import Corpus, Notation, load_corpus, read_pairs, separators
from mountain.corpora.corpus import Entry
from mountain.corpora.json_objects import encode
from mountain.corpora.loading import fold_of
from mountain.corpora.pairs import read_entries
from mountain.corpora.summary import Summary
from mountain.edits import EditFiles, Edits
from mountain.errors import MountainError
from mountain.generator import Generator
from mountain.meaning import Pair
from mountain.options import Options, naming_its_file
from mountain.realiser import is_plain_smt, module_for

Pairs = Iterable[tuple[str | Mapping[str, Any], str] | Pair]
# So many texts show their language.
_IDENTIFIED_BY = 200


def train(
    corpus: Corpus | str | Path | Pairs, *, fold: int | None = None, **options: Any
) -> Generator:
    """Train on a named corpus, a path, or `(input, text)` pairs.

    The `options` are those of `mountain train`, such as `preset="paper"` or `language="de"`. With a
    path, the approvals and bans that `serve --edit` keeps beside it count too.
    """
    settings, pairs = Options.of(**options), as_corpus(corpus, fold)
    if isinstance(corpus, str | os.PathLike):
        settings = with_edits_beside(pairs, settings)
    with naming_its_file(options.get("internal_language")):
        return train_corpus(pairs, settings)


def with_edits_beside(corpus: Corpus, options: Options) -> Options:
    files = EditFiles.beside(corpus.origin)
    if not (files and files.present and _is_default_model(corpus.notation, options)):
        return options
    names = " and ".join(path.name for path in files.present)
    logging.getLogger("mountain").info("taking up the edits in %s", names)
    return with_edits(options, corpus.notation, files.read(corpus.notation))


def with_edits(options: Options, notation: Notation, edits: Edits) -> Options:
    """With `edits` in place of any that `options` had. What the user gave by flags stays."""
    from mountain.language.settings import overlay

    if not (options.edits or edits.approved or edits.banned):
        return options
    approved = list(_approved(notation, options))
    banned = list(overlay(options.internal_language).get("banned", ()))
    approved[len(approved) - options.edits.get("approved", 0) :] = [
        [pair.source, pair.text] for pair in edits.approved
    ]
    banned[len(banned) - options.edits.get("banned", 0) :] = edits.banned
    language = {key: each for key, each in options.internal_language.items() if key != "banned"}
    counts = {"approved": len(edits.approved), "banned": len(edits.banned)}
    return replace(
        options,
        approved=approved,
        internal_language=language | ({"banned": banned} if banned else {}),
        edits=counts if any(counts.values()) else {},
    )


def train_corpus(corpus: Corpus, options: Options) -> Generator:
    if not corpus.train:
        raise MountainError("the corpus has no training pairs")
    if corpus.notation.name == "tokens" and options.realiser == "template":
        raise MountainError("the template realiser needs slots and values, not plain tokens")
    _warn_of_idle_options(corpus, options)
    options, summary = with_its_language(corpus, options), Summary.of(corpus)
    separators.warn_of_missing(corpus.train, summary.has_slot, corpus.origin or "the pairs")
    options = replace(options, approved=_approved(corpus.notation, options))
    realiser = module_for(corpus.notation, options).train(corpus, options)
    return Generator(realiser, corpus.notation, options, summary, corpus)


def with_its_language(corpus: Corpus, options: Options) -> Options:
    """The rules of English would spoil other texts: "1 grados" is not mended by "1 grad"."""
    is_known = options.names_language or options.language != "en"
    if is_known or not _is_default_model(corpus.notation, options):
        return options
    from mountain.language.sampling import spread
    from mountain.text.identification import language_of

    language = language_of(spread(sorted(pair.text for pair in corpus.train), _IDENTIFIED_BY))
    if language != "en":
        message = "the texts are not English, so they are taken to be in %r; --language sets that"
        logging.getLogger("mountain").warning(message, language)
    return replace(options, language=language)


def _is_default_model(notation: Notation, options: Options) -> bool:
    return options.realiser == "phrase" and not is_plain_smt(notation, options)


def _approved(notation: Notation, options: Options) -> list[list[str]] | tuple[()]:
    if not options.approved:
        return ()
    if not _is_default_model(notation, options):
        raise MountainError("--approved works with the default model only")
    if isinstance(options.approved, str | os.PathLike):
        pairs = read_pairs(Path(options.approved), notation)
    else:
        pairs = read_entries(_entries(options.approved), "the approved pairs", notation).pairs
    return [[pair.source, pair.text] for pair in pairs]


def _warn_of_idle_options(corpus: Corpus, options: Options) -> None:
    warn = logging.getLogger("mountain").warning
    if is_plain_smt(corpus.notation, options):
        if options.internal_language:
            warn("--internal-language has no effect on plain tokens or with --preset paper")
    elif options.distortion_limit is not None:
        warn("--distortion-limit has an effect only on plain tokens or with --preset paper")


def as_corpus(corpus: Corpus | str | Path | Pairs, fold: int | None = None) -> Corpus:
    if isinstance(corpus, str | os.PathLike):
        return load_corpus(corpus if isinstance(corpus, str) else Path(corpus), fold)
    if not isinstance(corpus, Corpus):
        reading = read_entries(_entries(corpus), "the list of pairs")
        corpus = Corpus(reading.notation, reading.pairs, skipped=reading.skipped)
    return corpus if fold is None else fold_of(corpus, fold)


def _entries(pairs: Pairs) -> Iterator[Entry]:
    for number, pair in enumerate(pairs, 1):
        match pair:
            case (str(source), str(text)) | Pair(source=source, text=text):
                yield Entry(number, source, text)
            case (Mapping() as slots, str(text)):
                yield Entry(number, encode(slots), text)
            case _:
                raise MountainError(
                    f"item {number} of the pairs is not (input, text), with a string or a mapping "
                    "as the input and a string as the text"
                )
