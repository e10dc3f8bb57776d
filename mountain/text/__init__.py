"""Words and finished text."""
