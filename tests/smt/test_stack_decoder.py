import math
import random
from dataclasses import replace
from itertools import islice, product

import plain_decoder
import pytest

from mountain.lm import LanguageModel, estimate
from mountain.smt.decoder import Decoder, Limits
from mountain.smt.features import DEFAULT_WEIGHTS
from mountain.smt.future_cost import FutureScores
from mountain.smt.model import Model
from mountain.smt.nbest import distinct_derivations
from mountain.smt.phrase_table import PhrasePair, PhraseTable
from mountain.smt.rescoring import feature_values
from mountain.smt.translation_options import OptionFinder


def random_model(rng):
    def words(low, high):
        return rng.choices("uvwx", k=rng.randint(low, high))

    def probabilities(count):
        return tuple(rng.uniform(0.01, 1) for _ in range(count))

    sources = [" ".join(words) for n in (1, 2, 3) for words in product("abc", repeat=n)]
    pairs = [
        PhrasePair(source, " ".join(words(1, 2)), probabilities(4), probabilities(6))
        for source in sources
        for _ in range(rng.choice([0, 1, 2, 2]))
    ]
    arpa = estimate([words(1, 6) for _ in range(30)], rng.choice([2, 3]))
    weights = {name: rng.uniform(-0.4, 1) for name in DEFAULT_WEIGHTS} | {"unknown_word": 0.02}
    return Model(PhraseTable.from_pairs(pairs), LanguageModel.from_arpa(arpa), weights)


def spans_of(model, source):
    finder = OptionFinder(model.table, model.language_model, model.weights, model.table_limit)
    return finder.spans(source)


def decode(model, source, limits):
    decoder = Decoder(model.language_model, model.weights, limits)
    return distinct_derivations(decoder.search(spans_of(model, source)))


def unpruned(limit):
    return Limits(stack_size=10**6, threshold=math.inf, distortion=limit)


def plain(derivation):
    return tuple(
        (step.start, step.start + len(step.option.pair.source.split()), step.option.pair)
        for step in derivation.steps
    )


@pytest.mark.parametrize("seed", range(40))
def test_without_pruning_the_nbest_list_is_that_of_exhaustive_search(seed):
    rng = random.Random(seed)
    model, limit = random_model(rng), rng.choice([-1, 0, 1, 2, 3])
    source = rng.choices("aabbccz", k=rng.randint(1, 4))
    best = {}
    for derivation in plain_decoder.all_derivations(model, source, limit):
        words = plain_decoder.words_of(derivation)
        best[words] = max(best.get(words, -math.inf), plain_decoder.score(model, derivation))
    found = list(decode(model, source, unpruned(limit)))
    assert {each.words: each.score for each in found} == pytest.approx(best)
    assert [each.score for each in found] == pytest.approx(sorted(best.values(), reverse=True))


@pytest.mark.parametrize("seed", range(12))
def test_longer_inputs_get_the_best_score_of_the_plain_stack_decoder(seed):
    rng = random.Random(seed)
    model, limit = random_model(rng), rng.choice([0, 2, 3, 4])
    source = rng.choices("aabbccz", k=8)
    best = next(decode(model, source, unpruned(limit)))
    assert best.score == pytest.approx(plain_decoder.stack_decode(model, source, limit))


@pytest.mark.parametrize("seed", range(30))
def test_under_any_pruning_each_word_is_covered_once_and_a_rescorer_agrees(seed):
    rng = random.Random(seed)
    model = random_model(rng)
    limits = Limits(rng.choice([1, 2, 20]), rng.choice([0.0, 1.0, 12.0]), rng.choice([-1, 0, 2, 6]))
    source = rng.choices("aabbccz", k=rng.randint(1, 25))
    found = list(islice(decode(model, source, limits), 10))
    assert found
    for derivation in found:
        steps = plain(derivation)
        covered = sorted(position for start, end, _ in steps for position in range(start, end))
        assert covered == list(range(len(source)))
        assert derivation.words == plain_decoder.words_of(steps)
        assert derivation.score == pytest.approx(plain_decoder.score(model, steps))
        values = feature_values(derivation, model.language_model)
        assert values == pytest.approx(plain_decoder.rescore(model, steps))


@pytest.mark.parametrize("seed", range(5))
def test_future_scores_are_the_best_segmentation_of_what_is_uncovered(seed):
    rng = random.Random(seed)
    spans = spans_of(random_model(rng), rng.choices("abcz", k=7))

    def best(free):
        if not free:
            return 0
        start = min(free)
        return max(
            options[0].estimates[0] + best(free - set(range(start, end)))
            for end, options in spans[start]
            if free.issuperset(range(start, end))
        )

    future = FutureScores(spans)
    for coverage in rng.sample(range(128), 128):
        free = {position for position in range(7) if not coverage >> position & 1}
        assert future[coverage] == pytest.approx(best(free))


def test_the_table_limit_keeps_the_best_translations():
    pairs = [PhrasePair("a", f"w{n}", (n / 10,) * 4, (1,) * 6) for n in (3, 9, 1, 7)]
    language_model = LanguageModel.from_arpa(estimate([["x"]], 2))
    model = Model(PhraseTable.from_pairs(pairs), language_model, DEFAULT_WEIGHTS)
    for table_limit, expected in [(2, ["w9", "w7"]), (0, ["w9", "w7", "w3", "w1"])]:
        found = decode(replace(model, table_limit=table_limit), ["a"], Limits())
        assert [each.words[0] for each in found] == expected
