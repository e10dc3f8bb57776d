"""The internal language: what each slot is, and which words of a text voice which fact."""

from mountain.language.checking import FactCheck, FactChecker
from mountain.language.inference import infer_settings, literal_settings

__all__ = ["FactCheck", "FactChecker", "infer_settings", "literal_settings"]
