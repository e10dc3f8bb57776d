"""The words around a value agree with it, as the examples show."""

import pytest

import mountain

FRUIT = ["pear", "apple", "fig", "orange", "plum", "lime", "olive", "date"]


def said(pairs, input, language="en"):
    return mountain.train(pairs, language=language).generate(input).text


@pytest.mark.parametrize(("count", "words"), [(1, "1 plik"), (22, "22 pliki"), (112, "112 plików")])
def test_each_plural_category_has_its_own_noun(count, words):
    nouns = {
        1: "plik",
        2: "pliki",
        3: "pliki",
        4: "pliki",
        33: "pliki",
        5: "plików",
        9: "plików",
        12: "plików",
        40: "plików",
    }
    pairs = [({"n": n}, f"Znaleziono {n} {noun}.") for n, noun in nouns.items()] * 2
    assert said(pairs, {"n": count}, "pl") == f"Znaleziono {words}."


def test_english_has_its_singular_though_no_example_does():
    pairs = [({"n": n}, f"There are {n} cheap flights.") for n in range(2, 9)]
    assert said(pairs, {"n": 1}) == "There is 1 cheap flight."


def test_elsewhere_a_plural_is_not_put_after_one():
    pairs = [({"n": n}, f"Quedan {n} plazas.") for n in range(2, 9)]
    assert "plazas" not in said(pairs, {"n": 1}, "es")
    assert said([*pairs, ({"n": 1}, "Queda una plaza.")], {"n": 1}, "es") == "Queda una plaza."


def test_zero_has_the_words_that_writers_gave_it():
    pairs = [
        (
            {"to": f"T{i}x", "stops": i % 4},
            f"The flight to T{i}x has {i % 4 or 'no'} stop{'s' * (i % 4 != 1)}.",
        )
        for i in range(16)
    ]
    assert said(pairs, {"to": "Rome", "stops": 0}) == "The flight to Rome has no stops."


@pytest.mark.parametrize(
    ("town", "words"), [("Épinal", "d'Épinal"), ("Le Creusot", "du Creusot"), ("Metz", "de Metz")]
)
def test_french_elides_and_contracts(town, words):
    towns = {
        "Paris": "de Paris",
        "Lyon": "de Lyon",
        "Nice": "de Nice",
        "Dijon": "de Dijon",
        "Avignon": "d'Avignon",
        "Arles": "d'Arles",
        "Orléans": "d'Orléans",
        "Le Havre": "du Havre",
        "Le Mans": "du Mans",
        "Le Puy": "du Puy",
    }
    pairs = [({"ville": name}, f"Le train part {text}.") for name, text in towns.items()]
    assert said(pairs, {"ville": town}, "fr") == f"Le train part {words}."


def test_articles_and_pronouns_follow_the_gender_of_a_category():
    kinds = {"Haus": ("Das", "Es"), "Villa": ("Die", "Sie"), "Hof": ("Der", "Er")}
    pairs = [
        (
            {"typ": kind, "ort": f"O{i}x", "miete": 500 + i},
            f"{article} {kind} liegt in O{i}x. {pronoun} kostet {500 + i} Euro.",
        )
        for i, (kind, (article, pronoun)) in enumerate([*kinds.items()] * 5)
    ]
    results = mountain.train(pairs, language="de").nbest(
        {"typ": "Hof", "ort": "Ulm", "miete": 9}, 9
    )
    assert [r.text for r in results][:1] == ["Der Hof liegt in Ulm. Er kostet 9 Euro."]
    assert not any(word in r.text.split() for r in results for word in ("Das", "Die", "Es", "Sie"))


def test_a_verb_follows_the_length_of_a_list_and_each_item_has_its_article():
    pairs = [({"fruit": [a]}, f"{'An' if a[0] in 'ao' else 'A'} {a} is left.") for a in FRUIT]
    pairs += [
        ({"fruit": [a, b]}, f"A {a} and {'an' if b[0] in 'ao' else 'a'} {b} are left.")
        for a, b in zip(FRUIT[::2], FRUIT[1::2], strict=True)
        if a != "olive"
    ]
    assert said(pairs, {"fruit": ["egg", "kiwi", "ugli"]}) == "An egg, a kiwi and an ugli are left."
    assert said(pairs, {"fruit": ["egg"]}) == "An egg is left."


def test_a_list_has_the_corpus_own_joiners():
    lists = [FRUIT[i : i + size] for i in range(4) for size in (2, 3)]
    pairs = [
        ({"f": f}, f"We sell {' or '.join(f) if len(f) == 2 else f'{f[0]}, {f[1]}, or {f[2]}'}.")
        for f in lists
    ]
    assert said(pairs, {"f": list("WXYZ")}) == "We sell W, X, Y, or Z."
    assert said(pairs, {"f": list("XY")}) == "We sell X or Y."


