"""A pronoun never guesses a gender, and a person is no "it"."""

from filled_corpus import NAMES, TOWNS, filled

import mountain


def said(pairs, source):
    return " ".join(result.text for result in mountain.train(pairs).nbest(source, 20))


def test_one_writers_she_is_not_said_of_everyone():
    pairs = [
        (
            {"winner": name, "aces": 3 + n, "town": town},
            f"{name} hit {3 + n} aces to win in {town}.",
        )
        for n, (name, town) in enumerate(zip(NAMES * 2, TOWNS, strict=False))
    ]
    pairs.append(({"winner": "Ann", "aces": 2, "town": "Rye"}, "Ann hit 2 aces as she won in Rye."))
    assert " she " not in said(pairs, {"winner": "Bob", "aces": 30, "town": "Oak"})


def test_a_subject_that_is_a_who_is_no_it():
    pairs = []
    for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=False)):
        source = {"winner": name, "town": town}
        pairs.append(
            (source | {"minutes": 50 + n}, f"{name} won in {town}. It took {50 + n} minutes.")
        )
        pairs.append((source | {"aces": 3 + n}, f"{name}, who hit {3 + n} aces, won in {town}."))
        pairs.append(({"winner": name, "aces": 2 + n}, f"{name} hit {2 + n} aces."))
    text = said(pairs, {"winner": "Bob", "aces": 30, "town": "Oak", "minutes": 99})
    assert "It hit" not in text
    assert "It won" not in text


def test_an_author_in_a_graph_is_no_it():
    pairs = []
    for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=False)):
        book = f"Book{n}"
        wrote, lives = [book, "author", name], [name, "residence", town]
        pairs.append(({"triples": [wrote]}, f"{name} wrote {book}."))
        pairs.append(({"triples": [lives]}, f"{name} lives in {town}."))
        pairs.append(
            (
                {"triples": [wrote, [book, "setting", town]]},
                f"{book} is by {name}. It is set in {town}.",
            )
        )
    triples = [["Dune", "author", "Bob"], ["Bob", "residence", "Oak"]]
    assert "It lives" not in said(pairs, {"triples": triples})


def test_the_subject_is_what_texts_describe_and_not_its_maker():
    pairs = []
    for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=False)):
        source, year = {"title": f"{town} Bay", "maker": name, "year": 1900 + n}, 1900 + n
        pairs.append((source, f"{name} painted {town} Bay in {year}."))
        if n % 4:
            pairs.append((source, f"{town} Bay is a painting by {name}. It was made in {year}."))
    assert mountain.train(pairs).realiser.model.settings.subject == "title"


def test_a_name_is_not_repeated_where_two_examples_meet():
    pairs = filled(
        "{name} is in {town}. It has {staff} staff.",
        "{name} costs £{price}. {name} is in {town}.",
        "{name} opened in {year}. {name} is in {town}.",
        "{name} opened in {year}.",
        "{name} costs £{price}.",
    )
    result = mountain.train(pairs).generate(
        {"name": "Oak", "town": "Rye", "price": 30, "year": 1920}
    )
    assert result.text.count("Oak") == 1 and result.text.count("It ") == 2


def test_no_it_is_made_for_an_act_that_names_nothing():
    pairs = []
    for number, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True), 12):
        facts, told = f"town={town};year=19{number}", f"in {town} and opened in 19{number}."
        pairs += [
            (f"inform(name={name};{facts})", f"{name} is {told}"),
            (
                f"inform(name={name};town={town};staff={number})",
                f"{name} is in {town}. It has {number} staff.",
            ),
            (f"count(inns={number};{facts})", f"{number} inns are {told}"),
        ]
    phrases = mountain.train(pairs).realiser.model.table.phrases
    [made] = (each for each in phrases if each.tokens == ("it", "opened", "in", "{year}"))
    assert made.acts == {"inform"}
