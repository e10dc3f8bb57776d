"""Words that depend on what lies within a value follow it, or are not said at all."""

import random
from datetime import date, timedelta

import pytest
from filled_corpus import NAMES

import mountain

SEASONS = ["winter", "spring", "summer", "autumn"]


def score(chance):
    a, b = chance.sample(range(60), 2)
    return {"score": f"{a}-{b}"}, f"{'won' if a > b else 'lost'} {a}-{b}"


def sets(chance):
    way = chance.choice([1, -1])
    games = [(6, chance.randint(0, 4))[:: way * turn] for turn in chance.sample([1, 1, -1], 3)]
    said = " ".join(f"{a}-{b}" for a, b in games)
    return {"score": said}, f"{'won' if way > 0 else 'lost'} {said}"


def mark(chance):
    whole = chance.randint(20, 200)
    part = round(whole * chance.choice([0.1, 0.2, 0.3, 0.7, 0.8, 0.9]))
    verb = "passed" if 2 * part > whole else "failed"
    return {"mark": f"{part}/{whole}"}, f"{verb} with {part}/{whole}"


def race_time(chance):
    hours = chance.choice([2, 4])
    time = f"{hours}:{chance.randint(10, 40)}:{chance.randint(10, 59)}"
    return {"time": time}, f"ran a {'swift' if hours == 2 else 'leisurely'} {time}"


def gap(chance):
    sign = chance.choice("+-")
    time = f"{sign}{chance.randint(0, 3)}:{chance.randint(10, 59)}"
    return {"gap": time}, f"is {'behind' if sign == '+' else 'ahead'} ({time})"


def rank(chance):
    places = [f"{tens}{end}" for tens in range(2, 9) for end in ("1st", "2nd", "3rd", "4th")]
    now, was = chance.sample(places, 2)
    return {"was": was, "now": now}, f"{'rose' if now < was else 'fell'} from {was} to {now}"


def quarter(chance):
    now, was = chance.sample(range(200), 2)
    a, b = (f"Q{n % 4 + 1} {1990 + n // 4}" for n in (was, now))
    return {"was": a, "now": b}, f"was {'delayed' if now > was else 'advanced'} from {a} to {b}"


def due_day(chance):
    paid, due = (date(2025, 2, 1) + timedelta(n) for n in chance.sample(range(200), 2))
    a, b = (f"{day.day} {day:%B}" for day in (paid, due))
    return {"paid": a, "due": b}, f"paid on {a}, {'missing' if paid > due else 'meeting'} {b}"


def deadline(chance):
    filed, due = (f"2025-03-14 {n // 60:02}:{n % 60:02}" for n in chance.sample(range(1440), 2))
    verb = "missing" if filed > due else "meeting"
    return {"filed": filed, "due": due}, f"filed at {filed}, {verb} the deadline of {due}"


def figures(chance):
    facts, said = {}, "has reported"
    for name in ("sales", "costs", "staff", "stores", "orders"):
        now, was = chance.sample(range(100, 999), 2)
        facts |= {name: now, f"last_{name}": was}
        said += f". {name.title()} {'rose' if now > was else 'fell'} from {was} to {now}"
    return facts, said


def reading(chance):
    low, way = chance.randint(20, 40), chance.randrange(3)
    value, span = low - 15 + 20 * way + chance.randint(0, 9), f"{low}-{low + 20}"
    word = ("below", "within", "above")[way]
    return {"value": value, "range": span}, f"measured {value}, {word} the range of {span}"


def vote(chance):
    voters, share = chance.randint(50, 200), chance.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    facts = {"votes": round(share * voters), "voters": voters}
    word = "majority" if share > 0.5 else "minority"
    return facts, f"had {facts['votes']} of {voters} votes, a {word}"


def walk(chance):
    metres = chance.choice([200, 400, 600, 800, 1500, 2000, 2500])
    said = f"{metres} m" if metres < 1000 else f"{metres / 1000:g} km"
    return {"way": said}, f"station is a {'brief' if metres < 1000 else 'lengthy'} walk, at {said}"


def season(chance):
    day = date(2024, 1, 1) + timedelta(chance.randrange(700))
    return {"day": str(day)}, f"has its {SEASONS[day.month % 12 // 3]} fair on {day}"


