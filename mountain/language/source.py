"""From a meaning to the source sentence: the units that a text must say."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from mountain.language.comparisons import Comparer, is_bearing
from mountain.language.derivation import derive
from mountain.language.grouping import grouped
from mountain.language.joined_acts import with_owners
from mountain.language.markers import DONT_CARE, PERHAPS_MISSING, SURELY_MISSING, is_zero, normal
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED, SILENT, Settings
from mountain.language.situation import SAME_AS, Situation
from mountain.meaning import Fact, Meaning


@dataclass(eq=False, slots=True)
class Unit:
    """One thing to say: a value, a list, an answer, a slot that is only named, or a bare act.

    Units of one `key` share their phrases. If it `copies`, its values can fill a placeholder.
    Its `situation` is all that the words for it may depend on.
    """

    key: str
    slot: str
    facts: tuple[Fact, ...]
    copies: bool
    optional: bool
    situation: Situation
    joiner: str = ""
    act: str = field(init=False)
    group: int = field(init=False)
    subject: str = field(init=False)
    # What a wording must have been seen with.
    value: str = field(init=False)

    def __post_init__(self) -> None:
        situation = self.situation
        self.act, self.group, self.subject = situation.act, situation.group, situation.subject
        self.value = situation.wording_key(self.facts)

    @property
    def is_special(self) -> bool:
        """Whether writers may well word its value and not copy it: none, one, or the same again."""
        return self.value in ("0", "1") or self.value.startswith(SAME_AS)

    def __str__(self) -> str:
        return ", ".join(map(str, self.facts)) or f"the act {self.act}"


@dataclass(frozen=True, slots=True)
class Source:
    """`included` pairs a fact with the one whose value holds its own. `blank` were empty cells."""

    units: tuple[Unit, ...]
    acts: tuple[str, ...]
    included: tuple[tuple[Fact, Fact], ...] = ()
    blank: tuple[Fact, ...] = ()

    @property
    def situations(self) -> Collection[Situation]:
        return {unit.situation: None for unit in self.units}


def key_of(slot: str) -> str:
    return f"{{{slot}}}"


def to_source(meaning: Meaning, settings: Settings, language: str) -> Source:
    blank = tuple(fact for fact in meaning.facts if _is_blank(fact, settings))
    if blank:
        meaning = replace(meaning, facts=tuple(f for f in meaning.facts if f not in blank))
    facts = with_owners(meaning, settings.acts) if settings.acts else meaning.facts
    act = meaning.act or ""
    # A joined act of which it is not known whose each fact is can only be taken as one.
    acts = tuple(act.split("&")) if all(fact.act for fact in facts) else (act,)
    whole = _by_slot(facts)
    included = _included(whole, settings)
    units: list[Unit] = []
    for each in acts:
        own = [fact for fact in facts if fact.act == each] if len(acts) > 1 else facts
        said = len(units)
        for situation in _situations(own, whole, each, acts, settings, language):
            units += _units(situation, included, settings)
        if each and len(units) == said:
            situation = Situation(_by_slot(own), whole, each, acts, settings, language)
            units.append(Unit(f"({each})", "", (), False, False, situation))
    return Source(tuple(units), acts, tuple(included.items()), blank)


def _is_blank(fact: Fact, settings: Settings) -> bool:
    is_mark = fact.value in SURELY_MISSING or fact.value in PERHAPS_MISSING
    return is_mark and fact.value not in settings.slot(fact.slot).not_missing


def _by_slot(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    by_slot: dict[str, list[Fact]] = {}
    for fact in facts:
        by_slot.setdefault(fact.slot, []).append(fact)
    return by_slot


def _situations(
    facts: Sequence[Fact],
    whole: dict[str, list[Fact]],
    act: str,
    acts: tuple[str, ...],
    settings: Settings,
    language: str,
) -> list[Situation]:
    """One for each owner: a group, a triple's subject, or else the act itself."""
    owned: dict[tuple[int, str], list[Fact]] = {}
    for fact in _split(grouped(facts, settings.items), settings):
        owned.setdefault((fact.group, fact.subject or ""), []).append(fact)
    steps = sorted({group for group, _ in owned if group})
    shared = whole if len(owned) == 1 and not steps else _by_slot(owned.get((0, ""), ()))
    comparer = Comparer(settings, language)
    situations: list[Situation] = []
    numbers = {group: number for number, group in enumerate(steps, 1)}
    for (group, subject), members in sorted(owned.items(), key=lambda item: item[0][0]):
        situation = Situation(_by_slot(members), shared, act, acts, settings, language)
        situation.subject, situation.group = subject, numbers.get(group, 0)
        for name, operation, first, second in settings.derived:
            if value := derive(operation, situation.facts_of(first), situation.facts_of(second)):
                situation.derived[name] = [Fact(name, value)]
        if group:
            situation.steps = situations
            situation.before = situations[-1] if situation.group > 1 else None
            situation.changes = comparer.step(members) if settings.comparisons else {}
        situations.append(situation)
    if steps and not situations[0].group:
        situations[0].leading = next(each.own for each in situations if each.group)
    _measure_depths([each for each in situations if each.subject])
    return situations


