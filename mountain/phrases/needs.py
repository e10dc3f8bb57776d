"""What a phrase needs for its words and its value to add up to the fact, whatever the counts."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mountain.language.comparisons import REVERSALS, SAME
from mountain.language.holes import Hole
from mountain.language.predicates import OF_CALENDAR, Kind, Requirement, Variable
from mountain.language.settings import PARAPHRASED
from mountain.language.sides import member_of
from mountain.language.traits import A_PARTICIPLE, A_SUPERLATIVE, ADJECTIVES, AN_OWNER
from mountain.phrases import degrees
from mountain.phrases.phrase import STOP, Shape, tokens_of
from mountain.phrases.priors import COMPANION, FOREIGN, SETTING
from mountain.phrases.pruning import is_usable
from mountain.phrases.qualifiers import has_dates
from mountain.phrases.slips import counts_one
from mountain.phrases.uses import Use
from mountain.text.english import DETERMINERS, PLURALS, SCALES, SINGULARS, singular
from mountain.text.juncture import Awaits
from mountain.text.lexicon import Tag
from mountain.text.names import label_of
from mountain.text.properties import is_participle
from mountain.values import cldr, durations
from mountain.values.style import BARE, DATE, NO_ARTICLE, NUMBER, PLURAL, TEXT, WEEKDAY

# That "the lake" is wrong of a subject that is not called one.
_OTHER_KIND = 0.45
_FURTHER, _PRESUMES = frozenset(("other", "another", "different", "instead")), 0.15
# That an adjective reads badly where nouns stood.
_MISCAST = 0.2
# That the step before has a verb, which a step with only these words is read as sharing.
_MISREAD, _SEQUENCING = 0.2, frozenset((",", "and", "then", "to"))
_PLURAL_PRONOUNS = frozenset(("they", "they're", "their", "these"))
_LOOKING_BACK = re.compile(r"\b(on the other hand|(by|in) contrast|however|meanwhile)\b")
_ONE_OF_THEM = re.compile(r"(one|another|the first) (is|of them)\b|(among|of) the(m|se)\b")
_CONCEDING = frozenset(("but", "yet", "though", "although", "despite"))
_CONTRASTS = frozenset(("than", "but", "instead", "whereas"))


def needs_of(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    for unit in uses[0].hints if all(use.hints for use in uses) else ():
        is_side = bool(unit.situation.settings.slot(unit.slot).refers_to)
        yield _as_seen(uses, FOREIGN, Kind.SIDE if is_side else Kind.VALUE, unit.slot)
    yield from _of_sides(uses)
    yield from _of_scales(shape, uses)
    yield from _of_references(shape, uses)
    yield from _of_ranges(shape, uses)
    yield from _of_ellipsis(shape, uses[0])
    if uses[0].tags:
        yield from _in_english(shape, uses)
        yield from _of_calendar(shape, uses)
        yield from degrees.requirements(shape, uses)
    hole = shape.words[shape.core[0]] if shape.value is None and shape.key != STOP else None
    if isinstance(hole, Hole):
        yield from _of_hole(hole, uses)


def of_modifiers(uses: Sequence[Use]) -> Iterator[tuple[Shape, Requirement]]:
    """For noisy articles, which have "a | rowing | coach" only where the two happen to belong
    together. Their records also have the sports of politicians.
    """
    own: dict[Shape, list[Use]] = defaultdict(list)
    for use in filter(is_usable, uses):
        own[use.shape].append(use)
    for shape, each in own.items():
        if shape.core[1] == len(shape.words) and _qualifies_a_noun(each[0]):
            yield shape, _as_seen(each, COMPANION, Kind.VALUE, each[0].unit.slot)


def antecedents_of(uses: Sequence[Use]) -> frozenset[str]:
    shared = frozenset.intersection(*(use.antecedents for use in uses))
    return (shared | {_counted_before(uses)}) - {uses[0].unit.slot, ""}


def _counted_before(uses: Sequence[Use]) -> str:
    """ "I've booked 2 tickets. | They'll be sent"."""
    return uses[0].they * all(use.they == uses[0].they for use in uses)


def agrees_with(shape: Shape, uses: Sequence[Use]) -> str:
    """The count after whose 1 `agreement` makes its "they" an "it". "These birds" it cannot."""
    is_mended = {"these", "they've"}.isdisjoint(shape.words)
    is_mended &= {*PLURALS, *SINGULARS}.isdisjoint(shape.words[:1])
    # Nor can it reach a verb beyond an adverb: "they also arrive".
    is_mended &= ("they", Tag.ADVERB) not in zip(shape.words, uses[0].tags[1:], strict=False)
    return _counted_before(uses) * is_mended


def subject_before(shape: Shape, uses: Sequence[Use]) -> frozenset[str]:
    """The subject, if the phrase's "it" may be that: no example names the subject only later."""
    subject = uses[0].unit.situation.settings.subject
    has_pronoun = bool(uses[0].tags) and not {"it", "its", "it's"}.isdisjoint(shape.words)
    is_other = has_pronoun and subject not in ("", uses[0].unit.slot) and not uses[0].unit.subject
    return frozenset([subject] if is_other and not any(u.awaits_subject for u in uses) else ())


