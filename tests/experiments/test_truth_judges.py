"""The judges pass true texts and catch each kind of false one. All examples are model-written."""

import ast
import json
from collections import Counter
from pathlib import Path

import pytest
from truth import e2e, meteo, rnnlg, wikipedia


def kinds(faults):
    return sorted({fault.kind for fault in faults})


WIND = "[[1,_NNW,06,11,-,-,0600],[2,_N-NE,21,27,39,-,1500],[3,-,9,-,-,-,0000]]"
FORECAST = "nnw 06-11 veering n-ne 21-27 gusts 39 by afternoon then easing 9 or less by midnight"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("nnw", "NNW'ly", []),
        ("veering", "veering and increasing", []),
        ("gusts 39 by afternoon", "by mid afternoon with gusts to 39", []),
        ("then easing 9 or less by midnight", "this evening easing 9 or less", []),
        ("21-27", "21-28", [meteo.VALUE]),
        (" gusts 39", "", [meteo.VALUE]),
        ("06-11", "06-11 gusts 39", [meteo.VALUE]),
        ("n-ne", "ne", [meteo.VALUE]),
        ("nnw", "mainly nnw", [meteo.VALUE]),
        ("9 or less", "less than 9", [meteo.VALUE]),
        ("veering", "backing", [meteo.VERB]),
        ("veering", "easing", [meteo.VERB]),
        ("easing", "rising", [meteo.VERB]),
        ("easing", "veering", [meteo.VERB]),
        ("nnw", "backing nnw", [meteo.VERB]),
        ("afternoon", "evening", [meteo.TIME]),
        ("afternoon", "1800", [meteo.TIME]),
        ("gusts 39", "gusts 39 in showers", [meteo.WEATHER]),
        ("veering", "veeing", [meteo.UNKNOWN]),
    ],
)
def test_forecasts(old, new, expected):
    assert kinds(meteo.check(WIND, FORECAST.replace(old, new))) == expected


def test_a_variable_wind_does_not_turn_and_an_unknown_time_has_no_word():
    source = "[[1,_VAR,-,07,-,-,-1],[2,_S,11,17,-,-,-1]]"
    assert not meteo.check(source, "variable less than 07 increasing s 11-17")
    found = meteo.check(source, "variable less than 07 veering s 11-17 by evening")
    assert kinds(found) == [meteo.TIME, meteo.VERB]


def test_the_forecasters_own_texts_have_few_faults(data_folder):
    sides = [(data_folder / "meteo" / f"All.{side}").read_text() for side in ("data", "text")]
    pairs = list(zip(*(side.splitlines()[:493] for side in sides), strict=True))
    found = Counter(kind for pair in pairs if pair[1].strip() for kind in kinds(meteo.check(*pair)))
    assert (found[meteo.VALUE], found[meteo.VERB], found[meteo.WEATHER]) == (2, 5, 17)


INN = "inform(name='inn on pine';area='pine';dogsallowed='no';hasinternet='yes')"
NO_INN = "inform_no_match(dogsallowed='yes';pricerange='moderate')"


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (INN, "Inn on Pine, in Pine, has internet but doesn't allow dogs.", []),
        (INN, "Inn on Pine has internet and does not allow dogs.", [rnnlg.MISSING]),
        (INN, "Inn on Pine, in Pine, has internet.", [rnnlg.MISSING]),
        (INN, "Inn on Pine, in Pine, has internet and allows dogs.", [rnnlg.POLARITY]),
        (INN, "Inn on Pine, in Pine, does not allow dogs or have internet.", [rnnlg.POLARITY]),
        (INN, "Inn on Pine is a pricey hotel in Pine with internet, no dogs.", [rnnlg.ADDED]),
        (INN, "Inn on Pine, in Pine near Elm Park, has internet, no dogs.", [rnnlg.ADDED]),
        (INN, "Inn on Pine, in Pine, takes credit cards, has wifi, no dogs.", [rnnlg.ADDED]),
        (INN, "Inn on Pine, in Pine, has 40 rooms, internet, no dogs.", [rnnlg.ADDED]),
        (NO_INN, "no moderate -ly priced hotel -s allow dog -s", []),
        (NO_INN, "There are no moderate hotels that do not allow dogs.", [rnnlg.POLARITY]),
        ("?request(pricerange)", "Cheap, moderate or expensive?", []),
        ("?request(pricerange)", "Which area?", [rnnlg.MISSING]),
        ("?confirm(area=dont_care)", "Any area will do?", []),
        ("?confirm(area=dont_care)", "You want that area?", [rnnlg.MISSING]),
        ("?select(food='thai or basque')", "Basque food or Thai?", []),
    ],
)
def test_dialogue_turns(source, text, expected):
    assert kinds(rnnlg.check(source, text, known={"elm park", "hotel"})) == expected


def club(name, matches, goals):
    qualifiers = {
        "number of matches played": [matches],
        "number of points/goals/set scored": [goals],
    }
    return {"mainsnak": name, "qualifiers": qualifiers}


RECORD = {
    "Name_ID": "Ada Brook (footballer)",
    "sex or gender": [{"mainsnak": "female"}],
    "date of death": [{"mainsnak": "May 2 1990"}],
    "country of citizenship": [{"mainsnak": "Wales"}],
    "member of sports team": [club("Wales B", "47", "5"), club("Elm F.C.", "12", "3")],
}
CLUBS = "Wales B (47 matches, 5 goals) and Elm F.C. (12 matches, 3 goals)"
BIOGRAPHY = f"Ada Brook (died May 2, 1990) was from Wales. She played for {CLUBS}."


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("She", "Brook", []),
        (
            f"for {CLUBS}",
            "47 games with 5 goals for Wales B, 12 games and 3 goals for Elm F.C.",
            [],
        ),
        (" was from Wales", "", [wikipedia.MISSING]),
        ("She", "He", [wikipedia.PRONOUN]),
        ("She", "In 1971 she", [wikipedia.NUMBER]),
        ("played", "played two seasons", [wikipedia.NUMBER]),
        ("was from", "was an English player from", [wikipedia.NAME]),
        ("She", "Smith", [wikipedia.NAME]),
        ("was from", "is a citizen of", [wikipedia.TENSE]),
        (
            CLUBS,
            "Wales B (12 matches, 5 goals) and Elm F.C. (47 matches, 3 goals)",
            [wikipedia.QUALIFIER],
        ),
        ("47 matches, 5 goals", "5 matches, 47 goals", [wikipedia.QUALIFIER]),
    ],
)
def test_biographies(old, new, expected):
    text = BIOGRAPHY.replace(old, new)
    assert kinds(wikipedia.check(json.dumps(RECORD), text)) == expected


def test_no_pronoun_is_right_where_the_record_gives_no_gender():
    record = {slot: values for slot, values in RECORD.items() if slot != "sex or gender"}
    assert kinds(wikipedia.check(json.dumps(record), BIOGRAPHY)) == [wikipedia.PRONOUN]


def test_the_organisers_counts_become_faults(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    script = tmp_path / "slot_error.py"
    script.write_text(
        "class DA: parse_diligent_da = str\n"
        "def reclassify_mr(text, meaning): return text, meaning\n"
        "def check_output(wanted, said): return 0, 2, 1, 0, f'{wanted}>{said}', said\n"
    )
    found = e2e.judge(script)("name[A]", "B")
    assert list(map(str, found)) == ["missing: name[A]>B"] * 2 + ["wrong: name[A]>B"]


def test_the_judges_import_nothing_from_the_generator():
    for path in Path(meteo.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert "mountain" not in ast.unparse(node)
