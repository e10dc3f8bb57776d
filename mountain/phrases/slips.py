"""English that a few writers have, where the others show how it should go. It is not learned."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from mountain.language.holes import Hole, Word
from mountain.language.predicates import either
from mountain.phrases.phrase import SAME, Shape, tokens_of
from mountain.phrases.uses import Use
from mountain.text.english import (
    AUXILIARIES,
    FUNCTION_WORDS,
    GENDERED,
    PREPOSITIONS,
    PRONOUNS,
    is_negation,
    plural,
    singular,
)
from mountain.text.juncture import Awaits, Juncture
from mountain.text.lexicon import (
    FINITE,
    NOMINAL,
    Tag,
    is_adjective,
    is_counted,
    is_mostly_present,
    is_past,
    is_present,
    readings,
)
from mountain.text.properties import is_state
from mountain.text.words import COMMA, GLUE, is_glued
from mountain.values.style import NUMBER, PLURAL, TEXT

# The right way must be this many times as common as the slip, and have this many uses.
_OUTVOTED, _ENOUGH = 4, 8
# What has more uses than this is meant, however it is parsed.
_RARE = 2
# A kind of complement has this doubt if its verb has this many times as many uses in all.
_UNUSUAL, _SELDOM = 0.16, 15
# Where "it" is this many times as common, "he" is said of a thing.
_OF_THINGS = 50
# These take an infinitive or a person, however seldom one corpus shows it.
_CATENATIVES = frozenset(("like", "love", "want", "need", "try", "plan", "get", "help", "let"))
_NO_MODIFIERS = frozenset(("into", "of", "with", "from", "is", "are"))
_NOMINATIVES = ("I", "i", "we", "he", "she", "they")
_NEVER_TWICE = FUNCTION_WORDS - {"that", "had"}
_NEVER_OWNED = PREPOSITIONS | {"a", "the", "all", "not", "also"}
_OF_TWO = frozenset(("both", "neither"))
_GLUED = Hole(glued=True)
_SHORTEST_MISSPELT, _LIKELY = 5, 0.5
_STARTS_CLAUSE = (Tag.SUBJECT, Tag.PRONOUN, Tag.DETERMINER)

# What a writer had to choose about, and whether they chose as grammar usually has it.
_Choice = tuple[tuple[object, ...], bool]


def reject(uses: Sequence[Use], is_careful: bool) -> int:
    """Returns the number of phrases that have a slip."""
    alike: dict[tuple[object, ...], list[Use]] = defaultdict(list)
    for use in uses:
        if use.tags:
            value = use.unit.value in ("1", "-1"), is_adjective(use.unit.value)
            alike[use.shape, use.tags, use.junctures, value].append(use)
    shapes: Counter[Shape] = Counter()
    words: Counter[tuple[str, Word]] = Counter()
    votes: Counter[_Choice] = Counter()
    choices = []
    for own in alike.values():
        shape = own[0].shape
        choices.append([*_articles(own[0]), *_modifiers(own[0]), *_typing(own[0])])
        votes.update(dict.fromkeys(choices[-1], len(own)))
        words.update({(shape.key, word): len(own) for word in shape.words})
        shapes[shape] += len(own)
    compounds = {(s.key, *pair) for s in shapes for pair in pairwise(s.words)}
    pronouns = Counter(
        word in GENDERED for use in uses for word in use.shape.words[:1] if word in PRONOUNS
    )
    is_of_things = pronouns[False] > _OF_THINGS * (pronouns[True] + 1) and not uses[0].unit.subject
    undenied = set(_lost_negations(shapes))
    misspelt = set() if is_careful else set(_misspelt(words))
    caught = set()
    for own, made in zip(alike.values(), choices, strict=True):
        use, key = own[0], own[0].shape.key
        is_slip = any(
            not is_usual and votes[what, True] >= max(_ENOUGH, _OUTVOTED * votes[what, False])
            for what, is_usual in made
        )
        is_slip |= any(a == b and a in _NEVER_TWICE for a, b in pairwise(use.shape.words))
        is_slip |= shapes[use.shape] == 1 and _lost_its_noun(use)
        is_slip |= _lost_a_space(use) and _OUTVOTED * words[key, _GLUED] < words[key, Hole()]
        is_slip |= is_of_things and not GENDERED.keys().isdisjoint(use.shape.words)
        is_slip |= _misplaces_its_subject(use) or _lost_its_participle(use)
        is_slip |= any(_runs_on(use)) or _lost_its_apostrophe(use) or _gained_one(use)
        is_slip |= (key, _lost_plural(use)) in words
        is_slip |= use.shape in undenied or _tells_other_steps(use)
        is_slip |= any((key, word) in misspelt for word in use.shape.words)
        is_slip |= any((key, *pair) in compounds for pair in _singular_compounds(use))
        is_slip |= _disagrees_with_one(use)
        is_slip |= shapes[use.shape] <= _RARE and (_misasks(use) or _has_two_verbs(use))
        if is_slip or not is_careful and any(each(use) for each in _OF_THE_CARELESS):
            caught.add(use.shape)
            for each in own:
                each.is_sound = False
    return len(caught)


def restore_articles(uses: Sequence[Use]) -> None:
    """ "Ticket costs $5" gets the "the" that this subject has at least as often."""
    found = {use: at for use in uses if (at := _subject_noun(use)) is not None}
    votes = Counter((use.shape.words[at], _is_bare(use, at)) for use, at in found.items())
    for use, at in found.items():
        shape, noun = use.shape, use.shape.words[at]
        start = max(place for place in range(at + 1) if not use.junctures[place].in_noun_phrase)
        is_first = {Tag.COMMA, Tag.CONJUNCTION}.issuperset(use.tags[:start])
        if is_first and _is_bare(use, at) and votes[noun, False] >= votes[noun, True]:
            is_inside = shape.value is not None and shape.core[0] < start
            core = shape.core[0] + (not is_inside), shape.core[1] + 1
            words = (*shape.words[:start], "the", *shape.words[start:])
            use.shape = shape._replace(words=words, core=core)
            use.tags = (*use.tags[:start], Tag.DETERMINER, *use.tags[start:])
            within = [Juncture(Awaits.NOUN_AFTER_THE, use.junctures[at + 1].verbs)]
            use.junctures = (
                *use.junctures[: start + 1],
                *within * (at + 1 - start),
                *use.junctures[at + 1 :],
            )


def mark_neighbours(sentences: Iterable[Sequence[Use]]) -> None:
    for sentence in sentences:
        if any(not use.is_sound or use.doubt > _LIKELY for use in sentence):
            for use in sentence:
                use.is_by_a_slip = True


def doubt_comma_splices(sentences: Iterable[Sequence[Use]]) -> None:
    """A careful writer's may be all that there is: "There's a bus at 9, it costs $5"."""
    for *uses, _ in sentences:
        for at, use in enumerate(uses):
            is_of_pronoun = use.tags and use.shape.words[1:2] in (("it",), ("they",))
            if is_of_pronoun and not any("and" in each.shape.words for each in uses[at:]):
                use.doubt = either(use.doubt, _UNUSUAL * _is_comma_splice(use))


