"""A value keeps the words that tell its role, and a phrase keeps to its own subject."""

import pytest
from filled_corpus import TOWNS, doubt, filled, rows_with, texts

import mountain

RIVERS = rows_with(
    river=["Wye", "Dee", "Exe", "Tay", "Usk", "Cam", "Lea", "Don"],
    level=["2.15", "3.42", "1.87", "4.06", "2.93", "3.31", "1.54", "2.78"],
    roads=[3, 5, 2, 7, 4, 9, 6, 8],
)
BOOKS = rows_with(
    book=["Emma", "Dune", "Ulysses", "Beloved", "Rebecca", "Middlemarch", "Ivanhoe", "Kim"],
    date=[f"{day} May 2020" for day in range(2, 10)],
)
REMINDERS = filled(
    "Hi {name}, {book} is due on {date}.", "{name}, {book} is due on {date}.", rows=BOOKS
)


@pytest.fixture(scope="module")
def floods():
    return mountain.train(
        filled(
            "The {river} will peak at {level} m at {time}.",
            "The {river} is at {level} m.",
            "The {river} is rising in {town}.",
            "The {river} will peak in {town} at {time}.",
            rows=RIVERS,
        )
    )


def test_a_bare_time_needs_the_word_that_told_what_it_is_the_time_of(floods):
    assert doubt(floods, "the {river} | will peak in {town} | at {time}") == 0
    assert doubt(floods, "the {river} | is rising in {town} | at {time}") > 0.25


def test_the_roles_of_values_are_saved_with_the_model(floods, tmp_path):
    floods.save(tmp_path / "model")
    loaded = mountain.Generator.load(tmp_path / "model")
    assert doubt(loaded, "the {river} | is rising in {town} | at {time}") > 0.25


def test_a_count_keeps_the_word_that_followed_it():
    pairs = filled(
        "There are {roads} roads in {town} closed.", "There is rain in {town}.", rows=RIVERS
    )
    generator = mountain.train(pairs)
    assert texts(generator, {"roads": 5, "town": "Rye"})[0] == "There are 5 roads in Rye closed."
    assert "There are 5 roads." not in texts(generator, {"roads": 5})


def test_the_first_half_of_a_range_awaits_the_second():
    rows = rows_with(opens=["7:00", "8:15", "9:00"], closes=["17:00", "18:45", "21:00", "22:00"])
    generator = mountain.train(
        filled("{name} is in {town}. Its hours are {opens} to {closes}.", rows=rows)
    )
    facts = {"name": "Oak", "town": "Rye", "opens": "6:00"}
    assert "Its hours are 6:00 to 19:00." in generator.generate(facts | {"closes": "19:00"}).text
    assert not any("hours are 6:00." in text for text in texts(generator, facts))


@pytest.mark.parametrize("verb", ["sent", "gave"])
def test_whoever_got_something_is_not_what_was_given(verb):
    pairs = filled("We " + verb + " {name} a refund of £{price}.", "{name} lives in {town}.")
    generator = mountain.train(pairs)
    assert texts(generator, {"name": "Oak", "price": 30})[0] == f"We {verb} Oak a refund of £30."
    assert f"We {verb} Oak." not in texts(generator, {"name": "Oak"})


def test_a_subject_after_with_awaits_what_is_said_of_it():
    pairs = filled(
        "The {river} is at {level} m.",
        "The {river} is rising in {town}.",
        "There is flooding in {town}, with the {river} at {level} m.",
        rows=RIVERS,
    )
    generator, half = mountain.train(pairs), "there is flooding in {town} | , with the {river}"
    assert doubt(generator, half + " | at {level} m | .") == 0
    assert doubt(generator, half + " | .") > 0.25


def test_a_reader_who_is_mostly_greeted_is_not_the_subject():
    pairs = REMINDERS + filled("{name} must return {book} by {date}.", rows=BOOKS[:1])
    assert mountain.train(pairs).realiser.model.settings.subject != "name"


def test_a_reader_who_is_called_without_a_greeting_gets_no_predicate():
    pairs = REMINDERS + filled(
        "{book} costs £{price}.", "{name}, the fine is £{price}.", rows=BOOKS
    )
    found = texts(mountain.train(pairs), {"name": "Jo", "date": "1 June 2021"})
    assert not any("Jo is due" in text for text in found)


def test_a_thing_is_not_equated_with_its_date():
    pairs = filled("The due date for {book} is {date}.", "{book} is due on {date}.", rows=BOOKS)
    generator = mountain.train(pairs)
    assert doubt(generator, "the due date for {book} | is {date}") == 0
    assert doubt(generator, "{book} | is {date}") > 0.25


def test_and_which_does_not_follow_a_main_verb():
    pairs = filled(
        "{name} is an inn which is in {town} and which costs £{price}.", "{name} is in {town}."
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "{name} | is in {town} | and which costs £ {price}") > 0.25


def test_a_statement_does_not_end_in_a_question_mark():
    generator = mountain.train(
        filled(
            "{name} is in {town}.",
            "Do you know {name} in {town}?",
            "{name} is in {town}, do you go there at {time}?",
        )
    )
    assert doubt(generator, "{name} | is in {town} | .") == 0
    assert doubt(generator, "{name} | is in {town} | ?") > 0.25


def test_a_modifier_does_not_answer_the_question_that_it_follows():
    pairs = filled(
        "If you know {name}, what do you enjoy?",
        "Do you play {name} in {town}?",
        "If you know {name}, you can play in {year}.",
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "do you play {name} | in {town}") == 0
    assert doubt(generator, "if you know {name} , what do you enjoy | in {town}") > 0.25


