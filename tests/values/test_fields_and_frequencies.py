"""Values that English writes in a form of their own: "chemist", "twice", "12,500", "a hut"."""

from itertools import cycle, pairwise

import pytest

import mountain

NAMES = ["Alder", "Birch", "Cedar", "Dove", "Elm", "Fir", "Gorse", "Hazel"]
PEOPLE = {
    "biology": "biologist",
    "geology": "geologist",
    "history": "historian",
    "botany": "botanist",
}


def named(slot, sayings, pattern):
    """`sayings` are values and their words, which the names take in turn."""
    return [
        ({"name": name, slot: value}, pattern.format(name, said))
        for name, (value, said) in zip(NAMES, cycle(sayings), strict=False)
    ]


@pytest.fixture(scope="module")
def scholars():
    twos = list(pairwise([*PEOPLE, "biology"]))
    people = [(f"{a}; {b}", f"{PEOPLE[a]} and {PEOPLE[b]}") for a, b in twos]
    fields = [(f"{a}; {b}", f"{a} and {b}") for a, b in twos]
    return mountain.train(
        named("field", PEOPLE.items(), "{} is a {}.")
        + named("field", people, "{} is a {}.")
        + named("field", zip(PEOPLE, PEOPLE, strict=True), "{} works in {}.")
        + named("field", fields, "{} works in {}.")
    )


@pytest.mark.parametrize(
    ("field", "person"),
    [
        ("chemistry", "a chemist"),
        ("economics", "an economist"),
        ("astronomy", "an astronomer"),
        ("marine ecology", "a marine ecologist"),
        ("chemistry; physics", "a chemist and physicist"),
    ],
)
def test_a_field_is_written_as_its_practitioner(scholars, field, person):
    results = scholars.nbest({"name": "Oak", "field": field}, 5)
    assert f"Oak is {person}." in [result.text for result in results]


def test_a_field_whose_ending_shows_no_practitioner_is_not_written_as_one():
    generator = mountain.train(named("field", PEOPLE.items(), "{} is a {}."))
    assert generator.generate({"name": "Oak", "field": "physics"}).text == "Oak is a physicist."
    result = generator.generate({"name": "Oak", "field": "law"})
    assert result.fallback and "law" in result.text and "a law" not in result.text


def test_how_often_is_once_twice_or_so_many_times():
    seen = [(2, "twice"), (3, "three times"), (4, "four times"), (3, "three times")]
    generator = mountain.train(named("doses", seen, "Take {} {} a day."))
    for doses, said in ((1, "once"), (2, "twice"), (5, "five times")):
        assert generator.generate({"name": "Oak", "doses": doses}).text == f"Take Oak {said} a day."


def test_a_unit_and_its_plural_are_one_unit_of_a_number_slot():
    terms = ["3 years", "1 year", "6 months", "1 season", "2 years", "1 month", "2 seasons"]
    generator = mountain.train(named("term", zip(terms, terms, strict=True), "{} signed for {}."))
    assert generator.realiser.model.settings.slot("term").type == "number"
    assert generator.generate({"name": "Oak", "term": "4 years"}).text == "Oak signed for 4 years."


def test_a_count_that_was_always_small_is_grouped_as_other_slots_are():
    pairs = [
        (
            {"name": name, "population": 2177 * n, "houses": 7 * n},
            f"{name} has {2177 * n:,} people and {7 * n} houses.",
        )
        for n, name in enumerate(NAMES, 12)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "population": 51000, "houses": 12500})
    assert result.text == "Oak has 51,000 people and 12,500 houses."


@pytest.mark.parametrize("said", ["a treehouse", "an outbuilding"])
def test_a_compound_is_counted_as_its_last_part_is(said):
    counted = ("cabin", "cottage", "tent", "chalet", "villa", "lodge", "hut")
    kinds = [("camping", "camping"), *((kind, f"a {kind}") for kind in counted)]
    generator = mountain.train(named("kind", kinds, "{} offers {}."))
    result = generator.generate({"name": "Oak", "kind": said.split()[1]})
    assert result.text == f"Oak offers {said}."


def test_practitioners_in_a_list_are_not_taken_for_the_names_of_codes():
    both = [
        ("biology; geology", "biologist and geologist"),
        ("history; botany", "historian and botanist"),
    ]
    pairs = named("field", PEOPLE.items(), "{} is a {}.") + named("field", both, "{} is a {}.")[:2]
    result = mountain.train(pairs).generate({"name": "Oak", "field": "chemistry"})
    assert result.text == "Oak is a chemist."


def test_two_fields_in_one_value_do_not_make_one_practitioner():
    generator = mountain.train(named("field", PEOPLE.items(), "{} is a {}."))
    assert (
        "physicist" not in generator.generate({"name": "Oak", "field": "chemistry; physics"}).text
    )


@pytest.mark.parametrize(
    ("field", "person"), [("DNA chemistry", "DNA chemist"), ("French history", "French historian")]
)
def test_a_name_in_a_field_keeps_its_capital(field, person):
    generator = mountain.train(named("field", PEOPLE.items(), "{} is a {}."))
    assert generator.generate({"name": "Oak", "field": field}).text == f"Oak is a {person}."
