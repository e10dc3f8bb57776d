"""Codes stand for names and signs, and slots of one kind are written alike."""

import pytest

import mountain


def said(pattern, examples, value):
    pairs = [({"x": each}, pattern.format(words)) for each, words in examples.items()]
    return mountain.train(pairs).generate({"x": value}).text


@pytest.mark.parametrize(
    ("examples", "code", "name"),
    [
        ({"FR": "France", "DE": "Germany", "ES": "Spain"}, "CH", "Switzerland"),
        ({"fr": "French", "de": "German", "es": "Spanish"}, "ja", "Japanese"),
        ({"mon": "Monday", "tue": "Tuesday", "fri": "Friday"}, "wed", "Wednesday"),
        ({"jan": "January", "mar": "March", "oct": "October"}, "aug", "August"),
    ],
)
def test_a_new_code_gets_its_name(examples, code, name):
    assert said("Your choice is {}.", examples, code) == f"Your choice is {name}."


def test_a_number_may_stand_for_a_month():
    examples = {1: "January", 3: "March", 6: "June", 10: "October"}
    assert said("It opens in {}.", examples, 8) == "It opens in August."


@pytest.mark.parametrize(
    ("minutes", "words"), [(200, "3 hours and 20 minutes"), (60, "1 hour"), (45, "45 minutes")]
)
def test_minutes_are_told_in_hours(minutes, words):
    examples = {90: "an hour and a half", 120: "2 hours", 165: "2 hours 45 minutes"}
    assert said("The trip takes {}.", examples, minutes) == f"The trip takes {words}."


def test_a_country_becomes_its_adjective_if_it_has_one():
    examples = {"France": "French", "Spain": "Spanish", "Peru": "Peruvian", "Japan": "Japanese"}
    assert said("It is a {} firm.", examples, "Italy") == "It is an Italian firm."
    assert "Narnia firm" not in said("It is a {} firm.", examples, "Narnia")


@pytest.fixture(scope="module")
def payments():
    signs = [("GBP", "£"), ("EUR", "€"), ("USD", "$")] * 3
    return mountain.train(
        ({"amount": amount, "currency": code}, f"You paid {sign}{amount}.")
        for amount, (code, sign) in enumerate(signs, 12)
    )


@pytest.mark.parametrize(("currency", "amount"), [("JPY", "¥40"), ("CHF", "CHF 40")])
def test_a_new_currency_gets_its_sign_or_else_its_code(payments, currency, amount):
    assert payments.generate({"amount": 40, "currency": currency}).text == f"You paid {amount}."


def test_a_plain_wording_keeps_the_currency_with_its_amount(payments):
    result = payments.generate({"act": "refund", "amount": 40, "currency": "EUR"})
    assert result.fallback and "40 EUR" in result.text


def test_a_date_whose_examples_fit_two_forms_takes_that_of_the_other_dates():
    days = range(11, 18)
    pairs = [({"sent": f"2024-03-{day}"}, f"It was sent on {day} Mar 2024.") for day in days]
    pairs += [({"due": f"2024-05-{day}"}, f"It is due on {day} May 2024.") for day in days[:2]]
    assert mountain.train(pairs).generate({"due": "2024-09-03"}).text == "It is due on 3 Sep 2024."


def test_a_sum_keeps_its_pence_as_the_other_sums_do():
    pairs = [({"price": n / 4}, f"It costs £{n / 4:.2f}.") for n in range(41, 49)]
    pairs += [({"fee": fee}, f"The fee is £{fee}.") for fee in (2.25, 3.75)]
    assert mountain.train(pairs).generate({"fee": 4.5}).text == "The fee is £4.50."


def test_a_sum_larger_than_any_example_has_its_digits_grouped():
    assert said("The fee is £{}.", {20: 20, 35: 35, 50: 50}, 12500) == "The fee is £12,500."


def test_zero_has_its_wording_however_many_decimals_it_has():
    pairs = [({"fee": f"{n}.50"}, f"The fee is £{n}.50.") for n in (2, 3, 5)]
    pairs += [({"fee": "0"}, "It is free.")] * 2
    assert mountain.train(pairs).generate({"fee": "0.00"}).text == "It is free."


def test_a_day_without_its_year_gives_the_form_though_its_month_is_named_too():
    def month(number, name, day):
        facts = {"month": f"2025-{number:02}", "peak": f"2025-{number:02}-{day}"}
        return facts, f"This is the report for {name} 2025. Sales peaked on {day} {name}."

    names = ["January", "February", "March", "April", "May", "June"]
    generator = mountain.train([month(n, name, 10 + 2 * n) for n, name in enumerate(names, 1)])
    facts, text = month(10, "October", 27)
    assert generator.generate(facts).text == text
