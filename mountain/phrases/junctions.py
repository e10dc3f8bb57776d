"""How well one phrase follows another, and the chance that the join breaks the sentence.

Nothing here knows grammar. A join is judged by the phrase just before, and by the sentence's head:
the last phrase that is no adjunct. An adjunct is a phrase that sentences come both with and
without, so "the train to Ely on Monday" still awaits its verb.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import NamedTuple

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.predicates import either
from mountain.language.source import key_of
from mountain.phrases import replies
from mountain.phrases.phrase import SAME, STOP, Phrase, Place

Counts = dict[str, dict[str, float]]

# The last few phrases of a clause that are no adjuncts.
Heads = tuple[Phrase, ...]
_MOST_HEADS = 3
# The odds that a phrase does not fit an earlier head, if no clause has had both.
_APART = 0.25
# The most letters in such a word as a preposition.
_GOVERNED = 2

TOTAL, VERB, FIXED = "", "<verb>", "<fixed>"
# The chance of a fault, by the narrowest context in which the next word was seen; last, in none.
_AFTER_PHRASE = (0.02, 0.06, 0.15, 0.4)
_AFTER_ENTITY = (0.02, 0.03, 0.05, 0.4)
_AFTER_HEAD = (0.0, 0.04, 0.15, 0.5)
_ADJUNCT_AFTER_HEAD = (0.0, 0.01, 0.04, 0.08)
# If a join is like one that was seen, its chance is at most this, and a few chances missed do not
# count. If it is unlike them all, that counts as up to this many chances missed.
_ALIKE, _GRACE, _UNLIKE = 0.07, 4.0, 6.0
_OTHER_VERB, _ADJUNCT = 0.15, 0.12
# That an adjunct is misread beside new units; that a clause unlike any example's is broken, or
# is cut short.
_STRANGER, _NEW_FRAME, _SHORT = 0.18, (0.26, 0.55), 3
# That two phrases read badly with one preposition, or with the same two words.
_STUTTER, _REPEATED = 0.15, 0.2
_SEEN_TOGETHER = 0.005
# The odds that a phrase needs the unit that it followed, if it starts as free ones do or if not.
_CLINGS = (0.05, 0.3)
# That words are read as another slot's, whose words they are at this place.
MISREAD = 0.6
# That a second verb is said of the wrong subject.
_WRONG_SUBJECT = 0.4
# Seen at less than this share of the expected count, a join is a writer's slip.
_SLIP = 0.02
_DISCOUNT = 0.75
# The share of its uses in which an adjunct has a twin sentence without it.
_TWINNED = 0.25


class Join(NamedTuple):
    """`link` is the log ratio by which the phrase before favours this one; `plan` is its unit's."""

    link: float
    plan: float
    is_new: bool
    doubt: float


class Edges(NamedTuple):
    """What a phrase looks like from either side."""

    name: str
    entry: str
    kind: str
    lead: str
    exits: tuple[str, ...]
    heads: tuple[str, ...]
    is_adjunct: bool
    has_words: bool
    words: str
    said: str
    skeleton: str
    is_verbal: bool
    pairs: frozenset[tuple[str, str]]