def test_a_copied_noun_takes_its_plural():
    pairs = [({"n": n, "item": item}, f"You have {n} {item}s.") for n, item in enumerate(FRUIT, 2)]
    assert said(pairs, {"n": 22, "item": "battery"}) == "You have 22 batteries."


def test_on_stands_before_a_date_but_not_before_today():
    days = ["3 March", "Monday", "12 May", "Friday", "9 June", "today", "tomorrow", "today"]
    pairs = [({"day": day}, f"It arrives {'on ' * (day[:2] != 'to')}{day}.") for day in days]
    assert [said(pairs, {"day": day}) for day in ("tonight", "Sunday")] == [
        "It arrives tonight.",
        "It arrives on Sunday.",
    ]


def test_a_value_lends_its_stop_to_the_sentence():
    pairs = [({"firm": f"F{i}x"}, f"It is sold by F{i}x.") for i in range(4)]
    assert [said(pairs, {"firm": firm}) for firm in ("Acme Inc.", "Yahoo!")] == [
        "It is sold by Acme Inc.",
        "It is sold by Yahoo!",
    ]


def test_line_breaks_survive_but_translate_writes_one_line(tmp_path, mountain_command):
    pairs = [
        ({"to": f"N{i}x", "n": i + 2}, f"Dear N{i}x,\n\nYou have {i + 2} parcels.\nGoodbye.")
        for i in range(5)
    ]
    generator = mountain.train(pairs)
    assert (
        generator.generate({"to": "Al", "n": 9}).text == "Dear Al,\n\nYou have 9 parcels.\nGoodbye."
    )
    generator.save(tmp_path / "m")
    outcome = mountain_command("translate", "--model", tmp_path / "m", stdin='{"to": "Al", "n": 9}')
    assert outcome.out == "Dear Al, You have 9 parcels. Goodbye.\n"


def test_a_country_brings_its_article():
    pairs = [({"to": to}, f"We ship to {to}.") for to in ("Peru", "Chad", "Laos")]
    assert said(pairs, {"to": "Netherlands"}) == "We ship to the Netherlands."


def test_an_answer_is_found_by_its_slots_name_in_any_spelling():
    pairs = [
        ({"ville": f"V{i}x", "meuble": i % 2 == 0}, f"À V{i}x, maison {'non ' * (i % 2)}meublée.")
        for i in range(12)
    ]
    assert said(pairs, {"ville": "Metz", "meuble": True}, "fr") == "À Metz, maison meublée."


def test_no_stands_for_a_count_of_zero_but_not_for_a_measure():
    for noun, zero in (("stops", "no"), ("degrees", "0")):
        pairs = [({"n": i % 3 * 2}, f"It has {i % 3 * 2} {noun}.") for i in range(30)]
        assert said(pairs, {"n": 0}) == f"It has {zero} {noun}."


def test_a_french_article_is_not_the_number_one():
    pairs = [
        ({"chambres": n}, f"Un logement de {word} chambres est libre.")
        for n, word in enumerate(("deux", "trois", "quatre", "cinq"), 2)
    ]
    pairs += [({"chambres": 1}, "Un studio est libre.")] * 2
    assert said(pairs, {"chambres": 1}, "fr") == "Un studio est libre."


def test_a_noun_does_not_stand_where_only_adjectives_have():
    skies = [("be", word) for word in ("cloudy", "sunny", "foggy", "windy", "dry", "misty")]
    skies += [("bring", word) for word in ("rain", "snow", "fog", "sleet", "hail", "drizzle")]
    pairs = [({"sky": sky}, f"Tomorrow will {verb} {sky}.") for verb, sky in skies]
    assert said(pairs, {"sky": "stormy"}) == "Tomorrow will be stormy."
    assert said(pairs, {"sky": "showers"}) == "Tomorrow will bring showers."


def test_a_common_noun_is_plural_though_its_cell_has_a_capital():
    dishes = [("is", dish) for dish in ("Soup", "Pie", "Salad", "Stew", "Curry")]
    dishes += [("are", dish) for dish in ("Noodles", "Pancakes", "Sausages", "Dumplings")]
    pairs = [({"dish": dish}, f"Today the {dish.lower()} {verb} free.") for verb, dish in dishes]
    assert said(pairs, {"dish": "Waffles"}) == "Today the waffles are free."
    assert said(pairs, {"dish": "Cake"}) == "Today the cake is free."
