"""Titles of pages and of nodes in running text: "the United States", "a midfielder".

A title shows neither its article nor whether its capital is its own, so both are learned.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from mountain.language.holes import SUBJECT
from mountain.language.settings import TITLE_FORM
from mountain.phrases import surnames
from mountain.text.english import FUNCTION_WORDS, is_body, is_noun_like, singular
from mountain.text.lexicon import is_common_word, is_counted, is_name, is_unknown
from mountain.values import texts

if TYPE_CHECKING:
    from mountain.language.annotation import Annotation
    from mountain.language.source import Unit

# The share of a slot's values that must be seen as common nouns, for all of them to be such.
_COMMON = 0.3
# A word is a common noun if it is written in lower case this often for each capital.
_IN_LOWER_CASE = 0.2
# A word of titles shows their article if this many titles have it.
_LEAST_TITLES = 2
# A role takes "the" if so many of its entities do, and this share of them.
_LEAST_IN_ROLE, _DEFINITE = 3, 0.75
_NAMELESS, _LONGEST_KIND = 0.7, 4
_BARE, _HEADED = 0.02, 0.3
_DESCRIPTIVE, _PLURAL = "… in plain words", "… <plural>"
# A noun keeps its capital only if it is a name's adjective: "English literature".
_PROPER = re.compile(r"[A-Z][a-z]*(an|ish|ese|ic|i|ch|ek|in|sh)")
# A literal that lists common nouns: "Rice, squid, ink".
_BARE_LIST = re.compile(r"[^\d,]+(, [^\d,]+)+")
_WITH_ITS_REGION = re.compile(r"([^,\d]+), ([A-Z][a-z]+(?: [A-Z][a-z]+)*)")
# With no "of", these have no article: "Leeds University".
_SCHOOL = re.compile(r"((?!of )\S+ )+(University|College)")
WORD = re.compile(r"[^\W\d_]+")


@dataclass
class Titles:
    """`articles` has the log-like odds of "the" for a title, and for its first or last word.

    The values of `common` slots are common nouns, unless they start with one of the `proper` words.
    Those of `counted` slots can follow "a" with no noun after them. In a slot that no example
    has, a value is a common noun if it starts with one of the `lower` words. The values of
    `bare` slots, such as people, never take "the", and those of `definite` slots nearly always do.
    So do the entities of a graph that have one of the `definite` roles. In `coded` slots, a
    value in capitals is a code for words in lower case. A `nameless` slot has hardly any names.
    Entities that have only `surnamed` roles are called by surname once they have been named.
    """

    articles: dict[str, float] = field(default_factory=dict)
    common: frozenset[str] = frozenset()
    counted: frozenset[str] = frozenset()
    proper: frozenset[str] = frozenset()
    lower: frozenset[str] = frozenset()
    bare: frozenset[str] = frozenset()
    definite: frozenset[str] = frozenset()
    coded: frozenset[str] = frozenset()
    nameless: frozenset[str] = frozenset()
    surnamed: frozenset[str] = frozenset()

    @classmethod
    def learn(cls, annotations: Sequence[Annotation], is_noisy: bool) -> Titles:
        """Noisy texts may have a title in place of their own word: "a piano" for a pianist."""
        with_article: dict[str, Counter[bool]] = defaultdict(Counter)
        of_slots: dict[str, Counter[bool]] = defaultdict(Counter)
        values: dict[str, set[str]] = defaultdict(set)
        in_role: dict[str, set[str]] = defaultdict(set)
        told: list[tuple[str, dict[str, set[str]]]] = []
        equated: Counter[str] = Counter()
        words: Counter[str] = Counter()
        cases: dict[str, Counter[bool]] = defaultdict(Counter)
        codes: dict[str, Counter[bool]] = defaultdict(Counter)
        adjectives: Counter[str] = Counter()
        after_a: dict[str, Counter[bool]] = defaultdict(Counter)
        for annotation in annotations:
            draft = annotation.draft
            for start, stop, _ in draft.sentences:
                inside = draft.words[start + 1 : stop]
                words.update(inside)
                adjectives.update(
                    a
                    for a, b in pairwise(inside)
                    if a.istitle() and b.islower() and is_noun_like(b)
                )
                for word, is_last in _after_a(draft.words[start:stop]):
                    after_a[word][is_last] += 1
            for at, site in draft.sites.items():
                if site.facts and draft.text[site.start].islower() and _is_equated(draft.words, at):
                    equated[site.facts[0].slot] += 1
                words.update(WORD.findall(draft.text, site.start, site.end) if site.start else ())
                if site.subject and site.start and not site.facts:
                    cases[SUBJECT][draft.text[site.start].islower()] += 1
                if site.facts and site.start:
                    cases[site.facts[0].slot][draft.text[site.start].islower()] += 1
                    if (site.facts[0].value or "").isupper():
                        codes[site.facts[0].slot][draft.text[site.start].islower()] += 1
                if site.has_article is not None:
                    of_slots[site.facts[0].slot if site.facts else ""][site.has_article] += 1
                    with_article[_shown(site.subject or site.facts[0].value or "")][
                        site.has_article
                    ] += 1
            for unit in draft.source.units:
                form = unit.situation.settings.slot(unit.slot).form
                for fact in unit.facts:
                    values[fact.slot].add(_shown(texts.shortened(fact.value or "", form)))
            values[SUBJECT].update(
                _shown(unit.subject) for unit in draft.source.units if unit.subject
            )
            entities = {_shown(each): own for each, own in roles_in(draft.source.units).items()}
            told.append((draft.text, entities))
            for entity, roles in entities.items():
                for role in roles:
                    in_role[role].add(entity)
        articles = {
            title: (seen[True] - seen[False]) / seen.total() for title, seen in with_article.items()
        }
        definite = {role for role, own in in_role.items() if _are_definite(own, articles)}
        exceptions = {title for role in definite for title in in_role[role]}
        parts: dict[str, list[float]] = defaultdict(list)
        for title, odds in articles.items():
            for part in _parts(title):
                parts[part].append(odds)
        articles = {
            title: odds
            for title, odds in articles.items()
            if with_article[title].total() > 1 or odds < 0 and title in exceptions
        }
        articles |= {
            part: sum(own) / (len(own) + 1)
            for part, own in parts.items()
            if len(own) >= _LEAST_TITLES
        }
        # Teams with plural names take it, and places that end in "s" do not.
        for slot, titles in values.items():
            seen = [with_article.get(title) for title in titles if _is_plural(title)]
            if len(votes := [each[True] > 0 for each in seen if each]) >= _LEAST_IN_ROLE:
                articles[f"{_PLURAL} {slot}"] = 2 * sum(votes) / (len(votes) + 1) - 1
        heads = {slot: list(map(_head, own)) for slot, own in values.items()}
        lower = {
            w for w, n in words.items() if w.islower() and n >= _IN_LOWER_CASE * words[w.title()]
        }
        common = {
            s
            for s, own in heads.items()
            if sum(w in lower for w in own) >= max(2, _COMMON * len(own))
        }
        # Writers who put titles in lower case show by a capital that it belongs.
        recased = sum(cases[slot][True] for slot in common) > _IN_LOWER_CASE * sum(
            cases[slot].total() for slot in common
        )
        lowered = {slot for slot, seen in cases.items() if seen[True] > seen[False]}
        common = common & {s for s in cases if cases[s][True]} | lowered if recased else common
        counted = {word for word, seen in after_a.items() if seen[True] > seen[False]}
        firsts = {title.split()[0] for s in common for title in values[s] if " " in title.strip()}
        # "Cornish pasty".
        eponyms = {
            w for w in firsts if words[w] > words[w.lower()] and not is_common_word(w.lower())
        }
        return cls(
            {
                name: round(odds, 2)
                for name, odds in articles.items()
                if odds > 0 or " " in name or name in exceptions
            },
            frozenset(common),
            frozenset(
                s
                for s in common
                if s in lowered
                and not is_noisy
                or sum(w in counted for w in heads[s]) >= _COMMON * len(heads[s])
                or 2 * equated[s] > cases[s].total()
            ),
            frozenset(
                w
                for w, n in (words if recased else adjectives).items()
                if _PROPER.fullmatch(w)
                and n > 2 * words[w.lower()] + 2 * recased
                or recased
                and w in eponyms
            ),
            frozenset(w for w in lower if words[w] > words[w.title()] and w not in FUNCTION_WORDS),
            frozenset(s for s, seen in of_slots.items() if seen[True] + 0.1 < _BARE * seen[False]),
            frozenset(
                definite.union(
                    slot
                    for slot, seen in of_slots.items()
                    if slot and seen[True] > 2 + (1 if slot in common else 8) * seen[False]
                )
            ),
            frozenset(s for s, seen in codes.items() if seen[True] > max(1, 2 * seen[False])),
            frozenset(s for s in common if _are_nameless(values[s])),
            surnames.learn(told),
        )

    def in_text(self, title: str, slot: str, is_known: bool) -> str:
        if slot in self.coded and title.isupper():
            return title.lower()
        if _is_bare_list(title):
            title = " and ".join(title.rsplit(", ", 1))
        first = re.split("[ ,-]", title)[0]
        is_common = slot in self.common if is_known else first.lower() in self.lower
        # A name of several English words would have a capital on each: "Leg break".
        is_common |= not is_known and " " in title and all(map(_is_english, title.lower().split()))
        is_common &= (
            " " not in title
            or _is_descriptive(title)
            or is_common_word(_head(title))
            and slot in self.counted
        )
        # A word that nothing shows in lower case may be a genus or a people.
        is_common &= (
            slot in self.counted
            or slot in self.nameless
            or first.lower() in self.lower
            or is_common_word(first.lower())
            or is_counted(_head(title))
            and slot not in self.definite
        )
        is_word = first.isalpha() or first.lower() in ("children's", "women's", "men's")
        if is_common and _has_one_capital(title) and is_word and not self._is_proper(first):
            return title[0].lower() + title[1:]
        return title

    def _is_proper(self, word: str) -> bool:
        return word in self.proper or word.lower() not in self.lower and is_name(word)

    def takes_article(self, title: str, slot: str, is_subject: bool, roles: Set[str]) -> bool:
        is_literal, title = title.startswith('"'), _shown(title)
        if is_literal and _has_one_capital(title) and title not in self.articles:
            return False  # It is a phrase of its writer's, with the articles that it needs.
        if title.endswith("ism") and " " not in title:
            return False
        if is_subject and _is_descriptive(title) and self.articles.get(_DESCRIPTIVE, 0) > _HEADED:
            return True
        words = title.split() or [""]
        before, of, _ = title.partition(" of ")
        is_headed = words[-1].islower() and self.articles.get(f"… {words[-1]}", 0) > _HEADED
        # A name with a common noun after it: "the Russia national team", "the Tamil language".
        is_headed |= (
            len(words) > 1
            and (is_name(words[0]) or words[0].istitle() and words[-2].islower())
            and not is_subject
            and words[-1].islower()
            and is_counted(singular(words[-1]))
        )
        # "Ran the marathon", "the 100 metres".
        if slot in self.common and slot in self.definite and slot not in self.counted:
            noun = words[-1].lower()
            if is_counted(noun) and noun != "people" or words[0].isdigit():
                return True
        if is_headed and slot in self.common:
            return self._is_proper(words[0]) and self.articles.get(f"… {words[-1]}", 0) > _HEADED
        # Texts drop it around a link, and careless writers do, but English needs it here.
        if slot not in self.common and not is_subject and _needs_article(title):
            return True
        if title in self.articles and not is_headed:
            return self.articles[title] > 0 and (slot not in self.common or " " in title)
        if _SCHOOL.fullmatch(title):
            return False
        # "Jo Ng, Duke of Kent" is a person.
        is_owned = of and not is_subject and "," not in before
        if is_headed or is_owned and is_common_word(before.split()[-1].lower()):
            return slot not in self.common
        parts = [part for part in _parts(title) if part != _DESCRIPTIVE or is_subject]
        if (in_slot := f"{_PLURAL} {slot}") in self.articles and _is_team(title):
            parts = [*(part for part in parts if part != _PLURAL), in_slot]
        odds = [self.articles.get(part, 0) for part in parts]
        is_definite = not self.definite.isdisjoint({slot, *roles}) or is_body(title)
        if is_definite and min(odds, default=0) >= 0 and not words[0].endswith("'s"):
            return slot not in self.common
        # The last word is the noun, so it can decide alone: "the Italy national team".
        return slot not in self.bare and (sum(odds) > 0.1 or sum(odds[1:2]) > _HEADED)


def _are_nameless(titles: Set[str]) -> bool:
    firsts = [title.partition(" ")[0] for title in titles]
    return sum(is_common_word(word.lower()) for word in firsts) >= _NAMELESS * (len(firsts) + 1)


def _is_bare_list(title: str) -> bool:
    is_listed = bool(_BARE_LIST.fullmatch(title)) and title[1:].islower() and " and " not in title
    return is_listed and (title.count(",") > 1 or is_common_word(title.split()[-1]))


def _needs_article(title: str) -> bool:
    """ "The University of Kent", "the American Institute of Physics"."""
    before, of, _ = title.partition(" of ")
    return bool(of) and (before.endswith("University") or is_body(f"The {before}"))


class Naming:
    """The names of a graph's entities, in the order of one text."""

    def __init__(
        self, units: Iterable[Unit], roles: Mapping[str, Set[str]], surnamed: Set[str]
    ) -> None:
        self._people = {title for title, own in roles.items() if own <= surnamed}
        told = [{u.subject, *(fact.value or "" for fact in u.facts)} for u in units if u.subject]
        self._shown = {title: _shown(title) for titles in told for title in titles}
        # Each title with a region that one phrase tells of as well.
        self._beside = {
            title
            for titles in told
            for names in [set(map(self._shown.__getitem__, titles))]
            for title in titles
            if self._shown[title].partition(", ")[2] in names
        }
        self._regions = {
            shown.rpartition(", ")[2] for shown in self._shown.values() if "," in shown
        }
        self._named: set[str] = set()
        self._region = ""

    def name(self, said: str, title: str, is_described: bool) -> str:
        """ "Lima, Ohio" is "Lima" once it has been named, or where the text tells of Ohio anyway.

        Not if the graph has another Lima. The same goes for a surname, unless its bearer
        `is_described` in the words before it.
        """
        found, is_again = _WITH_ITS_REGION.fullmatch(said), title in self._named
        self._named.add(title)
        self._region = said if said in self._regions else self._region
        others = (shown for each, shown in self._shown.items() if each != title)
        short = surnames.surname(said) if title in self._people and not is_described else ""
        if is_again and short:
            return said if any(short in each for each in others) else short
        if not found or title.startswith('"') or title not in self._shown:
            return said
        place, region = found.groups()
        is_told = is_again or region == self._region or title in self._beside
        if is_told and all(each.partition(",")[0] != place for each in others):
            return place
        self._region = region
        return said


