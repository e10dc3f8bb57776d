from dataclasses import replace

import numpy as np
import pytest

import mountain
from mountain.evaluation.metrics import metric_named
from mountain.training import as_corpus
from mountain.tuning import decoding, tuner
from mountain.tuning.gain import Gain


def bleu(generator, pairs):
    texts = [generator.generate(source).text for source, _ in pairs]
    return metric_named("bleu").corpus_score(texts, [[text] for _, text in pairs])


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(curt_model, tmp_path):
    curt_model.save(tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("metric", "optimiser"), [("bleu", "mert"), ("bleu", "pro"), ("chrF", "MERT")]
)
def test_tuning_mends_bad_weights_on_pairs_that_it_never_saw(curt_model, orders, metric, optimiser):
    tuning = mountain.tune(curt_model, metric=metric, optimiser=optimiser)
    assert tuning.kept
    assert tuning.metric.lower() == metric.lower()
    assert 0 < tuning.gain.low < tuning.gain.size < tuning.gain.high
    assert bleu(tuning.generator, orders[30:]) > bleu(curt_model, orders[30:]) + 10
    assert curt_model.weights["word_penalty"] == 3


def test_a_model_that_cannot_do_better_keeps_its_weights(reports):
    pairs = [(source, text.replace(" us a good", "")) for source, text in reports(20)]
    generator = mountain.train(pairs)
    tuning = mountain.tune(generator)
    assert tuning.gain.before == pytest.approx(100)
    assert tuning.generator is generator
    assert "Kept the old weights" in str(tuning)


def test_weights_are_judged_only_by_inputs_that_did_not_choose_them(curt_model, monkeypatch):
    """Every input that was decoded under some weights before they were final helped choose them."""
    calls = {"nbest_lists": [], "statistics": []}
    for name, log in calls.items():
        real = getattr(decoding.Batch, name)

        def spy(batch, weights, real=real, log=log):
            log.append((frozenset(batch.cases), tuple(weights.values())))
            return real(batch, weights)

        monkeypatch.setattr(decoding.Batch, name, spy)
    # Each half's first answer is also its last, so its pools show whose weights they are.
    answers = {}

    def stubborn(objective, start, prior, rng):
        return answers.setdefault(rng, prior + rng.standard_normal(len(prior)))

    monkeypatch.setitem(tuner.OPTIMISERS, "mert", stubborn)
    monkeypatch.setattr(tuner.Pool, "merged", lambda old, new: old)
    mountain.tune(curt_model)

    def inputs(name, weights):
        return {case for cases, used in calls[name] if used == weights for case in cases}

    chosen = {used for _, used in calls["nbest_lists"]} - {tuple(curt_model.weights.values())}
    assert len(chosen) == 2
    for weights in chosen:
        assert len(inputs("nbest_lists", weights)) == len(inputs("statistics", weights)) == 15
        assert inputs("nbest_lists", weights).isdisjoint(inputs("statistics", weights))


def test_weights_that_lose_are_not_kept(orders, monkeypatch):
    monkeypatch.setitem(tuner.OPTIMISERS, "mert", lambda objective, start, prior, rng: -prior)
    generator = mountain.train(orders[:30], stack_size=5)
    tuning = mountain.tune(generator)
    assert tuning.gain.size < 0
    assert not tuning.kept
    assert tuning.generator.weights == generator.weights != tuning.weights


@pytest.mark.parametrize(
    ("changes", "clear"),
    [([1] * 4, False), ([1] * 8, True), ([1, -1] * 10 + [1], False), ([0] * 20, False)],
)
def test_a_gain_is_clear_only_beyond_noise(changes, clear):
    after = np.array(changes, float)[:, None]
    assert Gain.between(lambda summed: summed[..., 0], 0 * after, after).is_clear == clear


def test_the_command_saves_the_weights_that_it_says_it_kept(mountain_command, folder, curt_model):
    status, out, err = mountain_command("tune", "--model", folder)
    assert (status, err) == (0, "")
    assert "30 training inputs in inner folds" in out
    assert all(word in out for word in ("before", "after", "interval", "Kept the new weights"))
    tuned = mountain.Generator.load(folder)
    assert tuned.weights["word_penalty"] < 3
    assert len(tuned.corpus().train) == 30


def test_a_corpus_with_development_pairs_is_tuned_on_them(orders):
    corpus = as_corpus(orders)
    corpus = replace(corpus, train=corpus.train[:24], dev=corpus.train[24:])
    assert mountain.tune(mountain.train(corpus, stack_size=5)).held_out == "12 development inputs"


def test_training_pairs_are_left_out_of_the_development_data(
    mountain_command, folder, orders, pairs_file
):
    shouted = [(source, text.upper()) for source, text in orders[:4]]
    dev = pairs_file("dev.csv", shouted + orders[30:])
    status, out, err = mountain_command("tune", "--model", folder, "--dev", dev)
    assert status == 0
    assert "overlaps the training pairs: leaving out 4 of its 10 pairs" in err
    assert "6 development inputs" in out


def test_test_pairs_never_tune(orders):
    generator = mountain.train(orders, fold=1)
    with pytest.raises(mountain.MountainError, match="overlaps the test pairs entirely"):
        mountain.tune(generator, generator.corpus().test)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (slice(0, 0), "is empty"),
        (slice(0, 9), "overlaps the training pairs entirely"),
        (slice(30, 31), "only one input"),
    ],
)
def test_unusable_development_data_gets_one_line(
    mountain_command, folder, orders, pairs_file, rows, message
):
    before = files_of(folder)
    dev = pairs_file("dev.csv", orders[rows])
    status, out, err = mountain_command("tune", "--model", folder, "--dev", dev)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
    assert "development data" in err
    assert message in err
    assert files_of(folder) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"dev": []}, "development data is empty"),
        ({"metric": "wer"}, "--metric must be bleu or chrf"),
        ({"optimiser": "mira"}, "--optimiser must be mert or pro"),
        ({"seed": -1}, "--seed"),
        ({"jobs": 0}, "--jobs"),
        ({"jobs": 2, "scheduler": "tcp://127.0.0.1:8786"}, "not both"),
    ],
)
def test_a_mistaken_argument_is_named(curt_model, arguments, message):
    with pytest.raises(mountain.MountainError, match=message):
        mountain.tune(curt_model, **arguments)


def test_too_few_pairs_for_inner_folds(orders):
    with pytest.raises(mountain.MountainError, match="need 5 distinct training inputs"):
        mountain.tune(mountain.train(orders[:3]))


@pytest.mark.parametrize(
    "step", ["mountain.tuning.tuner._judge", "mountain.generator.shutil.copyfile"]
)
def test_an_interrupted_run_leaves_the_old_model_whole(mountain_command, folder, monkeypatch, step):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    before = files_of(folder)
    monkeypatch.setattr(step, interrupt)
    assert mountain_command("tune", "--model", folder).status == 130
    assert files_of(folder) == before
    assert [path.name for path in folder.parent.iterdir()] == ["model"]
