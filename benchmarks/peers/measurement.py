"""Measures one model on every runtime, in interleaved time slices."""

import importlib.metadata
import statistics
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
from conversion import Unavailable
from results import MIB, Entry, Metric
from runtimes import OnnxRuntime, Runtime, Setup
from worker import Bench, Worker
from workload import Array, Shape, Workload, format_shape

TOLERANCES = {"f32": 1e-4, "bf16": 5e-2}
# Of a quantized model: over ONNX Runtime's own worst distance from the float model.
QUANTIZED_MARGIN = 2
Outputs = dict[Shape, Array]


@dataclass(frozen=True)
class Expected:
    outputs: Outputs
    tolerance: float


@dataclass(frozen=True)
class Options:
    measures: list[str]
    rounds: int
    slices_per_round: int
    is_avx2_only: bool
    precision: str


def run_onnx_runtime(workload: Workload) -> Outputs:
    with closing(Worker(OnnxRuntime, Setup(workload, threads=0), {})) as worker:
        worker.call(Bench.load_and_run, workload.file)
        return {shape: worker.call(Bench.run, shape)[1] for shape in (workload.fixed, *workload.changing)}


def compute_relative_error(result: Array, expected: Array) -> float:
    exact = expected.astype(np.float64)
    return float(np.linalg.norm(result - exact) / np.linalg.norm(exact))


def compute_expected(workload: Workload, precision: str) -> Expected:
    """A quantized NAME.KIND.onnx is judged by its distance from NAME.onnx."""
    original = workload.file.with_name(workload.file.name.split(".")[0] + ".onnx")
    outputs = run_onnx_runtime(replace(workload, file=original))
    if original == workload.file:
        return Expected(outputs, TOLERANCES[precision])
    errors = (
        compute_relative_error(output, outputs[shape]) for shape, output in run_onnx_runtime(workload).items()
    )
    return Expected(outputs, QUANTIZED_MARGIN * max(errors))


def touch_free_memory(workload: Workload) -> None:
    """A virtual machine's host takes back pages that stay free, and their first use then costs far more.

    That can double a load, or not, depending on what ran before. This leaves enough pages freshly freed.
    """
    np.ones(256 * MIB + 3 * workload.weight_bytes, np.uint8)


def get_environment(kind: type[Runtime], options: Options) -> dict[str, str]:
    """Raises Unavailable if the runtime cannot be measured."""
    if kind.package and not any(importlib.metadata.distributions(name=kind.package)):
        raise Unavailable(f"{kind.package} is not installed")
    if not options.is_avx2_only:
        return {}
    if kind.avx2 is None and "avx512f" in Path("/proc/cpuinfo").read_text():
        raise Unavailable("it has no setting that holds it to AVX2")
    return kind.avx2 or {}


@dataclass
class RuntimeRunner:
    """One build of a runtime, and its measurements."""

    kind: type[Runtime]
    setup: Setup
    expected: Expected
    entry: Entry
    # The times of the present round.
    times: list[float] = field(default_factory=list)
    failed_measures: set[str] = field(default_factory=set)

    def figures(self, *measures: str) -> list[Metric]:
        """Those of the measures that apply to this build."""
        return [self.entry.figures[measure] for measure in measures if measure in self.entry.figures]

    def record(self, measure: str, value: float) -> None:
        for metric in self.figures(measure):
            metric.rounds.append(value)

    def check(self, shape: Shape, output: Array, *measures: str) -> None:
        expected = self.expected.outputs[shape]
        if output.size != expected.size:
            raise Unavailable(f"at {format_shape(shape)} it gives {output.size} values, not {expected.size}")
        error = compute_relative_error(output, expected)
        self.entry.worst_error = max(self.entry.worst_error, error)
        if not error < self.expected.tolerance:
            for metric in self.figures(*measures):
                metric.problem = (
                    metric.problem or f"its output is off by {error:.1e} at {format_shape(shape)}"
                )

    def load(self, worker: Worker, file: Path) -> None:
        self.entry.version = worker.call(Bench.version)
        touch_free_memory(self.setup.workload)
        milliseconds, output = worker.call(Bench.load_and_run, file)
        self.check(self.setup.workload.fixed, output, *self.entry.figures)
        self.record("load", milliseconds)
        if (arena := worker.call(Bench.arena_bytes)) is not None:
            self.entry.arena_bytes = arena

    def time_fixed_shape(self, worker: Worker, slice_index: int) -> None:
        milliseconds, output = worker.call(Bench.repeat)
        self.check(self.setup.workload.fixed, output, "fixed")
        self.times.append(milliseconds)

    def time_changing_shapes(self, worker: Worker, slice_index: int, slice_count: int) -> None:
        shapes = self.setup.workload.changing[slice_index::slice_count]
        touch_free_memory(self.setup.workload)
        for shape, (milliseconds, output) in zip(shapes, worker.call(Bench.run_each, shapes), strict=True):
            self.check(shape, output, "changing", "resident")
            self.times.append(milliseconds)

    @contextmanager
    def recording_failure(self, *measures: str) -> Iterator[None]:
        """A failure inside takes the build out of these measures, for this round and the later ones."""
        try:
            yield
        except Unavailable as reason:
            self.failed_measures.update(measures)
            for metric in self.figures(*measures):
                metric.rounds, metric.problem = [], str(reason)

    def is_active(self, *measures: str) -> bool:
        return bool(self.figures(*set(measures) - self.failed_measures))


