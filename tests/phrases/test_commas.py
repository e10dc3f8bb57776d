"""The commas and "and"s that only a whole sentence can settle."""

from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, filled, texts

import mountain


def test_commas_set_off_a_relative_clause_that_the_subjects_next_verb_follows():
    def chain(name, owner, home, **properties):
        own = graph(name, owner=owner, **properties)["triples"]
        return {"triples": [*own, [owner, "birthPlace", home]]}

    pairs = []
    for number, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True)):
        owner, home = f"Bo{number}", f"{town}ham"
        owned, born = f"{name} belongs to {owner}", f"who was born in {home}"
        pairs += [
            (graph(name, city=town), f"{name} is in {town}."),
            (graph(name, owner=owner, city=town), f"{owned} and is in {town}."),
            (chain(name, owner, home), f"{owned} {born}."),
            (chain(name, owner, home, city=town), f"{owned} {born} and is in {town}."),
        ]
    result = mountain.train(pairs).generate(chain("Oak", "Jo", "Ely", city="Rye"))
    assert result.text == "Oak belongs to Jo, who was born in Ely, and is in Rye."


def test_such_as_is_not_the_last_of_a_series():
    pairs = filled(
        "{name} has {staff} shops, such as {town}.",
        "{name} has {staff} shops.",
        "In {year} {name} had {staff} shops.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "staff": 4, "town": "Rye"})
    assert found == ["Oak has 4 shops, such as Rye."]


def test_an_insert_is_closed_before_a_verb_from_another_example():
    pairs = filled("{name}, built in {year}, has {staff} rooms.", "{name} is in {town}.")
    result = mountain.train(pairs).generate({"name": "Oak", "year": 1950, "town": "Rye"})
    assert result.text == "Oak, built in 1950, is in Rye."


def test_an_apposition_is_closed_though_it_was_a_subject_in_its_example():
    pairs = filled(
        "At {time}, the {name} left {town}.",
        "The {price} ton ship left {town}.",
        "The {price} ton ship, the {name}, was built in {year}.",
    )
    result = mountain.train(pairs).generate({"price": 300, "name": "Oak", "town": "Rye"})
    assert result.text == "The 300 ton ship, the Oak, left Rye."


def test_a_sentence_may_open_with_a_phrase_that_is_only_the():
    generator = mountain.train(
        ({"known": known, "item": name, "town": town}, f"{word} {name} is in {town}.")
        for name, town in zip(NAMES, TOWNS, strict=True)
        for known, word in (("yes", "The"), ("no", "Some"))
    )
    result = generator.generate({"known": "yes", "item": "Oak", "town": "Rye"})
    assert result.text == "The Oak is in Rye."


def test_an_apposition_that_starts_with_a_bare_noun_is_closed():
    pairs = filled(
        "At {time}, captain {name} left {town}.",
        "The {price} kg man left {town}.",
        "The {price} kg man, captain {name}, was born in {year}.",
    )
    result = mountain.train(pairs).generate({"price": 90, "name": "Oak", "town": "Rye"})
    assert result.text == "The 90 kg man, captain Oak, left Rye."
