import random
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook

from mountain import MountainError
from mountain.corpora import load_corpus, read_pairs
from mountain.corpora.tables import read_table
from mountain.evaluation.hypotheses import read_hypotheses

pytestmark = pytest.mark.filterwarnings("error::DeprecationWarning")

ROWS = [["name", "kids", "text"], ["Mill; Ely", True, '"Mill" is fine,\nreally.']]
ODS = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>
<table:table table:name="Rows">{}</table:table></office:spreadsheet></office:body>
</office:document-content>"""


@pytest.fixture
def write(tmp_path):
    def write(rows, name="a.xlsx", merged=(), **sheets_before):
        book = Workbook()
        book.remove(book.active)
        for title, content in (sheets_before | {"Rows": rows}).items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
            for row in content:
                sheet.append(row)
        for cells in merged:
            book["Rows"].merge_cells(cells)
        book.save(tmp_path / name)
        return tmp_path / name

    return write


def test_typed_cells_are_written_plainly(write):
    cells = [
        (date(2019, 8, 12), "2019-08-12"),
        (datetime(2019, 8, 12, 16, 10), "2019-08-12 16:10"),
        (datetime(2019, 8, 12, 23, 59, 59, 900_000), "2019-08-13 00:00"),
        (time(16, 10), "16:10"),
        (time(0, 0), "00:00"),
        (time(7, 5, 9), "07:05:09"),
        (timedelta(hours=26, minutes=5), "26:05"),
        (12.0, "12"),
        (0, "0"),
        (-4.5, "-4.5"),
        (1.1 * 3, "3.3"),
        (1e-7, "0.0000001"),
        (10**15, "1000000000000000"),
        (False, "FALSE"),
        ("007", "007"),
        ('5" \t wide', '5" \t wide'),
    ]
    table = read_table(write([["value", "n"], *([cell, 1] for cell, _ in cells)]), ["value"])
    assert [row.cells[0] for row in table.rows] == [text for _, text in cells]


def ods_row(*cells):
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def ods_cell(value, kind="string", more=""):
    name = {"float": "value"}.get(kind, f"{kind}-value")
    return f'<table:table-cell office:value-type="{kind}" office:{name}="{value}" {more}/>'


def write_ods(path, *rows):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr("content.xml", ODS.format("".join(rows)))
    return path


def test_an_open_document_sheet_is_read_alike(tmp_path):
    header = ods_row(*map(ods_cell, ["day", "at", "seats", "kids", "text"]))
    values = [("2019-08-12", "date"), ("PT16H10M00S", "time"), (3, "float"), ("true", "boolean")]
    row = ods_row(*(ods_cell(*each) for each in values), ods_cell("Go."))
    (pair,) = read_pairs(write_ods(tmp_path / "a.ods", header, row))
    assert [fact.value for fact in pair.meaning.facts] == ["2019-08-12", "16:10", "3", "yes"]


def test_an_open_documents_merged_cells_fill_their_range(tmp_path, caplog):
    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    covered = "<table:covered-table-cell/>"
    spans = 'table:number-rows-spanned="{}" table:number-columns-spanned="{}"'.format
    rain, oslo = ods_cell("rain", more=spans(1, 2)), ods_cell("Oslo", more=spans(2, 1))
    path = write_ods(
        tmp_path / "a.ods",
        f'<table:table-row table:number-rows-repeated="3">{margin}</table:table-row>',
        ods_row(margin, *map(ods_cell, ["am", "pm", "city", "text"])),
        ods_row(margin, rain, covered, oslo, ods_cell("Wet.")),
        ods_row(margin, ods_cell("sun"), ods_cell("fog"), covered, ods_cell("Mixed.")),
    )
    values = [list(facts(pair).values()) for pair in read_pairs(path)]
    assert values == [["rain", "rain", "Oslo"], ["sun", "fog", "Oslo"]] and not caplog.messages


def test_a_cell_merged_down_is_in_each_of_its_rows(write):
    rows = [
        [],
        ["Our pubs"],
        ["town", "price", "text"],
        [None, "in pounds"],
        ["Ely", 4, "One."],
        [None, 5, "Two."],
        ["Diss", 6, "A tall row."],
        [],
        [None, 7, "Nowhere."],
    ]
    merged = ["A2:C2", "A3:A4", "C3:C4", "A5:A6", "A7:A8", "B7:B8", "C7:C8", "F5:F99"]
    pairs = read_pairs(write(rows, merged=merged))
    assert [[fact.value for fact in pair.meaning.facts] for pair in pairs] == [
        ["Ely", "4"],
        ["Ely", "5"],
        ["Diss", "6"],
        ["7"],
    ]


def test_a_sheet_gives_the_pairs_of_its_csv_and_its_rows_are_the_lines(write, tmp_path):
    (tmp_path / "a.csv").write_text('name,kids,text\nMill; Ely,TRUE,"""Mill"" is fine,\nreally."\n')
    (expected,) = read_pairs(tmp_path / "a.csv")
    pairs = read_pairs(
        write([[], ["Our rows; text, draft"], *([None, *r] for r in ROWS + ROWS[1:])])
    )
    assert [(p.line, p.meaning, p.text) for p in pairs] == [
        (line, expected.meaning, expected.text) for line in (4, 5)
    ]


