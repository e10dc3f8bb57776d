import math
import os
import random
import subprocess
import sys
from dataclasses import replace
from itertools import permutations, product

import pytest
from shop_corpus import shop, shop_pairs

import mountain
from mountain.language.source import to_source
from mountain.phrases.consensus import consensus
from mountain.phrases.decoder import Search
from mountain.phrases.hypotheses import Step
from mountain.phrases.phrase import STOP
from mountain.phrases.rescoring import rescore
from mountain.phrases.scoring import Scorer


def sentences_of(units, table):
    """Each way to say these units in this order as one sentence: spliced, or as an example."""
    offers = [
        [*table.of(u.key, u.value), *(table.of(u.key, None) if u.copies else ())] for u in units
    ]
    for *phrases, stop in product(*offers, table.of(STOP, None)):
        if [phrase.opens for phrase in phrases] == [True] + [False] * (len(units) - 1):
            yield [Step(*each) for each in zip((*phrases, stop), (*units, units[-1]), strict=True)]


def every_derivation(units, table):
    """The plain decoder: every order, every cut into sentences, and every phrase."""
    examples = {passage.phrases: passage for passage in table.passages}

    def spliced(rest):
        if not rest:
            yield []
        for end in range(1, len(rest) + 1):
            for first, others in product(
                sentences_of(rest[:end], table), list(spliced(rest[end:]))
            ):
                yield [first, *others]

    def ways(steps):
        passage = examples.get(tuple(step.phrase for step in steps))
        return [steps, *([[step._replace(passage=passage) for step in steps]] if passage else [])]

    for order in permutations(units):
        for sentences in spliced(order):
            yield from (sum(chosen, []) for chosen in product(*map(ways, sentences)))
            yield from ways(sum(sentences, []))[1:]


