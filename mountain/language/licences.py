"""What an input must hold before a phrase may be said of it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from mountain.language.annotation import Annotation, Annotator
from mountain.language.comparisons import VERSUS
from mountain.language.delexicalise import is_placeholder
from mountain.language.rivals import Rivals
from mountain.language.settings import COPIED, OPTIONAL, PARAPHRASED
from mountain.language.source import (
    END,
    MARKERS,
    Token,
    TokenType,
    is_presence,
    name_of,
    normal,
    presence,
)
from mountain.language.values import fold, inflects
from mountain.meaning import Fact
from mountain.text.words import bare, is_glued, plain

# A requirement is met when any one of its conditions holds; an empty one never is.
Requirement = frozenset[str]

# In a requirement: the word is one of grammar, which a text may use for reasons of its own.
LOOSE = "<loose>"

_LONGEST_VALUE = 6
# A word seen in fewer texts than this may depend on anything that they share.
_RARE = 6


@dataclass(frozen=True, slots=True)
class Claim:
    """`words[start:end]` state something of their own: a known value, a number or a name."""

    start: int
    end: int
    fact: Fact | None


class Licences:
    def __init__(self, annotator: Annotator) -> None:
        self._settings = annotator.settings
        self.wordings = annotator.wordings
        self._names_have_capitals = not annotator.speller.capitalises_nouns
        self._shared: dict[str, frozenset[str]] = {}
        self._ways: dict[tuple[str, str], dict[tuple[str, ...], set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )
        self._at_home: Counter[str] = Counter()
        self._anywhere: Counter[str] = Counter()
        self._told: dict[str, Counter[bool]] = defaultdict(Counter)
        self._copied: set[str] = set()
        values: dict[str, dict[str, Fact]] = defaultdict(dict)
        seen: Counter[tuple[TokenType, tuple[str, ...]]] = Counter()
        for annotation in annotator.sample:
            source = annotation.draft.source
            for token in source.tokens:
                if token.kind == COPIED:
                    self._copied.add(token.name)
                for fact, value in zip(token.facts, token.values, strict=False):
                    values[fact.slot].setdefault(value, fact)
            setting = frozenset(
                c for c in source.conditions if not is_presence(c) and VERSUS not in c
            )
            self._note_comparisons(annotation)
            for previous, segment in annotation.steps():
                token, words = segment.token, annotation.words(segment)
                here = source.throughout.get(token.group)
                self._note_words(words, previous, token, setting, here)
                if token.facts:
                    seen[token.type, words] += 1
        self._said_with: dict[str, Counter[str]] = defaultdict(Counter)
        for (kind, words), times in seen.items():
            self._said_with[kind.key].update(dict.fromkeys(["", *map(plain, words)], times))
            for key in {kind.key, _reworded(kind)}:
                self._told[key][self.names_its_slot(kind, words)] += times
        reworded = {key: times for key, times in seen.items() if key[0].kind != COPIED}
        self.rivals = Rivals(reworded, self.wordings)
        self._slots_with: dict[str, set[str]] = defaultdict(set)
        for slot, found in values.items():
            for value in found:
                self._slots_with[normal(value)].add(name_of(slot))
        self._values = self._telling_values(values)
        # Most words start no value, and need no look ahead.
        self._reach = {
            value[:length]: _LONGEST_VALUE
            for value in self._values
            for length in (1, 2, 3)
            if length == 3 or not value[: length + 1].isalnum() or not value.isascii()
        }

    def requirements(self, token: TokenType, act: str, words: Sequence[str]) -> set[Requirement]:
        """What must hold for `words` to be true when they lead up to `token`."""
        needed = set()
        for word in words:
            if is_placeholder(word):
                continue
            for slots, ways in self._ways.get((token.name, plain(word)), {}).items():
                # Seen both above and below, a word says neither.
                if not {f"{VERSUS.join(slots)}:{way}" for way in ("up", "down")} <= ways:
                    needed.add(frozenset(ways))
            if cue := self.wordings.cues.get(plain(word)):
                needed.add(self._of_cue(plain(word), cue.causes, token))
            else:
                needed |= {frozenset((c,)) for c in self._shared.get(plain(word), ())}
        for claim in self.claims(words):
            needed.add(self.habitual(token, act, words[claim.start : claim.end], claim))
        if (
            self._is_too_bare(token, words)
            or _lacks_own_words(token, words)
            or self.rivals.outvoting(token, words)
            or self.rivals.lacks_its_marker(token, words)
        ):
            needed.add(frozenset())
        return needed

    def claims(self, words: Sequence[str]) -> Iterator[Claim]:
        position = 0
        while position < len(words):
            claim, text = None, ""
            reach = self._reach.get(fold(plain(words[position]))[:3], 1)
            for end, word in enumerate(words[position : position + reach], position + 1):
                text += bare(word) if is_glued(word) or not text else f" {word}"
                if fact := self._values.get(fold(text)):
                    claim = Claim(position, end, fact)
            word = bare(words[position])
            if not claim and not is_placeholder(word) and self._is_number_or_name(word):
                claim = Claim(position, position + 1, None)
            if claim:
                yield claim
            position = claim.end if claim else position + 1

    def habitual(
        self, token: TokenType, act: str, words: Sequence[str], claim: Claim
    ) -> Requirement:
        """The conditions of which these words are a fixed part, like "5" in "out of 5"."""
        wordings = self.wordings
        found = set()
        for condition in (token.key, act):
            # One text that repeats its own value must not make that value a habit.
            least = 3 if claim.fact and (token.kind == COPIED or condition == act) else 1
            least = max(least, (wordings.examples(condition) + 1) // 2)
            if all(wordings.together(plain(word), condition) >= least for word in words):
                found.add(condition)
        return frozenset(found)

    def names_its_slot(self, token: TokenType, words: Sequence[str]) -> bool:
        """Whether some word shows which slot the value belongs to."""
        own = (token.name, token.key, name_of(token.slot))
        cues = (self.wordings.cues.get(plain(word)) for word in words)
        if token.kind != COPIED and any(
            self.wordings.only_with(plain(w), token.key) for w in words
        ):
            return True
        return any(cue and not cue.is_general and not cue.causes.isdisjoint(own) for cue in cues)

    def also_said_of(self, value: str) -> set[str]:
        """The names of the tokens of which this word is a value or a wording."""
        return self._slots_with[value] | {
            key.partition("=")[0]
            for key, said in self._said_with.items()
            if "=" in key and said[value] >= max(2, said[""] / 50)
        }

    def _is_too_bare(self, token: TokenType, words: Sequence[str]) -> bool:
        """A bare "high" says nothing, where texts nearly always add what is high."""
        told = self._told[token.key]
        told = told if told.total() >= _RARE else self._told[_reworded(token)]
        usually_told = token.kind != OPTIONAL and told[True] >= max(5, 0.8 * told.total())
        ambiguous = (
            token.kind == PARAPHRASED and len(self._slots_with[token.key.partition("}=")[2]]) > 1
        )
        return (usually_told or ambiguous) and not self.names_its_slot(token, words)

    def is_rare(self, word: str) -> bool:
        return not is_placeholder(word) and self.wordings.count(plain(word)) < 3

    def _note_comparisons(self, annotation: Annotation) -> None:
        """A sentence with compared values may say which is greater, in any of its words."""
        for condition in [c for c in annotation.draft.source.conditions if VERSUS in c]:
            slots = condition.rpartition(":")[0].split(VERSUS)
            for _, run in groupby(annotation.segments, key=lambda s: s.token.name == END):
                sentence = list(run)
                if any(fact.slot in slots for s in sentence for fact in s.token.facts):
                    for segment in sentence:
                        for word in map(plain, annotation.words(segment)):
                            self._ways[segment.token.name, word][tuple(slots)].add(condition)

    def _note_words(
        self,
        words: Sequence[str],
        previous: Token | None,
        token: Token,
        setting: frozenset[str],
        in_group: frozenset[str] | None,
    ) -> None:
        for word in map(plain, words):
            if cue := self.wordings.cues.get(word):
                self._anywhere[word] += 1
                self._at_home[word] += token.name in cue.causes or bool(
                    previous and previous.name in cue.causes
                )
            elif 0 < self.wordings.count(word) < _RARE:
                here = setting.union(c for c in in_group or () if c[0] not in "{*")
                self._shared[word] = self._shared.get(word, here) & here

    def _of_cue(self, word: str, causes: frozenset[str], token: TokenType) -> Requirement:
        worded = {cause.partition("}")[0] for cause in causes - self._copied if cause[0] != "("}
        of_an_act = any(cause[0] == "(" for cause in causes)
        if worded and not of_an_act and len(worded) <= 2:
            return causes
        # Without its value, a word of a copied slot states nothing.
        widened = {LOOSE}
        if of_an_act or len(causes) > 1 or self._at_home[word] < 0.7 * self._anywhere[word]:
            # A word that roams ("it", once there is a name) only needs its slot to be present.
            widened.update(map(presence, causes & self._copied))
        usual = self._said_with[token.key]
        if not worded and usual[word] >= max(2, usual[""] / 2):
            widened.add(token.key)
        return causes | widened

    def _is_number_or_name(self, word: str) -> bool:
        if any(character.isdigit() for character in word):
            return True
        if not (self._names_have_capitals and word[0].isupper() and len(word) > 1):
            return False
        return self._settings.sparing or self.wordings.count(word.casefold()) < 2

    def _telling_values(self, values: dict[str, dict[str, Fact]]) -> dict[str, Fact]:
        """A value's own words always count as saying it, however often texts use them anyway."""
        return {
            fold(value): fact
            for facts in values.values()
            for value, fact in facts.items()
            if normal(value) not in MARKERS
            and (len(value) > 2 or self._settings.ordered or value.isdigit())
            # A slot with one value distinguishes nothing, if texts use that word without it.
            and (len(facts) > 1 or self.wordings.count(fold(value)) < 3)
        }


def _reworded(token: TokenType) -> str:
    """A rare value's wordings are judged with those of all values that are not copied."""
    return token.key if token.copies or token.kind == OPTIONAL else "*"


def _lacks_own_words(token: TokenType, words: Sequence[str]) -> bool:
    """Where texts use a value's own words, a paraphrase is a needless risk: it may say less."""
    value = token.key.partition("}=")[2]
    return token.copies and not any(is_placeholder(w) or inflects(bare(w), value) for w in words)
