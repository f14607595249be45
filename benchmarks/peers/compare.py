"""Runs ONNX models on Tidepool and on its peers, in turns, and writes peers.json, peers.md and peers.svg.

The status is 1 if Tidepool fails or its output differs from ONNX Runtime's.
"""

import argparse
import importlib.util
import os
import platform
import re
import sys
from pathlib import Path

import report
from conversion import Unavailable
from measurement import TOLERANCES, Options, compute_expected, measure_workload
from results import MEASURES, TIDEPOOL, Comparison
from runtimes import BASELINES, Runtime, Tidepool
from worker import QUIET_ENVIRONMENT
from workload import IMAGE, TOKENS, Shape, format_shape, read_workload

TUNED_MODELS = ("mobilenet_v2", "mobilenet_v3_large", "efficientnet_b0", "resnet50", "bert")


def positive_integer(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def shape(text: str) -> Shape:
    extents = tuple(map(positive_integer, text.split("x")))
    if len(extents) not in (len(IMAGE), len(TOKENS)):
        raise ValueError(text)
    return extents


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("directory", type=Path, help="one that tests/onnx/export_models.py has filled")
    add("--models", nargs="+", metavar="NAME", help="default: the tuned five if it has them, or else all")
    add("--peers", nargs="*", choices=BASELINES, default=list(BASELINES), help="default: all")
    add("--threads", nargs="+", type=positive_integer, default=[1, 2], help="default: 1 2")
    add("--measures", nargs="+", choices=MEASURES, default=list(MEASURES), help="default: all")
    add(
        "--rounds",
        type=positive_integer,
        default=3,
        help="new processes for each runtime; the median counts (default: 3)",
    )
    add("--turns", type=positive_integer, default=5, help="in a round, for each kind of shape (default: 5)")
    add(
        "--changing",
        type=positive_integer,
        default=40,
        metavar="COUNT",
        help="of unseen shapes (default: 40)",
    )
    add(
        "--shape",
        nargs="+",
        type=shape,
        default=[],
        help="the fixed shape for models of its rank, as in 8x3x224x224 or 8x128; changing ones follow it",
    )
    add("--precision", choices=TOLERANCES, default="f32", help="of Tidepool and OpenVINO (default: f32)")
    add("--avx2", action="store_true", help="hold every runtime to AVX2, and leave out any that cannot be")
    add("--output", type=Path, default=Path("build/peers"), metavar="DIRECTORY", help="default: %(default)s")
    arguments = parser.parse_args()

    present = sorted(file.stem for file in arguments.directory.glob("*.onnx"))
    if not present:
        parser.error(f"{arguments.directory} has no .onnx file")
    arguments.models = arguments.models or (TUNED_MODELS if set(TUNED_MODELS) <= set(present) else present)
    if missing := set(arguments.models) - set(present):
        parser.error(f"{arguments.directory} has no model named {', '.join(sorted(missing))}")
    if importlib.util.find_spec("tidepool") is None:
        parser.error("the package tidepool is not installed: run `pip install .` in the checkout")
    for name in ("models", "peers", "threads", "measures"):
        setattr(arguments, name, list(dict.fromkeys(getattr(arguments, name))))
    return arguments


def get_processor_name() -> str:
    match = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return match[1] if match else platform.machine()


def measure_all(arguments: argparse.Namespace) -> list[Comparison]:
    options = Options(
        arguments.measures,
        arguments.rounds,
        arguments.turns,
        arguments.avx2,
        arguments.precision,
    )
    kinds: list[type[Runtime]] = [Tidepool, *(BASELINES[name] for name in arguments.peers)]
    changing_count = arguments.changing if {"changing", "resident"} & set(options.measures) else 0
    files = [arguments.directory / f"{model}.onnx" for model in arguments.models]
    comparisons = []
    for workload in [read_workload(file, arguments.shape, changing_count) for file in files]:
        model = workload.file.stem
        try:
            expected = compute_expected(workload, options.precision)
        except Unavailable as reason:
            raise ValueError(f"ONNX Runtime gives no reference for {model}: {reason}") from None
        shapes = (format_shape(workload.fixed), [format_shape(changed) for changed in workload.changing])
        for threads in arguments.threads:
            entries = measure_workload(workload, threads, kinds, expected, options)
            comparison = Comparison(model, threads, *shapes, workload.weight_bytes, entries)
            ratios = (f"{name} {report.format_ratio(comparison.ratio(name))}" for name in options.measures)
            print(f"{model}, threads {threads}: {', '.join(ratios)}", file=sys.stderr)
            comparisons.append(comparison)
    return comparisons


def main() -> int:
    arguments = parse_arguments()
    os.environ.update(QUIET_ENVIRONMENT)
    arguments.output.mkdir(parents=True, exist_ok=True)
    try:
        comparisons = measure_all(arguments)
    except ValueError as error:
        sys.exit(str(error))

    conditions = {"processor": get_processor_name()} | {
        name: vars(arguments)[name] for name in ("avx2", "rounds", "turns")
    }
    markdown = report.to_markdown(comparisons, arguments.measures, conditions)
    print(markdown)
    (arguments.output / "peers.md").write_text(markdown)
    (arguments.output / "peers.json").write_text(report.to_json(comparisons, arguments.measures, conditions))
    chart = arguments.output / "peers.svg"
    if importlib.util.find_spec("matplotlib"):
        report.draw_chart(comparisons, arguments.measures, chart)
    else:
        chart.unlink(missing_ok=True)
        print("There is no chart, as matplotlib is not installed.", file=sys.stderr)

    tidepool_entries = (
        entry for comparison in comparisons for entry in comparison.entries if entry.runtime == TIDEPOOL
    )
    return int(any(metric.problem for entry in tidepool_entries for metric in entry.figures.values()))


if __name__ == "__main__":
    sys.exit(main())
