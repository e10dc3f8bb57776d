"""A phrase is not said without the words, or the facts, that give it its sense."""

import pytest
from encyclopedia_corpus import graph, triples
from filled_corpus import NAMES, TOWNS, doubt, filled, rows_with, texts

import mountain

ROWS = [
    row | {"arrive": f"{row['staff']}:15", "depart": f"{row['staff'] - 5}:45"}
    for row in rows_with(
        item=("lamp", "kettle", "desk", "chair"),
        day=("Monday", "Friday", "Sunday"),
        topping=("cheese", "ham", "basil"),
    )
]


def flagged(pattern, rows=ROWS, **flags):
    return [(facts | flags, text) for facts, text in filled(pattern, rows=rows)]


def test_put_needs_a_place():
    pairs = filled(
        "I've put a {item} in {town}.",
        "I've put a {item} on the van for {day}.",
        "I've ordered a {item}.",
        "I've ordered a {item} in {town}.",
        "I've ordered a {item}. It costs £{price}.",
        "It costs £{price}.",
        rows=ROWS,
    )
    generator = mountain.train(pairs)
    assert texts(generator, {"item": "vase"}) == ["I've ordered a vase."]
    assert "I've put a vase in Rye." in texts(generator, {"item": "vase", "town": "Rye"})


def test_neither_needs_nor():
    generator = mountain.train(
        flagged("{name} has neither a pool nor a sauna.", pool="no", sauna="no")
        + flagged("{name} has neither a gym nor a sauna.", gym="no", sauna="no")
        + flagged("{name} has no pool.", ROWS[:1], pool="no")
        + flagged("{name} has no sauna.", sauna="no")
        + flagged("{name} has no sauna in {town}.", sauna="no")
    )
    assert texts(generator, {"name": "Oak", "pool": "no"}) == ["Oak has no pool."]
    result = generator.generate({"name": "Oak", "pool": "no", "sauna": "no"})
    assert result.text == "Oak has neither a pool nor a sauna."


@pytest.fixture(scope="module")
def saunas():
    contrast = "has no pool, but it does have a sauna."
    return mountain.train(
        flagged("{name} " + contrast, pool="no", sauna="yes")
        + flagged("{name} has a sauna.", sauna="yes")
        + flagged("{name} is in {town}, but it has a sauna.", sauna="yes")
        + flagged("{name} is in {town}. It " + contrast, pool="no", sauna="yes")
    )


def test_but_it_does_have_needs_a_denial_before_it(saunas):
    assert doubt(saunas, "{name} | has no pool | , but it does have a sauna | .") == 0
    assert doubt(saunas, "{name} | is in {town} | , but it does have a sauna | .") > 0.5


def test_does_have_becomes_has_away_from_its_contrast(saunas):
    offered = texts(saunas, {"name": "Oak", "town": "Rye", "sauna": "yes"})
    assert "Oak is in Rye and has a sauna." in offered
    assert not [text for text in offered if "does" in text]


def test_a_time_needs_its_own_verb_where_another_time_has_the_same_preposition():
    pairs = filled(
        "{name} leaves {town} at {depart}.",
        "{name} gets to {town} at {arrive}.",
        "{name} leaves {town}.",
        "{name} leaves at {depart} and gets to {town} at {arrive}.",
        "{name} runs on {day} at {depart}.",
        "{name} runs on {day} and gets to {town} at {arrive}.",
        rows=ROWS,
    )
    generator, facts = mountain.train(pairs), {"name": "Oak", "arrive": "9:00"}
    assert "Oak runs on Monday at 9:00." not in texts(generator, facts | {"day": "Monday"})
    assert generator.generate(facts | {"town": "Rye"}).text == "Oak gets to Rye at 9:00."


def test_from_an_earlier_number_needs_a_verb_of_change():
    pairs = filled(
        "{name} rose {staff}% from {price}.",
        "{name} gained {staff}% from {price}.",
        "{name} scored {year}.",
        "{name} scored {year}, up from {price}.",
        "{name} reported {staff}%.",
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "{name} | rose {staff} % | from {price} | .") == 0
    assert doubt(generator, "{name} | scored {year} | from {price} | .") > 0.5


def test_only_is_not_said_of_a_far_larger_number():
    generator = mountain.train(
        filled("{name} won in only {staff} moves.", "{name} won in {staff} moves.")
    )
    assert "Oak won in only 13 moves." in texts(generator, {"name": "Oak", "staff": 13})
    assert texts(generator, {"name": "Oak", "staff": 100}) == ["Oak won in 100 moves."]


@pytest.mark.parametrize("visits", [pytest.param(90, id="tie"), pytest.param(99, id="rise")])
def test_a_comparative_in_any_phrase_needs_its_order_of_two_numbers(visits):
    pairs = []
    for row, change in zip(ROWS, (-5, 6, -8, 9, 3, 4, -2, 0), strict=True):
        name, before = row["name"], row["price"]
        opening = "It was a quieter week" if change < -2 else "This is the week"
        text = f"{opening} for {name}. There were {before + change} visits after {before}."
        pairs.append(({"name": name, "visits": before + change, "last_week": before}, text))
    generator, facts = mountain.train(pairs), {"name": "Oak", "last_week": 90}
    assert any("quieter" in text for text in texts(generator, facts | {"visits": 80}))
    assert not [text for text in texts(generator, facts | {"visits": visits}) if "quieter" in text]


