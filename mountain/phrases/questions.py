"""English questions and answers whose words do not show which slot they are about."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from mountain.language.clauses import stems
from mountain.language.markers import ANSWERS, DONT_CARE
from mountain.language.predicates import either
from mountain.language.settings import Settings
from mountain.phrases.phrase import tokens_of, words_of
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, REPLIES, is_negation
from mountain.text.names import label_of
from mountain.values.style import DATE, NUMBER, TEXT, TIME

# The types of the answers that each way of asking takes. "What" and "which" take any.
_ANSWERED_BY = {
    re.compile(r"\bwhen\b"): {DATE, TIME},
    re.compile(r"\b(what|which) (day|date)\b"): {DATE},
    re.compile(r"\b(what|which) time\b"): {TIME},
    re.compile(r"\bhow (many|much|old)\b"): {NUMBER},
    re.compile(r"\bwhere\b"): {TEXT},
}
QUESTION_WORDS = frozenset(
    ("what", "what's", "which", "who", "whom", "when", "where", "how", "why")
)
_ANSWERING = REPLIES | frozenset(("unfortunately", "sorry", "it's", "that's", "they're"))
# That the words ask for another slot; and that "Yes, they do" is not understood.
_MISASKED, _ELLIPTICAL = 0.5, 0.2
# Where other writers name the slot, such an answer only replied to a question that the input lacks.
_UNASKED = 0.55
# That a wording of no preference is read as a claim.
_OVERSTATED = 0.3


def judge(examples: Sequence[Example], settings: Settings) -> None:
    labels = [label_of(slot).casefold().split() for slot in settings.slots]
    asked: dict[str, list[tuple[Use, bool]]] = defaultdict(list)
    # And whether each is a sentence of its own.
    answers: dict[Use, bool] = {}
    for sentence in (sentence for each in examples for sentence in each.sentences):
        for use in (use for use in sentence[:-1] if use.tags and not use.also):
            if use.shape.value == "?":
                # It may still stand in its own sentence, where only the cut was wrong.
                use.is_bound |= _asks_for_another_type(use, settings)
                asked[use.unit.slot].append((use, _asks_nothing(use, sentence)))
                use.doubt = either(use.doubt, _MISASKED * _names_a_sibling(use, labels))
            elif use.shape.value == DONT_CARE and _claims_all(use):
                use.doubt = either(use.doubt, _OVERSTATED)
            elif use.shape.value in ANSWERS.values() and use.unit.act:
                answers[use] = len(sentence) == 2
    named = {use.shape.key for use in answers if use.is_sound and not is_elliptical(use)}
    for use in filter(is_elliptical, answers):
        is_unasked = answers[use] and use.shape.key in named
        use.doubt = either(use.doubt, _UNASKED if is_unasked else _ELLIPTICAL)
    _doubt_bare_answers([sentence for each in examples for sentence in each.sentences])
    for uses in asked.values():
        # "Are you bringing a dog to Rye?" may be how the slot is asked for.
        idle = [use for use, is_idle in uses if is_idle]
        for use in idle if 2 * len(idle) <= len(uses) else ():
            use.is_sound = False


def _doubt_bare_answers(sentences: Sequence[Sequence[Use]]) -> None:
    """ "It is Union Station" leaned on a question. Other sentences say which slot they tell."""
    alone = [s[0] for s in sentences if len(s) == 2 and s[0].tags and s[0].unit.act]
    copied = [use for use in alone if use.shape.value is None and not use.shape.also]
    told = {(use.unit.act, use.unit.slot) for use in copied if not is_elliptical(use)}
    for use in copied:
        if is_elliptical(use) and (use.unit.act, use.unit.slot) in told:
            is_alone = use.shape.core[0] == 0
            use.doubt = either(use.doubt, _UNASKED if is_alone else _ELLIPTICAL)


def _claims_all(use: Use) -> bool:
    """To have no preference among sizes is not to ask for one that "fits all sizes"."""
    return not {"all", "every"}.isdisjoint(tokens_of(use.shape)) and not use.frame.denies


def _asks_for_another_type(use: Use, settings: Settings) -> bool:
    """A slot that is only ever asked for has no values to show its type."""
    kind, said = settings.slot(use.unit.slot).type, " ".join(tokens_of(use.shape))
    return kind != TEXT and any(
        kind not in kinds and way.search(said) for way, kinds in _ANSWERED_BY.items()
    )


def _asks_nothing(use: Use, sentence: Sequence[Use]) -> bool:
    """ "Are you leaving | on Monday?" does not ask from where."""
    has_value = any(each.unit.copies for each in sentence[:-1])
    is_open = any(not QUESTION_WORDS.isdisjoint(words_of(each.shape)) for each in sentence)
    return has_value and not (is_open or _has_stem(use, label_of(use.unit.slot).split()))


def _names_a_sibling(use: Use, labels: Iterable[Sequence[str]]) -> bool:
    """ "What date will you depart?" for the return date, beside a departure date."""
    own = label_of(use.unit.slot).casefold().split()
    others = {word for label in labels if label[-1:] == own[-1:] for word in label}
    return _has_stem(use, others.difference(own)) and not _has_stem(use, own[:-1])


def _has_stem(use: Use, names: Iterable[str]) -> bool:
    starts = tuple(stems(" ".join(sorted(names))))
    return any(word.startswith(starts) for word in words_of(use.shape))


def is_elliptical(use: Use) -> bool:
    said = words_of(use.shape) - FUNCTION_WORDS - _ANSWERING
    return all(map(is_negation, said))
