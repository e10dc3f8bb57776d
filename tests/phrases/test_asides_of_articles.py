"""What an article says besides its record."""

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain

PLACES = list(zip(NAMES, TOWNS, strict=True))
STATUSES = ("Vulnerable", "Least concern", "Endangered")


@pytest.mark.parametrize(
    "asides",
    [["It is threatened."] * 4, ["Loggers fell its trees.", "Farmers drain its ponds."]],
    ids=["a verb", "rare words"],
)
def test_words_that_only_go_with_a_value_do_not_say_it(asides):
    pairs = [({"Name_ID": n, "country": t}, f"{n} lives in {t}.") for n, t in PLACES]
    pairs += [
        (facts | {"status": "Endangered"}, f"{text} It is endangered.") for facts, text in pairs[:3]
    ]
    unused = list(asides)
    for at in range(24):
        name, town = f"{NAMES[at % 8]} {TOWNS[at // 8]}", TOWNS[3 + at % 5]
        facts = {"Name_ID": name, "country": town, "status": STATUSES[at % 3]}
        aside = f" {unused.pop()}" if unused and facts["status"] == "Vulnerable" else ""
        pairs.append((facts, f"{name} lives in {town}.{aside}"))
    facts = {"Name_ID": "Oak", "country": "Rye", "status": "Vulnerable"}
    for text in texts(mountain.train(pairs), facts):
        assert "vulnerable" in text.lower() and not any(aside in text for aside in asides)


def test_a_past_tense_is_avoided_once_its_date_is_left_out():
    pairs = []
    for count, (name, town) in enumerate(PLACES, 81):
        lead = "At the 2006 census, it had" if count % 3 else "It has"
        facts = {"Name_ID": name, "county": town, "population": count}
        pairs.append((facts, f"{name} is a village in {town}. {lead} a population of {count}."))
    result = mountain.train(pairs).generate({"Name_ID": "Oak", "county": "Rye", "population": 55})
    assert result.text == "Oak is a village in Rye. It has a population of 55."


def test_a_noun_that_one_wording_of_a_value_adds_is_not_said_of_others():
    wordings = [("Endangered", "an endangered fish"), ("Vulnerable", "vulnerable")]
    wordings += [("Endangered", "endangered"), ("Vulnerable", "a vulnerable frog")]
    generator = mountain.train(
        (
            {"Name_ID": name, "country": town, "status": f"{status} species"},
            f"{name} lives in {town}. It is {said}.",
        )
        for (name, town), (status, said) in zip(PLACES, wordings * 2, strict=True)
    )
    found = texts(generator, {"Name_ID": "Oak", "country": "Rye", "status": "Endangered species"})
    assert found[0] == "Oak lives in Rye. It is endangered."
    assert not any("fish" in text for text in found)