@dataclass
class Junctions:
    """`counts[context][outcome]`; each context starts with a letter for its table."""

    verbs: frozenset[str] = frozenset()
    joints: frozenset[str] = frozenset()
    adjuncts: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    light: frozenset[str] = frozenset()
    twins: frozenset[str] = frozenset()
    # The key of the slot that texts are about.
    subject: str = ""
    # With no parser: the keys whose copied value may be a verb.
    predicates: frozenset[str] = frozenset()
    counts: Counts = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._in_graph = self.subject == key_of(SUBJECT)
        self.edges = cache(self._edges_of)

    def __reduce__(self) -> tuple[type[Junctions], tuple[object, ...]]:
        return Junctions, tuple(getattr(self, each.name) for each in fields(self))

    def _edges_of(self, phrase: Phrase) -> Edges:
        tokens, shape = phrase.tokens, phrase.shape
        start, end = shape.core
        entry, kind = entry_of(phrase, self.joints, self.verbs)
        # "On Linux" may end a clause, while "a Linux" awaits its noun.
        ending = tokens[start:end][-1 - (tokens[:end][-2:-1] == ("a",)) :]
        core = shape.key if shape.value is None else f"{shape.key} {' '.join(ending)}"
        tail, before = " ".join(tokens[end:]), " ".join(tokens[phrase.joint : start][-1:])
        last = tokens[-1] if tokens and (tail or shape.value is not None) else "{}"
        exits = (f"x {before} {core} {tail}", f"y {core} {tail}", f"z {last}")
        if self._in_graph and shape.value is None:
            # Any entity ends a phrase as well as any other.
            exits = (exits[0], exits[1], f"y {{}} {tail}")
        words = " ".join(tokens[phrase.joint : start]) or core
        opens = "^" * (phrase.opens and not phrase.joint)
        # Words after its value may make it whole: "with Jo the top scorer".
        more = " …" * (len(tail.split()) > 1 and shape.value is None)
        heads = (
            f"h {opens}{phrase.body}{more}",
            f"i {opens}{words}{more}",
            f"j {opens}{' '.join(words.split()[: 1 + len(opens)])}{more}",
        )
        name = phrase.name
        lead = " ".join(tokens[:end])
        own = f"{kind} {shape.key}"
        is_adjunct = not phrase.opens and (own in self.adjuncts or name in self.adjuncts)
        said = [word for word in tokens if word[-1].isalnum()]
        # "Is {address}" says nothing unless an earlier head has: "the address of".
        is_light = bool(start) and shape.value is None and all(word in self.light for word in said)
        # The short words before a value may be its article, which varies with the value.
        around = [w for w in tokens[phrase.joint : start] if len(w) > _SHORT + 2 * (w == before)]
        around += tokens[end:]
        is_verbal = any(map(self._may_be_verb, shape.words[phrase.opens :]))
        # One value's adjective may stand for another's, but a clause has a grammar of its own.
        around += tokens[start:end] * (shape.value is not None and is_verbal and end > start + 1)
        return Edges(
            name,
            entry,
            kind,
            lead,
            exits,
            heads,
            is_adjunct,
            bool(said) or shape.key in self.predicates,
            " ".join(tokens[: max(start, 1) + is_light]),
            f"k {' '.join(said[phrase.joint :])}",
            " ".join((shape.key, *filter(str.isalpha, around))),
            is_verbal,
            frozenset(_pairs(tokens)),
        )

    def _may_be_verb(self, word: Word) -> bool:
        is_small = isinstance(word, str) and word.isalpha() and word.islower()
        return is_small and (len(str(word)) > _SHORT or word in self.verbs)

    def heads_after(self, heads: Heads, phrase: Phrase) -> Heads:
        """A phrase with no words of its own shows nothing, and a second verb starts afresh."""
        edges = self.edges(phrase)
        if phrase.shape.shifts or edges.kind.endswith(" " + VERB):
            return (phrase,)
        if edges.is_adjunct or not edges.has_words and heads and self.edges(heads[-1]).has_words:
            return heads
        return (*heads[1 - _MOST_HEADS :], phrase)

    def add(self, context: str, outcome: str, count: float) -> None:
        seen = self.counts.setdefault(context, {TOTAL: 0})
        seen[outcome] = seen.get(outcome, 0) + count
        seen[TOTAL] += count

    def count_entry(self, contexts: Iterable[str], after: Phrase, count: float) -> None:
        other = self.edges(after)
        for context in contexts:
            self.add(context, other.entry, count)
            if other.kind != other.entry:
                self.counts[context][other.kind] = self.counts[context].get(other.kind, 0) + count

    def count_pair(self, before: Phrase, after: Phrase, count: float) -> None:
        one, other, key = self.edges(before), self.edges(after), after.shape.key
        if not after.is_silent:
            self.count_entry((*one.exits, "z"), after, count)
        self.add(f"p {one.name}\t{key}", other.name, count)
        self.add(f"q {one.exits[1]}\t{key}", other.name, count)
        self.add(f"b {other.lead}", before.shape.key, count)
        self.add(f"c {other.kind}", before.shape.key, count)
        self.add("c", before.shape.key, count)
        self.add(f"r {before.shape.key}\t{words_before(after)}", key, count)

    def count_heads(self, heads: Heads, after: Phrase, count: float) -> None:
        other = self.edges(after)
        self.count_entry(self.edges(heads[-1]).heads, after, count)
        for head in heads if after.shape.key != STOP and not other.is_adjunct else ():
            self.add(self.edges(head).said, other.words, count)
            self.add("k", other.words, count)
            seen = self.counts[self.edges(head).said]
            for part in {other.entry, _governed(other)} - {other.words, ""}:
                seen[part] = seen.get(part, 0) + count

    def count_opener(self, opener: Phrase, place: Place, count: float) -> None:
        for context in openings(opener):
            self.add(context, place.name, count)
        self.add(f"q {place.name}\t{opener.shape.key}", self.edges(opener).name, count)

    def join(self, before: Phrase, after: Phrase, prior: float) -> Join:
        """`prior` is the share that `after` has of its unit's phrases."""
        one, other, key = self.edges(before), self.edges(after), after.shape.key
        linked, paired = f"q {one.exits[1]}\t{key}", f"p {one.name}\t{key}"
        chance = self._smoothed(paired, other.name, self._smoothed(linked, other.name, prior))
        is_new = other.name not in self.counts.get(paired, ())
        plan = self.rate(before.shape.key, key)
        if after.is_silent:
            doubt, is_new = 0.0, False
        elif not is_new:
            doubt = _SEEN_TOGETHER
        else:
            doubt = self._doubt(
                one.exits,
                other,
                _AFTER_ENTITY if self._in_graph else _AFTER_PHRASE,
                before.shape.mark is not None and not before.shape.core[0],
            )
            if key != STOP:
                clinging = self._of_new_neighbour(before, after, other)
                is_whole = one.is_adjunct or STOP in self.counts.get(one.exits[1], ())
                is_free = (
                    other.is_adjunct and is_whole and clinging < MISREAD and other.entry.isalpha()
                )
                doubt = min(either(doubt, clinging), _ADJUNCT if is_free else 1)
                doubt = either(doubt, _STUTTER * (one.entry == other.entry and other.is_adjunct))
                doubt = MISREAD if clinging == MISREAD else doubt
            elif self._closes(before):
                stops = self.counts.get(linked, ())
                doubt = max(doubt, MISREAD * (other.name not in stops))
        return Join(math.log(chance / prior), plan, is_new, doubt)

    def rate(self, before: str, after: str) -> float:
        """The log of how often one unit came next after another, when it could have."""
        taken = self.counts.get(f"n {before}", {}).get(after, 0)
        could = self.counts.get(f"m {before}", {}).get(after, 0)
        return math.log((taken + 0.15) / (could + 1))

    def _smoothed(self, context: str, outcome: str, lower: float) -> float:
        """Absolute discounting."""
        seen = self.counts.get(context)
        if not seen:
            return lower
        total, kinds = seen[TOTAL], seen.get(KINDS, len(seen) - 1)
        return (max(seen.get(outcome, 0) - _DISCOUNT, 0) + (_DISCOUNT * kinds + 1) * lower) / (
            total + 1
        )

    def head_doubt(self, heads: Heads, after: Phrase) -> float:
        repeats = "t" in self.counts and any(self._repeats(head, after) for head in heads)
        return max(self._head_doubt(heads, after), _REPEATED * repeats)

    def _repeats(self, head: Phrase, after: Phrase) -> bool:
        """Whether two of its words in a row have been said, as no example has them: "for you"."""
        one, other = self.edges(head), self.edges(after)
        is_new = other.words not in self.counts.get(one.said, ())
        # "4 courses | in person courses" has its noun twice, with no verb between.
        is_twice = head.tokens[-1:] == after.tokens[-1:] and bool(after.frame.noun)
        is_twice &= after.frame.verb == SAME and after.shape.value is not None
        return is_new and (is_twice or not one.pairs.isdisjoint(other.pairs))

    def _head_doubt(self, heads: Heads, after: Phrase) -> float:
        other, head = self.edges(after), heads[-1]
        contexts = self.edges(head).heads
        if other.is_adjunct:
            tier = next(
                (i for i, c in enumerate(contexts) if other.entry in self.counts.get(c, ())), 3
            )
            return max(_ADJUNCT_AFTER_HEAD[tier], self._of_strangers(heads, after))
        doubt = self._doubt(contexts, other, _AFTER_HEAD, head.opens and not head.shape.core[0])
        doubt = max(doubt, self._of_new_frame(heads, after))
        if after.shape.key == STOP or after.shape.shifts or other.kind.endswith(" " + VERB):
            return doubt
        return max(doubt, *(self._apart(each, other, head) for each in heads))

    def _of_strangers(self, heads: Heads, adjunct: Phrase) -> float:
        """It may be misread in a clause about units that it has never come after."""
        if self._in_graph or "t" not in self.counts:
            return 0.0
        key = adjunct.shape.key
        is_met = any(key in self.counts.get(f"t {head.shape.key}", ()) for head in heads)
        # With no parser, it must also have come after this very verb.
        verbs = [each.skeleton for each in map(self.edges, heads) if each.is_verbal]
        if verbs and "u" in self.counts:
            is_met &= key in self.counts.get(f"t {verbs[-1]}", ())
        return 0.0 if is_met else _STRANGER

    def frame(self, heads: Heads, after: Phrase | None) -> tuple[str, str]:
        """The clause from its first verb on, and its next part, less adjuncts and articles."""
        parts = [edges for edges in map(self.edges, heads) if edges.has_words]
        other = after and self.edges(after)
        ends = not other or other.kind == STOP or other.kind.endswith(" " + VERB)
        first = next((at for at, edges in enumerate(parts) if edges.is_verbal), None)
        parts = parts[first:] if first is not None or ends else []
        names = "|".join(edges.skeleton for edges in parts)
        return f"u {names}", STOP if ends or not other else other.skeleton

    def _of_new_frame(self, heads: Heads, after: Phrase) -> float:
        """With no parser, only a whole clause of some example shows that its verbs add up."""
        if "u" not in self.counts:
            return 0.0
        (context, outcome), other = self.frame(heads, after), self.edges(after)
        if outcome in self.counts.get(context, ()) or outcome != STOP and not other.has_words:
            return 0.0
        if context == "u ":
            return _NEW_FRAME[0] * (other.is_verbal and not after.is_predicate and outcome != STOP)
        lacks_verb = VERB in self.counts["u"] and not any(self.edges(h).is_verbal for h in heads)
        is_first_fault = context in self.counts or lacks_verb
        return _NEW_FRAME[outcome == STOP] if is_first_fault else _NEW_FRAME[0] / 2

    def _apart(self, head: Phrase, other: Edges, heads_last: Phrase) -> float:
        """ "Cruised to a" awaits "win over", however many numbers come between."""
        edges = self.edges(head)
        seen, everywhere = self.counts.get(edges.said), self.counts.get("k")
        if not everywhere or (seen and other.words in seen):
            return 0.0
        if other.words.endswith("}") and " " in other.words and other.kind == VERB:
            return MISREAD if head is heads_last else 0.0
        if not edges.has_words:
            return 0.0
        expected = (seen[TOTAL] if seen else 0) * everywhere.get(other.words, 0) / everywhere[TOTAL]
        odds = _APART * (1 + min(expected, 5))
        if (word := _governed(other)) and not (seen and word in seen):
            odds *= 3
        elif seen and (
            other.entry in seen or (other.kind == VERB and self._is_like(seen, other.entry))
        ):
            odds /= 2 if other.entry.partition(" ")[0] in self.joints else 4
        return odds / (1 + odds)

    def subject_doubt(self, opener: Phrase, after: Phrase) -> float:
        """A verb after "and" needs a sentence about the thing that such verbs are said of."""
        other = self.edges(after)
        if not other.kind.endswith(" " + VERB) or opener.joint or not opener.shape.core[0]:
            return 0.0
        if after.fits:
            return 0.0  # `valency` knows the subject.
        seen, of_key = (self.counts.get(context, {}) for context in subjects(opener))
        if other.entry in seen:
            return 0.0
        return _WRONG_SUBJECT / (4 if seen or of_key else 1)

    def _doubt(
        self, contexts: Sequence[str], other: Edges, tiers: Sequence[float], is_subject: bool
    ) -> float:
        """A narrower context counts against a join if it missed many chances to show it."""
        everywhere = self.counts.get("z", {TOTAL: 1})
        # Any verb may follow a bare subject, or "and"; elsewhere each verb is its own case.
        wanted = other.kind if is_subject or other.kind != VERB else other.entry
        share = everywhere.get(wanted, 0) / everywhere[TOTAL]
        missed, tier, is_like = 0.0, tiers[-1], None
        for index, context in enumerate(contexts):
            if seen := self.counts.get(context):
                expected = seen[TOTAL] * share
                if seen.get(wanted, 0) > _SLIP * expected:
                    tier = tiers[index]
                    break
                if is_like is None:
                    is_like = self._is_like(seen, wanted)
                    # A subject that has had other verbs may take this one, if it makes sense.
                    if not is_like and other.kind == VERB and VERB in seen:
                        return _OTHER_VERB
                    missed = 0.01 if is_like else min(2.0 * seen[TOTAL], _UNLIKE)
                missed = max(missed, expected - _GRACE * is_like)
        odds = (
            (min(tier, _ALIKE if is_like else 1) + 0.01 * bool(missed)) / (1 - tier) * (1 + missed)
        )
        return odds / (1 + odds)

    def _is_like(self, seen: Mapping[str, float], wanted: str) -> bool:
        alike = self.counts.get(f"a {wanted}", ())
        # Where "and" may come, the clause is whole.
        if wanted == STOP and any(
            entry.removeprefix(", ").partition(" ")[0] in self.conjunctions for entry in seen
        ):
            return True
        return any(entry in alike for entry in seen if entry)

    def _closes(self, phrase: Phrase) -> bool:
        """ ", is that right" closes its sentence, and only with its own mark."""
        ways_on = self.counts.get(self.edges(phrase).exits[1], {}).keys() - {TOTAL}
        return ways_on == {STOP} and "," in phrase.tokens[phrase.shape.core[1] :]

    def _of_new_neighbour(self, before: Phrase, after: Phrase, other: Edges) -> float:
        key, followed = before.shape.key, self.counts.get(f"b {other.lead}")
        if self._closes(before):
            return MISREAD
        if followed and key in followed:
            return 0.0
        if key == self.subject and before.shape.words == (Hole(),) and other.kind == VERB:
            return MISREAD * (not after.is_predicate)
        is_bare_verb = other.kind == VERB and before.opens and not after.fits
        if is_bare_verb and followed and followed.keys() == {TOTAL, self.subject}:
            return _WRONG_SUBJECT
        if after.shape.anchor and not any(
            len(word) > 3 and word.isalpha() for word in after.tokens
        ):
            return MISREAD  # "In 1963" is the year of whatever was said last.
        if after.shape.anchor:
            return 0.0
        words = words_before(after)
        if followed and len(followed) == 2 and f"{max(followed)} {after.shape.key}" in self.twins:
            return MISREAD  # "To £47,000" ends the range that its twin began.
        rivals = self.counts.get(f"r {key}\t{words}", ())
        # A wording says which slot it is of; a copied value does not.
        if rivals and after.shape.key not in rivals and len(words) > 5 and not after.shape.value:
            return MISREAD
        usual = self.counts.get(f"c {other.kind}", {})
        odds = _CLINGS[key not in usual and len(usual) < 4]
        if followed and usual:
            # As `dependence` has it: were it free, so many uses would have had other neighbours.
            everyone = self.counts["c"]
            share = sum(everyone[each] for each in followed if each) / everyone[TOTAL]
            sets = math.comb(len(everyone), min(len(followed) - 1, len(everyone)))
            odds *= max(
                1.0, min(math.exp(-min(followed[TOTAL], 40) * math.log(share) / 2) / sets, 6)
            )
        return odds / (1 + odds)

    def opening(self, opener: Phrase, place: Place, prior: float) -> Join:
        edges, key = self.edges(opener), opener.shape.key
        chance = self._smoothed(f"q {place.name}\t{key}", edges.name, prior)
        narrow, broad, anywhere = (self.counts.get(c, {TOTAL: 0}) for c in openings(opener))
        wanted = (
            (Place.LATER.name, Place.AGAIN.name)
            if place >= Place.LATER
            else (Place.TEXT.name, Place.ACT.name)
        )
        seen, share = (sum(each.get(name, 0) for name in wanted) for each in (broad, anywhere))
        expected = broad[TOTAL] * share / max(anywhere[TOTAL], 1)
        doubt = 0.0
        if seen <= _SLIP * expected:
            # A later sentence may refer back. A first one is at worst stiff when it comes later.
            doubt = (
                min(0.15, 0.04 * (1 + expected))
                if place >= Place.LATER
                else 1 - 0.8 / (1 + expected / 2)
            )
        doubt = max(doubt, replies.doubt(opener, place))
        is_new = not any(name in narrow for name in wanted)
        return Join(math.log(chance / prior), self.rate(place.name, key), is_new, doubt)


