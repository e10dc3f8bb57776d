import json
import pickle
import random

import pytest

from mountain import Fact, InputError, Meaning, limits
from mountain.corpora import notation_named
from mountain.corpora.notations import recognise

NAMES = ["meteo", "wikipedia", "slot-value", "dialogue-act", "tokens"]
slot_values = notation_named("slot-value").parse
meteo = notation_named("meteo")


def spelled(meaning):
    return meaning.act, [(fact.slot, fact.value) for fact in meaning.facts]


@pytest.mark.parametrize(
    ("line", "act", "facts"),
    [
        (
            "name[Aromi], customer rating[low]",
            None,
            [("name", "Aromi"), ("customer rating", "low")],
        ),
        (" a [ 1 ] ;b[2] c[3], ", None, [("a", "1"), ("b", "2"), ("c", "3")]),
        ("a[1, 2], a[3]", None, [("a", "1, 2"), ("a", "3")]),
        ("a[The [Old] Mill], b[x[1], y[2]]", None, [("a", "The [Old] Mill"), ("b", "x[1], y[2]")]),
        ("a[x]y], b[z[]", None, [("a", "x]y"), ("b", "z[")]),
        ("a[x [y], b[z]", None, [("a", "x [y"), ("b", "z")]),
        ("a[f(x)=1], b[(c)]", None, [("a", "f(x)=1"), ("b", "(c)")]),
        ("price (EUR)[5]", None, [("price (EUR)", "5")]),
        (
            "give_opinion(name[Ico (2001)], rating[])",
            "give_opinion",
            [("name", "Ico (2001)"), ("rating", None)],
        ),
        (
            "request(area, food[Thai], day)",
            "request",
            [("area", None), ("food", "Thai"), ("day", None)],
        ),
        ("inform(name='the mill';kids=no)", "inform", [("name", "the mill"), ("kids", "no")]),
        ('inform ( a = "x; y=1" , b = z )', "inform", [("a", "x; y=1"), ("b", "z")]),
        ("inform(a='O'Neil & Sons';b='it\\'s')", "inform", [("a", "O'Neil & Sons"), ("b", "it's")]),
        ("inform(a=‘x, y’;b=“z”)", "inform", [("a", "x, y"), ("b", "z")]),
        (
            "inform(a=King's Lynn, Norfolk;b=x[1])",
            "inform",
            [("a", "King's Lynn, Norfolk"), ("b", "x[1]")],
        ),
        (
            "inform(price=1,200,town=Ely, Cambs,area)",
            "inform",
            [("price", "1,200"), ("town", "Ely, Cambs"), ("area", None)],
        ),
        (
            "inform(url=http://x.org/?q=1;b=(2))",
            "inform",
            [("url", "http://x.org/?q=1"), ("b", "(2)")],
        ),
        ("?request(area)", "?request", [("area", None)]),
        ("request(area=?;food=;)", "request", [("area", None), ("food", None)]),
        ("goodbye()", "goodbye", []),
        ("item=oven, due date=May 1", None, [("item", "oven"), ("due date", "May 1")]),
        (
            "inform(a=1)&inform(b=2)&request(c)",
            "inform&request",
            [("a", "1"), ("b", "2"), ("c", None)],
        ),
        ('{"a": 4.50, "b": 1e3, "c": -0}', None, [("a", "4.50"), ("b", "1e3"), ("c", "-0")]),
        (
            '{"a": true, "b": false, "c": null, "d": "", "e": NaN}',
            None,
            [("a", "yes"), ("b", "no")],
        ),
        (
            '{"a": ["x", ["y"]], "b": {"c": {"d": 1}}}',
            None,
            [("a", "x"), ("a", "y"), ("b.c.d", "1")],
        ),
        ('{"a": 1, "a": 2}', None, [("a", "1"), ("a", "2")]),
        ('{"a": "two\\nlines", "b": "?"}', None, [("a", "two lines"), ("b", "?")]),
        ('{"act": "request", "area": "?"}', "request", [("area", None)]),
        ('{"act": "inform", "slots": {"a": 1}}', "inform", [("a", "1")]),
        ('{"act": "Clean Air Act"}', None, [("act", "Clean Air Act")]),
    ],
)
def test_slot_value_spellings(line, act, facts):
    assert spelled(slot_values(line)) == (act, facts)


