"""Whether a name takes "the", where the examples alone would mislead."""

from itertools import cycle

import pytest
from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, texts

import mountain


@pytest.mark.parametrize("said", ["India", "the West", "the Netherlands"])
def test_a_country_does_not_take_the_article_of_a_region(said):
    generator = mountain.train(
        ({"name": name, "region": region}, f"{name} sells well in the {region}.")
        for name, region in zip(NAMES, cycle(("North", "South", "Midlands")))
    )
    result = generator.generate({"name": "Oak", "region": said.removeprefix("the ")})
    assert result.text == f"Oak sells well in {said}."


@pytest.mark.parametrize("school", ["University of Kent", "American Institute of Physics"])
def test_an_institution_takes_the_article_that_writers_dropped(school):
    generator = mountain.train(
        (graph(name, school=each), f"{name} studied at {each}.")
        for name, each in zip(cycle(NAMES), [*TOWNS, school, school])
    )
    assert generator.generate(graph("Oak", school=school)).text == f"Oak studied at the {school}."


@pytest.mark.parametrize("said", ["the Miami Marlins", "Rye Athletic"])
def test_a_plural_title_takes_the_article_that_other_plurals_have(said):
    teams = ["the Arden Tigers", "the Corby Lions", "the Filey Eagles", "the Goole Bears"]
    teams += ["Epping", "Hythe Town", "Bexley City", "Dunmow"]
    generator = mountain.train(
        (graph(name, team=team.removeprefix("the ")), f"{name} plays for {team}.")
        for name, team in zip(NAMES, teams, strict=True)
    )
    result = generator.generate(graph("Oak", team=said.removeprefix("the ")))
    assert result.text == f"Oak plays for {said}."


def test_a_new_value_gets_the_article_that_the_others_mostly_have():
    areas = cycle(("harbour", "riverside", "suburbs", "old town"))
    pairs = [
        ({"name": n, "area": a}, f"{n} is in the {a}.")
        for n, a in zip(NAMES + TOWNS, areas, strict=False)
    ]
    pairs += [({"name": name, "area": "harbour"}, f"{name} lies in harbour.") for name in NAMES[:2]]
    found = texts(mountain.train(pairs), {"name": "Oak", "area": "marina"})
    assert found == ["Oak is in the marina."]


def test_a_subject_gets_back_the_article_that_a_writer_dropped():
    generator = mountain.train(
        (f"inform(price={7 * n})", f"{'The ticket' if n % 2 else 'Ticket'} costs ${7 * n}.")
        for n in range(3, 13)
    )
    assert texts(generator, "inform(price=99)") == ["The ticket costs $99."]
