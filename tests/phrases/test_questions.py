"""A question, or an answer, shows which slot it is about."""

from filled_corpus import TOWNS, texts

import mountain

DAYS = ["Monday", "Friday", "Sunday", "Tuesday"]


def test_where_does_not_ask_for_a_time():
    pairs = [
        (f"inform(time={hour}:30;town={town})", f"It leaves {town} at {hour}:30.")
        for hour, town in enumerate(TOWNS, 12)
    ]
    pairs += [("request(time=?)", "What time do you leave?")] * 3
    pairs += [("request(town=?)", "Which town?")] * 3
    pairs += [("request(time=?;town=?)", "Where do you leave from, and in which town?")] * 2
    assert texts(mountain.train(pairs), "request(time=?)") == ["What time do you leave?"]


def test_a_question_that_only_checks_a_value_asks_for_no_other():
    pairs = [
        (f"inform(day={day};town={town})", f"It runs to {town} on {day}.")
        for town, day in zip(TOWNS, DAYS * 2, strict=True)
    ]
    for day in DAYS:
        pairs += [
            (f"request(town=?;day={day})", f"Which town do you want on {day}?"),
            (f"request(origin=?;day={day})", f"Where are you leaving from on {day}?"),
        ]
    pairs += [(f"request(origin=?;day={day})", f"Are you leaving on {day}?") for day in DAYS[:3]]
    found = texts(mountain.train(pairs), "request(origin=?;day=Saturday)")
    assert found == ["Where are you leaving from on Saturday?"]


def test_one_date_is_not_asked_for_by_the_name_of_another():
    pairs = [("request(departure_date=?)", "What date will you depart?")] * 3
    pairs += [("request(return_date=?)", "What date will you return?")] * 3
    pairs += [("request(return_date=?)", "What date will you depart?")] * 2
    generator = mountain.train(pairs)
    assert texts(generator, "request(return_date=?)") == ["What date will you return?"]
    assert texts(generator, "request(departure_date=?)") == ["What date will you depart?"]


def test_an_answer_says_what_it_affirms():
    pairs = [
        ("inform(pets=yes)", "Yes, they allow pets."),
        ("inform(pets=yes)", "Yes, they do."),
        ("inform(pets=no)", "No, they do not allow pets."),
    ] * 3
    pairs += [(f"inform(town={town})", f"It is in {town}.") for town in TOWNS]
    assert texts(mountain.train(pairs), "inform(pets=yes)") == [
        "Yes, they allow pets.",
        "They allow pets.",
    ]


def test_an_answer_says_what_it_denies():
    pairs = [
        ("inform(pets=yes)", "Yes, they allow pets."),
        ("inform(pets=no)", "Nope, they don't."),
        ("inform(pets=no)", "No, they do not allow pets."),
    ] * 3
    pairs += [(f"inform(town={town})", f"It is in {town}.") for town in TOWNS]
    assert texts(mountain.train(pairs), "inform(pets=no)") == [
        "No, they do not allow pets.",
        "They do not allow pets.",
    ]


def test_a_bare_value_gives_way_to_a_sentence_that_names_its_slot():
    pairs = [(f"inform(station={town})", f"It is {town}.") for town in TOWNS]
    pairs += [(f"inform(station={town})", f"The station is {town}.") for town in TOWNS[:4]]
    pairs += [("request(station=?)", "Which station?")] * 3
    assert texts(mountain.train(pairs), "inform(station=Rye)") == ["The station is Rye."]


def test_the_words_of_a_denial_may_affirm_without_their_negation():
    pairs = [
        *[("inform(pets=yes)", "Yes, they do.")] * 12,
        ("inform(pets=yes)", "Yes, they allow pets."),
        ("inform(pets=no)", "No, they do not allow pets."),
        *((f"inform(town={town})", f"It is in {town}.") for town in TOWNS),
    ]
    found = texts(mountain.train(pairs), "inform(pets=yes)")
    assert found == ["Yes, they allow pets.", "They allow pets."]