def weekend(chance):
    day = date(2024, 1, 1) + timedelta(chance.randrange(700))
    return {"day": str(day)}, f"has a {'weekend' if day.weekday() > 4 else 'weekday'} slot on {day}"


def pairs(make, count, seed):
    chance = random.Random(seed)
    made = ((chance.choice(NAMES), *make(chance)) for _ in range(count))
    return [({"name": name, **facts}, f"{name} {said}.") for name, facts, said in made]


@pytest.mark.parametrize(
    "make",
    [
        *(score, sets, mark, race_time, gap, rank, quarter, due_day, deadline, figures),
        *(reading, vote, walk, season, weekend),
    ],
)
def test_words_follow_what_a_value_holds(make):
    generator = mountain.train(pairs(make, 80, 1))
    results = [(generator.generate(facts), text) for facts, text in pairs(make, 20, 2)]
    # An amount beyond all of a word's examples gets a plain wording.
    worded = [(result.text, text) for result, text in results if not result.fallback]
    assert len(worded) >= 17
    assert all(said == text for said, text in worded)


def trend(chance):
    sales = chance.randint(100, 999)
    verb = chance.choice(["rose to", "fell to", "rose to", "fell to", "stood at"])
    return {"sales": sales}, f"{verb} {sales} sales"


def test_neither_of_two_opposites_is_said_where_no_slot_tells_which_is_right():
    generator = mountain.train(pairs(trend, 80, 1))
    results = generator.nbest({"name": "Oak", "sales": 500}, 10)
    assert [result.text for result in results] == ["Oak stood at 500 sales."]
    assert any('"fell" or "rose"' in line for line in generator.report)


def test_a_guess_between_opposites_gives_its_reason():
    generator = mountain.train([each for each in pairs(trend, 80, 1) if "stood" not in each[1]])
    assert generator.generate({"name": "Oak", "sales": 500}).fallback
    guess = generator.generate({"name": "Oak", "sales": 500}, max_risk=1)
    causes = [reason.cause for source in guess.sources for reason in source.reasons]
    assert any("is right, which no slot shows" in cause for cause in causes)


def test_opposites_are_both_said_where_they_only_change_the_order_of_two_names():
    chance, examples = random.Random(1), []
    for pattern in ["{0} beat {1}, winning by {2}.", "{1} played {0}, losing by {2}."] * 20:
        facts = (*chance.sample(NAMES, 2), chance.randint(2, 30))
        named = dict(zip(("winner", "loser", "margin"), facts, strict=True))
        examples.append((named, pattern.format(*facts)))
    result = mountain.train(examples).generate({"winner": "Oak", "loser": "Ash", "margin": 5})
    assert result.text in ("Oak beat Ash, winning by 5.", "Ash played Oak, losing by 5.")


def test_it_does_not_stand_for_several_things_that_are_counted():
    examples = [
        pair
        for n, name in enumerate(NAMES, 2)
        for pair in (
            (f"inform(count={n})", f"There are {n} inns."),
            (f"inform(count={n};stars={n + 1})", f"There are {n} inns with {n + 1} stars."),
            (f"inform(name={name};price={n}0)", f"{name} is an inn. It costs £{n}0."),
        )
    ]
    text = mountain.train(examples).generate("inform(count=9;price=25)").text
    assert text == "There are 9 inns that cost £25."


def test_a_phrase_is_not_said_where_nothing_tells_it_from_its_denial():
    def opening(chance):
        day = chance.randint(2, 28)
        return {"day": day}, f"{chance.choice(['is', 'is not'])} open on day {day}"

    result = mountain.train(pairs(opening, 80, 1)).generate({"name": "Oak", "day": 5})
    assert result.fallback and "open" not in result.text


def test_an_amount_that_is_given_to_her_is_given_to_him():
    examples = [
        ({"name": name, "sex": "female", "dose": n}, f"{name} is ill. Please give her {n} mg.")
        for n, name in enumerate(NAMES, 2)
    ]
    examples += [({"name": name, "sex": "male"}, f"{name} is ill. He must rest.") for name in NAMES]
    text = mountain.train(examples).generate({"name": "Oak", "sex": "male", "dose": 30}).text
    assert "Please give him 30 mg." in text
