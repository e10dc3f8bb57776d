"""An English phrase is not put where it would be read of the wrong words."""

import pytest
from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, filled, rows_with, texts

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
    assert result.text == "There is a flight to Rye that leaves at 16:30."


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


@pytest.mark.parametrize(
    ("verb", "with_clause"), [("is", "is a hotel"), ("is located", "is located")]
)
def test_that_is_not_said_of_the_place_where_the_subject_is(verb, with_clause):
    pairs = filled(
        f"{{name}} {verb} in the {{town}} area.",
        f"{{name}} {with_clause} in the {{town}} area that opens at {{time}}.",
        "{name} is a hotel that opens at {time}.",
        "{name} opens at {time}.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "time": "16:30"})
    assert f"Oak {verb} in the Rye area and opens at 16:30." in found
    assert f"Oak {verb} in the Rye area that opens at 16:30." not in found


def test_since_needs_a_verb_that_has_had_it():
    pairs = filled(
        "{name} is {state} in {town}.",
        "{name} is {state}.",
        "{name} has been {state} since {time}.",
        rows=rows_with(state=["open", "busy"]),
    )
    facts = {"name": "Oak", "state": "open", "time": "16:30", "town": "Rye"}
    found = texts(mountain.train(pairs), facts)
    assert found and all("has been open since 16:30" in text for text in found)


def test_a_reason_stays_with_the_verb_that_it_explains():
    pairs = filled(
        "{name} was closed in {town} because there was {cause}.",
        "{name} was built in {town}.",
        "{name} has {staff} rooms in {town}.",
        "{name} was closed because there was {cause}.",
        rows=rows_with(cause=["snow", "fog", "ice"]),
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "cause": "fog", "staff": 4})
    assert found and all("closed because" in text.replace(" in Rye", "") for text in found)


