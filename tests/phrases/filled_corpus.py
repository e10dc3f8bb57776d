"""Tiny corpora from patterns. Each field of a pattern is a fact of its input."""

from string import Formatter

NAMES = ["Alder", "Birch", "Cedar", "Dove", "Elm", "Fir", "Gorse", "Hazel"]
TOWNS = ["Arden", "Bexley", "Corby", "Dunmow", "Epping", "Filey", "Goole", "Hythe"]
ROWS = [
    {
        "name": name,
        "town": town,
        "staff": number,
        "year": 1900 + number,
        "price": 7 * number,
        "time": f"{number}:30",
    }
    for number, (name, town) in enumerate(zip(NAMES, TOWNS, strict=True), 12)
]


def filled(*patterns, rows=ROWS):
    return [
        ({slot: row[slot] for slot in _slots(pattern)}, pattern.format(**row))
        for row in rows
        for pattern in patterns
    ]


def rows_with(**columns):
    """The usual rows with more fields. Each takes its values in turn."""
    return [
        row | {slot: values[at % len(values)] for slot, values in columns.items()}
        for at, row in enumerate(ROWS)
    ]


def _slots(pattern):
    return [slot for _, slot, _, _ in Formatter().parse(pattern) if slot]


def texts(generator, facts):
    """All that is on offer, best first."""
    return [result.text for result in generator.nbest(facts, 20)]


def doubt(generator, sentence):
    """The worst of any join in a sentence of learned phrases, which are parted by " | "."""
    model, state, doubts = generator.realiser.model, None, []
    for place, words in enumerate(sentence.split(" | ")):
        phrases = (each for each in model.table.phrases if each.tokens == tuple(words.split()))
        phrase = next(each for each in phrases if each.opens == (place == 0))
        state, found = model.syntax.step(state, phrase)
        doubts.append(found)
    return max(doubts)
