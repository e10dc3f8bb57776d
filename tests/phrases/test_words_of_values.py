"""Words that go with one value, or one kind of value, are not lent to the others."""

from itertools import cycle, permutations

import pytest
from shop_corpus import TOWNS

import mountain

PEOPLE = [f"{a} {b}" for a in ("Anna", "Liam", "Marco", "Ruth") for b in ("Ash", "Cole", "Dunn")]


def texts(model, source, count=8):
    return [result.text for result in model.nbest(source, count)]


def test_a_value_keeps_its_own_preposition():
    places = [("porch", "in your")] * 4 + [("shed", "in your")] * 4 + [("reception", "at")] * 2
    pairs = [
        ({"town": town, "place": place}, f"Your parcel is in {town}. It was left {lead} {place}.")
        for town, (place, lead) in zip(cycle(TOWNS), [*places, ("neighbour", "with a")])
    ]
    assert texts(mountain.train(pairs), {"town": "Oak", "place": "neighbour"}) == [
        "Your parcel is in Oak. It was left with a neighbour."
    ]


def test_a_new_name_is_left_as_it_is_where_only_some_are_plural():
    parties = cycle((("Green", "the Greens"), ("Labour", "Labour"), ("Liberal", "the Liberals")))
    pairs = [
        ({"winner": name, "party": party}, f"{name} won the seat for {said}.")
        for name, (party, said) in zip(PEOPLE, parties, strict=False)
    ]
    model = mountain.train(pairs)
    assert model.generate({"winner": "Jo", "party": "Green"}).text.endswith("for the Greens.")
    assert model.generate({"winner": "Jo", "party": "Unity UK"}).text.endswith("for Unity UK.")


def test_a_value_that_brings_its_preposition_teaches_no_phrase_without_one():
    pairs = [
        ({"who": name, "mode": mode}, text.format(name))
        for name, (mode, text) in zip(
            PEOPLE,
            cycle(
                (
                    ("in person", "{} can see you in person."),
                    ("on site", "{} can see you on site."),
                    ("phone", "{} can offer a phone visit."),
                )
            ),
        )
    ]
    result = mountain.train(pairs).generate({"who": "Jo", "mode": "video"})
    assert result.text == "Jo can offer a video visit."


def test_a_new_kind_of_name_is_not_taken_for_a_plain_one():
    mouths = cycle(("Avon", "Red Sea", "Tamar", "Black Sea", "Wye", "Tees", "North Sea"))
    pairs = [
        (
            {"river": town, "mouth": mouth},
            f"The {town} {'flows into' if n % 3 == 0 or ' ' in mouth else 'is a tributary of'}"
            f" the {mouth}.",
        )
        for n, (town, mouth) in enumerate(zip(TOWNS * 4, mouths, strict=False))
    ]
    said = texts(mountain.train(pairs), {"river": "Oak", "mouth": "Gulf of Riga"})
    assert said == ["The Oak flows into the Gulf of Riga."]


def test_words_for_two_different_names_suit_any_two():
    pairs = []
    for n, (one, other) in enumerate(list(permutations(PEOPLE, 2))[::3]):
        if n % 3 == 0:
            pairs.append(({"director": one}, f"It was directed by {one}."))
        elif n % 3 == 1:
            text = f"It was written and directed by {one}."
            pairs.append(({"director": one, "writer": one}, text))
        else:
            text = f"It was directed by {one}. The screenplay is by {other}."
            pairs.append(({"director": one, "writer": other}, text))
    result = mountain.train(pairs).generate({"director": "Jo Fry", "writer": "Al Day"})
    assert result.text == "It was directed by Jo Fry. The screenplay is by Al Day."
    assert not result.warnings


