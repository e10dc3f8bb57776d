"""Flags whose names have a noun in them, and the words that stand for such a name."""

import random

import pytest
from filled_corpus import NAMES, TOWNS, filled, rows_with, texts

import mountain

PETS = rows_with(species=("dog", "cat", "rabbit", "hamster"))


def flagged(pattern, **flags):
    return [({"name": name, **flags}, pattern.format(name)) for name in NAMES]


def with_dogs(pattern, rows=PETS):
    return [(facts | {"good_with_dogs": "yes"}, text) for facts, text in filled(pattern, rows=rows)]


def now_and_then(slot, *wordings):
    """Most records lack the flag. Each wording, an answer and a predicate, comes four times."""
    rng, pairs = random.Random(1), []
    for number, name in enumerate(name + end for end in "abcdefgh" for name in NAMES):
        facts = {"name": name, "town": rng.choice(TOWNS)}
        text = f"{name} lives in {facts['town']}"
        if number < 4 * len(wordings):
            facts[slot], predicate = wordings[number % len(wordings)]
            text += f" and {predicate}"
        pairs.append((facts, text + "."))
    return pairs


def test_a_wording_of_one_flag_serves_its_sibling_for_the_same_answer():
    generator = mountain.train(
        flagged("{} is good with cats.", good_with_cats="yes")
        + flagged("{} is good with dogs.", good_with_dogs="yes")
        + flagged("{} is not good with cats.", good_with_cats="no")
        + flagged("{} is not good with dogs.", good_with_dogs="no")
        + flagged("{} can live with cats.", good_with_cats="yes")
        + filled("{name} lives in {town}.")
    )
    assert "Oak can live with dogs." in texts(generator, {"name": "Oak", "good_with_dogs": "yes"})
    denials = texts(generator, {"name": "Oak", "good_with_dogs": "no"})
    assert denials == ["Oak is not good with dogs."]


def test_a_plural_that_names_a_flag_is_not_the_value_of_another_slot():
    dogs = rows_with(species=("dog",))
    pairs = with_dogs("{name} is good with dogs and is a {species}.", dogs)
    generator = mountain.train(pairs + filled("{name} is a {species}.", rows=PETS))
    result = generator.generate({"name": "Oak", "species": "rabbit", "good_with_dogs": "yes"})
    assert result.text == "Oak is good with dogs and is a rabbit."


def test_other_dogs_are_said_only_of_a_dog():
    generator = mountain.train(
        with_dogs("{name} is a {species}. {name} is good with dogs.")
        + with_dogs("{name} is a {species}. {name} is good with other dogs.", PETS[:1])
    )
    facts = {"name": "Oak", "good_with_dogs": "yes"}
    of_a_dog = texts(generator, facts | {"species": "dog"})
    assert "Oak is a dog. Oak is good with other dogs." in of_a_dog
    assert not [text for text in texts(generator, facts | {"species": "rabbit"}) if "other" in text]


def test_what_it_is_good_with_is_nothing_that_it_has():
    generator = mountain.train(
        flagged("{} is good with cats and dogs.", good_with_cats="yes", good_with_dogs="yes")
        + flagged("{} is good with cats.", good_with_cats="yes")
        + flagged("{} is good with dogs.", good_with_dogs="yes")[:1]
        + filled("{name} has {staff} toys.", "{name} is in {town}.")
        + filled("{name} is in {town}. It has {staff} toys.")
    )
    alone = {"name": "Oak", "good_with_dogs": "yes"}
    for facts in (alone, alone | {"staff": 3}):
        assert all("good with dogs" in text for text in texts(generator, facts))


def test_what_it_is_not_good_with_is_nothing_that_it_lacks():
    generator = mountain.train(
        flagged("{} is good with cats and dogs.", good_with_cats="yes", good_with_dogs="yes")
        + flagged("{} is not good with cats or dogs.", good_with_cats="no", good_with_dogs="no")
    )
    result = generator.generate({"name": "Oak", "good_with_cats": "yes", "good_with_dogs": "no"})
    assert result.text == "Oak is good with cats. Oak is not good with dogs."


def test_a_word_that_comes_only_in_place_of_a_flags_name_is_its_wording():
    pairs = now_and_then(
        "neutered",
        ("yes", "is neutered"),
        ("no", "is not neutered"),
        ("no", "is not neutered"),
        ("yes", "is spayed"),
    )
    text = "Ash lives in Ely and has yet to be spayed. Do not hesitate to visit."
    generator = mountain.train([*pairs, ({"name": "Ash", "town": "Ely", "neutered": "no"}, text)])
    offered = texts(generator, {"name": "Oak", "town": "Rye", "neutered": "no"})
    assert all("neutered" in text or "spayed" in text for text in offered)


@pytest.mark.parametrize(
    ("slot", "usual", "rare"),
    [
        pytest.param("neutered", "neutered", "is unneutered", id="un-"),
        pytest.param("good_with_cats", "good with cats", "needs a cat-free home", id="-free"),
    ],
)
def test_one_word_that_denies_a_flags_name_belongs_to_no_other_fact(slot, usual, rare):
    pairs = now_and_then(slot, ("yes", f"is {usual}"), ("no", f"is not {usual}"))
    text = f"Ash lives in Ely and {rare}. Do come and visit."
    generator = mountain.train([*pairs, ({"name": "Ash", "town": "Ely", slot: "no"}, text)])
    of_town = (p for p in generator.realiser.model.table.phrases if p.shape.key == "{town}")
    assert not [phrase for phrase in of_town if rare.split()[-1] in phrase.tokens]