def roles_in(units: Iterable[Unit]) -> dict[str, set[str]]:
    """For each entity of a graph, the properties of which it is the subject, or the object."""
    roles: dict[str, set[str]] = defaultdict(set)
    for unit in (unit for unit in units if unit.subject):
        roles[unit.subject].add(f"subject of {unit.slot}")
        for fact in unit.facts:
            roles[fact.value or ""].add(f"object of {unit.slot}")
    return roles


def _are_definite(titles: Set[str], articles: Mapping[str, float]) -> bool:
    """Aircraft take "the" and airlines do not, and only their properties tell which is which."""
    odds = [articles[title] for title in titles if title in articles]
    return sum(each > 0 for each in odds) >= max(_LEAST_IN_ROLE, _DEFINITE * len(odds))


def _shown(value: str) -> str:
    return texts.changed(value, TITLE_FORM)


def _is_english(word: str) -> bool:
    return is_common_word(word) and word not in FUNCTION_WORDS


def _has_one_capital(title: str) -> bool:
    return title[1:] == title[1:].lower()


def _head(title: str) -> str:
    """Its last word, if that may be a common noun."""
    last = re.split("[ -]", title)[-1]
    return last.lower() if _has_one_capital(title) and last.isalpha() else ""


def _parts(title: str) -> Iterator[str]:
    first, *rest = title.split() or [""]
    if rest:
        yield f"{first} …"
        # A region says nothing of the place in it: "Vladimir, Russia".
        yield from () if "," in title else (f"… {rest[-1]}",)
        yield from (_PLURAL,) if _is_plural(title) and not is_name(rest[-1]) else ()
        yield from (_DESCRIPTIVE,) if _is_descriptive(title) else ()


