"""A large corpus keeps the phrases that can win."""

from filled_corpus import filled

import mountain
from mountain.phrases import pruning

VERBS = (
    "lies",
    "sits",
    "stands",
    "trades",
    "rests",
    "works",
    "operates",
    "stays",
    "remains",
    "waits",
)


def verbs_kept(pairs):
    phrases = mountain.train(pairs).realiser.model.table.phrases
    return {word for phrase in phrases for word in phrase.tokens}.intersection(VERBS)


def test_a_very_rare_phrase_is_dropped_unless_it_is_among_the_first(monkeypatch):
    pairs = [
        pair
        for place, verb in enumerate(VERBS)
        for pair in filled(f"{{name}} {verb} in {{town}}.")[: 8 if place < 7 else 10 - place] * 3
    ]
    assert verbs_kept(pairs) == set(VERBS)
    monkeypatch.setattr(pruning, "_RAREST", 1 / 10)
    assert verbs_kept(pairs) == set(VERBS[:8])
