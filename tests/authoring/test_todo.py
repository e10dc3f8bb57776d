import csv
import json
from itertools import combinations
from pathlib import Path

import pytest

import mountain
from mountain import Pair
from mountain.authoring.todo import most_useful
from mountain.corpora.corpus import input_key
from mountain.corpora.spelling import Speller


def walk(name, **slots):
    return {"name": name, "distance": "5 km", **slots}


def test_rows_filled_in_and_appended_remove_their_doubt(walks, mountain_command):
    before = mountain.check("mountain-model")
    mountain_command("check", "--todo", "todo.csv")
    header, *rows = Path("todo.csv").read_text().splitlines()
    assert header == walks.read_text().splitlines()[0] and rows
    with walks.open("a") as file:
        for row, trial in zip(rows, before.todo(), strict=True):
            text = trial.result.text.replace("Dogs: no.", "Dogs are not allowed.")
            print(f'{row}"{text}"', file=file)
    after = mountain.check(mountain.train(walks), [each.source for each in before.trials])
    assert not before.passed and not any("Dogs: no" in each.result.text for each in after.trials)
    assert after.doubtful < before.doubtful


def test_the_first_row_is_the_one_that_meets_most_needs(walks):
    inputs = [walk("A", ford="deep"), walk("B", dogs="no"), walk("C", dogs="no")]
    inputs += [walk("D", cafe="Rose"), walk("E", dogs="no", cafe="Elm"), walk("F", dogs="yes")]
    todo = mountain.check("mountain-model", inputs).todo()
    names = [each.meaning.facts[0].value for each in todo]
    assert names[0] in "BE" and sorted(names) == ["A", "B", "D", "E"]


def test_the_first_row_is_the_one_most_like_the_others(walks):
    inputs = [walk("A", dogs="no", view="wide", cafe="Elm", toll="high"), walk("B", ford="deep")]
    inputs += [walk("C", dogs="no", start="the mill"), walk("D", dogs="no", climb="40 m")]
    inputs += [walk("E", dogs="no")]
    names = [
        each.meaning.facts[0].value for each in mountain.check("mountain-model", inputs).todo()
    ]
    assert names[0] == "E" and len(names) == len(set(names))


def test_of_rows_alike_the_one_is_asked_for_whose_values_writers_copy():
    words = {"quad": "four", "duo": "two", "red": "red", "blue": "blue", "grey": "grey"}
    kinds = ["quad", "duo", *["red", "blue", "grey"] * 5]
    pairs = [
        ({"name": f"Kite {number}", "kind": kind}, f"Kite {number} is a {words[kind]} kite.")
        for number, kind in enumerate(kinds)
    ]
    inputs = [{"name": "Kite 1", "kind": kind, "tail": "no"} for kind in ("quad", "red", "duo")]
    [asked] = mountain.check(mountain.train(pairs), inputs).todo()
    assert asked.line == 2


@pytest.mark.parametrize(("written", "lacking"), [("ford", "toll"), ("toll", "ford")])
def test_the_first_row_has_what_the_corpus_lacks(walks, written, lacking):
    others = [{"climb": "40 m"}, {"start": "the mill"}, {"circular": "yes"}]
    inputs = [walk("A", **{slot: "no"}, **each) for slot in ("ford", "toll") for each in others]
    found = mountain.check("mountain-model", inputs)
    subject = found.subject
    pairs = [Pair(subject.generator.parse(walk("B", **{written: "no"})), "B has none.")] * 3
    [first] = most_useful(found.trials, [*subject.pairs, *pairs], subject.settings, 1)
    assert lacking in first.source


def test_an_act_with_no_facts_is_asked_for(walks):
    [asked] = mountain.check("mountain-model", [{"act": "goodbye"}]).todo()
    assert asked.meaning.act == "goodbye"


