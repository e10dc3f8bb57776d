"""What a corpus shows of writing values out: its list joiners, and its spelling of each value."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mountain.language.holes import SUBJECT
from mountain.language.settings import PARAPHRASED, Settings
from mountain.meaning import Fact
from mountain.phrases import countable, elision
from mountain.text.english import PREPOSITIONS, article_for
from mountain.text.lexicon import is_common_word
from mountain.text.names import label_of
from mountain.text.words import is_unit, plain
from mountain.values import cldr, forms, numbers, times
from mountain.values.style import DATE, EXACT, NUMBER, SYMBOL, TEXT, TIME, WITH_TIME, Style

if TYPE_CHECKING:
    from mountain.language.annotation import Annotation
    from mountain.language.matching import Site
    from mountain.phrases.phrase import Phrase
    from mountain.phrases.uses import Use

# A spelling needs this many uses, and this share of its value's, to replace the input's.
_LEAST, _USUAL = 3, 0.6
_LONGEST_ACRONYM = 4
_REORDERED = 0.2
_DIGITS, _WORDS = re.compile(r"\d+"), re.compile(r"[^\W\d_]+([ _'’-][^\W\d_]+)*")
_IN_TENTHS, _SCALED = re.compile(r"[.,]\d$"), re.compile(r"[^\W\d]| \w+illion")
_BEFORE_AN_ACRONYM = re.compile(r"\b([Aa]n?) ([a-z]{2,4})\b")
_INITIAL = re.compile(r"\b([A-Z])\.")
_WEEKDAY = re.compile(r"(?i)(mon|tues|wednes|thurs|fri|satur|sun)day")
_UNIT = re.compile(r" ?(?:[%‰€£$¥]|°[CF]?)| (?:[kcm]?m[²³]?|k?g|ms|mph|km/h|[KMGT]B|kWh?)(?![\w/])")
# So many names of one kind show whether it takes an article.
_ENOUGH_NAMES = 3


@dataclass
class Spelling:
    """`spellings[slot][value]` is how texts write a value. The slots in `capitals` take a capital
    at the start of a sentence. `joiners` serve where a phrase has none. English says "no" for
    a zero of the slots in `negated`.
    """

    joiners: tuple[str, ...] = ()
    spellings: dict[str, dict[str, str]] = field(default_factory=dict)
    capitals: frozenset[str] = frozenset()
    styles: dict[str, Style] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    negated: frozenset[str] = frozenset()
    # The words whose "a" or "an" is not what their letters suggest: "a usb port", "an led".
    articles: dict[str, str] = field(default_factory=dict)
    # The numbers that are always in words where they open a sentence.
    spelled: frozenset[str] = frozenset()
    # The numbers that are in the input's currency.
    amounts: frozenset[str] = frozenset()
    # The words that lose their last letter before a vowel, and what is left of each: "d'".
    elisions: dict[str, str] = field(default_factory=dict)
    # The slots whose items take "a" by what they are, and whether each known one does.
    countable: dict[str, dict[str, bool]] = field(default_factory=dict)
    # The timestamps whose early hours have a zero. The later ones cannot show it.
    padded: frozenset[str] = frozenset()
    # The sums of money that no text writes with one decimal.
    cents: frozenset[str] = frozenset()
    # The English slots whose "on" has only ever led to a weekday or a date.
    weekdays: frozenset[str] = frozenset()
    # The English slots whose "the" is that of some values, or of common nouns: "the North".
    partly_definite: frozenset[str] = frozenset()
    # The slots that drop an underscore only because other slots do.
    spaced_by_analogy: frozenset[str] = frozenset()
    # The slots of numbers whose texts have copied other values too: "1/2", "unlimited".
    mixed: frozenset[str] = frozenset()
    # Where a list's items stand in a row with no joiner: how late each comes, from -1 to 1.
    places: dict[str, dict[str, float]] = field(default_factory=dict)
    # For an English slot, the last words of the names that never had "the": "Keele University".
    bare_kinds: dict[str, list[str]] = field(default_factory=dict)

    def label(self, slot: str) -> str:
        return self.labels.get(slot) or label_of(slot)

    @classmethod
    def learn(
        cls, annotations: Sequence[Annotation], settings: Settings, language: str
    ) -> Spelling:
        written: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        capitals: dict[str, Counter[bool]] = defaultdict(Counter)
        in_words: dict[str, bool] = {}
        lists = []
        for annotation in annotations:
            draft = annotation.draft
            starts = {sentence.start for sentence in annotation.sentences}
            for position, site in draft.sites.items():
                lists += [site.joiners] if site.joiners else []
                if len(site.facts) > 1 and position in starts and not site.aspect:
                    if (site.facts[0].value or "").islower():
                        capitals[site.facts[0].slot][draft.text[site.start].isupper()] += 1
                elif len(site.facts) > 1 and not (site.aspect or settings.titles):
                    for fact, said in _items(draft.text[site.start : site.end], site):
                        written[fact.slot, fact.value or ""][said] += 1
                elif len(site.facts) <= 1 and not site.aspect:
                    (fact,), said = (
                        site.facts or [Fact(SUBJECT, site.subject)],
                        draft.text[site.start : site.end],
                    )
                    if position not in starts:
                        written[fact.slot, fact.value or ""][said] += 1
                    elif (fact.value or "").isdecimal() and settings.slot(fact.slot).type == NUMBER:
                        words = (
                            cldr.spelled(int(fact.value or ""), language)
                            if said[0].isalpha()
                            else ""
                        )
                        in_words[fact.slot] = (
                            in_words.get(fact.slot, True) and said.lower() == words
                        )
                    elif (fact.value or "").islower():
                        capitals[fact.slot][said[0].isupper()] += 1
        spellings: dict[str, dict[str, str]] = defaultdict(dict)
        for (slot, value), counts in written.items():
            ((usual, count),) = counts.most_common(1)
            style = settings.slot(slot)
            least = max(_LEAST, _USUAL * counts.total() / (1 + settings.titles / 2))
            # A code has no case of its own, so one text can show that NEBEL is "Nebel".
            is_code = style.kind == PARAPHRASED or "all small" in style.form
            is_acronym = usual.isupper() and value.islower() and len(value) <= _LONGEST_ACRONYM
            is_shown = is_acronym or is_code and (usual.istitle() or "_" in value)
            least = counts.total() if is_shown else least
            is_settled = style.type == TEXT and count >= min(
                least, max(_LEAST, _USUAL * counts.total())
            )
            is_settled &= not value.isupper() or "_" in value or is_code
            # A writer whose keyboard lacks an accent shows no spelling.
            is_same = settings.titles and usual == value or usual.isascii() > value.isascii()
            # Many writers retype a title carelessly, so only its first capital or its stops may go.
            is_settled &= not settings.titles or _is_recased(
                forms.write_title(value, {}, language), usual
            )
            # Nor does one who types a name without its capitals, where other names keep theirs.
            is_name = value.istitle() and " " in value and "lower case" not in style.form
            is_settled &= not (is_name and usual.islower() and style.kind != PARAPHRASED)
            is_settled &= _DIGITS.findall(usual) == _DIGITS.findall(value)
            if is_settled and not is_same and usual != forms.write(value, style, "", language):
                spellings[slot][value] = usual
        if all(each.draft.text.islower() for each in annotations):
            capitals.clear()  # Their other sentences get a capital, too.
        capitalised = frozenset(slot for slot, seen in capitals.items() if seen[True] > seen[False])
        # With nothing to go by, a word takes the capital, but not an address or a user's name.
        lower = {s for s, value in written if value.islower() and not _WORDS.fullmatch(value)}
        capitalised |= {slot for slot, _ in written if slot not in lower and slot not in capitals}
        # Titles have commas of their own, and a bare one between two reads as "Austin, Texas".
        lists = [each for each in lists if not settings.titles or each[-1].strip() != ","]
        return cls(
            usual_joiners(lists, ()),
            dict(spellings),
            capitalised,
            _usual_styles(settings),
            _labels(annotations, settings),
            _units(annotations, settings),
            _negated(annotations) if language == "en" else frozenset(),
            _articles(annotations) if language == "en" else {},
            frozenset(filter(in_words.__getitem__, in_words)),
            frozenset(_amounts(annotations)),
            dict(elision.learn(annotations)) if language != "en" else {},
            countable.learn(annotations) if language == "en" and not settings.titles else {},
            _padded(annotations),
            _cents(annotations, settings),
            _weekdays(annotations) if language == "en" else frozenset(),
            _partly_definite(annotations) if language == "en" else frozenset(),
            _spaced_by_analogy(annotations, settings),
            _mixed(written, settings),
            _places(annotations) if not settings.ordered else {},
            _bare_kinds(annotations) if language == "en" else {},
        )


def _mixed(written: Iterable[tuple[str, str]], settings: Settings) -> frozenset[str]:
    counted = ((slot, value) for slot, value in written if settings.slot(slot).type == NUMBER)
    return frozenset(slot for slot, value in counted if numbers.parse(value) is None)


def _places(annotations: Sequence[Annotation]) -> dict[str, dict[str, float]]:
    """Only for the slots whose texts often leave the input's order: "a tactical shooter"."""
    seen: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    moved: dict[str, Counter[bool]] = defaultdict(Counter)
    for site in (site for each in annotations for site in each.draft.sites.values()):
        if site.unit and site.joiners and not "".join(site.joiners).strip():
            given = tuple(fact for fact in site.unit.facts if fact in site.facts)
            moved[site.unit.slot][given != site.facts] += 1
            for at, fact in enumerate(site.facts):
                seen[fact.slot][fact.value or ""].append(2 * at / len(site.joiners) - 1)
    return {
        slot: {value: round(sum(own) / (len(own) + 1), 2) for value, own in seen[slot].items()}
        for slot, counts in moved.items()
        if counts[True] > _REORDERED * counts.total()
    }


