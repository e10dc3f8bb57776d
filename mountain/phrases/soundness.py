"""Which uses of a phrase cannot be learned from: their words say more, or less, than their unit."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache

from mountain.language.annotation import Annotator
from mountain.language.holes import SUBJECT, Hole, Word, token
from mountain.language.markers import ANSWERS
from mountain.language.predicates import either
from mountain.language.settings import COPIED, OPTIONAL
from mountain.language.source import Unit
from mountain.language.strays import Stray
from mountain.phrases.phrase import STOP, Shape, slot_in, words_of
from mountain.phrases.rivals import Rivals
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS, is_negation, plural, singular
from mountain.text.lexicon import NOMINAL, Tag
from mountain.text.names import label_of
from mountain.text.words import COMMA, bare
from mountain.values.searching import fold
from mountain.values.style import DATE, NUMBER, TIME

# A word is at home in a slot's phrases if they use it at this share of its highest rate.
_AT_HOME = 0.15
# How much rarer a word must be in the texts without a slot or value, to be that one's own.
_TELLING = 0.8
# A value owns a word that its wordings have more often than this, if it is this rare without.
_OWNED, _ONLY_WITH = 3, 0.95
# And in the texts of other acts, to go with one.
_OF_ACT = 0.6
# A name or number is part of a slot's wording if this share of its phrases has it.
_HABITUAL = 0.25
# With fewer asides than this, one writer's wording for a special value is believed.
_CLEAN = 0.15
# A copied value has a wording too if this share of its texts agree on one.
_AGREED = 0.08
# In a corpus whose every text has asides, the chance that an uncommon word is one.
_ASIDE = 0.5
_LONGEST_ASIDE = 3
# From this share of texts with asides on, that chance is so many times as great.
MOSTLY_ASIDES, _SURER = 0.6, 1.7
# Among so many asides, these mostly refer to one.
_REFERRING = ("also", "then", "again")
# In prose these are slips of the keyboard, unless they are a habit.
_SIGNS = "@#*_=^~|\\"
_AFTERTHOUGHT, _UNTOLD = 0.25, 0.4
_COMMON_SHARE = 0.08
# Among asides, a word is safe if it has this share of the uses of its slot's commonest.
_COMMON_AMONG_ASIDES = 0.7
_ODD_SHARE, _ODD = 0.035, 0.04
# That words which writers can do without add something, if they are too rare to show what.
_ADDED = 0.12
# With no list of a language's function words, those in this share of its texts stand for them.
_FUNCTION_SHARE = 0.15
_CONTENT = NOMINAL | {Tag.VERB, Tag.PARTICIPLE, Tag.GERUND, Tag.INFINITIVE, Tag.ADJECTIVE}
_NAME = re.compile(r"[^\W\d_]{4,}")
_JOINTS = frozenset((COMMA, "and", "which", "who", "it", "he", "she", "the", "a"))


def _direction(shape: Shape) -> tuple[str, tuple[Word, ...], bool]:
    """A triple's key, the words between its two ends, and whether its subject comes second."""
    start = shape.core[0]
    lead = shape.words[:start]
    after_hole = max((at + 1 for at, word in enumerate(lead) if isinstance(word, Hole)), default=0)
    between = tuple(word for word in lead[after_hole:] if word not in _JOINTS)
    core = shape.words[start : start + 1]
    return shape.key, between, any(isinstance(word, Hole) and word.slot == SUBJECT for word in core)


def _may_name(use: Use) -> bool:
    """A title's wording is another name ("Dutch") or shares a word with it."""
    core = [bare(word) for word in use.shape.words[slice(*use.shape.core)] if isinstance(word, str)]
    title = re.findall(r"\w+", fold(use.unit.facts[0].value or "").replace("_", " "))
    said = [fold(word) for word in core if word[-1].isalnum()]
    if len(title) > 2 and SequenceMatcher(None, " ".join(title), " ".join(said)).ratio() > 0.85:
        return False
    stems = {word[:4] for word in title}
    return any(word[0].isupper() for word in core) or any(word[:4] in stems for word in said)


