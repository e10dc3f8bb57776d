"""Names and words. A form is a list of small changes, such as `spaces, lower case`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from mountain.text.english import FUNCTION_WORDS, has_honorific, plural
from mountain.text.lexicon import is_adjective, is_common_word, one_of
from mountain.text.nationalities import nationality
from mountain.text.practitioners import practitioner
from mountain.values import codes
from mountain.values.searching import fold, occurrences, stands_alone
from mountain.values.style import (
    ADJECTIVE,
    EXACT,
    FIRST_WORD,
    INFLECTED,
    LAST_WORD,
    NO_ARTICLE,
    NUMBER_ALONE,
    PLURAL,
    PRACTITIONER,
    SHORT_NAMES,
    SINGULAR,
    SYMBOL,
    Match,
    Style,
)

_RUN = re.compile(r"[^\W_]+")
_ARTICLE = re.compile(r"[^\W\d]{1,3} (?=\S)|[^\W\d]['’](?=\w)")
_CAPITALISED = re.compile(r"(?<![^\W_])[^\W\d_][^\W\d_A-Z]+(?![^\W_])")
# Other languages' honorifics, and the words that start a place's name.
_LEADS_A_NAME = re.compile(
    "Herr|Frau|Monsieur|Madame|Mme|Señora?|Sra?|Signora?|Pani?"
    "|New|North|South|East|West|St|Saint|San|Los|Las|Port|Fort|Lake|Mount"
)
# Legal forms, which are mostly in capitals, and words with a digit.
_OF_A_FIRM = re.compile(r"(Ltd|Inc|Corp|Co|Bros|Pty|Plc|GmbH|Oy|Srl|SpA)\.?|([A-Z]\.?){2,}|.*\d.*")
_TRADE = re.compile(
    r"..(ery|[^k]ing|ic|al|ment|tion|nce|ware|ity|gy)$|^(group|bank|trust|company)$"
)
_RANGE = re.compile(r"^(\D?\d[\d.,:]*) ?- ?(\D?\d[\d.,:]*)$")
_PER_CENT = re.compile(r"(?i)^(per ?cent(age)?|pct)(?=$| of )")
OF_A_YEAR = re.compile(r"(\d{4}) (\D+)")
# A value of more words than this is a sentence, and is found only as it is.
_MOST_WORDS = 12
_LONGEST_ENDING = 4

# These lose words, so a text is searched for them only where its slot's writers have the habit.
SHORTENINGS = NO_REGION, KIND_ALONE, NO_CLASS = "no region", "kind alone", "no class"
_REGION = re.compile(r"(?<=\w), [A-Z][^\d()]*(\([^\d()]*\))?$")
_CATEGORY = re.compile(r"^([A-Z][a-z]+(?: [a-z]+)*(?<=s)) (?:of|in) (?:the )?[A-Z].*")
# The nouns by which an encyclopedia's titles tell "French" the language from "French" the cuisine.
_CLASS = re.compile(
    r"(?<=\w)[ _](music|language|cuisine|people|architecture|film|television|novel|video game"
    r"|(?<![Ss]cience.)fiction)$"
)
# The name that an article opens with.
_OPENING_NAME = re.compile(r"(?:The )?((?:[^\W\d_a-z][\w.'’-]* )+)(?=\(|is |was |are |were )")
_NUMBERED = re.compile(r"(?:[A-Za-z]{1,4}[-_ ]?|#)0{0,9}(\d{1,9})")

CHANGES: dict[str, Callable[[str], str]] = {
    "spaces": lambda value: value.replace("_", " ").strip() or value,
    "year last": lambda value: re.sub(r"^(\d{4})[- ]([HQTW]\d\d?)$", r"\2 \1", value),
    "range with to": lambda value: _RANGE.sub(r"\1 to \2", value),
    "range with dash": lambda value: _RANGE.sub(r"\1–\2", value),
    "no quotes": lambda value: re.sub(r'^"(.+)"(?:@\w+)?$', r"\1", value),
    "no brackets": lambda value: re.sub(r"(?<=[^\s_])[\s_]?\([^()]*\)(?=$|,[ _]\w+$)", "", value),
    "lower case": lambda value: _CAPITALISED.sub(lambda word: word[0].lower(), value),
    "all small": lambda value: value.lower() if value.isupper() and len(value) > 2 else value,
    NO_REGION: lambda value: _REGION.sub("", value),
    KIND_ALONE: lambda value: _CATEGORY.sub(lambda found: _as_one(found[1]), value),
    NO_CLASS: lambda value: _without_its_class(value),
    "capitals": lambda value: re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), value),
}


def _without_its_class(title: str) -> str:
    """ "Classical music" needs its noun, and "French language" does not."""
    rest = _CLASS.sub("", title)
    return title if title.endswith("music") and is_adjective(rest.lower()) else rest


def _as_one(kinds: str) -> str:
    first, space, noun = kinds.rpartition(" ")
    return first + space + one_of(noun)


def shortened(value: str, form: str) -> str:
    return changed(value, ", ".join(name for name in SHORTENINGS if name in form))


def is_form(form: str) -> bool:
    return form in (EXACT, FIRST_WORD, NUMBER_ALONE, *codes.FORMS) or all(
        change.strip() in CHANGES for change in form.split(",")
    )


@lru_cache(maxsize=50_000)
def changed(value: str, form: str) -> str:
    if form == FIRST_WORD:
        return in_aspect(value, form) if has_short_name(value, form, ()) else value
    if form == NUMBER_ALONE:
        return found[1] if (found := _NUMBERED.fullmatch(value)) else value
    for name, change in CHANGES.items():
        if name in form:
            value = change(value)
    return value


def write(value: str, style: Style, aspect: str, language: str) -> str | None:
    if aspect == ADJECTIVE:
        return _nationality(value)
    if aspect == PRACTITIONER:
        return practitioner(changed(value, "no brackets"))
    if aspect == SYMBOL:
        return codes.symbol(value, language)
    if style.form == FIRST_WORD and _may_be_a_firm(value):
        return in_aspect(value, aspect)
    if style.form in codes.FORMS:
        return in_aspect(codes.names(value, language).get(style.form, value), aspect)
    return in_aspect(changed(value, style.form), aspect)


def _may_be_a_firm(name: str) -> bool:
    """A surname may be a common word too, but seldom a plural or a word for a trade."""
    common = [word for word in name.lower().split()[1:] if is_common_word(word)]
    is_trade = any(one_of(word) != word or _TRADE.search(word) for word in common)
    return is_trade or len(common) > 1 or any(map(_OF_A_FIRM.fullmatch, name.split()[1:]))


def _nationality(value: str) -> str | None:
    name = changed(value, "spaces, no quotes, no brackets")
    return nationality(name) or nationality(codes.names(value, "en").get(codes.COUNTRY, ""))


def in_aspect(said: str, aspect: str) -> str:
    if aspect == PLURAL:
        return plural(said)
    if aspect == SINGULAR:
        first, space, rest = said.partition(" ")
        return one_of(first) + space + rest
    if aspect in SHORT_NAMES:
        return said.split()[-(aspect == LAST_WORD)]
    return said.removeprefix(article_of(said)) if aspect == NO_ARTICLE else said


def has_short_name(name: str, aspect: str, others: Iterable[str]) -> bool:
    """Whether it is shaped as a person's name is, and none of the `others` shares that part."""
    first, *middle, last = name.split() if " " in name.strip() else ("", "")
    if not (first.istitle() and last[:1].isupper() and len(middle) < 3 and first != "The"):
        return False
    if aspect != LAST_WORD and not _is_first_name(first, middle):
        return False
    short = in_aspect(name, aspect)
    return not any(short in other.split() for other in others if other != name)


