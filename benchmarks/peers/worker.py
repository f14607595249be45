"""A runtime in a process of its own, so that its load time and its memory are its own.

The process is stopped between calls, so its thread pool cannot spin through another's time slice.
"""

import ctypes
import multiprocessing
import os
import signal
import statistics
import tempfile
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from conversion import Unavailable, format_exit_status, get_last_line
from runtimes import Runtime, Setup
from workload import Array, InputSource, Shape

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")
# Milliseconds, and a copy of the output's elements.
Run = tuple[float, Array]

SLICE_MILLISECONDS = 100
PR_SET_PDEATHSIG = 1
# For workers and converters: NumPy starts no threads, and no baseline reports its use.
QUIET_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1", "CI": "true"}


def get_resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


class Bench:
    """The worker's side."""

    def __init__(self, kind: type[Runtime], setup: Setup) -> None:
        self._runtime = kind(setup)
        self._source = InputSource(setup.workload, kind.channels_last)
        self._shape = setup.workload.fixed
        self._resident_at_start = 0

    def version(self) -> str:
        return self._runtime.version()

    def load_and_run(self, file: Path) -> Run:
        self._resident_at_start = get_resident_bytes()
        start = time.perf_counter()
        self._runtime.load(file)
        loading = 1e3 * (time.perf_counter() - start)
        running, output = self.run(self._shape)
        return loading + running, output

    def run(self, shape: Shape) -> Run:
        self._shape = shape
        staged = self._runtime.stage(self._source.at(shape))
        start = time.perf_counter()
        output = self._runtime.run(staged)
        return 1e3 * (time.perf_counter() - start), np.array(output).ravel()

    def warm_up(self) -> None:
        """Repeats the last shape, to wake the threads and refill the caches after the others' time slices."""
        self.run(self._shape)

    def repeat(self) -> Run:
        """The median of one time slice of runs at the last shape."""
        self.warm_up()
        times: list[float] = []
        while sum(times) < SLICE_MILLISECONDS:
            milliseconds, output = self.run(self._shape)
            times.append(milliseconds)
        return statistics.median(times), output

    def run_each(self, shapes: list[Shape]) -> list[Run]:
        self.warm_up()
        return [self.run(shape) for shape in shapes]

    def get_resident_growth(self) -> int:
        return get_resident_bytes() - self._resident_at_start

    def arena_bytes(self) -> int | None:
        return self._runtime.arena_bytes()


def run_worker_loop(
    pipe: Connection, kind: type[Runtime], setup: Setup, environment: dict[str, str], log: str
) -> None:
    # A stopped process would otherwise outlive a parent that was killed.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    os.environ.update(environment)
    with open(log, "a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    bench = None
    while True:
        method, arguments, keywords = pipe.recv()
        try:
            bench = bench or Bench(kind, setup)
            pipe.send(method(bench, *arguments, **keywords))
        except Exception as error:
            pipe.send(Unavailable(" ".join(str(error).split())[:200] or repr(error)))


class Worker:
    """The caller's side."""

    def __init__(self, kind: type[Runtime], setup: Setup, environment: dict[str, str]) -> None:
        context = multiprocessing.get_context("spawn")
        self._log = tempfile.NamedTemporaryFile("r", errors="replace")
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(
            target=run_worker_loop, args=(other_end, kind, setup, environment, self._log.name)
        )
        self._process.start()
        other_end.close()

    def call(
        self,
        method: Callable[Concatenate[Bench, Arguments], Reply],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Reply:
        """Raises Unavailable if the method raises or the process dies."""
        self._signal(signal.SIGCONT)
        self._log.read()
        try:
            self._pipe.send((method, arguments, keywords))
            reply: Any = self._pipe.recv()
            self._signal(signal.SIGSTOP)
        except (EOFError, ConnectionError):
            self._process.join()
            reply = Unavailable(f"the process {format_exit_status(self._process.exitcode or 0)}")
        if isinstance(reply, Unavailable):
            log_tail = get_last_line(self._log.read())
            raise Unavailable(f"{reply} after `{log_tail}`") if log_tail else reply
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._log.close()

    def _signal(self, number: int) -> None:
        if self._process.pid is not None and self._process.is_alive():
            os.kill(self._process.pid, number)
