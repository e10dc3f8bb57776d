"""What all the examples of a slot had in common. No word can show whether that matters."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mountain.language.clauses import stems
from mountain.language.dependence import Observations
from mountain.language.holes import Hole
from mountain.language.predicates import (
    Kind,
    Requirement,
    Variable,
)
from mountain.language.settings import COPIED, Settings
from mountain.language.situation import Situation
from mountain.phrases import collocations, dress, noun_classes, priors, stances
from mountain.phrases.phrase import STOP, Shape, ending_of, tokens_of
from mountain.phrases.soundness import Soundness
from mountain.phrases.uses import Use
from mountain.text.english import DEGREES, MEASURES
from mountain.text.juncture import Awaits
from mountain.text.lexicon import FINITE, Tag, is_adjective
from mountain.values.style import SYMBOL, TEXT

# An ending is regular if this share of a slot's values have been seen with one.
_REGULAR = 0.4
# That "no" reads badly for a zero that writers word in another way.
_AS_NONE = 0.15
# That a reader cannot tell which of two slots a bare value is of.
_WHICH = 0.2
# Writers name the slot of a mere degree if this share of them do.
_NAMING = 0.25

_Found = Iterator[tuple[Shape, Requirement]]


@dataclass
class Pool:
    """The uses of one slot's phrases, and which of them each shape has."""

    slot: str
    uses: list[Use] = field(default_factory=list)
    rows: dict[Shape, list[int]] = field(default_factory=lambda: defaultdict(list))


