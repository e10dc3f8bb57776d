"""Answering in several processes, in order.

joblib reads ahead before it yields, which would stall a program that waits for each answer before
it sends the next line. Here a batch is whatever has arrived, and it leaves at once.
"""

from __future__ import annotations

import collections.abc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from pathlib import Path
from queue import Queue
from threading import Thread

from mountain.errors import MountainError
from mountain.generator import Generator
from mountain.pauses import collect_only_young_objects
from mountain.streaming.answers import Answer, Style, answer
from mountain.streaming.arrivals import Arrivals
from mountain.streaming.requests import Request

_LARGEST_BATCH = 256
_BATCHES_AHEAD_PER_JOB = 4

_generator: Generator


def answer_in_parallel(
    requests: Iterator[Request],
    lines: Arrivals,
    model: Path,
    generator: Generator,
    style: Style,
    jobs: int,
) -> collections.abc.Generator[Answer, None, None]:
    """One answer for each batch of `requests`, which are read from `lines`."""
    # A forked worker shares the model that is loaded here; any other loads its own.
    forks = sys.platform == "linux" and generator.options.realiser != "neural"
    context = multiprocessing.get_context("fork" if forks else "spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (generator if forks else model,))
    pending: Queue[Future[Answer] | Exception | None] = Queue(_BATCHES_AHEAD_PER_JOB * jobs)

    def submit_all() -> None:
        try:
            for batch in _batches(requests, lines, jobs):
                pending.put(pool.submit(_answer_batch, batch, style))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    try:
        pool.submit(int).result()  # Fork now, while this process has one thread.
        Thread(target=submit_all, daemon=True).start()
        while (batch := pending.get()) is not None:
            if isinstance(batch, Exception):
                raise batch
            yield batch.result()
    except BrokenExecutor as error:
        raise MountainError("a worker was killed, perhaps for lack of memory") from error
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(requests: Iterator[Request], lines: Arrivals, jobs: int) -> Iterator[list[Request]]:
    """Batches start small, so that the first text comes soon and a short input is shared out."""
    batch: list[Request] = []
    for count, request in enumerate(requests):
        batch.append(request)
        if not lines.waiting or len(batch) > min(count // (8 * jobs), _LARGEST_BATCH):
            yield batch
            batch = []


def _start_worker(model: Generator | Path) -> None:
    global _generator
    collect_only_young_objects()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    _generator = model if isinstance(model, Generator) else Generator.load(model)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _answer_batch(requests: list[Request], style: Style) -> Answer:
    outputs, messages, failures = zip(
        *(answer(r, _generator, style) for r in requests), strict=True
    )
    return Answer("".join(outputs), "".join(messages), any(failures))
