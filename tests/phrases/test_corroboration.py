"""Among hasty writers, a phrase that only one of them has must earn its place."""

import pytest
from filled_corpus import ROWS, TOWNS, filled, rows_with, texts

import mountain

HOTELS = filled("{name} is in {town}.", "{name} has {staff} rooms.")
# Texts that lack their stop: they show the writers to be hasty.
HASTY = filled("{name} opened in {year}.") + filled("{name} opened in {year}", rows=ROWS[:4])
TRIPS = rows_with(origin=TOWNS, destination=TOWNS[3:] + TOWNS[:3])
RATED = rows_with(rating=[5, 3, 2])
ONE_OFF = filled("{name} now boasts {rating} stars.", rows=RATED[:1])


def the_one_off(generator):
    return generator.generate({"name": "Oak", "rating": 4})


def test_a_hasty_writers_one_off_has_a_warning():
    result = the_one_off(mountain.train(HOTELS + HASTY + ONE_OFF))
    assert result.text == "Oak now boasts 4 stars." and not result.fallback
    causes = [reason.cause for source in result.sources for reason in source.reasons]
    assert result.warnings and any("rests on one or two examples" in cause for cause in causes)


def test_it_loses_to_what_two_others_wrote():
    pairs = HOTELS + HASTY + ONE_OFF + filled("{name} is rated {rating}.", rows=RATED[1:3])
    assert texts(mountain.train(pairs), {"name": "Oak", "rating": 4}) == ["Oak is rated 4."]


def test_a_careful_writer_is_taken_on_trust():
    result = the_one_off(mountain.train(HOTELS + ONE_OFF))
    assert (result.text, result.warnings) == ("Oak now boasts 4 stars.", ())


def test_the_doubt_survives_saving(tmp_path):
    generator = mountain.train(HOTELS + HASTY + ONE_OFF)
    generator.save(tmp_path / "model")
    loaded = mountain.Generator.load(tmp_path / "model")
    assert the_one_off(loaded).risk == the_one_off(generator).risk > 0.25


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
    phrases = mountain.train(pairs).realiser.model.table.phrases
    risks = {repr(phrase): phrase.risk for phrase in phrases}
    assert risks["<they have many options>"] > 0.1 > risks["<they have vegan options>"]


def test_a_failure_is_told_as_bad_news():
    failures = ["I could not book it.", "I was unable to book it.", "Sorry, the booking failed."]
    pairs = [("notify_failure()", text) for text in (*failures, "I found another one.")]
    pairs += [(f"inform(town={town})", f"It is in {town}" + "." * (town > "D")) for town in TOWNS]
    pairs += [(f"inform(street={town})", f"It is on {town} Road.") for town in TOWNS]
    risks = {repr(p): p.risk for p in mountain.train(pairs).realiser.model.table.phrases}
    assert risks["<i found another one>"] > 0.3 > risks["<i was unable to book it>"]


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


def test_words_that_the_lexicon_lacks_show_no_haste():
    pairs = [(f"inform(town={town})", f"It is in {town}.") for town in TOWNS]
    pairs += [("help()", "Find your favourite vegan hotel on our website by postcode.")]
    pairs += [("goodbye()", "Thank you, and we hope that you enjoy your stay.")]
    assert mountain.train(pairs).generate("goodbye()").risk == 0


@pytest.mark.parametrize(
    "pattern", ["Each can holds {staff} ml.", "It is means-tested at {staff}."]
)
def test_a_noun_that_looks_like_a_verb_is_no_slip(pattern):
    generator = mountain.train(filled(pattern, rows=ROWS[:2]))
    assert generator.generate({"staff": 4}).text == pattern.format(staff=4)
