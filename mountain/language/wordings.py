"""Where a text says a unit in words of its own: "takes bikes", "did not go through"."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from statistics import fmean, median_high, median_low

from mountain.language import abbreviations, epithets
from mountain.language.alignment import Alignment, unsited
from mountain.language.bitsets import bitset
from mountain.language.clauses import clauses, home, is_coded, of_other_items, stems, with_predicate
from mountain.language.delexicalise import Draft
from mountain.language.markers import ANSWERS
from mountain.language.settings import COPIED
from mountain.language.situation import SAME_AS
from mountain.language.source import Unit
from mountain.text.english import AUXILIARIES, FUNCTION_WORDS, REPLIES, is_negation, singular
from mountain.text.lexicon import Tag, is_past, readings
from mountain.text.names import label_of
from mountain.text.words import is_unit, plain
from mountain.values.searching import fold
from mountain.values.style import NUMBER

# How surely a word must be a unit's for the unit to count as said, and to join its wording.
_SAID, _JOINS, _NAMED, _ALWAYS_WITH = 0.3, 0.25, 0.95, 0.9
# How much rarer a word must be without a slot, to be that slot's own.
_OWN = 0.8
# A wording may reach over this many other words.
_REACH = 2
# A word in no more texts than this may be a new wording for anything.
_NEW_WORD = 3
# The share of a slot's numbers that a noun must follow, to be the thing that they count.
_USUAL_NOUN = 0.3
# Writers who leave out less than this share of facts are taken to have said each somewhere.
_CAREFUL = 0.03
# With no list of function words, a short word in this share of the texts is taken for one.
_LIGHT = 0.15
# With more texts than this, most wordings come often enough for counts to find them.
_FEW = 1000
# A word counts for less outside the clause that names its slot, and for more in one with no value.
_ELSEWHERE, _FREE, _NAMES_ITS_SLOT = 0.3, 1.05, 0.6
# The surprise from which a word's texts have a value in common by more than chance, and
# how much more it then counts.
_SURE, _SURER = 2.5, 1.4
# The surprise from which a word that comes only where a slot's name does not is another name.
_IN_ITS_PLACE = 8.0


def repeats_a_number(unit: Unit) -> bool:
    """As the end of a range may its start: "around 5" then says both."""
    return unit.value.startswith(SAME_AS) and unit.situation.settings.slot(unit.slot).type == NUMBER


def _is_a_preposition(word: str) -> bool:
    return any(tags == (Tag.PREPOSITION,) for tags, _ in readings(word))


class Wordings:
    """A word tells of a slot or value as far as it is rarer in the texts that lack it."""

    def __init__(self, drafts: Sequence[Draft], language: str) -> None:
        words: dict[str, list[int]] = defaultdict(list)
        givens: dict[tuple[str, ...], list[int]] = defaultdict(list)
        sited: dict[str, Counter[bool]] = defaultdict(Counter)
        self._after: dict[str, Counter[str]] = defaultdict(Counter)
        for row, draft in enumerate(drafts):
            for word in {
                *map(plain, draft.words),
                *(whole for _, whole in abbreviations.wholes(draft)),
            }:
                words[word].append(row)
            said = {site.unit for site in draft.sites.values()}
            for position, site in draft.sites.items():
                for word in draft.words[position + 1 : position + 2] if site.unit else ():
                    self._after[site.facts[0].slot if site.facts else ""][plain(word)] += 1
            for unit in draft.source.units:
                givens[(unit.slot or unit.key,)].append(row)
                givens[unit.slot, unit.value].append(row)
                if unit.copies and unit.situation.settings.slot(unit.slot).kind == COPIED:
                    sited[unit.slot][unit in said or unit.is_special] += 1
            for act in draft.source.acts:
                givens["", "act", act].append(row)
        self._words, self._givens, self._size = words, givens, len(drafts)
        self._bits = lru_cache(maxsize=20_000)(self._bits_of)
        self.telling = lru_cache(maxsize=200_000)(self._telling)
        self._other_names = lru_cache(maxsize=2000)(self._in_their_place)
        self._function_words = FUNCTION_WORDS if language == "en" else frozenset()
        misses = _rates_of_misses(sited.values())
        # How often a writer leaves a fact out, as the values that are copied show.
        self.omissions = median_high(misses)
        self.is_careful = self.omissions < _CAREFUL
        # Whether English grammar must help the counts to find the wordings.
        self.is_sparse = self.is_careful and self._size <= _FEW and any(d.tags for d in drafts)
        self.qualities = epithets.qualities(drafts) if self.is_sparse else frozenset()

    def count_omissions(self, drafts: Sequence[Draft], cores: Sequence[dict[Unit, range]]) -> None:
        """Writers who copy every name may still be careless, if most slots are at times unsaid."""
        said: dict[str, Counter[bool]] = defaultdict(Counter)
        for draft, found in zip(drafts, cores, strict=True):
            lacking = {*unsited(draft)} - found.keys()
            for unit in draft.source.units:
                said[unit.slot][unit not in lacking] += bool(unit.facts) and not unit.optional
        # An article gives its names, however much else it leaves out.
        units = drafts[0].source.units[:1] if drafts else ()
        is_article = any(u.situation.settings.titles and not u.subject for u in units)
        usual = fmean if is_article else median_low
        self.omissions = max(self.omissions, usual(_rates_of_misses(said.values())))
        if self.omissions >= _CAREFUL:
            self.is_careful = self.is_sparse = False
            self.qualities = frozenset()

    def count(self, word: str) -> int:
        """The number of texts that have it."""
        return len(self._words.get(word, ()))

    def given(self, name: tuple[str, ...]) -> int:
        """The number of inputs that have a slot, or a slot and value."""
        return len(self._givens.get(name, ()))

    def is_of_act(self, word: str, act: str) -> bool:
        """Whether most of an act's texts have the word, and few others do."""
        own = self._bits(("", "act", act))
        both = (own & self._bits(word)).bit_count()
        return 2 * both >= own.bit_count() and self.telling(word, ("", "act", act)) > 2 * _SAID

    def is_rather_of(self, word: str, unit: Unit, other: Unit) -> bool:
        """Whether a word between two units is that of `unit`, by its name or by its company."""
        labels = (label_of(each.slot).casefold().split() for each in (unit, other))
        own, others = (word in label or word + "s" in label for label in labels)
        if own or others or word in self._function_words:
            return own and not others
        tells, tells_other = (self.telling(word, (u.slot or u.key,)) for u in (unit, other))
        return tells > _OWN and tells > tells_other + _SAID

    def goes_with(self, one: Unit, other: Unit) -> float:
        """How far two slots are given together and named alike."""
        first, second = (self._bits((unit.slot or unit.key,)) for unit in (one, other))
        named = set(label_of(one.slot).split()) & set(label_of(other.slot).split())
        return (first & second).bit_count() / max((first | second).bit_count(), 1) + len(named) / 10

    def _bits_of(self, name: str | tuple[str, ...]) -> int:
        return bitset(
            self._words.get(name, ()) if isinstance(name, str) else self._givens.get(name, ())
        )

    def _telling(self, word: str, *givens: tuple[str, ...]) -> float:
        """From 0 to 1."""
        given = 0
        for each in givens:
            given |= self._bits(each)
        with_it, both = given.bit_count(), (given & self._bits(word)).bit_count()
        if both < 2 or with_it == self._size:
            return 0.5 * (both > 0)
        elsewhere = (self.count(word) - both + 0.2) / (self._size - with_it)
        return max(0.0, 1 - elsewhere * with_it / both)

    def cores(self, draft: Draft, alignment: Alignment) -> dict[Unit, range]:
        """The words of each unsited unit that the text says. The surest units choose first."""
        scores = {
            unit: self._scores(draft, alignment, unit)
            for unit in unsited(draft)
            if not unit.optional
        }
        taken = draft.taken()
        cores: dict[Unit, range] = {}
        for unit in sorted(scores, key=lambda unit: -max(scores[unit].values(), default=0)):
            free = {at: score for at, score in scores[unit].items() if at not in taken}
            peak = max(free, key=free.__getitem__, default=None)
            if peak is None or free[peak] < _SAID:
                peak = self._alone(draft, unit, free, taken)
            if peak is not None:
                is_quality = unit.slot in self.qualities
                core = _around(peak, unit, scores, taken, draft, is_quality)
                words = [plain(draft.words[at]) for at in core]
                is_hedge = repeats_a_number(unit) and all(map(_is_a_preposition, words))
                if is_hedge or self.is_an_aside(words, unit):
                    continue
                cores[unit] = with_predicate(draft, core, taken) if is_quality else core
                taken.update(cores[unit])
        return cores

    def is_an_aside(self, words: Sequence[str], unit: Unit) -> bool:
        """Articles say so much besides their records that some words go with any value.

        A verb does not name one: "threatened" only goes with a status.
        """
        if unit.subject or not unit.situation.settings.titles:
            return False
        value, own = (unit.slot, unit.value), {word[:4] for word in fold(unit.value).split()}
        return not any(
            fold(word)[:4] in own
            or (self._bits(word) & self._bits(value)).bit_count() >= _NEW_WORD
            and self.telling(word, value) > _OWN
            and not is_past(word)
            for word in words
            if word.isalnum() and not self._is_light(word)
        )

    def add_left_over(self, draft: Draft, cores: dict[Unit, range]) -> None:
        if not self.is_careful:
            return
        lacking = (unit for unit in unsited(draft) if unit not in cores and not unit.optional)
        taken = draft.taken(cores.values())
        for unit in lacking:
            if clause := self._left_over(draft, unit, taken):
                cores[unit] = clause
                taken.update(clause)

    def _scores(self, draft: Draft, alignment: Alignment, unit: Unit) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        slot, value = (unit.slot or unit.key,), (unit.slot, unit.value)
        of_slot, of_value = alignment.of_slot[unit], alignment.of_value[unit]
        for position in sorted({*of_slot, *of_value}):
            word = plain(draft.words[position])
            chance = of_slot.get(position, 0) + of_value.get(position, 0)
            # A value that could be copied is not said by words that fit any value.
            telling = self.telling(word, value) if unit.facts else 0
            is_named = unit.value not in ("", "?", *ANSWERS)
            # Nor is a code said by a word that the slot's other codes have as well.
            is_rare = is_named and self.is_careful and self.given(value) <= _NEW_WORD
            is_shared = is_rare and not unit.situation.settings.ordered
            share = (
                _share(self._bits(value), self._bits(word) & self._bits(slot)) if is_shared else 1
            )
            if not unit.copies and not self._is_its_act(unit):
                telling = max(telling, self.telling(word, slot)) * share
            elif self.count(word) < 2:
                telling = 0
            scores[position] = chance * telling * (0.5 if self._is_light(word) else 1)
            if is_named and word in AUXILIARIES and word in self._function_words:
                # "Was" may go with a failure, but it does not say one.
                scores[position] = min(scores[position], _JOINS)
            scores[position] *= 1 - 0.1 / (self.count(word) + 1)
        for start, *_ in draft.sentences if is_coded(unit) else ():
            # "Sadly," may go with a value, but does not say which.
            if draft.tags[start : start + 2] == [Tag.ADVERB, Tag.COMMA]:
                scores.pop(start, None)
        if unit.slot in self.qualities:
            scores |= {at: 0.0 for at in scores if self._is_by_chance(draft, at, unit)}
        if self.is_sparse:
            # Among few texts, no count is as sure as a name.
            scores |= {at: _ALWAYS_WITH + s / 25 for at, s in scores.items() if s >= _NAMED}
        if unit.facts and not unit.is_special:
            named = self._named(draft, unit)
            scores |= {at: max(scores[at], _NAMED) for at in named}
            if unit.value in ANSWERS and len(named) > 1:
                # Of "available on PC and Steam", the rarer word is the one that names its slot.
                best = max(named, key=lambda at: self.telling(plain(draft.words[at]), slot))
                scores[best] = max(scores.values()) + 1e-6
        if unit.facts and not unit.copies and unit.value not in ("?", *ANSWERS.values()):
            scores |= {at: max(scores[at], _ALWAYS_WITH) for at in self._always_with(draft, value)}
        if is_coded(unit) and abbreviations.INITIALS.fullmatch(unit.facts[0].value or ""):
            scores |= dict.fromkeys(self._spelled_out(draft, unit), _NAMED)
        if initials := abbreviations.acronym(unit.value):
            scores |= {at: _NAMED for at, word in enumerate(draft.words) if word == initials}
        if self.is_sparse and is_coded(unit):
            scores |= dict(self._by_clause(draft, unit, scores))
        if unit.value in ("0", "1") and unit.copies:
            scores |= dict.fromkeys(self._counted_nouns(draft, unit.slot), 1.0)
        if not unit.facts and self.is_careful and max(scores.values(), default=0) < _SAID:
            # An act that always comes with another shares its words with that one.
            own = (at for at in sorted(scores) if self.telling(plain(draft.words[at]), slot) > _OWN)
            scores |= dict.fromkeys(islice(own, 1), _SAID)
        denied = [each for each in draft.source.units if each.value == "no"]
        if denied == [unit] and self._function_words and max(scores.values(), default=0) < _SAID:
            scores |= {at: _SAID for at, word in enumerate(draft.words) if is_negation(plain(word))}
        scores |= dict.fromkeys(of_other_items(draft, unit), 0.0)
        for start, stop, end in draft.sentences if unit.value == "?" else ():
            if "?" in map(plain, draft.words[stop:end]):
                scores |= {at: 1.1 * scores[at] for at in range(start, stop) if at in scores}
        return scores

    def _by_clause(
        self, draft: Draft, unit: Unit, scores: dict[int, float]
    ) -> Iterator[tuple[int, float]]:
        """A clause that has the slot's name says it, and one with no value must say something."""
        is_shared = any(unit.facts[0] in site.rivals for site in draft.sites.values())
        named, name = (not is_shared and home(draft, unit)) or (None, -1)
        for clause in clauses(draft):
            is_free = draft.sites.keys().isdisjoint(clause)
            share = _ELSEWHERE if named not in (None, clause) else _FREE if is_free else 1
            for at in (at for at in clause if 0 < scores.get(at, 0) < _NAMED):
                is_sure = self.is_sure([plain(draft.words[at])], unit)
                score = scores[at] * share * (_SURER if is_sure else 1)
                # The value's own name stays ahead of all.
                yield at, min(score, _ALWAYS_WITH + (score - _ALWAYS_WITH) / 20)
            # In "her effort in | art", the name only leads to another value.
            leads_on = draft.tags[name + 1 : name + 2] == [Tag.PREPOSITION] and not is_free
            # But "little effort in" and "a lack of effort" say how much.
            leads_on &= draft.tags[max(name - 1, 0)] in (Tag.DETERMINER, Tag.POSSESSIVE)
            is_wording = is_free or unit.slot in self.qualities and not leads_on
            if is_wording and clause == named and not _must_be_copied(unit):
                yield name, max(scores.get(name, 0), _NAMES_ITS_SLOT)

    def _is_by_chance(self, draft: Draft, position: int, unit: Unit) -> bool:
        """A quality is seldom said by a word that is no adjective, so that needs more evidence."""
        is_sure = self.is_sure([plain(draft.words[position])], unit)
        return not is_sure and draft.tags[position] is not Tag.ADJECTIVE

    def _surprise(self, word: str, given: tuple[str, ...]) -> float:
        """The log likelihood ratio that it favours these inputs, less what its first use adds."""
        count, rate = self.count(word), self.given(given) / self._size
        inside = (self._bits(word) & self._bits(given)).bit_count()
        if inside <= rate * count or rate >= 1:
            return 0.0
        cells = (inside, rate), (count - inside, 1 - rate)
        return sum(n * math.log(n / count / share) for n, share in cells if n) + math.log(rate)

    def is_sure(self, words: Iterable[str], unit: Unit) -> bool:
        """Whether one of these words names the unit, or goes with it by more than chance."""
        names = tuple(stems(f"{unit.slot} {unit.value}"))
        givens = [(unit.slot, unit.value), *[(unit.slot,)] * (unit.slot in self.qualities)]
        return any(
            word.startswith(names) or any(self._surprise(word, g) > _SURE for g in givens)
            for word in words
            if not self._is_light(word)
        )

    def has_new_wording(self, words: Iterable[str], unit: Unit) -> bool:
        """Whether one of them is rare, and came only with its value."""
        return any(w.isalpha() and self._is_new(w) and self.uses_with(w, unit) for w in words)

    def uses_with(self, word: str, unit: Unit) -> int:
        """The number of its texts if all have this value, or else 0."""
        return 0 if self._bits(word) & ~self._bits((unit.slot, unit.value)) else self.count(word)

    def _always_with(self, draft: Draft, value: tuple[str, ...]) -> list[int]:
        """Where a word stands that just this value's texts have: "science" for SC."""
        own = self._bits(value)
        return [
            position
            for position, word in enumerate(map(plain, draft.words))
            if own.bit_count() > 1 and self._bits(word) == own and not self._is_light(word)
            if word[-1].isalnum() or is_unit(word)
        ]

    def _spelled_out(self, draft: Draft, unit: Unit) -> Iterator[int]:
        """Where a word stands that has a code's initials: "westerly" for W, but not for SW."""
        for places, whole in abbreviations.wholes(draft):
            yield from places if self.is_spelled_out(whole.split(), unit) else ()

    def is_spelled_out(self, words: Sequence[str], unit: Unit) -> bool:
        parts = [word for word in words if word != "-"]
        is_alike = "".join(part[0] for part in parts) == unit.value
        return is_alike and self.telling(" " + " ".join(parts), (unit.slot, unit.value)) > _OWN

    def _is_light(self, word: str) -> bool:
        if self._function_words:
            return word in self._function_words
        return word.isascii() and len(word) < 4 and self.count(word) > max(3, _LIGHT * self._size)

    def _is_its_act(self, unit: Unit) -> bool:
        """Where every payment has `success`, the word "payment" shows nothing of that slot."""
        act, slot = self._bits(("", "act", unit.act)), self._bits((unit.slot,))
        return unit.value in ("yes", "no") and act == slot and bool(unit.act)

    def _named(self, draft: Draft, unit: Unit) -> list[int]:
        """Where the words of its value stand, or those of its slot if the value is an answer."""
        is_answer = unit.value == "?" or unit.value in ANSWERS
        own = set(
            label_of(unit.slot if is_answer else unit.facts[0].value or "").casefold().split()
        )
        if unit.value == "?":
            # "Leaving" alone does not ask for a leaving date.
            own &= set(label_of(unit.slot).casefold().split()[-1:])
        if unit.situation.settings.titles or len(unit.facts) > 1:
            return _end_of_a_kind(draft, unit)
        others = (each for each in draft.source.units if each is not unit and each.facts)
        own -= {
            word
            for each in others
            for word in label_of(f"{each.slot} {each.value}").casefold().split()
        }
        # A name is typed without its accents or its ending: "meuble" for "meublée".
        stems = tuple(fold(word) for word in own if len(word) > 4)
        # "A charger" asks about `charging`.
        doers = {word[:-3] + end for word in own if word.endswith("ing") for end in ("er", "ers")}
        given = (unit.slot,) if is_answer else (unit.slot, unit.value)
        words = list(map(plain, draft.words))
        if self.is_sparse and unit.value in ANSWERS and own:
            own |= self._other_names(unit.slot, frozenset(own))
            if denied := unit.value == "no" and _denials(words, own):
                return denied
        return [
            position
            for position, word in enumerate(words)
            if (
                word in own
                or fold(word)[:-1] in stems
                or fold(word) in stems
                or is_answer
                and word in doers
                or not self._function_words
                and abbreviations.is_cognate(word, stems)
            )
            and len(word) > 2
            and word not in FUNCTION_WORDS
            and self.telling(word, given) >= 0.5
        ]

    def _in_their_place(self, slot: str, names: frozenset[str]) -> set[str]:
        """The words that a slot's texts have just where they lack its name: "spayed"."""
        lacking = self._bits((slot,))
        for name in names - self._function_words:
            lacking &= ~self._bits(name)
        size = lacking.bit_count()
        least = max(size / 2, _IN_ITS_PLACE / math.log((self._size + 1) / max(size, 1)))
        return {
            word
            for word, rows in self._words.items()
            if len(rows) >= least and word.isalpha() and not self._is_light(word)
            if word not in REPLIES
            if (self._bits(word) & lacking).bit_count() >= _ALWAYS_WITH * len(rows)
        }

    def _counted_nouns(self, draft: Draft, slot: str) -> list[int]:
        """Where the noun that follows a slot's other numbers stands, in any ending: "a minute"."""
        after = self._after[slot]
        nouns = [w for w, n in after.items() if len(w) > 3 and n >= _USUAL_NOUN * after.total()]
        stems = tuple(
            noun[: max(len(noun) - 2, 3)] for noun in nouns if noun not in self._function_words
        )
        words = enumerate(map(plain, draft.words))
        found = [at for at, word in words if word.startswith(stems) and at - 1 not in draft.sites]
        return [at - 1 for at in found[:1] if at and draft.words[at - 1] == "no"] + found[:1]

    def _alone(
        self, draft: Draft, unit: Unit, free: dict[int, float], taken: set[int]
    ) -> int | None:
        """A sentence that has nothing else to say says this, unless it is an everyday filler."""
        if _must_be_copied(unit):
            return None
        alone = [
            position
            for start, stop, _ in draft.sentences
            if taken.isdisjoint(range(start, stop))
            for position in range(start, stop)
            if draft.words[position][-1].isalnum()
            and (
                len(draft.source.units) == 1
                or (not unit.facts and free.get(position, 0) > _SAID / 10)
                or (self.is_careful and self._is_new(plain(draft.words[position])))
            )
        ]
        return max(alone, key=lambda position: free.get(position, 0), default=None)

    def _left_over(self, draft: Draft, unit: Unit, taken: set[int]) -> range | None:
        """A later clause that says nothing else, in words that no text has without this fact."""
        if not unit.facts or _must_be_copied(unit):
            return None
        lacking = ~self._bits((unit.slot, unit.value))

        def own_words(clause: range) -> int:
            words = {plain(draft.words[at]) for at in clause} - self._function_words
            return sum(word.isalpha() and not self._bits(word) & lacking for word in words)

        free = (each for each in clauses(draft, True) if taken.isdisjoint(each) and len(each) > 1)
        best = max(free, key=own_words, default=None)
        return best if best and own_words(best) else None

    def _is_new(self, word: str) -> bool:
        return self.count(word) <= _NEW_WORD and word not in self._function_words

    def hint(self, words: Sequence[str], unit: Unit, host: Unit) -> float:
        """How likely it is that these words of `host` say the unit in passing, from 0 to 1."""
        value = (unit.slot, unit.value) if unit.facts else (unit.key,)
        with_slot, with_value = (self._bits(each) for each in ((unit.slot or unit.key,), value))
        if (
            unit.value.startswith(SAME_AS)
            and unit.situation.settings.slot(unit.slot).kind == COPIED
        ):
            # "Written and directed by" says it in the words of any other writer.
            own = (self.telling(word, (unit.slot,)) for word in words if word.isalpha())
            if (most := max(own, default=0)) > _OWN:
                return most
        others = with_slot & ~with_value
        # "Leaving" is no sign of a second question, if it is as common where one is asked alone.
        hosted = self._bits((host.slot, host.value)) if host.value == "?" == unit.value else 0
        alone, together = hosted & ~with_value, hosted & with_value
        hints = [
            self.telling(word, value) * (0.5 if word in self._function_words else 1)
            for word in words
            if word[-1].isalnum()
            and (self._bits(word) & others).bit_count() <= self.count(word) / 10
            and _share(self._bits(word), alone) <= _share(self._bits(word), together) / 4
        ]
        return max(hints, default=0) + sum(hint for hint in hints if hint >= 0.5) / 10


