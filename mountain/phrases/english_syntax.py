"""An English phrase fits where the sentence awaits what it awaited in the phrase's examples.

It is a check beside the counts of `junctions`, which serve for any language.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from mountain.language.holes import Hole, Word
from mountain.phrases.attachment import NO_HOSTS, Attachment, Hosts, hosts_after
from mountain.phrases.frames import COPULAS, MANY, RELATIVE, after
from mountain.phrases.phrase import SAME, STOP, TAG, Fit, Frame, Phrase, Shape, slot_in, tokens_of
from mountain.phrases.roles import Roles
from mountain.phrases.valency import Valency
from mountain.text.english import AUXILIARIES, is_negation, singular
from mountain.text.juncture import ANY, Awaits, Juncture
from mountain.text.lexicon import FINITE, Tag, is_verb
from mountain.text.names import label_of

if TYPE_CHECKING:
    from mountain.phrases.uses import Example

# The chance of a fault where a phrase does not fit.
BROKEN = 0.6
# And where a phrase that has no verb moves to the other side of the sentence's verb.
_MOVED = 0.06
# That a series of three verbs reads badly.
_AND_AGAIN = 0.03
# That "a castle in Japan, which had a fire" is read as said of the name.
_CAPTURED = 0.24
_NEW_ENDING, _NEW_PREDICATE, _NEW_MODIFIER = 0.1, 0.04, 0.15
# A way to fit may be a slip, the writer's or the parser's. It needs the smaller of these shares of
# its phrase's uses, and the larger unless it has enough.
_SELDOM, _OFTEN, _ENOUGH = 0.12, 0.34, 3
# One place lies in another if this share of the texts that have both put it so.
_NESTED = 0.3
_MODALS = ("do", "does", "did", "can", "could", "will", "would", "shall", "should")
_ASKING = ("how", "when", "where", "why")
_LOCATING = ("in", "from", "of", ",")
_ONLY_SUBJECTS = ("there", "it", "we", "you", "they")
_OWNERS = ("the", "its", "their", "his", "he")
_JOINING = frozenset(("that", "which", "who", "whose", "where", "and"))
_DETERMINED = (Awaits.NOUN, Awaits.NOUN_AFTER_A, Awaits.NOUN_AFTER_THE)

# The junctures that a sentence may be at.
Awaited = frozenset[Juncture]
ANYTHING: Awaited = frozenset()


class Sentence(NamedTuple):
    """The junctures that it may be at, or none if that is unknown; and what else it has had."""

    junctures: frozenset[Juncture] = frozenset()
    frame: Frame = Frame()
    lacks_and: bool = False
    # The key of the name that it ends in.
    last_name: str = ""
    has_and: bool = False
    has_verb: bool = False
    asks: bool = False
    is_half: bool = False
    # Whether it opened with such a word as "would", and has had no other verb.
    lacks_main_verb: bool = False
    hosts: Hosts = NO_HOSTS
    # Whether it opened with its subject alone, and has not turned to ask.
    states: bool = False
    # Whether it is a question that has stopped at its verb, whose complement it may be asking for.
    has_gap: bool = False
    # The keys that its words have named, and the phrase that awaits the next one: see `roles`.
    told: frozenset[str] = frozenset()
    owing: str = ""


@dataclass(frozen=True)
class EnglishSyntax:
    """The phrases of `names` are a record's: each is of its subject, not of the name before it,
    unless their two keys are `nested`.
    """

    names: frozenset[str] = frozenset()
    is_telegraphic: bool = False
    valency: Valency = Valency()
    attachment: Attachment = Attachment()
    roles: Roles = Roles()
    nested: frozenset[str] = frozenset()

    def step(self, state: Sentence | None, phrase: Phrase) -> tuple[Sentence | None, float]:
        """The sentence after this phrase, and the chance that the phrase breaks it."""
        if phrase.is_silent or self.is_telegraphic:
            return state, 0.0
        shape = phrase.shape
        state = state or Sentence()
        now, frame, lacks_and, after_name, has_and, has_verb, is_question, is_half = state[:8]
        lacks_main, hosts, states, has_gap = state[8:12]
        told, owing, untold = self.roles.step(state.told, state.owing, shape)
        if shape.key == STOP:
            is_whole = not now or any(each.is_whole and not each.verbs for each in now)
            lacks_mark = is_question and phrase.tokens[:1] not in (("?",), (TAG,))
            # "Zork was made by Acme?"
            lacks_mark |= states and has_verb and phrase.tokens[:1] == ("?",)
            is_broken = not is_whole or lacks_and or lacks_mark or lacks_main
            # "I've put a lamp" does not say where.
            is_broken |= frame.verb == frame.governor == "put" and bool(frame.noun)
            return None, max(BROKEN * is_broken, untold)
        ways = [way for fit in phrase.fits for way in _ways(fit, now)]
        doubt = min((doubt for doubt, _ in ways), default=BROKEN * bool(phrase.fits))
        lacks_and &= not (
            ends_series(phrase.tokens, phrase.frame) or is_half and "and" in phrase.tokens[:2]
        )
        # A clause after a whole one and a bare comma can only be amid a series.
        is_whole = has_verb and all(each.is_whole and not each.verbs for each in now)
        lacks_and |= is_whole and _is_bare_clause(phrase)
        adds_verb = phrase.tokens[0] == "and" and phrase.frame.verb != SAME
        state = Sentence(
            frozenset(juncture for own, juncture in ways if own <= doubt),
            after(frame, phrase.frame),
            lacks_and or any(fit.lists for fit in phrase.fits) or _is_half(phrase.tokens),
            self.last_name(shape),
            has_and or adds_verb,
            has_verb
            or not phrase.fits
            or any(f.before.verbs > 0 == f.after.verbs for f in phrase.fits),
            is_question or turns_to_ask(phrase),
            _is_half(phrase.tokens),
            (_opens_a_question(phrase) or lacks_main) and not _may_have_a_verb(phrase),
            hosts_after(hosts, phrase.frame),
            (states or _is_a_subject(phrase)) and not _may_ask(phrase),
            _has_gap(phrase),
            told,
            owing,
        )
        if not (state.has_verb or phrase.opens) and "and" in phrase.tokens[:2]:
            # A sentence that does without a verb cannot take a second one.
            is_clause = phrase.frame.subject != SAME and phrase.frame.verb != SAME
            is_second = is_clause or phrase.frame.hinge.startswith("verb ")
            doubt = max(doubt, BROKEN * (is_second and all(not each.verbs for each in now)))
        is_misread = self.locates_a_name(after_name, shape) or is_half and adds_verb
        is_misread |= _needs_a_negation(phrase.tokens) and not (frame.denies or phrase.opens)
        is_misread |= _contrasted(phrase.tokens) not in ("", frame.governor)
        # "The Tower, on the coast | , it was built".
        is_misread |= (
            bool(self.names) and states and not has_verb and phrase.tokens[:2] == (",", "it")
        )
        # "The flight on Monday | , and there is no fee".
        is_clause = "and" in phrase.tokens[:2] and phrase.frame.subject in _ONLY_SUBJECTS
        is_misread |= is_clause and states and not has_verb
        # "And which" needs an earlier relative clause, which no state keeps.
        is_misread |= phrase.tokens[:2] in (("and", "which"), ("and", "who"))
        # "Has no bath, but it has no shower" contrasts nothing.
        is_misread |= "but" in phrase.tokens[:2] and shape.value == "no" and bool(frame.denies)
        doubt = max(doubt, BROKEN * is_misread, _AND_AGAIN * (has_and and adds_verb))
        is_captured = bool(after_name) and phrase.tokens[:2] == (",", "which")
        doubt = max(doubt, _CAPTURED * is_captured)
        doubt = max(doubt, self.attachment.doubt(hosts, phrase, has_gap), untold)
        return state, max(doubt, self.valency.doubt(frame, phrase, bool(self.names)))

    def awaited(self, state: Sentence | None) -> Awaited:
        return state.junctures if state else ANYTHING

    def ceiling(self, before: Phrase, phrase: Phrase, is_next: bool) -> float:
        """The most doubt that a lack of examples can raise, where grammar settles a join.

        `is_next` says whether some example has the two units in this order, side by side.
        """
        if not before.fits or phrase.shape.anchor:
            return 1.0
        if phrase.shape.key == STOP:
            return _NEW_ENDING
        if is_next and phrase.fits and all(fit.after.awaits in _DETERMINED for fit in before.fits):
            return _NEW_MODIFIER
        if phrase.frame.hinge == RELATIVE + MANY and _ends_in_a_plural(before):
            return _NEW_MODIFIER
        is_settled = phrase.is_predicate or self.valency.is_had(phrase)
        return _NEW_PREDICATE if phrase.fits and is_settled else 1.0

    def last_name(self, shape: Shape) -> str:
        last = shape.words[-1] if shape.words else ""
        return shape.key * (shape.key in self.names and isinstance(last, Hole) and not last.aspect)

    def locates_a_name(self, last_name: str, shape: Shape) -> bool:
        """Wrongly, as a citizen of Mexico's "born in Vienna in Mexico" does."""
        if (
            not last_name
            or shape.key not in self.names
            or f"{last_name} {shape.key}" in self.nested
        ):
            return False
        return " ".join(tokens_of(shape)[: shape.core[0]]) in _LOCATING

    def with_nesting(self, examples: Sequence[Example]) -> EnglishSyntax:
        """A county does lie in its tower's country, if that is how the writers put the two."""
        placed = Counter(
            (use.shape.key, then.shape.key)
            for example in (examples if self.names else ())
            for use, then in pairwise(example.uses())
            if self.locates_a_name(self.last_name(use.shape), then.shape)
        )
        said = [{use.shape.key for use in each.uses()} for each in examples if placed]
        nested = {
            keys
            for keys, count in placed.items()
            if count >= _ENOUGH and count >= _NESTED * sum(own.issuperset(keys) for own in said)
        }
        # A river that lies in its county lies in that county's country.
        nested |= {(a, c) for a, b in nested for inner, c in nested if inner == b}
        return replace(self, nested=frozenset(map(" ".join, nested)))


