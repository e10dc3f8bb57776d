"""Words and finished text."""

from mountain.text.finishing import finish

__all__ = ["finish"]
