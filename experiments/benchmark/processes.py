"""Measuring other processes, on Linux. Every system is measured from outside, in the same way."""

from __future__ import annotations

import ctypes
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

Command = Sequence[str | Path]

MOUNTAIN = (sys.executable, "-c", "from mountain.cli import main; main()")
# One thread each; and Python keeps its bytecode, as it does in any installation.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"},
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None

    @classmethod
    def of_steps(cls, steps: Sequence[Cost]) -> Cost:
        return cls(sum(step.seconds for step in steps), max(step.megabytes or 0 for step in steps))


def run(command: Command, stdin: str = "", folder: Path | None = None) -> str:
    """The command's standard output. If it fails, the experiment ends with its message."""
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", cwd=folder, env=ENVIRONMENT
    )
    if done.returncode:
        _fail(command, done.stderr)
    return done.stdout


def cost_of(command: Command) -> Cost:
    with tempfile.NamedTemporaryFile("r") as report:
        run([sys.executable, "-S", Path(__file__).with_name("launcher.py"), report.name, *command])
        seconds, kilobytes = map(float, report.read().split())
    return Cost(seconds, kilobytes / 1024)


def memory(pid: int, field: str) -> float:
    """Megabytes: VmRSS for now, VmHWM for the peak so far."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


class Conversation:
    """A running decoder, which answers each line with a line."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self._clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(self._clock))

    def ask(self, line: str) -> str:
        print(line, file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            raise EOFError
        return answer.strip()

    def cpu_seconds(self) -> float:
        return time.clock_gettime(self._clock.value)

    def peak_megabytes(self) -> float:
        return memory(self._process.pid, "VmHWM")


@contextmanager
def started(command: Command) -> Iterator[subprocess.Popen[str]]:
    """A process to talk to. If it fails, the experiment ends with its message."""
    with tempfile.TemporaryFile() as messages:
        with (
            suppress(BrokenPipeError, EOFError),
            subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=messages,
                encoding="utf-8",
                env=ENVIRONMENT,
            ) as process,
        ):
            yield process
        if process.returncode:
            messages.seek(0)
            _fail(command, messages.read().decode(errors="replace"))


def _fail(command: Command, messages: str) -> NoReturn:
    sys.exit(f"{' '.join(map(str, command))} failed:\n{messages[-2000:]}")


@contextmanager
def conversation(command: Command) -> Iterator[Conversation]:
    with started(command) as process:
        yield Conversation(process)