@lru_cache(maxsize=10_000)
def _needs_a_negation(tokens: tuple[str, ...]) -> bool:
    """ "Nor does it", "have come in yet", "but it does have"."""
    ends_in_yet = ("yet", ",") in pairwise((*tokens[1:], ","))
    insists = "but" in tokens[:2] and not {"do", "does"}.isdisjoint(tokens[:4])
    return "nor" in tokens[:2] or (ends_in_yet or insists) and not any(map(is_negation, tokens))


@lru_cache(maxsize=10_000)
def _contrasted(tokens: tuple[str, ...]) -> str:
    """The preposition of "but not with", whose verb is that of the last one."""
    first, second, word, *_ = (*tokens[tokens[0] == "," :], "", "", "")
    return word if (first, second) == ("but", "not") and word in ("with", "of") else ""


def _ends_in_a_plural(phrase: Phrase) -> bool:
    return phrase.frame.number == MANY and singular(phrase.tokens[-1]) == phrase.frame.noun


def ends_series(tokens: Sequence[str], frame: Frame) -> bool:
    """Of verbs. "Is small, has a bar | and a pool" still lacks its "and"."""
    return not {"and", "but", "or"}.isdisjoint(tokens[:2]) and frame.verb != SAME


def _is_bare_clause(phrase: Phrase) -> bool:
    """After a comma, with a subject of its own and no word to join it."""
    comma, first, *rest = (*phrase.tokens, "")
    is_clause = SAME not in (phrase.frame.subject, phrase.frame.verb)
    is_clause &= _JOINING.isdisjoint(rest) and (first in _OWNERS or first.startswith("{"))
    return comma == "," and (first in ("it", "they") or is_clause)


