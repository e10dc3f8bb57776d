"""A slot's type and form, by writing its values in every form and seeing which the texts hold."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from mountain.values import cldr, codes, dates, durations, forms, numbers, texts, times
from mountain.values.searching import fold, occurrences
from mountain.values.style import (
    DATE,
    DAY_FIRST,
    EXACT,
    FIRST_WORD,
    MONTH_FIRST,
    NUMBER,
    NUMBER_ALONE,
    TEXT,
    TIME,
    TIMESTAMP,
    WITH_TIME,
    Match,
    Style,
)

# The share of a slot's values that must be of a type; the others are copied as they are.
_TYPED = 0.7
# In matches lost: what it costs to have another form for whole or for larger numbers.
_SECOND_FORM = 1.5
_SECOND_FORM_SHARE = 0.04
_MOST_FORMS_TRIED = 12
_OVER_CHANCE = 4
_MILLION = 1_000_000
# What follows the unit in "100m Back" makes it a name.
_NAMED = re.compile(r"\d ?[a-z]{1,2} [A-Z][a-z]")
_HAS_DIGIT = re.compile(r"\d")

# A value, and a text that should say it.
Example = tuple[str, str]


class _Sighting(NamedTuple):
    size: float
    whole: bool
    forms: tuple[str, ...]


def learn_style(examples: Sequence[Example], language: str, titles: bool = False) -> Style:
    style = Style(_type_of([value for value, _ in examples], language))
    if style.type == DATE and _is_told_as_time(examples, language):
        style = Style(TIME)
    if style.type == DATE:
        style = replace(style, dates=_date_order(examples, style, language))
    if style.type == NUMBER:
        examples = countable(examples)
    found = [(value, _best(value, text, style, language)) for value, text in examples]
    timed = [match for _, match in found if match and _is_duration(match)]
    if timed and sum(not match.lossy for match in timed) < max(2, len(examples) / 5):
        found = [(value, _best(value, text, style, language, False)) for value, text in examples]
    seen = [(value, match) for value, match in found if match]
    if style.type not in (NUMBER, DATE, TIME):
        unfound = [each for each, (_, match) in zip(examples, found, strict=True) if not match]
        if not titles and sum(_has_first_name(*each) for each in unfound) > _TYPED * len(examples):
            return replace(style, form=FIRST_WORD)
        if not titles and sum(_has_its_number(*each) for each in unfound) > _TYPED * len(examples):
            return replace(style, form=NUMBER_ALONE)
        texts_of = (text for (_, text), (_, match) in zip(examples, found, strict=True) if match)
        inside = [each for each, text in zip(seen, texts_of, strict=True) if not _opens(each, text)]
        return replace(style, form=_changes(seen, inside, examples))
    # A rounded number or a bare hour turns up by chance, so it must turn up often.
    by_chance = sum(match.lossy for _, match in seen) < max(2, len(examples) / 20)
    is_usual = len(seen) >= _TYPED * len(examples)
    # A rounded number may as well be that of a slot which is always near this one.
    is_spelled = all(numbers.WORDS in match.forms for _, match in seen if match.lossy)
    if by_chance or not (
        is_usual or is_spelled and _beats_chance(len(seen), examples, style, language)
    ):
        seen = [(value, match) for value, match in seen if not match.lossy]
    sightings = [_sighting(value, match, style) for value, match in seen if match.forms]
    # The unit's word is not part of the form, so a second unit is an aspect of its own phrases.
    divided = [
        each for each in sightings if numbers.changes_unit(each.forms[0]) and style.type == NUMBER
    ]
    is_divided = len(divided) >= _TYPED * len(examples) and len(sightings) - len(divided) < 3
    if divided and not is_divided:
        form, count = _ranked(divided)[0]
        is_common = count >= max(3, len(examples) / 10) and len({e.size for e in divided}) > 2
        style = replace(style, form_scaled=form * is_common)
    sightings = divided if is_divided else [each for each in sightings if each not in divided]
    if titles and style.type == DATE:
        # The dates of a graph come in any pattern, and a text should keep to one.
        patterned = (
            each._replace(forms=tuple(f for f in each.forms if f != EXACT)) for each in sightings
        )
        sightings = [each for each in patterned if each.forms]
    if titles and style.type == NUMBER:
        # A graph stores 3800 as 3800.0, and many writers copy that.
        sightings = [each for each in sightings if not each.whole or _is_trimmed(each)] or [
            _Sighting(0, True, ("####.#",))
        ]
        sightings = [
            e._replace(forms=tuple(f for f in e.forms if f != EXACT))
            for e in sightings
            if e.forms != (EXACT,)
        ]
    if not sightings:
        return style
    style = _fitted(style, sightings)
    signs = Counter(match.minus for _, match in seen if match.minus is not None)
    if signs:
        style = replace(style, minus=max(sorted(signs, reverse=True), key=signs.__getitem__))
    return _beyond_the_examples(style, seen, language)


def _beats_chance(count: int, examples: Sequence[Example], style: Style, language: str) -> bool:
    """Where texts often leave a slot out: its values turn up far less in each other's texts."""
    half = len(examples) // 2
    others = zip(examples, (*examples[half:], *examples[:half]), strict=True)
    swapped = [(value, text) for (value, _), (other, text) in others if value != other]
    found = sum(bool(_best(value, text, style, language)) for value, text in swapped)
    return count / len(examples) > _OVER_CHANCE * (found + 1) / (len(swapped) + 1)


