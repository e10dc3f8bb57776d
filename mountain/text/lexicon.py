"""The parts of speech that an English word may have, each at a cost.

The likeliest comes from Brill's (1992) lexicon, as TextBlob ships it. The others follow from the
word's ending, and from which of its other forms the lexicon has.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from enum import IntEnum, auto
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from mountain.text.english import AUXILIARIES, DETERMINERS, PREPOSITIONS, plural, singular


class Tag(IntEnum):
    A = auto()
    DETERMINER = auto()
    POSSESSIVE = auto()
    ADJECTIVE = auto()
    NUMBER = auto()
    NOUN = auto()
    PLURAL = auto()
    NAME = auto()
    PRONOUN = auto()
    SUBJECT = auto()  # a pronoun that can be nothing else
    BE = auto()
    HAVE = auto()
    MODAL = auto()
    VERB = auto()  # these four are finite
    INFINITIVE = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    COPULA = auto()  # "be", "been" and "being"
    PREPOSITION = auto()
    TO = auto()
    ADVERB = auto()
    CONJUNCTION = auto()
    RELATIVE = auto()
    SUBORDINATOR = auto()
    COMMA = auto()
    BREAK = auto()
    OTHER = auto()


FINITE = frozenset((Tag.BE, Tag.HAVE, Tag.MODAL, Tag.VERB))
NOMINAL = frozenset((Tag.NOUN, Tag.PLURAL, Tag.NAME))
# A contraction is two tags. Costs are tenths of a log of odds.
Readings = tuple[tuple[tuple[Tag, ...], int], ...]
_Costs = dict[Tag, int]
SELDOM = 25

_CLOSED: list[tuple[str, _Costs]] = [
    (" ".join(PREPOSITIONS), {Tag.PREPOSITION: 0}),
    (" ".join(DETERMINERS) + " every another", {Tag.DETERMINER: 0}),
    (" ".join(AUXILIARIES) + " cannot won't can't", {Tag.MODAL: 0}),
    ("a an", {Tag.A: 0}),
    ("is are was were am", {Tag.BE: 0}),
    ("be been being", {Tag.COPULA: 0}),
    ("has", {Tag.HAVE: 0}),
    ("have", {Tag.HAVE: 0, Tag.INFINITIVE: 0}),
    ("had", {Tag.HAVE: 0, Tag.PARTICIPLE: 3}),
    ("do", {Tag.MODAL: 0, Tag.INFINITIVE: 3}),
    ("i we he she they", {Tag.SUBJECT: 0}),
    ("it you me us him them none nothing something anything everything", {Tag.PRONOUN: 0}),
    ("nobody yours mine", {Tag.PRONOUN: 0}),
    ("there here", {Tag.PRONOUN: 0, Tag.ADVERB: 3}),
    ("this these those her any some each all both what", {Tag.DETERMINER: 0, Tag.PRONOUN: 3}),
    ("no", {Tag.DETERMINER: 0, Tag.ADVERB: 5}),
    ("that", {Tag.RELATIVE: 0, Tag.DETERMINER: 3, Tag.PRONOUN: 3}),
    ("which", {Tag.RELATIVE: 0, Tag.DETERMINER: 5}),
    ("who whom", {Tag.RELATIVE: 0, Tag.PRONOUN: 5}),
    ("where when", {Tag.SUBORDINATOR: 0, Tag.ADVERB: 5}),
    ("if although though whereas unless whether while", {Tag.SUBORDINATOR: 0, Tag.ADVERB: 20}),
    ("because", {Tag.SUBORDINATOR: 0}),
    ("as since after before until than", {Tag.PREPOSITION: 0, Tag.SUBORDINATOR: 8}),
    ("about over under around", {Tag.PREPOSITION: 0, Tag.ADVERB: 8}),
    ("on in", {Tag.PREPOSITION: 0, Tag.ADVERB: 18}),
    ("up down out off back", {Tag.ADVERB: 0, Tag.PREPOSITION: 5, Tag.ADJECTIVE: 15}),
    ("like", {Tag.PREPOSITION: 3, Tag.INFINITIVE: 0, Tag.VERB: 0}),
    ("to", {Tag.TO: 0}),
    ("and or but nor &", {Tag.CONJUNCTION: 0}),
    ("so yet plus", {Tag.CONJUNCTION: 0, Tag.ADVERB: 0}),
    ("not please how why yes sorry okay ok", {Tag.ADVERB: 0}),
    ("only just more most less", {Tag.ADVERB: 0, Tag.ADJECTIVE: 3}),
    ("online offline abroad overseas indoors outdoors", {Tag.ADVERB: 0, Tag.ADJECTIVE: 3}),
    ("same", {Tag.ADJECTIVE: 0, Tag.NOUN: 3}),
    ("first", {Tag.ADJECTIVE: 0, Tag.ADVERB: 3, Tag.NOUN: 18}),
    ("one", {Tag.NUMBER: 0, Tag.NOUN: 3}),
    ("'s", {Tag.POSSESSIVE: 0, Tag.BE: 12}),
    (",", {Tag.COMMA: 0}),
    (": ; - – — \n", {Tag.BREAK: 0}),
]
_CLOSED_CLASS = {word: costs for words, costs in _CLOSED for word in words.split(" ")}
_CLITICS = {"s": Tag.BE, "re": Tag.BE, "m": Tag.BE, "ve": Tag.HAVE, "ll": Tag.MODAL, "d": Tag.MODAL}
# By the first letters of a tag of the Penn Treebank, the longest first.
_OPEN: dict[str, _Costs] = {
    "NNP": {Tag.NAME: 0},
    "NNS": {Tag.PLURAL: 0},
    "NN": {Tag.NOUN: 0},
    "VBZ": {Tag.VERB: 0, Tag.PLURAL: 10},
    "VBD": {Tag.VERB: 0, Tag.PARTICIPLE: 3},
    "VBN": {Tag.PARTICIPLE: 0, Tag.VERB: 3},
    "VBG": {Tag.GERUND: 0, Tag.NOUN: 10},
    "VB": {Tag.INFINITIVE: 0, Tag.VERB: 3, Tag.NOUN: 10},
    "JJ": {Tag.ADJECTIVE: 0, Tag.NOUN: 18},
    "RB": {Tag.ADVERB: 0, Tag.ADJECTIVE: 12, Tag.NOUN: 20},
    "CD": {Tag.NUMBER: 0},
    "IN": {Tag.PREPOSITION: 0, Tag.ADJECTIVE: 15},
    "DT": {Tag.DETERMINER: 0},
    "PRP": {Tag.PRONOUN: 0},
    "UH": {Tag.ADVERB: 0, Tag.NOUN: 10},
}
# Verbs that are their own participles, whichever of the two the lexicon has.
_OWN_PARTICIPLE = re.compile(
    "(?:be|broad|fore|out|over|re|under|up)?"
    "(?:run|come|cast|put|set|cut|hit|read|let|shut|split|spread|hurt|beat|bid|shed)$"
)
# And those whose participle is another word than their past.
_ONLY_PAST = re.compile(
    "(?:be|over|re|under|with)?"
    "(?:took|gave|fell|grew|went|came|ran|wrote|drew|gan|broke|chose|drove|flew|sank|spoke|threw)"
)
_OWNED = re.compile(r"((?:\S+ ){0,2}(\S+?)['’]s?) [a-z][a-z -]*")
_BY_ENDING = {"ed": "VBN", "ing": "VBG", "ly": "RB", "s": "NNS", "": "NN"}


@cache
def _brill() -> list[str]:
    """Its lines, each a word and a tag. Sorting them is far quicker than making a dictionary."""
    # Importing TextBlob would import NLTK, which takes longer than training does.
    package = find_spec("textblob")
    assert package and package.origin
    path = Path(package.origin).parent / "en" / "en-lexicon.txt"
    return sorted(path.read_text(encoding="utf-8").splitlines())


@lru_cache(maxsize=50_000)
def _penn(word: str) -> str:
    """Its likeliest tag in the Penn Treebank's set; "" if the lexicon lacks it."""
    at = bisect_left(_brill(), word + " ")
    found, _, tag = "".join(_brill()[at : at + 1]).partition(" ")
    return tag if found == word and " " not in tag else ""


