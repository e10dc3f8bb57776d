"""The few rules of English that no corpus can teach for unseen words: articles and plurals."""

from __future__ import annotations

import re
import unicodedata

_CONSONANT_SOUND = re.compile(
    r"eu|ewe|on(?:e|ce)\b|oneself|ouija|uk[ru]|uni(?!m|n|d[^i])|unanim|u[bfgrstv][aeiou]"
)
_IRREGULAR = {"child": "children", "person": "people", "wife": "wives"}
_SILENT_H = re.compile(r"hour|honest|hono|heir")
_VOWEL_NAMED_LETTERS = "AEFHILMNORSX"
# Eight, eighty, and eleven or eighteen (hundred, thousand, million).
_VOWEL_NUMBER = re.compile(r"8|1[18](?:\d\d|(?:,?\d{3})*)(?!\d)")


def is_english(language: str) -> bool:
    return re.split("[-_]", language)[0].lower() == "en"


def plural(phrase: str) -> str:
    """The plural of a name such as "place of birth" or "award received"."""
    head = re.search(r"\w+(?= (?:of|in|at|on|for|\w+ed|held)\b|$)", phrase)
    if not head or head.group().endswith("s"):
        return phrase
    noun = head.group()
    many = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + (
        "es" if noun.endswith(("x", "ch", "sh")) else "s"
    )
    return phrase[: head.start()] + _IRREGULAR.get(noun, many) + phrase[head.end() :]


def article_for(following: str) -> str:
    """The indefinite article before the text `following`."""
    found = re.search(r"[^\W_][\w,]*", unicodedata.normalize("NFKD", following[:40]))
    if not found:
        return "a"
    word = found.group().rstrip(",")
    if word[0].isdigit():
        vowel = bool(_VOWEL_NUMBER.match(word))
    elif _is_spelled_out(word):
        vowel = word[0].upper() in _VOWEL_NAMED_LETTERS
    else:
        word = word.lower()
        vowel = bool(_SILENT_H.match(word)) or (
            word[0] in "aeiou" and not _CONSONANT_SOUND.match(word)
        )
    return "an" if vowel else "a"


def _is_spelled_out(word: str) -> bool:
    letters = re.split(r"[\d,_]", word)[0]
    if len(letters) == 1:
        return True
    return letters.isupper() and (len(letters) <= 3 or not re.search("[AEIOU]", letters[1:]))