def _spaced_by_analogy(annotations: Sequence[Annotation], settings: Settings) -> frozenset[str]:
    spaced = {name for name, slot in settings.slots.items() if "spaces" in slot.form}
    units = (unit for each in annotations for unit in each.draft.source.units)
    shown = {fact.slot for unit in units for fact in unit.facts if "_" in (fact.value or "")}
    return frozenset() if settings.titles else frozenset(spaced - shown)


def _partly_definite(annotations: Sequence[Annotation]) -> frozenset[str]:
    values: dict[tuple[str, bool], set[str | None]] = defaultdict(set)
    for draft in (annotation.draft for annotation in annotations):
        for at, site in draft.sites.items():
            for fact in site.facts[:1]:
                values[fact.slot, draft.words[at - 1 : at] == ["the"]].add(fact.value)
    definite = {slot: own for (slot, has_article), own in values.items() if has_article}
    return frozenset(
        slot
        for slot, own in definite.items()
        if values[slot, False] - own or all(is_common_word(str(each).lower()) for each in own)
    )


def _bare_kinds(annotations: Sequence[Annotation]) -> dict[str, list[str]]:
    names: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for draft in (annotation.draft for annotation in annotations):
        for at, site in draft.sites.items():
            for fact in (each for each in site.facts[:1] if " " in (each.value or "")):
                own, name = names[fact.slot, str(fact.value).rpartition(" ")[2]], str(fact.value)
                own[name] = own.get(name, False) or plain(draft.words[at - 1]) == "the"
    found = defaultdict(list)
    for (slot, kind), own in sorted(names.items()):
        if len(own) >= _ENOUGH_NAMES and not any(own.values()):
            found[slot].append(kind)
    return dict(found)


