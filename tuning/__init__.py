"""Choosing weights and internal languages by their scores on held-out pairs."""
