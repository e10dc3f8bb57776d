"""Generated corpora about shops, whose texts say their facts in random orders and ways."""

import random

NAMES = ["Alder", "Birch House", "Cedar", "Dove", "Elm & Sons", "Fir", "Gorse", "Hazel", "Ivy"]
TOWNS = ["Arden", "Bexley", "Corby", "Dunmow", "East Ayr", "Filey", "Goole", "Hythe"]
CLAUSES = {
    "town": ["is in {}", "can be found in {}"],
    "opens": ["opens at {}", "is open from {}"],
    "staff": ["has {} employees"],
    ("pets", "yes"): ["allows pets", "welcomes pets"],
    ("pets", "no"): ["does not allow pets", "allows no pets"],
    ("parking", "yes"): ["has parking"],
    ("parking", "no"): ["has no parking"],
}


def shop(rng):
    facts = {
        "town": rng.choice(TOWNS),
        "opens": f"{rng.randint(6, 11)}:{rng.choice(['00', '15', '30'])}",
        "staff": str(rng.randint(20, 90)),
        "pets": rng.choice(["yes", "no"]),
        "parking": rng.choice(["yes", "no"]),
    }
    slots = rng.sample(sorted(facts), rng.randint(1, 4))
    return {"name": rng.choice(NAMES), **{slot: facts[slot] for slot in slots}}


def text_of(facts, rng):
    clauses = [
        rng.choice(CLAUSES.get((slot, value)) or CLAUSES[slot]).format(value)
        for slot, value in facts.items()
        if slot != "name"
    ]
    text = f"{facts['name']} {clauses[0]}"
    for clause in clauses[1:]:
        text += rng.choice([" and ", ". It "]) + clause
    return text + "."


def shop_pairs(seed, size=150, noise=0.0):
    """With `noise`, that share of the texts drops a fact, and as many add one."""
    rng = random.Random(seed)
    pairs = []
    for _ in range(size):
        facts = said = shop(rng)
        if rng.random() < noise and len(facts) > 2:
            said = dict(list(facts.items())[:-1])
        elif rng.random() < noise:
            said = {**shop(rng), **facts}
        pairs.append((facts, text_of(said, rng)))
    return pairs
