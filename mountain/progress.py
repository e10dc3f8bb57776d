"""Progress bars, on standard error and only on a terminal."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_bar_on_screen = threading.Lock()


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield `items` under a bar. Work inside other tracked work, or in a worker, shows none."""
    if not _owns_terminal() or not _bar_on_screen.acquire(blocking=False):
        yield from items
        return
    try:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        # Results may be printed meanwhile, and they belong on standard output.
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(items, total=total, description=escape(description))
    finally:
        _bar_on_screen.release()


def _owns_terminal() -> bool:
    if not sys.stderr.isatty():
        return False
    from multiprocessing import parent_process

    return parent_process() is None
