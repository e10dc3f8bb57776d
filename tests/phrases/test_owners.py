"""Each act, item and entity has its own facts."""

import random
import re
from itertools import cycle, product

import pytest
from shop_corpus import NAMES, TOWNS

import mountain


@pytest.fixture(scope="module")
def assistant():
    pairs = [("notify_success()", "Your table is booked."), ("reqmore()", "Anything else?")] * 3
    for name, town in zip(NAMES, TOWNS, strict=False):
        pairs += [
            (f"inform(town={town})", f"It is in {town}."),
            (f"offer(name={name})", f"How about {name}?"),
            (f"no_match(name={name};town={town})", f"There is no {name} in {town}."),
            (f"no_match(town={town})", f"There is no table in {town}."),
            (f"no_match(day=Day {len(pairs)})", f"There is no table on Day {len(pairs)}."),
            (f"offer(day=Day {len(pairs)})", f"There is a table on Day {len(pairs)}."),
        ]
    return mountain.train(pairs)


def test_each_act_of_a_turn_is_said_in_the_order_given(assistant):
    result = assistant.generate("notify_success()&inform(town=Rye)&reqmore()")
    assert result.text == "Your table is booked. It is in Rye. Anything else?"


def test_a_fact_stays_with_its_own_act(assistant):
    for result in assistant.nbest("no_match(town=Rye)&offer(day=Day 9)", 20):
        assert result.text == "There is no table in Rye. There is a table on Day 9."


def test_a_denial_is_not_split_into_two(assistant):
    results = assistant.nbest("no_match(town=Rye;day=Day 9)", 20)
    assert not results[0].fallback
    assert all(result.text.count("There is no") == 1 for result in results)


def test_each_item_of_a_list_is_said_though_two_are_equal():
    rng = random.Random(0)
    sets = [rng.sample(range(2, 30), 3) for _ in NAMES]
    pairs = [
        ({"player": n, "sets": s}, f"{n} scored {s[0]}, {s[1]} and {s[2]}.")
        for n, s in zip(NAMES, sets, strict=True)
    ]
    result = mountain.train(pairs).generate({"player": "Zoe", "sets": [6, 3, 6]})
    assert result.text == "Zoe scored 6, 3 and 6."
    assert [result.text[m.start : m.end] for m in result.mentions] == ["Zoe", "6", "3", "6"]


@pytest.fixture(scope="module")
def graphs():
    pairs = []
    for index, (name, town) in enumerate(zip(NAMES * 2, TOWNS * 2, strict=False)):
        hall, chief, place = f"{name}_Hall_{index}x", f"Chief_Q{index}x", f"Vale_{index}x"
        a, b, c = (each.replace("_", " ") for each in (hall, chief, place))
        located, led, born = (
            [hall, "city", town],
            [hall, "director", chief],
            [chief, "birthPlace", place],
        )
        pairs += [
            ([located], f"{a} is in {town}."),
            ([led], f"{a} is run by {b}."),
            ([born], f"{b} was born in {c}."),
            ([located, led], f"{a} is in {town}. It is run by {b}."),
            ([led, born], f"{a} is run by {b}, who was born in {c}."),
        ]
    return mountain.train([({"triples": triples}, text) for triples, text in pairs])


def test_a_chain_is_told_with_a_pronoun_and_a_relative_clause(graphs):
    result = graphs.generate(
        "Oak_House | director | Ann_Lee; Ann_Lee | birthPlace | Rye; Oak_House | city | Ely"
    )
    assert result.text == "Oak House is in Ely. It is run by Ann Lee, who was born in Rye."


def test_no_fact_lands_on_another_entity(graphs):
    triples = [["Oak", "director", "Ann"], ["Yew", "city", "Ely"], ["Bob", "birthPlace", "Rye"]]
    results = graphs.nbest({"triples": triples}, 30)
    for result in results:
        assert sorted(re.split(r"(?<=\.) ", result.text)) == [
            "Bob was born in Rye.",
            "Oak is run by Ann.",
            "Yew is in Ely.",
        ]


@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("recordLabel", "Verve_(label)", "Its record label is Verve."),
        ("influencedBy", "Bauhaus", "It was influenced by Bauhaus."),
        ("numberOfRooms", "12", "It has 12 rooms."),
    ],
)
def test_a_property_never_seen_gets_a_sentence_from_its_name(graphs, name, value, sentence):
    result = graphs.generate({"triples": [["Oak", "city", "Ely"], ["Oak", name, value]]})
    assert (result.text, result.fallback) == (f"Oak is in Ely. {sentence}", True)


