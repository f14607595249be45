"""Fills DIRECTORY/onnx and DIRECTORY/npy from ONNX's small node tests, to seed the fuzzers."""

import argparse
from pathlib import Path

import numpy as np
import onnx
from node_tests import TYPES, as_array, collect_cases, get_model, get_types

MAX_BYTES = 4096


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    directory = parser.parse_args().directory
    for kind in ("onnx", "npy"):
        (directory / kind).mkdir(parents=True, exist_ok=True)

    for case in collect_cases():
        if not (get_types(case) <= TYPES and case.data_sets):
            continue
        model = get_model(case)
        # As constants, the shapes and axes among the inputs keep their values and can be mutated.
        for value, array in zip(model.graph.input, map(as_array, case.data_sets[0][0]), strict=True):
            if array.nbytes <= MAX_BYTES:
                np.save(directory / "npy" / f"{array.dtype}-{array.ndim}.npy", array)
                if value.name != model.graph.input[0].name:
                    model.graph.initializer.append(onnx.numpy_helper.from_array(array, value.name))
        if model.ByteSize() <= MAX_BYTES:
            onnx.save(model, directory / "onnx" / f"{case.name}.onnx")


if __name__ == "__main__":
    main()
