"""A model with the shapes and the input values that every runtime is given."""

import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

IMAGE: Shape = (1, 3, 224, 224)
TOKENS: Shape = (1, 128)
# Around IMAGE. They scale with the fixed shape.
MIN_SIDE, MAX_SIDE = 96, 320
MIN_TOKENS = 4


def format_shape(shape: Shape, separator: str = "x") -> str:
    return separator.join(map(str, shape))


@dataclass(frozen=True)
class Workload:
    """The inputs are one float32 image, or int64 tokens followed by others of their shape, such as a mask."""

    file: Path
    inputs: list[str]
    # Only this output is read and checked.
    output: str
    # The names of the inputs' variable axes.
    axes: dict[str, int]
    weight_bytes: int
    vocabulary: int
    fixed: Shape
    changing: list[Shape]

    @property
    def takes_image(self) -> bool:
        return len(self.fixed) == len(IMAGE)


def generate_unseen_shapes(fixed: Shape, count: int) -> list[Shape]:
    """All differ from each other and from the fixed shape. There are fewer if the range has no more."""
    generator = random.Random(0)
    if len(fixed) == len(IMAGE):
        heights, widths = (
            range(max(1, side * MIN_SIDE // IMAGE[-1]), side * MAX_SIDE // IMAGE[-1] + 1)
            for side in fixed[2:]
        )
        sizes = len(heights) * len(widths)
        positions = generator.sample(range(sizes), min(count + 1, sizes))
        shapes = [(*fixed[:2], heights[at // len(widths)], widths[at % len(widths)]) for at in positions]
        return [shape for shape in shapes if shape != fixed][:count]
    lengths = range(min(MIN_TOKENS, fixed[1] - 1) or 1, fixed[1])
    return [(fixed[0], length) for length in generator.sample(lengths, min(count, len(lengths)))]


def read_workload(file: Path, fixed_shapes: list[Shape], changing_count: int) -> Workload:
    """The fixed shape is the first of those given that has the inputs' rank, or else the usual one."""
    import onnx

    graph = onnx.load(file, load_external_data=False).graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    inputs = {value.name: value.type.tensor_type for value in graph.input if value.name not in weights}
    kinds = [(tensor.elem_type, len(tensor.shape.dim)) for tensor in inputs.values()]
    if kinds != [(onnx.TensorProto.FLOAT, len(IMAGE))] and set(kinds) != {
        (onnx.TensorProto.INT64, len(TOKENS))
    }:
        raise ValueError(f"{file} takes neither one float32 image nor int64 tokens")
    fixed = next(shape for shape in (*fixed_shapes, IMAGE, TOKENS) if len(shape) == kinds[0][1])

    names = list(inputs)
    tables = (node.input[0] for node in graph.node if node.op_type == "Gather" and node.input[1] == names[0])
    return Workload(
        file=file,
        inputs=names,
        output=graph.output[0].name,
        axes={
            extent.dim_param: axis
            for tensor in inputs.values()
            for axis, extent in enumerate(tensor.shape.dim)
            if extent.dim_param
        },
        weight_bytes=sum(
            math.prod(tensor.dims) * onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type).itemsize
            for tensor in weights.values()
        ),
        vocabulary=next((weights[table].dims[0] for table in tables if table in weights), 2),
        fixed=fixed,
        changing=generate_unseen_shapes(fixed, changing_count),
    )


class InputSource:
    """Takes all its memory at the start, so that none counts as a runtime's growth."""

    def __init__(self, workload: Workload, channels_last: bool) -> None:
        self._workload = workload
        self._channels_last = channels_last
        self._size = max(math.prod(shape) for shape in (workload.fixed, *workload.changing))
        generator = np.random.default_rng(0)
        self._values: Array
        if workload.takes_image:
            self._values = generator.standard_normal(2 * self._size, np.float32)
        else:
            self._values = generator.integers(workload.vocabulary, size=64 * self._size)
        self._buffers = [np.ones(self._size, self._values.dtype) for _ in workload.inputs]

    def at(self, shape: Shape) -> list[Array]:
        """The values depend only on the shape, and hold until the next call. Later inputs are all ones."""
        size = math.prod(shape)
        start = random.Random(format_shape(shape)).randrange(len(self._values) - size)
        values = self._values[start : start + size].reshape(shape)
        if self._channels_last and self._workload.takes_image:
            values = values.transpose(0, 2, 3, 1)
        arrays = [buffer[:size].reshape(values.shape) for buffer in self._buffers]
        np.copyto(arrays[0], values)
        return arrays
