import subprocess
import sys
from decimal import Decimal

import pytest

import mountain
from mountain import Fact, Generator, InputError, Meaning, MountainError
from mountain.options import Options

INPUT = "inform(destination=Oslo;departure=07:30;price=4.50)"
PAIRS = [
    ({"city": city}, f"It rains in {city}.") for city in ("Oslo", "Rome", "Bern", "Kyiv", "Riga")
]


@pytest.fixture(scope="module")
def generator(demo_model):
    return Generator.load(demo_model)


def test_every_public_name_exists_and_importing_mountain_loads_none():
    assert all(getattr(mountain, name).__name__ == name for name in mountain.__all__)
    code = "import sys, mountain; print(*(m for m in sys.modules if m.startswith('mountain.')))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_a_line_a_mapping_and_a_meaning_are_one_input(generator):
    facts = (Fact("destination", "Oslo"), Fact("departure", "07:30"), Fact("price", "4.50"))
    mapping = {"act": "Inform", "Destination": "Oslo", "departure": "07:30", "day": None}
    mapping["price"] = Decimal("4.50")
    assert generator.parse(INPUT) == generator.parse(mapping) == Meaning(facts, "inform")
    assert generator.generate(mapping) == generator.generate(Meaning(facts, "inform"))


@pytest.mark.parametrize("bad", [None, 3, b"bye()", ["bye()"], {}, {("a",): 1}, Meaning()])
def test_what_is_not_an_input_is_refused(generator, bad):
    with pytest.raises(InputError):
        generator.generate(bad)


def test_a_mapping_that_holds_itself_is_refused(generator):
    loop = {}
    loop["self"] = loop
    with pytest.raises(InputError):
        generator.generate(loop)


def test_nbest_is_distinct_and_starts_with_the_best(generator):
    texts = [result.text for result in generator.nbest(INPUT, 4)]
    assert 1 < len(set(texts)) == len(texts) <= 4
    assert texts[0] == generator.generate(INPUT).text
    with pytest.raises(InputError, match="from 1 to"):
        generator.nbest(INPUT, 0)


def test_seeds_are_repeatable_and_consecutive_ones_differ(generator):
    texts = [generator.generate(INPUT, seed=seed).text for seed in range(20)]
    assert texts == [generator.generate(INPUT, seed=seed).text for seed in range(20)]
    assert all(this != that for this, that in zip(texts, texts[1:], strict=False))
    assert all("Oslo" in text and "07:30" in text and "4.50" in text for text in texts)


def test_strict_refuses_only_a_fallback(generator):
    assert generator.generate(INPUT, strict=True) == generator.generate(INPUT)
    assert generator.generate("inform(colour=mauve)").fallback
    with pytest.raises(InputError, match="fallback.*colour"):
        generator.generate("inform(colour=mauve)", strict=True)


def test_new_weights_leave_the_old_generator_alone(generator):
    before = dict(generator.weights)
    name = next(iter(before))
    assert generator.with_weights({name: 0.125}).weights == {**before, name: 0.125}
    assert generator.weights == before
    with pytest.raises(MountainError, match="no feature 'charm'"):
        generator.with_weights({"charm": 1})
    with pytest.raises(MountainError, match="finite"):
        generator.with_weights({name: float("nan")})


def test_examples_are_inputs_of_different_acts(generator):
    assert len({generator.parse(source).act for source in generator.examples}) == 5


def test_training_on_pairs_in_memory():
    trained = mountain.train(iter(PAIRS), fold=1)
    assert trained.generate({"city": "Lima"}).text == "It rains in Lima."
    assert [pair.text for pair in trained.corpus().test] == ["It rains in Oslo."]
    with pytest.raises(MountainError, match="item 6"):
        mountain.train([*PAIRS, ("city[Graz]", None)])


def test_plain_tokens_go_to_the_decoder_as_they_are():
    pairs = [("rain", "it rains"), ("snow", "it snows"), ("rain d1", "it rains today")]
    trained = mountain.train(pairs)
    assert trained.generate("snow").text == "it snows"
    with pytest.raises(InputError, match="plain tokens"):
        trained.generate({"weather": "rain"})


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"preset": "moses"}, "--preset must be one of default, paper"),
        ({"lm_order": 7}, "--lm-order must be a whole number from 2 to 6"),
        ({"stack_size": "9"}, "--stack-size must be a whole number"),
        ({"word_penalty": float("inf")}, "finite"),
        ({"language": "German"}, "language code"),
        ({"lm_ordr": 3}, "unknown option 'lm_ordr'; try lm_order"),
        ({"epochs": 3}, "--epochs is an option of --realiser neural only"),
        ({"preset": "paper", "realiser": "neural"}, "leave out --realiser"),
        ({"internal_language": "absent.toml"}, "cannot read absent.toml"),
        ({"internal_language": {"slots": {1, 2}}}, "--internal-language must be"),
    ],
)
def test_bad_options_are_refused_by_name(settings, cause):
    with pytest.raises(MountainError, match=cause):
        mountain.train(PAIRS, **settings)


def test_an_internal_language_is_read_from_toml(tmp_path):
    path = tmp_path / "language.toml"
    path.write_bytes(b'\xef\xbb\xbf[slots.city]\r\nkind = "silent"\r\n')
    options = Options.of(internal_language=path, language="de-CH")
    assert options == Options(
        language="de", internal_language={"slots": {"city": {"kind": "silent"}}}
    )
    path.write_bytes(b"lm_order = 3\n# Caf\xe9\n")
    with pytest.raises(MountainError, match="language.toml, line 2: this is not UTF-8"):
        Options.of(internal_language=path)
    path.write_text("[slots\n")
    with pytest.raises(MountainError, match="language.toml is not valid TOML.*line 1"):
        Options.of(internal_language=path)


def test_an_option_with_no_effect_gets_a_warning(caplog):
    mountain.train(PAIRS, distortion_limit=2)
    mountain.train(PAIRS, preset="paper", distortion_limit=2, internal_language={"slots": {}})
    assert [message.split()[0] for message in caplog.messages] == [
        "--distortion-limit",
        "--internal-language",
    ]


def test_the_paper_preset_counts_a_values_words_against_the_token_limit():
    with pytest.raises(InputError, match="limit of 1,000 tokens"):
        mountain.train(PAIRS, preset="paper").generate({"city": "x " * 1000})
