import csv
import random

import pytest

import mountain

CROPS = ["oats", "rye", "beans", "kale"]
WEATHER = {"dry": "after a long dry spell", "wet": "in spite of the heavy rain"}


def harvest_reports(count, seed=0):
    """Three numbers that are seldom seen twice and two closed slots, written in any order."""
    rng = random.Random(seed)
    pairs = []
    for _ in range(count):
        plot, low, extra = rng.randrange(100, 999), rng.randrange(10, 60), rng.randrange(1, 30)
        crop, season = rng.choice(CROPS), rng.choice(list(WEATHER))
        facts = {"plot": plot, "low": low, "high": low + extra, "crop": crop, "season": season}
        source = ", ".join(f"{slot}[{facts[slot]}]" for slot in rng.sample(list(facts), 5))
        verb = rng.choice(["gave", "gave", "gave in all"])
        text = f"Plot {plot} {verb} {low}-{low + extra} sacks of {crop} {WEATHER[season]}."
        pairs.append((source, text))
    return pairs


@pytest.fixture(scope="module", autouse=True)
def brief_tuning():
    """These small models need no more."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mountain.tuning.mert.RESTARTS", 2)
        patch.setattr("mountain.tuning.tuner.MOST_ITERATIONS", 2)
        yield


@pytest.fixture(scope="session")
def reports():
    return harvest_reports


@pytest.fixture
def pairs_file(tmp_path):
    def write(name, pairs):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("mr", "ref"), *pairs])
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def orders():
    """Plain tokens that translate word for word, mostly at length and now and then in short."""
    amounts = {"1": "a single", "2": "a pair of", "6": "half a dozen", "9": "no fewer than nine"}
    things = {"B": "fresh brown loaves", "C": "iced cup cakes", "P": "hot apple pies"}
    times = {"am": "first thing in the morning", "pm": "late in the day", "x": "right away"}
    rng = random.Random(0)
    pairs = []
    for amount in amounts:
        for thing in things:
            for time in times:
                parts = [amounts[amount], things[thing], times[time]]
                words = [part if rng.random() < 0.8 else part.split()[-1] for part in parts]
                pairs.append((f"{amount} {thing} {time}", " ".join(words)))
    rng.shuffle(pairs)
    return pairs


@pytest.fixture(scope="session")
def curt_model(orders):
    """Its word penalty makes it choose the short wordings, which tuning can put right."""
    return mountain.train(orders[:30], word_penalty=3.0, stack_size=5, distortion_limit=0)
