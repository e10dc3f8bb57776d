"""Which phrases of an encyclopedia's articles can be trusted.

An article names a value for many reasons besides its fact: a citizen of Peru also "returned to
Peru". So a wording must be the slot's own, and usual for it.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from mountain.language.clauses import stems
from mountain.language.holes import SUBJECT, Hole, token
from mountain.language.predicates import either
from mountain.language.settings import Settings
from mountain.phrases.frames import frames_before
from mountain.phrases.phrase import SAME, STOP, Frame, Shape, tokens_of
from mountain.phrases.soundness import MOSTLY_ASIDES
from mountain.phrases.titles import Titles
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS
from mountain.text.juncture import NO_SUBJECT, Awaits
from mountain.text.lexicon import FINITE, Tag
from mountain.text.names import label_of
from mountain.text.properties import is_participle
from mountain.values.style import TEXT

# A noun in this share of a slot's phrases is part of its wording. Any other states a further fact.
_OF_MOST, _FURTHER_FACT = 0.5, 0.6
# Among asides, a phrase with no word that means something needs this many uses, and this share.
_ENOUGH, _USUAL, _LEFT_OVER = 3, 0.03, 0.7
_OFTEN_BARE = 0.2
# That an entity is not of the kind that a few of its property's examples were. Of many
# examples, the counts show what the noun goes with.
_OTHER_KIND, _MANY = 0.15, 10
# That another verb than the property's own says more than it.
_OTHER_VERB = 0.3
# A phrase's roles are a slip if this many times as many examples have them the other way round.
_OUTVOTED = 2
# Among so many uses of a property, a word in less than this share is odd.
_PLENTY, _ODD = 30, 0.01
_STEM = 4
_WORD = re.compile(r"[^\W\d_]+")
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
        is_anothers = bool(lead) and max(leads[lead].values()) > leads[lead][use.unit.slot]
        use.is_sound &= not (is_anothers or _counts_a_name(use, titles) or _is_adrift(use, things))
        echoed = (word.slot for word in use.shape.words if isinstance(word, Hole))
        use.is_sound &= noise < MOSTLY_ASIDES or {"", settings.subject}.issuperset(echoed)
    sound = [use for use, _ in found if use.is_sound and use.shape.value is None]
    sizes = Counter(use.unit.slot for use in sound)
    words = Counter((use.unit.slot, word) for use in sound for word in set(tokens_of(use.shape)))
    headed = Counter(use.unit.slot for use in sound if _heads_its_value(use))
    phrases = Counter((use.unit.slot, tokens_of(use.shape)) for use in sound)
    for use in sound:
        slot, tokens = use.unit.slot, tokens_of(use.shape)
        if any(words[slot, noun] < _OF_MOST * sizes[slot] for noun in _nouns(use)) and not (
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
        _prefer_own_verbs(sound)
        _prefer_usual_verbs(sound)


def _prefer_own_verbs(uses: Sequence[Use]) -> None:
    """A property's name may be a predicate. "Graduated from" then says more than `educated at`,
    and "was elected to" more than `member of`, unless writers prefer it to the noun.
    """
    labels = {use.unit.slot: label_of(use.unit.slot).casefold().split() for use in uses}
    counts = Counter((use.unit.slot, word) for use in uses for word in set(tokens_of(use.shape)))
    for use in uses:
        slot, (own, *_) = use.unit.slot, labels[use.unit.slot]
        if counts[slot, own] >= _ENOUGH and own not in use.shape.words:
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


def doubt_bare_triples(examples: Sequence[Example]) -> None:
    """ "In X" tells a property only if that is how writers often tell it."""
    uses = [use for example in examples for use in example.uses() if use.unit.subject]
    sizes = Counter(use.shape.key for use in uses)
    bare = [use for use in uses if use.shape.key != STOP and not _own_words(use)]
    counts = Counter(use.shape.key for use in bare)
    phrases = Counter((use.shape.key, tokens_of(use.shape)) for use in bare)
    for use in bare:
        key = use.shape.key
        is_odd = phrases[key, tokens_of(use.shape)] < _ODD * sizes[key]
        # An object that opens a sentence alone has its role from the words of another triple.
        is_odd |= bool(use.shape.anchor) and use.shape.mark is not None
        if is_odd or counts[key] < max(_ENOUGH, _OFTEN_BARE * sizes[key]):
            use.doubt = either(use.doubt, _FURTHER_FACT)


def doubt_kinds(examples: Sequence[Example]) -> None:
    """ "Which is a mountain in" tells a country, and a kind that no triple has."""
    uses = [use for example in examples for use in example.uses() if use.unit.subject]
    sizes = Counter(use.shape.key for use in uses)
    kinds = [(use, noun) for use in uses if use.shape.value is None for noun in _kinds(use)]
    counts = Counter((use.shape.key, noun) for use, noun in kinds)
    for use, noun in kinds:
        if counts[use.shape.key, noun] < min(_OF_MOST * sizes[use.shape.key], _MANY):
            use.doubt = either(use.doubt, _OTHER_KIND)


def doubt_other_properties(examples: Sequence[Example]) -> None:
    """ "Followed their album" and ", a label based in" name another triple of their examples."""
    named: dict[Shape, set[str]] = {}
    uses = [(use, each) for each in examples for use in each.uses() if use.unit.subject]
    for use, example in uses:
        others = stems(" ".join(unit.slot for unit in example.units)) - stems(use.unit.slot)
        said = stems(" ".join(word for word in use.shape.words if isinstance(word, str)))
        named[use.shape] = named.get(use.shape, said) & others
    for use, _ in uses:
        use.doubt = either(use.doubt, _OTHER_VERB * bool(named[use.shape]))


def doubt_reversals(examples: Sequence[Example]) -> None:
    """ "X is the capital of Y" gives each end of a triple its role, and some writers swap them."""
    uses = (use for example in examples for use in example.uses() if use.unit.subject)
    owned = [(use, *found) for use in uses if (found := _owner(use))]
    counts = Counter((use.shape.key, noun, is_subject) for use, noun, is_subject in owned)
    for use, noun, is_subject in owned:
        own, other = (counts[use.shape.key, noun, each] for each in (is_subject, not is_subject))
        # A property that is named by the noun is the subject's, unless most writers say otherwise.
        is_named = not is_subject and label_of(use.unit.slot).casefold().split()[-1] == noun
        if other > _OUTVOTED * own or is_named and own < _OUTVOTED * other:
            use.doubt = either(use.doubt, _FURTHER_FACT)


def _owner(use: Use) -> tuple[str, bool] | None:
    """The noun that one end of its triple is equated with, and whether that is the subject's."""
    words = use.shape.words
    linking = sum(word in PREPOSITIONS for word in words)
    if use.shape.value is None and Tag.BE in use.tags and linking == 1:
        for noun, of, owner in zip(words, words[1:], words[2:], strict=False):
            if isinstance(noun, str) and of == "of" and isinstance(owner, Hole):
                return noun, owner.slot == SUBJECT
    return None


