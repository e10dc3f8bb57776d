import random

import pytest

from mountain import Fact, Meaning, Pair
from mountain.baselines import words
from mountain.baselines.delexicalisation import (
    delexicalise,
    entries,
    numbered_entries,
    uncopied_slots,
)
from mountain.baselines.people import with_pronouns
from mountain.baselines.relexicalisation import relexicalise, unsaid
from mountain.baselines.token_sentences import entries_to_plan, reference_plan
from mountain.text.words import bare, is_glued

PLAYER = Meaning(
    (
        Fact("Name_ID", "Ada Quill"),
        Fact("given name", "Ada"),
        Fact("sex or gender", "female"),
        Fact("country", "Ruritania"),
        Fact("team", "Ruritania Rovers F.C.", (Fact("matches", "15"), Fact("goals", "5"))),
        Fact("team", "Zenda United"),
    )
)
TEXT = (
    "Ada Quill is from ruritania.\n"
    "She likes tea.\n"
    "For Ruritania Rovers F.C. she scored 5 goals in 15 matches.\n"
    "Ada then left."
)
UNCOPIED = frozenset({"sex or gender"})


def test_qualifiers_join_their_parent_and_the_longest_value_wins():
    assert reference_plan(Pair(PLAYER, TEXT), UNCOPIED) == [
        ("{Name_ID}", "{country}"),
        ("{team}", "{team|goals}", "{team|matches}"),
        ("{Name_ID}",),
    ]


@pytest.mark.parametrize(("cutoff", "lengths"), [(1, [2, 3, 1]), (2, [2, 3]), (3, [3]), (4, [])])
def test_the_cutoff_drops_sentences_with_fewer_values(cutoff, lengths):
    assert list(map(len, reference_plan(Pair(PLAYER, TEXT), UNCOPIED, cutoff))) == lengths


def test_slots_that_no_text_spells_out_and_parts_of_the_name_are_not_planned():
    assert uncopied_slots([Pair(PLAYER, TEXT)]) == UNCOPIED
    planned = [entry.fact.value for entry in entries_to_plan(PLAYER, UNCOPIED)]
    assert planned == ["Ada Quill", "Ruritania", "Ruritania Rovers F.C.", "15", "5", "Zenda United"]


def test_equal_values_go_to_their_slots_in_order():
    facts = [("low", "10", 1), ("high", "14", 1), ("low", "14", 2), ("high", "18", 2)]
    meaning = Meaning(tuple(Fact(slot, value, group=group) for slot, value, group in facts))
    (sentence,) = delexicalise(["10-14 rising 14-18"], numbered_entries(meaning))
    assert sentence.tokens == ("{low@1#1}", "{high@1#1}", "{low@2#1}", "{high@2#1}")


def test_splitting_loses_nothing_and_makes_no_placeholder():
    chance = random.Random(0)
    parts = ["a", "B7", " ", " ", "{", "}", "{x}", "<end>", "'", "’s", "3.5", "東京", "é", "-", "|"]
    for _ in range(500):
        text = " ".join("".join(chance.choices(parts, k=8)).split())
        tokens = words.split(text)
        assert "".join(bare(t) if is_glued(t) else f" {t}" for t in tokens).strip() == text
        assert not any(map(words.is_placeholder, tokens))


def test_relexicalising_undoes_delexicalising():
    chance = random.Random(1)
    values = [
        "The Mill",
        "The Mill House",
        "5",
        "15",
        "{a}",
        "\\1",
        "<end>",
        "O'Neil & Sons",
        "東京",
    ]
    for _ in range(200):
        facts = [Fact(chance.choice("ab"), value) for value in chance.sample(values, 4)]
        wanted = numbered_entries(Meaning(tuple(facts)))
        text = "See {} ({}), near {} or {}.".format(*chance.sample([f.value for f in facts], 4))
        (sentence,) = delexicalise([text], wanted)
        restored, mentions = relexicalise([sentence.words], wanted, "en")
        assert len(sentence.tokens) == 4
        assert restored == text
        assert {(m.fact, text[m.start : m.end]) for m in mentions} == {(f, f.value) for f in facts}


def test_values_fill_in_record_order_and_a_slot_that_the_record_lacks_is_removed():
    sentences = [["he", "left", "{team}", "{spouse}"], ["{Name_ID}", "joined", "{team}", "."]]
    text, _ = relexicalise(sentences, entries(PLAYER), "en")
    assert text == "He left Ruritania Rovers F.C. Ada Quill joined Zenda United."


def test_a_value_left_out_is_named_in_a_warning():
    wanted = entries(Meaning((Fact("a", "x"), Fact("b", "y"))))
    _, mentions = relexicalise([["{a}"]], wanted, "en")
    assert unsaid(wanted, mentions) == ("the text does not spell out b[y]",)
    assert unsaid(wanted[:1], mentions) == ()


def test_pronouns_turn_feminine_only_for_a_woman():
    sentence = ["He", "met", "his", "heir"]
    assert with_pronouns(sentence, PLAYER) == ["she", "met", "her", "heir"]
    assert with_pronouns(sentence, Meaning((Fact("sex or gender", "male"),))) == sentence
