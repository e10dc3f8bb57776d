"""Keeps a user's text as text in a spreadsheet, in LaTeX and on a terminal."""

from __future__ import annotations

import unicodedata

_FORMULA_STARTS = ("=", "+", "-", "@")
_LATEX = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a row these would be read as options of the line break before it.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)


def csv_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it. Not for numbers."""
    is_formula = text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r", "\n"))
    return "'" + text if is_formula else text


def latex_text(text: str) -> str:
    return one_line(text).translate(_LATEX)


def one_line(text: str) -> str:
    """The text with a space for each control character, so that it cannot break a table."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
