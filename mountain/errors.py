"""The errors that Mountain raises for a user's mistake."""

from collections.abc import Iterator
from contextlib import contextmanager


class MountainError(Exception):
    """A mistake in the input, the options or a file. The message is one line naming the cause."""


class InputError(MountainError):
    """One input cannot be read, is past a limit, or cannot be said as asked."""


class ModelError(MountainError):
    """A model folder is missing, damaged, or of a later format."""


class SettingError(MountainError):
    """A mistake in the internal language. `keys` lead to it, from the outermost table."""

    def __init__(self, cause: str, keys: tuple[str, ...] = ()) -> None:
        super().__init__(cause, keys)
        self.cause, self.keys = cause, keys

    def __str__(self) -> str:
        return f"internal language: {self.cause}"


def quoted(text: str, width: int = 40) -> str:
    """A piece of the user's input, short and on one line, to stand in a message."""
    return repr(text if len(text) <= width else text[:width] + "...")


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Name `path` in a failure such as a full disk, of which the system gives only the cause."""
    try:
        yield
    except OSError as error:
        raise MountainError(f"cannot write {path}: {error.strerror}") from error
