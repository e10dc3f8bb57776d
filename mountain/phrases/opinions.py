"""Praise and blame outside the slot that records them: "Do you feel so-so about other shooters?"

Such a word is mostly too rare for its own examples to show what it depends on.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress

from mountain.language.clauses import stems
from mountain.language.predicates import Kind, Requirement, Variable, either
from mountain.language.slot_kinds import FEW_VALUES
from mountain.language.source import key_of
from mountain.phrases.phrase import Shape, tokens_of, words_of
from mountain.phrases.uses import Example, Use
from mountain.text.english import FUNCTION_WORDS, GENDERED, is_negation
from mountain.text.lexicon import NOMINAL, Tag, is_adjective, is_past
from mountain.text.valence import valence
from mountain.text.words import GLUE, is_glued, plain

# That such a word is wrong beside another verdict; and that it is an opinion which no fact holds.
_OTHER_VERDICT, _UNFOUNDED = 0.6, 0.15
# That "I like red cars" is not taken to say that the one in hand is red.
_TASTE = 0.35
# A word suits a verdict that has it at this share of its highest rate.
_AT_HOME = 0.25
# A word that this share of a slot's phrases have is part of how that slot is said.
_USUAL = 0.3
_RARE = 2
# These nouns say nothing without their adjective.
_EMPTY = ("choice", "option", "bet", "pick", "buy", "idea", "fit")
_REFERRING = frozenset((*GENDERED, "it", "it's", "its", "this", "the"))

# A word, and whether its phrase denies it.
_Opinion = tuple[str, bool]


class Opinions:
    """A slot holds a verdict if some of its few values praise, and others blame."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._sentences = [sentence for each in examples for sentence in each.sentences]
        self._uses = [use for sentence in self._sentences for use in sentence]
        self._words, self._opinions = cache(_words), cache(self._opinions_in)
        self._slots = frozenset(_of_verdicts(self._uses))
        # The uses of each word in each pool, and those whose input has no verdict. "" counts all.
        self._counts: Counter[tuple[str, str]] = Counter()
        self._neutral: Counter[tuple[str, str]] = Counter()
        uses = Counter((use.pool, use.shape, self._has_verdict(use)) for use in self._uses)
        for (pool, shape, has_verdict), count in uses.items():
            for word in ("", *self._words(shape)):
                self._counts[word, pool] += count
                self._neutral[word, pool] += count * (not has_verdict)
        self._everyday = FUNCTION_WORDS.union(word for word, _ in +self._neutral)

    def _has_verdict(self, use: Use) -> bool:
        return not self._slots.isdisjoint(use.unit.situation.own)

    def _opinions_in(self, shape: Shape, pool: str) -> list[_Opinion]:
        """The words of praise or blame, and any others that only a verdict's texts have."""
        words, own, size = self._words(shape), tuple(stems(pool)), self._counts["", pool]
        found = {word for word in words if valence(word)}
        if self._neutral["", pool] >= _USUAL * size:
            found |= words - self._everyday
        if pool not in self._slots:
            most = max(1, _USUAL * size)
            found = {w for w in found if self._counts[w, pool] <= most and not w.startswith(own)}
        return [(word, any(map(is_negation, words))) for word in sorted(found)]

    def trim(self) -> None:
        """ "Has good parking" teaches "has parking", where the fact is only that there is some."""
        for use in self._uses:
            if use.shape.value == "yes" and use.unit.slot not in self._slots and use.tags:
                opinions = {word for word, _ in self._opinions(use.shape, use.pool)}
                if dropped := set(_epithets(use, {word for word in opinions if valence(word)})):
                    _drop(use, dropped)

    def doubt(self) -> None:
        """Beside a verdict, a statement that does not hold it may have no opinion of its own."""
        doubted, tastes = set[Shape](), set[Shape]()
        for *uses, _ in self._sentences:
            said = (each.slot for use in uses for each in (use.unit, *use.also))
            is_apart = uses[0].shape.mark != "?" and self._slots.isdisjoint(said)
            doubted.update(
                use.shape
                for use in uses
                if is_apart and self._has_verdict(use)
                if use.frame.subject == "i" or self._is_new_beside_verdicts(use)
            )
            if not _is_of_subject(uses):
                doubted.update(use.shape for use in uses if use.unit.slot in self._slots)
            is_of_fact = uses[0].shape.mark != "?" and uses[0].unit.slot not in self._slots
            if is_of_fact and self._has_verdict(uses[0]) and _is_a_taste(uses[0]):
                tastes.add(uses[0].shape)
        doubted.update(self._toneless())
        for use in self._uses if doubted else ():
            doubt = _TASTE if use.shape in tastes else _UNFOUNDED * (use.shape in doubted)
            use.doubt = either(use.doubt, doubt)

    def _is_new_beside_verdicts(self, use: Use) -> bool:
        """Whether it has an opinion, or a word with which its slot is never said without one."""
        pool, words = use.pool, words_of(use.shape) - FUNCTION_WORDS
        can_tell = self._neutral["", pool] >= _USUAL * self._counts["", pool]
        is_new = can_tell and not all(self._neutral[word, pool] for word in words)
        return is_new or bool(self._opinions(use.shape, pool))

    def _toneless(self) -> Iterator[Shape]:
        """The rare wordings for praise or blame that have none of it: "I think"."""
        uses = [u for u in self._uses if u.unit.slot in self._slots and u.shape.value]
        counts = Counter((u.shape.value, word) for u in uses for word in words_of(u.shape))
        for shape in {use.shape for use in uses}:
            tone, words = valence(shape.value or ""), words_of(shape)
            is_usual = any(counts[shape.value, word] > _RARE for word in words - FUNCTION_WORDS)
            is_alike = tone in map(valence, words) or any(map(is_negation, words))
            yield from [shape] * (bool(tone) and not is_alike and not is_usual)

    def requirements(self) -> Iterator[tuple[Shape, Requirement]]:
        """Each such word keeps to the verdicts that writers have used it with."""
        for slot in sorted(self._slots):
            variable = Variable(Kind.VALUE, slot)
            yield from self._of_likings(variable)
            sizes = Counter(str(use.unit.situation[variable]) for use in self._uses)
            seen: dict[_Opinion, Counter[str]] = defaultdict(Counter)
            own: dict[tuple[Shape, _Opinion], set[str]] = defaultdict(set)
            for use in self._uses:
                level = str(use.unit.situation[variable])
                for opinion in self._opinions(use.shape, use.pool):
                    seen[opinion][level] += 1
                    if level and use.pool != slot:
                        own[use.shape, opinion].add(level)
            for (shape, (word, is_denied)), levels in own.items():
                rates = {level: n / sizes[level] for level, n in seen[word, is_denied].items()}
                least = _AT_HOME * max(rates.values())
                levels |= {level for level, rate in rates.items() if rate >= least}
                if sizes.keys() - levels - {""}:
                    risk = _OTHER_VERDICT if valence(word) else _UNFOUNDED
                    yield shape, Requirement(variable, risk, frozenset(levels), words=word)

    def _of_likings(self, verdict: Variable) -> Iterator[tuple[Shape, Requirement]]:
        """ "I like racing games" may have led to a "but". On its own it is a verdict."""
        levels = {str(use.unit.situation[verdict]) for use in self._uses} - {""}
        tones = {level: sum(map(valence, level.split("_"))) for level in levels}
        for use in self._uses if any(tones.values()) else ():
            first, *following = tokens_of(use.shape)[:3] or [""]
            verb = next(filter(valence, following), "")
            is_own = first == "i" and use.shape.mark == "." and use.unit.slot not in self._slots
            if verb and is_own and self._has_verdict(use):
                tone = valence(verb) * (-1 if any(map(is_negation, following)) else 1)
                others = frozenset(level for level, own in tones.items() if own * tone <= 0)
                use.doubt = max(use.doubt, _UNFOUNDED)
                required = Requirement(verdict, _OTHER_VERDICT, others, words=verb, excludes=True)
                yield use.shape, required


