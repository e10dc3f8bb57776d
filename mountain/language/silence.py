"""Which slots and values go unsaid. A fact is dropped only where no word can be its own."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from mountain.language import epithets
from mountain.language.derivation import derive
from mountain.language.markers import ANSWERS, is_zero, normal
from mountain.language.sampling import spread
from mountain.language.settings import COPIED, SILENT, Settings
from mountain.meaning import Fact, Pair
from mountain.text.english import FUNCTION_WORDS, NEGATIONS
from mountain.text.names import label_of
from mountain.values import forms
from mountain.values.searching import fold
from mountain.values.style import Style

# Shares of the texts.
_NEVER, _MORE, _ALWAYS = 0.1, 0.25, 0.8
# A value that this share of all inputs has may go without saying.
_NEARLY_ALL = 0.95
# With fewer uses, a slot that no text seems to say gets the benefit of the doubt.
_LEAST_TO_SILENCE = 5
# The log likelihood ratio from which a word goes with a value by more than chance.
_TELLING = 5.5
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|uuid|index)$)|[a-z]I[dD]$")
_CODE = re.compile(r"[^\W\d_]+(_[^\W\d_]+)+")
_WORD = re.compile(r"[^\W\d]+")
# So many words must change their endings with a slot, by no more than these letters.
_INFLECTED, _ENDING = 3, 2


def of_uncopied(
    name: str, values: Counter[str], pairs: Sequence[Pair], thorough: bool, language: str
) -> dict[str, Any]:
    """For a slot that no text copies: silence, unless some word goes with it."""
    silent = {"kind": SILENT, "never_copied": []}
    if _IDENTIFIER.search(name):
        return silent
    if values.total() < _LEAST_TO_SILENCE or len(values) > 1 and _is_said_in_parts(name, pairs):
        return {}
    ((usual, count),) = values.most_common(1)
    if len(values) == 1 and count >= len(pairs):
        return {**silent, "constant": usual}
    if count >= _NEARLY_ALL * len(pairs) and not _is_voiced(name, pairs):
        return {"kind": COPIED, "never_copied": [], "unsaid": [usual]}
    recurs = values.total() >= 2 * len(values)
    is_rare = values.total() < min(4 * _LEAST_TO_SILENCE, len(pairs))
    # However few the pairs, a code in words (`no_funds`) is there to be said.
    is_coded = 2 * sum(bool(_CODE.fullmatch(value)) for value in values) > len(values)
    is_rare |= is_coded and values.total() < 4 * _LEAST_TO_SILENCE
    if is_rare or recurs and (values.total() < 4 * _LEAST_TO_SILENCE or _is_voiced(name, pairs)):
        return {}
    if recurs and language == "en" and epithets.voice(name, pairs):
        return {}
    return silent if thorough and not _brings_words(name, pairs) else {}


def _is_said_in_parts(name: str, pairs: Sequence[Pair]) -> bool:
    """Whether texts have the words of its values in some form that was not found, or cut short."""
    shares, sample = [], spread(pairs, 300)
    texts = [{*_WORD.findall(fold(pair.text))} for pair in sample]
    everywhere = Counter(word for words in texts for word in words)
    for pair, words in zip(sample, texts, strict=True):
        facts = [(f.slot == name, _WORD.findall(fold(f.value or ""))) for f in pair.meaning.facts]
        own, others = (
            {w for is_own, ws in facts if is_own == b for w in ws} for b in (True, False)
        )
        if len(own) > 1:
            said = (own - others) & words
            is_short = any(everywhere[word] <= _MORE * len(sample) for word in said)
            shares.append(1 if is_short else len(said) / len(own))
    return len(shares) >= _LEAST_TO_SILENCE and sum(shares) > _ALWAYS * len(shares)


def _brings_words(name: str, pairs: Sequence[Pair]) -> bool:
    """Whether most texts that have the slot have a word that no others do, whatever its value."""
    sample = spread(pairs, 2000)
    rows: dict[str, set[int]] = defaultdict(set)
    for row, pair in enumerate(sample):
        for fact in pair.meaning.facts:
            rows[fact.slot].add(row)
            rows[f"({fact.act})"].add(row)
    own = rows.pop(name, set())
    # Such words would as well be those of a slot or act that comes with it.
    if not own or any(len(own & each) >= _ALWAYS * len(own | each) for each in rows.values()):
        return False
    texts = [set(_WORD.findall(fold(pair.text))) for pair in sample]
    return _share_with_own_word([texts[row] for row in own], texts, _TELLING) > 0.5


def _share_with_own_word(own: Sequence[set[str]], texts: Sequence[set[str]], least: float) -> float:
    """`own` are some of the `texts`. A word is theirs if only they have it, beyond chance."""
    counts, everywhere = (Counter(w for words in each for w in words) for each in (own, texts))
    odds = math.log(len(texts) / len(own))
    telling = {w for w, n in counts.items() if n == everywhere[w] and n * odds > least}
    return sum(not words.isdisjoint(telling) for words in own) / len(own)


def unsaid_answers(name: str, pairs: Sequence[Pair], language: str) -> list[str]:
    """The usual "no", if texts name the slot only for "yes": no report says "no overtime"."""
    texts: dict[str, list[set[str]]] = defaultdict(list)
    for pair in spread(pairs, 2000):
        value = next((normal(f.value) for f in pair.meaning.facts if f.slot == name), "")
        words = set(_WORD.findall(fold(pair.text).replace("n't", " not")))
        texts[value if value in ("", "no") else "yes"].append(
            words | {"no" for w in words if w in NEGATIONS and language == "en"}
        )
    denied, affirmed = texts["no"], texts["yes"]
    if len(denied) < max(len(affirmed) / 2, 2 * _LEAST_TO_SILENCE) or not affirmed:
        return []
    label = {word for word in fold(label_of(name)).split() if word not in FUNCTION_WORDS}
    others = Counter(word for words in (*affirmed, *texts[""]) for word in words)
    chance = math.log(len(denied) / sum(map(len, texts.values())))
    counts = Counter(word for words in denied for word in words)
    telling = {w for w, n in counts.items() if not others[w] and -n * chance > _TELLING}
    named = sum(not label.isdisjoint(words) for words in affirmed) / len(affirmed)
    said = sum(not words.isdisjoint({*label, *telling, "no"}) for words in denied) / len(denied)
    is_unsaid = said < 2 * _NEVER if named > 0.5 else _only_yes_has_words(texts)
    return ["no"] if is_unsaid else []


def _only_yes_has_words(texts: Mapping[str, Sequence[set[str]]]) -> bool:
    """An uncertain year is "around 1850", and a certain one has no word that the others lack."""
    every = [words for own in texts.values() for words in own]
    yes, no = (sum("no" in words for words in texts[a]) / len(texts[a]) for a in ("yes", "no"))
    is_said = (
        no - yes > 2 * _NEVER or _share_with_own_word(texts["no"], every, _TELLING / 2) >= _NEVER
    )
    return _share_with_own_word(texts["yes"], every, _TELLING) > _ALWAYS and not is_said


def is_zero_unsaid(
    name: str, style: Style, pairs: Sequence[Pair], earlier: Collection[str], language: str
) -> bool:
    """No bill names a fee of nothing. A word of its own ("direct") says it, or an earlier zero."""
    zero, others = list[set[str]](), Counter[str]()
    sample, shared, said = spread(pairs, 2000), Counter[str](), 0
    are_zero = (any(f.slot == name and is_zero(f.value) for f in p.meaning.facts) for p in sample)
    if not _LEAST_TO_SILENCE <= sum(are_zero) < len(sample):
        return False
    label = {word for word in fold(label_of(name)).split() if word not in FUNCTION_WORDS}
    label |= _usual_words(name, sample)
    for pair in sample:
        zeros = {fact.slot for fact in pair.meaning.facts if is_zero(fact.value)}
        words = set(_WORD.findall(text := fold(pair.text)))
        if name in zeros:
            zero.append(words)
            shared.update(zeros.intersection(earlier))
            said += bool(label & words or forms.find("0", style, pair.text, text, language))
        else:
            others.update(words)
    if said > _NEVER * len(zero):
        return False
    chance = math.log(len(zero) / len(sample))
    counts = Counter(word for words in zero for word in words)
    telling = {
        w for w, n in counts.items() if n > max(10 * others[w], 2) and -n * chance > _TELLING / 2
    }
    is_worded = sum(not words.isdisjoint(telling) for words in zero) > 2 * _NEVER * len(zero)
    is_named = any(others[word] for word in label)
    return is_named and (not is_worded or len(zero) in shared.values())


def _usual_words(name: str, pairs: Sequence[Pair]) -> set[str]:
    """Those that most texts with the slot have, and few without it: "rain" for `rainfall`."""
    sizes, counts = Counter[bool](), {True: Counter[str](), False: Counter[str]()}
    for pair in pairs:
        has_it = any(fact.slot == name for fact in pair.meaning.facts)
        sizes[has_it] += 1
        counts[has_it].update(set(_WORD.findall(fold(pair.text))))
    usual = (word for word, count in counts[True].items() if 2 * count > sizes[True])
    is_shown = sizes[False] >= _LEAST_TO_SILENCE
    return {word for word in usual if is_shown and counts[False][word] < _NEVER * sizes[False]}


def _is_voiced(name: str, pairs: Sequence[Pair]) -> bool:
    """Whether one value has a word to itself, or several always have one that others seldom do."""
    sample = spread(pairs, 2000)
    everywhere: Counter[str] = Counter()
    with_value: dict[str, Counter[str]] = defaultdict(Counter)
    copied = {w for pair in sample for f in pair.meaning.facts for w in fold(f.value or "").split()}
    for pair in sample:
        words = {"", *_WORD.findall(pair.text.casefold())}
        everywhere.update(words)
        for value in {normal(fact.value) for fact in pair.meaning.facts if fact.slot == name}:
            with_value[value].update(words)
    has_own_word = any(
        (count - 1) * math.log(len(sample) / counts[""]) > _TELLING
        for counts in with_value.values()
        for word, count in counts.items()
        if word and count >= _ALWAYS * everywhere[word]
    )
    always_worded = sum(
        any(
            count == counts[""] and count * math.log(len(sample) / everywhere[word]) > _TELLING
            for word, count in counts.items()
            if fold(word) not in copied
        )
        for counts in with_value.values()
    )
    return has_own_word or always_worded > max(1, len(with_value) / 3)


def is_inflection(name: str, pairs: Sequence[Pair]) -> bool:
    """Whether a slot is said by the endings of other slots' words, as a sex is by "âgé, âgée"."""
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in spread(pairs, 2000):
        for fact in (fact for fact in pair.meaning.facts if fact.slot == name):
            words[normal(fact.value)].update(set(_WORD.findall(pair.text.casefold())))
    if not 2 <= len(words) <= 3 or not words.keys().isdisjoint(ANSWERS):
        return False
    everywhere = sum(words.values(), Counter[str]())
    own = [
        {w for w, n in seen.items() if n > 1 and n >= _ALWAYS * everywhere[w]}
        for seen in words.values()
    ]
    stems = [{stem for word in each for stem in stems_of(word)} for each in own]
    twins = {stem[:4] for stem in stems[0] & stems[1]}
    return len(twins) >= _INFLECTED


