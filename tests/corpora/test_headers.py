"""Which rows name the columns, in a CSV file and in a workbook alike."""

import csv
import io

import pytest
from openpyxl import Workbook

from mountain import MountainError, train
from mountain.corpora import read_pairs
from mountain.corpora.tables import find_header

MATCH = "Ely,1,Diss,2,Diss won."
SLOTS = "home_team home_goals away_team away_goals"
GROUPED = "Home,,Away,,\nteam,goals,team,goals,text\n"


@pytest.fixture(params=["csv", "xlsx"])
def save(request, tmp_path):
    def save(content):
        path = tmp_path / f"a.{request.param}"
        if request.param == "csv":
            path.write_text(content)
        else:
            book = Workbook()
            for row in csv.reader(io.StringIO(content)):
                book.active.append([cell or None for cell in row])
            book.save(path)
        return path

    return save


@pytest.mark.parametrize(
    ("content", "slots"),
    [
        (GROUPED + MATCH, SLOTS),
        ("Results,,,,\n" + GROUPED + MATCH, SLOTS),
        (GROUPED + GROUPED + SLOTS.replace(" ", ",") + ",text\n" + MATCH, SLOTS),
        ("Home,,Away,,text\nteam,goals,team,goals,\n" + MATCH, SLOTS),
        (",Home,Home,Away,Away,text\n,team,goals,team,goals,\n\n0," + MATCH, SLOTS),
        ("text,Home,,Away,\n,team,goals,team,goals\nDiss won.,Ely,1,Diss,2", SLOTS),
        ("day,Home,,Away,,\n,team,goals,team,goals,text\nMon," + MATCH, f"day {SLOTS}"),
        ("Home,,Away,,,\nteam,goals,team,goals,day,text\nEly,1,Diss,2,Mon,Won.", f"{SLOTS} day"),
        ("A,,B,,\nteam,goals,goals,team,text\nEly,1,2,Diss,Won.", "a_team a_goals b_goals b_team"),
        (",Home side,Away,\nday,team,team,text\nMon,A,B,Won.", "day home_side_team away_team"),
        ("city,Wind,,text\n,min,max,\nOslo,1,2,Calm.", "city wind_min wind_max"),
        ("A,,,,B,,,,\nx,,y,,x,,y,,\n" + "n,m," * 4 + "text\n" + "1," * 8 + "Won.",
         "a_x_n a_x_m a_y_n a_y_m b_x_n b_x_m b_y_n b_y_m"),
        ("Heat,,Wind,,\nmin,max,speed,from,text\n1,2,3,N,Calm.", "min max speed from"),
        ("Menu,,,\nname,food,food,text\nMill,Thai,Lao,Try it.", "name food food"),
        ("Input,,Output\ncity,high,text\nOslo,12,Mild.", "city high"),
        ("Source,Met Office\nDescription,For the app\n\ncity,text\nOslo,Mild.", "city"),
        ("Description,Texts\n\ncity,text\nOslo,Mild.", "city"),
        ("Description,Texts\nAuthor,Ada\ncity,high,text\nOslo,12,Mild.", "city high"),
        ("city,Description,Text (English)\nOslo,cold,It is cold.", "city Description"),
        ("Text (size),Target (kg),text\n12,3,Fine.", "Text (size) Target (kg)"),
        ("Name,,text\nfirst,last,\nAda,Byron,Hi.", "name_first name_last"),
        ("Data,,\nItem no.,city,text\n7,Oslo,Mild.", "Item no. city"),
        ("book,shelf,kind,text\nAtlas,Reference,Data,It has maps.", "book shelf kind"),
        ('city,"price\nrange",text\nOslo,low,Cheap.', "city price range"),
        ("Unnamed: 0,city,text\n0,Oslo,Mild.", "city"),
        ("food,name,food.1,food.2,text\n" * 2 + "Thai,Mill,Lao,Shan,Go.", "food food food name"),
        ("q1,q1.1,pm,pm.5,text\n1,2,3,4,Fine.", "q1 q1.1 pm pm.5"),
    ],
)  # fmt: skip
def test_the_header_gives_these_slots(save, caplog, content, slots):
    (pair,) = read_pairs(save(content))
    assert " ".join(fact.slot for fact in pair.meaning.facts) == slots
    assert pair.text.endswith(".") and not caplog.messages


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("Home,Away,\nteam,team,text\nA,B,Won.", "line 1: this row is read as a title"),
        ("Name,,text\nfirst,last,\nAda,,Hi.", "line 2: this row is read as an example"),
    ],
)
def test_a_row_that_may_be_part_of_the_header_gets_a_warning(save, caplog, content, warning):
    read_pairs(save(content))
    assert warning in caplog.messages[0] and "name the columns in one row" in caplog.messages[0]


