"""English sentences that are broken only where two phrases meet."""

from itertools import cycle

from shop_corpus import NAMES, TOWNS

import mountain
from mountain.phrases.phrase import Frame

ROWS = list(enumerate(zip(NAMES, TOWNS, strict=False)))


def learned(pairs):
    model = mountain.train(pairs).realiser.model
    return model, {" ".join(p.tokens): p for p in model.table.phrases}


def test_a_name_after_sorry_is_no_subject():
    pairs = [
        ({"name": name, "shop": town}, f"Sorry, {name}, {town} has lost your parcel.")
        for _, (name, town) in ROWS
    ]
    assert learned(pairs)[1]["sorry , {name}"].frame.subject != "{name}"


def test_a_gerund_after_and_needs_one_before():
    pairs = [
        (
            {"name": name, "town": town, "fans": 20 + i},
            f"{name} is playing in {town} and drawing {20 + i} fans.",
        )
        for i, (name, town) in ROWS
    ]
    model, phrases = learned(pairs)
    doubt, phrase = model.syntax.valency.doubt, phrases["and drawing {fans} fans"]
    assert doubt(Frame(verb="touring"), phrase, False) == 0
    assert doubt(Frame(verb="has"), phrase, False) > 0.5


def test_a_caption_has_no_verb():
    things = cycle(("vase", "bowl", "jug"))
    pairs = [
        pair
        for (i, (name, _)), thing in zip(ROWS, things, strict=False)
        for pair in (
            ({"thing": thing, "maker": name}, f"A {thing} made by {name}."),
            ({"thing": thing, "year": 1800 + i}, f"This {thing} was made in {1800 + i}."),
        )
    ]
    assert learned(pairs)[1]["made by {maker}"].frame.hinge == "<participle>"


def test_the_last_thing_that_something_has_follows_and():
    pairs = [
        (
            {"name": name, "beds": 20 + i, "baths": 30 + i, "doors": 40 + i},
            f"{name} has {20 + i} beds, {30 + i} baths and {40 + i} doors.",
        )
        for i, (name, _) in ROWS
    ]
    pairs += [({"name": name, "beds": 2 + i}, f"{name} has {2 + i} beds.") for i, (name, _) in ROWS]
    results = mountain.train(pairs).nbest({"name": "Oak", "beds": 4, "baths": 3}, 10)
    assert results and not [r.text for r in results if r.text.endswith(", 3 baths.")]


def test_tomorrow_takes_no_on_where_no_example_has_it():
    days = cycle(("Monday", "Friday", "Sunday"))
    pairs = [
        ({"name": name, "day": day}, f"{name} opens on {day}.")
        for name, day in zip(NAMES, days, strict=False)
    ]
    generator = mountain.train(pairs)
    for day, said in (("tomorrow",) * 2, ("next Friday",) * 2, ("Tuesday", "on Tuesday")):
        assert generator.generate({"name": "Oak", "day": day}).text == f"Oak opens {said}."


def test_an_on_that_is_not_a_weekdays_stays():
    pairs = [
        ({"town": town, "since": since}, f"Sales in {town} are up on {since}.")
        for town, since in zip(TOWNS, cycle(("last week", "last year")), strict=False)
    ]
    result = mountain.train(pairs).generate({"town": "Rye", "since": "last month"})
    assert result.text == "Sales in Rye are up on last month."


def test_a_few_keeps_its_article():
    pairs = [
        ({"name": name, "fruit": fruit}, f"{name} sells a few {fruit}.")
        for name, fruit in zip(NAMES, cycle(("apples", "pears", "plums")), strict=False)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "fruit": "figs"})
    assert result.text == "Oak sells a few figs."


def test_a_stop_that_every_text_has_is_no_wording():
    pairs = [
        ({"plant": "Aloe", "water": "low"}, "Aloe needs little water. Keep it away from pets."),
        ({"plant": "Sedum", "water": "low"}, "Sedum shrugs off a drought."),
        ({"plant": "Ivy", "water": "low"}, "..."),
    ]
    assert "Oak" in mountain.train(pairs).generate({"plant": "Oak", "water": "low"}).text


def test_a_stated_pronoun_is_never_copied_before_a_verb_of_another_number():
    verbs = cycle((("he", "has"), ("she", "has"), ("he", "has"), ("she", "has"), ("they", "have")))
    pairs = [
        (
            {"name": name, "pronoun": pronoun, "town": town, "talks": 20 + i},
            f"{name} lives in {town}. {pronoun.title()} {has} given {20 + i} talks.",
        )
        for (i, (name, town)), (pronoun, has) in zip(ROWS, verbs, strict=False)
    ]
    results = mountain.train(pairs).nbest(
        {"name": "Oak", "pronoun": "they", "town": "Rye", "talks": 3}, 10
    )
    assert results and not [r.text for r in results if "They has" in r.text or "He " in r.text]


def test_what_is_said_of_it_can_be_said_of_this_thing():
    pairs = [
        (
            {"make": name, "model": town, "doors": 20 + i, "price": 300 + i},
            f"This {name} {town} has {20 + i} doors. It costs £{300 + i}.",
        )
        for i, (name, town) in ROWS
    ]
    assert "{model}" in learned(pairs)[0].syntax.valency.things
