"""What only some of a slot's values can do, and what a phrase adds to its fact."""

from itertools import cycle

from shop_corpus import TOWNS

import mountain

NAMES = [f"{town} {kind}" for kind in ("Quest", "Rally", "Wars") for town in TOWNS]


def texts(generator, meaning):
    return [result.text for result in generator.nbest(meaning, 10)]


def test_a_value_that_is_never_a_head_keeps_its_noun():
    kinds = cycle(
        ("shooter", "shooter", "platformer", "strategy", "shooter", "platformer", "puzzle")
    )
    pairs = [
        ({"name": n, "kind": kind}, f"{n} is a {kind}{' game' * (kind[-2:] != 'er' or not i % 5)}.")
        for i, (n, kind) in enumerate(zip(NAMES, kinds, strict=False))
    ]
    generator = mountain.train(pairs)
    assert texts(generator, {"name": "Oak", "kind": "strategy"}) == ["Oak is a strategy game."]
    assert "Oak is a shooter." in texts(generator, {"name": "Oak", "kind": "shooter"})


def test_items_in_a_row_take_the_order_of_the_texts():
    lists = cycle((["shooter", "tactical"], ["racer", "tactical"], ["indie", "shooter"]))
    pairs = [
        (
            {"name": name, "kinds": kinds},
            f"{name} is a {' '.join(sorted(kinds, key=lambda kind: kind[-2:] == 'er'))} game.",
        )
        for name, kinds in zip(NAMES, lists, strict=False)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "kinds": ["racer", "indie"]})
    assert result.text == "Oak is an indie racer game."


def test_a_spare_word_that_no_fact_explains_is_avoided():
    pairs = [
        ({"name": name, "points": 20 + i * 7 % 11}, f"{name} scored {20 + i * 7 % 11} points.")
        for i, name in enumerate(NAMES)
    ]
    pairs[::3] = [(m, text.replace("scored", "scored a seasonal")) for m, text in pairs[::3]]
    assert texts(mountain.train(pairs), {"name": "Oak", "points": 24}) == ["Oak scored 24 points."]


def test_a_word_of_the_sentence_is_no_echo_of_a_value():
    kinds = cycle(("script", "serif", "display"))
    pairs = [
        (
            {"name": name, "kind": kind, "scripts": alphabet},
            f"{name} is a {kind} font. It covers the {alphabet} script.",
        )
        for name, kind, alphabet in zip(NAMES, kinds, cycle(("Latin", "Greek")), strict=False)
    ]
    found = texts(mountain.train(pairs), {"name": "Oak", "kind": "serif", "scripts": "Greek"})
    assert found[0] == "Oak is a serif font. It covers the Greek script."
    assert not [text for text in found if "Greek serif" in text]
