"""Runs those of ONNX's own node tests that use only the supported operators and types.

Each must pass at its own tolerance, or be rejected with an error that names one of its operators. Another
device may reject only what the CPU does.
"""

import argparse
import os
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import onnx
import tidepool.backend
from numpy.typing import NDArray
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase

MIN_PASS_RATIO = 0.9
TYPES = {
    onnx.helper.np_dtype_to_tensor_dtype(np.dtype(name))
    for name in ("float32", "float16", "int32", "int64", "int8", "uint8", "bool")
}
# The expected values have the exponentials and their sum rounded to float16 inside Softmax, so they are
# further from the exact ones than a correctly rounded Softmax is, and two ULPs apart from it. The CPU,
# which computes in float32, is held to them, and another device to the CPU at the same tolerance.
CHECKED_THROUGH_CPU = {"test_attention_4d_causal_fp16_expanded"}


def collect_cases() -> list[TestCase]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Some cases overflow or divide by zero on purpose.
        return collect_testcases()


def get_model(case: TestCase) -> onnx.ModelProto:
    assert case.model is not None
    return case.model


def get_operators(case: TestCase) -> set[str]:
    nodes = get_model(case).graph.node
    return {
        node.op_type if node.domain in ("", "ai.onnx") else f"{node.domain}.{node.op_type}" for node in nodes
    }


def get_types(case: TestCase) -> set[int]:
    """Those of the inputs and outputs, and those that the nodes bring in between them."""
    graph = get_model(case).graph
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    return {
        *(value.type.tensor_type.elem_type for value in (*graph.input, *graph.output)),
        *(tensor.data_type for tensor in graph.initializer),
        *(attribute.t.data_type for attribute in attributes if attribute.HasField("t")),
        *(attribute.i for attribute in attributes if attribute.name == "to"),
    }


def as_array(value: object) -> NDArray[Any]:
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def check(case: TestCase, device: str) -> None:
    """Raises AssertionError for a wrong result, and RuntimeError if the case is rejected."""
    model = get_model(case)
    for inputs, outputs in case.data_sets or []:
        arrays = list(map(as_array, inputs))
        results = tidepool.backend.prepare(model, device).run(arrays)
        if case.name in CHECKED_THROUGH_CPU and device != "cpu":
            outputs = tidepool.backend.prepare(model).run(arrays)
        assert len(results) == len(outputs), f"{len(results)} outputs, not {len(outputs)}"
        for result, expected in zip(results, map(as_array, outputs), strict=True):
            if np.issubdtype(expected.dtype, np.floating):
                np.testing.assert_allclose(result, expected, rtol=case.rtol, atol=case.atol, strict=True)
            else:
                np.testing.assert_array_equal(result, expected, strict=True)


def find_failure(case: TestCase, device: str) -> Exception | None:
    try:
        check(case, device)
    except (AssertionError, RuntimeError, TypeError, ValueError) as error:
        return error
    return None


def is_expected_rejection(error: Exception, case: TestCase) -> bool:
    names_operator = isinstance(error, RuntimeError) and any(
        name in str(error) for name in get_operators(case)
    )
    return names_operator and isinstance(find_failure(case, "cpu"), RuntimeError)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "name_filter", nargs="?", default="", help="run only the cases with this in their names"
    )
    parser.add_argument("--device", default="cpu", choices=["cpu", "cl"])
    arguments = parser.parse_args()

    supported = set(tidepool.get_supported_operators())
    cases = [
        case
        for case in collect_cases()
        if arguments.name_filter in case.name
        and get_operators(case) <= supported
        and get_types(case) <= TYPES
    ]

    rejected = failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, error in zip(
            cases, pool.map(lambda case: find_failure(case, arguments.device), cases), strict=True
        ):
            if error is not None and is_expected_rejection(error, case):
                rejected += 1
                print(f"rejected {case.name}:", *str(error).split())
            elif error is not None:
                failed += 1
                print(f"FAILED {case.name}: {error}")

    passed = len(cases) - rejected - failed
    print(f"{len(cases)} cases: {passed} passed, {rejected} rejected, {failed} failed")
    return 0 if cases and failed == 0 and passed >= MIN_PASS_RATIO * len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
