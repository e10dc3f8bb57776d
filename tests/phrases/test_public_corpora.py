"""The default model on real data, judged by checkers that share nothing with it."""

import pytest
from truth import meteo, rnnlg, wikipedia

import mountain
from mountain.corpora import references
from mountain.phrases.checking import FactChecker
from mountain.tuning.splits import inner_folds

pytestmark = pytest.mark.usefixtures("data_folder")


def test_meteo_forecasts_are_true_and_beat_the_papers_system():
    generator = mountain.train("meteo", fold=3)
    faults = [
        fault
        for pair in generator.corpus().test
        if not (result := generator.generate(pair.meaning)).fallback
        for fault in meteo.check(pair.source, result.text)
    ]
    assert len(faults) <= 2, faults
    assert mountain.evaluate(generator, metrics=["bleu"]).score("bleu") > 62


def test_dialogue_acts_keep_their_values():
    generator = mountain.train("rnnlg-hotel")
    corpus = generator.corpus()
    known = rnnlg.values_of([pair.source for pair in corpus.train])
    inputs = [pair for pair, _ in references(corpus.dev)][:200]
    faults = [
        fault
        for pair in inputs
        for fault in rnnlg.check(pair.source, generator.generate(pair.meaning).text, known=known)
    ]
    assert len(faults) <= 2, faults


def test_biographies_say_the_record_and_nothing_else():
    generator = mountain.train("wikipedia-person")
    for pair in generator.corpus().dev[:100]:
        text = generator.generate(pair.meaning).text
        name = pair.meaning.facts[0].value.partition(" (")[0]
        assert text.startswith(name) and not text.startswith(f"{name}. ")
        assert text.count("(") == text.count(")")
        assert wikipedia.check(pair.source, text) == []


def test_odd_forecasts_are_flagged_and_judged_rightly():
    generator = mountain.train("meteo")
    for source in ("[[1,-,-,-,-,-,0600]]", "[[1,-,45,-,-,-,0600]]"):
        with pytest.raises(mountain.InputError, match="fallback"):
            generator.generate(source, strict=True)
    checker = FactChecker.from_pairs(generator.corpus().train, generator.notation)
    meaning = generator.parse("[[1,_SW,26,32,40,-,0600]]")
    assert not checker.check(meaning, "sw 26-32 gusts 40 in showers").wrong
    assert checker.check(meaning, "sw 26-32-36 gusts 40").added


def test_a_phrase_that_was_pruned_is_no_model_for_others():
    """In this fold, one has the shape of another's variant."""
    generator = mountain.train(inner_folds(mountain.load_corpus("viggo"), 5, 0, 3000)[3].corpus)
    assert all(phrase.acts for phrase in generator.realiser.model.table.phrases)
