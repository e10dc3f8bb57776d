"""An English phrase is not put where it would be read of the wrong words."""

from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, filled, texts

import mountain

ROWS = list(enumerate(zip(NAMES, TOWNS, strict=True), 12))


def test_no_relative_clause_is_said_of_a_time():
    pairs = filled(
        "{name} leaves at {time}.",
        "{name} leaves at {time} which costs £{price}.",
        "{name} costs £{price}.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "time": "16:30", "price": 9})
    assert "Oak leaves at 16:30 and costs £9." in found
    assert not any("which" in text for text in found)


def test_where_is_read_of_the_name_before_it():
    pairs = []
    for number, (name, town) in ROWS:
        firm, leader = f"{town}co", f"Bo{number}"
        pairs += [
            (graph(name, owner=firm), f"{name} belongs to {firm}."),
            (graph(name, leader=leader), f"The leader of {name} is {leader}."),
            (
                graph(name, owner=firm, leader=leader),
                f"{name} belongs to {firm} where the leader is {leader}.",
            ),
        ]
    found = texts(mountain.train(pairs), graph("Oak", owner="Apex", leader="Jo"))
    assert found and all("The leader of Oak is Jo." in text for text in found)


def test_a_second_verb_has_the_number_of_the_first():
    pairs = []
    for number, (name, town) in ROWS:
        coach, size = f"Bo{number}", f"{number}0"
        pairs += [
            (graph(name, members=size), f"{name} has {size} members."),
            (graph(name, coach=coach), f"{name} is led by {coach}."),
            (
                graph(name, coach=coach, members=size),
                f"{name} is led by {coach}. They have {size} members.",
            ),
            (
                graph(name, members=size, ground=town),
                f"{name} has {size} members and has a ground in {town}.",
            ),
        ]
    found = texts(mountain.train(pairs), graph("Oak", coach="Jo", members="500", ground="Rye"))
    assert any("has 500 members and has" in text for text in found)
    assert not any("have 500 members and has" in text for text in found)


def test_there_is_no_subject_for_a_second_verb():
    pairs = filled(
        "There is a flight that leaves at {time}.",
        "The flight leaves at {time} and costs £{price}.",
        "It leaves at {time} and costs £{price}.",
        "There is a flight to {town} that costs £{price} and leaves at {time}.",
        "There is a flight to {town}.",
        "There is a flight to {town} that costs £{price}.",
    )
    result = mountain.train(pairs).generate({"town": "Rye", "time": "16:30"})
    assert result.text == "There is a flight to Rye. It leaves at 16:30."


def test_a_verb_does_not_lose_the_particle_that_gives_its_sense():
    pairs = filled(
        "{name} put in {staff} hours at {town}.",
        "{name} put on a show in {year}.",
        "{name} works at {town}.",
    )
    assert texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"}) == ["Oak works at Rye."]


def test_is_both_awaits_its_and():
    rows = [
        ({"hygiene": "A", "noise": "B"}, "both clean and quiet"),
        ({"hygiene": "A", "price": "C"}, "both clean and cheap"),
        ({"hygiene": "D"}, "dirty"),
        ({"noise": "B"}, "quiet"),
        ({"price": "C"}, "cheap"),
        ({"noise": "E", "price": "F"}, "loud and dear"),
    ]
    pairs = [({"name": n, **facts}, f"{n} is {said}.") for n in NAMES for facts, said in rows]
    pairs += [({"name": name, "hygiene": "A"}, f"{name} is clean.") for name in NAMES[:3]]
    generator, clean = mountain.train(pairs), {"name": "Oak", "hygiene": "A"}
    assert texts(generator, clean) == ["Oak is clean."]
    assert "Oak is both clean and quiet." in texts(generator, {**clean, "noise": "B"})


def test_a_number_after_of_keeps_to_the_noun_that_says_what_it_measures():
    pairs = filled(
        "{town} has {name} winds of {speed} mph.",
        "{town} has a {risk}% chance of {name}.",
        "{town} has a {risk}% chance.",
        rows=[
            {"town": town, "name": name, "speed": n, "risk": 3 * n}
            for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True), 12)
        ],
    )
    found = texts(mountain.train(pairs), {"town": "Rye", "risk": 40, "speed": 11})
    assert found and not any("chance of 11" in text for text in found)
