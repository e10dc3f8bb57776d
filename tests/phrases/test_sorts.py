"""In a graph, the words for a property may depend on the sort of its subject."""

import pytest
from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, texts

import mountain
from mountain.language.source import to_source
from mountain.phrases import sorts
from mountain.training import as_corpus

LANGUAGES = ["French", "Dutch", "Greek", "Welsh"]
WRITTEN, SPOKEN = "is written in Danish.", "speaks Danish."


def books_and_countries():
    pairs = []
    for n, (book, country) in enumerate(zip(NAMES, TOWNS, strict=True)):
        author, capital = f"Bo{n}", f"Port{n}"
        pairs += [
            (graph(book, author=author), f"{book} is by {author}."),
            (graph(country, capital=capital), f"{country} is ruled from {capital}."),
        ]
        for language in LANGUAGES[n % 2 :: 2]:
            pairs += [
                (graph(book, language=language), f"{book} is written in {language}."),
                (graph(country, language=language), f"{country} speaks {language}."),
            ]
    return pairs


@pytest.fixture(scope="module")
def generator():
    return mountain.train(books_and_countries())


@pytest.mark.parametrize(("name", "said"), [("Alder", WRITTEN), ("Arden", SPOKEN)])
def test_a_known_entity_has_the_words_of_its_sort(generator, name, said):
    assert texts(generator, graph(name, language="Danish")) == [f"{name} {said}"]


@pytest.mark.parametrize(
    ("role", "right", "wrong"), [("author", WRITTEN, SPOKEN), ("capital", SPOKEN, WRITTEN)]
)
def test_a_new_entity_takes_its_sort_from_its_other_triples(generator, role, right, wrong):
    found = texts(generator, graph("Oak", **{role: "Jo"}, language="Danish"))
    assert right.rstrip(".") in found[0]
    assert not any(wrong.rstrip(".") in text for text in found)


def test_the_sorts_survive_saving_and_loading(generator, tmp_path):
    generator.save(tmp_path / "model")
    loaded = mountain.Generator.load(tmp_path / "model")
    assert texts(loaded, graph("Alder", language="Danish")) == [f"Alder {WRITTEN}"]
    assert texts(loaded, graph("Arden", language="Danish")) == [f"Arden {SPOKEN}"]


def test_the_order_of_the_rows_changes_no_sort(generator):
    model = generator.realiser.model
    meanings = [pair.meaning for pair in as_corpus(books_and_countries()).train]
    sources = [to_source(meaning, model.settings, "en") for meaning in meanings]
    assert sorts.learn(sources) == sorts.learn(sources[::-1]) == model.sorts
