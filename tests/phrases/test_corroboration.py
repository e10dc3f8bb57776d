"""Among hasty writers, a phrase that only one of them has must earn its place."""

import pytest
from filled_corpus import ROWS, TOWNS, filled, rows_with, texts

import mountain

OAK = {"name": "Oak", "town": "Rye", "staff": 4}
HOTELS = filled("{name} is in {town}.", "{name} has {staff} rooms.")
# Texts that lack their stop: they show the writers to be hasty.
HASTY = filled("{name} opened in {year}.") + filled("{name} opened in {year}", rows=ROWS[:4])
TRIPS = rows_with(origin=TOWNS, destination=TOWNS[3:] + TOWNS[:3])
ONE_OFF = filled("{name} is in {town}, boasting {staff} romms.", rows=ROWS[:1])


def lack(generator, words):
    phrases = generator.realiser.model.table.phrases
    return max(phrase.uncorroborated for phrase in phrases if words in " ".join(phrase.tokens))


def test_a_hasty_writers_one_off_sentence_loses_to_what_many_wrote():
    generator = mountain.train(HOTELS + HASTY + ONE_OFF)
    trusting = generator.with_weights({"uncorroborated": 0.0, "sentences": -12.0})
    wary = generator.with_weights({"uncorroborated": -40.0, "sentences": -12.0})
    assert lack(generator, "romms") > 0.4 and lack(generator, "rooms") == 0
    assert "romms" in trusting.generate(OAK).text
    assert "romms" not in wary.generate(OAK).text


def test_a_careful_writer_is_taken_on_trust():
    assert lack(mountain.train(HOTELS + ONE_OFF), "romms") == 0


def test_the_feature_survives_saving(tmp_path):
    generator = mountain.train(HOTELS + HASTY + ONE_OFF)
    generator.save(tmp_path / "model")
    assert lack(mountain.Generator.load(tmp_path / "model"), "romms") == lack(generator, "romms")


def test_words_that_point_to_another_slot_are_doubted():
    pairs = filled("{name} leaves from {origin}.", "{name} arrives at {destination}.", rows=TRIPS)
    pairs += filled("{name} arrives at {origin}.", rows=TRIPS[:1])
    found = texts(mountain.train(pairs + HASTY), {"name": "Oak", "origin": "Rye"})
    assert found == ["Oak leaves from Rye."]


def test_an_answer_needs_the_word_that_names_its_slot():
    pairs = [("inform(vegan_options=yes)", "They have vegan options.")] * 4
    pairs += [("inform(vegan_options=no)", "They have no vegan options.")] * 4
    pairs += [("inform(vegan_options=yes)", "They have many options.")]
    pairs += [(f"inform(town={town})", f"They are in {town}.") for town in TOWNS]
    pairs += [(f"inform(town={town})", f"They are in {town}") for town in TOWNS[:4]]
    assert texts(mountain.train(pairs), "inform(vegan_options=yes)") == ["They have vegan options."]


def test_a_failure_is_told_as_bad_news():
    failures = ["I could not book it.", "I was unable to book it.", "Sorry, the booking failed."]
    pairs = [("notify_failure()", text) for text in (*failures, "I found another one.")]
    pairs += [(f"inform(town={town})", f"It is in {town}" + "." * (town > "D")) for town in TOWNS]
    pairs += [(f"inform(street={town})", f"It is on {town} Road.") for town in TOWNS]
    assert sorted(texts(mountain.train(pairs), "notify_failure()")) == sorted(failures)


@pytest.mark.parametrize(
    ("source", "right", "slip"),
    [
        ("request(town)", "Which town do you want?", "Where you want to go?"),
        ("inform(dogs=yes)", "It allows dogs.", "It does allows dogs."),
    ],
)
def test_a_verb_too_few_or_too_many_is_a_slip(source, right, slip):
    pairs = [(source, right)] * 2 + [(source, slip), ("bye()", "Goodbye.")]
    assert texts(mountain.train(pairs), source) == [right]
