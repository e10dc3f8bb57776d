"""What training found, in a few lines for the user."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from mountain.language.annotation import Annotation
from mountain.language.inference import spread
from mountain.language.settings import COPIED, KINDS, OPTIONAL
from mountain.language.source import Token
from mountain.meaning import Pair
from mountain.phrases.model import Model

_ENOUGH_EXAMPLES = 3
_MOST_LISTED = 12


def report(
    model: Model, annotations: Sequence[Annotation], pairs: Sequence[Pair], used: int
) -> tuple[str, ...]:
    """`annotations` are those of `pairs`, or of an even spread of them."""
    phrases = len(model.table.phrases)
    unused = (
        f"; skipped {len(pairs) - used:,} that had no sound phrase" if used < len(pairs) else ""
    )
    lines = [f"Learned {phrases:,} phrases from {used:,} pairs{unused}."]
    sampled = zip(spread(pairs, len(annotations)), annotations, strict=True)
    if gaps := [(pair, unsaid) for pair, each in sampled if (unsaid := each.unsaid())]:
        places = [
            f"{f'line {p.line}: ' if p.line else ''}{unsaid[0].facts[0]}" for p, unsaid in gaps[:4]
        ]
        more = "; ..." if len(gaps) > len(places) else ""
        lines.append(
            f"Texts in which a fact was not found: {len(gaps):,} ({'; '.join(places)}{more})."
        )
    slots_of_kind = defaultdict(list)
    for name, slot in model.settings.slots.items():
        slots_of_kind[slot.kind].append(f"{name} ({slot.scale})" if slot.points else name)
    lines += [f"{k.capitalize()}: {_listed(slots_of_kind[k])}." for k in KINDS if slots_of_kind[k]]
    examples: Counter[str] = Counter()
    for annotation in annotations:
        said = {id(segment.token) for segment in annotation.segments}
        for token in annotation.draft.source.tokens:
            if token.kind != OPTIONAL:
                examples[_label(token)] += id(token) in said and token.name in model.table.links
    few = [
        f"{label} ({count})"
        for label, count in sorted(examples.items(), key=lambda item: item[1])
        if count < _ENOUGH_EXAMPLES
    ]
    if few:
        lines.append(f"Fewer than {_ENOUGH_EXAMPLES} usable examples: {_listed(few)}.")
    return tuple(lines)


def _label(token: Token) -> str:
    return token.slot if token.kind == COPIED else ", ".join(map(str, token.facts))


def _listed(items: Iterable[str]) -> str:
    items = list(items)
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
