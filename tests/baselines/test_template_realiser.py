import json
import random
import sys
from pathlib import Path

import pytest

import mountain
from mountain import Generator, MountainError
from mountain.baselines.microplanner import SLOT
from mountain.baselines.template_library import MAJORS

pytest.importorskip("pyrealb", reason="needs the extra `template`")

FIXTURE = Path(__file__).parent / "fixtures" / "template"
ADA = {"Name_ID": "Ada Quill", "occupation": "Architect", "place of birth": "Zenda"}


@pytest.fixture(scope="module")
def templates(people_corpus):
    return mountain.train(people_corpus, realiser="template")


@pytest.mark.parametrize(
    ("more", "text"),
    [
        ({"sex or gender": "female"}, "Ada Quill is an Architect. She was born in Zenda."),
        ({}, "Ada Quill is an Architect. Ada Quill was born in Zenda."),
        (
            {"sex or gender": "male", "date of birth": "1950", "date of death": "2001"},
            "Ada Quill (1950 – 2001) was an Architect. He was born in Zenda.",
        ),
        (
            {"date of birth": "3 May 1790", "country of citizenship": "Russian Empire"},
            "Ada Quill (born 3 May 1790) was an Architect from the Russian Empire."
            " Ada Quill was born in Zenda.",
        ),
        (
            {"sex or gender": "female", "given name": "Ada", "sibling": ["Bo", "Cy", "Di"]},
            "Ada Quill is an Architect. She was born in Zenda. Her siblings are Bo, Cy and Di.",
        ),
        (
            {"sex or gender": "female", "instrument": "Oboe", "voice type": "Alto"},
            "Ada Quill is an Architect. She was born in Zenda."
            " She plays the Oboe and sings as an Alto.",
        ),
    ],
)
def test_pronouns_tense_articles_and_lists_follow_the_record(templates, more, text):
    assert templates.generate(ADA | more, strict=True).text == text


def test_a_qualifier_stays_with_its_value_and_a_long_list_is_divided(templates):
    goals = "number of points/goals/set scored"
    teams = [{"mainsnak": f"Team{n}", "qualifiers": {goals: [str(n)]}} for n in range(1, 7)]
    text = templates.generate(
        ADA | {"sex or gender": "female", "member of sports team": teams}
    ).text
    assert "for Team1 (1 goal), Team2 (2 goals) and Team3 (3 goals). She also " in text
    assert text.endswith("for Team4 (4 goals), Team5 (5 goals) and Team6 (6 goals).")


def test_each_value_is_said_once_as_written_or_named_in_a_warning(templates):
    chance = random.Random(0)
    minors = [m for major in MAJORS for section in major.sections for t in section for m in t]
    slots = sorted({slot for minor in minors for slot in SLOT.findall(minor.pattern)})
    awkward = ["<b>", "{occupation}", "VALUE0", "\\1", "a", "[x](y)", "É.", "|||"]
    for _ in range(60):
        chosen = {"Name_ID", "occupation", *chance.sample(slots, 8), "shoe size"}
        record = {
            slot: f"{chance.choice(awkward)} {n}z" for n, slot in enumerate(sorted(chosen), 10)
        }
        result = templates.generate(record)
        said = [result.text[mention.start : mention.end] for mention in result.mentions]
        assert said == [mention.fact.value for mention in result.mentions]
        for slot, value in record.items():
            if slot != "Name_ID":
                assert result.text.count(value) + (value in result.warnings[0]) == 1


def test_the_microplanner_gives_variety_and_the_same_first_text(templates):
    record = ADA | {"educated at": "Zenda College"}
    results = templates.nbest(record, 10)
    assert len({result.text for result in results}) == 3
    assert results[0] == templates.generate(dict(reversed(record.items())))


def test_an_uncovered_record_gives_an_empty_line_and_a_warning(mountain_command):
    records = [{"Name_ID": "Ada"}, ADA | {"instance of": "Horse"}, ADA]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    outcome = mountain_command("translate", "--model", FIXTURE, stdin=lines)
    assert outcome.status == 0
    assert [bool(line) for line in outcome.out.splitlines()] == [False, False, True]
    assert "no major template" in outcome.err


def test_other_corpora_and_languages_are_refused(people_corpus):
    with pytest.raises(MountainError, match="only for Wikipedia Person"):
        mountain.train([("a[b]", "b")], realiser="template")
    with pytest.raises(MountainError, match="in English"):
        mountain.train(people_corpus, realiser="template", language="de")


def test_without_the_extra_it_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyrealb", None)
    with pytest.raises(MountainError, match=r'pip install ".\[template\]"'):
        Generator.load(FIXTURE)
