import random

import pytest

from mountain.smt.tokeniser import Tokeniser, detokenise, detokenise_unmarked

TOKENISER = Tokeniser("en")
AWKWARD = [
    *("7:30", "-3°C", "£20-25", "don’t", "St. John's", "https://example.org/a?b=1&c=2", "O'Neil"),
    *("<s>", "</s>", "<unk>", "<end>", "|||", "|", "[", "]", "&", "&amp;", "&#64;", "{name}", "%s"),
    *(
        "\\1",
        "@",
        "@-@",
        "a@b",
        "...",
        "DOTMULTI",
        "Žižkov",
        "東京",
        "e\u0301",
        '"',
        "(",
        "\x01",
        "_",
    ),
]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("w-sw 10-15", "w-sw 10 @-@ 15"),
        ("It costs £20, (really).", "It costs £@ 20 @, (@ really @) @."),
        ("Mr. Hill's pub", "Mr. Hill @&apos;s pub"),
    ],
)
def test_known_splits(text, words):
    assert " ".join(TOKENISER.tokenise(text)) == words


def test_any_text_round_trips_in_words_that_are_safe_in_a_table():
    rng = random.Random(0)
    for _ in range(600):
        pieces = rng.choices([*AWKWARD, *"ab1.,-'", *" " * 12], k=rng.randint(1, 7))
        text = " ".join("".join(pieces).split())
        words = TOKENISER.tokenise(text, rng.sample(AWKWARD, 8))
        assert detokenise(words) == text
        assert all(word.strip("@") and not set(word) & set("|<>[] ") for word in words)


def test_a_value_stays_whole_but_not_inside_another():
    words = TOKENISER.tokenise("At 7:30, not 17:30.", ["7:30"])
    assert words == ("At", "7:30", "@,", "not", "17", "@:@", "30", "@.")


def test_words_from_moses_are_joined_by_its_rules():
    words = ["It", "&apos;s", "10", "@-@", "15", ",", "&amp;", "dry", "."]
    assert detokenise_unmarked(words, "en") == "It's 10-15, & dry."
