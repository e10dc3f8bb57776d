"""The judges pass true texts and catch each kind of false one. All examples are model-written."""

import ast
import json
from collections import Counter
from datetime import date
from pathlib import Path

import pytest
from truth import e2e, meteo, rnnlg, sgd, viggo, webnlg, wikipedia


def kinds(faults):
    return sorted({fault.kind for fault in faults})


def planted(text, old, new):
    assert old in text
    return text.replace(old, new)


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
        ("21-27 gusts 39", "39 gusts 21-27", [meteo.VALUE]),
        ("veering", "or", [meteo.ORDER]),
        ("veering", "from", [meteo.ORDER]),
        ("nnw", "later nnw", [meteo.ORDER]),
        ("by midnight", "at first", [meteo.ORDER]),
        ("veering", "not veering", [meteo.UNASSERTED]),
        ("midnight", "midnight?", [meteo.UNASSERTED]),
    ],
)
def test_forecasts(old, new, expected):
    assert kinds(meteo.check(WIND, planted(FORECAST, old, new))) == expected


def test_a_variable_wind_does_not_turn_and_an_unknown_time_has_no_word():
    source = "[[1,_VAR,-,07,-,-,-1],[2,_S,11,17,-,-,-1]]"
    assert not meteo.check(source, "variable less than 07 increasing s 11-17")
    found = meteo.check(source, "variable less than 07 veering s 11-17 by evening")
    assert kinds(found) == [meteo.TIME, meteo.VERB]


@pytest.mark.parametrize(
    ("step", "said", "expected"),
    [
        ("_VAR,-,-", "falling variable", []),
        ("_VAR,-,-", "easing variable", [meteo.VERB]),
        ("_SW,-,-", "falling sw", [meteo.VERB]),
        ("_VAR,20,25", "falling variable 20-25", [meteo.VERB]),
    ],
)
def test_only_a_wind_that_loses_its_direction_falls_with_no_speed(step, said, expected):
    source = f"[[1,_S,11,17,-,-,-1],[2,{step},-,-,-1]]"
    assert kinds(meteo.check(source, f"s 11-17 {said}")) == expected


def test_the_forecasters_own_texts_have_few_faults(data_folder):
    sides = [(data_folder / "meteo" / f"All.{side}").read_text() for side in ("data", "text")]
    pairs = list(zip(*(side.splitlines()[:493] for side in sides), strict=True))
    found = Counter(kind for pair in pairs if pair[1].strip() for kind in kinds(meteo.check(*pair)))
    assert (found[meteo.VALUE], found[meteo.VERB], found[meteo.WEATHER]) == (2, 4, 17)


