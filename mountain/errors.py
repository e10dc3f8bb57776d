"""The errors that Mountain raises for a user's mistake."""


class MountainError(Exception):
    """A mistake in the input, the options or a file. The message is one line naming the cause."""


class InputError(MountainError):
    """One input cannot be read, is past a limit, or cannot be said as asked."""


class ModelError(MountainError):
    """A model folder is missing, damaged, or of a later format."""
