"""What a spreadsheet's cells hold: lists, codes and grades."""

from itertools import combinations

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain


@pytest.mark.parametrize("mark", [", ", "; ", "|", "/"])
def test_a_list_in_one_cell_is_parted_by_its_own_mark(mark):
    pairs = [
        ({"town": town, "cast": mark.join(two)}, f"{' and '.join(two)} play in {town}.")
        for town, two in zip(TOWNS, combinations(NAMES, 2), strict=False)
    ]
    new = {"town": "Rye", "cast": mark.join(["Oak", "Yew"])}
    assert texts(mountain.train(pairs), new) == ["Oak and Yew play in Rye."]


def test_a_list_with_no_mark_is_not_dropped_for_the_names_of_some_example():
    pairs = [
        ({"town": town, "cast": "\n".join(two)}, f"{' and '.join(two)} play in {town}.")
        for town, two in zip(TOWNS, combinations(NAMES, 2), strict=False)
    ]
    result = mountain.train(pairs).generate({"town": "Rye", "cast": "Oak\nYew"})
    assert "Oak Yew" in result.text and "Alder" not in result.text and result.fallback


def test_the_codes_of_a_list_take_the_names_that_texts_give_them():
    names = {"ac": "air conditioning", "wifi": "Wi-Fi", "pool": "a pool", "spa": "a spa"}
    names |= {"ev": "car charging"}
    pairs = [
        ({"name": f"{name} Inn", "has": ";".join(two)}, f"{name} Inn has {' and '.join(said)}.")
        for name, two in zip(NAMES * 2, combinations(names, 2), strict=False)
        for said in [map(names.get, two)]
    ]
    new = {"name": "Oak Inn", "has": "ev;ac"}
    assert texts(mountain.train(pairs), new) == ["Oak Inn has car charging and air conditioning."]


def test_a_new_item_has_no_article_where_nearly_no_item_has():
    foods = ["lemon", "lime", "rice", "kale", "flour", "salmon", "cream", "garlic", "thyme"]
    foods += ["honey", "banana", "cucumber"]
    pairs = [({"dish": "Stew", "has": food}, f"Stew is made with {food}.") for food in foods]
    pairs += [({"dish": "Pie", "has": "chicken"}, "Pie is made with a chicken.")]
    new = {"dish": "Tart", "has": "apple"}
    assert texts(mountain.train(pairs), new) == ["Tart is made with apple."]


def test_a_grade_is_worded_though_its_digit_turns_up_by_chance():
    words = {1: "excellent", 2: "good", 3: "poor"}
    rows = [(name, 1 + n % 3, 2 + n % 4) for n, name in enumerate(NAMES * 2)]
    pairs = [
        (
            {"name": name, "effort": effort, "missed": missed},
            f"{name}'s effort was {words[effort]}, with {missed} lessons missed.",
        )
        for name, effort, missed in rows
    ]
    new = {"name": "Oak", "effort": 3, "missed": 3}
    generator = mountain.train(pairs)
    assert texts(generator, new) == ["Oak's effort was poor, with 3 lessons missed."]
    assert any(line.startswith("Paraphrased: effort") for line in generator.report)


def test_a_day_is_not_taken_for_its_year():
    months = {3: "March", 4: "April", 5: "May", 6: "June"}
    pairs = [({"due": f"2025-0{n}-25"}, f"It is due on {m} 25.") for n, m in months.items()]
    pairs += [({"due": "2025-07-14"}, "Please pay by July 14.")]
    results = mountain.train(pairs).nbest({"due": "2026-04-22"}, 5)
    assert all("April 22" in result.text for result in results)


def test_a_whole_hour_keeps_its_unit():
    times = {"10:00": "10 h", "16:00": "16 h", "08:44": "8 h 44", "19:07": "19 h 07"}
    times |= {"14:41": "14 h 41", "12:35": "12 h 35"}
    pairs = [({"départ": time}, f"Il part à {said}.") for time, said in times.items()]
    generator = mountain.train(pairs, language="fr")
    results = generator.nbest({"départ": "21:00"}, 5)
    assert [result.text for result in results] == ["Il part à 21 h."]


def test_a_word_that_opens_a_sentence_takes_the_capital_though_none_did():
    services = ["beard trim", "blowout", "pixie cut", "head massage"]
    pairs = [
        ({"what": s, "price": 9 + n}, f"Today {s} is £{9 + n}.") for n, s in enumerate(services)
    ]
    pairs += [({"what": "Balayage", "note": "new"}, "Balayage is new.")]
    new = {"what": "neck shave", "note": "new"}
    assert texts(mountain.train(pairs), new) == ["Neck shave is new."]


def test_a_possessive_suits_a_name_that_does_not_end_in_s():
    teams = ["Kings", "Bulls", "Hawks", "Suns"]
    pairs = [({"team": team}, f"It was the {team}' night.") for team in teams]
    assert texts(mountain.train(pairs), {"team": "Heat"}) == ["It was the Heat's night."]


def test_a_purpose_stays_with_its_value():
    times = [(5, 20), (10, 35), (15, 8), (25, 12), (30, 45)]
    pairs = [
        ({"prep": a, "cook": b}, f"It takes {a} minutes to prepare and {b} minutes to cook.")
        for a, b in times
    ]
    assert texts(mountain.train(pairs), {"prep": 7}) == ["It takes 7 minutes to prepare."]


def test_the_name_in_a_greeting_is_no_subject():
    pairs = []
    for name, nurse, town in zip(NAMES, reversed(NAMES), TOWNS, strict=True):
        pairs += [
            ({"to": name, "by": nurse, "mode": "phone"}, f"Hi {name}, {nurse} will call you."),
            ({"to": name, "town": town}, f"Hi {name}, your visit is in {town}."),
        ]
    frames = {p.tokens: p.frame for p in mountain.train(pairs).realiser.model.table.phrases}
    assert frames["hi", "{to}"].subject != "{to}"
    assert frames["will", "call", "you"].hinge == "verb will call"


def test_sums_that_were_all_small_are_grouped_when_large():
    sums = {"12.5": "12.50", "8": "8", "19.99": "19.99", "36": "36", "17.25": "17.25"}
    pairs = [({"price": price}, f"It costs £{said}.") for price, said in sums.items()]
    assert texts(mountain.train(pairs), {"price": "1150"}) == ["It costs £1,150."]


def test_a_word_of_direction_keeps_to_the_order_of_its_numbers():
    bills = [(30, 24), (41, 35), (18, 26), (52, 47), (22, 29), (60, 33), (27, 45), (38, 21)]
    pairs = [
        ({"old": old, "new": new}, f"Your bill was £{old}, and is {way} at £{new}.")
        for (old, new), way in zip(
            bills,
            ["lower", "cheaper", "higher", "down", "dearer", "lower", "up", "down"],
            strict=True,
        )
    ]
    offered = " ".join(texts(mountain.train(pairs), {"old": 25, "new": 50}))
    assert "£50" in offered and not {"lower", "cheaper", "down"} & set(offered.split())


@pytest.mark.parametrize("has_one", [False, True])
def test_the_verb_after_a_counted_noun_agrees_with_one(has_one):
    pairs = [({"gates": n, "town": t}, f"{n} gates open in {t}.") for n, t in enumerate(TOWNS, 12)]
    pairs += [({"gates": 1, "town": t}, f"1 gate opens in {t}.") for t in NAMES[: 3 * has_one]]
    assert texts(mountain.train(pairs), {"gates": 1, "town": "Rye"})[0] == "1 gate opens in Rye."