def test_the_subject_of_a_second_clause_is_not_a_thing_that_the_first_has():
    pairs = filled(
        "{town} has {roads} closed roads and the {river} has risen to {level} m.",
        "{town} has {staff} wardens. It has {roads} closed roads.",
        rows=RIVERS,
    )
    found = texts(mountain.train(pairs), {"town": "Rye", "river": "Ure"})
    assert not any("has the Ure" in text for text in found)


def test_it_stays_singular_when_its_clause_becomes_a_sentence():
    one, many = rows_with(count=[1]), rows_with(count=[2, 3, 4])
    pairs = filled("I found {count} flight, and it costs £{price}.", rows=one)
    pairs += filled("I found {count} flight. It leaves at {time}.", rows=one[:2])
    pairs += filled("I found {count} flights. They cost £{price}.", rows=many)
    generator = mountain.train(pairs)
    assert "I found 1 flight. It costs £30." in texts(generator, {"count": 1, "price": 30})
    assert texts(generator, {"count": 4, "price": 30}) == ["I found 4 flights. They cost £30."]


def test_it_does_not_take_a_plural_verb_that_looks_like_a_participle():
    pairs = filled(
        "{name} is in {town}. It costs £{price}.", "{name} is in {town} and come with {staff} beds."
    )
    found = texts(mountain.train(pairs), {"name": "Oak", "price": 30, "staff": 4})
    assert not any("It come " in text for text in found)


def test_a_zero_that_texts_deny_in_other_words_than_its_slots_name_is_said():
    wet = rows_with(rainfall_mm=range(3, 11))
    pairs = filled("{town} had {rainfall_mm} mm of rain.", "{town} has {staff} wardens.", rows=wet)
    pairs += filled("{town} had a rainfall of {rainfall_mm} mm.", rows=wet[:1])
    # These keep "no" from being a word that only the zero has.
    pairs += filled("{town} has no wardens.", rows=wet[:2])
    pairs += [({"town": town, "rainfall_mm": 0}, f"{town} had no rain.") for town in TOWNS]
    result = mountain.train(pairs).generate({"town": "Rye", "rainfall_mm": 0, "staff": 3})
    assert "had no rain" in result.text


def test_a_unit_that_ends_the_name_of_a_slot_is_said_only_after_its_value():
    rows = rows_with(previous_level_m=[row["level"] for row in RIVERS])
    pairs = filled(
        "{name} is in {town}.", "{name} rose in {town} from {previous_level_m} m.", rows=rows
    )
    result = mountain.train(pairs).generate({"name": "Oak", "previous_level_m": "3.68"}, max_risk=0)
    assert result.text.endswith("The previous level is 3.68 m.")


def test_a_fronted_date_needs_its_verb_later_in_the_sentence():
    pairs = filled(
        "From {time}, {name} is open in {town}.",
        "{name} is in {town}.",
        "{name} is a shop with {staff} staff.",
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "from {time} | , {name} | is open in {town} | .") == 0
    assert doubt(generator, "from {time} | , {name} | is in {town} | .") > 0.25


def test_a_batters_number_is_not_hung_from_a_team():
    pairs = filled(
        "{name} led the way with {price}.", "{name} scored {price}. {town} won in {year}."
    )
    pairs += filled("{name} won in {year} with {price}.")
    generator = mountain.train(pairs)
    assert doubt(generator, "{name} | won in {year} | with {price}") == 0
    assert doubt(generator, "{town} | won in {year} | with {price}") > 0.25


def test_a_bare_date_is_not_put_where_another_date_has_stood():
    rows = [row | {"next": f"{10 + at} June 2020"} for at, row in enumerate(BOOKS)]
    pairs = filled(
        "We paused {book} on {date}.",
        "We paused {book}.",
        "We restart {name} on {next}.",
        rows=rows,
    )
    pairs += filled("We restart {name}.", rows=rows)
    generator = mountain.train(pairs)
    assert doubt(generator, "we restart {name} | on {next}") == 0
    assert doubt(generator, "we paused {book} | on {next}") > 0.5


def test_what_was_something_in_a_month_was_not_in_that_month():
    rows = rows_with(month=["May", "June", "July", "April"])
    pairs = filled("{name} was near {town} in {month}.", "{name} sold {staff} cars.", rows=rows)
    found = texts(mountain.train(pairs), {"name": "Oak", "month": "May", "staff": 4})
    assert found and not any("was in May" in text for text in found)


@pytest.mark.parametrize(
    ("pattern", "half"),
    [
        ("{name} paired {staff} wins with £{price}.", "paired {staff} wins"),
        ("{name} took {staff} for {price}.", "took {staff}"),
    ],
)
def test_the_first_of_a_pair_does_not_end_its_sentence(pattern, half):
    generator = mountain.train(filled(pattern, "{name} is in {town}."))
    assert doubt(generator, f"{{name}} | {half} | .") > 0.5


def test_a_series_of_clauses_does_not_stop_short():
    pattern = "{name} is the best, the shop has {staff} staff and it opened in {year}."
    generator = mountain.train(filled(pattern, "{name} is in {town}."))
    assert doubt(generator, "{name} | is the best , the shop has {staff} staff | .") > 0.5


def test_a_usual_subject_is_not_made_the_end_of_anothers_clause():
    pairs = filled(
        "The {river} is at {level} m.",
        "The {river} is rising at {time}.",
        "{town} is on {staff} alerts with the {river}.",
        "{town} had {price} mm of rain.",
        "{town} shut {roads} roads. It had {price} mm of rain.",
        rows=RIVERS,
    )
    found = texts(mountain.train(pairs), {"town": "Rye", "river": "Ure", "price": 9})
    assert found and not any("is with the Ure" in text for text in found)
