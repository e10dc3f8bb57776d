"""Faults that small corpora of many kinds have shown, each in the least corpus that has it."""

from itertools import permutations

import pytest
from filled_corpus import NAMES, ROWS, TOWNS, filled, texts

import mountain

MONTHS = ["January", "March", "April", "May", "June", "July", "August", "October"]
NUMBERS = [1, 3, 4, 5, 6, 7, 8, 10]


def test_a_month_beside_a_year_is_part_of_the_date():
    pairs = [
        ({"name": name, "opened": f"199{n % 10}-{n:02}-14"}, f"{name} opened in {m} 199{n % 10}.")
        for name, m, n in zip(NAMES, MONTHS, NUMBERS, strict=True)
    ]
    new = {"name": "Oak", "opened": "2003-02-09"}
    assert texts(mountain.train(pairs), new) == ["Oak opened in February 2003."]


def test_a_date_keeps_its_year_though_other_slots_do_without():
    rows = list(zip(MONTHS, NUMBERS, strict=True))
    pairs = [({"due": f"2025-{n:02}-14"}, f"It is due on {m} 14.") for m, n in rows]
    pairs += [({"born": f"1970-{n:02}-14"}, f"You were born on {m} 14, 1970.") for m, n in rows[:2]]
    text = mountain.train(pairs).generate({"born": "1984-02-09"}).text
    assert text == "You were born on February 9, 1984."


def test_a_graph_learns_to_write_millions():
    pairs = [
        ({"triples": [[name, "budget", f"{n}000000"]]}, f"{name} cost ${n} million.")
        for n, name in enumerate(NAMES, 12)
    ]
    result = mountain.train(pairs).generate({"triples": [["Oak", "budget", "27000000"]]})
    assert result.text == "Oak cost $27 million."


def test_a_plain_wording_keeps_the_sign_that_phrases_tell_in_words():
    banned = mountain.train(
        [({"margin": -n}, f"We are £{n} down.") for n in (20, 35, 50)],
        internal_language={"banned": ["down"]},
    )
    assert banned.generate({"margin": -7}).text == "The margin is minus £7."


def test_a_unit_in_a_slots_name_follows_its_value():
    pairs = [
        ({"name": n, "dose_mg": 5 * k}, f"Take {5 * k} of {n}.") for k, n in enumerate(NAMES, 2)
    ]
    generator = mountain.train(pairs, internal_language={"banned": ["take"]})
    assert "The dose is 20 mg." in generator.generate({"dose_mg": 20}).text


def test_a_heading_does_not_teach_a_capital():
    levels = ["warning", "resolved", "critical"] * 3
    pairs = [
        ({"level": level, "name": name}, f"{level.title()}: {name} has changed.")
        for level, name in zip(levels, NAMES, strict=False)
    ]
    pairs.append(({"level": "critical"}, "The alert is critical."))
    assert mountain.train(pairs).generate({"level": "resolved"}).text == "The alert is resolved."


def test_a_list_that_opens_a_sentence_takes_a_capital():
    foods = ["leeks", "beans", "eggs", "figs", "oats", "peas", "plums", "nuts", "dates"]
    pairs = [
        ({"food": [a, b], "name": name}, f"{a.title()} and {b} go into {name}.")
        for a, b, name in zip(foods, foods[1:], NAMES, strict=False)
    ]
    text = mountain.train(pairs).generate({"food": ["kale", "rice"], "name": "Oak"}).text
    assert text == "Kale and rice go into Oak."


def test_each_code_has_the_case_that_texts_give_it():
    words = {"HEITER": "heiter", "SONNIG": "sonnig", "WINDIG": "windig", "NEBEL": "Nebel"}
    pairs = [
        ({"ort": town, "wetter": code}, f"Das Wetter in {town}: {word}.")
        for town in TOWNS[:2]
        for code, word in words.items()
    ]
    generator = mountain.train(pairs, language="de")
    assert generator.generate({"ort": "Ulm", "wetter": "NEBEL"}).text == "Das Wetter in Ulm: Nebel."