ActiveRunners = list[tuple[RuntimeRunner, Worker]]


def run_interleaved(
    active_runners: ActiveRunners,
    measures: list[str],
    slice_count: int,
    run_slice: Callable[[RuntimeRunner, Worker, int], None],
) -> ActiveRunners:
    """A different runner goes first in each slice. Returns those that finish."""
    for runner, _ in active_runners:
        runner.times = []
    for slice_index in range(slice_count):
        first = slice_index % max(len(active_runners), 1)
        for runner, worker in active_runners[first:] + active_runners[:first]:
            if runner.is_active(*measures):
                with runner.recording_failure(*measures):
                    run_slice(runner, worker, slice_index)
    return [
        (runner, worker) for runner, worker in active_runners if runner.is_active(*measures) and runner.times
    ]


def run_round(runners: list[RuntimeRunner], options: Options) -> None:
    """Every runner gets a new process, since a shape is unseen only once."""
    with ExitStack() as workers:
        active_runners: ActiveRunners = []
        for runner in runners:
            if runner.is_active(*options.measures):
                with runner.recording_failure(*options.measures):
                    environment = get_environment(runner.kind, options)
                    file = runner.kind.model_file(runner.setup)
                    # Loading is timed from the page cache.
                    for model_file in file.parent.glob(f"{file.stem}.*"):
                        model_file.read_bytes()
                    worker = workers.enter_context(closing(Worker(runner.kind, runner.setup, environment)))
                    runner.load(worker, file)
                    active_runners.append((runner, worker))

        for runner, _ in run_interleaved(
            active_runners, ["fixed"], options.slices_per_round, RuntimeRunner.time_fixed_shape
        ):
            runner.record("fixed", statistics.median(runner.times))

        time_changing_shapes = partial(
            RuntimeRunner.time_changing_shapes, slice_count=options.slices_per_round
        )
        for runner, worker in run_interleaved(
            active_runners, ["changing", "resident"], options.slices_per_round, time_changing_shapes
        ):
            runner.record("changing", statistics.mean(runner.times))
            with runner.recording_failure("resident"):
                growth = worker.call(Bench.get_resident_growth)
                runner.record("resident", (growth - runner.setup.workload.weight_bytes) / MIB)


def measure_workload(
    workload: Workload, threads: int, kinds: list[type[Runtime]], expected: Expected, options: Options
) -> list[Entry]:
    runners = []
    for kind in kinds:
        for build in kind.builds:
            setup = Setup(workload, threads, build, options.precision)
            measures = [name for name in options.measures if not setup.is_static or name in ("fixed", "load")]
            entry = Entry(kind.display_name, build, {name: Metric() for name in measures})
            runners.append(RuntimeRunner(kind, setup, expected, entry))
    for _ in range(options.rounds):
        run_round(runners, options)
    return [runner.entry for runner in runners]
