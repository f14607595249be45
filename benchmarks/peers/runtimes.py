"""Each runtime behind the same few calls, with its settings for the lowest latency."""

import importlib.metadata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import conversion
import numpy as np
from workload import Array, Workload

STATIC = "static"


@dataclass(frozen=True)
class Setup:
    workload: Workload
    threads: int
    # One of the runtime's builds.
    build: str = "dynamic"
    precision: str = "f32"

    @property
    def is_static(self) -> bool:
        return self.build == STATIC


class Runtime(ABC):
    """Only load() and run() are timed."""

    display_name: ClassVar[str]
    # The ways to run a model, of which the best counts. A static build takes only the fixed shape.
    builds: ClassVar[tuple[str, ...]] = ("dynamic", STATIC)
    # The distribution to install.
    package: ClassVar[str | None] = None
    # The environment that holds it to AVX2, if any does.
    avx2: ClassVar[dict[str, str] | None] = None
    channels_last: ClassVar[bool] = False

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.workload = setup.workload
        self.start()

    @staticmethod
    def model_file(setup: Setup) -> Path:
        return setup.workload.file

    def version(self) -> str:
        return importlib.metadata.version(str(self.package))

    @abstractmethod
    def start(self) -> None:
        """Loads the runtime's own code."""

    @abstractmethod
    def load(self, file: Path) -> None: ...

    def stage(self, inputs: list[Array]) -> Any:
        """Puts the inputs in the runtime's own type of tensor, where a program would have made them."""
        return inputs

    @abstractmethod
    def run(self, staged: Any) -> Array:
        """Resizes if need be, runs, and gives the output's elements, which hold until the next run."""

    def arena_bytes(self) -> int | None:
        return None


class Tidepool(Runtime):
    display_name = "Tidepool"
    builds = ("dynamic",)
    avx2 = {"TIDEPOOL_ISA": "avx2"}

    def start(self) -> None:
        import tidepool

        self._module = tidepool

    def version(self) -> str:
        return f"{self._module.__version__}, {self._module.get_instruction_set()}"

    def load(self, file: Path) -> None:
        precision: Any = self.setup.precision
        self._session = self._module.InferenceSession(
            file, num_threads=self.setup.threads, precision=precision
        )

    def stage(self, inputs: list[Array]) -> Any:
        return dict(zip(self.workload.inputs, inputs, strict=True))

    def run(self, staged: Any) -> Array:
        return self._session.run([self.workload.output], staged)[0]

    def arena_bytes(self) -> int:
        return self._session.memory_statistics().planned_bytes


class OnnxRuntime(Runtime):
    display_name = "ONNX Runtime"
    package = "onnxruntime"

    def start(self) -> None:
        import onnxruntime

        self._module = onnxruntime

    def load(self, file: Path) -> None:
        options = self._module.SessionOptions()
        options.graph_optimization_level = self._module.GraphOptimizationLevel.ORT_ENABLE_ALL
        options.intra_op_num_threads = self.setup.threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "1")
        if self.setup.is_static:
            for name, axis in self.workload.axes.items():
                options.add_free_dimension_override_by_name(name, self.workload.fixed[axis])
        self._session = self._module.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    def stage(self, inputs: list[Array]) -> Any:
        return dict(zip(self.workload.inputs, inputs, strict=True))

    def run(self, staged: Any) -> Array:
        return self._session.run([self.workload.output], staged)[0]


class OpenVino(Runtime):
    display_name = "OpenVINO"
    package = "openvino"
    avx2 = {"ONEDNN_MAX_CPU_ISA": "AVX2"}

    def start(self) -> None:
        import openvino
        import openvino.frontend

        self._module = openvino
        self._core = openvino.Core()
        # These load its plug-ins.
        self._core.get_versions("CPU")
        self._reader = openvino.frontend.FrontEndManager().load_by_framework("onnx")

    def load(self, file: Path) -> None:
        model = self._core.read_model(file)
        # Even the dynamic build knows its batch, which does not change.
        shape = list(self.workload.fixed)
        if not self.setup.is_static:
            shape = [*shape[:2], -1, -1] if self.workload.takes_image else [shape[0], -1]
        model.reshape(dict.fromkeys(self.workload.inputs, shape))
        settings = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_PRECISION_HINT": self.setup.precision,
            "INFERENCE_NUM_THREADS": self.setup.threads,
            "NUM_STREAMS": 1,
        }
        self._request = self._core.compile_model(model, "CPU", settings).create_infer_request()

    def stage(self, inputs: list[Array]) -> Any:
        return [self._module.Tensor(array, shared_memory=True) for array in inputs]

    def run(self, staged: Any) -> Array:
        return self._request.infer(staged, share_inputs=True, share_outputs=True)[0]