INN = "inform(name='inn on pine';area='pine';dogsallowed='no';hasinternet='yes')"
CONTACT = "inform(name='elm inn';phone='4155550100';postcode='94100')"
CHEAP = "inform(name='elm inn';pricerange=cheap;near='oak hill')"
ONLY_INN = "inform_only_match(name='elm inn';area='oak hill')"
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
        ("?select(food='thai or basque')", "It serves Basque food or Thai.", [rnnlg.ACT]),
        (CONTACT, "The phone number for Elm Inn is 4155550100, postcode 94100.", []),
        (CONTACT, "The phone number for Elm Inn is 94100, postcode 4155550100.", [rnnlg.ROLE]),
        (CHEAP, "How about Elm Inn, a cheap place near Oak Hill?", []),
        (CHEAP, "Oak Hill is a cheap place near Elm Inn.", [rnnlg.ROLE]),
        (CHEAP, "Elm Inn, near Oak Hill, is not cheap.", [rnnlg.POLARITY]),
        (CHEAP, "Elm Inn is cheap but isn't near Oak Hill.", [rnnlg.POLARITY]),
        (CHEAP, "Is Elm Inn a cheap place near Oak Hill?", [rnnlg.ACT]),
        (NO_INN, "There are plenty of moderate hotels that allow dogs.", [rnnlg.ACT]),
        (
            "inform_no_match(dogsallowed='no')",
            "There are plenty of hotels that do not allow dogs.",
            [rnnlg.ACT],
        ),
        (ONLY_INN, "There is no hotel in Oak Hill other than Elm Inn.", []),
        (ONLY_INN, "Elm Inn is in Oak Hill.", [rnnlg.ACT]),
        ("goodbye()", "Can I help with anything else?", [rnnlg.ACT]),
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
        ("May 2, 1990", "on the 2nd of May 1990", []),
        ("was from Wales", "was Welsh", []),
        ("5 goals", "five goals", []),
        ("May 2, 1990", "May 3, 1990", [wikipedia.NUMBER, wikipedia.MISSING]),
        ("died", "born", [wikipedia.ROLE]),
        ("was from", "was born in", [wikipedia.ROLE]),
        ("played for", "was educated at", [wikipedia.ROLE]),
        ("played", "never played", [wikipedia.UNASSERTED]),
        ("from Wales.", "from Wales?", [wikipedia.UNASSERTED]),
    ],
)
def test_biographies(old, new, expected):
    text = planted(BIOGRAPHY, old, new)
    assert kinds(wikipedia.check(json.dumps(RECORD), text)) == sorted(expected)


def test_no_pronoun_is_right_where_the_record_gives_no_gender():
    record = {slot: values for slot, values in RECORD.items() if slot != "sex or gender"}
    assert kinds(wikipedia.check(json.dumps(record), BIOGRAPHY)) == [wikipedia.PRONOUN]


def record_of(**slots):
    entries = {slot.replace("_", " "): [{"mainsnak": value}] for slot, value in slots.items()}
    return json.dumps({"Name_ID": "Ada Brook", **entries})


@pytest.mark.parametrize(("year", "expected"), [(1719, [wikipedia.TENSE]), (1979, [])])
def test_nobody_lives_for_centuries(year, expected):
    record = record_of(date_of_birth=f"3 May {year}", occupation="Architect")
    assert (
        kinds(wikipedia.check(record, f"Ada Brook (born 3 May {year}) is an architect."))
        == expected
    )


def test_a_lifespan_runs_from_birth_to_death():
    record = record_of(date_of_birth="3 May 1910", date_of_death="4 June 1980", sport="Cricket")
    text = "Ada Brook ({} – {}) was a cricketer."
    assert not wikipedia.check(record, text.format("3 May 1910", "4 June 1980"))
    assert kinds(wikipedia.check(record, text.format("4 June 1980", "3 May 1910"))) == [
        wikipedia.ROLE
    ]


def test_no_goals_may_be_said_in_words():
    record = json.dumps({"Name_ID": "Ada", "member of sports team": [club("Elm Town", "4", "0")]})
    assert not wikipedia.check(record, "Ada played 4 games for Elm Town without scoring.")


def test_a_name_with_a_dotted_capital_is_found():
    assert not wikipedia.check(record_of(place_of_birth="İzmir"), "Ada Brook was born in İzmir.")


def test_a_spell_runs_from_its_start_to_its_end():
    spell = {"start time": ["1 January 1999"], "end time": ["2002"]}
    team = [{"mainsnak": "Elm Town", "qualifiers": spell}]
    record = json.dumps({"Name_ID": "Ada Brook", "member of sports team": team})
    text = "Ada Brook played for Elm Town from {} to {}."
    assert not wikipedia.check(record, text.format(1999, 2002))
    assert kinds(wikipedia.check(record, text.format(2002, 1999))) == [wikipedia.ROLE]


