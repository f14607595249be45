"""Usage: convert_to_mnn.py MODEL.onnx MODEL.mnn

MNN's own mnnconvert script wraps the same call, and also reports each use to its makers.
"""

import sys
import tempfile

import _tools
import onnxruntime


def main(source: str, output_file: str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".onnx") as folded:
        # Unless its constants are folded first, about half of the conversions of BERT give a wrong output.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = folded.name
        onnxruntime.InferenceSession(source, options)

        files = ["-f", "ONNX", "--modelFile", folded.name, "--MNNModel", output_file]
        # GELU stays exact, as on every other side.
        settings = ["--optimizePrefer", "2", "--transformerFuse", "--useGeluApproximation", "0"]
        _tools.mnnconvert(["mnnconvert", *files, *settings])


if __name__ == "__main__":
    main(*sys.argv[1:])
