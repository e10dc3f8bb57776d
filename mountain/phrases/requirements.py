"""What each phrase requires of an input, from what its words depend on."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse

from mountain.language.bitsets import bitset
from mountain.language.dependence import Hypothesis, Observations, weigh, with_net_evidence
from mountain.language.holes import Hole, token
from mountain.language.predicates import (
    BETWEEN_SLOTS,
    NUMERIC,
    OF_CALENDAR,
    STYLISTIC,
    Kind,
    Requirement,
    Variable,
    either,
    merged,
)
from mountain.language.settings import COPIED, SILENT, Settings
from mountain.language.situation import DIFFERENT, Situation
from mountain.language.slot_kinds import FEW_VALUES
from mountain.language.traits import ADJECTIVES
from mountain.phrases import companions, counting, foreign_words, inflection, priors
from mountain.phrases.companions import Pool
from mountain.phrases.everywhere import ENOUGH_USES, MOST_LEVELS, OPENS, Everywhere, placed_words
from mountain.phrases.governing import governing_slots
from mountain.phrases.phrase import STOP, Shape, slot_in, tokens_of
from mountain.phrases.priors import Cue, Role
from mountain.phrases.soundness import Soundness
from mountain.phrases.uses import Use
from mountain.text.english import PREPOSITIONS, may_be_plural
from mountain.text.properties import is_participle
from mountain.text.words import is_unit
from mountain.values.style import DATE, IN_MONTH, NUMBER, PLURAL, SHORT_NAMES, TEXT, YEAR

# From this chance on, an example that breaks its own phrase's requirement is a writer's slip.
_SURE = 0.9
# A word that this share of a slot's phrases have tells something by its absence.
_MISSED = 0.15
# A comparison is mostly told beside its numbers or sides. Elsewhere it has this share of a risk,
# or the second share of a sure one.
_AWAY, _SURE_AWAY = 0.25, 0.6
_MOST_OWN_VALUES = 150
# And this share where something else explains why its words were confined.
_EXPLAINED = 0.2
# Below this risk, a requirement rests on its prior more than on its examples.
_SHOWN = 0.6
# Words shun a slot from this risk on. So many slots may be shunned for their meaning.
_SHUNS, _FEW_SHUNNED = 0.15, 2
_PLURAL = "the plural"
# Any act can place a thing or an event by these.
_PLACING = frozenset(("on", "at", "in", "near", "the"))


@dataclass
class _Study:
    pool: Pool
    cues: dict[Shape, list[Cue]]
    masks: dict[Cue, int]
    hypotheses: dict[Cue, list[Hypothesis]]
    prior: priors.Priors


class Requirements:
    """Uses that contradict the rest of the corpus are marked unsound on the way."""

    def __init__(
        self,
        uses: Sequence[Use],
        wanted: set[Shape],
        soundness: Soundness,
        settings: Settings,
        sides: frozenset[str],
    ) -> None:
        self._sides = tuple(map(slot_in, sides))
        self._soundness, self._settings = soundness, settings
        self._of: dict[Shape, list[Requirement]] = defaultdict(list)
        self._of_cue: dict[tuple[str, Cue], list[Requirement]] = {}
        self._values: dict[str, Counter[str]] = defaultdict(Counter)
        for situation in {use.unit.situation: None for use in uses}:
            for slot in situation.own:
                self._values[slot][str(situation[Variable(Kind.VALUE, slot)])] += 1
        pools: dict[str, Pool] = {}
        for use in filterfalse(_is_mistaken, uses):
            pool = pools.setdefault(use.pool, Pool(use.pool))
            pool.rows[use.shape].append(len(pool.uses))
            pool.uses.append(use)
        self._known: dict[object, list[Variable]] = {}
        # Only texts that have words for them are worth the chance of a false lead.
        told = (kind for word, kind in OF_CALENDAR.items() if soundness.counts.get(word))
        self._of_calendar = [] if settings.titles else list(dict.fromkeys(told))
        self._recurs = cache(self._has_few_values)
        self._shares: dict[Variable, float] = {}
        self._governing = frozenset(governing_slots({use.unit.situation for use in uses}, settings))
        self._everywhere = Everywhere(uses, lambda each: self.variables(each, ""), self._shares)
        self._classes = self._everywhere.classes()
        self.observations: dict[str, Observations] = {}
        studies = [self._study(pool, wanted) for pool in pools.values()]
        for study in studies:
            self._conclude(study)
        self._discount_habits()
        company = companions.Company(
            pools.values(), self._values, settings, soundness, self._governing
        )
        for pool in pools.values():
            for shape, required in company.requirements(pool, self.observations[pool.slot]):
                self._of[shape] += [required] * (shape in wanted)
        for pool in pools.values():
            for shape in filter(wanted.__contains__, pool.rows):
                for word in placed_words(shape):
                    if soundness.counts[word][pool.slot] < ENOUGH_USES:
                        self._add_general(shape, word, pool)
        for pool in pools.values():
            of_plural = self._of_cue.get((pool.slot, Cue(Role.WORD, _PLURAL)), ())
            self.add(counting.requirements(pool, of_plural))
        self.add(counting.of_ranges(uses, settings))
        self.add(counting.of_totals(uses, settings))
        self.add(foreign_words.requirements(uses, soundness, settings))
        if settings.inflects:
            self.add(inflection.requirements(uses, settings.inflects))

    def add(self, found: Iterable[tuple[Shape, Requirement]]) -> None:
        for shape, required in found:
            self._of[shape].append(required)

    def of(self, shape: Shape) -> tuple[Requirement, ...]:
        own = Variable(Kind.VALUE, slot_in(shape.key)) if shape.value is not None else None
        return merged(each for each in self._of.get(shape, ()) if each.variable != own)

    def of_word(self, word: str, pool: str, after: str) -> Iterator[Requirement]:
        """What a word requires in one slot's phrases, in its own slots', and everywhere."""
        for name in (pool, *sorted(self._soundness.homes(word))):
            yield from self._of_cue.get((name, Cue(Role.WORD, word)), ())
        yield from self._of_cue.get((pool, Cue(Role.LINK, word, after)), ())
        yield from (each.requirement for each in self._everywhere.causes(word))

    def of_opening(self, word: str) -> list[Requirement]:
        """What a word requires wherever it opens a sentence."""
        return [each.requirement for each in self._everywhere.causes(OPENS + word)]

    def variables(self, situation: Situation, slot: str) -> list[Variable]:
        key = situation.layout, slot
        if key not in self._known:
            self._known[key] = [
                variable
                for variable in situation.variables(slot)
                if variable.kind is not Kind.VALUE
                or self._recurs(variable.slot, variable.slot == slot)
            ]
            dated = (s for s in situation.own if self._settings.slot(s).type == DATE)
            self._known[key] += [Variable(kind, s) for s in dated for kind in self._of_calendar]
        return self._known[key]

    def _has_few_values(self, slot: str, is_own: bool) -> bool:
        """Not if it has too many for any to be seen twice."""
        values, each = self._values[slot], self._settings.slot(slot)
        few = len(values) <= (_MOST_OWN_VALUES if is_own else 2 * FEW_VALUES)
        recur = few and values.total() >= 2 * len(values)
        is_closed = recur and (each.type == TEXT or each.kind == SILENT)
        is_closed = is_closed or each.kind not in (COPIED, SILENT) or bool(each.constant)
        return is_closed and len(values) <= _MOST_OWN_VALUES and not each.part_of

    def _study(self, pool: Pool, wanted: set[Shape]) -> _Study:
        situations = [use.unit.situation for use in pool.uses]
        observations = Observations(situations, lambda each: self.variables(each, pool.slot))
        observations.classes = self._classes
        roles: dict[tuple[bool, bool], list[int]] = defaultdict(list)
        for shape, own in pool.rows.items():
            roles[shape.mark is None, shape.shifts] += own
        observations.roles = (
            [bitset(own) for own in roles.values()] if self._settings.ordered else ()
        )
        if self._settings.slot(pool.slot).kind == COPIED:
            observations.open_variable = Variable(Kind.VALUE, pool.slot)
        self.observations[pool.slot] = observations
        cues = {shape: list(self._cues(shape)) for shape in pool.rows}
        for shape, numbers in pool.rows.items() if not self._soundness.is_english else ():
            counted = frozenset.intersection(*(pool.uses[row].counted for row in numbers))
            cues[shape] += [
                Cue(Role.NEXT, token(shape.words[0]), slot)
                for slot in sorted(counted)
                if shape.words
                and str(shape.words[0]).isalpha()
                and not self._soundness.is_function_word(token(shape.words[0]))
            ]
        rows: dict[Cue, list[int]] = defaultdict(list)
        for shape, listed in cues.items():
            for cue in listed:
                rows[cue] += pool.rows[shape]
        shapes = [shape for shape in pool.rows if shape in wanted]
        masks = {cue: bitset(rows[cue]) for cue in {c: None for s in shapes for c in cues[s]}}
        for cue in list(masks):
            if (
                cue.role is Role.WORD
                and _MISSED <= len(rows[cue]) / observations.size <= 1 - _MISSED
                and len(rows[cue]) > 2
            ):
                missing = Cue(Role.MISSING, cue.words)
                masks[missing] = observations.all & ~masks[cue]
                for shape in shapes:
                    cues[shape] += [missing] if cue not in cues[shape] else []
        prior = priors.Priors(
            pool.slot, self._settings, self._soundness, self._shares, self._governing, self._values
        )
        hypotheses = self._hypotheses(pool.slot, observations, masks, prior)
        return _Study(pool, {shape: cues[shape] for shape in shapes}, masks, hypotheses, prior)

    def _conclude(self, study: _Study) -> None:
        pool, cues = study.pool, study.cues
        first = {cue: self._causes(study, cue, {}) for cue in study.masks}
        causes = dict(first)
        for cue, rivals in _paradigms(cues).items():
            likeliest = (max(first[r], key=lambda each: each.evidence) for r in rivals if first[r])
            sure = (each.requirement for each in likeliest)
            if raised := priors.of_rivals(
                [r.variable for r in sure if r.risk >= _SURE and not r.excludes]
            ):
                causes[cue] = self._causes(study, cue, raised)
        graded = cache(lambda cause: list(self._graded(cause, pool.slot)))
        for cue, found in causes.items():
            self._of_cue[pool.slot, cue] = [each.requirement for each in found]
        for shape in cues:
            own = bitset(pool.rows[shape])
            found = [each for cue in cues[shape] for each in causes[cue]]
            company = frozenset[str]().union(*(pool.uses[row].company for row in pool.rows[shape]))
            for each in found:
                kind, *compared = each.requirement.variable
                if (
                    kind in BETWEEN_SLOTS
                    and company
                    and company.isdisjoint((*compared, *self._sides))
                ):
                    share = _SURE_AWAY if each.requirement.risk >= _SURE else _AWAY
                    lesser = each.requirement.at(share * each.requirement.risk)
                    each = each._replace(requirement=lesser)
                if self._soundness.is_english and (share := self._share(each, shape, study)) < 1:
                    lesser = each.requirement.at(share * each.requirement.risk)
                    each = each._replace(requirement=lesser)
                if each.requirement.words == "…" and each.requirement.variable.slot != pool.slot:
                    continue  # A bare value says nothing of any other slot.
                if own & ~each.rows and self._is_of_its_act(each.requirement, shape, pool):
                    continue
                if own & ~each.rows and each.requirement.risk >= _SURE:
                    for row in pool.rows[shape]:
                        pool.uses[row].is_sound &= bool(each.rows >> row & 1)
                if own & each.rows == own or each.requirement.risk >= _SURE:
                    self._of[shape] += graded(each)

    def _is_of_its_act(self, required: Requirement, shape: Shape, pool: Pool) -> bool:
        """The negation in "we have no room that has a bath" is the act's, and not the bath's."""
        word, told = required.words, self._soundness.rivals.told
        is_negation = self._soundness.is_negation(word) and word in tokens_of(shape)
        return is_negation and not any(word in told(pool.uses[row]) for row in pool.rows[shape])

    def _discount_habits(self) -> None:
        """Where words shun one slot after another, that shows set turns of phrase, not meaning."""
        absences = (r for own in self._of.values() for r in own if _needs_absence(r))
        shunned = len({each.variable for each in absences if each.risk >= _SHUNS})
        for own in self._of.values() if shunned > _FEW_SHUNNED else ():
            own[:] = [r.at(r.risk / shunned) if _needs_absence(r) else r for r in own]

    def _share(self, cause: Hypothesis, shape: Shape, study: _Study) -> float:
        """How much of an English requirement's risk is left, once what else explains it is seen."""
        (kind, name, _), slot = cause.requirement.variable, study.pool.slot
        if kind is Kind.ACT and shape.mark is None and shape.value is None:
            said = self._soundness.words[shape]
            return _EXPLAINED if said and said <= _PLACING else 1.0
        tokens, words, risk = tokens_of(shape), cause.requirement.words, cause.requirement.risk
        if name == slot and kind in (Kind.LENGTH, Kind.PLURAL):
            is_object = shape.core[0] == len(tokens) - 1 > 1 and tokens[-2] in PREPOSITIONS
            if is_object and is_participle(tokens[-3]):
                return 0.0  # Nothing agrees with what follows "educated at".
        if (
            kind is Kind.PLURAL
            and name == slot
            and cause.requirement.levels == frozenset(["other"])
        ):
            # A plural that follows its number is mended when it is written: "one workout".
            counted = "".join(tokens_of(shape)[shape.core[1] :][:1])
            is_mended = may_be_plural(counted) and cause.requirement.words.endswith(counted)
            return float(not (is_mended and self._settings.slot(slot).type == NUMBER))
        if kind is Kind.NUMBER and name == slot and self._settings.slot(slot).form_scaled:
            return _EXPLAINED  # "1,200 million" is as true as "1.2 billion".
        uses = [study.pool.uses[row] for row in study.pool.rows[shape]]
        if kind is Kind.PLURAL and name != slot and self._settings.slot(name).type == NUMBER:
            # Only a number that has been said can be agreed with.
            return float(any(name in use.counted | use.antecedents for use in uses))
        levels = cause.requirement.levels
        if kind is Kind.SHAPE and name == slot and levels and levels <= ADJECTIVES:
            # A noun can describe another noun as well as an adjective can.
            return float(not all(_is_modifier(use) for use in uses))
        is_wording = shape.value is not None and words in tokens[slice(*shape.core)]
        if kind is Kind.VALUE and name != slot and is_wording and risk < _SHOWN:
            return _EXPLAINED  # "Westerly" is rare because its own value is.
        if kind is not Kind.VALUE or name == slot or self._settings.slot(name).kind != COPIED:
            return 1.0
        # Words for one value follow whatever that value goes with, as a habit goes with a family.
        own = Variable(Kind.VALUE, slot)
        rows = self.observations[slot].levels.get(own, {})
        values = {use.unit.situation[own] for use in uses}
        is_explained = len(values) == 1 < len(rows) and not rows.get(min(values), -1) & ~cause.rows
        mask = study.masks.get(Cue(Role.WORD, words))
        # Between two entities of a graph, even "of" tells how they stand.
        is_telling = uses[0].unit.subject or not self._soundness.is_function_word(words)
        if is_explained and mask and is_telling:
            is_explained = not mask & ~rows[min(values)]  # Not a word that other values have too.
        return _EXPLAINED if is_explained else 1.0

    def _causes(self, study: _Study, cue: Cue, least: Mapping[Variable, float]) -> list[Hypothesis]:
        """`least` holds higher prior odds for some variables."""
        slot, found, mask = study.pool.slot, study.hypotheses[cue], study.masks[cue]
        if not found:
            return []
        observations = self.observations[slot]
        soundness = self._soundness
        is_light = soundness.is_function_word(cue.words) and not soundness.is_negation(cue.words)
        variables = [each.requirement.variable for each in found]
        odds = study.prior.odds(cue, variables)
        if least:
            odds = [max(own, least.get(v, 0)) for own, v in zip(odds, variables, strict=True)]
        return [
            each._replace(
                requirement=priors.as_risk(
                    each.requirement, cue, slot, each.rows.bit_count() / observations.size, is_light
                )
            )
            for each in weigh(found, odds, mask, observations.of_same_acts(mask))
            # The others were weighed only to explain these away.
            if cue.role is not Role.LINK or each.requirement.variable.kind in BETWEEN_SLOTS
        ]

    def _graded(self, cause: Hypothesis, slot: str) -> Iterator[Requirement]:
        """An input may break a requirement by a little, or by a lot."""
        required = cause.requirement
        (kind, name, _), levels, risk = (
            required.variable,
            required.levels or frozenset(),
            required.risk,
        )
        is_other, loose = (
            name != slot or kind in BETWEEN_SLOTS,
            (cause.wider or required)._replace(risk=risk, words=required.words),
        )
        is_incidental = (
            kind in NUMERIC
            or kind in (Kind.SIGN, Kind.PLURAL, Kind.SORT)
            or levels == {DIFFERENT}
            or (kind is Kind.VALUE and self._settings.slot(name).kind == COPIED)
        )
        if is_other and is_incidental and not required.excludes:
            # Such words seldom state the other slot, so its absence does not belie them.
            loose = loose._replace(levels=levels | {""})
        yield loose
        if loose != required and levels != {DIFFERENT}:
            yield required._replace(
                risk=round(risk * (risk if cause.wider and risk > 0.5 else 0.5), 2)
            )
        if kind is Kind.VALUE and is_other and not required.excludes:
            # These words have had no chance at all to show that they suit such a value.
            met = frozenset(map(str, self.observations[slot].levels[required.variable]))
            if self._values[name].keys() - met:
                yield required._replace(levels=met | {""}, risk=round(either(risk, risk), 2))

    def _cues(self, shape: Shape) -> Iterator[Cue]:
        words = [token(word) for word in shape.words]
        start, end = shape.core
        said = [word for word in dict.fromkeys(words) if word[-1].isalnum() or is_unit(word)]
        # Which of two sides it names again may depend on who won.
        said += [token(w) for w in shape.words if isinstance(w, Hole) and w.aspect in SHORT_NAMES]
        yield from (Cue(Role.WORD, word) for word in said)
        if shape.value is None and shape.key != STOP:
            aspect = hole.aspect if isinstance(hole := shape.words[start], Hole) else ""
            if aspect == PLURAL:
                yield Cue(Role.WORD, _PLURAL)
            if (aspect == YEAR or aspect.startswith(IN_MONTH)) and start:
                words[start - 1] = "the year"  # What leads to a year need not suit a whole date.
            yield Cue(Role.BEFORE, " ".join(words[max(start - 1, 0) : start]))
            if start > 1 and self._soundness.is_function_word(words[start - 2]):
                yield Cue(Role.BEFORE, " ".join(words[start - 2 : start]))
            yield Cue(Role.AFTER, " ".join(words[end : end + 1]))
        yield Cue(Role.PHRASE, " ".join(words))
        if shape.after:
            yield from (Cue(Role.LINK, word, shape.after) for word in said or [""])

    def _hypotheses(
        self, slot: str, observations: Observations, masks: Mapping[Cue, int], prior: priors.Priors
    ) -> dict[Cue, list[Hypothesis]]:
        levels = observations.levels
        variables = [
            *(v for v in observations.distinct(levels) if 1 < len(levels[v]) <= MOST_LEVELS),
            *(
                v
                for v in levels
                if len(levels[v].keys() - {""}) == 1
                and priors.matters_unseen(v, slot, self._settings)
            ),
        ]
        variables = [variable for variable in variables if variable.kind not in STYLISTIC]
        by_role = {role: [v for v in variables if priors.applies(role, v, slot)] for role in Role}
        found: dict[tuple[Role, int], list[Hypothesis]] = {}
        for cue, mask in masks.items():
            if (cue.role, mask) not in found:
                found[cue.role, mask] = with_net_evidence(
                    observations.hypotheses(mask, by_role[cue.role]),
                    mask,
                    observations.of_same_acts(mask),
                )
        for role in (Role.WORD, Role.LINK, Role.BEFORE, Role.AFTER):
            common = [
                each for (own, mask), each in found.items() if own is role and mask.bit_count() > 1
            ]
            prior.learn(role, by_role[role], common)
        return {cue: found[cue.role, mask] for cue, mask in masks.items()}

    def _add_general(self, shape: Shape, word: str, pool: Pool) -> None:
        situations = [pool.uses[row].unit.situation for row in pool.rows[shape]]
        for requirement in (each.requirement for each in self._everywhere.causes(word)):
            if all(requirement.admits(each[requirement.variable]) for each in situations):
                self._of[shape].append(requirement)


