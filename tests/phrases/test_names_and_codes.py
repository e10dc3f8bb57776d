"""Short names, and codes that no example has."""

from itertools import cycle, permutations

from shop_corpus import TOWNS

import mountain

FIRST = ("Anna", "Liam", "Marco", "Carmen", "Hannah", "Tariq", "Susan", "Robert")
PEOPLE = [f"{first} {town}" for first, town in zip(FIRST, TOWNS, strict=False)]


def test_a_first_name_is_that_of_the_new_name():
    pairs = [
        (
            {"name": name, "aces": 3 + i, "sets": 20 + i},
            f"{name} played {20 + i} sets. {name.split()[0]} hit {3 + i} aces.",
        )
        for i, name in enumerate(PEOPLE)
    ]
    generator = mountain.train(pairs)
    assert generator.generate({"name": "Jo Oak", "aces": 5, "sets": 2}).text == (
        "Jo Oak played 2 sets. Jo hit 5 aces."
    )
    assert "Dr hit" not in generator.generate({"name": "Dr Oak", "aces": 5, "sets": 2}).text


def test_texts_that_have_only_first_names_teach_that_form():
    pairs = [
        ({"customer": name, "items": 3 + i}, f"Hi {name.split()[0]}, we sent {3 + i} items.")
        for i, name in enumerate(PEOPLE)
    ]
    generator = mountain.train(pairs)
    for name, said in (("Jo Oak", "Jo"), *((n, n) for n in ("Dr Oak", "Oak, Jo", "Jo and Al Oak"))):
        result = generator.generate({"customer": name, "items": 5})
        assert (result.text, result.warnings) == (f"Hi {said}, we sent 5 items.", ())


def test_a_name_that_opens_a_sentence_is_not_learned_as_a_word():
    pairs = [
        (
            {"id": f"P{i}", "team": town, "aces": 3 + i},
            f"{town} won. {first if i else 'They'} hit {3 + i} aces.",
        )
        for i, (first, town) in enumerate(zip(FIRST, TOWNS, strict=False))
    ]
    results = mountain.train(pairs).nbest({"team": "Oak", "aces": 5}, 10)
    assert results and not [r.text for r in results for name in FIRST if name in r.text]


def test_a_new_code_is_written_as_the_others_are():
    subjects = cycle((("maths", "maths"), ("french", "French"), ("art", "art")))
    aims = cycle(("class_work", "home_work"))
    pairs = [
        (
            {"pupil": name, "subject": code, "aim": aim},
            f"{name} did well in {said} and should keep up the {aim.replace('_', ' ')}.",
        )
        for name, (code, said), aim in zip(FIRST * 2, subjects, aims, strict=False)
    ]
    generator = mountain.train(pairs)
    for code, said in (("spanish", "Spanish"), ("modern_history", "modern history")):
        result = generator.generate({"pupil": "Jo", "subject": code, "aim": "home_work"})
        assert f" in {said} and " in result.text
        assert any("underscore" in each for each in result.warnings) == ("_" in code)


def test_a_value_that_is_part_of_a_name_is_said_again_without_its_capital():
    kinds = cycle(("river", "canal"))
    pairs = [
        (
            {"name": f"{town} {kind.title()}", "kind": kind},
            f"The {town} {kind.title()} is a {kind}.",
        )
        for town, kind in zip(TOWNS, kinds, strict=False)
    ]
    generator = mountain.train(pairs)
    for name in ("Oak Stream", "Oak"):
        assert generator.generate({"name": name, "kind": "stream"}).text == (
            f"The {name} is a stream."
        )


def test_one_list_shows_its_separator():
    pairs = [({"name": t, "sells": "bread"}, f"{t} sells bread.") for t in TOWNS]
    pairs.append(({"name": "Ash", "sells": "jam; tea"}, "Ash sells jam and tea."))
    result = mountain.train(pairs).generate({"name": "Oak", "sells": "ham; eggs"})
    assert result.text == "Oak sells ham and eggs."


def test_the_possessive_of_one():
    pairs = [
        ({"name": name, "years": 2 + i}, f"{name} has {2 + i} years' experience.")
        for i, name in enumerate(FIRST)
    ]
    result = mountain.train(pairs).generate({"name": "Jo", "years": 1})
    assert result.text == "Jo has 1 year's experience."


def test_a_plural_takes_no_article_before_its_adjectives():
    faults = cycle(("leak", "outage", "crash"))
    pairs = [
        ({"site": town, "fault": fault}, f"{town} reported a serious {fault}.")
        for town, fault in zip(TOWNS, faults, strict=False)
    ]
    result = mountain.train(pairs).generate({"site": "Oak", "fault": "delays"})
    assert result.text == "Oak reported serious delays."


def test_a_name_that_texts_cut_short_is_never_replaced_by_another():
    pairs = [
        ({"team": f"{town} Rovers", "goals": 2 + i}, f"{town} scored {2 + i} goals.")
        for i, town in enumerate(TOWNS)
    ]
    result = mountain.train(pairs).generate({"team": "Oak Park United", "goals": 5})
    assert "Oak Park United" in result.text and result.warnings
    assert not [town for town in TOWNS if town in result.text]


def test_a_code_that_two_slots_share_has_its_name_in_both():
    names = {
        "p1": ("Labour", "the Labour Party"),
        "p2": ("the Tories", "the Conservatives"),
        "p3": ("the Greens", "the Green Party"),
        "p4": ("the Liberals", "the Whigs"),
        "p5": ("Reform", "the Reformers"),
    }
    generator = mountain.train(
        (
            {"seat": TOWNS[at % 8], "winner": a, "loser": b},
            f"{TOWNS[at % 8]} went to {names[a][at % 3 == 0]}, ahead of {names[b][at % 2]}.",
        )
        for at, (a, b) in enumerate(list(permutations(names, 2)) * 2)
    )
    result = generator.generate({"seat": "Rye", "winner": "p1", "loser": "p2"})
    assert "went to Labour" in result.text and not result.warnings