def test_a_value_that_equals_another_slots_is_not_called_new():
    pairs = [
        ({"town": town, "sales": a, "profit": b}, f"In {town}, sales were {a}. Profit was {b}.")
        for town, (a, b) in zip(cycle(TOWNS), list(permutations(("up", "down", "flat"), 2)) * 3)
    ]
    settings = {"slots": {"profit": {"kind": "paraphrased"}}, "compared": [["sales", "profit"]]}
    model = mountain.train(pairs, internal_language=settings)
    result = model.generate({"town": "Oak", "sales": "up", "profit": "up"}, max_risk=1)
    assert result.text == "In Oak, sales were up. Profit was up."
    assert not result.fallback


def test_a_value_keeps_its_own_noun():
    causes = [("technical", "fault"), ("heavy", "storm"), ("urgent", "repair"), ("minor", "fire")]
    causes = [*causes, *causes, ("medical", "emergency")]
    pairs = [
        ({"town": town, "cause": cause}, f"The bus to {town} is late after a {cause} {noun}.")
        for town, (cause, noun) in zip(cycle(TOWNS), causes)
    ]
    result = mountain.train(pairs).generate({"town": "Oak", "cause": "tragic"})
    assert result.warnings


def test_a_code_that_is_written_as_an_adjective_is_no_subject():
    skies = ("SNOW", "RAIN", "SLEET", "HAIL", "DRIZZLE")
    pairs = [
        ({"town": town, "sky": sky}, f"{sky.title()} will fall in {town}.")
        for town, sky in zip(TOWNS, cycle(skies))
    ]
    pairs += [({"sky": sky}, f"Expect {sky.lower()}.") for sky in skies]
    model = mountain.train(pairs)
    assert model.generate({"town": "Oak", "sky": "ASH"}).text == "Ash will fall in Oak."
    assert "will fall" not in model.generate({"town": "Oak", "sky": "SUNNY"}).text


def test_one_wording_of_two_slots_stays_with_its_own_name():
    pairs = []
    for n, (one, other) in enumerate(list(permutations(PEOPLE, 2))[::5]):
        seeded, text = (
            ({"winner_seed": 1}, f"Top seed {one} beat {other}."),
            ({"loser_seed": 1}, f"Top seed {other} lost to {one}."),
            ({"winner_seed": 2 + n}, f"Number {2 + n} seed {one} beat {other}."),
            ({"loser_seed": 2 + n}, f"Number {2 + n} seed {other} lost to {one}."),
        )[n % 4]
        pairs.append(({"winner": one, "loser": other, **seeded}, text))
    model = mountain.train(pairs).realiser.model
    phrases = {(p.shape.key.partition("}")[0], p.tokens): p for p in model.table.phrases}
    winner = phrases["{winner", ("{winner}",)]
    own, other = (phrases[f"{{{side}_seed", ("top", "seed")] for side in ("winner", "loser"))
    assert (model.join(own, winner).is_new, model.join(other, winner).is_new) == (False, True)


def test_a_slot_for_the_unit_follows_each_number():
    pairs = [
        (
            {"test": town, "value": 20 + n, "unit": unit, "previous": 3 + n},
            f"Your {town} level is {20 + n} {unit}, up from {3 + n} {unit}.",
        )
        for n, (town, unit) in enumerate(zip(TOWNS, cycle(("g/L", "mmol/L", "U/L"))))
    ]
    result = mountain.train(pairs).generate(
        {"test": "Oak", "value": 43, "unit": "%", "previous": 9}
    )
    assert result.text == "Your Oak level is 43%, up from 9%."


@pytest.mark.parametrize(
    ("slot", "values", "lead", "aside"),
    [
        ("fare", ["12", "47", "31", "58", "23", "64"], "costs $", "per person"),
        ("start", ["9:15", "10:40", "7:25", "11:05", "8:50", "6:35"], "leaves at ", "local time"),
    ],
)
def test_a_rate_or_zone_is_said_only_where_writers_need_it(slot, values, lead, aside):
    def text(without):
        pairs = [
            ({slot: value}, f"The ferry {lead}{value}{'' if at < without else ' ' + aside}.")
            for at, value in enumerate(values * 3)
        ]
        return mountain.train(pairs).generate({slot: values[0].replace("1", "3", 1)}).text

    assert aside not in text(without=8)
    assert aside in text(without=0)