def test_the_sheet_with_the_header_is_chosen_and_named(write, caplog):
    path = write(ROWS, Notes=[["Read me"]], Hidden=[["mr", "ref"], ["a[1]", "Old."]], Empty=[])
    assert [pair.line for pair in read_pairs(path)] == [2]
    assert caplog.messages == [f"{path}: of its 2 sheets, only 'Rows' is read"]


def test_in_a_folder_a_workbook_gives_way_to_its_export(write, tmp_path):
    write(ROWS, "train.xlsx"), write(ROWS, "test.xlsx"), write(ROWS, "~$test.xlsx")
    assert len(load_corpus(tmp_path).test) == 1
    (tmp_path / "train.csv").write_text("name,text\nA,Try A.\n")
    assert load_corpus(tmp_path).train[0].text == "Try A."


def test_another_systems_texts_may_be_a_workbook(write):
    (hypothesis,) = read_hypotheses(write([["mr", "output"], ["a[1]", "One."]]))
    assert (hypothesis.source, hypothesis.text) == ("a[1]", "One.")


def test_translate_reads_a_workbook_on_standard_input(write, mountain_command, demo_model):
    def translate(stdin):
        return mountain_command("translate", "--model", demo_model, stdin=stdin)

    rows = [
        ["act", "destination", "departure"],
        [],
        ["inform", "Ely,\nCambs", time(7, 30), None, "check this"],
    ]
    inputs = ["inform(destination=Ely, Cambs;departure=07:30)", '{"act": "greet"}']
    status, out, err = translate(write(rows).read_bytes())
    assert (status, out) == (0, "\n" + translate(inputs[0]).out)
    assert "line 3: column 5 has no name" in err
    assert translate(write([[each] for each in inputs]).read_bytes()) == translate(
        "\n".join(inputs)
    )


def test_a_stray_cell_far_away_is_refused(write, monkeypatch):
    monkeypatch.setattr("mountain.corpora.workbooks.MAX_SHEET_CELLS", 1000)
    with pytest.raises(MountainError, match="'Rows' reaches row 101 and column 50"):
        read_pairs(write([*[[]] * 100, {50: "x"}]))


def test_any_damage_to_a_workbook_gives_pairs_or_a_one_line_error(write):
    path, chance, refused = write(ROWS), random.Random(0), 0
    with zipfile.ZipFile(path) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    for _ in range(200):
        name = chance.choice([name for name in parts if "theme" not in name])
        data, at = bytearray(parts[name]), chance.randrange(len(parts[name]))
        data[at : at + chance.choice([0, 1, 30])] = chance.choices(b'<>"/9Z\xff', k=1)
        with zipfile.ZipFile(path, "w") as file:
            for each, content in (parts | {name: bytes(data)}).items():
                file.writestr(each, content)
        try:
            assert read_pairs(path)
        except MountainError as error:
            assert "a.xlsx" in str(error) and len(str(error).splitlines()) == 1
            refused += 1
    assert 0 < refused < 200


def facts(pair):
    return {fact.slot: fact.value for fact in pair.meaning.facts}


