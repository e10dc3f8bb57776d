import itertools

import pytest

torch = pytest.importorskip("torch", reason="needs the extra `neural`")

from mountain.baselines.beam_search import beam_search  # noqa: E402
from mountain.baselines.fitting import Example, average, fit  # noqa: E402
from mountain.baselines.network import Network  # noqa: E402
from mountain.baselines.vocabulary import BOUNDARY, UNKNOWN, Vocabulary  # noqa: E402

SOURCE = ((3, 0), (4, 5))
WORDS = (3, 4, 5)


def random_network(seed):
    torch.manual_seed(seed)
    return Network(6, 6, 8).eval()


def log_probabilities(network, words):
    encoding, state = network.encode(torch.tensor([SOURCE]))
    logits, _ = network.decode(torch.tensor([(BOUNDARY, *words)]), encoding, state)
    return logits[0].log_softmax(dim=1).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_a_wide_beam_equals_exhaustive_search(seed):
    network = random_network(seed)
    expected = {}
    for words in itertools.chain(*(itertools.product(WORDS, repeat=n) for n in (1, 2, 3))):
        steps = zip(log_probabilities(network, words), (*words, BOUNDARY), strict=True)
        expected[words] = sum(step[word] for step, word in steps) / (len(words) + 1)
    found = beam_search(network, SOURCE, width=500, longest=4)
    assert {each.words: each.score for each in found} == pytest.approx(expected, abs=1e-5)
    assert found[0].words == max(expected, key=expected.get)


@pytest.mark.parametrize("seed", range(3))
def test_a_beam_of_one_is_greedy(seed):
    network, words = random_network(seed), ()
    while len(words) < 6:
        step = log_probabilities(network, words)[-1]
        word = max((*WORDS, BOUNDARY) if words else WORDS, key=step.__getitem__)
        if word == BOUNDARY:
            break
        words += (word,)
    assert [each.words for each in beam_search(network, SOURCE, width=1, longest=6)] == [words]


def test_barred_words_are_never_written():
    found = beam_search(random_network(0), SOURCE, width=3, longest=5, barred=(3, 5))
    assert {word for each in found for word in each.words} == {4}
    assert beam_search(random_network(0), SOURCE, 3, 5, barred=WORDS)[0].words == ()


def test_padding_changes_no_prediction():
    network = random_network(0)
    encoding, state = network.encode(torch.tensor([(*SOURCE, (0, 0)), ((5, 0), *SOURCE)]))
    logits, _ = network.decode(torch.tensor(2 * [(BOUNDARY, 3)]), encoding, state)
    alone = torch.tensor(log_probabilities(network, (3,)))
    assert torch.allclose(logits[0].log_softmax(dim=1), alone, atol=1e-6)


def test_the_average_is_the_mean_of_every_parameter():
    first, second = random_network(0), random_network(1)
    networks = average([first, second]), first, second
    for mean, one, other in zip(*(each.parameters() for each in networks), strict=True):
        assert torch.allclose(mean, (one + other) / 2)


def test_training_stops_early_when_the_development_loss_rises():
    fitted = fit(random_network(0), [Example(SOURCE, (3,))], [Example(SOURCE, (4,))], 5000, 0)
    assert fitted.epochs < 600
    assert fitted.best.loss < fitted.averaged.loss


def test_the_cap_keeps_the_frequent_words_and_every_placeholder():
    vocabulary = Vocabulary.most_frequent(["a", "b", "b", "c", "c", "c", "{slot}"], size=2)
    assert set(vocabulary.tokens) == {"b", "c", "{slot}"}
    assert vocabulary.encode(["a"]) == (UNKNOWN,)
