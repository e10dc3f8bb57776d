"""Sentences that no example has must still be whole, and in their writers' grammar."""

from itertools import cycle

import pytest
from shop_corpus import TOWNS

import mountain

PEOPLE = ("Anna", "Liam", "Marco", "Carmen", "Hannah", "Tariq", "Susan", "Robert")


@pytest.mark.parametrize(
    ("wording", "of_one"),
    [
        ("{} people gave blood in {}.", "1 person gave blood in Oak."),
        ("{} mites a day are dropping in {}.", "1 mite a day is dropping in Oak."),
    ],
)
def test_the_verb_after_one(wording, of_one):
    pairs = [({"n": 2 + i, "town": t}, wording.format(2 + i, t)) for i, t in enumerate(TOWNS)]
    assert mountain.train(pairs).generate({"n": 1, "town": "Oak"}).text == of_one


def test_a_name_that_is_called_keeps_its_comma():
    pairs = [
        ({"author": name, "commit": f"a{i}f3"}, f"{name}, can you look at commit a{i}f3?")
        for i, name in enumerate(PEOPLE)
    ]
    result = mountain.train(pairs).generate({"author": "Jo", "commit": "b7c1"})
    assert result.text == "Jo, can you look at commit b7c1?"


def test_a_short_sentence_is_no_abbreviation():
    pairs = [("book(town=Elm)", "Done. Your ride to Elm is booked.")] + [
        (
            f"book(town={town};seats={2 + i})",
            f"We booked a ride to {town}, and your car seats {2 + i}.",
        )
        for i, town in enumerate(TOWNS)
    ]
    results = mountain.train(pairs).nbest("book(town=Oak)", 5)
    assert "Done. Your ride to Oak is booked." in [result.text for result in results]


def test_a_day_of_a_month_has_its_article():
    pairs = [
        (
            {"town": town, "date": f"2026-05-{4 + i:02}"},
            f"We are in {town} from {f'the {4 + i}th of May' if i % 4 else f'May {4 + i}'}.",
        )
        for i, town in enumerate(TOWNS)
    ]
    results = mountain.train(pairs).nbest({"town": "Oak", "date": "2026-07-14"}, 10)
    assert [result.text for result in results] == ["We are in Oak from the 14th of July."]


def test_a_mass_noun_takes_no_article():
    causes = cycle(("strike", "crash", "storm"))
    pairs = [
        ({"town": town, "cause": cause}, f"The bus to {town} is late because of a {cause}.")
        for town, cause in zip(TOWNS, causes, strict=False)
    ]
    result = mountain.train(pairs).generate({"town": "Oak", "cause": "traffic"})
    assert result.text == "The bus to Oak is late because of traffic."


def test_a_reason_starts_at_its_own_word():
    reasons = cycle((("paper", "our stock ran out"), ("ink", "a press has broken down")))
    pairs = [
        (
            {"job": f"J-{i}04", "days": 2 + i, "reason": code},
            f"Job J-{i}04 is running {2 + i} days late because {said}.",
        )
        for i, (code, said) in zip(range(10), reasons, strict=False)
    ]
    result = mountain.train(pairs).generate({"job": "J-777", "days": 4, "reason": "strike"})
    assert result.text.startswith("Job J-777 is running 4 days late.")


def test_a_participle_after_and_is_no_verb_of_its_own():
    pairs = [
        (
            graph([town, "lit", f"{1800 + i}"], [town, "automated", f"{1950 + i}"]),
            f"{town} was first lit in {1800 + i} and automated in {1950 + i}.",
        )
        for i, town in enumerate(TOWNS)
    ] + [
        (
            graph([town, "height", f"{20 + i}"], [town, "range", f"{40 + i}"]),
            f"{town} is {20 + i} m tall. It has a range of {40 + i} miles.",
        )
        for i, town in enumerate(TOWNS)
    ]
    result = mountain.train(pairs).generate(
        graph(["Oak", "height", "9"], ["Oak", "automated", "1979"])
    )
    assert "was automated in 1979" in result.text


def test_a_turn_ends_with_its_question():
    pairs = [("more()", "Is there anything else?")] * 3
    pairs += [(f"offer(town={town})", f"There is a bus to {town}.") for town in TOWNS]
    pairs += [
        (f"fail()&offer(town={town})", f"There is a bus to {town}. I could not book it.")
        for town in TOWNS
    ]
    result = mountain.train(pairs).generate("fail()&more()")
    assert result.text == "I could not book it. Is there anything else?"


