"""A series has one "and", at its end, and its items in a reader's order."""

import pytest
from filled_corpus import NAMES, TOWNS, filled, texts

import mountain
from mountain.meaning import Fact
from mountain.phrases.qualifiers import in_order_of_time

HOTEL = {"name": "Oak", "town": "Rye", "staff": 4, "price": 9}


def test_names_that_open_with_a_year_come_in_its_order():
    games = [Fact("games", value) for value in ("2012 Games", "Town Cup", "2000 Games")]
    ordered = [item[0].value for item in in_order_of_time(games)]
    assert ordered == ["2000 Games", "Town Cup", "2012 Games"]


def test_a_list_amid_a_series_has_no_and_of_its_own():
    pairs = []
    for n, (name, extra) in enumerate(zip(NAMES, ("cellar", "loft") * 4, strict=True), 2):
        source = {"name": name, "rooms": n, "extras": [extra], "garden": True}
        pairs.append((source, f"{name} has {n} rooms, a {extra} and a garden."))
        pairs.append(({"name": name, "extras": ["gym", extra]}, f"{name} has a gym and a {extra}."))
    source = {"name": "Oak", "rooms": 3, "extras": ["lift", "gym"], "garden": True}
    assert mountain.train(pairs).generate(source).text == (
        "Oak has 3 rooms, a lift, a gym and a garden."
    )


def test_and_other_joins_no_new_list():
    pairs = [
        ({"name": name, "likes": ["children", "dogs"]}, f"{name} likes children and other dogs.")
        for name in NAMES
    ]
    result = mountain.train(pairs).generate({"name": "Tom", "likes": ["people", "cats"]})
    assert result.text == "Tom likes people and cats."


def test_a_list_keeps_its_and_before_a_second_verb():
    pairs = [
        (
            {"name": name, "age": 20 + n, "jobs": ["cook", job], "town": town},
            f"{name} is {20 + n}, a cook and a {job} and lives in {town}.",
        )
        for n, (name, town, job) in enumerate(zip(NAMES, TOWNS, ("poet", "vet") * 4, strict=True))
    ]
    result = mountain.train(pairs).generate(
        {"name": "Jo", "age": 30, "jobs": ["cook", "poet"], "town": "Oak"}
    )
    assert result.text == "Jo is 30, a cook and a poet and lives in Oak."


@pytest.mark.parametrize(
    "series",
    [
        "{name} is in {town}, has {staff} rooms and opens at {time}.",
        "{name} is in {town}, has {staff} rooms and {price} beds.",
    ],
    ids=["learned from a whole series", "not learned from one that lacks its and"],
)
def test_a_further_object_does_not_end_a_series_of_verbs(series):
    pairs = filled(
        series,
        "{name} has {staff} rooms and {price} beds.",
        "{name} is in {town}.",
    )
    found = texts(mountain.train(pairs), HOTEL)
    assert "Oak is in Rye. Oak has 4 rooms and 9 beds." in found
    assert "Oak is in Rye, has 4 rooms and 9 beds." not in found


def test_a_list_that_opens_a_series_has_no_and_of_its_own():
    pairs = []
    for name, towns in zip(NAMES, [["Ely"], ["Ely", "Hull"]] * 4, strict=True):
        source = {"name": name, "shops": towns}
        pairs.append((source, f"{name} sells in {' and '.join(towns)}."))
        abroad = {"shops": ["Hull"], "in_spain": True, "in_italy": True}
        pairs.append((source | abroad, f"{name} sells in Hull, Spain, and Italy."))
        pairs.append((source | {"in_spain": False, "in_italy": False}, pairs[-2][1]))
    source = {"name": "Oak", "shops": ["Rye", "Bath"], "in_spain": True, "in_italy": True}
    result = mountain.train(pairs).generate(source)
    assert result.text == "Oak sells in Rye, Bath, Spain, and Italy."
