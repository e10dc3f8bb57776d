"""What is kept of articles that say their records and little else."""

from itertools import cycle

from filled_corpus import NAMES, TOWNS, texts

import mountain

PLACES = list(zip(NAMES, TOWNS, strict=True))


def test_one_preposition_serves_a_county_and_a_country():
    pairs = [
        ({"Name_ID": name, "instance of": kind, "county": town}, f"{name} is a {kind} in {town}.")
        for (name, town), kind in zip(PLACES, cycle(["lake", "hill", "river"]))
    ]
    pairs += [
        ({"Name_ID": name, "instance of": kind, "country": land}, f"{name} is a {kind} in {land}.")
        for name, kind, land in zip(
            TOWNS, cycle(["lake", "hill"]), ["Peru", "Chad", "Mali", "Cuba"]
        )
    ]
    facts = {"Name_ID": "Oak", "instance of": "lake", "country": "Spain"}
    assert mountain.train(pairs).generate(facts).text == "Oak is a lake in Spain."


def test_a_year_may_stand_between_an_article_and_a_kind():
    generator = mountain.train(
        (
            {"Name_ID": name, "instance of": kind, "inception": str(year), "creator": town},
            f"{name} is a {year} {kind} by {town}.",
        )
        for year, ((name, town), kind) in enumerate(
            zip(PLACES, cycle(["painting", "sculpture"])), 1950
        )
    )
    facts = {"Name_ID": "Oak", "instance of": "painting", "inception": "1908", "creator": "Jo Ng"}
    assert generator.generate(facts).text == "Oak is a 1908 painting by Jo Ng."


def test_a_title_is_said_though_it_is_part_of_another_value():
    generator = mountain.train(
        (
            {"Name_ID": name, "owner": f"{name} Holdings", "country": town},
            f"{name} is a farm in {town} owned by {name} Holdings.",
        )
        for name, town in PLACES
    )
    facts = {"Name_ID": "Oak", "owner": "Oak Holdings", "country": "Rye"}
    assert generator.generate(facts).text == "Oak is a farm in Rye owned by Oak Holdings."


def test_a_sentence_of_an_article_that_says_no_fact_is_never_copied():
    generator = mountain.train(
        (
            {"Name_ID": name, "county": town},
            f"{name} is a village in {town}." + " It is very old." * (at < 3),
        )
        for at, (name, town) in enumerate(PLACES)
    )
    assert texts(generator, {"Name_ID": "Oak", "county": "Rye"}) == ["Oak is a village in Rye."]


def test_a_movement_takes_no_article_where_others_have_one():
    generator = mountain.train(
        ({"Name_ID": name, "movement": f"{town} School"}, f"{name} is a work of the {town} School.")
        for name, town in PLACES
    )
    result = generator.generate({"Name_ID": "Oak", "movement": "Cubism"})
    assert result.text == "Oak is a work of Cubism."


def test_a_bound_keeps_the_words_that_make_it_one():
    pairs = [
        ({"Name_ID": name, "minimum age": str(age)}, f"{name} is a game for ages {age} and up.")
        for age, name in enumerate(NAMES, 3)
    ]
    text = mountain.train(pairs).generate({"Name_ID": "Oak", "minimum age": "14"}).text
    assert text == "Oak is a game for ages 14 and up."
