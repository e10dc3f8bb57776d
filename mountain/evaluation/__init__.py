"""Scoring texts against references and against their inputs, and comparing systems."""
