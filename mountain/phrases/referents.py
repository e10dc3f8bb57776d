"""Whether "it" or "he" stands for the subject, in texts about both a book and its author."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from mountain.language.holes import Hole
from mountain.language.source import key_of
from mountain.phrases.frames import frames_before
from mountain.phrases.phrase import SAME
from mountain.phrases.uses import Example
from mountain.text.english import PRONOUNS, are_people
from mountain.text.names import label_of

# Subjects are of both kinds if the rarer has this share of the other's texts, and they meet in
# less than this share of those.
_MIXED, _TOGETHER = 0.25, 0.15
# One pronoun has the subject's slots if it shares this many times as many uses with it.
_CLEARLY = 2


def pronouns_of(subject: str, examples: Sequence[Example]) -> tuple[str, ...]:
    said_of: dict[str, Counter[str]] = defaultdict(Counter)
    texts: Counter[frozenset[bool]] = Counter()
    for example in examples if subject else ():
        words = (word for use in example.uses() for word in use.shape.words if word in PRONOUNS)
        texts[frozenset(word == "it" for word in words)] += 1
        for sentence in example.sentences:
            for use, frame in zip(sentence, frames_before(sentence)[1:], strict=False):
                name = "he" if frame.subject == "she" else frame.subject
                said_of[name][use.shape.key] += use.frame.verb != SAME
    names = {f.value or "" for e in examples for u in e.units if u.slot == subject for f in u.facts}
    if subject and (are_people(label_of(subject), names) or _is_who(subject, examples)):
        return PRONOUNS[1:]
    both = texts[frozenset((True, False))]
    things, people = (texts[frozenset([is_it])] + both for is_it in (True, False))
    rarer = min(things, people)
    if not rarer or rarer >= _MIXED * max(things, people) and both < _TOGETHER * rarer:
        return PRONOUNS
    of_it, of_him = ((said_of[each] & said_of[key_of(subject)]).total() for each in PRONOUNS[:2])
    is_clear = max(of_it, of_him) > _CLEARLY * (min(of_it, of_him) + 1)
    return PRONOUNS[:1] if (of_it > of_him if is_clear else things > people) else PRONOUNS[1:]


def _is_who(subject: str, examples: Sequence[Example]) -> bool:
    """Whether texts follow its name with "who", and never with "which"."""
    following = {
        word
        for sentence in (each for example in examples for each in example.sentences)
        for before, use in pairwise(sentence)
        if before.unit.slot == subject and before.shape.words[-1:] == (Hole(),)
        for word in use.shape.words[:2]
    }
    return "who" in following and following.isdisjoint(("which", "that"))
