"""What training found, in a few lines for the user."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mountain.language.predicates import Kind
from mountain.language.settings import COPIED, KINDS, SILENT, Settings, Slot
from mountain.language.source import Unit
from mountain.phrases.learning import Learned
from mountain.phrases.phrase import STOP, Phrase
from mountain.phrases.uses import Example
from mountain.values.style import DATE, EXACT, TEXT

ENOUGH_EXAMPLES = 3
_MOST_LISTED, _MOST_LINES = 12, 4
_IN_THE_FILE = ", all in the model's internal-language.toml"
_THE_REST = "`mountain check` lists them"


def report(learned: Learned, pairs: int) -> tuple[str, ...]:
    examples, settings = learned.study.examples, learned.model.settings
    used = sum(any(u.is_sound and u.shape.key != STOP for u in each.uses()) for each in examples)
    line = f"Learned {len(learned.model.table.phrases):,} phrases from {used:,} pairs"
    line += f"; skipped {len(examples) - used:,} that had no sound phrase" * (used < len(examples))
    line += f"; left {pairs - len(examples):,} out of its sample" * (len(examples) < pairs)
    guesses = _guesses(learned.model.table.phrases)
    return (line + ".", *_unsaid(examples), *_slots(settings), *guesses, *_thin(examples))


def _guesses(phrases: Iterable[Phrase]) -> Iterator[str]:
    variables = (r.variable for each in phrases if each.count > 1 for r in each.requirements)
    pairs = {
        " or ".join(sorted(f'"{w}"' for w in v[1:])) for v in variables if v.kind is Kind.UNSHOWN
    }
    if pairs:
        listed = _listed(sorted(pairs), "")
        yield f"Not said, since no slot shows which is right: {listed}. Add a slot that does."


def _unsaid(examples: Sequence[Example]) -> Iterator[str]:
    if gaps := sorted((each for each in examples if each.unsaid), key=lambda each: each.line):
        places = [
            f"line {each.line}: " * bool(each.line) + str(each.unsaid[0])
            for each in gaps[:_MOST_LINES]
        ]
        places += [_THE_REST] * (len(gaps) > _MOST_LINES)
        yield f"Texts in which a fact was not found: {len(gaps):,} ({'; '.join(places)})."


def _slots(settings: Settings) -> Iterator[str]:
    derived = [row[0] for row in settings.derived]
    of_kind = defaultdict(list)
    for name, slot in settings.slots.items():
        of_kind["derived" if name in derived else slot.kind].append(name + _described(slot))
    for kind in filter(of_kind.get, (*KINDS, "derived")):
        yield f"{kind.capitalize()}: {_listed(of_kind[kind], _IN_THE_FILE)}."
    if unsaid := [f"{name}[{v}]" for name, slot in settings.slots.items() for v in slot.unsaid]:
        yield f"Left unsaid, as in the texts: {_listed(unsaid, _IN_THE_FILE)}."
    if settings.today:
        yield f"The present day: {settings.today}."
    if settings.missing:
        yield f"Read as empty cells: {_listed(settings.missing, _IN_THE_FILE)}."
    said = [
        f"{mark} in {name}" for name, slot in settings.slots.items() for mark in slot.not_missing
    ]
    if said:
        yield f"Read as values, since the texts say them: {_listed(said, _IN_THE_FILE)}."


def _described(slot: Slot) -> str:
    if slot.points:
        return f" ({slot.scale})"
    if slot.kind == SILENT and slot.is_exact:
        return f" (always {slot.constant})" if slot.constant else ""
    forms = " or ".join(f'"{form}"' for form in dict.fromkeys(slot.forms) if form != EXACT)
    parts = [slot.type] * (slot.type != TEXT) + [slot.dates] * (slot.type == DATE) + [forms]
    parts += ["list"] * bool(slot.separator)
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def usable_examples(examples: Iterable[Example]) -> Counter[str]:
    """For each slot that is copied, and each value or act that needs words of its own."""
    counts: Counter[str] = Counter()
    for example in examples:
        sound = {unit for use in example.uses() if use.is_sound for unit in (use.unit, *use.also)}
        for unit in example.units:
            if not unit.optional:
                counts[_label(unit)] += unit in sound
    return counts


def _thin(examples: Sequence[Example]) -> Iterator[str]:
    counts = sorted(usable_examples(examples).items(), key=lambda item: item[1])
    if few := [f"{label} ({count})" for label, count in counts if count < ENOUGH_EXAMPLES]:
        yield f"Fewer than {ENOUGH_EXAMPLES} usable examples: {_listed(few, '; ' + _THE_REST)}."


def _label(unit: Unit) -> str:
    is_copied = unit.copies and unit.situation.settings.slot(unit.slot).kind == COPIED
    return unit.slot if is_copied else str(unit) + " by itself" * (not unit.facts)


def _listed(items: Sequence[str], where: str) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + f" and {more:,} more{where}" * (more > 0)
