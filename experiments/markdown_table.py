"""Prints a table as the docs hold it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    rule = ["---"] + ["---:"] * (len(header) - 1)
    print(f"{title}\n")
    for row in (header, rule, *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
