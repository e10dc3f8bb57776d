import re
import subprocess
import sys

import pytest

import mountain
from mountain.cli import COMMANDS
from mountain.corpora.demo import UNSEEN_INPUTS
from mountain.extras import require
from mountain.progress import track

HEAVY = {"numpy", "scipy", "sacremoses", "sacrebleu", "nltk", "torch", "matplotlib", "joblib"}
HEAVY |= {"fastapi", "pooch", "thot", "rich", "jinja2", "pydantic"}
SHEET = "city,text\nOslo,It rains in Oslo.\nRome,It rains in Rome.\nBern,\nRiga,It rains in Riga.\n"


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.csv").write_text(SHEET)
    return tmp_path


def test_train_then_translate_need_no_model_option(mountain_command, in_empty_folder):
    status, out, err = mountain_command("train", "--corpus", "sheet.csv")
    assert status == 0
    assert "3 training pairs" in out
    assert "1 skipped" in out
    assert "(line 4)" in err
    assert mountain_command("translate", stdin="City\nLima\n") == (0, "It rains in Lima.\n", "")


def test_the_demo_says_each_value_and_writes_nothing(mountain_command, in_empty_folder):
    status, out, err = mountain_command("demo")
    assert (status, err) == (0, "")
    lines, parse = out.splitlines(), mountain.load_corpus("demo").notation.parse
    for source in UNSEEN_INPUTS:
        text = lines[lines.index(source) + 1]
        for fact in parse(source).facts:
            assert fact.value in ("yes", "no", "dont_care") or fact.value in text
    assert [path.name for path in in_empty_folder.iterdir()] == ["sheet.csv"]


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("train --corpus absent.csv", 1, "no corpus 'absent.csv'"),
        ("train --corpus demo --fold 9", 1, "fold 9 is out of range"),
        ("train --corpus demo --lm-order 1", 1, "--lm-order must be"),
        ("train --corpus demo --model .", 1, "neither a model nor empty"),
        ("train --corpus demo --internal-language sheet.csv", 1, "not valid TOML"),
        ("translate", 1, "no model in mountain-model"),
        ("translate --nbest 2 --seed 1", 1, "give one of the two"),
        ("translate --jobs 0", 2, "--jobs"),
        ("train", 2, "Missing option '--corpus'"),
        ("trian", 2, "Did you mean 'train'"),
    ],
)
def test_a_mistake_gets_one_line(mountain_command, in_empty_folder, args, status, cause):
    outcome = mountain_command(*args.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert cause in outcome.err


def test_a_file_that_grows_too_large_is_named(in_empty_folder):
    command = [sys.executable, "-m", "mountain", "train", "--corpus", "demo"]
    arguments = ["sh", "-c", 'ulimit -f 1; "$@"', "sh", *command]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.fullmatch(r"mountain: error: cannot write .*[/-].*: File too large\n", done.stderr)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_help(mountain_command, command):
    assert f"\n  {command} " in mountain_command().out
    assert mountain_command(command, "--help").out.startswith(f"Usage: mountain {command}")


def test_version(mountain_command):
    assert mountain_command("--version") == (0, f"mountain {mountain.__version__}\n", "")


@pytest.mark.parametrize("command", ["--help", "translate"])
def test_starting_imports_no_heavy_library(demo_model, command):
    arguments = ["-X", "importtime", "-m", "mountain", command]
    arguments += ["--model", demo_model] if command == "translate" else []
    run = subprocess.run(
        [sys.executable, *arguments], input=b"greet()", capture_output=True, check=True
    )
    imported = {line.split("|")[-1].strip() for line in run.stderr.decode().splitlines()}
    assert "click" in imported
    assert not imported & HEAVY


def test_a_missing_extra_gives_its_install_command():
    with pytest.raises(mountain.MountainError, match=r'pip install "\.\[neural\]"'):
        require("mountain_has_no_such_dependency", extra="neural")


def test_a_bar_shows_only_on_a_terminal_and_only_for_the_outer_work(capsys, monkeypatch):
    def work():
        return [(a, b) for a in track("xy", "Outer") for b in track(range(1), "Inner")]

    assert work() == [("x", 0), ("y", 0)]
    assert capsys.readouterr() == ("", "")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert work() == [("x", 0), ("y", 0)]
    out, err = capsys.readouterr()
    assert (out, "Outer" in err, "Inner" in err) == ("", True, False)
