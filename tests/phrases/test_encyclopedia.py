"""The English of graphs and of biographies."""

import json

import pytest
from encyclopedia_corpus import graph, record, train_on_records
from filled_corpus import NAMES, TOWNS, texts

import mountain
from mountain.limits import MAX_RISK
from mountain.phrases.checking import FactChecker

PEOPLE = list(zip(NAMES, TOWNS, strict=True))


@pytest.fixture
def biographer(tmp_path):
    return lambda pairs: train_on_records(pairs, tmp_path)


@pytest.fixture(scope="module")
def places():
    pairs = []
    for number, (name, town) in enumerate(PEOPLE, 12):
        land = f"Land{number}"
        pairs += [
            (graph(name, city=town, country=land), f"{name} is located in {town}, {land}."),
            (graph(name, country=land), f"{name} is found in {land}."),
            (graph(name, city=town), f"{name} is located in {town}."),
        ]
    return mountain.train(pairs)


def test_a_country_does_not_follow_a_title_that_ends_in_it(places):
    found = texts(places, graph("Oak", city="Lima", country="Peru"))
    assert found[0] == "Oak is located in Lima, Peru."
    found = texts(places, graph("Oak", city="Lima,_Peru", country="Peru"))
    assert not any("Peru, Peru" in text for text in found)


@pytest.mark.parametrize(("edge", "verb"), [("start", "began"), ("end", "ended")])
def test_the_edge_of_a_period_that_was_never_seen_gets_a_verb(places, edge, verb):
    result = places.generate(graph("Oak", city="Lima", **{f"work period ({edge})": "1990"}))
    assert result.text.endswith(f" work period {verb} in 1990.")


def test_a_new_title_takes_the_article_that_all_of_its_slot_have():
    generator = mountain.train((graph(n, river=t), f"{n} lies on the {t}.") for n, t in PEOPLE)
    assert generator.generate(graph("Oak", river="Wye")).text == "Oak lies on the Wye."


def test_a_preposition_alone_does_not_tell_a_property_that_writers_name():
    pairs = [(graph("Yew", city="Ely", owner="Bob"), "Yew is located in Ely with Bob.")]
    for number, (name, town) in enumerate(PEOPLE, 12):
        firm, located = f"Firm{number}", f"{name} is located in {town}."
        pairs += [
            (graph(name, city=town), located),
            (graph(name, owner=firm), f"{name} is owned by {firm}."),
            (graph(name, city=town, owner=firm), f"{located} It is owned by {firm}."),
        ]
    found = texts(mountain.train(pairs), graph("Oak", city="Rye", owner="Ann"))
    assert all("owned by Ann" in text for text in found)


def births(pattern="{} was born in {}", count=8, ending=""):
    return [
        (record(name + ending, place_of_birth=town), pattern.format(name + ending, town))
        for name, town in PEOPLE[:count]
    ]


def test_the_qualifiers_of_a_place_run_from_the_smaller_to_the_larger(biographer):
    entry = record("Oak", place_of_birth="Cusco")
    entry["place of birth"][0]["qualifiers"] = {
        "country": ["Peru"],
        "located in the administrative territorial entity": ["Anta"],
    }
    assert biographer(births()).generate(entry).text == "Oak was born in Cusco, Anta, Peru."


def test_only_the_dead_were_what_the_living_are(biographer):
    pairs = [(record("Yew", occupation="poet"), "Yew was a poet")]
    for (name, town), job in zip(PEOPLE, ["painter", "poet", "singer", "farmer"] * 2, strict=True):
        dead = record(f"{name}son", occupation=job, place_of_death=town)
        pairs += [
            (record(name, occupation=job), f"{name} is a {job}"),
            (dead, f"{name}son was a {job}. {name}son died in {town}"),
        ]
    generator = biographer(pairs)
    assert texts(generator, record("Oak", occupation="poet")) == ["Oak is a poet."]
    dead = record("Oak", occupation="poet", place_of_death="Rye")
    assert generator.generate(dead).text.startswith("Oak was a poet.")


def test_a_phrase_that_states_a_further_fact_is_no_wording(biographer):
    generator = biographer(births() + births("{} opened a school in {}", 3, "son"))
    assert texts(generator, record("Oak", place_of_birth="Rye")) == ["Oak was born in Rye."]


def test_a_slot_does_not_borrow_the_words_of_another_that_had_its_value(biographer):
    verbs = ["was born"] * 3 + ["died"] * 5
    deaths = [
        (record(f"{name}son", place_of_death=town), f"{name}son {verb} in {town}")
        for (name, town), verb in zip(PEOPLE, verbs, strict=True)
    ]
    generator = biographer(births() + deaths)
    assert texts(generator, record("Oak", place_of_death="Rye")) == ["Oak died in Rye."]


