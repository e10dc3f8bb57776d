"""English phrases add up to a sentence, and a writer's slips are not learned."""

import pytest
from filled_corpus import ROWS, TOWNS, filled, texts

import mountain

OAK = {"name": "Oak", "town": "Rye", "year": 1950, "staff": 4}


def test_a_series_of_verbs_has_one_and():
    pairs = filled(
        "{name} is in {town} and employs {staff} people.",
        "{name} is in {town} and opened in {year}.",
    )
    assert mountain.train(pairs).generate(OAK).text in (
        "Oak is in Rye, employs 4 people and opened in 1950.",
        "Oak is in Rye, opened in 1950 and employs 4 people.",
    )


def test_an_insert_is_closed_before_the_next_verb():
    pairs = filled(
        "{name} is a shop in {town}, built in {year}.",
        "{name} is a shop in {town} and employs {staff} people.",
    )
    found = texts(mountain.train(pairs), OAK)
    assert "Oak is a shop in Rye, built in 1950, and employs 4 people." in found
    assert not any("1950 and" in text for text in found)


def test_a_verb_takes_the_number_of_a_copied_noun_though_no_example_is_plural():
    items = ["lamp", "desk", "chair", "sofa", "kettle"]
    rows = [{"item": item, "town": town} for item, town in zip(items, TOWNS, strict=False)]
    generator = mountain.train(filled("Your {item} is in {town}.", rows=rows))
    assert generator.generate({"item": "boots", "town": "Rye"}).text == "Your boots are in Rye."
    assert generator.generate({"item": "rug", "town": "Rye"}).text == "Your rug is in Rye."


def test_a_verb_agrees_with_its_own_subject_and_not_its_usual_one():
    items = ["lamp", "desk", "chair", "sofa", "kettle"]
    rows = [{"item": item, "town": town} for item, town in zip(items, TOWNS, strict=False)]
    pairs = filled("Your {item} is in {town}.", rows=rows)
    pairs += filled("Our {staff} vans are in {town}.")
    text = mountain.train(pairs).generate({"staff": 7, "town": "Rye"}).text
    assert text == "Our 7 vans are in Rye."


def test_a_second_verb_is_not_said_of_another_subject():
    pairs = filled(
        "{name} is in {town} and employs {staff} people.",
        "{name}'s profit was £{price} and rose in {year}.",
        "{name} is in {town}.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "price": 9, "staff": 4})
    assert found[0] == "Oak's profit was £9. Oak employs 4 people."
    assert not any("£9 and employs" in text for text in found)


def test_a_preposition_keeps_to_a_verb_that_governs_it():
    pairs = filled(
        "{name} moved in {year} to {town}.",
        "{name} moved in {year}.",
        "{name} opens at {time}.",
        "{name} hired {staff} people in {year}.",
    )
    assert "moved in 1950 to Rye" in mountain.train(pairs).generate(OAK).text


def test_a_sentence_with_no_verb_takes_no_second_one():
    pairs = filled("{name} in {town}.", "{name} is in {town} and is open from {time}.")
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "time": "9:15"})
    assert found[0] == "Oak is in Rye and is open from 9:15."
    assert not any("Oak in Rye and" in text for text in found)


@pytest.mark.parametrize(
    "slip", ["{name} is in the the area of {town}.", "{name} is in area of {town}."]
)
def test_a_doubled_or_lost_article_is_not_learned(slip):
    pairs = filled("{name} is in the area of {town}.") * 2 + filled(slip, rows=ROWS[:2])
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"})
    assert found == ["Oak is in the area of Rye."]


def test_a_lost_negation_is_not_learned():
    def pairs(ending, counts):
        return [
            (f"count(n={n};area=dont_care)", f"There are {n} inns if {ending}.") for n in counts
        ]

    generator = mountain.train(
        pairs("you do not care where", range(20, 32)) + pairs("you do care where", [40])
    )
    found = texts(generator, "count(n=40;area=dont_care)")
    assert found == ["There are 40 inns if you do not care where."]


def test_a_lost_plural_is_not_learned():
    pairs = filled("{name} has {staff} room.", rows=ROWS[:2])
    pairs += filled("{name} has {staff} rooms.", rows=ROWS[2:])
    assert texts(mountain.train(pairs), {"name": "Oak", "staff": 12}) == ["Oak has 12 rooms."]


def test_a_careless_corpus_does_not_teach_its_misspellings():
    pairs = filled("{name} is a restaurant in {town}.") * 3
    pairs += filled("{name} is a restarant in {town}.", rows=ROWS[:1])
    pairs += [(facts, f"{facts['name']} is a restaurant.") for facts, _ in pairs[:3]]
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"})
    assert found == ["Oak is a restaurant in Rye."]


@pytest.mark.parametrize(
    "broken", ["{name} in the area of {town}.", "{name} is in the area of {town},."]
)
def test_a_sentence_that_lost_its_verb_or_its_end_is_not_learned(broken):
    pairs = filled("{name} is in the area of {town}.") * 2 + filled(broken, rows=ROWS[:2])
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"})
    assert found == ["Oak is in the area of Rye."]


def test_a_lost_possessive_is_not_learned():
    rows = [{**row, "phone": f"0{row['staff']}77"} for row in ROWS]
    pairs = filled("{name} is in {town}.")
    pairs += filled("{name} phone number is {phone}.", rows=rows[:3])
    pairs += filled("{name}'s phone number is {phone}.", rows=rows[3:])
    found = texts(mountain.train(pairs), {"name": "Oak", "phone": "0555"})
    assert found == ["Oak's phone number is 0555."]


def test_both_awaits_its_and_after_a_copied_value():
    looks = ["clean", "bright", "modern", "cosy", "airy", "neat", "quiet", "roomy"]
    pairs = filled(
        "{name} is both {look} and close to {town}.",
        "{name} has {staff} beds.",
        rows=[{**row, "look": look} for row, look in zip(ROWS, looks, strict=True)],
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "look": "tidy", "staff": 4})
    assert found and not any("both tidy." in text for text in found)
