"""A text as sentences of words, with a site in place of each value that it holds."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mountain.language.matching import Matcher, Site
from mountain.language.predicates import Kind, Variable
from mountain.language.sampling import spread
from mountain.language.settings import Settings
from mountain.language.source import Source
from mountain.text.english import (
    AUXILIARIES,
    FEMININE,
    FUNCTION_WORDS,
    GENDERED,
    PREPOSITIONS,
    is_noun_like,
    masculine,
)
from mountain.text.juncture import Juncture
from mountain.text.lexicon import Tag, is_counted, may_be_name
from mountain.text.words import COMMA, GLUE, LINE_BREAK, STOPS, bare, is_glued, plain, split
from mountain.values.style import INFLECTED

# A capital is a slip where the word is this many times commoner without it.
_STRAY_CAPITAL = 3
_MOST_LEARNED = 3000
# A longer word before a full stop is no abbreviation.
_LONGEST_ABBREVIATION = 4
_CLOSERS = frozenset("\"'”’»)]")
# The last word of each, and how many words it is cut into.
_CLITICS = {"n't": 1, "'s": 1} | {GLUE + ending: 2 for ending in ("m", "re", "ve", "ll", "d")}
_HOSTS = frozenset(("i", "you", "we", "they", "it", "he", "she", "that", "there", "here", "what"))
_SHORT_WORD = re.compile(
    rf"(?<![\w'’])([^\W\d]{{1,{_LONGEST_ABBREVIATION}}})\b(\.?)(?=( ?\w+|.?.?))"
)


@dataclass(eq=False, slots=True)
class Draft:
    """`words[i]` stands at `spans[i]` of the text. A site is one word there, unless inflected.

    Each of `sentences` is (start, stop, end): its words, and then its closing marks.
    """

    source: Source
    text: str
    words: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    sites: dict[int, Site] = field(default_factory=dict)
    sentences: list[tuple[int, int, int]] = field(default_factory=list)
    # Of English prose: each word's part of speech, and the juncture before it.
    tags: list[Tag] = field(default_factory=list)
    junctures: list[Juncture] = field(default_factory=list)
    # Where a statement has no likely parse: "is a a pub", "it is is near".
    misfits: set[int] = field(default_factory=set)

    def extent(self, position: int) -> range:
        """The words of the site at `position`."""
        end = position + 1
        while end < len(self.words) and self.spans[end][0] < self.sites[position].end:
            end += 1
        return range(position, end)

    def taken(self, cores: Iterable[range] = ()) -> set[int]:
        """The positions of its sites' words, and of these cores'."""
        return {at for own in (*map(self.extent, self.sites), *cores) for at in own}

    def is_hole(self, position: int) -> bool:
        return position in self.sites and self.sites[position].aspect != INFLECTED


class Delexicaliser:
    def __init__(
        self, examples: Sequence[tuple[Source, str]], settings: Settings, language: str
    ) -> None:
        self._settings = settings
        self._english = language == "en"
        self._matcher = Matcher(settings, language)
        sample = spread(examples, _MOST_LEARNED)
        self._matcher.learn(sample)
        self._abbreviations = _abbreviations([text for _, text in sample])
        self._agreeing = {word: rule.words[0] for rule in settings.agreement for word in rule.words}
        self._inside: dict[str, Counter[str]] = defaultdict(Counter)

    def draft(self, source: Source, text: str) -> Draft:
        draft = Draft(source, text)
        position = 0
        for site in self._matcher.sites(source, text):
            self._add(draft, position, site.start)
            if self._english and self._settings.titles and not site.aspect:
                _take_article(draft, site)
            draft.sites[len(draft.words)] = site
            if site.aspect == INFLECTED:
                self._add(draft, site.start, site.end)
            else:
                glued = site.start and not text[site.start - 1].isspace()
                # Writing joins "%" to its number, and would so join any other unit.
                glued = glued and not (self._english and text[site.start] == "%")
                draft.words.append(GLUE * bool(glued) + "{}")
                draft.spans.append((site.start, site.end))
            position = site.end
            if text[position - 1] == "." and _opens_sentence(text[position : position + 3]):
                # "Acme Inc." has lent its stop to the sentence.
                draft.words.append(GLUE + ".")
                draft.spans.append((position, position))
        self._add(draft, position, len(text))
        self._find_sentences(draft)
        return draft

    def _add(self, draft: Draft, start: int, end: int) -> None:
        for word, first, last in split(draft.text, start, end):
            if word == GLUE + "." and self._abbreviates(draft, last):
                # As part of its word, the stop brings no capital after it.
                draft.words[-1] += "."
                draft.spans[-1] = draft.spans[-1][0], last
                continue
            draft.words.append(word if bare(word) != LINE_BREAK else LINE_BREAK)
            draft.spans.append((first, last))
            if self._english and word in _CLITICS:
                _contract(draft)

    def _abbreviates(self, draft: Draft, end: int) -> bool:
        is_known = bool(draft.words) and bare(draft.words[-1]) in self._abbreviations
        return is_known and draft.text[end : end + 1] == " " and bool(draft.text[end:].strip())

    def _find_sentences(self, draft: Draft) -> None:
        words, start, position = draft.words, 0, 0
        while position < len(words):
            end = position + 1
            if bare(words[position]) in STOPS:
                while end < len(words) and is_glued(words[end]) and _is_closing(words[end]):
                    end += 1
                if self._ends_sentence(draft, position, end):
                    while end < len(words) and words[end] == LINE_BREAK:
                        end += 1
                    draft.sentences += [(start, position, end)] if position > start else []
                    start = end
            position = end
        if start < len(words):
            draft.sentences.append((start, len(words), len(words)))

    def _ends_sentence(self, draft: Draft, position: int, end: int) -> bool:
        words = draft.words
        if end == len(words) or not bare(words[position]).isascii() or words[end] == LINE_BREAK:
            return True
        if is_glued(words[end]):
            # Not in "example.com"; but a writer may forget the space before a capital.
            return bare(words[end]).istitle() and len(words[position - 1]) > 2 < len(words[end])
        return True

    def learn_case(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            for start, stop, _ in draft.sentences:
                for before, word in zip(
                    draft.words[start:stop], draft.words[start + 1 : stop], strict=False
                ):
                    if before != LINE_BREAK and (word[0] != GLUE or before == GLUE + "-"):
                        self._inside[plain(word)][bare(word)] += 1

    def _is_slip(self, words: Sequence[str], position: int) -> bool:
        """A capital that most writers do without, and that no neighbour makes part of a name."""
        word, before, after = words[position], words[position - 1], words[position + 1 :][:1]
        if len(word) < 2 or not word.istitle() or word.startswith(("I'", "I’", "May")):
            return False
        if word.lower() in PREPOSITIONS:
            return before.islower() and not any(each.istitle() for each in after)
        if word.lower() in FUNCTION_WORDS - {"the"} and before == COMMA:
            return True
        in_name = before == LINE_BREAK or any(
            each.istitle() and not self._is_rare(each) for each in (before, *after)
        )
        # An article has many names that its record lacks, and a title may have initials.
        may_name = self._settings.titles and bool(self._settings.subject or word[0] == GLUE)
        return self._is_rare(word) and not (in_name or may_name)

    def _is_rare(self, capital: str) -> bool:
        usual, word = self._inside.get(plain(capital)), bare(capital)
        return usual is not None and usual[word.lower()] > _STRAY_CAPITAL * usual[word]

    def _starts_a_name(self, draft: Draft, start: int) -> bool:
        """Whether a first word is "Jo", or the "Dune" of "Dune Walk": never small in a sentence."""
        word, following = draft.words[start].lower(), "".join(draft.words[start + 1 : start + 2])
        is_open = self._english and word.isalpha() and word not in FUNCTION_WORDS
        is_titled = following.isalpha() and following.istitle() and len(following) > 1
        is_titled &= start + 1 not in draft.sites
        if not is_open or word in self._inside:
            return False
        return is_titled or not self._settings.ordered and may_be_name(draft.words[start])

    def respell(self, draft: Draft) -> None:
        """A sentence's first word loses its capital, and words that finishing restores are one."""
        words = draft.words
        for start, _, _ in draft.sentences:
            word = words[start] = bare(words[start])
            if word[1:] == word[1:].lower() and not self._starts_a_name(draft, start):
                usual = self._inside.get(word.casefold())
                if not usual or usual[word.lower()] >= usual[word] or not usual[word]:
                    words[start] = word[0].lower() + word[1:]
        genders = {each[Variable(Kind.GENDER)] for each in draft.source.situations}
        for position, word in enumerate(words):
            if self._english and genders == {"female"} and word in GENDERED:
                # One set of phrases serves both. A man in a woman's text becomes the other pronoun.
                following = plain(words[position + 1]) if position + 1 < len(words) else ""
                before = plain(words[position - 1]) if position else ""
                words[position] = FEMININE.get(word) or masculine(word, following, before)
            elif self._english and word == GLUE + "and" and position - 1 in draft.sites:
                words[position] = "and"  # Its writer forgot the space.
            elif self._english and word == "an":
                words[position] = "a"
            elif self._english and position not in draft.sites and self._is_slip(words, position):
                words[position] = word.lower()
            elif self._agreeing:
                words[position] = self._agreeing.get(word, word)