@pytest.mark.parametrize(
    ("upper", "lower", "merged", "slots"),
    [
        ("text", None, ["A1:A2", "B1:C1", "D1:D2"], ["day", "name_first", "name_last"]),
        (None, "text", ["A1:A2", "B1:C1"], ["day", "first", "last"]),
    ],
)
def test_a_name_merged_down_is_in_both_rows_of_a_header(write, caplog, upper, lower, merged, slots):
    rows = [["day", "Name", None, upper], [None, "first", "last", lower], ["Mon", "A", "B", "Hi."]]
    (pair,) = read_pairs(write(rows, merged=merged))
    assert list(facts(pair)) == slots and not caplog.messages


def test_units_beside_a_name_merged_down_are_no_example(write, caplog):
    rows = [["price", "text"], ["in pounds"], [4, "Four."]]
    assert len(read_pairs(write(rows, merged=["B1:B2"]))) == 1 and not caplog.messages


def test_a_value_merged_across_is_in_each_slot_but_is_no_text(write):
    rows = [["city", "am", "pm", "text"], ["Oslo", "rain", None, "Wet."], ["Rome", "no data"]]
    (pair,) = read_pairs(write(rows, merged=["B2:C2", "B3:D3"]))
    assert facts(pair) == {"city": "Oslo", "am": "rain", "pm": "rain"}


@pytest.mark.parametrize(
    "other", [ROWS[:1], [["Column", "Description", "Source"], ["text", "What to say", "us"]]]
)
def test_a_template_or_a_key_to_the_columns_is_not_the_sheet(write, other):
    (pair,) = read_pairs(write(ROWS, Other=other))
    assert list(facts(pair)) == ["name", "kids"]


def test_a_note_beside_the_table_is_left_out_with_a_warning(write, caplog):
    (pair,) = read_pairs(write([ROWS[0], [*ROWS[1], None, "check this"]]))
    assert list(facts(pair)) == ["name", "kids"] and "line 2: column 5 has no name" in caplog.text


def test_a_formula_that_was_never_calculated_gets_a_warning(write, caplog):
    read_pairs(write([["name", "seats", "text"], ["Mill", "=6*2", "It seats 12."]]))
    assert "a.xlsx: formulas with no stored result, as in B2" in caplog.text


def test_an_open_documents_long_time_is_a_clock_and_its_numeric_truth_is_reported(tmp_path, caplog):
    cells = {
        "trip": '"time" office:time-value="PT26H05M00S">',
        "kids": '"float" office:value="1"><text:p>TRUE</text:p>',
        "text": '"string" office:string-value="Go.">',
    }
    rows = [[f'"string" office:string-value="{name}">' for name in cells], cells.values()]
    cell = "<table:table-cell office:value-type={}</table:table-cell>".format
    content = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    (pair,) = read_pairs(write_ods(tmp_path / "a.ods", content))
    assert facts(pair)["trip"] == "26:05" and "show TRUE or FALSE but hold 1 or 0" in caplog.text


@pytest.mark.parametrize("content", ["<html><table><tr><td>text", "city\ttext\nOslo\tMild.\n"])
def test_a_web_export_that_is_only_named_as_a_workbook_is_explained(tmp_path, content):
    (tmp_path / "a.xls").write_text(content)
    with pytest.raises(MountainError, match="a.xls is a workbook only in name"):
        read_pairs(tmp_path / "a.xls")


def test_translate_refuses_a_web_page_once(mountain_command, demo_model):
    page = "<!DOCTYPE html>\n<table>\n<tr><td>destination</td></tr>\n"
    status, out, err = mountain_command("translate", "--model", demo_model, stdin=page)
    assert (status, out) == (1, "") and "is HTML" in err and len(err.splitlines()) == 1


@pytest.mark.parametrize("error", ["#N/A", "#SPILL!", "#CALC!", "#ERROR!"])
def test_any_failed_formula_is_no_fact(mountain_command, demo_model, error):
    tables = [f"destination,departure\nEly,{cell}\n" for cell in (error, "")]
    failed, empty = (mountain_command("translate", "--model", demo_model, stdin=t) for t in tables)
    assert failed.out == empty.out


def test_a_failed_download_of_a_workbook_is_empty(tmp_path):
    (tmp_path / "a.xlsx").touch()
    with pytest.raises(MountainError, match="a.xlsx is empty"):
        read_pairs(tmp_path / "a.xlsx")
