"""`evaluate`, from the files that it reads to the tables and the page that it writes."""

import csv
import io
import json
import pickle
import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

import mountain
from mountain.errors import MountainError
from mountain.evaluation.escaping import csv_cell, latex_text
from mountain.meaning import Fact
from mountain.phrases.checking import FactCheck
from mountain.result import Mention

SHIPS = ["Petrel", "Skua", "Gannet", "Fulmar", "Tern", "Auk", "Shag", "Eider"]
PORTS = ["Oban", "Wick", "Leith", "Barra", "Tiree", "Islay", "Bute", "Coll"]
INPUTS = [f"ship[{ship}], port[{port}]" for ship, port in zip(SHIPS, PORTS, strict=True)]
GOOD = [f"The {ship} sails to {port} today." for ship, port in zip(SHIPS, PORTS, strict=True)]
VAGUE = [f"The {ship} sails away." for ship in SHIPS]
# The first input has two references.
PAIRS = [(INPUTS[0], "The Petrel is bound for Oban."), *zip(INPUTS, GOOD, strict=True)]
HOSTILE = "=1+1 <script>alert(1)</script> $x_1$ & \\input{a} 100%"


def as_table(*rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="")
    return name


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("test.csv", as_table(["mr", "ref"], *PAIRS))
    write("good.txt", "\n".join(GOOD) + "\n")
    write("vague.txt", "\n".join(VAGUE) + "\n")


@pytest.fixture
def run(mountain_command):
    def run(*hypotheses, options=()):
        systems = [part for name in hypotheses for part in ("--hypotheses", name)]
        return mountain_command("evaluate", *systems, "--test=test.csv", "--metric=bleu", *options)

    return run


def texts_read(name, contents):
    evaluation = mountain.evaluate(write(name, contents), "test.csv", metrics=["bleu"])
    return list(evaluation.systems[0].texts)


ROWS = list(zip(INPUTS, GOOD, strict=True))
SWAPPED = [(", ".join(reversed(source.split(", "))), text) for source, text in ROWS]


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("bom.txt", "\ufeff" + "\r\n".join(GOOD)),
        ("padded.txt", "\n".join(GOOD) + "\n\n\n"),
        ("spaced.txt", "\n\n".join(GOOD)),
        ("every-pair.txt", "\n".join([GOOD[0], *GOOD])),
        ("shuffled.tsv", as_table(["MR", "output"], *reversed(ROWS), delimiter="\t")),
        ("table.txt", as_table(["MR", "output"], *reversed(ROWS), delimiter="\t")),
        ("titled.csv", "Run 3\n\n" + as_table(["input", "Prediction"], *ROWS, delimiter=";")),
        ("no-header.tsv", as_table(*reversed(ROWS), delimiter="\t")),
        ("no-header.txt", as_table(*reversed(ROWS), delimiter="\t")),
        ("wrapped.json", json.dumps({"data": [{"output": text} for text in GOOD]}, indent=1)),
        ("fenced.json", f"```json\n{json.dumps(GOOD, indent=1)}\n```"),
        ("jq.json", "\n".join(json.dumps({"output": text}, indent=1) for text in GOOD)),
        ("slot-order.csv", as_table(["mr", "text"], *reversed(SWAPPED))),
        ("with-ref.csv", as_table(["mr", "ref", "output"], *((mr, "x", t) for mr, t in ROWS))),
        ("texts-only.csv", as_table(["id", "output"], *enumerate(GOOD))),
        ("list.json", json.dumps(GOOD, indent=1)),
        ("piped", "\n".join(json.dumps({"text": text}) for text in GOOD)),
        ("padded.jsonl", "".join(json.dumps({"mr": i, "output": t}) + "\n\n" for i, t in ROWS)),
        ("lines.jsonl", "\n".join(json.dumps({"text": text, "score": 1}) for text in GOOD)),
        ("inputs.jsonl", "\n".join(json.dumps({"input": i, "text": t}) for i, t in ROWS[::-1])),
    ],
)
def test_each_form_of_output_gives_the_same_texts(name, contents):
    assert texts_read(name, contents) == GOOD