def test_there_for_a_repeated_place_is_not_learned_as_a_free_word():
    rows = [
        row | {"birth_place": row["town"], "death_place": town}
        for row, town in zip(ROWS, reversed(TOWNS), strict=True)
    ]
    born = "{name} was born in {birth_place}"
    generator = mountain.train(
        flagged(born + " and died there in {year}.", rows[:1], death_place=TOWNS[0])
        + filled(born + ".", born + " and died in {year}.", rows=rows[:3])
        + filled(born + " and died in {death_place}.", rows=rows)
    )
    offered = texts(generator, {"name": "Oak", "birth_place": "Rye", "year": 1950})
    assert not [text for text in offered if "there" in text]


def test_a_kind_of_name_that_never_had_the_does_without_it():
    generator = mountain.train(
        [
            (
                {"name": name, "school": f"{town} University"},
                f"{name} studied at {town} University.",
            )
            for name, town in zip(NAMES[:3], TOWNS, strict=False)
        ]
        + filled(
            "{name} teaches at the {school} on {day}.",
            rows=[row | {"school": f"{row['town']} Institute"} for row in ROWS],
        )
    )
    for school, article in (("Rye University", ""), ("Rye Institute", "the ")):
        result = generator.generate({"name": "Oak", "school": school, "day": "Monday"})
        assert result.text == f"Oak teaches at {article}{school} on Monday."


def test_a_lake_does_without_the():
    rows = rows_with(mouth=("Rhine", "Danube", "North Sea", "Thames"))
    generator = mountain.train(filled("{name} flows into the {mouth}.", rows=rows))
    for mouth, article in (("Lake Orta", ""), ("Seine", "the ")):
        result = generator.generate({"name": "Oak", "mouth": mouth})
        assert result.text == f"Oak flows into {article}{mouth}."


def test_a_participle_before_with_tells_a_state():
    pairs = filled(
        "{name} is a {item}, topped with {topping}.",
        "{name} is a {item}. It is from {town}.",
        "{name} is from {town}.",
        "{name} costs £{price}, topped with {topping}.",
        rows=ROWS,
    )
    result = mountain.train(pairs).generate({"name": "Oak", "topping": "ham"})
    assert result.text == "Oak is topped with ham."


def test_an_early_birth_without_a_death_shows_the_past_only_beyond_a_lifetime():
    pairs = []
    for at, row in enumerate(rows_with(job=("poet", "painter", "singer"))):
        name, job, year = row["name"], row["job"], 1900 + 3 * at
        dead = {"name": name, "born": f"{year}-03-04", "died": f"{year + 80}-05-06", "job": job}
        living = {"name": f"{name}by", "born": f"{year + 60}-03-04", "job": job}
        pairs.append((dead, f"{name} (4 March {year} – 6 May {year + 80}) was a {job}."))
        pairs.append((living, f"{name}by (born 4 March {year + 60}) is a {job}."))
    generator = mountain.train(pairs)
    # The latest date is in 2001.
    for year, verb in ((1940, "is"), (1900, "is"), (1890, "was")):
        result = generator.generate({"name": "Oak", "born": f"{year}-03-04", "job": "poet"})
        assert result.text == f"Oak (born 4 March {year}) {verb} a poet."


def test_a_sentence_about_the_thing_just_named_is_a_relative_clause_unless_it_may_be_a_person():
    pairs = []
    for name, book in zip(NAMES, TOWNS, strict=True):
        press, published = f"{name} Press", f"{book} is published by {name} Press."
        pairs += [
            (graph(name, wrote=book), f"{name} wrote {book}."),
            (graph(book, publisher=press), published),
            (graph(book, publisher=press, genre="crime"), f"{published} It is about crime."),
        ]
    generator = mountain.train(pairs)
    of_a_thing, of_a_name = (
        texts(generator, triples(f"Jo|wrote|{book}", f"{book}|publisher|Oak Press"))
        for book in ("Emma", "Mira Kovacs")
    )
    assert "Jo wrote Emma, which is published by Oak Press." in of_a_thing
    assert "Jo wrote Mira Kovacs. Mira Kovacs is published by Oak Press." in of_a_name


def test_a_particle_before_tomorrow_stays_with_its_verb():
    pairs = filled("{name} has nothing free on {day}.", "{name} has nothing free.", rows=ROWS)
    pairs += [({"item": "lamp", "day": "tomorrow"}, "We can fit a lamp in tomorrow.")] * 2
    generator = mountain.train(pairs)
    said = texts(generator, {"name": "Oak", "day": "today"})
    assert said and not any("in today" in text for text in said)
    assert (
        generator.generate({"item": "desk", "day": "today"}).text == "We can fit a desk in today."
    )
