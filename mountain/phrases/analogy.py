"""Phrases by analogy: what is said after "it" can be said after the name, or after "and"."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mountain.language.holes import SUBJECT, Hole, Word, token
from mountain.language.settings import Settings
from mountain.language.source import key_of
from mountain.phrases.frames import frames_before
from mountain.phrases.phrase import SAME, STOP, Anchor, Place, Shape
from mountain.phrases.uses import Example, Use
from mountain.text.english import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS, PRONOUNS, SINGULARS
from mountain.text.lexicon import FINITE, Tag, is_past, present_of
from mountain.text.words import COMMA
from mountain.values import cldr

_ENGLISH_JOINTS = frozenset(("and", "but", "or", "which", "that", "who", "while", "whereas", "yet"))
_ADJUNCTS = PREPOSITIONS - {"of", "as", "between"} | {"without"}
# A pronoun opens later sentences; a word that opens this share of first ones is none.
_IN_FIRST_PLACE = 0.15
_SHORT = 3


@dataclass(frozen=True)
class Clauses:
    """`verbs` start what is said of a subject, and `pronouns` stand for it.

    `conjunction` joins two such predicates; it and the other `joints` never carry a phrase's sense.
    """

    subject: str
    verbs: frozenset[str]
    pronouns: tuple[str, ...]
    conjunction: str
    joints: frozenset[str]
    repeats_name: bool
    prepositions: frozenset[str]
    light: frozenset[str]
    relatives: tuple[str, ...]
    # In English: the subjects that stand for it, and the words that most often name it.
    things: frozenset[str] = frozenset()
    name: tuple[Word, ...] = (Hole(),)

    @classmethod
    def learn(
        cls, examples: Sequence[Example], settings: Settings, language: str, things: frozenset[str]
    ) -> Clauses:
        english = language == "en"
        has_triples = any(example.is_of_graph for example in examples[:50])
        subject = SUBJECT if has_triples else settings.subject
        second: Counter[str] = Counter()
        openings: dict[str, Counter[str]] = defaultdict(Counter)
        firsts: Counter[str] = Counter()
        alone: Counter[str] = Counter()
        starts: Counter[tuple[str, str]] = Counter()
        for example in examples:
            for (opener, *rest), place in zip(example.sentences, example.places, strict=True):
                first, following = _start(opener.shape)
                firsts[first] += place is Place.TEXT
                openings[first][following] += 1
                alone[first] += len(rest) == 1 and first.isalpha()
                next_word = _start(rest[0].shape)[0]
                second[next_word] += 1
                starts.update(_start(use.shape) for use in rest)
        if english:
            seen_as = {use.frame.subject for example in examples for use in example.uses()}
            own = filter(things.__contains__, PRONOUNS)
            pronouns = [word for word in own if openings.get(word) or subject and word in seen_as]
        else:
            pronouns = [
                word
                for word, following in openings.items()
                if word.isalpha()
                and firsts[word] <= _IN_FIRST_PLACE * following.total()
                and len(
                    shared := [
                        w for w in following if w.isalpha() and second[w] + _as_second(starts, w)
                    ]
                )
                > 1
                and 2 * sum(following[w] for w in shared) > following.total()
            ]
        seen = sum((openings[word] for word in pronouns), Counter[str]())
        verbs = _english_verbs(examples) if english else frozenset(filter(str.isalpha, seen))
        before_verbs: Counter[str] = Counter()
        for (first, following), count in sorted(starts.items()):
            before_verbs[first] += count * (
                following in verbs and first.isalpha() and first not in verbs
            )
        usual = cldr.list_joiners(language)[0].strip()
        conjunction = usual if usual.isalpha() and (english or _as_second(starts, usual)) else ""
        conjunction = conjunction or min((w for w, _ in (+before_verbs).most_common(1)), default="")
        joints = _ENGLISH_JOINTS if english else frozenset([conjunction] if conjunction else ())
        if not english and not pronouns:
            # Where the subject is dropped, a verb may open a sentence or follow "and" alike.
            verbs = frozenset(w for w in alone if alone[w] > 1 and starts[conjunction, w])
            verbs -= _articles(examples)
        # "He" needs a stated gender, so the name must be able to stand in for it.
        has_one_pronoun = len(pronouns) == 1 and pronouns[0] not in ("he", "she")
        repeats_name = has_triples or bool(openings.get(f"{{{subject}}}")) or not has_one_pronoun
        names = Counter(
            each[0].shape.words
            for example in examples
            for each in example.sentences
            if is_bare_subject(each[0].shape, subject)
        )
        return cls(
            subject,
            verbs,
            tuple(sorted(pronouns)),
            conjunction,
            joints,
            repeats_name,
            _ADJUNCTS if english else frozenset(),
            AUXILIARIES if english else frozenset(),
            ("which", "who") * english,
            things,
            max(names, key=names.__getitem__, default=(Hole(),)),
        )

    @property
    def drops_subject(self) -> bool:
        return bool(self.verbs) and not (self.pronouns or self.prepositions)

    def joint_of(self, shape: Shape) -> int:
        """How many words stand before the verb of a predicate; -1 if the phrase is none."""
        tokens = [
            token(word)
            for word in shape.words[: max(shape.core[0], shape.core[1] * (shape.value is not None))]
        ]
        first = shape.words[0] if shape.words else ""
        if shape.mark is not None:
            is_name = isinstance(first, Hole) and first.slot == self.subject != ""
            size = 1 if is_name or first and token(first) in self.pronouns else -1
            size = 0 if self.drops_subject and not is_name else size
        else:
            joints = (self.conjunction, *(self.relatives if shape.anchor == Anchor.LAST else ()))
            joints += ("but", "which", "that") if self.things and not shape.anchor else ()
            size = (tokens[:1] == [","]) + any(
                word in joints for word in tokens[: 1 + (tokens[:1] == [","])]
            )
            if self.things and tokens[size : size + 1] == ["it"]:
                size += bool(size)
            size = -1 if tokens[:size] == [","] else size
        is_predicate = 0 <= size < len(tokens) and tokens[size] in self.verbs and shape.key != STOP
        return size if is_predicate else -1

    def predicates(self, sentence: Sequence[Use]) -> Iterator[Use]:
        """The phrases of a sentence that are said of the text's subject."""
        if sentence[0].tags and not sentence[0].unit.subject:
            yield from self._english_predicates(sentence)
            return
        opener = sentence[0].shape
        if self.drops_subject:
            yield from (u for u in sentence if self.joint_of(u.shape) == (u is not sentence[0]))
            return
        is_primary = is_bare_subject(opener, self.subject) or self.joint_of(opener) > 0
        for index, use in enumerate(sentence):
            size, shape = self.joint_of(use.shape), use.shape
            if (
                size < 0
                or shape.shifts
                or shape.depth
                or (shape.anchor == Anchor.LAST and shape.mark is not None)
            ):
                continue
            if use.unit.subject and size and not _names_subject_last(shape):
                yield use
                continue
            says_more = any(
                isinstance(w, str) and w.isalpha() and w not in FUNCTION_WORDS
                for w in shape.words[size:]
            )
            if use.unit.subject:
                continue
            # "{name} in {city} has" is still of the name; "{name}'s grade has" is not.
            between = (word for each in sentence[1:index] for word in each.shape.words)
            is_next = index > 0 and all(
                not isinstance(w, str) or w in self.prepositions for w in between
            )
            if (size or is_next) and (
                is_primary or (not self.subject and says_more and (size or index == 1))
            ):
                yield use

    def _english_predicates(self, sentence: Sequence[Use]) -> Iterator[Use]:
        frames = frames_before(sentence)
        for use, frame, then in zip(sentence, frames, frames[1:], strict=False):
            size, shape = self.joint_of(use.shape), use.shape
            has_hinge = use.frame.hinge.startswith("verb ") and frame.subject in self.things
            is_own = (
                shape.mark is not None or use.frame.subject != SAME and then.subject in self.things
            )
            is_whole = not use.junctures[-1].verbs and not shape.shifts and not shape.depth
            if size >= 0 and is_whole and (has_hinge or is_own) and use.tags[size] in FINITE:
                yield use

    def variants(self, shape: Shape, mark: str) -> Iterator[tuple[Shape, int]]:
        """The predicate with each other joint, and the length of that joint."""
        size = self.joint_of(shape)
        if size < 0:
            return
        in_graph, shape = self.subject == SUBJECT, _unstressed(shape, size)
        anchors = [Anchor.TOPIC | Anchor.SHARED, Anchor.TOPIC] if in_graph else [0]
        ways: list[tuple[tuple[Word, ...], str | None, int]] = []
        ways += [((word,), mark, anchor) for word in self.pronouns for anchor in anchors]
        ways += [((self.conjunction,), None, anchors[0])] if self.conjunction else []
        ways += [((), mark, 0)] * self.drops_subject
        ways += [((COMMA, word), None, Anchor.LAST) for word in self.relatives if in_graph]
        if self.subject and shape.key != key_of(self.subject):
            name = (*self.name[:-1], Hole(self.subject))
            ways += [(name, mark, 0)] if self.repeats_name else []
            ways += [] if in_graph else [((), None, 0)]
        elif self.subject:
            return
        else:
            ways.append(((), None, 0))
        for joint, opens, anchor in ways:
            moved = len(joint) - size
            core = max(shape.core[0] + moved, len(joint)), shape.core[1] + moved
            words = (*joint, *shape.words[size:])
            if (words, opens, anchor) != (shape.words, shape.mark, shape.anchor):
                yield shape._replace(words=words, core=core, mark=opens, anchor=anchor), len(joint)


