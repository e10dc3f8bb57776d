"""A corpus written in a form teaches that form, and what is written reads back as the input."""

import random
import subprocess
import sys
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import product

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal, parse_decimal

import mountain
from mountain.values import cldr, numbers

LANGUAGES = ["en", "de", "es", "fr", "pl", "zh"]


def taught(values, write, language="en", **options):
    """How a model of these values writes a new one."""
    pairs = [({"x": str(value)}, f"Qq {write(value)} zz.") for value in values]
    generator = mountain.train(pairs, language=language, **options)
    return lambda value: generator.generate({"x": str(value)}).text[3:-4]


def spaces(text):
    return text.replace("\u202f", " ").replace("\xa0", " ")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("pattern", ["#,##0.00", "#,##0.##", "0.00", "#,##0", "#,##0.0"])
def test_numbers(language, pattern):
    rng = random.Random(f"{language}{pattern}")
    values = [Decimal(rng.randint(10**4, 10 ** rng.randint(5, 9))) / 100 for _ in range(45)]
    values[0] = Decimal("1234.50")  # Only such a value shows whether a last zero is written.
    places = Decimal(10) ** -len(pattern.partition(".")[2])

    def rounded(value):
        return value.quantize(places, ROUND_HALF_UP)

    def write(value):
        return spaces(format_decimal(rounded(value), pattern, language))

    say = taught(values[:30], write, language)
    for value in values[30:]:
        assert spaces(say(value)) == write(value)
        assert parse_decimal(say(value).replace(" ", ""), language) == rounded(value)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("pattern", ["long", "full", "d MMMM", "dd/MM/yyyy"])
def test_dates(language, pattern):
    rng = random.Random(f"{language}{pattern}")
    days = [date(2020, 1, 1) + timedelta(rng.randint(0, 3000)) for _ in range(40)]

    def write(day):
        return spaces(format_date(day, pattern, language))

    say = taught(days[:25], write, language)
    assert [spaces(say(day)) for day in days[25:]] == list(map(write, days[25:]))


@pytest.mark.parametrize("pattern", ["%I:%M %p", "%H.%M", "%Hh%M", "%I.%M%p"])
def test_times(pattern):
    rng = random.Random(pattern)
    times = [f"{rng.randint(0, 23):02}:{rng.randint(0, 59):02}" for _ in range(40)] + [
        "00:05",
        "12:30",
    ]
    say = taught(
        times[:25], lambda t: time.fromisoformat(t).strftime(pattern).lower().removeprefix("0")
    )
    for value in times[25:]:
        assert datetime.strptime(say(value), pattern).strftime("%H:%M") == value


@pytest.mark.parametrize("greeting", ["Hi {}, welcome.", "Thanks, {}!", "{}, you are booked."])
def test_first_names(greeting):
    rng = random.Random(greeting)

    def word():
        return "".join(rng.choice("bdklmnrt") + rng.choice("aeiouéø") for _ in range(3)).title()

    firsts = [word() if rng.random() < 0.8 else f"{word()}-{word()}" for _ in range(40)]
    names = [
        (first, " ".join([first, *(word() for _ in range(rng.randint(1, 2)))])) for first in firsts
    ]
    generator = mountain.train(({"x": name}, greeting.format(first)) for first, name in names[:25])
    for first, name in names[25:]:
        assert generator.generate({"x": name}).text == greeting.format(first)
        titled = f"{rng.choice(['Dr', 'Dr.', 'Mr', 'Mrs', 'Ms', 'Prof.'])} {name}"
        assert generator.generate({"x": titled}).text == greeting.format(titled)
        firm = f"{first} {rng.choice(['Ltd', 'GmbH', 'S.A.', 'Logistics', 'Bakery', '24'])}"
        assert generator.generate({"x": firm}).text == greeting.format(firm)


