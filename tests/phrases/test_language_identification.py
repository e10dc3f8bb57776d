"""The language of a corpus that is trained on without naming one."""

import pytest
from filled_corpus import filled, rows_with

import mountain

SPANISH = filled("{name} tendrá cielo despejado y una máxima de {staff} grados.")


def test_texts_that_are_not_english_are_spared_its_rules():
    generator = mountain.train(SPANISH)
    assert generator.options.language == "es"
    assert not generator.generate({"name": "Oak", "staff": 1}).text.endswith(" 1 grad.")


def test_a_warning_names_the_language_and_the_option_that_sets_it(caplog):
    mountain.train(SPANISH)
    assert "'es'" in caplog.text and "--language" in caplog.text


@pytest.mark.parametrize("language", ["gl", "en"])
def test_a_language_that_is_given_stands(language, caplog):
    assert mountain.train(SPANISH, language=language).options.language == language
    assert "--language" not in caplog.text


def test_a_saved_model_keeps_the_language_that_was_found(tmp_path):
    mountain.train(SPANISH).save(tmp_path / "model")
    generator = mountain.Generator.load(tmp_path / "model")
    assert generator.options.language == "es"
    assert generator.generate({"name": "Oak", "staff": 9}).text.endswith("máxima de 9 grados.")


@pytest.mark.parametrize(
    ("pattern", "dishes"),
    [
        ("{name} has the {dish}.", ["pâté en croûte", "crème brûlée", "soufflé glacé"]),
        ("{name}: buffet, terrace, {dish}.", ["omelette", "mousse", "vinaigrette"]),
    ],
)
def test_english_stays_english_though_it_borrows_words_or_is_terse(pattern, dishes, caplog):
    assert mountain.train(filled(pattern, rows=rows_with(dish=dishes))).options.language == "en"
    assert "--language" not in caplog.text
