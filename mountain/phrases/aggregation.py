"""The sentences of an English record or graph, made into one account once each has its words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from mountain.language.holes import Hole, Word
from mountain.language.predicates import Kind, Requirement
from mountain.phrases.anaphora import pronoun_for
from mountain.phrases.genders import PRONOUNS
from mountain.phrases.phrase import SAME
from mountain.phrases.saying import Saying
from mountain.text.english import AUXILIARIES, PREPOSITIONS
from mountain.text.lexicon import is_past
from mountain.text.properties import event_in
from mountain.text.words import COMMA, GLUE, is_stop
from mountain.values.style import TEXT

# The places of its sayings.
_Sentence = list[int]

# Sentences that have these lean on those before them, and so keep their order.
_IN_SEQUENCE = frozenset(("then", "there", "later", "afterwards", "subsequently", "also"))
_AFTER_DEATH = frozenset(("buried", "interred", "cremated", "survived", "posthumously"))
# So many sentences in a row that open with one pronoun read as a list.
_RUN = 3
_PASSIVE = ("it", "was", "built")
_BEFORE_A_DEED = frozenset(("", COMMA, "and", "it", "is", "was"))


class _Deed(NamedTuple):
    """ "Was written by Jo"."""

    auxiliary: Word
    verb: Word
    agents: tuple[str | None, ...]

    def may_join(self, host: _Deed | None) -> bool:
        if not host or host.auxiliary not in ("", self.auxiliary):
            return False
        return host.agents == self.agents and host.verb != self.verb


class Account:
    """A record's sentences. `past` are the signs that its subject is no more."""

    def __init__(self, sayings: Sequence[Saying], past: Sequence[Requirement]) -> None:
        self.sayings = list(sayings)
        # One such sign is that the first event was long ago; the others are last events.
        events = [(sign.variable.kind, event_in(sign.variable.slot)) for sign in past]
        self._first = {event for kind, event in events if kind is Kind.NUMBER} - {""}
        self._last = {event for kind, event in events if kind is Kind.GIVEN} - {""}

    def arrange(self) -> list[int]:
        """The order in which to write the sayings. Some are changed, to join the others."""
        first, *later = self._sentences()
        last, words = self.sayings[-1].words[-1:], {w for each in self.sayings for w in each.words}
        if not (last and is_stop(str(last[0])) and words.isdisjoint(_IN_SEQUENCE)):
            return list(range(len(self.sayings)))
        first, later = self._with_death_later(first, sorted(later, key=self._time))
        sentences = [first]
        for sentence in sorted(later, key=self._time):
            if host := next((s for s in sentences if self._is_same_event(s, sentence)), None):
                self._join(host, sentence, self.sayings[sentence[0]].core[0] - 1, ())
            elif host := next((s for s in sentences if self._is_same_deed(s, sentence)), None):
                self._join(host, sentence, len(_PASSIVE), ())
            elif self._are_both_had(sentences[-1], sentence):
                self._join(sentences[-1], sentence, 2, ("and",))
            else:
                sentences.append(sentence)
        for pronoun, run in groupby(sentences, self._pronoun):
            own = list(run)
            for one, other in pairwise(own) if pronoun and len(own) >= _RUN else ():
                if one and self._may_pair(one, other):
                    self._join(one, other, 1, ("and",))
        for sentence in filter(None, reversed(sentences)):
            self._share_agent(sentence)
        return [place for sentence in sentences for place in sentence]

    def _share_agent(self, sentence: _Sentence) -> None:
        """ "Owned by Jo … and operated by Jo" becomes "owned and operated by Jo"."""
        *before, at = [place for place in sentence if self.sayings[place].core[1]] or [0]
        last = self.sayings[at]
        is_loose = "and" in last.words[:1] if before else self._pronoun(sentence)
        if not is_loose or not (deed := _deed(last)):
            return
        hosts = (n for n, each in enumerate(self.sayings) if deed.may_join(_deed(each)))
        if (place := next(hosts, None)) is None:
            return
        host = self.sayings[place]
        by = host.core[0] - 1
        host = host.with_lead([*host.words[:by], "and", deed.verb], by)
        self.sayings[place] = replace(host, also=[*host.also, last.unit])
        for gone in [at] if before else sentence:
            self.sayings[gone] = Saying(self.sayings[gone].unit, ())
        for place in before[-1:]:
            # Its list of verbs now ends here.
            said = self.sayings[place]
            if said.words[0] == COMMA and said.frame.hinge.startswith("verb "):
                self.sayings[place] = said.with_lead(["and"], 1)

    def _with_death_later(
        self, first: _Sentence, later: list[_Sentence]
    ) -> tuple[_Sentence, list[_Sentence]]:
        """ "Jo died in 1950. She was a poet": the name and the pronoun change places."""
        name, *rest = first
        other = next((each for each in later if self._pronoun(each) and self._time(each) < 1), None)
        is_named = list(self.sayings[name].words) == [Hole()] and self._time(rest) > 0
        is_named &= not any(self._time(each[:1]) > self._time(each) for each in later)
        if not (other and is_named and is_past(str(self.sayings[rest[0]].words[0]))):
            return first, later
        opener, verb = self.sayings[other[0]], self.sayings[rest[0]]
        self.sayings[other[0]] = opener.with_lead((), 1)
        self.sayings[rest[0]] = verb.with_lead(opener.words[:1], 0)
        return [name, *other], [rest, *(each for each in later if each is not other)]

    def _sentences(self) -> Iterator[_Sentence]:
        sentence = []
        for place, saying in enumerate(self.sayings):
            sentence.append(place)
            last = saying.words[-1] if saying.words else None
            if place + 1 == len(self.sayings) or isinstance(last, str) and is_stop(last):
                yield sentence
                sentence = []

    def _said(self, sentence: _Sentence) -> list[Saying]:
        """Less its stop."""
        return [each for each in map(self.sayings.__getitem__, sentence) if each.core[1]]

    def _time(self, sentence: _Sentence) -> int:
        events = {event_in(saying.unit.slot) for saying in self._said(sentence)}
        if any(not _AFTER_DEATH.isdisjoint(saying.words) for saying in self._said(sentence)):
            return 2
        return -1 if events & self._first else int(bool(events) and events <= self._last)

    def _pronoun(self, sentence: _Sentence) -> str:
        """The subject's, if it opens the sentence."""
        first = [word for saying in self._said(sentence)[:1] for word in saying.words[:1]]
        return next((pronoun_for(g) for g, (word, _) in PRONOUNS.items() if [word] == first), "")

    def _is_same_event(self, one: _Sentence, other: _Sentence) -> bool:
        """ "He died on Monday", and "He died in Rome"."""
        before, first = self._said(one), self.sayings[other[0]]
        if not (before and self._pronoun(other) and (event := event_in(first.unit.slot))):
            return False
        clause = list(takewhile(lambda each: event_in(each.unit.slot) == event, reversed(before)))
        words = {word for saying in clause for word in saying.words}
        verb, preposition = ("", "", *first.words[: first.core[0]])[-2:]
        # "Died in Rome of fever" would be read as one name.
        is_after_name = first.unit.situation.settings.slot(before[-1].unit.slot).type == TEXT
        is_new = preposition in PREPOSITIONS - words and not (preposition == "of" and is_after_name)
        return verb in words and is_new and GLUE + ")" not in words

    def _is_same_deed(self, one: _Sentence, other: _Sentence) -> bool:
        """ "A club founded in 1901", and "It was founded by Jo"."""
        said, verb = self._said(other), self.sayings[other[0]].frame.verb
        _, auxiliary, deed, preposition, *_ = (*self.sayings[other[0]].words, "", "", "")
        is_passive = self._pronoun(other) and auxiliary in ("is", "was") and deed == verb
        clause = _last_clause(self._said(one))
        words = [word for saying in clause for word in saying.words]
        is_same = bool(clause) and clause[0].frame.verb == verb and clause[0].frame.subject != "<"
        is_new = preposition in PREPOSITIONS and {preposition, COMMA}.isdisjoint(words[1:])
        is_whole = all(each.frame.verb == SAME for each in said[1:])
        is_whole &= not any(fact.qualifiers for each in clause for fact in each.unit.facts)
        return bool(is_passive) and is_same and is_new and is_whole

    def _are_both_had(self, one: _Sentence, other: _Sentence) -> bool:
        """ "It has 90 episodes", and "It has 7 seasons"."""
        said = [*self._said(one), *self._said(other)]
        leads = {tuple(each.words[: each.core[0]]) for each in said if len(each.unit.facts) == 1}
        is_alike = len(said) == 2 and len(leads) == 1 and bool(self._pronoun(other))
        return is_alike and all(list(each.words[1:3]) == ["has", Hole()] for each in said)

    def _may_pair(self, one: _Sentence, other: _Sentence) -> bool:
        """Only two short clauses, with no list whose "and" would be confused with theirs."""
        said = [*self._said(one), *self._said(other)]
        facts = [fact for saying in said for fact in saying.unit.facts]
        is_short = len(said) == len(facts) == 2 and not any(fact.qualifiers for fact in facts)
        is_again = len({_verb(saying) for saying in said}) == 1
        return is_short and not is_again and self._time(other) < 1

    def _join(self, one: _Sentence, other: _Sentence, cut: int, joint: Sequence[str]) -> None:
        """The other goes on from the one, with `joint` for its first `cut` words."""
        self.sayings[one[-1]] = self.sayings[one[-1]].without_stop()
        self.sayings[other[0]] = self.sayings[other[0]].with_lead(joint, cut)
        one += other
        other.clear()


def _deed(saying: Saying) -> _Deed | None:
    lead, facts = saying.words[: saying.core[0]], saying.unit.facts
    *rest, verb, by = "", "", "", *lead
    is_bare = list(saying.words[len(lead) :]) == [Hole()] and not saying.also
    is_bare &= _BEFORE_A_DEED.issuperset(rest) and not any(fact.qualifiers for fact in facts)
    if not (is_bare and by == "by" and is_past(str(verb))):
        return None
    return _Deed(rest[-1] if rest[-1] in AUXILIARIES else "", verb, tuple(f.value for f in facts))


def _last_clause(said: Sequence[Saying]) -> Sequence[Saying]:
    """From the last verb on."""
    verbs = [at for at, saying in enumerate(said) if saying.frame.verb != SAME]
    return said[verbs[-1] :] if verbs else ()


def _verb(saying: Saying) -> Word:
    return next((word for word in saying.words[1:] if word not in AUXILIARIES), "")
