"""Optional dependencies."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType

from mountain.errors import MountainError


def require(module: str, *, extra: str) -> ModuleType:
    """Import `module`, or say how to install the extra that provides it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MountainError(
            f"{error.name or module} is not installed; "
            f'in Mountain\'s source folder, run: pip install ".[{extra}]"'
        ) from error