def test_a_person_is_not_equated_with_a_place(biographer):
    generator = biographer(births() + births("{} was {}", 3, "son"))
    assert texts(generator, record("Oak", place_of_birth="Rye")) == ["Oak was born in Rye."]


def test_a_date_after_a_dash_needs_the_date_that_begins_the_range(biographer):
    pairs = [(record(n, home=t), f"{n} ( born in {t} ) is a poet") for n, t in PEOPLE]
    pairs += (
        (
            record(name, born=f"{n} May 18{n}", home=town, died=f"{n} June 19{n}"),
            f"{name} ( {n} May 18{n} in {town} – {n} June 19{n} ) was a poet",
        )
        for n, (name, town) in enumerate(PEOPLE, 12)
    )
    lost = record("Yew", home="Ely", died="9 June 1950")
    generator = biographer([*pairs, (lost, "Yew ( born in Ely – 9 June 1950 ) was a poet")])
    whole = record("Oak", born="3 May 1801", home="Rye", died="4 June 1870")
    assert "– 4 June 1870" in generator.generate(whole).text
    said = generator.generate(record("Oak", home="Rye", died="4 June 1870")).text
    assert "–" not in said and "was died" not in said and "died on 4 June 1870" in said


def test_among_asides_two_articles_do_not_give_a_fact_its_verb(biographer):
    asides = "The winter was long and very cold. Many letters survive. The house is now a museum"
    pairs = [(record(n, birthplace=t), f"{n} was born in {t}. {asides}") for n, t in PEOPLE]
    pairs *= 5
    pairs += [
        (record(n, birthplace="Ely", employer=f"{n}co"), f"{n} was born in Ely. {n} left {n}co")
        for n in ("Yew", "Ash")
    ]
    said = " ".join(texts(biographer(pairs), record("Oak", birthplace="Rye", employer="Apex")))
    assert "born in Rye" in said and "Apex" in said and "left" not in said


def test_a_code_in_a_graph_takes_the_case_that_texts_give_its_like():
    states = ["WRECKED", "SOLD", "RESTORED", "REBUILT"] * 2
    pairs = zip(NAMES, states, strict=True)
    generator = mountain.train((graph(n, fate=s), f"{n} was {s.lower()}.") for n, s in pairs)
    assert generator.generate(graph("Oak", fate="SCRAPPED")).text == "Oak was scrapped."


def test_a_subject_that_is_a_common_noun_loses_its_capital():
    dishes = ["Soup", "Stew", "Bread", "Cheese", "Porridge", "Curry", "Salad", "Rice"]
    generator = mountain.train(
        (graph(dish, region=town), f"People in {town} eat {dish.lower()}.")
        for dish, town in zip(dishes, TOWNS, strict=True)
    )
    assert generator.generate(graph("Pudding", region="Rye")).text == "People in Rye eat pudding."


def test_a_statement_that_has_ended_is_put_in_the_past(biographer):
    generator, entry = biographer(births()), record("Oak", place_of_birth="Rye", member_of="Apex")
    assert " is a member of Apex" in generator.generate(entry).text
    entry["member of"][0]["qualifiers"] = {"end time": ["1990"]}
    assert " was a member of Apex" in generator.generate(entry).text


def test_an_agent_that_no_example_has_gets_its_verb():
    pairs = [
        ({"triples": [[f"Mill {n}", "town", f"Town {n}"]]}, f"Mill {n} is in Town {n}.")
        for n in range(6)
    ]
    result = mountain.train(pairs).generate({"triples": [["Oak Mill", "owner", "Jo Fry"]]})
    assert (result.text, result.fallback) == ("Oak Mill is owned by Jo Fry.", True)


def test_a_plural_verb_keeps_to_plural_names():
    pairs = [
        (graph(n + end, city=t), f"{n}{end} is in {t}.") for n, t in PEOPLE for end in ("", "ton")
    ]
    pairs += [(graph(f"{n} Baths", owner=t), f"{n} Baths are owned by {t}.") for n, t in PEOPLE[:2]]
    generator = mountain.train([*pairs, (graph("Yew", owner="Bob"), "Yew belongs to Bob.")])
    assert texts(generator, graph("Oak Hall", owner="Apex")) == ["Oak Hall belongs to Apex."]
    assert texts(generator, graph("Oak Baths", owner="Apex"))[0] == "Oak Baths are owned by Apex."


