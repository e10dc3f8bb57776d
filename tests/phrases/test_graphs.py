"""Who a graph's phrases are about, and what its writers' slips must not teach."""

import pytest
from encyclopedia_corpus import graph, triples
from filled_corpus import NAMES, TOWNS, texts

import mountain

PEOPLE = list(zip(NAMES, TOWNS, strict=True))


@pytest.fixture(scope="module")
def places():
    pairs = []
    for number, (name, town) in enumerate(PEOPLE, 12):
        land, mayor, located = f"Land{number}", f"Mayor{number}", f"{name} is located in {town}"
        city, of_town, led = (
            f"{name}|city|{town}",
            f"{town}|country|{land}",
            f"{town}|mayor|{mayor}",
        )
        whole = triples(city, led, of_town)
        pairs += [
            (triples(city, of_town), f"{located}, {land}."),
            (triples(of_town), f"{town} is part of {land}."),
            (triples(led), f"The mayor of {town} is {mayor}."),
            (whole, f"{located}, where the country is {land} and the mayor is {mayor}."),
            (whole, f"{located}, {land} and the mayor is {mayor}."),
        ]
    return mountain.train(pairs)


def test_a_second_clause_about_a_place_needs_the_where_of_the_first(places):
    found = texts(places, triples("Oak|city|Rye", "Rye|country|Kent", "Rye|mayor|Ann"))
    assert "Oak is located in Rye, where the country is Kent and the mayor is Ann." in found
    assert "Oak is located in Rye, Kent and the mayor is Ann." not in found


@pytest.mark.parametrize(("mayor", "again"), [("Ann", "Lima"), ("Lima,_Peru", "Lima, Ohio")])
def test_a_town_is_named_again_without_its_region_unless_it_has_a_namesake(places, mayor, again):
    text = places.generate(triples("Lima,_Ohio|country|Land", f"Lima,_Ohio|mayor|{mayor}")).text
    assert text.count("Lima, Ohio") == 1 + (again != "Lima")


def test_a_thing_that_no_example_is_like_is_it_by_its_name():
    pairs = [(graph(n, home=t, age="30"), f"{n} lives in {t}. He is 30.") for n, t in PEOPLE]
    generator = mountain.train(pairs)
    facts = {"owner": "Apex", "runwayLength": "900"}
    assert "Its runway" in generator.generate(graph("Rye_Airport", **facts)).text
    assert "Its" not in generator.generate(graph("Rye_Baker", **facts)).text


def test_the_unit_in_a_new_property_follows_its_value(places):
    result = places.generate(graph("Oak", **{"height_(in_metres)": "12"}))
    assert result.text == "Oak's height is 12 metres."


def test_a_writer_who_swapped_the_ends_of_a_triple_is_outvoted():
    pairs = [(graph(n, capital=t), f"The capital of {n} is {t}.") for n, t in PEOPLE]
    pairs += [(graph(n, capital=t), f"{n} is the capital of {t}.") for n, t in PEOPLE[:3]]
    found = texts(mountain.train(pairs), graph("Oak", capital="Rye"))
    assert found == ["The capital of Oak is Rye."]


def test_a_value_that_writers_retold_keeps_its_words():
    retold = {
        '"Fried ham with hot sauce"': "ham and sauce",
        '"Steamed rice with peas"': "rice and peas",
    }
    pairs = [(graph(n, filling=t), f"{n} is filled with {t}.") for n, t in PEOPLE]
    for value, said in retold.items():
        pairs += [(graph(n, filling=value), f"{n} is filled with {said}.") for n in NAMES]
    assert (
        "steamed rice" in mountain.train(pairs).generate(graph("Oak", filling=value)).text.lower()
    )


def test_a_word_that_few_of_many_writers_needed_is_doubted():
    pairs = [(graph(n, plane=t), f"{n} flies {t}.") for n in NAMES for t in TOWNS]
    pairs += [(graph(n, plane=t), f"{n} deploys {t} on carriers.") for n, t in PEOPLE[:2]]
    assert texts(mountain.train(pairs), graph("Oak", plane="Rye")) == ["Oak flies Rye."]


def test_several_things_are_not_one_of_a_kind():
    pairs = [(graph(n, grape=t), f"{t} is a dry wine from {n}.") for n, t in PEOPLE]
    text = mountain.train(pairs).generate(triples("Oak|grape|Rye", "Oak|grape|Ely")).text
    assert text == "Rye and Ely are dry wines from Oak."


@pytest.fixture(scope="module")
def lives():
    pairs = []
    for (name, town), job in zip(
        PEOPLE, ["pilot", "poet", "judge", "baker", "clerk", "nurse", "cook", "vet"], strict=True
    ):
        pairs += [
            (graph(name, job=job), f"{name} is a {job}."),
            (graph(name, club=town), f"{name} is a member of {town}."),
            (graph(name, job=job, club=town), f"{name} is a {job} and is a member of {town}."),
            (graph(name, deathPlace=town), f"{name} died in {town}."),
        ]
    return mountain.train(pairs)


