"""What each slot is: copied, paraphrased, optional or silent; its type and its form."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import combinations, groupby
from typing import Any

from mountain.language import code_names, silence
from mountain.language.comparisons import numbers_in
from mountain.language.markers import ANSWERS, PERHAPS_MISSING, SURELY_MISSING, normal
from mountain.language.sampling import spread
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, SILENT, TITLE_FORM
from mountain.meaning import Pair
from mountain.text.english import GENDERED, gender_named, is_gender
from mountain.values import codes, forms, measures, texts
from mountain.values.learning import Example, countable, learn_style
from mountain.values.pooling import pooled
from mountain.values.searching import fold, occurrences
from mountain.values.style import (
    DATE,
    EXACT,
    IN_MONTH,
    INFLECTED,
    NO_ARTICLE,
    NUMBER,
    TEXT,
    YEAR,
    Match,
    Style,
)

# Enough uses of a slot to judge it by.
_EXAMPLES = 300
# A slot with no more values than this can have a wording for each.
FEW_VALUES = 12
# Shares of a slot's values that the texts hold: below one it is never copied, and above the other
# it is always copied, slips aside.
_NEVER, _ALWAYS = 0.1, 0.8
_BY_CHANCE, _MOSTLY_CUT = 0.35, 0.7
_A_DATE = len("30th September ")
_CODE = re.compile(r"[^\W\d][\w.-]*")
_WORD = re.compile(r"[^\W\d]+")
# The strongest first, since an item may hold a comma. Dates and thousands are no lists.
_SEPARATORS = {mark: re.compile(re.escape(mark)) for mark in ";|、，"}
_SEPARATORS |= {",": re.compile(r",(?!\d{3})"), "/": re.compile(r"\D/\D")}
_ENGLISH_ARTICLES = ("a", "an", "the")


@dataclass
class _Tally:
    """How often each value of a slot is given, found in some form, and found uninflected."""

    style: Style = Style()
    separator: str = ""
    given: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    exact: Counter[str] = field(default_factory=Counter)
    articles: Counter[str] = field(default_factory=Counter)

    def share(self, counts: Counter[str]) -> float:
        return counts.total() / max(self.given.total(), 1)


def infer_slots(
    pairs: Sequence[Pair], ordered: bool, titles: bool, language: str
) -> dict[str, Any]:
    """The settings `slots`, `currency`, `inflects`, `missing` and `articles`."""
    uses: dict[str, list[Example]] = defaultdict(list)
    for pair in pairs:
        for fact in pair.meaning.facts:
            uses[fact.slot] += [(fact.value, pair.text)] if fact.value else []
    blanks = {name: _blanks(examples) for name, examples in uses.items()}
    tallies = {name: _tally(uses[name], *blanks[name], titles, language) for name in uses}
    # A graph's texts give every part of a value, as an article need not.
    if titles and not any(fact.subject for pair in pairs[:1] for fact in pair.meaning.facts):
        for name, tally in tallies.items():
            is_text = tally.style.type == TEXT
            if more := is_text and _shortenings(spread(sorted(uses[name]), _EXAMPLES)):
                style = replace(tally.style, form=tally.style.form + more)
                tallies[name] = _tally(uses[name], *blanks[name], titles, language, style)
    styles = {name: tally.style for name, tally in tallies.items() if not (ordered or titles)}
    sorted_uses = {name: spread(sorted(uses[name]), _EXAMPLES) for name in styles}
    for name, style in pooled(styles, sorted_uses, language).items():
        tallies[name] = _tally(uses[name], *blanks[name], titles, language, style)
    shares = sorted(t.share(t.found) for t in tallies.values() if t.share(t.found) >= _NEVER)
    # Where texts leave much unsaid, one slot's absence from them shows nothing.
    thorough = bool(shares) and not titles and shares[len(shares) // 2] >= _ALWAYS
    slots: dict[str, Any] = {}
    inflects = ""
    for name in _usual_order(pairs):
        tally, values = tallies[name], Counter(normal(value) for value, _ in uses[name])
        slot = _kind(tally, values, ordered, titles, thorough)
        if tally.given and tally.share(tally.found) < _NEVER and not ordered:
            # A date that no text says may be the day of writing, however much else goes unsaid.
            is_dated = tally.style.type == DATE and not titles
            slot |= silence.of_uncopied(name, values, pairs, thorough or is_dated, language)
        if values["no"] and not ordered:
            slot["unsaid"] = silence.unsaid_answers(name, pairs, language)
        if tally.style.type == NUMBER and slot["kind"] == COPIED and not (ordered or titles):
            slot["unsaid"] = ["0"] * silence.is_zero_unsaid(
                name, tally.style, pairs, slots, language
            )
        is_unfound = slot["kind"] == PARAPHRASED and not tally.found.total()
        if language != "en" and is_unfound and not inflects and silence.is_inflection(name, pairs):
            slot, inflects = slot | {"kind": SILENT, "never_copied": []}, name
        is_unnamed = tally.share(tally.found) < _NEVER or not GENDERED.keys().isdisjoint(values)
        if language == "en" and is_gender(name) and is_unnamed:
            # Pronouns say it, and they belong to the phrases of other slots.
            slot |= {"kind": SILENT, "never_copied": []} if _has_pronouns(uses[name]) else {}
        sized = (n for value, n in values.items() if measures.size(value) is not None)
        numeric = tally.style.type != TEXT or not titles and sum(sized) > _ALWAYS * values.total()
        numeric &= slot["kind"] != OPTIONAL
        is_measured = numeric and tally.style.type in (NUMBER, TEXT)
        slots[name] = {
            **asdict(tally.style),
            **slot,
            "scale": "numeric" if numeric and not ordered else "",
            "unit": measures.usual_unit(v for v, _ in uses[name] if is_measured),
            "separator": tally.separator,
            "name_words": [] if titles else _name_words(value for value, _ in uses[name]),
            "not_missing": sorted(blanks[name][0]),
        }
    coded = [
        name
        for name, tally in tallies.items()
        if slots[name]["kind"] == PARAPHRASED
        or slots[name].get("never_copied")
        and tally.style.type == TEXT
    ]
    named = code_names.learn(pairs, coded) if not (ordered or titles) else {}
    for name, tally in tallies.items() if not (ordered or titles) else ():
        is_closed = tally.given.total() >= 2 * len(tally.given) and tally.style.type == TEXT
        if is_closed and (names := code_names.of_items(pairs, name, tally.separator, language)):
            named[name] = names
    for name, names in named.items():
        slots[name] |= {"kind": COPIED, "never_copied": [], "names": names}
    for name, slot in slots.items() if inflects else ():
        # A word that agrees with it cannot be copied as it is.
        if slot["kind"] == PARAPHRASED:
            slot["never_copied"] = sorted({normal(value) for value, _ in uses[name]})
    currency = next((name for name in slots if _is_in_signs(uses[name], language)), "")
    if currency:
        # Its sign belongs to the phrase of each amount.
        slots[currency] |= {"kind": SILENT, "never_copied": [], "constant": "", "unsaid": []}
    swallowed = sum((tally.articles for tally in tallies.values()), Counter[str]())
    articles = _ENGLISH_ARTICLES if language == "en" else [a for a, n in swallowed.items() if n > 1]
    return {
        "slots": slots,
        "currency": currency,
        "inflects": inflects,
        "missing": sorted({mark for _, unsaid in blanks.values() for mark in unsaid}),
        "articles": sorted(articles),
    }


def _is_in_signs(examples: Sequence[Example], language: str) -> bool:
    sample = spread(examples, _EXAMPLES)
    signed = sum(bool(codes.signs_of(value, text, language)) for value, text in sample)
    return signed > max(1, len(sample) / 2)


def _name_words(values: Iterable[str]) -> list[str]:
    """First and last words that a slot's names share, and that show their kind: "Lake"."""
    names = [words for value in set(values) if len(words := value.split()) > 1]
    counts = Counter(word for words in names for word in (words[0], words[-1]) if word.istitle())
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:FEW_VALUES]
    return sorted(word for word, count in ranked if count > max(1, len(names) / 30))


