"""Records of places, things and careers: their qualifiers, and their titles in running text."""

import pytest
from encyclopedia_corpus import graph, record, train_on_records, triples
from filled_corpus import NAMES, TOWNS, doubt, texts

import mountain

PEOPLE = list(zip(NAMES, TOWNS, strict=True))
LANDS = ["Peru", "Chile", "Spain", "Italy", "Kenya", "Japan", "Norway", "Ghana"]


@pytest.fixture
def train(tmp_path):
    return lambda pairs: train_on_records(pairs, tmp_path)


def towers(pattern, count=8, ending=""):
    return [
        (
            record(name + ending, county=town, country=land),
            pattern.format(name + ending, town, land),
        )
        for (name, town), land in zip(PEOPLE[:count], LANDS, strict=False)
    ]


def births():
    return [(record(n, place_of_birth=t), f"{n} was born in {t}") for n, t in PEOPLE]


def in_lower_case(verb, titles):
    """A link keeps its title's capital, so only other texts show that it is a common noun."""
    return [
        (record(f"{name}son", home=town), f"{name}son {verb} {title.lower()} in {town}")
        for (name, town), title in zip(PEOPLE, titles, strict=True)
    ]


def with_statements(name, slot, *statements):
    return record(name) | {slot: [{"mainsnak": v, "qualifiers": q} for v, q in statements]}


def test_one_place_lies_in_another_where_writers_mostly_put_them_so(train, tmp_path):
    generator = train(towers("{} stands in {} , {}"))
    generator.save(tmp_path / "model")
    for each in (generator, mountain.Generator.load(tmp_path / "model")):
        text = each.generate(record("Oak", county="Kent", country="England")).text
        assert text == "Oak stands in Kent, England."
        assert doubt(each, "{Name_ID} | stands in {county} | , {country}") == 0


def test_one_place_does_not_lie_in_another_that_few_writers_put_after_it(train):
    apart = "{0} stands in {1}. {0} belongs to {2}"
    pairs = towers(apart) + towers(apart, 8, "ton") + towers("{} stands in {} , {}", 3, "by")
    found = texts(train(pairs), record("Oak", county="Kent", country="England"))
    assert not any("Kent, England" in text for text in found)


@pytest.mark.parametrize(
    ("verb", "said"),
    [
        ("is a member of", "is a member of Apex (since 2018)"),
        ("has been a member of", "has been a member of Apex since 2018"),
        ("played for", "played for Apex from 2018"),
    ],
)
def test_a_state_that_still_lasts_has_lasted_since_its_start(train, verb, said):
    generator = train((record(n, club=t), f"{n} {verb} {t}") for n, t in PEOPLE)
    entry = with_statements("Oak", "club", ("Apex", {"start time": ["2018"]}))
    assert generator.generate(entry).text == f"Oak {said}."


def test_the_counts_of_a_list_do_without_their_verb(train):
    def career(name, **goals):
        spells = ((team, {"goals": [str(count)]}) for team, count in goals.items())
        return with_statements(name, "team", *spells)

    generator = train(
        (career(name, **{town: n}), f"{name} played for {town} , scoring {n} goals")
        for n, (name, town) in enumerate(PEOPLE, 12)
    )
    assert "scoring 3 goals" in generator.generate(career("Oak", Rye=3)).text
    text = generator.generate(career("Oak", Rye=3, Ely=5)).text
    assert text == "Oak played for Rye (3 goals) and Ely (5 goals)."


@pytest.mark.parametrize(
    ("slot", "qualifiers", "said"),
    [
        ("residence", {}, "She lives in Ely"),
        ("work location", {}, "She works in Ely"),
        ("residence", {"end time": ["1990"]}, "She lived in Ely"),
    ],
)
def test_a_place_of_stay_that_no_example_has_gets_its_verb(train, slot, qualifiers, said):
    entry = record("Oak", sex_or_gender="female", place_of_birth="Rye")
    entry |= with_statements("Oak", slot, ("Ely", qualifiers))
    assert said in train(births()).generate(entry).text


def test_an_unknown_word_is_a_common_noun_in_a_slot_that_has_no_names(train):
    causes = ["Cancer", "Stroke", "Fever", "Cold", "Hunger", "Injury", "Poison", "Disease"]
    pairs = [(record(n, cause=c), f"{n} died of {c}") for n, c in zip(NAMES, causes, strict=True)]
    generator = train(pairs + in_lower_case("studied", causes))
    assert generator.generate(record("Oak", cause="Septicaemia")).text == "Oak died of septicaemia."


def test_a_value_that_no_example_has_is_not_made_plural(train):
    loads = ["cyclist", "train", "tram", "car", "horse", "truck", "walker", "barge"]
    generator = train(
        (record(name, traffic=load), f"{name} carries {load}s")
        for name, load in zip(NAMES, loads, strict=True)
    )
    assert generator.generate(record("Oak", traffic="tram")).text == "Oak carries trams."
    assert not any("Streets" in t for t in texts(generator, record("Oak", traffic="Ermine Street")))


@pytest.mark.parametrize(
    ("event", "said"),
    [("Marathon", "the marathon"), ("100 metres", "the 100 metres"), ("Athletics", "athletics")],
)
def test_a_counted_event_takes_the_article_that_most_of_its_slot_have(train, event, said):
    events = ["Marathon", "Relay", "Sprint", "Race", "Mile", "Walk", "Jump", "Swimming"]
    pairs = [
        (record(name, event=each), f"{name} competed in {'the ' * (each != 'Swimming')}{each}")
        for name, each in zip(NAMES, events, strict=True)
    ]
    generator = train(pairs + in_lower_case("won the", events))
    assert generator.generate(record("Oak", event=event)).text == f"Oak competed in {said}."


