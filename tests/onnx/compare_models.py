"""Compares `tidepool run` with ONNX Runtime on exported models, at several odd shapes in one session.

A quantized NAME.KIND.onnx must be as close to NAME.onnx as ONNX Runtime's own result for it is.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime
from command import Array, Command, CommandError, Inputs

TOLERANCE = 1e-4
# Two correct results for a quantized model differ by about this much, as one different rounding propagates.
QUANTIZED_MARGIN = 1.1

# Each list grows, shrinks and comes back, so that a stale plan would show.
IMAGE_SHAPES = ((1, 3, 224, 224), (2, 3, 97, 161), (1, 3, 301, 255), (3, 3, 33, 47), (1, 3, 224, 224))
TOKEN_SHAPES = ((1, 37), (3, 5), (1, 128), (2, 1), (1, 37))
# A prompt on an empty cache, and then the steps that follow it.
NEW_TOKENS = (7, 1, 1, 3, 1)
VOCABULARY = 1000

ReferenceRuns = Iterator[tuple[Inputs, list[Array]]]


def generate_image_runs(
    ort_session: onnxruntime.InferenceSession, random: np.random.Generator
) -> ReferenceRuns:
    for shape in IMAGE_SHAPES:
        inputs = {"image": random.standard_normal(shape, dtype=np.float32)}
        yield inputs, ort_session.run(None, inputs)


def generate_encoder_runs(
    ort_session: onnxruntime.InferenceSession, random: np.random.Generator
) -> ReferenceRuns:
    """The inputs are the tokens, their mask and perhaps their types. Sequences after the first are padded."""
    names = [value.name for value in ort_session.get_inputs()]
    for batch, tokens in TOKEN_SHAPES:
        lengths = np.maximum(tokens - np.arange(batch), 1)
        mask = (np.arange(tokens) < lengths[:, None]).astype(np.int64)
        arrays = (random.integers(VOCABULARY, size=mask.shape), mask, random.integers(2, size=mask.shape))
        inputs = dict(zip(names, arrays, strict=False))
        yield inputs, ort_session.run(None, inputs)


def generate_decoder_runs(
    ort_session: onnxruntime.InferenceSession, random: np.random.Generator
) -> ReferenceRuns:
    """Each run is given the cache that ONNX Runtime produced in the run before."""
    batch = 2
    parts = [value for value in ort_session.get_inputs() if value.name.startswith("past")]
    cache = [np.zeros((batch, part.shape[1], 0, part.shape[3]), np.float32) for part in parts]
    for tokens in NEW_TOKENS:
        inputs: Inputs = {
            "ids": random.integers(VOCABULARY, size=(batch, tokens)),
            "mask": np.ones((batch, cache[0].shape[2] + tokens), np.int64),
            **{part.name: array for part, array in zip(parts, cache, strict=True)},
        }
        outputs = ort_session.run(None, inputs)
        yield inputs, outputs
        cache = outputs[1:]


def generate_runs(model: Path) -> ReferenceRuns:
    ort_session = onnxruntime.InferenceSession(model)
    names = {value.name for value in ort_session.get_inputs()}
    kind = (
        generate_image_runs
        if "image" in names
        else generate_decoder_runs
        if "past.0.key" in names
        else generate_encoder_runs
    )
    return kind(ort_session, np.random.default_rng(0))


def compute_relative_error(result: Array, expected: Array) -> float:
    if (result.dtype, result.shape) != (expected.dtype, expected.shape):
        raise ValueError(f"got {result.dtype} {result.shape}, not {expected.dtype} {expected.shape}")
    exact = expected.astype(np.float64)
    return float(np.linalg.norm(result - exact) / np.linalg.norm(exact))


def compute_errors(runs: list[list[Array]], reference_runs: list[tuple[Inputs, list[Array]]]) -> list[float]:
    return [
        compute_relative_error(result, expected)
        for results, (_, outputs) in zip(runs, reference_runs, strict=True)
        for result, expected in zip(results, outputs, strict=True)
    ]


def check_model(model: Path, tidepool: Command) -> tuple[bool, str]:
    """A NaN fails."""
    original = model.with_name(model.name.split(".")[0] + model.suffix)
    reference_runs = list(generate_runs(original))
    errors = compute_errors(tidepool.run(model, [inputs for inputs, _ in reference_runs]), reference_runs)
    if model == original:
        return bool(np.max(errors) < TOLERANCE), f"relative L2 error {np.max(errors):.1e}"

    # Without this, its int8 multiplications saturate on a processor that lacks VNNI.
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.x64quantprecision", "1")
    ort_session = onnxruntime.InferenceSession(model, options)
    tidepool_error = np.mean(errors)
    ort_error = np.mean(
        compute_errors([ort_session.run(None, inputs) for inputs, _ in reference_runs], reference_runs)
    )
    report = f"mean relative L2 error {tidepool_error:.4f}; ONNX Runtime's {ort_error:.4f}"
    return bool(tidepool_error <= QUANTIZED_MARGIN * ort_error), report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, metavar="MODEL.onnx")
    Command.add_options(parser)
    arguments = parser.parse_args()
    tidepool = Command(arguments)

    failures = 0
    for model in arguments.models:
        try:
            passes, detail = check_model(model, tidepool)
        except (CommandError, ValueError, subprocess.CalledProcessError) as error:
            passes, detail = False, str(error)
        failures += not passes
        print(f"{'ok' if passes else 'FAILED':6} {model.stem:30} {detail}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
