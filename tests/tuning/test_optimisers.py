from dataclasses import replace

import numpy as np
import pytest

from mountain.evaluation.metrics import metric_named
from mountain.tuning import mert, pro
from mountain.tuning.folds import Fold, Run, search_error_slope
from mountain.tuning.pool import NbestList, Objective, Pool, unit
from mountain.tuning.space import Space

BLEU = metric_named("bleu")
OPTIMISERS = [mert.optimise, pro.optimise]


def bleu_statistics(quality):
    """Rows for texts of 20 words whose share of matching n-grams is `quality`."""
    ngrams = np.array([20, 19, 18, 17])
    return np.array([[20, 20, *np.round(share * ngrams), *ngrams] for share in quality], float)


def objective_of(lists):
    zeros = np.zeros(lists[0].features.shape[1])
    return Objective(
        np.vstack([nbest.features for nbest in lists]),
        np.vstack([nbest.statistics for nbest in lists]),
        np.cumsum([0, *map(len, lists[:-1])]),
        BLEU,
        offsets=np.zeros(sum(map(len, lists))),
        signs=zeros,
        slope=zeros,
    )


def optimised(lists, optimiser, prior, rng, slope=0.0, **limits):
    space = replace(Space.unbounded(len(prior)), **limits)
    return Pool(lists).optimised(optimiser, BLEU, prior, space, slope + 0 * prior, rng)


def lists_ranked_by(truth, rng, count=40):
    lists = []
    for _ in range(count):
        features = rng.standard_normal((25, len(truth)))
        lists.append(NbestList(features, bleu_statistics(1 / (1 + np.exp(-features @ truth)))))
    return lists


def score_by_definition(lists, weights):
    return BLEU.score(sum(nbest.statistics[np.argmax(nbest.features @ weights)] for nbest in lists))


@pytest.mark.parametrize("whole_numbers", [False, True], ids=["reals", "parallel-and-equal-lines"])
@pytest.mark.parametrize("seed", range(8))
def test_the_line_search_equals_a_fine_grid(seed, whole_numbers):
    rng = np.random.default_rng(seed)
    lists = []
    for size in rng.integers(1, 12, size=6):
        features = rng.standard_normal((size, 3)) * 2
        features = features.round() if whole_numbers else features
        lists.append(NbestList(features, bleu_statistics(rng.random(size))))
    weights = rng.integers(-3, 4, size=3).astype(float)
    direction = np.eye(3)[seed % 3] if whole_numbers else rng.standard_normal(3)

    stretches = mert.line_search(objective_of(lists), weights, direction)

    # The offset keeps the grid off the crossings, where two candidates tie.
    for step in [*np.linspace(-12, 12, 400) + np.pi / 1000, *stretches.middles]:
        found = stretches.scores[np.searchsorted(stretches.edges, step)]
        assert found == pytest.approx(score_by_definition(lists, weights + step * direction))


def test_a_line_along_which_nothing_changes_is_one_stretch():
    lists = [NbestList(np.array([[1.0, 5.0], [2.0, 5.0]]), bleu_statistics([0.2, 0.9]))]
    stretches = mert.line_search(objective_of(lists), np.array([1.0, 0.0]), np.array([0.0, 1.0]))
    assert len(stretches.edges) == 0
    assert stretches.scores == pytest.approx([BLEU.score(lists[0].statistics[1])])


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_an_optimiser_finds_the_weights_that_rank_the_candidates(optimiser):
    rng = np.random.default_rng(0)
    truth, prior = unit(np.array([2.0, -1.0, 0.0, 1.0])), np.ones(4)
    found = optimised(lists_ranked_by(truth, rng, 240), optimiser, prior, rng)
    assert unit(found) @ truth > 0.95


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_little_evidence_moves_the_weights_less_than_much(optimiser):
    truth, prior = unit(np.array([2.0, -1.0, 0.0, 1.0])), np.ones(4)

    def nearness_to_prior(count):
        rng = np.random.default_rng(0)
        lists = lists_ranked_by(truth, rng, count)
        return unit(optimised(lists, optimiser, prior, rng)) @ unit(prior)

    assert nearness_to_prior(2) > nearness_to_prior(100) + 0.2


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_the_same_seed_gives_the_same_weights(optimiser):
    lists = lists_ranked_by(np.array([1.0, -1.0]), np.random.default_rng(0))
    first, second = (
        optimised(lists, optimiser, np.ones(2), np.random.default_rng(7)) for _ in range(2)
    )
    assert first.tolist() == second.tolist()


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_weights_keep_their_scale_and_a_constant_feature_keeps_its_weight(optimiser):
    rng = np.random.default_rng(0)
    lists = [
        NbestList(np.column_stack([nbest.features, np.full(len(nbest), k / 7)]), nbest.statistics)
        for k, nbest in enumerate(lists_ranked_by(np.array([1.0, -1.0]), rng, 80))
    ]
    prior = np.array([3.0, 4.0, 100.0])
    found = optimised(lists, optimiser, prior, rng)
    assert found[1] < 0
    assert np.linalg.norm(found[:2]) == pytest.approx(5, rel=0.05)
    assert found[2] == 100


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_candidates_that_all_score_alike_leave_the_weights_near_the_prior(optimiser):
    rng = np.random.default_rng(0)
    lists = [NbestList(rng.standard_normal((9, 3)), bleu_statistics([0.5] * 9)) for _ in range(9)]
    prior = np.array([1.0, 2.0, -1.0])
    assert unit(optimised(lists, optimiser, prior, rng)) @ unit(prior) > 0.99


def test_merging_keeps_each_candidate_once_and_in_order():
    old = NbestList(np.array([[3.0], [1.0]]), bleu_statistics([0.1, 0.2]))
    new = NbestList(np.array([[1.0 + 1e-12], [2.0], [1.0]]), bleu_statistics([0.2, 0.3, 0.9]))
    assert old.merged(new).features.ravel().tolist() == [3, 1, 2, 1]


def test_merging_drops_the_candidates_with_more_warnings():
    safe = NbestList(np.array([[1.0]]), bleu_statistics([0.1]))
    warned = NbestList(np.array([[2.0]]), bleu_statistics([0.9]), warnings=1)
    assert safe.merged(warned) is warned.merged(safe) is safe


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_a_weight_keeps_its_sign_and_a_guard_its_size(optimiser):
    rng = np.random.default_rng(0)
    lists = lists_ranked_by(np.array([1.0, -1.0, -1.0]), rng, 200)
    limits = {"signs": np.array([1, 1, 0]), "free": np.array([True, True, False])}
    found = optimised(lists, optimiser, np.ones(3), rng, **limits)
    assert 0 <= found[1] < 0.5
    assert found[2] == 1


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_weights_move_away_from_search_error(optimiser):
    rng = np.random.default_rng(0)
    lists = lists_ranked_by(np.ones(2), rng, 100)
    found = optimised(lists, optimiser, np.ones(2), rng, slope=np.array([10.0, -10.0]))
    assert found[1] > 1.1 * found[0]


def test_probes_show_which_weight_makes_the_decoder_miss_the_best_text():
    space = replace(Space.unbounded(3), steps=np.array([1.0, 1.0, 0.0]))
    pool = Pool([NbestList(np.zeros((1, 3)), bleu_statistics([0.9]))])
    runs = [
        Run(weights, bleu_statistics([0.5 if weights[1] > 0 else 0.9]), pool)
        for weights in space.probes(np.zeros(3), 50, np.random.default_rng(0))
    ]
    slope = search_error_slope([Fold(tuple(runs), pool)], space.steps, BLEU)
    assert slope == pytest.approx([0, 19, 0], abs=2)