def _is_a_taste(opener: Use) -> bool:
    """Whether the speaker tells what they like, and has not yet named the subject."""
    subject, words = opener.unit.situation.settings.subject, tokens_of(opener.shape)
    is_named = opener.unit.slot == subject or not {"it", "this", key_of(subject)}.isdisjoint(words)
    is_felt = any(map(valence, (opener.frame.verb, *words[: opener.shape.core[0]])))
    return opener.frame.subject == "i" and is_felt and not is_named


def _is_of_subject(sentence: Sequence[Use]) -> bool:
    """ "I avoid games by that studio" gives no verdict on the game that the text is about."""
    situation = sentence[0].unit.situation
    subject = situation.settings.subject
    words = {word for use in sentence for word in tokens_of(use.shape)}
    is_named = any(word.startswith(key_of(subject)) for word in words)
    return is_named or not words.isdisjoint(_REFERRING) or not situation.facts_of(subject)


def _words(shape: Shape) -> frozenset[str]:
    """With each pair that a hyphen joins."""
    said = [word if isinstance(word, str) else " " for word in shape.words]
    triples = zip(said, said[1:], said[2:], strict=False)
    pairs = ((a, b) for a, mark, b in triples if mark == GLUE + "-" and is_glued(b))
    return words_of(shape).union(f"{plain(a)}-{plain(b)}" for a, b in pairs)


