"""Which phrases of a graph's texts can be trusted to tell their triple, and no more."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mountain.language.clauses import stems
from mountain.language.holes import SUBJECT, Hole
from mountain.language.predicates import either
from mountain.phrases.phrase import STOP, Shape, tokens_of
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS
from mountain.text.lexicon import Tag
from mountain.text.names import label_of

# That a phrase tells another fact than its triple's; and that it adds one of another triple.
_OTHER_FACT, _OTHER_PROPERTY = 0.6, 0.3
# A phrase with no word of its own needs so many of its like, and this share of its property's.
_ENOUGH, _OFTEN_BARE = 3, 0.2
# That an entity is not of the kind that a few of its property's examples were. A noun in this
# share of them is part of its wording, and of many the counts show what it goes with.
_OTHER_KIND, _OF_MOST, _MANY = 0.15, 0.5, 10
# A phrase's roles are a slip if this many times as many examples have them the other way round.
_OUTVOTED = 2
# Among so many uses of a property, a word in less than this share is odd.
_PLENTY, _ODD = 30, 0.01
_WORD = re.compile(r"[^\W\d_]+")


def judge(examples: Sequence[Example]) -> None:
    _doubt_bare_triples(examples)
    _doubt_kinds(examples)
    _doubt_reversals(examples)
    _reject_lost_words(examples)
    _doubt_odd_words(examples)
    _doubt_other_properties(examples)


def _doubt_bare_triples(examples: Sequence[Example]) -> None:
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
            use.doubt = either(use.doubt, _OTHER_FACT)


def _doubt_kinds(examples: Sequence[Example]) -> None:
    """ "Which is a mountain in" tells a country, and a kind that no triple has."""
    uses = [use for example in examples for use in example.uses() if use.unit.subject]
    sizes = Counter(use.shape.key for use in uses)
    kinds = [(use, noun) for use in uses if use.shape.value is None for noun in _kinds(use)]
    counts = Counter((use.shape.key, noun) for use, noun in kinds)
    for use, noun in kinds:
        if counts[use.shape.key, noun] < min(_OF_MOST * sizes[use.shape.key], _MANY):
            use.doubt = either(use.doubt, _OTHER_KIND)


def _doubt_other_properties(examples: Sequence[Example]) -> None:
    """ "Followed their album" and ", a label based in" name another triple of their examples."""
    named: dict[Shape, set[str]] = {}
    uses = [(use, each) for each in examples for use in each.uses() if use.unit.subject]
    for use, example in uses:
        others = stems(" ".join(unit.slot for unit in example.units)) - stems(use.unit.slot)
        said = stems(" ".join(word for word in use.shape.words if isinstance(word, str)))
        named[use.shape] = named.get(use.shape, said) & others
    for use, _ in uses:
        use.doubt = either(use.doubt, _OTHER_PROPERTY * bool(named[use.shape]))


def _doubt_reversals(examples: Sequence[Example]) -> None:
    """ "X is the capital of Y" gives each end of a triple its role, and some writers swap them."""
    uses = (use for example in examples for use in example.uses() if use.unit.subject)
    owned = [(use, *found) for use in uses if (found := _owner(use))]
    counts = Counter((use.shape.key, noun, is_subject) for use, noun, is_subject in owned)
    for use, noun, is_subject in owned:
        own, other = (counts[use.shape.key, noun, each] for each in (is_subject, not is_subject))
        # A property that is named by the noun is the subject's, unless most writers say otherwise.
        is_named = not is_subject and label_of(use.unit.slot).casefold().split()[-1] == noun
        if other > _OUTVOTED * own or is_named and own < _OUTVOTED * other:
            use.doubt = either(use.doubt, _OTHER_FACT)


def _owner(use: Use) -> tuple[str, bool] | None:
    """The noun that one end of its triple is equated with, and whether that is the subject's."""
    words = use.shape.words
    linking = sum(word in PREPOSITIONS for word in words)
    if use.shape.value is None and Tag.BE in use.tags and linking == 1:
        for noun, of, owner in zip(words, words[1:], words[2:], strict=False):
            if isinstance(noun, str) and of == "of" and isinstance(owner, Hole):
                return noun, owner.slot == SUBJECT
    return None


def _reject_lost_words(examples: Sequence[Example]) -> None:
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


def _doubt_odd_words(examples: Sequence[Example]) -> None:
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
