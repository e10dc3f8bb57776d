"""The words beside a number: its scale, its unit, and the other end of its range."""

import pytest
from filled_corpus import NAMES, ROWS, TOWNS, filled, rows_with, texts

import mountain


def test_a_number_that_outgrows_its_word_of_scale_takes_the_next():
    generator = mountain.train(filled("{name} earned ${price} million."))
    for price, said in ((999, "$999 million"), (1000, "$1 billion"), (2240, "$2.24 billion")):
        assert generator.generate({"name": "Oak", "price": price}).text == f"Oak earned {said}."


def test_a_unit_that_the_input_gives_is_singular_after_one():
    rows = rows_with(unit=["hours", "days", "weeks", "months"])
    generator = mountain.train(filled("{name} lasts {staff} {unit}.", rows=rows))
    for count, unit, said in (
        (1, "hours", "1 hour"),
        (2, "hours", "2 hours"),
        (1, "days a week", "1 day a week"),
    ):
        facts = {"name": "Oak", "staff": count, "unit": unit}
        assert generator.generate(facts).text == f"Oak lasts {said}."


def test_a_number_that_is_one_only_as_it_is_written_takes_the_singular():
    cents = (24, 31, 45, 12, 8, 66, 125, 215, 145, 335, 175, 255, 415, 185)
    pairs = [
        (
            {"name": name, "dividend": each / 100},
            f"{name} pays {each} cents." if each < 100 else f"{name} pays ${each / 100}.",
        )
        for name, each in zip(NAMES * 2, cents, strict=False)
    ]
    assert "Oak pays 1 cent." in texts(mountain.train(pairs), {"name": "Oak", "dividend": 0.01})


def test_a_noun_that_ends_in_species_has_one_form():
    generator = mountain.train(filled("{name} has {staff} subspecies."))
    assert generator.generate({"name": "Oak", "staff": 1}).text == "Oak has 1 subspecies."


@pytest.fixture(scope="module")
def amounts():
    units = [("percent", "%"), ("tonnes", " tonnes"), ("percent", "%"), ("litres", " litres")]
    return mountain.train(
        (
            {"name": row["name"], "amount": row["staff"], "unit": unit},
            f"{row['name']} reached {row['staff']}{said}.",
        )
        for row, (unit, said) in zip(ROWS, units * 2, strict=True)
    )


def test_a_percent_sign_is_its_unit_copied_and_shows_the_place_of_any_other(amounts):
    for unit, said in (("percent", "5%"), ("acres", "5 acres")):
        result = amounts.generate({"name": "Oak", "amount": 5, "unit": unit})
        assert (result.text, result.fallback) == (f"Oak reached {said}.", False)


def test_a_unit_that_starts_with_a_percent_sign_joins_its_number(amounts):
    result = amounts.generate({"name": "Oak", "amount": 5, "unit": "% of GDP"})
    assert result.text == "Oak reached 5% of GDP."


@pytest.fixture(scope="module")
def winds():
    """The ends of a range meet only in texts about a town."""
    pairs = []
    for at, (town, name) in enumerate(zip(TOWNS * 3, NAMES * 3, strict=True)):
        low = 3 + at % 7
        ends = {"low": low, "high": low + 2 + at % 5 if at % 3 else low}
        said = "{low} to {high}".format(**ends) if at % 3 else f"around {low}"
        pairs.append(({"town": town, **ends}, f"Wind in {town} will be {said} mph."))
        if at % 3:
            pairs.append(({"hill": name, **ends}, f"Expect {said} mph on {name}."))
    return mountain.train(pairs)


def test_a_range_whose_ends_meet_is_said_as_one_number(winds):
    for high, said in ((12, "around 12"), (15, "12 to 15")):
        result = winds.generate({"town": "Rye", "low": 12, "high": high})
        assert result.text == f"Wind in Rye will be {said} mph."


def test_a_wording_that_only_wide_ranges_had_is_not_used_for_equal_ends(winds):
    found = texts(winds, {"hill": "Oak", "low": 12, "high": 12})
    assert not any("12 to 12" in text for text in found)


@pytest.mark.parametrize(
    ("question", "expected"),
    [("Did you say {}?", "Did you say 12 kg?"), ("Do you want a {}?", "Do you want 12 kg?")],
)
def test_a_question_about_a_thing_is_asked_of_a_number_only_with_its_unit(question, expected):
    things = ("lamp", "desk", "chair", "rug", "kettle", "mirror")
    pairs = [(f"confirm(item={thing})", question.format(thing)) for thing in things]
    pairs += [(f"inform(weight={kilos} kg)", f"It weighs {kilos} kg.") for kilos in range(3, 9)]
    generator = mountain.train(pairs)
    assert generator.generate("confirm(weight=12 kg)").text == expected
    assert "weight" in generator.generate("confirm(weight=12)").text.lower()
