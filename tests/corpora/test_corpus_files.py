import json
import random

import pytest

from mountain import MountainError
from mountain.corpora import folds, load_corpus, read_pairs, references, rnnlg
from mountain.corpora.tables import Header, read_table

CLEAN = 'mr,ref\n"name[Café], food[Thai]","Café serves Thai food, daily."\nname[Mill],Try Mill.\n'
ROWS = [("name[Café], food[Thai]", "Café serves Thai food, daily."), ("name[Mill]", "Try Mill.")]
SLOTS = [{"name": "Café", "food": "Thai"}, {"name": "Mill"}]
TEXTS = [text for _, text in ROWS]
RECORDS = [{"mr": source, "ref": text} for source, text in ROWS]


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def joined(delimiter):
    return "".join(delimiter.join(row) + "\n" for row in ROWS)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def contents(pairs):
    return [(pair.meaning, pair.text) for pair in pairs]


SAME_CORPUS = {
    "bom-crlf.csv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": "mr;ref\n" + joined(";"),
    "excel-hint.csv": "sep=;\nmr;ref\n" + joined(";"),
    "colon-hint.csv": '"SEP=:"\nmr:ref\n' + joined(":"),
    "tabs.csv": "mr\tref\n" + joined("\t"),
    "no-header.tsv": joined("\t"),
    "case-and-spaces.csv": CLEAN.replace("mr,ref", " MR , Ref ").replace(']","', ']", "'),
    "blank-rows.csv": CLEAN.replace("\n", "\n\n,\n"),
    "title.csv": "Our texts, second draft\nBy the team,\n\n" + CLEAN,
    "joined.csv": CLEAN.replace("name[Mill]", "mr,ref\nname[Mill]"),
    "joined-with-marks.csv": CLEAN.replace("name[Mill]", '\ufeff"MR","Ref"\n"name[Mill]"'),
    "padded-quotes.csv": CLEAN.replace('","', '"  , "').replace('."\n', '." \n'),
    "markdown.txt": "| mr | ref |\n| --- | :-: |\n" + "".join(f"| {s} | {t} |\n" for s, t in ROWS),
    "fenced.json": f"```json\n{json.dumps(RECORDS, indent=2)}\n```\n",
    "joined-with-marks.jsonl": "".join("\ufeff" + json_lines([record]) for record in RECORDS),
    "no-break-spaces.csv": CLEAN.replace(" ", "\xa0"),
    "other-names.txt": "id\tText\tInput\n" + "".join(f"7\t{t}\t{s}\n" for s, t in ROWS),
    "sheet.csv": 'name,food,text\nCafé,Thai,"Café serves Thai food, daily."\nMill,,Try Mill.\n',
    "indexed-sheet.csv": f";Sentence;name;food;;\n0;{TEXTS[0]};Café;Thai;;\n1;Try Mill.;Mill\n",
    "lines.jsonl": json_lines(RECORDS),
    "lines.txt": "\ufeff\n" + json_lines(RECORDS),
    "objects.jsonl": json_lines({"input": s, "text": t} for s, t in zip(SLOTS, TEXTS, strict=True)),
    "flat.jsonl": json_lines({**s, "text": t} for s, t in zip(SLOTS, TEXTS, strict=True)),
    "rows.jsonl": json_lines(ROWS),
    "list.json": json.dumps(RECORDS),
    "indented.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"data": RECORDS}, indent=2),
    "rnnlg.json": "# Credit\n" + json.dumps([[s, t, "unused"] for s, t in ROWS], indent=4),
}


@pytest.mark.parametrize("name", SAME_CORPUS)
def test_every_way_of_saving_gives_the_same_pairs(write, name):
    expected = contents(read_pairs(write("clean.csv", CLEAN)))
    assert [text for _, text in expected] == TEXTS
    assert contents(load_corpus(write(name, SAME_CORPUS[name])).train) == expected


def test_parallel_files_are_found_by_either_name_their_stem_or_both(write, tmp_path):
    inputs = write("c.src", "\n".join(source for source, _ in ROWS))
    texts = write("c.tgt", "\r\n".join(TEXTS) + "\r\n\r\n")
    expected = contents(read_pairs(write("clean.csv", CLEAN)))
    for name in (inputs, texts, tmp_path / "c", f"{inputs},{texts}"):
        assert contents(load_corpus(name).train) == expected


