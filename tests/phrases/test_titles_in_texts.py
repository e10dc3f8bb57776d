"""How much of a name or a title a text gives, and with which article and capitals."""

from itertools import cycle

import pytest
from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, filled, rows_with

import mountain

PLACES = list(zip(NAMES, TOWNS, strict=True))
BIRDS = ["Reed warbler", "Sand martin", "Rock dove", "Barn owl", "Wood duck", "House wren"]
NESTS = list(zip(BIRDS, TOWNS, strict=False))


def test_an_owner_keeps_its_capital_in_a_value_that_loses_its_own():
    generator = mountain.train(
        ({"bird": bird, "town": town}, f"The {bird.lower()} nests in {town}.")
        for bird, town in NESTS
    )
    for bird, said in (("Darwin's finch", "Darwin's finch"), ("Tree finch", "The tree finch")):
        assert generator.generate({"bird": bird, "town": "Rye"}).text == f"{said} nests in Rye."


def test_a_title_in_english_words_takes_the_article_and_a_latin_one_does_not():
    generator = mountain.train(
        ({"Name_ID": bird, "country": town}, f"The {bird.lower()} lives in {town}.")
        for bird, town in NESTS
    )
    for bird, said in (("Dusky antpitta", "The dusky antpitta"), ("Zea albertae", "Zea albertae")):
        result = generator.generate({"Name_ID": bird, "country": "Rye"})
        assert result.text == f"{said} lives in Rye."


@pytest.mark.parametrize(("given", "said"), [("", "Rye"), (", Ohio", "Rye, New York")])
def test_a_title_loses_its_region_only_where_articles_leave_it_out(given, said):
    generator = mountain.train(
        ({"Name_ID": name, "county": f"{town}, Ohio"}, f"{name} is a village in {town}{given}.")
        for name, town in PLACES
    )
    result = generator.generate({"Name_ID": "Oak", "county": "Rye, New York"})
    assert result.text == f"Oak is a village in {said}."


def test_a_category_is_said_as_one_of_its_kind():
    kinds = {"Communes of France": "commune", "Towns in Ohio": "town"}
    kinds |= {"Villages of Iowa": "village", "Cities of Peru": "city"}
    kinds |= {"Village": "village", "Town": "town"}
    generator = mountain.train(
        ({"Name_ID": name, "instance of": kind, "county": town}, f"{name} is a {noun} in {town}.")
        for (name, town), (kind, noun) in zip(PLACES, cycle(kinds.items()))
    )
    facts = {"Name_ID": "Oak", "instance of": "Hamlets of Maine", "county": "Rye"}
    assert generator.generate(facts).text == "Oak is a hamlet in Rye."


def test_a_graph_gives_all_of_a_title_though_its_writers_did_not():
    pairs = [(graph(n, city=f"{t}, Ohio"), f"{n} is located in {t}.") for n, t in PLACES]
    pairs += [
        (graph(name, city=town), f"{name} is located in {town}.")
        for name, town in zip(NAMES, reversed(TOWNS), strict=True)
    ]
    result = mountain.train(pairs).generate(graph("Oak", city="Rye, Maine"))
    assert result.text == "Oak is located in Rye, Maine."


def test_a_value_that_is_the_title_itself_is_not_said_again():
    generator = mountain.train(
        (
            {"Name_ID": bird, "taxon name": f"{town}us albus", "country": town},
            f"{bird} ({town}us albus) is a bird of {town}.",
        )
        for bird, town in NESTS
    )
    facts = {"Name_ID": "Zea rubra", "taxon name": "Zea rubra", "country": "Rye"}
    assert generator.generate(facts).text == "Zea rubra is a bird of Rye."


def test_a_part_of_a_title_that_articles_give_a_noun_is_a_fact_of_its_own():
    generator = mountain.train(
        (
            {"Name_ID": f"{name} alba", "parent taxon": name, "country": town},
            f"{name} alba is a moth in the genus {name}. It lives in {town}.",
        )
        for name, town in PLACES
    )
    facts = {"Name_ID": "Zea rubra", "parent taxon": "Zea", "country": "Rye"}
    assert "in the genus Zea" in generator.generate(facts).text


def test_a_value_that_ends_the_name_before_it_is_not_repeated():
    rows = rows_with(brand=["Acme", "Bolt", "Crux", "Dyno"], kind=["tea", "soap", "bread"])
    generator = mountain.train(filled("{name} sells {brand} {kind}.", rows=rows))
    result = generator.generate({"name": "Oak", "brand": "Green Tea", "kind": "tea"})
    assert result.text == "Oak sells Green Tea."


def test_a_country_has_its_article_in_a_plain_wording():
    generator = mountain.train(filled("{name} is in {town}."))
    result = generator.generate({"name": "Oak", "town": "Rye", "country": "United States"})
    assert result.text.endswith(" is the United States.")


def test_a_place_does_not_take_the_article_of_titles_that_end_with_its_region():
    bodies = [f"{kind} of Peru" for kind in ("Senate", "Navy", "Bank", "Academy")]
    generator = mountain.train(
        (
            {"Name_ID": name, "employer": body, "place of death": place},
            f"{name} worked for the {body} and died in {'the ' * (place == 'Alps')}{place}.",
        )
        for name, place, body in zip(NAMES, ["Alps", *TOWNS], cycle(bodies), strict=False)
    )
    facts = {"Name_ID": "Oak", "employer": "Navy of Peru", "place of death": "Lima, Peru"}
    assert generator.generate(facts).text.endswith("died in Lima, Peru.")


def test_a_team_with_a_plural_name_takes_the_article_though_the_lexicon_lacks_the_word():
    teams = ["Leeds Rhinos", "Bath", "Derby Eagles", "Fulham", "York Knights", "Hull Sharks"]
    towns = ["Palm Springs", "Great Falls", "Twin Lakes", "Three Rivers", "Seven Oaks"]
    generator = mountain.train(
        (
            {"Name_ID": name, "team": team, "town": town},
            f"{name} lives in {town} and played for {'the ' * (' ' in team)}{team}.",
        )
        for name, team, town in zip(NAMES, cycle(teams), cycle(towns))
    )
    for team, said in (("Miami Marlins", "the Miami Marlins"), ("Boca Unidos", "Boca Unidos")):
        result = generator.generate({"Name_ID": "Oak", "team": team, "town": "Rye"})
        assert result.text.endswith(f" played for {said}.")
