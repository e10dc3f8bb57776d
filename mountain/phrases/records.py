"""Which phrases of an encyclopedia's articles can be trusted.

An article names a value for many reasons besides its fact: a citizen of Peru also "returned to
Peru". So a wording must be the slot's own, and usual for it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from mountain.language.holes import Hole, token
from mountain.language.predicates import either
from mountain.language.settings import Settings
from mountain.phrases.frames import frames_before
from mountain.phrases.phrase import SAME, Frame, tokens_of
from mountain.phrases.soundness import MOSTLY_ASIDES
from mountain.phrases.titles import Titles
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS
from mountain.text.juncture import NO_SUBJECT, Awaits
from mountain.text.lexicon import FINITE, Tag
from mountain.text.names import label_of
from mountain.text.properties import is_participle, is_state
from mountain.text.words import GLUE
from mountain.values.style import TEXT

# A noun in this share of a slot's phrases is part of its wording. Any other states a further fact.
_OF_MOST, _FURTHER_FACT = 0.5, 0.6
# The same for one that tells the kind of its value.
_OF_SOME = 0.25
# Among asides, a phrase with no word that means something needs this many uses, and this share.
_ENOUGH, _USUAL, _LEFT_OVER = 3, 0.03, 0.7
# That another verb than the usual one says more; that one is this many times as common.
_OTHER_VERB, _OUTVOTED = 0.3, 2
_STEM, _A_NOUN = 4, "<noun>"
_JOINTS = (",", "and", "which", "who", "the", "a")


def judge(
    examples: Sequence[Example],
    settings: Settings,
    titles: Titles,
    things: frozenset[str],
    noise: float,
) -> None:
    leads: dict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
    found = [(use, _lead(use, frame, settings)) for use, frame in _in_context(examples)]
    for use, lead in found:
        leads[lead][use.unit.slot] += 1
    for use, lead in found:
        # Where texts say only their records, "a lake | in" may serve a county and a country.
        wary = min(noise / MOSTLY_ASIDES, 1.0) if _A_NOUN in lead else 1.0
        is_anothers = bool(lead) and wary * max(leads[lead].values()) > leads[lead][use.unit.slot]
        use.is_sound &= not (is_anothers or _counts_a_name(use, titles) or _is_adrift(use, things))
        echoed = (word.slot for word in use.shape.words if isinstance(word, Hole))
        use.is_sound &= noise < MOSTLY_ASIDES or {"", settings.subject}.issuperset(echoed)
    sound = [use for use, _ in found if use.is_sound and use.shape.value is None]
    _doubt_nouns_of_wordings([use for use, _ in found if use.shape.value and use.unit.facts])
    sizes = Counter(use.unit.slot for use in sound)
    words = Counter((use.unit.slot, word) for use in sound for word in set(tokens_of(use.shape)))
    headed = Counter(use.unit.slot for use in sound if _heads_its_value(use))
    phrases = Counter((use.unit.slot, tokens_of(use.shape)) for use in sound)
    for use in sound:
        slot, tokens = use.unit.slot, tokens_of(use.shape)
        least = max(_OF_SOME * sizes[slot], 2) if _names_its_kind(use) else _OF_MOST * sizes[slot]
        if any(words[slot, noun] < least for noun in _nouns(use)) and not (
            _heads_its_value(use) and words[slot, tokens[-1]] >= _OF_MOST * headed[slot] > _ENOUGH
        ):
            use.doubt = either(use.doubt, _FURTHER_FACT)
        # A few articles' verb is as likely an aside's as the fact's: "taught at" for an employer.
        if noise > MOSTLY_ASIDES and any(words[slot, verb] < _ENOUGH for verb in _verbs(use)):
            use.doubt = either(use.doubt, _FURTHER_FACT)
        is_rare = phrases[slot, tokens] < max(_ENOUGH, _USUAL * sizes[slot])
        if is_rare and _is_bare(use):
            use.doubt = either(use.doubt, _LEFT_OVER * noise)
    if noise > MOSTLY_ASIDES:
        _prefer_own_verbs(sound, words)
        _prefer_usual_verbs(sound)


def _doubt_nouns_of_wordings(uses: Sequence[Use]) -> None:
    """ "Is an endangered fish" says `endangered`, and a fact that only its own writer knew."""
    spare: dict[Use, set[str]] = {}
    for use in uses:
        stems = {word[:_STEM] for word in use.unit.value.split()}
        is_named = any(word[:_STEM] in stems for word in tokens_of(use.shape))
        core = () if is_named else tokens_of(use.shape)[slice(*use.shape.core)]
        spare[use] = {n for n in _nouns(use) if n[:_STEM] not in stems and n not in core}
    counts = Counter((use.unit.slot, noun) for use, nouns in spare.items() for noun in nouns)
    for use, nouns in spare.items():
        if any(counts[use.unit.slot, noun] < _ENOUGH for noun in nouns):
            use.doubt = either(use.doubt, _FURTHER_FACT)


def _prefer_own_verbs(uses: Sequence[Use], counts: Counter[tuple[str, str]]) -> None:
    """A property's name may be a predicate. "Graduated from" then says more than `educated at`,
    and "was elected to" more than `member of`, unless writers prefer it to the noun.
    """
    labels = {use.unit.slot: label_of(use.unit.slot).casefold().split() for use in uses}
    for use in uses:
        slot, (own, *_) = use.unit.slot, labels[use.unit.slot]
        # "Located" adds nothing to "a village | in Kent".
        is_spare = is_state(own) and use.frame.verb == SAME
        if counts[slot, own] >= _ENOUGH and own not in use.shape.words and not is_spare:
            is_rarer = any(counts[slot, verb] <= counts[slot, own] for verb in _verbs(use))
            if is_participle(own) or labels[slot][-1] in PREPOSITIONS and is_rarer:
                use.doubt = either(use.doubt, _FURTHER_FACT)


def _prefer_usual_verbs(uses: Sequence[Use]) -> None:
    """Where most "played for" a team, "signed for" tells an event that the record does not."""
    verbs = [(use, {verb[:_STEM] for verb in _verbs(use)}) for use in uses]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for use, own in verbs:
        counts[use.unit.slot].update(own)
    for use, own in verbs:
        seen = counts[use.unit.slot]
        if own and _OUTVOTED * max(seen[verb] for verb in own) < max(seen.values()):
            use.doubt = either(use.doubt, _OTHER_VERB)


def _is_bare(use: Use) -> bool:
    return not any(word.isalpha() and word not in FUNCTION_WORDS for word in tokens_of(use.shape))


def _names_its_kind(use: Use) -> bool:
    """ "The genus Conus", "the family Conidae": a slot's values may be of several."""
    start = use.shape.core[0]
    return use.tags[:start][-2:] == (Tag.DETERMINER, Tag.NOUN) and len(list(_nouns(use))) == 1