class Ncnn(Runtime):
    display_name = "ncnn"
    package = "ncnn"

    @staticmethod
    def model_file(setup: Setup) -> Path:
        return conversion.to_ncnn(setup.workload, setup.is_static)

    def start(self) -> None:
        import ncnn

        self._module = ncnn

    def load(self, file: Path) -> None:
        self._net = self._module.Net()
        options = self._net.opt
        options.num_threads = self.setup.threads
        options.use_vulkan_compute = False
        options.use_fp16_packed = options.use_fp16_storage = options.use_fp16_arithmetic = False
        options.use_bf16_packed = options.use_bf16_storage = False
        if self._net.load_param(str(file)) or self._net.load_model(str(file.with_suffix(".bin"))):
            raise RuntimeError("the converted model does not load")

    def stage(self, inputs: list[Array]) -> Any:
        # The copy aligns each channel, as ncnn requires.
        arrays = inputs if self.workload.takes_image else [array.astype(np.int32) for array in inputs]
        return [self._module.Mat(array, batch_index=0).clone() for array in arrays]

    def run(self, staged: Any) -> Array:
        with self._net.create_extractor() as extractor:
            for index, tensor in enumerate(staged):
                extractor.input(f"in{index}", tensor)
            status, self._output = extractor.extract("out0")
        if status:
            raise RuntimeError(f"extract() returned {status}")
        return self._output.numpy(batch_index=0)


class Mnn(Runtime):
    display_name = "MNN"
    package = "MNN"

    @staticmethod
    def model_file(setup: Setup) -> Path:
        return conversion.to_mnn(setup.workload)

    def start(self) -> None:
        import MNN

        self._module = MNN

    def load(self, file: Path) -> None:
        # Back end 0 is the CPU. Its "high" precision is float32 on every processor.
        settings = {"backend": 0, "numThread": self.setup.threads, "precision": "high"}
        self._manager = self._module.nn.create_runtime_manager((settings,))
        names = (self.workload.inputs, [self.workload.output])
        self._network = self._module.nn.load_module_from_file(
            str(file),
            *names,
            runtime_manager=self._manager,
            shape_mutable=not self.setup.is_static,
            rearrange=True,
        )

    def stage(self, inputs: list[Array]) -> Any:
        expr = self._module.expr
        if self.workload.takes_image:
            return [expr.const(array, array.shape, expr.NCHW, expr.float) for array in inputs]
        return [expr.const(array.astype(np.int32), array.shape, expr.NCHW, expr.int) for array in inputs]

    def run(self, staged: Any) -> Array:
        expr = self._module.expr
        self._output = expr.convert(self._network.forward(staged)[0], expr.NCHW)
        return self._output.read()


class LiteRt(Runtime):
    """XNNPACK is its default delegate."""

    display_name = "LiteRT"
    package = "ai-edge-litert"
    # onnx2tf's dynamic build computes each padding as it runs, which splits XNNPACK's graph. A file converted
    # for the fixed shape is faster, and in most convolutional networks can be resized all the same.
    builds = ("dynamic", "resized")
    channels_last = True

    @staticmethod
    def model_file(setup: Setup) -> Path:
        return conversion.to_litert(setup.workload, is_static=setup.build == "resized")

    def start(self) -> None:
        from ai_edge_litert import interpreter

        self._module = interpreter

    def load(self, file: Path) -> None:
        self._interpreter = self._module.Interpreter(
            str(file), num_threads=self.setup.threads, experimental_default_delegate_latest_features=True
        )
        inputs = {tensor["name"]: tensor for tensor in self._interpreter.get_input_details()}
        self._inputs = [inputs[name] for name in self.workload.inputs]
        self._output = self._interpreter.get_output_details()[0]["index"]
        self._shape = None

    def stage(self, inputs: list[Array]) -> Any:
        return [
            array.astype(tensor["dtype"], copy=False)
            for array, tensor in zip(inputs, self._inputs, strict=True)
        ]

    def run(self, staged: Any) -> Array:
        if staged[0].shape != self._shape:
            self._shape = staged[0].shape
            for tensor in self._inputs:
                self._interpreter.resize_tensor_input(tensor["index"], self._shape)
            self._interpreter.allocate_tensors()
        for tensor, array in zip(self._inputs, staged, strict=True):
            self._interpreter.set_tensor(tensor["index"], array)
        self._interpreter.invoke()
        output = self._interpreter.get_tensor(self._output)
        return output.transpose(0, 3, 1, 2) if output.ndim == 4 else output


BASELINES: dict[str, type[Runtime]] = {
    "onnxruntime": OnnxRuntime,
    "openvino": OpenVino,
    "ncnn": Ncnn,
    "mnn": Mnn,
    "litert": LiteRt,
}
