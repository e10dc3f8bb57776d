"""Running tasks in this process, on several cores through joblib, or on a Dask cluster.

A task carries all that it needs and changes nothing, so where it runs, and how often, cannot
alter a result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Protocol, TypeVar

import joblib

from mountain.errors import MountainError
from mountain.extras import require
from mountain.progress import track

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

MOST_ATTEMPTS = 3
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
_KEEPS_DYING = "workers keep dying on one task, most likely for lack of memory"


class Workers(Protocol):
    @property
    def size(self) -> int:
        """How many tasks can run at once."""

    def run(self, tasks: Sequence[Callable[[], T]], description: str) -> list[T]:
        """The result of each task, in the tasks' order."""


@contextmanager
def start_workers(jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` local processes (-1 for one on each core), or the cluster behind `scheduler`."""
    if jobs < 1 and jobs != -1:
        raise MountainError(f"--jobs must be 1 or more, or -1 for every core, not {jobs}")
    if scheduler is None:
        yield _Cores(joblib.effective_n_jobs(jobs))
        return
    if jobs != 1:
        raise MountainError("give --jobs or --scheduler, not both: a cluster has its own workers")
    with _connect(scheduler) as client:
        _check_cluster(client, scheduler)
        yield _Cluster(client)


@dataclass(frozen=True)
class _Cores:
    size: int

    def run(self, tasks: Sequence[Callable[[], T]], description: str) -> list[T]:
        results = dict(track(self._finished(tasks), description, total=len(tasks)))
        return [results[number] for number in range(len(tasks))]

    def _finished(self, tasks: Sequence[Callable[[], T]]) -> Iterator[tuple[int, T]]:
        """One dead process breaks joblib's whole pool, so a new pool takes on what is left."""
        waiting = dict(enumerate(tasks))
        failures = 0
        while waiting:
            parallel = joblib.Parallel(self.size, return_as="generator_unordered", max_nbytes=None)
            calls = [joblib.delayed(_numbered)(*entry) for entry in waiting.items()]
            try:
                for number, result in parallel(calls):
                    del waiting[number]
                    failures = 0
                    yield number, result
            except BrokenProcessPool as error:
                failures += 1
                if failures == MOST_ATTEMPTS:
                    raise MountainError(f"{_KEEPS_DYING}; try fewer --jobs") from error


def _numbered(number: int, task: Callable[[], T]) -> tuple[int, T]:
    return number, task()


@dataclass(frozen=True)
class _Cluster:
    """The scheduler holds each task's data, and hands the task on if its worker dies."""

    client: Client

    @property
    def size(self) -> int:
        threads = self.client.nthreads()  # type: ignore[no-untyped-call]
        return max(1, sum(threads.values()))

    def run(self, tasks: Sequence[Callable[[], T]], description: str) -> list[T]:
        from distributed import KilledWorker

        futures = [self.client.submit(task, pure=False) for task in tasks]
        try:
            return [future.result() for future in track(futures, description)]
        except KilledWorker as error:
            raise MountainError(_KEEPS_DYING) from error


def _connect(scheduler: str) -> Client:
    distributed = require("distributed", extra="cluster")
    _check_address(scheduler, distributed)
    try:
        client: Client = distributed.Client(
            scheduler, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except OSError as error:
        raise MountainError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error
    return client


def _check_address(scheduler: str, distributed: ModuleType) -> None:
    """A client that fails for these reasons hangs, then prints a traceback, as it is collected."""
    try:
        distributed.comm.get_address_host_port(scheduler)
    except ValueError as error:
        raise MountainError(
            f"--scheduler must be an address such as tcp://host:8786, not {scheduler!r}"
        ) from error
    if scheduler.startswith("tls://") and not distributed.Security().tls_client_cert:
        raise MountainError(
            f"{scheduler} needs a certificate: set distributed.comm.tls in Dask's configuration"
        )


def _check_cluster(client: Client, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError as error:
        raise MountainError(
            f"the Dask scheduler at {scheduler} has no workers; start one with "
            f"`dask worker {scheduler}`"
        ) from error
    on_scheduler = client.run_on_scheduler(find_spec, "mountain")  # type: ignore[no-untyped-call]
    installed = {scheduler: on_scheduler, **client.run(find_spec, "mountain")}
    if lacking := sorted(address for address, spec in installed.items() if spec is None):
        raise MountainError(f"Mountain is not installed on {', '.join(lacking)}")