class Company:
    """`values` counts those of each slot."""

    def __init__(
        self,
        pools: Iterable[Pool],
        values: Mapping[str, Counter[str]],
        settings: Settings,
        soundness: Soundness,
        governing: frozenset[str],
    ) -> None:
        self._governing = governing
        self._values, self._settings, self._soundness = values, settings, soundness
        self._situations = {use.unit.situation: None for pool in pools for use in pool.uses}
        self._acts = Counter(each.act for each in self._situations)
        self._given = Counter((each.act, slot) for each in self._situations for slot in each.own)

    def requirements(self, pool: Pool, observations: Observations) -> _Found:
        own = list({use.unit.situation: None for use in pool.uses})
        yield from self._of_range(pool, own)
        yield from self._of_setting(pool, own, observations)
        yield from self._of_companions(pool, own)
        yield from self._of_endings(pool)
        yield from self._of_uncopied(pool)
        yield from self._of_currency(pool)
        yield from collocations.of_verbs(pool.uses)
        slot = self._settings.slot(pool.slot)
        if not self._soundness.is_english:
            if slot.type == TEXT and (slot.kind == COPIED or not self._settings.ordered):
                yield from noun_classes.requirements(pool.slot, pool.uses)
            if (slot.kind, slot.type) != (COPIED, TEXT):
                yield from noun_classes.of_adjectives(pool.uses)
        elif slot.type == TEXT and not self._settings.titles:
            yield from self._of_shared_values(pool)
            yield from stances.requirements(pool.slot, pool.uses)
            yield from collocations.requirements(pool.slot, pool.uses)
            yield from dress.requirements(pool.slot, pool.uses, self._soundness.is_careful)
            yield from dress.of_complements(pool.slot, pool.uses)
            yield from self._of_degrees(pool)
        elif slot.type == TEXT and self._settings.subject:
            yield from dress.of_places(pool.slot, pool.uses)

    def _of_range(self, pool: Pool, own: Sequence[Situation]) -> _Found:
        """A lower bound that stood alone only when it was small is no wording for a large one."""
        if not any(pool.slot in (first, second) for first, _, second in self._settings.joined):
            return
        variable = Variable(Kind.NUMBER, pool.slot)
        seen, all_seen = (
            sorted(n for situation in each if not isinstance(n := situation[variable], str))
            for each in (own, self._situations)
        )
        seen = seen[: len(seen) - len(seen) // 10]
        share = sum(number <= seen[-1] for number in all_seen) / len(all_seen) if seen else 1
        if -len(seen) * math.log(share) > priors.BEYOND_CHANCE:
            required = Requirement(variable, priors.COMPANION, high=2 * seen[-1])
            yield from ((shape, required) for shape in pool.rows)

    def _of_setting(self, pool: Pool, own: Sequence[Situation], observed: Observations) -> _Found:
        """A height was only ever a mountain's, so its words may not suit a lake."""
        if any(each.act for each in own):
            return
        for variable, levels in observed.levels.items():
            values, level = self._values[variable.slot], str(next(iter(levels)))
            is_fixed = variable.kind is Kind.VALUE and len(levels) == 1 and values[level]
            if is_fixed and variable.slot != pool.slot:
                surprise = len(own) * math.log(values.total() / values[level])
                required = Requirement(variable, priors.SETTING, frozenset([level, ""]))
                if surprise > 2 * priors.BEYOND_CHANCE or variable.slot in self._governing:
                    yield from ((s, required) for s in pool.rows if self._soundness.words[s])

    def _of_companions(self, pool: Pool, own: Sequence[Situation]) -> _Found:
        """A spouse's birthplace was only ever said beside the spouse."""
        for slot in () if own[0].subject else own[0].own:
            if slot != pool.slot and all(slot in each.own for each in own):
                rarities = (self._acts[each.act] / self._given[each.act, slot] for each in own)
                needed = Requirement(
                    Variable(Kind.GIVEN, slot), priors.COMPANION, frozenset(["yes"])
                )
                if sum(map(math.log, rarities)) > priors.BEYOND_CHANCE:
                    for shape, rows in pool.rows.items():
                        yield from [(shape, needed)] * (pool.uses[rows[0]].follows == slot)

    def _of_endings(self, pool: Pool) -> _Found:
        """An ending that few values take ("moderately", "N'ly") is not made for the others."""
        inflected = [shape for shape in pool.rows if ending_of(shape)]
        variable, slot = Variable(Kind.VALUE, pool.slot), self._settings.slot(pool.slot)
        seen = frozenset(
            str(pool.uses[row].unit.situation[variable]) for s in inflected for row in pool.rows[s]
        )
        is_irregular = slot.kind != COPIED or len(seen) < _REGULAR * len(self._values[pool.slot])
        if slot.type == TEXT and is_irregular:
            yield from ((shape, Requirement(variable, priors.FOREIGN, seen)) for shape in inflected)

    def _of_shared_values(self, pool: Pool) -> _Found:
        """ "It is cheap" does not show "it is high", where that may be the price or the rating."""
        own = {value for value in self._values[pool.slot] if not value.isdigit()}
        others = (values for slot, values in self._values.items() if slot != pool.slot)
        found = (value for values in others for value in own & values.keys())
        shared = frozenset(filter(is_adjective, found))
        required = Requirement(Variable(Kind.VALUE, pool.slot), _WHICH, shared, excludes=True)
        for use in (use for use in pool.uses if use.unit.value in shared and not use.shape.value):
            rivals = (slot for slot, values in self._values.items() if use.unit.value in values)
            tail = [word for word in tokens_of(use.shape)[use.shape.core[1] :] if word != "-"]
            named = {slot for slot in rivals if _is_named(slot, tail[:1])}
            use.is_sound &= not named or pool.slot in named  # "Low-priced" tells no rating.
        for shape, rows in pool.rows.items() if shared else ():
            tags, words = pool.uses[rows[0]].tags, self._soundness.words[shape]
            is_light = all(map(self._soundness.is_function_word, words))
            is_new = all(required.admits(pool.uses[row].unit.value) for row in rows)
            if shape.value is None and is_light and is_new and Tag.PREPOSITION not in tags:
                yield shape, required

    def _of_degrees(self, pool: Pool) -> _Found:
        """ "A moderate inn" does not say in what, unless its slot's writers never do."""
        graded = [use for use in pool.uses if use.unit.value in DEGREES]
        named = {shape for shape in pool.rows if self._tells_its_slot(shape, pool.slot)}
        if sum(use.shape in named for use in graded) > _NAMING * len(graded):
            required = Requirement(Variable(Kind.VALUE, pool.slot), _WHICH, DEGREES, excludes=True)
            trusted = named.union(use.shape for use in graded if self._soundness.is_careful)
            yield from ((s, required) for s in pool.rows if s.value is None and s not in trusted)

    def _tells_its_slot(self, shape: Shape, slot: str) -> bool:
        words = self._soundness.words[shape]
        return _is_named(slot, words) or any(slot in self._soundness.homes(w) for w in words)

    def _of_currency(self, pool: Pool) -> _Found:
        """An amount with no sign has its currency in words, if at all."""
        variable = Variable(Kind.VALUE, self._settings.currency)
        shapes = pool.rows if variable.slot else ()
        signed = {s for s in shapes for w in s.words if isinstance(w, Hole) and w.aspect == SYMBOL}
        for shape, rows in pool.rows.items() if signed else ():
            if shape not in signed and shape.value is None:
                seen = frozenset(str(pool.uses[row].unit.situation[variable]) for row in rows)
                yield shape, Requirement(variable, priors.FOREIGN, seen)

    def _of_uncopied(self, pool: Pool) -> _Found:
        """Careful writers had a reason never to copy a value: "no warranty", "in every room"."""
        variable = Variable(Kind.VALUE, pool.slot)
        is_text = self._settings.slot(pool.slot).type == TEXT
        copied = {str(use.unit.situation[variable]) for use in pool.uses if use.shape.value is None}
        worded = Counter(
            unit.value
            for unit in (use.unit for use in pool.uses if use.unit.facts)
            if unit.value == "0" or (is_text and (unit.facts[0].value or "").islower())
        )
        # A value that was worded once may only have been shortened: a long one, or to some of it.
        cut = {u.unit.value for u in pool.uses if {*tokens_of(u.shape)} & {*u.unit.value.split()}}
        sure = {v for v, n in worded.items() if n > 1 or v.count(" ") < 2 - (v in cut)}
        if self._soundness.is_careful and (uncopied := frozenset(sure - copied - {"?"})):
            required = Requirement(variable, priors.COMPANION, uncopied, excludes=True)
            for shape, rows in pool.rows.items():
                if uncopied == {"0"} and _takes_none(pool.uses[rows[0]]):
                    yield shape, required._replace(risk=_AS_NONE)
                elif shape.value is None and shape.key != STOP:
                    yield shape, required


def _is_named(slot: str, words: Iterable[str]) -> bool:
    return any(word.startswith(tuple(stems(slot))) for word in words)


def _takes_none(use: Use) -> bool:
    """Whether an English "no" can stand for its number: "I found no cars", but not "only no"."""
    start, end = use.shape.core
    if not use.tags or use.shape.words[start:end] != (Hole(),):
        return False
    follows_verb = (
        not start or use.tags[start - 1] in FINITE or use.shape.words[start - 1] == "with"
    )
    follows_verb |= use.tags[start - 1] in (Tag.PARTICIPLE, Tag.COMMA, Tag.CONJUNCTION)
    is_counted = use.junctures[end].awaits == Awaits.NOUN and MEASURES.isdisjoint(use.shape.words)
    return follows_verb and is_counted
