import random
from dataclasses import replace

import numpy as np
import pytest

import mountain
from mountain.evaluation.metrics import metric_named
from mountain.phrases.features import WEIGHTS
from mountain.realiser import NGRAM
from mountain.training import as_corpus
from mountain.tuning import minimum_risk
from mountain.tuning.minimum_risk import Shortlist

BLEU = metric_named("bleu")
OPENINGS = ("We sold", "They took")
CLOSINGS = ("at the market", "in the square")


def sales(count, seed, styles):
    """Each style is an opening and a closing."""
    rng, pairs = random.Random(seed), []
    for number in range(count):
        amount, (opening, closing) = rng.randrange(100, 9999), styles[number % len(styles)]
        text = f"{OPENINGS[opening]} {amount} ripe pears {CLOSINGS[closing]}."
        pairs.append((f"pears[{amount}]", text))
    return pairs


@pytest.fixture(scope="module")
def seller():
    return mountain.train(sales(48, 0, [(0, 0)] * 4 + [(1, 0), (0, 1)] * 2 + [(1, 1)] * 3))


@pytest.fixture(scope="module")
def house_style():
    return as_corpus(sales(12, 1, [(0, 1)])).train


@pytest.fixture(scope="module")
def tuning(seller, house_style):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mountain.tuning.space.GUARDS", tuple(WEIGHTS))
        return mountain.tune(seller, house_style)


def test_tuning_learns_a_wording_with_no_dense_weight_free(seller, tuning, tmp_path):
    assert seller.generate("pears[77]").text == "We sold 77 ripe pears at the market."
    assert tuning.kept
    assert tuning.gain.after == pytest.approx(100)
    tuning.generator.save(tmp_path / "model")
    for each in (mountain.Generator.load(tmp_path / "model"), seller.with_weights(tuning.weights)):
        assert each.generate("pears[77]").text == "We sold 77 ripe pears in the square."


def test_a_score_is_still_its_weighted_features(tuning):
    results = tuning.generator.nbest("pears[77]", 9)
    assert results[0] == tuning.generator.generate("pears[77]")
    for result in results:
        weighted = sum(tuning.weights[name] * value for name, value in result.features.items())
        assert result.score == pytest.approx(weighted)


def test_a_second_tuning_keeps_what_it_cannot_beat(tuning, house_style):
    assert mountain.tune(tuning.generator, house_style).generator is tuning.generator


def test_inner_folds_add_to_the_corpus_own_development_pairs():
    corpus = as_corpus(sales(16, 0, [(0, 0)]))
    generator = mountain.train(replace(corpus, train=corpus.train[:10], dev=corpus.train[10:]))
    held_out = mountain.tune(generator).held_out
    assert held_out == "6 development inputs and 10 training inputs in inner folds"


def test_a_shortlist_foretells_the_text_and_no_weights_make_it_doubtful(demo_model):
    plain, rng = mountain.Generator.load(demo_model), random.Random(0)
    unweighted = plain.with_weights({NGRAM: 0})
    lister = unweighted.realiser
    pairs, changed = plain.corpus().train, 0
    for _ in range(60):
        meaning = rng.choice(pairs).meaning
        facts = {f.slot: f for f in (*rng.choice(pairs).meaning.facts[:1], *meaning.facts)}
        meaning = mountain.Meaning(tuple(facts.values()), meaning.act)
        entries = lister.shortlist(meaning)
        weights = {name: rng.gauss(0, 30) for entry in entries for name in entry.ngrams}
        best = max(
            entries, key=lambda e: e.score + sum(weights[g] * n for g, n in e.ngrams.items())
        )
        old, new = unweighted.generate(meaning), plain.with_weights(weights).generate(meaning)
        assert new.text == best.text
        assert new.risk <= max(old.risk, 0.15)
        changed += new.text != old.text
    assert changed > 10


def test_no_weight_brings_in_a_join_that_no_example_has():
    pairs = []
    for n in range(20, 50):
        pairs += [
            (f"inn[Inn{n}], plot[{n}]", f"The Inn{n} is located at {n}."),
            (f"inn[Inn{n}], plot[{n}1]", f"The plot of the Inn{n} is {n}1."),
            (f"inn[Inn{n}], rooms[{n}]", f"The Inn{n} has {n} rooms."),
        ]
    generator = mountain.train(pairs).with_weights({f"{NGRAM}located": 50, f"{NGRAM}plot": 50})
    assert generator.generate("inn[Rex], plot[7]").features["new_pair"] == 0


def test_no_weight_outbids_an_approved_wording(pairs_file):
    approved = pairs_file("approved.csv", sales(1, 2, [(1, 0)]))
    generator = mountain.train(sales(20, 0, [(0, 0), (1, 1)]), approved=approved)
    result = generator.with_weights({f"{NGRAM}took": -99}).generate("pears[77]")
    assert result.text == "They took 77 ripe pears at the market."


def test_only_the_default_model_takes_weights_for_ngrams(curt_model):
    with pytest.raises(mountain.MountainError, match="has no feature"):
        curt_model.with_weights({f"{NGRAM}loaves": 1})


def test_a_list_is_judged_only_by_weights_that_other_lists_chose():
    statistics = BLEU.table(["a b c d x", "a b c d e"], [["a b c d e"]] * 2)

    def judged(names):
        lists = [Shortlist(np.array([1.0, 0.0]), [{}, {name: 1}], statistics) for name in names]
        return minimum_risk.cross_validated(lists, BLEU, 4)

    assert (judged("aaaaaaaa") == statistics[1]).all()
    assert (judged("abcdefgh") == statistics[0]).all()
