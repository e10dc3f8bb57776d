"""The small words that a value needs beside it, and those that it cannot have."""

from itertools import cycle

import pytest
from filled_corpus import NAMES, TOWNS, filled, rows_with, texts

import mountain

DAYS = ["Monday", "Tuesday", "Friday", "Sunday"]


def test_all_of_a_total_is_said_only_of_a_count_that_equals_it():
    pairs = []
    for at, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True)):
        goals = 3 + at % 3
        total, said = (goals, f"all {goals}") if at < 2 else (goals + 4, goals)
        facts = {"team": town, "total": total, "scorer": name, "goals": goals}
        pairs.append((facts, f"{town} won with {total} points. {name} scored {said} goals."))
    generator = mountain.train(pairs)
    facts = {"team": "Rye", "scorer": "Oak", "goals": 3}
    assert any("all 3" in text for text in texts(generator, facts | {"total": 3}))
    assert not any("all 3" in text for text in texts(generator, facts | {"total": 7}))


def test_a_number_with_its_unit_describes_a_noun_and_does_not_count_it():
    rows = rows_with(size=["32 inch", "50 inch", "55 inch", "65 inch"])
    pairs = filled("{name} has a {size} screen.", rows=rows)
    pairs += filled("{name} and {town} both have {size} screens.", rows=rows[:1])
    generator = mountain.train(pairs)
    result = generator.generate({"name": "Oak", "size": "43 inch"})
    assert result.text == "Oak has a 43 inch screen."


@pytest.mark.parametrize("day", ["tomorrow", "this Friday"])
def test_a_relative_day_loses_its_on_or_at(day):
    patterns = "{name} opens on {day}.", "{name} in {town} has a slot at {day}."
    generator = mountain.train(filled(*patterns, rows=rows_with(day=DAYS)))
    assert generator.generate({"name": "Oak", "day": day}).text == f"Oak opens {day}."
    result = generator.generate({"name": "Oak", "town": "Rye", "day": day})
    assert result.text == f"Oak in Rye has a slot {day}."


def test_a_relative_day_is_no_part_of_the_name_before_it():
    rows = rows_with(day=["tomorrow", "today", "tonight"])
    generator = mountain.train(
        filled("{name} plays at the {town} {day}.", "{name} starts at {time}.", rows=rows)
    )
    assert generator.generate({"name": "Oak", "town": "Ritz"}).text == "Oak plays at the Ritz."
    found = texts(generator, {"name": "Oak", "day": "tomorrow"})
    assert not any("at tomorrow" in text or "the tomorrow" in text for text in found)


def test_the_start_of_a_range_of_money_is_not_said_as_the_whole_sum():
    generator = mountain.train(filled("{name} pays £{staff} to £{price}.", "{name} is in {town}."))
    assert "Oak pays £20." not in texts(generator, {"name": "Oak", "staff": 20})


def test_a_question_that_opens_with_how_does_keeps_its_verb():
    pairs = []
    for at, (name, day) in enumerate(zip(NAMES, cycle(DAYS))):
        pairs += [
            (f"offer(class={name};day={day})", f"How does {name} on {day} sound?"),
            (f"offer(class={name};time={at + 1} pm)", f"Would you like {name} at {at + 1} pm?"),
        ]
    generator = mountain.train(pairs)
    for facts in ("offer(class=Oak)", "offer(class=Oak;time=9 pm)"):
        assert all("sound" in text for text in texts(generator, facts) if "How does" in text)


def test_has_is_said_once_for_two_things():
    rows = rows_with(extra=["sauna", "pool", "garden"], beds=[2, 3, 4, 5, 6])
    patterns = "{name} has a {extra}.", "{name} is in {town} and has {beds} beds."
    generator = mountain.train(filled(*patterns, "{name} is in {town}.", rows=rows))
    result = generator.generate({"name": "Oak", "extra": "lift", "beds": 9})
    assert result.text == "Oak has a lift and 9 beds."


def test_the_plural_of_an_item_is_not_learned_as_its_name():
    things, pairs = ["lamp", "desk", "chair", "rug"], []
    for at, name in enumerate(NAMES):
        one, other = things[at % 4], things[(at + 1 + at // 4) % 4]
        pairs.append(({"name": name, "goods": [one, other]}, f"{name} sells {one}s and {other}s."))
    result = mountain.train(pairs).generate({"name": "Oak", "goods": ["lamp", "vase"]})
    assert result.text == "Oak sells lamps and vases."


def test_a_numbered_room_takes_no_article():
    rows = rows_with(room=["Hall", "Loft", "Annex", "Gym"])
    generator = mountain.train(filled("{name} meets in the {room}.", rows=rows))
    for room, said in (("Studio 4", "Studio 4"), ("Old Barn", "the Old Barn")):
        assert generator.generate({"name": "Oak", "room": room}).text == f"Oak meets in {said}."


@pytest.mark.parametrize("extra", ["music", "storage", "physiotherapy"])
def test_a_noun_that_is_not_counted_takes_no_a(extra):
    rows = rows_with(extra=["sauna", "pool", "locker", "towel"])
    generator = mountain.train(filled("{name} offers a {extra}.", rows=rows))
    assert generator.generate({"name": "Oak", "extra": extra}).text == f"Oak offers {extra}."
    assert generator.generate({"name": "Oak", "extra": "garage"}).text == "Oak offers a garage."


def test_a_noun_that_is_not_counted_takes_no_a_before_a_preposition():
    rows = rows_with(genre=["novel", "memoir", "thriller", "play"])
    generator = mountain.train(filled("{name} is a {genre} from a small press.", rows=rows))
    result = generator.generate({"name": "Oak", "genre": "software"})
    assert result.text == "Oak is software from a small press."


def test_an_earlier_number_follows_from_only_where_a_change_is_told():
    pairs = []
    for now, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True), 20):
        facts = {"name": name, "index": now, "town": town}
        changed = facts | {"before": now + 30}
        pairs += [
            (facts, f"{name}'s index is {now} in {town}."),
            (facts, f"{name}'s index is down to {now} in {town}."),
            (changed, f"{name}'s index is down to {now} in {town} from {now + 30}."),
            (changed, f"{name}'s index is {now} in {town}. It was {now + 30}."),
        ]
    facts = {"name": "Oak", "index": 25, "town": "Rye", "before": 55}
    found = [each.text for each in mountain.train(pairs).nbest(facts, 10)]
    assert "Oak's index is down to 25 in Rye from 55." in found
    assert "Oak's index is 25 in Rye from 55." not in found
