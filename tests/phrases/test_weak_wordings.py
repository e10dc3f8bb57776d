"""Words that one text has may go with its value only by chance."""

from itertools import cycle

from filled_corpus import NAMES, ROWS, filled, rows_with, texts

import mountain


def test_two_rare_adjectives_do_not_show_which_quality_each_says():
    usual = [
        ("pace", "high", "quick"),
        ("pace", "low", "gentle"),
        ("verdict", "good", "fine"),
        ("verdict", "poor", "weak"),
    ]
    pairs = [
        ({"name": name, slot: value}, f"{name} is {word}.")
        for name in NAMES[:4]
        for slot, value, word in usual
    ]
    pairs += [({"name": "Yew", "pace": "high", "verdict": "poor"}, "Yew is uneven. It is brisk.")]
    assert texts(mountain.train(pairs), {"name": "Oak", "verdict": "poor"}) == ["Oak is weak."]


def hotels(pattern, *rare):
    """Each of `rare` is a status, and a text that says it in words of its own."""
    pairs = filled("{name} is in {town}.", "{name} has {staff} rooms.")
    statuses = cycle((("A", "open"), ("B", "closed")))
    for (facts, text), (status, word) in zip(filled(pattern), statuses, strict=False):
        pairs.append(({**facts, "status": status}, f"{text} It is {word}."))
    for row, (status, own) in zip(ROWS, rare, strict=False):
        pairs += [({**facts, "status": status}, text) for facts, text in filled(own, rows=[row])]
    return mountain.train(pairs)


def test_a_rare_word_is_no_wording_where_another_in_its_clause_may_be():
    generator = hotels(
        "{name} is in {town}.",
        ("C", "Old {name} crumbles in {town}."),
        ("C", "{name} stands derelict in {town}."),
    )
    found = texts(generator, {"name": "Oak", "town": "Rye", "status": "C"})
    assert found == ["Oak stands derelict in Rye."]


def test_a_value_with_no_word_of_its_own_is_taken_to_be_in_the_rarest():
    generator = hotels(
        "{name} has {staff} rooms and is in {town}.",
        ("A", "{name} has {staff} rooms and trades in {town}."),
        ("B", "{name} has {staff} rooms and no longer trades in {town}."),
    )
    found = texts(generator, {"name": "Oak", "staff": 4, "town": "Rye"})
    assert found and not any("trades" in text for text in found)


def test_a_sentence_adverb_does_not_say_a_value():
    states = [("ok", "", "open")] * 8
    states += [("ko", lead, word) for lead in ("Sadly, ", "") for word in ("shut", "closed")]
    pairs = [
        ({"name": row["name"], "state": code, "town": row["town"]}, text.format(**row))
        for row, (code, lead, word) in zip(cycle(ROWS), states, strict=False)
        for text in [f"{lead}{{name}} is {word} in {{town}}."]
    ]
    generator = mountain.train(pairs + filled("{name} is in {town}."))
    found = texts(generator, {"name": "Oak", "state": "ko", "town": "Rye"})
    assert found and all("shut" in text or "closed" in text for text in found)


def test_rare_words_that_writers_can_do_without_are_not_added():
    pairs = filled("{name} beat {town}.") * 2
    pairs += filled("{name} fought back to beat {town}.", rows=ROWS[:2])
    assert texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"}) == ["Oak beat Rye."]


def test_a_word_that_writers_copy_is_not_said_by_what_two_texts_have_in_its_place():
    pairs = filled(
        "Order {name} is {status}.",
        "Order {name} is for {town}. It is {status}.",
        "Order {name} is for {town}.",
        rows=rows_with(status=["ready", "delayed"]),
    )
    pairs += [
        (
            {"name": name, "status": "ready", "town": "Ely"},
            f"Order {name} is for Ely. It is packed.",
        )
        for name in NAMES[:2]
    ]
    found = texts(mountain.train(pairs), {"name": "Oak", "status": "ready", "town": "Rye"})
    assert found == ["Order Oak is for Rye. It is ready."]


def test_a_slots_name_alone_does_not_say_its_value():
    pairs = filled("{name} has a {rating} rating.", rows=rows_with(rating=["high", "low"]))
    pairs += [
        ({"name": name, "price": code}, f"{name} has a {word} price.")
        for code, word in (("A", "cheap"), ("B", "steep"), ("M", "moderate"))
        for name in NAMES[:3]
    ]
    pairs += [
        (
            {"name": name, "rating": "average", "price": "M"},
            f"{name} has an average rating and price.",
        )
        for name in NAMES[:4]
    ]
    found = texts(mountain.train(pairs), {"name": "Oak", "rating": "low", "price": "M"})
    assert found and all("a moderate price" in text for text in found)


def test_a_value_that_two_slots_share_is_not_said_bare():
    rows = rows_with(price=["cheap", "high", "expensive", "moderate"], rating=["high", "low"])
    pairs = filled("{name} has a {rating} rating.", "{name} has {price} prices.", rows=rows)
    pairs += filled("{name} is {price}.", rows=rows_with(price=["cheap", "expensive", "moderate"]))
    generator = mountain.train(pairs)
    assert texts(generator, {"name": "Oak", "price": "high"}) == ["Oak has high prices."]
    assert "Oak is cheap." in texts(generator, {"name": "Oak", "price": "cheap"})


def test_a_value_that_two_slots_share_is_not_said_with_the_others_name():
    rows = rows_with(price=["low", "high"], rating=["high", "low"])
    pairs = filled("{name} has a {rating} rating.", "{name} has {price} prices.", rows=rows)
    pairs += [({"name": name, "rating": "low"}, f"{name} is low-priced.") for name in NAMES[:2]]
    found = texts(mountain.train(pairs), {"name": "Oak", "rating": "low"})
    assert found == ["Oak has a low rating."]


def test_words_that_mostly_mean_another_hour_are_not_used_for_this_one():
    said = {
        "1500": ["by mid afternoon"] * 9 + ["by teatime"] * 18,
        "1800": ["by late afternoon"] * 50 + ["by mid afternoon"] * 4 + [""] * 3,
    }
    pairs = [
        (
            f"[[1,_N,10,15,-,-,0600],[2,-,{low},{low + 5},-,-,{hour}]]",
            f"N 10-15 rising {low}-{low + 5} {words}".strip(),
        )
        for hour, own in said.items()
        for low, words in enumerate(own, 20)
    ]
    found = [
        each.text
        for each in mountain.train(pairs).nbest("[[1,_N,10,15,-,-,0600],[2,-,40,45,-,-,1800]]", 20)
    ]
    assert any("late afternoon" in text for text in found)
    assert not any("mid afternoon" in text for text in found)