def _is_first_name(first: str, middle: Sequence[str]) -> bool:
    is_word = len(first) > 1 and first.replace("-", "").isalpha()
    is_lead = has_honorific(first) or bool(_LEADS_A_NAME.fullmatch(first))
    return is_word and not is_lead and {"and", "&"}.isdisjoint(middle)


def article_of(value: str) -> str:
    """A short first word, which a preposition may swallow: "du Havre" for "Le Havre"."""
    found = _ARTICLE.match(value)
    return found[0] if found else ""


def find(value: str, text: str, folded: str, language: str) -> list[Match]:
    """The closest kind of match that the text has. Its `forms` are the changes that give it."""
    return list(_found(value, text, folded, language))


def find_in_full(title: str, text: str) -> list[Match]:
    """An article may open with a longer name than its title: "Rye Football Club" for "Rye F.C."."""
    opening, words = _OPENING_NAME.match(text), changed(title, "spaces, no brackets").split()
    said = opening[1].split() if opening else []
    is_same = bool(said and words) and (said[0] == words[0] or said[-1] == words[-1])
    return [Match(opening.start(1), opening.end(1) - 1)] if opening and is_same else []


# Training asks several times for each value of a text, and an edit trains again.
@lru_cache(maxsize=4096)
def _found(value: str, text: str, folded: str, language: str) -> Sequence[Match]:
    for form, name in codes.names(value, language).items():
        if spans := occurrences(fold(name), folded):
            is_recased = fold(name) == fold(value)
            return [Match(*span, (form,), lossy=not is_recased) for span in spans]
    is_letter = len(value) == 1 and not text.islower()
    if value.isupper() and (is_letter or value.lower() in FUNCTION_WORDS):
        # The grade "A" is not the article, nor "US" a pronoun.
        return [Match(*span, (EXACT,)) for span in occurrences(value, text)]
    spellings = _spellings(value)
    found = [
        Match(start, end, spellings.get(text[start:end], ()))
        for needle in _needles(value)
        for start, end in occurrences(needle, folded)
    ]
    for needle in () if found else _needles(value):
        found += _loosely(needle, folded, False) or _among_years(needle, folded)
    if language == "en":
        for needle in _plurals(value):
            found += [Match(*span, aspect=PLURAL) for span in occurrences(needle, folded)]
        if (adjective := _nationality(value)) and adjective != value:
            found += [Match(*span, aspect=ADJECTIVE) for span in occurrences(adjective, text)]
        if person := write(value, Style(), PRACTITIONER, language):
            found += [Match(*span, aspect=PRACTITIONER) for span in occurrences(person, folded)]
    if (signed := _PER_CENT.sub("%", value)) != value:
        found += [Match(*each.span()) for each in re.finditer(re.escape(fold(signed)), folded)]
    shortest = _needles(value)[-1]
    if not found and (article := article_of(shortest)):
        spans = occurrences(shortest.removeprefix(article), folded)
        found = [Match(*span, aspect=NO_ARTICLE, lossy=True) for span in spans]
    return found or _loosely(shortest, folded, True)


