"""A word that tells the size of a gap is kept to such gaps, though one example has it."""

import pytest
from filled_corpus import TOWNS, texts

import mountain

COUNTS = [(120, 90), (60, 85), (210, 140), (45, 70), (300, 260), (88, 99), (150, 110), (52, 75)]


def offered(example, now, before):
    def row(town, *counts):
        return {"town": town, "now": counts[0], "before": counts[1]}

    pairs = [
        (row(town, a, b), f"{town} had {a} visitors against {b}.")
        for town, (a, b) in zip(TOWNS, COUNTS, strict=True)
    ]
    a, b, words = example
    pairs.append((row("Ely", a, b), f"Ely had {a} visitors, {words} {b}."))
    return " ".join(texts(mountain.train(pairs), row("Rye", now, before)))


@pytest.mark.parametrize(
    ("example", "alike", "unlike"),
    [
        ((98, 100, "barely different from"), (196, 200), (60, 200)),
        ((98, 100, "two short of"), (198, 200), (199, 200)),
        ((190, 100, "comfortably more than"), (360, 200), (205, 200)),
        ((200, 100, "having doubled from"), (410, 200), (300, 200)),
    ],
)
def test_words_for_a_gap_need_one_like_it(example, alike, unlike):
    assert example[2] in offered(example, *alike)
    assert example[2] not in offered(example, *unlike)


def test_a_word_for_a_small_change_is_not_said_of_a_large_one():
    generator = mountain.train(
        (
            {"town": town, "rise": rise},
            f"Sales in {town} {'rose' if rise > 2 else 'inched up'} {rise}%.",
        )
        for town, rise in zip(TOWNS, [2, 5, 9, 14, 3, 7, 12, 20], strict=True)
    )
    assert "Sales in Rye inched up 3%." in texts(generator, {"town": "Rye", "rise": 3})
    assert texts(generator, {"town": "Rye", "rise": 11}) == ["Sales in Rye rose 11%."]


def test_a_word_for_a_middling_number_has_two_bounds():
    def forecast(speed):
        strength = "light" if speed < 13 else "moderate" if speed < 25 else "strong"
        return f"Expect a {strength} wind of {speed} mph."

    speeds = (*range(3, 14), 15, 18, 20, 21, 24, 30, 35, 40)
    generator = mountain.train(({"speed": speed}, forecast(speed)) for speed in speeds)
    for speed in (6, 18, 33):
        assert texts(generator, {"speed": speed}) == [forecast(speed)]


def test_a_mere_degree_needs_a_word_for_what_it_measures():
    prices = ("cheap", "fair", "modest", "steep", "keen", "decent", "luxury", "bargain")
    pairs = [
        ({"name": town, "price": price}, pattern.format(town, price))
        for town, price in zip(TOWNS, prices, strict=True)
        for pattern in ("{} is an inn with {} prices.", "{} is a {} inn.")
    ]
    pairs.append(({"name": "Ely", "price": "low"}, "Ely is an inn with low prices."))
    generator = mountain.train(pairs)
    risks = {
        result.text: result.risk
        for price in ("moderate", "premium")
        for result in generator.nbest({"name": "Oak", "price": price}, 9)
    }
    assert risks["Oak is an inn with moderate prices."] < 0.1 > risks["Oak is a premium inn."]
    assert risks.get("Oak is a moderate inn.", 1) >= 0.2