def _as_seen(uses: Sequence[Use], risk: float, kind: Kind, slot: str, *more: str) -> Requirement:
    variable = Variable(kind, slot)
    levels = frozenset(str(use.unit.situation[variable]) for use in uses)
    return Requirement(variable, risk, levels.union(more))


def _unless_seen(uses: Sequence[Use], kind: Kind, *levels: str) -> Iterator[Requirement]:
    seen = _as_seen(uses, SETTING, kind, uses[0].unit.slot)
    if unseen := frozenset(level for level in levels if not seen.admits(level)):
        yield seen._replace(levels=unseen, excludes=True)


def _of_calendar(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "The summer fair" and "a weekend slot" tell when a date of their input is."""
    situation = uses[0].unit.situation
    for word in () if situation.settings.titles else filter(OF_CALENDAR.get, tokens_of(shape)):
        slots = (
            s
            for s in (*situation.own, *situation.shared)
            if situation.settings.slot(s).type == DATE
        )
        found = [_as_seen(uses, COMPANION, OF_CALENDAR[word], slot) for slot in slots]
        telling = (each for each in found if each.levels and "" not in each.levels)
        if best := min(telling, key=lambda each: len(each.levels or ()), default=None):
            yield best._replace(words=word)


def _of_sides(uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "Jo scored 9 | for Rye" names the side that Jo is on, and not the other."""
    slot = uses[0].unit.slot
    for unit in filter(member_of, uses[0].also):
        if slot in unit.situation.settings.slot(unit.slot).refers_to:
            variable = Variable(Kind.ORDER, slot, unit.slot)
            seen = frozenset(str(use.unit.situation[variable]) for use in uses)
            yield Requirement(variable, FOREIGN, seen)


def _of_scales(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    """A "million" that was always in some other slot's value is that slot's."""
    for word in SCALES.intersection(shape.words):
        for slot in uses[0].unit.situation.own.keys() - {uses[0].unit.slot}:
            if all(word in use.unit.situation.value_of(slot).split() for use in uses):
                yield _as_seen(uses, FOREIGN, Kind.VALUE, slot)._replace(words=word)


def _of_references(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    """A pronoun has the number of what it refers to."""
    if counted := _counted_before(uses):
        numbers = ["one", "other"] if agrees_with(shape, uses) else ["other"]
        yield Requirement(Variable(Kind.PLURAL, counted), COMPANION, frozenset(numbers))
    names = antecedents_of(uses) - {counted}
    for name in sorted(names):
        required = _as_seen(uses, COMPANION if len(names) < 3 else SETTING, Kind.PLURAL, name, "")
        seen = (required.levels or frozenset()) - {""}
        is_count = uses[0].unit.situation.settings.slot(name).type == NUMBER
        if is_count and seen == {"other"} and name in uses[0].counted and "they" in shape.words:
            yield required._replace(risk=SETTING)
        elif not is_count or (seen == {"one"} and len(uses) > 1):
            yield required


def _of_ranges(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    """A dash and a date end a range, which the examples' other date began."""
    situation, slot = uses[0].unit.situation, uses[0].unit.slot
    if shape.words[:2] == ("–", Hole()) and situation.settings.slot(slot).type == DATE:
        dates = Counter(
            name
            for use in uses
            for name in use.unit.situation.own
            if name != slot and situation.settings.slot(name).type == DATE
        )
        for name in (name for name, count in dates.items() if 2 * count > len(uses)):
            yield Requirement(Variable(Kind.GIVEN, name), COMPANION, frozenset(["yes"]))


def _of_ellipsis(shape: Shape, use: Use) -> Iterator[Requirement]:
    """A step with no verb has that of the step before: "rising to 9, then 4"."""
    slot = use.unit.situation.settings.slot(use.unit.slot)
    lead = shape.words[: shape.core[0]]
    if shape.shifts and slot.scale and lead and _SEQUENCING.issuperset(lead):
        changes = Variable(Kind.AGAIN, slot.measure or use.unit.slot)
        yield Requirement(changes, _MISREAD, REVERSALS, excludes=True)


def _in_english(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    first, start = uses[0], shape.core[0]
    slot, settings = first.unit.slot, first.unit.situation.settings
    is_dated = any(has_dates(fact) for use in uses for fact in use.unit.facts)
    # Several dated values came one after another, so only the past tense can tell them all.
    is_one = is_dated and not any(map(is_participle, tokens_of(shape)))
    if is_one or ("one", "of") in pairwise(shape.words):
        yield Requirement(Variable(Kind.LENGTH, slot), COMPANION, high=1)
    is_copied = shape.words[start:][:1] == (Hole(),)
    if is_copied and shape.words[:start][-1:] == ("both",) and len(first.unit.facts) == 2:
        yield Requirement(Variable(Kind.LENGTH, slot), COMPANION, low=2, high=2, words="both")
    size = len(first.unit.facts)
    is_counted = is_copied and size > 1 and all(len(use.unit.facts) == size for use in uses)
    if is_counted and (count := cldr.spelled(size, "en") or "") in shape.words:
        # "Has two dialects, A and B".
        yield Requirement(Variable(Kind.LENGTH, slot), FOREIGN, low=size, high=size, words=count)
    is_verb = is_copied and all(use.tags[start] in (Tag.INFINITIVE, Tag.VERB) for use in uses)
    if is_verb and not any(" " in use.unit.value for use in uses):
        # "We'll mail you", "the build failed": not every value is such a verb.
        yield _as_seen(uses, COMPANION, Kind.VALUE, slot)
    has_noun = shape.core[1] < len(shape.words)
    if settings.titles and settings.subject and has_noun and _qualifies_a_noun(first):
        # "Player" suits some sports, and no other value can be known to be one of them.
        yield _as_seen(uses, COMPANION, Kind.VALUE, slot)
    is_plural = not _PLURAL_PRONOUNS.isdisjoint(shape.words[:1]) and shape.mark is not None
    if is_plural and settings.subject and not first.unit.subject:
        number = _as_seen(uses, SETTING, Kind.PLURAL, settings.subject, "")
        yield from [number] * (number.admits("other") and not number.admits("one"))
    if shape.mark is not None and shape.words[0] in ("it", "it's") and not settings.subject:
        yield from _of_one_thing(uses) if not first.unit.subject else ()
    if counts_one(first) and all(use.unit.value.lstrip("-") == "1" for use in uses):
        yield Requirement(Variable(Kind.PLURAL, slot), SETTING, frozenset(["one"]))
    is_bare = is_copied and first.tags[start:] == (Tag.NUMBER,)
    if is_bare and all(use.unit.group > 1 for use in uses) and _lacks_its_noun(shape, slot):
        yield Requirement(Variable(Kind.FIRST), COMPANION, frozenset(["no"]))
    # "What other day" is asked only once a day has been refused, and "one is" follows a count.
    is_further = first.unit.value == "?" and not _FURTHER.isdisjoint(shape.words)
    is_part = shape.mark is not None and _ONE_OF_THEM.match(" ".join(tokens_of(shape)))
    if is_further or is_part:
        for act in set.intersection(*({*u.unit.situation.acts} - {u.unit.act} for u in uses)):
            risk = COMPANION if is_part else _PRESUMES
            yield Requirement(Variable(Kind.ALSO, act), risk, frozenset(["yes"]))
    is_later = all(use.unit.group > 1 for use in uses)
    if is_later and _LOOKING_BACK.search(" ".join(tokens_of(shape))):
        yield Requirement(Variable(Kind.FIRST), COMPANION, frozenset(["no"]))
    if first.frame.hinge.startswith("verb ") and first.follows and not settings.titles:
        # "Snow | will fall" does not show "clear | will fall".
        seen = _as_seen(uses, COMPANION, Kind.SHAPE, first.follows)
        is_always = all(use.follows == first.follows and use.follows_subject for use in uses)
        if is_always and seen.levels == frozenset(["lower case"]):
            yield seen._replace(levels=ADJECTIVES - {A_PARTICIPLE}, excludes=True)
    if is_copied and (not settings.titles or settings.slot(slot).kind == PARAPHRASED):
        yield from _of_word_class(uses)
    if not _CONTRASTS.isdisjoint(shape.words):
        yield from _of_ties(uses)
    if not _CONCEDING.isdisjoint(shape.words[:2]):
        yield from _of_signs(uses)
    yield from _of_others(shape, uses)
    is_common = settings.slot(slot).type == TEXT and not settings.slot(slot).separator
    is_modifier = is_copied and has_noun and first.junctures[shape.core[1]].in_noun_phrase
    if is_common and is_modifier and not (first.unit.act or settings.titles):
        yield from _unless_seen(uses, Kind.PLURAL, "other")  # "Tractors exports".
    is_determined = start > 0 and shape.words[start - 1] in DETERMINERS - {"that"}
    if is_determined and shape.words[start:][:1] == (Hole(),) and not settings.titles:
        # "Your The Tea Chest parcel", "the Darwin's finch".
        yield from _unless_seen(uses, Kind.INITIAL, "the", "a", AN_OWNER)
    if is_copied and shape.words[:start][-1:] in (("a",), ("any",), ("some",)):
        yield from _unless_seen(uses, Kind.SHAPE, A_SUPERLATIVE)  # "Any hardest games".
    for article, noun in pairwise(shape.words[:start] if first.unit.subject else ()):
        if article in ("the", "this") and isinstance(noun, str):
            required = _as_seen(uses, _OTHER_KIND, Kind.NAMED, noun.removesuffix("'s"))
            yield from [required._replace(words=noun)] * (not required.admits("no"))


def _of_one_thing(uses: Sequence[Use]) -> Iterator[Requirement]:
    """With no subject, "it" may be any name that all its examples had, and had only one of."""
    situations = [use.unit.situation for use in uses]
    for slot in sorted(situations[0].own.keys() - {uses[0].unit.slot}):
        is_text = situations[0].settings.slot(slot).type == TEXT
        if is_text and all(len(each.facts_of(slot)) == 1 for each in situations):
            yield Requirement(Variable(Kind.LENGTH, slot), SETTING, frozenset([""]), high=1)


def _lacks_its_noun(shape: Shape, slot: str) -> bool:
    """ "And Oak has five" counts what an earlier item has named."""
    counted = {word for word in label_of(slot).split()[-1:] if singular(word) != word}
    return bool(counted) and counted.isdisjoint(shape.words)


def _of_word_class(uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "It's a comedy" does not show "it's an animated", nor "are fried" "are no-cook"."""
    first, (start, end) = uses[0], uses[0].shape.core
    seen = _as_seen(uses, SETTING, Kind.SHAPE, first.unit.slot)
    is_head = first.junctures[start].awaits > Awaits.NOUN and first.junctures[end].is_whole
    is_object = first.tags[:start][-1:] == (Tag.PREPOSITION,) and first.junctures[end].is_whole
    adjectives = seen._replace(levels=ADJECTIVES, excludes=True)
    others = sum(adjectives.admits(use.unit.situation[seen.variable]) for use in uses)
    if is_head and others == len(uses) or is_object and 2 * others > len(uses):
        # Nor does "for cheap", among many sums, show "for moderate"; but "of concrete" is right.
        yield adjectives._replace(risk=SETTING if is_head else _MISCAST)
    elif seen.levels == frozenset([A_PARTICIPLE]) and first.junctures[end].is_whole:
        yield seen


def _of_ties(uses: Sequence[Use]) -> Iterator[Requirement]:
    """Ties are too rare for counts to show that "rather than" is wrong of one."""
    unit = uses[0].unit
    for variable in unit.situation.variables(unit.slot):
        if variable.kind in (Kind.ORDER, Kind.TREND) and unit.slot in variable[1:]:
            seen = {use.unit.situation[variable] for use in uses}
            if SAME not in seen:
                yield Requirement(variable, COMPANION, frozenset([SAME]), excludes=True)


def _of_signs(uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "Gained 2% | but lost clients" does not show "fell 2% | but lost clients"."""
    for slot in sorted(frozenset.intersection(*(use.counted for use in uses))):
        if not uses[0].unit.situation.settings.slot(slot).minus:
            yield _as_seen(uses, SETTING, Kind.SIGN, slot, "")._replace(words="but")


def _of_others(shape: Shape, uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "Other dogs" are said of a dog."""
    situation = uses[0].unit.situation
    for noun in (singular(b) for a, b in pairwise(tokens_of(shape)) if a == "other"):
        for slot in sorted(situation.own):
            if all(use.unit.situation.value_of(slot) == noun for use in uses):
                yield _as_seen(uses, COMPANION, Kind.VALUE, slot)._replace(words="other")


def _qualifies_a_noun(use: Use) -> bool:
    start, end = use.shape.core
    is_modifier = use.shape.words[start:end] == (Hole(),) and bool(use.tags)
    is_common = use.unit.situation.settings.slot(use.unit.slot).type == TEXT
    return is_modifier and is_common and use.junctures[end].awaits == Awaits.NOUN_AFTER_A


def _of_hole(hole: Hole, uses: Sequence[Use]) -> Iterator[Requirement]:
    slot, settings = uses[0].unit.slot, uses[0].unit.situation.settings
    if not settings.slot(slot).minus:
        # The number is written without its sign, which only the words around it can tell.
        yield _as_seen(uses, FOREIGN, Kind.SIGN, slot, "zero", "")
        yield _as_seen(uses, SETTING, Kind.SIGN, slot, "")
    if hole.aspect == PLURAL and settings.titles and slot != settings.subject:
        # In a record another value may be a name, which has no plural: "carries cyclists".
        is_common = "lower case" in settings.slot(slot).form
        yield _as_seen(uses, COMPANION, Kind.SHAPE if is_common else Kind.VALUE, slot)
    yield from _of_durations(uses) if not hole.aspect else ()
    if kind := {NO_ARTICLE: Kind.INITIAL, BARE: Kind.SHAPE}.get(hole.aspect):
        yield _as_seen(uses, 1, kind, slot)
    elif hole.aspect == WEEKDAY:
        # A weekday names one date only within the days around the present one.
        pair = slot, settings.today
        ways, gaps = (
            [u.unit.situation[Variable(k, *pair)] for u in uses] for k in (Kind.ORDER, Kind.GAP)
        )
        days = [gap for gap in gaps if not isinstance(gap, str)] or [0]
        yield Requirement(Variable(Kind.ORDER, *pair), 1, frozenset(map(str, ways)))
        yield Requirement(Variable(Kind.GAP, *pair), 1, low=min(days), high=max(days))


def _of_durations(uses: Sequence[Use]) -> Iterator[Requirement]:
    """ "15 minutes" brings its noun, while the "90" of "90 seconds" leaves that to the phrase."""
    slot = uses[0].unit.situation.settings.slot(uses[0].unit.slot)
    size = Variable(Kind.NUMBER, uses[0].unit.slot)
    for start, form in slot.form_from:
        if form in durations.FORMS and slot.form not in durations.FORMS:
            sizes = (use.unit.situation[size] for use in uses)
            if any(not isinstance(each, str) and each >= start for each in sizes):
                yield Requirement(size, 1, low=start)
            else:
                yield Requirement(size, 1, high=start - 1)
