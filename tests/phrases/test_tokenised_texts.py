"""Corpora whose texts were cut into tokens."""

from filled_corpus import filled

import mountain


def test_a_contraction_that_was_cut_in_two_is_written_as_one_word():
    generator = mountain.train(filled("i 'm sorry , {name} does n't open in {town} ."))
    result = generator.generate({"name": "Oak", "town": "Rye"})
    assert result.text == "I'm sorry, Oak doesn't open in Rye."
