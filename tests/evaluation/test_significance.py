import numpy as np
import pytest
from scipy import stats

from mountain.evaluation.significance import (
    bootstrap_interval,
    gain_interval,
    holm,
    paired_p_value,
)


def mean(summed):
    return summed[..., 0] / summed[..., 1]


def table(values):
    return np.column_stack([values, np.ones(len(values))])


def test_the_interval_of_a_mean_is_the_textbook_one():
    values = np.random.default_rng(1).normal(size=3000)
    interval = bootstrap_interval(mean, table(values))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (interval.low, interval.high) == pytest.approx(expected, abs=0.005)


def test_pairing_sees_a_small_steady_gain_between_overlapping_intervals():
    rng = np.random.default_rng(2)
    first = rng.normal(size=100)
    second = first + rng.normal(0.05, 0.01, size=100)
    assert bootstrap_interval(mean, table(first)).high > bootstrap_interval(mean, table(second)).low
    gain = gain_interval(mean, table(first), table(second))
    assert 0.04 < gain.low < gain.high < 0.06
    assert paired_p_value(mean, table(first), table(second)) < 0.001


@pytest.mark.parametrize("seed", range(5))
def test_the_p_value_is_that_of_the_exact_permutation_test(seed):
    first, second = np.random.default_rng(seed).integers(5, size=(2, 10))
    exact = stats.permutation_test(
        (first, second), lambda a, b: np.mean(a - b), permutation_type="samples"
    )
    found = paired_p_value(mean, table(first), table(second))
    assert found == pytest.approx(exact.pvalue, abs=0.02)


def test_identical_systems_do_not_differ():
    system = table(np.random.default_rng(3).random(50))
    assert paired_p_value(mean, system, system.copy()) == 1


def test_one_changed_text_is_no_evidence():
    first = np.random.default_rng(4).random(50)
    assert paired_p_value(mean, table(first), table([0.123, *first[1:]])) == 1


def test_holm_scales_by_rank_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.7, 0.8]) == [1, 1]