def _is_told_as_time(examples: Sequence[Example], language: str) -> bool:
    """Whether texts give the time of a timestamp, and not beside its date."""
    told = 0
    for value, text in (each for each in examples if TIMESTAMP.fullmatch(each[0])):
        days, clocks = (
            forms.find(value, Style(t), text, fold(text), language) for t in (DATE, TIME)
        )
        is_whole = any(m.aspect.startswith(WITH_TIME) or EXACT in m.forms for m in days)
        told += not is_whole and any(not match.lossy for match in clocks)
    return 2 * told > len(examples)


def countable(examples: Sequence[Example]) -> Sequence[Example]:
    """Less those of none and of one, which are often worded: "no stops", "a minute"."""
    others = [example for example in examples if example[0] not in ("0", "1", "0.0", "1.0")]
    return others if len({value for value, _ in others}) > 1 or len(others) > 3 else examples


def _type_of(values: Sequence[str], language: str) -> str:
    with_digits = [value for value in values if _HAS_DIGIT.search(value)]
    least = _TYPED * len(values)
    if not values or len(with_digits) < least:
        return Style().type
    quantities = [None if _NAMED.search(value) else numbers.parse(value) for value in with_digits]
    dated = sum(bool(dates.readings(value, language)) for value in with_digits)
    years = sum(len(value) == 4 and value.isdigit() for value in with_digits)
    if dated + years >= least and dated >= max(1, years / 10):
        return DATE
    if sum(bool(times.parse(value)) for value in with_digits) >= least:
        return TIME
    # A number has a unit or two; an address has a new street each time.
    units = {quantity.suffix.removesuffix("s") for quantity in quantities if quantity}
    is_number = sum(map(bool, quantities)) >= least and len(units) <= max(3, len(set(values)) / 3)
    return NUMBER if is_number else Style().type


def _date_order(examples: Sequence[Example], style: Style, language: str) -> str:
    """Settled by a value that reads only one way, or by a text that writes it out."""
    votes: Counter[str] = Counter()
    for value, text in examples:
        days = dates.readings(value, language)
        said = {
            order
            for order, day in days.items()
            for match in dates.find(value, day, text, fold(text), language)
            if match.forms and EXACT not in match.forms
        }
        if len(orders := said or days.keys()) == 1:
            votes.update(orders)
    first, second = votes[DAY_FIRST], votes[MONTH_FIRST]
    return DAY_FIRST if first > 4 * second else MONTH_FIRST if second > 4 * first else ""


def _is_duration(match: Match) -> bool:
    return bool(match.forms) and match.forms[0] in durations.FORMS


def _best(
    value: str, text: str, style: Style, language: str, may_be_timed: bool = True
) -> Match | None:
    found = forms.find(value, style, text, fold(text), language)
    found = [match for match in found if may_be_timed or not _is_duration(match)]
    # In "the Hudson River is a river", the capital is the name's.
    plain = [m for m in found if style.type == TEXT and value.islower() and EXACT in m.forms]
    return max(plain or found, key=_fullness, default=None)