def stems_of(word: str) -> list[str]:
    return [word[: len(word) - cut] for cut in range(_ENDING + 1) if len(word) - cut > 2]


def said_in_unknown_form(pairs: Sequence[Pair], settings: Settings, language: str) -> list[str]:
    """The silent slots of digits whose texts have digits to spare. They are not to be dropped."""
    sample = spread(pairs, 300)
    facts = (fact for pair in sample for fact in pair.meaning.facts)
    numeric = {fact.slot for fact in facts if any(map(str.isdigit, fact.value or ""))}
    names = [
        name
        for name, slot in settings.slots.items()
        if slot.kind == SILENT
        and name in numeric - {name for row in settings.derived for name in row}
        and not (slot.constant or _IDENTIFIER.search(name) or name == settings.today)
    ]
    spare: dict[tuple[str, bool], list[bool]] = defaultdict(list)
    for pair in sample if names else ():
        text, given = pair.text, {fact.slot for fact in pair.meaning.facts}
        left = list(text)
        for fact in (*pair.meaning.facts, *_derived(pair, settings)):
            style = settings.slot(fact.slot)
            for match in forms.find(fact.value or "?", style, text, fold(text), language):
                left[match.start : match.end] = " " * (match.end - match.start)
        for name in names:
            spare[name, name in given].append(any(map(str.isdigit, left)))

    def share(name: str, is_given: bool) -> float:
        return sum(spare[name, is_given]) / max(len(spare[name, is_given]), 1)

    return [name for name in names if share(name, True) > max(_ALWAYS, share(name, False) + _MORE)]


def _derived(pair: Pair, settings: Settings) -> Iterator[Fact]:
    for name, operation, *slots in settings.derived:
        first, second = ([fact for fact in pair.meaning.facts if fact.slot == s] for s in slots)
        yield Fact(name, derive(operation, first, second))
