"""Which phrases of a graph's texts can be trusted to tell their triple, and no more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mountain.language.clauses import stems
from mountain.language.holes import SUBJECT, Hole
from mountain.language.predicates import either
from mountain.phrases.frames import COPULAS, frames_before
from mountain.phrases.phrase import STOP, Shape, tokens_of
from mountain.phrases.titles import WORD
from mountain.phrases.uses import Example, Use
from mountain.phrases.valency import changes_number
from mountain.text.english import FUNCTION_WORDS, PREPOSITIONS
from mountain.text.lexicon import Tag, is_adjective
from mountain.text.names import label_of
from mountain.text.valence import valence
from mountain.text.words import COMMA

# That a phrase tells another fact than its triple's; and that it adds one more.
_OTHER_FACT, _FURTHER_FACT = 0.6, 0.3
# A phrase with no word of its own needs so many of its like, and this share of its property's.
_ENOUGH, _OFTEN_BARE = 3, 0.2
# That an entity is not of the kind that a few of its property's examples were. A noun in this
# share of them is part of its wording, and of many the counts show what it goes with.
_OTHER_KIND, _OF_MOST, _MANY = 0.15, 0.5, 10
# A phrase's roles are a slip if this many times as many examples have them the other way round.
_OUTVOTED = 2
# Among so many uses of a property, a word in less than this share is odd.
_PLENTY, _ODD = 30, 0.01
# Once a triple has been told, a noun adds to it unless this share of its property's uses have it.
_USUAL = 0.2
_MISPUNCTUATED = 0.2
_OF_ONE_GENDER = frozenset(
    ("wife", "husband", "son", "daughter", "mother", "father", "brother", "sister", "widow")
)

# That this use has a fault.
_Doubts = Iterator[tuple[Use, float]]


def judge(examples: Sequence[Example]) -> None:
    triples = _Triples([use for each in examples for use in each.uses() if use.unit.subject])
    doubts = (triples.bare(), triples.of_kinds(), triples.reversed(), triples.with_odd_words())
    for found in (*doubts, triples.with_afterthoughts(), _of_other_properties(examples)):
        for use, doubt in found:
            use.doubt = either(use.doubt, doubt)
    for use in triples.uses:
        use.is_sound &= not _has_lost_words(use)
        use.doubt = either(use.doubt, _OTHER_FACT * _guesses_a_gender(use))
        use.doubt = either(use.doubt, _MISPUNCTUATED * _is_mispunctuated(use))
    for sentence in (sentence for each in examples for sentence in each.sentences):
        for use, frame in zip(sentence[1:], frames_before(sentence)[1:], strict=True):
            use.is_loose |= changes_number(frame, use.shape, use.frame.hinge)


def _guesses_a_gender(use: Use) -> bool:
    """ "The wife of" says more than `spouse` does."""
    named = label_of(use.unit.slot).casefold().split()
    return any(word in _OF_ONE_GENDER and word not in named for word in use.shape.words)


class _Triples:
    def __init__(self, uses: Sequence[Use]) -> None:
        self.uses = [use for use in uses if use.shape.key != STOP]
        self._sizes = Counter(use.shape.key for use in self.uses)
        self._words = {use: _own_words(use) for use in self.uses}
        self._counts = Counter((u.shape.key, w) for u, own in self._words.items() for w in own)

    def bare(self) -> _Doubts:
        """ "In X" tells a property only if that is how writers often tell it."""
        bare = [use for use, own in self._words.items() if not own]
        counts = Counter(use.shape.key for use in bare)
        phrases = Counter((use.shape.key, tokens_of(use.shape)) for use in bare)
        for use in bare:
            key = use.shape.key
            is_odd = phrases[key, tokens_of(use.shape)] < _ODD * self._sizes[key]
            # An object that opens a sentence alone has its role from the words of another triple.
            is_odd |= bool(use.shape.anchor) and use.shape.mark is not None
            if is_odd or counts[key] < max(_ENOUGH, _OFTEN_BARE * self._sizes[key]):
                yield use, _OTHER_FACT

    def of_kinds(self) -> _Doubts:
        """ "Which is a mountain in" tells a country, and a kind that no triple has."""
        kinds = [
            (use, noun) for use in self.uses if use.shape.value is None for noun in _kinds(use)
        ]
        counts = Counter((use.shape.key, noun) for use, noun in kinds)
        for use, noun in kinds:
            if counts[use.shape.key, noun] < min(_OF_MOST * self._sizes[use.shape.key], _MANY):
                yield use, _OTHER_KIND

    def reversed(self) -> _Doubts:
        """ "X is the capital of Y" gives each end its role, and some writers swap them."""
        owned = [(use, *found) for use in self.uses if (found := _owner(use))]
        counts = Counter((use.shape.key, noun, is_subject) for use, noun, is_subject in owned)
        for use, noun, is_subject in owned:
            own, other = (counts[use.shape.key, noun, way] for way in (is_subject, not is_subject))
            # A property that is named by the noun is the subject's, unless hardly any say so.
            is_named = not is_subject and label_of(use.unit.slot).casefold().split()[-1] == noun
            if other > _OUTVOTED * own or is_named and other >= min(_ENOUGH, own / _OUTVOTED):
                yield use, _OTHER_FACT

    def with_odd_words(self) -> _Doubts:
        """Where many have told a property, a word that few of them needed says more than it."""
        for use, own in self._words.items():
            key, size = use.shape.key, self._sizes[use.shape.key]
            least = max(_ENOUGH, _ODD * size) if size >= _PLENTY else 0
            yield from ((use, _OTHER_KIND) for word in own if self._counts[key, word] < least)

    def with_afterthoughts(self) -> _Doubts:
        """ "Deploy X on their carriers", "is a nice dessert"."""
        for use, own in self._words.items():
            key, names = use.shape.key, tuple(stems(use.unit.slot))
            added = own.intersection(_after_the_triple(use)).union(filter(_is_praise, own))
            least = _USUAL * self._sizes[key]
            if any(self._counts[key, w] < least and not w.startswith(names) for w in added):
                yield use, _FURTHER_FACT


def _of_other_properties(examples: Sequence[Example]) -> _Doubts:
    """ "Followed their album" and ", a label based in" name another triple of their examples."""
    named: dict[Shape, set[str]] = {}
    uses = [(use, each) for each in examples for use in each.uses() if use.unit.subject]
    for use, example in uses:
        others = stems(" ".join(unit.slot for unit in example.units)) - stems(use.unit.slot)
        said = stems(" ".join(word for word in use.shape.words if isinstance(word, str)))
        named[use.shape] = named.get(use.shape, said) & others
    return ((use, _FURTHER_FACT) for use, _ in uses if named[use.shape])


def _after_the_triple(use: Use) -> Iterator[str]:
    """The nouns that a preposition adds once both its ends have been said."""
    end = use.shape.core[1]
    tagged = list(zip(tokens_of(use.shape), use.tags, strict=False))[end:]
    if use.shape.value is None and tagged and tagged[0][1] is Tag.PREPOSITION:
        yield from (word for word, tag in tagged if tag in (Tag.NOUN, Tag.PLURAL))


def _is_praise(word: str) -> bool:
    return valence(word) > 0 and is_adjective(word)


def _is_mispunctuated(use: Use) -> bool:
    """ "The capital of X, is", "X which serves": a name needs no clause to pick it out."""
    words = use.shape.words
    is_cut = words.count(COMMA) == 1 and any(
        isinstance(name, Hole) and comma == COMMA and verb in COPULAS
        for name, comma, verb in zip(words, words[1:], words[2:], strict=False)
    )
    return is_cut or any(isinstance(a, Hole) and b in ("which", "who") for a, b in pairwise(words))


def _owner(use: Use) -> tuple[str, bool] | None:
    """The noun that one end of its triple is equated with, and whether that is the subject's."""
    words = [word for word in use.shape.words if word not in ("a", "the")]
    linking = sum(word in PREPOSITIONS for word in words)
    is_equated = Tag.BE in use.tags or (COMMA, "a") in pairwise(use.shape.words)
    if use.shape.value is None and is_equated and linking == 1:
        for noun, of, owner in zip(words, words[1:], words[2:], strict=False):
            if isinstance(noun, str) and of in ("of", "on") and isinstance(owner, Hole):
                return noun, owner.slot == SUBJECT
    return None


def _has_lost_words(use: Use) -> bool:
    """A writer who retold a value may have left some of its words out."""
    if use.shape.value is None or not use.unit.copies:
        return False
    value = use.unit.facts[0].value or ""
    said = " ".join(word for word in use.shape.words if isinstance(word, str))
    is_literal, words = value.startswith('"'), WORD.findall(value)
    # A title may lose its kind or a part of a name, and a literal may be abbreviated.
    if not is_literal or any(len(w) > 1 and w.isupper() for w in said.split()):
        words = list(filter(str.islower, words if is_literal else words[:-1]))
    return not stems(" ".join(words)) <= stems(said) | stems(use.unit.slot)


def _own_words(use: Use) -> set[str]:
    """Those that mean something, other than its value's."""
    words = {word for word in tokens_of(use.shape) if word.isalpha()} - FUNCTION_WORDS
    value = use.unit.facts[0].value if use.shape.value is not None else ""
    return words.difference(WORD.findall((value or "").casefold()))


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
