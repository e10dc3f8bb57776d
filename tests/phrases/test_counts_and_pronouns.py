"""Nouns, verbs and pronouns have the number of what an earlier phrase has counted or named."""

import pytest
from filled_corpus import TOWNS, filled, rows_with, texts

import mountain

ROWS = rows_with(
    day=("Monday", "Friday", "Sunday"),
    bird=("Marsh Harrier", "Little Egret", "Sand Martin", "Barn Owl"),
    dish=("spring roll", "fish cake", "pork bun"),
    product=("ceiling fan", "desk lamp", "garden chair", "coffee table"),
)


def of_one(pattern, rows=ROWS):
    return [(facts | {"staff": 1}, text) for facts, text in filled(pattern, rows=rows)]


@pytest.mark.parametrize(
    ("they", "it"),
    [("They'll be sent to", "It'll be sent to"), ("They arrive in", "It arrives in")],
)
def test_they_becomes_it_after_a_count_of_one(they, it):
    generator = mountain.train(filled("I've booked {staff} tickets. " + they + " {town}."))
    one, three = (generator.generate({"staff": count, "town": "Rye"}).text for count in (1, 3))
    assert one == f"I've booked 1 ticket. {it} Rye."
    assert three == f"I've booked 3 tickets. {they} Rye."


def test_they_is_not_said_where_nothing_is_counted():
    pairs = filled(
        "I've booked {staff} tickets. They'll be sent to {town}.",
        "Thanks, {name}. I've booked {staff} tickets. They'll be sent to {town}.",
        "I've booked {staff} tickets.",
        "{name} has paid.",
    )
    generator = mountain.train(pairs + filled("The address is {town}.")[:1])
    assert not [text for text in texts(generator, {"name": "Oak", "town": "Rye"}) if "They" in text]


def test_these_is_not_said_after_a_count_of_one():
    generator = mountain.train(
        filled("We saw {staff} cranes. These rare birds nest in {town}.", "The nest is in {town}.")
    )
    one, three = (generator.generate({"staff": count, "town": "Rye"}).text for count in (1, 3))
    assert one == "We saw 1 crane. The nest is in Rye."
    assert three == "We saw 3 cranes. These rare birds nest in Rye."


def test_a_singular_that_also_came_without_a_count_does_not_follow_two():
    few = ROWS[1:3]
    generator = mountain.train(
        filled("You ordered {staff} {dish}s.", rows=ROWS)
        + of_one("You ordered one portion of {dish}.", few)
        + of_one("You ordered 1 {dish}.", few)
        + filled("You ordered one portion of {dish}.", "That is a £{price} {dish}.", rows=few)
    )
    assert texts(generator, {"staff": 2, "dish": "spring roll"}) == ["You ordered 2 spring rolls."]


def test_a_verb_agrees_with_a_count_of_one_across_a_preposition():
    generator = mountain.train(filled("Your {staff} tickets for {name} come to £{price}."))
    one, two = (generator.generate({"staff": n, "name": "Oak", "price": 9}).text for n in (1, 2))
    assert one == "Your 1 ticket for Oak comes to £9."
    assert two == "Your 2 tickets for Oak come to £9."


def test_a_verb_that_was_seen_after_one_is_plural_after_a_counted_value():
    generator = mountain.train(
        filled("{staff} {bird}s flew over {town}.", rows=ROWS)
        + of_one("One {bird} was seen on {day}.")
    )
    result = generator.generate({"staff": 2, "bird": "Marsh Harrier", "day": "Monday"})
    assert result.text == "2 Marsh Harriers were seen on Monday."


def test_a_name_that_ends_in_an_irregular_noun_has_its_plural():
    generator = mountain.train(
        filled("{staff} {bird}s were seen at {town}.", rows=ROWS)
        + of_one("One {bird} was seen at {town}.")
    )
    result = generator.generate({"staff": 2, "bird": "Barnacle Goose", "town": "Rye"})
    assert result.text == "2 Barnacle Geese were seen at Rye."


def test_all_in_place_of_a_count_is_plural():
    closed = {1: "1 lane is", 2: "2 lanes are", 3: "3 lanes are", 4: "4 lanes are"}
    pairs = [
        ({"lanes": lanes, "town": town}, f"In {town}, {said} closed.")
        for town in TOWNS
        for lanes, said in closed.items()
    ]
    result = mountain.train(pairs).generate({"lanes": "all", "town": "Rye"})
    assert result.text == "In Rye, all lanes are closed."


@pytest.mark.parametrize(
    ("cause", "verb"), [("animals on the road", "are"), ("oil on the tracks", "is")]
)
def test_a_value_has_the_number_of_the_noun_before_its_preposition(cause, verb):
    verbs = {"fog": "is", "ice": "is", "roadworks": "are", "floods": "are"}
    pairs = [
        ({"cause": each, "town": town}, f"In {town}, {each} {verbs[each]} causing delays.")
        for town in TOWNS
        for each in verbs
    ]
    result = mountain.train(pairs).generate({"cause": cause, "town": "Rye"})
    assert result.text == f"In Rye, {cause} {verb} causing delays."


def test_the_noun_of_a_value_names_it_again():
    pairs = [
        (facts, text.replace("THINGS", facts["product"].split()[-1] + "s"))
        for facts, text in filled(
            "We are recalling the {product} in {town}. The THINGS will be repaired on {day}.",
            rows=ROWS,
        )
    ]
    facts = {"product": "electric kettle", "town": "Rye", "day": "Monday"}
    offered = texts(mountain.train(pairs), facts)
    assert all(text.endswith("kettles will be repaired on Monday.") for text in offered)


def test_a_plural_value_has_its_verb_in_a_subordinate_clause():
    rows = rows_with(item=("lamp", "kettle", "desk", "chair"))
    generator = mountain.train(
        filled("We'll refund £{price} once the {item} gets here.", rows=rows)
    )
    result = generator.generate({"price": 9, "item": "speakers"})
    assert result.text == "We'll refund £9 once the speakers get here."


@pytest.mark.parametrize(
    "pattern",
    [
        "The {name}s bought {staff} tickets. They live in {town}.",
        "{name} hired {staff} nurses. They are in {town}.",
    ],
)
def test_they_stays_where_it_may_be_people(pattern):
    result = mountain.train(filled(pattern)).generate({"name": "Oak", "staff": 1, "town": "Rye"})
    assert " It " not in result.text
