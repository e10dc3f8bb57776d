"""A phrase pair: the words that say one unit, what they require, and where they came from."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import repeat, takewhile
from typing import Any, NamedTuple

from mountain.language.holes import Hole, Word, token
from mountain.language.predicates import Requirement
from mountain.text.juncture import Juncture
from mountain.text.words import LINE_BREAK, bare, is_glued
from mountain.values.style import NO_ARTICLE, NOUN_PHRASE, PLURAL

# The key of a phrase that closes a sentence.
STOP = "<stop>"
# The mark of a sentence that closes with a tag question: ", is that right?".
TAG = ","
_ALWAYS_WRITTEN = ("", PLURAL, NO_ARTICLE, NOUN_PHRASE)
_OPENING, _CLOSING = frozenset("(（“„«"), frozenset(")）”»")


class Anchor:
    """Where the end of a triple that a phrase does not name must be, for the words to reach it."""

    NONE = 0
    LAST = 1  # the entity named last
    TOPIC = 2  # the subject of the clause
    SHARED = 4  # the one that the phrase before hung from


class Denial:
    """Whose negation a clause has. An act's holds of all its facts: "no room | with a view"."""

    NONE = 0
    OF_FACT = 1
    OF_ACT = 2


class Place(IntEnum):
    """Where a sentence stands."""

    TEXT = 0
    ACT = 1
    LATER = 2
    AGAIN = 3  # later, with the subject of the sentence before


PLACES = tuple(place.name for place in Place)


class Shape(NamedTuple):
    """What tells one phrase from another. `words[core[0]:core[1]]` hold its value or its wording.

    `value` is the one that it words, or None if it has a hole for any. An opening phrase has the
    `mark` that its sentence ends with. One that `shifts` turns to the next step or item. `also`
    holds the keys and values of units that it says in passing. It stands in `depth` brackets.
    """

    key: str
    value: str | None
    words: tuple[Word, ...]
    core: tuple[int, int]
    mark: str | None = None
    shifts: bool = False
    anchor: int = 0
    also: tuple[tuple[str, str], ...] = ()
    depth: int = 0
    after: str = ""


class Fit(NamedTuple):
    """The junctures on either side of an English phrase. `verbs` is ANY if it leaves the count of
    verbs alone. One that `lists` adds a verb after a comma, so that "and" must follow.
    """

    before: Juncture
    after: Juncture
    verbs: int
    lists: bool = False


class Frame(NamedTuple):
    """The last subject, verb, common noun, head of any kind, and verb or preposition of some
    English words; SAME where a phrase has none.

    Since that verb, they have `used` some prepositions. A phrase hangs by its `hinge`.
    """

    subject: str = ""
    verb: str = ""
    noun: str = ""
    head: str = ""
    governor: str = ""
    number: str = ""
    used: str = ""
    denies: int = Denial.NONE
    hinge: str = ""


SAME = "="
NO_FRAME = Frame(SAME, SAME, SAME, SAME, SAME, SAME)


@dataclass(eq=False, slots=True)
class Phrase:
    """`count` is that of its examples, and a fraction for a phrase that was made by analogy.

    `risk` is the chance that it says something of its own, whatever the input. The first `joint`
    words only tie it to what went before ("it", "and"). `joiners` go between the items of a list.
    """

    shape: Shape
    count: float = 0.0
    lines: tuple[int, ...] = ()
    acts: frozenset[str] = frozenset()
    requirements: tuple[Requirement, ...] = ()
    risk: float = 0.0
    signals: bool = False
    joint: int = 0
    joiners: tuple[str, ...] = ()
    is_analogy: bool = False
    fits: tuple[Fit, ...] = ()
    frame: Frame = NO_FRAME
    # The slots that must have been said, if they are given, for its pronoun to refer to.
    antecedents: frozenset[str] = frozenset()
    # Whether it has a word that only one act has, though too seldom to be sure that it `signals`.
    is_marked: bool = False
    # Whether it was said of the text's subject.
    is_predicate: bool = False
    # Whether it took up a new act in mid-sentence, and whether it ended one.
    starts_act: bool = False
    ends_act: bool = False
    # Whether it is used only within its own passages.
    is_bound: bool = False
    # The slot whose number its English verb takes.
    agrees: str = ""
    # Of the uses of its unit, with its value if it is a wording.
    share: float = 1.0
    # The features `language_model` and `overlap` of its words alone.
    fluency: Sequence[float] = (0.0, 0.0)
    # Of an opener: its `Join` at the start of a text, and later.
    openings: Sequence[Sequence[Any]] = ()
    # The chance that it is one writer's slip. A phrase that was made by analogy has its model's.
    uncorroborated: float = 0.0
    opens: bool = field(init=False)
    # It leaves an optional unit unsaid, so the phrases on either side meet.
    is_silent: bool = field(init=False)
    tokens: tuple[str, ...] = field(init=False)
    terms: tuple[str, ...] = field(init=False)
    echoes: tuple[Hole, ...] = field(init=False)
    # Those that some input may be unable to fill.
    doubtful_holes: tuple[Hole, ...] = field(init=False)
    depth_after: int = field(init=False)

    def __post_init__(self) -> None:
        shape = self.shape
        key, value, words, (start, end) = shape[:4]
        self.tokens = tokens = tuple(map(_token, words, repeat(key)))
        self.terms = _terms(shape, tokens)
        self.echoes = tuple([word for word in words if isinstance(word, Hole) and word.slot])
        core = words[start] if value is None and end else None
        own = (core,) if isinstance(core, Hole) and core.aspect not in _ALWAYS_WRITTEN else ()
        self.doubtful_holes = own + self.echoes
        self.opens, self.is_silent = shape.mark is not None, not words and key != STOP
        self.depth_after = depth_after(shape.depth, words)

    @property
    def refers_to(self) -> Collection[str]:
        """The slots that must have been said before it."""
        return (*(hole.slot for hole in self.echoes), *self.antecedents)

    @property
    def name(self) -> str:
        """Under which its joins are counted. Two slots may have one value, and one wording."""
        shape, words = self.shape, " ".join(self.tokens)
        return f"None {words}" if shape.value is None else f"{shape.key}={shape.value} {words}"

    @property
    def body(self) -> str:
        """Its words up to and with its core, less the joint."""
        return " ".join(self.tokens[self.joint : self.shape.core[1]])

    def __repr__(self) -> str:
        return f"<{' '.join(self.tokens)}>"


