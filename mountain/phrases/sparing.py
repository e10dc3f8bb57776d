"""For corpora whose texts say far more than their inputs: keeping only the words a fact needs.

There a phrase can be common and still be a claim of its own ("a former professional"). So a phrase
may hold only the commonest words of the language, and words that label its slot.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from mountain.language.delexicalise import is_placeholder
from mountain.language.settings import Settings
from mountain.language.source import END, START, name_of
from mountain.language.wordings import Wordings
from mountain.phrases.extraction import Counts, Evidence, PhraseKey, Words
from mountain.phrases.table import brackets
from mountain.text.words import GLUE, plain

_LEAST_USES = 3
# A phrase without a label must be this common on its link, or it may be any passing mention.
_PATTERN_USES, _PATTERN_SHARE = 8, 0.2
# Of the commonest phrase of a link.
_LEAST_SHARE = 0.3
_CLOSE = f"{GLUE})"


class Sparing:
    def __init__(
        self, evidence: dict[PhraseKey, Evidence], wordings: Wordings, settings: Settings
    ) -> None:
        """Phrases that are derived from others are added to `evidence`."""
        self._evidence = evidence
        self._wordings = wordings
        self._subject = name_of(settings.subject)
        uses: dict[str, Counter[str]] = defaultdict(Counter)
        totals: Counter[str] = Counter()
        openers: Counter[str] = Counter()
        for (name, words), seen in evidence.items():
            totals[name] += seen.uses
            for word in _own_words(words):
                uses[word][name] += seen.uses
            if words and any(link.startswith(END) for link in seen.links):
                openers[words[0]] += seen.uses
        self._pronoun = max(openers, key=openers.__getitem__, default="")
        # Other openings ("In 1999", "At the") lead to a main clause that is not in the input.
        self._openers = {self._pronoun, *(rule.words[0] for rule in settings.agreement[:2])}
        self._labels = {
            (name, word)
            for word, counts in uses.items()
            for name, count in counts.items()
            if word.isalpha()
            and not wordings.is_grammar(word)
            and count >= max(_LEAST_USES, 0.04 * totals[name])
            and count / totals[name] >= 2.5 * counts.total() / totals.total()
        }
        self._plain_forms = {f: rule.words[0] for rule in settings.agreement for _, f in rule.forms}
        self._padding = self._optional_words()
        self._tailed = {name for name, words in evidence if any(map(is_placeholder, words[:-1]))}

    def kept(self, counted: Counts) -> Counts:
        kept: Counts = defaultdict(Counter)
        for (name, link, value), counts in self._trimmed(counted).items():
            safe = {
                words: n for words, n in counts.items() if self._is_safe(name, link, words, counts)
            }
            # "Made his debut for" says more than "played for" does.
            sizes = {words: sum(len(w) > 3 for w in _own_words(words)) or 1 for words in safe}
            safe = {words: n for words, n in safe.items() if sizes[words] == min(sizes.values())}
            least = _LEAST_SHARE * max(safe.values(), default=0)
            kept[name, link, value].update({words: n for words, n in safe.items() if n >= least})
        self._restrict(kept)
        self._share_predicates(kept)
        return kept

    def _restrict(self, kept: Counts) -> None:
        """A label such as "son" or "player" fits only the kinds of input that it was seen with."""
        seen_with: dict[tuple[str, str], set[frozenset[str]]] = defaultdict(set)
        for (name, words), evidence in self._evidence.items():
            for word in _own_words(words):
                seen_with[name, word] |= evidence.settings
        everywhere = frozenset.intersection(*set().union(*seen_with.values()) or [frozenset()])
        for name, words in {
            (name, words) for (name, _, _), found in kept.items() for words in found
        }:
            evidence = self._evidence[name, words]
            needed = {
                frozenset((condition,))
                for word in _own_words(words)
                if not self._wordings.is_grammar(word)
                for condition in frozenset.intersection(*seen_with[name, word]) - everywhere
            }
            if name in self._tailed:
                tails = (
                    e for (n, w), e in self._evidence.items() if (n, w[-1:]) == (name, words[-1:])
                )
                needed.add(frozenset(value for other in tails for value in other.values))
            evidence.requires = evidence.requires | needed

    def _trimmed(self, counted: Counts) -> Counts:
        """Each phrase counted as what is left without its modifiers."""
        trimmed: Counts = defaultdict(Counter)
        for key, counts in counted.items():
            for words, count in counts.items():
                bare = tuple(word for word in words if plain(word) not in self._padding)
                # "Was a" is only "is a" in agreement.
                plain_form = tuple(self._plain_forms.get(word, word) for word in bare)
                usual = self._evidence.get((key[0], plain_form))
                bare = plain_form if usual and usual.uses >= _PATTERN_USES else bare
                known = self._evidence.get((key[0], bare))
                trimmed[key][bare if known and known.uses >= _LEAST_USES else words] += count
        return trimmed

    def _is_safe(self, name: str, link: str, words: Words, counts: Counter[Words]) -> bool:
        own = _own_words(words)
        if not words:
            return True
        if name == END:
            # A bracket that follows the subject leaves the verb still to come.
            return len(words) == 1 and link != self._subject
        # "He joined {value}" is a clause; "his father {value}" is not.
        least = 2 if words[0] == self._pronoun else 3
        labels = [word for word in own if (name, word) in self._labels]
        if (
            any(word not in labels and not self._wordings.is_grammar(word) for word in own)
            or any(word in self._padding for word in own)
            or (link.startswith(END) and (words[0] not in self._openers or len(own) < least))
            or bool(own) == link.startswith(START)
            or (name == self._subject) != link.startswith(START)
            or name == link
            or (name in self._tailed and is_placeholder(words[-1]))
        ):
            return False
        if link.startswith(START):
            return True
        if labels:
            return counts[words] > 1 and self._evidence[name, words].uses >= _LEAST_USES
        return counts[words] >= max(_PATTERN_USES, _PATTERN_SHARE * counts.total())

    def _share_predicates(self, kept: Counts) -> None:
        """What follows the pronoun, the subject or its bracket can follow the others."""
        bracketed = {
            name
            for (name, _, _), counts in kept.items()
            for words in counts
            if any(depth + brackets(words) for depth in self._evidence[name, words].usual_depths)
        }
        later = {link for _, link, _ in kept if link.startswith(END)}
        for name, value, words, evidence in list(self._predicates(kept)):
            leads = [((), self._subject), *(((_CLOSE,), link) for link in sorted(bracketed))]
            leads += [((self._pronoun,), link) for link in sorted(later)]
            for lead, link in leads:
                self._evidence.setdefault(
                    (name, lead + words),
                    replace(evidence, after=Counter(), depths=Counter([-brackets(lead)])),
                )
                counts = kept[name, link, value]
                counts[lead + words] = counts[lead + words] or _LEAST_USES

    def _predicates(self, kept: Counts) -> Iterator[tuple[str, str, Words, Evidence]]:
        for (name, link, value), counts in kept.items():
            for words in counts:
                evidence = self._evidence[name, words]
                leads = (_CLOSE, self._pronoun) if link.startswith(END) else (_CLOSE,)
                if len(words) > 2 and words[0] in leads:
                    yield name, value, words[1:], evidence

    def _optional_words(self) -> set[str]:
        """Words that phrases often do just as well without."""
        with_word: Counter[str] = Counter()
        droppable: Counter[str] = Counter()
        for (name, words), seen in self._evidence.items():
            for index, word in enumerate(
                takewhile(lambda w: not is_placeholder(w), map(plain, words))
            ):
                if word.isalpha() and not self._wordings.is_grammar(word) and seen.uses > 1:
                    without = self._evidence.get((name, words[:index] + words[index + 1 :]))
                    with_word[word] += seen.uses
                    droppable[word] += seen.uses * bool(without and 4 * without.uses >= seen.uses)
        return {word for word, count in droppable.items() if count >= 0.5 * with_word[word]}


def _own_words(words: Words) -> list[str]:
    return [plain(word) for word in words if not is_placeholder(word)]