def test_parallel_files_of_unequal_length_give_both_counts(write):
    write("c.tgt", "x\ny\n")
    with pytest.raises(MountainError, match=r"c.src has 3 lines and .*c.tgt has 2"):
        load_corpus(write("c.src", "a\nb\nc\n"))


def test_a_folder_gives_its_splits(write, tmp_path):
    write("train.csv", CLEAN)
    write("valid.jsonl", json_lines(RECORDS[:1]))
    write("my-test.csv", "mr,ref\nname[Z],Try Z.\n")
    corpus = load_corpus(tmp_path)
    assert (len(corpus.train), corpus.dev[0].text, corpus.test[0].text) == (2, TEXTS[0], "Try Z.")


def test_a_sheet_has_acts_booleans_lists_and_asked_slots(write):
    sheet = "Act,food,food,kids,area,text\ninform,Thai,Lao,TRUE,,A\nrequest,,,,?,B\n"
    other = "mr\tref\ninform(food=Thai;food=Lao;kids=yes)\tA\nrequest(area)\tB\n"
    assert contents(read_pairs(write("a.csv", sheet))) == contents(
        read_pairs(write("b.tsv", other))
    )


def test_a_filled_column_with_no_name_is_reported_once_unless_it_numbers_the_rows(write, caplog):
    read_pairs(write("a.csv", ",name,,,text\n0,A,,,One.\n1,B,,Thai,Two.\n2,C,,Lao,Three.\n"))
    read_pairs(write("b.csv", ",name,text\n45,A,One.\n"))
    first, second = caplog.messages
    assert "a.csv, line 3: column 4 has no name, so its cells, such as 'Thai'" in first
    assert "b.csv, line 2: column 1 " in second


@pytest.mark.parametrize("odd", ["ham | egg | corn", "Ceres (planet)", "size[2]"])
def test_a_value_that_looks_like_an_input_stays_in_its_slot(write, odd):
    values = [odd, "ham | egg", "ham"]
    table = write("a.csv", "item,text\n" + "".join(f"{value},Yes.\n" for value in values))
    lines = write("a.jsonl", json_lines({"item": value, "text": "Yes."} for value in values))
    for path in (table, lines):
        facts = [fact for pair in read_pairs(path) for fact in pair.meaning.facts]
        assert [(fact.slot, fact.value) for fact in facts] == [("item", v) for v in values]


@pytest.mark.parametrize(
    ("cell", "values"),
    [
        ("['ham', \"cow's milk\"]", ["ham", "cow's milk"]),
        ('["ham, smoked","caf\\u00e9"]', ["ham, smoked", "café"]),
        ("['ham']", ["ham"]),
        ("[]", []),
        ("[sic]", ["[sic]"]),
        ("[0, 1]", ["[0, 1]"]),
    ],
)
def test_a_list_that_a_data_frame_wrote_is_several_values(write, cell, values):
    escaped = cell.replace('"', '""')
    (pair,) = read_pairs(write("a.csv", f'name,food,text\nA,"{escaped}",Yes.\n'))
    assert [fact.value for fact in pair.meaning.facts if fact.slot == "food"] == values


def test_spaces_after_a_quote_are_kept_inside_a_cell(write):
    table = read_table(write("a.csv", 'a,b\n"""x"" , y\n""z"" , w" ,5" nail\n"p" ,"q" \n'), ["a"])
    assert [row.cells for row in table.rows] == [('"x" , y\n"z" , w', '5" nail'), ("p", "q")]


@pytest.mark.parametrize("cells", [["name", "food"], ['\ufeff"Name"', "Food"], ["```"]])
def test_a_streamed_row_of_layout_is_blank(cells):
    assert Header(",", ("name", "food"), 1).fit(cells) == ("", "")


def test_several_references_in_one_row(write):
    table = write("a.csv", "mr,ref1,ref2\na[1],One.,Uno.\na[2],Two.,\n")
    lines = write("a.jsonl", '{"mr": "a[1]", "refs": ["One.", "Uno."]}\n["a[2]", "Two."]\n')
    for path in (table, lines):
        assert [texts for _, texts in references(read_pairs(path))] == [["One.", "Uno."], ["Two."]]


