"""How long an author waits on a corpus of 200 pairs: for `check`, and for an edit's result.

    python experiments/authoring_speed.py [CORPUS...]

`check` is the whole command, with --todo and --report. An edit costs all the server's CPU time,
from approval until the retrained model's text and alternatives have come over HTTP. As on the page,
the review of the edit before is still running meanwhile.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx
import psutil
from benchmark.processes import ENVIRONMENT, MOUNTAIN, run
from markdown_table import print_table
from protocols import FEW_PAIRS, GROUPS, corpus_named

from mountain.corpora import read_pairs

CORPORA = ("demo", *GROUPS["sgd"], "viggo")
EDITS, SECONDS_BETWEEN_EDITS = 5, 1


def train(name: str, folder: Path) -> int:
    pairs = list(corpus_named(name).train)
    pairs = random.Random(0).sample(pairs, min(FEW_PAIRS, len(pairs)))
    records = (json.dumps({"mr": pair.source, "ref": pair.text}) + "\n" for pair in pairs)
    (folder / "corpus.jsonl").write_text("".join(records))
    run([*MOUNTAIN, "train", "--corpus", "corpus.jsonl"], folder=folder)
    return len(pairs)


def cpu_seconds_of_check(folder: Path) -> float:
    command = [*MOUNTAIN, "check", "--todo", "todo.jsonl", "--report", "report.html"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if not (folder / "report.html").exists():
        raise SystemExit(done.stderr)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_of_edits(folder: Path) -> list[float]:
    texts = {pair.source: pair.text for pair in read_pairs(folder / "corpus.jsonl")}
    command = [*MOUNTAIN, "serve", "--edit", "--port", "0"]
    with subprocess.Popen(
        command, cwd=folder, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            [address] = re.findall(r"http://\S+/", server.stderr.readline())
            url = address + "workbench/"
            with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
                pairs = [{"source": source, "text": text} for source, text in texts.items()]
                return timed_edits(client, psutil.Process(server.pid), pairs)
        finally:
            server.kill()


def timed_edits(
    client: httpx.Client, server: psutil.Process, pairs: list[dict[str, str]]
) -> list[float]:
    """Of doubtful texts, and of the corpus's `pairs` where there are too few of those."""
    seconds = []
    with ThreadPoolExecutor(EDITS) as page:
        for each in [*client.get("review").json()["doubtful"], *pairs][:EDITS]:
            start = sum(server.cpu_times()[:2])
            client.post("approve", json=each).raise_for_status()
            answer = client.post("say", json={"line": each["source"]}).json()
            client.get("model").raise_for_status()
            seconds.append(sum(server.cpu_times()[:2]) - start)
            if not answer["texts"][0]["approved"]:
                raise SystemExit(f"the approval of {each['source']} did not hold")
            page.submit(client.get, "review")
            time.sleep(SECONDS_BETWEEN_EDITS)
    return seconds


def measured(name: str) -> list[object]:
    with tempfile.TemporaryDirectory() as scratch:
        pairs = train(name, folder := Path(scratch))
        check, edits = cpu_seconds_of_check(folder), seconds_of_edits(folder)
    return [name, pairs, f"{check:.1f}", f"{median(edits):.2f}", f"{max(edits):.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", nargs="*", default=CORPORA, metavar="CORPUS")
    header = ["corpus", "pairs", "`check`, CPU s", "edit, median CPU s", f"slowest of {EDITS}"]
    print_table("An author's waits", header, list(map(measured, parser.parse_args().corpora)))


if __name__ == "__main__":
    main()
