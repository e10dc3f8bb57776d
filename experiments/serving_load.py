"""The load benchmark of `mountain serve`. It prints the tables of docs/serving.md.

python experiments/serving_load.py [--requests N] [--clients N]

It starts a server of its own on loopback, with the demo model. The inputs are the demo corpus's,
each time with new values, so their shapes repeat as in a dialog system, and no input does.
"""

from __future__ import annotations

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

import psutil
from markdown_table import print_table

import mountain

VALUE = re.compile(r"=(?!(?:yes|no|dont_care)\b)[^;)]+")
SHAPES = [pair.source for pair in mountain.load_corpus("demo").train if VALUE.search(pair.source)]
STRETCHES = 10
BATCH = 100


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process


@dataclass(frozen=True)
class Run:
    latencies: Sequence[float]
    seconds: float
    cpu_seconds: float
    megabytes: float


def nth_input(number: int) -> str:
    return VALUE.sub(f"=Value{number}", SHAPES[number % len(SHAPES)])


def call(connection: HTTPConnection, route: str, body: object = None) -> bytes:
    content = None if body is None else json.dumps(body).encode()
    connection.request("GET" if body is None else "POST", route, content)
    response = connection.getresponse()
    reply = response.read()
    if response.status != 200 or b'"error"' in reply:
        raise RuntimeError(f"{route} answered {response.status}: {reply!r}")
    return reply


def health(connection: HTTPConnection, _: int) -> None:
    call(connection, "/health")


def single(connection: HTTPConnection, number: int) -> None:
    text = json.loads(call(connection, "/generate", {"input": nth_input(number)}))["text"]
    if f"Value{number}" not in text:
        raise RuntimeError(f"request {number} got another's text: {text}")


def batch(connection: HTTPConnection, number: int) -> None:
    inputs = [nth_input(number * BATCH + place) for place in range(BATCH)]
    call(connection, "/generate", {"inputs": inputs})


@contextmanager
def demo_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        mountain.train("demo").save(f"{folder}/model")
        command = [sys.executable, "-m", "mountain", "serve", "--model", f"{folder}/model"]
        with subprocess.Popen(
            [*command, "--port", "0"], stderr=subprocess.PIPE, text=True
        ) as child:
            try:
                assert child.stderr is not None
                line = child.stderr.readline()
                if not (address := re.search(r"127\.0\.0\.1:(\d+)", line)):
                    raise RuntimeError(line)
                yield Server(int(address[1]), psutil.Process(child.pid))
            finally:
                child.terminate()


def load(
    server: Server, send: Callable[[HTTPConnection, int], None], numbers: range, clients: int
) -> Run:
    """Each client keeps its connection, and sends a request as soon as it has the last reply."""

    def client(share: range) -> list[float]:
        latencies = []
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            for number in share:
                sent = time.perf_counter()
                send(connection, number)
                latencies.append(time.perf_counter() - sent)
        return latencies

    start, cpu = time.perf_counter(), sum(server.process.cpu_times()[:2])
    with ThreadPoolExecutor(clients) as pool:
        shares = list(pool.map(client, [numbers[first::clients] for first in range(clients)]))
    return Run(
        [latency for share in shares for latency in share],
        time.perf_counter() - start,
        sum(server.process.cpu_times()[:2]) - cpu,
        server.process.memory_info().rss / 1e6,
    )


def row(name: str, runs: Sequence[Run]) -> list[str]:
    latencies = [latency for run in runs for latency in run.latencies]
    percentiles = statistics.quantiles(latencies, n=100, method="inclusive")
    return [
        name,
        f"{len(latencies):,}",
        f"{len(latencies) / sum(run.seconds for run in runs):,.0f}",
        f"{1000 * sum(run.cpu_seconds for run in runs) / len(latencies):.2f}",
        f"{1000 * percentiles[49]:.1f}",
        f"{1000 * percentiles[98]:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=100_000, help="at least 1,000")
    parser.add_argument("--clients", type=int, default=16)
    arguments = parser.parse_args()
    size, clients = max(100, arguments.requests // STRETCHES), arguments.clients
    stretches = [range(size * number, size * (number + 1)) for number in range(STRETCHES + 1)]
    with demo_server() as server:
        floor = load(server, health, stretches[0], clients)
        crowd = [load(server, single, stretch, clients) for stretch in stretches[:-1]]
        alone = load(server, single, stretches[-1], 1)
        batches = load(server, batch, stretches[-1][: max(2, size // BATCH)], 1)
    print_table(
        "Speed",
        ["load", "requests", "per second", "server CPU ms each", "median ms", "99th percentile ms"],
        [
            row(f"`/generate`, {clients} clients", crowd),
            row("`/generate`, 1 client", [alone]),
            row(f"`/generate`, batches of {BATCH}, 1 client", [batches]),
            row(f"`/health`, {clients} clients: HTTP alone", [floor]),
        ],
    )
    print_table(
        "The server's resident memory",
        ["after requests", *(f"{stretch.start:,}" for stretch in stretches)],
        [["MB", *(f"{run.megabytes:.1f}" for run in (floor, *crowd))]],
    )


if __name__ == "__main__":
    main()