def _fullness(match: Match) -> tuple[bool, int, bool]:
    # "4 May" says the date, and the longer "May 2025" only a part of it.
    return bool(match.forms), match.end - match.start, not match.lossy


def _has_first_name(name: str, text: str) -> bool:
    """Only the reader is surely a person: "Hi Jo,"."""
    said = [(word, spans) for word in name.split() if (spans := occurrences(word, text))]
    is_first = [word for word, _ in said] == [texts.changed(name, FIRST_WORD)] != [name]
    return is_first and any(text.startswith((",", "!"), end) for _, end in said[0][1])


def _has_its_number(code: str, text: str) -> bool:
    number = texts.changed(code, NUMBER_ALONE)
    return number != code and bool(occurrences(number, text))


def _opens(sighting: tuple[str, Match], text: str) -> bool:
    value, match = sighting
    return " " not in value and text[: match.start].rstrip()[-1:] in ".!?"


def _changes(
    seen: Sequence[tuple[str, Match]],
    inside: Sequence[tuple[str, Match]],
    examples: Sequence[Example],
) -> str:
    """Each change that texts make to most of the values that it would alter.

    Only a value `inside` a sentence shows that its capital is its own.
    """
    for form in codes.FORMS:
        named = {value for value, match in seen if form in match.forms}
        if len(named) > max(1, _TYPED * len({value for value, _ in seen})):
            return form
    made = []
    has_capitals = 2 * sum(text.islower() for _, text in examples) < len(examples)
    for name, change in texts.CHANGES.items():
        if name == "all small" and not has_capitals:
            continue  # Texts that have no capitals at all do not show where they belong.
        shown = inside if name == "capitals" else seen
        altered = [(value, each) for value, each in shown if each.forms and change(value) != value]
        votes = Counter((value, name in match.forms) for value, match in altered)
        values = {value for value, _ in altered}
        agreeing = sum(votes[value, True] > votes[value, False] for value in values)
        # A capital may be the sentence's, and one value may be a name.
        least = 2 if name in ("lower case", "capitals") else 1
        is_made = agreeing >= least and agreeing > (0.9 if name == "capitals" else 0.6) * len(
            values
        )
        # An underscore is a code's, unless texts keep it.
        is_code = name == "spaces" and any("_" in value for value, _ in examples)
        if is_made or is_code and not any("_" in text for _, text in examples):
            made.append(name)
    return ", ".join(made) or EXACT


def _sighting(value: str, match: Match, style: Style) -> _Sighting:
    if style.type == NUMBER and (quantity := numbers.parse(value)):
        return _Sighting(float(abs(quantity.number)), quantity.is_whole, match.forms)
    clock = times.parse(value) if style.type == TIME else None
    return _Sighting(0, bool(clock and not clock.minute), match.forms)


def _is_trimmed(sighting: _Sighting) -> bool:
    is_compact = all(" " in form for form in sighting.forms)
    return is_compact or any(form.endswith("#") or form == numbers.WORDS for form in sighting.forms)


def _ranked(sightings: Sequence[_Sighting]) -> list[tuple[str, int]]:
    """By matches. Among equals comes the plainest, which is the one that matches list first."""
    counts = Counter(form for sighting in sightings for form in sighting.forms)
    place = {form: i for each in sightings for i, form in enumerate(each.forms)}
    return sorted(counts.items(), key=lambda item: (-item[1], _plainness(item[0]), place[item[0]]))


def _plainness(form: str) -> tuple[bool, bool, bool, int]:
    # A date pads both its day and its month, or neither.
    oddness = ("{dd}" in form) != ("{mm}" in form) if "{" in form else len(form)
    # Cents keep both their places.
    oddness -= 6 * form.endswith("00 /100") + 3 * bool(re.search("[.,]## ", form))
    return form != EXACT, " " in form[2:], not form.endswith("#"), oddness