def test_a_common_act_with_no_example_comes_before_a_rare_slot(walks):
    slots = {"climb": "40 m", "start": "the mill", "circular": "yes"}
    inputs = [
        walk("A", act="warn", **dict(chosen))
        for size in (1, 2, 3)
        for chosen in combinations(slots.items(), size)
    ]
    [first] = mountain.check("mountain-model", [walk("B", dogs="no"), *inputs]).todo(1)
    assert first.meaning.act == "warn"


def test_more_rows_can_be_asked_for_than_are_weighed(walks, monkeypatch):
    monkeypatch.setattr("mountain.authoring.todo._MOST_CANDIDATES", 2)
    found = mountain.check("mountain-model", [walk("A", **{slot: "no"}) for slot in "wxyz"])
    assert len({each.line for each in found.todo(3)}) == 3 and len(found.todo(9)) == 4


def test_no_rows_are_asked_for_where_there_is_no_doubt(walks):
    assert mountain.check("mountain-model", [walk("A", climb="40 m")]).todo() == []


def test_a_value_is_no_formula_in_the_file(walks):
    inputs = [walk("=SUM(A1:A9)", dogs="no", climb="-20", start="@home")]
    mountain.check("mountain-model", inputs).write_todo("todo.csv")
    [row] = csv.DictReader(Path("todo.csv").read_text().splitlines())
    assert (row["name"], row["start"], row["climb"]) == ("'=SUM(A1:A9)", "'@home", "-20")


@pytest.mark.parametrize("option", ["--todo", "--report"])
def test_the_corpus_and_its_edits_are_never_overwritten(walks, mountain_command, option):
    Path("walks.banned.txt").write_text("ascent\n")
    for path in (walks, Path("walks.banned.txt")):
        before = path.read_bytes()
        outcome = mountain_command("check", option, path.name)
        assert "left alone" in outcome.err and path.read_bytes() == before


def test_texts_that_were_filled_in_are_not_overwritten(walks, mountain_command):
    filled = "name,distance,dogs,text\nAsh Way,6 km,no,Ash Way is 6 km long. No dogs.\n"
    Path("todo.csv").write_text(filled)
    assert "todo.csv, line 2: " in mountain_command("check", "--todo", "todo.csv").err
    assert Path("todo.csv").read_text() == filled


CITIES = ("Oslo", "Rome", "Bern", "Lima")


@pytest.mark.parametrize(
    ("name", "header", "row", "expected"),
    [
        (
            "corpus.tsv",
            "mr\tref\n",
            lambda city: f"inform(city={city})\tIt rains in {city}.",
            "mr\tref\ninform(city=Wick;wind=high)\t\n",
        ),
        (
            "corpus.csv",
            "text;act;city\n",
            lambda city: f"It rains in {city}.;inform;{city}",
            "text;act;city;wind\n;inform;Wick;high\n",
        ),
        (
            "corpus.jsonl",
            "",
            lambda city: json.dumps(
                {"act": "inform", "city": city, "text": f"It rains in {city}."}
            ),
            '{"act": "inform", "city": "Wick", "wind": "high", "text": ""}\n',
        ),
    ],
)
def test_the_file_has_the_layout_of_the_corpus(tmp_path, name, header, row, expected):
    corpus = tmp_path / name
    corpus.write_text(header + "".join(row(city) + "\n" for city in CITIES))
    found = mountain.check(
        mountain.train(corpus), [{"act": "inform", "city": "Wick", "wind": "high"}]
    )
    found.write_todo(todo := corpus.with_stem("todo"))
    assert todo.read_text() == expected


@pytest.mark.parametrize("name", ["demo", "meteo", "viggo", "sgd/buses"])
def test_spelling_an_input_undoes_parsing_it(name, request):
    if name != "demo":
        folder = request.getfixturevalue("data_folder")
        name = name if name == "meteo" else folder / name
    corpus = mountain.load_corpus(name)
    speller = Speller.of(corpus.notation, [pair.source for pair in corpus.train])
    for pair in corpus.train[:300]:
        assert input_key(corpus.notation.parse(speller.spell(pair.meaning))) == input_key(
            pair.meaning
        )