def _heads_its_value(use: Use) -> bool:
    """Its last word is the noun that its value stands before: "a tennis player"."""
    end = use.shape.core[1]
    return end + 1 == len(use.tags) and use.junctures[end].in_noun_phrase


def _in_context(examples: Sequence[Example]) -> Iterator[tuple[Use, Frame]]:
    for sentence in (sentence for example in examples for sentence in example.sentences):
        yield from zip(sentence[:-1], frames_before(sentence), strict=False)


def _lead(use: Use, frame: Frame, settings: Settings) -> tuple[object, ...]:
    """The type of a value, and the words before it from the last one that means something."""
    shape = use.shape
    words = [word for word in map(token, shape.words[: shape.core[0]]) if word not in _JOINTS]
    meaning = [at for at, word in enumerate(words) if word.isalpha() and word not in FUNCTION_WORDS]
    if shape.value is not None or not (meaning or use.frame.hinge in words):
        return ()
    lead = words[meaning[-1] :] if meaning else [frame.noun and _A_NOUN or frame.verb, *words]
    return (settings.slot(use.unit.slot).type == TEXT, *lead)


def _nouns(use: Use) -> Iterator[str]:
    """Other than its subject, and than the name of its slot."""
    label = label_of(use.unit.slot).casefold().split()
    for word, tag, after in zip(use.shape.words, use.tags, use.junctures[1:], strict=False):
        is_noun = isinstance(word, str) and tag in (Tag.NOUN, Tag.PLURAL) and not after.verbs
        if is_noun and token(word) not in label:
            yield token(word)


def _verbs(use: Use) -> Iterator[str]:
    """Other than those that the name of its slot has: "worked" for a work location."""
    stems = {word[:_STEM] for word in label_of(use.unit.slot).casefold().split()}
    for word, tag in zip(map(token, use.shape.words), use.tags, strict=False):
        if (
            tag in (*FINITE, Tag.PARTICIPLE)
            and word not in FUNCTION_WORDS
            and word[:_STEM] not in stems
        ):
            yield word


def _counts_a_name(use: Use, titles: Titles) -> bool:
    """ "Is a Spain painter", "was a piano": the text has a link's target in place of its words."""
    (start, end), slot = use.shape.core, use.unit.slot
    is_text = use.unit.situation.settings.slot(slot).type == TEXT
    is_compound = use.shape.words[end : end + 1] == (GLUE + "-",)  # "A London-based".
    if not is_text or use.shape.words[start:end] != (Hole(),) or is_compound:
        return False
    is_counted = use.junctures[start].awaits == Awaits.NOUN_AFTER_A
    is_head = not use.junctures[end].in_noun_phrase
    return is_counted and slot not in (titles.counted if is_head else titles.common)


def _is_adrift(use: Use, things: frozenset[str]) -> bool:
    """Whether it is said of something else than the subject, or of nothing."""
    subject, label = use.frame.subject, label_of(use.unit.slot).casefold().split()
    if use.shape.mark is None:
        return use.junctures[0].verbs == NO_SUBJECT and use.tags[0] in FINITE
    if subject == SAME:
        return use.tags[0] is not Tag.PARTICIPLE and use.junctures[-1].verbs == NO_SUBJECT
    return subject not in things and subject not in label and subject.startswith("{")
