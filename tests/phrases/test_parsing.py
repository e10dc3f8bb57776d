"""The shallow parse says what a sentence awaits at each place."""

import random

import pytest
from filled_corpus import ROWS, filled, rows_with

import mountain
from mountain.language.annotation import Annotator
from mountain.language.tagging import usual_tags
from mountain.text.juncture import NO_SUBJECT, Awaits
from mountain.text.lexicon import Tag, is_adjective, is_common_word, is_name, is_past, readings
from mountain.text.parsing import parse
from mountain.training import as_corpus

_MARKS = {
    Awaits.NOTHING: ".",
    Awaits.MORE: ">",
    Awaits.NOUN: "n",
    Awaits.NOUN_AFTER_A: "a",
    Awaits.NOUN_AFTER_THE: "t",
}


def parsed(words, asks=False):
    return parse([readings(word) for word in words], asks)[:2]


def drafts(*patterns, rows=ROWS):
    pairs = filled(*patterns, rows=rows)
    settings = mountain.train(pairs).realiser.model.settings
    return [each.draft for each in Annotator(as_corpus(pairs).train, settings, "en").sample]


# After each word: the mark of what is awaited, and how many clauses still lack their verb.
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Oak is a small shop in Rye", ".1 >0 a0 a0 .0 >0 .0"),
        ("the train to Ely leaves at 9", "t1 .1 >1 .1 .0 >0 .0"),
        ("it has the best view", ".1 >0 t0 t0 .0"),
        ("it is open and has 3 rooms", ".1 >0 .0 >0 >0 n0 .0"),
        ("Oak , which opened in 1920 , sells books", ".1 >1 >2 .1 >1 .1 >1 >0 .0"),
        ("built in 1920 , it was sold", ".1 >1 .1 >1 .1 >0 .0"),
        ("yours for 900", ".1 >1 .1"),
    ],
)
def test_each_juncture_tells_what_is_still_to_come(sentence, expected):
    _, junctures = parsed(sentence.split())
    assert [f"{_MARKS[each.awaits]}{each.verbs}" for each in junctures[1:]] == expected.split()


def test_a_word_is_tagged_by_its_place():
    assert parsed(["Oak", "ships", "books"])[0] == [Tag.NAME, Tag.VERB, Tag.PLURAL]
    assert parsed(["Oak", "books", "ships"])[0] == [Tag.NAME, Tag.VERB, Tag.PLURAL]


def test_any_words_get_a_tag_each_and_one_juncture_more():
    vocabulary = (
        "a the it she Oak 's 3 small shop ships is has can be built running in to and , : ( "
        "which if not isn't it's quickly 東京"
    )
    rng = random.Random(0)
    for _ in range(150):
        words = rng.choices(vocabulary.split(), k=rng.randint(0, 10))
        tags, junctures = parsed(words, asks=rng.random() < 0.5)
        assert (len(tags), len(junctures)) == (len(words), len(words) + 1), words


def test_an_opening_participle_leaves_the_subject_to_come():
    draft = drafts("Built in {year}, {name} is open.")[0]
    assert [each.verbs for each in draft.junctures[:7]] == [NO_SUBJECT] * 5 + [1, 0]


def test_the_first_half_of_a_range_awaits_the_second():
    draft = drafts("{name} has between {staff} and {price} rooms.")[0]
    assert not draft.junctures[draft.words.index("and")].is_whole


def test_a_word_after_the_subject_is_a_usual_verb_unless_it_is_a_noun_elsewhere():
    found = drafts(
        "{name} reports from {town}.", "{name} ships to {town}.", "The ships are at {town}."
    )
    assert usual_tags(found) == {"reports": Tag.VERB}


def tag_of(word, pattern):
    draft = drafts(pattern)[0]
    return draft.tags[draft.words.index(word)]


@pytest.mark.parametrize(
    ("word", "pattern", "tag"),
    [
        ("lit", "First lit in {year}, it had {staff} keepers.", Tag.PARTICIPLE),
        ("lifts", "{staff} lifts open at {time}.", Tag.PLURAL),
        ("closes", "Gate {staff} closes at {time}.", Tag.VERB),
        ("waste", "Because of snow, we'll collect your food waste at {time}.", Tag.NOUN),
        ("failed", "{name}, started at {time}, failed after {staff} minutes.", Tag.VERB),
    ],
)
def test_a_word_that_may_be_a_verb_is_one_only_where_its_clause_needs_it(word, pattern, tag):
    assert tag_of(word, pattern) is tag


@pytest.mark.parametrize(("word", "past"), [("founded", True), (",", False), ("", False)])
def test_only_a_verb_has_a_tense(word, past):
    assert is_past(word) == past


@pytest.mark.parametrize(
    ("lookup", "listed", "unlisted"),
    [
        (is_adjective, "expensive", ["expensiv", "expensive JJ", "", "東京"]),
        (is_common_word, "kitchen", ["kitche", "kitchenx", "zzzz"]),
        (is_name, "London", ["Londo", "Londonx"]),
    ],
)
def test_the_lexicon_finds_only_whole_words(lookup, listed, unlisted):
    assert lookup(listed)
    assert not any(map(lookup, unlisted))


def test_a_name_in_lower_case_is_a_name():
    draft = drafts("{name} is in {town}.", rows=rows_with(town=["london", "paris", "boston"]))[0]
    assert draft.tags[draft.words.index("in") + 1] is Tag.NAME


def test_a_slots_name_is_a_usual_noun_unless_it_is_an_adjective():
    rows = rows_with(condition=["good", "poor"], available=["now", "soon"])
    found = drafts(
        "{name} is in {condition} condition.", "{name} is {available} available.", rows=rows
    )
    assert usual_tags(found) == {"condition": Tag.NOUN}


@pytest.mark.parametrize(
    ("word", "pattern", "tag"),
    [
        ("highly", "{name} is a highly in {town}.", Tag.ADVERB),
        ("high", "{name} is a high-rated in {town}.", Tag.ADJECTIVE),
    ],
)
def test_an_article_makes_no_noun_of_a_modifier(word, pattern, tag):
    assert tag_of(word, pattern) is tag


def test_a_value_that_is_an_adverb_is_no_noun():
    rows = rows_with(rating=["highly", "poorly"])
    draft = drafts("{name} is a {rating} in {town}.", rows=rows)[0]
    assert draft.tags[draft.words.index("in") - 1] is Tag.ADVERB


def test_a_state_after_a_value_describes_the_next_noun():
    assert tag_of("rated", "Why do you love {name}'s {town} rated games?") is Tag.PARTICIPLE
