"""From the decoder's steps to finished text: values go into their holes, in their forms."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.markers import normal
from mountain.language.settings import Settings
from mountain.language.source import Source, Unit
from mountain.language.traits import starts_with_vowel
from mountain.meaning import Fact
from mountain.phrases import agreement, countable, qualifiers, tense
from mountain.phrases.banning import banned_in
from mountain.phrases.genders import GENDER, NEUTER, PRONOUNS
from mountain.phrases.model import Model
from mountain.phrases.phrase import NO_FRAME, SAME, slot_in
from mountain.phrases.saying import Saying
from mountain.phrases.spelling import completed
from mountain.phrases.titles import Naming, roles_in
from mountain.result import Mention
from mountain.text.english import (
    DETERMINERS,
    FEMININE,
    FUNCTION_WORDS,
    PREPOSITIONS,
    is_noun_like,
    is_place_with_article,
    is_relative_day,
    singular,
)
from mountain.text.finishing import MOST_MODIFIERS, Value, lay_out
from mountain.text.lexicon import is_adjective, is_counted, is_name, is_past, with_names
from mountain.text.nationalities import nationality
from mountain.text.words import COMMA, GLUE, bare, is_glued, is_stop, plain, split
from mountain.values import dates, forms, numbers, texts
from mountain.values.numbers import WORDS
from mountain.values.searching import fold
from mountain.values.style import ADJECTIVE, DATE, NUMBER, PRACTITIONER, SYMBOL, TEXT, Style

_ONE_DECIMAL = re.compile(r"[\d., ]+[.,]\d")
_NTH_OF = re.compile(r"\d\d?(st|nd|rd|th) of [A-Z]")
# "Studio 4", "Gate B".
_NUMBERED = re.compile(r"[A-Z][a-z]+ (\d+[A-Z]?|[A-Z]\d*)")
_LED_BY_ITS_KIND = re.compile(r"(?:Lake|Loch|Mount) ([A-Z]\w+)")
_INDEFINITE, _MINUS = ("a", "an"), ("-", "−")
# These keep their "a" before a plural.
_QUANTIFIERS = frozenset(("few", "many"))
# An office has no article after these.
_IN_OFFICE = [[verb, "as"] for verb in ("served", "serves", "worked", "works")]
_IN_WORDS = Style(NUMBER, WORDS, form_from=((100, "exact"),))


@dataclass(frozen=True, slots=True)
class Text:
    """`spans[i]` is where saying i stands."""

    text: str
    mentions: tuple[Mention, ...]
    spans: tuple[tuple[int, int], ...]
    warnings: tuple[str, ...]
    is_banned: bool


@dataclass
class _Page:
    """Each of `voices` is a fact, and the first and last of its words."""

    words: list[str | Value] = field(default_factory=list)
    voices: list[tuple[Fact, int, int]] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)
    roles: dict[str, set[str]] = field(default_factory=dict)
    naming: Naming | None = None

    def add_value(self, value: Value, facts: Sequence[Fact]) -> None:
        self.voices += [(fact, len(self.words), len(self.words)) for fact in facts]
        self.words.append(value)


class Writer:
    def __init__(self, model: Model, language: str) -> None:
        self._model, self._settings, self._language = model, model.settings, language
        self._spelling = model.spelling

    def write(self, source: Source, sayings: Sequence[Saying]) -> Text:
        page, extents = _Page(roles=roles_in(source.units)), list[tuple[int, int]]()
        if page.roles:
            page.naming = Naming(source.units, page.roles, self._model.titles.surnamed)
        for saying in (
            agreement.inflected(sayings, self._model.junctions.verbs, self._spelling.negated)
            if self._language == "en"
            else sayings
        ):
            if saying.unit.situation.is_past:
                saying = tense.in_past(saying, self._model.junctions.verbs)
            elif saying.unit.subject and self._language == "en":
                saying = tense.of_the_dead(saying)
            if self._settings.titles and _qualifies(saying, sayings[len(extents) + 1 :]):
                saying = replace(saying, frame=saying.frame._replace(head=SAME))
            start = len(page.words)
            self._add(page, saying)
            extents.append((start, len(page.words)))
        text, spans = lay_out(page.words, self._language, self._spelling.articles)
        mentions = [
            Mention(fact, spans[first][0], spans[last][1]) for fact, first, last in page.voices
        ]
        for part, whole in source.included:
            for mention in [each for each in mentions if each.fact == whole and part.value]:
                start = fold(text).find(fold(part.value or ""), mention.start, mention.end)
                mentions += (
                    [Mention(part, start, start + len(part.value or ""))] if start >= 0 else []
                )
        places = tuple((spans[a][0], spans[b - 1][1]) if b > a else (0, 0) for a, b in extents)
        is_banned = bool(banned_in(page.words, self._settings.banned))
        return Text(text, tuple(mentions), places, tuple(page.warnings), is_banned)

    def _add(self, page: _Page, saying: Saying) -> None:
        agreeing = self._agreeing(saying.unit) if self._settings.agreement else {}
        if self._language == "en" and saying.unit.situation[GENDER] == "female":
            agreeing = {**FEMININE, **agreeing}
        starts, copied = [], False
        for position, word in enumerate(saying.words):
            starts.append(len(page.words))
            if not position and (pronoun := self._pronoun(saying)):
                page.words.append(pronoun)
            elif isinstance(word, Hole):
                copied |= not word.slot
                self._fill(page, word, saying, saying.words[position + 1 : position + 2])
            else:
                page.words.append(agreeing.get(word, word))
        starts.append(len(page.words))
        first, last = (starts[edge] for edge in saying.core)
        if not copied and last > first:
            page.voices += [(fact, first, last - 1) for fact in saying.unit.facts]
        page.voices += [
            (fact, starts[0], starts[-1] - 1) for unit in saying.also for fact in unit.facts
        ]

    def _pronoun(self, saying: Saying) -> str:
        """An article names its subject in full only once."""
        first, second, *_ = (*saying.words, "")
        is_again = self._settings.titles and first == Hole(self._settings.subject) != Hole()
        is_alone = isinstance(second, str) and second.isalpha() and self._language == "en"
        gender = str(saying.unit.situation[GENDER]) if is_again and is_alone else ""
        return PRONOUNS[gender][0] if gender in PRONOUNS and gender != NEUTER else ""

    def _fill(self, page: _Page, hole: Hole, saying: Saying, following: Sequence[Word]) -> None:
        unit = saying.unit
        if unit.joiner and not hole.slot:
            page.add_value(
                Value(unit.joiner.join(f.value or "" for f in unit.facts), hole.glued), unit.facts
            )
            return
        facts = _facts_in(hole, unit)
        items = self._items(facts)
        may_take_article = not hole.aspect and self._language == "en"
        # "Chicago, United States".
        may_take_article &= list(saying.words[:2]) != [COMMA, hole] or bool(hole.slot or following)
        may_take_article = may_take_article and _stands_alone(page.words, following)
        may_take_article &= saying.frame.noun not in (singular(str(word)) for word in following)
        joiners = (
            completed(saying.joiners, self._spelling.joiners, self._language)
            if len(items) > 1
            else ()
        )
        if joiners and not joiners[0].strip():
            places = self._spelling.places.get(facts[0].slot, {})
            items = sorted(items, key=lambda item: places.get(item[0].value or "", 0))
        self._fit_lead(page, hole, saying, following, facts)
        glued = hole.glued
        articles = self._articles([item[0] for item in items], hole, page, following, joiners)
        articles *= len(items) > 1 or _is_head(saying)
        if self._language == "en" and page.words[-1:] in (["no"], ["without"]):
            joiners = [joiner.replace(" and ", " or ") for joiner in joiners]
        if saying.frame is NO_FRAME and self._settings.slot(unit.slot).type == NUMBER:
            joiners = [countable.without_article(joiner) for joiner in joiners]
        if glued and page.words and _is_currency(sign := page.words[-1]):
            # "£9 or £12".
            joiners = [each + bare(str(sign)) * each.endswith(" ") for each in joiners]
        years = self._years(items) if self._language == "en" and len(items) > 1 else []
        for index, item in enumerate(items):
            is_last = index == len(items) - 1
            if index:
                joiner = joiners[0 if len(items) == 2 else 1 + is_last]
                joiner = countable.without_article(joiner) if articles else joiner
                page.words += [word for word, _, _ in split("." + joiner, 1)]
                glued = not joiner[-1:].isspace()
            # Of nouns in a row, only the last is a plural.
            is_apart = is_last or joiners[0 if len(items) == 2 else 1].strip()
            said = self._written(item[0], hole.aspect if is_apart else "", page)
            if self._settings.titles:
                rest = saying.words[saying.core[1] :] if is_last and not hole.slot else ()
                said = _without_overlap(page.words, said, rest)
            if page.naming and not hole.aspect:
                said = page.naming.name(said, item[0].value or "", _ends_in_a_noun(page.words))
            if item[0].slot in self._spelling.spelled and not hole.aspect and _opens(page.words):
                said = forms.write(item[0].value or "", _IN_WORDS, "", self._language) or said
            said = years[index] if years and not is_last else said
            is_open = may_take_article and not glued and not (years and index)
            is_kind = unit.subject and not index and not said[:1].isdigit()
            is_kind = is_kind and _names_a_kind(page.words, hole, following, saying)
            if is_kind or is_open and self._takes_article(item[0], saying, page):
                page.words.append("the")
            elif articles and articles[index] and page.words[-1] not in _INDEFINITE:
                page.words.append("a")
            said, glued = self._glued(page, said, glued, hole, following)
            capital = item[0].slot in self._spelling.capitals or said != item[0].value
            head = said if is_apart else self._written(items[-1][0], hole.aspect, page)
            is_bare = not articles[index] if articles else not index and _takes_no_a(head, saying)
            said, glued = _after_a_sign(page, said, item[0]) if glued and said else (said, glued)
            modifiers = _modifiers(page.words) if is_bare and not articles else 0
            value = Value(said, glued, capital, is_bare, modifiers)
            page.add_value(value, () if hole.slot else item)
            if not hole.slot and any(fact.qualifiers for fact in item):
                lead = list(takewhile(lambda word: word != hole, saying.words))
                self._qualify(page, item, len(items) > 1, lead)

    def _items(self, facts: Sequence[Fact]) -> list[list[Fact]]:
        """One title is one thing, however many statements name it."""
        if not self._settings.titles:
            return [[fact] for fact in facts]
        items = qualifiers.in_order_of_time(facts)
        return self._distinct(items) if len(items) > 1 else items

    def _fit_lead(
        self,
        page: _Page,
        hole: Hole,
        saying: Saying,
        following: Sequence[Word],
        facts: Sequence[Fact],
    ) -> None:
        """The "on", "in" or "the" that was written last may not suit this value."""
        if self._language == "en" and not hole.aspect and page.words[-1:] in (["on"], ["in"]):
            page.words[-1] = _before_a_date(facts[0], self._settings) or page.words[-1]
        is_day = facts and facts[0].slot in self._spelling.weekdays
        if (
            is_day
            and page.words[-1:] in (["on"], ["at"])
            and is_relative_day(self._written(facts[0], "", page))
        ):
            page.words.pop()
        if (
            page.words[-1:] == ["the"]
            and not hole.aspect
            and self._is_bare(saying, following)
            and not hole.slot
        ):
            page.words.pop()

    def _glued(
        self, page: _Page, said: str, glued: bool, hole: Hole, following: Sequence[Word]
    ) -> tuple[str, bool]:
        """The value as it meets its neighbours, and whether it is joined to the one before."""
        if hole.aspect == SYMBOL and said.isalpha():
            said = " " * glued + said + " " * any(w == Hole(glued=True) for w in following)
        follows_value = any(isinstance(word, Value) for word in page.words[-1:])
        glued |= said.partition(" ")[0] == "%" and self._language == "en" and follows_value
        short = self._spelling.elisions.get(str(page.words[-1])) if page.words else None
        if short and not glued and starts_with_vowel(said):
            page.words[-1], glued = short, True
        return said, glued

    def _is_bare(self, saying: Saying, following: Sequence[Word]) -> bool:
        """ "The North" teaches no "the India", while "the Rhine" does teach "the Jordan"."""
        unit = saying.unit
        name = (unit.facts[0].value or "") if unit.facts else ""
        is_led = _is_led_by_its_kind(name)
        if unit.slot not in self._spelling.partly_definite and not is_led:
            return False
        is_whole = _is_head(saying) or saying.frame.subject == f"{{{unit.slot}}}"
        is_country = bool(nationality(name)) and not is_place_with_article(name)
        is_of_kind = name.rpartition(" ")[2] in self._spelling.bare_kinds.get(unit.slot, ())
        is_bare = is_country or is_of_kind and " of " not in name
        is_bare |= bool(_NUMBERED.fullmatch(name)) or is_led
        return is_bare and is_whole and _stands_alone((), following)

    def _articles(
        self,
        facts: Sequence[Fact],
        hole: Hole,
        page: _Page,
        following: Sequence[Word],
        joiners: Sequence[str],
    ) -> list[bool]:
        """Whether each takes "a"; empty unless each is a noun phrase of its own."""
        known = self._spelling.countable.get(facts[0].slot) if facts else None
        if not (known and page.words and all(map(str.strip, joiners))) or hole.aspect or hole.glued:
            return []
        before = page.words[: -1 if page.words[-1] in _INDEFINITE else None]
        is_alone = _stands_alone(before, following)
        return [countable.takes_article(fact.value or "", known) for fact in facts] * is_alone

    def _years(self, items: Sequence[list[Fact]]) -> list[str]:
        """Titles that differ only in their years share a name: "the 1996 and 2000 Games"."""
        facts = [fact for item in items for fact in item]
        found = [texts.OF_A_YEAR.fullmatch(fact.value or "") for fact in facts]
        names = {each and each[2] for each in found}
        is_shared = len(names) == 1 and len(facts) == len(items) and self._settings.titles
        is_shared &= not any(fact.qualifiers for fact in facts)
        return [each[1] for each in found if each and is_shared and each[2].endswith("s")]

    def _distinct(self, items: Sequence[list[Fact]]) -> list[list[Fact]]:
        """Two titles that are written alike are said once, and "civil engineer" says "engineer".

        That holds of what someone is, and not of names: a "super featherweight" class is another.
        """
        is_kind = items[0][0].slot in self._model.titles.counted
        said = [self._written(item[0], "", _Page()) for item in items]
        alike: dict[str, list[Fact]] = {}
        for index in sorted(range(len(items)), key=lambda index: -len(said[index])):
            own = said[index]
            may_be_part = is_kind and own.islower() or own.isdigit()
            is_part = may_be_part and not items[index][0].qualifiers
            whole = next((each for each in alike if is_part and each.endswith(" " + own)), own)
            alike.setdefault(whole, []).extend(items[index])
        return [alike[each] for each in dict.fromkeys(said) if each in alike]

    def _takes_article(self, fact: Fact, saying: Saying, page: _Page) -> bool:
        titles, is_subject = self._model.titles, fact.slot == self._settings.subject
        title = self._shortened(fact)
        roles = page.roles.get(fact.value or "", set())
        if self._settings.titles and titles.takes_article(title, fact.slot, is_subject, roles):
            return page.words[-2:] not in _IN_OFFICE or len(saying.unit.facts) > 1
        before = str(page.words[-1]) if page.words else ""
        if self._settings.slot(fact.slot).type == DATE:
            is_open = before in PREPOSITIONS or before and "the" not in page.words[-3:]
            return bool(is_open and _NTH_OF.match(self._written(fact, "", _Page())))
        is_object = before in PREPOSITIONS or before.isalpha() and _is_head(saying)
        is_object |= before in ("is", "was") and saying.frame is NO_FRAME  # A plain wording's.
        is_object |= before == COMMA and len(saying.unit.facts) > 2
        is_whole = is_object or _opens(page.words) and saying.frame.subject == f"{{{fact.slot}}}"
        return is_whole and is_place_with_article(
            self._written(fact, "", _Page()).replace("_", " ")
        )

    def _qualify(
        self, page: _Page, statements: Sequence[Fact], is_listed: bool, lead: Sequence[Word]
    ) -> None:
        last, frames, english = None, self._model.frames, self._language == "en"
        for piece in qualifiers.in_words(
            statements, frames, self._settings, english, is_listed, lead
        ):
            if isinstance(piece, str):
                page.words.append(piece)
            elif isinstance(last, Fact):  # Said by the same words as the one before.
                page.voices.append((piece, len(page.words) - 1, len(page.words) - 1))
            else:
                is_none = piece.value == "0" and piece.slot in self._model.frames
                said = "no" if is_none else qualifiers.year_alone(piece)
                page.add_value(Value(said or self._written(piece, "", page)), [piece])
            last = piece

    def _written(self, fact: Fact, aspect: str, page: _Page) -> str:
        value, slot, titles = (
            fact.value or "",
            self._settings.slot(fact.slot),
            self._settings.titles,
        )
        if aspect not in (ADJECTIVE, PRACTITIONER) and (
            spelled := self._spelling.spellings.get(fact.slot, {}).get(value)
        ):
            return texts.in_aspect(spelled, aspect)
        if (
            titles
            and not aspect
            and (slot.type == TEXT or forms.level(value, slot, self._language) is None)
        ):
            return self._model.titles.in_text(
                forms.write_title(self._shortened(fact), self._spelling.styles, self._language),
                fact.slot,
                fact.slot in self._copied or fact.slot in (SUBJECT, *self._model.titles.common),
            )
        if fact.slot not in self._settings.slots and not value.isdigit():
            usual = (
                forms.write(value, style, "", self._language)
                for style in self._spelling.styles.values()
            )
            return next(filter(None, usual), value)
        if fact.slot in self._spelling.padded:
            aspect = aspect.replace("{H}", "{HH}")
        said = forms.write(value, slot, aspect, self._language)
        if said and self._language == "en" and "lower case" in slot.form and not titles:
            said = with_names(said, value)
        if said and said.islower() and self._is_proper(said, fact.slot):
            said = said.title()
        if said and fact.slot in self._spelling.cents and _ONE_DECIMAL.fullmatch(said):
            said += "0"
        if slot.type == NUMBER and not titles and numbers.parse(value) is None:
            said = said if fact.slot in self._spelling.mixed else None
        if "_" in value and fact.slot in self._spelling.spaced_by_analogy:
            page.warnings[f"no example of {fact.slot} has an underscore; it is a space here"] = None
        if said is None:
            why = forms.misfit(value, slot, self._language)
            page.warnings[f"{fact} {why}; it is copied as it is"] = None
            said = texts.changed(value, "spaces, " + slot.form) if slot.names else None
        return (
            forms.write_title(value, {}, self._language)
            if titles and said == value
            else said or value
        )

    def _shortened(self, fact: Fact) -> str:
        """With no example to go by, a `language` is not called one again."""
        title, form = fact.value or "", self._settings.slot(fact.slot).form
        is_named = fact.slot not in self._copied and title.rpartition(" ")[2] in fact.slot
        return texts.shortened(title, form + texts.NO_CLASS * is_named)

    def _is_proper(self, said: str, slot: str) -> bool:
        """Where texts have "French" for `french`, they would have "Spanish"."""
        is_habit = self._language == "en" and slot in self._titled
        return is_habit and is_name(said.title()) and is_adjective(said.title())

    @cached_property
    def _copied(self) -> frozenset[str]:
        """The slots whose examples show how their values stand in a text."""
        shapes = (phrase.shape for phrase in self._model.table.phrases)
        return frozenset(slot_in(shape.key) for shape in shapes if shape.value is None)

    @cached_property
    def _titled(self) -> frozenset[str]:
        return frozenset(
            slot
            for slot, spellings in self._spelling.spellings.items()
            if any(value.title() == said for value, said in spellings.items())
        )

    def _agreeing(self, unit: Unit) -> dict[str, str | Value]:
        """The forms that the user's rules of agreement give to their words."""
        situation = unit.situation
        facts = [
            f
            for by_slot in (situation.shared, situation.own)
            for each in by_slot.values()
            for f in each
        ]
        values = {fact.slot: fact.value or "" for fact in reversed(facts)}
        holding = {*values, *(f"{fact.slot}={normal(fact.value)}" for fact in facts)}
        agreeing: dict[str, str | Value] = {}
        for rule in self._settings.agreement:
            form = next((form for when, form in rule.forms if when in holding), rule.words[0])
            filled = re.sub(r"\{(.+?)\}", lambda slot: values.get(slot[1], slot[0]), form)
            agreeing[rule.words[0]] = form if filled == form else Value(filled)
        return agreeing