def test_an_unquoted_tsv_keeps_its_quotation_marks(write):
    pairs = read_pairs(write("a.tsv", 'mr\tref\na[1]\t"One" it is.\na[2]\t"Two\n'))
    assert [pair.text for pair in pairs] == ['"One" it is.', '"Two']


def test_pairs_with_an_empty_side_are_skipped_in_one_warning(write, caplog):
    corpus = load_corpus(write("a.csv", "mr,ref\na[1],One.\na[2],\n,Three.\na[4],Four.\n"))
    assert [(pair.line, pair.text) for pair in corpus.train] == [(2, "One."), (5, "Four.")]
    assert corpus.skipped == (3, 4)
    (warning,) = caplog.messages
    assert "lines 3, 4" in warning


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "a.csv is empty"),
        ("a.csv", "mr,ref\n", "no pairs"),
        ("a.jsonl", "\n", "no pairs"),
        ("a.csv", "name,food\nA,B\n", "no column named 'ref' or 'text'.*'name', 'food'"),
        ("a.csv", 'mr,ref\na[1],"One\nline."\na[2,Two.\n', "a.csv, line 4: a bracket is missing"),
        ("a.csv", "mr,ref\na[1],One.\na[2], b[3],Two.\n", "line 3: the row has 3 cells"),
        ("a.csv", 'mr,ref\na[1],"One.\na[2],Two.\n', "line 2: .*double quotes"),
        ("a.csv", CLEAN.encode("cp1252"), "line 2: this is not UTF-8"),
        ("a.csv", CLEAN.encode("utf-16"), "line 1: this is not UTF-8"),
        ("a.xlsx", b"PK\3\4", "a.xlsx as a workbook.*save the sheet as"),
        ("a.jsonl", json_lines(RECORDS) + '{"mr": \n', "line 3: not valid JSON"),
        ("a.jsonl", '{"mr": "a[1]", "ref": "One.", }', "line 1: .*comma"),
        ("a.jsonl", '{“mr”: "a[1]"}', "line 1: .*straight double quotes"),
        ("a.csv", 'mr,ref\na[1],"One" it is.\n', "line 2: .*double quotes"),
        ("a.csv", "x,text\nb,One.\na[2],Two.\na[3],Three.\n", "line 2: expected slot"),
        ("a.jsonl", '{"mr": "a[1]"}\n', "line 1: the record has no"),
        ("a.jsonl", '{"mr": "a[1]", "ref": {}}\n', "must be a text"),
        ("a.json", '[\n["a[1]", "One."],\n["a[2", "Two."]\n]', "line 3: a bracket is missing"),
        ("a.json", "[" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_line_and_cause(write, name, content, cause):
    with pytest.raises(MountainError, match=cause):
        load_corpus(write(name, content))


def test_a_missing_corpus_lists_the_named_ones():
    with pytest.raises(MountainError, match="no corpus 'metoe'.*meteo"):
        load_corpus("metoe")


@pytest.mark.parametrize(
    "name", ["title.csv", "sheet.csv", "flat.jsonl", "wrapped.json", "rnnlg.json"]
)
def test_any_damage_to_a_file_gives_pairs_or_a_one_line_error(write, name):
    rng, outcomes = random.Random(name), set()
    for _ in range(200):
        data = bytearray(SAME_CORPUS[name].encode())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 8])] = rng.choices(b'",;\t\n\r[]{}:\\\0\xff1 ', k=1)
        try:
            assert all(pair.text for pair in read_pairs(write(name, bytes(data))))
            outcomes.add("read")
        except MountainError as error:
            assert name in str(error)
            assert len(str(error).splitlines()) == 1
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_table_without_known_names_finds_its_header_below_a_title(write):
    table = read_table(write("a.csv", "Scores;;\n\nsystem;BLEU;human\nA;1,5;2\nB;3;4\n"))
    assert table.columns == ("system", "BLEU", "human")
    assert [(row.line, row.cells[table.index("bleu")]) for row in table.rows] == [
        (4, "1,5"),
        (5, "3"),
    ]
    with pytest.raises(MountainError, match="no column 'chrF'; its columns are 'system'"):
        read_table(table.path, wanted=["human", "chrF"])


