"""One habit for slots of one kind: a slot with few examples writes its values as its kin do."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from mountain.text.english import singular
from mountain.text.names import label_of
from mountain.text.words import is_unit
from mountain.values import forms, numbers
from mountain.values.learning import Example, learn_style
from mountain.values.searching import fold, occurrences
from mountain.values.style import EXACT, NUMBER, TEXT, Style

# A slot with more examples than this has shown its own habit.
_FEW_EXAMPLES = 40
_CENTS = re.compile(r"-?\d{1,3}\.\d\d")
_IDENTIFIER = re.compile(r"(?i)user|login|handle|name|host|file|table|branch|key|(\b|_)id\b")
_MONEY, _GROUPED = "money", 1000


def pooled(
    styles: Mapping[str, Style], examples: Mapping[str, Sequence[Example]], language: str
) -> dict[str, Style]:
    """The new style of each slot whose examples its kin's style writes as well as its own does."""
    kin: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, style in styles.items():
        sign = _sign(examples[name], style, language) if style.type == NUMBER else ""
        if style.type != TEXT and (sign or style.type != NUMBER):
            kin[style.type, sign].append(name)
    found = {}
    for names in (each for each in kin.values() if len(each) > 1):
        few = [name for name in names if len(examples[name]) <= _FEW_EXAMPLES]
        together = [each for name in names for each in examples[name][:_FEW_EXAMPLES]]
        usual = learn_style(together, language) if few else Style()
        for name in few:
            own = styles[name]
            shared = replace(usual, minus=own.minus, dates=own.dates or usual.dates)
            before, after = (_hits(examples[name], each, language) for each in (own, shared))
            if usual.type == own.type and after >= max(before, 1):
                found[name] = shared
    for name in kin.get((NUMBER, _MONEY), ()) if language == "en" else ():
        style = found.get(name, styles[name])
        if style.is_exact and all(_CENTS.fullmatch(value) for value, _ in examples[name]):
            # A program that sends 165.0 means the same sum as a sheet's 165.00.
            found[name] = replace(style, form="####.00", form_from=((_GROUPED, "#,###.00"),))
        elif grouped := _in_thousands(style, examples[name]):
            found[name] = grouped
    if language == "en" and any(each.form.startswith("#,") for each in styles.values()):
        for name in styles.keys() - found.keys():
            last = label_of(name).split()[-1:]
            is_count = styles[name].type == NUMBER and any(singular(w) != w for w in last)
            if is_count and (grouped := _in_thousands(styles[name], examples[name])):
                found[name] = grouped
    return found | dict(_codes_of_one_kind(styles, examples))


def _codes_of_one_kind(
    styles: Mapping[str, Style], examples: Mapping[str, Sequence[Example]]
) -> Iterator[tuple[str, Style]]:
    """A slot whose values had no underscore drops it, as one does that shares its values.

    Where inputs have such codes, a slot of a few plain words has them too, unless it names things.
    """
    values = {name: {value for value, _ in examples[name]} for name in styles}
    spaced = {value for name in styles if "spaces" in styles[name].form for value in values[name]}
    for name, style in styles.items():
        joined = "".join(values[name])
        is_closed = len(examples[name]) >= 2 * len(values[name])
        are_codes = bool(spaced) and is_closed and joined.isalpha() and joined.islower()
        are_codes &= not _IDENTIFIER.search(name)
        is_unshown = style.type == TEXT and style.form in (EXACT, "capitals") and "_" not in joined
        if is_unshown and (are_codes or not spaced.isdisjoint(values[name])):
            yield name, replace(style, form="spaces" + ", capitals" * (style.form != EXACT))


def _in_thousands(style: Style, examples: Sequence[Example]) -> Style | None:
    """Sums and counts that were all too small to show it are grouped once they are larger."""
    sums = [each for value, _ in examples if (each := numbers.parse(value))]
    is_plain = style.is_exact or style.form.startswith("####.") and not style.form_from
    if not is_plain or any(abs(each.number) >= _GROUPED for each in sums):
        return None
    has_cents = any("." in each.digits for each in sums)
    has_cents &= style.is_exact or style.form.endswith("00") and not style.form_whole
    return replace(style, form_from=((_GROUPED, "#,###.00" if has_cents else "#,###.#"),))


def _sign(examples: Sequence[Example], style: Style, language: str) -> str:
    """The currency's, or the like, that mostly stands beside a number."""
    signs: Counter[str] = Counter()
    for value, text in examples[:_FEW_EXAMPLES]:
        for match in forms.find(value, style, text, fold(text), language)[:1]:
            beside = text[match.start - 1 : match.start] + text[match.end : match.end + 2]
            sign = next(filter(is_unit, beside), "")
            signs[_MONEY if sign and unicodedata.category(sign) == "Sc" else sign] += 1
    return max(sorted(signs), key=signs.__getitem__, default="")


def _hits(examples: Sequence[Example], style: Style, language: str) -> int:
    """In characters, since a date without its year is found in one that has it."""
    written = ((forms.write(value, style, "", language), text) for value, text in examples)
    return sum(len(said) for said, text in written if said and occurrences(fold(said), fold(text)))
