"""What a fact says of a thing, as an English verb phrase: "takes dogs", "is in {area}".

A fact that its act has no wording for may have been described under another act. Failing that, a
flag is described by its opposite, or by its name.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mountain.language.holes import Hole, Word
from mountain.language.predicates import Kind, either
from mountain.language.source import Unit, key_of
from mountain.phrases.agreement import for_many
from mountain.phrases.english_syntax import EnglishSyntax
from mountain.phrases.licences import can_fill
from mountain.phrases.model import Model
from mountain.phrases.phrase import STOP, Phrase, Shape
from mountain.phrases.saying import Saying
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS, is_negation, plural
from mountain.text.flags import flag_as_predicate, negated, with_article

# The most risk that words may have, to stand in a plain wording.
_SAFE = 0.2
# Of two safe descriptions, the shorter and the commoner reads better out of its sentence.
_FOR_A_WORD, _FOR_A_USE, _ENOUGH_USES = 0.03, 0.015, 3
# These tie a predicate to its own sentence, or to its own speaker.
_TIED = frozenset((",", "and", "but", "it", "its", "you", "your", "i", "we", "also", "too", "both"))
_STOP = Shape(STOP, None, (), (0, 0))
_OPPOSITES = {"yes": "no", "no": "yes"}


class Descriptions:
    def __init__(self, model: Model) -> None:
        self._model = model

    def of(self, unit: Unit, max_risk: float, many: bool = False) -> Saying | None:
        """For a subject in the singular, or for `many`."""
        if unit.value in _OPPOSITES:
            return self.of_answer(unit, unit.value, max_risk, many)
        phrase = self._best(unit, unit.key, unit.value, max_risk, many)
        return _for(_stated(unit, phrase), many) if phrase else None

    def of_answer(self, unit: Unit, answer: str, max_risk: float, many: bool) -> Saying | None:
        """As if the flag were `answer`, which is "yes" or "no"."""
        named = flag_as_predicate(self._model.spelling.label(unit.slot).split())
        for value in answer, _OPPOSITES[answer]:
            phrase = self._best(unit, f"{key_of(unit.slot)}={value}", value, max_risk, many)
            # "Includes materials" is better than "has materials included".
            is_worse = phrase and _is_had(phrase) and named and named[0] != "has"
            said = _stated(unit, phrase) if phrase and not is_worse else None
            if said and value == answer:
                return _for(said, many)
            if said and (words := _opposite(said.words, answer)):
                return _for(replace(said, words=words, core=(0, len(words))), many)
        words = negated(named) if named and answer == "no" else named
        return _for(Saying(unit, words, (0, len(words))), many) if words else None

    def as_modifier(self, unit: Unit, max_risk: float) -> Saying | None:
        """ "On {day}", where several examples show that this is how its value hangs from a noun."""
        found = filter(_is_modifier, self._model.table.of(unit.key, None) if unit.copies else ())
        safe = (each for each in found if self._risk(each, unit) <= min(max_risk, _SAFE))
        best = max(safe, key=lambda phrase: phrase.count, default=None)
        return _said(unit, best) if best and best.count >= _ENOUGH_USES else None

    def _best(self, unit: Unit, key: str, value: str, bound: float, many: bool) -> Phrase | None:
        table = self._model.table
        found = [*table.of(key, value), *(table.of(key, None) if unit.copies else ())]
        risks = {p: self._risk(p, unit) for p in found if _is_predicate(p, many) or _is_had(p)}
        return min(
            (phrase for phrase, risk in risks.items() if risk <= min(bound, _SAFE)),
            key=lambda phrase: (_is_had(phrase), risks[phrase] + _awkwardness(phrase)),
            default=None,
        )

    def _risk(self, phrase: Phrase, unit: Unit) -> float:
        """Its words leave their act and its subject behind, so what they need of those is idle."""
        if not all(can_fill(hole, unit) for hole in phrase.doubtful_holes):
            return 1.0
        return either(
            either(phrase.risk, phrase.uncorroborated),
            max(self._doubts(phrase, unit), default=0.0),
        )

    def _doubts(self, phrase: Phrase, unit: Unit) -> Iterator[float]:
        is_worded = phrase.shape.value is not None
        for required in phrase.requirements:
            kind, slot, _ = variable = required.variable
            is_idle = kind in (Kind.ACT, Kind.ALSO) or slot == self._model.settings.subject
            is_idle |= is_worded and slot == unit.slot
            if not is_idle and not required.admits(unit.situation[variable]):
                yield required.risk
        if isinstance(syntax := self._model.syntax, EnglishSyntax):
            # A number may have left the name of what it counts in the next phrase.
            told, owing, doubt = syntax.roles.step(frozenset(), "", phrase.shape)
            yield max(doubt, syntax.roles.step(told, owing, _STOP)[2])


def is_flag(unit: Unit) -> bool:
    answers = unit.situation.settings.slot(unit.slot).never_copied
    return unit.value in _OPPOSITES or not _OPPOSITES.keys().isdisjoint(answers)


def _is_predicate(phrase: Phrase, many: bool) -> bool:
    """With its verb first."""
    is_one = phrase.tokens[:1] in (("is",), ("was",)) and "a" in phrase.tokens[1:3]
    return phrase.is_predicate and _stands_alone(phrase) and not (many and is_one)


def _is_had(phrase: Phrase) -> bool:
    """ "With {n} rooms" shows "has {n} rooms". "With {airline}" shows nothing."""
    is_thing = phrase.frame.hinge == "with" and isinstance(phrase.shape.words[-1], str)
    return is_thing and phrase.tokens[0] == "with" and _stands_alone(phrase)


def _stands_alone(phrase: Phrase) -> bool:
    """Whole, and of its own fact alone."""
    shape, tokens = phrase.shape, phrase.tokens
    is_bare = not (phrase.opens or phrase.joint or phrase.is_bound)
    if not is_bare or phrase.echoes or shape.also or shape.depth or not phrase.fits:
        return False
    is_whole = all(fit.after.is_whole and not fit.after.verbs for fit in phrase.fits)
    is_denied = shape.value != "no" and any(map(is_negation, tokens))
    return is_whole and _TIED.isdisjoint(tokens) and not is_denied


def _is_modifier(phrase: Phrase) -> bool:
    is_bare = phrase.shape.words[1:] == (Hole(),) and phrase.frame.hinge in PREPOSITIONS - {"of"}
    return is_bare and not phrase.opens and all(fit.after.is_whole for fit in phrase.fits)


def _awkwardness(phrase: Phrase) -> float:
    """ "Is a {genre}" may have left its noun behind."""
    start, end = phrase.shape.core
    is_cut = end == len(phrase.tokens) and phrase.tokens[start - 2 : start] == ("is", "a")
    words = len(phrase.tokens) + 3 * is_cut
    return _FOR_A_WORD * words - _FOR_A_USE * min(phrase.count, _ENOUGH_USES)


def _said(unit: Unit, phrase: Phrase) -> Saying:
    shape = phrase.shape
    frame, lines = phrase.frame, phrase.lines
    return Saying(unit, shape.words, shape.core, phrase.joiners, frame=frame, lines=lines)


def _stated(unit: Unit, phrase: Phrase) -> Saying:
    said = _said(unit, phrase)
    return replace(said, words=["has", *said.words[1:]]) if _is_had(phrase) else said


def _for(saying: Saying, many: bool) -> Saying:
    verb, *rest = saying.words
    stem, contraction, _ = str(verb).partition("n't")
    form = for_many(stem) if many else ""
    return replace(saying, words=[form + contraction, *rest]) if form else saying


def _opposite(words: Sequence[Word], answer: str) -> Sequence[Word]:
    """Only where a negation is all that tells the two answers apart."""
    if any(isinstance(word, Hole) for word in words):
        return ()
    said = list(map(str, words))
    if answer == "no":
        return negated(said) if not any(map(is_negation, said)) else ()
    verb, *rest = " ".join(said).replace("n't", " not").split()
    if rest[:1] == ["no"] and verb == "has" and FUNCTION_WORDS.isdisjoint(rest[1:]):
        return verb, *with_article(rest[1:])
    if rest[:1] != ["not"] or len(rest) < 2 or "any" in rest:
        return ()
    if verb == "does":
        return "has" if rest[1] == "have" else plural(rest[1]), *rest[2:]
    return (verb, *rest[1:]) if verb in ("is", "was") else ()