def test_objects_of_a_list_are_steps():
    meaning = slot_values('{"line": "U2", "stops": [{"at": "A", "time": 1}, {"at": "B"}]}')
    assert [(fact.slot, fact.group) for fact in meaning.facts] == [
        ("line", 0),
        ("stops.at", 1),
        ("stops.time", 1),
        ("stops.at", 2),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("just words", "expected slot"),
        ("name[Aromi", "bracket is missing"),
        ("name[Aromi, food[Thai]", "bracket is missing"),
        ("name[Aromi], foodThai]", "bracket is missing"),
        ("name[Aromi], food", "found 'food'"),
        ("[Aromi]", "slot's name"),
        ("inform(name=Aromi", r"expected '\)'"),
        ("inform(name='Aromi;food=Thai)", "no closing quotation mark"),
        ("inform(name='Aromi;food='Thai')", "no closing quotation mark"),
        ("inform(=Aromi)", "expected slot=value"),
        ('{"name": ', "not valid JSON"),
        ('{"": 1}', "key"),
        ("{}", "nothing to say"),
        ("  ", "nothing to say"),
        ("a[\0]", r"U\+0000"),
        ('{"a": "\\ud800"}', "not UTF-8"),
    ],
)
def test_malformed_inputs_name_the_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        slot_values(line)


def test_figure_1_of_langner_et_al():
    raw = (
        "[[1, _W-SW, 10, 15, -, -, 0600], [2, -, 18, 22, -, -, 1500], [3, _W, 20, 25, -, -, 0000]]"
    )
    tokenised = "t1 W-SW 10 15 - - 0600 t2 - 18 22 - - 1500 t3 W 20 25 - - 0000"
    assert " ".join(meteo.tokens(meteo.parse(raw))) == tokenised
    assert meteo.parse(tokenised) == meteo.parse(tokenised.lower()) == meteo.parse(raw)


def test_meteo_states_only_what_is_known():
    expected = Meaning((Fact("direction", "VAR", group=1), Fact("max_speed", "08", group=2)))
    assert meteo.parse("[[1,_VAR,-,-,-,-,-1],[2,-,-,08,-,-,-1]]") == expected
    assert meteo.parse('{"wind": [{"direction": "VAR"}, {"max_speed": "08"}]}') == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[[1,_N,10,15,-,0600]]", "tuple 1 has 6 fields"),
        ("[[1,_N,10,15,-,-,0600],[2,_N,ten,15,-,-,0600]]", "min_speed of tuple 2 is 'ten'"),
        ("[[1,_N,10,15,-,-,0600]", "expected tuples"),
        ("t1 N 10 15 - - 0600 t2 N", "tuple 2 has 2 fields"),
        ('{"speed": 3}', "none of the slots"),
    ],
)
def test_malformed_tuples_name_the_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        meteo.parse(line)


def test_a_qualifier_stays_with_its_statement():
    record = {
        "Name_ID": "Ada Example",
        "team": [{"mainsnak": "Nord", "qualifiers": {"goals": ["3"]}}, {"mainsnak": "Süd"}],
        "born": 1990,
        "TEXT": [["ignored"]],
    }
    assert notation_named("wikipedia").parse(json.dumps(record)).facts == (
        Fact("Name_ID", "Ada Example"),
        Fact("team", "Nord", (Fact("goals", "3"),)),
        Fact("team", "Süd"),
        Fact("born", "1990"),
    )


@pytest.mark.parametrize(
    ("sources", "name"),
    [
        (["[[1,_N,10,15,-,-,0600]]"], "meteo"),
        (["t1 N 10 15 - - 0600"], "meteo"),
        (['{"Name_ID": "A"}'], "wikipedia"),
        (["a[1]", "a[2", "oops"], "slot-value"),
        (['{"a": 1}'], "slot-value"),
        (["a[1]", "bye()"], "dialogue-act"),
        (['{"act": "bye"}'], "dialogue-act"),
        (["bus 61 late", "t1 x"], "tokens"),
        (["answer(city(all))"], "tokens"),
        (["line=61 delay=5"], "tokens"),
        (["line=61; delay=5"], "slot-value"),
    ],
)
def test_recognition(sources, name):
    assert recognise(sources).name == name


