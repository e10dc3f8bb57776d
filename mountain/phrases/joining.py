"""Counting the joins of a corpus, for `junctions`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from mountain.language.settings import PARAPHRASED
from mountain.language.source import Unit, key_of
from mountain.phrases.analogy import Clauses
from mountain.phrases.junctions import (
    FIXED,
    KINDS,
    TOTAL,
    VERB,
    Heads,
    Junctions,
    alike_entries,
    find_adjuncts,
    openings,
    subjects,
    words_before,
)
from mountain.phrases.phrase import STOP, Phrase, Place, Shape
from mountain.phrases.replies import tie_of
from mountain.phrases.uses import Example
from mountain.text.english import AUXILIARIES
from mountain.text.names import label_of
from mountain.values.style import TEXT

# The units that could have come next are counted among no more than this many.
_MOST_AHEAD = 12
_LONGEST_ADJUNCT, _STEM = 5, 5
# Two phrases with only adjuncts between them count as this much of a join.
_BRIDGED = 0.5
# And a sentence that was derived from an example as this much of one.
_DERIVED = 0.1


def learn_junctions(
    examples: Sequence[Example],
    phrase_of: Mapping[Shape, Phrase],
    derived: Mapping[tuple[Phrase, ...], int],
    kept: Sequence[Phrase],
    clauses: Clauses,
    is_prose: bool,
) -> Junctions:
    sentences: Counter[tuple[Place, tuple[Phrase | None, ...]]] = Counter()
    for example in examples:
        for uses, place in zip(example.sentences, example.places, strict=True):
            sentences[
                place, tuple(phrase_of.get(u.shape) if u.is_sound else None for u in uses)
            ] += 1
    draft = Junctions(clauses.verbs, clauses.joints)
    # What every input has cannot come and go, though it may start like something that does.
    given = Counter(key for each in examples for key in {unit.key for unit in each.units})

    # But what may also open the sentence, after one short word, hangs loosely in it: "in Bonn".
    fronted = {
        p.tokens
        for p in kept
        if p.opens
        and len(p.tokens) == 2
        and p.shape.core[0]
        and not clauses.prepositions
        and not p.joint
        and not p.is_analogy
    }

    moved = {phrase.tokens for phrase in kept if not phrase.opens and phrase.count > 2}

    def kind_of(phrase: Phrase) -> str:
        is_fixed = given[phrase.shape.key] == len(examples) and phrase.tokens not in fronted
        return draft.edges(phrase).kind + FIXED * is_fixed

    skeletons: Counter[tuple[str, ...]] = Counter()
    for (_, phrases), count in sentences.items():
        if all(phrases):
            first, *later, _ = filter(None, phrases)
            # With no parser, a word after the first value may be the verb.
            tail = "" if clauses.prepositions else " ".join(first.tokens[first.shape.core[1] :])
            skeletons[draft.edges(first).heads[2] + tail, *map(kind_of, later)] += count
    kinds = find_adjuncts(
        skeletons, clauses.prepositions or {words[0] for words in fronted & moved}
    )
    loose = [p for p in (*phrase_of.values(), *kept) if kind_of(p) in kinds]
    nominal: set[Phrase] = set()
    if is_prose and not clauses.prepositions:
        adjuncts = frozenset(phrase.name for phrase in _without_verbs(loose, kept))
        # A clause is whole before these, as far as its verbs go.
        led = [p for p in phrase_of.values() if p.shape.core[0] and not draft.edges(p).is_verbal]
        nominal.update(_without_verbs(led, kept))
    else:
        brief = (p for p in loose if kind_of(p) not in clauses.prepositions or _is_brief(p))
        adjuncts = frozenset(f"{kind_of(phrase)} {phrase.shape.key}" for phrase in brief)
    junctions = Junctions(
        clauses.verbs,
        clauses.joints,
        adjuncts,
        frozenset([clauses.conjunction] if clauses.conjunction else ()),
        clauses.light,
        frozenset(_twins(examples)),
        key_of(clauses.subject),
        frozenset(() if clauses.prepositions or not is_prose else _predicates(examples)),
    )
    pairs: dict[tuple[Phrase, Phrase], float] = defaultdict(float)
    clauses_so_far: dict[tuple[Heads, Phrase], float] = defaultdict(float)
    bridged: dict[tuple[Phrase, Phrase], float] = defaultdict(float)
    # A derived sentence may start in the middle, and shows nothing of where it stands.
    weighted: list[tuple[tuple[Place | None, tuple[Phrase | None, ...]], float]]
    weighted = [*sentences.items(), *(((None, each), _DERIVED) for each in derived)]
    for (where, (opener, *rest)), weight in weighted:
        if opener and where is not None:
            junctions.count_opener(opener, where, weight)
        # The phrase just before comes last; the others would be there but for adjuncts.
        earlier = [opener] if opener else []
        heads: Heads = tuple(earlier)
        for at, after in enumerate(rest):
            is_whole = nominal and heads and rest[-1] and nominal.issuperset(rest[at:-1])
            if is_whole and any(junctions.edges(head).is_verbal for head in heads):
                junctions.add(*junctions.frame(heads, None), weight)
            if not after:
                earlier, heads = [], ()
                continue
            for before in earlier[-1:]:
                pairs[before, after] += weight
            if after.is_silent:
                continue
            for before in earlier[-3:-1]:
                bridged[before, after] += weight
            if heads:
                clauses_so_far[heads, after] += weight
            edges = junctions.edges(after)
            for context in subjects(opener) if opener and edges.kind.endswith(" " + VERB) else ():
                junctions.add(context, edges.entry, weight)
            earlier = [*earlier, after] if edges.is_adjunct else [after]
            heads = junctions.heads_after(heads, after)
    openers = {phrase.tokens: phrase for phrase in kept if phrase.opens and phrase.is_analogy}
    for tied in (phrase for phrase in kept if phrase.fits and not phrase.is_analogy):
        # Without its "yes" or "and", it may stand anywhere.
        if (size := tie_of(tied.shape)) and (bare := openers.get(tied.tokens[size:])):
            for place in (Place.TEXT, Place.LATER):
                junctions.count_opener(bare, place, _DERIVED)
    for pair, weight in bridged.items():
        junctions.count_entry(junctions.edges(pair[0]).exits[1:2], pair[1], _BRIDGED * weight)
    for pair, weight in pairs.items():
        junctions.count_pair(*pair, weight)
    for (heads, phrase), weight in clauses_so_far.items():
        junctions.count_heads(heads, phrase, weight)
        if is_prose and not clauses.prepositions:
            junctions.add(*junctions.frame(heads, phrase), weight)
            for head in heads if junctions.edges(phrase).is_adjunct else ():
                junctions.add(f"t {junctions.edges(head).skeleton}", phrase.shape.key, weight)
            junctions.add("u", VERB if junctions.edges(phrase).is_verbal else STOP, weight)
    for uses in (uses for example in examples for uses in example.sentences if is_prose):
        for one, other in combinations(dict.fromkeys(use.shape.key for use in uses[:-1]), 2):
            junctions.add(f"t {one}", other, 1)
        junctions.add("t", STOP, 1)
    _count_orders(examples, junctions)
    junctions.counts |= alike_entries(
        seen for name, seen in junctions.counts.items() if name[0] in "xh"
    )
    return _pruned(junctions, kept)


def _predicates(examples: Sequence[Example]) -> Iterator[str]:
    for unit in (unit for each in examples for unit in each.units if unit.copies):
        if unit.situation.settings.slot(unit.slot).kind == PARAPHRASED:
            yield unit.key


def _twins(examples: Sequence[Example]) -> Iterator[str]:
    """Each two keys of numbers, dates or times whose slots are named alike: a least and a most."""
    units = {unit.key: unit for each in examples for unit in each.units if unit.copies}
    typed = {
        key: unit
        for key, unit in units.items()
        if unit.situation.settings.slot(unit.slot).type != TEXT
    }
    for one, other in permutations(typed.values(), 2):
        kinds = {unit.situation.settings.slot(unit.slot).type for unit in (one, other)}
        if len(kinds) == 1 and not set(label_of(one.slot).split()).isdisjoint(
            label_of(other.slot).split()
        ):
            yield f"{one.key} {other.key}"


def _without_verbs(phrases: Sequence[Phrase], kept: Sequence[Phrase]) -> Iterator[Phrase]:
    """With no parser, any word after a value may be part of the verb, but for its usual noun."""
    nouns: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase in kept:
        following = "".join(phrase.tokens[phrase.shape.core[1] :][:1])
        nouns[phrase.shape.key][following[:_STEM]] += round(phrase.count)
    for phrase in phrases:
        tail = [word for word in phrase.tokens[phrase.shape.core[1] :] if word.isalpha()]
        seen = nouns[phrase.shape.key]
        is_noun = len(tail) == 1 and 2 * seen[tail[0][:_STEM]] > seen.total()
        words = sum(map(str.isalpha, phrase.tokens[: phrase.shape.core[1]]))
        if (is_noun or not tail) and words <= (2 if phrase.shape.value is None else 1):
            yield phrase


def _is_brief(phrase: Phrase) -> bool:
    """A longer phrase may hold a verb after its preposition: "to London leaves at"."""
    return AUXILIARIES.isdisjoint(phrase.tokens) and phrase.shape.core[0] <= _LONGEST_ADJUNCT


def _count_orders(examples: Sequence[Example], junctions: Junctions) -> None:
    steps: Counter[tuple[str, str, tuple[str, ...]]] = Counter()
    for example in examples:
        ahead: list[Unit] = list(dict.fromkeys(use.unit for use in example.uses()))
        for uses, place in zip(example.sentences, example.places, strict=True):
            before = place.name
            for use in uses:
                if ahead:
                    group = ahead[0].group
                    keys = [unit.key for unit in ahead[:_MOST_AHEAD] if unit.group in (0, group)]
                    steps[before, use.shape.key, tuple(keys)] += 1
                before = use.shape.key
                if ahead and ahead[0] is use.unit and before != STOP:
                    del ahead[0]
    for (before, taken, offered), count in steps.items():
        junctions.add(f"n {before}", taken, count)
        for key in dict.fromkeys((*offered, STOP)):
            junctions.add(f"m {before}", key, count)


def _pruned(junctions: Junctions, kept: Sequence[Phrase]) -> Junctions:
    """Only what a phrase of the table can ask for."""
    edges = [junctions.edges(phrase) for phrase in kept]
    names = {each.name for each in edges}
    entries = {name for each in edges for name in (each.entry, each.kind, TOTAL)}
    asked = {context for each in edges for context in (*each.exits, *each.heads, f"b {each.lead}")}
    asked.update(each.said for each in edges)
    entries.update(word for each in edges for word in (each.words, each.words.rpartition(" ")[2]))
    asked.update(context for phrase in kept if phrase.opens for context in openings(phrase))
    asked.update(f"{table} {name}" for table in "ac" for name in entries)
    sources = {*(f"p {name}" for name in names), *(f"q {each.exits[1]}" for each in edges)}
    sources.update(f"q {place.name}" for place in Place)
    leads = set(map(words_before, kept))
    counts = {}
    for context, seen in junctions.counts.items():
        table = context[0]
        if table in "pq":
            if context.partition("\t")[0] in sources:
                counts[context] = {name: n for name, n in seen.items() if name in names or not name}
                counts[context] |= (
                    {KINDS: len(seen) - 1} if len(counts[context]) < len(seen) else {}
                )
        elif table == "r":
            if context.partition("\t")[2] in leads:
                counts[context] = seen
        elif context in asked or table in "mnstu" or len(context) == 1:
            is_of_entries = table in "xyzhijka"
            counts[context] = {e: n for e, n in seen.items() if e in entries or not is_of_entries}
    return replace(junctions, counts=counts)
