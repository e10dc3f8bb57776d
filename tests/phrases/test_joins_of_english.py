"""Phrases from different examples, put side by side: the syntax doubts those that do not fit."""

from itertools import cycle, product

from filled_corpus import NAMES, ROWS, TOWNS, doubt, filled, rows_with

import mountain

MANY = [
    {"name": name + end, "town": town, "firm": f"{town}co{end}", "year": 1900 + number}
    for number, (end, (name, town)) in enumerate(
        product(
            ("", "ton", "by", "ham", "wick", "ford", "ley", "don"), zip(NAMES, TOWNS, strict=True)
        )
    )
]


def test_a_modifier_keeps_to_the_words_that_it_has_hung_from():
    pairs = filled(
        "{name} is a game made by {firm}.",
        "{name} won a prize in {year}.",
        "{name} won a prize in {year} in {town}.",
        rows=MANY,
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "{name} | won a prize in {year} | in {town}") == 0
    assert doubt(generator, "{name} | is a game made by {firm} | in {town}") > 0.1


def test_a_second_adjective_needs_a_copula_before_it_though_a_writer_had_none():
    rows = rows_with(meal=["lunch", "dinner", "brunch"])
    usual = ("{name} is in {town} and good for {meal}.", "{name} seats {staff} guests.")
    slips = filled("{name} seats {staff} guests and good for {meal}.", rows=rows[:2])
    generator = mountain.train(filled(*usual, rows=rows) + slips)
    assert doubt(generator, "{name} | is in {town} | and good for {meal}") == 0
    assert doubt(generator, "{name} | seats {staff} guests | and good for {meal}") > 0.25


def test_a_relative_clause_of_the_subject_is_not_said_of_what_it_has():
    pairs = filled(
        "{name} is an inn in {town} that costs £{price}.",
        "{name} costs £{price}.",
        "{name} has a {year} licence.",
    )
    pairs += filled("{name} has a {year} licence that costs £{price}.", rows=ROWS[:2])
    generator = mountain.train(pairs)
    assert doubt(generator, "{name} | is a inn in {town} | that costs £ {price}") == 0
    assert doubt(generator, "{name} | has a {year} licence | that costs £ {price}") > 0.1


def test_a_maker_does_not_get_the_predicates_of_what_it_made():
    rows = [row | {"genre": g} for row, g in zip(MANY[:16], cycle(("puzzle", "racing", "horror")))]
    pairs = filled(
        "{name} is a {genre} game. {firm} is based in {town}.",
        "{name} came out in {year}. It is a {genre} game.",
        "{name} is a {genre} game. It came out in {year}.",
        "{name} came out in {year}. {firm} is a {genre} studio.",
        rows=rows,
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "{name} | is a {genre} game") == 0
    assert doubt(generator, "{firm} | is a {genre} studio") == 0
    assert doubt(generator, "{firm} | is a {genre} game") > 0.25
    assert doubt(generator, "{name} | is a {genre} studio") > 0.25


def test_a_clause_after_a_name_picks_nothing_out():
    pairs = filled(
        "{name} is an inn that has {staff} staff.",
        "{name} is an inn.",
        "I recommend {name}.",
        "I recommend {name} that costs £{price}.",
    )
    result = mountain.train(pairs).generate({"name": "Oak", "price": 30})
    assert result.text == "I recommend Oak, which costs £30."
