import io
import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest

from mountain import Generator, limits
from mountain.corpora import notation_named
from mountain.streaming.arrivals import Arrivals
from mountain.streaming.requests import Request, read_requests

INPUTS = [
    "inform(destination=Žilina;departure=07:30)",
    "inform(destination=Ely, Cambs;price=£4.50)",
]
ROWS = 'inform,Žilina,07:30,\ninform,"Ely, Cambs",,£4.50\n'
SHEET = "act,destination,departure,price\n" + ROWS


@pytest.fixture
def translate(mountain_command, demo_model):
    return lambda stdin, *args: mountain_command(
        "translate", "--model", demo_model, *args, stdin=stdin
    )


@pytest.fixture(scope="module")
def texts(demo_model):
    generator = Generator.load(demo_model)
    return [generator.generate(source).text for source in INPUTS]


@contextmanager
def running(model, *args):
    command = [sys.executable, "-m", "mountain", "translate", "--model", model, *args]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, source):
    print(source, file=process.stdin, flush=True)
    return process.stdout.readline().rstrip("\n")


def test_one_line_out_for_each_line_in(translate, texts):
    stdin = f"{INPUTS[0]}\n\ninform(oops\n".encode() + b"inform(day=\xff)\n" + INPUTS[1].encode()
    status, out, err = translate(stdin)
    assert (status, out) == (1, f"{texts[0]}\n\n\n\n{texts[1]}\n")
    malformed, undecodable = err.splitlines()
    assert "line 3: expected ')'" in malformed
    assert "line 4: the input is not UTF-8" in undecodable


def test_blank_lines_and_no_lines_are_no_error(translate):
    assert translate("") == (0, "", "")
    assert translate("\n \n") == (0, "\n\n", "")


@pytest.mark.parametrize(
    "stdin",
    [
        "\ufeff" + "\r\n".join(INPUTS) + "\r\n",
        SHEET,
        SHEET.replace("\n", "\r"),
        "sep=,\n" + SHEET,
        SHEET.replace("price", "ｐｒｉｃｅ"),
        '\ufeff"sep=;"\r\nmr;ref\r\n' + "".join(f'"{source}";x\r\n' for source in INPUTS),
        "Departures (draft)\nversion=2\n" + SHEET,
        "\ufeffDepartures,,,\r\n\r\nAct, Destination, DEPARTURE, Price\r\n" + ROWS,
        "act\tdestination\tdeparture\tprice\ttext\n"
        'inform\tŽilina\t07:30\t\tx\ninform\tEly, Cambs\t\t£4.50\t"y\n',
        "mr\n" + "\n".join(INPUTS),
        "mr,ref\n" + "".join(f'"{source}","Two\nlines."\n' for source in INPUTS),
        "".join(json.dumps({"mr": source, "ref": "x"}) + "\n" for source in INPUTS),
        '{"act": "inform", "destination": "Žilina", "departure": "07:30"}\n' + INPUTS[1],
    ],
)
def test_every_form_of_input_gives_the_same_texts(translate, texts, stdin):
    assert translate(stdin) == (0, "\n".join(texts) + "\n", "")


def test_a_bad_row_costs_only_its_own_line(translate, texts):
    header = "act,destination,departure,price\n"
    status, out, err = translate(header + 'a,b,c,d,e\n,,,\ninform,"Oslo,,\n' + ROWS)
    assert (status, out.splitlines()) == (1, ["", "", "", *texts])
    assert [message.split(": ")[2] for message in err.splitlines()] == ["line 2", "line 4"]


def test_records_below_a_comment_still_lose_their_texts(translate, texts):
    stdin = "# Exported on Monday\n" + json.dumps({"mr": INPUTS[0], "ref": "x"}) + "\n"
    assert translate(stdin).out == f"\n{texts[0]}\n"


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_refused_once_with_the_remedy(translate, indent):
    status, out, err = translate(json.dumps([{"act": "greet"}] * 2, indent=indent))
    assert (status, out, err.count("\n")) == (1, "", 1) and "one object on each line" in err


def test_a_mistyped_act_is_not_taken_for_a_header(translate):
    assert len(translate("requets(origin;destination;day;price)\nfoo()\n").out.splitlines()) == 2


def test_a_separator_hint_is_skipped_when_it_arrives_alone_and_for_plain_tokens(demo_model):
    class Trickle(io.BytesIO):
        def read(self, size):
            return self.readline()

    generator = Generator.load(demo_model)
    for model in (generator, replace(generator, notation=notation_named("tokens"))):
        lines = Arrivals(Trickle(b"sep=;\nmr;ref\ngreet();Hi\n"))
        assert list(read_requests(lines, model)) == [Request(3, "greet()")]


def test_a_filled_column_with_no_name_is_reported_once(translate):
    status, out, err = translate("act,,price\ninform,Oslo,4\ninform,Rome,5\n")
    assert (status, len(out.splitlines()), err.count("\n")) == (0, 2, 1)
    assert "line 2: column 2 has no name" in err


def test_a_mistyped_first_line_is_not_taken_for_a_header(translate, texts):
    assert translate(f"destination, price\n{INPUTS[0]}\n")[:2] == (1, f"\n{texts[0]}\n")
    assert translate("destination\n")[:2] == (1, "\n")


