"""Translating a stream of any length, a line out for each input, as soon as it can be."""
