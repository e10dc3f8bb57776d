"""The joints and agreement of a sentence whose parts no one text had together."""

from filled_corpus import NAMES, TOWNS, filled, rows_with, texts

import mountain

THINGS = ["lamp", "desk", "chair", "rug", "kettle", "mirror", "clock", "vase"]


def test_an_item_loses_its_and_before_a_list_that_ends_the_series():
    pairs = []
    for at, name in enumerate(NAMES):
        beds, baths, things = 2 + at % 3, 5 + at % 4, [THINGS[at], THINGS[at - 1]]
        flat, listed = f"{name} is a flat with", "a {} and a {}".format(*things)
        pairs += [
            ({"name": name, "beds": beds}, f"{flat} {beds} beds."),
            (
                {"name": name, "beds": beds, "baths": baths},
                f"{flat} {beds} beds and {baths} baths.",
            ),
            ({"name": name, "baths": baths, "things": things}, f"{flat} {baths} baths, {listed}."),
        ]
    facts = {"name": "Oak", "beds": 2, "baths": 3, "things": ["shed", "yard"]}
    result = mountain.train(pairs).generate(facts)
    assert result.text == "Oak is a flat with 2 beds, 3 baths, a shed and a yard."


def test_a_comma_keeps_a_past_verb_from_reading_as_a_second_participle():
    pairs = filled(
        "{name} is a {year} film directed by {director}.",
        "{name} is a {year} film and earned {price} dollars.",
        rows=rows_with(director=["Jo", "Al", "Ed", "Flo"]),
    )
    facts = {"name": "Oak", "year": 1950, "price": 50, "director": "Sue"}
    result = mountain.train(pairs).generate(facts)
    assert result.text == "Oak is a 1950 film directed by Sue, and earned 50 dollars."


def test_a_change_that_follows_a_comma_is_closed_by_another():
    pairs = filled(
        "{name} reported sales of {price} dollars, up {staff}%.",
        "{name} reported sales of {price} dollars and moved to {town}.",
    )
    result = mountain.train(pairs).generate({"name": "Oak", "price": 50, "staff": 4, "town": "Rye"})
    assert result.text == "Oak reported sales of 50 dollars, up 4%, and moved to Rye."


def test_the_second_verb_of_a_relative_clause_can_stand_alone_in_it():
    generator = mountain.train(
        (
            f"inform(n={count};has={thing};pets={pets})",
            f"I found {count} flats that have a {thing} and take {pets}.",
        )
        for count, thing, pets in zip(
            range(2, 10), THINGS, ["dogs", "cats", "birds"] * 3, strict=False
        )
    )
    assert generator.generate("inform(n=4;pets=dogs)").text == "I found 4 flats that take dogs."


def test_a_verb_is_plural_after_several_items_that_are_each_one():
    colours, pairs = ["red", "blue", "green"], []
    for at, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True)):
        goods, verb = (("boots", "are"), ("parcel", "is"), ("socks", "are"), ("letter", "is"))[
            at % 4
        ]
        items = [{"name": THINGS[at - 3 * k], "colour": colours[at % 3 - k]} for k in (0, 1)]
        first, second = ("{colour} {name}".format(**item) for item in items)
        pairs += [
            ({"town": town, "goods": goods}, f"Your {goods} {verb} in {town}."),
            ({"carrier": name, "items": items}, f"Your {first} and {second} left with {name}."),
        ]
        if at < 3:
            pairs.append(({"town": town, "items": items[:1]}, f"Your {first} is in {town}."))
    items = [{"name": "desk", "colour": "red"}, {"name": "rug", "colour": "blue"}]
    result = mountain.train(pairs).generate({"town": "Rye", "items": items})
    assert result.text == "Your red desk and blue rug are in Rye."


def test_a_participle_with_an_agent_does_not_become_a_main_verb():
    pairs = filled(
        "{name} is a shop in {town} and owned by {owner}.",
        "{name} is a shop built in {year} and owned by {owner}.",
        "{name} is a shop built in {year} and run by {boss}.",
        rows=rows_with(owner=["Ann", "Bob", "Cy", "Di"], boss=["Jo", "Al", "Ed"]),
    )
    result = mountain.train(pairs).generate({"name": "Oak", "owner": "Max"})
    assert result.text == "Oak is owned by Max."


def test_a_noun_chooses_the_preposition_of_the_value_after_it():
    hinges = {"visitors": "to", "rainfall": "in", "exports": "from", "prices": "in"}
    hinges |= {"flights": "to", "rents": "in", "wages": "in"}
    generator = mountain.train(
        ({"what": noun, "town": town}, f"The chart shows {noun} {hinges[noun]} {town}.")
        for town, noun in zip(TOWNS * 2, [*hinges] * 3, strict=False)
    )
    for noun in ("visitors", "rainfall", "exports"):
        result = generator.generate({"what": noun, "town": "Rye"})
        assert result.text == f"The chart shows {noun} {hinges[noun]} Rye."


def test_a_german_series_of_verbs_does_not_stop_before_its_und(tmp_path):
    pairs = filled(
        "{name} liegt in {town}, beschäftigt {staff} Leute und kostet {price} Euro.",
        "{name} stammt von {year}, beschäftigt {staff} Leute und liegt in {town}.",
        "{name} liegt in {town} und kostet {price} Euro.",
        "{name} beschäftigt {staff} Leute.",
        "{name} kostet {price} Euro.",
        "{name} stammt von {year}.",
        "{name} liegt in {town}.",
    )
    trained = mountain.train(pairs, language="de")
    trained.save(tmp_path / "model")
    for generator in (trained, mountain.Generator.load(tmp_path / "model")):
        facts = {"name": "Oak", "town": "Rye", "staff": 5}
        assert "Oak liegt in Rye, beschäftigt 5 Leute." not in texts(generator, facts)
        whole = generator.generate(facts | {"price": 9})
        assert whole.text == "Oak liegt in Rye, beschäftigt 5 Leute und kostet 9 Euro."
