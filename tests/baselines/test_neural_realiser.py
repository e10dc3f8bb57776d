import itertools
import sys
from pathlib import Path

import pytest

import mountain
from mountain import Generator, InputError, ModelError, MountainError
from mountain.baselines import neural

pytest.importorskip("torch", reason="needs the extra `neural`")

FIXTURES = Path(__file__).parent / "fixtures"
SMALL = {"realiser": "neural", "hidden_size": 32}
WOMAN = {
    "Name_ID": "Žofia O'Neil",
    "place of birth": "東京",
    "occupation": "Architect",
    "sex or gender": "female",
}
WOMAN_TEXT = "Žofia O'Neil is an Architect. She was born in 東京."
PAIRS = [
    (f"name[{name}], dogs[{dogs}]", f"{name} {verb} dogs.")
    for name, (dogs, verb) in itertools.product(
        (f"Inn {number}" for number in range(30)), [("yes", "welcomes"), ("no", "bans")]
    )
]


@pytest.fixture(scope="module")
def inns():
    return mountain.train(PAIRS, epochs=60, **SMALL)


def test_it_copies_an_unseen_name_and_words_a_paraphrased_value(inns):
    assert inns.generate("dogs[no], name[eBay {name} & Co]").text == "eBay {name} & Co bans dogs."
    result = inns.generate("name[Zizzi], dogs[yes]", strict=True)
    assert (result.text, result.warnings) == ("Zizzi welcomes dogs.", ())


def test_development_pairs_are_held_out_where_the_corpus_has_none(inns):
    assert "over 54 examples" in inns.report[1]
    assert "Loss on 6 held-out examples" in inns.report[2]


@pytest.mark.parametrize(
    ("facts", "unseen"), [("dogs[maybe]", "dogs = maybe"), ("dogs[no], pool[heated]", "pool")]
)
def test_what_it_never_saw_is_reported(inns, facts, unseen):
    result = inns.generate(f"name[Zizzi], {facts}")
    assert result.fallback
    assert result.warnings[0] == f"the network never saw {unseen}"
    with pytest.raises(InputError):
        inns.generate(f"name[Zizzi], {facts}", strict=True)


def test_a_saved_model_gives_the_same_distinct_texts(inns, tmp_path):
    inns.save(tmp_path / "model")
    results = Generator.load(tmp_path / "model").nbest(PAIRS[0][0], 5)
    assert results == inns.nbest(PAIRS[0][0], 5)
    assert results[0] == inns.generate(PAIRS[0][0])
    assert len({result.text for result in results}) == len(results) > 1


def test_the_seed_alone_decides_the_weights(tmp_path):
    def weights(seed):
        mountain.train(PAIRS[:3], epochs=3, seed=seed, **SMALL).save(tmp_path / "model")
        return (tmp_path / "model" / "network.safetensors").read_bytes()

    assert weights(1) == weights(1) != weights(2)


def test_a_record_is_planned_realised_and_given_its_pronouns(people_corpus):
    assert mountain.train(people_corpus, epochs=80, **SMALL).generate(WOMAN).text == WOMAN_TEXT


def test_plain_tokens_are_a_source_too():
    generator = mountain.train([("one", "un"), ("two", "deux")], epochs=120, **SMALL)
    assert [generator.generate(word).text for word in ("one", "two")] == ["Un.", "Deux."]


def test_options_that_cannot_work_are_refused(people_corpus):
    with pytest.raises(MountainError, match="only to Wikipedia records"):
        mountain.train(PAIRS, cutoff=2, **SMALL)
    with pytest.raises(MountainError, match="3 or more values"):
        mountain.train(people_corpus, cutoff=3, **SMALL)
    with pytest.raises(MountainError, match="longer than 250 words"):
        mountain.train([("a[b]", "word " * 300)], **SMALL)


@pytest.mark.parametrize(
    ("name", "content"),
    [("network.safetensors", "x"), ("network.json", "[]"), ("network.json", "{")],
)
def test_damaged_files_are_a_model_error(inns, tmp_path, name, content):
    inns.realiser.save(tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(ModelError, match="damaged"):
        neural.load(tmp_path, inns.notation, inns.options)


def test_without_the_extra_it_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MountainError, match=r'pip install ".\[neural\]"'):
        mountain.train(PAIRS, realiser="neural")


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [
        ("neural-planned", WOMAN, WOMAN_TEXT),
        ("neural-whole", "name[Zizzi], dogs[no]", "Zizzi bans dogs."),
    ],
)
def test_a_model_of_format_1_still_loads(name, source, text):
    assert Generator.load(FIXTURES / name).generate(source).text == text