def doubt_complements(uses: Sequence[Use]) -> None:
    """ "Confirm to book", "confirm me this": its many other texts never use the verb so."""
    shapes = Counter(use.shape for use in uses)
    counts: Counter[str] = Counter()
    unusual: Counter[tuple[str, str]] = Counter()
    for shape, count in shapes.items():
        counts.update(dict.fromkeys(tokens_of(shape), count))
        unusual.update(dict.fromkeys(_complements(shape), count))
    rare = {each for each, count in unusual.items() if _SELDOM * count < counts[each[0]]}
    doubted = {shape for shape in shapes if not rare.isdisjoint(_complements(shape))}
    for use in uses if doubted else ():
        use.doubt = either(use.doubt, _UNUSUAL * (use.shape in doubted))


def _complements(shape: Shape) -> Iterator[tuple[str, str]]:
    """Each verb that an infinitive or a person follows, with "to" or "me"."""
    words = tokens_of(shape)
    for verb, word, then in zip(words, words[1:], (*words[2:], ""), strict=False):
        is_infinitive = word == "to" and _is_plain_verb(then)
        if (is_infinitive or word == "me") and _is_plain_verb(verb) and verb not in _CATENATIVES:
            yield verb, word


def _is_plain_verb(word: str) -> bool:
    return word not in FUNCTION_WORDS and any(t == (Tag.INFINITIVE,) for t, _ in readings(word))