def _denials(words: Sequence[str], names: set[str]) -> list[int]:
    """Where one word denies a slot's name: "unneutered", and the "cat" of "cat-free"."""
    things = names | set(map(singular, names))
    return [
        at
        for at, word in enumerate(words)
        if word.removeprefix("un") in names - {word}
        or word in things
        and words[at + 1 : at + 3] == ["-", "free"]
    ]


def _end_of_a_kind(draft: Draft, unit: Unit) -> list[int]:
    """Where an article has "football club" for the title "Association football club"."""
    first, *rest = (unit.facts[0].value or "?").split()
    if unit.subject or len(unit.facts) > 1 or len(rest) < 2 or not all(map(str.islower, rest)):
        return []
    words, own = list(map(plain, draft.words)), {first.casefold(), *rest}
    end = next((at for at in range(1, len(words)) if words[at - 1 : at + 1] == rest[-2:]), -1)
    return list(takewhile(lambda at: words[at] in own, range(end, -1, -1)))


def _rates_of_misses(slots: Iterable[Counter[bool]]) -> list[float]:
    return [said[False] / said.total() for said in slots if said.total() > 4] or [0.0]


def _must_be_copied(unit: Unit) -> bool:
    is_copied = unit.copies and unit.situation.settings.slot(unit.slot).kind == COPIED
    return is_copied and not unit.is_special


def _share(some: int, among: int) -> float:
    return (some & among).bit_count() / max(among.bit_count(), 1)


def _around(
    peak: int,
    unit: Unit,
    scores: dict[Unit, dict[int, float]],
    taken: set[int],
    draft: Draft,
    is_quality: bool,
) -> range:
    start, stop, _ = next(each for each in draft.sentences if each[0] <= peak < each[2])
    edges = []
    for step in (-1, 1):
        edge, position = peak, peak + step
        while (
            start <= position < stop
            and position not in taken
            and abs(position - edge) <= _REACH + 1
        ):
            own = scores[unit].get(position, 0)
            rival = max(
                (each.get(position, 0) for other, each in scores.items() if other is not unit),
                default=0,
            )
            if rival > max(own, _JOINS) or draft.words[position][-1] in ",;:":
                break
            if is_quality and draft.tags[position] is Tag.CONJUNCTION:
                break  # "Calm and | cheap".
            edge = position if own >= _JOINS else edge
            position += step
        edges.append(edge)
    # A conjunction leads on to the next fact: "neither a pool | nor a gym".
    is_joint = edges[1] > peak and draft.tags[edges[1] :][:1] == [Tag.CONJUNCTION]
    return range(edges[0], edges[1] + 1 - is_joint)
