"""An English phrase is not put where it would be read of the wrong words."""

from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, filled, texts

import mountain
from mountain.phrases.features import WEIGHTS
from mountain.phrases.scoring import Scorer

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


def test_a_date_stays_beside_the_figure_that_it_dates():
    pairs = []
    for n, town in enumerate(TOWNS * 3):
        source, text = {"town": town, "level": 40 + n}, f"The river at {town} stands at {40 + n} cm"
        if n % 3 == 0:
            source |= {"previous": 3 + n, "previous_date": f"{n + 1} May"}
            text += f", up from {3 + n} cm on {n + 1} May"
        elif n % 3 == 1:
            source, text = source | {"date": f"{n + 1} May"}, f"{text} on {n + 1} May"
        pairs.append((source, text + "."))
    model = mountain.train(pairs).realiser.model
    scorer = Scorer(model, WEIGHTS, "en")
    dated, level, previous = (
        model.table.of_key(key)[0] for key in ("{previous_date}", "{level}", "{previous}")
    )
    assert scorer.join(previous, dated).doubt < 0.1
    assert scorer.join(level, dated).doubt > 0.5


def test_a_verb_is_not_parted_from_its_particle():
    pairs = []
    for n, (one, other) in enumerate(zip(NAMES, NAMES[1:], strict=False)):
        source, town = {"winner": one, "loser": other}, TOWNS[n]
        pairs.append((source | {"rank": 2 + n}, f"{one} knocked number {2 + n} {other} out."))
        source |= {"rank": 12 + n, "town": town}
        pairs.append((source, f"In {town}, {one} won against number {12 + n} {other}."))
    results = mountain.train(pairs).nbest({"winner": "Jo", "loser": "Al", "rank": 30}, 20)
    assert results[0].text == "Jo knocked number 30 Al out."
    phrases = mountain.train(pairs).realiser.model.table.phrases
    halves = [each for each in phrases if {"knocked", "out"} & set(each.tokens)]
    assert all(each.is_bound for each in halves)


def test_a_preposition_may_hang_from_a_subject():
    pairs = [
        ({"kind": kind, "to": town}, f"The {kind} to {town} is late.")
        for kind, town in zip(("bus", "train") * 6, TOWNS, strict=False)
    ]
    pairs += [({"code": f"QR{n}", "to": t}, f"QR{n} to {t} is late.") for n, t in enumerate(TOWNS)]
    pairs += [
        ({"kind": "bus", "from": town, "code": "QR9"}, f"The bus from {town} is QR9.")
        for town in TOWNS
    ]
    model = mountain.train(pairs)
    assert model.realiser.model.syntax.valency.governors["to {to}"] >= {"{kind}"}


def test_a_fact_of_the_thing_does_not_hang_from_another_of_its_kind():
    usual = "The ferry leaves at {out} and costs ${fare}. The return ferry leaves at {back}."
    apart = "The ferry leaves at {out}. It costs ${fare}. The return ferry leaves at {back}."
    slip = "The ferry leaves at {out} and the return ferry leaves at {back} and costs ${fare}."
    rows = [
        {"out": f"{6 + n % 5}:15", "back": f"{13 + n % 7}:40", "fare": 20 + n} for n in range(30)
    ]
    pairs = [
        (row, (usual, apart, usual, apart, usual, slip)[n % 6].format(**row))
        for n, row in enumerate(rows)
    ]
    pairs += [({"out": row["out"]}, f"It leaves at {row['out']}.") for row in rows]
    results = mountain.train(pairs).nbest({"out": "9:05", "back": "17:25", "fare": 63}, 8)
    assert len(results) > 1
    assert not any("17:25 and costs" in result.text for result in results)