@pytest.mark.parametrize("blank", [0, 3, 7])
def test_a_blank_line_is_an_empty_text_and_shifts_nothing(blank):
    texts = [*GOOD[:blank], "", *GOOD[blank + 1 :]]
    assert texts_read("out.txt", "\n".join(texts) + "\n") == texts
    lines = [text and json.dumps({"text": text}) for text in texts]
    assert texts_read("out.jsonl", "\n".join(lines) + "\n") == texts
    assert mountain.evaluate(texts, PAIRS, metrics="bleu").score("coverage") == 87.5


@pytest.mark.parametrize("name", ["Le Café", "Le Cafe\u0301", "Le\xa0Café"])
@pytest.mark.parametrize("tested", ["Le Café", "Le Cafe\u0301"])
def test_an_input_is_found_however_it_was_saved(name, tested):
    write("out.jsonl", f'{{"mr": {{"price": 4.50, "name": "{name}"}}, "output": "Go."}}')
    test = [(f"name[{tested}], price[4.50]", "Go.")]
    assert mountain.evaluate("out.jsonl", test, metrics="wer").score("wer") == 0


def test_an_accent_saved_apart_from_its_letter_costs_nothing():
    write("out.csv", "mr,output\nname[Cafe\u0301],Cafe\u0301 is open today.\n")
    evaluation = mountain.evaluate("out.csv", [("name[Café]", "Café is open today.")])
    assert evaluation.score("bleu") == pytest.approx(100)
    assert evaluation.score("missing") == 0


def test_texts_that_are_not_scored_are_counted(run):
    rows = [*ROWS, ("ship[Rook]", "Untested."), (INPUTS[1], "A second try.")]
    outcome = run(write("out.csv", as_table(["mr", "output"], *rows)), options=["--format=csv"])
    assert "out,100.00," in outcome.out
    assert "1 text whose input is not in the test data (from line 10)" in outcome.err
    assert "1 text for an input that already has another (from line 11)" in outcome.err


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("short.txt", "\n".join(GOOD[:5]), "has 5 texts, but the test data has 8 inputs in 9"),
        ("long.txt", "\n".join(GOOD * 2), "has 16 texts, but the test data has 8 inputs"),
        ("long.json", json.dumps([{"text": text} for text in GOOD * 2]), "has 16 texts"),
        ("empty.txt", "", "has 0 texts"),
        ("few.csv", as_table(["mr", "output"], *ROWS[:7]), "7 of the 8 test inputs.*Eider"),
        ("bad.csv", as_table(["mr", "output"], *ROWS, ("ship[", "x")), "bad.csv, line 10"),
        ("other.csv", "colour,size\nred,3\n", "no column named 'output'"),
        ("bad.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
        ("odd.jsonl", '{"text": true}\n', "record 1: expected a text"),
        ("deep.json", "[" * 100_000, "nested deeper"),
    ],
)
def test_a_bad_file_is_named_in_one_line(run, name, contents, message):
    outcome = run(write(name, contents))
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert re.search(message, outcome.err)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--hypotheses good.txt", "as --test"),
        ("--hypotheses none.txt --test test.csv", "cannot read none.txt"),
        ("--hypotheses good.txt --test none.csv", "none.csv"),
        ("--hypotheses good.txt --test demo", "demo has no test pairs"),
        ("--hypotheses good.txt --test test.csv --metric blue", "unknown metric 'blue'"),
        ("--hypotheses good.txt --test test.csv --report test.csv", "must end in .html"),
        ("--hypotheses good.txt --test test.csv --report no/r.html", "no folder no"),
        ("", "mountain-model"),
    ],
)
def test_a_bad_option_is_named_in_one_line(mountain_command, arguments, message):
    outcome = mountain_command("evaluate", *arguments.split())
    assert outcome.status and (outcome.out, outcome.err.count("\n")) == ("", 1)
    assert message in outcome.err


def test_a_text_too_long_for_rouge_l_is_refused():
    with pytest.raises(MountainError, match="too long for ROUGE-L"):
        mountain.evaluate(["a " * 4000], [("x", "a " * 4000)], metrics=["rouge-l"])


