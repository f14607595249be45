"""Times one Python call on one-node models, on Tidepool and ONNX Runtime alternately, on one thread."""

import itertools
import statistics
import time
from typing import Any

import numpy as np
import onnx
import onnxruntime
import tidepool

ROUND_COUNT = 21
CALLS_PER_ROUND = 2000

Feeds = dict[str, Any]

RELU = "relu (float[n, 16] x) => (float[n, 16] y) { y = Relu(x) }"
ADD = "add (float[n, 16] a, float[n, 16] b) => (float[n, 16] y) { y = Add(a, b) }"


def generate_rows(row_count: int) -> Any:
    return np.random.default_rng(row_count).standard_normal((row_count, 16), dtype=np.float32)


# Each case's graph, and the feeds that its calls cycle through.
CASES: dict[str, tuple[str, list[Feeds]]] = {
    "Relu, 1x16": (RELU, [{"x": generate_rows(1)}]),
    "Add, two inputs of 1x16": (ADD, [{"a": generate_rows(1), "b": generate_rows(1)}]),
    "Relu, a new shape at each call": (RELU, [{"x": generate_rows(count)} for count in range(1, 9)]),
    "Relu, a strided 4x16": (RELU, [{"x": generate_rows(8)[::2]}]),
    "Relu, 4096x16": (RELU, [{"x": generate_rows(4096)}]),
}


def measure_microseconds(session: Any, feeds_cycle: list[Feeds]) -> float:
    calls = list(itertools.islice(itertools.cycle(feeds_cycle), CALLS_PER_ROUND))
    start = time.perf_counter()
    for feeds in calls:
        session.run(None, feeds)
    return 1e6 * (time.perf_counter() - start) / len(calls)


def main() -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    print(f"| Model | Tidepool, µs | ONNX Runtime {onnxruntime.__version__}, µs | Ratio |\n|---|--:|--:|--:|")
    for name, (graph, feeds_cycle) in CASES.items():
        model = onnx.parser.parse_model(
            f'<ir_version: 8, opset_import: ["" : 17]> {graph}'
        ).SerializeToString()
        sessions = (
            tidepool.InferenceSession(model, num_threads=1),
            onnxruntime.InferenceSession(model, options),
        )
        for feeds in feeds_cycle:
            np.testing.assert_array_equal(sessions[0].run(None, feeds), sessions[1].run(None, feeds))
        rounds = [
            [measure_microseconds(session, feeds_cycle) for session in sessions] for _ in range(ROUND_COUNT)
        ]
        tidepool_time, baseline_time = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"| {name} | {tidepool_time:.1f} | {baseline_time:.1f} | {baseline_time / tidepool_time:.2f}x |"
        )


if __name__ == "__main__":
    main()