def _unstressed(shape: Shape, joint: int) -> Shape:
    """ "It does have" contrasts with its neighbour, and "it has" does not."""
    does, verb, *rest = (*shape.words[joint:], "")
    if (does, verb) != ("does", "have") or shape.core[0] < joint + 2:
        return shape
    words = (*shape.words[:joint], "has", *rest[:-1])
    return shape._replace(words=words, core=(shape.core[0] - 1, shape.core[1] - 1))


def is_bare_subject(shape: Shape, subject: str) -> bool:
    is_bare = shape.words in ((Hole(),), ("the", Hole()))
    return shape.mark is not None and shape.key == key_of(subject) and is_bare


def _names_subject_last(shape: Shape) -> bool:
    return any(
        isinstance(word, Hole) and word.slot == SUBJECT for word in shape.words[shape.core[0] :]
    )


def _start(shape: Shape) -> tuple[str, str]:
    first, second, *_ = (*(token(word) for word in shape.words[:2]), "", "")
    return first, second


def _english_verbs(examples: Sequence[Example]) -> frozenset[str]:
    """The words that are mostly finite verbs of a subject in the singular, or are made so."""
    is_finite: dict[Word, Counter[bool]] = defaultdict(Counter)
    made = {"is", "was", "has"}
    for words, tags in {(use.shape.words, use.tags) for each in examples for use in each.uses()}:
        for word, tag in zip(words, tags, strict=False):
            is_finite[word][tag in FINITE] += 1
            made.add(present_of(word) if tag is Tag.GERUND and isinstance(word, str) else "")
    return frozenset(made - {""}).union(
        word
        for word, seen in is_finite.items()
        if isinstance(word, str) and 2 * seen[True] >= seen[False] and _is_singular(word)
    )


def _articles(examples: Sequence[Example]) -> set[str]:
    """The short words that stand before some value."""
    shapes = {use.shape for example in examples for use in example.uses()}
    pairs = (pair for shape in shapes for pair in pairwise(shape.words))
    return {token(a) for a, b in pairs if isinstance(b, Hole) and len(token(a)) <= _SHORT}


def _as_second(starts: Counter[tuple[str, str]], word: str) -> int:
    return sum(count for start, count in starts.items() if word in start)


def _is_singular(verb: str) -> bool:
    if verb in FUNCTION_WORDS:
        return verb in AUXILIARIES and verb not in SINGULARS and verb != "am"
    is_either = is_past(verb) and not verb.endswith(("come", "run"))
    return verb.replace("'", "").isalpha() and (is_either or verb.endswith(("s", "n't")))
