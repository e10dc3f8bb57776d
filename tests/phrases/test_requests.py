"""A request asks for its own detail in one question, and an act that denies keeps its denial."""

import pytest
from filled_corpus import rows_with, texts

import mountain

ROWS = rows_with(food=("Thai", "Greek", "Indian"), item=("lamp", "kettle", "desk", "chair"))


def dialog(*patterns):
    usual = (
        ("inform(name={name};town={town})", "{name} is in {town}."),
        ("inform(name={name};price={price})", "{name} costs £{price}."),
        ("inform(name={name};dogs=yes)", "{name} takes dogs."),
        ("request(town=?)", "Which town do you want?"),
    )
    return [
        (source.format(**row), text.format(**row))
        for row in ROWS
        for source, text in (*usual, *patterns)
    ]


@pytest.fixture(scope="module")
def agent():
    return mountain.train(
        dialog(
            ("request(day=?)", "What day suits you?"),
            ("request(name={name};price=?)", "What would you pay for {name}?"),
            ("inform(name={name};item={item})", "{name} has a {item}."),
            ("inform(name={name};time={time})", "{name} opens at {time}."),
            ("inform(name={name};sauna=yes)", "{name} has a sauna."),
        )
    )


@pytest.mark.parametrize(
    ("detail", "text"),
    [("postcode", "What is your postcode?"), ("birthday", "What is your birthday?")],
)
def test_words_that_asked_for_only_one_detail_stay_with_it(detail, text):
    details = ("postcode", "address", "surname", "email")
    pairs = [(f"request(detail={each})", f"What is your {each}?") for each in details] * 2
    pairs += [("request(detail=photo)", "Please send a photo.")] * 3
    generator = mountain.train(pairs + dialog())
    assert texts(generator, f"request(detail={detail})") == [text]
    assert generator.generate("request(detail=photo)").text == "Please send a photo."


@pytest.mark.parametrize(
    ("source", "text"),
    [
        pytest.param("request(day=?;item=desk)", "What day suits you for the desk?", id="learned"),
        pytest.param("request(time=?;item=desk)", "What time for the desk?", id="plain"),
    ],
)
def test_a_requests_other_facts_go_inside_its_question(agent, source, text):
    assert agent.generate(source).text == text


@pytest.mark.parametrize("slot", ["time", "date"])
def test_a_request_for_a_moment_does_not_ask_about_the_clock(agent, slot):
    assert agent.generate(f"request({slot}=?)").text == f"What {slot}?"


@pytest.mark.parametrize(("flag", "said"), [("dogs", "takes dogs"), ("sauna", "has a sauna")])
def test_a_flag_is_asked_for_by_its_wording_where_no_thing_is_named(agent, flag, said):
    assert agent.generate(f"request({flag}=?)").text == f"Do you want one that {said}?"


def test_what_only_led_to_a_denial_is_not_said_without_one():
    looked = "I looked for {food} food, but nothing came up"
    generator = mountain.train(
        dialog(
            ("sorry(food={food};town={town})", looked + " in {town}."),
            ("sorry(food={food};price={price})", looked + " for £{price}."),
            ("sorry(food={food})", "There is no {food} food."),
            ("sorry(food={food};staff={staff})", "There is no {food} food with {staff} staff."),
            ("confirm(food={food};year={year})", "Do you want {food} food from {year}?"),
        )
    )
    assert texts(generator, "sorry(food=Thai)") == ["There is no Thai food."]
    result = generator.generate("sorry(food=Thai;town=Rye)")
    assert result.text == "I looked for Thai food, but nothing came up in Rye."


def test_an_act_keeps_its_denial_where_a_plain_wording_ends_it():
    looked = "I looked for {food} food in {town}, but nothing came up."
    generator = mountain.train(
        dialog(
            ("sorry(food={food};town={town})", looked),
            ("sorry(price={price})", "There is nothing for £{price}."),
        )
    )
    assert all("nothing" in text for text in texts(generator, "sorry(food=Thai;colour=red)"))


@pytest.mark.parametrize("fact", ["dogs=yes", "price=9"])
def test_there_is_nothing_is_not_said_for_an_act_that_denies_something_else(fact):
    generator = mountain.train(
        dialog(
            ("refuse(town={town})", "We can't accept a return in {town}."),
            ("accept(price={price})", "We accept a return for £{price}."),
            ("accept(staff={staff})", "We accept a return within {staff} days."),
        )
    )
    assert not [text for text in texts(generator, f"refuse({fact})") if "nothing" in text]


def test_a_slot_that_no_example_has_keeps_its_name_in_a_question(agent):
    assert "staff" in agent.generate("request(day=?;staff=3)").text.lower()


def test_a_name_in_a_question_keeps_its_role():
    pairs = dialog(("request(day=?)", "What day suits you?"), ("greet(guest={name})", "Hi {name}."))
    assert mountain.train(pairs).generate("request(day=?;guest=Jo)").text == (
        "What day suits you (guest: Jo)?"
    )


@pytest.mark.parametrize(
    ("more", "text"),
    [
        ("dogs=no", "Which town do you want (dogs: no)?"),
        ("item=dontcare", "Which town do you want, whatever the item?"),
    ],
)
def test_an_answer_in_a_question_is_not_taken_for_a_noun(agent, more, text):
    assert agent.generate(f"request(town=?;{more})").text == text