KINDS = "<kinds>"


def openings(opener: Phrase) -> tuple[str, str, str]:
    end = opener.shape.core[1]
    start = opener.tokens[: 1 if opener.joint else min(2, end)]
    return f"o {' '.join(opener.tokens[:end])}", f"o^ {' '.join(start)}", "o"


def _pairs(tokens: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Its word pairs, less those that only lead on to something: "in the"."""
    for first, second, third in zip(tokens, tokens[1:], (*tokens[2:], ","), strict=False):
        if first.isalpha() and second.isalpha() and (len(second) > 4 or third == ","):
            yield first, second
    # And each verb that has an ending, by its stem: "retired before retiring".
    stems = (word.removesuffix("ed").removesuffix("ing") for word in tokens)
    yield from ((stem, "") for stem in stems if len(stem) > _SHORT and stem not in tokens)


def _governed(edges: Edges) -> str:
    """A short word before the value may be one that the verb chooses: "lost to"."""
    *others, word = edges.words.split() or [""]
    is_small = all(len(other) <= 2 * _GOVERNED for other in others) and VERB not in edges.kind
    return word if is_small and word.isalpha() and len(word) <= _GOVERNED and word != "a" else ""


def subjects(opener: Phrase) -> tuple[str, str]:
    """Its first two words, and its unit. Outside English, articles vary too much to go by."""
    return f"s {' '.join(opener.tokens[: min(2, opener.shape.core[0])])}", f"s {opener.shape.key}"


def words_before(phrase: Phrase) -> str:
    return " ".join(phrase.tokens[: phrase.shape.core[0]])


def entry_of(phrase: Phrase, joints: frozenset[str], verbs: frozenset[str]) -> tuple[str, str]:
    """How a phrase starts: its comma, joint and first word; and that with all verbs as one."""
    if phrase.shape.key == STOP:
        return STOP, STOP
    tokens = phrase.tokens
    end = 0
    while end < min(len(tokens) - 1, 3) and (tokens[end] == "," or tokens[end] in joints):
        end += 1
    entry = " ".join(tokens[: end + 1]) or f"no {phrase.shape.key}"
    is_verb = bool(tokens) and tokens[end] in verbs
    return entry, " ".join((*tokens[:end], VERB)) if is_verb else entry


def find_adjuncts(skeletons: Counter[tuple[str, ...]], known: Iterable[str]) -> frozenset[str]:
    """A skeleton is a sentence's opening and the kind of each later phrase."""
    adjuncts = set(known)
    while True:
        reduced: Counter[tuple[str, ...]] = Counter()
        for (opening, *kinds), count in skeletons.items():
            reduced[opening, *(kind for kind in kinds if kind not in adjuncts)] += count
        uses: Counter[str] = Counter()
        twinned: Counter[str] = Counter()
        for skeleton, count in reduced.items():
            for index, kind in enumerate(skeleton[1:], 1):
                uses[kind] += count
                twinned[kind] += min(count, 3 * reduced[skeleton[:index] + skeleton[index + 1 :]])
        found = {
            k
            for k, count in uses.items()
            if twinned[k] >= _TWINNED * count and VERB not in k and FIXED not in k
        }
        if not found:
            return frozenset(adjuncts)
        adjuncts |= found


def alike_entries(contexts: Iterable[Mapping[str, float]]) -> dict[str, dict[str, float]]:
    """For each way to go on, the others that often may stand where it does."""
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for seen in contexts:
        entries = sorted(
            (e for e in seen if e and seen[e] >= 0.05 * seen[TOTAL]), key=seen.__getitem__
        )[-12:]
        for entry in entries:
            together[entry].update(entries)
    return {
        f"a {entry}": {o: 1 for o, count in others.items() if count >= 0.15 * together[o][o]}
        for entry, others in together.items()
    }
