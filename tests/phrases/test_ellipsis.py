"""Two sentences of a graph become one where the second would repeat a name or a verb."""

import pytest
from encyclopedia_corpus import graph, triples
from filled_corpus import NAMES, TOWNS, texts

import mountain

WORDINGS = {
    "author": "{} was written by {}.",
    "publisher": "{} was published by {}.",
    "year": "{} was published in {}.",
    "city": "{} was published in {}.",
    "setting": "{} takes place in {}.",
    "prize": "{} won {}.",
}


def taught(**wordings):
    """Each text has one triple, so that no join is learned. Lines go by property."""
    return mountain.train(
        (graph(name, **{slot: value}), wording.format(name, value))
        for slot, wording in wordings.items()
        for at, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True))
        for value in [str(1900 + at) if slot == "year" else town + slot[:2]]
    )


@pytest.fixture(scope="module")
def books():
    return taught(**WORDINGS)


def test_a_second_sentence_about_a_name_gives_only_its_verb(books):
    found = texts(books, graph("Oak", setting="Rye", prize="Gold"))
    assert set(found) == {
        "Oak takes place in Rye and won Gold.",
        "Oak won Gold and takes place in Rye.",
    }


def test_one_copula_serves_two_participles(books):
    found = texts(books, graph("Oak", author="Jo", publisher="Apex"))
    assert "Oak was written by Jo and published by Apex." in found


def test_a_copula_is_said_again_between_a_noun_and_a_participle():
    generator = taught(rival="{} is a rival of {}.", owner="{} is owned by {}.")
    found = texts(generator, graph("Oak", rival="Ash", owner="Jo"))
    assert "Oak is a rival of Ash and is owned by Jo." in found


def test_a_verb_is_said_once_for_two_prepositions(books):
    found = texts(books, graph("Oak", year="1990", publisher="Apex"))
    assert set(found) == {
        "Oak was published in 1990 by Apex.",
        "Oak was published by Apex in 1990.",
    }


def test_a_year_may_repeat_the_preposition_of_a_place(books):
    found = texts(books, graph("Oak", city="Rye", year="1990"))
    assert "Oak was published in Rye in 1990." in found


def test_a_second_place_does_not_read_as_the_region_of_the_first():
    generator = taught(origin="{} is sold in {}.", market="{} is sold in {}.")
    found = texts(generator, graph("Oak", origin="Rye", market="Ely"))
    assert not any("Rye in Ely" in text or "Ely in Rye" in text for text in found)


@pytest.mark.parametrize(
    ("second", "said"),
    [
        pytest.param("Ash|publisher|Apex", "Ash was published by Apex.", id="same verb"),
        pytest.param("Ash|prize|Gold", "Ash won Gold.", id="another verb"),
    ],
)
def test_sentences_about_two_things_stay_apart(books, second, said):
    found = texts(books, triples("Oak|year|1990", second))
    assert f"Oak was published in 1990. {said}" in found


def test_a_name_that_is_the_value_of_two_triples_is_said_once():
    generator = taught(leader="{1} leads {0}.", coach="{1} coaches {0}.")
    assert "Jo leads Oak and coaches Ash." in texts(
        generator, triples("Oak|leader|Jo", "Ash|coach|Jo")
    )


def test_no_verb_is_added_after_a_relative_clause():
    generator = taught(topic="{} is a book that mentions {}.", prize=WORDINGS["prize"])
    found = texts(generator, graph("Oak", topic="Rye", prize="Gold"))
    assert "Oak is a book that mentions Rye. Oak won Gold." in found


def test_a_third_verb_makes_a_series():
    pairs = []
    for name, town in zip(NAMES, TOWNS, strict=True):
        pairs += [
            (
                graph(name, setting=town, hero=f"{town}son"),
                f"{name} takes place in {town} and features {town}son.",
            ),
            (graph(name, prize=f"{town}ia"), f"{name} won {town}ia."),
        ]
    found = texts(mountain.train(pairs), graph("Oak", setting="Rye", hero="Jo", prize="Gold"))
    assert "Oak takes place in Rye, features Jo and won Gold." in found


@pytest.mark.parametrize(
    ("facts", "stretches"),
    [
        ({"year": "1990", "publisher": "Apex"}, ["Oak was published in 1990", "by Apex"]),
        ({"setting": "Rye", "prize": "Gold"}, ["Oak takes place in Rye", "and won Gold"]),
    ],
)
def test_mentions_and_sources_point_at_the_words_of_a_joined_sentence(books, facts, stretches):
    results = {each.text: each for each in books.nbest(graph("Oak", **facts), 20)}
    result = results[" ".join(stretches) + "."]
    assert {each.fact.slot: result.text[each.start : each.end] for each in result.mentions} == facts
    sources = {result.text[each.start : each.end]: each.lines for each in result.sources}
    for slot, words in zip(facts, stretches, strict=True):
        first = 1 + len(NAMES) * list(WORDINGS).index(slot)
        assert sources[words] == tuple(range(first, first + len(NAMES)))
