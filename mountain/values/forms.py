"""Writing a value in its slot's form, and finding it in a text in any form."""

from __future__ import annotations

import re
from collections.abc import Mapping

from mountain.text.names import label_of
from mountain.values import dates, durations, numbers, texts, times, timestamps
from mountain.values.searching import fold, occurrences
from mountain.values.style import (
    DATE,
    FIRST_WORD,
    NUMBER,
    NUMBER_ALONE,
    SCALED,
    TEXT,
    TIME,
    TIMESTAMP,
    WITH_TIME,
    Match,
    Style,
)

_MODULES = {TEXT: texts, NUMBER: numbers, DATE: dates, TIME: times}
_INDEFINITE = re.compile("^an? ")
# Four or more things in one value, with no "and". Three may be a title: "Run, rabbit, run".
_OPEN_SERIES = re.compile(r"^(?!.*\b(?:and|or)\b)(\w[a-z ]+(?:, [a-z ]+){2,}), ([a-z ]+)$")
_MEASURED = re.compile(r'"?(-?\d{1,15}\.\d{1,15}|\d{1,15}(?="? ?\())"?(?: ?\(([A-Za-z ]+)\))?')


def is_form(form: str, type: str) -> bool:
    return bool(_MODULES[type].is_form(form))


def write(value: str, style: Style, aspect: str, language: str) -> str | None:
    """None if the value is not of the slot's type, or has no such aspect."""
    if style.is_exact and not aspect:
        return value
    if style.names:
        return _name(value, style)
    if aspect.startswith(WITH_TIME):
        return timestamps.write(value, style, aspect, language)
    said: str | None = _MODULES[style.type].write(value, style, aspect, language)
    return said


def _name(code: str, style: Style) -> str | None:
    return next((name for each, name in style.names if each == code.casefold()), None)


def write_title(value: str, styles: Mapping[str, Style], language: str) -> str:
    """A title in a slot of no one type may still be a date or a number, with a unit in brackets."""
    value = texts.changed(value, "spaces, no quotes")
    if (measured := _MEASURED.fullmatch(value)) and NUMBER in styles:
        number = numbers.write(measured[1], styles[NUMBER], "", language)
        return f"{number} {label_of(measured[2])}" if measured[2] else number or value
    if DATE in styles and dates.readings(value, language) and not dates.is_season(value):
        return dates.write(value, styles[DATE], "", language) or value
    value = texts.changed(value, "no brackets")
    return _OPEN_SERIES.sub(r"\1 and \2", value) if language == "en" else value


def misfit(value: str, style: Style, language: str) -> str:
    """Why `write` gave nothing."""
    if style.type == DATE and len(dates.readings(value, language)) > 1:
        return 'could be day or month first; set `dates = "day first"` or give it as YYYY-MM-DD'
    return "is a code that no example has" if style.names else f"is not a {style.type}"


def level(value: str, style: Style, language: str) -> float | None:
    """The value on a scale: a number, a count of days, or hours since midnight."""
    if style.type == DATE:
        day = dates.parse(value, style, language)
        return day.ordinal if day else None
    if style.type == TIME:
        clock = times.parse(value)
        return clock.hour + clock.minute / 60 if clock else None
    quantity = numbers.parse(value)
    return float(quantity.number) if quantity else None


def find(value: str, style: Style, text: str, folded: str, language: str) -> list[Match]:
    """Matches may overlap."""
    if style.names:
        name = fold(_name(value, style) or value.replace("_", " "))
        # A writer may do without the name's article.
        spans = occurrences(name, folded) or occurrences(_INDEFINITE.sub("", name), folded)
        return [Match(*span) for span in spans]
    if style.type == NUMBER and (quantity := numbers.parse(value)):
        as_text = texts.find(value, text, folded, language) if quantity.suffix else []
        found = numbers.find(value, folded, language)
        if numbers.changes_unit(style.form):
            # Its phrases have the larger unit, so one for "60p" would be wrong of 0.60.
            found = [match for match in found if match.lossy or match.aspect]
        if style.form in durations.FORMS:
            # The form brings its nouns, so the "90" of "90 seconds" is no hole for it.
            found = [match for match in found if not {*match.forms}.isdisjoint(durations.FORMS)]
        if style.form_scaled:
            scaled = (m for m in found if m.lossy and style.form_scaled in m.forms)
            found += [Match(match.start, match.end, aspect=SCALED) for match in list(scaled)]
        taken = {(match.start, match.end) for match in found}
        spelled = [Match(m.start, m.end) for m in as_text if not m.aspect]
        return found + [match for match in spelled if (match.start, match.end) not in taken]
    if style.type == DATE and (day := dates.parse(value, style, language)):
        found = dates.find(value, day, text, folded, language)
        is_stamp = TIMESTAMP.fullmatch(value)
        return (
            [*timestamps.with_times(value, found, text, folded, language), *found]
            if is_stamp
            else found
        )
    if style.type == TIME and times.parse(value):
        return times.find(value, text, folded, language)
    found = texts.find(value, text, folded, language)
    short = texts.shortened(value, style.form)
    # The "-language" of "French-language" belongs to the phrase, since the form drops it.
    if short != value and not any(match.forms for match in found):
        return texts.find(short, text, folded, language) or found
    if style.form in (FIRST_WORD, NUMBER_ALONE) and not found:
        return [Match(*span) for span in occurrences(texts.changed(value, style.form), text)]
    return found if style.type == TEXT else [match._replace(forms=()) for match in found]
