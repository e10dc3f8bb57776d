import io
import runpy
from pathlib import Path

import mountain

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_assistant.py"
TRIP = "origin=Inverness;destination=Aberdeen"
# Each of the user's answers, and the inputs whose texts must follow it.
CONVERSATION = [
    ("", ["repeat()"]),
    ("king's lynn", ["request(destination)"]),
    ("Ely", ["confirm(origin=King's Lynn;destination=Ely)"]),
    ("no", ["request(origin)"]),
    ("inverness", ["request(destination)"]),
    ("ABERDEEN", [f"confirm({TRIP})"]),
    ("perhaps", ["repeat()"]),
    (
        "Yes",
        [
            f"inform_count(count=2;{TRIP})",
            f"inform({TRIP};departure=08:55;arrival=11:09;price=£21.40;direct=yes;bikes=yes)",
            f"inform({TRIP};departure=17:12;arrival=19:40;price=£34;direct=no;bikes=no)",
            "offer_help()",
        ],
    ),
    ("y", ["request(origin)"]),
    ("Truro", ["request(destination)"]),
    ("Wick", ["confirm(origin=Truro;destination=Wick)"]),
    ("y", ["no_match(origin=Truro;destination=Wick)", "offer_help()"]),
    ("no thanks", ["goodbye()"]),
]


def converse(answers, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    return [turn.strip().splitlines() for turn in capsys.readouterr().out.split("> ")]


def texts(model, turns):
    generator = mountain.Generator.load(model)
    return [[generator.generate(line, strict=True).text for line in turn] for turn in turns]


def test_a_whole_conversation_comes_from_the_demo_model(demo_model, monkeypatch, capsys):
    answers, replies = zip(*CONVERSATION, strict=True)
    expected = texts(demo_model, [["greet()", "request(origin)"], *replies])
    assert converse(answers, monkeypatch, capsys) == expected


def test_the_end_of_input_ends_the_conversation(demo_model, monkeypatch, capsys):
    assert converse([], monkeypatch, capsys)[-1:] == texts(demo_model, [["goodbye()"]])