VALUES = ["Žižkov", "東京", "O'Neil & Sons", "a, b", "7:30", "-3°C", "£20-25", "<s>", "|||", "%s"]
VALUES += ["{name}", "\\1", "x (y)", "[1]", "don’t", "5", "a=b", "http://x.org/a?b=c&d"]


@pytest.mark.parametrize("seed", range(5))
def test_every_spelling_of_a_meaning_reads_back(seed):
    rng = random.Random(seed)
    for _ in range(100):
        slots = rng.sample(["name", "price range", "x_1", "größe"], rng.randint(1, 4))
        facts = [(slot, " ".join(rng.choices(VALUES, k=rng.randint(1, 3)))) for slot in slots]
        separator = rng.choice([";", ",", "; ", ", "])
        for line in (
            "say(" + separator.join(f"{slot}[{value}]" for slot, value in facts) + ")",
            "say(" + separator.join(f'{slot}="{value}"' for slot, value in facts) + ")",
            json.dumps({"act": "say", **dict(facts)}),
        ):
            assert spelled(slot_values(line)) == ("say", facts), line


SOUND = [
    "name[Aromi], food[Thai]",
    "inform(name='x y';a=b)&request(c)",
    "say(a[b], c)",
    '{"act": "say", "a": [1, {"b": null}], "c": {"d": true}}',
    "[[1,_N,10,15,-,-,0600],[2,-,8,-,-,-,-1]]",
    "t1 N 10 15 - - 0600",
    '{"Name_ID": "A", "b": [{"mainsnak": "c", "qualifiers": {"d": ["e"]}}]}',
]
PIECES = [*"[](){}=;,:&?'\"\\ -_\t\0\udc80é٣1t", "null", "[]", "{}", '"x"', "true", "’"]


@pytest.mark.parametrize("name", NAMES)
def test_any_line_gives_a_meaning_or_a_one_line_error(name):
    rng, parse, outcomes = random.Random(name), notation_named(name).parse, set()
    for _ in range(4000):
        line = rng.choice(SOUND)
        for _ in range(rng.randint(0, 4)):
            at = rng.randint(0, len(line))
            line = line[:at] + rng.choice([*PIECES, ""]) + line[at + rng.choice([0, 1, 3, 9]) :]
        recognise([line])
        try:
            meaning = parse(line)
        except InputError as error:
            assert len(str(error).splitlines()) == 1
            outcomes.add("refused")
        else:
            assert all(fact.slot and fact.value != "" for fact in meaning.facts), line
            assert all(len(token.split()) == 1 for token in notation_named(name).tokens(meaning))
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("slot-value", lambda n: ", ".join(["a[b]"] * n), limits.MAX_FACTS),
        ("slot-value", lambda n: "say(" + "a=b;" * n + ")", limits.MAX_FACTS),
        ("slot-value", lambda n: json.dumps({"a": [1] * n}), limits.MAX_FACTS),
        ("slot-value", lambda n: '{"a":' * n + "1" + "}" * n, limits.MAX_NESTING),
        ("slot-value", lambda n: "a[" + "b" * (n - 3) + "]", limits.MAX_LINE_LENGTH),
        ("meteo", lambda n: "[" + "[1,_N,-,-,-,-,-1]" * n + "]", limits.MAX_FACTS),
        ("wikipedia", lambda n: json.dumps({"Name_ID": ["A"] * n}), limits.MAX_FACTS),
        ("tokens", lambda n: "a " * n, limits.MAX_TOKENS),
    ],
)
def test_limits_are_exact(name, make, limit):
    parse = notation_named(name).parse
    assert parse(make(limit)) != Meaning()
    with pytest.raises(InputError, match=f"limit of {limit:,}"):
        parse(make(limit + 1))


def test_nesting_past_the_interpreters_own_limit_is_refused():
    with pytest.raises(InputError, match="nested"):
        slot_values('{"a":' + "[" * 200_000)


@pytest.mark.parametrize("name", NAMES)
def test_notations_travel_to_workers(name):
    line = {"meteo": SOUND[4], "wikipedia": SOUND[6]}.get(name, SOUND[0])
    notation = notation_named(name)
    assert pickle.loads(pickle.dumps(notation)).parse(line) == notation.parse(line)