def _has_pronouns(examples: Sequence[Example]) -> bool:
    said = (
        GENDERED.get(w) == gender_named(v)
        for v, text in spread(examples, _EXAMPLES)
        for w in _WORD.findall(text.lower())
        if w in GENDERED
    )
    return sum(said) > min(len(examples), _EXAMPLES) / 2


def _blanks(examples: Sequence[Example]) -> tuple[set[str], set[str]]:
    """The marks of an empty cell that the texts say, so that they are values; and the others."""
    said: dict[str, list[bool]] = defaultdict(list)
    for value, text in examples:
        if value in PERHAPS_MISSING or value in SURELY_MISSING:
            pattern = rf"(?<![\w-]){re.escape(value)}(?![\w-])"
            said[value].append(value in PERHAPS_MISSING and bool(re.search(pattern, text)))
    values = {value for value, found in said.items() if 2 * sum(found) > len(found)}
    return values, said.keys() - values


def _tally(
    examples: Sequence[Example],
    said: set[str],
    unsaid: set[str],
    titles: bool,
    language: str,
    style: Style | None = None,
) -> _Tally:
    words = [each for each in examples if normal(each[0]) not in ANSWERS and each[0] not in unsaid]
    distinct = len({value for value, _ in words})
    words = list(spread(sorted(words), _EXAMPLES + 10 * min(distinct, 5 * FEW_VALUES)))
    tally = _Tally(separator=_separator(words, titles))
    if tally.separator:
        words = [(p.strip(), text) for value, text in words for p in value.split(tally.separator)]
        words = [each for each in words if each[0]]
    tally.style = style or learn_style(spread(words, _EXAMPLES), language, titles)
    if titles and tally.style.type == TEXT and not style:
        lower = ", lower case" * ("lower case" in tally.style.form)
        tally.style = replace(tally.style, form=TITLE_FORM + lower)
    for value, text in countable(words) if tally.style.type == NUMBER else words:
        key, found = normal(value), forms.find(value, tally.style, text, fold(text), language)
        if tally.style.type != TEXT:
            found = [m for m in found if _is_said(m, tally.style, text)]
        tally.given[key] += 1
        tally.found[key] += bool(found)
        tally.exact[key] += any(match.aspect != INFLECTED for match in found)
        if found and found[0].aspect == NO_ARTICLE:
            tally.articles[texts.article_of(value).strip().casefold()] += 1
    return tally


