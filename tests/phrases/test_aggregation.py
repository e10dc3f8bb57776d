"""The sentences of a record or a graph are made into one account."""

import pytest
from encyclopedia_corpus import graph, record, train_on_records
from filled_corpus import NAMES, TOWNS, texts

import mountain

DAY = "3 May 1970"


def man(name, job="poet", **properties):
    return record(name, sex_or_gender="male", occupation=job, **properties)


@pytest.fixture(scope="module")
def biographer(tmp_path_factory):
    """Its writers tell a birth last and a death first, and give each fact a sentence."""
    pairs, jobs = [], ["painter", "poet", "singer", "farmer"] * 2
    for n, (name, town, job) in enumerate(zip(NAMES, TOWNS, jobs, strict=True), 12):
        firm, late, early, end = (
            f"{town}co",
            f"{n} May 19{n + 50}",
            f"{n} May 18{n}",
            f"{n} June 19{n}",
        )
        pairs += [
            (
                man(name, job, employer=firm, date_of_birth=late),
                f"{name} is a {job}. He worked for {firm}. He was born on {late}",
            ),
            (
                man(f"{name}son", job, date_of_death=end, employer=firm, date_of_birth=early),
                f"{name}son was a {job}. He died on {end}. He worked for {firm}. "
                f"He was born on {early}",
            ),
            (
                man(f"{name}by", job, date_of_death=end, place_of_death=town),
                f"{name}by was a {job}. He died on {end}. He died in {town}",
            ),
            (
                man(f"{name}ton", job, employer=firm, spouse=f"Ann {town}", residence=f"{town}ham"),
                f"{name}ton is a {job}. He worked for {firm}. He married Ann {town}. "
                f"He lives in {town}ham",
            ),
        ]
    return train_on_records(pairs, tmp_path_factory.mktemp("lives"))


@pytest.fixture(scope="module")
def graphs():
    """No text has a second sentence, or a pronoun."""
    return mountain.train(
        pair
        for name, town in zip(NAMES, TOWNS, strict=True)
        for pair in (
            (graph(name, city=town), f"{name} is in {town}."),
            (graph(name, owner=f"{town}co"), f"{name} belongs to {town}co."),
        )
    )


def test_a_birth_is_told_first(biographer):
    result = biographer.generate(man("Oak", employer="Apex", date_of_birth=DAY))
    assert result.text == f"Oak is a poet. He was born on {DAY}. He worked for Apex."


def test_a_death_is_told_last(biographer):
    result = biographer.generate(man("Oak", date_of_death=DAY, employer="Apex"))
    assert result.text == f"Oak was a poet. He worked for Apex. He died on {DAY}."


def test_two_sentences_on_one_event_become_one(biographer):
    result = biographer.generate(man("Oak", date_of_death=DAY, place_of_death="Rye"))
    assert result.text == f"Oak was a poet. He died on {DAY} in Rye."


def test_two_of_a_run_of_short_sentences_are_paired(biographer):
    result = biographer.generate(man("Oak", employer="Apex", spouse="Jo Lee", residence="Rye"))
    assert result.text == "Oak is a poet. He worked for Apex and married Jo Lee. He lives in Rye."


def test_a_graph_has_no_pronoun_that_its_texts_lack(graphs):
    assert not any("It" in text for text in texts(graphs, graph("Oak", city="Rye", owner="Apex")))


def test_a_graph_does_not_name_its_subject_in_two_sentences_running(graphs):
    pairs = [(pair.source, pair.text) for pair in graphs.corpus().train]
    pairs.append((graph("Elm", age="9", size="4"), "Elm is aged 9. It measures 4."))
    graphs = mountain.train(pairs)
    assert sorted(texts(graphs, graph("Oak", city="Rye", owner="Apex"))) == [
        "Oak belongs to Apex. It is in Rye.",
        "Oak is in Rye. It belongs to Apex.",
    ]