PUB = (
    "name[The Elm], eatType[pub], priceRange[high], customer rating[low], familyFriendly[no], "
    "near[Oak Hall]"
)
REVIEW = "The Elm is a non family-friendly pub near Oak Hall, with high prices and a low rating."


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The Elm is", "Why not try The Elm,", []),
        ("near", "not far from", []),
        (
            "The Elm is a non family-friendly pub near Oak Hall",
            "Oak Hall is a pub near The Elm",
            [e2e.ROLE],
        ),
        ("high prices and a low", "low prices and a high", [e2e.ROLE]),
        ("near", "that is not near", [e2e.POLARITY]),
        ("non ", "", [e2e.POLARITY]),
        ("rating.", "rating?", [e2e.QUESTION]),
    ],
)
def test_restaurant_descriptions(old, new, expected):
    assert kinds(e2e.check(PUB, planted(REVIEW, old, new))) == expected


def test_low_prices_are_cheap_ones_and_not_cheap_is_not():
    source = "name[The Elm], priceRange[cheap], customer rating[low]"
    assert not e2e.check(source, "The Elm has low prices and a low rating.")
    assert kinds(e2e.check(source, "The Elm is not cheap. It is rated low.")) == [e2e.POLARITY]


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


GAME = (
    "inform(name[Elm Quest], release_year[2011], developer[Oak Works], esrb[T (for Teen)], "
    "rating[good], genres[puzzle, role-playing], platforms[Xbox, PC], has_multiplayer[no], "
    "has_linux_release[no], has_mac_release[yes])"
)
BLURB = (
    "Elm Quest is a good single-player puzzle RPG, rated T. It was made by Oak Works in 2011 for "
    "Xbox and PC. It runs on Mac, but not on Linux."
)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("It runs on Mac, but not on Linux", "Linux isn't supported, though Mac is", []),
        ("single-player puzzle RPG", "puzzle role-playing game with no multiplayer", []),
        (" and PC", "", [viggo.MISSING]),
        ("puzzle", "puzzle shooter", [viggo.ADDED]),
        ("It runs on", "It runs on Steam and", [viggo.ADDED]),
        ("rated T", "rated M", [viggo.ADDED, viggo.MISSING]),
        ("2011", "2012", [viggo.ADDED, viggo.MISSING]),
        ("single-player", "multiplayer", [viggo.POLARITY]),
        ("Mac, but not on Linux", "Linux, but not on Mac", [viggo.POLARITY]),
        (", but not on", " and", [viggo.POLARITY]),
        ("and PC", "but not for PC", [viggo.POLARITY]),
        ("a good", "a poor", [viggo.RATING]),
        ("is a good", "is not a good", [viggo.RATING]),
        ("by Oak Works", "by Elm Quest, and is called Oak Works,", [viggo.ROLE]),
        ("It was made", "It will be released", [viggo.ROLE]),
        ("Linux.", "Linux?", [viggo.ACT]),
    ],
)
def test_game_descriptions(old, new, expected):
    assert kinds(viggo.check(GAME, planted(BLURB, old, new))) == expected


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        ("confirm(name[Elm])", "Do you mean Elm?", "Have you played Elm?"),
        ("recommend(name[Elm])", "Have you tried Elm?", "Elm is a game."),
        ("suggest(name[Elm])", "Do you enjoy games like Elm?", "You enjoy Elm."),
        ("request(specifier[scary])", "What is the scariest game?", "It is a scary game."),
        ("request_explanation(rating[poor])", "Why are they bad?", "Are they bad?"),
        ("give_opinion(name[Elm], rating[poor])", "I don't like Elm.", "Is Elm bad?"),
        (
            "verify_attribute(name[Elm], rating[good])",
            "You said you liked Elm. Is that usual?",
            "Elm is a good game?",
        ),
        ("request_attribute(genres[])", "Which genre do you play?", "Puzzle is a genre."),
    ],
)
def test_acts_about_games(source, true, false):
    assert not viggo.check(source, true)
    assert kinds(viggo.check(source, false)) == [viggo.ACT]