def _shortenings(examples: Sequence[Example]) -> str:
    """Texts have "Rye" for "Rye, New York", and "commune" for "Communes of France"."""
    found = ""
    for name in texts.SHORTENINGS:
        ways = [
            [
                bool(occurrences(fold(texts.changed(value, TITLE_FORM + more)), fold(text)))
                for more in ("", name)
            ]
            for value, text in examples
            if texts.changed(value, name) != value
        ]
        cut = sum(is_short and not is_whole for is_whole, is_short in ways)
        found += f", {name}" * (cut >= max(3, _MOSTLY_CUT * len(ways)))
    return found


def _is_said(match: Match, style: Style, text: str) -> bool:
    """A year alone says its date, unless it ends some other date."""
    if match.aspect == YEAR or match.aspect.startswith(IN_MONTH):
        return not any(map(str.isdigit, text[max(match.start - _A_DATE, 0) : match.start]))
    return not match.lossy or not set(match.forms).isdisjoint(style.forms)


def _separator(examples: Sequence[Example], titles: bool) -> str:
    """A mark, if texts hold the parts of the values that have it and seldom the whole."""
    for mark, pattern in _SEPARATORS.items():
        if titles and mark in ",/":
            continue  # "Paris, Texas" is one title.
        lists = [(fold(value), fold(text)) for value, text in examples if pattern.search(value)]
        whole = sum(bool(occurrences(value, text)) for value, text in lists)
        in_parts = sum(
            all(occurrences(part.strip().replace("_", " "), text) for part in value.split(mark))
            for value, text in lists
        )
        # One value shows a list only by a mark that has no other use, and a word in its place.
        is_joined = any(value.replace(mark, ",") not in text for value, text in lists)
        is_shown = len(lists) > (mark in ",/" or not is_joined)
        if is_shown and (in_parts > 2 * whole or _are_lists_of_codes(examples, mark, whole)):
            return mark
    return ""