def _of_verdicts(uses: Sequence[Use]) -> Iterator[str]:
    tones: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    said = Counter((u.unit.slot, u.unit.value, u.shape) for u in uses if u.unit.facts and u.tags)
    for (slot, value, shape), count in said.items():
        core = [plain(word) for word in shape.words[slice(*shape.core)] if isinstance(word, str)]
        named = value.replace("_", " ").split()
        # A comedy is no better than a horror film.
        tone = sum(valence(w) for w in named if valence(w) and (is_adjective(w) or is_past(w)))
        tone = tone or sum(valence(word) for word in core if word not in named)
        tones[slot][value] += [max(-1, min(tone, 1))] * count
    for slot, by_value in tones.items():
        means = [sum(own) / len(own) for own in by_value.values() if len(own) > 1]
        if 1 < len(by_value) <= FEW_VALUES and means and min(means) < -0.5 < 0.5 < max(means):
            yield slot


def _epithets(use: Use, praise: set[str]) -> Iterator[int]:
    """Where such an adjective stands before a noun, in words that have the slot's whole name."""
    words, tags, names = use.shape.words, use.tags, stems(use.unit.slot)
    # In "has free wifi" for `wifi_included`, the adjective is the fact.
    if names and all(any(word.startswith(name) for word in words_of(use.shape)) for name in names):
        for at in range(1, len(words) - 1):
            is_before_noun = tags[at + 1] in NOMINAL or tags[at + 1] is Tag.ADJECTIVE
            is_alone = tags[at - 1] not in (Tag.CONJUNCTION, Tag.COMMA, Tag.ADVERB)
            is_alone &= words[at + 1] not in _EMPTY
            if words[at] in praise and tags[at] is Tag.ADJECTIVE and is_before_noun and is_alone:
                yield at


def _drop(use: Use, places: set[int]) -> None:
    kept = [at not in places for at in range(len(use.shape.words))]
    start, end = (sum(kept[:edge]) for edge in use.shape.core)
    if start < end:
        words = tuple(compress(use.shape.words, kept))
        use.shape = use.shape._replace(words=words, core=(start, end))
        use.tags = tuple(compress(use.tags, kept))
        use.junctures = (use.junctures[0], *compress(use.junctures[1:], kept))
