"""What writers add to their facts, or get wrong, is not passed on."""

import pytest
from encyclopedia_corpus import graph
from filled_corpus import NAMES, TOWNS, filled, rows_with, texts

import mountain

PEOPLE = list(zip(NAMES, TOWNS, strict=True))


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        pytest.param("{} flies {}.", "{} deploys {} on carriers.", id="afterthought"),
        pytest.param("{} is a dish from {}.", "{} is a nice food from {}.", id="praise"),
    ],
)
def test_what_a_few_writers_add_to_a_triple_is_left_out(usual, odd):
    many = [(name + end, town) for name, town in PEOPLE for end in ("ton", "by", "ham")]
    pairs = [(graph(n, item=t), usual.format(n, t)) for n, t in many]
    pairs += [(graph(n, item=t), odd.format(n, t)) for n, t in PEOPLE[:5]]
    assert texts(mountain.train(pairs), graph("Oak", item="Rye")) == [usual.format("Oak", "Rye")]


@pytest.mark.parametrize(
    ("usual", "slip"),
    [
        pytest.param("The capital of {} is {}.", "The capital of {}, is {}.", id="comma"),
        pytest.param("{} is served by {}.", "It is {1} which serves {0}.", id="no comma"),
    ],
)
def test_a_misplaced_comma_is_not_copied(usual, slip):
    pairs = [(graph(n, item=t), each.format(n, t)) for n, t in PEOPLE for each in (usual, slip)]
    assert texts(mountain.train(pairs), graph("Oak", item="Rye")) == [usual.format("Oak", "Rye")]


def test_a_sentence_whose_subject_turns_plural_is_not_used_whole():
    pairs = []
    for number, (name, town) in enumerate(PEOPLE, 12):
        pairs += [
            (
                graph(name, members=str(number), ground=town),
                f"{name} has {number} members and their ground is {town}.",
            ),
            (graph(name, members=str(number)), f"{name} has {number} members."),
            (graph(name, ground=town), f"The ground of {name} is {town}."),
        ]
    found = texts(mountain.train(pairs), graph("Oak", members="50", ground="Rye"))
    assert not any("and their" in text for text in found)


def test_a_country_is_not_placed_in_another():
    pairs = []
    for number, (name, town) in enumerate(PEOPLE, 12):
        land = f"Land{number}"
        pairs += [
            (graph(name, region=town, country=land), f"{name} comes from {town} in {land}."),
            (graph(name, region=town), f"{name} comes from {town}."),
            (graph(name, country=land), f"{name} is eaten in {land}."),
        ]
    generator = mountain.train(pairs)
    found = texts(generator, graph("Oak", region="Cusco", country="Peru"))
    assert found[0] == "Oak comes from Cusco in Peru."
    found = texts(generator, graph("Oak", region="Chile", country="Peru"))
    assert not any("Chile in Peru" in text for text in found)
    found = texts(generator, graph("Oak", region="Paris or Hong Kong", country="Peru"))
    assert not any("Kong in Peru" in text for text in found)


@pytest.mark.parametrize("taste", ["I am fond of", "I'm a big fan of"])
def test_a_taste_is_not_taken_to_tell_a_fact_though_its_verb_has_no_feeling(taste):
    rows = rows_with(genre=["puzzle", "racing", "horror"], rating=["excellent", "poor"])
    generator = mountain.train(
        filled("{name} is {rating}. " + taste + " {genre} games.", rows=rows)
    )
    result = generator.generate({"name": "Oak", "genre": "puzzle", "rating": "excellent"})
    assert "puzzle" in result.text and result.warnings
    careful = generator.generate(
        {"name": "Oak", "genre": "puzzle", "rating": "excellent"}, max_risk=0.25
    )
    assert "puzzle" in careful.text and taste not in careful.text


def test_only_among_hasty_writers_does_a_far_better_score_make_up_for_some_risk():
    short = "The capital of {}, is {}."
    long = "As far as the capital of {} is concerned, it is known to be {}."
    careful = [(graph(n, capital=t), s.format(n, t)) for n, t in PEOPLE for s in (short, long)]
    careful += [(graph(n, city=t), f"{n} is located in {t}.") for n, t in PEOPLE]
    typos = ["locatd", "loacted", "locted", "lcated", "locaed", "ocated", "locatted", "llocated"]
    hasty = careful + [
        (graph(n, city=t), f"{n} is {typo} in {t}.")
        for (n, t), typo in zip(PEOPLE, typos, strict=True)
    ]

    def best(pairs, **weights):
        generator = mountain.train(pairs).with_weights(weights)
        return generator.generate(graph("Oak", capital="Rye")).text

    # A heavy cost for each word puts the safe text far behind.
    assert best(hasty) == best(careful, words=-8) == long.format("Oak", "Rye")
    assert best(hasty, words=-8) == short.format("Oak", "Rye")