@pytest.mark.parametrize(
    ("values", "texts", "value", "said"),
    [
        (
            [1200000, 3400000, 56100000, 950000, 41000],
            "1.2 million|3.4 million|56.1 million|950,000|41,000",
            7260000,
            "7.3 million",
        ),
        ([2, 3, 5, 7, 8], "two|three|five|seven|eight", 6, "six"),
        ([1, 2, 4, 23, 12], "1st|2nd|4th|23rd|12th", 111, "111th"),
        ([-3, 4, -12, 20, -7], "minus 3|4|minus 12|20|minus 7", -1, "minus 1"),
        ([1299, 450, 80, 10050, 725], "12.99|4.50|0.80|100.50|7.25", 123400, "1234.00"),
        (["3.0", "12.0", "7.0", "40.0"], "3|12|7|40", "5.0", "5"),
        (["007", "012", "450", "099"], "007|012|450|099", "001", "001"),
        (
            ["16:00", "09:30", "20:00", "13:15", "07:00"],
            "4 pm|9:30 am|8 pm|1:15 pm|7 am",
            "00:00",
            "12 am",
        ),
        (
            ["2019-03-01", "2019-03-12", "2019-04-22", "2019-05-03"],
            "March 1st|March 12th|April 22nd|May 3rd",
            "2019-08-13",
            "August 13th",
        ),
        (
            ["25/03/2026", "02/11/2026", "14/01/2026"],
            "25 March|2 November|14 January",
            "03/04/2026",
            "3 April",
        ),
        (
            ["Fast_Food", "Home_Style", "Sea_Fare"],
            "fast food|home style|sea fare",
            "Hot_Pot",
            "hot pot",
        ),
    ],
)
def test_a_few_examples_show_the_form(values, texts, value, said):
    assert taught(values, dict(zip(values, texts.split("|"), strict=True)).get)(value) == said


def test_a_value_that_does_not_fit_is_copied_with_a_warning():
    pairs = [({"on": f"2026-03-{d}"}, f"Come on {d} March.") for d in range(11, 19)]
    generator = mountain.train(pairs)
    for value, warning in [("soon", "is not a date"), ("03/04/2026", "day or month first")]:
        result = generator.generate({"on": value})
        assert value in result.text and any(warning in each for each in result.warnings)


def test_the_internal_language_shows_a_form_and_can_override_it():
    pairs = [({"on": f"2026-03-{d}"}, f"Come on {d} March.") for d in range(11, 19)]
    assert 'Copied: on (date, "{day} {month}").' in mountain.train(pairs).report
    own = {"slots": {"on": {"form": "{weekday} {day_th}"}}}
    result = mountain.train(pairs, internal_language=own).generate({"on": "2026-12-01"})
    assert result.text == "Come on Tuesday 1st."


def test_tomorrow_is_no_wording_of_a_date_unless_the_day_is_given():
    days = [date(2026, 3, 1) + timedelta(3 * i) for i in range(24)]
    pairs = [
        (
            {"today": str(day), "due": str(due)},
            f"It is due {'tomorrow' if i % 3 == 0 else f'on {due.day} {due:%B}'}.",
        )
        for i, day in enumerate(days)
        for due in [day + timedelta(1 if i % 3 == 0 else 9 + i)]
    ]
    generator = mountain.train(pairs)
    assert (
        generator.generate({"today": "2027-01-31", "due": "2027-02-01"}).text
        == "It is due tomorrow."
    )
    assert (
        generator.generate({"today": "2026-01-31", "due": "2026-03-02"}).text
        == "It is due on 2 March."
    )
    blind = mountain.train([({"due": facts["due"]}, text) for facts, text in pairs])
    assert [r.text for r in blind.nbest({"due": "2026-03-02"}, 9)] == ["It is due on 2 March."]


def test_a_difference_a_change_and_a_count_are_worked_out():
    rng, pairs = random.Random(0), []
    for _ in range(20):
        before, items = rng.randint(200, 900), rng.sample("BCDFGHK", rng.randint(2, 5))
        now = before + rng.randint(11, 150)
        text = f"Sales of {len(items)} lines ({', '.join(items)}) grew by {now - before}, "
        text += f"or {100 * (now - before) / before:.1f}%, from {before} to {now}."
        pairs.append(({"now": now, "before": before, "lines": items}, text))
    result = mountain.train(pairs).generate({"now": 330, "before": 300, "lines": list("XYZ")})
    assert result.text == "Sales of 3 lines (X, Y, Z) grew by 30, or 10.0%, from 300 to 330."


