import random
import re

import pytest
from shop_corpus import NAMES, TOWNS, shop, shop_pairs

import mountain

AWKWARD = ["Žižkov", "東京", "O'Neil & Co", "{name}", "%s", "\\1", "<end>", "a|||b", "x, y", "-3°C"]
SAYS = {
    ("pets", "yes"): r"(allows|welcomes) pets",
    ("pets", "no"): r"not allow pets|no pets",
    ("parking", "yes"): r"(has|and) parking",
    ("parking", "no"): r"no parking",
}


def assert_true_of(text, facts):
    for slot, value in facts.items():
        if (slot, value) not in SAYS:
            assert text.count(value) == 1, (facts, text)
    for (slot, value), wording in SAYS.items():
        assert len(re.findall(wording, text)) == (facts.get(slot) == value), (facts, text)
    assert not any(known in text for known in NAMES + TOWNS), (facts, text)


@pytest.mark.parametrize("seed", range(6))
def test_each_fact_is_said_once_and_no_other_whatever_the_corpus_and_weights(seed):
    rng = random.Random(seed)
    trained = mountain.train(shop_pairs(seed, noise=0.04 * (seed % 3)))
    for _ in range(4):
        generator = trained.with_weights({name: rng.uniform(-3, 3) for name in trained.weights})
        for _ in range(8):
            facts = shop(rng)
            copied = [slot for slot in facts if slot not in ("pets", "parking")]
            facts |= zip(copied, rng.sample(AWKWARD, len(copied)), strict=True)
            for result in generator.nbest(facts, 4):
                assert_true_of(result.text, facts)
                assert not result.fallback


def test_the_order_of_the_slots_does_not_change_the_text(shops):
    rng = random.Random(1)
    for _ in range(20):
        facts = shop(rng)
        shuffled = dict(rng.sample(sorted(facts.items()), len(facts)))
        assert shops.generate(shuffled).text == shops.generate(facts).text


def test_mentions_point_at_the_words_of_each_fact(shops):
    result = shops.generate({"name": "The Mill", "town": "The Mill House", "parking": "no"})
    said = {m.fact.slot: result.text[m.start : m.end] for m in result.mentions}
    assert said["name"] == "The Mill" and said["town"] == "The Mill House"
    assert said["parking"].endswith("no parking")


def test_two_slots_with_one_value_each_learn_their_own_phrase():
    pairs = [({"start": a, "end": b}, f"Arrive at {b} from {a}.") for a, b in ["AB", "CD", "EF"]]
    pairs += [({"start": x, "end": x}, f"Arrive at {x} from {x}.") for x in "GHJKLMN"]
    assert mountain.train(pairs).generate({"start": "X", "end": "Y"}).text == "Arrive at Y from X."


def test_a_value_spelled_otherwise_in_a_text_is_never_pasted_onto_another_input():
    spellings = {"Café Rouge": "cafe rouge", "1200": "1,200", "Fir-Tree": "Fir Tree", "Oak": "OAK"}
    pairs = [({"place": value}, f"We meet at {written}.") for value, written in spellings.items()]
    texts = [result.text for result in mountain.train(pairs).nbest({"place": "Öl"}, 5)]
    assert texts == ["We meet at Öl."]


def test_a_values_own_words_are_its_wording_even_if_texts_use_them_anyway():
    pairs = [({"name": n, "kind": k}, f"{n} is a {k}.") for n in NAMES for k in ("bar", "shop")]
    pairs += [({"name": n, "town": t}, f"{n} is a shop in {t}.") for n in NAMES for t in TOWNS[:1]]
    pairs += [({"name": n, "town": t}, f"{n} is in {t}.") for n in NAMES for t in TOWNS[1:3]]
    results = mountain.train(pairs).nbest({"name": "Oak", "town": "Rye"}, 10)
    assert results and not any("shop" in result.text for result in results)


def test_words_for_a_change_follow_the_direction_of_the_change():
    rng = random.Random(0)
    pairs = []
    for index in range(80):
        a, b = rng.sample(range(10, 90), 2)
        # A few writers get it wrong.
        verb = "rising" if (b > a) != (index % 40 == 0) else "falling"
        pairs.append(({"steps": [{"level": a}, {"level": b}]}, f"Level {a} {verb} to {b}."))
    numeric = {"slots": {"steps.level": {"scale": "numeric"}}}
    generator = mountain.train(pairs, internal_language=numeric).with_weights({"phrase": -5})
    for a, b, verb in [(3, 400, "rising"), (400, 3, "falling")]:
        results = generator.nbest({"steps": [{"level": a}, {"level": b}]}, 5)
        assert {" ".join(re.findall("rising|falling", r.text)) for r in results} == {verb}


