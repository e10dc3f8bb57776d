"""Right English that looks like a slip is learned, even as a corpus's only wording."""

import pytest
from filled_corpus import NAMES, filled, rows_with

import mountain

ROWS = rows_with(kind=["pub", "hotel"])
OAK = {"name": "Oak", "town": "Rye", "kind": "pub", "staff": 4, "time": "16:30"}


def copied(pattern):
    return filled(pattern, rows=ROWS), *filled(pattern, rows=[OAK])[0]


def worded(slot, wordings):
    pairs = [
        ({"name": name, slot: value}, f"{name} {said}.")
        for name in NAMES
        for value, said in wordings.items()
    ]
    value, said = next(iter(wordings.items()))
    return pairs, {"name": "Oak", slot: value}, f"Oak {said}."


CASES = [
    worded("delay", {"late": "is delayed", "none": "is on time"}),
    copied("{name} is a {kind} with {staff} rooms that open at {time}."),
    copied("{name} is based in a {kind} that opens at {time}."),
    worded(
        "days",
        {
            "Mon, Wed, Fri": "opens on Monday, Wednesday and Friday",
            "Tue, Thu, Sat": "opens on Tuesday, Thursday and Saturday",
        },
    ),
    copied("At one of our sites there are {staff} rooms."),
    copied("{name} keeps its shed in {town}."),
    copied("{name},{town},{kind}"),
]


@pytest.mark.parametrize(("pairs", "facts", "text"), CASES, ids=[text for *_, text in CASES])
def test_a_right_sentence_is_not_rejected(pairs, facts, text):
    result = mountain.train(pairs).generate(facts)
    assert (result.text, result.fallback) == (text, False)
