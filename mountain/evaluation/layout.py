"""Laying out figures as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len

from mountain.evaluation.escaping import one_line


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """The rows in columns: the first to the left, and the others, which hold figures, right."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip_longest(*cells, fillvalue="")]
    lines = []
    for first, *others in cells:
        padded = [first + " " * (widths[0] - cell_len(first))]
        for cell, width in zip(others, widths[1:], strict=False):
            padded.append(" " * (width - cell_len(cell)) + cell)
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)


def written_p(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
