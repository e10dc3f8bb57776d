"""The commas and "and"s of an English sentence, which no one of its phrases can settle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from mountain.language.holes import Hole, Word, token
from mountain.phrases.english_syntax import turns_to_ask
from mountain.phrases.frames import (
    AND_GERUND,
    AND_PARTICIPLE,
    COPULAS,
    HAD,
    INDEFINITE,
    PARTICIPLE,
    RELATIVE,
    after,
)
from mountain.phrases.hypotheses import Step
from mountain.phrases.phrase import SAME, STOP, Anchor, Frame, Phrase
from mountain.phrases.saying import Saying
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS
from mountain.text.juncture import NO_SUBJECT
from mountain.text.lexicon import is_past, is_present
from mountain.text.properties import is_participle
from mountain.text.words import COMMA

_RELATIVE, _REDUCED, _OTHER = "relative", "reduced", "other"
_PARTICIPLES, _OWN_VERB = "participles", ("verb", "clause")
_RELATIVES = frozenset(("which", "who", "whose", "where"))
_BEFORE_AN_ITEM: frozenset[Word] = frozenset((COMMA, "and", "a"))


def needless_ands(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the phrases whose "and" is followed by another of its kind in a series."""
    last, last_kind, added = 0, "", {*missing_ands(steps)}
    for place, (phrase, *_) in enumerate(steps):
        if not phrase or phrase.opens or phrase.shape.key == STOP:
            last_kind = ""
        elif kind := "and" if place in added else _kind(phrase):
            yield from [last] * (kind == last_kind)
            # The verbs of "written | and directed by Jo" share what follows them.
            is_shared = kind == _PARTICIPLES and _ends_in_a_verb(steps[place - 1].phrase)
            last, last_kind = place, "" if is_shared else kind
            if kind == "and" and _is_a_list(steps[place]):
                yield place  # Its list goes on with the series.
                last_kind = ""
        elif last_kind == "and" and last == place - 1 and _is_a_list(steps[place]):
            yield last  # "Two beds | and a bath | , a shed and a yard".
            last_kind = ""
        elif last_kind == "verb" and _is_listed_verb(phrase) and _ends_in_and(steps[place:]):
            yield last  # "And serves Lima | , is 9 metres up | and has".
            last_kind = ""
        elif phrase.frame.verb != SAME or "and" in phrase.tokens[:2]:
            last_kind = ""


def _is_a_list(step: Step) -> bool:
    """Of several values, with only a joint and an article before them."""
    words = step.phrase.shape.words if step.phrase else ()
    is_bare = len(words) > 1 and _BEFORE_AN_ITEM.issuperset(words[:-1]) and words[0] != "a"
    is_bare |= bool(step.phrase and step.phrase.shape.core == (1, 2) and words[0] == "and")
    return is_bare and len(step.unit.facts) > 1


def _ends_in_a_verb(phrase: Phrase | None) -> bool:
    return not phrase or phrase.tokens[-1:] == (phrase.frame.verb,)


def _is_listed_verb(phrase: Phrase | None) -> bool:
    return bool(phrase and phrase.tokens[:1] == (",",) and phrase.frame.hinge.startswith("verb "))


def _ends_in_and(steps: Sequence[Step]) -> bool:
    """Whether a series of verbs after commas goes on to one with "and"."""
    rest = (step.phrase for step in steps if not step.phrase or step.phrase.frame.verb != SAME)
    last = next((each for each in rest if not _is_listed_verb(each) or each and _kind(each)), None)
    return last is not None and not last.opens and _kind(last) == "verb"


