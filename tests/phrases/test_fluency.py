import json
import random
import re
from itertools import combinations

import pytest
from shop_corpus import CLAUSES, NAMES, TOWNS, shop

import mountain
from mountain.text.english import article_for, plural
from mountain.text.finishing import lay_out
from mountain.text.words import GLUE, bare, split


def test_new_inputs_get_texts_in_the_grammar_of_the_corpus(shops):
    clause = "|".join(c.format(r"\S+( Ayr)?") for options in CLAUSES.values() for c in options)
    rng = random.Random(5)
    for _ in range(40):
        text = shops.generate({**shop(rng), "name": "Oak"}).text
        text = re.sub(r"(has parking and|employees and) (?=\d|parking)", r"\1 has ", text)
        assert re.fullmatch(rf"Oak ({clause})((,| and|\. It) ({clause}))*\.", text)
        assert not re.search(r",[^.]*\.", re.sub(r",[^.]* and ", " and ", text))


def test_a_sentence_gets_neither_two_verbs_nor_none():
    pairs = [({"to": t}, f"There is a bus to {t}.") for t in TOWNS]
    pairs += [({"to": t, "via": "Rye"}, f"There is a bus to {t} via Rye.") for t in TOWNS]
    pairs += [
        ({"to": t, "at": f"{i}:30"}, f"The bus to {t} leaves at {i}:30.")
        for i, t in enumerate(TOWNS)
    ]
    results = mountain.train(pairs).nbest({"to": "Ely", "at": "9:15"}, 5)
    assert results[0].text == "The bus to Ely leaves at 9:15."
    assert all(
        re.findall("is a|leaves", result.text) in (["is a"], ["leaves"]) for result in results
    )
    longer = mountain.train(pairs).nbest({"to": "Ely", "via": "Rye", "at": "9:15"}, 20)
    assert re.fullmatch(
        r"The bus to Ely (via Rye leaves at 9:15|leaves at 9:15 via Rye)\.", longer[0].text
    )
    assert not any("There is" in result.text and "leaves" in result.text for result in longer)


def test_any_two_facts_of_the_demo_can_be_said_without_a_fallback(demo_model):
    generator = mountain.Generator.load(demo_model)
    slots = ["destination", "departure", "arrival", "platform", "price", "duration", "operator"]
    for first, second in combinations(slots, 2):
        assert not generator.generate(f"inform({first}=X1;{second}=Y2)").fallback, (first, second)


def test_a_preposition_stays_with_the_value_that_it_leads_to(demo_model):
    results = mountain.Generator.load(demo_model).nbest("inform(origin=Ely;price=£5;bikes=no)", 30)
    assert results and not any(re.search(r" to\b", result.text) for result in results)


def test_a_fact_opens_a_sentence_by_analogy_with_others():
    pairs = []
    for name, town in zip(NAMES, TOWNS, strict=False):
        number = str(len(pairs) + 11)
        pairs += [
            ({"name": name, "town": town}, f"{name} is in {town}."),
            (
                {"name": name, "town": town, "staff": number},
                f"{name} is in {town}. It employs {number}.",
            ),
            ({"name": name, "staff": number}, f"{name} employs {number}."),
            ({"name": name, "year": "19" + number}, f"{name} opened in 19{number}."),
            (
                {"name": name, "staff": number, "town": town},
                f"{name} employs {number}. It is in {town}.",
            ),
        ]
    result = mountain.train(pairs).generate({"name": "Oak", "staff": "4", "year": "2001"})
    assert result.text in ("Oak employs 4. It opened in 2001.", "Oak opened in 2001. It employs 4.")


def test_several_values_become_a_list_with_the_corpus_own_conjunction():
    fruit = ["Äpfel", "Birnen", "Feigen", "Kirschen", "Pflaumen", "Trauben"]
    pairs = [
        ({"laden": name, "ware": [a, b]}, f"{name} verkauft {a} und {b}.")
        for name, a, b in zip(NAMES, fruit, reversed(fruit), strict=False)
    ]
    result = mountain.train(pairs, language="de").generate({"laden": "Öz", "ware": list("XYZ")})
    assert result.text == "Öz verkauft X, Y und Z."


def test_english_rules_run_only_in_english():
    pairs = [
        ({"nombre": n, "ciudad": t}, f"¿Va {n} a {t}?") for n, t in zip(NAMES, TOWNS, strict=False)
    ]
    facts = {"nombre": "Ana", "ciudad": "Ávila"}
    assert mountain.train(pairs, language="es").generate(facts).text == "¿Va Ana a Ávila?"
    pairs = [({"food": food}, f"It is a {food} dish.") for food in ("Thai", "Greek", "French")]
    assert mountain.train(pairs).generate({"food": "Italian"}).text == "It is an Italian dish."