def test_a_second_noun_shares_the_verb_of_the_first(lives):
    text = lives.generate(graph("Oak", job="pilot", club="Rye")).text
    assert text == "Oak is a pilot and a member of Rye."


def test_whoever_has_died_was_what_they_were(lives):
    text = lives.generate(graph("Oak", job="pilot", deathPlace="Rye")).text
    assert "was a pilot" in text


def test_a_second_verb_keeps_the_number_of_the_first():
    generator = mountain.train(
        (
            graph(f"{n} Baths", city=t, owner=f"Jo {t}son"),
            f"{n} Baths are located in {t} and was built by Jo {t}son.",
        )
        for n, t in PEOPLE
    )
    text = generator.generate(graph("Oak Baths", city="Rye", owner="Apex")).text
    assert text == "Oak Baths are located in Rye and were built by Apex."


def test_a_series_of_verbs_has_one_and():
    pairs = []
    for number, (name, town) in enumerate(PEOPLE, 12):
        city, owner, floors, rooms = {"city": town}, f"Firm{number}", str(number), str(9 * number)
        located = f"{name} is located in {town}"
        pairs += [
            (graph(name, **city, owner=owner), f"{located} and belongs to {owner}."),
            (
                graph(name, **city, floors=floors, rooms=rooms),
                f"{located}, rises {floors} floors and offers {rooms} rooms.",
            ),
            (
                graph(name, owner=owner, floors=floors, rooms=rooms),
                f"{name} belongs to {owner}, rises {floors} floors and offers {rooms} rooms.",
            ),
        ]
    found = texts(
        mountain.train(pairs), graph("Oak", city="Rye", owner="Apex", floors="5", rooms="70")
    )
    assert "Oak is located in Rye, belongs to Apex, rises 5 floors and offers 70 rooms." in found
    assert not any("and belongs to Apex, rises" in text for text in found)


def test_a_noun_after_a_title_gets_the_article_that_its_writer_left_out():
    pairs = [(graph(n, family=t), f"{n} is part of {t} family.") for n, t in PEOPLE]
    text = mountain.train(pairs).generate(graph("Oak", family="Fagaceae")).text
    assert text == "Oak is part of the Fagaceae family."


def test_one_thing_is_not_equated_with_several():
    pairs = [
        (graph(n, crops=f'"{t}s, rye"'), f"The crops of {n} are {t}s, rye.") for n, t in PEOPLE
    ]
    assert (
        mountain.train(pairs)
        .generate(graph("Oak", crops="Banana"))
        .text.startswith("The crop of Oak is")
    )


def test_an_and_that_lost_its_space_is_not_copied():
    pairs = [(graph(n, city=t, floors="12"), f"{n} has 12and lies in {t}.") for n, t in PEOPLE[:2]]
    pairs += [(graph(n, city=t), f"{n} lies in {t}.") for n, t in PEOPLE]
    pairs += [(graph(n, floors=str(f)), f"{n} has {f}.") for f, n in enumerate(NAMES, 12)]
    found = texts(mountain.train(pairs), graph("Oak", city="Rye", floors="5"))
    assert found and not any("5and" in text for text in found)


def test_the_noun_that_names_a_list_takes_its_number():
    pairs = [(graph(n, cityServed=t), f"{n} serves the city of {t}.") for n, t in PEOPLE]
    text = mountain.train(pairs).generate(triples("Oak|cityServed|Rye", "Oak|cityServed|Ely")).text
    assert text == "Oak serves the cities of Rye and Ely."


def test_a_verb_after_and_is_not_said_of_the_name_before_it():
    pairs = []
    for size, (name, town) in enumerate(PEOPLE, 12):
        both, led = graph(town, manager=name, members=str(size)), f"{name} is the manager of {town}"
        pairs += [
            (both, f"{led} and has {size} members."),
            (both, f"{led}, which has {size} members."),
        ]
    found = texts(mountain.train(pairs), graph("Rye", manager="Ann", members="5"))
    assert found[0] == "Ann is the manager of Rye, which has 5 members."
    assert not any("of Rye and has" in text for text in found)


@pytest.mark.parametrize("swapped", ["{0} is a variant of the {1}.", "{0} is a variant on {1}."])
def test_a_property_that_a_noun_names_is_the_subjects_though_most_writers_swap_it(swapped):
    pairs = [(graph(n, variant=t), f"A variant of {n} is {t}.") for n, t in PEOPLE[:3]]
    pairs += [(graph(n, variant=t), swapped.format(n, t)) for n, t in PEOPLE]
    found = texts(mountain.train(pairs), graph("Oak", variant="Rye"))
    assert found and {*found} <= {"A variant of Oak is Rye.", "Oak's variant is Rye."}
