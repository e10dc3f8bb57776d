"""A text has no praise or blame but that of its input's verdict."""

import pytest
from filled_corpus import NAMES, TOWNS, filled, texts

import mountain

USUAL_QUESTION = "Do you know other hotels in {}?"


def reviews(usual, rare, rare_rating):
    """Each has a verdict and then a town. One has the `rare` sentence for the town."""
    return [
        (
            {"name": name, "rating": rating, "town": town},
            f"{name} is {rating}. {then.format(town)}",
        )
        for rating in ("good", "poor")
        for name, town in zip(NAMES, TOWNS, strict=True)
        for then in [rare if (name, rating) == (NAMES[0], rare_rating) else usual]
    ]


def offered(generator, rating):
    return " ".join(texts(generator, {"name": "Oak", "rating": rating, "town": "Rye"}))


def test_praise_is_dropped_where_the_fact_is_only_that_there_is_some():
    words = [("yes", "offers good")] * 2 + [("yes", "has")] * 6 + [("no", "has no")] * 8
    generator = mountain.train(
        ({"name": name, "parking": answer}, f"{name} {said} parking.")
        for name, (answer, said) in zip(NAMES * 2, words, strict=True)
    )
    found = texts(generator, {"name": "Oak", "parking": "yes"})
    assert sorted(found) == ["Oak has parking.", "Oak offers parking."]


@pytest.mark.parametrize("opinion", ["It has a lovely spot in {}.", "I stayed there in {}."])
def test_a_statement_beside_a_verdict_has_no_opinion_of_its_own(opinion):
    said = offered(mountain.train(reviews("It is in {}.", opinion, "good")), "good")
    assert "It is in Rye." in said and opinion.format("Rye") not in said


def test_a_rare_word_of_blame_keeps_to_its_rating():
    generator = mountain.train(reviews(USUAL_QUESTION, "Do you hate other hotels in {}?", "poor"))
    assert "hate" in offered(generator, "poor")
    assert "hate" not in offered(generator, "good")


def test_a_rare_word_with_a_hyphen_keeps_to_its_rating():
    pairs = reviews(USUAL_QUESTION, "Do you feel so-so about other hotels in {}?", "poor")
    # Texts with no verdict show which words are everyday ones.
    pairs += [
        ({"town": town}, f"{lead} other hotels in {town}?")
        for town, lead in zip(TOWNS, ["How do you feel about", "Do you know"] * 4, strict=True)
    ]
    generator = mountain.train(pairs)
    assert "so-so" in offered(generator, "poor")
    assert "so-so" not in offered(generator, "good")


def test_a_genre_is_no_verdict():
    sentences = ["I saw it in"] * 2 + ["It is set in"] * 6
    generator = mountain.train(
        ({"name": name, "genre": genre, "town": town}, f"{name} is a {genre} film. {then} {town}.")
        for genre in ("comedy", "horror")
        for name, town, then in zip(NAMES, TOWNS, sentences, strict=True)
    )
    found = texts(generator, {"name": "Oak", "genre": "comedy", "town": "Rye"})
    assert "Oak is a comedy film. I saw it in Rye." in found


def test_a_rare_wording_for_praise_has_some_praise_in_it():
    words = [("good", "good")] * 6 + [("good", "around")] * 2 + [("poor", "poor")] * 8
    generator = mountain.train(
        ({"name": name, "rating": rating}, f"{name} is {said}.")
        for name, (rating, said) in zip(NAMES * 2, words, strict=True)
    )
    assert texts(generator, {"name": "Oak", "rating": "good"}) == ["Oak is good."]


def test_a_verdict_is_said_of_the_subject():
    pairs = [
        ({"name": name, "rating": rating, "town": town}, f"{name} is in {town}. {verdict}")
        for rating in ("good", "poor")
        for name, town in zip(NAMES, TOWNS, strict=True)
        for verdict in [f"Some hotels are {rating}." if name < "C" else f"It is {rating}."]
    ]
    said = texts(mountain.train(pairs), {"name": "Oak", "rating": "good", "town": "Rye"})
    assert "Oak is in Rye. It is good." in said and "Some hotels" not in " ".join(said)


def test_a_word_that_a_slot_has_only_beside_a_verdict_is_doubted():
    pairs = [
        (
            {"name": name, "rating": rating, "town": town},
            f"{name} is {rating}. It {verb} in {town}.",
        )
        for rating in ("good", "poor")
        for name, town in zip(NAMES, TOWNS, strict=True)
        for verb in ["belongs" if name < "C" else "is"]
    ]
    # The word is an everyday one, but not for a town.
    pairs += filled("{name} is in {town}.", "{name} belongs to {staff} people.")
    said = " ".join(texts(mountain.train(pairs), {"name": "Oak", "rating": "good", "town": "Rye"}))
    assert "It is in Rye." in said and "belongs" not in said


def test_a_taste_is_not_taken_to_tell_a_fact():
    generator = mountain.train(reviews("I love hotels in {}.", "I love hotels in {}.", "good"))
    result = generator.generate({"name": "Oak", "rating": "good", "town": "Rye"})
    assert result.text == "Oak is good. I love hotels in Rye." and result.warnings
