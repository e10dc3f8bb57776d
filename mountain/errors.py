"""The errors that Mountain raises for a user's mistake."""


class MountainError(Exception):
    """A mistake in the input, the options or a file. The message is one line naming the cause."""


class InputError(MountainError):
    """One input cannot be read, is past a limit, or cannot be said as asked."""


class ModelError(MountainError):
    """A model folder is missing, damaged, or of a later format."""


def quoted(text: str, width: int = 40) -> str:
    """A piece of the user's input, short and on one line, to stand in a message."""
    return repr(text if len(text) <= width else text[:width] + "...")