def _without_overlap(before: Sequence[str | Value], said: str, rest: Sequence[Word]) -> str:
    """ "Reality television | television series", "Spanish language | -language"."""
    others, _, last = said.rpartition(" ")
    said = others if others and tuple(rest[:2]) == (GLUE + "-", GLUE + last) else said
    first, _, others = said.partition(" ")
    is_said = any(isinstance(w, Value) and w.text.split()[-1:] == [first] for w in before[-1:])
    return others if others and is_said else said


def _names_a_kind(
    before: Sequence[str | Value], hole: Hole, following: Sequence[Word], saying: Saying
) -> bool:
    """Whether a writer left out the article of "part of the Rose family"."""
    is_bare = bool(before) and before[-1] in PREPOSITIONS and hole == Hole()
    noun = following[0] if following and following[0] == saying.frame.noun else ""
    return (
        is_bare
        and noun == saying.words[-1]
        and is_counted(str(noun))
        and not countable.is_mass(str(noun))
    )


def _takes_no_a(said: str, saying: Saying) -> bool:
    is_head = _is_head(saying) or not PREPOSITIONS.isdisjoint(saying.words[saying.core[1] :][:1])
    # "Is an endangered species" shows "is data deficient".
    is_state = saying.words[: saying.core[0]][-2:] in (("is", "a"), ("was", "a"))
    is_state &= countable.is_quality(said)
    return is_head and (countable.is_plural(said) or countable.is_mass(said) or is_state)


