"""Words such as "sure" and "and" stand only where they have something to refer to."""

from filled_corpus import TOWNS, texts

import mountain

OFFERS = [(f"offer(town={town})", f"There is a hotel in {town}.") for town in TOWNS]


def test_a_reply_opens_only_a_turn():
    generator = mountain.train(OFFERS + [("request(day)", "Sure, which day suits you?")] * 3)
    assert generator.generate("request(day)").text == "Sure, which day suits you?"
    found = generator.generate("offer(town=Rye)&request(day)").text
    assert found == "There is a hotel in Rye. Which day suits you?"


def test_no_text_opens_with_and():
    generator = mountain.train(OFFERS + [("request(day)", "And which day suits you?")] * 3)
    assert generator.generate("request(day)").text == "Which day suits you?"


def test_a_no_that_alone_denies_its_fact_stays():
    pairs = [("inform(dogs=no)", "No, leave the dog at home.")] * 3
    pairs += [("inform(dogs=yes)", "Yes, bring the dog.")] * 3
    found = texts(mountain.train(OFFERS + pairs), "offer(town=Rye)&inform(dogs=no)")
    assert found and all("No, leave" in text for text in found)
