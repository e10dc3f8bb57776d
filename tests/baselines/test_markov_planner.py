import random
from collections import Counter

import pytest

from mountain.baselines.planner import END, Planner, flattened, score_plan

NAME = "name"


def test_counts_become_probabilities_for_the_start_and_for_one_and_two_tokens():
    following = Planner.estimate([[("a", "b")], [("a", "c")], [("c", "a", "b")]], NAME).following
    assert following[()] == pytest.approx({"a": 2 / 3, "c": 1 / 3})
    assert following["a",] == pytest.approx({"b": 2 / 3, "c": 1 / 3})
    assert following["c", "a"] == {"b": 1}
    assert following["a", "b"] == {END: 1}


def test_two_tokens_of_context_outrank_one_which_is_the_back_off():
    plans = [[("a", "x", "c", "d")]] + 3 * [[("b", "x", "d", "c")]] + [[("e", "x", "f")]]
    planner = Planner.estimate(plans, NAME)
    assert planner.plan(["d", "c", "x", "a"]) == [("a", "x", "c", "d")]
    assert planner.plan(["d", "c", "x", "e"]) == [("e", "x", "d", "c")]


def test_the_end_penalty_lengthens_sentences_but_lets_them_end():
    planner = Planner({(): {"a": 1}, ("a",): {END: 0.6, "a": 0.4}, (END,): {"a": 1}}, NAME)
    lengths = [len(sentence) for sentence in planner.plan(12 * ["a"])]
    assert sum(lengths) == 12
    assert len(lengths) > 1
    assert min(lengths[:-1]) > 1


def test_the_name_penalty_spaces_out_the_name():
    following = {(): {NAME: 1}, (NAME,): {"a": 1}, ("a",): {NAME: 0.7, "a": 0.3}}
    (sentence,) = Planner(following, NAME).plan([NAME, *30 * ["a"]])
    places = [place for place, token in enumerate(sentence) if token == NAME]
    assert len(places) > 1
    assert all(later - earlier > 4 for earlier, later in zip(places, places[1:], strict=False))


@pytest.mark.parametrize("stochastic", [False, True])
def test_a_plan_adds_only_the_name_and_ignores_the_order_of_the_input(stochastic):
    chance = random.Random(0)
    slots = [NAME, *"abcdef"]
    for _ in range(100):
        plans = [[tuple(chance.choices(slots, k=3)) for _ in range(3)] for _ in range(5)]
        planner = Planner.estimate(plans, NAME)
        tokens = [NAME, "unseen", *chance.choices("abcdef", k=6)]
        plan = planner.plan(tokens, stochastic=stochastic)
        assert (Counter(flattened(plan)) - Counter(tokens)).keys() <= {NAME, END}
        assert plan == planner.plan(tokens[::-1], stochastic=stochastic)


def test_only_the_stochastic_planner_varies_with_the_seed():
    planner = Planner.estimate(3 * [[("a", "b")]] + 2 * [[("b", "a")]], NAME)

    def plans(stochastic):
        return Counter(planner.plan("ab", stochastic=stochastic, seed=s)[0] for s in range(200))

    assert plans(False) == {("a", "b"): 200}
    assert 20 < plans(True)["b", "a"] < 60


def test_scores_are_nltks():
    from nltk.metrics import scores

    plan, reference = [("a", "b"), ("c", "e")], [("a", "c"), ("c", "d")]
    planned, wanted = flattened(plan), flattened(reference)
    found = score_plan(plan, reference)
    assert found.recall == scores.recall(set(wanted), set(planned))
    assert found.precision == scores.precision(set(wanted), set(planned))
    assert found.f1 == pytest.approx(scores.f_measure(set(wanted), set(planned)))
    assert found.accuracy == scores.accuracy(wanted, planned)
