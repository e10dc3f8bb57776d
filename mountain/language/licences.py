"""What an input must hold before a phrase may be said of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from mountain.language.annotation import Annotation, Annotator
from mountain.language.claims import Claims
from mountain.language.delexicalise import is_placeholder
from mountain.language.naming import Naming
from mountain.language.rivals import Rivals
from mountain.language.settings import COPIED, PARAPHRASED
from mountain.language.source import TokenType, presence
from mountain.language.trends import Trends, trends_at
from mountain.language.values import inflects
from mountain.text.words import bare, plain

# A requirement is met when any one of its conditions holds; an empty one never is.
Requirement = frozenset[str]
NEVER: Requirement = frozenset()
# In a requirement: the word is one of grammar, which a text may use for reasons of its own.
LOOSE = "<loose>"

# A word seen in fewer texts than this may depend on anything that they share.
_RARE = 6


class Licences:
    def __init__(self, annotator: Annotator) -> None:
        self.wordings = annotator.wordings
        self._shared: dict[str, frozenset[str]] = {}
        # How often each cue stands beside the token that causes it, and how often at all.
        self._at_home: Counter[str] = Counter()
        self._anywhere: Counter[str] = Counter()
        self._copied: set[str] = set()
        said: Counter[tuple[TokenType, tuple[str, ...]]] = Counter()
        for annotation in annotator.sample:
            self._note_words(annotation)
            self._copied.update(t.name for t in annotation.draft.source.tokens if t.kind == COPIED)
            said.update(
                [(s.token.type, annotation.words(s)) for s in annotation.segments if s.token.facts]
            )
        self.claims = Claims(annotator)
        self.naming = Naming(said, self.wordings, self.claims.slots_with)
        self.rivals = Rivals({k: n for k, n in said.items() if k[0].kind != COPIED}, self.wordings)
        self._trends = Trends(annotator.sample)

    def requirements(self, token: TokenType, act: str, words: Sequence[str]) -> set[Requirement]:
        """What must hold for `words` to be true when they lead up to `token`."""
        needed = {self.claims.habitual(c, words, token, act) for c in self.claims.within(words)}
        for word in words:
            if not is_placeholder(word):
                needed.update(self._of_word(plain(word), token))
        if (
            _lacks_own_words(token, words)
            or self.naming.is_too_bare(token, words)
            or self.rivals.outvoting(token, words)
            or self.rivals.lacks_its_marker(token, words)
        ):
            needed.add(NEVER)
        return needed

    def is_rare(self, word: str) -> bool:
        return not is_placeholder(word) and self.wordings.count(plain(word)) < 3

    def _note_words(self, annotation: Annotation) -> None:
        source, cues = annotation.draft.source, self.wordings.cues
        setting = frozenset(condition for condition in source.conditions if condition[0] in "({")
        for previous, segment in annotation.steps():
            beside = (segment.token.name, previous.name if previous else "")
            for word in map(plain, annotation.words(segment)):
                if word in cues:
                    self._anywhere[word] += 1
                    self._at_home[word] += not cues[word].causes.isdisjoint(beside)
                elif 0 < self.wordings.count(word) < _RARE:
                    here = setting.union(trends_at(source, segment.token))
                    self._shared[word] = self._shared.get(word, here) & here

    def _of_word(self, word: str, token: TokenType) -> Iterator[Requirement]:
        yield from self._trends.between_slots(token.name, word)
        # A word that the value cannot do without asserts the value, and no trend.
        if token.kind == PARAPHRASED and self.naming.share(word, token.key) < 0.8:
            yield from self._trends.between_groups(word)
        if cue := self.wordings.cues.get(word):
            yield self._of_cue(word, cue.causes, token)
        else:
            yield from (frozenset((condition,)) for condition in self._shared.get(word, ()))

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
        if not worded and self.naming.share(word, token.key) >= 0.5:
            widened.add(token.key)
        return causes | widened


def _lacks_own_words(token: TokenType, words: Sequence[str]) -> bool:
    """Where texts use a value's own words, a paraphrase is a needless risk: it may say less."""
    own = (is_placeholder(word) or inflects(bare(word), token.value) for word in words)
    return token.copies and not any(own)
