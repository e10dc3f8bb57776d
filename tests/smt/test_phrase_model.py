import random
from collections import defaultdict
from itertools import combinations, product
from pathlib import Path

import pytest

from mountain.exchange.moses_tables import read_tables
from mountain.smt.alignment import LONGEST_SENTENCE, AlignedPair, align
from mountain.smt.phrase_extraction import extract_blocks
from mountain.smt.phrase_scoring import TARGETS_KEPT, score_phrases

MOSES = Path(__file__).parent / "moses"


def random_pair(rng):
    source, target = (tuple(rng.choices(side, k=rng.randint(1, 7))) for side in ("abc", "xyz"))
    cells = list(product(range(len(source)), range(len(target))))
    links = rng.sample(cells, rng.randint(0, min(6, len(cells))))
    return AlignedPair(source, target, tuple(sorted(links)))


def by_definition(pair, longest):
    sides = (combinations(range(len(side) + 1), 2) for side in (pair.source, pair.target))
    for (s0, s1), (t0, t1) in product(*sides):
        inside = sorted((s - s0, t - t0) for s, t in pair.links if s0 <= s < s1 and t0 <= t < t1)
        consistent = all((s0 <= s < s1) == (t0 <= t < t1) for s, t in pair.links)
        if inside and consistent and max(s1 - s0, t1 - t0) <= longest:
            yield s0, s1, t0, t1, inside


def test_extraction_equals_its_definition():
    rng = random.Random(0)
    for _ in range(400):
        pair, longest = random_pair(rng), rng.randint(1, 7)
        found = [(*block[:4], sorted(block.links)) for block in extract_blocks(pair, longest)]
        assert sorted(found) == sorted(by_definition(pair, longest))


def test_the_scores_are_those_that_moses_gives_for_the_same_alignment():
    sides = (
        (MOSES / name).read_text().splitlines() for name in ("corpus.f", "corpus.e", "aligned")
    )
    pairs = [
        AlignedPair(
            tuple(source.split()),
            tuple(target.split()),
            tuple(tuple(map(int, link.split("-"))) for link in links.split()),
        )
        for source, target, links in zip(*sides, strict=True)
    ]
    ours = {(pair.source, pair.target): pair for pair in score_phrases(pairs, 7)}
    theirs = list(read_tables(MOSES / "phrase-table", MOSES / "reordering-table"))
    assert len(ours) == len(theirs)
    for expected in theirs:
        pair = ours[expected.source, expected.target]
        assert pair.translation == pytest.approx(expected.translation, rel=1e-4)
        assert pair.reordering == pytest.approx(expected.reordering, rel=1e-4)
        assert (pair.alignment, pair.counts) == (expected.alignment, expected.counts)


def test_phrase_probabilities_sum_to_one_in_both_directions():
    rng = random.Random(1)
    given_source, given_target = defaultdict(float), defaultdict(float)
    for pair in score_phrases([random_pair(rng) for _ in range(60)], 3):
        given_target[pair.target] += pair.translation[0]
        given_source[pair.source] += pair.translation[2]
    totals = [*given_source.values(), *given_target.values()]
    assert totals and totals == pytest.approx([1] * len(totals))


def test_only_the_commonest_targets_are_kept():
    targets = [f"rare{n}" for n in range(TARGETS_KEPT + 50)] + ["usual"] * 2
    pairs = list(score_phrases([AlignedPair(("a",), (t,), ((0, 0),)) for t in targets], 7))
    assert len(pairs) == TARGETS_KEPT
    assert (pairs[0].target, pairs[0].translation[2]) == ("usual", 2 / len(targets))


def test_alignment_finds_a_word_for_word_code_whatever_its_words():
    rng = random.Random(2)
    words = ["NULL", "UNKNOWN_WORD", "<UNUSED_WORD>", *"abcdefg"]
    sources = [tuple(rng.sample(words, 4)) for _ in range(200)]
    pairs = [(s, (s[0], s[2], s[1], s[3])) for s in sources]
    assert {pair.links for pair in align(pairs)} == {((0, 0), (1, 2), (2, 1), (3, 3))}


def test_the_longest_sentence_allowed_is_aligned_to_its_end():
    long = (("a",) * (LONGEST_SENTENCE - 1) + ("b",), ("x", "y"))
    aligned = align([long, *[(("a",), ("x",)), (("b",), ("y",))] * 20])[0]
    assert (LONGEST_SENTENCE - 1, 1) in aligned.links