def test_a_role_takes_the_number_of_its_list_and_a_second_verb_keeps_its_subject():
    pairs = []
    for index, name in enumerate(NAMES):
        club, chief = f"Club {index}x", [f"Club {index}x", "chief", name]
        fans = [club, "fans", str(index + 20)]
        pairs += [
            ([chief], f"The chief of {club} is {name}."),
            ([fans], f"{club} has {index + 20} fans."),
            ([chief, fans], f"The chief of {club} is {name} and has {index + 20} fans."),
        ]
    generator = mountain.train([({"triples": triples}, text) for triples, text in pairs])
    two = generator.generate("Ayr | chief | Al; Ayr | chief | Bo")
    assert two.text == "The chiefs of Ayr are Al and Bo."
    results = generator.nbest("Ayr | chief | Al; Ayr | fans | 90", 20)
    assert not any("Al and has" in result.text for result in results)


def test_a_pronoun_follows_the_stated_gender_and_one_example_serves_both():
    pairs = [
        ({"name": n, "gender": "f", "mark": i + 20}, f"{n} passed. Her mark is {i + 20}.")
        for i, n in enumerate(NAMES)
    ]
    pairs += [
        ({"name": n, "gender": "m", "rank": i + 2}, f"{n} passed. We rank him {i + 2}.")
        for i, n in enumerate(NAMES)
    ]
    generator = mountain.train(pairs)
    assert (
        generator.generate({"name": "Al", "gender": "m", "mark": 7}).text
        == "Al passed. His mark is 7."
    )
    assert (
        generator.generate({"name": "Jo", "gender": "f", "rank": 7}).text
        == "Jo passed. We rank her 7."
    )
    assert not re.search(r"(?i)\b(his|her)\b", generator.generate({"name": "Jo", "mark": 7}).text)


def test_a_pronoun_may_follow_a_title_in_place_of_a_gender():
    pairs = [
        ({"name": name, "title": title, "room": i + 20}, f"{name} is in. {word} is in {i + 20}.")
        for i, name in enumerate(NAMES)
        for title, word in [("Mr", "He"), ("Ms", "She")]
    ]
    result = mountain.train(pairs).generate({"name": "Jo", "title": "Ms", "room": 7})
    assert (result.text, result.warnings) == ("Jo is in. She is in 7.", ())


def test_a_pronoun_waits_for_what_it_refers_to():
    pairs = [
        ({"item": f"Box {i}x", "town": t}, f"Box {i}x has left. Expect it in {t}.")
        for i, t in enumerate(TOWNS)
    ]
    generator = mountain.train(pairs).with_weights({"order": -9, "risk": 0, "plan": -9})
    said = [
        result.text for result in generator.nbest({"item": "Oak", "town": "Rye"}, 9, max_risk=0.99)
    ]
    assert said == ["Oak has left. Expect it in Rye."]


def test_max_facts_keeps_what_texts_most_often_say():
    pairs = [
        (
            {"name": n, "town": t, "staff": i + 20},
            f"{n} is in {t}." + f" It employs {i + 20}." * (i % 2),
        )
        for i, (n, t) in enumerate(zip(NAMES * 2, TOWNS * 2, strict=False))
    ]
    generator, facts = mountain.train(pairs), {"staff": 4, "town": "Rye", "name": "Oak"}
    assert generator.generate(facts).text == "Oak is in Rye. It employs 4."
    result = generator.generate(facts, max_facts=2)
    assert (result.text, result.left_out) == ("Oak is in Rye.", (mountain.Fact("staff", "4"),))


def test_a_numbered_slot_is_said_only_beside_its_own_item():
    said = {"yes": "has a touchscreen", "no": "has no touchscreen"}
    rare = {"yes": "comes with a touchscreen", "no": "lacks a touchscreen"}
    answers = cycle([("yes", "no"), ("no", "yes"), *product(said, said)])
    pairs = []
    for at, (one, other, (a, b)) in enumerate(zip(NAMES, TOWNS, answers, strict=False)):
        names, first = {"name_1": one, "name_2": other}, (said if at % 3 else rare)[a]
        facts = {"name_1": one, "touchscreen_1": a, "name_2": other, "touchscreen_2": b}
        pairs += [
            (facts, f"The {one} {first}, while the {other} {said[b]}."),
            (names, f"The {one} is older than the {other}."),
        ]
    facts = {"name_1": "Oak", "name_2": "Rye", "touchscreen_1": "yes", "touchscreen_2": "no"}
    found = [result.text for result in mountain.train(pairs).nbest(facts, 20)]
    assert found and all(text.endswith("the Rye has no touchscreen.") for text in found)


def test_names_with_nothing_said_of_each_are_one_list():
    pairs = [
        (f"compare(name={a};town={x};name={b};town={y})", f"{a} is in {x}, while {b} is in {y}.")
        for a, x, b, y in zip(NAMES, TOWNS, NAMES[::-1], TOWNS[::-1], strict=False)
    ]
    pairs += [(f"select(name={a};name=Yew)", f"Do you want {a} or Yew?") for a in NAMES[:2]]
    result = mountain.train(pairs).generate("select(name=Oak;name=Ash;name=Box)")
    assert result.text == "Do you want Oak, Ash or Box?"
