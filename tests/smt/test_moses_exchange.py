"""The folder `moses` holds a model that Moses trained from eight model-written, model-aligned
pairs, and `nbest`, what Moses answered to `inputs` with it."""

import gzip
import shutil
from pathlib import Path

import pytest

import mountain
from mountain import Generator, MountainError

MOSES = Path(__file__).parent / "moses"
FILES = ("phrase-table", "reordering-table", "lm.arpa")
INPUTS = (MOSES / "inputs").read_text().splitlines()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(MOSES, tmp_path / "moses")


def answers(generator):
    return [generator.nbest(line, 5) for line in INPUTS]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_an_imported_model_gives_moses_scores():
    generator = mountain.import_moses(MOSES / "moses.ini")
    rows = [line.split("|||") for line in (MOSES / "nbest").read_text().splitlines()]
    for number, line in enumerate(INPUTS):
        expected = [float(row[3]) for row in rows if int(row[0]) == number]
        found = [result.score for result in generator.nbest(line, len(expected))]
        assert found == pytest.approx(expected, abs=1e-3)
    assert generator.generate("rain monday").text == "On Monday it's wet."


@pytest.mark.parametrize("name", ["moses.ini", *FILES])
@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data + b"\n\n",
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n", b"  \n"),
    ],
)
def test_files_as_an_editor_leaves_them(folder, name, change):
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    assert answers(mountain.import_moses(folder)) == answers(mountain.import_moses(MOSES))


def test_gzipped_files_of_a_moved_model(folder):
    for name in FILES:
        (folder / f"{name}.gz").write_bytes(gzip.compress((folder / name).read_bytes()))
        (folder / name).unlink()
        edit(folder / "moses.ini", f"path={name}", f"path=/where/it/was/{name}.gz")
    assert answers(mountain.import_moses(folder)) == answers(mountain.import_moses(MOSES))
    (folder / "phrase-table.gz").write_bytes((folder / "phrase-table.gz").read_bytes()[:-20])
    with pytest.raises(MountainError, match="cannot read .*phrase-table.gz"):
        mountain.import_moses(folder)


def test_a_model_without_reordering(folder):
    edit(folder / "moses.ini", "LexicalReordering name", "# LexicalReordering name")
    assert mountain.import_moses(folder).generate("rain monday").features["previous_swap"] == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("moses.ini", "Distortion\n", "OpSequenceModel\n", r"line \d+: 'OpSequenceModel' is not"),
        ("moses.ini", "Distortion\n", "KENLM path=lm.arpa\n", "only one KENLM"),
        ("moses.ini", "output-factor=0", "output-factor=0,1", "factored"),
        ("moses.ini", "wbe-msd", "hier-mslr", "only reordering of type"),
        ("moses.ini", "path=lm.arpa", "path=other.arpa", "cannot find the file 'other.arpa'"),
        ("moses.ini", "path=lm.arpa", "path=inputs", "inputs is not an ARPA"),
        ("moses.ini", "LM0= 0.5", "", "LM0 has no line under"),
        ("moses.ini", "LM0= 0.5", "LM0= nan", "not a finite"),
        ("moses.ini", "0.2 0.2 0.2 0.2", "0.2", "expected 4 numbers"),
        ("moses.ini", "\n6\n", "\nsix\n", "whole number"),
        ("moses.ini", "[feature]", "[ttable-file]", "old format"),
        ("moses.ini", "[feature]", "", "is it a moses.ini"),
        ("phrase-table", " ||| ", " ", "phrase-table, line 1: expected"),
        ("phrase-table", " ||| ", "|NN ||| ", "phrase-table, line 1: factored"),
        ("reordering-table", " 0.", " -0.", "reordering-table, line 1: expected"),
    ],
)
def test_what_cannot_be_imported_is_named(folder, name, old, new, message):
    edit(folder / name, old, new)
    with pytest.raises(MountainError, match=message):
        mountain.import_moses(folder)


def test_export_then_import_gives_the_same_model(tmp_path, mountain_command):
    original = mountain.train("demo", preset="paper", distortion_limit=3)
    original = original.with_weights({"next_swap": 0.123456789, "direct_phrase": -0.1})
    original.save(tmp_path / "original")
    for _ in range(2):
        assert not mountain_command(
            "export", tmp_path / "x", "--model", tmp_path / "original"
        ).status
    assert not mountain_command("import", tmp_path / "x", "--model", tmp_path / "copy").status
    copy = Generator.load(tmp_path / "copy")
    for source in original.examples:
        assert copy.nbest(source, 5) == original.nbest(source, 5)


def test_export_writes_the_lines_that_moses_does(tmp_path):
    mountain.export_moses(mountain.import_moses(MOSES), tmp_path)
    for name in FILES[:2]:
        theirs = [line.rstrip(" |") for line in (MOSES / name).read_text().splitlines()]
        assert (tmp_path / name).read_text().splitlines() == theirs


def test_export_leaves_other_files_alone(folder):
    with pytest.raises(MountainError, match="left alone"):
        mountain.export_moses(mountain.import_moses(MOSES), folder)
    assert (folder / "moses.ini").read_text() == (MOSES / "moses.ini").read_text()


def test_the_default_model_cannot_be_exported(demo_model, tmp_path, mountain_command):
    outcome = mountain_command("export", tmp_path / "x", "--model", demo_model)
    assert outcome.status == 1 and "--preset paper" in outcome.err
    assert not (tmp_path / "x").exists()