def _are_lists_of_codes(examples: Sequence[Example], mark: str, whole: int) -> bool:
    """No text has such a value, and the same few parts come in several mixes."""
    values = {value for value, _ in examples}
    parts = Counter(part.strip() for value in values for part in value.split(mark))
    return not whole and parts.total() >= 2 * len(parts) and all(map(_CODE.fullmatch, parts))


def _kind(
    tally: _Tally, values: Counter[str], ordered: bool, titles: bool, thorough: bool
) -> dict[str, Any]:
    answers = sorted(value for value in values if value in ANSWERS)
    words, total = list(tally.given), tally.given.total()
    if not total:
        return {"kind": PARAPHRASED if answers else COPIED, "never_copied": answers}
    found, exact = tally.share(tally.found), tally.share(tally.exact)
    if found < _NEVER and ordered:
        return {"kind": OPTIONAL, "type": TEXT, "form": EXACT, "form_whole": "", "form_from": []}
    is_text = tally.style.type == TEXT and not tally.separator
    closed = len(words) <= FEW_VALUES and total >= 2 * len(words)
    inflected = len(words) <= FEW_VALUES and exact < found / 2 and " " not in "".join(words)
    translated = total >= 8 * len(words) and exact < 0.5 and found < _NEVER
    # However seldom each comes, a code such as `out_of_range` is not for the reader.
    coded = (
        thorough
        and exact < 0.5
        and all(map(_CODE.fullmatch, words))
        and 1 < len(words) <= 5 * FEW_VALUES
    )
    # A few small numbers, such as grades, turn up in texts by chance.
    is_graded = closed and tally.style.type == NUMBER and thorough and found < _BY_CHANCE
    reworded = (is_text or found < _NEVER or is_graded) and (
        inflected
        or translated
        or coded
        and is_text
        or closed
        and exact < (_ALWAYS / 3 if titles else _ALWAYS)
    )
    # A code such as VAR, in a slot whose other values are copied. One miss may be a slip.
    uncopied = [
        value
        for value in words
        if (is_graded or tally.found[value] < _NEVER * tally.given[value])
        and (reworded or (exact > _ALWAYS and (ordered or tally.given[value] > 1) and is_text))
        and (reworded or not numbers_in(value))
        and tally.given[value] > (not reworded and not ordered)
        and (reworded or len(words) <= 5 * FEW_VALUES)
    ]
    return {"kind": PARAPHRASED if reworded else COPIED, "never_copied": sorted(answers + uncopied)}


def _usual_order(pairs: Sequence[Pair]) -> list[str]:
    """All slots, each after those that inputs mostly put before it."""
    orders = Counter(
        tuple(dict.fromkeys(fact.slot for fact in facts))
        for pair in pairs
        for _, facts in groupby(pair.meaning.facts, key=lambda fact: fact.group)
    )
    before: Counter[tuple[str, str]] = Counter()
    for order, count in orders.most_common(200):
        before.update(dict.fromkeys(combinations(order[:40], 2), count))
    earlier = Counter(second for (first, second), n in before.items() if n > before[second, first])
    slots = dict.fromkeys(slot for order in orders for slot in order)
    return sorted(slots, key=earlier.__getitem__)
