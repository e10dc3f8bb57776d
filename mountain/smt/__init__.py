"""Phrase-based translation as Moses does it: the `paper` preset, and the plain-token notation."""
