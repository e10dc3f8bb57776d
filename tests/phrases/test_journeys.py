"""A list of steps, in which the words for each depend on those before it."""

import re
from itertools import cycle, permutations, product

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain


def journey(start, change, again, end, fare):
    return {"legs": [{"from": start, "to": change}, {"from": again, "to": end}], "fare": fare}


@pytest.fixture(scope="module")
def generator():
    places = list(zip(TOWNS, NAMES, TOWNS[3:] + TOWNS[:3], strict=True))
    legs = "Go from {} to {}. Change there for {}."
    pairs = [
        (journey(a, b, b, c, fare), f"{legs.format(a, b, c)} The fare is £{fare}.")
        for fare, (a, b, c) in enumerate(places[:4], 11)
    ]
    pairs += [
        (journey(a, b, b, c, fare), f"The fare is £{fare}. {legs.format(a, b, c)}")
        for fare, (a, b, c) in enumerate(places[4:], 21)
    ]
    return mountain.train(pairs)


def test_a_place_that_is_said_once_for_two_legs_needs_them_to_meet(generator):
    assert "Change there for Tain." in texts(generator, journey("Rye", "Ayr", "Ayr", "Tain", 9))[0]
    for text in texts(generator, journey("Rye", "Ayr", "Oban", "Tain", 9)):
        assert "Oban" in text


def test_no_sentence_of_the_whole_journey_parts_its_legs(generator):
    offered = texts(generator, journey("Rye", "Ayr", "Ayr", "Tain", 9))
    assert offered and not [t for t in offered if t.index("Rye") < t.index("£9") < t.index("Tain")]


def test_words_for_two_items_at_once_are_not_learned_for_one():
    def hives(site, *names):
        return {"site": site, "hives": [{"name": name, "frames": len(name)} for name in names]}

    leads = ["It has", "We saw both queens on"] * 4
    pairs = [
        (
            hives(f"Site{n}", a, b),
            f"We went to Site{n}. The first hive is {a}. {lead} {len(a)} frames."
            f" The next hive is {b}. It has {len(b)} frames.",
        )
        for n, (a, b, lead) in enumerate(zip(NAMES, TOWNS, leads, strict=True))
    ]
    offered = " ".join(texts(mountain.train(pairs), hives("Rye", "Oak", "Yew", "Ash")))
    assert "It has 3 frames" in offered and "both" not in offered


def test_a_number_without_its_noun_waits_for_an_item_that_has_the_noun():
    def hives(site, *names):
        return {"site": site, "hives": [{"name": name, "frames": len(name)} for name in names]}

    pairs = [
        (hives(f"Site{n}", a, b), f"We went to Site{n}. {a} has {len(a)} frames. {b} {rest}.")
        for n, (a, b) in enumerate(zip(NAMES, TOWNS, strict=True))
        for rest in [f"has {len(b)} frames" if n else f"is on {len(b)}"]
    ]
    offered = " ".join(texts(mountain.train(pairs), hives("Rye", "Oak", "Yew")))
    assert "Yew is on 3" in offered and "Oak is on 3" not in offered


def report(slot, names, verbs, crowd):
    """A match and its text, which has the crowd first or last."""
    goals = [{slot: name, "minute": 17 * at + crowd % 100 + 10} for at, name in enumerate(names)]
    told = [
        f"{goal[slot]} {verb} after {goal['minute']} minutes."
        for goal, verb in zip(goals, verbs, strict=True)
    ]
    told.insert(crowd % 2 * len(told), f"{crowd} fans came.")
    return {"goals": goals, "crowd": crowd}, " ".join(told)


def test_the_words_for_a_goal_depend_on_the_score_so_far():
    def match(sides, teams, crowd):
        leads = (2 * sides[:n].count(side) - n for n, side in enumerate(sides, 1))
        verbs = [{-1: "pulled one back", 0: "equalised"}.get(lead, "scored") for lead in leads]
        return report("team", [teams[int(side)] for side in sides], verbs, crowd)

    orders = ["01", "001", "010", "011", "0011", "000", "0101", "0010"]
    teams = zip(TOWNS, NAMES, strict=True)
    generator = mountain.train(map(match, orders, teams, range(900, 908)))
    facts, text = match("0011", ("Rye", "Oak"), 900)
    assert generator.generate(facts).text == text


def test_only_one_who_has_scored_strikes_again():
    def match(order, crowd):
        names = [NAMES[(int(each) + crowd) % len(NAMES)] for each in order]
        verbs = [
            "struck again" if name in names[:at] else "scored" for at, name in enumerate(names)
        ]
        return report("scorer", names, verbs, crowd)

    orders = ["010", "012", "0121", "001", "0122", "0123", "0102", "0112"]
    generator = mountain.train(map(match, orders, range(900, 908)))
    facts, _ = match("020", 902)
    found = texts(generator, facts)
    assert found and all(re.findall(r"again after (\d+)", text) == ["46"] for text in found)


def test_words_may_depend_on_whether_the_first_item_repeats_a_shared_value():
    def contest(seat, before, winner, loser):
        runners = [{"side": winner, "votes": 900 + len(seat)}, {"side": loser, "votes": 400}]
        return {"seat": seat, "before": before, "runners": runners}

    sides = ["Reds", "Blues", "Greens"]
    pairs = [
        (
            contest(seat, before, winner, loser),
            f"{seat} was with the {before}. The {winner} {'kept' if winner == before else 'won'}"
            f" it with {900 + len(seat)} votes. The {loser} had 400 votes.",
        )
        for seat, (before, (winner, loser)) in zip(
            cycle(TOWNS), product(sides, permutations(sides, 2)), strict=False
        )
    ]
    generator = mountain.train(pairs)
    for before, (winner, loser) in product(sides, permutations(sides, 2)):
        text = generator.generate(contest("Rye", before, winner, loser)).text
        assert f"The {winner} {'kept' if winner == before else 'won'} it" in text