def test_folds_divide_the_pairs_and_keep_an_inputs_texts_together(write):
    rows = [f"a[{i}] b[x],Text {i}.\nb[x] a[{i}],Other {i}.\n" for i in range(12)]
    path = write("a.csv", "mr,ref\n" + "".join(rows))
    parts = folds(path)
    assert sorted(pair.line for part in parts for pair in part.test) == list(range(2, 26))
    for number, part in enumerate(parts, 1):
        seen = {frozenset(pair.meaning.facts) for pair in part.train}
        assert not seen & {frozenset(pair.meaning.facts) for pair in part.test}
        assert len(part.train) + len(part.test) == 24
        assert part == load_corpus(path, fold=number)
    with pytest.raises(MountainError, match="fold 6 is out of range"):
        load_corpus(path, fold=6)
    with pytest.raises(MountainError, match="the corpus has 2"):
        folds(write("small.csv", CLEAN))


def test_token_lists_become_running_text_with_values_untouched(write):
    record = {
        "Name_ID": "k.d. Example (band)",
        "label": [{"mainsnak": "A , B ( C )"}],
        "TEXT": [
            ["k.d. Example (band)", "(", "1990", "–", "95", ")", "played", '"', "pop", '"', "."],
            ["its", "label", "'s", "name", "was", "A , B ( C )"],
        ],
    }
    (pair,) = read_pairs(write("a.json", json_lines([record])))
    assert (
        pair.text
        == 'k.d. Example (band) (1990–95) played "pop".\nIts label\'s name was A , B ( C ).'
    )
    assert "TEXT" not in pair.source


@pytest.mark.parametrize(
    ("act", "raw", "text"),
    [
        ("inform()", "i found 2 bus -s , for child -s", "I found 2 buses, for children."),
        ("inform()", "its policy -s are simple -ly put", "Its policies are simply put."),
        (
            "inform()",
            "it is moderate -ly priced . do you want it",
            "It is moderately priced. Do you want it?",
        ),
        ("inform()", "the inn 's wi-fi is u-shaped", "The inn's wi-fi is u-shaped."),
        ("?request(day)", "which day", "Which day?"),
        ("?request(day)", "please name a day", "Please name a day."),
        ("bye()", "thanks ! bye !", "Thanks! Bye!"),
    ],
)
def test_rnnlg_texts_become_ordinary_text(act, raw, text):
    assert rnnlg.running_text(raw, act) == text
    assert rnnlg.running_text(text, act) == text


@pytest.mark.parametrize("cities", [["Oslo", "Rome"], "Oslo"])
def test_json_saved_by_columns_gets_a_warning(tmp_path, caplog, cities):
    (tmp_path / "a.json").write_text(json.dumps({"city": cities, "text": ["Rain.", "Sun."]}))
    read_pairs(tmp_path / "a.json")
    assert ("if its lists are columns" in caplog.text) == isinstance(cities, list)


def test_quotation_marks_in_an_unquoted_tsv_swallow_no_rows(tmp_path):
    texts = ['"Fresh, they call it.', "It is shut.", 'Its motto is fresh"']
    path = tmp_path / "corpus.tsv"
    path.write_text("mr\tref\n" + "".join(f"a(b={i})\t{t}\n" for i, t in enumerate(texts)))
    assert [pair.text for pair in read_pairs(path)] == texts


def test_the_formula_that_keeps_leading_zeros_is_no_part_of_the_value(write):
    (pair,) = read_pairs(write("a.csv", 'code,text\n="007",Yes.\n'))
    assert [fact.value for fact in pair.meaning.facts] == ["007"]


def test_a_spreadsheets_error_is_no_text(write):
    corpus = load_corpus(write("a.csv", "rank,text\n1,#1!\n2,#REF!\n3,#N/A\n4,#DIV/0!\n"))
    assert corpus.skipped == (3, 4, 5)


def test_the_rules_of_a_database_console_are_layout(write, caplog):
    rule = "+------+------+\n"
    (pair,) = read_pairs(write("a.txt", f"{rule}| city | text |\n{rule}| Oslo | Wet. |\n{rule}"))
    assert pair.text == "Wet." and not caplog.messages


def test_a_data_frames_default_json_is_refused_with_the_remedy(write):
    with pytest.raises(MountainError, match='line 1: .*orient="records"'):
        read_pairs(write("a.json", '{"city": {"0": "Oslo"}, "text": {"0": "Wet."}}'))
