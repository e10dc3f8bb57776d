"""What a handful of examples can be made to say, and what they must not be stretched to."""

import pytest
from filled_corpus import NAMES, ROWS, TOWNS, filled, texts

import mountain


@pytest.fixture(scope="module")
def overdrafts():
    return mountain.train(({"balance": -n}, f"You are overdrawn by £{n}.") for n in (20, 35, 50))


def test_a_number_written_without_its_sign_requires_that_sign(overdrafts):
    assert overdrafts.generate({"balance": -7}).text == "You are overdrawn by £7."
    assert not any("overdrawn" in text for text in texts(overdrafts, {"balance": 7}))


def test_the_words_for_one_sign_are_in_doubt_for_zero(overdrafts):
    assert any("sign of balance" in each for each in overdrafts.generate({"balance": 0}).warnings)


def test_one_of_them_is_not_a_list():
    pairs = filled("One of our branches is {town}.") + filled("We trade in {town}.", rows=ROWS[:3])
    result = mountain.train(pairs).generate({"town": ["Rye", "Ely"]})
    assert result.text == "We trade in Rye and Ely."


def test_a_singular_noun_passes_without_a_warning_only_after_one():
    generator = mountain.train(({"name": n, "rooms": 1}, f"{n} has 1 room.") for n in NAMES[:3])
    assert not generator.generate({"name": "Oak", "rooms": 1}).warnings
    result = generator.generate({"name": "Oak", "rooms": 4})
    assert result.warnings or result.text == "Oak has 4 rooms."


def test_a_code_that_came_once_is_paraphrased_and_not_copied():
    reasons = {
        "card_expired": "your card is too old",
        "no_funds": "your account is empty",
        "bad_pin": "the code was wrong",
        "over_limit": "the sum is too large",
        "timed_out": "the bank did not answer",
    }
    pairs = filled("We could not pay {name}.")
    pairs += [
        ({"name": name, "reason": code}, f"We could not pay {name} because {words}.")
        for name, (code, words) in zip(NAMES, reasons.items(), strict=False)
    ]
    generator = mountain.train(pairs)
    for code, words in reasons.items():
        result = generator.generate({"name": "Oak", "reason": code})
        assert result.text == f"We could not pay Oak because {words}."


def test_a_clause_that_says_nothing_else_is_a_sure_wording_of_the_fact_left_over():
    reasons = [
        ("no_funds", "your account is empty"),
        ("no_funds", "funds ran out"),
        ("bad_pin", "the code was wrong"),
        ("bad_pin", "those digits failed"),
    ]
    generator = mountain.train(
        ({"name": name, "reason": code}, f"We could not pay {name} because {words}.")
        for name, (code, words) in zip(NAMES, reasons, strict=False)
    )
    results = generator.nbest({"name": "Oak", "reason": "bad_pin"}, 5, max_risk=0.02)
    assert {result.text for result in results} == {
        "We could not pay Oak because the code was wrong.",
        "We could not pay Oak because those digits failed.",
    }


def test_the_words_that_lead_to_one_fact_lead_to_the_next():
    generator = mountain.train(filled("Your visit is in {town} at {time}."))
    assert generator.generate({"time": "9:15"}).text == "Your visit is at 9:15."


def test_a_noun_phrase_does_without_one_of_its_modifiers():
    genres = ["horror", "war", "crime", "comedy", "action", "fantasy"]
    rows = [{**row, "genre": genre} for row, genre in zip(ROWS, genres, strict=False)]
    generator = mountain.train(filled("{name} is a {year} {genre} film.", rows=rows))
    assert generator.generate({"name": "Oak", "genre": "war"}).text == "Oak is a war film."


def test_what_modifies_a_noun_can_be_said_in_a_clause_of_its_own():
    kinds = ["ferry", "tug", "barge", "yacht"] * 2
    rows = [{**row, "kind": k, "maker": t} for row, k, t in zip(ROWS, kinds, TOWNS, strict=True)]
    patterns = "{name} is a {kind} built by {maker}.", "{name} is a {kind}. It seats {staff}."
    result = mountain.train(filled(*patterns, rows=rows)).generate({"name": "Oak", "maker": "Yew"})
    assert result.text == "Oak was built by Yew."


def test_a_fact_that_is_only_said_of_a_name_names_it_again():
    pairs = filled("{town} has honoured {name}.", "{staff} people work for {name}.")
    text = mountain.train(pairs).generate({"name": "Oak", "town": "Rye", "staff": 4}).text
    assert "Rye has honoured Oak." in text and "4 people work for Oak." in text


def test_an_adjunct_stays_out_of_a_clause_about_facts_that_it_never_followed():
    pairs = filled(
        "The bus leaves at {time}.",
        "The bus leaves at {time} in {town}.",
        "A ticket costs £{price}.",
        "A ticket costs £{price} in {year}.",
        "It is in {town}.",
    )
    result = mountain.train(pairs).generate({"price": 5, "town": "Rye"})
    assert result.text == "A ticket costs £5. It is in Rye."


def test_two_phrases_do_not_bring_the_same_words_to_one_sentence():
    pairs = filled(
        "I have {name} for you, in {town}.",
        "I have {name} in {town}.",
        "I have {name} in {town} and I booked {staff} seats for you.",
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "staff": 4})
    assert all(text.count("for you") == 1 for text in found)


def test_a_shortened_predicate_that_has_lost_its_verb_is_not_made_a_sentence():
    pairs = filled(
        "{name} is in {town}.",
        "{name} is in {town} and takes {staff} guests.",
        "{name} is in {town}. It takes {staff} guests.",
    )
    pairs += [
        (
            {"name": name, "town": town, "offers_free": "yes", "perk": perk},
            f"{name} is in {town} and offers free {perk}.",
        )
        for name, town, perk in zip(NAMES, TOWNS, ("coffee", "water"), strict=False)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "town": "Rye", "perk": "coffee"})
    assert result.text == "Oak is in Rye. Perk: coffee."