def _weekdays(annotations: Sequence[Annotation]) -> frozenset[str]:
    found: dict[str, bool] = {}
    for draft in (annotation.draft for annotation in annotations):
        for at, site in draft.sites.items():
            if at and site.facts and draft.words[at - 1] == "on":
                is_day = bool(_WEEKDAY.match(draft.text, site.start))
                is_day |= not {*draft.text[site.start : site.end].split()}.isdisjoint(cldr.MONTHS)
                found[site.facts[0].slot] = found.get(site.facts[0].slot, True) and is_day
    return frozenset(filter(found.__getitem__, found))


def _items(said: str, site: Site) -> Iterator[tuple[Fact, str]]:
    """Of a list, if its joiners part it in only one way."""
    parts = re.split("|".join(map(re.escape, sorted(site.joiners, key=len, reverse=True))), said)
    if all(map(str.strip, site.joiners)) and len(parts) == len(site.joiners) + 1 == len(site.facts):
        yield from zip(site.facts, parts, strict=True)


def _is_recased(title: str, said: str) -> bool:
    """Less all the stops of its initials, or a capital that is no name's: "Eccles cake"."""
    first, space, _ = title.partition(" ")
    is_common = not space or is_common_word(first.rstrip(",").lower())
    lowered = (title[:1].lower() + title[1:], title.lower()) * is_common
    return said in (title, _INITIAL.sub(r"\1", title), *lowered)


