import pytest

from mountain.corpora.corpus import input_key
from mountain.training import as_corpus
from mountain.tuning import splits


@pytest.fixture
def corpus(reports):
    """Every input has a second text, far from the first and with its slots in another order."""
    pairs = reports(23)
    again = [(", ".join(source.split(", ")[::-1]), f"Again: {text}") for source, text in pairs]
    return as_corpus(pairs + again)


@pytest.mark.parametrize("seed", range(3))
def test_every_input_is_held_out_once_with_all_its_texts(corpus, seed):
    folds = splits.inner_folds(corpus, 5, seed)
    held_out = [text for fold in folds for case in fold.cases for text in case.references]
    assert sorted(held_out) == sorted(pair.text for pair in corpus.train)
    for fold in folds:
        trained = {input_key(pair.meaning) for pair in fold.corpus.train}
        assert trained.isdisjoint(input_key(case.meaning) for case in fold.cases)
        assert len(trained) + len(fold.cases) == 23


def test_a_large_corpus_needs_only_as_many_folds_as_fill_the_cap(corpus, monkeypatch):
    monkeypatch.setattr(splits, "MOST_INPUTS", 7)
    folds = splits.inner_folds(corpus, 5, 0)
    assert [(len(fold.cases), len(fold.corpus.train)) for fold in folds] == [(5, 36), (2, 42)]


def test_a_sample_keeps_the_texts_of_an_input_together(corpus):
    drawn = splits.sample(corpus, 9, 0).train
    assert len(drawn) == 10
    assert len({input_key(pair.meaning) for pair in drawn}) == 5
    assert splits.sample(corpus, 1000, 0).train == corpus.train