def test_a_word_that_elides_in_one_phrase_does_so_in_all():
    pairs = [({"origine": t}, f"Le train vient d'{t}.") for t in ("Arles", "Agen", "Orange")]
    pairs += [({"origine": t}, f"Le train vient de {t}.") for t in ("Nice", "Pau", "Dax")]
    pairs += [({"gare": t}, f"Voici la gare de {t}.") for t in ("Nice", "Pau", "Dax")]
    generator = mountain.train(pairs, language="fr")
    assert generator.generate({"gare": "Angers"}).text == "Voici la gare d'Angers."
    assert generator.generate({"gare": "Brest"}).text == "Voici la gare de Brest."


def test_what_is_said_of_a_book_is_not_said_of_its_author():
    rows = [
        {"title": f"The {name}", "author": f"Ann {town}", "sex": "female", "pages": 100 + n}
        | {"prize": f"{town} Medal", "place": TOWNS[n - 1]}
        for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True))
    ]
    patterns = [
        "{title} is a novel by {author}. It has {pages} pages.",
        "{title} is a novel by {author}. It is set in {place}. She won the {prize} for it.",
    ]
    pairs = [(facts | {"sex": "female"}, text) for facts, text in filled(*patterns, rows=rows)]
    new = {"title": "The Oak", "author": "Jo Rye", "sex": "female", "pages": 90, "place": "Ely"}
    found = texts(mountain.train(pairs), new)
    assert "It has 90 pages" in found[0] or "and has 90 pages" in found[0]
    assert not any(each in text for text in found for each in ("She has", "She is", "Rye is"))


def test_a_later_clause_can_be_a_sentence():
    pairs = [
        (f"cancel(fee={n};refund={9 * n})", f"The fee is £{n}, and your refund is £{9 * n}.")
        for n in range(3, 9)
    ]
    result = mountain.train(pairs).generate("cancel(refund=40)")
    assert (result.text, result.fallback) == ("Your refund is £40.", False)


def test_a_question_tag_keeps_its_own_mark():
    pairs = [
        ("check(car=Civic;day=Monday;time=9:30)", "You want the Civic on Monday at 9:30, right?"),
        ("check(city=Ely;day=Friday)", "So that is Ely on Friday. Correct?"),
        ("check(city=Hull;day=Sunday)", "So that is Hull on Sunday. Correct?"),
    ]
    found = texts(mountain.train(pairs), "check(city=Rye;day=Tuesday;time=8:15)")
    assert not any("right." in text for text in found)


def test_a_code_is_named_wherever_others_are_copied():
    names = {"blood_test": "blood test", "flu_jab": "flu jab", "med_review": "medication check"}
    names |= {"eye_exam": "eye exam"}
    pairs = [(f"book(type={c})", f"I have booked your {w}.") for c, w in names.items()] * 2
    pairs += [
        (f"drop(type={c})", f"I have cancelled your {names[c]}.") for c in ("blood_test", "flu_jab")
    ]
    found = texts(mountain.train(pairs), "drop(type=med_review)")
    assert "I have cancelled your medication check." in found


@pytest.mark.parametrize(
    ("slip", "right"),
    [
        ("Try I to book {name}?", "Shall I book {name}?"),
        ("It is lead by {name}.", "It is led by {name}."),
    ],
)
def test_broken_english_is_not_learned(slip, right):
    generator = mountain.train(filled(slip, rows=ROWS[:3]) + filled(right, rows=ROWS[3:]))
    assert texts(generator, {"name": "Oak"}) == [right.format(name="Oak")]


def test_no_comma_parts_a_subject_from_its_verb():
    pairs = filled("{name} in {town}, was built in {year}.")
    text = mountain.train(pairs).generate({"name": "Oak", "town": "Rye", "year": 1950}).text
    assert text == "Oak in Rye was built in 1950."