@pytest.mark.parametrize("header", ["name,food,food,text", "food,food,food,text"])
def test_a_first_row_that_awaits_its_text_is_no_header(save, caplog, header):
    (pair,) = read_pairs(save(f"{header}\nMill,Thai,Lao,\nInn,Thai,Lao,Try it."))
    assert [fact.slot for fact in pair.meaning.facts] == header.split(",")[:3]
    assert len(caplog.messages) == 1 and "skipped 1 pair" in caplog.text


@pytest.mark.parametrize(
    ("lines", "slots"),
    [
        (["Home,,Away,", "team,goals,team,goals"], SLOTS),
        (["Home,", "team,goals"], "home_team home_goals"),
        (["Home,Away", "team,team"], "home_team away_team"),
        (["day,Home,,", ",team,goals,venue"], "day home_team home_goals venue"),
    ],
)
def test_a_models_slots_settle_which_names_take_their_heading(lines, slots):
    header = find_header([*lines, "Ely,1"], slots.split().__contains__)
    assert (header.columns, header.end) == (tuple(slots.split()), 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("city,high,text\nOslo,1,Mild.\n\ncity,wind,text\nRome,5,Calm.", "line 4: a second header"),
        ("city,high,text\nOslo,1,Mild.\ntext,city,high\nHot.,Rome,30", "line 3: a second header"),
        ("city,Oslo,Rome\ntext,It is mild.,It is hot.\nhigh,12,30", "line 2: .*transpose"),
        ("city,Text (en),Text (de)\nOslo,Mild.,Lau.", r"line 1: .*'Text \(de\)'.* rename"),
        ("city,text\n", "no row follows the header"),
    ],
)
def test_what_is_not_one_header_above_its_examples_is_refused(save, content, cause):
    with pytest.raises(MountainError, match=cause):
        read_pairs(save(content))


def test_a_model_takes_a_repeated_column_by_the_name_that_pandas_gives_it(save):
    model = train(save("food,food.1,text,text.1\nThai,Lao,Try Thai and Lao.,Thai or Lao."))
    assert model.summary.slots == ("food",)
    assert model.parse({"food": "A", "food.1": "B"}) == model.parse({"food": ["A", "B"]})


def test_a_slot_that_a_model_knows_keeps_its_number():
    assert find_header(["a,a.1"], {"a", "a.1"}.__contains__).columns == ("a", "a.1")


def test_a_note_below_the_examples_does_not_replace_their_header(save):
    pairs = read_pairs(save("Description,Texts\nred,It is red.\n\nSource,Ada\n"))
    assert pairs[0].text == "It is red."


def test_translate_finds_whole_inputs_under_any_name(save, mountain_command, demo_model):
    source = "inform(destination=Ely;departure=07:30)"
    table = save(f"Description,Texts\n{source},Go.\n").read_bytes()
    outcomes = [
        mountain_command("translate", "--model", demo_model, stdin=s) for s in (table, source)
    ]
    assert outcomes[0] == outcomes[1]


def test_translate_ignores_a_text_column_that_names_its_language(
    save, mountain_command, demo_model
):
    tables = [save(f"destination,{name}\nEly,Go.\n").read_bytes() for name in ("text", "Text (en)")]
    outcomes = [mountain_command("translate", "--model", demo_model, stdin=s) for s in tables]
    assert outcomes[0] == outcomes[1]


def test_a_records_texts_in_two_languages_are_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"city": "Oslo", "Text (en)": "Mild.", "Text (de)": "Lau."}')
    with pytest.raises(MountainError, match="line 1: .* rename"):
        read_pairs(tmp_path / "a.jsonl")


def test_a_note_below_a_table_of_inputs_does_not_replace_its_header():
    lines = ["city,high", "Oslo,12", "", "Source,Ada"]
    assert find_header(lines, {"city", "high", "Source"}.__contains__).end == 1


def test_a_column_of_inputs_saved_as_csv_needs_no_header(mountain_command, demo_model):
    lines = 'inform(destination=Ely)\ninform(destination="Ely, Cambs")\n'
    saved = 'inform(destination=Ely)\n"inform(destination=""Ely, Cambs"")"\n'
    outcomes = [
        mountain_command("translate", "--model", demo_model, stdin=s) for s in (lines, saved)
    ]
    assert outcomes[0] == outcomes[1] and outcomes[0].status == 0
