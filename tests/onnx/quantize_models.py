"""Quantizes exported models with ONNX Runtime's own tools, beside the originals.

Each NAME.onnx gives NAME.dynamic.onnx, which is quantized as it runs. One that takes an image also gives
NAME.qdq.onnx and NAME.qoperator.onnx, calibrated on random images, with weights scaled by channel.
"""

import argparse
import logging
import tempfile
from pathlib import Path

import numpy as np
import onnx
from command import Array
from onnxruntime import quantization

CALIBRATION_SHAPES = ((1, 3, 224, 224), (1, 3, 97, 161), (2, 3, 128, 96))


class RandomImages(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self) -> None:
        random = np.random.default_rng(1)
        self._images = (random.standard_normal(shape, dtype=np.float32) for shape in CALIBRATION_SHAPES)

    def get_next(self) -> dict[str, Array] | None:
        return next(({"image": image} for image in self._images), None)


def quantize(model: Path, temporary_directory: Path) -> None:
    prepared = temporary_directory / model.name
    quantization.quant_pre_process(model, prepared, skip_symbolic_shape=True)
    takes_image = onnx.load(prepared).graph.input[0].name == "image"
    # ONNX Runtime's ConvInteger takes only unsigned weights.
    weight_type = quantization.QuantType.QUInt8 if takes_image else quantization.QuantType.QInt8
    quantization.quantize_dynamic(prepared, model.with_suffix(".dynamic.onnx"), weight_type=weight_type)
    for quant_format in (
        (quantization.QuantFormat.QDQ, quantization.QuantFormat.QOperator) if takes_image else ()
    ):
        quantization.quantize_static(
            prepared,
            model.with_suffix(f".{quant_format.name.lower()}.onnx"),
            RandomImages(),
            quant_format=quant_format,
            per_channel=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, metavar="MODEL.onnx")
    logging.disable(logging.WARNING)
    for model in parser.parse_args().models:
        with tempfile.TemporaryDirectory() as temporary_directory:
            quantize(model, Path(temporary_directory))


if __name__ == "__main__":
    main()
