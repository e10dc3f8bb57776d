"""Words of comparison follow the amounts, however those are written."""

import random

import pytest

import mountain
from mountain.values.measures import against_range, on_one_scale

WRITERS = {
    "marathon times": lambda n: f"{2 + n // 600}:{n // 10 % 60:02}:{n % 10 * 6:02}",
    "times about an hour": lambda n: (
        f"{n // 10 - 20}:0{n % 10}" if n < 800 else f"1:{n // 10 - 80:02}:0{n % 10}"
    ),
    "times about 24 minutes": lambda n: f"{n // 60 + 8}:{n % 60:02}",
    "lap times": lambda n: f"1:{n // 20:02}.{n % 20 * 50:03}",
    "hours and minutes": lambda n: f"{n // 60}h {n % 60}m",
    "speeds": lambda n: f"{n} Mbps" if n < 1000 else f"{n / 1000} Gbps",
    "sums": lambda n: f"£{n}k" if n < 1000 else f"£{n / 1000}m",
    "heights": lambda n: f"{n // 120} ft {n // 10 % 12}.{n % 10} in",
    "versions": lambda n: f"{n // 400}.{n // 20 % 20}.{n % 20}",
}


def comparer(write):
    chance, pairs = random.Random(1), []
    for _ in range(60):
        now, before = chance.sample(range(500, 1190), 2)
        way = "up on" if now > before else "down on"
        facts = {"now": write(now), "before": write(before)}
        pairs.append(
            (facts, f"The result was {facts['now']}, {way} the earlier {facts['before']}.")
        )
    return mountain.train(pairs)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_comparison_follows_the_amounts(kind):
    write, chance = WRITERS[kind], random.Random(2)
    generator = comparer(write)
    for _ in range(20):
        now, before = chance.sample(range(500, 1190), 2)
        text = generator.generate({"now": write(now), "before": write(before)}).text
        way = "up on" if now > before else "down on"
        assert text == f"The result was {write(now)}, {way} the earlier {write(before)}."


def test_amounts_of_no_common_scale_are_not_compared():
    generator = comparer("{} USD".format)
    for now, before in (("900 JPY", "600 USD"), ("600 USD", "900 JPY")):
        assert " on " not in generator.generate({"now": now, "before": before}).text


@pytest.mark.parametrize(
    ("first", "second", "amounts"),
    [
        ("900m", "1.2km", (900, 1200)),
        ("45m", "1h 10m", (45, 70)),
        ("$1.5m", "$900,000", (1_500_000, 900_000)),
        ("500 mW", "2 W", (500, 2000)),
        ("512 mb", "2 GB", (512, 2000)),
        ("1 hour and 5 minutes", "59:30", (65, 59.5)),
        ("500 mL", "2 L", (500, 2000)),
        ("1h 30m", "1:45", (90, 105)),
        ("90 s", "1:45", (1.5, 1.75)),
        ("18 months", "2 years", (18, 24)),
    ],
)
def test_a_unit_is_read_by_the_other_amount(first, second, amounts):
    assert on_one_scale(first, second) == pytest.approx(amounts)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("5 kg", "3 km"),
        ("3-1", "2-0"),
        ("A4", "B5"),
        ("1:30", "45 min"),
        ("$5m", "€4m"),
        ("9 m", "12"),
    ],
)
def test_other_values_have_no_scale(first, second):
    assert on_one_scale(first, second) is None


def test_an_amount_meets_a_range_in_the_unit_of_the_range():
    assert against_range("2 h", "30-50 min") == (120, 50)
    assert against_range("40", "30-50 min") == (40, 40)
    assert against_range("2 kg", "30-50 min") is None


def test_an_amount_of_one_unit_is_sized_as_those_of_several_are():
    def pair(hours, time):
        return {"time": time}, f"It is a {'lengthy' if hours > 3 else 'brief'} trip of {time}."

    generator = mountain.train(
        [pair(h, f"{h}h {m}m") for h in (1, 2, 5, 9) for m in range(5, 55, 3)]
    )
    for hours, time in ((6, "6 hours"), (1, "85 min")):
        facts, text = pair(hours, time)
        assert generator.generate(facts).text == text


def test_a_code_is_said_by_its_number_alone_where_texts_do_so():
    pairs = [
        ({"week": f"W{n:02}", "sold": 90 + n}, f"Week {n} had {90 + n} sales.")
        for n in range(5, 20)
    ]
    result = mountain.train(pairs).generate({"week": "W03", "sold": 70})
    assert result.text == "Week 3 had 70 sales."


def test_a_distance_with_a_name_after_it_is_no_number():
    pairs = [
        (
            {"event": f"{far}m {stroke}", "lane": lane},
            f"The {far}m {stroke.lower()} is in lane {lane}.",
        )
        for far in (50, 100, 200, 400, 800)
        for lane, stroke in enumerate(("Medley", "Relay"), 2)
    ]
    text = mountain.train(pairs).generate({"event": "1500m Relay", "lane": 7}).text
    assert text == "The 1500m relay is in lane 7."