def reject_lost_words(examples: Sequence[Example]) -> None:
    """A writer who retold a value may have left some of its words out."""
    for use in (use for example in examples for use in example.uses() if use.unit.subject):
        if use.shape.value is not None and use.unit.copies:
            value = use.unit.facts[0].value or ""
            said = " ".join(word for word in use.shape.words if isinstance(word, str))
            is_literal, words = value.startswith('"'), _WORD.findall(value)
            # A title may lose its kind or a part of a name, and a literal may be abbreviated.
            if not is_literal or any(len(w) > 1 and w.isupper() for w in said.split()):
                words = list(filter(str.islower, words if is_literal else words[:-1]))
            use.is_sound &= stems(" ".join(words)) <= stems(said) | stems(use.unit.slot)


def doubt_odd_words(examples: Sequence[Example]) -> None:
    """Where many writers have told a property, a word that few of them needed says more than it."""
    uses = [use for example in examples for use in example.uses() if use.unit.subject]
    sizes = Counter(use.shape.key for use in uses)
    counts = Counter((use.shape.key, word) for use in uses for word in _own_words(use))
    for use in (use for use in uses if use.shape.key != STOP and sizes[use.shape.key] >= _PLENTY):
        least = max(_ENOUGH, _ODD * sizes[use.shape.key])
        for _ in (word for word in _own_words(use) if counts[use.shape.key, word] < least):
            use.doubt = either(use.doubt, _OTHER_KIND)


def _own_words(use: Use) -> set[str]:
    """Those that mean something, other than its value's."""
    words = {word for word in tokens_of(use.shape) if word.isalpha()} - FUNCTION_WORDS
    value = use.unit.facts[0].value if use.shape.value is not None else ""
    return words.difference(_WORD.findall((value or "").casefold()))


def _kinds(use: Use) -> Iterator[str]:
    label = label_of(use.unit.slot).casefold().split()
    words = use.shape.words
    for at in range(2, len(use.tags)):
        is_kind = use.tags[at] is Tag.NOUN and words[at - 1] == "a" and use.tags[at - 2] is Tag.BE
        # "A blues band", where another genre may be a singer's or a record's.
        is_kind |= at == use.shape.core[1] and use.tags[at] is Tag.NOUN and _is_of_subject(use)
        if is_kind and isinstance(word := words[at], str) and word not in label:
            yield word


def _is_of_subject(use: Use) -> bool:
    """Whether the noun after its value is what the subject is."""
    start, end = use.shape.core
    is_equated = use.tags[max(start - 2, 0) : start] in ((Tag.BE, Tag.A), (Tag.COMMA, Tag.A))
    return is_equated or use.shape.words[end + 1 : end + 2] == (Hole(SUBJECT),)


def _is_bare(use: Use) -> bool:
    return not any(word.isalpha() and word not in FUNCTION_WORDS for word in tokens_of(use.shape))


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
    lead = words[meaning[-1] :] if meaning else [frame.noun and "<noun>" or frame.verb, *words]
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
    if not is_text or use.shape.words[start:end] != (Hole(),):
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