def _usual_styles(settings: Settings) -> dict[str, Style]:
    """For the values of a slot that no example has."""
    styles = (
        {DATE: Style(DATE, "{day} {month} {year}"), NUMBER: Style(NUMBER, "####.#")}
        if settings.titles
        else {}
    )
    for kind in (DATE, TIME):
        seen = Counter(
            (s.form, s.form_whole)
            for s in settings.slots.values()
            if s.type == kind and s.form != EXACT
        )
        styles |= {kind: Style(kind, *max(sorted(seen), key=seen.__getitem__))} if seen else {}
    return styles


def _units(annotations: Sequence[Annotation], settings: Settings) -> dict[str, str]:
    """For a plain wording: the signs that nearly always stand by a number, as "£{value}"."""
    frames: dict[str, Counter[str]] = defaultdict(Counter)
    for draft in (annotation.draft for annotation in annotations):
        for site in draft.sites.values():
            if site.unit and not site.aspect and settings.slot(site.unit.slot).type == NUMBER:
                before = draft.text[site.start - 1 : site.start]
                after = _UNIT.match(draft.text, site.end)
                frame = before * is_unit(before or " ") + "{value}" + (after[0] if after else "")
                frames[site.unit.slot][frame] += 1
    usual = {slot: seen.most_common(1)[0] for slot, seen in frames.items()}
    amounts = set(_amounts(annotations))
    return {
        s: frame
        for s, (frame, n) in usual.items()
        if n > 0.9 * frames[s].total() and frame != "{value}" and s not in amounts
    }


def _amounts(annotations: Sequence[Annotation]) -> Iterator[str]:
    for sites in (annotation.draft.sites for annotation in annotations):
        for position in (at for at, site in sites.items() if site.aspect == SYMBOL):
            beside = sites.get(position + 1) or sites.get(position - 1)
            yield from [beside.unit.slot] if beside and beside.unit else ()


def _padded(annotations: Sequence[Annotation]) -> frozenset[str]:
    votes: Counter[str] = Counter()
    for site in (site for each in annotations for site in each.draft.sites.values()):
        if site.facts and site.aspect.startswith(WITH_TIME):
            clock = times.parse(site.facts[0].value or "")
            if clock and clock.hour < 10:
                votes[site.facts[0].slot] += ("{HH}" in site.aspect) - ("{H}" in site.aspect)
    return frozenset(+votes)


def _cents(annotations: Sequence[Annotation], settings: Settings) -> frozenset[str]:
    money, others = set(_amounts(annotations)), set()
    for draft in (annotation.draft for annotation in annotations):
        for site in (site for site in draft.sites.values() if site.unit and site.facts):
            slot, text = site.facts[0].slot, draft.text
            beside = text[site.start - 1 : site.start] + text[site.end : site.end + 2].lstrip()[:1]
            if any(unicodedata.category(sign) == "Sc" for sign in beside):
                money.add(slot)
            if _IN_TENTHS.search(text[site.start : site.end]) or _SCALED.match(text, site.end):
                others.add(slot)
    return frozenset(slot for slot in money - others if settings.slot(slot).type == NUMBER)


def _negated(annotations: Sequence[Annotation]) -> frozenset[str]:
    """The slots that count things, for which English prefers "no stops" to "0 stops"."""
    is_count: dict[str, bool] = {}
    for unit in (unit for each in annotations for unit in each.draft.source.units if unit.copies):
        is_count[unit.slot] = is_count.get(unit.slot, True) and unit.value.isdecimal()
    return frozenset(filter(is_count.__getitem__, is_count))


def _articles(annotations: Sequence[Annotation]) -> dict[str, str]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for annotation in annotations:
        for article, word in _BEFORE_AN_ACRONYM.findall(annotation.draft.text):
            seen[word][article.lower()] += 1
    usual = {word: max(sorted(own), key=own.__getitem__) for word, own in seen.items()}
    return {w: a for w, a in usual.items() if a != article_for(w) and a == article_for(w.upper())}


