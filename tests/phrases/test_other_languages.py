"""What other languages need, learned with no grammar of them."""

import pytest
from filled_corpus import NAMES, TOWNS, filled, texts

import mountain


@pytest.fixture(scope="module")
def buses():
    stops = {
        "vom": ["Marktplatz", "Domplatz", "Hauptbahnhof", "Ostbahnhof"],
        "von der": ["Parkstraße", "Seestraße", "Nordbrücke", "Postgasse"],
    }
    pairs = [
        ({"halt": stop}, f"Der Bus fährt {article} {stop} ab.")
        for article, own in stops.items()
        for stop in own
    ]
    return mountain.train(pairs, language="de")


def test_a_noun_keeps_the_article_that_it_has_had(buses):
    assert texts(buses, {"halt": "Domplatz"}) == ["Der Bus fährt vom Domplatz ab."]
    assert texts(buses, {"halt": "Postgasse"}) == ["Der Bus fährt von der Postgasse ab."]


def test_a_new_noun_takes_the_article_of_those_that_end_as_it_does(buses):
    for article, stop in [("vom", "Südbahnhof"), ("von der", "Bergstraße")]:
        result = buses.generate({"halt": stop})
        assert (result.text, result.warnings) == (f"Der Bus fährt {article} {stop} ab.", ())


def test_a_noun_with_an_unknown_ending_brings_a_warning(buses):
    assert any("ending of halt" in each for each in buses.generate({"halt": "Museum"}).warnings)


def test_the_article_after_a_weekday_keeps_the_case_of_its_phrase():
    patterns = {"liefern": "Wir liefern am {}, dem {}.", "planen": "Es ist für {}, den {} geplant."}
    weekdays = ["Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag"]
    pairs = [
        ({"act": act, "tag": f"2021-05-0{day}"}, pattern.format(weekday, f"{day}. Mai"))
        for day, weekday in enumerate(weekdays, 3)
        for act, pattern in patterns.items()
    ]
    generator = mountain.train(pairs, language="de")
    for act, pattern in patterns.items():
        result = generator.generate({"act": act, "tag": "2021-06-12"})
        assert result.text == pattern.format("Samstag", "12. Juni")


def test_no_clause_is_cut_short_of_its_participle():
    pairs = filled(
        "{name} hat in {town} für {price} Euro eingekauft.",
        "{name} hat für {price} Euro eingekauft.",
        "{name} wohnt in {town}.",
        "{name} hat {staff} Gäste.",
    )
    found = texts(mountain.train(pairs, language="de"), {"name": "Oak", "town": "Rye", "staff": 4})
    assert found and all("wohnt in Rye" in text for text in found)


def test_an_abbreviation_ends_no_sentence():
    pattern = "{name} liegt ca. zehn Minuten bzw. rund {staff} km entfernt."
    facts = {"name": "Oak", "staff": 4}
    result = mountain.train(filled(pattern), language="de").generate(facts)
    assert result.text == pattern.format(**facts)


def test_an_english_code_is_said_by_its_cognate():
    drives = [("electric", "elektrisch. Er wartet geduldig")]
    drives += [("petrol", "mit Benzin. Er steht"), ("gas", "mit Erdgas. Er steht")] * 3
    pairs = [
        ({"name": name, "antrieb": code, "ort": town}, f"Der {name} fährt {words} in {town}.")
        for name, town, (code, words) in zip(NAMES, TOWNS, drives, strict=False)
    ]
    found = texts(mountain.train(pairs, language="de"), {"name": "Oak", "antrieb": "electric"})
    assert found == ["Der Oak fährt elektrisch."]


def test_the_first_word_of_a_name_may_show_its_gender():
    nouns = [("del", "Centro"), ("de la", "Sala"), ("del", "Teatro"), ("de la", "Casa")] * 2
    pairs = [
        ({"lugar": f"{noun} {town}"}, f"El bus sale {article} {noun} {town}.")
        for (article, noun), town in zip(nouns, TOWNS, strict=True)
    ]
    generator = mountain.train(pairs, language="es")
    for article, place in [("del", "Museo Picasso"), ("de la", "Plaza Mayor")]:
        assert texts(generator, {"lugar": place}) == [f"El bus sale {article} {place}."]


def test_a_greeting_may_lead_to_any_opening():
    greeted = ("votre colis est à {town}.", "nous passerons à {time}.")
    pairs = filled(
        *("Bonjour {name}, " + each for each in greeted),
        *(each.capitalize() for each in greeted),
        "Il reste {price} euros à payer.",
    )
    result = mountain.train(pairs, language="fr").generate({"name": "Jo", "price": 40})
    assert result.text == "Bonjour Jo, il reste 40 euros à payer."