def test_which_is_not_said_of_the_name_before_last():
    pairs = [
        (
            {"triples": [[name, "location", town], [name, "architect", f"Jo {town}y"]]},
            f"{name} is located in {town}, which was designed by Jo {town}y."
            if n % 2
            else f"{name} is located in {town}. It was designed by Jo {town}y.",
        )
        for n, (name, town) in enumerate(zip(NAMES, reversed(TOWNS), strict=True))
    ]
    new = {"triples": [["Oak", "location", "Rye"], ["Oak", "architect", "Al Lee"]]}
    assert not any("Rye, which" in text for text in texts(mountain.train(pairs), new))


def test_a_status_that_decides_the_other_columns_ties_their_words():
    told = {
        "sent": ("Your parcel has left.", "due", "We expect to deliver it on {}."),
        "held": ("Your parcel is waiting.", "shop", "Collect it from {}."),
        "done": ("Your parcel has arrived.", "neighbour", "We gave it to {}."),
    }
    pairs = [
        ({"status": status, slot: name}, f"{opening} {rest.format(name)}")
        for status, (opening, slot, rest) in told.items()
        for name in NAMES[:4]
    ]
    pairs += [({"status": "sent", "sender": "Ash"}, "Your parcel has left. Ash is packing more.")]
    result = mountain.train(pairs).generate({"status": "done", "sender": "Oak"})
    assert any("where status is" in each for each in result.warnings)


def test_a_sign_that_most_texts_have_is_no_slip():
    pairs = filled("Order #{year} is on its way.", "We have packed order #{year}.", rows=ROWS[:3])
    pairs += filled(
        "Here comes order #{year}.", "Order #{year} has left.", "Look out for #{year}."
    )[:9]
    assert "#2001" in mountain.train(pairs).generate({"year": 2001}).text


def test_a_sum_keeps_its_cents_and_may_open_a_sentence():
    pairs = [({"total": f"{n}.50"}, f"${n}.50 is on its way back.") for n in (12, 30, 45)]
    assert mountain.train(pairs).generate({"total": 165.0}).text == "$165.00 is on its way back."


def test_a_singular_noun_says_a_count_of_one():
    items = ["lamp", "rug", "vase", "mug"]
    pairs = [
        (
            {"count": n, "item": item},
            f"We sent your {n} {item}s." if n > 1 else f"We sent your {item}.",
        )
        for item in items
        for n in (1, 2, 5)
    ]
    result = mountain.train(pairs).generate({"count": 1, "item": "kettle"})
    assert (result.text, result.fallback) == ("We sent your kettle.", False)


def test_a_country_code_has_its_adjective():
    lands = {"FR": "French", "DE": "German", "IT": "Italian", "ES": "Spanish"}
    pairs = [
        ({"name": name, "land": code}, f"{name} is a film by the {word} school.")
        for name, (code, word) in zip(NAMES, [*lands.items()] * 2, strict=True)
    ]
    text = mountain.train(pairs).generate({"name": "Oak", "land": "SE"}).text
    assert text == "Oak is a film by the Swedish school."


def test_nor_follows_only_a_denial():
    def row(name, pool, gym):
        return {"name": name, "pool": pool, "gym": gym}

    pairs = [(row(n, False, False), f"{n} has neither a pool nor a gym.") for n in NAMES[:4]]
    pairs += [(row(n, True, True), f"{n} has a pool and a gym.") for n in NAMES[4:]]
    generator = mountain.train(pairs)
    assert generator.generate(row("Oak", False, False)).text == "Oak has neither a pool nor a gym."
    assert not any(" nor" in text for text in texts(generator, row("Oak", True, False)))


def test_each_item_of_a_list_has_the_article_that_suits_it():
    things = ["a garage", "an attic", "solar panels", "double glazing", "a porch"]
    pairs = [
        ({"features": [a.removeprefix("a ").removeprefix("an ") for a in own]}, text)
        for own in permutations(things, 2)
        for text in [f"Features include {own[0]} and {own[1]}."]
    ]
    generator = mountain.train(pairs)
    new = {"features": ["sea views", "office", "central heating"]}
    assert texts(generator, new) == ["Features include sea views, an office and central heating."]
    new = {"features": ["cellar", "double glazing"]}
    assert texts(generator, new) == ["Features include a cellar and double glazing."]


