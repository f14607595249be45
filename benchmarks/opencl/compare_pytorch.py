"""Times models on OpenCL against PyTorch on CUDA, in eager mode and as a CUDA graph.

All keep their data on the device and wait for each run. PyTorch has its batch normalization folded, TF32 off,
and the better of its two layouts.
"""

import argparse
import contextlib
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch.fx.experimental.optimization import fuse

sys.path.append(str(Path(__file__).parents[2] / "tests" / "onnx"))
from networks import NETWORKS, UNTUNED_NETWORKS

REPEATS = 31
NEW_SHAPES = 40
# The host's time for a launch varies by a half from one process to the next, so the best round counts.
ROUNDS = 5
Shape = tuple[int, ...]


@dataclass
class Case:
    model: str
    shapes: list[Shape]
    is_half: bool = False

    @property
    def has_tokens(self) -> bool:
        return len(self.shapes[0]) == 2


IMAGE, IMAGES = (1, 3, 224, 224), (32, 3, 224, 224)
ODD_IMAGES: list[Shape] = [(1, 3, 187, 301), (5, 3, 333, 257)]
CASES = [
    Case("mobilenet_v2", [IMAGE, IMAGES]),
    Case("resnet50", [IMAGE, IMAGES]),
    Case("bert", [(1, 128), (16, 384)]),
    Case("mobilenet_v2", [IMAGE, IMAGES], is_half=True),
    Case("resnet50", [IMAGE, IMAGES], is_half=True),
    Case("efficientnet_b0", ODD_IMAGES),
    Case("convnext_tiny", ODD_IMAGES),
    Case("regnet_y_400mf", ODD_IMAGES),
]


def format_shape(shape: Shape) -> str:
    return "x".join(map(str, shape))


def generate_new_shapes(case: Case) -> list[Shape]:
    generator = random.Random(0)
    if case.has_tokens:
        return [(1, tokens) for tokens in generator.sample(range(4, 128), NEW_SHAPES)]
    return [(1, 3, generator.randint(96, 320), generator.randint(96, 320)) for _ in range(NEW_SHAPES)]


def time_tidepool(case: Case, program: str, models: Path) -> Any:
    """A report for each round, the best first. Its lines are the case's shapes, and then the new ones."""
    names = ("ids", "mask") if case.has_tokens else ("image",)
    with tempfile.NamedTemporaryFile("w") as file:
        for shape in case.shapes + generate_new_shapes(case):
            print(*(f"{name}={format_shape(shape)}" for name in names), file=file, flush=True)
        command = [
            program,
            str(models / f"{case.model}.onnx"),
            file.name,
            *(["--half"] if case.is_half else []),
        ]
        reports = [
            json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
            for _ in range(ROUNDS)
        ]
    return sorted(reports, key=lambda report: report["lines"][0]["repeat_ms"])


def measure_median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        torch.cuda.synchronize()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def time_module(module: torch.nn.Module, inputs: list[torch.Tensor | None]) -> tuple[float, float]:
    """In eager mode, and as a CUDA graph."""
    with torch.inference_mode():
        eager = measure_median_ms(lambda: module(*inputs))
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            module(*inputs)
        return eager, min(measure_median_ms(graph.replay) for _ in range(ROUNDS))


def time_pytorch(case: Case) -> list[tuple[float, float]]:
    dtype = torch.float16 if case.is_half else torch.float32
    module = (NETWORKS | UNTUNED_NETWORKS)[case.model]().module.eval()
    if case.has_tokens:
        # With a mask it reads that on the host, which a CUDA graph cannot do.
        module.to("cuda", dtype)
        return [
            time_module(module, [torch.ones(shape, dtype=torch.int64).cuda(), None]) for shape in case.shapes
        ]

    with contextlib.suppress(torch.fx.proxy.TraceError):
        module = fuse(module)
    module.to("cuda", dtype)
    best = []
    for shape in case.shapes:
        image = torch.rand(shape).to("cuda", dtype)
        times = []
        for layout in (torch.contiguous_format, torch.channels_last):
            module.to(memory_format=layout)
            times.append(time_module(module, [image.to(memory_format=layout)]))
        best.append((min(eager for eager, _ in times), min(graph for _, graph in times)))
    return best


def measure_cublas_teraflops(side: int, dtype: torch.dtype) -> float:
    """Timed as cl_function_benchmark times a GEMM."""
    runs_per_sync = 10
    lhs, rhs = torch.randn(2, side, side).to("cuda", dtype)
    milliseconds = measure_median_ms(lambda: [lhs @ rhs for _ in range(runs_per_sync)]) / runs_per_sync
    return 2e-9 * side**3 / milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="a directory that tests/onnx/export_models.py has filled")
    parser.add_argument("--program", default="build/bin/opencl_benchmark")
    arguments = parser.parse_args()
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = False

    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}. Times are in ms.\n")
    print(
        "| Model | Shape | Tidepool | Median round | Eager | CUDA graph | Ratio | Launches | First run "
        "| Load | Device |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|---|")
    for case in CASES:
        reports = time_tidepool(case, arguments.program, arguments.models)
        report = reports[0]
        if report["later_programs"] > 0:
            sys.exit(f"{case.model} built programs for a new shape")
        lines = report["lines"]
        first_run = statistics.median(line["first_ms"] / line["repeat_ms"] for line in lines[-NEW_SHAPES:])
        for index, (eager, graph) in enumerate(time_pytorch(case)):
            shape, line = case.shapes[index], lines[index]
            median_round_ms = statistics.median(other["lines"][index]["repeat_ms"] for other in reports)
            tidepool_ms = line["repeat_ms"]
            print(
                f"| {case.model}{', F16' if case.is_half else ''} | {format_shape(shape)} "
                f"| {tidepool_ms:.3f} | {median_round_ms:.3f} | {eager:.3f} | {graph:.3f} "
                f"| {min(eager, graph) / tidepool_ms:.2f} | {line['launches']} | {first_run:.2f}x "
                f"| {report['load_ms']:.0f} | {report['device']} |",
                flush=True,
            )
    for dtype in (torch.float32, torch.float16):
        rates = ", ".join(
            f"{measure_cublas_teraflops(side, dtype):.1f} at {side}" for side in (512, 1024, 4096)
        )
        print(f"cuBLAS in {dtype}, TFLOP/s: {rates}")


if __name__ == "__main__":
    main()
