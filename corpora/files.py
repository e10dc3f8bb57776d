"""Finding a corpus's format from its path, and reading the entries of tables and parallel files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from mountain.corpora import columns, json_files, webnlg, webnlg_folders, workbooks
from mountain.corpora.corpus import Entry
from mountain.corpora.lines import read_lines
from mountain.corpora.notations import TOKENS, notation_resembled
from mountain.corpora.tables import Row, Table, is_sentence, listed, read_table
from mountain.errors import InputError, MountainError, quoted

# A corpus is one file, a file of inputs and a file of texts, or a folder of WebNLG's XML.
Files = tuple[Path, ...]

_PARALLEL_SUFFIXES = (
    (".src", ".tgt"),
    (".src", ".trg"),
    (".source", ".target"),
    (".data", ".text"),
    (".mr", ".ref"),
    (".mr", ".txt"),
    (".in", ".out"),
)
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv", *workbooks.SUFFIXES)
# What `serve --edit` writes beside a corpus has this before its suffix.
APPROVED = ".approved"
_SPLIT_NAMES = {"train": "train", "dev": "dev|val", "test": "test"}


def locate(name: str | Path) -> Files | None:
    """The files meant by a path, by either of two parallel files or their stem, or by `A,B`."""
    path = Path(name).expanduser()
    if not path.name:
        return (path,) if name and _is_one_split(path) else None
    for suffixes in _PARALLEL_SUFFIXES:
        stem = path.with_suffix("") if path.suffix in suffixes else path
        both = tuple(stem.with_name(stem.name + suffix) for suffix in suffixes)
        if (path in both or not path.exists()) and all(file.is_file() for file in both):
            return both
    if path.exists():
        return (path,) if not path.is_dir() or _is_one_split(path) else None
    inputs, comma, texts = str(name).rpartition(",")
    return (Path(inputs).expanduser(), Path(texts.strip()).expanduser()) if comma else None


def exists(name: str | Path) -> bool:
    return Path(name).expanduser().exists() or locate(name) is not None


def locate_splits(folder: Path) -> dict[str, Files]:
    """The training, development and test files of a folder, known by their names."""
    corpora, benchmarks = _corpora_in(folder), _benchmarks_in(folder)
    splits = {}
    for split in _SPLIT_NAMES:
        named = _exports_first([each for each in corpora if split in _splits_named(each[0])])
        named = named or [(path,) for path in benchmarks if split in _splits_named(path)]
        if len(named) > 1:
            names = listed([files[0].name for files in named])
            raise MountainError(f"{folder} has more than one {split} file: {names}")
        if named:
            splits[split] = named[0]
    corpora = _exports_first(corpora)
    if "train" not in splits and len(corpora) == 1 and corpora[0] not in splits.values():
        return {"train": corpora[0]}
    if "train" not in splits:
        inner = [str(path.parent) for path in sorted(folder.glob("*/train")) if path.is_dir()]
        hint = f"; give {' or '.join(inner)}" if inner else ""
        raise MountainError(f"the folder {folder} has no training file, such as train.csv{hint}")
    return splits


def _splits_named(path: Path) -> tuple[str, ...]:
    stem = path.stem.lower()
    return tuple(s for s, name in _SPLIT_NAMES.items() if re.search(rf"(?<![a-z])(?:{name})", stem))


def _visible(folder: Path) -> list[Path]:
    # Excel keeps a `~$` file beside a workbook that is open.
    return [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~$"))]


def _corpora_in(folder: Path) -> list[Files]:
    suffixes = {*JSON_SUFFIXES, *_TABLE_SUFFIXES, *(first for first, _ in _PARALLEL_SUFFIXES)}
    paths = [path for path in _visible(folder) if path.suffix.lower() in suffixes]
    paths = [path for path in paths if not path.stem.endswith(APPROVED)]
    return [found for path in paths if (found := locate(path))]


def _benchmarks_in(folder: Path) -> list[Path]:
    """The files of WebNLG's XML in `folder`, and its folders of them."""
    return [
        path
        for path in _visible(folder)
        if (webnlg_folders.files_in(path) if path.is_dir() else _is_named_benchmark(path))
    ]


def _is_named_benchmark(path: Path) -> bool:
    return path.suffix.lower() == ".xml" and webnlg.is_benchmark(path)


def _is_one_split(folder: Path) -> bool:
    """Whether the folder holds only WebNLG's XML, and no names there tell splits apart."""
    if not webnlg_folders.files_in(folder) or _corpora_in(folder):
        return False
    return len({_splits_named(path) for path in _benchmarks_in(folder)}) == 1