def _subject_noun(use: Use) -> int | None:
    """The place of its own subject, if that is a common noun in the singular."""
    noun, words = use.frame.subject.rpartition(" ")[2], use.shape.words[: use.shape.core[1]]
    if use.frame.verb == SAME or noun not in words or not is_counted(noun):
        return None
    at = words.index(noun)
    is_whole = not use.junctures[0].in_noun_phrase
    is_whole &= not FINITE.isdisjoint(use.tags[at + 1 : at + 2]) or "of" in words[at + 1 : at + 2]
    is_own = all(isinstance(word, str) for word in words[:at])
    return at if is_whole and is_own and use.tags[at] is Tag.NOUN else None


def _is_bare(use: Use, at: int) -> bool:
    return use.junctures[at].awaits <= Awaits.NOUN and Tag.NUMBER not in use.tags[:at]


def _lost_its_noun(use: Use) -> bool:
    """ "Are you an into"."""
    return any(a in ("a", "the") and b in _NO_MODIFIERS for a, b in pairwise(use.shape.words))


def _lost_a_space(use: Use) -> bool:
    return any(a in FUNCTION_WORDS and b == _GLUED for a, b in pairwise(use.shape.words))


def _typing(use: Use) -> Iterator[_Choice]:
    """ "Arena,which" lacks a space, and "Frescas | phone number" an apostrophe."""
    words, settings = use.shape.words, use.unit.situation.settings
    is_text = settings.slot(use.unit.slot).type == TEXT
    is_cramped = any(
        is_text and word.glued if isinstance(word, Hole) else is_glued(word) and word[-1].isalpha()
        for word in (b for a, b in pairwise(words) if a == COMMA)
    )
    yield (COMMA,), not is_cramped
    if use.unit.slot == settings.subject:
        # Any name that is left as it is votes against one with an ending.
        is_owner = words[-1:] == (Hole(aspect=PLURAL),) and use.junctures[-1].in_noun_phrase
        yield from [((PLURAL,), not is_owner)] * (is_owner or Hole() in words)


def _lost_negations(shapes: Counter[Shape]) -> Iterator[Shape]:
    """ "If you do care", for a value of which the other writers say "do not care"."""
    denied: Counter[tuple[str | None, str]] = Counter()
    affirmed: dict[tuple[str | None, str], list[Shape]] = defaultdict(list)
    for shape in (shape for shape in shapes if shape.value):
        tokens = tokens_of(shape)
        after_not = [b for a, b in pairwise(tokens) if is_negation(a) and b not in FUNCTION_WORDS]
        denied.update({(shape.value, word): shapes[shape] for word in after_not})
        for word in set(tokens) if not any(map(is_negation, tokens)) else ():
            affirmed[shape.value, word].append(shape)
    for what, own in affirmed.items():
        if denied[what] >= max(_ENOUGH, 2 * _OUTVOTED * sum(map(shapes.__getitem__, own))):
            yield from own


def _tells_other_steps(use: Use) -> bool:
    """ "We found both queens" is no phrase for the first hive alone."""
    words = use.shape.words
    is_paired = not {"and", "nor"}.isdisjoint(words[1:]) or len(use.unit.facts) > 1
    counts_two = any(b in _OF_TWO and a not in PREPOSITIONS for a, b in pairwise(("", *words)))
    return len(use.unit.situation.steps) > 1 and counts_two and not is_paired


def _modifiers(use: Use) -> Iterator[_Choice]:
    """ "Is a cheap" lacks the noun that most such adjectives have after them."""
    junctures, has_a = use.junctures, False
    for at, word in enumerate(use.shape.words):
        is_within = junctures[at].awaits == Awaits.NOUN_AFTER_A
        said = use.unit.value if word == Hole() else str(word).removeprefix(GLUE)
        if is_adjective(said) and not (word == Hole() and is_counted(said)):
            # After a noun, as in "a car available" and "a family friendly", each goes its own way.
            whats = [(said,)] * (is_within or has_a) + [()] * is_within
            yield from ((what, junctures[at + 1].in_noun_phrase) for what in whats)
        has_a = is_within or has_a and junctures[at].in_noun_phrase


