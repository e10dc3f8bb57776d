import json
import random

import correlations
import pytest

from mountain.evaluation.correlation import correlate

CLEAN = "system,rating,bleu\na,1.5,0.2\na,2.5,0.3\nb,2,0.55\nb,4,0.45\nc,6,0.4\nd,5,0.9\n"


@pytest.fixture
def table(tmp_path):
    def write(text):
        path = tmp_path / "ratings.csv"
        path.write_text(text, encoding="utf-8", newline="")
        return path

    return write


@pytest.fixture
def run(mountain_command, table):
    def run(text, *options):
        columns = ["--human", "rating", "--metric", "bleu"]
        return mountain_command("correlate", table(text), *columns, *options)

    return run


def test_langners_table_3_follows_from_table_2():
    found = correlations.langner()
    assert len(found) == 6
    for each in found:
        published = correlations.TABLE_3[each.human][each.metric]
        assert each.pearson.value == pytest.approx(published, abs=0.001)


def test_known_coefficients(run):
    rows = "rating,bleu\n1,2\n2,1\n3,4\n4,3\n5,5\n"
    (found,) = json.loads(run(rows, "--json").out)["correlations"]
    assert found["n"] == 5
    # tanh(atanh(0.8) ± 1.96 / sqrt(2)), and t = 2.309 on 3 degrees of freedom.
    expected = {"value": 0.8, "low": -0.2796, "high": 0.9862, "p_value": 0.1041}
    assert found["pearson"] == pytest.approx(expected, abs=1e-4)
    # 16 of the 120 orders of five ranks agree or disagree as strongly.
    assert found["spearman"]["p_value"] == pytest.approx(16 / 120)
    assert "0.800  [-0.280, 0.986]  p = 0.104" in run(rows).out


def test_three_systems_in_order_prove_nothing(table):
    (found,) = correlate(table("x,y\n1,1\n2,4\n3,9\n"), ["x"], ["y"])
    assert (found.spearman.low, found.spearman.high) == (-1, 1)
    assert found.spearman.p_value == pytest.approx(2 / 6)


def test_by_correlates_the_means(table):
    (found,) = correlate(table(CLEAN), ["rating"], ["bleu"], by=["system"])
    means = [(point.group, point.human, point.metric) for point in found.points]
    assert means == [("a", 2, 0.25), ("b", 3, 0.5), ("c", 6, 0.4), ("d", 5, 0.9)]
    assert found.spearman.value == pytest.approx(0.4)


def test_several_columns_give_a_matrix(run):
    lines = run(CLEAN, "--metric", "rating").out.splitlines()
    assert lines[0].split() == ["Pearson", "bleu", "rating"]
    assert lines[1].split()[::2] == ["rating", "1.000"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("rating\tbleu", "Rating\tBLEU"),
        CLEAN.replace(",", ";").replace(".", ","),
        "Ratings, March\n\n" + CLEAN + ",,\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(run, saved):
    assert run(saved) == run(CLEAN)


@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_numbers_are_read_back_in_each_convention(table, marks):
    rng = random.Random(marks)
    values = [round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 7), 2) for _ in range(100)]
    written = [f"{value:,.2f}".translate(str.maketrans(",.", marks)) for value in values]
    path = table("x\ty\n" + "".join(f"{cell}\t{row}\n" for row, cell in enumerate(written)))
    (found,) = correlate(path, ["x"], ["y"])
    assert [point.human for point in found.points] == values


def test_a_closing_total_is_left_out_and_named(run):
    outcome = run(CLEAN + "Total,21,2.8\n")
    assert outcome.out == run(CLEAN).out
    assert "line 8: left out the row 'Total'" in outcome.err


def test_rows_with_no_value_are_left_out_and_counted(run):
    outcome = run(CLEAN + "e,3,\ne,4,NA\n")
    assert outcome.out == run(CLEAN).out
    assert "2 rows with no value in column 'bleu'" in outcome.err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN.replace("bleu", "nist"), [], "no column 'bleu'"),
        (CLEAN, ["--by", "team"], "no column 'team'"),
        (CLEAN.replace("0.55", "good"), [], "line 4: column 'bleu' is not numeric: 'good'"),
        (CLEAN.replace("0.55", "inf"), [], "line 4: column 'bleu' is not numeric"),
        (CLEAN.replace("0.55", "1e999"), [], "line 4: column 'bleu' has a number that is too"),
        (CLEAN.replace("c,", ","), ["--by", "system"], "line 6: column 'system' is empty"),
        ("rating;bleu\n1,250;1\n2;2\n3;4\n", [], "line 2: column 'rating' has a comma that may"),
        ("rating,bleu\n1,5\n2,5\n3,5\n", [], "column 'bleu' is constant"),
        ("s,rating,bleu\na,1,.1\na,1,.1\na,1,.1\nb,2,.1\nc,3,.1\n", ["--by", "s"], "constant"),
        ("rating,bleu\n1,5\n2,6\n", [], "needs 3 rows"),
        (CLEAN, ["--plot", "plot.csv"], "must end in .png"),
        (CLEAN, ["--plot", "no/such/folder.png"], "cannot write"),
    ],
)
def test_a_mistake_is_named_in_one_line(run, text, options, message):
    outcome = run(text, *options)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


def test_the_plot_names_the_groups_as_text(run, tmp_path):
    plot = tmp_path / "plot.svg"
    assert run(CLEAN.replace("d,", r"<b>$\x$,"), "--by", "system", "--plot", plot).status == 0
    assert r"&lt;b&gt;$\x$" in plot.read_text(encoding="utf-8")
