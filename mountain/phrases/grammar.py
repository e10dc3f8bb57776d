"""The few faults that an English example shows without a parser. They are not learned."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from mountain.language.holes import Hole
from mountain.language.predicates import Kind, Variable
from mountain.phrases.english_syntax import EnglishSyntax, ends_series
from mountain.phrases.frames import AND, frames_before
from mountain.phrases.phrase import SAME, TAG, Anchor, slot_in, tokens_of
from mountain.phrases.slips import lost_its_subject
from mountain.phrases.titles import Titles
from mountain.phrases.uses import Example, Use
from mountain.phrases.valency import is_misattached, is_miscounted
from mountain.text.english import FUNCTION_WORDS, GENDERED, is_negation, is_relative_day
from mountain.text.juncture import Awaits
from mountain.text.lexicon import FINITE, NOMINAL, Tag
from mountain.text.words import COMMA
from mountain.values.style import TEXT

# Sentences with no verb are a style for a unit if they are this share of its sentences.
_STYLE = 0.15
_STEM, _MANY = 4, 8
_PARTICLES = ("out", "off", "aside")


def reject_broken(
    examples: Sequence[Example], syntax: EnglishSyntax, titles: Titles | None, is_careful: bool
) -> None:
    sentences = [sentence for example in examples for sentence in example.sentences]
    _settle_verbless(sentences, bool(syntax.names))
    if not syntax.is_telegraphic:
        _reject_misdated(sentences, syntax.valency.moments)
        _reject_run_ons(sentences)
        _reject_lost_possessives(sentences, syntax.valency.things)
    for example in examples:
        _reject_stand_ins(example)
    for sentence in sentences:
        _bind_particles(sentence)
        _bind_gaps(sentence)
        sentence[-1].is_sound &= syntax.is_telegraphic or not _lacks_its_and(sentence)
        for use in sentence if syntax.names else ():
            use.is_sound &= not _lost_a_word(use, syntax)
        for use in sentence if sentence[0].unit.situation[Variable(Kind.GENDER)] else ():
            # Where a gender is stated, the subject's pronouns have all been made masculine.
            use.is_sound &= all(GENDERED.get(str(word)) != "female" for word in use.shape.words)
        sentence[-1].is_sound &= sentence[-2].shape.words[-1:] != (COMMA,)
        sentence[-2].is_sound &= not _is_elliptical(sentence[-2])
        # A writer who forgot to go on with a sentence about an entity began a new one with "and".
        sentence[0].is_sound &= not (
            sentence[0].shape.anchor and "and" in sentence[0].shape.words[:1]
        )
        frames = () if syntax.is_telegraphic else frames_before(sentence)[1:]
        for (before, use), frame in zip(pairwise(sentence), frames, strict=False):
            is_astray = syntax.valency.is_astray(frame, use.frame.hinge, use.shape)
            # A careful writer does have "got 30 points | and 4 rebounds".
            is_astray &= not (is_careful and use.frame.hinge == AND)
            use.is_sound &= not is_astray or bool(use.unit.subject)
            use.is_sound &= not is_misattached(frame, use.frame.hinge, use.shape)
            use.is_sound &= not is_miscounted(frame, use.frame)
            use.is_sound &= not _lacks_its_subject(use)
            before.is_sound &= not _only_names_its_act(before, use)
            use.is_sound &= not syntax.locates_a_name(syntax.last_name(before.shape), use.shape)
            use.is_sound &= not (titles and _lost_its_comma(before, use, titles, is_careful))


def _reject_stand_ins(example: Example) -> None:
    """ "It did not go through. | Shall I try" tells of the failure in its first sentence."""
    stops = (sentence[-1].shape for sentence in example.sentences)
    if any(is_negation(word) for stop in stops for word in tokens_of(stop)):
        for *uses, _ in example.sentences:
            for use in uses if uses[0].shape.mark == "?" else ():
                use.is_sound &= bool(use.unit.facts)


def _lacks_its_and(sentence: Sequence[Use]) -> bool:
    """Whether a series of verbs ends in a further object, and not in a further verb."""
    is_open, is_misread = False, False
    for use in sentence[:-1]:
        if use.tags[:1] == (Tag.COMMA,) and not FINITE.isdisjoint(use.tags[1:2]):
            is_open, is_misread = not use.junctures[0].verbs and "and" not in use.shape.words, False
        elif ends_series(tokens_of(use.shape), use.frame):
            is_open = False
        else:
            is_misread |= "and" in use.shape.words[:2]
    return is_open and is_misread


def _bind_particles(sentence: Sequence[Use]) -> None:
    """ "Knocked second seed | Jo out" has one verb in two phrases, and neither does alone."""
    verb = None
    for use in sentence:
        particle = use.shape.words[use.shape.core[1] :][:1] if use.shape.value is None else ()
        if _opens_with_a_particle(use):
            use.is_bound = True
        if use.frame.verb != SAME:
            verb = use if use.frame.governor == use.frame.verb not in FUNCTION_WORDS else None
        elif use.frame.governor != SAME and use.shape.core[0]:
            verb = None
        elif verb and particle and particle[0] in _PARTICLES:
            verb.is_bound = use.is_bound = True


def _opens_with_a_particle(use: Use) -> bool:
    """ "Fit a service | in tomorrow": no preposition of time stands before such a day."""
    is_bare = use.shape.words[1:] == (Hole(),) and use.shape.words[0] in ("in", "on")
    return is_bare and is_relative_day(use.last_item)


def _bind_gaps(sentence: Sequence[Use]) -> None:
    """In "an album that Jo | recorded at", the verb lacks an object, and no other verb may."""
    for use, then in pairwise(sentence):
        has_subject = use.tags[-2:] == (Tag.RELATIVE, Tag.NAME) and not use.unit.subject
        if has_subject and then.frame.hinge.startswith("verb "):
            use.is_bound = then.is_bound = True


def _settle_verbless(sentences: Sequence[Sequence[Use]], is_prose: bool) -> None:
    """A sentence with no verb is a style, "Yours for £900", or else it was cut short."""
    kinds: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    parsed = [sentence for sentence in sentences if sentence[-2].junctures]
    for *uses, _ in parsed:
        for use in uses:
            kinds[use.unit.act, use.shape.key][bool(uses[-1].junctures[-1].verbs)] += 1
    for *uses, stop in parsed:
        stop.is_sound &= not is_prose or uses[-1].junctures[-1].is_whole
        if uses[-1].junctures[-1].verbs:
            own = [kinds[use.unit.act, use.shape.key] for use in uses]
            is_style = any(seen[True] >= _STYLE * seen.total() for seen in own)
            stop.is_sound &= not is_prose and (is_style or uses[0].shape.mark in ("?", TAG))
            for use in uses if stop.is_sound and not _is_loose(uses[0], own[0]) else ():
                use.junctures = tuple(each._replace(verbs=0) for each in use.junctures)


def _is_loose(opener: Use, verbless: Counter[bool]) -> bool:
    """A clause that was left hanging, or a name alone, passes only within its own sentence."""
    is_bare = opener.shape.words == (Hole(),) and verbless[True] < verbless[False]
    return (
        is_bare
        or Tag.RELATIVE in opener.tags
        or opener.tags[:1] in ((Tag.SUBORDINATOR,), (Tag.GERUND,))
    )


def _reject_run_ons(sentences: Sequence[Sequence[Use]]) -> None:
    """ "Serves Thai food | it is near", which the parser takes for a relative clause."""
    sizes = Counter(use.shape.key for sentence in sentences for use in sentence)
    found = [
        use
        for sentence in sentences
        for at, use in enumerate(sentence)
        if at and use.shape.words[:1] == ("it",) and not FINITE.isdisjoint(use.tags[1:2])
        if (tags := [tag for each in sentence[:at] for tag in each.tags]) and tags[-1] in NOMINAL
        if Tag.SUBORDINATOR not in tags and not FINITE.isdisjoint(tags)
    ]
    counts = Counter(use.shape.key for use in found)
    for use in found:
        use.is_sound &= counts[use.shape.key] >= _STYLE * sizes[use.shape.key]


def _reject_misdated(sentences: Sequence[Sequence[Use]], dates: frozenset[str]) -> None:
    """ "Leaves | at 9" is a slip for an arrival, where many texts have it for a departure."""
    hung = [
        (use, frame.verb[:_STEM])
        for sentence in sentences
        for use, frame in zip(sentence, frames_before(sentence), strict=True)
        if use.shape.key in dates and use.shape.core[0] == 1 and use.frame.hinge
        if frame.verb and frame.verb not in FUNCTION_WORDS
    ]
    said = (u for sentence in sentences for u in sentence if u.shape.key in dates)
    counts = Counter((use.shape.key, verb) for use, verb in hung)
    counts.update((u.shape.key, u.frame.verb[:_STEM]) for u in said if u.frame.verb != SAME)
    sizes = Counter(key for key, _ in counts.elements())
    for use, verb in hung:
        key, kind = use.shape.key, use.unit.situation.settings.slot(use.unit.slot).type
        slots = (use.unit.situation.settings.slot(slot_in(each)) for each in sizes)
        others = [each for each, slot in zip(sizes, slots, strict=True) if slot.type == kind]
        is_anothers = any(counts[each, verb] > max(_MANY, sizes[each] / 4) for each in others)
        use.is_sound &= not (is_anothers and counts[key, verb] < _STYLE * sizes[key])


def _is_elliptical(last: Use) -> bool:
    """ "But the other is not" leans on the words of another phrase."""
    words = tokens_of(last.shape)
    is_denial = bool(words) and (words[-1].endswith("n't") or words[-1] == "not")
    return is_denial and all(word in FUNCTION_WORDS or is_negation(word) for word in words)


def _only_names_its_act(use: Use, following: Use) -> bool:
    """ "The transfer | will take a day" does not tell that it has been made."""
    is_subject = use.frame.verb == SAME != use.frame.subject
    return not use.unit.facts and is_subject and following.frame.hinge.startswith("verb ")


def _reject_lost_possessives(sentences: Sequence[Sequence[Use]], things: frozenset[str]) -> None:
    """Unless most writers have none there: "Rye station is"."""
    found = [
        (use, _lost_its_possessive(a, use, things)) for s in sentences for a, use in pairwise(s)
    ]
    counts = Counter((use.shape.key, is_lost) for use, is_lost in found)
    for use, is_lost in found:
        key = use.shape.key
        use.is_sound &= not is_lost or counts[key, True] > max(2, counts[key, False])


def _lost_its_possessive(before: Use, use: Use, things: frozenset[str]) -> bool:
    """ "Fresca phone number is"."""
    if (
        before.shape.words[-1:] != (Hole(),)
        or before.shape.key not in things
        or Tag.BE not in use.tags
    ):
        return False
    head = use.shape.words[use.tags.index(Tag.BE) - 1]
    is_owned = use.junctures[0].awaits == Awaits.NOUN and use.tags[0] is not Tag.BE
    return is_owned and isinstance(head, str) and head not in things and use.shape.value is None


def _lacks_its_subject(use: Use) -> bool:
    """A verb after "and" is read of the clause's subject, whatever the writer meant."""
    first, second, *_ = (*(tag for tag in use.tags if tag is not Tag.COMMA), None, None)
    if first is Tag.CONJUNCTION and use.shape.anchor == Anchor.LAST:
        return FINITE.isdisjoint(use.tags)  # And so is a further object.
    return use.shape.anchor == Anchor.SHARED and first is Tag.CONJUNCTION and second in FINITE