@pytest.mark.parametrize(
    "stdin",
    ['{"act": "inform", "price": 4, "summary": "late"}', "act,price,summary\ninform,4,late"],
)
def test_a_new_slot_with_a_name_like_a_texts_is_still_said(translate, stdin):
    assert "late" in translate(stdin).out


def test_an_overlong_line_is_refused_and_not_held(translate, texts):
    stdin = b"x" * (3 * limits.MAX_LINE_LENGTH) + b"\n" + INPUTS[0].encode()
    assert len(next(Arrivals(io.BytesIO(stdin)))) < 1.1 * limits.MAX_LINE_LENGTH
    status, out, err = translate(stdin)
    assert (status, out) == (1, f"\n{texts[0]}\n")
    assert "line 1: the input is longer than the limit" in err


def test_nbest_and_json(translate, texts):
    listed = translate(INPUTS[0], "--nbest", 3).out.rstrip("\n").split("\t")
    answer = json.loads(translate(INPUTS[0], "--nbest", 3, "--json").out)
    assert [answer["text"], *(other["text"] for other in answer["alternatives"])] == listed
    assert (listed[0], len(set(listed))) == (texts[0], 3)
    assert {"Žilina", "07:30"} <= {mention["words"] for mention in answer["mentions"]}
    assert answer["features"]


def test_a_fallback_warns_and_fails_only_when_strict(translate):
    status, out, err = translate("inform(colour=mauve)")
    assert (status, "mauve" in out, "warning: line 1" in err) == (0, True, True)
    assert translate("inform(colour=mauve)", "--strict")[:2] == (1, "\n")


def test_with_a_seed_a_repeated_input_is_put_anew(translate):
    said = translate("\n".join(INPUTS * 6), "--seed", 3).out.splitlines()
    assert len(said) == 12
    assert all(this != that for this, that in zip(said, said[2:], strict=False))


def test_jobs_change_nothing(translate, demo_model):
    lines = [f"inform(platform={i % 40})" if i % 50 else "oops(" for i in range(600)]
    with running(demo_model, "--jobs", "2", "--seed", "1") as process:
        out, err = process.communicate("\n".join(lines))
    assert (process.returncode, out, err) == translate("\n".join(lines), "--seed", 1)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_it_answers_while_the_pipe_is_open_and_stops_quietly_on_ctrl_c(demo_model, texts, jobs):
    with running(demo_model, "--jobs", jobs) as process:
        assert [ask(process, source) for source in [*INPUTS, "", *INPUTS]] == [*texts, "", *texts]
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_reader_that_leaves_ends_it_quietly(demo_model, jobs):
    with running(demo_model, "--jobs", jobs) as process:
        ask(process, INPUTS[0])
        process.stdout.close()
        print(INPUTS[0], file=process.stdin, flush=True)
        assert (process.wait(60), process.stderr.read()) == (1, "")


def test_a_killed_worker_is_an_error_and_not_a_hang(demo_model):
    with running(demo_model, "--jobs", "2") as process:
        ask(process, INPUTS[0])
        workers = psutil.Process(process.pid).children()
        workers[0].kill()
        psutil.wait_procs(workers, timeout=60)
        _, err = process.communicate(INPUTS[0], timeout=60)
    assert (process.returncode, err.count("\n"), "worker was killed" in err) == (1, 1, True)


def in_shell(script, model, folder, stdin):
    command = [sys.executable, "-m", "mountain", "translate", "--model", model]
    arguments = ["sh", "-c", script, "sh", *command]
    return subprocess.run(arguments, input=stdin, capture_output=True, encoding="utf-8", cwd=folder)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('"$@" <&-', "standard input is closed"),
        ('"$@" >&-', "cannot write standard output"),
        ('ulimit -f 1; "$@" >texts', "cannot write standard output: File too large"),
    ],
)
def test_a_stream_that_fails_is_named_in_one_line(demo_model, tmp_path, script, cause):
    done = in_shell(script, demo_model, tmp_path, "greet()\n" * 100)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_with_standard_error_closed_no_message_joins_the_texts(demo_model, tmp_path, texts):
    done = in_shell('"$@" 2>&-', demo_model, tmp_path, f"oops(\n{INPUTS[0]}\n")
    assert (done.returncode, done.stdout) == (1, f"\n{texts[0]}\n")


def test_a_long_file_with_carriage_returns_loses_no_row():
    rows = [f"name[{number:0100}]" for number in range(15_000)]
    assert list(Arrivals(io.BytesIO("\r".join(rows).encode()))) == rows


def test_a_row_that_may_be_part_of_the_header_gets_a_warning(translate):
    result = translate("Out,Back,,\nstop,stop,act,destination\nDiss,Rye,inform,Ely\n")
    assert "line 1: this row is read as a title" in result.err


def test_a_whole_number_may_be_written_with_a_decimal_point(translate):
    assert translate(INPUTS[0], "--nbest", "2.0") == translate(INPUTS[0], "--nbest", "2")
    assert "'2.5' is not a valid integer" in translate(INPUTS[0], "--nbest", "2.5").err
