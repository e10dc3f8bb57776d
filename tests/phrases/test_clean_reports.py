"""Reports by careful writers, whose phrases must not recombine into false or broken sentences."""

import pytest
from filled_corpus import NAMES, TOWNS, doubt, filled, rows_with, texts

import mountain
from mountain.text.english import past
from mountain.values import numbers


def test_one_of_many_takes_a_singular_verb():
    generator = mountain.train(
        [({"open": n, "total": n + 14}, f"{n} of {n + 14} lifts are open.") for n in range(2, 10)]
    )
    assert generator.generate({"open": 1, "total": 16}).text == "1 of 16 lifts is open."


def test_a_noun_does_not_stand_where_writers_have_adjectives():
    skies = ["sunny", "cloudy", "windy", "rainy", "snowing", "foggy"]
    pairs = [({"town": t, "sky": s}, f"In {t} it is {s}.") for t in TOWNS[:3] for s in skies]
    pairs += [({"town": t, "sky": "fog"}, f"In {t} there is some fog.") for t in TOWNS[:2]]
    found = texts(mountain.train(pairs), {"town": "Rye", "sky": "fog"})
    assert found == ["In Rye there is some fog."]


def test_a_thing_that_a_sentence_introduces_is_named_in_it():
    patterns = "There is a hotel in {town} called {name}.", "{name} has {staff} staff."
    generator = mountain.train(filled(*patterns, "{name} is in {town}."))
    assert "There is a hotel in Rye called Oak." in texts(generator, {"name": "Oak", "town": "Rye"})
    assert "There is a hotel in Rye." not in texts(generator, {"town": "Rye"})


def test_an_agent_needs_the_verb_of_its_deed():
    generator = mountain.train(
        filled(
            "{name} came out in {year}.",
            "{name} is a toy by {town}.",
            *(
                f"{{name}} was {verb} in {{year}} by {{town}}."
                for verb in ("made", "sold", "built")
            ),
        )
    )
    assert doubt(generator, "{name} | came out in {year} | by {town}") > 0.5


def test_a_second_noun_with_by_follows_a_noun_and_no_verb():
    patterns = (
        "{name} is a show with music by {town} and lyrics by {writer}.",
        "{name} was composed by {town}.",
    )
    generator = mountain.train(
        filled(*patterns, rows=rows_with(writer=["Jo Ng", "Al Po", "Ed Wu"]))
    )
    assert doubt(generator, "{name} | was composed by {town} | and lyrics by {writer}") > 0.5


def test_a_score_does_not_take_the_place_of_the_loser():
    rows = rows_with(score=["6-4", "6-2", "7-5"])
    generator = mountain.train(filled("{name} beat {town} {score} in {year}.", rows=rows))
    assert "Oak beat 6-1." not in texts(generator, {"name": "Oak", "score": "6-1"})


def test_a_time_that_a_verb_names_is_asked_for_with_when():
    generator = mountain.train(
        [
            (f"inform(name={n};leave={h}:30)", f"{n} goes at {h}:30.")
            for h, n in enumerate(NAMES, 12)
        ]
    )
    assert generator.generate("request(leave=?)").text.endswith("When do you want to leave?")


def test_a_list_that_the_next_phrase_closes_is_no_model_for_other_slots():
    pairs = [("inform(name=Zed;genre=golf;genre=war)", "Zed mixes golf and war.")]
    for name, town in zip(NAMES, TOWNS, strict=True):
        pairs += [
            (f"inform(name={name};town={town})", f"{name} is sold in {town}."),
            (f"inform(name={name};on=Xbox;on=PC;mac=yes)", f"{name} is on Xbox, PC and Mac."),
        ]
    text = mountain.train(pairs).generate("inform(name=Oak;town=Rye;town=Ely)").text
    assert text == "Oak is sold in Rye and Ely."


def test_a_number_is_found_in_words_though_its_digits_stand_elsewhere():
    text = "five lifts ran on 5 may"
    assert {text[each.start : each.end] for each in numbers.find("5", text, "en")} == {"5", "five"}


@pytest.mark.parametrize(("present", "said"), [("wears", "wore"), ("oversees", "oversaw")])
def test_the_past_of_a_strong_verb(present, said):
    assert past(present) == said
