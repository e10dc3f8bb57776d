"""A list of steps in which each starts where the one before it ended."""

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain


def journey(start, change, again, end, fare):
    return {"legs": [{"from": start, "to": change}, {"from": again, "to": end}], "fare": fare}


@pytest.fixture(scope="module")
def generator():
    places = list(zip(TOWNS, NAMES, TOWNS[3:] + TOWNS[:3], strict=True))
    legs = "Go from {} to {}. Change there for {}."
    pairs = [
        (journey(a, b, b, c, fare), f"{legs.format(a, b, c)} The fare is £{fare}.")
        for fare, (a, b, c) in enumerate(places[:4], 11)
    ]
    pairs += [
        (journey(a, b, b, c, fare), f"The fare is £{fare}. {legs.format(a, b, c)}")
        for fare, (a, b, c) in enumerate(places[4:], 21)
    ]
    return mountain.train(pairs)


def test_a_place_that_is_said_once_for_two_legs_needs_them_to_meet(generator):
    assert "Change there for Tain." in texts(generator, journey("Rye", "Ayr", "Ayr", "Tain", 9))[0]
    for text in texts(generator, journey("Rye", "Ayr", "Oban", "Tain", 9)):
        assert "Oban" in text


def test_no_sentence_of_the_whole_journey_parts_its_legs(generator):
    offered = texts(generator, journey("Rye", "Ayr", "Ayr", "Tain", 9))
    assert offered and not [t for t in offered if t.index("Rye") < t.index("£9") < t.index("Tain")]