def slot_in(key: str) -> str:
    return key[1:].partition("}")[0] if key.startswith("{") else key


def depth_after(depth: int, words: tuple[Word, ...]) -> int:
    """A mark that could close nothing is inches, or a smile."""
    for word in map(str, filter(_is_bracket, words)):
        if depth and (word[-1] in _CLOSING or word[-1] in '"“'):
            depth -= 1
        elif word[-1] in _OPENING or word == '"':
            depth += 1
    return depth


# Loading a large table asks these two of the same few words a hundred thousand times.
@lru_cache(maxsize=50_000)
def _is_bracket(word: Word) -> bool:
    return isinstance(word, str) and word[-1] in _OPENING | _CLOSING | {'"'}


@lru_cache(maxsize=50_000)
def _token(word: Word, key: str) -> str:
    said = token(word, key)
    return "<br>" if said == LINE_BREAK else said.replace(" ", "_")


@lru_cache(maxsize=50_000)
def tokens_of(shape: Shape) -> tuple[str, ...]:
    return tuple(map(_token, shape.words, repeat(shape.key)))


@lru_cache(maxsize=50_000)
def terms(shape: Shape) -> tuple[str, ...]:
    """The words as n-grams count them. An ending or a wording is common only with its value."""
    return _terms(shape, tokens_of(shape))


def _terms(shape: Shape, tokens: tuple[str, ...]) -> tuple[str, ...]:
    start, end = shape.core
    if shape.value is None or not shape.key.endswith("}"):
        ending = len(ending_of(shape)) if end < len(tokens) else 0
        return tokens[:end] + tokens[end + ending :] if ending else tokens
    value = "_".join(shape.value.split())
    return (*tokens[:start], *[f"{each}={value}" for each in tokens[start:end]], *tokens[end:])


def ending_of(shape: Shape) -> tuple[Word, ...]:
    """The letters that are joined to a copied value: "moderately", "N'ly"."""
    tail = shape.words[shape.core[1] :][:2] if shape.value is None and shape.core[1] else ()
    if not (tail and isinstance(tail[0], str) and is_glued(tail[0])):
        return ()
    glued = tuple(takewhile(lambda word: isinstance(word, str) and is_glued(word), tail))
    ending = "".join(bare(str(word)) for word in glued)
    return glued if ending.isascii() and ending.lstrip("'").isalpha() and ending != "'s" else ()


class Fixed(NamedTuple):
    """A passage's features, less its opening. Its last stop is a choice only if more follows."""

    language_model: float = 0.0
    overlap: float = 0.0
    link: float = 0.0
    plan: float = 0.0
    sentences: int = 0
    last_plan: float = 0.0


@dataclass(eq=False, slots=True)
class Passage:
    """One or more whole sentences of an example, as their phrases."""

    phrases: tuple[Phrase, ...]
    acts: tuple[str, ...]
    count: float = 0.0
    lines: tuple[int, ...] = ()
    fixed: Fixed = Fixed()

    @property
    def last_opener(self) -> Phrase:
        if not self.fixed.sentences:
            return self.phrases[0]
        return next(phrase for phrase in reversed(self.phrases) if phrase.opens)


def words_of(shape: Shape) -> frozenset[str]:
    return frozenset(
        token(word) for word in shape.words if isinstance(word, str) and word[-1].isalnum()
    )