def _measure_depths(situations: Sequence[Situation]) -> None:
    below = {s.subject: [f.value for facts in s.own.values() for f in facts] for s in situations}
    objects = {value for values in below.values() for value in values}
    depths: dict[str | None, int] = {name: 0 for name in below if name not in objects}
    waiting = list(depths)
    for name in waiting:
        for value in below.get(name or "", ()):
            if value not in depths:
                depths[value] = depths[name] + 1
                waiting.append(value)
    for situation in situations:
        situation.depth = depths.get(situation.subject, 0)


def _split(facts: Iterable[Fact], settings: Settings) -> Iterator[Fact]:
    for fact in facts:
        slot, parts = settings.slot(fact.slot), []
        if slot.separator and fact.value:
            parts = [part.strip() for part in fact.value.split(slot.separator)]
        elif slot.points and fact.value and not is_bearing(fact.value, slot.points):
            # A code before a point is worded on its own.
            code, _, rest = fact.value.partition("-")
            parts = [code, rest] if is_bearing(rest, slot.points) else []
        if len(parts) > 1 and all(parts):
            yield from (replace(fact, value=part) for part in parts)
        else:
            yield fact


def _included(by_slot: dict[str, list[Fact]], settings: Settings) -> dict[Fact, Fact]:
    found: dict[Fact, Fact] = {}
    title = by_slot.get(settings.subject, ())[:1] if settings.titles else ()
    for slot, facts in by_slot.items():
        for whole in title if slot != settings.subject else ():
            found |= {f: whole for f in facts if f.value == whole.value and not f.qualifiers}
        name = settings.slot(slot).part_of
        if name != slot and name in by_slot and settings.slot(name).kind == COPIED:
            whole = by_slot[name][0]
            if not _is_reworded(whole, settings):
                found |= {fact: whole for fact in facts if is_part(fact, whole)}
    return found


def is_part(part: Fact, whole: Fact) -> bool:
    words, own = (f" {each.value} ".lower().replace(",", " ,") for each in (whole, part))
    return bool(part.value) and not part.qualifiers and own in words.replace("(", " ")


def _units(situation: Situation, included: dict[Fact, Fact], settings: Settings) -> Iterator[Unit]:
    own, rank = situation.own, settings.rank
    names = list(own)
    if len(names) > 1:
        names.sort(key=lambda name: (rank.get(name, len(rank)), name))
    done = set()
    for name in names:
        kind, key = settings.slot(name).kind, key_of(name)
        if kind == SILENT or name in done:
            continue
        facts = [fact for fact in own[name] if fact not in included] if included else own[name]
        # In a list, a zero keeps the others in their places.
        if (unsaid := settings.slot(name).unsaid) and len(facts) == 1:
            value = "0" if is_zero(facts[0].value) else normal(facts[0].value)
            facts = [] if value in unsaid else facts
        literal = []
        for fact in facts:
            if not _is_reworded(fact, settings):
                literal.append(fact)
            elif fact not in facts[: facts.index(fact)] or fact is facts[facts.index(fact)]:
                yield Unit(f"{key}={normal(fact.value)}", name, (fact,), False, False, situation)
        for first, between, second in settings.joined:
            others = own.get(second, ()) if first == name and second not in done else ()
            if len(literal) == len(others) == 1 and not _is_reworded(others[0], settings):
                done.add(second)
                both, literal = (literal[0], others[0]), []
                yield Unit(
                    key + between + key_of(second), name, both, True, False, situation, between
                )
        if literal and kind in (PARAPHRASED, OPTIONAL):
            # A wording says one value, so each is a unit of its own.
            optional = kind == OPTIONAL
            yield from (Unit(key, name, (f,), not optional, optional, situation) for f in literal)
        elif literal:
            done.add(name)
            yield Unit(key, name, tuple(literal), True, False, situation)


def _is_reworded(fact: Fact, settings: Settings) -> bool:
    if not fact.value or fact.value.isspace():
        return True
    value, slot = normal(fact.value), settings.slot(fact.slot)
    if slot.points and not is_bearing(value, slot.points):
        return True
    return value == DONT_CARE or fact.value == "none" or value in slot.never_copied