def _fitted(style: Style, sightings: Sequence[_Sighting]) -> Style:
    cost = max(_SECOND_FORM, _SECOND_FORM_SHARE * len(sightings))
    runs = _runs_by_size(sightings, cost)
    by_size = sum(_ranked(run)[0][1] for run in runs) - cost * (len(runs) - 1)
    kinds = [[each for each in sightings if each.whole == whole] for whole in (False, True)]
    if all(kinds) and sum(_ranked(kind)[0][1] for kind in kinds) - cost >= by_size:
        runs = [list(sightings)]
    lowest = runs[0]
    form, matched = _ranked(lowest)[0]
    style = replace(style, form=form)
    parts = [[each for each in lowest if each.whole == whole] for whole in (False, True)]
    if all(parts):
        (broken, first), (whole, second) = (_ranked(part)[0] for part in parts)
        if first + second > matched + min(cost, len(parts[1]) / 3):
            # Whoever groups the digits of whole numbers groups those of the others too.
            is_grouped = style.type == NUMBER and whole[:1] == "#" != whole[1]
            alike = (f for f, n in _ranked(parts[0]) if n == first and f[:2] == whole[:2])
            broken = next(alike, broken) if is_grouped else broken
            style = replace(style, form=broken, form_whole=whole)
    steps = zip(runs, runs[1:], strict=False)
    larger = ((_threshold(low[-1].size, high[0].size), _ranked(high)[0][0]) for low, high in steps)
    return replace(style, form_from=tuple(larger))


def _runs_by_size(sightings: Sequence[_Sighting], cost: float) -> list[list[_Sighting]]:
    """The cuts that match most texts, at a `cost` for each cut (by dynamic programming)."""
    size: Callable[[_Sighting], float] = attrgetter("size")
    levels = [list(level) for _, level in groupby(sorted(sightings), key=size)]
    ranked = [form for form, _ in _ranked(sightings)]
    tried = {*ranked[:_MOST_FORMS_TRIED], *(_ranked(level)[0][0] for level in levels)}
    paths: dict[str, tuple[float, tuple[int, ...]]] = {f: (0, (0,)) for f in ranked if f in tried}
    for index, level in enumerate(levels):
        top, cuts = max(paths.values(), key=lambda path: path[0])
        for form, path in paths.items():
            score, own = path if path[0] >= top - cost else (top - cost, (*cuts, index))
            paths[form] = score + sum(form in each.forms for each in level), own
    cuts = max(paths.values(), key=lambda path: path[0])[1]
    spans = zip(cuts, (*cuts[1:], len(levels)), strict=True)
    return [[each for level in levels[start:end] for each in level] for start, end in spans]


def _threshold(below: float, above: float) -> float:
    """Habits change at a power of ten, if one lies between."""
    power = 10 ** math.floor(math.log10(above))
    return power if power > below else int(above) if above == int(above) else above


def _beyond_the_examples(style: Style, seen: Sequence[tuple[str, Match]], language: str) -> Style:
    """What writers would do with numbers of a kind that the examples lack."""
    quantities = [(q, match) for value, match in seen if (q := numbers.parse(value))]
    if style.type != NUMBER or not quantities:
        return style
    sizes, mark = [abs(q.number) for q, _ in quantities], cldr.decimal_mark(language)
    compact = (abs(q.number) for q, match in quantities if style.form in match.forms)
    least_compact = min(compact, default=0)
    if (style.form_from[-1][1] if style.form_from else style.form) == numbers.WORDS:
        # Nobody who writes "three" goes on to "one thousand four hundred and six".
        least = max(int(max(sizes)) + 1, 10)
        return replace(style, form_from=(*style.form_from, (least, f"####{mark}#")))
    if style.form.endswith(" long") and least_compact >= _MILLION:
        grouped = f"#{',' if mark == '.' else '.'}###{mark}#"
        return replace(style, form=grouped, form_from=((_MILLION, style.form), *style.form_from))
    if style.form_whole or not re.fullmatch("#.?###[.,]#", style.form):
        return style
    fractions = [match for q, match in quantities if not q.is_whole]
    form = style.form[:-2] + mark + "#" if not fractions and style.form[1] != mark else style.form
    # Prices keep both their decimals, unless they have none.
    in_cents = all(form[:-1] + "00" in match.forms for match in fractions) and any(
        q.digits[-3:-2] in (".", ",") for q, _ in quantities
    )
    return replace(style, form=form[:-1] + "00", form_whole=form) if in_cents else style