def _articles(use: Use) -> Iterator[_Choice]:
    """ "In riverside area" lacks one."""
    words, tags, junctures = use.shape.words, use.tags, use.junctures
    start = 0
    for at, (word, tag) in enumerate(zip(words, tags, strict=True)):
        before = junctures[at]
        start = start if before.in_noun_phrase else at
        if junctures[at + 1].in_noun_phrase or start == 0 and junctures[0].in_noun_phrase:
            continue
        has_article = before.awaits in (Awaits.NOUN_AFTER_A, Awaits.NOUN_AFTER_THE)
        if tag is Tag.NOUN and isinstance(word, str) and is_counted(word):
            # "Per person" and "by phone" go by their own examples.
            is_one_word = at - start == has_article and start and tags[start - 1] is Tag.PREPOSITION
            if Tag.NUMBER not in tags[start:at] and (start or use.shape.mark is not None):
                yield (word, is_one_word and words[start - 1]), has_article


def counts_one(use: Use) -> bool:
    """Whether its number is followed by a noun in the singular, which ends the noun phrase."""
    words, end = use.shape.words, _head_after(use)
    is_number = use.unit.situation.settings.slot(use.unit.slot).type == NUMBER
    # With its unit, a number describes its noun and does not count it: "a 43 inch screen".
    is_number &= not use.unit.value[-1:].isalpha()
    if not (is_number and use.shape.value is None and 0 < end < len(use.tags)):
        return False
    is_singular = isinstance(noun := words[end], str) and (
        is_counted(noun) or is_present(plural(noun))
    )
    return is_singular and use.tags[end] is Tag.NOUN and use.junctures[end + 1].is_whole


def _head_after(use: Use) -> int:
    """The place of the word after its value, or of the second noun in "1 bus ticket"."""
    end = use.shape.core[1]
    is_compound = use.tags[end : end + 2] == (Tag.NOUN, Tag.NOUN)
    return end + (is_compound and all(str(word).isalpha() for word in use.shape.words[end:][:2]))


def _lost_plural(use: Use) -> str:
    """The word that "0 stop" should have had, or ""."""
    is_lost = counts_one(use) and use.unit.value.lstrip("-") != "1"
    return plural(str(use.shape.words[_head_after(use)])) if is_lost else ""


def _singular_compounds(use: Use) -> Iterator[tuple[Word, Word]]:
    """How its plurals would stand before an adjective, were they right: "kid friendly"."""
    words, tags = use.shape.words, use.tags
    for at, word in enumerate(words[:-1]):
        is_plural = isinstance(word, str) and singular(word) != word
        if is_plural and tags[at + 1] is Tag.ADJECTIVE:
            yield singular(str(word)), words[at + 1]


def _misplaces_its_subject(use: Use) -> bool:
    """ "Try I to book": such a pronoun stands by an auxiliary, or before its verb."""
    words, tags = use.shape.words, use.tags
    return any(
        words[at] in _NOMINATIVES
        and tags[at - 1] not in (Tag.BE, Tag.HAVE, Tag.MODAL, Tag.COMMA, Tag.CONJUNCTION)
        and tags[at + 1] in (Tag.TO, Tag.PREPOSITION, Tag.A)
        and words[at + 1] != "like"
        for at in range(1, len(tags) - 1)
    )


def _lost_its_apostrophe(use: Use) -> bool:
    """ "Its a drama", "your all set", "its located in"."""
    words = tokens_of(use.shape)
    return any(
        a in ("its", "your", "their") and (b in _NEVER_OWNED or _is_passive(b, c))
        for a, b, c in zip(words, words[1:], (*words[2:], ""), strict=False)
    )


def _gained_one(use: Use) -> bool:
    """ "It's main dish is"."""
    words = tokens_of(use.shape)
    rest = words[words.index("it's") + 1 :] if "it's" in words else ()
    size = len(list(takewhile(lambda word: word.isalpha() and word not in FUNCTION_WORDS, rest)))
    return size > 0 and rest[size : size + 1] in (("is",), ("are",))


def _disagrees_with_one(use: Use) -> bool:
    """ "One of the groups are"."""
    words, tags = use.shape.words, use.tags
    verb = next((at for at, tag in enumerate(tags) if tag in FINITE or tag is Tag.RELATIVE), 0)
    subject = [word for word in words[:verb] if word not in (COMMA, "and", "where")]
    return words[verb] == "are" and subject[:2] == ["one", "of"]