@pytest.mark.parametrize("mark", ["#N/A", "#NAME?", "#NUM!", "NaN", "NA", "null"])
def test_the_mark_of_an_empty_cell_is_no_fact(mark):
    pairs = [
        ({"name": f"N{i}x", "age": i + 20}, f"N{i}x is here. Age: {i + 20}.") for i in range(6)
    ]
    generator = mountain.train([*pairs, ({"name": "Al", "age": mark}, "Al is here.")])
    assert generator.generate({"name": "Jo", "age": mark}).text == "Jo is here."
    assert f"Read as empty cells: {mark}." in generator.report


def test_a_mark_that_the_texts_say_is_a_value():
    generator = mountain.train(
        [({"code": code}, f"Ship to {code}.") for code in ("NA", "ZA", "KE")]
    )
    assert generator.generate({"code": "NA"}).text == "Ship to NA."


def test_a_model_that_needs_no_form_does_not_import_babel(demo_model):
    script = (
        f"import sys, mountain; g = mountain.Generator.load({str(demo_model)!r});"
        "g.generate('inform(destination=Ely;departure=07:30;platform=1)');"
        "sys.exit('babel' in sys.modules or 'numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_size_in_bytes_is_written_in_the_larger_unit():
    for unit, part in [("MB", 10**6), ("MB", 2**20), ("GB", 10**9), ("GB", 2**30)]:
        sizes = [round(size * part) for size in (12.31, 45.62, 78.93, 23.44, 156.72, 591.13)]
        pairs = [({"size": size}, f"The file takes {size / part:.1f} {unit}.") for size in sizes]
        result = mountain.train(pairs).generate({"size": round(345.61 * part)})
        assert result.text == f"The file takes 345.6 {unit}."


def test_a_duration_has_its_noun_just_once():
    pairs = [({"seconds": n}, f"Stir for {n} seconds.") for n in (70, 75, 90, 100)]
    pairs += [({"seconds": 60 * n}, f"Stir for {n} minutes.") for n in (5, 10, 15, 20)]
    generator = mountain.train(pairs)
    for seconds, words in [(85, "85 seconds"), (720, "12 minutes")]:
        found = [result.text for result in generator.nbest({"seconds": seconds}, 20)]
        assert found == [f"Stir for {words}."]


def test_a_proper_name_keeps_its_capital_in_a_value_that_loses_the_others():
    dishes = ["Tomato Soup", "Apple Pie", "Green Salad", "Beef Stew", "Fried Rice"]
    pairs = [({"dish": dish}, f"We serve {dish.lower()} today.") for dish in dishes]
    result = mountain.train(pairs).generate({"dish": "Baked Alaska"})
    assert result.text == "We serve baked Alaska today."


def test_a_plain_wording_with_no_word_for_the_unit_has_the_inputs_own_number():
    generator = mountain.train(
        ({"act": "plan", "length": n}, f"Walk {n / 1000} leisurely kilometres.")
        for n in (12500, 23400, 31700, 45200, 18900)
    )
    assert "27.3 leisurely" in generator.generate({"act": "plan", "length": 27300}).text
    result = generator.generate({"act": "deny", "length": 27300})
    assert result.fallback and "27300" in result.text


def test_a_duration_does_not_take_a_second_unit():
    minutes = [(60 * count, f"{count} minutes") for count in (5, 10, 15, 20, 25)]
    seconds = [(count, f"{count} seconds") for count in (20, 30, 45, 90)]
    rows = [*seconds, *minutes, (7200, "2 hours"), (10800, "3 hours")]
    generator = mountain.train([({"time": time}, f"Stir for {said}.") for time, said in rows])
    assert [each.text for each in generator.nbest({"time": 720}, 3)] == ["Stir for 12 minutes."]


def test_a_size_too_small_for_its_unit_is_not_written_in_another():
    say = taught([count * 10**9 for count in range(2, 10)], lambda size: f"{size // 10**9} GB")
    assert say(2_500_000) == "0.0025 GB"


def test_every_number_that_is_spelled_out_is_found():
    for number, ordinal in product(range(1001), (False, True)):
        assert numbers.find(str(number), f"it is {cldr.spelled(number, 'en', ordinal)}.", "en")
    for number in range(1, 13):
        assert numbers.find(str(number), f"in {cldr.month(number, 'en').lower()}.", "en")
