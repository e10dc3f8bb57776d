"""In a turn of several acts, each fact and each word goes with its own act."""

import pytest
from filled_corpus import NAMES, ROWS, TOWNS, texts

import mountain


@pytest.fixture(scope="module")
def assistant():
    pairs = []
    for name, town in zip(NAMES, TOWNS, strict=True):
        pairs += [
            ({"act": "inform", "town": town}, f"It is in {town}."),
            ({"act": "offer", "name": name}, f"How about {name}?"),
            ({"act": "request", "day": "?"}, "Which day suits you?"),
            (
                {"act": "inform&request", "town": town, "day": "?"},
                f"It is in {town}. Which day suits you?",
            ),
        ]
    return mountain.train(pairs)


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        ({"act": "offer&request", "name": "Oak", "day": "?"}, "Which day suits you?"),
        ({"act": "offer&inform", "town": "Rye", "name": "Oak"}, "It is in Rye."),
    ],
)
def test_acts_that_were_never_joined_each_find_their_facts(assistant, turn, text):
    assert assistant.generate(turn).text == f"How about Oak? {text}"


def test_a_saved_model_knows_whose_each_fact_is(assistant, tmp_path):
    assistant.save(tmp_path / "model")
    generator = mountain.Generator.load(tmp_path / "model")
    turn = {"act": "offer&inform", "town": "Rye", "name": "Oak"}
    assert generator.generate(turn).text == "How about Oak? It is in Rye."


def test_an_act_with_an_ampersand_in_its_name_stays_one_act():
    pairs = [({"act": "R&D", "name": name}, f"{name} works in research.") for name in NAMES]
    pairs += [({"act": "sales", "name": name}, f"{name} sells things.") for name in NAMES]
    result = mountain.train(pairs).generate({"act": "R&D", "name": "Oak"})
    assert result.text == "Oak works in research."


def test_a_sentence_that_announces_an_act_goes_with_that_act():
    pairs = []
    for row in ROWS:
        turn = "inform(town={town})&confirm(name={name})"
        text = "It is in {town}. Please confirm this. You want {name}."
        pairs += [
            (turn.format(**row), text.format(**row)),
            (f"offer(seats={row['staff']})", f"I have {row['staff']} seats."),
        ]
    generator = mountain.train(pairs)
    assert generator.generate("inform(town=Rye)").text == "It is in Rye."
    assert generator.generate("confirm(name=Oak)").text == "Please confirm this. You want Oak."


def test_an_act_that_offers_a_choice_joins_any_slot_with_or():
    pairs = []
    for name, town in zip(NAMES, TOWNS, strict=True):
        pairs += [
            ({"act": "select", "town": [town, "Rye"]}, f"Do you want {town} or Rye?"),
            ({"act": "select", "name": name}, f"Would you like {name}?"),
            ({"act": "inform", "name": [name, "Yew"]}, f"I found {name} and Yew."),
        ]
    generator, names = mountain.train(pairs), {"name": ["Oak", "Ash"]}
    assert generator.generate({"act": "select", **names}).text == "Would you like Oak or Ash?"
    assert generator.generate({"act": "inform", **names}).text == "I found Oak and Ash."


def test_a_sentence_that_a_bare_act_opens_is_learned():
    generator = mountain.train(
        pair
        for n in range(2, 10)
        for pair in (
            (f"notify_success()&inform(episode={n})", f"Okay, I've started episode {n}."),
            (f"inform(episode={n})", f"It is episode {n}."),
            (f"offer(episode={n})", f"How about episode {n}?"),
        )
    )
    result = generator.generate("notify_success()&inform(episode=12)")
    assert result.text == "Okay, I've started episode 12."


def test_a_subject_alone_does_not_tell_a_bare_act():
    pairs = []
    for days in range(2, 10):
        made = "The transfer" if days < 5 else "The transfer has been made. It"
        pairs += [
            (f"notify_success()&inform(days={days})", f"{made} will take {days} days."),
            (f"inform(days={days})", f"It will take {days} days."),
        ]
    found = texts(mountain.train(pairs), "notify_success()&inform(days=12)")
    assert found and all("has been made" in text for text in found)


def test_an_act_that_only_ever_comes_with_another_is_learned():
    pairs = [
        (f"done()&inform(episode={n})", f"Okay, I've started episode {n}.") for n in range(2, 9)
    ]
    pairs += [(f"offer(name={name})", f"How about {name}?") for name in ("Al", "Bo", "Cy", "Di")]
    result = mountain.train(pairs).generate("done()&inform(episode=12)")
    assert (result.text, result.warnings) == ("Okay, I've started episode 12.", ())