def test_a_team_with_a_plural_name_takes_the_article_that_others_of_its_slot_have(train):
    teams = ["Arden Tigers", "Corby Lions", "Filey Bears", "Goole Eagles"]
    pairs = [
        (record(n, team=t), f"{n} played for the {t}") for n, t in zip(NAMES, teams, strict=False)
    ]
    pairs += [(record(f"{n}son", team=t), f"{n}son played for {t}") for n, t in PEOPLE]
    homes = ["Elm Springs", "Fir Falls", "Dove Heights", "Cedar Rapids", "Birch Plains"]
    pairs += [
        (record(f"{n}by", home=t), f"{n}by lives in {t}")
        for n, t in zip(NAMES, homes, strict=False)
    ]
    generator = train(pairs)
    assert (
        generator.generate(record("Oak", team="Rye Sharks")).text
        == "Oak played for the Rye Sharks."
    )
    assert generator.generate(record("Oak", home="Rye Gardens")).text == "Oak lives in Rye Gardens."


def test_a_name_that_opens_a_common_noun_keeps_its_capital():
    dishes = ["Bakewell cake", "fruit cake", "rice pudding", "apple pie", "onion soup", "bean stew"]
    generator = mountain.train(
        (graph(name, dish=dish.capitalize().replace(" ", "_")), f"{name} serves {dish}.")
        for name in NAMES[:3]
        for dish in dishes
    )
    assert generator.generate(graph("Oak", dish="Plum_pie")).text == "Oak serves plum pie."
    assert generator.generate(graph("Oak", dish="Bakewell_pie")).text == "Oak serves Bakewell pie."


@pytest.fixture(scope="module")
def lives():
    pairs = []
    for (name, town), land in zip(PEOPLE, LANDS, strict=True):
        pairs += [
            (graph(name, birthPlace=town), f"{name} was born in {town}."),
            (graph(name, deathPlace=town), f"{name} died in {town}."),
            (graph(town, isPartOf=land), f"{town} is part of {land}."),
        ]
    return mountain.train(pairs)


def test_a_region_is_said_once_for_two_of_its_towns(lives):
    text = lives.generate(graph("Oak", birthPlace="Lima,_Ohio", deathPlace="Kent,_Ohio")).text
    assert text.count("Ohio") == 1
    text = lives.generate(graph("Oak", birthPlace="Lima,_Ohio", deathPlace="Waco,_Texas")).text
    assert "Lima, Ohio" in text and "Waco, Texas" in text


def test_a_town_does_without_the_region_that_it_is_said_to_be_part_of(lives):
    assert lives.generate(graph("Lima,_Ohio", isPartOf="Ohio")).text == "Lima is part of Ohio."


def test_whoever_has_died_lives_nowhere(train):
    entry = record("Oak", sex_or_gender="female", place_of_death="Rye", residence="Ely")
    assert "lived in Ely" in train(births()).generate(entry).text


def test_a_relative_clause_that_lacks_its_object_stays_with_its_verb(train):
    pairs = [
        (record(n, maker=t, year=f"19{at}5"), f"{n} is a song that {t} recorded in 19{at}5")
        for at, (n, t) in enumerate(PEOPLE)
    ]
    phrases = train(pairs).realiser.model.table.phrases
    bound = {" ".join(each.tokens) for each in phrases if each.is_bound and not each.is_analogy}
    assert bound == {"is a song that {maker}", "recorded in {year}"}


def test_a_participle_after_a_name_is_set_off():
    pairs = [
        (triples(f"{n}|crew|{t}", f"{t}|operator|{land}"), f"{n} flew on {t} operated by {land}.")
        for (n, t), land in zip(PEOPLE, LANDS, strict=True)
    ]
    text = mountain.train(pairs).generate(triples("Oak|crew|Rye", "Rye|operator|Ely"))
    assert text.text == "Oak flew on Rye, operated by Ely."


def test_a_bare_place_is_not_hung_from_an_entity_that_has_come_between():
    pairs = []
    for (n, t), land in zip(PEOPLE, LANDS, strict=True):
        sequel, firm = f"{n}|sequel|{t}", f"{t}|publisher|{t}co"
        text = f"{n} led to {t}, which was published by {t}co"
        pairs += [(triples(sequel, firm), f"{text}.")]
        pairs += [(triples(sequel, firm, f"{n}|country|{land}"), f"{text} in {land}.")]
        pairs += [(triples(f"{n}|country|{land}"), f"{n} is set in {land}.")]
    asked = triples("Oak|sequel|Rye", "Rye|publisher|Apex", "Oak|country|Mali")
    found = texts(mountain.train(pairs), asked)
    assert found and not any("Apex in Mali" in text for text in found)


def test_a_class_is_said_though_its_name_ends_that_of_another(train):
    pairs = [(record(n, weight="heavy"), f"{n} fought at heavy") for n in NAMES]
    entry = with_statements("Oak", "weight", ("super feather", {}), ("feather", {}))
    assert train(pairs).generate(entry).text == "Oak fought at super feather and feather."


def test_a_name_with_a_rank_after_it_takes_no_article(train):
    pairs = [(record(n, father=t), f"{n} is the son of {t}") for n, t in PEOPLE]
    text = train(pairs).generate(record("Oak", father="Jo Ng, Duke of Kent")).text
    assert text == "Oak is the son of Jo Ng, Duke of Kent."
