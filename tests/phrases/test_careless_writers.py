"""What a few writers got wrong, or left out, is not learned."""

from itertools import cycle

import pytest
from filled_corpus import NAMES, ROWS, filled, rows_with, texts

import mountain

HOTELS = filled("{name} is in {town}.", "{name} has {staff} rooms.")
OAK = {"name": "Oak", "town": "Rye", "staff": 4}
# Texts that lack a value which they could have copied: they show the writers to be careless.
INCOMPLETE = [({**facts, "staff": 30}, text) for facts, text in HOTELS[:4:2]]
INCOMPLETE += [({**facts, "town": "Ely"}, text) for facts, text in HOTELS[1:4:2]]
PRICED = rows_with(cost=["cheap", "expensive"], kind=["pub", "inn"])


@pytest.mark.parametrize(
    ("pattern", "slip"),
    [
        ("{name} is in {town} and has is {staff} rooms.", "has is"),
        ("{name} is in {town} It has {staff} rooms.", "Rye It"),
        ("{name} has {staff} rooms It is in {town}.", "rooms It"),
        ("{name} has {staff} rooms and its located in {town}.", "its located"),
        ("{name} is in {town}. One of the wings are {staff} rooms long.", "wings are"),
        ("{name} is in {town},which has {staff} rooms.", ",which"),
        ("{name} has {staff} rooms,and is in {town}.", ",and"),
    ],
)
def test_a_slip_is_not_repeated(pattern, slip):
    pairs = HOTELS + filled("{name} is in {town} and has {staff} rooms.")
    found = texts(mountain.train(pairs + filled(pattern, rows=ROWS[:2])), OAK)
    assert found[0] == "Oak is in Rye and has 4 rooms."
    assert not any(slip in text for text in found)


def test_a_name_keeps_its_apostrophe():
    pairs = HOTELS + filled("{name}'s phone number is {year}.")
    pairs += filled("{name}s phone number is {year}.", rows=ROWS[:2])
    found = texts(mountain.train(pairs), {"name": "Oak", "year": 1999})
    assert found == ["Oak's phone number is 1999."]


@pytest.mark.parametrize("pattern", ["{name} is a {cost}, in {town}.", "{name} is a {cost}."])
def test_an_adjective_after_an_article_keeps_its_noun(pattern):
    pairs = filled("{name} is a {cost} hotel in {town}.", "{name} is a {cost} hotel.", rows=PRICED)
    generator = mountain.train(pairs + filled(pattern, rows=PRICED[:1]))
    found = texts(generator, {"name": "Oak", "cost": "cheap", "town": "Rye"})
    assert found and all("a cheap hotel" in text for text in found)


def test_a_sentence_with_a_slip_does_not_show_where_its_other_phrases_fit():
    pairs = filled("{name} is a {cost} {kind}.", rows=PRICED)
    pairs += filled(
        "{name} is a {kind} has is {staff} rooms.",
        "{name} is a {cost} in {town}.",
        "{name} is a {cost}, {kind} is is in {town}.",
        rows=PRICED[:2],
    )
    found = texts(
        mountain.train(pairs), {"name": "Oak", "cost": "cheap", "kind": "pub", "staff": 4}
    )
    assert found and all("Oak is a cheap pub." in text for text in found)


def test_a_stop_that_one_writer_forgot_is_restored():
    pairs = HOTELS + filled("You can find {name} in {town}", rows=ROWS[:1])
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"})
    assert "You can find Oak in Rye." in found
    assert all(text.endswith(".") for text in found)


def test_a_sentence_with_no_stop_must_still_be_whole():
    pairs = filled(
        "{name} is in {town}", "The {town} hotel has {staff} rooms", "{name} opens at {time}"
    )
    assert texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"}) == ["Oak is in Rye"]


def test_a_careless_writers_sentence_needs_its_subject():
    terse = filled("{name} is in {town}. Has {staff} rooms.", rows=ROWS[:2])
    found = texts(mountain.train(HOTELS + INCOMPLETE + terse), OAK)
    assert "Oak is in Rye. Oak has 4 rooms." in found
    assert not any("Has" in text for text in found)


def coded(omitted):
    """Four coded slots, each unsaid in so many of its 16 texts. Every name is copied."""
    wordings = {
        "pets": [("P", "welcomes dogs"), ("N", "bans animals")],
        "deck": [("D", "has a terrace")] * 2 + [("X", "has a cellar")] * 2,
        "fuel": [("G", "burns gas")] * 3 + [("E", "uses electricity")] * 2,
        "lift": [("L", "has an elevator")] + [("S", "has stairs")] * 2,
    }
    located = filled("{name} is in {town}.") * 2
    return [
        ({**facts, slot: code}, text + f" It {said}." * (at >= omitted))
        for slot, own in wordings.items()
        for at, ((facts, text), (code, said)) in enumerate(zip(located, cycle(own)))
    ]


@pytest.mark.parametrize(("omitted", "is_careful"), [(0, True), (3, False)])
def test_writers_are_careless_if_most_slots_are_at_times_unsaid(omitted, is_careful):
    terse = filled("{name} is in {town}. Has {staff} rooms.", rows=ROWS[:2])
    found = texts(mountain.train(HOTELS + coded(omitted) + terse), OAK)
    assert "Oak is in Rye. It has 4 rooms." in found
    assert ("Oak is in Rye. Has 4 rooms." in found) == is_careful


