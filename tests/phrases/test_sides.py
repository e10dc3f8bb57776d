"""Which side a player is on, in reports that name each side only once."""

from itertools import permutations

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain

SCORED, RESULT = "{scorer} scored {points} points", "{winner} beat {loser} {score}"


def game(home, away, scores, scorer, has_won, points):
    """Its facts, and the fields of its report."""
    winner, loser = (home, away) if scores[0] > scores[1] else (away, home)
    facts = {"home": home, "away": away, "home_points": scores[0], "away_points": scores[1]}
    facts |= {"scorer": scorer, "scorer_team": winner if has_won else loser, "points": points}
    score = f"{max(scores)}-{min(scores)}"
    return facts, facts | {"winner": winner, "loser": loser, "score": score}


def reporter(of_winners, of_losers):
    pairs = []
    for at, (home, away) in enumerate(permutations(TOWNS[:6], 2)):
        scores = (90 + at, 70 + at) if at % 2 else (61 + at, 84 + at)
        facts, fields = game(home, away, scores, NAMES[at % 7], at % 3 > 0, 20 + at % 13)
        patterns = of_winners if at % 3 else of_losers
        pairs.append((facts, patterns[at // 3 % len(patterns)].format(**fields)))
    return mountain.train(pairs)


@pytest.mark.parametrize(
    ("of_a_winner", "of_a_loser"),
    [
        (f"{SCORED} as {RESULT}.", f"{SCORED} but {RESULT}."),
        (
            RESULT + " behind {points} points from {scorer}.",
            RESULT + " despite {points} points from {scorer}.",
        ),
        (f"{RESULT}. {SCORED} for the winners.", f"{RESULT}. {SCORED} in the loss."),
    ],
    ids=["before the sides", "after the sides", "in a sentence of its own"],
)
def test_words_that_tell_a_side_are_said_only_of_one_who_is_on_it(of_a_winner, of_a_loser):
    generator = reporter([of_a_winner], [of_a_loser])
    for scores in ((99, 80), (80, 99)):
        for has_won, pattern in ((True, of_a_winner), (False, of_a_loser)):
            facts, fields = game("Rye", "Ely", scores, "Oak", has_won, 31)
            assert texts(generator, facts) == [pattern.format(**fields)]


def test_no_text_parts_a_player_from_the_words_that_tell_the_side():
    generator = reporter(
        [
            SCORED + " to lead {winner} past {loser} {score}.",
            f"{SCORED} as {RESULT}.",
            f"{RESULT}. {SCORED} for the winners.",
        ],
        [f"{RESULT}. {SCORED} in the loss.", SCORED + " for {loser}, but {winner} won {score}."],
    )
    facts, _ = game("Rye", "Ely", (99, 80), "Oak", True, 31)
    found = texts(generator, facts)
    assert "Oak scored 31 points as Rye beat Ely 99-80." in found
    assert not any("Oak scored 31 points." in text for text in found)
