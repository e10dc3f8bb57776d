"""Keeping the garbage collector from stalling a process that only generates."""

import gc

_NEVER = 2**30


def collect_only_young_objects() -> None:
    """A full collection scans every cache, which takes ten times as long as a text."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