def test_a_careless_writers_unsure_wording_may_have_left_the_fact_out():
    rows = rows_with(status=["ready", "delayed"])
    pairs = HOTELS + INCOMPLETE + filled("{name} is in {town}. It is {status}.", rows=rows)
    pairs += [
        ({"name": name, "town": "Ely", "status": "open"}, f"{name} is in Ely. It is {word}.")
        for name, word in zip(NAMES, ("open", "lovely", "lovely"), strict=False)
    ]
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "status": "open"})
    assert found[0] == "Oak is in Rye. It is open."
    assert not any("lovely" in text for text in found)


def test_a_value_that_is_a_list_keeps_every_item():
    rows = rows_with(contents=["rice, squid, ink", "eggs, milk, flour"])
    pairs = filled("{name} is made of {contents}.", rows=rows)
    pairs += [
        ({"name": name, "contents": "rice, squid, ink"}, f"{name} is made of rice and squid.")
        for name in NAMES[:4]
    ]
    found = texts(mountain.train(pairs), {"name": "Oak", "contents": "rice, squid, ink"})
    assert found == ["Oak is made of rice, squid, ink."]


@pytest.mark.parametrize(
    ("place", "usual", "short", "elsewhere"),
    [
        ("city centre", "in the {area}", "in {area}", ["suburbia", "midtown"]),
        ("riverside", "in the {area} area", "in the {area}", ["suburbs", "city centre"]),
    ],
)
def test_a_value_keeps_the_word_that_most_writers_give_it(place, usual, short, elsewhere):
    own, others = rows_with(area=[place]), rows_with(area=elsewhere)
    pairs = filled(f"{{name}} is {usual}.", rows=own * 3)
    pairs += filled(f"{{name}} is {short}.", rows=own[:7] + others * 2)
    found = texts(mountain.train(pairs), {"name": "Oak", "area": place})
    assert found == [f"Oak is {usual.format(area=place)}."]


def test_a_passive_before_via_needs_its_participle():
    pairs = filled("{name} is led by {town}.")
    pairs += filled("{name} is lead via {town}.", rows=ROWS[:3])
    assert texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"}) == ["Oak is led by Rye."]


def test_a_careful_writers_comma_splice_gives_way_to_two_sentences():
    pairs = HOTELS + filled("{name} is in {town}, it has {staff} rooms.")
    pairs += filled("{name} is in {town}. It has {staff} rooms.", rows=ROWS[:4])
    found = texts(mountain.train(pairs), OAK)
    assert found[0] == "Oak is in Rye. It has 4 rooms."
    assert not any(", it" in text for text in found)


def test_a_value_keeps_the_article_that_most_writers_give_it():
    rows = rows_with(area=["riverside"])
    pairs = filled("{name} is in the {area} area.", rows=rows[:4])
    pairs += filled("{name} is in {area}.", rows=rows[4:6] + rows_with(area=["Soho", "Kew"]))
    generator = mountain.train(pairs)
    assert generator.generate({"name": "Oak", "area": "Soho"}).text == "Oak is in Soho."
    found = texts(generator, {"name": "Oak", "area": "riverside"})
    assert found == ["Oak is in the riverside area."]


def test_none_is_not_copied_as_a_value():
    generator = mountain.train(filled("{name} serves {food} food.", rows=rows_with(food=NAMES)))
    result = generator.generate({"name": "Oak", "food": "none"})
    assert result.fallback and "none food" not in result.text


def test_a_compound_takes_the_article_of_its_last_noun():
    kinds = [["puzzle", "shooter"], ["racing", "simulator"], ["action", "platformer"]]
    pairs = [
        (
            {"name": name, "genres": kind},
            f"{name} is {'an' if kind[0] == 'action' else 'a'} {' '.join(kind)}.",
        )
        for name, kind in zip(NAMES, cycle(kinds))
    ]
    found = mountain.train(pairs).generate({"name": "Oak", "genres": ["role-playing", "shooter"]})
    assert found.text == "Oak is a role-playing shooter."


def test_an_answer_is_said_by_the_rarest_word_of_its_name():
    pairs = filled("{name} is available in {town}.")[:2]
    for facts, text in filled("{name} is available in {town}."):
        pairs += [({**facts, "available_online": "yes"}, text[:-1] + " and online.")]
    pairs += filled("{name} has {staff} rooms.", "{name} is sold in {town}.") * 2
    found = texts(mountain.train(pairs), {"name": "Oak", "town": "Rye", "available_online": "yes"})
    found += texts(mountain.train(pairs), {"name": "Oak", "available_online": "yes"})
    assert found and all("online" in text for text in found)


def test_a_plural_before_an_adjective_gives_way_to_the_singular_that_others_write():
    said = filled("{name} is a kid friendly inn.") + filled("{name} is a kids friendly inn.") * 2
    pairs = [(facts | {"family": True}, text) for facts, text in said]
    pairs += [(facts | {"family": False}, text) for facts, text in filled("{name} is a quiet inn.")]
    assert texts(mountain.train(pairs), {"name": "Oak", "family": True}) == [
        "Oak is a kid friendly inn."
    ]
