import random
import tomllib

import pytest
from shop_corpus import shop_pairs

import mountain
from mountain.corpora import notation_named
from mountain.language.comparisons import Comparer, numbers_in
from mountain.language.inference import infer_settings
from mountain.language.settings import Settings
from mountain.meaning import Fact
from mountain.options import Options
from mountain.values.searching import fold, occurrences


def inferred(pairs):
    return infer_settings(mountain.train(pairs).corpus(), Options())


def test_each_slot_is_recognised_for_what_it_is():
    rng = random.Random(0)
    pairs = []
    for index in range(30):
        low, tags = rng.randint(1, 40), rng.sample(["red", "new", "big", "dry"], 2)
        size, open_now = rng.choice([("s", "small"), ("l", "large")]), rng.random() < 0.5
        facts = {"row_id": f"r{index}", "low": low, "high": low + 50, "size": size[0]}
        facts |= {"tags": ", ".join(tags), "open": open_now}
        text = f"A {size[1]} one, {tags[0]} and {tags[1]}, costs {low}-{low + 50}"
        pairs.append((facts, text + (" and is open." if open_now else " and is shut.")))
    table = inferred(pairs)
    kinds = {name: slot["kind"] for name, slot in table["slots"].items()}
    assert kinds == dict.fromkeys(("low", "high", "tags"), "copied") | {
        "row_id": "silent",
        "size": "paraphrased",
        "open": "paraphrased",
    }
    assert table["joined"] == [["low", "-", "high"]]
    facts = {"row_id": "x", "low": 1, "high": 2, "size": "l", "tags": "old, wet", "open": False}
    text = mountain.train(pairs).generate(facts).text
    assert text == "A large one, old and wet, costs 1-2 and is shut."


def test_the_stored_file_trains_the_same_model(shops, tmp_path):
    shops.save(tmp_path / "first")
    stored = tomllib.loads((tmp_path / "first" / "internal-language.toml").read_text())
    mountain.train(shop_pairs(0), internal_language=stored).save(tmp_path / "second")
    for name in ("phrase-table.json", "contexts.json", "internal-language.toml"):
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()


def test_a_user_can_silence_a_slot_and_word_another():
    slots = {"code": {"kind": "silent"}, "staff": {"wording": "its staff is {value} strong."}}
    generator = mountain.train(shop_pairs(0), internal_language={"slots": slots})
    result = generator.generate({"name": "Oak", "parking": "no", "code": "Z9", "staff": "4"})
    assert (result.text, result.warnings) == ("Oak has no parking. Its staff is 4 strong.", ())


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"oder": "input"}, "unknown setting oder; try order"),
        ({"lm_order": 9}, "lm_order must be a whole number from 2 to 6"),
        ({"slots": {"town": {"kind": "said"}}}, 'slots.town.kind must be "copied" or'),
        ({"slots": {"town": {"scale": "circular"}}}, "needs `points`"),
        ({"slots": {"town": {"wording": "here"}}}, "holds {value} once"),
        ({"slots": {"Towns": {"kind": "silent"}}}, "did you mean 'town'"),
        ({"slots": ["town"]}, "slots must be a table"),
        ({"fallbacks": [["(", "{value}"]]}, "regular expression"),
    ],
)
def test_a_bad_setting_is_named(table, message):
    with pytest.raises(mountain.MountainError) as error:
        mountain.train(shop_pairs(0, size=10), internal_language=table)
    assert message in str(error.value)


def test_a_bad_setting_in_a_file_is_told_by_its_line(tmp_path):
    path = tmp_path / "language.toml"
    path.write_text('[slots.town]\nkind = "copied"\n\n[slots.staff]\n# kind\nkind = 3\n')
    with pytest.raises(mountain.MountainError, match="language.toml, line 6: .*slots.staff.kind"):
        mountain.train(shop_pairs(0, size=10), internal_language=path)


@pytest.mark.parametrize(
    ("before", "after", "ways"),
    [
        ("N", "NE", ["clockwise"]),
        ("NNW", "NNE", ["clockwise"]),
        ("N", "W-NW", ["anticlockwise"]),
        ("S-SW", "SSW", ["same"]),
        ("N", "S", []),
        ("VAR", "S", []),
    ],
)
def test_a_circular_slot_turns_the_short_way_round(before, after, ways):
    comparer = Comparer(Settings.from_table(notation_named("meteo").declarations), "en")
    comparer.step([Fact("direction", before)])
    assert [change.way for change in comparer.step([Fact("direction", after)]).values()] == ways


@pytest.mark.parametrize(
    ("value", "text", "found"),
    [("5", "15 or 5.5 or 7:5", 0), ("5", "5, then 5kg.", 2), ("Mill", "Miller's mill", 1)],
)
def test_a_value_is_not_found_inside_another_word_or_number(value, text, found):
    assert len(occurrences(fold(value), fold(text))) == found


def test_numbers_are_read_as_people_group_them():
    assert numbers_in("£1,200.5 or 1 200, 1,9 and −3 to 10-15") == [1200.5, 1200, 1.9, -3, 10, 15]


def test_the_report_names_thin_facts_and_texts_that_drop_one(tmp_path):
    rows = [f"name[N{i}], town[T{i}]\tN{i} is in T{i}." for i in range(6)]
    rows += ["name[Oak], town[Rye]\tOak is here.", "name[Yew], lift[yes]\tYew has a lift."]
    (tmp_path / "pairs.tsv").write_text("\n".join(["mr\tref", *rows]))
    report = "\n".join(mountain.train(tmp_path / "pairs.tsv").report)
    assert "line 8: town[Rye]" in report
    assert "Fewer than 3 usable examples: lift[yes] (1)." in report
    assert "Copied: name, town." in report


def test_evaluate_does_not_miss_a_slot_that_the_user_made_silent():
    pairs = [({**facts, "code": f"Z{i}"}, text) for i, (facts, text) in enumerate(shop_pairs(0))]
    slots = {"code": {"kind": "silent"}}
    generator = mountain.train(pairs[10:], internal_language={"slots": slots})
    assert mountain.evaluate(generator, pairs[:10], metrics=["bleu"]).score("missing") == 0