def refers_back(steps):
    """Whether each phrase that refers to a fact comes after it."""
    slots = [step.unit.slot for step in steps]
    return all(
        set(step.phrase.refers_to).intersection(slots) <= set(slots[:at])
        for at, step in enumerate(steps)
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_search_without_pruning_finds_what_exhaustive_search_does(shops, seed):
    rng, model = random.Random(seed), shops.realiser.model
    weights = {name: rng.uniform(-2, 2) for name in shops.weights} | {"consensus": 0}
    scorer = Scorer(model, weights, "en")
    source = to_source(shops.parse(dict(list(shop(rng).items())[:3])), model.settings, "en")
    scored = (
        rescore(steps, source, scorer)
        for steps in every_derivation(source.units, model.table)
        if refers_back(steps)
    )
    best = max(sum(weights[n] * v for n, v in s.features.items()) for s in scored if s.risk <= 0.5)
    assert Search(scorer, source, 0.5).run(10_000, False)[0].score == pytest.approx(best)


def test_the_rescorer_agrees_with_the_search_on_scores_and_risks(demo_model):
    generator = mountain.Generator.load(demo_model)
    rng, pairs = random.Random(0), generator.corpus().train
    for _ in range(60):
        meaning = rng.choice(pairs).meaning
        facts = {f.slot: f for f in (*rng.choice(pairs).meaning.facts[:1], *meaning.facts)}
        for result in generator.nbest(mountain.Meaning(tuple(facts.values()), meaning.act), 3):
            weighted = sum(generator.weights[n] * v for n, v in result.features.items())
            reasons = [reason.risk for source in result.sources for reason in source.reasons]
            assert result.score == pytest.approx(weighted)
            assert max(reasons, default=0) - 0.01 <= result.risk <= sum(reasons) + 0.1


def test_nbest_lists_are_distinct_sorted_and_start_with_the_one_best(shops):
    rng = random.Random(2)
    for _ in range(10):
        facts = shop(rng)
        results = shops.nbest(facts, 50)
        assert results[0] == shops.generate(facts)
        assert len({result.text for result in results}) == len(results)
        assert [r.score for r in results] == sorted((r.score for r in results), reverse=True)
        for result in results:
            weighted = sum(shops.weights[name] * value for name, value in result.features.items())
            assert result.score == pytest.approx(weighted)


def test_a_text_does_not_depend_on_what_was_generated_before(demo_model):
    warm = mountain.Generator.load(demo_model)
    for pair in warm.corpus().train[::3]:
        for line in (pair.source.replace("e;", "e train;"), pair.source):
            assert warm.generate(line) == warm.with_weights({}).generate(line)


def test_a_silent_slot_weighs_on_the_choice_of_words_without_forbidding_any():
    rng, pairs = random.Random(0), []
    for index in range(200):
        desk = rng.choice("AB")
        verb = "lies" if rng.random() < (0.75 if desk == "A" else 0.25) else "sits"
        pairs.append(({"desk": desk, "town": f"T{index}x"}, f"It {verb} in T{index}x."))
    generator = mountain.train(pairs, internal_language={"slots": {"desk": {"kind": "silent"}}})
    for desk, verbs in [("A", ["lies", "sits"]), ("B", ["sits", "lies"])]:
        results = generator.nbest({"desk": desk, "town": "Rye"}, 2)
        assert [result.text.split()[1] for result in results] == verbs
        assert results[0].features["choice"] - results[1].features["choice"] == pytest.approx(
            math.log(3), abs=0.5
        )


def test_consensus_is_the_log_of_the_bleu_that_a_text_can_expect():
    rates = dict.fromkeys(["a", "b", "c", "d", "a b", "b c", "c d", "a b c", "b c d", "a b c d"], 1)
    scores = [
        consensus([(text.split(), rates)], 4) for text in ("a b c d", "a b c", "a b c x", "x")
    ]
    assert scores[0] == pytest.approx(0) and scores == sorted(scores, reverse=True)


def test_the_order_of_the_rows_does_not_change_the_texts(shops):
    pairs, rng = shop_pairs(0), random.Random(3)
    shuffled = mountain.train(rng.sample(pairs, len(pairs)))
    for facts in (shop(rng) for _ in range(30)):
        assert list(map(str, shuffled.nbest(facts, 5))) == list(map(str, shops.nbest(facts, 5)))


def test_training_gives_the_same_files_under_any_hash_seed(tmp_path):
    for seed in ("1", "2"):
        script = f"import mountain; mountain.train('demo').save({str(tmp_path / seed)!r})"
        subprocess.run(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}, check=True
        )
    for file in (tmp_path / "1").iterdir():
        assert file.read_bytes() == (tmp_path / "2" / file.name).read_bytes(), file.name
    assert mountain.Generator.load(tmp_path / "1").generate("greet()").warnings == ()


def test_an_input_gets_the_same_texts_whatever_came_before_it(demo_model):
    generator, rng = mountain.Generator.load(demo_model), random.Random(0)
    values = ["1", "0", "2", "40", "Ely", "the Arrow", "today", "£4", "07:30", "yes", "no"]
    for pair in rng.sample(generator.corpus().train, 25):
        for _ in range(6):
            facts = [
                replace(fact, value=rng.choice(values)) if rng.random() < 0.4 else fact
                for fact in pair.meaning.facts
            ]
            meaning = replace(pair.meaning, facts=tuple(facts))
            assert generator.nbest(meaning, 2) == generator.with_weights({}).nbest(meaning, 2)


def test_whole_sentences_alone_are_searched_where_they_are_plenty():
    openings = [f"{a} {b}" for a in ("Try", "Visit", "See", "Enjoy") for b in ("lovely", "old")]
    leads = ("in", "near", "by", "at", "outside", "within")
    ends = ("today", "soon", "tomorrow", "sometime")
    wordings = [f"{a} {{}} {b} {{}} {c}." for a in openings for b in leads for c in ends]

    def splices(count):
        pairs = [
            ({"name": f"Mill{n}", "town": f"Town{n}"}, wording.format(f"Mill{n}", f"Town{n}"))
            for n, wording in enumerate(wordings[:count])
        ]
        eager = mountain.train(pairs).with_weights({"splice": 50})
        return eager.generate({"name": "Oak", "town": "Rye"}).features["splice"]

    assert (splices(24), splices(96)) == (1, 0)