def test_a_script_without_spaces_needs_no_segmenter():
    pairs = [
        ({"店": a, "町": b}, f"{a}は{b}にあります。")
        for a, b in [("松屋", "東京"), ("竹屋", "京都"), ("梅屋", "大阪")]
    ]
    result = mountain.train(pairs, language="ja").generate({"店": "桜屋", "町": "奈良"})
    assert result.text == "桜屋は奈良にあります。"


def test_a_biography_says_the_record_and_leaves_the_asides_of_other_texts(tmp_path):
    rng = random.Random(0)

    def record(name, gender, teams, **more):
        slots = {"sex or gender": gender, **more}
        listed = {slot: [{"mainsnak": value}] for slot, value in slots.items() if value}
        return {"Name_ID": name, "member of sports team": teams, **listed}

    lines = []
    for index in range(120):
        name, team, town = f"Player Q{index}", f"Club {index}x", rng.choice(TOWNS)
        gender, pronoun = rng.choice([("male", "he"), ("female", "she")])
        aside = rng.choice([[], ["Dutch", "side"], ["a", "year", "in", str(1900 + index), "for"]])
        text = [
            [name, "played", "for", *aside, team, "."],
            [pronoun, "was", "born", "in", town, "."],
            [pronoun, "played", "for", team, "."],
            [pronoun, "was", "a", "friend", "of", f"Friend{index}", "."],
        ]
        entry = record(name, gender, [{"mainsnak": team}], **{"place of birth": town})
        lines.append(json.dumps({**entry, "TEXT": text}))
    (tmp_path / "records.jsonl").write_text("\n".join(lines))
    generator = mountain.train(tmp_path / "records.jsonl")
    teams = [{"mainsnak": "A", "qualifiers": {"end time": ["1999"]}}, {"mainsnak": "B"}]
    for gender, subject in [("female", "She"), ("male", "He"), (None, "Player Z")]:
        entry = record("Player Z", gender, teams, **{"place of birth": "Rye"})
        assert generator.generate(entry).text == (
            f"Player Z played for A (until 1999) and B. {subject} was born in Rye."
        )


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", ["Italian", "hour", "8-bit", "11", "18th", "MRI", "X-ray", "Émile", "unusual"]),
        ("a", ["European", "one-way", "unique", "Ukrainian", "110", "UK", "NASA", "house", "東京"]),
    ],
)
def test_the_article_goes_by_sound(article, words):
    assert [word for word in words if article_for(word) != article] == []


def test_finishing_and_plurals():
    words = ["it", "is", "a", "apple", "(", "red", ")", ",", "i", "think", ".", "yes", "."]
    assert lay_out(words, "en")[0] == "It is an apple (red), I think. Yes."
    assert [plural(name) for name in ("child", "place of birth", "award received", "city")] == [
        "children",
        "places of birth",
        "awards received",
        "cities",
    ]


def test_cutting_a_text_into_words_loses_nothing():
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(rng.choices("ab .,'’-:/&<>{}3£é東\x07", k=rng.randint(1, 12)))
        words = split(text)
        assert all(bare(word) == text[start:end] for word, start, end in words)
        spaced = "".join(bare(word) if word[0] == GLUE else f" {word}" for word, _, _ in words)
        assert spaced.split() == text.split()


def test_a_sentence_that_opens_with_a_participle_awaits_its_subject():
    pairs = []
    for index, (name, town) in enumerate(zip(NAMES, TOWNS, strict=False)):
        facts = {"name": name, "of": f"alloy{index}x", "town": town, "m": index + 20}
        text = f"Built of {facts['of']} in {town}, {name} stands {index + 20} metres tall."
        pairs += [(facts, text), ({"name": name}, f"{name} is open.")]
    facts = {"name": "Oak", "of": "brick", "town": "Rye", "m": 9}
    generator = mountain.train(pairs).with_weights({"risk": 0, "new_skeleton": 0})
    assert not any("Rye stands" in result.text for result in generator.nbest(facts, 50))


def test_one_text_that_breaks_off_does_not_turn_a_lead_into_a_tail():
    pairs = [
        ({"a": i + 10, "b": i + 200}, f"From {i + 10} {'slowly ' * (i % 4 == 0)}rising {i + 200}.")
        for i in range(100)
    ]
    pairs += [({"a": i + 10}, f"From {i + 10}.") for i in range(5)] + [({"a": 7}, "From 7 slowly.")]
    phrases = mountain.train(pairs).realiser.model.table.phrases
    assert ("slowly", "rising", "{b}") in [phrase.tokens for phrase in phrases]


def test_a_stray_capital_is_not_learned():
    pairs = [({"name": n, "town": t}, f"{n} is a shop in {t}.") for n in NAMES for t in TOWNS[:2]]
    pairs += [({"name": n, "staff": 20}, f"{n} is a Shop of 20.") for n in NAMES[:3]]
    assert mountain.train(pairs).generate({"name": "Oak", "staff": 9}).text == "Oak is a shop of 9."