def test_a_participle_after_an_adverb_is_no_main_verb():
    pairs = filled(
        "{name} was first lit in {year}.",
        "{name} in {town} has {staff} keepers.",
        "{name}, first lit in {year}, has {staff} keepers.",
        "First lit in {year}, {name} is in {town}.",
        "{name} is a tower in {town} first lit in {year}.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "year": 1909, "staff": 4})
    assert found[0] == "Oak, first lit in 1909, has 4 keepers."
    assert not any("Oak first lit" in text for text in found)


def test_a_sentence_does_not_have_one_verb_in_two_forms():
    pairs = filled(
        "{name} retired in {year}.",
        "{name} played in {town} before retiring at {staff}.",
        "{name} retired in {year} in {town}.",
        "{name} retired at {staff}.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "year": 1999, "staff": 30})
    assert found[0] == "Oak retired in 1999. Oak played in Rye before retiring at 30."
    assert "Oak retired in 1999 in Rye before retiring at 30." not in found


def test_a_further_object_in_a_graph_needs_its_own_verb():
    pairs = []
    for number, (name, _) in ROWS:
        rooms, beds = f"{number}", f"{7 * number}"
        pairs += [
            (graph(name, rooms=rooms, beds=beds), f"{name} has {rooms} rooms and {beds} beds."),
            (graph(name, beds=beds), f"{name} has {beds} beds."),
            (graph(name, rooms=rooms, year="1990"), f"{name} lost {rooms} rooms in 1990."),
            (graph(name, rooms=rooms), f"{name} sold {rooms} rooms."),
            (graph(name, rooms=rooms), f"{name} has {rooms} rooms."),
        ]
    found = texts(mountain.train(pairs), graph("Oak", rooms="4", beds="9"))
    assert found[0] == "Oak has 4 rooms and 9 beds."
    assert "Oak sold 4 rooms and 9 beds." not in found


def test_a_list_in_a_graph_does_not_follow_a_bare_comma():
    pairs = []
    for number, (name, town) in ROWS:
        county = ("Kent", "Essex", "Devon")[number % 3]
        pairs += [
            (graph(name, town=town, county=county), f"{name} is in {town}, {county}."),
            (graph(name, town=town), f"{name} is in {town}."),
            (graph(name, county=county), f"{name} is in {county}."),
        ]
    triples = [["Oak", "town", "Ely"], ["Oak", "county", "Kent"], ["Oak", "county", "Essex"]]
    found = texts(mountain.train(pairs), {"triples": triples})
    assert "Oak is in Ely. Oak is in Kent and Essex." in found
    assert "Oak is in Ely, Kent and Essex." not in found


def test_a_clause_with_its_own_subject_does_not_end_a_sentence_after_a_bare_comma():
    pairs = filled(
        "{name} has {staff} rooms.",
        "The rent is £{price}.",
        "{name} has {staff} rooms, the rent is £{price} and it opens at {time}.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "staff": 4, "price": 9})
    assert found[0] == "Oak has 4 rooms. The rent is £9."
    assert not any("," in text for text in found)


@pytest.mark.parametrize(("topic", "pronoun"), [("Oak", "it"), ("films", "them")])
def test_the_clause_of_a_cleft_goes_on_about_it(topic, pronoun):
    topics = NAMES if pronoun == "it" else ["films", "puzzles", "games", "books"]
    pairs = filled(
        f"What is it about {{topic}} that makes {pronoun} {{rating}}?",
        "Do you find {topic} {rating}?",
        rows=rows_with(topic=topics, rating=["good", "average", "poor"]),
    )
    found = texts(mountain.train(pairs), {"topic": topic, "rating": "average"})
    assert f"What is it about {topic} that makes {pronoun} average?" in found
    assert f"What is it about {topic} average?" not in found


@pytest.mark.parametrize("cost", ["expensive", "high"])
def test_an_adjective_is_no_object_of_a_preposition(cost):
    sums = rows_with(cost=["under £20", "£20-25", "over £30", "cheap"])
    pairs = filled("{name} serves lunch for {cost}.", rows=sums)
    pairs += filled("{name} has {cost} prices.", rows=rows_with(cost=["expensive", "cheap"]))
    found = texts(mountain.train(pairs), {"name": "Oak", "cost": cost})
    assert found == [f"Oak has {cost} prices."]


@pytest.mark.parametrize(
    ("slip", "right", "wrong"),
    [
        ("released in {release_year} by {developer}", "developed by Apex", "1999 by Apex"),
        ("developed by {developer} in {release_year}", "released in 1999", "Apex in 1999"),
    ],
)
def test_a_fact_does_not_take_the_verb_that_names_another(slip, right, wrong):
    pairs = filled(
        "{name} was developed by {developer}.",
        "{name} was developed in {town} by {developer}.",
        "{name} was released in {release_year}.",
        "{name} was released at £{price} in {release_year}.",
        f"{{name}} was {slip}.",
        rows=rows_with(developer=["Acme", "Zenith", "Orbit"], release_year=range(2001, 2009)),
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "developer": "Apex", "release_year": 1999})
    assert right in found[0]
    assert not any(wrong in text for text in found)


def test_a_gerund_makes_a_subject_another_of_its_kind():
    rows = rows_with(back=["21:05", "22:40", "23:15"])
    pairs = filled(
        "The flight takes off at {time} for ${price}. The returning flight takes off at {back}.",
        "The flight takes off at {time}. It costs ${price}.",
        "The flight costs ${price}. It takes off at {time}.",
        rows=rows * 2,
    )
    pairs += filled("The returning flight takes off at {back} for ${price}.", rows=rows[:3])
    found = texts(mountain.train(pairs), {"time": "16:30", "back": "22:25", "price": 80})
    assert any("16:30 for $80" in text for text in found)
    assert not any("22:25 for" in text for text in found)


def test_so_and_an_adjective_are_a_complement():
    pairs = filled("I find {name} so {rating}.", rows=rows_with(rating=["enjoyable", "dull"]))
    phrases = mountain.train(pairs).realiser.model.table.phrases
    assert {p.frame.hinge for p in phrases if p.tokens == ("so", "{rating}")} == {"<complement>"}


def test_a_cleft_takes_no_complement_that_followed_a_plain_is():
    pairs = filled(
        "What is it about {name} that makes it {rating}?",
        "Why is {name} so {rating}?",
        rows=rows_with(rating=["enjoyable", "dull"]),
    )
    model = mountain.train(pairs).realiser.model
    phrases = {" ".join(each.tokens): each for each in model.table.phrases}
    plain, cleft = (
        model.syntax.valency.doubt(phrases[opening].frame, phrases["so {rating}"], is_record=False)
        for opening in ("why is {name}", "what is it about {name}")
    )
    assert plain == 0
    assert cleft > 0.5


OAK = {"name": "Oak", "town": "Rye", "staff": 4, "price": 9}
HOTELS = filled(
    "{name} is in {town}.",
    "{name} has {staff} rooms.",
    "{name} costs £{price}. It has {staff} rooms.",
    "{name} costs £{price}. It is in {town}.",
)


def test_a_second_verb_is_not_said_of_a_slots_name():
    slip = filled("{name} is in {town}. The price is £{price} and has {staff} rooms.")[:2]
    found = texts(mountain.train(HOTELS + slip), OAK)
    assert found and not any("price is £9 and has" in text for text in found)


def test_a_place_does_not_hang_from_what_the_subject_has():
    slip = filled("{name} has {staff} rooms in {town}.")[:2]
    found = texts(mountain.train(HOTELS + slip), {"name": "Oak", "town": "Rye", "staff": 4})
    assert found and not any("rooms in Rye" in text for text in found)


def test_what_the_subject_has_does_not_hang_from_a_place():
    pairs = HOTELS + filled("{name} is a hotel in {town} with {staff} rooms.")
    generator = mountain.train(pairs)
    scorer = Scorer(generator.realiser.model, WEIGHTS, "en")
    phrases = {repr(p): p for p in generator.realiser.model.table.phrases}
    opener, having = phrases["<{name}>"], phrases["<with {staff} rooms>"]
    doubts = [
        scorer.of_skeleton(opener, clause, having)[1]
        for words in ("<is in {town}>", "<is a hotel in {town}>")
        for clause in [scorer.of_skeleton(opener, scorer.started(opener), phrases[words])[2]]
    ]
    assert doubts[0] >= 0.15 > doubts[1]


def test_a_place_stays_with_what_it_mostly_places():
    pairs = filled("{name} has {staff} branches in {town}.") + filled("{name} is in {town}.")[:2]
    found = mountain.train(pairs).generate({"name": "Oak", "town": "Rye", "staff": 4})
    assert found.text == "Oak has 4 branches in Rye."


@pytest.mark.parametrize("adjective", ["expensive", "kid friendly"])
def test_no_participle_hangs_from_a_bare_adjective(adjective):
    said = filled(f"{{name}} is {adjective}.")
    said += filled(f"{{name}} is {adjective} located in {{town}}.")[:4]
    pairs = [(facts | {"kind": True}, text) for facts, text in said]
    pairs += [(facts | {"kind": False}, text) for facts, text in filled("{name} is quiet.")]
    pairs += filled("{name} is located in {town}.", "{name} has a staff of {staff}.")
    found = texts(mountain.train(pairs), {"name": "Oak", "kind": True, "town": "Rye"})
    assert found and not any(f"{adjective} located" in text for text in found)


def test_a_superlative_does_not_follow_any():
    pairs = [({"sort": s}, f"Do you know any {s} games?") for s in ("scary", "odd", "short") * 4]
    pairs += [({"sort": "oldest"}, "What is the oldest game?")] * 2
    generator = mountain.train(pairs)
    assert generator.generate({"sort": "hardest"}).text == "What is the hardest game?"
    assert generator.generate({"sort": "hard"}).text == "Do you know any hard games?"
