"""Times ResNet-50 in per-layer calls and in ONNX Runtime, in alternating turns, and prints a table."""

import argparse
import importlib.metadata
import json
import os
import statistics
import subprocess
from contextlib import closing
from pathlib import Path

from runtimes import OnnxRuntime, Setup
from worker import QUIET_ENVIRONMENT, Bench, Worker
from workload import read_workload

RUNS_PER_SLICE = 9


def export(model: Path) -> Path:
    """The same weights as an ONNX file with a variable height and width, made once."""
    path = model / "model.onnx"
    if not path.exists():
        import torch
        from transformers import ResNetForImageClassification

        network = ResNetForImageClassification.from_pretrained(model, return_dict=False).eval()
        torch.onnx.export(
            network,
            (torch.zeros(1, 3, 224, 224),),
            path,
            input_names=["image"],
            dynamic_axes={"image": {2: "height", 3: "width"}},
            opset_version=17,
            dynamo=False,
        )
    return path


def time_baseline(path: Path, threads: int, width: int, height: int) -> float:
    """The median milliseconds of one time slice."""
    workload = read_workload(path, [(1, 3, height, width)], changing_count=0)
    with closing(Worker(OnnxRuntime, Setup(workload, threads), {})) as worker:
        worker.call(Bench.load_and_run, path)
        runs = worker.call(Bench.run_each, [workload.fixed] * RUNS_PER_SLICE)
    return statistics.median(milliseconds for milliseconds, _ in runs)


def time_tidepool(program: Path, model: Path, threads: int, width: int, height: int) -> dict[str, float]:
    options = {"threads": threads, "width": width, "height": height, "runs": RUNS_PER_SLICE}
    command = [str(program), str(model), *(f"--{name}={value}" for name, value in options.items())]
    result: dict[str, float] = json.loads(subprocess.check_output(command))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the directory that examples/classify/download-model fills")
    parser.add_argument("--program", type=Path, default=Path("build/bin/resnet50_benchmark"))
    parser.add_argument("--sizes", nargs="+", default=["224x224", "97x131", "500x375"])
    parser.add_argument("--turns", type=int, default=5)
    arguments = parser.parse_args()
    os.environ.update(QUIET_ENVIRONMENT)
    onnx_file = export(arguments.model)

    baseline_name = f"ONNX Runtime {importlib.metadata.version('onnxruntime')}"
    print(f"| Size | Threads | Tidepool ms | {baseline_name} ms | Speed ratio | Unpacked | Reconfigure ms |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for size in arguments.sizes:
        width, height = (int(side) for side in size.split("x"))
        for threads in (1, 2):
            slices = [
                time_tidepool(arguments.program, arguments.model, threads, width, height)
                | {"peer_ms": time_baseline(onnx_file, threads, width, height)}
                for _ in range(arguments.turns)
            ]
            tidepool, baseline, variable, reconfigure = (
                statistics.median(timings[key] for timings in slices)
                for key in ("constant_ms", "peer_ms", "variable_ms", "reconfigure_ms")
            )
            print(
                f"| {size} | {threads} | {tidepool:.1f} | {baseline:.1f} | {baseline / tidepool:.2f} "
                f"| {variable / tidepool:.2f}x | {reconfigure:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