def _lacks_an_item(use: Use) -> bool:
    """A value that is itself a list, "rice, squid, ink", is told only by all its items."""
    items = fold(use.unit.facts[0].value or "").split(", ")
    said = {word[:4] for word in map(fold, words_of(use.shape))}
    stems = ({word[:4] for word in re.findall(r"\w+", item)} for item in items)
    lacking = sum(map(said.isdisjoint, stems))
    # One that has few of them is in other words: "Monday and Friday" for "Mon, Fri".
    return 0 < lacking < len(items) / 2


def _lacks_a_year(use: Use) -> bool:
    years = re.findall(r"\b\d{4}\b", use.unit.facts[0].value or "")
    is_date = use.unit.situation.settings.slot(use.unit.slot).type == DATE
    return not is_date and not words_of(use.shape).issuperset(years)


def _has_typo(use: Use) -> bool:
    start, end = use.shape.core
    words = ((at, bare(w)) for at, w in enumerate(use.shape.words) if isinstance(w, str))
    own = [word for at, word in words if start <= at < end or word.istitle()]
    names = _NAME.findall(use.unit.facts[0].value or "")
    return any(_misspells(word, name) for word in own for name in names if word not in names)


def _misspells(word: str, name: str) -> bool:
    """ "Carrol" for Carroll, or "Sehitleri" for Şehitleri; but not "Indian" for India."""
    word, name = word.casefold(), name.casefold()
    is_derived = word.startswith(name[:-1]) and len(word) >= len(name) or singular(name) == word
    return not is_derived and SequenceMatcher(None, fold(word), fold(name)).ratio() > 0.72


def _is_equated(use: Use) -> bool:
    """Whether it ends on a number after "is", with no other word to tell which fact that is."""
    is_number = use.tags[-1:] in ((Tag.NUMBER,), (Tag.PLURAL,)) and use.junctures[-1].is_whole
    if not is_number or Tag.BE not in use.tags or Tag.PREPOSITION in use.tags:
        return False
    tagged = zip(use.shape.words, use.tags, strict=False)
    is_light = all(tag not in _CONTENT for word, tag in tagged if str(word).isalpha())
    return use.shape.value is None and is_light


def _is_left_out(unit: Unit) -> bool:
    """An article that does not copy a name or a number does without it."""
    settings = unit.situation.settings
    return settings.titles and not unit.subject and settings.slot(unit.slot).kind == COPIED


def _signs(shape: Shape) -> list[str]:
    return [word[-1] for word in shape.words if isinstance(word, str) and word[-1] in _SIGNS]


