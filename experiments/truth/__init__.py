"""Judges of whether a text is true to its input, one for each public corpus.

Each is written from the corpus's description, reads the raw input for itself, and imports nothing
from Mountain: a mistake in the generator's idea of truth cannot hide in its judge.
"""