def test_a_flag_that_only_changes_a_word_needs_none_for_no():
    pairs = [
        (
            {"title": name, "year": 1800 + 7 * n, "circa": n % 3 == 0},
            f"{name} was made {'in' if n % 3 else 'around'} {1800 + 7 * n}.",
        )
        for n, name in enumerate(NAMES * 4)
    ]
    generator, new = mountain.train(pairs), {"title": "Oak", "year": 1650}
    assert texts(generator, {**new, "circa": False}) == ["Oak was made in 1650."]
    assert texts(generator, {**new, "circa": True}) == ["Oak was made around 1650."]


def test_a_timestamp_keeps_the_zero_that_only_early_hours_show():
    pairs = [
        ({"at": f"2025-03-{hour + 3:02}T{hour:02}:15:00"}, f"Seen at {hour:02}:15 on {day} March.")
        for hour in range(8, 20)
        for day in [hour + 3]
    ]
    new = {"at": "2025-03-02T07:25:00"}
    assert texts(mountain.train(pairs), new) == ["Seen at 07:25 on 2 March."]


def _rooms():
    has = {"yes": "has a bath", "no": "has no bath"}
    pairs = []
    for n, (name, town) in enumerate(zip(NAMES, TOWNS, strict=False)):
        bath = ("yes", "no")[n % 2]
        pairs += [
            (f"offer(name={name};bath={bath})", f"{name} {has[bath]}."),
            (f"offer(name={name};beds={n + 2};bath=yes)", f"{name} sleeps {n + 2} and has a bath."),
            (f"none(town={town})", f"Sorry, we have no room that is in {town}."),
            (f"none(beds={n + 2})", f"Sorry, we have no room that sleeps {n + 2}."),
            (
                f"none(town={town};beds={n + 2})",
                f"Sorry, we have no room that is in {town} and sleeps {n + 2}.",
            ),
        ]
    return pairs


def test_the_negation_of_an_act_does_not_count_against_a_yes():
    pair = ("none(bath=yes)", "Sorry, we have no room that has a bath.")
    assert texts(mountain.train([*_rooms(), pair]), pair[0]) == [pair[1]]


def test_an_act_that_joins_verbs_takes_one_from_another_act():
    more = [
        (f"none({facts})", f"Sorry, we have no room that {words}.")
        for n, town in enumerate(TOWNS, 2)
        for facts, words in [
            (f"town={town};beds={n}", f"sleeps {n} and is in {town}"),
            (f"town={town};bath=yes", f"has a bath and is in {town}"),
            (f"town={town};bath=no", f"is in {town} and has no bath"),
        ]
    ]
    generator = mountain.train([*_rooms(), *more])
    offered = texts(generator, "none(beds=4;bath=yes)")
    assert "Sorry, we have no room that sleeps 4 and has a bath." in offered


def test_an_entity_takes_the_article_of_others_in_its_role():
    pairs = [
        ({"triples": [[name, "maker", town]]}, f"The {name} is made by {town}.")
        for name, town in zip(NAMES, TOWNS, strict=True)
    ] + [({"triples": [[town, "founded", "1920"]]}, f"{town} began in 1920.") for town in TOWNS]
    generator = mountain.train(pairs)
    new = {"triples": [["Oak", "maker", "Ely"]]}
    assert generator.generate(new).text == "The Oak is made by Ely."
    assert generator.generate({"triples": [["Ely", "founded", "1920"]]}).text.startswith("Ely ")


def test_a_graph_learns_numbers_in_words():
    pairs = [
        ({"triples": [[name, "engines", str(n)]]}, f"{name} has {word} engines.")
        for name, (n, word) in zip(NAMES, [(2, "two"), (3, "three"), (4, "four")] * 3, strict=False)
    ]
    result = mountain.train(pairs).generate({"triples": [["Oak", "engines", "6"]]})
    assert (result.text, result.fallback) == ("Oak has six engines.", False)


@pytest.mark.parametrize("between", [" to ", "–"])
def test_a_range_is_written_as_the_texts_write_it(between):
    pairs = [({"ages": f"{n}-{3 * n}"}, f"For ages {n}{between}{3 * n}.") for n in NUMBERS]
    assert texts(mountain.train(pairs), {"ages": "9-11"}) == [f"For ages 9{between}11."]