def _lost_a_word(use: Use, syntax: EnglishSyntax) -> bool:
    """ "He is Spain", "Was a poet", or a span of years with no start."""
    shape = use.shape
    lead = [word for word in tokens_of(shape)[: shape.core[0]] if word not in ("and", "he")]
    is_name = shape.key in syntax.names and shape.words[shape.core[0] :][:1] == (Hole(),)
    is_equated = is_name and lead in (["is"], ["was"])
    lacks_subject = lost_its_subject(use)
    return is_equated or lacks_subject or (lead[:1] == ["("] and lead[1:] in (["-"], ["–"], ["—"]))


def _lost_its_comma(before: Use, use: Use, titles: Titles, is_careful: bool) -> bool:
    """ "Born in Rome Italy 4 January 1983"."""
    in_a_row = before.shape.words[-1:] == use.shape.words[:1] == (Hole(),)
    # "A 1908 | painting" lacks none, while a careless "a Peru | poet" has a link for a word.
    is_number = use.unit.situation.settings.slot(before.unit.slot).type != TEXT
    if is_careful or is_number or use.unit.subject:
        in_a_row &= all(each.awaits != Awaits.NOUN_AFTER_A for each in use.junctures[:1])
    return in_a_row and not {before.unit.slot, use.unit.slot} <= titles.common