def _misasks(use: Use) -> bool:
    """ "Where you want to go?", "in which city you live?", "from where do you come from?"."""
    words = tokens_of(use.shape)
    start = int(words[0] in PREPOSITIONS)
    if use.shape.mark == "?" and start and len(words) > 2 and words[0] == words[-1] != "to":
        return True
    if use.shape.mark != "?" or "you" not in words[start + 1 : start + 3]:
        return False
    at = words.index("you")
    is_main = AUXILIARIES.isdisjoint(set(words) - {"be"}) and COMMA not in use.shape.words
    is_open = words[start] in ("where", "what", "which") and FINITE.isdisjoint(use.tags[:at])
    return is_main and is_open and not FINITE.isdisjoint(use.tags[at + 1 : at + 2])


def _has_two_verbs(use: Use) -> bool:
    """ "Is allows", "I arrives"; and "there number is", which has one too few."""
    words = tokens_of(use.shape)
    is_owner = words[0] == "there" and use.tags[1:3] == (Tag.NOUN, Tag.BE)
    return is_owner or any(
        a in ("i", "is", "does") and b not in FUNCTION_WORDS and is_mostly_present(b) and c != "-"
        for a, b, c in zip(words, words[1:], (*words[2:], ""), strict=False)
    )


def lost_its_subject(use: Use) -> bool:
    return use.shape.mark == "." and use.tags[0] in FINITE


def _is_passive(word: str, following: str) -> bool:
    return is_state(word) and following in PREPOSITIONS


def _lost_its_participle(use: Use) -> bool:
    """ "Is lead by", "is lead via"."""
    words = use.shape.words
    return any(
        use.tags[at - 1] is Tag.BE
        and words[at + 1] in ("by", "via")
        and isinstance(word := words[at], str)
        and is_present(word + "s")
        and not is_past(word)
        for at in range(1, len(words) - 1)
    )


def _is_comma_splice(use: Use) -> bool:
    tags = use.tags
    is_clause = len(tags) > 2 and tags[1] in _STARTS_CLAUSE and not FINITE.isdisjoint(tags)
    is_after_one = use.junctures[0] == (Awaits.NOTHING, 0) and use.shape.mark is None
    has_comma = is_clause and tags[0] is Tag.COMMA and use.junctures[2].verbs == 1
    return is_after_one and has_comma


def _runs_on(use: Use) -> Iterator[bool]:
    """ "Serves fish it is near"; and "in it's province"."""
    words, tags = use.shape.words, (*use.tags, Tag.BE)
    is_after_one = use.junctures[0] == (Awaits.NOTHING, 0) and use.shape.mark is None
    yield is_after_one and words[0] in ("it", "they") and not FINITE.isdisjoint(use.tags[1:2])
    for at in range(1, len(words)):
        is_clause = words[at] == "it" and tags[at + 1] in FINITE and not use.junctures[at].verbs
        yield is_clause and tags[at - 1] in NOMINAL and use.shape.mark != "?"
        yield words[at] == "it's" and tags[at - 1] is Tag.PREPOSITION


def _lost_its_possessive(use: Use) -> bool:
    """ "Ely Town nickname is", within one phrase."""
    first, tags = use.shape.words[0], use.tags
    if not (isinstance(first, Hole) and first.slot and use.shape.mark and Tag.BE in tags[2:]):
        return False
    verb = tags.index(Tag.BE)
    is_one_phrase = all(each.awaits == Awaits.NOUN for each in use.junctures[1:verb])
    return is_one_phrase and tags[verb - 1] in (Tag.NOUN, Tag.PLURAL)


def _misspelt(words: Counter[tuple[str, Word]]) -> Iterator[tuple[str, Word]]:
    """One letter away from a far commoner word for the same unit, other than in its ending."""
    near: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (key, word), count in words.items():
        is_long = isinstance(word, str) and len(word) >= _SHORTEST_MISSPELT and word.isalpha()
        if is_long and isinstance(word, str) and word not in FUNCTION_WORDS:
            for less in (word, *(word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))):
                near[key, less][word] = count
    for (key, _), seen in near.items():
        least = max(seen.values())
        yield from ((key, w) for w, n in seen.items() if least >= max(_ENOUGH, 2 * _OUTVOTED * n))


# A careful writer may mean these.
_OF_THE_CARELESS = (_is_comma_splice, _lost_its_possessive, lost_its_subject)
