"""ONNX's backend interface (`onnx.backend.base`), which its test runner drives. It needs the onnx package."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx.backend.base import Backend, BackendRep, namedtupledict

from ._session import InferenceSession
from ._system import get_opencl_devices

__all__ = [
    "TidepoolBackend",
    "TidepoolBackendRep",
    "is_compatible",
    "prepare",
    "run_model",
    "run_node",
    "supports_device",
]


class TidepoolBackendRep(BackendRep):
    def __init__(self, session: InferenceSession) -> None:
        self.session = session
        self._input_names = [value.name for value in session.get_inputs()]
        self._outputs_type = namedtupledict("Outputs", [value.name for value in session.get_outputs()])

    def run(self, inputs: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Takes a dict, a list in the order of the inputs, or one array. Outputs have indices and names."""
        if not isinstance(inputs, Mapping):
            arrays = inputs if isinstance(inputs, list | tuple) else [inputs]
            if len(arrays) != len(self._input_names):
                raise ValueError(f"the model has the inputs {self._input_names}, but was given {len(arrays)}")
            inputs = dict(zip(self._input_names, arrays, strict=True))
        return self._outputs_type(*self.session.run(None, inputs))


class TidepoolBackend(Backend):
    """The devices are "CPU" and "CL", which is OpenCL."""

    @classmethod
    def prepare(cls, model: onnx.ModelProto, device: str = "CPU", **kwargs: Any) -> TidepoolBackendRep:
        """Passes the options of InferenceSession to it, and ignores the test runner's own."""
        options = {
            name: kwargs[name] for name in ("num_threads", "precision", "memory_budget") if name in kwargs
        }
        device_name: Any = device.lower().removesuffix(":0")
        return TidepoolBackendRep(InferenceSession(model.SerializeToString(), device_name, **options))

    @classmethod
    def run_node(
        cls,
        node: onnx.NodeProto,
        inputs: Any,
        device: str = "CPU",
        outputs_info: Sequence[tuple[np.dtype[Any], tuple[int, ...]]] | None = None,
        **kwargs: Any,
    ) -> tuple[Any, ...] | None:
        """Runs `node` on one array for each input that it names, at `opset_version` or the latest."""
        items = (
            inputs.items()
            if isinstance(inputs, Mapping)
            else zip(filter(None, node.input), inputs, strict=True)
        )
        feeds = {name: np.asarray(value) for name, value in items}
        declarations = [
            onnx.helper.make_tensor_value_info(
                name, onnx.helper.np_dtype_to_tensor_dtype(array.dtype), array.shape
            )
            for name, array in feeds.items()
        ]
        outputs = [onnx.helper.make_empty_tensor_value_info(name) for name in node.output if name]
        opset = onnx.helper.make_opsetid("", kwargs.get("opset_version", onnx.defs.onnx_opset_version()))
        graph = onnx.helper.make_graph([node], node.op_type, declarations, outputs)
        return cls.prepare(onnx.helper.make_model(graph, opset_imports=[opset]), device, **kwargs).run(feeds)

    @classmethod
    def supports_device(cls, device: str) -> bool:
        device_name = device.lower().removesuffix(":0")
        return device_name == "cpu" or (device_name == "cl" and bool(get_opencl_devices()))


is_compatible = TidepoolBackend.is_compatible
prepare = TidepoolBackend.prepare
run_model = TidepoolBackend.run_model
run_node = TidepoolBackend.run_node
supports_device = TidepoolBackend.supports_device
