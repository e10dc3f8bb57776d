import pytest

import mountain

QUICK = {"word_penalty": 3.0, "stack_size": 5, "distortion_limit": 0}


def test_each_fold_scores_as_if_it_were_trained_and_evaluated_alone(orders):
    result = mountain.crossval(orders, metrics=["bleu"], **QUICK)
    alone = [
        mountain.evaluate(mountain.train(orders, fold=k, **QUICK), metrics=["bleu"]).score("bleu")
        for k in range(1, 6)
    ]
    assert result.scores("bleu") == alone
    assert len(set(alone)) > 1
    assert result.mean("bleu") == pytest.approx(sum(alone) / 5)


def test_folds_can_be_tuned(orders):
    plain, tuned = (
        mountain.crossval(orders, metrics=["bleu"], tune=tune, **QUICK) for tune in (False, True)
    )
    assert tuned.mean("bleu") > plain.mean("bleu") + 10


def test_the_command_prints_each_fold_and_the_mean(mountain_command, reports, pairs_file):
    corpus = pairs_file("reports.csv", reports(20))
    status, out, _ = mountain_command("crossval", "--corpus", corpus, "--metrics", "chrf,bleu")
    assert status == 0
    rows = {line.split("  ")[0]: line.split() for line in out.splitlines()}
    assert "fold 5" in out.splitlines()[0]
    *folds, mean, _ = map(float, rows["BLEU"][1:])
    assert len(folds) == 5
    assert mean == pytest.approx(sum(folds) / 5, abs=0.01)
    assert "missing facts" in rows
    assert "tok:13a" in out


def test_a_misspelt_metric_is_refused_before_any_training(orders, monkeypatch):
    monkeypatch.delattr("mountain.tuning.cross_validation.train_corpus")
    with pytest.raises(mountain.MountainError, match="unknown metric 'blue'"):
        mountain.crossval(orders, metrics=["blue"])