def _opens_a_question(phrase: Phrase) -> bool:
    return phrase.shape.mark == "?" and _asking_words(phrase) > 0


def _asking_words(phrase: Phrase) -> int:
    """The length of the "would" or the "how does" that opens it."""
    size = 1 + (phrase.tokens[0] in _ASKING)
    return size * ("".join(phrase.tokens[size - 1 : size]) in _MODALS)


def _is_a_subject(phrase: Phrase) -> bool:
    return phrase.opens and phrase.shape.core[0] == 0 and phrase.frame.verb == SAME


def _may_ask(phrase: Phrase) -> bool:
    return turns_to_ask(phrase) or "you" in phrase.tokens


def _has_gap(phrase: Phrase) -> bool:
    """ "What do you enjoy", "was 2015"."""
    is_inverted = phrase.tokens[0] in COPULAS and phrase.shape.words[1:] == (Hole(),)
    return phrase.shape.mark == "?" and (is_inverted or phrase.tokens[-1] == phrase.frame.verb)


def _may_have_a_verb(phrase: Phrase) -> bool:
    """The parser may have taken it for a noun: "would Monday work"."""
    start = phrase.opens * max(_asking_words(phrase), 1)
    words = set(phrase.tokens[start:]).difference(label_of(slot_in(phrase.shape.key)).split())
    is_parsed = bool(phrase.fits) and phrase.frame.verb in (SAME, *phrase.tokens[:start])
    return not is_parsed or any(word.isalpha() and is_verb(word) for word in words)


def _is_half(tokens: tuple[str, ...]) -> bool:
    """ "Is both clean" awaits its "and"."""
    return tokens[-3:-1] in (("is", "both"), ("are", "both")) and tokens[-1] != ","