TRIP = (
    'confirm(from_location="Elm";to_location="Oak Bay";leaving_date="2019-08-12";'
    'leaving_time="16:10";travelers="1")'
)
BOOKING = "Please confirm: 1 ticket from Elm to Oak Bay on August 12th at 4:10 pm."


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("August 12th", "Monday, the 12th of August", []),
        ("4:10 pm", "4:10 in the afternoon", []),
        ("1 ticket", "one ticket", []),
        ("4:10 pm", "16:10 am", [sgd.DROPPED, sgd.FALSE_TIME]),
        ("4:10 pm", "4:10 am", [sgd.DROPPED, sgd.FALSE_TIME]),
        ("4:10 pm", "16:10", [sgd.RAW]),
        (" at 4:10 pm", "", [sgd.DROPPED]),
        ("12th", "13th", [sgd.DROPPED, sgd.FALSE_DATE]),
        ("on August 12th", "tomorrow", [sgd.DROPPED, sgd.FALSE_DATE]),
        ("on August 12th", "next Monday", [sgd.DROPPED, sgd.FALSE_DATE]),
        ("August 12th", "Friday, August 12th", [sgd.FALSE_DATE]),
        ("August 12th", "2019-08-12", [sgd.RAW]),
        (" on August 12th", ". Leaving date: August 12th", [sgd.LABEL]),
        ("1 ticket", "1 tickets", [sgd.AGREEMENT]),
        ("1 ticket", "2 tickets", [sgd.DROPPED, sgd.FALSE_NUMBER]),
        ("Elm to Oak Bay", "Oak Bay to Elm", [sgd.ROLE]),
        ("to Oak Bay", "but not to Oak Bay", [sgd.POLARITY]),
        ("Please confirm: ", "", [sgd.UNASKED]),
        ("pm.", "pm. It has been booked.", [sgd.ADDED_ACT]),
    ],
)
def test_bookings(old, new, expected):
    assert kinds(sgd.check(TRIP, planted(BOOKING, old, new))) == expected


def test_tomorrow_is_true_on_one_day():
    text = planted(BOOKING, "on August 12th", "tomorrow")
    assert not sgd.check(TRIP, text, today=date(2019, 8, 11))
    assert sgd.FALSE_DATE in kinds(sgd.check(TRIP, text, today=date(2019, 8, 12)))


BOOKED = 'inform(has_vegetarian_options="False")&notify_success()'
RETRY = 'offer(leaving_time="00:30";fare="32")&notify_failure()'
FLIGHT = 'offer(outbound_departure_time="12:00";inbound_departure_time="09:05";number_stops="0")'
BUSES = 'offer(fare="8";transfers="1")&inform_count(count="4")'
PAYMENT = 'confirm(account_type="savings";transfer_amount="1030";recipient_account_type="checking")'


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (BOOKED, "Your table is booked. No, they don't have vegetarian options.", []),
        (BOOKED, "No, they don't have vegetarian options!", [sgd.LOST_ACT]),
        (BOOKED, "It is not booked. They have no vegetarian food.", [sgd.ADDED_ACT, sgd.LOST_ACT]),
        (BOOKED, "Shall I get it booked? They have no vegetarian food.", [sgd.LOST_ACT]),
        (BOOKED, "Your table is booked. They have vegetarian options.", [sgd.POLARITY]),
        (BOOKED, "Your table is booked.", [sgd.DROPPED]),
        (RETRY, "Sorry, I couldn't book it. How about 12:30 am for $32?", []),
        (RETRY, "How about 12:30 am for $32?", [sgd.LOST_ACT]),
        (FLIGHT, "A direct flight leaves at noon, and the return leaves at 9:05 am.", []),
        (FLIGHT, "A direct flight leaves at 9:05 am and returns at noon.", [sgd.ROLE]),
        (BUSES, "I found 4 buses. One costs $8, with 1 transfer.", []),
        (BUSES, "I found 8 buses. One costs $4, with 1 transfer.", [sgd.ROLE]),
        (BUSES, "I found 4 bus. One costs $8, with 1 transfer.", [sgd.AGREEMENT]),
        (PAYMENT, "Send $1,030 from savings to their checking account?", []),
        (PAYMENT, "Send $1030 from savings to their checking account?", [sgd.RAW]),
        (PAYMENT, "Send $1,030 from checking to their savings account?", [sgd.ROLE]),
        ("request(origin_city;departure_date)", "Where from, and on what day?", []),
        ("request(origin_city;departure_date)", "Where from?", [sgd.UNASKED]),
        ("request(origin_city)", "Where are you going?", [sgd.UNASKED]),
        ("notify_failure()&req_more()", "Sorry, that failed.", [sgd.LOST_ACT]),
        ("goodbye()", "I was unable to book it. Goodbye.", [sgd.ADDED_ACT]),
    ],
)
def test_service_turns(source, text, expected):
    assert kinds(sgd.check(source, text)) == expected


