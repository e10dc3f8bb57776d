"""Words agree in number, though they come from different phrases."""

import pytest
from filled_corpus import ROWS, filled, rows_with, texts

import mountain
from mountain.language.settings import Settings
from mountain.language.source import to_source
from mountain.meaning import Fact, Meaning
from mountain.phrases.agreement import inflected
from mountain.phrases.saying import Saying

ONE = rows_with(count=[1], firm=["Delta", "United"])
MANY = rows_with(count=[2, 3, 4], firm=["Delta", "United"])
MEALS = rows_with(food=["Thai", "Greek", "Indian"], cost=["cheap", "expensive"])


def test_a_count_of_one_whose_noun_is_in_the_next_phrase_serves_no_other_count():
    pairs = filled("I found {count} {firm} flight.", rows=ONE[:1])
    pairs += filled("There are {count} flights.", "There is a {firm} flight.", rows=MANY)
    generator = mountain.train(pairs)
    found = texts(generator, {"count": 4, "firm": "Delta"})
    assert "There are 4 flights. There is a Delta flight." in found
    assert "I found 4 Delta flight." not in found
    assert "I found 1 Delta flight." in texts(generator, {"count": 1, "firm": "Delta"})


def test_a_phrase_for_any_count_does_not_lead_on_as_it_did_for_one():
    pairs = filled("I found {count} {firm} flight.", rows=ONE[:3])
    pairs += filled("I found {count} at {time}.", rows=MANY[:2])
    found = texts(mountain.train(pairs), {"count": 4, "firm": "Delta", "time": "16:30"})
    assert "I found 4 at 16:30." in found[0]
    assert "I found 4 Delta flight at 16:30." not in found


def test_a_plural_made_by_analogy_takes_no_singular_verb():
    pairs = filled(
        "I found {count} flight.",
        "I found {count} flight that leaves at {time}.",
        "It leaves at {time}.",
        rows=ONE,
    )
    found = texts(mountain.train(pairs), {"count": 4, "time": "16:30"})
    assert found and all("I found 4 flights." in text for text in found)


def test_that_agrees_with_the_noun_before_a_name():
    pairs = filled("There are {staff} flights with {name} that leave at {time}.")
    pairs += filled("There are {staff} flights with {name} that leaves at {time}.", rows=ROWS[:3])
    found = texts(mountain.train(pairs), {"staff": 4, "name": "Oak", "time": "16:30"})
    assert found == ["There are 4 flights with Oak that leave at 16:30."]


def test_that_agrees_with_the_noun_before_a_prepositional_phrase():
    pairs = filled(
        "There are {staff} hotels in the {town} area.",
        "There are {staff} hotels that open at {time}.",
        "There are {staff} hotels in the {town} area that open at {time}.",
        "{name} is a hotel in the {town} area that opens at {time}.",
    )
    found = texts(mountain.train(pairs), {"staff": 4, "town": "Rye", "time": "16:30"})
    assert found == ["There are 4 hotels in the Rye area that open at 16:30."]


def test_the_verb_after_there_agrees_with_a_noun_in_a_later_phrase():
    pairs = filled(
        "There are no {cost} restaurants.",
        "There is no {food} food.",
        "There is no {cost} {food} food.",
        "There are no {cost} {food} restaurants.",
        rows=MEALS,
    )
    found = texts(mountain.train(pairs), {"cost": "cheap", "food": "Thai"})
    assert {*found} == {"There are no cheap Thai restaurants.", "There is no cheap Thai food."}


@pytest.mark.parametrize("quantifier", ["any other", "these"])
def test_a_quantifier_of_a_plural_takes_no_singular(quantifier):
    pairs = filled(
        f"Do you know {quantifier} {{cost}} {{food}} games?",
        "Do you know the {cost} {food} game?",
        rows=MEALS,
    )
    found = texts(mountain.train(pairs), {"cost": "cheap", "food": "Thai"})
    assert f"Do you know {quantifier} cheap Thai games?" in found
    assert f"Do you know {quantifier} cheap Thai game?" not in found


def test_a_compound_that_only_one_has_counted_is_not_said_of_more():
    pairs = filled("{name} sold {staff} seats.", rows=ROWS[:3])
    pairs += [({"name": "Yew", "staff": 1}, "Yew sold 1 bus ticket.")]
    offered = texts(mountain.train(pairs), {"name": "Oak", "staff": 3})
    assert offered[0] == "Oak sold 3 seats."
    assert "Oak sold 3 bus ticket." not in offered


def test_a_verb_after_its_auxiliary_keeps_its_plain_form():
    unit = to_source(Meaning(facts=(Fact("bath", "no"),)), Settings(), "en").units[0]
    saying = Saying(unit, ["doesn't", "have", "a", "bath"], agrees="name")
    assert list(inflected([saying], frozenset(), frozenset())[0].words) == list(saying.words)