def test_systems_are_compared_with_the_first():
    evaluation = mountain.evaluate({"good": GOOD, "vague": VAGUE}, PAIRS)
    good, vague = pickle.loads(pickle.dumps(evaluation)).systems
    assert evaluation.score("BLEU") == pytest.approx(100)
    assert evaluation.score("missing", "good") == 0
    assert evaluation.score("missing", "vague") == 8
    assert evaluation.score("fact-errors", "vague") == 50
    assert good.scores["bleu"].p_value is None
    assert all(score.is_significant for name, score in vague.scores.items() if "rouge" in name)
    assert all(s.low - 1e-9 <= s.value <= s.high + 1e-9 for s in vague.scores.values())
    with pytest.raises(MountainError, match="no system 'best'"):
        evaluation.score("bleu", "best")


def test_identical_systems_show_no_difference(run):
    out = run("vague.txt", "vague.txt").out
    assert "vague.txt (2)" in out
    assert re.search(r"BLEU +\+0\.00 +no difference", out)
    assert "p =" not in out and "p <" not in out


def test_systems_are_named_by_stem_by_path_or_by_the_user(run):
    other = write("old/good.txt", "\n".join(VAGUE))
    outcome = run("vague.txt", "good.txt", other, "mine=good.txt", options=["--format=JSON"])
    names = [system["name"] for system in json.loads(outcome.out)["systems"]]
    assert names == ["vague", "good.txt", "old/good.txt", "mine"]


def test_the_formats_agree(run):
    out = {
        form: run("good.txt", "vague.txt", options=["--format", form]).out
        for form in ("text", "json", "csv", "latex")
    }
    document = json.loads(out["json"])
    assert (document["format_version"], document["inputs"], document["references"]) == (1, 8, 9)
    bleu = document["systems"][1]["scores"]["bleu"]
    assert list(bleu) == ["value", "low", "high", "p_value"]
    value = f"{bleu['value']:.2f}"
    assert list(csv.DictReader(io.StringIO(out["csv"])))[1]["bleu"] == value
    assert re.search(rf"BLEU +100\.00 .* {value} ", out["text"])
    assert re.search(rf"BLEU & \\textbf{{100.00}} .* & {value}\$\^\\dagger\$", out["latex"])
    assert document["signatures"]["bleu"] in out["text"]


@pytest.mark.parametrize("form", ["text", "json", "csv", "latex"])
def test_the_counts_can_be_asked_for_alone(mountain_command, form):
    options = ["--hypotheses=vague.txt", "--test=test.csv", "--metric=missing", "--format", form]
    outcome = mountain_command("evaluate", *options)
    assert outcome.status == 0 and "missing" in outcome.out and "bleu" not in outcome.out.lower()


def test_every_measure_of_a_result_can_be_asked_for_by_its_name():
    for name, score in mountain.evaluate(VAGUE, PAIRS).systems[0].scores.items():
        assert mountain.evaluate(VAGUE, PAIRS, metrics=name).score(name) == score.value


def test_plain_tokens_have_no_fact_errors():
    with pytest.raises(MountainError, match="cannot measure 'missing'.* no slots"):
        mountain.evaluate(["x y"], [("a b", "x y")], metrics=["missing"])
    evaluation = mountain.evaluate(["x y"], [("a b", "x y")], metrics=["wer"])
    assert [measure.name for measure in evaluation.measures] == ["wer", "coverage"]
    evaluation.write_report("report.html")
    assert "x y" in Page("report.html").text


def test_a_model_is_scored_on_its_own_test_pairs_as_its_output_is(mountain_command):
    model = mountain.train("test.csv", fold=2, preset="paper")
    model.save("mountain-model")
    texts = [model.generate(pair.source).text for pair in model.corpus().test]
    write("mountain-model.txt", "\n".join(texts))
    options = ["evaluate", "--metric=chrf", "--format=json"]
    from_file = ["--hypotheses=mountain-model.txt", "--test=test.csv", "--fold=2"]
    outcome = mountain_command(*options)
    assert json.loads(outcome.out)["inputs"] == 2
    assert outcome == mountain_command(*options, *from_file)


