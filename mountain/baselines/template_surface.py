"""From clauses to words: pyrealb gives agreement, tense, pronouns, plurals and lists.

It sees only a stand-in for each value, so that it cannot alter one.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from pyrealb import CP, NP, VP, Adv, C, D, N, Pro, Q, S, V

from mountain.baselines import people, template_library, words
from mountain.baselines.microplanner import SLOT, Clause, Values, can_fill
from mountain.meaning import Fact, Meaning

_STAND_IN = re.compile(r"VALUE(\d+)")
_NO_DETERMINER = re.compile(r"(?:^|\b(?:at|by|for|from|in|of) )$")
_YEAR = re.compile(r"\b\d{3,4}\b")
_NOBODY_LIVES_BORN_BEFORE = 1910


class Surface:
    """Writes the sentences of one record."""

    def __init__(self, meaning: Meaning, values: Values) -> None:
        self._values = values
        self._gender = people.gender(meaning)
        self._dead = _is_dead(values)
        self._facts: list[Fact] = []

    def write(self, sentences: Sequence[Sequence[Clause]]) -> list[str | Fact]:
        # pyrealb writes no full stop after a bracket.
        text = " ".join(
            self._sentence(clauses, first=not position).realize().rstrip(". ") + "."
            for position, clauses in enumerate(sentences)
        )
        return [
            self._facts[int(match[1])] if (match := _STAND_IN.fullmatch(word)) else word
            for word in words.split(text)
        ]

    def _sentence(self, clauses: Sequence[Clause], first: bool) -> Any:
        predicates = [self._predicate(clause) for clause in clauses]
        return S(
            self._subject(clauses[0], first),
            predicates[0] if len(predicates) == 1 else CP(C("and"), *predicates),
        )

    def _subject(self, clause: Clause, first: bool) -> Any:
        """The name and lifespan first; then a pronoun, if the record states a gender."""
        pronoun = self._gender and not first
        if not clause.minor.owned:
            return Pro("I").pe(3).g(self._gender) if pronoun else self._name(first)
        noun = N(clause.minor.owned).n("p" if max(map(len, clause.values.values())) > 1 else "s")
        if pronoun:
            return NP(D("my").pe(3).g(self._gender).ow("s"), noun)
        return NP(D("the"), noun, Q("of"), self._name(first))

    def _name(self, with_lifespan: bool) -> Any:
        lifespans = template_library.LIFESPANS if with_lifespan else ()
        lifespan = next((each for each in lifespans if can_fill(each, self._values)), "")
        return Q(self._filled(f"{{{people.NAME}}} {lifespan}", self._values))

    def _predicate(self, clause: Clause) -> Any:
        verb = V(clause.minor.verb).t("p" if clause.minor.state and not self._dead else "ps")
        head = [verb]
        if clause.also:
            head.insert(clause.minor.verb == "be", Adv("also"))
        return VP(*head, Q(self._filled(clause.minor.pattern, clause.values)))

    def _filled(self, pattern: str, values: Values) -> str:
        def listed(match: re.Match[str]) -> str:
            conjunction = "or" if match[1] in template_library.ALTERNATIVES else "and"
            undetermined = _NO_DETERMINER.search(pattern, endpos=match.start())
            members = [
                Q(f"{_article(fact) if undetermined else ''}{self._qualified(fact)}")
                for fact in values[match[1]]
            ]
            return str(CP(C(conjunction), *members).realize())

        return SLOT.sub(listed, pattern).strip()

    def _qualified(self, fact: Fact) -> str:
        notes = []
        for slot, noun in template_library.COUNTED_QUALIFIERS.items():
            for count in _qualifiers(fact, slot):
                counted = N(noun).n("s" if count.value == "1" else "p").realize()
                notes.append(f"{self._stand_in(count)} {counted}")
        for slot, word in template_library.WORDED_QUALIFIERS.items():
            notes += [f"{word} {self._stand_in(each)}" for each in _qualifiers(fact, slot)]
        return self._stand_in(fact) + (f" ( {' , '.join(notes)} )" if notes else "")

    def _stand_in(self, fact: Fact) -> str:
        self._facts.append(fact)
        return f"VALUE{len(self._facts) - 1}"


def _article(fact: Fact) -> str:
    takes_the = fact.slot != people.NAME and template_library.TAKES_THE.match(fact.value or "")
    return "the " if takes_the else ""


def _qualifiers(fact: Fact, slot: str) -> list[Fact]:
    return [each for each in fact.qualifiers if each.slot == slot and each.value]


def _is_dead(values: Values) -> bool:
    births = " ".join(fact.value or "" for fact in values.get("date of birth", ()))
    return not template_library.SIGNS_OF_DEATH.isdisjoint(values) or any(
        int(year) < _NOBODY_LIVES_BORN_BEFORE for year in _YEAR.findall(births)
    )
