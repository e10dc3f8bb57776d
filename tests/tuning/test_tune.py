from dataclasses import replace

import numpy as np
import pytest

import mountain
from mountain.evaluation.metrics import metric_named
from mountain.phrases.features import GUARDS
from mountain.training import as_corpus
from mountain.tuning import tuner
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
    pairs = [(source, text.replace(" in all", "")) for source, text in reports(20)]
    generator = mountain.train(pairs)
    tuning = mountain.tune(generator)
    assert tuning.gain.before == pytest.approx(100)
    assert tuning.generator is generator
    assert "Kept the old weights" in str(tuning)


def test_the_default_model_recovers_from_bad_weights_and_keeps_its_guards(reports):
    pairs = reports(90)
    wordy = mountain.train(pairs[:60]).with_weights({"words": 1.5, "consensus": 0})
    tuning = mountain.tune(wordy)
    assert tuning.kept
    assert bleu(tuning.generator, pairs[60:]) > bleu(wordy, pairs[60:]) + 3
    assert all(tuning.weights[name] == wordy.weights[name] for name in GUARDS)


@pytest.mark.parametrize(("low", "kept"), [(-0.1, False), (0.1, True)])
def test_the_default_model_changes_dense_weights_only_for_a_clear_gain(
    reports, monkeypatch, low, kept
):
    gain = Gain(before=0, after=1, low=low, high=2, changed_inputs=9)
    monkeypatch.setattr(tuner, "_choose", lambda decoder, old, *rest: (old / 2, gain))
    monkeypatch.setattr(tuner, "_tune_ngrams", lambda old, dense, *rest: dense)
    assert mountain.tune(mountain.train(reports(10))).kept == kept


def test_weights_are_judged_only_by_inputs_that_did_not_choose_them(curt_model, monkeypatch):
    fit, decode = tuner._fitted, tuner._Decoder.runs
    owners, choosers, judges = {}, {}, {}

    def fit_spy(folds, *arguments):
        weights = fit(folds, *arguments).copy()
        choosers[id(weights)] = {owners[fold.runs[0]] for fold in folds}
        return weights

    def decode_spy(*arguments):
        runs = decode(*arguments)
        for number, run in enumerate(runs):
            owners[run] = judges[id(run.weights)] = number
        return runs

    monkeypatch.setattr(tuner, "_fitted", fit_spy)
    monkeypatch.setattr(tuner._Decoder, "runs", decode_spy)
    mountain.tune(curt_model)
    assert len(choosers) >= tuner.FOLDS
    for weights, folds in choosers.items():
        assert folds == set(range(tuner.FOLDS)) - {judges[weights]}


@pytest.mark.parametrize("sizes", [[2], [3], [230], [6, 6, 6, 6, 5]])
def test_each_input_is_in_one_fold(sizes):
    parts = [(model, [(model, n) for n in range(size)]) for model, size in enumerate(sizes)]
    folds = tuner._batches(parts, metric_named("bleu"))
    dealt = [(batch.model, case) for fold in folds for batch in fold for case in batch.cases]
    assert dealt == [(model, case) for model, cases in parts for case in cases]
    assert len(folds) == min(sum(sizes), tuner.FOLDS)


def test_weights_that_lose_are_not_kept(orders, monkeypatch):
    monkeypatch.setitem(tuner.OPTIMISERS, "mert", lambda objective, prior, rng: -prior)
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


@pytest.mark.parametrize(
    ("changes", "likely"),
    [([1] * 4, False), ([1] * 13 + [-1] * 7, True), ([1] * 11 + [-1] * 10, False)],
)
def test_a_gain_is_likely_if_it_outweighs_the_worst_loss(changes, likely):
    after = np.array(changes, float)[:, None]
    assert Gain.between(lambda summed: summed[..., 0], 0 * after, after).is_likely == likely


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
        (slice(0, 0), "has no pairs"),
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
    "step", ["mountain.tuning.tuner._score", "mountain.generator.shutil.copyfile"]
)
def test_an_interrupted_run_leaves_the_old_model_whole(mountain_command, folder, monkeypatch, step):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    before = files_of(folder)
    monkeypatch.setattr(step, interrupt)
    assert mountain_command("tune", "--model", folder).status == 130
    assert files_of(folder) == before
    assert [path.name for path in folder.parent.iterdir()] == ["model"]
