"""Words that state what their input does not: a number, a name, or another input's value."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mountain.language.delexicalise import Draft
from mountain.language.markers import ANSWERS, normal
from mountain.language.settings import SILENT, Settings
from mountain.language.slot_kinds import FEW_VALUES
from mountain.meaning import Fact
from mountain.text.english import FUNCTION_WORDS
from mountain.text.names import label_of
from mountain.text.words import LINE_BREAK, bare, plain, split
from mountain.values import texts
from mountain.values.style import TEXT

# These write every noun with a capital.
_CAPITALS_SHOW_NOTHING = ("de", "lb")
_LONGEST_VALUE = 8


class Stray(NamedTuple):
    """`fact` is the one that it states, if the corpus has that value."""

    start: int
    end: int
    fact: Fact | None = None


class Strays:
    def __init__(self, drafts: Sequence[Draft], settings: Settings, language: str) -> None:
        self._by_capital = language not in _CAPITALS_SHOW_NOTHING
        copied: dict[str, Counter[str]] = defaultdict(Counter)
        elsewhere: Counter[str] = Counter()
        for draft in drafts:
            for position, site in draft.sites.items():
                for fact in site.facts if draft.is_hole(position) else ():
                    copied[fact.slot][fact.value or ""] += 1
            elsewhere.update(set(map(plain, draft.words)))
        self._values: dict[str, dict[tuple[str, ...], Fact]] = defaultdict(dict)
        for name, counts in sorted(copied.items()):
            slot = settings.slot(name)
            # A slot's only value is true of everything.
            if slot.type != TEXT or slot.kind == SILENT or len(counts) == 1:
                continue
            for value, count in counts.items():
                words = tuple(plain(w) for w, _, _ in split(texts.changed(value, slot.form)))
                if not 0 < len(words) <= _LONGEST_VALUE or normal(value) in ANSWERS:
                    continue
                # Among many values, one that is an everyday word is mostly just that.
                everyday = (
                    len(words) == 1 and elsewhere[words[0]] > count and len(counts) > FEW_VALUES
                )
                if (
                    not everyday
                    and len("".join(words)) > 1
                    and not FUNCTION_WORDS.issuperset(words)
                ):
                    self._values[words[0]].setdefault(words, Fact(name, value))

    def within(self, draft: Draft) -> Iterator[Stray]:
        words = list(map(plain, draft.words))
        inflected = draft.taken()
        # The input names these itself: "off" under `turn_off`, and "CPU" for `cpu_percent`.
        units = draft.source.units
        names = [*draft.source.acts, *(unit.slot for unit in units)]
        names += [unit.value for unit in units if not unit.copies or "_" in unit.value]
        named = set(label_of(" ".join(names)).casefold().split())
        position = 0
        while position < len(words):
            end = position + 1
            if position not in inflected:
                known = self._values.get(words[position], {})
                lengths = range(min(_LONGEST_VALUE, len(words) - position), 0, -1) if known else ()
                runs = (tuple(words[position : position + length]) for length in lengths)
                word = bare(draft.words[position])
                if value := next((run for run in runs if run in known), None):
                    end = position + len(value)
                    is_other = any(unit.slot == known[value].slot for unit in units)
                    if is_other or not named.issuperset(value):
                        yield Stray(position, end, known[value])
                elif word[0].isdecimal() or (
                    self._is_name(word, draft, position) and words[position] not in named
                ):
                    yield Stray(position, end)
            position = end

    def _is_name(self, word: str, draft: Draft, position: int) -> bool:
        is_light = word.casefold() in FUNCTION_WORDS and word != "May"
        if not (self._by_capital and word[0].isupper()) or is_light:
            return False
        opens = (
            draft.words[position - 1] == LINE_BREAK
            or not draft.words[position - 1][-1].isalnum()
            and draft.words[position - 1][-1] in ":-•*¿¡«“"
        )
        return not opens and len(word) > 1 and not word.startswith(("I'", "I’"))