def _exports_first(corpora: list[Files]) -> list[Files]:
    """A workbook beside a text file is taken for what that file was exported from."""
    return [files for files in corpora if not workbooks.is_workbook(files[0])] or corpora


def entries(files: Files, language: str | None = None) -> Iterator[Entry]:
    if len(files) == 1 and _is_xml(files[0]):
        return webnlg_folders.entries(files[0], language)
    if language:
        raise MountainError(f"@{language} chooses among texts in XML, and {files[0]} is not XML")
    if len(files) == 2:
        return _parallel_entries(*files)
    (path,) = files
    if path.suffix.lower() == ".numbers":
        raise MountainError(f"cannot read {path}; export it to Excel or CSV first")
    return json_files.entries(path) if is_json(path) else _table_entries(path)


def is_json(path: Path) -> bool:
    suffix = path.suffix.lower()
    return suffix in JSON_SUFFIXES or (suffix not in _TABLE_SUFFIXES and _starts_as_json(path))


def _is_xml(path: Path) -> bool:
    if path.is_dir():
        return _is_one_split(path)
    return path.suffix.lower() == ".xml" or webnlg.is_benchmark(path)


def _starts_as_json(path: Path) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    lines = (line.strip() for line in read_lines(path))
    first = next((line for line in lines if line and not line.startswith("#")), "")
    return first.startswith(("{", "[")) and "\t" not in first


def _parallel_entries(inputs: Path, texts: Path) -> Iterator[Entry]:
    sides = [list(read_lines(path)) for path in (inputs, texts)]
    # Blank lines at the end are padding, unless the other file has something on those lines.
    length = max((n for side in sides for n, line in enumerate(side, 1) if line.strip()), default=0)
    sources, references = (side[:length] for side in sides)
    if len(sources) != len(references):
        raise MountainError(
            f"parallel files must be equally long, but {inputs} has {len(sources)} lines "
            f"and {texts} has {len(references)}"
        )
    for line, (source, text) in enumerate(zip(sources, references, strict=True), 1):
        if source.strip() or text.strip():
            yield Entry(line, source, text)


def _table_entries(path: Path) -> Iterator[Entry]:
    table = read_table(path, is_known=columns.is_known_name, is_sure=columns.is_surely_text)
    names, rows = table.columns, table.rows
    texts = columns.text_columns(names)
    if not texts:
        if len(names) != 2 or notation_resembled(names[0]) is TOKENS:
            raise MountainError(
                f"{path} has no column named 'ref' or 'text'; its first row is {listed(names)} "
                "(give two parallel files as INPUTS,TEXTS)"
            )
        # There is no header: the first row is already an input and its text.
        names, rows, texts = ("mr", "ref"), (Row(table.header_line, names), *rows), [1]
    else:
        _check_shape(table, texts)
    sample = [
        columns.typical_cell(name, (row.cells[i] for row in rows)) for i, name in enumerate(names)
    ]
    source_column = columns.input_column(names, texts, sample)
    unnamed = columns.UnnamedColumns(names, str(path))
    for row in rows:
        if source_column is None:
            unnamed.check(row.line, row.cells)
            source = columns.row_as_json(names, row.cells, texts)
        else:
            source = row.cells[source_column]
        cells = [row.cells[i] for i in texts]
        for text in [cell for cell in cells if cell and cell not in workbooks.ERRORS] or [""]:
            yield Entry(row.line, source, text, columns=names)


def _check_shape(table: Table, texts: list[int]) -> None:
    """Refuse what is not one header above its examples."""
    first, *others = table.columns
    where = f"{table.path}, line {table.header_line}"
    try:
        columns.check_alike([table.columns[i] for i in texts])
    except InputError as error:
        raise MountainError(f"{where}: {error}") from error
    text = texts[0]
    if text == 0 and len(others) > 1 and 2 * sum(map(is_sentence, others)) > len(others):
        raise MountainError(
            f"{where}: the texts run across the row of {quoted(first)}; "
            "transpose the table, so that each example is a row"
        )
    if not table.rows:
        raise MountainError(
            f"{table.path} has no pairs: no row follows the header, {listed(table.columns)}"
        )
    names = {name.casefold() for name in table.columns if name}
    for row in table.rows:
        cells = {cell.casefold() for cell in row.cells}
        is_header = table.columns[text].casefold() in cells and len(cells & names) > 1
        if is_header and (row.cells[text].casefold() in names or " " not in row.cells[text]):
            raise MountainError(
                f"{table.path}, line {row.line}: a second header, with other columns; "
                "put all the rows under one"
            )