def turns_to_ask(phrase: Phrase) -> bool:
    """ ", have you seen it" needs a question mark, however its sentence began."""
    words = [word for word in phrase.tokens[:4] if word not in (",", "and", "but", "so")]
    is_inverted = len(words) > 1 and words[0] in AUXILIARIES and words[1] in ("i", "you", "we")
    return is_inverted and phrase.tokens[0] == ","


def misfit(now: Awaited, phrase: Phrase) -> float:
    """The part of `step`'s doubt that is quick to tell."""
    return _misfit(now, phrase.fits) if phrase.tokens else 0.0


@lru_cache(maxsize=10_000)
def _misfit(now: frozenset[Juncture], fits: tuple[Fit, ...]) -> float:
    doubts = (doubt for fit in fits for doubt, _ in _ways(fit, now))
    return min(doubts, default=BROKEN * bool(fits))


def _ways(fit: Fit, now: frozenset[Juncture]) -> Iterator[tuple[float, Juncture]]:
    """The doubt of taking the phrase at each juncture that it fits, and the juncture after it."""
    before, after = fit.before, fit.after
    if not now:
        yield 0.0, after
    for awaits, verbs in now:
        if awaits != before.awaits:
            continue
        if verbs == before.verbs:
            yield 0.0, after
        elif fit.verbs == ANY:
            yield _MOVED * before.is_whole, after._replace(verbs=verbs)


def fits_of(uses: Iterable[tuple[tuple[Tag, ...], tuple[Juncture, ...]]]) -> tuple[Fit, ...]:
    """From the tags and junctures of each use of one phrase."""
    counts: Counter[Fit] = Counter()
    parses = Counter(uses)
    for (tags, junctures), count in parses.items():
        counts.update(dict.fromkeys(_fits(tags, junctures) if tags else (), count))
    total = parses.total()
    least = min(max(_SELDOM * total, _ENOUGH), _OFTEN * total, max(counts.values(), default=0))
    return tuple(sorted(fit for fit, count in counts.items() if count >= least))


def _fits(tags: Sequence[Tag], junctures: Sequence[Juncture]) -> Iterator[Fit]:
    before, after = junctures[0], junctures[-1]
    joint = next((at for at, tag in enumerate(tags) if tag not in (Tag.COMMA, Tag.CONJUNCTION)), 0)
    is_loose = FINITE.isdisjoint(tags) or Tag.RELATIVE in tags[:2]
    is_loose &= (
        before.verbs == after.verbs and Tag.CONJUNCTION not in tags[: joint * before.is_whole]
    )
    lists = tags[:joint] == (Tag.COMMA,) and tags[joint] in FINITE and not before.verbs
    fit = Fit(before, after, ANY if is_loose else before.verbs, lists)
    if is_loose and before.in_noun_phrase:
        fit = fit._replace(before=before._replace(verbs=0), after=after._replace(verbs=0))
    if before.awaits in _DETERMINED:
        yield from _with_determiners(fit, tags, junctures)
    else:
        yield fit


def with_or_without_noun(fits: Iterable[Fit]) -> tuple[Fit, ...]:
    ways = (Awaits.NOTHING, Awaits.NOUN)
    both = (
        fit._replace(after=fit.after._replace(awaits=way))
        for fit in fits
        for way in (ways if fit.after.awaits in ways else (fit.after.awaits,))
    )
    return tuple(sorted(set(both)))


def with_joint(fits: Iterable[Fit], joint: Sequence[Word]) -> tuple[Fit, ...]:
    """Of a predicate, after its subject, after "and", or after ", which"."""
    before = Juncture(Awaits.NOTHING, int(not joint))
    verbs = ANY if len(joint) > 1 else before.verbs
    return tuple(sorted({Fit(before, fit.after._replace(verbs=0), verbs) for fit in fits}))


def _with_determiners(
    fit: Fit, tags: Sequence[Tag], junctures: Sequence[Juncture]
) -> Iterator[Fit]:
    """A modifier suits any determiner, a plural any but "a", and a singular any that is there."""
    head = next(
        (tag for tag, j in zip(tags, junctures[1:], strict=True) if not j.in_noun_phrase), 0
    )
    suits = {fit.before.awaits, Awaits.NOUN_AFTER_THE}
    suits |= {Awaits.NOUN} if head in (Tag.PLURAL, 0) else set()
    # "The album Emma" is one thing, and no kind of thing.
    is_kind = head is not Tag.PLURAL and tags[:2] != (Tag.NOUN, Tag.NAME)
    suits |= {Awaits.NOUN_AFTER_A} if not head or is_kind and len(suits) < 2 else set()
    for awaits in suits:
        after = fit.after if head else fit.after._replace(awaits=awaits)
        yield fit._replace(before=fit.before._replace(awaits=awaits), after=after)