def missing_ands(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the last items that a splice has left after a bare comma."""
    for place, (phrase, unit, _, passage) in enumerate(steps):
        if phrase and phrase.fits and phrase.shape.shifts and not passage:
            is_bare = phrase.tokens[: phrase.shape.core[0]] in ((",",), (",", "a"))
            yield from [place] * (is_bare and unit.situation is unit.situation.steps[-1])


def last_things_had(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the objects that a splice has left last after a comma: "has a bath, a bed"."""
    for place in range(1, len(steps) - 1):
        then = steps[place + 1].phrase
        is_last = then is not None and (then.shape.key == STOP or _kind(then) in _OWN_VERB)
        is_last = is_last and not steps[place].passage and _is_bare_item(steps[place])
        if is_last and _is_open_series(steps[place - 1]) and _frame(steps[:place]).governor == HAD:
            yield place


def lists_that_go_on(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the lists amid a series, which then has the only "and"."""
    for place, (step, following) in enumerate(pairwise(steps)):
        words = step.phrase.shape.words if step.phrase and step.phrase.fits else ()
        is_bare = _BEFORE_AN_ITEM.issuperset(words[:-1]) and len(words) > 1
        # "On A, B and C | and D": what follows is one more item, and has nothing of its own.
        is_item = following.phrase is not None and following.phrase.tokens[-2:-1] == ("and",)
        is_amid = words[-1:] == (Hole(),) and (is_bare or is_item and len(step.unit.facts) > 1)
        # "For A, B | , C | and D".
        if words[-1:] == (Hole(),) and len(step.unit.facts) > 1 and _is_bare_item(following):
            last = next(dropwhile(_is_bare_item, steps[place + 1 :]), following).phrase
            yield from [place] * (last is not None and _kind(last) == "and")
        elif is_amid and following.phrase and _kind(following.phrase) == "and":
            # The parser may have taken the verb of "and lives in" for a noun.
            yield from [place] * (not any(map(is_present, following.phrase.tokens[1:2])))


def with_commas_only(saying: Saying) -> Saying:
    return replace(saying, joiners=(", ",) * 3)


def _is_bare_item(step: Step) -> bool:
    phrase, unit, *_ = step
    if not (phrase and phrase.fits) or phrase.tokens[0] != "," or len(unit.facts) != 1:
        return False
    word, own = "".join(phrase.tokens[1:2]), phrase.frame
    is_object = own.head != SAME == own.verb == own.subject and "and" not in phrase.tokens
    is_object &= PREPOSITIONS.isdisjoint(phrase.tokens[: phrase.shape.core[0]])
    return is_object and (word == "a" or word not in FUNCTION_WORDS) and not _is_verbal(word)


def _frame(steps: Sequence[Step]) -> Frame:
    """Of the sentence that these steps end in."""
    frame = Frame()
    for phrase, *_ in steps:
        if phrase and phrase.fits:
            frame = after(Frame() if phrase.opens else frame, phrase.frame)
        else:
            frame = Frame()
    return frame


def _is_open_series(step: Step) -> bool:
    return step.phrase is not None and "and" not in step.phrase.tokens and len(step.unit.facts) == 1


def _kind(phrase: Phrase) -> str:
    """What it adds after "and": an object, a participle, a verb, or a whole clause."""
    if phrase.frame.hinge in (AND_PARTICIPLE, AND_GERUND):
        return _PARTICIPLES
    is_clause = SAME not in (phrase.frame.subject, phrase.frame.verb) and not phrase.frame.hinge
    is_clause |= _is_subject(phrase)  # Its verb is to come.
    kind = "clause" if is_clause else phrase.frame.hinge.partition(" ")[0]
    has_and = phrase.tokens[:1] == ("and",) or phrase.tokens[:2] == (",", "and")
    is_outside = has_and and (kind == "verb" or phrase.shape.core[0] > phrase.tokens.index("and"))
    return kind if is_outside and kind in ("and", "verb", "clause") else ""


def unclosed(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the verbs that go on after an insert: "a tug, built in 1920, and was sunk"."""
    yield from _around_relatives(steps)
    inserted = ""
    for place, (phrase, unit, _, passage) in enumerate(steps):
        if not phrase or not phrase.fits:
            inserted = ""
        elif phrase.opens:
            # "The Mill, built in 1920".
            start = phrase.tokens[phrase.tokens[0] == "the" :][:2]
            is_insert = start[1:] == (",",) and start[0][0] == "{" and _awaits_verb(phrase)
            inserted = _OTHER * is_insert
        elif phrase.frame.hinge.startswith("verb "):
            # After "and", the verb may be a second one of a relative clause.
            is_own = inserted == _RELATIVE and phrase.tokens[0] == "and"
            # A writer's own commas stand, but for one that a graph's subject has lost.
            is_kept = passage and not (unit.subject and _is_first_verb(phrase))
            is_open = bool(inserted) and not (is_own or is_kept) and phrase.tokens[0] != ","
            # "Is a film directed by Jo | and made $5 million" would read as a second participle.
            is_open &= inserted != _REDUCED or is_past(phrase.frame.hinge.split()[1])
            yield from [place] * is_open
            inserted *= is_own
        elif phrase.frame.hinge == AND_PARTICIPLE:
            inserted = _OTHER
        elif not inserted and _is_participial(phrase):
            inserted = _REDUCED
        elif phrase.tokens[0] == "," and phrase.frame.hinge.startswith("<relative>"):
            inserted = _RELATIVE
        elif (phrase.tokens[0] == "," or _has_a_subject(phrase)) and not phrase.shape.depth:
            is_insert = phrase.frame.subject == SAME and not phrase.shape.shifts
            is_insert &= all(fit.before.verbs != NO_SUBJECT for fit in phrase.fits)
            # What was its example's subject is an apposition once the sentence has one.
            is_apposed = phrase.tokens[0] == "," and _is_subject(steps[place - 1].phrase)
            is_apposed &= phrase.tokens[1:2] != ("and",)
            inserted = _OTHER * (is_apposed or is_insert and _may_be_insert(phrase))
        inserted *= not (phrase and phrase.tokens[-1:] == (",",))


def _around_relatives(steps: Sequence[Step]) -> Iterator[int]:
    """In a graph, a verb after a relative clause may be of the sentence's subject again."""
    relative = 0
    for place, (phrase, unit, *_) in enumerate(steps):
        if not phrase or phrase.opens or not unit.subject or not phrase.tokens:
            relative = 0
        elif phrase.shape.anchor == Anchor.LAST and (
            _is_reduced(phrase) or not _RELATIVES.isdisjoint(phrase.tokens[:2])
        ):
            relative = relative or place
            # What is said of a name adds to it, and does not pick it out.
            before = steps[place - 1].phrase
            is_open = before is not None and before.tokens[-1:] != (",",)
            is_bare = phrase.tokens[0] in _RELATIVES or _is_reduced(phrase)
            yield from [place] * (is_open and is_bare)
        elif relative and phrase.shape.anchor == Anchor.TOPIC and phrase.tokens[0] == "and":
            opener = steps[relative].phrase
            yield from [relative] * bool(opener and opener.tokens[0] != ",")
            yield place
            relative = 0


def _is_reduced(phrase: Phrase) -> bool:
    """A relative clause that has lost its "which is", once the sentence has had its verb."""
    is_passive = phrase.frame.hinge == PARTICIPLE and is_participle(phrase.tokens[0])
    return is_passive and _is_after_verb(phrase)


def _is_participial(phrase: Phrase) -> bool:
    is_gerund = phrase.tokens[:1] == (phrase.frame.verb,) and phrase.frame.verb.endswith("ing")
    return (is_gerund or phrase.frame.hinge == PARTICIPLE) and _is_after_verb(phrase)


def _has_a_subject(phrase: Phrase) -> bool:
    """Of its own, and not as the noun that earlier words await."""
    return phrase.frame.subject != SAME and not all(f.before.in_noun_phrase for f in phrase.fits)


def _may_be_insert(phrase: Phrase) -> bool:
    """After a greeting, ", order 12" is the subject; ", a tug" and ", built in" never are."""
    word = "".join(phrase.tokens[1:2])
    return (
        _is_verbal(word)
        or word in ("a", "the", "up", "down", *PREPOSITIONS)
        or word[:1] == "{"
        or word != "and"
        and bool(phrase.shape.anchor)
    )


def _is_verbal(word: str) -> bool:
    return word.endswith(("ed", "ing")) or is_participle(word)


def _is_subject(phrase: Phrase | None) -> bool:
    afters = [fit.after for fit in phrase.fits] if phrase and phrase.frame.subject != SAME else []
    return bool(afters) and all(each.is_whole and each.verbs == 1 for each in afters)


def _awaits_verb(phrase: Phrase) -> bool:
    return all(fit.after.verbs == 1 for fit in phrase.fits) and phrase.tokens.count(",") == 1


def _is_first_verb(phrase: Phrase) -> bool:
    return "and" not in phrase.tokens[:2] and all(fit.before.verbs == 1 for fit in phrase.fits)


def stray_commas(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the verbs that a comma parts from their subject, though it closes nothing."""
    is_subject = False
    for place, (phrase, unit, *_) in enumerate(steps):
        if phrase and phrase.fits:
            has_verb = phrase.frame.hinge.startswith("verb ") and "and" not in phrase.tokens[:2]
            has_verb &= not turns_to_ask(phrase)
            yield from [place] * (is_subject and has_verb and phrase.tokens[0] == ",")
            said = (*phrase.tokens, unit.subject, *(fact.value or "" for fact in unit.facts))
            is_plain = phrase.frame.verb == SAME and not any("," in each for each in said)
            is_subject = (is_subject or phrase.opens) and is_plain
        else:
            is_subject = False


def loose_relatives(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the clauses with "that" which pick nothing out: after a comma, or a name."""
    for place, (phrase, unit, *_) in enumerate(steps):
        is_relative = phrase and phrase.frame.hinge.startswith(RELATIVE) and not unit.subject
        if (
            phrase
            and is_relative
            and phrase.tokens[phrase.tokens[0] == ","] == "that"
            and _is_after_verb(phrase)
        ):
            frame, before = _frame(steps[:place]), steps[place - 1].unit
            is_named = frame.head == before.key == f"{{{before.situation.settings.subject}}}"
            is_bare = is_named and not frame.noun and not _has_the(steps[place - 1].phrase)
            yield from [place] * (is_bare or phrase.tokens[0] == ",")


def _is_after_verb(phrase: Phrase) -> bool:
    return all(not fit.before.verbs for fit in phrase.fits)


def _has_the(phrase: Phrase | None) -> bool:
    return not phrase or "the" in phrase.tokens[-2:] or phrase.fits[0].before.in_noun_phrase


def repeated_copulas(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the verbs that need not be said again: "is a poet | and is a painter"."""
    verbs: list[Phrase] = []
    for place, (phrase, *_) in enumerate(steps):
        verbs = verbs if phrase and not phrase.opens else []
        if phrase and phrase.frame.verb != SAME:
            verb, *rest = phrase.tokens[phrase.tokens[0] == "and" :] or [""]
            if len(verbs) == 1 and verb in COPULAS and rest[:1] == ["a"] and _kind(phrase):
                frame = _frame(steps[:place])
                is_equated = frame.governor == frame.verb == verb and INDEFINITE in frame.used
                yield from [place] * (is_equated and _is_open_series(steps[place - 1]))
            elif len(verbs) == 1 and verb == "has" == verbs[0].frame.verb and _kind(phrase):
                # "Has a lift | and has 2 floors", unless a denial or a "with" would reach on.
                before, frame = steps[place - 1], _frame(steps[:place])
                is_had = before.phrase is verbs[0] and frame.governor == HAD and not frame.denies
                is_had &= phrase.frame.hinge == "verb has" and "with" not in verbs[0].tokens
                yield from [place] * (is_had and _is_open_series(before))
            verbs.append(phrase)


def without_verb(saying: Saying) -> Saying:
    return saying.with_lead(["and"], 2) if saying.words[0] == "and" else saying


def with_which(saying: Saying) -> Saying:
    saying = saying if saying.words[0] == COMMA else after_comma(saying)
    return replace(saying, words=[COMMA, "which", *saying.words[2:]])


def without_comma(saying: Saying) -> Saying:
    return saying.with_lead((), 1)


def after_comma(saying: Saying) -> Saying:
    return saying.with_lead([COMMA], 0)


def with_and(saying: Saying) -> Saying:
    return replace(saying, words=["and", *saying.words[1:]])


def with_comma(saying: Saying) -> Saying:
    return saying.with_lead([COMMA], list(map(token, saying.words)).index("and") + 1)
