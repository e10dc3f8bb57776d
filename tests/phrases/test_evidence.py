"""Words stay tied to what their examples had in common, and the risk says when they are not."""

import random
from itertools import cycle, product

import pytest
from shop_corpus import NAMES, TOWNS

import mountain


def texts(generator, input, count=20):
    return [result.text for result in generator.nbest(input, count)]


@pytest.fixture(scope="module")
def payments():
    pairs = []
    for index, name in enumerate(NAMES * 2):
        paid = f"payment(amount=£{index + 10};payee={name}"
        pairs += [
            (
                f"{paid};success=yes;day={TOWNS[index % 8]} Day)",
                f"I've sent £{index + 10} to {name}. It went out on {TOWNS[index % 8]} Day.",
            ),
            (f"{paid};success=no)", f"We couldn't send £{index + 10} to {name}."),
        ]
    return mountain.train(pairs)


def test_words_of_success_are_not_said_of_a_failure(payments):
    result = payments.generate("payment(amount=£80;payee=Ben;success=no;day=May Day)")
    assert result.text.startswith("We couldn't send £80 to Ben")
    assert "went out" not in result.text or result.warnings


@pytest.fixture(scope="module")
def matches():
    rng, pairs = random.Random(0), []
    for _ in range(60):
        (home, away), a, b = rng.sample(TOWNS, 2), rng.randint(0, 6), rng.randint(0, 3)
        verb = "thrashed" if a - b > 2 else "beat" if a > b else "lost to" if a < b else "drew with"
        pairs.append(
            ({"home": home, "away": away, "for": a, "against": b}, f"{home} {verb} {away} {a}-{b}.")
        )
    return mountain.train(pairs)


@pytest.mark.parametrize(
    ("a", "b", "verb"), [(9, 0, "thrashed"), (8, 7, "beat"), (0, 6, "lost to"), (5, 5, "drew with")]
)
def test_a_verb_keeps_to_the_sign_and_size_of_its_margin(matches, a, b, verb):
    said = texts(matches, {"home": "A", "away": "B", "for": a, "against": b})
    assert said[0] == f"A {verb} B {a}-{b}."
    assert any("thrashed" in text for text in said) == (verb == "thrashed")


def test_a_word_seen_once_is_judged_by_the_words_in_its_place():
    rng, pairs = random.Random(0), [({"now": 80, "before": 40}, "Sales doubled to 80 from 40.")]
    for now, before in (rng.sample(range(50, 99), 2) for _ in range(30)):
        verb = "rose" if now > before else "fell"
        pairs.append(({"now": now, "before": before}, f"Sales {verb} to {now} from {before}."))
    generator = mountain.train(pairs).with_weights({"phrase": -9, "risk": 0})
    assert texts(generator, {"now": 40, "before": 80}) == ["Sales fell to 40 from 80."]


def test_grades_are_compared_and_an_equal_one_is_worded_as_such():
    rng, pairs = random.Random(0), []
    for name in NAMES * 5:
        now, before = rng.choice("BCD"), rng.choice("BCD")
        verb = (
            f"{'rose' if now < before else 'slipped'} from {before} to"
            if now != before
            else "stays at"
        )
        pairs.append(({"name": name, "grade": now, "before": before}, f"{name} {verb} {now}."))
    generator = mountain.train(pairs)
    said = [
        generator.generate({"name": "Z", "grade": a, "before": b}).text
        for a, b in ("AE", "EA", "EE")
    ]
    assert said == ["Z rose from E to A.", "Z slipped from A to E.", "Z stays at E."]


def test_a_column_that_never_varied_puts_a_new_value_in_doubt():
    pairs = [({"name": name, "fee": "0"}, f"{name} is free to enter.") for name in NAMES]
    generator = mountain.train(pairs)
    assert not generator.generate({"name": "Oak", "fee": "0"}).warnings
    result = generator.generate({"name": "Oak", "fee": "12"})
    assert result.fallback and "fee[12]" in " ".join(result.warnings)


def test_a_usual_no_that_texts_leave_unsaid_is_left_unsaid():
    pairs = [
        ({"team": n, "extra_time": i % 5 == 0}, f"{n} won{' after extra time' * (i % 5 == 0)}.")
        for i, n in enumerate(NAMES * 3)
    ]
    generator = mountain.train(pairs)
    assert texts(generator, {"team": "Oak", "extra_time": False}) == ["Oak won."]
    assert texts(generator, {"team": "Oak", "extra_time": True}) == ["Oak won after extra time."]
    assert "Left unsaid, as in the texts: extra_time[no]." in generator.report


def test_one_writers_aside_is_not_learned():
    pairs = [({"name": n, "town": t}, f"{n} is in {t}.") for n in NAMES for t in TOWNS[:2]]
    pairs += [({"name": "Ash", "town": "Ely"}, "Ash, with its 2 Michelin stars, is in Ely.")]
    assert texts(mountain.train(pairs), {"name": "Oak", "town": "Rye"}) == ["Oak is in Rye."]


def test_each_way_that_the_writer_put_it_is_on_offer():
    ways = ["lies in {}", "is found in {}", "calls {} home", "sits in {}", "trades from {}"]
    pairs = [
        ({"name": n, "town": t}, f"{n} {ways[i % 5].format(t)}.")
        for i, (n, t) in enumerate(zip(NAMES * 2, TOWNS * 2, strict=False))
    ]
    generator, facts = mountain.train(pairs), {"name": "Oak", "town": "Rye"}
    seeded = {generator.generate(facts, seed=seed).text for seed in range(5)}
    assert seeded == {f"Oak {way.format('Rye')}." for way in ways}