def _modifiers(before: Sequence[str | Value]) -> int:
    """How many adjectives and names end these words."""
    last = (w if isinstance(w, str) else w.text for w in reversed(before[-MOST_MODIFIERS:]))
    found = list(takewhile(lambda word: word.istitle() or is_adjective(word), last))
    return len(found) * _QUANTIFIERS.isdisjoint(found)


def _qualifies(saying: Saying, later: Sequence[Saying]) -> bool:
    """Whether its value stands before another's, whatever it did in most of its examples."""
    if not later or saying.unit.subject:
        return False
    is_text = saying.unit.situation.settings.slot(later[0].unit.slot).type == TEXT
    return is_text and [*saying.words[-1:], *later[0].words[:1]] == [Hole(), Hole()]


def _is_led_by_its_kind(name: str) -> bool:
    """ "Lake Como", but not "Lake Hotel"."""
    found = _LED_BY_ITS_KIND.fullmatch(name)
    return bool(found and not is_counted(found[1].lower()))


def _is_head(saying: Saying) -> bool:
    """Whether its value ends an English noun phrase."""
    return saying.frame.head == f"{{{saying.unit.slot}}}"


def _ends_in_a_noun(words: Sequence[str | Value]) -> bool:
    return any(isinstance(w, Value) or is_noun_like(w) and not is_past(w) for w in words[-1:])


