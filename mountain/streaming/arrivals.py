"""The lines of a stream as they arrive, and whether more have arrived already."""

from __future__ import annotations

import codecs
from collections import deque
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import BinaryIO

from mountain.corpora import workbooks
from mountain.limits import MAX_LINE_LENGTH, MAX_WORKBOOK_BYTES

_BLOCK = 1 << 16


class Arrivals:
    """An iterator over lines. One past the length limit is cut there, so memory stays bounded."""

    def __init__(self, stream: BinaryIO, start: bytes = b"") -> None:
        """`start` holds what has been read from `stream` already."""
        self._stream = _unbuffered(stream)
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
        self._partial = ""
        self._line_end = "\n"
        self._start = start
        self._ended = False
        self.waiting: deque[str] = deque()
        self.count = 0
        self.sheet: Sequence[str] = ()  # All the rows, if the lines come from a workbook.

    def __iter__(self) -> Arrivals:
        return self

    def __next__(self) -> str:
        if not self.wait():
            raise StopIteration
        self.count += 1
        return self.waiting.popleft()

    def put_back(self, lines: Sequence[str]) -> None:
        self.waiting.extendleft(reversed(lines))
        self.count -= len(lines)

    def wait(self) -> bool:
        """Block until a line is waiting; false at the end of the stream."""
        while not self.waiting and not self._ended:
            block, self._start = self._start or self._stream.read(_BLOCK), b""
            self._ended = not block
            text = self._partial + self._decoder.decode(block, self._ended)
            # Spreadsheets on old Macs end their lines with a carriage return alone.
            is_whole = self._ended or len(text) > MAX_LINE_LENGTH
            if is_whole and not self.count and "\r" in text and "\n" not in text:
                self._line_end = "\r"
            *lines, partial = text.split(self._line_end)
            self._partial = partial[: MAX_LINE_LENGTH + 2]
            if self._ended and partial:
                lines.append(partial)
            self.waiting.extend(line.removesuffix("\r") for line in lines)
        return bool(self.waiting)


def arrivals_from(
    stream: BinaryIO, is_known: Callable[[str], bool], name: str = "standard input"
) -> Arrivals:
    """The stream's lines; or, if it is a workbook, a line for each row of its sheet."""
    start = _unbuffered(stream).read(_BLOCK)
    if not start.startswith(workbooks.SIGNATURES):
        # A terminal reports its end only once.
        return Arrivals(stream if start else BytesIO(), start)
    rows = workbooks.rows_of(start + stream.read(MAX_WORKBOOK_BYTES), name, is_known)
    lines = Arrivals(BytesIO("".join(row.replace("\n", " ") + "\n" for row in rows).encode()))
    lines.sheet = rows
    return lines


def _unbuffered(stream: BinaryIO) -> BinaryIO:
    """Its reads return what has arrived, and hold no lock while they wait."""
    return getattr(stream, "raw", stream)
