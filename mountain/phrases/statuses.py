"""The wordings of a status column that do not decide its value: "your leave", approved or not."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from mountain.language.settings import Settings
from mountain.phrases.frames import stem
from mountain.phrases.governing import governing_slots
from mountain.phrases.phrase import words_of
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, is_negation
from mountain.text.lexicon import Tag
from mountain.text.names import label_of
from mountain.text.valence import valence

# A word decides a value if this share of the sentences that have it, and deny nothing, are of it.
_DECIDES = 2 / 3
# That such a wording leaves its value untold, where no other word of its sentence tells it.
_UNTOLD = 0.45
# Any negation; it decides each value that has one in this share of its sentences.
_NOT, _DENIED = "<not>", 0.2


def judge(examples: Sequence[Example], settings: Settings) -> None:
    """Such a wording stays with the rest of its sentence, which has the verdict."""
    situations = {unit.situation: None for example in examples for unit in example.units}
    for slot in governing_slots(situations, settings):
        told = [
            (unit.value, sentence)
            for example in examples
            for unit in example.units
            if unit.slot == slot
            for sentence in example.sentences
        ]
        deciding = _deciding(told)
        for value, sentence in told:
            for at, use in enumerate(sentence[:-1]):
                if use.unit.slot != slot or use.shape.value is None:
                    continue
                # "With 1 | renewal to use" is the count's noun, whatever the status is called.
                is_counted = at > 0 and sentence[at - 1].tags[-1:] == (Tag.NUMBER,)
                if is_counted and use.junctures[0].in_noun_phrase:
                    use.is_bound, use.doubt = True, max(use.doubt, _UNTOLD)
                elif deciding[value].isdisjoint(_stems([use])):
                    is_untold = deciding[value].isdisjoint(_stems(sentence))
                    use.is_bound, use.doubt = True, max(use.doubt, _UNTOLD * is_untold)


def _deciding(told: Sequence[tuple[str, Sequence[Use]]]) -> dict[str, set[str]]:
    """The stems that each value has to itself, in its name or in its texts."""
    names = {value: set(map(stem, label_of(value).casefold().split())) for value, _ in told}
    shared = Counter(word for own in names.values() for word in own)
    # Bad news is never told by its topic alone, though no other status has it: `payment_failed`.
    for *topic, verdict in (label_of(value).casefold().split() or [""] for value in names):
        shared.update(map(stem, topic if valence(verdict) < 0 else ()))
    deciding = {value: {w for w in own if shared[w] == 1} for value, own in names.items()}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for value, sentence in told:
        words = _stems(sentence)
        for word in words & {_NOT} or words:
            counts[word][value] += 1
    for word, seen in counts.items():
        ((value, count),) = seen.most_common(1)
        if count >= _DECIDES * seen.total() and shared[word] < 2:
            deciding[value].add(word)
    sizes = Counter(value for value, _ in told)
    for value, count in counts[_NOT].items():
        deciding[value].update([_NOT] * (count >= _DENIED * sizes[value]))
    return deciding


def _stems(uses: Sequence[Use]) -> set[str]:
    words = {word for use in uses for word in words_of(use.shape)}
    return {_NOT if is_negation(w) else stem(w) for w in words if _says_much(w)}


def _says_much(word: str) -> bool:
    return is_negation(word) or word not in FUNCTION_WORDS