def test_a_step_that_reverses_a_change_has_its_own_verb():
    rng = random.Random(0)
    pairs = []
    for index in range(90):
        a, b, c = rng.sample(range(10, 90), 3)
        first, second = ("rising" if y > x else "falling" for x, y in ((a, b), (b, c)))
        rest = f"then {c}" if index % 4 else f"then {second} to {c}"
        steps = [{"level": level} for level in (a, b, c)]
        pairs.append(({"steps": steps}, f"Level {a} {first} to {b} {rest}."))
    numeric = {"slots": {"steps.level": {"scale": "numeric"}}}
    generator = mountain.train(pairs, internal_language=numeric)
    for last, rest in [(70, "then 70."), (30, "then falling to 30.")]:
        result = generator.generate({"steps": [{"level": level} for level in (20, 50, last)]})
        assert result.text == f"Level 20 rising to 50 {rest}"


def test_a_verb_that_compares_two_slots_follows_their_values():
    rng = random.Random(0)
    pairs = []
    for _ in range(30):
        (home, away), ours, theirs = rng.sample(TOWNS, 2), rng.randint(0, 3), rng.randint(0, 3)
        verb = "beat" if ours > theirs else "lost to" if ours < theirs else "drew with"
        facts = {"home": home, "away": away, "for": ours, "against": theirs}
        pairs.append((facts, f"{home} {verb} {away} {ours}-{theirs}."))
    generator = mountain.train(pairs)
    for ours, theirs, verb in [(9, 5, "beat"), (5, 9, "lost to"), (7, 7, "drew with")]:
        results = generator.nbest({"home": "A", "away": "B", "for": ours, "against": theirs}, 5)
        assert results[0].text == f"A {verb} B {ours}-{theirs}."
        assert {" ".join(re.findall("beat|lost|drew", r.text)) for r in results} <= {verb[:4], ""}


def test_a_word_for_the_size_of_a_number_follows_that_number():
    pairs = [
        (
            {"name": f"Path {n}x", "climb": n},
            f"Path {n}x is {'steep' if n > 400 else 'gentle'}, at {n} m.",
        )
        for n in range(25, 825, 25)
    ]
    generator = mountain.train(pairs)
    for climb, word in [(990, "steep"), (3, "gentle")]:
        texts = [result.text for result in generator.nbest({"name": "Y", "climb": climb}, 5)]
        assert texts == [f"Y is {word}, at {climb} m."]


def test_a_value_inside_a_silent_one_is_still_said():
    pairs = [({"id": f"{t} {i}", "town": t}, f"Welcome to {t}.") for i, t in enumerate(TOWNS * 2)]
    result = mountain.train(pairs).generate({"id": "Rye 7", "town": "Rye"})
    assert result.text == "Welcome to Rye."


def test_a_long_comparison_needs_no_fallback(demo_model):
    facts = ";".join(f"departure=10:{n};price=£{n}" for n in range(10, 30))
    result = mountain.Generator.load(demo_model).generate(f"compare({facts})", strict=True)
    assert re.findall(r"(?:10:|£)(\d+)", result.text) == [str(n // 2) for n in range(20, 60)]


def test_compared_things_keep_their_own_values(demo_model):
    generator = mountain.Generator.load(demo_model)
    for result in generator.nbest("compare(departure=01:01;price=£1;departure=02:02;price=£2)", 20):
        said = re.findall(r"0\d:0\d|£\d", result.text)
        assert sorted(said[:2]) + said[2:] == ["01:01", "£1", "02:02", "£2"]


@pytest.mark.parametrize(
    ("extra", "text", "warning"),
    [
        ({"roofTerrace": "yes"}, "There is a roof terrace.", "roofTerrace[yes]"),
        ({"pets": "small ones"}, "Pets: small ones.", "pets[small ones]"),
        ({"twon": "Rye"}, "The twon is Rye.", "did you mean town?"),
        ({"colour": "dont_care"}, "Any colour will do.", "colour[dont_care]"),
        ({"near": "dont_care"}, "Near: no preference.", "near[dont_care]"),
    ],
)
def test_what_was_never_seen_is_said_plainly_with_a_warning(shops, extra, text, warning):
    facts = {"name": "Oak", "staff": "3", **extra}
    result = shops.generate(facts)
    assert result.text == f"Oak has 3 employees. {text}"
    assert result.fallback and warning in result.warnings[0]
    with pytest.raises(mountain.InputError, match="fallback"):
        shops.generate(facts, strict=True)


def test_an_unseen_act_does_not_borrow_the_words_of_another(demo_model):
    result = mountain.Generator.load(demo_model).generate("cancel_trip(destination=Ely)")
    assert result.text == "Cancel trip. Destination: Ely."
    assert "cancel_trip" in result.warnings[0]


def test_the_last_of_many_facts_is_said(shops):
    facts = {"name": "Oak", "town": "Rye", **{f"slot{i}": f"<{i}>" for i in range(300)}}
    text = shops.generate(facts).text
    assert all(text.count(value) == 1 for value in facts.values())


def test_a_spelling_never_runs_numbers_together():
    pairs = [({"at": "1-4-2 Oak Road"}, "It is at 142 Oak Road.")] * 5
    pairs += [({"at": f"{town} Road"}, f"It is at {town} Road.") for town in TOWNS]
    assert "1-4-2" in mountain.train(pairs).generate({"at": "1-4-2 Oak Road"}).text