def _contract(draft: Draft) -> None:
    """A tokenised text has "do n't" and "i 'm", which are one word each to a reader."""
    size = _CLITICS[draft.words[-1]]
    host, *clitic = draft.words[-size - 1 :]
    is_word = host.lower() in _HOSTS if size > 1 or clitic == ["'s"] else host.isalpha()
    if is_word and len(clitic) == size and (size == 1 or clitic[0] == "'"):
        draft.words[-size - 1 :] = [host + "".join(map(bare, clitic))]
        draft.spans[-size - 1 :] = [(draft.spans[-size - 1][0], draft.spans[-1][1])]


def _take_article(draft: Draft, site: Site) -> None:
    """ "The" before a title is the title's own, unless a noun follows: "the Apollo 8 crew"."""
    following = re.match(r" ([A-Za-z]+)", draft.text[site.end : site.end + 30])
    before = plain(draft.words[-1]) if draft.words else ""
    if draft.text.startswith("-", site.end):
        return  # "The 24-metre dam".
    noun = following[1].lower() if following else ""
    if before == "the" and not (is_noun_like(noun) or noun.endswith("ing") and is_counted(noun)):
        site.has_article = True
        del draft.words[-1], draft.spans[-1]
    elif before in PREPOSITIONS or before in AUXILIARIES or not before or before in STOPS:
        site.has_article = False


def _is_closing(word: str) -> bool:
    return bare(word) in STOPS or bare(word) in _CLOSERS


def _opens_sentence(following: str) -> bool:
    return not following or (following[0].isspace() and following.strip()[:1].isupper())


def _abbreviations(texts: Sequence[str]) -> frozenset[str]:
    """Short words that never go without a stop, and seldom end a text (Kiss and Strunk 2006)."""
    inside: Counter[str] = Counter()
    others: Counter[str] = Counter()
    small = {word for text in texts for word in text.split() if word.islower()}
    for text in texts:
        for word, stop, following in _SHORT_WORD.findall(text):
            # A capital on a word that is small elsewhere starts a sentence: "Done. Your".
            first = following.strip()
            goes_on = stop and first and not (first.istitle() and first.lower() in small)
            if goes_on and (word.istitle() or not first[0].isupper()):
                inside[word] += 1
            else:
                others[word] += 1
    return frozenset(word for word, count in inside.items() if count > 2 * others[word])