def test_a_list_item_keeps_the_word_that_texts_always_give_it():
    names = {"pool": "a swimming pool", "shop": "a shop", "cafe": "a cafe", "wifi": "Wi-Fi"}
    lists = cycle((["pool", "shop"], ["cafe", "pool"], ["wifi", "shop"], ["cafe", "wifi"]))
    pairs = [
        ({"name": town, "has": own}, f"{town} offers {' and '.join(map(names.get, own))}.")
        for town, own in zip(TOWNS * 2, lists, strict=False)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "has": ["pool", "wifi"]})
    assert result.text == "Oak offers a swimming pool and Wi-Fi."


@pytest.mark.parametrize(
    ("sign", "price", "is_warned"), [("", "7", False), ("", "about 7", True), ("£", "$7", True)]
)
def test_a_number_that_is_none_is_copied_with_a_warning(sign, price, is_warned):
    pairs = [
        ({"name": t, "price": 3 + i}, f"{t} costs {sign}{3 + i}.") for i, t in enumerate(TOWNS)
    ]
    result = mountain.train(pairs).generate({"name": "Oak", "price": price})
    assert price in result.text and bool(result.warnings) == is_warned


def test_plurals_take_the_article_of_those_that_end_alike():
    flowers = ["rosas", "lirios", "dalias", "narcisos", "peonías", "geranios", "calas", "nardos"]
    pairs = [
        ({"flor": f, "días": 3 + i}, f"Cambie el agua de l{f[-2:]} {f} cada {3 + i} días.")
        for i, f in enumerate(flowers)
    ]
    pairs += [({"flor": f}, f"Tenemos un ramo de {f}.") for f in flowers]
    generator = mountain.train(pairs, language="es")
    for flower in ("jacintos", "violetas"):
        result = generator.generate({"flor": flower, "días": 4})
        assert result.text == f"Cambie el agua de l{flower[-2:]} {flower} cada 4 días."
        assert not result.warnings


def graph(*triples):
    return {"triples": [list(triple) for triple in triples]}


def test_a_graph_sets_off_what_it_says_of_a_name():
    pairs = [
        (
            graph([f"{town} Hall", "city", town], [town, "mayor", name]),
            f"{town} Hall is in {town} where the mayor is {name}.",
        )
        for town, name in zip(TOWNS, PEOPLE, strict=False)
    ]
    result = mountain.train(pairs).generate(
        graph(["Elm Hall", "city", "Oak"], ["Oak", "mayor", "Jo"])
    )
    assert result.text == "Elm Hall is in Oak, where the mayor is Jo."


def test_it_is_not_said_of_the_last_sentences_object():
    pairs = [
        (
            graph([f"{town} Two", "sequelTo", f"{town} One"], [f"{town} One", "author", name]),
            f"{town} Two is the sequel to {town} One. It was written by {name}.",
        )
        for town, name in zip(TOWNS, PEOPLE, strict=False)
    ]
    pairs += [
        (graph([f"{town} One", "author", name]), f"{town} One was written by {name}.")
        for town, name in zip(TOWNS, PEOPLE, strict=False)
    ]
    result = mountain.train(pairs).generate(
        graph(["Elm", "sequelTo", "Oak"], ["Oak", "author", "Jo"])
    )
    assert "It was" not in result.text and "written by Jo" in result.text


@pytest.mark.parametrize(
    ("wording", "facts", "text"),
    [
        ("{n} trains run to {town}.", {"n": 1, "town": "Oak"}, "1 train runs to Oak."),
        ("A{n} paper is sold in {town}.", {"n": 6, "town": "Oak"}, "A6 paper is sold in Oak."),
        ("Do {n} squats in {town}.", {"n": 9}, "Do 9 squats."),
        ("We told {town} it costs ${n}.", {"n": 9, "town": "Oak"}, "We told Oak it costs $9."),
    ],
)
def test_what_every_example_has_is_no_slip(wording, facts, text):
    rows = [{"n": 2 + i, "town": town} for i, town in enumerate(TOWNS)]
    assert mountain.train((row, wording.format(**row)) for row in rows).generate(facts).text == text


@pytest.mark.parametrize(
    ("wording", "count", "text"),
    [
        ("In {town}, {n} of the pots cracked.", 0, "In Oak, none of the pots cracked."),
        ("In {town}, {n} species were new.", 1, "In Oak, 1 species was new."),
        ("We saw {n} sheep in {town}.", 1, "We saw 1 sheep in Oak."),
    ],
)
def test_none_and_one(wording, count, text):
    rows = [{"n": 2 + i, "town": town} for i, town in enumerate(TOWNS)]
    generator = mountain.train((row, wording.format(**row)) for row in rows)
    assert generator.generate({"n": count, "town": "Oak"}).text == text


@pytest.mark.parametrize(
    ("flag", "value", "text"),
    [("paid", False, "Oak is not paid."), ("dogs_allowed", True, "Dogs are allowed.")],
)
def test_a_flag_that_a_participle_names_is_a_sentence(flag, value, text):
    pairs = [({"name": t, "staff": 3 + i}, f"{t} has {3 + i} staff.") for i, t in enumerate(TOWNS)]
    result = mountain.train(pairs).generate({"name": "Oak", "staff": 5, flag: value})
    assert result.fallback and result.text == f"Oak has 5 staff. {text}"


