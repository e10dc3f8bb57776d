"""Reading a text file, with errors that name it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from mountain.errors import MountainError

# What the "surrogateescape" handler leaves for a byte that is not UTF-8, and UTF-16's zero bytes.
UNDECODED = re.compile("[\0\ud800-\udfff]")


def read_lines(path: str | Path) -> Iterator[str]:
    """The lines of a UTF-8 file, without their ends or a byte-order mark."""
    try:
        with Path(path).open(encoding="utf-8-sig", errors="surrogateescape") as file:
            for number, line in enumerate(file, 1):
                if UNDECODED.search(line):
                    raise MountainError(
                        f"{path}, line {number}: this is not UTF-8 text; save the file as UTF-8 "
                        '(in a spreadsheet, "CSV UTF-8")'
                    )
                # Files joined end to end keep their marks.
                yield line.removeprefix("\ufeff").removesuffix("\n")
    except OSError as error:
        raise MountainError(f"cannot read {path}: {error.strerror}") from error
