"""What a graph's text calls a person, in which tense, and whose facts it gives them."""

import pytest
from encyclopedia_corpus import graph, triples
from filled_corpus import NAMES, TOWNS, texts

import mountain

PEOPLE = [f"{first} {last}" for first, last in zip(["Ann", "Bob"] * 4, NAMES, strict=True)]
LIVES = [
    (name, town, PEOPLE[at - 1]) for at, (name, town) in enumerate(zip(PEOPLE, TOWNS, strict=True))
]


def pupils(called):
    pairs = []
    for name, town, other in LIVES:
        pairs += [
            (
                graph(name, birthPlace=town, teacher=other),
                f"{name} was born in {town}. {other} tutored {called(name)}.",
            ),
            (graph(name, birthPlace=town), f"{name} was born in {town}."),
            (
                graph(f"{town} Mill", founder=name, buyer=other),
                f"{name} founded {town} Mill. {other} acquired {town} Mill.",
            ),
        ]
    return mountain.train(pairs)


@pytest.fixture(scope="module")
def by_surname():
    return pupils(lambda name: name.split()[-1])


@pytest.mark.parametrize(
    ("name", "again"),
    [
        ("Jo Ng", "Ng"),
        ("Piet van Loon", "Van Loon"),
        ("Henry VIII", "Henry VIII"),
        ("Anne of Cleves", "Anne of Cleves"),
    ],
)
def test_a_person_who_has_been_named_is_called_by_surname(by_surname, name, again):
    result = by_surname.generate(graph(name, birthPlace="Rye", teacher="Al Roe"))
    assert result.text.startswith(f"{name} was born in Rye. {again}")


def test_a_name_stays_whole_where_writers_repeat_it():
    result = pupils(str).generate(graph("Jo Ng", birthPlace="Rye", teacher="Al Roe"))
    assert result.text == "Jo Ng was born in Rye. Al Roe tutored Jo Ng."


def test_a_surname_that_two_people_share_stands_for_neither(by_surname):
    result = by_surname.generate(graph("Jo Ng", birthPlace="Rye", teacher="Al Ng"))
    assert result.text.count("Jo Ng") == 2


def test_a_thing_has_no_surname(by_surname):
    result = by_surname.generate(graph("Rye Mill", founder="Jo Ng", buyer="Al Roe"))
    assert result.text.count("Rye Mill") == 2


def test_a_saved_model_keeps_the_habit_of_surnames(by_surname, tmp_path):
    by_surname.save(tmp_path / "model")
    facts = graph("Jo Ng", birthPlace="Rye", teacher="Al Roe")
    result = mountain.Generator.load(tmp_path / "model").generate(facts)
    assert result.text.startswith("Jo Ng was born in Rye. Ng")


def test_a_verb_after_an_apposition_is_not_given_to_the_wrong_person():
    pairs = []
    for at, (name, town, other) in enumerate(LIVES):
        job, born = ("singer", "composer")[at % 2], f"{other}|birthPlace|{town}"
        pairs += [
            (
                graph(name, spouse=other, deathPlace=town),
                f"{name}, the partner of {other}, died in {town}.",
            ),
            (graph(name, occupation=job, birthPlace=town), f"The {job} {name} was born in {town}."),
            (graph(name, spouse=other), f"{name} is married to {other}."),
            (
                triples(f"{name}|occupation|{job}", f"{name}|spouse|{other}", born),
                f"{name} is a {job}. Her partner, {other}, was born in {town}.",
            ),
        ]
    facts = triples("Jo Ng|occupation|conductor", "Jo Ng|spouse|Al Roe", "Al Roe|birthPlace|Rye")
    found = texts(mountain.train(pairs), facts)
    assert not any("of Al Roe, was born" in text for text in found)


def test_a_name_after_its_noun_is_the_subject_of_a_further_verb():
    pairs = []
    for name, town, other in LIVES:
        pairs += [
            (
                graph(name, occupation="conductor", teacher=other),
                f"The conductor {name} studied with {other}.",
            ),
            (
                graph(name, teacher=other, birthPlace=town),
                f"{name} studied with {other} and was born in {town}.",
            ),
        ]
    facts = graph("Jo Ng", occupation="conductor", teacher="Al Roe", birthPlace="Rye")
    result = mountain.train(pairs).generate(facts)
    assert result.text == "The conductor Jo Ng studied with Al Roe and was born in Rye."


def test_a_spouse_is_not_guessed_to_be_a_wife():
    pairs = [(graph(n, spouse=other), f"{n} is the wife of {other}.") for n, _, other in LIVES]
    pairs += [(graph(n, spouse=town), f"{n} is married to {town}.") for n, town, _ in LIVES[:3]]
    result = mountain.train(pairs).generate(graph("Jo Ng", spouse="Al Roe"))
    assert result.text == "Jo Ng is married to Al Roe."


@pytest.mark.parametrize(
    ("present", "past"), [("works for", "worked for"), ("is married to", "was married to")]
)
def test_whoever_has_died_is_told_of_in_the_past(present, past):
    pairs = [(graph(n, partner=other), f"{n} {present} {other}.") for n, _, other in LIVES]
    pairs += [(graph(n, deathPlace=town), f"{n} died in {town}.") for n, town, _ in LIVES]
    generator = mountain.train(pairs)
    assert present in generator.generate(graph("Jo Ng", partner="Al Roe")).text
    assert past in generator.generate(graph("Jo Ng", partner="Al Roe", deathPlace="Rye")).text


@pytest.mark.parametrize(("verb", "past"), [("lives", "lived"), ("stars", "starred")])
def test_a_verb_of_the_dead_is_spelled_as_a_verb(verb, past):
    pairs = [(graph(name, home=town), f"{name} {verb} in {town}.") for name, town, _ in LIVES]
    pairs += [(graph(name, deathPlace=town), f"{name} died in {town}.") for name, town, _ in LIVES]
    text = mountain.train(pairs).generate(graph("Jo Ng", home="Ely", deathPlace="Rye")).text
    assert f"{past} in Ely" in text
