import re
from itertools import combinations, cycle
from pathlib import Path

import pytest

import mountain

HEADER = "name,distance,climb,start,circular,dogs\n"
SOUND, DOUBTFUL = "Fern Gully,7 km,,,yes,yes\n", "Lamb Meadow,5 km,,,,no\n"
NO_DOGS = "".join(
    f"{name},{km} km,,,,no,{name} is {km} km long. Dogs are not allowed.\n"
    for name, km in [("Tern Spit", 6), ("Deer Park", 4), ("Grouse Top", 15)]
)


def append(path, rows):
    path.write_text(path.read_text() + rows)


def test_it_finds_the_answer_that_no_row_has_and_fails(walks, mountain_command):
    outcome = mountain_command("check")
    assert outcome.status == 1
    assert re.search(r'texts?: no wording fits dogs.*\n.*"dogs": "no".*\n.*Dogs: no', outcome.out)
    assert re.search(r"Tried all \d+ mixes", outcome.out)


def test_the_bound_is_kept_and_stated(demo_model, mountain_command):
    found = mountain.check(demo_model, limit=20)
    sources = [each.source for each in found.trials]
    assert len(set(sources)) == 20
    assert sources == [each.source for each in mountain.check(demo_model, limit=20).trials]
    assert re.search(r"Tried 20 of the .*--limit raises that", found.summary())


def test_mixes_keep_to_what_goes_together_in_the_corpus():
    pairs = [(f"sent(item=Box {n};day=Day {n})", f"Box {n} left on Day {n}.") for n in "ABCDEF"]
    pairs += [(f"lost(item=Box {n})", f"We have lost Box {n}.") for n in "ABCDEF"]
    trials = mountain.check(mountain.train(pairs)).trials
    shapes = {(t.meaning.act, *(fact.slot for fact in t.meaning.facts)) for t in trials}
    assert shapes == {("sent", "item", "day"), ("lost", "item")}


@pytest.mark.parametrize(("rows", "too_wide"), [(2, 5), (12, 3)])
def test_few_mixes_have_more_slots_than_many_rows_stop_at(rows, too_wide):
    slots = ["colour", "size", "shape", "maker"]
    chosen = [("colour", "size"), ("shape", "maker")] if rows == 2 else combinations(slots, 2)
    pairs = [
        ({a: f"Ab{n}", b: f"Cd{n}"}, f"The {a} is Ab{n} and the {b} is Cd{n}.")
        for n, (a, b) in zip(range(rows), cycle(chosen), strict=False)
    ]
    widths = [len(each.meaning.facts) for each in mountain.check(mountain.train(pairs)).trials]
    assert sum(width > 2 for width in widths) == too_wide


def test_mixes_try_one_and_zero_of_a_count():
    pairs = [({"count": n}, f"You have {n} letters.") for n in (2, 3, 5, 8, 12)]
    trials = mountain.check(mountain.train(pairs)).trials
    assert {"0", "1"} < {each.meaning.facts[0].value for each in trials}


@pytest.mark.parametrize(("rows", "status"), [(SOUND, 0), (SOUND + DOUBTFUL, 1)])
def test_given_inputs_decide_the_status(walks, mountain_command, rows, status):
    Path("new.csv").write_text(HEADER + rows)
    outcome = mountain_command("check", "--inputs", "new.csv")
    assert outcome.status == status
    assert ("line 3: " in outcome.out) == bool(status)
    assert ("No text is doubtful." in outcome.out) != bool(status)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"name": "A"}\n{"name": \n', "new.txt, line 2: "),
        (b'{"name": "A"}\n{"name": "\xe9"}\n', "new.txt, line 2: "),
        (b"\n", "new.txt holds no inputs"),
        (None, "cannot read new.txt"),
    ],
)
def test_bad_inputs_are_named(walks, mountain_command, content, message):
    if content:
        Path("new.txt").write_bytes(content)
    outcome = mountain_command("check", "--inputs", "new.txt")
    assert outcome.status == 1 and message in outcome.err and outcome.err.count("\n") == 1


def test_doubts_are_grouped_by_cause_and_all_lists_each(walks):
    inputs = [{"name": f"Walk {n}", "distance": "5 km", "dogs": "no"} for n in "AB"]
    inputs += [{"name": "Walk C", "distance": "5 km", "cafe": "the mill"}]
    found = mountain.check("mountain-model", inputs)
    assert [len(doubt.trials) for doubt in found.doubts] == [2, 1]
    assert "dogs" in found.doubts[0].cause and "cafe" in found.doubts[1].cause
    assert "Walk B" not in found.summary() and "Walk B" in found.summary(everything=True)


def test_against_shows_what_retraining_changed(walks, mountain_command):
    append(walks, NO_DOGS)
    mountain.train(walks).save("new")
    Path("new.csv").write_text(HEADER + DOUBTFUL)

    def compared(model, old):
        return mountain_command("check", "--inputs", "new.csv", "--model", model, "--against", old)

    better = compared("new", "mountain-model")
    assert re.search(r"mended: line 2.*\n +- .*Dogs: no\.\n +\+ .*not allowed\.", better.out)
    assert "1 now doubtful" in compared("mountain-model", "new").out
    assert "No text changed." in compared("new", "new").out


@pytest.mark.parametrize(
    ("row", "kind", "slot"),
    [
        ("Ash Way,6 km,310 m,,,,Ash Way is 6 km long.", "unsaid", "climb"),
        ("Ash Way,6 km,,,,,Ash Way is a walk of 6 km from the harbour.", "stray", "start"),
        ("Ash Way,6 km,,,no,,Ash Way is a circular walk of 6 km.", "contradiction", "circular"),
        ("Ferry Track,19 km,,,,,Ferry Track is 9 km long.", "contradiction", "distance"),
    ],
)
def test_a_wrong_training_row_is_pointed_out(walks, row, kind, slot):
    append(walks, row + "\n")
    found = mountain.check(mountain.train(walks), limit=1)
    assert {each.pair.line for each in found.suspects} == {42}
    assert (kind, slot) in {(each.kind, each.slot) for each in found.suspects}
    assert "line 42: " in found.summary()


def test_check_lists_every_row_that_train_only_counts(walks, mountain_command):
    append(walks, "".join(f"Way {n},6 km,{n}10 m,,,,Way {n} is 6 km long.\n" for n in range(2, 8)))
    assert "`mountain check` lists them" in mountain_command("train", "--corpus", walks).out
    assert "lines 42, 43, 44, 45, 46, 47" in mountain_command("check", "--limit", 1).out


def test_the_report_keeps_users_text_as_text_and_names_its_model(walks, mountain_command):
    Path("new.csv").write_text(HEADER + SOUND + "<script>fail()</script>,5 km,,,,no\n")
    mountain_command("check", "--inputs", "new.csv", "--report", "report.html")
    page = Path("report.html").read_text()
    assert "<script" not in page and "&lt;script&gt;fail()" in page
    assert "1 of 2 texts is in doubt" in page and "Fern Gully" in page
    assert re.search(r"accept model [0-9a-f]{12} with its 1 text in doubt", page)


def test_a_model_without_its_pairs_needs_inputs(walks, mountain_command):
    Path("mountain-model/corpus.jsonl.gz").unlink()
    assert "give --inputs" in mountain_command("check").err
    assert mountain.check("mountain-model", [{"name": "A Walk", "distance": "4 km"}]).passed