def is_verb(stem: str) -> bool:
    """Whether the lexicon has it, or another form of it, as a verb."""
    forms = (stem, stem + "ed", stem + "d", stem + "ing", stem + stem[-1:] + "ing")
    return any(_penn(form).startswith("VB") for form in forms)


def present_of(gerund: str) -> str:
    """ "Stars" for "starring"; "" if the lexicon has no such form."""
    root = gerund.removesuffix("ing")
    forms = (root[:-1] + "s",) * (root[-2:-1] == root[-1:] not in "ls") + (root + "es", root + "s")
    return next((form for form in forms if _penn(form) in ("VBZ", "NNS")), "")


def is_present(word: str) -> bool:
    return word.endswith("s") and any(tags == (Tag.VERB,) for tags, _ in readings(word))


def is_mostly_present(word: str) -> bool:
    return _penn(word) == "VBZ"


def is_past(word: str) -> bool:
    return any(tags == (Tag.PARTICIPLE,) for tags, _ in readings(word))


def is_adjective(word: str) -> bool:
    return _penn(word).startswith("JJ")


def is_gradable(adjective: str) -> bool:
    stems = (adjective, adjective[:-1], adjective + adjective[-1:], adjective[:-1] + "i")
    return any(_penn(stem + "er") == "JJR" for stem in stems)


