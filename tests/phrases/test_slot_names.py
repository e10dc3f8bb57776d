"""A slot's name as a noun: in the texts, where it looks like a verb, and in a plain wording."""

from itertools import cycle

from encyclopedia_corpus import graph
from filled_corpus import ROWS, TOWNS, filled, texts

import mountain


def test_a_slots_name_before_its_number_is_no_command():
    pairs = filled(
        "Build #{build} of {name} failed.",
        "Build #{build} failed in {town}.",
        "Build #{build} of {name} passed in {town}.",
        "Build #{build} took {staff} minutes.",
        rows=[{**row, "build": number} for number, row in enumerate(ROWS, 100)],
    )
    found = texts(mountain.train(pairs), {"build": 123, "name": "Oak"})
    assert found == ["Build #123 of Oak failed."]


def test_a_slots_name_that_texts_have_as_a_noun_is_no_verb_after_a_plural():
    pairs = filled(
        "The {build} build of {name} passed.",
        "The build failed in {town}.",
        "The {build} build failed after {staff} minutes.",
        rows=[{**row, "build": kind} for row, kind in zip(ROWS, cycle(("docs", "tools")))],
    )
    found = texts(mountain.train(pairs), {"build": "docs", "town": "Rye"})
    assert found and not any("The docs build." in text for text in found)


def test_a_fact_with_no_wording_is_stated_only_in_an_act_that_affirms():
    generator = mountain.train(
        pair
        for total, town in enumerate(TOWNS, 12)
        for pair in (
            (f"offer(town={town})", f"There is a room in {town}."),
            (f"confirm(town={town})", f"Your room in {town} is booked."),
            (f"refuse(town={town})", f"There is no room in {town}."),
            (f"inform(total={total})", f"That makes £{total}."),
            (f"inform(town={town})", f"It is in {town}."),
        )
    )
    affirmed, denied = (
        generator.generate(f"{act}(town=Rye;total=40)") for act in ("confirm", "refuse")
    )
    assert affirmed.text == "Your room in Rye is booked. The total is £40."
    assert denied.text == "There is no room in Rye. Total: £40."
    assert affirmed.fallback and denied.fallback


def test_a_flag_with_no_wording_says_whether_there_is_such_a_thing():
    generator = mountain.train(filled("{name} is in {town}.", "{name} has {staff} levels."))
    for answer, words in [("no", "no solo mode"), ("yes", "a solo mode")]:
        result = generator.generate({"name": "Oak", "town": "Rye", "solo_mode": answer})
        assert result.text == f"Oak is in Rye. There is {words}."


def test_a_plural_before_a_preposition_in_a_propertys_name_is_no_verb():
    generator = mountain.train(
        (graph(row["name"], town=row["town"]), "{name} is in {town}.".format(**row)) for row in ROWS
    )
    found = [
        generator.generate(graph("Oak", **{slot: "Rye"})) for slot in ("archives at", "works at")
    ]
    assert [each.text for each in found] == ["Oak's archives are at Rye.", "Oak works at Rye."]