TRIPLES = [
    ["Ada_Brook_(pilot)", "birthPlace", "Élm_Ridge,_Ohio"],
    ["Ada_Brook_(pilot)", "deathPlace", "Oakton"],
    ["Ada_Brook_(pilot)", "birthDate", '"1930-01-20"'],
    ["Ada_Brook_(pilot)", "nationality", "France"],
    ["Oakton", "leader", "Bo_Lund"],
    ["Oakton", "populationTotal", "12500.0"],
]
ENTRY = (
    "Ada Brook, a French pilot, was born in Elm Ridge, Ohio on 20 January 1930 and died in Oakton, "
    "a town of 12,500. The leader of Oakton is Bo Lund."
)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (", Ohio", "", []),
        ("20 January 1930", "Jan. 20th, 1930", []),
        ("a French pilot", "a pilot", [webnlg.DROPPED]),
        (", a town of 12,500", "", [webnlg.DROPPED]),
        ("12,500", "12,600", [webnlg.ADDED, webnlg.DROPPED]),
        ("20 January", "21 January", [webnlg.ADDED, webnlg.DROPPED]),
        ("a town", "a town in Texas", [webnlg.ADDED]),
        ("died in", "was born in", [webnlg.ROLE]),
        ("Oakton is Bo Lund", "Bo Lund is Oakton", [webnlg.ROLE]),
        ("leader of Oakton", "leader of Ada Brook", [webnlg.ROLE]),
        ("is Bo Lund", "is not Bo Lund", [webnlg.DENIED]),
        ("Bo Lund", "Bo_Lund", [webnlg.RAW]),
        ("a town of", "populationTotal", [webnlg.RAW]),
        (". The leader of Oakton is Bo Lund.", " led by Bo Lund?", [webnlg.QUESTION]),
    ],
)
def test_texts_of_triples(old, new, expected):
    source = json.dumps({"triples": TRIPLES})
    assert kinds(webnlg.check(source, planted(ENTRY, old, new))) == expected


def test_a_name_inside_another_is_not_said_by_it():
    source = json.dumps({"triples": [["Elm_College_Press", "owner", "Elm_College"]]})
    assert not webnlg.check(source, "Elm College owns Elm College Press.")
    assert kinds(webnlg.check(source, "Elm College Press has an owner.")) == [webnlg.DROPPED]


def test_the_judges_import_nothing_from_the_generator():
    for path in Path(meteo.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert "mountain" not in ast.unparse(node)


def test_years_may_share_the_name_of_their_events():
    events = [{"mainsnak": f"{year} Summer Games"} for year in (1996, 2000)]
    record, text = (
        json.dumps({"Name_ID": "Ada", "participant of": events}),
        "Ada was at the {} Games.",
    )
    assert not wikipedia.check(record, text.format("1996 and 2000 Summer"))
    assert wikipedia.MISSING in kinds(wikipedia.check(record, text.format("1996 and 2000 Winter")))