class Soundness:
    def __init__(self, examples: Sequence[Example], annotator: Annotator, noise: float) -> None:
        self._wordings, self._settings = annotator.wordings, annotator.settings
        self.is_english, self._noise, self._texts = annotator.language == "en", noise, len(examples)
        self.is_careful = noise < _CLEAN and annotator.wordings.is_careful
        self.words = {use.shape: frozenset[str]() for each in examples for use in each.uses()}
        self.words = {shape: words_of(shape) for shape in self.words}
        self.sizes: Counter[str] = Counter()
        self._signs: Counter[tuple[str, str]] = Counter()
        self._equated = Counter(u.pool for each in examples for u in each.uses() if _is_equated(u))
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._worded: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        pools = Counter((use.pool, use.shape) for each in examples for use in each.uses())
        self._directions: Counter[tuple[str, tuple[Word, ...], bool]] = Counter()
        self._phrases: Counter[tuple[str, tuple[Word, ...]]] = Counter()
        self._ending_in_value: Counter[str] = Counter()
        for (pool, shape), count in pools.items():
            self._directions[_direction(shape)] += count
            self._phrases[shape.key, shape.words] += count
            self.sizes[pool] += count
            if shape.words and isinstance(shape.words[-1], Hole):
                self._ending_in_value[pool] += count
            self._signs.update({(pool, sign): count for sign in _signs(shape)})
            for word in self.words[shape]:
                self.counts[word][pool] += count
            if shape.value is not None:
                self._worded[pool][shape.value].update(
                    dict.fromkeys(("", *self.words[shape]), count)
                )
        self._of_acts: dict[str, dict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        uses = (use for each in examples for use in each.uses() if use.unit.act)
        for (pool, act, shape), count in Counter(
            (u.pool, u.unit.act, u.shape) for u in uses
        ).items():
            self._of_acts[pool][act].update(dict.fromkeys(("", *self.words[shape]), count))
        self._commonest: Counter[str] = Counter()
        for word, counts in self.counts.items():
            for pool, count in () if self.is_function_word(word) else counts.items():
                self._commonest[pool] = max(self._commonest[pool], count)
        self.rivals = Rivals([use for each in examples for use in each.uses()], self.is_english)
        self._homes: dict[str, frozenset[str]] = {}
        self.owner = cache(self._owner)
        self._risks: dict[Shape, float] = {}

    def is_function_word(self, word: str) -> bool:
        if self.is_english:
            return word in FUNCTION_WORDS
        return len(word) < 5 and self._wordings.count(word) > max(3, _FUNCTION_SHARE * self._texts)

    def is_negation(self, word: str) -> bool:
        return self.is_english and is_negation(word)

    def inflects(self, noun: str) -> bool:
        """Whether it may be wrong for another number. An English plural is mended when written."""
        return not self.is_english or (
            singular(noun) == noun and self._wordings.count(plural(noun)) > 0
        )

    def judge(self, examples: Sequence[Example]) -> None:
        complete = self._where_complete(examples)
        for example in examples:
            missed = self._missed(example)
            for use in example.uses():
                pool, words = use.pool, self.words[use.shape]
                if use.shape not in self._risks:
                    self._risks[use.shape] = self._risk(use, pool, words)
                use.doubt = either(use.doubt, self._risks[use.shape])
                use.is_sound &= not self._lost_its_lead(use, pool)
                for word, stray in use.strays:
                    use.doubt = either(use.doubt, self.risk_of_stray(use, word, stray))
                # The fact that was not found may be in these very words.
                suspect = missed and any(
                    not missed.isdisjoint(complete[pool, word]) and not self.is_function_word(word)
                    for word in words
                )
                use.is_sound &= not suspect and use.doubt < 1

    def _missed(self, example: Example) -> frozenset[str]:
        """A careful writer has said every item of a list, though some were not found."""
        partly = (use.unit for use in example.uses() if use.is_partial and self.is_careful)
        missed = (unit for unit in (*example.unsaid, *partly) if not _is_left_out(unit))
        return frozenset(unit.slot or unit.key for unit in missed)

    def _where_complete(self, examples: Sequence[Example]) -> dict[tuple[str, str], frozenset[str]]:
        """For each word of each pool, the slots that every one of its examples left unsaid."""
        always: dict[tuple[str, str], frozenset[str]] = {}
        seen = {
            (use.pool, use.shape, missed)
            for each, missed in zip(examples, map(self._missed, examples), strict=True)
            for use in each.uses()
        }
        for pool, shape, missed in seen:
            for word in self.words[shape]:
                always[pool, word] = always.get((pool, word), missed) & missed
        return always

    def _risk(self, use: Use, pool: str, words: frozenset[str]) -> float:
        if use.shape.value is not None and use.unit.facts and self._is_outvoted(use, pool, words):
            return 1.0
        if use.unit.subject and self._is_reversed(use.shape):
            return 1.0
        if any(
            self._signs[pool, sign] < _HABITUAL * self.sizes[pool] for sign in _signs(use.shape)
        ):
            return 1.0
        risk = _AFTERTHOUGHT * self._has_afterthought(use)
        if _is_equated(use) and not use.unit.subject:
            # "Was $5 | in the red": other words must have told which fact this is.
            risk = _UNTOLD * (self._equated[pool] < _COMMON_SHARE * self.sizes[pool])
        # The slot's own name adds nothing to its fact.
        for word in sorted(words.difference(label_of(use.unit.slot).casefold().split())):
            if not self.is_function_word(word):
                count = self.counts[word][pool]
                rarity = max(0.0, 1 - count / self.sizes[pool] / _COMMON_SHARE, count < 2)
                if self._is_usual_for_its_act(word, pool) or (
                    use.shape.value
                    and self._worded[pool][use.shape.value][word]
                    >= _ODD_SHARE * self._worded[pool][use.shape.value][""]
                    and self._wordings.telling(word, (pool, use.shape.value)) > _TELLING
                ):
                    rarity = 0
                is_spare = self._is_spare(use.shape, word, 1)
                chance = max(rarity, is_spare)
                if self._noise > MOSTLY_ASIDES and not use.shape.value:
                    # Many writers may have had the same aside: "won a medal at".
                    usual = count / self._commonest[pool] / _COMMON_AMONG_ASIDES
                    chance = _SURER * max(chance, 2 / count**2, 1 - usual)
                # However careful the writers, a word that is rare for its slot may be an aside.
                is_odd = rarity and count < _ODD_SHARE * self.sizes[pool] and not use.unit.optional
                odd = _ODD * is_odd and _ODD * max(
                    1, 1.5 * math.log10(self.sizes[pool] / count) - 1.2
                )
                # And "fought back to beat" says something more than "beat" does.
                is_added = self.is_careful and count < _HABITUAL * self.sizes[pool]
                if is_added and self._is_spare(use.shape, word, _LONGEST_ASIDE):
                    # With no parser, what seems spare may be the sentence's verb.
                    odd = max(odd, _ADDED if count <= _OWNED and self.is_english else _ODD)
                risk = either(risk, max(_ASIDE * self._noise * min(chance, _SURER), odd))
            elif word in _REFERRING and self.is_english and self._noise > MOSTLY_ASIDES:
                risk = either(risk, _ASIDE * self._noise)
        return risk

    def _lost_its_lead(self, use: Use, pool: str) -> bool:
        """ "Delta 10:05 am and": other writers have some word before such a value."""
        is_alone = use.shape.words == (Hole(),) and use.shape.mark is None and use.tags
        if not is_alone or self._settings.titles or use.junctures[-1].in_noun_phrase:
            return False
        is_typed = self._settings.slot(use.unit.slot).type in (TIME, DATE)
        return (
            is_typed
            and self._phrases[use.shape.key, use.shape.words] < _HABITUAL * self.sizes[pool]
        )

    def _is_usual_for_its_act(self, word: str, pool: str) -> bool:
        return any(
            counts[word] >= max(3, _COMMON_SHARE * counts[""])
            for counts in self._of_acts[pool].values()
        )

    def _is_spare(self, shape: Shape, word: str, longest: int) -> bool:
        """Writers can do without it and the few words after it, so they add something: "former"."""
        words, start = shape.words, shape.core[0]
        return any(
            self._phrases[shape.key, words[:at] + words[end:]] > 1
            for at in range(start)
            if token(words[at]) == word
            for end in range(at + 1, min(at + longest, start) + 1)
        )

    def _has_afterthought(self, use: Use) -> bool:
        """Whether it ends in words that many writers do without: "in showers", "local time"."""
        shape, kind = use.shape, self._settings.slot(use.unit.slot).type
        said, tail = shape.words[: shape.core[1]], shape.words[shape.core[1] :]
        if not (self.is_english and shape.value is None and said and tail):
            return False
        if not all(isinstance(word, str) for word in tail) or tail[-1] in FUNCTION_WORDS:
            return False
        # A rate or a time zone changes what the value means; a noun after a number is its unit.
        is_rate = kind == NUMBER and tail[0] == "per"
        is_zone = kind == TIME and len(tail) > 1 and use.frame.verb not in tail
        pool = use.pool
        if (is_rate or is_zone) and 3 * self._ending_in_value[pool] > self.sizes[pool]:
            return True
        own, shorter = (self._phrases[shape.key, words] for words in (shape.words, said))
        return tail[0] in PREPOSITIONS and shorter > 3 * own

    def _is_reversed(self, shape: Shape) -> bool:
        """Whether these words mostly lead from the other end: "a state is part of its town"."""
        key, words, ends_on_subject = _direction(shape)
        own, other = (
            self._directions[key, words, way] for way in (ends_on_subject, not ends_on_subject)
        )
        return bool(words) and other > 2 * own

    def _is_outvoted(self, use: Use, pool: str, words: frozenset[str]) -> bool:
        by_value, own = self._worded[pool], use.shape.value or ""
        is_copied = use.unit.copies and self._settings.slot(pool).kind == COPIED
        if self._settings.titles and (_has_typo(use) or is_copied and not _may_name(use)):
            return True
        if _lacks_an_item(use) or self._settings.titles and _lacks_a_year(use):
            return True
        if own == "no" and self.is_english and not self._denies(use):
            return True
        if is_copied:
            # A value that could have been copied has a wording only if writers agree on it.
            least = max(1, _AGREED * self._wordings.given((pool, own)))
            is_word = (use.unit.facts[0].value or "").islower() and self.is_careful
            is_special = use.unit.is_special and (own == "0" or self._noise < _CLEAN)
            return not (is_word or is_special) and not any(
                by_value[own][word] > least and self._wordings.telling(word, (pool, own)) > _TELLING
                for word in words
            )
        if use.unit.optional:
            is_anothers = any(self._is_anothers(word, own, by_value) for word in words)
            return is_anothers or self.rivals.is_outvoted(use)
        content = [word for word in words if not self.is_function_word(word)]
        if self._only_names_its_slot(use, content):
            return True
        if pool in self._wordings.qualities and self._wordings.has_new_wording(content, use.unit):
            return False  # The rest is a frame, which other values have had too.
        core = [token(word) for word in use.shape.words[slice(*use.shape.core)]]
        is_named = self._wordings.is_spelled_out(core, use.unit)
        return not is_named and self.rivals.of(use) is not None

    def _only_names_its_slot(self, use: Use, content: Sequence[str]) -> bool:
        """ "An average rating | and price" does not tell which value the slot has."""
        pool, names = use.pool, tuple(label_of(use.unit.slot).casefold().split())
        if pool in self._wordings.qualities and {*names}.issuperset(content):
            return True
        own = self._worded[pool][use.shape.value or ""]
        is_shared = all(w.startswith(names) and self.counts[w][pool] > own[w] for w in content)
        is_of_many = not (use.unit.is_special or use.unit.value in (*ANSWERS.values(), "?"))
        is_of_many &= not any(map(self.is_negation, self.words[use.shape]))
        return bool(content) and is_shared and is_of_many

    def _denies(self, use: Use) -> bool:
        """A negation may have gone to the phrase before: "without | a Linux release"."""
        words, by_value = self.rivals.told(use), self.rivals.worded[use.pool]
        no, yes = by_value["no"], by_value.get("yes", Counter())
        least = 1 if self.is_careful else 2
        is_own = (
            no[word] >= least and no[word] * yes[""] >= 4 * yes[word] * no[""]
            for word in words
            if self.is_careful or not self.is_function_word(word)
        )
        return any(map(is_negation, words)) or any(is_own)

    def _is_anothers(self, word: str, own: str, by_value: Mapping[str, Counter[str]]) -> bool:
        """What may go unsaid is better so than in a word that is mostly another value's."""
        top = max(counts[word] / (counts[""] + 5) for counts in by_value.values())
        rate = by_value[own][word] / by_value[own][""]
        is_slip = by_value[own][word] == 1 and rate < _AT_HOME * top
        is_anothers = top > 2 * _AT_HOME and rate < 2 * _AT_HOME * top
        return (is_slip or is_anothers) and not self.is_function_word(word)

    def risk_of_stray(self, use: Use, word: str, stray: Stray) -> float:
        pool, value, slot = use.pool, use.shape.value, stray.fact and stray.fact.slot
        if slot == pool:
            # "Approved only £5" may be how every text tells a partial approval.
            own = self._worded[pool][value or ""]
            return float(not (self.is_careful and value and own[word] == own[""] > _OWNED))
        is_name = word.isalpha() and singular(word) in map(singular, label_of(pool).split())
        if is_name or self._wordings.is_of_act(word, use.unit.act):
            return 0.0
        count = self.counts[word][pool]
        # "The genus" tells what the name after it is, though a rank may have that value too.
        is_kind = value is None and use.shape.words[: use.shape.core[0]][-2:] == ("the", word)
        is_habit = count > 1 and count >= _HABITUAL * self.sizes[pool] and (is_kind or not slot)
        if is_habit and not self._is_spare(use.shape, word, _LONGEST_ASIDE):
            return 0.0
        if value is not None:
            own = self._worded[pool][value]
            # Several slots may have one code, and so its name.
            shared = [(name, value) for name in self._settings.slots]
            tells = (self._wordings.telling(word, *g) for g in ([(pool, value)], [(pool,)], shared))
            if own[word] > 1 and own[word] >= _HABITUAL * own[""] / 4 and max(tells) > _TELLING:
                return 0.0
        # In a corpus that has few asides, a capital is more often a fixed name than a fact.
        return 1.0 if slot or word[0].isdecimal() else min(1.0, 0.15 + 4 * self._noise)

    def goes_with_act(self, word: str, act: str) -> bool:
        return self.is_careful and self._wordings.telling(word, ("", "act", act)) > _OF_ACT

    def is_usual(self, word: str, pool: str) -> bool:
        return self.counts[word][pool] >= max(3, _ODD_SHARE * self.sizes[pool])

    def _owner(self, word: str) -> tuple[str, str]:
        """The slot and value whose wordings mostly have it, if texts hardly have it without."""
        counts = self.counts[word]
        pool = max(sorted(counts), key=counts.__getitem__)
        for value, words in self._worded.get(pool, {}).items():
            is_its = words[word] > max(_OWNED, counts.total() / 2)
            if is_its and self._wordings.telling(word, (pool, value)) > _ONLY_WITH:
                return (pool, value) if not self.is_function_word(word) else ("", "")
        return "", ""

    def homes(self, word: str) -> frozenset[str]:
        """The slots whose word this is, if texts hardly have it without one of them."""
        if word not in self._homes:
            counts = self.counts[word]
            rates = {pool: n / (self.sizes[pool] + 2) for pool, n in counts.items() if n > 1}
            top = max(rates.values(), default=0)
            of_optional = any(
                r == top and self._settings.slot(p).kind == OPTIONAL for p, r in rates.items()
            )
            homes = sorted(
                p for p, rate in rates.items() if rate >= _AT_HOME * top * (1 + 2 * of_optional)
            )
            # A text has some step with an optional slot, so only its phrases can show its words.
            tells = (
                sum(counts[pool] for pool in homes) > 3
                and not self.is_function_word(word)
                and (
                    all(self._settings.slot(pool).kind == OPTIONAL for pool in homes)
                    or self._wordings.telling(word, *((slot_in(pool),) for pool in homes))
                    > _TELLING
                )
            )
            self._homes[word] = frozenset(homes if tells and STOP not in homes else ())
        return self._homes[word]