def _is_currency(word: str | Value) -> bool:
    return isinstance(word, str) and unicodedata.category(word[-1]) == "Sc"


def _opens(before: Sequence[str | Value]) -> bool:
    return not before or isinstance(before[-1], str) and is_stop(before[-1])


def _before_a_date(fact: Fact, settings: Settings) -> str:
    """ "On 3 March 1952", but "in 1952"."""
    slot = settings.slot(fact.slot)
    value = (fact.value or "").strip('"')
    # A graph's slot may hold years and whole dates alike.
    is_date = slot.type == DATE or settings.titles and " " in value
    day = dates.parse(value, slot, "en") if is_date else None
    return "" if day is None else "on" if day.day else "in"


def _stands_alone(before: Sequence[str | Value], following: Sequence[Word]) -> bool:
    """Whether a title here is a noun phrase of its own, and not a word within one."""
    last, earlier, *_ = [
        plain(w) if isinstance(w, str) else "{}" for w in reversed(before[-2:])
    ] + ["", ""]
    if (
        last in DETERMINERS - {"that"}
        or last in ("'s", "{}")
        or earlier == "-"  # "The timber-paved | Boardwalk".
        or earlier in DETERMINERS
        and last not in FUNCTION_WORDS
        and last.isalpha()
        and is_noun_like(last)
    ):
        return False
    return not (
        following
        and isinstance(following[0], str)
        and not is_glued(following[0])
        and is_noun_like(following[0])
    )


def _facts_in(hole: Hole, unit: Unit) -> Sequence[Fact]:
    if hole.slot == SUBJECT:
        return [Fact(SUBJECT, unit.subject)]
    return unit.situation.facts_of(hole.slot) if hole.slot else unit.facts


def _after_a_sign(page: _Page, said: str, fact: Fact) -> tuple[str, bool]:
    """Of a value that is joined to the word before. Its minus goes before a currency's sign."""
    if _is_currency(said[0]) and _is_currency(page.words[-1]):
        page.warnings[f"{fact} has a currency sign, and so has its phrase"] = None
    if said[0] in _MINUS and _is_currency(sign := page.words[-1]):
        return said[0] + bare(str(sign)) + said[1:], is_glued(str(page.words.pop()))
    return said, True