def _labels(annotations: Sequence[Annotation], settings: Settings) -> dict[str, str]:
    """Names written as one word, such as `petsallowed`, split into the corpus's words."""
    names = [
        name for name in settings.slots if name.isalpha() and name.islower() and 5 < len(name) < 60
    ]
    counts = Counter(word for each in annotations if names for word in each.draft.words)
    labels: dict[str, str] = {}
    for name in names:
        best: dict[int, list[str]] = {0: []} | ({2: ["is"]} if name.startswith("is") else {})
        for end in range(3, len(name) + 1):
            splits = [
                [*words, name[at:end]]
                for at, words in best.items()
                if end - at > 2 and counts[name[at:end]] > 1
            ]
            best |= {end: min(splits, key=len)} if splits else {}
        labels |= {name: " ".join(best[len(name)])} if len(best.get(len(name), ())) > 1 else {}
    return labels


def usual_joiners(lists: Iterable[Sequence[str]], otherwise: Sequence[str]) -> tuple[str, ...]:
    """The joiners of two items, of the middle of more, and of their last; "" if unknown."""
    places: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for joiners in lists:
        # English "an" is restored when the text is finished.
        # "And other" would make each item one of the last one's kind.
        joiners = [re.sub(" (the|other) ", " ", each.replace(" an ", " a ")) for each in joiners]
        places[1].update(joiners[:-1])
        places[0 if len(joiners) == 1 else 2][joiners[-1]] += 1
    two, middle, end = (max(sorted(seen), key=seen.__getitem__, default="") for seen in places)
    if middle.isspace() and not two.isspace():
        middle = ""  # The texts have lost their commas.
    if end.isspace() and not two.isspace():
        end = ""
    is_other = not two and otherwise and end.strip(", ") not in ("", otherwise[2].strip(", "))
    if otherwise and two in ("", otherwise[0]) and not is_other:
        is_alike = not two or two.strip(", ") in otherwise[2] or not two.strip(", ")
        return otherwise[0], middle or otherwise[1], end or (otherwise[2] if is_alike else two)
    if two.isspace() and not middle:
        return two, two, two
    return (
        (two or (end.lstrip(",") if end.strip(", ") else end), middle, end or two)
        if two or end
        else ()
    )


def give_joiners(uses: Mapping[Phrase, Sequence[Use]], phrases: Iterable[Phrase]) -> None:
    """A phrase joins a list as its own examples did, or else as its slot's did under its acts."""
    lists: dict[tuple[str, ...], list[Sequence[str]]] = defaultdict(list)
    for phrase, own in uses.items():
        for use in own:
            # "A platformer with puzzle" is one writer's turn of phrase, and joins no other list.
            words = " ".join(use.joiners).split() if use.tags else ()
            if use.joiners and PREPOSITIONS.isdisjoint(words):
                key, marked = phrase.shape.key, _frame(phrase)
                act = use.unit.act
                # "On Xbox, PC | and Mac" has its "and" in the next phrase.
                is_open = use.tags and use.joiners[-1] == ", " and use.junctures[-1].is_whole
                for name in ((key,), ("", act), (key, act), (key, act, marked))[
                    : 1 if is_open else 4
                ]:
                    lists[name].append(use.joiners)
    known: dict[tuple[str, ...], tuple[str, ...]] = {}
    for phrase in phrases if lists else ():
        key, joiners = phrase.shape.key, tuple[str, ...]()
        act = min(phrase.acts, key=lambda act: (-len(lists.get((key, act), ())), act))
        # An act that offers a choice joins any slot's values with "or".
        of_act = ("", act) if act and (key, act) not in lists else (key, act)
        for name in ((key,), of_act, (key, act, _frame(phrase))):
            if (key, *name) not in known:
                seen = lists.get(name, [])
                is_enough = len(seen) > (2 if joiners and (name != of_act or not act) else 0)
                known[key, *name] = usual_joiners(seen, joiners) if is_enough else joiners
            joiners = known[key, *name] or joiners
        phrase.joiners = joiners


def _frame(phrase: Phrase) -> str:
    """The word before a list shows whether it is of nouns or of words before one."""
    return " ".join(phrase.tokens[: phrase.shape.core[0]][-1:])


def completed(joiners: Sequence[str], usual: Sequence[str], language: str) -> Sequence[str]:
    chosen = joiners or usual
    if chosen and all(chosen):
        return chosen
    standard = cldr.list_joiners(language)
    if not chosen:
        return standard
    # "A lamp and a rug" shows that each item has its article.
    article = " a " if chosen[0].endswith(" a ") else " "
    return chosen[0], standard[1].replace(" ", article), chosen[2]