@lru_cache(maxsize=50_000)
def _spellings(value: str) -> dict[str, tuple[str, ...]]:
    names = [name for name, change in CHANGES.items() if change(value) != value]
    names = [name for name in names if name not in SHORTENINGS]
    if "no quotes" in names and "no brackets" not in names and value.endswith(')"'):
        names.append("no brackets")
    chosen = (each for size in range(len(names), -1, -1) for each in combinations(names, size))
    return {changed(value, ", ".join(each)): each or (EXACT,) for each in chosen}


@lru_cache(maxsize=50_000)
def _needles(value: str) -> list[str]:
    """Longest first."""
    needles = {fold(spelling).strip() for spelling in _spellings(value)}
    return sorted(needles, key=lambda needle: (-len(needle), needle))


@lru_cache(maxsize=50_000)
def _plurals(value: str) -> list[str]:
    needle = changed(_needles(value)[-1], "spaces")
    return [many] if len(needle) > 2 and (many := plural(needle)) != needle else []


def _loosely(needle: str, folded: str, inflected: bool) -> list[Match]:
    """With other spacing or punctuation, and perhaps other endings."""
    runs = _RUN.findall(needle)
    if not runs or len(runs) > _MOST_WORDS or not all(_stem(run) in folded for run in runs):
        return []
    return [
        Match(*found.span(), aspect=INFLECTED if inflected else "", lossy=inflected)
        for found in _pattern(needle, inflected).finditer(folded)
        if stands_alone(folded, *found.span())
    ]


def _among_years(needle: str, folded: str) -> list[Match]:
    """The "1996" of "the 1996, 2000 and 2004 Games"."""
    if not (dated := OF_A_YEAR.fullmatch(needle)) or dated[2] not in folded:
        return []
    pattern = rf"(?<!\d){dated[1]}(?=(?:,? (?:and )?\d{{4}})+ {re.escape(dated[2])})"
    return [Match(*found.span()) for found in re.finditer(pattern, folded)]


def _stem(run: str) -> str:
    return run[: max(3 + (len(run) > 4), len(run) - 2)] if run.isalpha() else run


@lru_cache(maxsize=4096)
def _pattern(needle: str, inflected: bool) -> re.Pattern[str]:
    runs = _RUN.findall(needle)
    if inflected:
        runs = [
            f"{_stem(run)}[^\\W\\d_]{{0,{_LONGEST_ENDING}}}"
            if run.isalpha() and len(run) > 4
            else f"{run}[^\\W\\d_]{{0,3}}"
            if run.isalpha() and len(run) > 2
            else run
            for run in runs
        ]
    # A sign or a unit at the edge is part of the value: -3 is not 3.
    first, *_, last = _RUN.split(needle)
    last = "" if last == "." else re.escape(last) + "?" * (last == ")")
    return re.compile(re.escape(first) + r"[\W_]{0,4}".join(runs) + last)