def assert_points_at_its_words(result, lines_of):
    """`lines_of` has, for each value, the training lines that can have said it."""
    text = result.text
    for mention in result.mentions:
        assert text[mention.start : mention.end] == mention.fact.value
    assert {mention.fact.value for mention in result.mentions} >= lines_of.keys()
    stretches = [text[source.start : source.end] for source in result.sources]
    assert "".join(stretches).replace(" ", "") == text.replace(" ", "")
    for value, lines in lines_of.items():
        (source,) = (each for each in result.sources if value in text[each.start : each.end])
        assert source.lines and set(source.lines) <= set(lines)


def lines(*patterns, of=4):
    """Of the examples that have these patterns, counted from 1."""
    return [row * of + pattern for row in range(len(NAMES)) for pattern in patterns]


@pytest.mark.parametrize(
    "facts",
    [
        {"employer": ("Apex", 1, 2, 4), "date_of_birth": (DAY, 1, 2)},
        {"date_of_death": (DAY, 2, 3), "employer": ("Apex", 1, 2, 4)},
        {"date_of_death": (DAY, 2, 3), "place_of_death": ("Rye", 3)},
        {"employer": ("Apex", 1, 2, 4), "spouse": ("Jo Lee", 4), "residence": ("Rye", 4)},
    ],
    ids=["birth", "death", "merged", "paired"],
)
def test_mentions_and_sources_follow_the_words_that_moved(biographer, facts):
    entry = man("Oak", **{slot: value for slot, (value, *_) in facts.items()})
    for result in biographer.nbest(entry, 5):
        assert_points_at_its_words(result, {value: lines(*own) for value, *own in facts.values()})


def test_mentions_and_sources_allow_for_a_pronoun(graphs):
    for result in graphs.nbest(graph("Oak", city="Rye", owner="Apex"), 5):
        assert_points_at_its_words(result, {"Rye": lines(1, of=2), "Apex": lines(2, of=2)})


def test_a_cause_joins_the_date_of_a_death_but_not_its_place(tmp_path):
    pairs, causes = [], ["fever", "cancer", "cholera", "typhus"] * 2
    for n, (name, town, cause) in enumerate(zip(NAMES, TOWNS, causes, strict=True), 12):
        day = f"{n} June 19{n}"
        facts = {
            f"on {day}": {"date_of_death": day},
            f"in {town}": {"place_of_death": town},
            f"of {cause}": {"cause_of_death": cause},
        }
        for words, fact in facts.items():
            entry = record(name, sex_or_gender="male", occupation="poet", **fact)
            pairs.append((entry, f"{name} was a poet. He died {words}"))
    generator = train_on_records(pairs, tmp_path)
    entry = record("Oak", sex_or_gender="male", occupation="poet", cause_of_death="fever")
    dated = texts(generator, record("Oak", date_of_death=DAY) | entry)
    placed = texts(generator, record("Oak", place_of_death="Rye") | entry)
    assert f"Oak was a poet. He died on {DAY} of fever." in dated
    assert placed and not any("Rye of fever" in text for text in placed)


def test_a_death_does_not_open_a_life_that_has_more_to_tell(tmp_path):
    pairs = []
    for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True), 12):
        day, known = f"{n} June 19{n}", {"sex_or_gender": "male"}
        died = record(name, **known, date_of_death=day, employer=f"{town}co")
        alive = record(name + "son", **known, occupation="poet")
        pairs += [
            (died, f"{name} died on {day}. He worked for {town}co"),
            (alive, f"{name}son is a poet"),
        ]
        pairs += [
            (
                record(name + "by", **known, occupation="poet", date_of_death=day),
                f"{name}by was a poet",
            )
        ]
    entry = record("Oak", sex_or_gender="male", date_of_death=DAY, employer="Apex")
    result = train_on_records(pairs, tmp_path).generate(entry)
    assert result.text == f"Oak worked for Apex. He died on {DAY}."