def test_a_literal_that_lists_things_gets_its_and():
    foods = ("Rice", "Ham", "Salt", "Egg", "Milk", "Flour", "Beef", "Pork")
    generator = mountain.train(
        (graph(name, ingredient=food), f"{name} contains {food.lower()}.")
        for name, food in zip(NAMES, foods, strict=True)
    )
    result = generator.generate(graph("Oak", ingredient='"Rice, squid, ink"'))
    assert result.text == "Oak contains rice, squid and ink."


def test_two_titles_are_not_joined_by_a_bare_comma():
    def members(name, *names):
        return {"triples": [[name, "member", each] for each in names]}

    generator = mountain.train(
        (members(name, town, f"{town}son"), f"{name} includes {town}, {town}son.")
        for name, town in PEOPLE
    )
    result = generator.generate(members("Oak", "Austin", "Texas"))
    assert result.text == "Oak includes Austin and Texas."


def test_a_possessive_that_writers_set_apart_is_closed_up():
    generator = mountain.train((graph(n, home=t), f"{n} 's home is {t}.") for n, t in PEOPLE)
    assert generator.generate(graph("Oak", home="Rye")).text == "Oak's home is Rye."


def test_a_title_with_one_comma_is_no_list():
    generator = mountain.train(
        (graph(n, anthem=t), f"The anthem of {n} is {t}.") for n, t in PEOPLE
    )
    assert (
        "Desteapta-te, romane!"
        in generator.generate(graph("Oak", anthem="Desteapta-te,_romane!")).text
    )


def several(name, slot, *statements):
    return {
        "Name_ID": name,
        slot: [{"mainsnak": each} if isinstance(each, str) else each for each in statements],
    }


def test_titles_that_differ_only_in_their_years_share_their_name(biographer):
    generator = biographer(
        (several(name, "event", f"19{n} Summer Games"), f"{name} raced at the 19{n} Summer Games")
        for n, name in enumerate(NAMES, 12)
    )
    entry = several("Oak", "event", "2000 Summer Games", "1996 Summer Games")
    text = generator.generate(entry).text
    assert text == "Oak raced at the 1996 and 2000 Summer Games."
    checker = FactChecker.from_pairs(generator.corpus().train, generator.notation)
    assert not checker.check(generator.notation.parse(json.dumps(entry)), text).missing


def test_the_count_of_one_of_several_spells_is_not_given_as_their_total(biographer):
    def spell(team, goals):
        return {"mainsnak": team, "qualifiers": {"goals": [str(goals)]}}

    generator = biographer(
        (several(name, "team", spell(town, n)), f"{name} played for {town} , scoring {n} goals")
        for n, (name, town) in enumerate(PEOPLE, 12)
    )
    assert "spell" not in generator.generate(several("Oak", "team", spell("Rye", 3))).text
    assert (
        "3 goals in one spell"
        in generator.generate(several("Oak", "team", spell("Rye", 3), "Rye")).text
    )


def test_a_year_goes_without_saying_beside_its_day(biographer):
    generator = biographer(
        (several(name, "founded", f"{n} May 19{n}"), f"{name} was founded on {n} May 19{n}")
        for n, name in enumerate(NAMES, 12)
    )
    result = generator.generate(several("Oak", "founded", "3 May 1950", "1950"))
    assert result.text == "Oak was founded on 3 May 1950."


def test_a_verb_that_says_more_than_a_property_is_not_used_among_asides(biographer):
    asides = "The winter was long and very cold. Many letters survive. The house is now a museum"
    pairs = [
        (record(n, member_of=f"{t}club"), f"{n} {said} {t}club. {asides}")
        for n, t in PEOPLE
        for said in ("is a member of", "is a member of", "was elected to")
    ]
    phrases = biographer(pairs * 5).realiser.model.table.phrases
    risks = {
        "elected" in each.tokens: each.risk for each in phrases if "{member_of}" in each.tokens
    }
    assert risks[False] < MAX_RISK < risks[True]


def test_among_asides_a_rare_verb_gives_way_to_the_usual_one(biographer):
    asides = "The winter was long and very cold. Many letters survive. The house is now a museum"
    pairs = [
        (record(n, team=f"{t}club"), f"{n} {said} for {t}club. {asides}")
        for n, t in PEOPLE
        for said in ("played", "played", "played", "signed")
    ]
    risks = {
        each.tokens[0]: each.risk for each in biographer(pairs * 4).realiser.model.table.phrases
    }
    assert risks["played"] < MAX_RISK < risks["signed"]
