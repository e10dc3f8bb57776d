"""Keeping the garbage collector from stalling a process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Most objects of one input are gone before so many have been made.
_YOUNG, _MIDDLE, _NEVER = 4000, 2, 2**30


def collect_only_young_objects() -> None:
    """A full collection scans every cache, which takes ten times as long as a text."""
    gc.set_threshold(_YOUNG, _MIDDLE, _NEVER)


@contextmanager
def without_collecting() -> Iterator[None]:
    """Training and loading keep most of what they make, so collecting meanwhile only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def for_good() -> Iterator[None]:
    """The collector does not look at what is made here, until `collect_all`."""
    with without_collecting():
        yield
        gc.freeze()


def collect_all() -> None:
    gc.unfreeze()
    gc.collect()