def test_a_whole_example_is_told_with_its_lines_and_what_it_requires(matches):
    result = matches.generate({"home": "A", "away": "B", "for": 9, "against": 0})
    verb = next(s for s in result.sources if "thrashed" in result.text[s.start : s.end])
    pairs = matches.corpus().train
    assert verb.lines and all("thrashed" in pairs[line - 1].text for line in verb.lines)
    assert any("for against against" in each for each in verb.requires)
    assert result.features["example"] > 0 == result.features["splice"]


def test_past_the_bound_on_risk_the_wording_is_plain_and_strict_refuses_it():
    pairs = [({"to": t, "via": "Rye"}, f"There is a bus to {t} via Rye.") for t in TOWNS]
    pairs += [
        ({"to": t, "at": f"{len(t)}:30"}, f"The bus to {t} is at {len(t)}:30.") for t in TOWNS
    ]
    generator, source = mountain.train(pairs), {"to": "Ely", "via": "Wye", "at": "9:15"}
    result = generator.generate(source)
    assert 0 < result.risk <= 0.5 and not result.fallback
    lower = generator.generate(source, max_risk=0)
    assert lower.fallback and lower.risk == 0 and "within a risk of 0" in lower.warnings[0]
    assert all(value in lower.text for value in source.values())
    with pytest.raises(mountain.InputError, match="fallback"):
        generator.generate(source, max_risk=0, strict=True)


@pytest.mark.parametrize(
    "bounds", [{"max_risk": 1.5}, {"max_risk": float("nan")}, {"max_facts": 0}]
)
def test_a_bound_out_of_range_is_refused(shops, bounds):
    with pytest.raises(mountain.InputError, match="must be"):
        shops.generate({"name": "Oak"}, **bounds)


def test_the_demos_own_inputs_all_come_out_as_some_example_put_them(demo_model):
    generator = mountain.Generator.load(demo_model)
    for pair in generator.corpus().train:
        result = generator.generate(pair.meaning)
        assert not result.warnings and result.risk < 0.2, (pair.source, result)
        words = result.text.split()
        assert not any(a == c != b for a, b, c in zip(words, words[1:], words[2:], strict=False))


def test_a_zero_that_texts_leave_out_is_left_out_unless_it_has_a_word():
    def train(of_none):
        fees = [(n, i * (i % 2)) for i, n in enumerate(NAMES * 3)]
        tails = {fee: f" with a fee of £{fee}" if fee else of_none for _, fee in fees}
        return mountain.train([({"name": n, "fee": f}, f"{n} is open{tails[f]}.") for n, f in fees])

    assert texts(train(""), {"name": "Oak", "fee": "0.0"}) == ["Oak is open."]
    assert texts(train(" gratis"), {"name": "Oak", "fee": 0}) == ["Oak is open gratis."]


def test_a_column_that_never_varied_may_be_left_out_but_not_changed():
    rows = [{"name": name, "town": town} for name in NAMES[:6] for town in TOWNS[:3]]
    generator = mountain.train(
        [
            (row | {"fee": "0"}, "{name} offers free parking in {town}.".format(**row))
            for row in rows
        ]
    )
    new = {"name": "Oak", "town": "Rye"}
    same, without, changed = (generator.generate(new | f) for f in ({"fee": 0}, {}, {"fee": 5}))
    assert same.text == without.text == "Oak offers free parking in Rye."
    assert not same.warnings
    assert not without.fallback
    assert "fee is not given" in without.warnings[0]
    assert changed.fallback
    assert "free" not in changed.text


def test_leaving_out_a_column_that_none_of_the_words_depend_on_is_no_fallback():
    rows = [{"name": name, "town": town} for name in NAMES[:6] for town in TOWNS[:3]]
    pairs = [(row | {"fee": "0"}, "{name} is in {town}.".format(**row)) for row in rows]
    result = mountain.train(pairs).generate({"name": "Oak", "town": "Rye"})
    assert (result.text, result.warnings, result.fallback) == ("Oak is in Rye.", (), False)


def test_a_name_that_no_slot_holds_is_not_learned_for_ending_in_a_common_word():
    rows = list(enumerate(("Elm Lane", "Fox Hill", "Oak Edge", "Ash Moor", "Dune Walk"), 2))
    pairs = [({"km": km}, f"{name} is a walk of {km} km.") for km, name in rows]
    pairs += [
        ({"km": km, "town": town}, f"The walk is {km} km from {town}.")
        for km, town in enumerate(TOWNS, 7)
    ]
    found = mountain.train(pairs).nbest({"km": 30}, 10)
    assert found
    assert not [each.text for each in found if "Dune" in each.text and not each.warnings]


def test_a_verb_depends_on_whether_two_slots_are_equal():
    def result(seat, winner, holder):
        words = f"held {seat}" if winner == holder else f"gained {seat} from the {holder}"
        return {"seat": seat, "winner": winner, "holder": holder}, f"The {winner} {words}."

    parties = list(product(("Reds", "Blues", "Greens"), repeat=2)) * 2
    generator = mountain.train(
        result(town, *two) for town, two in zip(cycle(TOWNS), parties, strict=False)
    )
    for holder in ("Reds", "Blues"):
        facts, text = result("Rye", "Reds", holder)
        assert [each.text for each in generator.nbest(facts, 20)] == [text]