@pytest.mark.parametrize(
    ("pattern", "facts", "text"),
    [
        ("Tickets are ${price}.", {"price": 19.9}, "Tickets are $19.90."),
        ("It raised ${price} million.", {"price": 19.9}, "It raised $19.9 million."),
        ("In all, {staff} were built.", {"staff": 1}, "In all, 1 was built."),
        ("It is warm in the {room}.", {"room": "Jo's room"}, "It is warm in Jo's room."),
        ("We need a {room}.", {"room": "spare beds"}, "We need spare beds."),
        ("Sales came to ${price}.", {"price": -12}, "Sales came to -$12."),
        ("Sorry, the {room} is shut.", {"room": "toilets"}, "Sorry, the toilets are shut."),
        ("Now {staff} people have left.", {"staff": 1}, "Now 1 person has left."),
        ("A storm hit {town}.", {"town": "Faroe Islands"}, "A storm hit the Faroe Islands."),
        ("It has no {room}.", {"room": ["hall", "loft"]}, "It has no hall or loft."),
    ],
)
def test_words_suit_a_value_of_a_kind_that_no_example_has(pattern, facts, text):
    rooms = ["hall", "kitchen", "garage", "cellar", "study", "porch", "bedroom", "lounge"]
    rows = [{**row, "room": room} for row, room in zip(ROWS, rooms, strict=True)]
    assert mountain.train(filled(pattern, rows=rows)).generate(facts).text == text


def test_words_follow_which_of_two_times_is_the_later():
    pairs = [
        (
            {"old": f"{old}:10", "new": f"{new}:40"},
            f"It was {'put back' if new > old else 'brought forward'} from {old}:10 to {new}:40.",
        )
        for old in range(12, 20)
        for new in (old - 2, old + 2)
    ]
    generator = mountain.train(pairs)
    for old, new, words in [("12:20", "12:05", "brought forward"), ("23:50", "00:35", "put back")]:
        text = generator.generate({"old": old, "new": new}).text
        assert text == f"It was {words} from {old} to {new}."


def test_a_code_that_brings_words_is_not_dropped_though_no_value_has_its_own():
    counts = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
    pairs = filled("{name} played in {town}.", rows=ROWS * 6)
    for n in range(24):
        row, ending = ROWS[n % 8], ("in a row", "straight")[n % 2]
        facts = {"name": row["name"], "town": row["town"], "run": f"{'WLD'[n // 8]}{n % 8 + 2}"}
        pairs += [
            (facts, f"{row['name']} played in {row['town']}, their {counts[n % 8]} {ending}.")
        ]
    result = mountain.train(pairs).generate({"name": "Oak", "town": "Ely", "run": "W12"})
    assert "W12" in result.text and result.fallback


def test_a_person_in_a_graph_is_never_it():
    pairs = [
        (
            {"triples": [[name, "location", town], [name, "completed", "1920"]]},
            f"{name} is in {town}. It was completed in 1920.",
        )
        for name, town in zip(NAMES, TOWNS, strict=True)
    ]
    for name, town in zip(NAMES, TOWNS, strict=True):
        pairs += [
            ({"triples": [[f"Jo {name}", "birthPlace", town]]}, f"Jo {name} was born in {town}."),
            ({"triples": [[f"Jo {name}", "award", town]]}, f"Jo {name} won {town}."),
        ]
    new = {"triples": [["Al Oak", "birthPlace", "Ely"], ["Al Oak", "award", "Gold"]]}
    offered = texts(mountain.train(pairs), new)
    assert offered and not any("It " in text for text in offered)


def test_a_unit_in_words_follows_the_quantity_that_it_measures():
    generator = mountain.train(({"name": name}, f"Take {name}.") for name in NAMES)
    assert (
        "The delay is 20 minutes." in generator.generate({"name": "Oak", "delay_minutes": 20}).text
    )
    assert "opening hours" in generator.generate({"name": "Oak", "opening_hours": 8}).text.lower()
