"""Wordings that a small corpus has once or twice, which counts alone cannot find."""

from itertools import cycle, product

import pytest
from shop_corpus import NAMES, TOWNS

import mountain

ADJECTIVES = {
    "poor": ("dismal", "dreadful", "woeful", "awful", "terrible", "run-down", "shabby", "grim"),
    "average": ("passable", "ordinary", "middling", "so-so", "adequate", "plain", "modest", "fair"),
    "excellent": ("superb", "splendid", "terrific", "exquisite", "first-rate", "wonderful"),
}
PLACES = list(product(NAMES, TOWNS))[::2]


def reviews():
    rated = [(code, word) for code, own in ADJECTIVES.items() for word in own]
    return [
        ({"name": name, "town": town, "rating": code}, f"{name} is a {word} hotel in {town}.")
        for (code, word), (name, town) in zip(rated, PLACES, strict=False)
    ]


def texts(generator, source):
    return [result.text for result in generator.nbest(source, 20)]


@pytest.mark.parametrize("rating", ADJECTIVES)
def test_a_quality_is_said_by_an_adjective_that_came_once(rating):
    generator = mountain.train(reviews())
    source = {"name": "Oak", "town": "Rye", "rating": rating}
    assert not generator.generate(source).warnings
    assert {text.split()[3] for text in texts(generator, source)} <= {*ADJECTIVES[rating]}


def test_an_adjective_that_came_once_can_move_to_another_sentence():
    pairs = reviews()[:-1]
    pairs += [
        (
            {"name": name, "rooms": 20 + i, "rating": "poor"},
            f"{name} is a bleak hotel with {20 + i} rooms.",
        )
        for i, name in enumerate(NAMES[:3])
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "rooms": 9, "rating": "excellent"})
    assert result.text in {
        f"Oak is {'an' if word[0] == 'e' else 'a'} {word} hotel with 9 rooms."
        for word in ADJECTIVES["excellent"]
    }


def test_a_column_that_no_adjective_follows_stays_silent():
    pairs = [
        ({"name": name, "town": town, "priority": level}, f"{name} is a hotel in {town}.")
        for (name, town), level in zip(PLACES, cycle(("high", "low", "normal")), strict=False)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "town": "Rye", "priority": "low"})
    assert (result.text, result.warnings) == ("Oak is a hotel in Rye.", ())


def test_the_clause_that_names_a_slot_says_it():
    efforts = {
        "poor": ("the effort was lacking", "the effort fell away", "the effort was missing"),
        "good": ("the effort paid off", "the effort shone", "the effort was there"),
    }
    # "Needs" goes with a poor effort only by chance.
    leads = {"poor": "Still needs", "good": "Next comes"}
    rows = [(code, words) for code, own in efforts.items() for words in own]
    pairs = [
        (
            {"name": name, "mark": 40 + i, "effort": code, "topic": town},
            f"{name} scored {40 + i}, and {words}. {leads[code]} {town}.",
        )
        for i, ((code, words), name, town) in enumerate(zip(rows, NAMES, TOWNS, strict=False))
    ]
    pairs += [
        ({"name": name, "mark": 7 + i}, f"{name} scored {7 + i}.") for i, name in enumerate(NAMES)
    ]
    source = {"name": "Oak", "mark": 5, "effort": "poor", "topic": "Rye"}
    said = texts(mountain.train(pairs), source)
    assert said and all(any(w in text.lower() for w in efforts["poor"]) for text in said)


def test_a_place_that_texts_say_apart_is_not_hidden_in_a_name():
    pairs = [
        (
            {"area": town, "hall": f"{town} {kind}"},
            f"The water is off in {town}. Bottles are at {town} {kind}.",
        )
        for town, kind in product(TOWNS, ("Library", "School"))
    ]
    result = mountain.train(pairs).generate({"area": "Rye", "hall": "Rye Hall"})
    assert result.text == "The water is off in Rye. Bottles are at Rye Hall."


def test_the_reader_is_not_what_the_text_is_about():
    pairs = [
        (
            {"reader": name, "bill": f"B{i}", "days": 3 + i},
            f"{hi}{name}, bill B{i} is {3 + i} days late.",
        )
        for i, (name, hi) in enumerate(zip(NAMES, cycle(("Hi ", "")), strict=False))
    ]
    assert mountain.train(pairs).realiser.model.settings.subject == ""


def test_an_article_follows_how_a_name_is_built():
    schools = [
        *(f"University of {town}" for town in TOWNS),
        *(f"{t} University" for t in TOWNS[:4]),
    ]
    pairs = [
        (
            {"name": name, "school": school},
            f"{name} studied at {'the ' * school.startswith('Uni')}{school}.",
        )
        for name, school in zip(cycle(NAMES), schools, strict=False)
    ]
    generator = mountain.train(pairs)
    for school, said in (("Rye University",) * 2, ("University of Rye", "the University of Rye")):
        assert (
            generator.generate({"name": "Oak", "school": school}).text == f"Oak studied at {said}."
        )


def test_a_code_of_initials_is_said_by_the_word_that_has_them():
    winds = {"W": "westerly", "SW": "south-westerly", "S": "southerly", "NW": "north-westerly"}
    advice = cycle(("Take a coat", "Stay warm", "Enjoy it"))
    pairs = [
        ({"town": town, "wind": code}, f"{town} will have a {winds[code]} breeze. {next(advice)}.")
        for town, code in zip(TOWNS, cycle(winds), strict=False)
    ]
    generator = mountain.train(pairs + [({"town": town}, f"{town} is dry.") for town in TOWNS])
    for code in ("W", "SW"):
        found = texts(generator, {"town": "Rye", "wind": code})
        assert f"Rye will have a {winds[code]} breeze." in found
        assert all(f"a {winds[code]} breeze" in text for text in found)


def test_a_value_is_said_by_its_acronym():
    genres = ["real-time strategy", "puzzle", "racing", "sport"] * 2
    pairs = [
        ({"name": name, "genre": genre}, f"{name} is a {genre} game.")
        for name, genre in zip(NAMES, genres, strict=False)
    ]
    pairs += [
        ({"name": name, "genre": genres[0], "town": town}, f"{name} is an RTS made in {town}.")
        for name, town in zip(NAMES[:2], TOWNS, strict=False)
    ]
    generator, facts = mountain.train(pairs), {"name": "Oak", "town": "Rye"}
    assert "Oak is an RTS made in Rye." in texts(generator, {**facts, "genre": genres[0]})
    assert "RTS" not in " ".join(texts(generator, {**facts, "genre": "puzzle"}))


def test_names_that_have_shared_one_frame_share_the_others():
    trades = {"T1": "plumber", "T2": "gardener"}
    pairs = [
        ({"act": "book", "trade": code, "town": town}, f"In {town} we have booked your {word}.")
        for town, (code, word) in zip(TOWNS, cycle(trades.items()), strict=False)
    ]
    pairs += [
        ({"act": "rate", "trade": "T1", "name": name}, f"{name}, please rate the plumber.")
        for name in NAMES[:3]
    ]
    result = mountain.train(pairs).generate({"act": "rate", "trade": "T2", "name": "Jo"})
    assert result.text == "Jo, please rate the gardener."