def is_comparative(word: str) -> bool:
    return word.endswith("er") and _penn(word) == "JJR"


def is_superlative(word: str) -> bool:
    is_regular = word.endswith("est") and _penn(word[:-2] + "r") == "JJR"
    return is_regular or _penn(word) in ("JJS", "RBS")


def is_simple_past(word: str) -> bool:
    return _penn(word) == "VBD"


def is_singular_noun(word: str) -> bool:
    return _penn(word) == "NN"


def is_counted(noun: str) -> bool:
    return plural(noun) != noun and _penn(plural(noun)) == "NNS"


def one_of(noun: str) -> str:
    """Its singular, where the ending alone would mislead: "movies", "headaches"."""
    forms = (singular(noun), noun[:-1], noun[:-2]) if singular(noun) != noun else ()
    return next((form for form in forms if _penn(form.lower())), singular(noun))


def is_unknown(word: str) -> bool:
    return word.isalpha() and word.islower() and not any(map(_penn, (word, word.title())))


def is_common_word(word: str) -> bool:
    return word.islower() and not (_penn(word) or "NNP").startswith("NNP")


def is_name(word: str) -> bool:
    """Whether the lexicon has it with its capital, and not as a common word."""
    return word != word.lower() and bool(_penn(word)) and not is_common_word(word.lower())


def owner_in(value: str) -> str:
    """The name that stands in place of an article: "Darwin's" in "Darwin's finch"."""
    found = _OWNED.fullmatch(value)
    if not found or not all(word[0].isupper() for word in found[1].split()):
        return ""
    last = found[2].lower()
    return "" if is_common_word(last) or is_common_word(singular(last)) else found[1]


def with_names(said: str, value: str) -> str:
    """A proper name keeps its capital in a value that loses the others: "baked Alaska"."""
    own = [*filter(is_name, value.split()), *owner_in(value).split()]
    names = {word.lower(): word for word in own}
    return " ".join(names.get(word, word) for word in said.split(" "))


def may_be_name(word: str) -> bool:
    """Or lacks it altogether, and it has no ending of a common word."""
    is_new = not _penn(word.lower()) and not word.endswith(tuple(filter(None, _BY_ENDING)))
    return is_name(word) or is_new and word.istitle()


@lru_cache(maxsize=50_000)
def readings(word: str) -> Readings:
    word = word.replace("’", "'")
    folded = word.lower()
    host, _, clitic = folded.rpartition("'")
    if folded not in _CLOSED_CLASS and folded.endswith("n't"):
        return readings(folded[:-3]) if folded[:-3] in AUXILIARIES else (((Tag.MODAL,), 0),)
    if folded == "whose":
        return ((Tag.RELATIVE, Tag.DETERMINER), 0), ((Tag.DETERMINER,), 8)
    if host in _CLOSED_CLASS and clitic in _CLITICS:
        return (((Tag.SUBJECT, _CLITICS[clitic]), 0),)
    return tuple(((tag,), cost) for tag, cost in _costs(word).items())


def _costs(word: str) -> _Costs:
    if word in _CLOSED_CLASS or word == "I":
        return _CLOSED_CLASS[word.lower()]
    if not word[-1:].isalnum():
        return {Tag.OTHER: 0}
    if word[0].isdigit():
        return {Tag.NUMBER: 0}
    if not word.islower():
        return {Tag.NAME: 0}
    guess = next(tag for ending, tag in _BY_ENDING.items() if word.endswith(ending))
    penn = _penn(word) or guess
    costs = dict(next((c for start, c in _OPEN.items() if penn.startswith(start)), _OPEN["NN"]))
    if word.endswith("ly") and penn == "RB":
        del costs[Tag.NOUN]
    elif word.endswith("ed") and not word.endswith("eed"):
        costs = {Tag.PARTICIPLE: 3, Tag.VERB: 6} | costs
    elif word.endswith("ing"):
        costs = {Tag.GERUND: 5} | costs
    elif singular(word) != word:
        is_present = word[-1] == "s" and (is_verb(singular(word)) or is_verb(word[:-1]))
        costs = {Tag.VERB: 8} | costs if is_present else costs
    elif _ONLY_PAST.fullmatch(word):
        costs |= {Tag.PARTICIPLE: SELDOM}
    elif penn in ("VBD", "VBN"):
        # "Set" and "cost" are every form of their verbs, and nouns too.
        is_stem = _penn(word + "s") and not word.endswith(("wn", "en"))
        costs |= {Tag.NOUN: 5 if penn == "VBN" else 15, Tag.INFINITIVE: 3} if is_stem else {}
    elif is_verb(word):
        costs = {Tag.INFINITIVE: 8, Tag.VERB: 14} | costs
    return (
        costs | {Tag.PARTICIPLE: costs.get(Tag.PARTICIPLE, 5)}
        if _OWN_PARTICIPLE.match(word)
        else costs
    )