def _is_mistaken(use: Use) -> bool:
    """An article's words that were taken for a name's, and then refused, show nothing of it."""
    is_worded = use.unit.copies and use.shape.value is not None
    return is_worded and not use.is_sound and use.unit.situation.settings.titles


def _is_modifier(use: Use) -> bool:
    return bool(use.tags) and use.junctures[use.shape.core[1]].in_noun_phrase


def _needs_absence(required: Requirement) -> bool:
    return required.variable.kind is Kind.GIVEN and required.levels == frozenset([""])


def _paradigms(cues: Mapping[Shape, Sequence[Cue]]) -> dict[Cue, set[Cue]]:
    """For each word, those that stand in its place in phrases that are otherwise the same."""
    frames: dict[object, set[Cue]] = defaultdict(set)
    for shape, own in cues.items():
        words = tokens_of(shape)
        for cue in own:
            if cue.role in (Role.WORD, Role.LINK) and cue.words in words and len(cue.words) > 2:
                at = words.index(cue.words)
                frames[cue.role, cue.after, shape.value, words[:at], words[at + 1 :]].add(cue)
    rivals: dict[Cue, set[Cue]] = defaultdict(set)
    for members in frames.values():
        for cue in members if len(members) > 1 else ():
            rivals[cue] |= members - {cue}
    return rivals
