"""A series has one "and", at its end, and its items in a reader's order."""

from filled_corpus import NAMES, TOWNS

import mountain
from mountain.meaning import Fact
from mountain.phrases.qualifiers import in_order_of_time


def test_a_name_that_comes_twice_in_a_row_is_said_once():
    pairs = [
        ({"team": town, "scorers": [a, b]}, f"{a} and {b} scored for {town}.")
        for town, a, b in zip(TOWNS, NAMES, NAMES[1:], strict=False)
    ]
    model = mountain.train(pairs)
    result = model.generate({"team": "Oak", "scorers": ["Coyle", "Coyle", "Lund"]})
    assert result.text == "Coyle (twice) and Lund scored for Oak."
    assert len(result.mentions) == 4
    apart = model.generate({"team": "Oak", "scorers": ["Coyle", "Lund", "Coyle"]})
    assert apart.text == "Coyle, Lund and Coyle scored for Oak."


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