def _is_plural(title: str) -> bool:
    _, *rest = title.split() or [""]
    is_plural = bool(rest) and singular(rest[-1]) != rest[-1] and rest[-1].istitle()
    return is_plural and FUNCTION_WORDS.isdisjoint(rest) and "," not in title


def _is_team(title: str) -> bool:
    """After a name, an English plural need not be in the lexicon: "Miami Marlins"."""
    if not _is_plural(title):
        return False
    first, *_, last = title.split()
    is_placed = first.istitle() and is_name(first) and is_unknown(last.lower())
    return is_placed and last[-2] not in "aiou" or is_counted(singular(last.lower()))


def _is_descriptive(title: str) -> bool:
    """ "Ashy reed frog", but not "Conus albertae" or "Marlow's gecko"."""
    words = re.split("[ -]", title)
    is_plain = words[-1].islower() and "'" not in title
    is_english = "-" in title or any(is_common_word(word.lower()) for word in words)
    return is_plain and is_english


def _is_equated(words: Sequence[str], at: int) -> bool:
    """Whether a value ends what its subject "is a": "is a small | village | in"."""
    start = max(at - _LONGEST_KIND, 0)
    return next(reversed(list(_after_a(words[start : at + 2]))), None) == ("{}", True)


def _after_a(words: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each word of the noun phrases after "is a", and whether it ends its phrase."""
    is_inside = False
    for before, word, following in zip(["", *words], words, [*words[1:], "."], strict=False):
        is_inside = (word == "a" and before in ("is", "was", "as")) or (
            is_inside and word not in FUNCTION_WORDS and (word.isalpha() or word == "{}")
        )
        if is_inside:
            yield (
                word,
                following in FUNCTION_WORDS or not (following.isalpha() or following == "{}"),
            )