def test_two_words_with_one_head_stay_in_a_name():
    rows = [{"Name_ID": t, "staff": [{"mainsnak": str(3 + i)}]} for i, t in enumerate(TOWNS)]
    pairs = [(row, f"{row['Name_ID']} has {3 + i} staff.") for i, row in enumerate(rows)]
    record = rows[0] | {"home or work address": [{"mainsnak": "Elm Road"}]}
    assert "home or work address is Elm Road." in mountain.train(pairs).generate(record).text


def test_a_complement_that_its_verb_hardly_ever_has_is_avoided():
    pairs = [
        (f"confirm(town={town};day={day})", f"Please confirm a trip to {town} on {day}.")
        for town in TOWNS
        for day in ("Monday", "Tuesday", "Friday", "Sunday")
    ]
    pairs += [(f"confirm(town={t})", f"Please confirm to book a trip to {t}.") for t in TOWNS[:2]]
    results = mountain.train(pairs).nbest("confirm(town=Oak)", 5)
    assert [result.text for result in results] == ["Please confirm a trip to Oak."]


def test_a_verb_that_may_be_a_plural_is_known_by_its_other_places():
    pairs = [
        ({"name": name, "town": town}, f"The {name} is a river that flows through {town}.")
        for name, town in zip(PEOPLE, TOWNS, strict=False)
    ]
    for name, town in zip(PEOPLE, TOWNS[::-1], strict=False):
        start, source = f"The {name} rises in {name}ton", {"name": name, "source": f"{name}ton"}
        pairs.append((source | {"town": town}, f"{start} and flows through {town}."))
        pairs.append((source | {"mouth": town}, f"{start} and empties into {town}."))
    model = mountain.train(pairs)
    results = model.nbest({"name": "Wye", "source": "Ash", "town": "Elm", "mouth": "Oak"}, 10)
    assert max(result.text.count(" and ") for result in results if result.text.count(".") == 1) == 1


def test_one_reaches_its_noun_past_a_compound():
    pairs = [
        ({"n": 2 + i, "size": 40 + i, "tier": tier}, f"We have {2 + i} {tier} {40 + i}-inch sets.")
        for i, tier in enumerate(("budget", "premium") * 4)
    ]
    result = mountain.train(pairs).generate({"n": 1, "size": 98, "tier": "premium"})
    assert result.text == "We have 1 premium 98-inch set."


def test_there_has_been_one():
    pairs = [({"n": n}, f"There have been {n} aftershocks.") for n in range(2, 9)]
    assert mountain.train(pairs).generate({"n": 1}).text == "There has been 1 aftershock."


@pytest.mark.parametrize(("owner", "said"), [("Rust Saints", "Rust Saints'"), ("James", "James's")])
def test_a_plural_name_owns_by_its_apostrophe_alone(owner, said):
    pairs = [
        ({"band": name, "n": 2 + n}, f"{name}'s album has {2 + n} songs.")
        for n, name in enumerate(PEOPLE)
    ]
    assert (
        mountain.train(pairs).generate({"band": owner, "n": 9}).text == f"{said} album has 9 songs."
    )


def test_a_plural_after_these_has_plural_verbs():
    pairs = []
    for n, method in enumerate(("baked", "fried", "steamed") * 2):
        one, many = ("soup", "stew", "pie")[n % 3], ("dumplings", "fritters")[n % 2]
        source = {"name": one, "method": method, "minutes": 10 + n}
        pairs.append((source, f"This {method} {one} takes {10 + n} minutes."))
        source = {"name": many, "method": method, "price": 2 + n}
        pairs.append((source, f"These {method} {many} cost £{2 + n}."))
    result = mountain.train(pairs).generate({"name": "buns", "method": "baked", "minutes": 5})
    assert result.text == "These baked buns take 5 minutes."


@pytest.mark.parametrize(
    ("wording", "value"),
    [
        ("There were delays of {} hours.", None),
        ("We were there for {} days.", None),
        ("This week's {} are on offer.", "shoes"),
        ("Each pupil should bring his or her {}.", "lunch"),
        ("Set the from address to {}.", "home"),
        ("Figures are given in {} only.", "%"),
    ],
)
def test_what_is_right_is_left_alone(wording, value):
    values = ("hats", "bags", "pens", "maps") if value else range(2, 8)
    model = mountain.train([({"x": each}, wording.format(each)) for each in values])
    expected = wording.format(value or 1).replace("1 hours", "1 hour").replace("1 days", "1 day")
    assert model.generate({"x": value or 1}).text == expected