def test_models_with_different_test_pairs_are_not_compared():
    models = {f"fold {k}": mountain.train("test.csv", fold=k, preset="paper") for k in (1, 2)}
    with pytest.raises(MountainError, match="fold 1 and fold 2 have different test pairs"):
        mountain.evaluate(models)


def test_a_model_with_no_test_pairs_says_so_and_warns_of_a_leak(mountain_command):
    mountain.train("test.csv", preset="paper").save("mountain-model")
    assert "has no test pairs; give some as --test" in mountain_command("evaluate").err
    outcome = mountain_command("evaluate", "--test=test.csv", "--metric=bleu")
    assert outcome.status == 0 and "trained on the test pairs" in outcome.err


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_report_marks_faults_and_puts_the_worst_first(run):
    texts = [*GOOD[:2], VAGUE[2], *GOOD[3:6], "It sails.", "The Eider goes to Coll."]
    assert run(write("out.txt", "\n".join(texts)), options=["--report=report.html"]).status == 0
    page = Page("report.html")
    order = [attributes["id"] for tag, attributes in page.elements if tag == "article"]
    assert order[:3] == ["input-7", "input-3", "input-8"] and len(order) == 8
    missing = re.findall(r"missing The text does not give (\w+), which is (\w+)", page.text)
    assert sorted(missing) == [("port", "Bute"), ("port", "Leith"), ("ship", "Shag")]
    assert ("span", {"class": "said", "title": "port: Coll"}) in page.elements
    assert sum(tag == "svg" for tag, _ in page.elements) == 3


def test_the_report_marks_a_fact_that_was_added():
    ferries = [(f"ship[{s}], port[{p}]", f"{s} sails to {p}.") for s in SHIPS for p in PORTS]
    pairs = [("ship[Auk]", "Auk sails."), *ferries]
    texts = ["Auk sails to Oban.", *(text for _, text in ferries)]
    mountain.evaluate(texts, pairs, metrics=["bleu"]).write_report("report.html")
    assert "added “Oban” gives port as Oban; the input has no port." in Page("report.html").text


def test_errors_of_no_slot_have_a_label_in_the_plot():
    evaluation = mountain.evaluate(GOOD, PAIRS, metrics="missing")
    (system,) = evaluation.systems
    stray = FactCheck(added=(Mention(Fact("", "The"), 0, 3),))
    replace(evaluation, systems=(replace(system, checks=(stray,) * 8),)).write_report("report.html")
    text = Page("report.html").text
    assert "stray names, numbers" in text and text.count("“The” is not in the input.") == 8


def test_hostile_text_stays_text_everywhere():
    pairs = [({"ship": ship, "<i>$a^$": HOSTILE + ship}, HOSTILE + ship) for ship in SHIPS]
    systems = {HOSTILE: [text for _, text in pairs], "</style><img src=x>": ["</p>"] * 8}
    evaluation = mountain.evaluate(systems, pairs, metrics=["bleu"])
    evaluation.write_report("report.html")
    page = Page("report.html")
    assert HOSTILE + "Skua" in page.text
    assert not {"script", "img", "link", "iframe"} & {tag for tag, _ in page.elements}
    links = [
        v for _, found in page.elements for k, v in found.items() if k.endswith(("href", "src"))
    ]
    assert all(link.startswith("#") for link in links)
    assert list(csv.reader(io.StringIO(evaluation.table("csv"))))[1][0] == "'" + HOSTILE
    assert latex_text(HOSTILE) in evaluation.table("latex")
    assert r"\input" not in evaluation.table("latex")


@pytest.mark.parametrize("text", ["=A1", "+1", "-x", "@SUM(1)", " =A1", "\t1"])
def test_a_formula_is_not_run(text):
    assert csv_cell(text) == "'" + text
    assert csv_cell("a" + text) == "a" + text


def test_latex_is_escaped_once():
    assert latex_text("\\{a}_1\n<5%") == r"\textbackslash{}\{a\}\_1 \textless{}5\%"
