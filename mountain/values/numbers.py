"""Numbers, with any unit or currency sign that their value holds, and their forms."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from mountain.text.english import ordinal_ending
from mountain.values import cldr, durations
from mountain.values.searching import fold, occurrences
from mountain.values.style import (
    BARE,
    EXACT,
    HOURS,
    ORDINAL,
    SCALED,
    THOUSANDS,
    TIMES,
    Match,
    Style,
)

WORDS, MONTH = "words", "month"
_DIGITS = r"\d{1,3}(?:[, \xa0\u202f]\d{3}){1,5}(?:\.\d{1,15})?|\d{1,18}(?:[.,]\d{1,15})?"
_QUANTITY = re.compile(rf"([-−+]?)([^\w\s.]{{0,2}}|[A-Z]{{1,3}}[ $])([-−]?)({_DIGITS})(\D{{0,30}})")
_GROUPING = re.compile(r"[, \xa0\u202f](?=\d{3}(?!\d))")
_PATTERN = re.compile(r"#([^#]?)###(?:([.,])(##?|0+))?(?: (.+))?")
_SCALES = {"k": 3, "m": 6, "bn": 9, "K": 3, "M": 6, "B": 9, "%": -2, "*100": -2}
# A back end counts in cents, grams or seconds what people count in the larger unit.
PARTS = (60, 100, 1000, 10**6, 2**20, 10**9, 2**30)
# And in days, months or hours what they count in whole weeks, years or days.
_WHOLE_PARTS = (7, 12, 24)
_IN_THOUSANDS = "#,###.# /1000"
_COMPACT = ("long", "short")
_MARKS = [("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), (" ", "."), ("'", ".")]
_MINUS = ("-", "−", "–", "minus ")
# An English text that has none of these has no number or month in words, and needs no speller.
_IN_WORDS = re.compile(
    r"(\b(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third"
    r"|march|april|may|june|july|august)|teen|(en|ir|or|if|ix|gh|ne)ty|(ie|ro|[fxnd]|gh)th|fourth"
    r"|hundred|thousand|uary|(em|to)ber)\b"
)
# Writers spell out small numbers; looking for every number in words would be slow.
_MOST_SPELLED = 1000
_FEW_TIMES = {"1": "once", "2": "twice"}
_A_PERIOD = re.compile(r" (an?|per|every|each|daily|weekly|monthly|yearly|nightly)\b")
_WIDE = Context(prec=60)


class Quantity(NamedTuple):
    number: Decimal
    prefix: str
    digits: str
    suffix: str

    @property
    def is_whole(self) -> bool:
        return self.number == int(self.number)


@lru_cache(maxsize=50_000)
def parse(value: str) -> Quantity | None:
    """A comma is a decimal mark unless it sets off three digits."""
    found = _QUANTITY.fullmatch(value)
    if not found:
        return None
    sign, prefix, inner_sign, digits, suffix = found.groups()
    number = Decimal(_GROUPING.sub("", digits).replace(",", "."))
    negative = (sign or inner_sign) in ("-", "−")
    return Quantity(-number if negative else number, prefix, digits, suffix)


def is_form(form: str) -> bool:
    found = _PATTERN.fullmatch(form)
    scale = found and found[4]
    known = (
        not scale
        or scale in (*_SCALES, *_COMPACT)
        or re.fullmatch("10{1,15}|/[1-9][0-9]{0,14}", scale)
    )
    return form in (EXACT, WORDS, MONTH, *durations.FORMS) or bool(found and known)


def changes_unit(form: str) -> bool:
    """Whether the words for its unit must change with it."""
    return "/" in form or "*" in form


def write(value: str, style: Style, aspect: str, language: str) -> str | None:
    quantity = parse(value)
    if quantity is None:
        return None
    form = style.form_for(float(abs(quantity.number)), quantity.is_whole)
    if aspect == EXACT or form == EXACT and not aspect and style.minus == "-":
        return value
    if aspect == HOURS:
        is_count = quantity.is_whole and quantity.number >= 0
        return durations.write(int(quantity.number)) if is_count else None
    if aspect == TIMES:
        count = str(int(quantity.number)) if quantity.is_whole else str(quantity.number)
        return _FEW_TIMES.get(count) or f"{write(count, style, '', language)} times"
    if aspect == SCALED:
        return _scaled(quantity, style.form_scaled, language)
    if aspect == ORDINAL:
        return _ordinal(quantity, form == WORDS, language)
    form = _IN_THOUSANDS if aspect == THOUSANDS else form
    said = _unsigned(quantity, form, language) or quantity.digits
    if quantity.number and not said.strip("0.,") and said != quantity.digits:
        said = _unrounded(quantity, form, language)  # Something small is not rounded to nothing.
    said = said if aspect == BARE else quantity.prefix + said + quantity.suffix.replace("_", " ")
    return style.minus + said if quantity.number < 0 else said


def _unrounded(quantity: Quantity, form: str, language: str) -> str:
    if "/" not in form:
        return quantity.digits
    small = Context(prec=2).divide(abs(quantity.number), int(form.rpartition("/")[2]))
    return f"{small.normalize():f}".replace(".", cldr.decimal_mark(language))


def _scaled(quantity: Quantity, form: str, language: str) -> str | None:
    """None unless nothing is lost, and its unit can stay in the plural."""
    if "*" in form:
        return _unsigned(quantity, form, language) if 0 < quantity.number < 1 else None
    part = int(form.rpartition("/")[2])
    times = quantity.number / part
    is_exact = times == round(times, 0 if part in _WHOLE_PARTS else 3)
    return _unsigned(quantity, form, language) if is_exact and (times > 1 or "0 " in form) else None


def _ordinal(quantity: Quantity, in_words: bool, language: str) -> str | None:
    if not quantity.is_whole or quantity.number < 0:
        return None
    number = int(quantity.number)
    return (
        in_words and cldr.spelled(number, language, True)
    ) or f"{number}{ordinal_ending(number)}"


def _unsigned(quantity: Quantity, form: str, language: str) -> str | None:
    number = abs(quantity.number)
    if form == EXACT:
        return quantity.digits
    if form == WORDS:
        # Outside English the word for one is an article, which agrees with its noun.
        is_spelled = quantity.is_whole and (number != 1 or language == "en")
        return cldr.spelled(int(number), language) if is_spelled else None
    if form == MONTH:
        return _month(quantity, language)
    if form in durations.FORMS:
        return durations.write_seconds(int(number), form, language) if quantity.is_whole else None
    found = _PATTERN.fullmatch(form)
    assert found
    group, mark, places, scale = found[1], found[2] or "", found[3] or "", found[4] or ""
    if scale in _COMPACT and number < 1000:
        return None
    if scale in _COMPACT:
        return _compact(number, scale, len(places), language)
    if scale.isdigit():
        number = _rounded(number / int(scale), 0) * int(scale) or number
    elif scale.startswith("/"):
        number = _WIDE.divide(number, int(scale[1:]))
        places = places if places != "#" or number == round(number, 3) else "00"
    elif scale:
        number = number.scaleb(-_SCALES[scale], _WIDE)
    if places == "##":
        places = "#" if number == int(number) else "00"
    if places != "#":
        number = _rounded(number, len(places))
    whole, _, fraction = f"{number:,f}".partition(".")
    if places == "#" or scale in _SCALES:
        fraction = fraction.rstrip("0")
    ending = scale if scale in _SCALES and scale != "*100" else ""
    return whole.replace(",", group) + (mark + fraction if fraction else "") + ending


def _month(quantity: Quantity, language: str) -> str | None:
    if not (quantity.is_whole and 1 <= quantity.number <= 12):
        return None
    return cldr.month(int(quantity.number), language)


def _rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, _WIDE)


def _compact(number: Decimal, length: str, places: int, language: str) -> str:
    from babel.numbers import format_compact_decimal

    # Babel rounds a half to the even digit, and people round it up.
    return format_compact_decimal(
        number + Decimal("0.0001"),
        format_type="long" if length == "long" else "short",
        locale=cldr.locale(language),
        fraction_digits=places,
    )


def find(value: str, folded: str, language: str) -> list[Match]:
    return list(_found(value, folded, language))


# Training looks for one value in one text at each of its steps.
@lru_cache(maxsize=5000)
def _found(value: str, folded: str, language: str) -> Sequence[Match]:
    quantity = parse(value)
    if quantity is None:
        return []
    found = list(_matches(quantity, _in_digits(quantity), folded, language))
    if not found and language == "en" and value.isdecimal():
        found = durations.find(int(value), folded)
    has_digits = bool(found)
    if value.isdecimal():
        found += durations.find_seconds(int(value), folded, language)
    is_open = not has_digits or quantity.number >= 1000
    if is_open:
        found += _matches(quantity, _otherwise(quantity, language), folded, language)
    # The digits may be a date's or another slot's: "five lifts on 5 May". "One" is a pronoun too.
    if (is_open or quantity.number > 1) and (language != "en" or _IN_WORDS.search(folded)):
        spelled = _matches(quantity, _in_words(quantity, language), folded, language)
        found += (match for match in spelled if is_open or WORDS in match.forms)
    return [*found, *_how_often(value, found, folded)] if language == "en" else found


def _how_often(value: str, found: Sequence[Match], folded: str) -> Iterator[Match]:
    """Only before such words as "a day", where "once" is no conjunction."""
    for match in found:
        end = match.end + len(" times")
        if (
            not match.aspect
            and folded[match.end : end] == " times"
            and _A_PERIOD.match(folded, end)
        ):
            yield match._replace(end=end, aspect=TIMES)
    for start, end in occurrences(_FEW_TIMES[value], folded) if value in _FEW_TIMES else ():
        yield from [Match(start, end, aspect=TIMES)] * bool(_A_PERIOD.match(folded, end))


_Spellings = dict[tuple[str, str], tuple[tuple[str, ...], bool]]


def _matches(
    quantity: Quantity, spellings: _Spellings, folded: str, language: str
) -> Iterator[Match]:
    prefix, suffix = fold(quantity.prefix), fold(quantity.suffix)
    for (said, aspect), (forms, lossy) in spellings.items():
        for start, end in occurrences(said, folded) if said in folded else ():
            kind = aspect
            if folded.endswith(prefix, 0, start) and folded.startswith(suffix, end):
                start, end = start - len(prefix), end + len(suffix)
            else:
                kind = kind or BARE
            if language == "en" and not kind and said.isdigit() and len(said) < 10:
                ending = ordinal_ending(int(said))
                if folded.startswith(ending, end) and not folded[end + 2 : end + 3].isalpha():
                    kind, end = ORDINAL, end + 2
            sign = next((sign for sign in _MINUS if folded.endswith(sign, 0, start)), "")
            if quantity.number < 0:
                yield Match(start - len(sign), end, forms, kind, lossy, sign)
            else:
                yield Match(start, end, forms, kind, lossy)


@lru_cache(maxsize=20_000)
def _in_digits(quantity: Quantity) -> _Spellings:
    """The forms that lose nothing, by what they write."""
    places = max(0, -int(quantity.number.normalize().as_tuple().exponent))
    decimals = ["#", *("0" * count for count in range(max(places, 1), 4))]
    forms = [f"#{group}###{mark}{each}" for each in decimals for group, mark in _MARKS]
    return _by_spelling(quantity, [EXACT, *forms], "en", False)


@lru_cache(maxsize=20_000)
def _otherwise(quantity: Quantity, language: str) -> _Spellings:
    """Rounded, or scaled."""
    size, forms = abs(quantity.number), []
    marks = [("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]
    if not quantity.is_whole:
        forms += [f"#{group}###{mark}{z}" for z in ("00", "0") for group, mark in marks]
        forms += [f"#{group}###" for group in ("", ",", ".", " ")]
    if size < 10 and not quantity.suffix:
        forms += ["####.# %", "####,# %", "####.0 %", "####,0 %", "#### %"]
        forms += ["####.# *100", "####,# *100"] * (not quantity.is_whole or size == 1)
    if size >= 1000:
        scales = [
            *_COMPACT,
            *(s for s, power in _SCALES.items() if power > 0 and 1 <= size / 10**power < 1000),
        ]
        forms += [f"####{each} {scale}" for scale in scales for each in (".0", ".00", "", ",0")]
        steps = [10**power for power in range(2, len(str(int(size))))]
        forms += [f"#{group}### {step}" for step in steps for group in (",", ".", " ", "")]
    if quantity.is_whole and not quantity.suffix:
        decimals = [f"#{group}###{mark}{z}" for z in ("#", "00", "0") for group, mark in marks[:4]]
        forms += [f"#{group}###{mark}## /100" for group, mark in (*marks[1:4:2], *marks[:3:2])]
        forms += [f"{each} /{part}" for part in PARTS if 10 * size >= part for each in decimals]
        forms += [f"####.# /{part}" for part in _WHOLE_PARTS if size and not size % part]
    spellings = _by_spelling(quantity, forms, language, True)
    return {key: each for key, each in spellings.items() if key[0].strip("0.,%")}


@lru_cache(maxsize=20_000)
def _in_words(quantity: Quantity, language: str) -> _Spellings:
    size = abs(quantity.number)
    spellings: _Spellings = {}
    # Outside English, the word for 1 is mostly the article too.
    if quantity.is_whole and size <= _MOST_SPELLED and (size != 1 or language == "en"):
        for aspect in ("", ORDINAL) if language == "en" else ("",):
            if words := cldr.spelled(int(size), language, aspect == ORDINAL):
                # "One" and "second" are other words too.
                spellings[fold(words), aspect] = ((WORDS,), True)
    if month := _month(quantity, language):
        spellings[fold(month), ""] = ((MONTH,), True)
    return spellings


def _by_spelling(quantity: Quantity, forms: list[str], language: str, lossy: bool) -> _Spellings:
    spellings: dict[str, list[str]] = {}
    for form in forms:
        spellings.setdefault(fold(_unsigned(quantity, form, language) or ""), []).append(form)
    return {(said, ""): (tuple(forms), lossy) for said, forms in spellings.items()}
