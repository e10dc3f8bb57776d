"""The texts of the RNNLG corpora (Wen et al. 2015), restored to ordinary writing.

They come in lower case, with suffixes and punctuation split off and no final stop.
"""

from __future__ import annotations

import re

_SUFFIX = re.compile(r"\b(\w++) ?-(s|ly)\b(?!-)")
_IRREGULAR_PLURALS = {"child": "children", "childe": "children", "person": "people"}
_SPACE_BEFORE_MARK = re.compile(r" (?=[,.!?;:](?: |$)|'s\b)")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z]")
_QUESTION = re.compile(
    r"(?:^|, | but )(?:(?:sorry|okay|ok|yes|so|and|but|in|for|at|near|around) )*"
    r"(?:what|how|(?:is|are) (?:there|that|this) (?:any|correct|right|ok)"
    r"|(?:would|can|could|may|do|did|will|shall|should|are|were) (?:you|i|we)\b(?! do not))\b"
)
_REQUEST_AS_STATEMENT = re.compile(r"(?:(?:sorry|okay|ok|so),? )*(?:please|i|let|we|thank|tell)\b")


def running_text(text: str, dialogue_act: str) -> str:
    """`i found 2 hotel -s . do you want one` becomes `I found 2 hotels. Do you want one?`"""
    text = _SPACE_BEFORE_MARK.sub("", _SUFFIX.sub(_join_suffix, " ".join(text.split())))
    if not text:
        return text
    if text[-1] not in ".!?。！？":
        text = text.rstrip(",;:") + ("?" if _is_question(text, dialogue_act) else ".")
    if text.isascii():
        text = re.sub(r"(?<!\S)i(?=[ '])", "I", text)
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)


def _join_suffix(found: re.Match[str]) -> str:
    word, suffix = found.groups()
    if suffix == "ly":
        if re.search(r"[^aeiou]le$", word):
            return word[:-1] + "y"
        return re.sub(r"(?<=[^aeiou])y$", "i", word) + "ly"
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _is_question(text: str, dialogue_act: str) -> bool:
    last_sentence = re.split(r"[.!?] ", text.lower())[-1]
    if _QUESTION.search(last_sentence):
        return True
    return dialogue_act.startswith("?") and not _REQUEST_AS_STATEMENT.match(last_sentence)
